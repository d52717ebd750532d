#include "game/mission/trigger.h"

#include <sprawl/cutscene.h>
#include <sprawl/interior.h>

#include "core/log.h"
#include "ecs/query.h"
#include "game/character/character.h"
#include "game/common/blip.h"
#include "game/common/control.h"
#include "game/common/health.h"
#include "game/common/notices.h"
#include "game/door/party.h"
#include "game/door/passage.h"
#include "game/mission/beacon.h"
#include "game/mission/mission.h"
#include "physics/physics.h"
#include "physics/rays.h"
#include "scene/transform.h"

#define TITLE_SECONDS 3.0

enum {
    BODY_SAMPLES = 9,
};

/// The player, or the vehicle that they sit in, as a capsule.
typedef struct visitor {
    sp_entity player;
    sp_vec3 position, from, to;
    double radius;
} visitor;

/// Its own, or else one around its other colliders. That one is scaled already, so `scale` becomes 1.
static bool find_box(const sp_world *world, sp_entity body, sp_box_collider *box, sp_vec3 *scale)
{
    const sp_box_collider *own = sp_get(world, body, &sp_box_collider_component);
    if (own) {
        *box = *own;
        return true;
    }
    *scale = (sp_vec3){1, 1, 1};
    return sp_physics_own_bounds(world, body, &box->offset, &box->half_size);
}

static visitor find_visitor(sp_world *world)
{
    visitor v = {.player = sp_passage_player(world)};
    sp_entity body = sp_party_leader(world, v.player);
    sp_pose pose = sp_transform_world_pose(world, body);
    v.position = v.from = v.to = pose.position;
    const sp_character *character = sp_get(world, body, &sp_character_component);
    sp_box_collider box;
    if (character) {
        v.radius = character->radius;
        v.from.y += character->radius;
        v.to.y += character->height - character->radius;
    } else if (find_box(world, body, &box, &pose.scale)) {
        sp_vec3 along = {0, 0, fmax(box.half_size.z - box.half_size.x, 0)};
        v.radius = fabs(box.half_size.x * pose.scale.x);
        v.from = sp_pose_apply(&pose, sp_vec3_sub(box.offset, along));
        v.to = sp_pose_apply(&pose, sp_vec3_add(box.offset, along));
    }
    return v;
}

static double radius_of(const sp_mission_trigger *trigger, const sp_pose *pose)
{
    return trigger->radius * fmax(fabs(pose->scale.x), fmax(fabs(pose->scale.y), fabs(pose->scale.z)));
}

static double distance_to_shape(const sp_mission_trigger *trigger, const sp_pose *pose, sp_vec3 point)
{
    if (trigger->shape == SP_TRIGGER_SPHERE) {
        return sp_vec3_distance(point, pose->position) - radius_of(trigger, pose);
    }
    sp_vec3 local = sp_pose_unapply(pose, point);
    sp_vec3 half = trigger->half_size;
    sp_vec3 nearest = {sp_clamp(local.x, -half.x, half.x), sp_clamp(local.y, -half.y, half.y),
                       sp_clamp(local.z, -half.z, half.z)};
    return sp_vec3_distance(point, sp_pose_apply(pose, nearest));
}

static bool holds(const sp_mission_trigger *trigger, const sp_pose *pose, const visitor *v)
{
    if (trigger->type == SP_TRIGGER_APPROACH) {
        return sp_vec3_distance(v->position, pose->position) <= trigger->approach_radius;
    }
    for (int i = 0; i < BODY_SAMPLES; i++) {
        if (distance_to_shape(trigger, pose, sp_vec3_lerp(v->from, v->to, i / (BODY_SAMPLES - 1.0))) <= v->radius) {
            return true;
        }
    }
    return false;
}

const char *sp_trigger_mission(const sp_mission_trigger *trigger)
{
    return sp_or_empty(sp_is_empty(trigger->mission) ? trigger->display_name : trigger->mission);
}

static bool is_open(const sp_world *world, const sp_mission_trigger *trigger)
{
    if (!trigger->is_enabled || (trigger->fires_once && trigger->has_fired) ||
        !(sp_is_empty(trigger->prerequisite) || sp_mission_is_completed(world, trigger->prerequisite))) {
        return false;
    }
    return trigger->action != SP_START_MISSION ||
           (!sp_mission_get_active(world) &&
            (trigger->is_repeatable || !sp_mission_is_completed(world, sp_trigger_mission(trigger))));
}

