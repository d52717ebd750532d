#include "editor/code/api.h"

#include "editor/code/syntax.h"
#include "script/scripts.h"

#include <string.h>
#include <strings.h>

static void append_names(sp_text *text, const sp_param *params)
{
    for (const sp_param *param = params; param->name; param++) {
        const char *name = param->kind == SP_SLOT_XYZ ? "x, y, z" : param->name;
        sp_text_append(text, param == params ? "" : ", ");
        sp_text_printf(text, param->optional ? "[%s]" : "%s", name);
    }
}

static void add(sp_api *api, const sp_function *function)
{
    sp_text text = {0};
    sp_text_printf(&text, "%s(", function->name);
    append_names(&text, function->params);
    sp_text_append(&text, function->results[0].name ? ") -> " : ")");
    append_names(&text, function->results);
    sp_array_push(&api->entries, (sp_api_entry){function->name, sp_arena_strdup(&api->arena, text.chars),
                                                sp_or_empty(function->doc), !function->params[0].name});
    sp_text_deinit(&text);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const sp_api_entry *)a)->name, ((const sp_api_entry *)b)->name);
}

void sp_api_init(sp_api *api, const sp_registry *registry)
{
    *api = (sp_api){0};
    SP_EACH (const sp_function *const, function, &registry->functions) {
        add(api, *function);
    }
    for (size_t i = 0; sp_scripts_own_function(i); i++) {
        add(api, sp_scripts_own_function(i));
    }
    if (api->entries.items) {
        qsort(api->entries.items, api->entries.count, sizeof *api->entries.items, compare_names);
    }
}

void sp_api_deinit(sp_api *api)
{
    sp_array_deinit(&api->entries);
    sp_arena_deinit(&api->arena);
}

const sp_api_entry *sp_api_find(const sp_api *api, const char *name, size_t length)
{
    size_t low = 0;
    for (size_t high = api->entries.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (strncmp(api->entries.items[middle].name, name, length) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const char *found = low < api->entries.count ? api->entries.items[low].name : "";
    bool fits = length > 0 && strncmp(found, name, length) == 0 && (found[length] == '\0' || found[length] == '.');
    return fits ? &api->entries.items[low] : NULL;
}

sp_code_span sp_code_name_before(const sp_code_text *text, size_t place)
{
    const char *chars = text->bytes.chars;
    size_t start = place;
    while (start > 0 && (sp_code_is_word_letter(chars[start - 1]) ||
                         (chars[start - 1] == '.' && start > 1 && sp_code_is_word_letter(chars[start - 2])))) {
        start--;
    }
    return (sp_code_span){start, place};
}

void sp_api_offer(const sp_api *api, sp_code_text *text, sp_api_offers *offers)
{
    offers->count = 0;
    sp_code_token_kind kind = sp_code_kind_before(text, text->caret);
    sp_code_span span = sp_code_name_before(text, text->caret);
    const char *typed = text->bytes.chars + span.start;
    bool is_method = span.start > 0 && typed[-1] == ':';
    if (text->language != SP_CODE_LUA || is_method || kind == SP_TOKEN_COMMENT || kind == SP_TOKEN_STRING) {
        return;
    }
    size_t length = span.end - span.start;
    SP_EACH (const sp_api_entry, entry, &api->entries) {
        if (strncasecmp(entry->name, typed, length) == 0) {
            sp_array_push(offers, entry);
        }
    }
    SP_EACH (const sp_api_entry, entry, &api->entries) {
        const char *dot = strrchr(entry->name, '.');
        if (dot && strncasecmp(dot + 1, typed, length) == 0 && strncasecmp(entry->name, typed, length) != 0) {
            sp_array_push(offers, entry);
        }
    }
}

void sp_api_insert(const sp_api_entry *entry, sp_code_text *text, sp_code_span span)
{
    bool has_brackets = text->bytes.chars[span.end] == '(';
    char *call = sp_format("%s%s", entry->name, has_brackets ? "" : "()");
    size_t caret = span.start + strlen(entry->name) + 1 + (!has_brackets && entry->takes_nothing);
    sp_code_begin_step(text, 0);
    sp_code_replace(text, span, call);
    sp_code_select(text, caret, caret);
    free(call);
}

const sp_api_entry *sp_api_call_at_caret(const sp_api *api, const sp_code_text *text)
{
    const char *chars = text->bytes.chars;
    size_t margin = text->starts.items[sp_code_line_of(text, text->caret)];
    int depth = 0;
    for (size_t at = text->caret; text->language == SP_CODE_LUA && at-- > margin;) {
        depth += (chars[at] == ')') - (chars[at] == '(');
        if (depth < 0) {
            sp_code_span name = sp_code_name_before(text, at);
            const sp_api_entry *entry = sp_api_find(api, chars + name.start, at - name.start);
            if (entry && strlen(entry->name) == at - name.start) {
                return entry;
            }
            depth = 0;
        }
    }
    return NULL;
}
