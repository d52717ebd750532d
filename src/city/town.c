#include "city/town.h"

#include "city/blocks.h"
#include "city/cast.h"
#include "city/countryside.h"
#include "city/streets.h"
#include "ecs/fields.h"

/// In the order of the scene file, with what a reader looks for first at the top.
static const struct stage {
    const char *name;
    void (*build)(sp_builder *builder);
} stages[] = {
    {"town cast", sp_town_cast},     {"town streets", sp_town_streets},         {"town signals", sp_town_signals},
    {"town blocks", sp_town_blocks}, {"town countryside", sp_town_countryside},
};

static bool set_section(sp_builder *builder, const char *name, const char *field, sp_value value)
{
    const sp_resource *section = sp_registry_find_section(sp_world_registry(builder->world), name);
    sp_value settings = SP_EMPTY_TABLE;
    sp_value_append(&builder->arena, &settings, field, value);
    return sp_section_set(builder->world, section, &settings, NULL, builder->err);
}

static bool set_sections(sp_builder *builder)
{
    // The town's bare colliders stand for shapes that are drawn in finer detail, or for the edge of the world.
    // An afternoon sun shines across the park onto the shops, and sets within a few minutes of play.
    return set_section(builder, "standins", "Colliders", sp_value_bool(false)) &&
           set_section(builder, "weather", "State", sp_value_text("SUNNY")) &&
           set_section(builder, "weather", "Hour", sp_value_int(15));
}

bool sp_town_build(sp_world *world, uint64_t seed, const char *root, sp_error *err)
{
    (void)root;
    sp_builder builder = {.world = world, .err = err};
    for (size_t i = 0; i < SP_COUNT(stages); i++) {
        builder.random = sp_random_stream(seed, stages[i].name);
        stages[i].build(&builder);
    }
    bool ok = !builder.failed && set_sections(&builder);
    sp_arena_deinit(&builder.arena);
    return ok;
}
