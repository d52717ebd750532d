#include "fuzz/mutate_json.h"

#include "core/array.h"
#include "core/memory.h"
#include "core/random.h"
#include "reflect/json.h"

#include <string.h>

#define PICK(m, items) (items)[sp_random_below(&(m)->random, SP_COUNT(items))]

typedef struct mutation {
    sp_arena arena;
    sp_random random;
    SP_ARRAY(sp_value *) values;
} mutation;

static void list_values(mutation *m, sp_value *value)
{
    sp_array_push(&m->values, value);
    for (uint32_t i = 0; sp_value_has_children(value) && i < value->count; i++) {
        list_values(m, &value->items[i]);
    }
}

static sp_value *any_value(mutation *m)
{
    return m->values.items[sp_random_below(&m->random, m->values.count)];
}

static sp_value edge_number(mutation *m)
{
    static const int64_t wholes[] = {0,   0,    1,     2,       3,          4,         5,         -1,        10,
                                     100, 1000, 10000, 1000000, 1000000000, INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN};
    static const double reals[] = {1e-300, 1e-30, 1e-9, 1e-6, 0.001, 0.01, 0.1, 0.5, -0.5, -1e6, -1e9, 1e30, 1e308};
    return sp_random_below(&m->random, 2) ? sp_value_int(PICK(m, wholes)) : sp_value_number(PICK(m, reals));
}

static sp_value edge_value(mutation *m)
{
    static const char *const texts[] = {"",
                                        "1",
                                        "2",
                                        "5",
                                        "Player",
                                        "a/b",
                                        "%s%n",
                                        "é",
                                        "ffffffffffffffff",
                                        "builtin:sedan",
                                        "builtin:",
                                        "assets/prefabs/post.json",
                                        "scenes/other.json"};
    const sp_value others[] = {SP_NIL, SP_EMPTY_LIST, SP_EMPTY_TABLE, sp_value_bool(true), edge_number(m)};
    return sp_random_below(&m->random, 2) ? sp_value_text(PICK(m, texts)) : PICK(m, others);
}

static void change_children(mutation *m, sp_value *parent)
{
    if (parent->count > 0 && sp_random_below(&m->random, 2)) {
        sp_value *gone = &parent->items[sp_random_below(&m->random, parent->count--)];
        *gone = parent->items[parent->count];
        return;
    }
    bool is_list = parent->kind == SP_VALUE_LIST;
    const sp_value *source = is_list && parent->count > 0 ? &parent->items[parent->count - 1] : any_value(m);
    if (is_list || (source->key && !sp_value_find(parent, source->key))) {
        sp_value_append(&m->arena, parent, is_list ? NULL : source->key, sp_value_copy(&m->arena, source));
    }
}

/// Most changes keep a value's kind, so that the file is still taken and the change has an effect.
static void change(mutation *m, sp_value *value)
{
    const char *key = value->key;
    uint64_t way = sp_random_below(&m->random, 10);
    if (way == 0) {
        *value = sp_value_copy(&m->arena, any_value(m));
    } else if (way == 1 || value->kind == SP_VALUE_TEXT || value->kind == SP_VALUE_NIL) {
        *value = edge_value(m);
    } else if (sp_value_has_children(value)) {
        change_children(m, value);
    } else {
        *value = value->kind == SP_VALUE_BOOL ? sp_value_bool(!value->boolean) : edge_number(m);
    }
    value->key = key;
}

static bool rewrite(mutation *m, const uint8_t *bytes, size_t size, sp_text *out)
{
    sp_value root;
    if (!sp_json_parse(sp_arena_strndup(&m->arena, (const char *)bytes, size), size, &m->arena, &root, NULL)) {
        return false;
    }
    list_values(m, &root);
    change(m, any_value(m));
    sp_json_append_line(out, &root);
    return true;
}

static bool rewrite_a_line(mutation *m, const uint8_t *bytes, size_t size, sp_text *out)
{
    size_t start = sp_random_below(&m->random, size);
    while (start > 0 && bytes[start - 1] != '\n') {
        start--;
    }
    const uint8_t *newline = memchr(bytes + start, '\n', size - start);
    size_t end = newline ? (size_t)(newline - bytes) : size;
    sp_text_append_bytes(out, bytes, start);
    bool ok = rewrite(m, bytes + start, end - start, out);
    sp_text_append_bytes(out, bytes + end, size - end);
    return ok;
}

size_t mutate_json(uint8_t *bytes, size_t size, size_t room, uint64_t seed)
{
    if (size == 0 || bytes[0] != '{' || memchr(bytes, 0, size)) {
        return 0;
    }
    mutation m = {.random = sp_random_stream(seed, "mutation")};
    sp_text out = {0};
    bool ok = (rewrite(&m, bytes, size, &out) || rewrite_a_line(&m, bytes, size, &out)) && out.length <= room;
    size_t length = ok ? out.length : 0;
    if (ok) {
        memcpy(bytes, out.chars, length);
    }
    sp_text_deinit(&out);
    sp_array_deinit(&m.values);
    sp_arena_deinit(&m.arena);
    return length;
}
