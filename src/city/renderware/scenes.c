// Writing a map's scenes and their cells. What shows from further off than cells load stays in the scene itself, and
// names its model only in its Streaming component, so that this is not loaded until it is in range.
#include "city/renderware/map.h"

#include "core/bulk.h"
#include "core/memory.h"
#include "core/rounding.h"
#include "formats/models/assemble.h"
#include "reflect/json.h"
#include "reflect/table.h"
#include "scene/scene_file.h"
#include "stream/cell_file.h"

#define CELL_SIZE 200.0
#define LOAD_DISTANCE 450.0
#define MODEL_SECONDS 2.0

/// The longest draw distance of what is in a cell, and how far its collider may reach from its origin.
#define CELL_DRAW_DISTANCE 320.0
#define OVERHANG 100.0

#define USUAL_DRAW_DISTANCE 150.0
#define LONGEST_DRAW_DISTANCE 1e6

/// Where a stand-in with no original gives way to whatever is there.
#define LONE_STAND_IN_DISTANCE 100.0

enum {
    AREA_COUNT = 256,
};

typedef struct cell {
    sp_square square;
    sp_value rows;
} cell;

typedef struct writer {
    const sp_rw_map *map;
    sp_rw_home home;
    int area;
    sp_arena arena;
    sp_value rows;
    SP_ARRAY(cell) cells;
    sp_map cell_places;
    sp_value *originals; ///< By instance: the ids of those that it stands in for.
    sp_id last_id;       ///< An instance's id is its place, plus one. Other entities follow.
} writer;

static void put(writer *w, sp_value *table, const char *key, sp_value value)
{
    sp_value_append(&w->arena, table, key, value);
}

static sp_value vector_of(writer *w, sp_vec3 v)
{
    return sp_value_vec3(&w->arena, sp_vec3_round_to(v, 1e4));
}

/// Frees it.
static sp_value text_of(writer *w, char *text)
{
    sp_value value = sp_value_text(sp_arena_strdup(&w->arena, text));
    free(text);
    return value;
}

static sp_value path_of(writer *w, size_t item)
{
    return text_of(w, sp_rw_item_path(w->map, item, w->home.folder));
}

static sp_value row_at(writer *w, sp_id id, const char *tag, const sp_pose *pose)
{
    sp_value transform = SP_TABLE(&w->arena, {"Position", vector_of(w, pose->position)});
    sp_vec3 turn = sp_vec3_scale(sp_quat_to_euler(pose->rotation), sp_degrees(1));
    if (sp_vec3_length(turn) > 1e-4) {
        put(w, &transform, "Rotation", vector_of(w, turn));
    }
    if (!sp_vec3_equal(pose->scale, (sp_vec3){1, 1, 1})) {
        put(w, &transform, "Scale", vector_of(w, pose->scale));
    }
    return SP_TABLE(&w->arena, {"id", sp_value_hex(&w->arena, id)}, {"tag", sp_value_text(tag)},
                    {"Transform", transform});
}

static sp_value upright_row(writer *w, const char *tag, sp_vec3 position, double yaw_deg)
{
    return row_at(w, ++w->last_id, tag, &(sp_pose){position, sp_quat_from_axis(SP_UP, sp_radians(yaw_deg)), {1, 1, 1}});
}

static void add_to_cell(writer *w, sp_value row, sp_vec3 position)
{
    sp_square square =
        sp_square_at((sp_vec3){sp_round_to(position.x, 1e4), 0, sp_round_to(position.z, 1e4)}, CELL_SIZE);
    if (!sp_map_find(&w->cell_places, sp_square_key(square))) {
        sp_map_put(&w->cell_places, sp_square_key(square), w->cells.count);
        sp_array_push(&w->cells, (cell){square, SP_EMPTY_LIST});
    }
    put(w, &row, "Streamed", SP_EMPTY_TABLE);
    put(w, &w->cells.items[*sp_map_find(&w->cell_places, sp_square_key(square))].rows, NULL, row);
}

