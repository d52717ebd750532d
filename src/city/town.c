#include "city/town.h"

#include "city/blocks.h"
#include "city/cast.h"
#include "city/countryside.h"
#include "city/streets.h"
#include "ecs/fields.h"
#include "scene/sky.h"

/// In the order of the scene file, with what a reader looks for first at the top.
static const struct stage {
    const char *name;
    void (*build)(sp_builder *builder);
} stages[] = {
    {"town cast", sp_town_cast},     {"town streets", sp_town_streets},         {"town signals", sp_town_signals},
    {"town blocks", sp_town_blocks}, {"town countryside", sp_town_countryside},
};

/// A morning sun behind the player's right shoulder: it shines across the park onto the shops.
static bool set_sky(sp_builder *builder)
{
    sp_arena *arena = &builder->arena;
    sp_value sky = SP_EMPTY_TABLE;
    sp_value_append(arena, &sky, "SkyColor", sp_build_color(builder, 0x4a8fe0));
    sp_value_append(arena, &sky, "HorizonColor", sp_build_color(builder, 0xd2e4f0));
    sp_value_append(arena, &sky, "SunDirection", sp_build_vector(builder, (sp_vec3){0.66, -0.6, 0.45}));
    sp_value_append(arena, &sky, "SunColor", sp_build_color(builder, 0xfff0d6));
    sp_value_append(arena, &sky, "FogDensity", sp_value_number(0.0008));
    sp_value_append(arena, &sky, "AmbientIntensity", sp_value_number(1.25));
    return sp_section_set(builder->world, &sp_sky_resource, &sky, NULL, builder->err);
}

/// The town's bare colliders stand for shapes that are drawn in finer detail, or for the edge of the world.
static bool hide_colliders(sp_builder *builder)
{
    const sp_resource *section = sp_registry_find_section(sp_world_registry(builder->world), "standins");
    sp_value settings = SP_EMPTY_TABLE;
    sp_value_append(&builder->arena, &settings, "Colliders", sp_value_bool(false));
    return sp_section_set(builder->world, section, &settings, NULL, builder->err);
}

bool sp_town_build(sp_world *world, uint64_t seed, const char *root, sp_error *err)
{
    sp_builder builder = {.world = world, .err = err};
    for (size_t i = 0; i < SP_COUNT(stages); i++) {
        builder.random = sp_random_stream(seed, stages[i].name);
        stages[i].build(&builder);
    }
    bool ok = !builder.failed && set_sky(&builder) && hide_colliders(&builder) && sp_town_write_textures(root, err);
    sp_arena_deinit(&builder.arena);
    return ok;
}
