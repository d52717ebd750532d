#include "app/bench/grid_city.h"

#include "app/features.h"
#include "ecs/fields.h"
#include "reflect/table.h"
#include "scene/scene_file.h"
#include "stream/stream.h"

#include <assert.h>

#define KERB 52.0 // m, from the middle of a block to a sidewalk of its own.

enum {
    BUILDINGS_A_SIDE = 4,
    PROPS = 22,
    PARKED_CARS = 6,
    CRATES = 3,
};

static_assert(2 + BUILDINGS_A_SIDE * BUILDINGS_A_SIDE + PROPS + PARKED_CARS + CRATES == SP_GRID_CITY_OBJECTS_A_BLOCK,
              "a block has its root and its paving besides these");

/// Rows wait here until they are added to the world, a block at a time.
typedef struct planner {
    sp_arena arena;
    sp_value rows;
    sp_random random;
    sp_id last_id;
} planner;

static sp_id add_row(planner *p, sp_id parent, const char *tag, sp_vec3 position, double yaw_deg)
{
    sp_arena *arena = &p->arena;
    sp_value transform = SP_TABLE(arena, {"Position", sp_value_vec3(arena, position)},
                                  {"Rotation", sp_value_vec3(arena, (sp_vec3){0, yaw_deg, 0})});
    sp_value row = SP_TABLE(arena, {"id", sp_value_hex(arena, ++p->last_id)}, {"tag", sp_value_text(tag)},
                            {"parent", parent ? sp_value_hex(arena, parent) : SP_NIL}, {"Transform", transform});
    sp_value_append(arena, &p->rows, NULL, row);
    return p->last_id;
}

/// To the last row.
static void give(planner *p, const char *component, sp_value fields)
{
    sp_value_append(&p->arena, &p->rows.items[p->rows.count - 1], component, fields);
}

static void give_model(planner *p, const char *path)
{
    give(p, "Mesh", SP_TABLE(&p->arena, {"FilePath", sp_value_text(path)}));
}

static sp_value square(planner *p, double side)
{
    return sp_value_numbers(&p->arena, (double[]){side, side}, 2);
}

static void add_building(planner *p, sp_id block, sp_vec3 foot)
{
    static const struct {
        const char *name;
        uint32_t most_storeys;
    } styles[] = {{"House", 2}, {"Shop", 3}, {"Apartments", 7}, {"Office", 12}, {"Tower", 30}, {"Warehouse", 2}};
    size_t style = sp_random_below(&p->random, SP_COUNT(styles));
    double side = 12 + (double)sp_random_below(&p->random, 10);
    int64_t storeys = 1 + (int64_t)sp_random_below(&p->random, styles[style].most_storeys);
    int64_t variant = (int64_t)sp_random_below(&p->random, 1000);
    add_row(p, block, "Building", foot, 0);
    give(p, "Building",
         SP_TABLE(&p->arena, {"Style", sp_value_text(styles[style].name)}, {"Size", square(p, side)},
                  {"Storeys", sp_value_int(storeys)}, {"Variant", sp_value_int(variant)}));
}

static void add_loose_things(planner *p, sp_vec3 middle)
{
    for (int i = 0; i < PARKED_CARS; i++) {
        add_row(p, 0, "Parked car", (sp_vec3){middle.x + 12 * i - 30, 0.1, middle.z + 57.8}, 90);
        give(p, "Streamed", SP_EMPTY_TABLE);
        give(p, "Vehicle", SP_EMPTY_TABLE);
        give_model(p, "builtin:sedan");
    }
    for (int i = 0; i < CRATES; i++) {
        add_row(p, 0, "Crate", (sp_vec3){middle.x + 3 * i, 0.66, middle.z + 51}, 0);
        give(p, "Streamed", SP_EMPTY_TABLE);
        give(p, "RigidBody", SP_EMPTY_TABLE);
        give(p, "BoxCollider", SP_EMPTY_TABLE);
        give_model(p, "builtin:cube");
    }
}

static sp_id add_buildings(planner *p, sp_vec3 middle)
{
    sp_id block = add_row(p, 0, "Block", middle, 0);
    give(p, "Streamed", SP_EMPTY_TABLE);
    add_row(p, block, "Paving", (sp_vec3){0, 0.15, 0}, 0);
    give(p, "Plot", SP_TABLE(&p->arena, {"Size", square(p, 106)}));
    for (int row = 0; row < BUILDINGS_A_SIDE; row++) {
        for (int column = 0; column < BUILDINGS_A_SIDE; column++) {
            add_building(p, block, (sp_vec3){25 * column - 37.5, 0.15, 25 * row - 37.5});
        }
    }
    return block;
}

static void add_block(planner *p, sp_vec3 middle)
{
    sp_id block = add_buildings(p, middle);
    for (int i = 0; i < PROPS; i++) {
        int step = i / 2;
        add_row(p, block, "Prop", (sp_vec3){i % 2 ? 51 : -51, 0.15, 9 * step - 45}, 90);
        give_model(p, step % 2 ? "builtin:bench" : "builtin:tree");
        give(p, "BoxCollider", SP_EMPTY_TABLE);
    }
    add_loose_things(p, middle);
}

static void add_street(planner *p, sp_vec3 from, sp_vec3 to)
{
    sp_value points = SP_EMPTY_LIST;
    sp_value_append(&p->arena, &points, NULL, sp_value_vec3(&p->arena, from));
    sp_value_append(&p->arena, &points, NULL, sp_value_vec3(&p->arena, to));
    add_row(p, 0, "Street", (sp_vec3){0, 0, 0}, 0);
    give(p, "Road", SP_TABLE(&p->arena, {"Points", points}, {"Parking", sp_value_bool(true)}));
}