static void show(sp_world *world, sp_entity entity, const sp_mission_trigger *trigger, const sp_pose *pose)
{
    bool shows = is_open(world, trigger);
    sp_blip *blip = sp_modify(world, entity, &sp_blip_component);
    if (blip) {
        blip->is_visible = shows && trigger->shows_blip;
    }
    if (blip && !blip->label && !sp_is_empty(trigger->display_name)) {
        blip->label = sp_strdup(trigger->display_name);
    }
    if (shows && trigger->shows_marker) {
        sp_vec3 half = sp_vec3_mul(trigger->half_size, pose->scale);
        double radius = trigger->shape == SP_TRIGGER_BOX ? fmin(fabs(half.x), fabs(half.z)) : radius_of(trigger, pose);
        sp_beacon_show(world, sp_node_id(world, entity), "trigger",
                       &(sp_beacon){pose->position, radius, trigger->color});
    }
}

static bool act(sp_world *world, sp_entity entity, const sp_mission_trigger *trigger, sp_entity player, sp_error *err)
{
    switch (trigger->action) {
    case SP_START_MISSION:
        sp_notice_post(world, SP_NOTICE_TITLE, trigger->display_name, TITLE_SECONDS);
        return sp_mission_start(world, sp_trigger_mission(trigger), err);
    case SP_TRIGGER_CUTSCENE:
        return sp_cutscene_play(world, trigger->cutscene, err);
    case SP_SHOW_MESSAGE:
        sp_notice_post(world, SP_NOTICE_MESSAGE, trigger->message, trigger->message_seconds);
        return true;
    case SP_USE_DOOR:
        return sp_door_use(world, trigger->door ? sp_node_find(world, trigger->door) : entity, player, err);
    default:
        return !sp_is_empty(trigger->script) || sp_fail(err, SP_ERR_NOT_FOUND, "it has no ScriptName");
    }
}

static void fire(sp_world *world, sp_entity entity, sp_entity player)
{
    sp_mission_trigger *trigger = sp_modify(world, entity, &sp_mission_trigger_component);
    trigger->has_fired = trigger->is_spent = true;
    char *script = trigger->action == SP_RUN_SCRIPT ? trigger->script : NULL;
    sp_event_emit(world, &sp_mission_triggered_event,
                  &(sp_triggering){sp_node_id(world, entity), sp_node_id(world, player), script});
    sp_error err;
    if (!act(world, entity, trigger, player, &err)) {
        sp_log_warn("MISSION", "the trigger \"%s\" does nothing: %s", sp_node_tag(world, entity), err.message);
    }
}

static void offer(sp_world *world, sp_entity entity, sp_entity player, const sp_tick *tick)
{
    const sp_mission_trigger *trigger = sp_get(world, entity, &sp_mission_trigger_component);
    if (!trigger || !is_open(world, trigger)) {
        return;
    }
    if (sp_tick_pressed(tick, SP_ACTION_INTERACT)) {
        fire(world, entity, player);
    } else {
        const char *words = sp_is_empty(trigger->prompt) ? trigger->display_name : trigger->prompt;
        sp_notice_post(world, SP_NOTICE_PROMPT, sp_is_empty(words) ? "Use" : words, 0);
    }
}

void sp_mission_triggers_update(sp_world *world, const sp_tick *tick)
{
    if (world != sp_worlds_shown(world) || sp_count(world, &sp_mission_trigger_component) == 0) {
        return;
    }
    visitor v = find_visitor(world);
    bool can_act = !sp_entity_is_null(v.player) && !sp_is_dead(world, v.player) && !sp_control_is_locked(world) &&
                   !sp_interior_is_fading(world);
    sp_entity entered = SP_NO_ENTITY;
    sp_entity nearest = SP_NO_ENTITY;
    double least = INFINITY;
    for (sp_query q = SP_QUERY(world, &sp_mission_trigger_component); sp_query_next(&q);) {
        sp_mission_trigger *trigger = q.items[0];
        sp_pose pose = sp_transform_world_pose(world, q.entity);
        show(world, q.entity, trigger, &pose);
        if (!can_act) {
            continue;
        }
        // One that opens with the player in it waits for them to come again.
        bool is_inside = holds(trigger, &pose, &v);
        trigger->is_spent = is_inside && (trigger->is_spent || !is_open(world, trigger));
        double distance = sp_vec3_distance(v.position, pose.position);
        if (is_inside && trigger->type != SP_TRIGGER_INTERACT && !trigger->is_spent) {
            entered = sp_entity_is_null(entered) ? q.entity : entered; // Any other has its turn in a later tick.
        } else if (is_inside && trigger->type == SP_TRIGGER_INTERACT && is_open(world, trigger) && distance < least) {
            nearest = q.entity;
            least = distance;
        }
    }
    if (!sp_entity_is_null(entered)) {
        fire(world, entered, v.player);
    }
    bool interact_retries = sp_missions_of(world)->offer_seconds > 0;
    if (!interact_retries) {
        offer(world, nearest, v.player, tick);
    }
}
