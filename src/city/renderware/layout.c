// From the rows of IDE and IPL files to instances of models.
#include "city/renderware/map.h"

#include "core/memory.h"
#include "core/path.h"
#include "formats/renderware/archive.h"
#include "formats/renderware/ipl.h"

#include <ctype.h>
#include <string.h>

enum {
    MAX_TEXT_SIZE = 256 << 20,
    MOST_INSTANCES = 2000000,
    AREA_BITS = 0xff,
};

#define LARGEST_SCALE 1e6

/// For a row that names a model which no IDE has.
static const sp_ide_object undefined_object = {.draw_distances = {299}, .draw_distance_count = 1};

static uint64_t id_key(int32_t id)
{
    return (uint64_t)(uint32_t)id + 1;
}

static void put_first(sp_map *places, uint64_t key, size_t place)
{
    if (!sp_map_find(places, key)) {
        sp_map_put(places, key, place);
    }
}

static bool read_ides(sp_rw_map *map, sp_error *err)
{
    bool ok = true;
    SP_EACH (char *const, path, &map->sources.ides) {
        sp_text text = {0};
        ok = ok && sp_file_read(*path, MAX_TEXT_SIZE, &text, err) &&
             (sp_ide_read(text.chars, text.length, &map->arena, &map->ide, err) || sp_error_in_file(err, *path));
        sp_text_deinit(&text);
    }
    for (size_t i = 0; i < map->ide.objects.count; i++) {
        put_first(&map->objects_by_id, id_key(map->ide.objects.items[i].id), i);
        put_first(&map->objects_by_name, sp_rw_name_key(map->ide.objects.items[i].model, ""), i);
    }
    return ok;
}

/// The id counts, unless it is another model's and some IDE has the name: maps that were made apart reuse ids.
static const sp_ide_object *find_object(const sp_rw_map *map, int32_t id, const char *name)
{
    const uint64_t *by_id = sp_map_find(&map->objects_by_id, id_key(id));
    const uint64_t *by_name = sp_map_find(&map->objects_by_name, sp_rw_name_key(name, ""));
    bool id_counts = by_id && (!by_name || sp_same_name(map->ide.objects.items[*by_id].model, name));
    const uint64_t *place = id_counts ? by_id : by_name;
    return place ? &map->ide.objects.items[*place] : NULL;
}

static size_t find_model(sp_rw_map *map, const char *name, const char *textures)
{
    const uint64_t *place = sp_map_find(&map->model_places, sp_rw_name_key(name, ""));
    size_t mesh = place ? SP_RW_NONE : sp_rw_find_item(map, name, ".dff");
    if (mesh == SP_RW_NONE) {
        return place ? *place : SP_RW_NONE;
    }
    if (textures && !sp_same_name(textures, "null") && sp_rw_find_item(map, textures, ".txd") == SP_RW_NONE) {
        sp_rw_map_flaw(map, SP_RW_MISSING_TEXTURES, "%s, which needs %s.txd", name, textures);
    }
    const char *safe_name = sp_rw_map_keep(map, sp_archive_entry_name(name, ""));
    sp_map_put(&map->model_places, sp_rw_name_key(name, ""), map->models.count);
    sp_array_push(&map->models, (sp_rw_model){safe_name, textures ? textures : safe_name, mesh, SP_RW_NONE});
    return map->models.count - 1;
}

static sp_vec3 upright(sp_rw_vec v)
{
    return (sp_vec3){v.x, v.z, -v.y};
}

/// The games ignore a scale, so some tools write 0.
static double scale_of(float stated)
{
    return stated == 0 ? 1 : sp_clamp(stated, -LARGEST_SCALE, LARGEST_SCALE);
}