static double draw_distance_of(const sp_ide_object *object)
{
    double distance = 0;
    for (size_t i = 0; i < object->draw_distance_count; i++) {
        distance = fmax(distance, object->draw_distances[i]);
    }
    return distance > 0 ? fmin(sp_round_to(distance, 1e4), LONGEST_DRAW_DISTANCE) : USUAL_DRAW_DISTANCE;
}

static sp_value mesh_of(writer *w, const sp_rw_instance *instance, sp_value path)
{
    sp_value mesh = SP_TABLE(&w->arena, {"FilePath", path});
    uint32_t flags = instance->object->flags;
    if (instance->is_stand_in || (flags & (SP_IDE_NO_SHADOW | SP_IDE_ADDITIVE))) {
        put(w, &mesh, "CastShadows", sp_value_bool(false));
    }
    if (instance->is_old && (flags & SP_IDE_UNLIT)) {
        put(w, &mesh, "RenderWare", SP_TABLE(&w->arena, {"Lit", sp_value_bool(false)}));
    }
    return mesh;
}

static void add_looks(writer *w, sp_value *row, size_t number, bool is_in_cell)
{
    const sp_rw_instance *instance = &w->map->instances.items[number];
    const sp_ide_object *object = instance->object;
    sp_value path = path_of(w, w->map->models.items[instance->model].mesh);
    sp_value streaming = SP_TABLE(&w->arena, {"StreamFarDist", sp_value_number(draw_distance_of(object))});
    if (!is_in_cell) {
        put(w, &streaming, "MeshHigh", path);
    }
    if (w->originals[number].count > 0) {
        put(w, &streaming, "StandsInFor", w->originals[number]);
    } else if (instance->is_stand_in && instance->is_old) {
        put(w, &streaming, "StreamMinDist", sp_value_number(LONE_STAND_IN_DISTANCE));
    }
    put(w, row, "Mesh", mesh_of(w, instance, is_in_cell ? path : sp_value_text("")));
    put(w, row, "Streaming", streaming);
    if (object->kind == SP_IDE_TIMED) {
        put(w, row, "Timed",
            SP_TABLE(&w->arena, {"HourOn", sp_value_number(sp_clamp(object->hour_on, 0, 24))},
                     {"HourOff", sp_value_number(sp_clamp(object->hour_off, 0, 24))}));
    }
}

static bool overhangs(const sp_bounds *bounds, sp_vec3 origin)
{
    return fmax(fmax(bounds->max.x - origin.x, origin.x - bounds->min.x),
                fmax(bounds->max.z - origin.z, origin.z - bounds->min.z)) > OVERHANG;
}

/// For a mesh that stays in the scene, or a collider that is too large for a cell and so stays there itself.
static void add_collider_apart(writer *w, const sp_rw_instance *instance, const sp_bounds *bounds)
{
    const sp_rw_model *model = &w->map->models.items[instance->model];
    sp_value tag = text_of(w, sp_format("%s collision", model->name));
    sp_value row = row_at(w, ++w->last_id, tag.text, &instance->pose);
    put(w, &row, "MeshCollider", SP_TABLE(&w->arena, {"FilePath", path_of(w, model->solid)}));
    if (overhangs(bounds, instance->pose.position)) {
        put(w, &w->rows, NULL, row);
    } else {
        add_to_cell(w, row, instance->pose.position);
    }
}

static void add_instance(writer *w, size_t number)
{
    const sp_rw_instance *instance = &w->map->instances.items[number];
    const sp_rw_model *model = &w->map->models.items[instance->model];
    sp_bounds bounds = sp_rw_solid_bounds(w->map, instance);
    bool is_solid = !sp_bounds_is_empty(&bounds);
    bool is_in_cell = draw_distance_of(instance->object) <= CELL_DRAW_DISTANCE;
    sp_value row = row_at(w, number + 1, model->name, &instance->pose);
    add_looks(w, &row, number, is_in_cell);
    if (is_solid && is_in_cell && !overhangs(&bounds, instance->pose.position)) {
        put(w, &row, "MeshCollider", SP_TABLE(&w->arena, {"FilePath", path_of(w, model->solid)}));
    } else if (is_solid) {
        add_collider_apart(w, instance, &bounds);
    }
    if (is_in_cell) {
        add_to_cell(w, row, instance->pose.position);
    } else {
        put(w, &w->rows, NULL, row);
    }
}

