// The models, dictionaries and collision that a map's files hold, by name.
#include "city/renderware/map.h"

#include "core/memory.h"
#include "core/path.h"
#include "formats/renderware/archive.h"

#include <string.h>

enum {
    MOST_PARENTS = 16, ///< Of a dictionary; they may go round in a circle.
};

size_t sp_rw_find_item(const sp_rw_map *map, const char *name, const char *extension)
{
    char *entry = sp_archive_entry_name(name, extension);
    const uint64_t *place = sp_map_find(&map->item_places, sp_rw_name_key(entry, ""));
    free(entry);
    return place ? *place : SP_RW_NONE;
}

char *sp_rw_item_source(const sp_rw_map *map, size_t item)
{
    const sp_rw_item *own = &map->items.items[item];
    return sp_format("%s%s", map->files.items[own->file].source, own->inside);
}

char *sp_rw_item_path(const sp_rw_map *map, size_t item, const char *folder)
{
    const sp_rw_item *own = &map->items.items[item];
    return sp_format("%s/%s%s", folder, map->files.items[own->file].name, own->inside);
}

/// Files from several folders go into one, so a name that is taken gets a number.
static size_t add_file(sp_rw_map *map, const char *source)
{
    const char *stem = sp_rw_stem(map, source);
    const char *extension = sp_rw_stem(map, strrchr(source, '.') + 1);
    const char *name = sp_rw_map_keep(map, sp_format("%s.%s", stem, extension));
    for (int number = 2; sp_map_find(&map->file_names, sp_rw_name_key(name, "")); number++) {
        name = sp_rw_map_keep(map, sp_format("%s-%d.%s", stem, number, extension));
    }
    sp_map_put(&map->file_names, sp_rw_name_key(name, ""), 1);
    sp_array_push(&map->files, (sp_rw_file){source, name});
    return map->files.count - 1;
}

static void add_item(sp_rw_map *map, const char *name, sp_rw_item item)
{
    const char *safe = sp_rw_map_keep(map, sp_archive_entry_name(name, ""));
    uint64_t key = sp_rw_name_key(safe, "");
    if (!sp_map_find(&map->item_places, key)) {
        item.name = safe;
        sp_map_put(&map->item_places, key, map->items.count);
        sp_array_push(&map->items, item);
    }
}

static void add_collision(sp_rw_map *map, size_t file, const char *inside)
{
    char *path = sp_format("%s%s", map->files.items[file].source, inside);
    sp_archive archive;
    sp_error err;
    bool opens = sp_archive_open(&archive, path, &err);
    if (!opens) {
        sp_rw_map_flaw(map, SP_RW_UNREAD_FILE, "%s", err.message);
    }
    for (size_t i = 0; opens && i < archive.col.count; i++) {
        const sp_col_model *model = &archive.col.models[i];
        const char *name = archive.names.items[i];
        add_item(map, name,
                 (sp_rw_item){file, sp_rw_map_keep(map, sp_format("%s/%s", inside, name)),
                              .is_empty = model->sphere_count + model->box_count + model->face_count == 0});
    }
    sp_archive_close(&archive);
    free(path);
}

static void add_entry(sp_rw_map *map, size_t file, const char *name, const char *inside)
{
    if (sp_path_has_extension(name, ".col")) {
        add_collision(map, file, inside);
    } else {
        add_item(map, name, (sp_rw_item){file, inside});
    }
}

/// A scene can name only those entries whose names are text.
static bool can_be_named(const char *name)
{
    char *safe = sp_archive_entry_name(name, "");
    bool is_same = strcmp(safe, name) == 0;
    free(safe);
    return is_same;
}

static void add_img(sp_rw_map *map, const char *path)
{
    sp_archive archive;
    sp_error err;
    if (sp_archive_open(&archive, path, &err)) {
        size_t file = add_file(map, path);
        SP_EACH (const char *, name, &archive.names) {
            if (can_be_named(*name)) {
                add_entry(map, file, *name, sp_rw_map_keep(map, sp_format("/%s", *name)));
            }
        }
    } else {
        sp_rw_map_flaw(map, SP_RW_UNREAD_FILE, "%s", err.message);
    }
    sp_archive_close(&archive);
}

/// Loose files come first, since that is how a mod replaces what an archive has.
void sp_rw_index_assets(sp_rw_map *map)
{
    SP_EACH (char *const, path, &map->sources.assets) {
        if (!sp_path_has_extension(*path, ".img")) {
            add_entry(map, add_file(map, *path), sp_path_name(*path), "");
        }
    }
    SP_EACH (char *const, path, &map->sources.assets) {
        if (sp_path_has_extension(*path, ".img")) {
            add_img(map, *path);
        }
    }
}

void sp_rw_choose_solids(sp_rw_map *map)
{
    SP_EACH (const sp_rw_instance, instance, &map->instances) {
        if (instance->model != SP_RW_NONE && !instance->is_stand_in) {
            map->models.items[instance->model].needs_solid = true;
        }
    }
    SP_EACH (sp_rw_model, model, &map->models) {
        size_t solid = model->needs_solid ? sp_rw_find_item(map, model->name, ".col") : SP_RW_NONE;
        model->solid = solid != SP_RW_NONE && map->items.items[solid].is_empty ? SP_RW_NONE : solid;
        if (model->needs_solid && solid == SP_RW_NONE) {
            sp_rw_map_flaw(map, SP_RW_MISSING_COLLISION, "%s", model->name);
            model->solid = model->mesh;
        }
    }
}

static const char *parent_of(const sp_rw_map *map, const char *textures)
{
    SP_EACH (const sp_ide_parent, pair, &map->ide.parents) {
        if (sp_same_name(pair->textures, textures)) {
            return pair->parent;
        }
    }
    return NULL;
}

static void add_dictionary(const sp_rw_map *map, const char *name, sp_rw_items *dictionaries)
{
    size_t item = sp_rw_find_item(map, name, ".txd");
    SP_EACH (const size_t, known, dictionaries) {
        item = *known == item ? SP_RW_NONE : item;
    }
    if (item != SP_RW_NONE) {
        sp_array_push(dictionaries, item);
    }
}

void sp_rw_list_dictionaries(const sp_rw_map *map, const sp_rw_model *model, sp_rw_items *dictionaries)
{
    const char *name = model->textures;
    for (int i = 0; name && i <= MOST_PARENTS; i++) {
        add_dictionary(map, name, dictionaries);
        name = parent_of(map, name);
    }
    add_dictionary(map, model->is_car ? "vehicle" : "generic", dictionaries);
}
