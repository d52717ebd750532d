#include "game/save/progress.h"

#include <sprawl/interior.h>

#include "core/text.h"
#include "ecs/query.h"
#include "ecs/worlds.h"
#include "game/common/blip.h"
#include "game/common/control.h"
#include "game/common/health.h"
#include "game/common/notices.h"
#include "game/door/passage.h"
#include "game/mission/beacon.h"
#include "scene/node.h"
#include "scene/transform.h"

#define RING_RADIUS 0.8

typedef struct save_point {
    double reach;
    char *prompt;
    bool is_enabled, shows_marker;
    sp_color color;
} save_point;

static const sp_field point_fields[] = {
    SP_FIELD(save_point, reach, "Reach", .unit = "m", SP_RANGE(0, 1e4), .doc = "How near the player must be."),
    SP_FIELD(save_point, prompt, "Prompt", .flags = SP_FIELD_MENDS, .doc = "In place of \"Save the game\"."),
    SP_FIELD(save_point, is_enabled, "Enabled", .doc = "If false, it has no ring and cannot be used."),
    SP_FIELD(save_point, shows_marker, "ShowMarker", .doc = "A ring glows on the ground."),
    SP_FIELD(save_point, color, "Color", .doc = "Of that ring."),
};

static const save_point point_defaults = {
    .reach = 2, .is_enabled = true, .shows_marker = true, .color = {0.3, 0.95, 0.55, 1}};

static const sp_blip point_blip = {.kind = SP_BLIP_SAVE_POINT, .is_visible = true};

const sp_component sp_save_point_component = {
    .type = SP_TYPE(save_point, "SavePoint", point_fields, .defaults = &point_defaults,
                    .doc = "Interact opens the menu of save slots here."),
    .needs = (const sp_need[]){{&sp_blip_component, &point_blip}, {0}},
};

void sp_save_points_update(sp_world *world, const sp_tick *tick)
{
    if (world != sp_worlds_shown(world) || sp_count(world, &sp_save_point_component) == 0) {
        return;
    }
    sp_entity player = sp_passage_player(world);
    sp_vec3 feet = sp_transform_world_position(world, player);
    const save_point *near = NULL;
    for (sp_query q = SP_QUERY(world, &sp_save_point_component); sp_query_next(&q);) {
        const save_point *point = q.items[0];
        sp_vec3 position = sp_transform_world_position(world, q.entity);
        if (point->is_enabled && point->shows_marker) {
            sp_beacon_show(world, sp_node_id(world, q.entity), "save",
                           &(sp_beacon){position, RING_RADIUS, point->color});
        }
        near = point->is_enabled && sp_vec3_distance(feet, position) <= point->reach ? point : near;
    }
    if (!near || sp_entity_is_null(player) || sp_is_dead(world, player) || sp_control_is_locked(world) ||
        sp_interior_is_fading(world)) {
        return;
    }
    if (sp_tick_pressed(tick, SP_ACTION_INTERACT)) {
        ((sp_progress *)sp_resource_modify(world, &sp_progress_resource))->wants_menu = true;
    } else {
        sp_notice_post(world, SP_NOTICE_PROMPT, sp_is_empty(near->prompt) ? "Save the game" : near->prompt, 0);
    }
}
