#include "app/reference/describe.h"

#include "ecs/fields.h"
#include "script/scripts.h"

#include <string.h>

size_t sp_describe_module_length(const sp_function *function)
{
    const char *dot = strchr(function->name, '.');
    return dot ? (size_t)(dot - function->name) : 0;
}

static bool comes_before(const sp_function *a, const sp_function *b)
{
    size_t first = sp_describe_module_length(a);
    size_t second = sp_describe_module_length(b);
    int order = strncmp(a->name, b->name, first < second ? first : second);
    return order != 0 ? order < 0 : first < second;
}

/// Keeps a module's functions in the order of their declarations.
static void insert_by_module(sp_function_list *list, const sp_function *function)
{
    sp_array_push(list, function);
    for (size_t i = list->count - 1; i > 0 && comes_before(function, list->items[i - 1]); i--) {
        list->items[i] = list->items[i - 1];
        list->items[i - 1] = function;
    }
}

sp_function_list sp_describe_functions(const sp_registry *registry)
{
    sp_function_list list = {0};
    for (size_t i = 0; sp_scripts_own_function(i); i++) {
        insert_by_module(&list, sp_scripts_own_function(i));
    }
    SP_EACH (const sp_function *const, function, &registry->functions) {
        insert_by_module(&list, *function);
    }
    return list;
}

static void collect_inner_types(const sp_type *type, sp_type_list *list)
{
    for (size_t i = 0; i < type->field_count; i++) {
        const sp_field *field = &type->fields[i];
        while (field->item) {
            field = field->item;
        }
        bool is_new = field->type != NULL;
        SP_EACH (const sp_type *, listed, list) {
            is_new = is_new && *listed != field->type;
        }
        if (is_new) {
            sp_array_push(list, field->type);
            collect_inner_types(field->type, list);
        }
    }
}

sp_type_list sp_describe_inner_types(const sp_registry *registry)
{
    sp_type_list list = {0};
    SP_EACH (const sp_component *const, component, &registry->components) {
        collect_inner_types(&(*component)->type, &list);
    }
    SP_EACH (const sp_resource *const, section, &registry->sections) {
        collect_inner_types(&(*section)->type, &list);
    }
    SP_EACH (const sp_type *const, event, &registry->events) {
        collect_inner_types(*event, &list);
    }
    return list;
}

const sp_field *sp_describe_real_field(const sp_field *field)
{
    const sp_component *owner = NULL;
    sp_field_resolve(&owner, &field);
    return field;
}

sp_value sp_describe_default(const sp_type *type, const sp_field *field, sp_arena *arena)
{
    return sp_field_get(field, type->defaults ? type->defaults : sp_arena_alloc(arena, type->size), arena);
}

const char *sp_describe_param_type(const sp_param *param)
{
    static const char *const types[] = {
        [SP_SLOT_BOOL] = "boolean",     [SP_SLOT_INT] = "integer",       [SP_SLOT_NUMBER] = "number",
        [SP_SLOT_TEXT] = "string",      [SP_SLOT_VEC3] = "Vector",       [SP_SLOT_XYZ] = "number",
        [SP_SLOT_ENTITY] = "EntityId",  [SP_SLOT_ANY_ENTITY] = "any",    [SP_SLOT_ENTITIES] = "EntityId[]",
        [SP_SLOT_COMPONENT] = "string", [SP_SLOT_COMPONENTS] = "string", [SP_SLOT_VIEW] = "table",
        [SP_SLOT_VALUE] = "any",        [SP_SLOT_WORDS] = "any",         [SP_SLOT_POINTS] = "Vector[]",
    };
    return param->kind == SP_SLOT_SCRIPT ? param->type : types[param->kind];
}

void sp_describe_param_names(const sp_param *params, const char *optional_mark, sp_text *text)
{
    for (const sp_param *param = params; param->name; param++) {
        const char *name = param->kind == SP_SLOT_XYZ ? "x, y, z" : param->name;
        sp_text_printf(text, "%s%s%s", param == params ? "" : ", ", param->kind == SP_SLOT_COMPONENTS ? "..." : name,
                       param->optional ? optional_mark : "");
    }
}

void sp_describe_line(const char *words, const char *special, sp_text *text)
{
    for (const char *at = sp_or_empty(words); *at; at++) {
        sp_text_append(text, strchr(special, *at) ? "\\" : "");
        sp_text_append_bytes(text, (unsigned char)*at < ' ' ? " " : at, 1);
    }
}
