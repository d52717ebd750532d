#include "script/meter.h"

#include "script/holdings.h"

#include <string.h>

/// Each chunk counts down a small tank of its own, an upvalue, and asks for more when that is empty.
#define TANK_SIZE 256
#define RESERVED_PREFIX "__sprawl"
#define CHUNK_START "local __sprawl_tank, __sprawl_fill = 0, ... return function(...) "
#define CHUNK_END "\nend"
#define BURN                                                                                                           \
    " do local __sprawl_left = __sprawl_tank - 1 __sprawl_tank = __sprawl_left "                                       \
    "if __sprawl_left < 0 then __sprawl_tank = __sprawl_fill() end end "

const char *sp_meter_push_reason(lua_State *lua, const sp_script *script)
{
    if (sp_holds_too_much(script)) {
        return lua_pushfstring(lua, "cut off: the entities and fields that this script has made take more than %d MiB",
                               SP_SCRIPT_HOLDINGS_MIB);
    }
    return lua_pushfstring(lua, "cut off after %d steps without a wait; is this an endless loop?",
                           sp_scripts_of(lua)->full_fuel);
}

int sp_meter_cut_off(lua_State *lua)
{
    sp_scripts *scripts = sp_scripts_of(lua);
    scripts->fuel = -1;
    return luaL_error(lua, "%s", sp_meter_push_reason(lua, scripts->owner.script));
}

static int fill_tank(lua_State *lua)
{
    sp_meter_burn(lua, TANK_SIZE);
    lua_pushinteger(lua, TANK_SIZE - 1);
    return 1;
}

/// Walks text that Lua has already accepted, and that ends in a NUL.
typedef struct scanner {
    const char *at, *end;
    const char *copied; ///< The text before this is in `out`.
    sp_text *out;
} scanner;

static bool is_name_letter(char letter)
{
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
}

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

/// Passes a long string or comment such as [==[ ... ]==], if one starts here.
static bool pass_long_bracket(scanner *s)
{
    size_t level = *s->at == '[' ? strspn(s->at + 1, "=") : 0;
    if (*s->at != '[' || s->at[level + 1] != '[') {
        return false;
    }
    s->at += level + 2;
    while (s->at < s->end && !(*s->at == ']' && strspn(s->at + 1, "=") == level && s->at[level + 1] == ']')) {
        s->at++;
    }
    s->at += level + 2;
    return true;
}

static void pass_comment(scanner *s)
{
    s->at += 2;
    if (!pass_long_bracket(s)) {
        while (s->at < s->end && *s->at != '\n' && *s->at != '\r') {
            s->at++;
        }
    }
}

static void pass_string(scanner *s)
{
    char quote = *s->at++;
    while (s->at < s->end && *s->at != quote) {
        s->at += *s->at == '\\' ? 2 : 1;
    }
    s->at++;
}

/// Passes one name, keyword or piece of a number, and returns its length; anything else gives 0.
static size_t pass_token(scanner *s)
{
    const char *start = s->at;
    if (is_name_letter(*start) || is_digit(*start)) {
        while (is_name_letter(*s->at) || is_digit(*s->at)) {
            s->at++;
        }
        return (size_t)(s->at - start);
    }
    if (start[0] == '-' && start[1] == '-') {
        pass_comment(s);
    } else if (*start == '"' || *start == '\'') {
        pass_string(s);
    } else if (!pass_long_bracket(s)) {
        s->at++;
    }
    return 0;
}

static bool is_word(const char *token, size_t length, const char *word)
{
    return length == strlen(word) && memcmp(token, word, length) == 0;
}

static void insert_burn(scanner *s, const char *where)
{
    sp_text_append_bytes(s->out, s->copied, (size_t)(where - s->copied));
    sp_text_append(s->out, BURN);
    s->copied = where;
}

/// Code can run again only through a loop's body, a goto or a function, and a statement may start each of those.
/// Returns false if the text uses a name of the meter's.
static bool add_burns(const char *text, size_t length, sp_text *out)
{
    scanner s = {.at = text, .end = text + length, .copied = text, .out = out};
    bool in_function_head = false;
    while (s.at < s.end) {
        const char *token = s.at;
        size_t size = pass_token(&s);
        if (size > 0 && strncmp(token, RESERVED_PREFIX, strlen(RESERVED_PREFIX)) == 0) {
            return false;
        }
        if (is_word(token, size, "do") || is_word(token, size, "repeat") || (in_function_head && *token == ')')) {
            insert_burn(&s, s.at);
            in_function_head = false;
        } else if (is_word(token, size, "goto")) {
            insert_burn(&s, token);
        } else if (is_word(token, size, "function")) {
            in_function_head = true;
        }
    }
    sp_text_append_bytes(out, s.copied, (size_t)(s.end - s.copied));
    return true;
}

static bool load_metered(lua_State *lua, const char *text, size_t length, const char *name)
{
    sp_text metered = {0};
    sp_text_append(&metered, CHUNK_START BURN);
    bool allowed = add_burns(text, length, &metered);
    sp_text_append(&metered, CHUNK_END);
    bool loaded = allowed && luaL_loadbufferx(lua, metered.chars, metered.length, name, "t") == LUA_OK;
    sp_text_deinit(&metered);
    if (!allowed) {
        lua_pushfstring(lua, "%s: names that start with " RESERVED_PREFIX " are the engine's", name + 1);
    }
    return loaded;
}

bool sp_meter_compile(lua_State *lua, const char *text, size_t length, const char *name, int environment)
{
    // As it was written first, so that a message speaks of the user's text, and the scanner sees only valid Lua.
    if (luaL_loadbufferx(lua, text, length, name, "t") != LUA_OK) {
        return false;
    }
    lua_pop(lua, 1);
    if (!load_metered(lua, text, length, name)) {
        return false;
    }
    if (environment != 0) {
        lua_pushvalue(lua, environment);
        lua_setupvalue(lua, -2, 1);
    }
    lua_pushcfunction(lua, fill_tank);
    return lua_pcall(lua, 1, 1, 0) == LUA_OK;
}
