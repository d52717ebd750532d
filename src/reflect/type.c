#include "reflect/type.h"

#include "core/text.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

const sp_field *sp_type_field(const sp_type *type, const char *name)
{
    for (size_t i = 0; i < type->field_count; i++) {
        if (sp_same_name(type->fields[i].name, name)) {
            return &type->fields[i];
        }
    }
    return NULL;
}

const sp_field *sp_type_similar_field(const sp_type *type, const char *typed)
{
    for (size_t i = 0; i < type->field_count; i++) {
        if (sp_is_misspelling(typed, type->fields[i].name)) {
            return &type->fields[i];
        }
    }
    return NULL;
}

const sp_field *sp_type_require_field(const sp_type *type, const char *name, sp_error *err)
{
    const sp_field *field = sp_type_field(type, name);
    if (!field) {
        const sp_field *similar = sp_type_similar_field(type, name);
        sp_error_set(err, SP_ERR_NOT_FOUND, "%s has no field \"%.80s\"%s%s%s", type->name, name,
                     similar ? "; did you mean " : "", similar ? similar->name : "", similar ? "?" : "");
    }
    return field;
}

const char *sp_field_describe_range(const sp_field *field, char *out, size_t size)
{
    if (field->max == DBL_MAX) {
        snprintf(out, size, "at least %.15g", field->min);
    } else if (field->min == -DBL_MAX) {
        snprintf(out, size, "at most %.15g", field->max);
    } else {
        snprintf(out, size, "from %.15g to %.15g", field->min, field->max);
    }
    return out;
}

static bool is_string(const sp_field *field)
{
    return field->kind == SP_KIND_TEXT || field->kind == SP_KIND_ASSET;
}

static bool is_collection(const sp_field *field)
{
    return field->kind == SP_KIND_LIST || field->kind == SP_KIND_MAP;
}

bool sp_type_is_authored(const sp_type *type)
{
    for (size_t i = 0; i < type->field_count; i++) {
        if (!(type->fields[i].flags & SP_FIELD_STATE)) {
            return true;
        }
    }
    return type->field_count == 0;
}

bool sp_type_owns_memory(const sp_type *type)
{
    for (size_t i = 0; i < type->field_count; i++) {
        const sp_field *field = &type->fields[i];
        if (is_string(field) || is_collection(field) || field->kind == SP_KIND_ANY ||
            (field->kind == SP_KIND_STRUCT && sp_type_owns_memory(field->type))) {
            return true;
        }
    }
    return false;
}

static void unshare_object(const sp_type *type, void *object)
{
    for (size_t i = 0; i < type->field_count; i++) {
        sp_field_unshare(&type->fields[i], object);
    }
}

static void unshare_items(const sp_field *field, sp_array *items)
{
    sp_array borrowed = *items;
    *items = (sp_array){0};
    sp_array_raw_resize(items, field->item_size, borrowed.count);
    for (size_t i = 0; i < items->count; i++) {
        void *item = memcpy(sp_field_item(field, items, i), sp_field_item(field, &borrowed, i), field->item_size);
        if (field->kind == SP_KIND_MAP) {
            *(char **)item = sp_strdup(*(char **)item);
        }
        sp_field_unshare(field->item, item);
    }
}

void sp_field_unshare(const sp_field *field, void *object)
{
    void *address = sp_field_address(field, object);
    if (is_string(field)) {
        char **text = address;
        *text = sp_is_empty(*text) ? NULL : sp_strdup(*text);
    } else if (field->kind == SP_KIND_ANY) {
        *(sp_value **)address = sp_value_clone(*(sp_value **)address);
    } else if (field->kind == SP_KIND_STRUCT) {
        unshare_object(field->type, address);
    } else if (is_collection(field)) {
        unshare_items(field, address);
    }
}

void sp_object_init(const sp_type *type, void *object, const void *source)
{
    source = source ? source : type->defaults;
    if (!source) {
        memset(object, 0, type->size);
        return;
    }
    unshare_object(type, memcpy(object, source, type->size));
}

static void deinit_items(const sp_field *field, sp_array *items)
{
    for (size_t i = 0; i < items->count; i++) {
        void *item = sp_field_item(field, items, i);
        if (field->kind == SP_KIND_MAP) {
            free(*(char **)item);
        }
        sp_field_deinit(field->item, item);
    }
    sp_array_raw_deinit(items);
}

void sp_field_deinit(const sp_field *field, void *object)
{
    void *address = sp_field_address(field, object);
    if (is_string(field) || field->kind == SP_KIND_ANY) {
        free(*(void **)address);
        *(void **)address = NULL;
    } else if (field->kind == SP_KIND_STRUCT) {
        sp_object_deinit(field->type, address);
    } else if (is_collection(field)) {
        deinit_items(field, address);
    }
}

void sp_object_deinit(const sp_type *type, void *object)
{
    for (size_t i = 0; i < type->field_count; i++) {
        sp_field_deinit(&type->fields[i], object);
    }
}

typedef struct visitor {
    sp_kind kind;
    sp_visit_fn *visit;
    void *context;
    const sp_field *top;
} visitor;

static void visit_field(const visitor *v, const sp_field *field, const void *object)
{
    const void *address = sp_field_address(field, object);
    if (field->kind == v->kind) {
        v->visit(v->context, v->top, field, address);
    } else if (field->kind == SP_KIND_STRUCT) {
        for (size_t i = 0; i < field->type->field_count; i++) {
            visit_field(v, &field->type->fields[i], address);
        }
    } else if (is_collection(field)) {
        for (size_t i = 0; i < ((const sp_array *)address)->count; i++) {
            visit_field(v, field->item, sp_field_item(field, address, i));
        }
    }
}

void sp_object_visit(const sp_type *type, const void *object, sp_kind kind, sp_visit_fn *visit, void *context)
{
    for (size_t i = 0; i < type->field_count; i++) {
        visit_field(&(visitor){kind, visit, context, &type->fields[i]}, &type->fields[i], object);
    }
}
