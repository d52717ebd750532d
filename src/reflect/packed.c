#include "reflect/packed.h"

#include "core/digest.h"
#include "core/hash.h"
#include "reflect/get.h"
#include "reflect/json.h"

enum {
    WORD_SIZE = sizeof(uint64_t),
    WORDS_PER_MASK = 64,
};

void sp_pack_text(sp_text *bytes, const char *text)
{
    sp_text_append_bytes(bytes, sp_or_empty(text), strlen(sp_or_empty(text)) + 1);
}

const char *sp_unpack_text(sp_unpacker *in)
{
    const char *text = in->at;
    const char *end = memchr(text, '\0', (size_t)(in->end - text));
    if (!end) {
        sp_unpack_fail(in);
        return "";
    }
    in->at = end + 1;
    return text;
}

/// What comes before a value's key, text and children.
typedef struct value_head {
    uint8_t kind, is_repeat, has_key, unused;
    uint32_t line;
    uint64_t word; ///< A truth, a count, or a number's bits.
} value_head;

static uint64_t word_of(const sp_value *value)
{
    if (sp_value_is_number(value)) {
        return (uint64_t)value->integer;
    }
    if (sp_value_has_children(value)) {
        return value->count;
    }
    return value->kind == SP_VALUE_BOOL && value->boolean;
}

void sp_pack_value(sp_text *bytes, const sp_value *value)
{
    value_head head = {value->kind, value->is_repeat, value->key != NULL, .line = value->line, word_of(value)};
    sp_text_append_bytes(bytes, &head, sizeof head);
    if (value->key) {
        sp_pack_text(bytes, value->key);
    }
    if (value->kind == SP_VALUE_TEXT || value->kind == SP_VALUE_INT) {
        sp_pack_word(bytes, value->redirected_id);
    }
    if (value->kind == SP_VALUE_TEXT) {
        sp_pack_text(bytes, value->text);
    }
    for (uint32_t i = 0; sp_value_has_children(value) && i < value->count; i++) {
        sp_pack_value(bytes, &value->items[i]);
    }
}

static sp_value unpack_value(sp_unpacker *in, sp_arena *arena, int depth);

static void unpack_children(sp_unpacker *in, sp_arena *arena, int depth, uint64_t count, sp_value *parent)
{
    for (size_t left = sp_unpack_check_count(in, count, sizeof(value_head)); left > 0 && !in->has_failed; left--) {
        sp_value child = unpack_value(in, arena, depth + 1);
        sp_value_append(arena, parent, parent->kind == SP_VALUE_TABLE ? sp_or_empty(child.key) : NULL, child);
    }
}

static sp_value unpack_value(sp_unpacker *in, sp_arena *arena, int depth)
{
    value_head head;
    sp_unpack_bytes(in, &head, sizeof head);
    if (head.kind > SP_VALUE_TABLE || depth > SP_JSON_MAX_DEPTH) {
        sp_unpack_fail(in);
        return SP_NIL;
    }
    sp_value value = {.kind = head.kind, .is_repeat = head.is_repeat != 0, .line = head.line};
    value.key = head.has_key ? sp_unpack_text(in) : NULL;
    if (value.kind == SP_VALUE_TEXT || value.kind == SP_VALUE_INT) {
        value.redirected_id = sp_unpack_word(in);
    }
    if (value.kind == SP_VALUE_TEXT) {
        value.text = sp_unpack_text(in);
    } else if (value.kind == SP_VALUE_BOOL) {
        value.boolean = head.word != 0;
    } else if (sp_value_is_number(&value)) {
        value.integer = (int64_t)head.word;
    } else if (sp_value_has_children(&value)) {
        unpack_children(in, arena, depth, head.word, &value);
    }
    return value;
}

sp_value sp_unpack_value(sp_unpacker *in, sp_arena *arena)
{
    return unpack_value(in, arena, 0);
}

static bool may_own(const sp_field *field)
{
    return field->kind >= SP_KIND_TEXT && field->kind != SP_KIND_ALIAS && !field->derive;
}

static void pack_owned(sp_text *bytes, const sp_field *field, void *object);

