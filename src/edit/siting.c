#include "edit/siting.h"

#include "core/hash.h"
#include "core/rounding.h"
#include "ecs/query.h"
#include "reflect/table.h"

#include <stdio.h>

sp_value sp_value_place(sp_arena *arena, sp_vec3 place)
{
    return sp_value_vec3(arena, sp_vec3_round_to(place, 1000));
}

sp_id sp_edit_site(sp_edit *edit, const sp_siting *siting)
{
    sp_arena *arena = edit->arena;
    sp_value transform = SP_TABLE(arena, {"Position", sp_value_place(arena, siting->position)});
    double yaw_deg = sp_round_to(remainder(siting->yaw_deg, 360), 1000);
    if (yaw_deg != 0) {
        sp_value_append(arena, &transform, "Rotation", sp_value_vec3(arena, (sp_vec3){0, yaw_deg, 0}));
    }
    sp_value components = SP_TABLE(arena, {"Transform", transform});
    sp_value_merge(arena, &components, &siting->components);
    sp_value creation = SP_TABLE(arena, {"tag", sp_value_text(siting->tag)},
                                 {"parent", sp_value_entity(arena, siting->parent)}, {"components", components});
    sp_value made;
    if (!sp_edit_run(edit, "entity.create", &creation, &made)) {
        return 0;
    }
    sp_id id = sp_value_find(&made, "entity")->redirected_id;
    edit->result = SP_TABLE(arena, {"entity", sp_value_entity(arena, id)});
    return id;
}

const char *sp_edit_numbered_tag(sp_edit *edit, const sp_component *component, const char *stem)
{
    sp_map taken = {0};
    for (sp_query q = SP_QUERY(edit->world, component); sp_query_next(&q);) {
        sp_map_put(&taken, sp_hash_text(sp_or_empty(sp_node_tag(edit->world, q.entity))) | 1, 1);
    }
    char tag[80];
    int number = 1;
    do {
        snprintf(tag, sizeof tag, "%s %d", stem, number++);
    } while (sp_map_find(&taken, sp_hash_text(tag) | 1));
    sp_map_deinit(&taken);
    return sp_arena_strdup(edit->arena, tag);
}
