#include "game/character/figure.h"

#include "anim/gaits.h"
#include "anim/holder.h"
#include "core/text.h"
#include "ecs/changes.h"
#include "ecs/query.h"
#include "game/character/character.h"
#include "game/common/intent.h"
#include "game/common/seat.h"
#include "scene/camera.h"
#include "scene/transform.h"

#define MOVE_FIELD(move, name, what) SP_FIELD(sp_figure, clips[move], name, .doc = "The clip for " what ".")

static const char *const act_names[] = {"NONE", "TALK", "ATTACK", "HURT", "DEATH", "SURRENDER", "HANG", NULL};

static const sp_field figure_fields[] = {
    MOVE_FIELD(SP_MOVE_IDLE, "IdleAnim", "standing still"),
    MOVE_FIELD(SP_MOVE_WALK, "WalkAnim", "its slowest gait"),
    MOVE_FIELD(SP_MOVE_RUN, "RunAnim", "its middle gait"),
    MOVE_FIELD(SP_MOVE_SPRINT, "SprintAnim", "its fastest gait"),
    MOVE_FIELD(SP_MOVE_JUMP, "JumpAnim", "leaving the ground, played once"),
    MOVE_FIELD(SP_MOVE_FALL, "FallAnim", "a long fall"),
    MOVE_FIELD(SP_MOVE_LAND, "LandAnim", "landing on the spot, played once"),
    MOVE_FIELD(SP_MOVE_SWIM, "SwimAnim", "swimming"),
    MOVE_FIELD(SP_MOVE_TREAD, "TreadAnim", "treading water"),
    MOVE_FIELD(SP_MOVE_DRIVE, "DriveAnim", "sitting in a vehicle"),
    MOVE_FIELD(SP_MOVE_SLUMP, "SlumpAnim", "dying in a seat, played once and held"),
    MOVE_FIELD(SP_MOVE_AIM, "AimAnim", "aiming, played from the waist up"),
    MOVE_FIELD(SP_MOVE_TALK, "TalkAnim", "talking"),
    MOVE_FIELD(SP_MOVE_ATTACK, "AttackAnim", "a punch, played once"),
    MOVE_FIELD(SP_MOVE_HURT, "HurtAnim", "being hurt, played once"),
    MOVE_FIELD(SP_MOVE_DEATH, "DeathAnim", "dying, played once and held"),
    MOVE_FIELD(SP_MOVE_SURRENDER, "SurrenderAnim", "being arrested, played once and held"),
    MOVE_FIELD(SP_MOVE_HANG, "HangAnim", "hanging from a parachute"),
    SP_FIELD(sp_figure, fade_seconds, "FadeTime", .unit = "s", SP_RANGE(0, SP_MAX_FADE_SECONDS),
             .doc = "How long one of these takes to blend into another."),
    SP_FIELD(sp_figure, enabled, "Enabled", .doc = "If false, its model plays only what its Mesh or a script says."),
    SP_FIELD(sp_figure, is_aiming, "IsAiming", .flags = SP_FIELD_STATE, .doc = "True while it shows AimAnim."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_figure, act, "Act", .names = act_names, .flags = SP_FIELD_STATE,
                .doc = "The clip that it shows in place of its gaits, while it is on foot."),
};

static const sp_figure figure_defaults = {.fade_seconds = 0.18, .enabled = true};

const sp_component sp_figure_component = {
    .type = SP_TYPE(sp_figure, "CharacterAnimation", figure_fields, .defaults = &figure_defaults,
                    .doc = "The clips that show what a character does. For one that is left empty, it takes the "
                           "model's own clip of such a name, or else the starter kit's."),
    .tracked = true,
};

/// The first word is the starter kit's name for it.
static const char *const keywords[SP_MOVE_COUNT] = {
    [SP_MOVE_IDLE] = "idle stand standing survey",
    [SP_MOVE_WALK] = "walk walking",
    [SP_MOVE_RUN] = "run running jog jogging",
    [SP_MOVE_SPRINT] = "sprint sprinting",
    [SP_MOVE_JUMP] = "jump jumping",
    [SP_MOVE_FALL] = "fall falling",
    [SP_MOVE_LAND] = "land landing",
    [SP_MOVE_SWIM] = "swim swimming",
    [SP_MOVE_TREAD] = "tread treading",
    [SP_MOVE_DRIVE] = "drive driving",
    [SP_MOVE_SLUMP] = "slump slumping",
    [SP_MOVE_AIM] = "aim aiming",
    [SP_MOVE_TALK] = "talk talking",
    [SP_MOVE_ATTACK] = "punch punching attack",
    [SP_MOVE_HURT] = "hurt hit",
    [SP_MOVE_DEATH] = "death die dying dead",
    [SP_MOVE_SURRENDER] = "surrender",
    [SP_MOVE_HANG] = "hang hanging parachute",
};

