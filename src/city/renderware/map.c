#include "city/renderware/map.h"

#include "core/hash.h"
#include "core/memory.h"
#include "core/path.h"
#include "formats/renderware/archive.h"

#include <ctype.h>

void sp_rw_map_deinit(sp_rw_map *map)
{
    sp_names_deinit(&map->sources.ides);
    sp_names_deinit(&map->sources.ipls);
    sp_names_deinit(&map->sources.assets);
    sp_array_deinit(&map->files);
    sp_array_deinit(&map->items);
    sp_map_deinit(&map->file_names);
    sp_map_deinit(&map->item_places);
    sp_ide_deinit(&map->ide);
    sp_map_deinit(&map->objects_by_id);
    sp_map_deinit(&map->objects_by_name);
    sp_array_deinit(&map->models);
    sp_map_deinit(&map->model_places);
    sp_array_deinit(&map->instances);
    sp_array_deinit(&map->zones);
    sp_array_deinit(&map->cars);
    sp_arena_deinit(&map->arena);
}

void sp_rw_map_step(const sp_rw_map *map, const char *step, double done)
{
    if (map->report) {
        map->report(step, done);
    }
}

bool sp_rw_map_is_cancelled(const sp_rw_map *map)
{
    return map->cancelled && *map->cancelled;
}

const char *sp_rw_map_keep(sp_rw_map *map, char *text)
{
    const char *kept = sp_arena_strdup(&map->arena, text);
    free(text);
    return kept;
}

void sp_rw_map_flaw(sp_rw_map *map, sp_rw_flaw flaw, const char *format, ...)
{
    if (map->flaws[flaw].count++ > 0) {
        return;
    }
    sp_text words = {0};
    va_list arguments;
    va_start(arguments, format);
    sp_text_vprintf(&words, format, arguments);
    va_end(arguments);
    map->flaws[flaw].first = sp_rw_map_keep(map, words.chars);
}

void sp_rw_map_warn(const sp_rw_map *map, const char *source, sp_problems *warnings)
{
    static const char *const meanings[SP_RW_FLAW_COUNT] = {
        [SP_RW_UNREAD_FILE] = "files that are missing or damaged, and passed over",
        [SP_RW_UNKNOWN_ID] = "instances whose id no IDE defines",
        [SP_RW_MISSING_MODEL] = "instances left out for want of a DFF",
        [SP_RW_BROKEN_MODEL] = "models left out because they do not load",
        [SP_RW_MISSING_TEXTURES] = "models whose TXD is missing",
        [SP_RW_MISSING_COLLISION] = "models that no COL has, which collide as they are drawn",
        [SP_RW_BAD_LOD] = "instances whose lod is no other row",
    };
    if (map->ipl_count > 0 && map->instances.count == 0) {
        sp_problems_warn(warnings, "%s: it places nothing, since no inst section has a row", source);
    }
    for (sp_rw_flaw flaw = 0; flaw < SP_RW_FLAW_COUNT; flaw++) {
        if (map->flaws[flaw].count > 0) {
            sp_problems_warn(warnings, "%s: %s: %zu; the first is %s", source, meanings[flaw], map->flaws[flaw].count,
                             map->flaws[flaw].first);
        }
    }
}

static uint64_t hash_folded(uint64_t hash, const char *text)
{
    for (; *text; text++) {
        hash = sp_hash_bytes(hash, &(unsigned char){(unsigned char)tolower((unsigned char)*text)}, 1);
    }
    return hash;
}

uint64_t sp_rw_name_key(const char *name, const char *extension)
{
    return sp_hash_mix(hash_folded(hash_folded(SP_HASH_START, name), extension)) | 1;
}

const char *sp_rw_stem(sp_rw_map *map, const char *path)
{
    char *stem = sp_archive_entry_name(sp_path_name(path), "");
    char *dot = strrchr(stem, '.');
    if (dot) {
        *dot = '\0';
    }
    for (char *at = stem; *at; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    return sp_rw_map_keep(map, stem);
}

bool sp_rw_is_in_area(const sp_rw_map *map, const sp_rw_instance *instance, int area)
{
    return instance->model != SP_RW_NONE && !map->models.items[instance->model].is_broken &&
           (instance->area == area || instance->area == SP_RW_EVERYWHERE);
}

sp_bounds sp_rw_solid_bounds(const sp_rw_map *map, const sp_rw_instance *instance)
{
    const sp_rw_model *model = &map->models.items[instance->model];
    bool is_solid = !instance->is_stand_in && model->solid != SP_RW_NONE;
    return is_solid ? sp_bounds_posed(&model->solid_bounds, &instance->pose) : SP_BOUNDS_EMPTY;
}
