#include "script/patterns.h"

#include "script/meter.h"

#include <ctype.h>
#include <string.h>

enum {
    MAX_CAPTURES = 32,
    MAX_DEPTH = 220, // A little past where Lua gives up.
    STEPS_PER_FUEL = 2,
    STEPS_BETWEEN_BURNS = 4096,
    BYTES_PER_STEP = 16, // Of those that are searched or compared in bulk.
};

typedef struct capture {
    const char *from;
    const char *to; ///< NULL while it is open.
    bool is_position;
} capture;

typedef struct search {
    lua_State *lua;
    const char *text, *text_end;
    const char *pattern, *pattern_end;
    size_t steps; ///< Not yet paid for.
    int depth;
    bool malformed; ///< Lua will raise an error at this point, so the rehearsal ends as if it had matched.
    int capture_count;
    capture captures[MAX_CAPTURES];
} search;

/// Each of the matching functions returns where the match ends, or NULL.
static const char *match_rest(search *s, const char *at, const char *item);

static void count_steps(search *s, size_t steps)
{
    s->steps += steps;
    if (s->steps >= STEPS_BETWEEN_BURNS) {
        sp_meter_burn(s->lua, s->steps / STEPS_PER_FUEL);
        s->steps = 0;
    }
}

static const char *give_up(search *s)
{
    s->malformed = true;
    return s->text_end;
}

/// `name` is what follows a %. A capital gives the opposite class.
static bool is_in_class(unsigned char letter, unsigned char name)
{
    static int (*const classes['z' + 1])(int) = {
        ['a'] = isalpha, ['c'] = iscntrl, ['d'] = isdigit, ['g'] = isgraph, ['l'] = islower,
        ['p'] = ispunct, ['s'] = isspace, ['u'] = isupper, ['w'] = isalnum, ['x'] = isxdigit,
    };
    bool is_opposite = name >= 'A' && name <= 'Z';
    int small = is_opposite ? name - 'A' + 'a' : name;
    if (small == 'z') {
        return (letter == 0) != is_opposite;
    }
    return small < 'z' && classes[small] ? (classes[small](letter) != 0) != is_opposite : letter == name;
}

/// The set runs from its [ to just past its ].
static bool is_in_set(unsigned char letter, const char *set, const char *set_end)
{
    bool is_opposite = set[1] == '^';
    const unsigned char *at = (const unsigned char *)set + (is_opposite ? 2 : 1);
    const unsigned char *close = (const unsigned char *)set_end - 1;
    bool found = false;
    while (!found && at < close) {
        if (at[0] == '%') {
            found = is_in_class(letter, at[1]);
            at += 2;
        } else if (at[1] == '-' && at + 2 < close) {
            found = letter >= at[0] && letter <= at[2];
            at += 3;
        } else {
            found = letter == *at++;
        }
    }
    return found != is_opposite;
}

/// The end of an item that stands for one letter; NULL if it is cut short.
static const char *end_of_item(search *s, const char *item)
{
    if (*item != '[') {
        const char *end = item + (*item == '%' ? 2 : 1);
        return end <= s->pattern_end ? end : NULL;
    }
    const char *first = item + (item[1] == '^' ? 2 : 1);
    const char *at = first;
    while (at < s->pattern_end && (*at != ']' || at == first)) {
        at += *at == '%' ? 2 : 1;
    }
    count_steps(s, (size_t)(at - item) / 4);
    return at < s->pattern_end ? at + 1 : NULL;
}

static bool fits(search *s, const char *at, const char *item, const char *item_end)
{
    count_steps(s, 1 + (size_t)(item_end - item) / 4);
    if (at == s->text_end) {
        return false;
    }
    if (*item == '%') {
        return is_in_class((unsigned char)*at, (unsigned char)item[1]);
    }
    return *item == '[' ? is_in_set((unsigned char)*at, item, item_end) : *item == '.' || *item == *at;
}

static const char *match_longest(search *s, const char *at, const char *item, const char *item_end)
{
    size_t count = 0;
    while (fits(s, at + count, item, item_end)) {
        count++;
    }
    const char *end = match_rest(s, at + count, item_end + 1);
    while (!end && count > 0) {
        end = match_rest(s, at + --count, item_end + 1);
    }
    return end;
}

static const char *match_shortest(search *s, const char *at, const char *item, const char *item_end)
{
    const char *end = match_rest(s, at, item_end + 1);
    while (!end && fits(s, at, item, item_end)) {
        end = match_rest(s, ++at, item_end + 1);
    }
    return end;
}