static sp_pose pose_of(const sp_ipl_instance *row)
{
    const float *q = row->rotation;
    sp_quat turn = {-q[0], -q[2], q[1], q[3]};
    bool is_a_turn = fabs(turn.x) + fabs(turn.y) + fabs(turn.z) + fabs(turn.w) > 1e-6;
    return (sp_pose){upright(row->position),
                     is_a_turn ? sp_quat_normalize(turn) : SP_QUAT_IDENTITY,
                     {scale_of(row->scale.x), scale_of(row->scale.z), scale_of(row->scale.y)}};
}

/// Even a row that is left out takes a place, since others count rows.
static void add_instance(sp_rw_map *map, const sp_ipl_instance *row, bool is_old, const char *file)
{
    const sp_ide_object *object = find_object(map, row->id, row->model);
    const char *name = object ? object->model : row->model;
    size_t model = name[0] ? find_model(map, name, object ? object->textures : NULL) : SP_RW_NONE;
    if (!object) {
        sp_rw_map_flaw(map, SP_RW_UNKNOWN_ID, "%d, in %s", row->id, file);
        object = &undefined_object;
    }
    if (model != SP_RW_NONE) {
        // III and Vice City draw the back of every face.
        map->models.items[model].is_two_sided |= is_old || (object->flags & SP_IDE_TWO_SIDED);
    } else if (name[0]) {
        sp_rw_map_flaw(map, SP_RW_MISSING_MODEL, "%s, in %s", name, file);
    }
    sp_array_push(&map->instances, (sp_rw_instance){model, object, pose_of(row), row->interior & AREA_BITS, SP_RW_NONE,
                                                    .is_old = is_old});
}

/// Boats, aircraft and bikes are passed over.
static void add_car(sp_rw_map *map, const sp_ipl_car *row)
{
    const sp_ide_object *object = find_object(map, row->id, "");
    const char *type = object ? object->car_type : NULL;
    if (type && !sp_same_name(type, "car") && !sp_same_name(type, "mtruck")) {
        return;
    }
    size_t model = type ? find_model(map, object->model, object->textures) : SP_RW_NONE;
    if (model != SP_RW_NONE) {
        map->models.items[model].is_car = true;
    }
    // With no turn it faces the file's +Y, which is -Z.
    double yaw_deg = remainder(sp_degrees(row->angle) + 180, 360);
    sp_array_push(&map->cars, (sp_rw_car){model, upright(row->position), yaw_deg});
}

static void add_zone(sp_rw_map *map, const sp_ipl_zone *row)
{
    sp_vec3 a = upright(row->corners[0]);
    sp_vec3 b = upright(row->corners[1]);
    sp_array_push(&map->zones, (sp_rw_zone){row->name, sp_bounds_join((sp_bounds){a, a}, (sp_bounds){b, b})});
}

/// The instances of a text IPL, among the map's.
typedef struct span {
    size_t first, count;
} span;

static void link_stand_ins(sp_rw_map *map, const sp_ipl *ipl, size_t first, span rows, const char *file)
{
    for (size_t i = 0; i < ipl->instances.count; i++) {
        int32_t lod = ipl->instances.items[i].lod;
        sp_rw_instance *instance = &map->instances.items[first + i];
        if (lod >= 0 && ((size_t)lod >= rows.count || rows.first + (size_t)lod == first + i)) {
            sp_rw_map_flaw(map, SP_RW_BAD_LOD, "%d, in %s", lod, file);
        } else if (lod >= 0 && instance->model != SP_RW_NONE) {
            instance->stand_in = rows.first + (size_t)lod;
            map->instances.items[instance->stand_in].is_stand_in = true;
        }
    }
}

/// A text IPL sets `rows`, and a binary one counts in them.
static void add_rows(sp_rw_map *map, const sp_ipl *ipl, span *rows, const char *file)
{
    size_t first = map->instances.count;
    SP_EACH (const sp_ipl_instance, row, &ipl->instances) {
        add_instance(map, row, ipl->has_scales, file);
    }
    span own = {first, ipl->instances.count};
    link_stand_ins(map, ipl, first, ipl->is_binary ? *rows : own, file);
    *rows = ipl->is_binary || rows->count > 0 ? *rows : own;
    SP_EACH (const sp_ipl_car, row, &ipl->cars) {
        add_car(map, row);
    }
    SP_EACH (const sp_ipl_zone, row, &ipl->zones) {
        add_zone(map, row);
    }
}

