// tinygltf ends a list of numbers, without a word, at the first thing that is not one. Lists of a fixed length show
// that by their length; morph weights need not, so they are checked in the text itself.
#include "formats/models/gltf/reader.h"

#include "core/text.h"

#define SPACE " \t\r\n"
#define KEY "\"weights\""

/// `rest` follows the key. A list of lists or objects is someone's extras, and is let be.
static bool holds_only_numbers(const char *rest)
{
    const char *list = rest + strspn(rest, SPACE ":");
    if (*list != '[') {
        return true;
    }
    const char *end = list + 1 + strspn(list + 1, SPACE ",0123456789+-.eE");
    return *end == ']' || *end == '[' || *end == '{';
}

bool sp_gltf_check_weights(const char *json, size_t size, sp_error *err)
{
    sp_text text = {0};
    sp_text_append_bytes(&text, json, strnlen(json, size));
    const char *key = strstr(sp_or_empty(text.chars), KEY);
    while (key && holds_only_numbers(key + strlen(KEY))) {
        key = strstr(key + 1, KEY);
    }
    bool ok = !key || sp_fail(err, SP_ERR_SYNTAX, "one of its morph weights is not a number");
    sp_text_deinit(&text);
    return ok;
}