static void pack_items(sp_text *bytes, const sp_field *field, const sp_array *items)
{
    void *item = sp_alloc(1, field->item_size);
    for (size_t i = 0; i < items->count; i++) {
        sp_text_append_bytes(bytes, memcpy(item, sp_field_item(field, items, i), field->item_size), field->item_size);
        if (field->kind == SP_KIND_MAP) {
            sp_pack_text(bytes, *(char **)item);
        }
        pack_owned(bytes, field->item, item);
    }
    free(item);
}

/// Writes what a field owns, and turns its pointer in `object`, a bitwise copy, into a mark that there is something.
static void pack_owned(sp_text *bytes, const sp_field *field, void *object)
{
    void *address = sp_field_address(field, object);
    if (!may_own(field)) {
        return;
    }
    if (field->kind == SP_KIND_STRUCT) {
        for (size_t i = 0; i < field->type->field_count; i++) {
            pack_owned(bytes, &field->type->fields[i], address);
        }
    } else if (field->item) {
        sp_array *items = address;
        if (items->count > 0) {
            pack_items(bytes, field, items);
        }
        *items = (sp_array){.count = items->count};
    } else if (*(void **)address) {
        if (field->kind == SP_KIND_ANY) {
            sp_pack_value(bytes, *(sp_value **)address);
        } else {
            sp_pack_text(bytes, *(char **)address);
        }
        memset(address, 1, sizeof(void *));
    }
}

static void unpack_owned(sp_unpacker *in, const sp_field *field, void *object);

static void unpack_items(sp_unpacker *in, const sp_field *field, sp_array *items)
{
    size_t count = items->count > 0 ? sp_unpack_check_count(in, items->count, field->item_size) : 0;
    *items = (sp_array){0};
    if (count > 0) {
        sp_array_raw_resize(items, field->item_size, count);
    }
    for (size_t i = 0; i < count; i++) {
        void *item = sp_field_item(field, items, i);
        sp_unpack_bytes(in, item, field->item_size);
        if (field->kind == SP_KIND_MAP) {
            *(char **)item = sp_strdup(sp_unpack_text(in));
        }
        unpack_owned(in, field->item, item);
    }
}

static void unpack_owned(sp_unpacker *in, const sp_field *field, void *object)
{
    void *address = sp_field_address(field, object);
    if (!may_own(field)) {
        return;
    }
    if (field->kind == SP_KIND_STRUCT) {
        for (size_t i = 0; i < field->type->field_count; i++) {
            unpack_owned(in, &field->type->fields[i], address);
        }
    } else if (field->item) {
        unpack_items(in, field, address);
    } else if (*(void **)address && field->kind == SP_KIND_ANY) {
        sp_arena arena = {0};
        sp_value value = sp_unpack_value(in, &arena);
        *(sp_value **)address = sp_value_clone(&value);
        sp_arena_deinit(&arena);
    } else if (*(void **)address) {
        *(char **)address = sp_strdup(sp_unpack_text(in));
    }
}

/// The state that writer and reader keep alike along an array.
typedef struct column {
    uint64_t *previous; ///< The last object, with marks for pointers.
    size_t word_count;
    const sp_field *owners[SP_MAX_FIELDS];
    size_t owner_count;
} column;

static void begin_column(column *c, const sp_type *type)
{
    *c = (column){.word_count = (type->size + WORD_SIZE - 1) / WORD_SIZE};
    c->previous = sp_alloc(c->word_count, WORD_SIZE);
    if (type->defaults) {
        memcpy(c->previous, type->defaults, type->size);
    }
    for (size_t i = 0; i < type->field_count; i++) {
        if (may_own(&type->fields[i])) {
            c->owners[c->owner_count++] = &type->fields[i];
            memset(sp_field_address(&type->fields[i], c->previous), 0, type->fields[i].size);
        }
    }
}

static void pack_difference(sp_text *bytes, column *c, const uint64_t *words)
{
    for (size_t first = 0; first < c->word_count; first += WORDS_PER_MASK) {
        uint64_t block[WORDS_PER_MASK + 1]; // A mask, and the words that it names.
        size_t count = 1;
        block[0] = 0;
        for (size_t i = first; i < c->word_count && i < first + WORDS_PER_MASK; i++) {
            if (words[i] != c->previous[i]) {
                block[0] |= UINT64_C(1) << (i - first);
                block[count++] = c->previous[i] = words[i];
            }
        }
        sp_text_append_bytes(bytes, block, count * WORD_SIZE);
    }
}

