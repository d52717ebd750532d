#include "game/save/landmarks.h"

#include "core/hash.h"
#include "core/map.h"
#include "reflect/id.h"
#include "reflect/table.h"
#include "scene/node.h"

enum {
    MOST_MARKS = 24,
};

/// Less than one landmark, so that size only breaks a tie, as between a scene and a copy that has grown.
#define WEIGHT_OF_SIZE (0.5 / MOST_MARKS)

/// With its tag, since ids that are written by hand are much the same in every scene.
static uint64_t mark_of(const sp_world *world, sp_entity entity)
{
    return sp_hash_combine(sp_node_id(world, entity), sp_hash_text(sp_node_tag(world, entity))) | 1;
}

sp_value sp_landmarks_take(const sp_world *shipped, sp_arena *arena)
{
    sp_entities entities = {0};
    sp_node_list(shipped, &entities);
    size_t count = entities.count < MOST_MARKS ? entities.count : MOST_MARKS;
    sp_value marks = SP_EMPTY_LIST;
    for (size_t i = 0; i < count; i++) {
        uint64_t mark = mark_of(shipped, entities.items[i * entities.count / count]);
        sp_value_append(arena, &marks, NULL, sp_value_hex(arena, mark));
    }
    sp_value landmarks = SP_TABLE(arena, {"entities", sp_value_int((int64_t)entities.count)}, {"marks", marks});
    sp_array_deinit(&entities);
    return landmarks;
}

double sp_landmarks_likeness(const sp_value *landmarks, const sp_world *shipped)
{
    const sp_value *marks = sp_value_find(landmarks, "marks");
    const sp_value *size = sp_value_find(landmarks, "entities");
    if (!marks || marks->kind != SP_VALUE_LIST || marks->count == 0 || !size || !sp_value_is_number(size)) {
        return 0;
    }
    sp_entities entities = {0};
    sp_map present = {0};
    sp_node_list(shipped, &entities);
    SP_EACH (const sp_entity, entity, &entities) {
        sp_map_put(&present, mark_of(shipped, *entity), 1);
    }
    double found = 0;
    for (uint32_t i = 0; i < marks->count; i++) {
        sp_id mark = 0;
        found += sp_id_read(&marks->items[i], &mark) && mark != 0 && sp_map_find(&present, mark);
    }
    double growth = fabs((double)entities.count - sp_value_as_number(size));
    sp_map_deinit(&present);
    sp_array_deinit(&entities);
    return fmax(found / marks->count - WEIGHT_OF_SIZE * growth / (growth + 1), 0);
}
