/// What the files that read a scene share. Use scene/scene_file.h.
#pragma once

#include "ecs/fields.h"
#include "scene/node.h"

/// Reading goes on after a fault, so that one run can list them all.
typedef struct sp_scene_reader {
    sp_world *world;
    const char *name;
    sp_problems *problems;
    sp_unknown_keys unknown;
    sp_arena scratch;
    sp_entity adopted; ///< An entity of the world that the list may describe further.

    sp_error fault; ///< For each step to fill in before it calls sp_scene_reader_report.
    sp_error *first_fault;
    bool failed;
} sp_scene_reader;

void sp_scene_reader_report(sp_scene_reader *reader);

/// Makes one entity for each item of the scene's list, with its id, tag and parent. One that is faulty is null.
void sp_scene_read_nodes(sp_scene_reader *reader, const sp_value *list, sp_entities *entities);

/// The place of an item of the scene's list.
sp_place sp_scene_entity_place(const sp_value *list, size_t index);

/// Whether an entity's key is one that sp_scene_read_nodes takes.
bool sp_scene_is_node_key(const char *key);

/// An id that the file leaves out comes from the tag and the place in the file, so it is the same at every load.
sp_id sp_scene_unstated_id(const char *tag, size_t row);

/// Whether a value, which may be NULL, names an entity inside an instance: "a1/7".
bool sp_scene_is_inner_reference(const sp_value *value);

/// Adds a list's entities to the reader's world. After a fault, none of them is left.
void sp_scene_read_entities(sp_scene_reader *reader, const sp_value *list);

/// The list of a scene's top level, or NULL.
const sp_value *sp_scene_find_entities(const sp_value *root, sp_error *err);

/// Sets the sections that a scene's top level has, and adds its entities.
bool sp_scene_read_into(sp_world *world, const sp_value *root, const char *name, sp_problems *problems, sp_error *err);