void sp_pack_objects(sp_text *bytes, const sp_type *type, const void *objects, size_t count)
{
    column c;
    begin_column(&c, type);
    uint64_t *words = sp_alloc(c.word_count, WORD_SIZE);
    sp_text owned = {0};
    for (size_t row = 0; row < count; row++) {
        memcpy(words, (const char *)objects + row * type->size, type->size);
        for (size_t i = 0; i < c.owner_count; i++) {
            pack_owned(&owned, c.owners[i], words);
        }
        pack_difference(bytes, &c, words);
        if (owned.length > 0) {
            sp_text_append_bytes(bytes, owned.chars, owned.length);
            sp_text_clear(&owned);
        }
    }
    sp_text_deinit(&owned);
    free(words);
    free(c.previous);
}

void sp_unpack_objects(sp_unpacker *in, const sp_type *type, void *objects, size_t count)
{
    column c;
    begin_column(&c, type);
    for (size_t row = 0; row < count; row++) {
        for (size_t first = 0; first < c.word_count; first += WORDS_PER_MASK) {
            for (uint64_t mask = sp_unpack_word(in); mask != 0; mask &= mask - 1) {
                size_t word = first + (size_t)__builtin_ctzll(mask);
                if (word >= c.word_count) {
                    sp_unpack_fail(in);
                    break;
                }
                c.previous[word] = sp_unpack_word(in);
            }
        }
        void *object = memcpy((char *)objects + row * type->size, c.previous, type->size);
        for (size_t i = 0; i < c.owner_count; i++) {
            unpack_owned(in, c.owners[i], object);
        }
    }
    free(c.previous);
}

static uint64_t hash_value(uint64_t hash, const sp_value *value)
{
    hash = sp_hash_combine(hash, value->key ? sp_hash_text(value->key) : value->kind);
    for (uint32_t i = 0; sp_value_has_children(value) && i < value->count; i++) {
        hash = hash_value(hash, &value->items[i]);
    }
    if (sp_value_is_number(value)) {
        return sp_hash_bytes(hash, &value->integer, sizeof value->integer);
    }
    if (value->kind == SP_VALUE_TEXT) {
        return sp_hash_combine(hash, sp_hash_text(value->text));
    }
    return sp_hash_combine(hash, value->kind == SP_VALUE_BOOL && value->boolean);
}

uint64_t sp_object_fingerprint(uint64_t hash, const sp_type *type, const void *object)
{
    sp_arena arena = {0};
    sp_value fields = object ? sp_object_get(type, object, &arena) : SP_NIL;
    hash = hash_value(hash, &fields);
    sp_arena_deinit(&arena);
    return hash;
}

static uint64_t field_fingerprint(uint64_t hash, const sp_field *field)
{
    const uint64_t layout[] = {field->kind, field->flags,     field->offset,
                               field->size, field->item_size, field->max_count};
    const double range[] = {field->has_range, field->min, field->max};
    hash = sp_hash_combine(hash, sp_hash_text(sp_or_empty(field->name)));
    hash = sp_hash_combine(hash, sp_digest_of(layout, sizeof layout).low);
    hash = sp_hash_combine(hash, sp_digest_of(range, sizeof range).low);
    for (const char *const *name = field->names; name && *name; name++) {
        hash = sp_hash_combine(hash, sp_hash_text(*name));
    }
    hash = field->type ? sp_type_fingerprint(hash, field->type) : hash;
    return field->item ? field_fingerprint(hash, field->item) : hash;
}

uint64_t sp_type_fingerprint(uint64_t hash, const sp_type *type)
{
    hash = sp_hash_combine(sp_hash_combine(hash, sp_hash_text(sp_or_empty(type->name))), type->size);
    for (size_t i = 0; i < type->field_count; i++) {
        hash = field_fingerprint(hash, &type->fields[i]);
    }
    return sp_object_fingerprint(hash, type, type->defaults);
}
