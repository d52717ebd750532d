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