/// Below this, in m/s, it counts as keeping still.
static const double creeping = 0.3;

/// It shows a fall once it drops this fast, in m/s; a jump on the level lands sooner.
static const double falling = 6;

/// How far the waist turns for an aim, in radians, and how far back in each tick without one.
static const double most_bend = 0.8;
static const double most_twist = 1.3;
static const double relaxing = 0.1;

/// Its clips, each looked up when it is first wanted.
typedef struct repertoire {
    sp_entity holder;
    uint32_t binding;
    sp_move moves[SP_MOVE_COUNT];
} repertoire;

static void deinit_repertoire(void *component)
{
    for (sp_figure_move move = 0; move < SP_MOVE_COUNT; move++) {
        free(((repertoire *)component)->moves[move].name);
    }
}

static const sp_component repertoire_component = {
    .type = {.name = "Repertoire", .size = sizeof(repertoire)},
    .deinit = deinit_repertoire,
};

/// Its animator's turn, while that is distant. Being tiny, it is quick to go through for a crowd.
static const sp_component distant_component = {.type = {.name = "Distant", .size = sizeof(uint8_t)}};

static const sp_resource changes_resource = {.type = {.size = sizeof(sp_change_cursor)}};

typedef struct performer {
    sp_world *world;
    sp_entity entity;
    const sp_character *character;
    const sp_figure *figure;
    repertoire *repertoire;
    sp_animator *animator;
} performer;

static const sp_move *move_of(const performer *p, sp_figure_move which)
{
    sp_move *move = &p->repertoire->moves[which];
    if (!move->name) {
        *move = sp_move_find(p->world, p->repertoire->holder, p->figure->clips[which], keywords[which]);
    }
    return move;
}

static void warn_of_size(const performer *p)
{
    const sp_rig *rig = p->animator->rig;
    double scale = fabs(sp_transform_world_pose(p->world, p->repertoire->holder).scale.y);
    double height = (rig->model->bounds.max.y - rig->model->bounds.min.y) * scale;
    if (rig->humanoid.is_whole && height > 0 && fabs(log(height / p->character->height)) > log(1.4)) {
        char *message = sp_format("%s stands %.3g m tall, but GtaCharacter.Height is %g; a Transform.Scale of %.3g "
                                  "would fit it",
                                  rig->path, height, p->character->height, scale * p->character->height / height);
        sp_animation_warn(p->world, p->entity, message);
        free(message);
    }
}

/// False if it has no model that could move.
static bool take_stage(performer *p)
{
    p->repertoire = sp_modify(p->world, p->entity, &repertoire_component);
    sp_entity holder = p->repertoire ? p->repertoire->holder : SP_NO_ENTITY;
    p->animator = sp_has(p->world, holder, &sp_animator_component) ? sp_animator_of(p->world, holder) : NULL;
    if (p->repertoire && p->animator && p->animator->binding == p->repertoire->binding) {
        return true;
    }
    holder = sp_model_holder(p->world, p->entity);
    const sp_mesh *mesh = sp_get(p->world, holder, &sp_mesh_component);
    const sp_rig *rig = mesh ? sp_rig_of(p->world, mesh->file_path) : NULL;
    if (!rig || rig->model->frames.count == 1) {
        sp_remove(p->world, p->entity, &repertoire_component);
        return false;
    }
    p->animator = sp_animator_of(p->world, holder);
    p->repertoire = sp_add(p->world, p->entity, &repertoire_component, &(repertoire){holder, p->animator->binding});
    p->animator->turn = (uint8_t)sp_node_id(p->world, p->entity);
    warn_of_size(p);
    return true;
}

static bool shows(const performer *p, sp_figure_move which)
{
    return sp_gaits_show(p->animator, move_of(p, which));
}

static void hold(const performer *p, sp_figure_move which, bool loops)
{
    sp_gaits_hold(p->animator, move_of(p, which), loops, p->figure->fade_seconds);
}