static const char *open_capture(search *s, const char *at, const char *item)
{
    if (s->capture_count == MAX_CAPTURES) {
        return give_up(s);
    }
    bool is_position = item[1] == ')';
    s->captures[s->capture_count++] = (capture){at, is_position ? at : NULL, is_position};
    const char *end = match_rest(s, at, item + (is_position ? 2 : 1));
    s->capture_count--;
    return end;
}

static const char *close_capture(search *s, const char *at, const char *item)
{
    for (int i = s->capture_count - 1; i >= 0; i--) {
        if (!s->captures[i].to) {
            s->captures[i].to = at;
            const char *end = match_rest(s, at, item + 1);
            s->captures[i].to = NULL;
            return end;
        }
    }
    return give_up(s);
}

static const char *match_again(search *s, const char *at, int number)
{
    if (number < 1 || number > s->capture_count || !s->captures[number - 1].to) {
        return give_up(s);
    }
    const capture *earlier = &s->captures[number - 1];
    size_t length = (size_t)(earlier->to - earlier->from);
    if (earlier->is_position || length > (size_t)(s->text_end - at)) {
        return NULL;
    }
    count_steps(s, length / BYTES_PER_STEP);
    return memcmp(earlier->from, at, length) == 0 ? at + length : NULL;
}

static const char *match_balanced(search *s, const char *at, char open, char close)
{
    if (at == s->text_end || *at != open) {
        return NULL;
    }
    for (size_t unclosed = 1; ++at < s->text_end;) {
        count_steps(s, 1);
        if (*at != close) {
            unclosed += *at == open;
        } else if (--unclosed == 0) {
            return at + 1;
        }
    }
    return NULL;
}

static const char *match_frontier(search *s, const char *at, const char *set, const char *set_end)
{
    unsigned char before = at > s->text ? (unsigned char)at[-1] : 0;
    return !is_in_set(before, set, set_end) && is_in_set((unsigned char)*at, set, set_end) ? at : NULL;
}

static bool is_special_escape(const char *item)
{
    return item[0] == '%' && (item[1] == 'b' || item[1] == 'f' || isdigit((unsigned char)item[1]));
}

/// Matches one %b, %f or %1, and moves `*item` past it.
static const char *match_special_escape(search *s, const char *at, const char **item)
{
    char kind = (*item)[1];
    const char *operand = *item + 2;
    if (kind == 'b') {
        *item = s->pattern_end - operand >= 2 ? operand + 2 : NULL;
        return *item ? match_balanced(s, at, operand[0], operand[1]) : give_up(s);
    }
    if (kind == 'f') {
        *item = *operand == '[' ? end_of_item(s, operand) : NULL;
        return *item ? match_frontier(s, at, operand, *item) : give_up(s);
    }
    *item = operand;
    return match_again(s, at, kind - '0');
}

/// Matches an item that stands for one letter, and moves `*item` past it. If it may be repeated, this matches all of
/// the rest too.
static const char *match_letters(search *s, const char *at, const char **item)
{
    const char *start = *item;
    const char *end = end_of_item(s, start);
    if (!end) {
        return give_up(s);
    }
    bool may_be_absent = *end == '*' || *end == '-' || *end == '?';
    if (!fits(s, at, start, end)) {
        *item = may_be_absent ? end + 1 : end;
        return may_be_absent ? at : NULL;
    }
    *item = s->pattern_end;
    switch (*end) {
    case '*':
        return match_longest(s, at, start, end);
    case '+':
        return match_longest(s, at + 1, start, end);
    case '-':
        return match_shortest(s, at, start, end);
    case '?': {
        const char *with_it = match_rest(s, at + 1, end + 1);
        *item = with_it ? s->pattern_end : end + 1;
        return with_it ? with_it : at;
    }
    default:
        *item = end;
        return at + 1;
    }
}

static const char *match_items(search *s, const char *at, const char *item)
{
    while (at && !s->malformed && item != s->pattern_end) {
        count_steps(s, 1);
        if (*item == '(' || *item == ')') {
            return *item == '(' ? open_capture(s, at, item) : close_capture(s, at, item);
        }
        if (*item == '$' && item + 1 == s->pattern_end) {
            return at == s->text_end ? at : NULL;
        }
        at = is_special_escape(item) ? match_special_escape(s, at, &item) : match_letters(s, at, &item);
    }
    return at;
}

static const char *match_rest(search *s, const char *at, const char *item)
{
    count_steps(s, 1);
    const char *end = ++s->depth > MAX_DEPTH ? give_up(s) : match_items(s, at, item);
    s->depth--;
    return end;
}

