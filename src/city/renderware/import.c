// A map is built whole in a hidden folder of the project, and only then moved into place.
#include "city/renderware/map.h"

#include "core/bulk.h"
#include "core/memory.h"
#include "core/path.h"
#include "core/system.h"
#include "reflect/table.h"
#include "stream/cell_file.h"

#include <inttypes.h>

/// What an import puts in the project. The scene is last, so that it never lacks the rest.
enum {
    ASSETS,
    AREAS,
    CELLS,
    SCENE,
    PART_COUNT,
};

typedef struct importer {
    const sp_rw_map_request *request;
    sp_rw_map map;
    const char *parts[PART_COUNT]; ///< Inside the project.
    const char *draft;             ///< The hidden folder.
    sp_error *err;
} importer;

static const char *joined(importer *m, const char *folder, const char *name)
{
    return sp_rw_map_keep(&m->map, sp_path_join(folder, name));
}

static bool read_map(sp_rw_map *map, const char *source, const char *avoided, sp_error *err)
{
    sp_rw_map_step(map, "Looking for files", 0);
    if (!sp_rw_find_sources(map, source, avoided, err)) {
        return false;
    }
    sp_rw_index_assets(map);
    sp_rw_map_step(map, "Reading IDE and IPL files", 0.05);
    return sp_rw_lay_out(map, err);
}

static const char *name_of(importer *m)
{
    const sp_rw_map_request *request = m->request;
    char *folder = sp_file_kind_of(request->source) == SP_FILE_FOLDER ? sp_file_real_path(request->source) : NULL;
    const char *source = folder ? folder : request->source;
    const char *name = sp_rw_stem(&m->map, request->scene ? request->scene : source);
    free(folder);
    return name[0] ? name : "map";
}

static bool name_parts(importer *m)
{
    const sp_rw_map_request *request = m->request;
    const char *name = name_of(m);
    char *assets = sp_path_in_project(joined(m, request->folder ? request->folder : "assets/maps", name));
    if (!assets) {
        return sp_fail(m->err, SP_ERR_RANGE, "%s: the folder must be inside the project", request->folder);
    }
    m->parts[ASSETS] = sp_rw_map_keep(&m->map, assets);
    m->parts[SCENE] = request->scene ? request->scene : sp_rw_map_keep(&m->map, sp_format("scenes/%s.json", name));
    m->parts[CELLS] = sp_rw_map_keep(&m->map, sp_cells_folder_of(m->parts[SCENE]));
    m->parts[AREAS] = sp_rw_map_keep(&m->map, sp_rw_areas_folder(m->parts[SCENE]));
    return true;
}

static bool check_room(importer *m)
{
    for (int i = SCENE; i >= 0; i--) {
        const char *path = joined(m, m->request->root, m->parts[i]);
        if (sp_file_kind_of(path) == SP_FILE_MISSING) {
            continue;
        }
        if (sp_file_is_inside(m->request->source, path)) {
            return sp_fail(m->err, SP_ERR_CONFLICT, "%s: it holds the map's own files; choose another --folder",
                           m->parts[i]);
        }
        if (!m->request->replaces) {
            return sp_fail(m->err, SP_ERR_CONFLICT, "%s: the project has that already; --replace it", m->parts[i]);
        }
    }
    return true;
}

static bool write_draft(importer *m)
{
    sp_rw_map *map = &m->map;
    sp_rw_home home = {joined(m, m->draft, "new"), m->parts[ASSETS]};
    sp_rw_map_step(map, "Copying files", 0.1);
    if (!sp_folder_create(home.root, m->err) || !sp_rw_copy_assets(map, home, m->err)) {
        return false;
    }
    sp_rw_cook_models(map, home);
    if (sp_rw_map_is_cancelled(map)) {
        return sp_fail(m->err, SP_ERR_CONFLICT, "%s: the import was cancelled", m->request->source);
    }
    char *step = sp_format("Placing %zu instances", map->instances.count);
    sp_rw_map_step(map, step, 0.85);
    free(step);
    return sp_rw_write_scenes(map, home, joined(m, home.root, m->parts[SCENE]), m->err) &&
           sp_bulk_sync(m->draft, m->err);
}

typedef struct move {
    const char *from, *to;
} move;

/// What has been done to the project so far.
typedef struct journal {
    SP_ARRAY(move) moves;
    SP_ARRAY(const char *) folders;
} journal;

static bool make_folder(importer *m, const char *folder, journal *done)
{
    if (sp_file_kind_of(folder) != SP_FILE_MISSING) {
        return true;
    }
    bool ok = make_folder(m, sp_rw_map_keep(&m->map, sp_path_parent(folder)), done) && sp_folder_create(folder, m->err);
    sp_array_push(&done->folders, folder);
    return ok;
}