static void add_instances(writer *w)
{
    const sp_rw_map *map = w->map;
    w->originals = sp_arena_alloc(&w->arena, (map->instances.count + 1) * sizeof *w->originals);
    for (size_t i = 0; i < map->instances.count; i++) {
        const sp_rw_instance *instance = &map->instances.items[i];
        if (instance->stand_in != SP_RW_NONE && sp_rw_is_in_area(map, instance, w->area)) {
            w->originals[instance->stand_in].kind = SP_VALUE_LIST;
            put(w, &w->originals[instance->stand_in], NULL, sp_value_hex(&w->arena, i + 1));
        }
    }
    for (size_t i = 0; i < map->instances.count; i++) {
        if (sp_rw_is_in_area(map, &map->instances.items[i], w->area)) {
            add_instance(w, i);
        }
    }
}

static sp_value car_row(writer *w, const char *tag, const sp_rw_car *car)
{
    static const char *const kit[] = {"builtin:sedan", "builtin:compact", "builtin:sports", "builtin:van"};
    bool has_own = car->model != SP_RW_NONE && !w->map->models.items[car->model].is_broken;
    sp_value row = upright_row(w, tag, car->position, car->yaw_deg);
    sp_value model =
        has_own ? path_of(w, w->map->models.items[car->model].mesh) : sp_value_text(kit[w->last_id % SP_COUNT(kit)]);
    put(w, &row, "Mesh", SP_TABLE(&w->arena, {"FilePath", model}));
    put(w, &row, "Vehicle", has_own ? SP_EMPTY_TABLE : SP_TABLE(&w->arena, {"Handling", model}));
    put(w, &row, "VehicleInteraction", SP_EMPTY_TABLE);
    return row;
}

static void add_cars_and_zones(writer *w)
{
    SP_EACH (const sp_rw_car, car, &w->map->cars) {
        sp_rw_car lifted = *car;
        lifted.position.y += 0.5; // A map may give the height of the ground, and a DFF's origin is above its wheels.
        add_to_cell(w, car_row(w, "Parked car", &lifted), car->position);
    }
    SP_EACH (const sp_rw_zone, zone, &w->map->zones) {
        const double least[] = {sp_round_to(zone->bounds.min.x, 1e4), sp_round_to(zone->bounds.min.z, 1e4)};
        const double most[] = {sp_round_to(zone->bounds.max.x, 1e4), sp_round_to(zone->bounds.max.z, 1e4)};
        sp_value row = upright_row(w, text_of(w, sp_model_name(zone->name)).text, sp_bounds_centre(&zone->bounds), 0);
        put(w, &row, "NamedZone",
            SP_TABLE(&w->arena, {"MinXZ", sp_value_numbers(&w->arena, least, 2)},
                     {"MaxXZ", sp_value_numbers(&w->arena, most, 2)}));
        put(w, &w->rows, NULL, row);
    }
}

static void add_floor(writer *w, sp_vec3 middle)
{
    const sp_pose pose = {{middle.x, middle.y - 0.5, middle.z}, SP_QUAT_IDENTITY, {4000, 1, 4000}};
    sp_value row = row_at(w, ++w->last_id, "Floor", &pose);
    put(w, &row, "Mesh", SP_TABLE(&w->arena, {"Color", sp_value_color(&w->arena, (sp_color){0.52, 0.54, 0.5, 1})}));
    put(w, &row, "BoxCollider", SP_EMPTY_TABLE);
    put(w, &w->rows, NULL, row);
}

