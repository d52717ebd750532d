/// A map on its way to being a scene, for the files of this folder. Places are in the engine's axes.
#pragma once

#include "city/renderware/import.h"
#include "core/file.h"
#include "core/map.h"
#include "formats/renderware/ide.h"
#include "model/bounds.h"

#define SP_RW_NONE SIZE_MAX

enum {
    SP_RW_EVERYWHERE = 13, ///< The area of what shows both indoors and out.
};

/// Paths on the disk. Where two define the same thing, the earlier counts.
typedef struct sp_rw_sources {
    sp_names ides, ipls;
    sp_names assets;      ///< IMG, DFF, TXD, COL and IPL files.
    bool takes_every_ipl; ///< Even those in archives that belong to none of `ipls`.
} sp_rw_sources;

/// A file on the disk, which may be copied to the map's folder.
typedef struct sp_rw_file {
    const char *source;
    const char *name; ///< In that folder.
    bool is_used;
} sp_rw_file;

/// A DFF, a TXD, an IPL, or one model of a COL.
typedef struct sp_rw_item {
    size_t file;
    const char *inside; ///< What follows the file's path: "", or "/shop.dff".
    const char *name;   ///< With its extension.
    bool is_empty;      ///< A collision model with no shapes.
} sp_rw_item;

typedef struct sp_rw_model {
    const char *name, *textures;
    size_t mesh, solid; ///< Items. The second may be SP_RW_NONE, or the same as the first.
    bool is_two_sided, is_car;
    bool needs_solid; ///< Some instance of it is no stand-in.
    bool is_broken;
    sp_bounds solid_bounds;
} sp_rw_model;

typedef struct sp_rw_instance {
    size_t model; ///< SP_RW_NONE if it is left out.
    const sp_ide_object *object;
    sp_pose pose;
    int area;
    size_t stand_in; ///< Another instance, or SP_RW_NONE.
    bool is_stand_in;
    bool is_old; ///< From III or Vice City.
} sp_rw_instance;

typedef struct sp_rw_zone {
    const char *name;
    sp_bounds bounds;
} sp_rw_zone;

typedef struct sp_rw_car {
    size_t model; ///< SP_RW_NONE for one of the kit's.
    sp_vec3 position;
    double yaw_deg;
} sp_rw_car;

typedef enum sp_rw_flaw {
    SP_RW_UNREAD_FILE,
    SP_RW_UNKNOWN_ID,
    SP_RW_MISSING_MODEL,
    SP_RW_BROKEN_MODEL,
    SP_RW_MISSING_TEXTURES,
    SP_RW_MISSING_COLLISION,
    SP_RW_BAD_LOD,
    SP_RW_FLAW_COUNT,
} sp_rw_flaw;

/// Zero it but for the first two, which may be NULL.
typedef struct sp_rw_map {
    sp_rw_report_fn *report;
    const atomic_bool *cancelled;
    sp_arena arena;
    sp_rw_sources sources;
    SP_ARRAY(sp_rw_file) files;
    SP_ARRAY(sp_rw_item) items;
    sp_map file_names, item_places;

    sp_ide ide;
    sp_map objects_by_id, objects_by_name;
    SP_ARRAY(sp_rw_model) models;
    sp_map model_places;
    SP_ARRAY(sp_rw_instance) instances;
    SP_ARRAY(sp_rw_zone) zones;
    SP_ARRAY(sp_rw_car) cars;
    size_t ipl_count;

    struct {
        size_t count;
        const char *first;
    } flaws[SP_RW_FLAW_COUNT];
} sp_rw_map;

void sp_rw_map_deinit(sp_rw_map *map);
void sp_rw_map_step(const sp_rw_map *map, const char *step, double done);

bool sp_rw_map_is_cancelled(const sp_rw_map *map);

/// Counts it, and keeps the words for the first of its kind.
void sp_rw_map_flaw(sp_rw_map *map, sp_rw_flaw flaw, const char *format, ...) SP_PRINTF(3, 4);

/// One warning for each kind.
void sp_rw_map_warn(const sp_rw_map *map, const char *source, sp_problems *warnings);

/// Moves a string from the heap to the map's arena.
const char *sp_rw_map_keep(sp_rw_map *map, char *text);

/// The same in any letter case, and never 0.
uint64_t sp_rw_name_key(const char *name, const char *extension);

/// A file's name without its extension, in lower case and safe as another's. It lives in the map.
const char *sp_rw_stem(sp_rw_map *map, const char *path);

/// Fills in `sources`. It does not look in the folder `avoided`, which may be NULL.
bool sp_rw_find_sources(sp_rw_map *map, const char *source, const char *avoided, sp_error *err);

/// Fills in `files` and `items`.
void sp_rw_index_assets(sp_rw_map *map);

/// SP_RW_NONE if there is none.
size_t sp_rw_find_item(const sp_rw_map *map, const char *name, const char *extension);

/// Where it is on the disk, and where it is to be under `folder`. The caller frees both.
char *sp_rw_item_source(const sp_rw_map *map, size_t item);
char *sp_rw_item_path(const sp_rw_map *map, size_t item, const char *folder);

/// Reads the IDE and IPL files, and fills in the rest.
bool sp_rw_lay_out(sp_rw_map *map, sp_error *err);

/// Pairs the instances of III and Vice City with their stand-ins, by their models' names.
void sp_rw_pair_by_names(sp_rw_map *map);

/// Gives each model its collision.
void sp_rw_choose_solids(sp_rw_map *map);

/// Appends the items in which its textures are looked for, in order.
typedef SP_ARRAY(size_t) sp_rw_items;
void sp_rw_list_dictionaries(const sp_rw_map *map, const sp_rw_model *model, sp_rw_items *dictionaries);

/// A project, and the folder in it for the map's assets.
typedef struct sp_rw_home {
    const char *root, *folder;
} sp_rw_home;

/// Copies what the models need, with their import settings.
bool sp_rw_copy_assets(sp_rw_map *map, sp_rw_home home, sp_error *err);

/// Loads each model once, which measures it, finds whether it is broken, and leaves it in the cache.
void sp_rw_cook_models(sp_rw_map *map, sp_rw_home home);

/// Whether the scene of that area has it.
bool sp_rw_is_in_area(const sp_rw_map *map, const sp_rw_instance *instance, int area);

/// Around its collision; empty if it has none.
sp_bounds sp_rw_solid_bounds(const sp_rw_map *map, const sp_rw_instance *instance);

typedef struct sp_rw_start {
    sp_vec3 position;
    double yaw_deg;
    bool has_ground; ///< Otherwise the scene needs a floor at that height.
} sp_rw_start;

/// Where the player's car stands, from the player.
sp_vec3 sp_rw_way_to_car(double yaw_deg);

/// Open, level and low ground near the middle of an area, with the longest clear run ahead of the car or the player.
sp_rw_start sp_rw_find_start(const sp_rw_map *map, sp_rw_home home, int area);

/// The folder beside a scene for those of its other areas, which the caller frees.
char *sp_rw_areas_folder(const char *scene);

/// `scene` is a whole path.
bool sp_rw_write_scenes(const sp_rw_map *map, sp_rw_home home, const char *scene, sp_error *err);