static void travel(const performer *p, double speed, double dt)
{
    move_of(p, SP_MOVE_RUN);
    move_of(p, SP_MOVE_SPRINT);
    double scale = fmax(fabs(sp_transform_world_pose(p->world, p->repertoire->holder).scale.z), 1e-9);
    sp_gaits_travel(p->animator, move_of(p, SP_MOVE_IDLE), move_of(p, SP_MOVE_WALK), speed / scale, dt,
                    p->figure->fade_seconds);
}

static bool is_landing(const performer *p)
{
    const sp_track *leader = sp_animator_leader(p->animator, SP_LAYER_GAIT);
    bool may_be_airborne = leader && (!leader->loop || p->repertoire->moves[SP_MOVE_FALL].name);
    if (!may_be_airborne || !move_of(p, SP_MOVE_LAND)->cue.motion) {
        return false;
    }
    return shows(p, SP_MOVE_LAND) ? !leader->finished : !leader->loop || shows(p, SP_MOVE_FALL);
}

/// Getting out is a cut, as getting in is. A fade would show it sitting on air beside the door.
static void cut_from_seat(const performer *p)
{
    const sp_track *leader = sp_animator_leader(p->animator, SP_LAYER_GAIT);
    if (leader && leader->fade_seconds == 0 && (shows(p, SP_MOVE_DRIVE) || shows(p, SP_MOVE_SLUMP))) {
        p->animator->has_run = false;
    }
}

static void show_seated(const performer *p)
{
    bool slumps = p->figure->act == SP_ACT_DEATH && move_of(p, SP_MOVE_SLUMP)->cue.motion;
    sp_gaits_hold(p->animator, move_of(p, slumps ? SP_MOVE_SLUMP : SP_MOVE_DRIVE), !slumps, 0);
}

/// Only someone who aims goes one way and faces another.
static bool is_backing(const performer *p)
{
    if (!p->figure->is_aiming) {
        return false;
    }
    sp_vec3 forward = sp_quat_rotate(sp_transform_world_pose(p->world, p->entity).rotation, (sp_vec3){0, 0, 1});
    return sp_vec3_dot(forward, p->character->velocity) < -creeping;
}

static void show_body(const performer *p, double dt)
{
    const sp_character *character = p->character;
    double speed = hypot(character->velocity.x, character->velocity.z);
    // Stepping off a kerb is no jump.
    bool is_airborne = !character->is_grounded && (character->velocity.y > 1 || character->air_seconds > 0.25);
    if (sp_has(p->world, p->entity, &sp_seated_component)) {
        show_seated(p);
        return;
    }
    cut_from_seat(p);
    sp_act act = p->figure->act;
    sp_figure_move acted = SP_MOVE_TALK + act - SP_ACT_TALK;
    if (act != SP_ACT_NONE && move_of(p, acted)->cue.motion) {
        hold(p, acted, act == SP_ACT_TALK || act == SP_ACT_HANG);
    } else if (character->is_swimming && character->climb_seconds == 0) {
        hold(p, sp_vec3_length(character->velocity) > 2 * creeping ? SP_MOVE_SWIM : SP_MOVE_TREAD, true);
    } else if (is_airborne && character->velocity.y < -falling && move_of(p, SP_MOVE_FALL)->cue.motion) {
        hold(p, SP_MOVE_FALL, true);
    } else if (is_airborne || character->climb_seconds > 0) {
        hold(p, SP_MOVE_JUMP, false);
    } else if (speed < creeping && is_landing(p)) {
        hold(p, SP_MOVE_LAND, false);
    } else {
        travel(p, is_backing(p) ? -speed : speed, dt);
    }
}

/// Bends and twists the waist, from where the legs point to where it aims.
static void turn_to_aim(const performer *p, sp_vec3 direction)
{
    sp_quat to_own = sp_quat_inverse(sp_transform_world_pose(p->world, p->entity).rotation);
    sp_vec3 own = sp_quat_rotate(to_own, direction);
    bool is_given = sp_vec3_length(own) > 0;
    p->animator->upper_pitch = sp_clamp(-atan2(own.y, hypot(own.x, own.z)), -most_bend, most_bend);
    p->animator->upper_yaw = is_given ? sp_clamp(atan2(own.x, own.z), -most_twist, most_twist) : 0;
}

