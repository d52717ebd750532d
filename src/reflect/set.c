#include "reflect/set.h"

#include "reflect/scalar.h"

#include <assert.h>
#include <stdalign.h>
#include <string.h>

/// Parsing works on a draft of the object, so it may leave things half written when it fails.
typedef struct parser {
    sp_unknown_keys *unknown;
    sp_error *err;
} parser;

typedef struct draft {
    void *object;
    alignas(max_align_t) unsigned char small[768];
} draft;

static bool parse_field(const parser *p, const sp_field *field, void *object, const sp_value *value,
                        const sp_place *place);

void sp_unknown_keys_add(sp_unknown_keys *unknown, const sp_place *place, const sp_value *value, const char *meant)
{
    unknown->count++;
    if (!unknown->warnings || value->is_repeat) {
        return;
    }
    sp_text message = {0};
    sp_text_printf(&message, "%s:%u: ", unknown->file, value->line);
    sp_place_append(&message, place);
    sp_text_append(&message, " is unknown, and has no effect");
    if (meant) {
        sp_text_printf(&message, "; did you mean %s?", meant);
    }
    sp_problems_warn(unknown->warnings, "%s", message.chars);
    sp_text_deinit(&message);
}

static bool meet_unknown_key(const parser *p, const sp_type *type, const sp_value *child, const sp_place *parent)
{
    if (!p->unknown) {
        sp_type_require_field(type, child->key, p->err);
        return sp_error_at(p->err, parent, child);
    }
    const sp_field *similar = sp_type_similar_field(type, child->key);
    sp_unknown_keys_add(p->unknown, &(sp_place){.parent = parent, .key = child->key}, child,
                        similar ? similar->name : NULL);
    return true;
}

/// Fills `given` with the table's child for each field, or NULL.
static bool match_keys(const parser *p, const sp_type *type, const sp_value *table, const sp_place *place,
                       const sp_value **given)
{
    memset(given, 0, type->field_count * sizeof *given);
    for (uint32_t i = 0; i < table->count; i++) {
        const sp_value *child = &table->items[i];
        const sp_field *field = sp_type_field(type, child->key);
        if (!field) {
            if (!meet_unknown_key(p, type, child, place)) {
                return false;
            }
        } else if (given[field - type->fields]) {
            sp_error_set(p->err, SP_ERR_CONFLICT, "%s is given twice, in different letter case", field->name);
            return sp_error_at(p->err, place, child);
        } else {
            given[field - type->fields] = child;
        }
    }
    return true;
}

/// Scripts have one kind of table, so an empty one may arrive as either kind.
static bool is_container(const sp_value *value, sp_value_kind kind)
{
    return value->kind == kind || (sp_value_has_children(value) && value->count == 0 && value->line == 0);
}

static bool parse_object(const parser *p, const sp_type *type, void *object, const sp_value *table,
                         const sp_place *place)
{
    assert(type->field_count <= SP_MAX_FIELDS);
    const sp_value *given[SP_MAX_FIELDS];
    if (type->takes_list && table->kind == SP_VALUE_LIST && table->count == type->field_count) {
        for (size_t i = 0; i < type->field_count; i++) {
            given[i] = &table->items[i];
        }
    } else if (!is_container(table, SP_VALUE_TABLE)) {
        return sp_refuse(p->err, SP_ERR_TYPE, place, table, "an object: { ... }");
    } else if (!match_keys(p, type, table, place, given)) {
        return false;
    }
    for (size_t i = 0; i < type->field_count; i++) {
        const sp_field *field = &type->fields[i];
        if (given[i] && !parse_field(p, field, object, given[i], &(sp_place){.parent = place, .key = field->name})) {
            return false;
        }
    }
    return !type->validate || type->validate(object, p->err) || sp_error_at(p->err, place, table);
}