static void add_ground(planner *p, int blocks)
{
    const double grid_scale = 8;
    const double margin = 100;
    const double side = blocks * SP_GRID_CITY_PITCH;
    add_row(p, 0, "Terrain", (sp_vec3){-margin, -0.5, -margin}, 0);
    give(p, "Terrain",
         SP_TABLE(&p->arena, {"Size", sp_value_int(lround((side + 2 * margin) / grid_scale))},
                  {"GridScale", sp_value_number(grid_scale)}, {"HeightScale", sp_value_number(0.4)}));
    for (int i = 0; i <= blocks; i++) {
        double at = i * SP_GRID_CITY_PITCH;
        add_street(p, (sp_vec3){0, 0, at}, (sp_vec3){side, 0, at});
        add_street(p, (sp_vec3){at, 0, 0}, (sp_vec3){at, 0, side});
    }
}

static void add_driven_car(planner *p, int street)
{
    sp_id car = add_row(p, 0, "Driven", (sp_vec3){20, 0.1, street * SP_GRID_CITY_PITCH}, 90);
    give(p, "Vehicle", SP_EMPTY_TABLE);
    give_model(p, "builtin:sedan");
    add_row(p, car, "Camera", (sp_vec3){0, 3, -7}, 180);
    give(p, "Camera", SP_EMPTY_TABLE);
}

static bool add_rows(planner *p, sp_world *world, sp_error *err)
{
    bool ok = sp_scene_add_entities(world, &p->rows, "the city", err);
    p->rows = SP_EMPTY_LIST;
    sp_arena_reset(&p->arena);
    return ok;
}

static void add_walk(planner *p, sp_value *segments, sp_vec3 from, sp_vec3 to, bool is_crossing)
{
    sp_value points = SP_EMPTY_LIST;
    sp_value_append(&p->arena, &points, NULL, sp_value_vec3(&p->arena, from));
    sp_value_append(&p->arena, &points, NULL, sp_value_vec3(&p->arena, to));
    sp_value_append(&p->arena, segments, NULL,
                    SP_TABLE(&p->arena, {"Points", points}, {"IsCrossing", sp_value_bool(is_crossing)}));
}

/// With a sidewalk round it, and from each corner a crossing to the next block.
static void add_walking_block(planner *p, sp_vec3 middle)
{
    static const sp_vec3 corners[] = {
        {-KERB, 0.15, -KERB}, {KERB, 0.15, -KERB}, {KERB, 0.15, KERB}, {-KERB, 0.15, KERB}};
    const double street = SP_GRID_CITY_PITCH - 2 * KERB;
    add_buildings(p, middle);
    sp_value segments = SP_EMPTY_LIST;
    for (size_t i = 0; i < SP_COUNT(corners); i++) {
        add_walk(p, &segments, corners[i], corners[(i + 1) % SP_COUNT(corners)], false);
        if (corners[i].x > 0) {
            add_walk(p, &segments, corners[i], sp_vec3_add(corners[i], (sp_vec3){street, 0, 0}), true);
        }
        if (corners[i].z > 0) {
            add_walk(p, &segments, corners[i], sp_vec3_add(corners[i], (sp_vec3){0, 0, street}), true);
        }
    }
    add_row(p, 0, "Sidewalk", middle, 0);
    give(p, "Sidewalk", SP_TABLE(&p->arena, {"Segments", segments}));
}

static void add_walking_setting(planner *p, sp_world *world, int blocks)
{
    const int middle_block = blocks / 2;
    const double middle = (middle_block + 0.5) * SP_GRID_CITY_PITCH;
    const sp_value streaming = SP_TABLE(&p->arena, {"SkylineDistance", sp_value_int(0)});
    sp_section_set(world, &sp_stream_settings_resource, &streaming, NULL, NULL);
    add_row(p, 0, "Floor", (sp_vec3){middle, -0.9, middle}, 0);
    give(p, "BoxCollider", SP_TABLE(&p->arena, {"Size", sp_value_vec3(&p->arena, (sp_vec3){500, 1, 500})}));
    add_row(p, 0, "Camera", (sp_vec3){middle + KERB, 2, middle + KERB}, 0);
    give(p, "Camera", SP_EMPTY_TABLE);
}

static bool write_city(const char *path, int blocks_a_side, bool is_for_walking, sp_error *err)
{
    sp_registry registry = {0};
    sp_features_register(&registry);
    sp_world *world = sp_world_create(&registry);
    planner p = {.rows = SP_EMPTY_LIST, .random = sp_random_stream(1, "city")};
    if (is_for_walking) {
        add_walking_setting(&p, world, blocks_a_side);
    } else {
        add_ground(&p, blocks_a_side);
        add_driven_car(&p, blocks_a_side / 2);
    }
    bool ok = add_rows(&p, world, err);
    for (int z = 0; z < blocks_a_side; z++) {
        for (int x = 0; ok && x < blocks_a_side; x++) {
            sp_vec3 middle = {(x + 0.5) * SP_GRID_CITY_PITCH, 0, (z + 0.5) * SP_GRID_CITY_PITCH};
            (is_for_walking ? add_walking_block : add_block)(&p, middle);
            ok = add_rows(&p, world, err);
        }
    }
    ok = ok && sp_stream_save(world, path, err);
    sp_arena_deinit(&p.arena);
    sp_world_destroy(world);
    sp_registry_deinit(&registry);
    return ok;
}

bool sp_grid_city_write(const char *path, int blocks_a_side, sp_error *err)
{
    return write_city(path, blocks_a_side, false, err);
}

bool sp_grid_city_write_for_walking(const char *path, int blocks_a_side, sp_error *err)
{
    return write_city(path, blocks_a_side, true, err);
}