static bool move_if_there(importer *m, move wanted, journal *done)
{
    if (sp_file_kind_of(wanted.from) == SP_FILE_MISSING) {
        return true;
    }
    if (!make_folder(m, sp_rw_map_keep(&m->map, sp_path_parent(wanted.to)), done) ||
        !sp_file_rename(wanted.from, wanted.to, m->err)) {
        return false;
    }
    sp_array_push(&done->moves, wanted);
    return true;
}

static bool put_in_place(importer *m)
{
    journal done = {0};
    bool ok = true;
    for (int i = 0; ok && i < PART_COUNT; i++) {
        const char *target = joined(m, m->request->root, m->parts[i]);
        ok = move_if_there(m, (move){target, joined(m, joined(m, m->draft, "old"), m->parts[i])}, &done) &&
             move_if_there(m, (move){joined(m, joined(m, m->draft, "new"), m->parts[i]), target}, &done);
    }
    for (size_t i = done.moves.count; !ok && i-- > 0;) {
        sp_file_rename(done.moves.items[i].to, done.moves.items[i].from, NULL);
    }
    for (size_t i = done.folders.count; !ok && i-- > 0;) {
        sp_folder_remove_if_empty(done.folders.items[i]);
    }
    sp_array_deinit(&done.moves);
    sp_array_deinit(&done.folders);
    return ok;
}

char *sp_rw_map_import(const sp_rw_map_request *request, sp_problems *warnings, sp_error *err)
{
    importer m = {request, {request->report, request->cancelled}, .err = err};
    m.draft = sp_rw_map_keep(&m.map, sp_format("%s/.map-%016" PRIx64, request->root, sp_system_entropy()));
    bool ok =
        name_parts(&m) && check_room(&m) &&
        read_map(&m.map, request->source, joined(&m, request->root, m.parts[ASSETS]), err) &&
        (m.map.ipl_count > 0 ||
         sp_fail(err, SP_ERR_NOT_FOUND, "%s: no IPL goes with it, so there is nothing to place", request->source)) &&
        write_draft(&m) && put_in_place(&m);
    sp_file_remove_tree(m.draft);
    if (ok) {
        sp_rw_map_step(&m.map, "Done", 1);
        sp_rw_map_warn(&m.map, request->source, warnings);
    }
    for (int i = 0; ok && request->parts && i < PART_COUNT; i++) {
        if (sp_file_kind_of(joined(&m, request->root, m.parts[i])) != SP_FILE_MISSING) {
            sp_array_push(request->parts, sp_strdup(m.parts[i]));
        }
    }
    char *scene = ok ? sp_strdup(m.parts[SCENE]) : NULL;
    sp_rw_map_deinit(&m.map);
    return scene;
}

static sp_value count_of(size_t count)
{
    return sp_value_int((int64_t)count);
}

static sp_value describe(const sp_rw_map *map, sp_arena *arena)
{
    size_t placed = 0;
    size_t indoors = 0;
    size_t stand_ins = 0;
    size_t timed = 0;
    sp_bounds bounds = SP_BOUNDS_EMPTY;
    SP_EACH (const sp_rw_instance, instance, &map->instances) {
        placed += instance->model != SP_RW_NONE;
        indoors += instance->area != 0 && instance->area != SP_RW_EVERYWHERE;
        stand_ins += instance->is_stand_in;
        timed += instance->object->kind == SP_IDE_TIMED;
        bounds = sp_bounds_join(bounds, (sp_bounds){instance->pose.position, instance->pose.position});
    }
    sp_value table = SP_TABLE(
        arena, {"ide_files", count_of(map->sources.ides.count)}, {"ipl_files", count_of(map->ipl_count)},
        {"definitions", count_of(map->ide.objects.count)}, {"instances", count_of(map->instances.count)},
        {"placed", count_of(placed)}, {"indoors", count_of(indoors)}, {"stand_ins", count_of(stand_ins)},
        {"timed", count_of(timed)}, {"models", count_of(map->models.count)}, {"zones", count_of(map->zones.count)},
        {"cars", count_of(map->cars.count)}, {"unknown_ids", count_of(map->flaws[SP_RW_UNKNOWN_ID].count)},
        {"missing_models", count_of(map->flaws[SP_RW_MISSING_MODEL].count)});
    if (!sp_bounds_is_empty(&bounds)) {
        sp_value_append(
            arena, &table, "bounds",
            SP_TABLE(arena, {"min", sp_value_vec3(arena, bounds.min)}, {"max", sp_value_vec3(arena, bounds.max)}));
    }
    return table;
}

bool sp_rw_map_describe(const char *source, sp_arena *arena, sp_value *table, sp_problems *warnings, sp_error *err)
{
    sp_rw_map map = {0};
    bool ok = read_map(&map, source, NULL, err);
    if (ok) {
        *table = describe(&map, arena);
        sp_rw_map_warn(&map, source, warnings);
    }
    sp_rw_map_deinit(&map);
    return ok;
}