static void add_cast(writer *w)
{
    sp_rw_start start = sp_rw_find_start(w->map, w->home, w->area);
    if (!start.has_ground) {
        add_floor(w, start.position);
    }
    start.position.y += 0.05;
    sp_value row = upright_row(w, "Player", start.position, start.yaw_deg);
    put(w, &row, "Mesh", SP_TABLE(&w->arena, {"FilePath", sp_value_text("builtin:person")}));
    put(w, &row, "GtaCharacter", SP_EMPTY_TABLE);
    put(w, &row, "ThirdPersonController",
        SP_TABLE(&w->arena, {"IdleAnim", sp_value_text("idle")}, {"WalkAnim", sp_value_text("walk")},
                 {"RunAnim", sp_value_text("run")}, {"JumpAnim", sp_value_text("jump")}));
    put(w, &w->rows, NULL, row);
    if (w->area == 0) {
        sp_vec3 aside = sp_rw_way_to_car(start.yaw_deg);
        put(w, &w->rows, NULL,
            car_row(w, "Car", &(sp_rw_car){SP_RW_NONE, sp_vec3_add(start.position, aside), start.yaw_deg}));
    }
}

/// The map's own stand-ins take the place of the skyline, and a collider with no mesh is not to be drawn.
static sp_value scene_of(writer *w)
{
    sp_arena *arena = &w->arena;
    sp_value streaming =
        SP_TABLE(arena, {"CellSize", sp_value_number(CELL_SIZE)}, {"LoadDistance", sp_value_number(LOAD_DISTANCE)},
                 {"SkylineDistance", sp_value_int(0)}, {"Overhang", sp_value_number(OVERHANG)},
                 {"ModelTime", sp_value_number(MODEL_SECONDS)});
    return SP_TABLE(arena, {"version", sp_value_int(SP_SCENE_VERSION)},
                    {"weather", SP_TABLE(arena, {"State", sp_value_text("SUNNY")}, {"Hour", sp_value_int(12)})},
                    {"standins", SP_TABLE(arena, {"Colliders", sp_value_bool(false)})}, {"streaming", streaming},
                    {"entities", w->rows});
}

static bool save(const char *path, sp_value file, sp_error *err)
{
    sp_text text = {0};
    sp_json_append_file(&text, &file);
    bool ok = sp_bulk_write(path, text.chars, text.length, err);
    sp_text_deinit(&text);
    return ok;
}

static bool write_area(const sp_rw_map *map, sp_rw_home home, int area, const char *scene, sp_error *err)
{
    writer w = {map, home, area, .rows = SP_EMPTY_LIST, .last_id = map->instances.count};
    add_cast(&w);
    if (area == 0) {
        add_cars_and_zones(&w);
    }
    add_instances(&w);
    char *folder = sp_cells_folder_of(scene);
    bool ok = save(scene, scene_of(&w), err);
    SP_EACH (const cell, c, &w.cells) {
        char *path = sp_cell_path(folder, c->square);
        ok = ok &&
             save(path, SP_TABLE(&w.arena, {"version", sp_value_int(SP_SCENE_VERSION)}, {"entities", c->rows}), err);
        free(path);
    }
    free(folder);
    sp_map_deinit(&w.cell_places);
    sp_array_deinit(&w.cells);
    sp_arena_deinit(&w.arena);
    return ok;
}

char *sp_rw_areas_folder(const char *scene)
{
    return sp_format("%.*s.areas", (int)(strrchr(scene, '.') - scene), scene);
}

bool sp_rw_write_scenes(const sp_rw_map *map, sp_rw_home home, const char *scene, sp_error *err)
{
    bool is_used[AREA_COUNT] = {0};
    SP_EACH (const sp_rw_instance, instance, &map->instances) {
        is_used[instance->area == SP_RW_EVERYWHERE ? 0 : instance->area] |=
            sp_rw_is_in_area(map, instance, instance->area);
    }
    int first = 0;
    while (first < AREA_COUNT && !is_used[first]) {
        first++;
    }
    char *folder = sp_rw_areas_folder(scene);
    bool ok = write_area(map, home, first % AREA_COUNT, scene, err);
    for (int area = first + 1; ok && area < AREA_COUNT; area++) {
        char *path = sp_format("%s/%d.json", folder, area);
        ok = !is_used[area] || write_area(map, home, area, path, err);
        free(path);
    }
    free(folder);
    return ok;
}