/// A clip that a script plays on the upper body, such as a shot, goes first; the aim comes back after it.
static void show_aim(const performer *p)
{
    const sp_move_intent *intent = sp_get(p->world, p->entity, &sp_move_intent_component);
    bool aims = p->figure->enabled && intent && intent->aim && !p->character->is_swimming;
    const sp_move *aim = aims ? move_of(p, SP_MOVE_AIM) : NULL;
    if (aim && aim->cue.motion && !sp_animator_leader(p->animator, SP_LAYER_UPPER)) {
        sp_track track = {.layer = SP_LAYER_UPPER, .speed = aim->cue.speed, .goal = 1, .loop = true};
        track.fade_seconds = p->figure->fade_seconds;
        sp_animator_add_track(p->animator, track, aim->name, &aim->cue);
    } else if (!aims && p->figure->is_aiming) {
        sp_animator_release(p->animator, SP_LAYER_UPPER, p->figure->fade_seconds);
    }
    if (aims) {
        turn_to_aim(p, intent->aim_direction);
    } else {
        p->animator->upper_pitch = sp_approach(p->animator->upper_pitch, 0, relaxing);
        p->animator->upper_yaw = sp_approach(p->animator->upper_yaw, 0, relaxing);
    }
    if (aims != p->figure->is_aiming) {
        ((sp_figure *)sp_modify(p->world, p->entity, &sp_figure_component))->is_aiming = aims;
    }
}

/// Someone so far off is a few pixels tall, and with no capsule does nothing sudden.
static bool is_distant(const performer *p, sp_vec3 eye)
{
    const sp_animation_settings *settings = sp_resource_get(p->world, &sp_animation_settings_resource);
    double distance = sp_vec3_distance(sp_transform_world_position(p->world, p->entity), eye);
    return settings->full_rate_distance > 0 && distance > 2 * settings->full_rate_distance &&
           sp_has(p->world, p->entity, &sp_bodiless_component);
}

static void perform(performer *p, const sp_tick *tick, sp_vec3 eye, bool was_distant)
{
    if (!take_stage(p)) {
        return;
    }
    bool has_turn = tick && sp_is_distant_turn(sp_simulation_of(p->world)->tick, p->animator->turn);
    if (has_turn) {
        p->animator->is_distant = is_distant(p, eye);
    }
    if (p->animator->is_distant && !was_distant) {
        sp_add(p->world, p->entity, &distant_component, &p->animator->turn);
    } else if (!p->animator->is_distant && was_distant) {
        sp_remove(p->world, p->entity, &distant_component);
    }
    if (tick && p->animator->is_distant && !has_turn) {
        return;
    }
    if (p->figure->enabled) {
        show_body(p, tick ? tick->dt * (p->animator->is_distant ? SP_DISTANT_TICKS : 1) : 0);
    } else {
        sp_animator_release(p->animator, SP_LAYER_GAIT, p->figure->fade_seconds);
    }
    show_aim(p);
}

void sp_figures_update(sp_world *world, const sp_tick *tick)
{
    sp_models_update(world, tick);
    sp_change_cursor *cursor = sp_resource_modify(world, &changes_resource);
    for (sp_entity entity; sp_changes_next(world, &sp_figure_component, cursor, &entity);) {
        sp_remove(world, entity, &repertoire_component);
    }
    const sp_pool *distant = sp_world_pool(world, &distant_component);
    sp_vec3 eye = sp_view_blend(world, 1).position;
    int now = sp_simulation_of(world)->tick;
    for (sp_query q = SP_QUERY(world, &sp_character_component, &sp_figure_component); sp_query_next(&q);) {
        const uint8_t *turn = sp_pool_get(distant, q.entity);
        if (!tick || !turn || sp_is_distant_turn(now, *turn)) {
            perform(&(performer){world, q.entity, q.items[0], q.items[1]}, tick, eye, turn != NULL);
        }
    }
    sp_changes_skip(world, &sp_figure_component, cursor);
}

void sp_figure_act(sp_world *world, sp_entity character, sp_act act)
{
    const sp_figure *figure = sp_get(world, character, &sp_figure_component);
    if (figure && figure->act != act) {
        ((sp_figure *)sp_modify(world, character, &sp_figure_component))->act = act;
    }
}

bool sp_figure_can_drive(sp_world *world, sp_entity character)
{
    sp_models_update(world, NULL);
    performer p = {world, character, sp_get(world, character, &sp_character_component),
                   sp_get(world, character, &sp_figure_component)};
    return p.character && p.figure && p.figure->enabled && take_stage(&p) && move_of(&p, SP_MOVE_DRIVE)->cue.motion;
}
