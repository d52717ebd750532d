#include "terrain/defaults.h"

#include "core/log.h"
#include "ecs/fields.h"

#include <string.h>

static const char *const configured_fields[] = {"Size",    "GridScale",   "HeightScale", "Scale",
                                                "Octaves", "Persistence", "Lacunarity"};

/// A terrain that owns nothing: it borrows its bands from the component's defaults. Its size is 0 until it is set.
static const sp_resource preset_resource = {.type = {.size = sizeof(sp_terrain)}};

void sp_terrain_use_config(sp_world *world, const sp_config *config)
{
    const sp_type *type = &sp_terrain_component.type;
    sp_terrain *preset = sp_resource_modify(world, &preset_resource);
    *preset = *(const sp_terrain *)type->defaults;
    sp_terrain trial;
    sp_object_init(type, &trial, NULL);
    sp_arena arena = {0};
    for (size_t i = 0; i < SP_COUNT(configured_fields); i++) {
        const sp_field *field = sp_type_field(type, configured_fields[i]);
        sp_value value = sp_config_default(config, field->name, &arena);
        sp_error err;
        if (sp_field_set(type, &trial, field, &value, &(sp_place){.key = field->name}, &err)) {
            memcpy(sp_field_address(field, preset), sp_field_address(field, &trial), field->size);
        } else {
            sp_log_warn("Terrain", "the config's default is not used: %s", err.message);
        }
    }
    sp_arena_deinit(&arena);
    sp_object_deinit(type, &trial);
}

const void *sp_terrain_inherited(const sp_world *world, sp_entity entity, const sp_component *component)
{
    (void)entity;
    const sp_terrain *preset = sp_resource_get(world, &preset_resource);
    return component == &sp_terrain_component && preset && preset->size > 0 ? preset : NULL;
}

void sp_terrain_inherit(sp_world *world, sp_entity entity)
{
    const sp_type *type = &sp_terrain_component.type;
    const sp_terrain *preset = sp_terrain_inherited(world, entity, &sp_terrain_component);
    sp_field_mask stated = sp_component_stated(world, entity, &sp_terrain_component);
    sp_terrain *terrain = sp_modify(world, entity, &sp_terrain_component);
    for (size_t i = 0; preset && i < SP_COUNT(configured_fields); i++) {
        const sp_field *field = sp_type_field(type, configured_fields[i]);
        void *own = sp_field_address(field, terrain);
        bool is_untouched = memcmp(own, sp_field_address(field, type->defaults), field->size) == 0;
        if (is_untouched && !(stated & sp_field_bit(type, field))) {
            memcpy(own, sp_field_address(field, preset), field->size);
        }
    }
}
