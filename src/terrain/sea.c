#include "terrain/sea.h"

#include "ecs/fields.h"
#include "reflect/table.h"
#include "scene/node.h"
#include "scene/transform.h"
#include "scene/water.h"

#define OFFING 20000.0 ///< How far it reaches beyond the land.
#define WIDEST 1e6
#define SPARE_DEPTH 100.0

/// By name, since swimming belongs to a higher layer.
static void make_buoyant(sp_world *world, sp_entity sea, sp_vec3 half_size)
{
    const sp_component *volume = sp_registry_find(sp_world_registry(world), "BuoyancyVolume");
    sp_arena arena = {0};
    sp_value fields = SP_TABLE(&arena, {"Size", sp_value_vec3(&arena, half_size)});
    if (volume) {
        sp_component_set(world, sea, volume, &fields, NULL, NULL, NULL);
    }
    sp_arena_deinit(&arena);
}

void sp_sea_update(sp_world *world, sp_entity parent, const sp_land *land, sp_entity *sea)
{
    if (!land->has_water) {
        sp_world_delete_entity(world, *sea);
        return;
    }
    if (!sp_world_is_alive(world, *sea)) {
        *sea = sp_node_spawn_transient(world, parent, "Sea");
    }
    sp_vec2 middle = sp_vec2_scale(sp_land_size(land), 0.5);
    double depth = fmax(land->water_level - land->lowest, 0) + SPARE_DEPTH;
    sp_water_surface look = {
        .half_size = {fmin(middle.x + OFFING, WIDEST), depth / 2, fmin(middle.y + OFFING, WIDEST)},
        .color = {0.08, 0.45, 0.62, 1},
        .clarity = 3,
        .wave_height = 0.22,
        .wave_length = 9,
        .wave_speed = 0.45,
    };
    sp_transform *transform = sp_modify(world, *sea, &sp_transform_component);
    transform->local.position = sp_at_height(middle, land->water_level - depth / 2);
    sp_add(world, *sea, &sp_water_component, &look);
    make_buoyant(world, *sea, look.half_size);
}