static bool read_ipl(sp_rw_map *map, const char *path, span *rows, sp_error *err)
{
    sp_text bytes = {0};
    sp_ipl ipl = {0};
    bool ok = sp_packed_read(path, MAX_TEXT_SIZE, &bytes, err) &&
              (sp_ipl_read(bytes.chars, bytes.length, &map->arena, &ipl, err) || sp_error_in_file(err, path));
    if (ok && map->instances.count + ipl.instances.count > MOST_INSTANCES) {
        ok = sp_fail(err, SP_ERR_LIMIT, "%s: a map may have %d instances, and this has more", path, MOST_INSTANCES);
    }
    if (ok) {
        add_rows(map, &ipl, rows, sp_path_name(path));
        map->ipl_count++;
    }
    sp_ipl_deinit(&ipl);
    sp_text_deinit(&bytes);
    return ok;
}

/// The IPLs that are left to read, each with the key of the one that it is a part of.
typedef struct part {
    size_t item;
    uint64_t owner; ///< 0 if it is no part.
    bool is_read;
} part;

typedef SP_ARRAY(part) parts;

/// Of "town", for "town_stream12.ipl".
static uint64_t owner_key(sp_rw_map *map, const char *path)
{
    static const char suffix[] = "_stream";
    const char *stem = sp_rw_stem(map, path);
    size_t length = strlen(stem);
    while (length > 0 && isdigit((unsigned char)stem[length - 1])) {
        length--;
    }
    size_t start = length - strlen(suffix);
    bool is_part = stem[length] && length > strlen(suffix) && strncmp(stem + start, suffix, strlen(suffix)) == 0;
    return is_part ? sp_rw_name_key(sp_arena_strndup(&map->arena, stem, start), "") : 0;
}

static bool read_part(sp_rw_map *map, part *p, span rows, sp_error *err)
{
    char *path = sp_rw_item_source(map, p->item);
    bool ok = read_ipl(map, path, &rows, err);
    p->is_read = true;
    free(path);
    return ok;
}

static bool read_with_parts(sp_rw_map *map, const char *path, parts *all, sp_error *err)
{
    span rows = {0};
    bool ok = read_ipl(map, path, &rows, err);
    uint64_t key = sp_path_has_extension(path, ".ipl") ? sp_rw_name_key(sp_rw_stem(map, path), "") : 1;
    size_t own = sp_rw_find_item(map, sp_path_name(path), "");
    SP_EACH (part, p, all) {
        p->is_read = p->is_read || p->item == own;
        ok = ok && (p->is_read || p->owner != key || read_part(map, p, rows, err));
    }
    return ok;
}

static bool read_ipls(sp_rw_map *map, parts *all, sp_error *err)
{
    const sp_names *paths = &map->sources.ipls;
    bool ok = true;
    SP_EACH (char *const, path, paths) {
        bool is_part = paths->count > 1 && owner_key(map, *path) != 0;
        ok = ok && (is_part || read_with_parts(map, *path, all, err));
    }
    SP_EACH (part, p, all) {
        ok = ok && (p->is_read || !map->sources.takes_every_ipl || read_part(map, p, (span){0}, err));
    }
    return ok;
}

bool sp_rw_lay_out(sp_rw_map *map, sp_error *err)
{
    parts all = {0};
    for (size_t i = 0; i < map->items.count; i++) {
        if (sp_path_has_extension(map->items.items[i].name, ".ipl")) {
            sp_array_push(&all, (part){i, owner_key(map, map->items.items[i].name)});
        }
    }
    bool ok = read_ides(map, err) && read_ipls(map, &all, err);
    sp_array_deinit(&all);
    if (ok) {
        sp_rw_pair_by_names(map);
        sp_rw_choose_solids(map);
    }
    return ok;
}
