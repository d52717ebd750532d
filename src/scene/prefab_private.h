/// What the files that build and save prefabs share. Use scene/prefab.h.
#pragma once

#include "core/map.h"
#include "core/stamp.h"
#include "scene/prefab.h"
#include "scene/scene_reader.h"

enum {
    SP_MAX_PREFAB_DEPTH = 16,
    SP_MAX_PREFAB_ENTITIES = 100000,
};

/// An entity of a prefab, with its id in that file. Row 0 is the root.
typedef struct sp_prefab_row {
    sp_id id;
    const char *tag;
    size_t parent, first_child, next_sibling; ///< Rows; the last two are 0 for none.
    sp_value table;                           ///< Its tag and components.
} sp_prefab_row;

/// One version of a prefab file, with those nested in it expanded. It lasts as long as its world.
typedef struct sp_template {
    char *path;
    sp_file_stamp stamp;
    uint64_t content; ///< A hash of its path and text, and of those of the nested ones.
    SP_ARRAY(sp_prefab_row) rows;
    sp_map rows_by_id;
    int depth;
    bool is_loading, is_broken;
    bool was_reported; ///< An instance has been read, and has given the file's warnings.
    sp_error fault;
    sp_arena arena;
} sp_template;

/// What an instance was built from. One that is a placeholder has no content.
typedef struct sp_instance {
    uint64_t content;
    sp_value *own; ///< Its row as the scene gave it, without the Prefab.
    sp_value *overrides;
} sp_instance;

extern const sp_component sp_instance_component;

void sp_prefabs_set_root(sp_world *world, const char *project);
const char *sp_prefabs_root(sp_world *world);

/// Reads a file on first use. Never NULL, but it may be broken.
sp_template *sp_template_get(sp_world *world, const char *path);

/// By its content; NULL if there is none.
const sp_template *sp_template_find(const sp_world *world, uint64_t content);

/// Has files that changed read again. It looks once a tick at most.
void sp_templates_refresh(sp_world *world);

/// The row that a key of Overrides names, by tags or by id; SIZE_MAX if there is none.
size_t sp_template_target(const sp_template *template, const char *key);

/// A row's id in an instance.
sp_id sp_template_id(const sp_template *template, size_t row, sp_id instance);

/// The Prefab of a scene's row if that is yet to be built; otherwise NULL.
const sp_value *sp_prefab_unbuilt(const sp_value *row);

/// The file that such a Prefab names.
sp_template *sp_prefab_template(sp_world *world, const sp_value *prefab);

/// A row or an override with the registry's names for components, and with aliases moved to their owners.
sp_value sp_prefab_normalize(const sp_registry *registry, const sp_value *row, sp_arena *arena);

/// An instance on its way to becoming rows.
typedef struct sp_expansion {
    const sp_registry *registry;
    const sp_template *template;
    sp_id id;
    const sp_value *row; ///< As its scene has it.
    sp_arena *arena;
    sp_problems *problems;
    const char *file;
    bool is_repeat; ///< Another instance has given the prefab's warnings.
} sp_expansion;

/// Returns the root's row, and appends those of the inner entities to `list`.
sp_value sp_prefab_expand(const sp_expansion *e, sp_value *list);

/// The id of a list's row, stated or not.
sp_id sp_prefab_row_id(const sp_value *row, size_t index);

/// The template of a row's Prefab, or NULL if that does not load.
const sp_template *sp_prefab_check_template(sp_world *world, const sp_value *row, sp_error *err);

/// Reads one row that has a Prefab into the world, over `adopted` if that is not null.
bool sp_prefab_build(sp_world *world, sp_value *row, sp_entity adopted, sp_error *err);

/// A new world that holds just this instance, which is left without its Prefab. NULL if it does not load.
sp_world *sp_prefab_build_apart(const sp_expansion *e, sp_error *err);

/// sp_scene_read_entities for a list that may have instances.
void sp_prefab_read_list(sp_scene_reader *reader, const sp_value *list);

/// Turns the authored rows of `entities` into a list with no inner entities, and with instances as their differences.
sp_value sp_prefab_collapse(const sp_world *world, const sp_entities *entities, const sp_value *rows, sp_arena *arena);

/// The same for one entity, which must be an instance.
sp_value sp_prefab_collapse_one(const sp_world *world, sp_entity entity, sp_arena *arena);
