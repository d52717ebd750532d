#include "scene/sections.h"

#include "core/text.h"
#include "ecs/fields.h"

#include <string.h>

typedef struct setting {
    const sp_resource *section;
    const sp_field *field; ///< NULL for the whole section.
} setting;

static void refuse_section(const sp_registry *registry, const char *name, sp_error *err)
{
    sp_text names = {0};
    SP_EACH (const sp_resource *const, section, &registry->sections) {
        sp_text_printf(&names, "%s%s", names.length > 0 ? ", " : "", (*section)->type.name);
    }
    sp_error_set(err, SP_ERR_NOT_FOUND, "a scene has no section \"%.60s\"; it has %s", name, names.chars);
    sp_text_deinit(&names);
}

static bool find_setting(sp_call *call, const char *path, setting *found)
{
    const char *dot = strchr(path, '.');
    const char *name = dot ? sp_arena_strndup(call->arena, path, (size_t)(dot - path)) : path;
    const sp_registry *registry = sp_world_registry(call->world);
    *found = (setting){sp_registry_find_section(registry, name)};
    if (!found->section) {
        refuse_section(registry, name, call->err);
        return false;
    }
    found->field = dot ? sp_type_require_field(&found->section->type, dot + 1, call->err) : NULL;
    return !dot || found->field;
}

static sp_value get_setting(sp_call *call, const char *path)
{
    setting found;
    if (!find_setting(call, path, &found)) {
        return SP_NIL;
    }
    const void *object = sp_resource_get(call->world, found.section);
    return found.field ? sp_field_get(found.field, object, call->arena)
                       : sp_object_get(&found.section->type, object, call->arena);
}

/// The rest is the engine's own record of where it has got to, such as the tick count.
static bool check_writable(const sp_type *type, const sp_value *table, sp_error *err)
{
    for (uint32_t i = 0; table->kind == SP_VALUE_TABLE && i < table->count; i++) {
        const sp_field *field = sp_type_field(type, table->items[i].key);
        if (field && (field->flags & SP_FIELD_STATE)) {
            return sp_fail(err, SP_ERR_CONFLICT, "%s.%s can only be read", type->name, field->name);
        }
    }
    return true;
}

static void set_setting(sp_call *call, const char *path, sp_value value)
{
    setting found;
    if (!find_setting(call, path, &found)) {
        return;
    }
    sp_value table = found.field ? SP_EMPTY_TABLE : value;
    if (found.field) {
        sp_value_append(call->arena, &table, found.field->name, value);
    }
    if (check_writable(&found.section->type, &table, call->err)) {
        sp_section_set(call->world, found.section, &table, NULL, call->err);
    }
}

SP_FUNCTION(get, out[0].value = get_setting(call, in[0].text), .name = "Scene.Get",
            .doc = "A section of the scene, such as \"skybox\", or one field, such as \"physics.GravityY\".",
            .params = {{"path", SP_SLOT_TEXT}}, .results = {{"value", SP_SLOT_VALUE}}, .cost = 20);

SP_FUNCTION(set, set_setting(call, in[0].text, in[1].value), .name = "Scene.Set",
            .doc = "Sets one field of a section, or those of a whole section that a table names.",
            .params = {{"path", SP_SLOT_TEXT}, {"value", SP_SLOT_VALUE}}, .cost = 50);

const sp_function *const sp_section_functions[] = {&get, &set, NULL};