/// The end of the first match from `at` on. One that ends at `refused` is passed over, as Lua does with an empty match
/// straight after another.
static const char *match_first(search *s, const char *at, bool anchored, const char *refused)
{
    for (;; at++) {
        const char *end = match_rest(s, at, s->pattern + (anchored ? 1 : 0));
        if (s->malformed || (end && end != refused)) {
            return s->malformed ? NULL : end;
        }
        if (anchored || at == s->text_end) {
            return NULL;
        }
    }
}

/// Takes the text and the pattern from the first two arguments; false if they are not both there.
static bool begin(search *s, lua_State *lua)
{
    size_t text_length = 0;
    size_t pattern_length = 0;
    *s = (search){.lua = lua};
    s->text = lua_tolstring(lua, 1, &text_length);
    s->pattern = lua_tolstring(lua, 2, &pattern_length);
    if (!s->text || !s->pattern) {
        return false;
    }
    s->text_end = s->text + text_length;
    s->pattern_end = s->pattern + pattern_length;
    return true;
}

static void finish(const search *s)
{
    sp_meter_burn(s->lua, s->steps / STEPS_PER_FUEL);
}

/// Where the third argument says to start; NULL if that is past the end.
static const char *starting_place(const search *s)
{
    lua_Integer length = s->text_end - s->text;
    lua_Integer init = lua_tointeger(s->lua, 3);
    if (init < 0) {
        return init < -length ? s->text : s->text_end + init;
    }
    return init > length + 1 ? NULL : s->text + (init > 0 ? init - 1 : 0);
}

static int rehearse_match(lua_State *lua)
{
    search s;
    const char *at = begin(&s, lua) ? starting_place(&s) : NULL;
    if (at) {
        match_first(&s, at, *s.pattern == '^', NULL);
        finish(&s);
    }
    return 0;
}

static bool has_specials(search *s)
{
    count_steps(s, (size_t)(s->pattern_end - s->pattern) / BYTES_PER_STEP);
    for (const char *at = s->pattern; at < s->pattern_end; at += strlen(at) + 1) {
        if (strpbrk(at, "^$*+?.([%-")) {
            return true;
        }
    }
    return false;
}

static void find_plain(search *s, const char *at)
{
    size_t length = (size_t)(s->pattern_end - s->pattern);
    while (length > 0 && (size_t)(s->text_end - at) >= length) {
        size_t places = (size_t)(s->text_end - at) - length + 1;
        const char *first = memchr(at, *s->pattern, places);
        count_steps(s, 1 + (first ? (size_t)(first - at) + length : places) / BYTES_PER_STEP);
        if (!first || memcmp(first, s->pattern, length) == 0) {
            return;
        }
        at = first + 1;
    }
}

static int rehearse_find(lua_State *lua)
{
    search s;
    const char *at = begin(&s, lua) ? starting_place(&s) : NULL;
    if (!at) {
        return 0;
    }
    if (lua_toboolean(lua, 4) || !has_specials(&s)) {
        find_plain(&s, at);
    } else {
        match_first(&s, at, *s.pattern == '^', NULL);
    }
    finish(&s);
    return 0;
}

static int rehearse_gsub(lua_State *lua)
{
    search s;
    if (!begin(&s, lua)) {
        return 0;
    }
    bool anchored = *s.pattern == '^';
    lua_Integer most = lua_isnoneornil(lua, 4) ? LUA_MAXINTEGER : lua_tointeger(lua, 4);
    size_t replacement_length = lua_type(lua, 3) == LUA_TSTRING ? lua_rawlen(lua, 3) : 0;
    const char *end = most > 0 ? match_first(&s, s.text, anchored, NULL) : NULL;
    while (end && !anchored && --most > 0) {
        count_steps(&s, replacement_length / 4);
        end = match_first(&s, end, false, end);
    }
    finish(&s);
    return 0;
}

static int rehearse_gmatch(lua_State *lua)
{
    search s;
    const char *at = begin(&s, lua) ? starting_place(&s) : NULL;
    const char *end = at ? match_first(&s, at, false, lua_toboolean(lua, 4) ? at : NULL) : NULL;
    finish(&s);
    if (end) {
        lua_pushinteger(lua, end - s.text + 1);
    } else {
        lua_pushboolean(lua, false);
    }
    return 1;
}

void sp_patterns_push_rehearsals(lua_State *lua)
{
    static const luaL_Reg rehearsals[] = {
        {"find", rehearse_find},
        {"match", rehearse_match},
        {"gsub", rehearse_gsub},
        {"gmatch", rehearse_gmatch},
        {NULL, NULL},
    };
    lua_newtable(lua);
    luaL_setfuncs(lua, rehearsals, 0);
}