static bool parse_items(const parser *p, const sp_field *field, void *object, const sp_value *value,
                        const sp_place *place)
{
    bool is_map = field->kind == SP_KIND_MAP;
    if (!is_container(value, is_map ? SP_VALUE_TABLE : SP_VALUE_LIST)) {
        return sp_refuse(p->err, SP_ERR_TYPE, place, value, is_map ? "an object: { ... }" : "a list: [ ... ]");
    }
    if (field->max_count > 0 && value->count > field->max_count) {
        return sp_refuse(p->err, SP_ERR_LIMIT, place, value, "no longer than %zu", field->max_count);
    }
    sp_field_deinit(field, object);
    sp_array *items = sp_field_address(field, object);
    sp_array_raw_resize(items, field->item_size, value->count);
    for (uint32_t i = 0; i < value->count; i++) {
        const sp_value *child = &value->items[i];
        void *item = sp_field_item(field, items, i);
        if (is_map) {
            *(char **)item = sp_strdup(child->key);
        }
        if (field->item->kind == SP_KIND_STRUCT) {
            sp_object_init(field->item->type, sp_field_address(field->item, item), NULL);
        }
        sp_place item_place = {.parent = place, .key = is_map ? child->key : NULL, .index = i};
        if (!parse_field(p, field->item, item, child, &item_place)) {
            return false;
        }
    }
    return true;
}

static bool parse_field(const parser *p, const sp_field *field, void *object, const sp_value *value,
                        const sp_place *place)
{
    if (field->derive) { // A dump has it, and must load.
        return true;
    }
    if (field->set) {
        double numbers[4] = {0};
        if (!sp_scalar_parse(field, value, numbers, place, p->err)) {
            return false;
        }
        field->set(object, numbers);
        return true;
    }
    if (field->kind == SP_KIND_STRUCT) {
        return parse_object(p, field->type, sp_field_address(field, object), value, place);
    }
    if (field->kind == SP_KIND_LIST || field->kind == SP_KIND_MAP) {
        return parse_items(p, field, object, value, place);
    }
    return sp_scalar_parse(field, value, sp_field_address(field, object), place, p->err);
}

static void draft_begin(draft *d, const sp_type *type, const void *object)
{
    d->object = type->size <= sizeof d->small ? d->small : sp_alloc(1, type->size);
    memcpy(d->object, object, type->size);
}

static void draft_end(draft *d, const sp_type *type, void *object, bool keep)
{
    if (keep) {
        memcpy(object, d->object, type->size);
    }
    if (d->object != d->small) {
        free(d->object);
    }
}

bool sp_field_set(const sp_type *type, void *object, const sp_field *field, const sp_value *value,
                  const sp_place *place, sp_error *err)
{
    draft d;
    draft_begin(&d, type, object);
    sp_field_unshare(field, d.object);
    bool ok = parse_field(&(parser){.err = err}, field, d.object, value, place) &&
              (!type->validate || type->validate(d.object, err) || sp_error_at(err, place, value));
    sp_field_deinit(field, ok ? object : d.object);
    draft_end(&d, type, object, ok);
    return ok;
}

bool sp_object_set(const sp_type *type, void *object, const sp_value *table, const sp_place *place,
                   sp_unknown_keys *unknown, sp_error *err)
{
    draft d;
    draft_begin(&d, type, object);
    sp_object_init(type, d.object, object);
    bool ok = parse_object(&(parser){unknown, err}, type, d.object, table, place);
    sp_object_deinit(type, ok ? object : d.object);
    draft_end(&d, type, object, ok);
    return ok;
}

static sp_value field_leftovers(const sp_field *field, const sp_value *value, sp_arena *arena)
{
    if (field->kind == SP_KIND_STRUCT) {
        return value->kind == SP_VALUE_TABLE ? sp_object_leftovers(field->type, value, arena) : SP_NIL;
    }
    if (field->kind != SP_KIND_LIST && field->kind != SP_KIND_MAP) {
        return SP_NIL;
    }
    sp_value items = {.kind = value->kind};
    bool any = false;
    for (uint32_t i = 0; i < value->count; i++) {
        sp_value inner = field_leftovers(field->item, &value->items[i], arena);
        any = any || inner.kind != SP_VALUE_NIL;
        if (inner.kind != SP_VALUE_NIL || field->kind == SP_KIND_LIST) { // In a list, nils keep the positions.
            sp_value_append(arena, &items, value->items[i].key, inner);
        }
    }
    return any ? items : SP_NIL;
}

sp_value sp_object_leftovers(const sp_type *type, const sp_value *table, sp_arena *arena)
{
    sp_value leftovers = SP_EMPTY_TABLE;
    for (uint32_t i = 0; i < table->count; i++) {
        const sp_value *child = &table->items[i];
        const sp_field *field = sp_type_field(type, child->key);
        sp_value inner = field ? field_leftovers(field, child, arena) : *child;
        if (!field || inner.kind != SP_VALUE_NIL) {
            sp_value_append(arena, &leftovers, field ? field->name : child->key, inner);
        }
    }
    return leftovers.count > 0 ? leftovers : SP_NIL;
}
