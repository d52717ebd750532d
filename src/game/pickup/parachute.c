// A parachute: Jump opens it in a fall, the move controls steer it, and landing uses it up.
#include "game/pickup/parts.h"

#include "ecs/defer.h"
#include "ecs/query.h"
#include "game/character/character.h"
#include "game/character/figure.h"
#include "game/common/heading.h"
#include "game/common/health.h"
#include "game/common/intent.h"
#include "game/common/seat.h"
#include "game/sound/sound.h"
#include "scene/mesh.h"

#define LEAST_FALL 5.0   // m/s; a jump on the level lands sooner.
#define OPENING_TIME 0.7 // s
#define BRAKING_RATE 3.5 // Of the easing towards its glide, per second.
#define BANKING_RATE 4.0 // The same for its lean.
#define MOST_BANK 0.35   // rad
#define DRIFTING 0.45    // The share of GlideSpeed that it keeps when it is not steered.
#define HARNESS 1.45     // m above the feet of a person of the usual height.

typedef struct parachute {
    double sink_speed, glide_speed, turn_rate_deg;
    bool is_open;
    double spread, bank;
} parachute;

static const sp_field parachute_fields[] = {
    SP_FIELD(parachute, sink_speed, "SinkSpeed", .unit = "m/s", SP_RANGE(0.1, 100), .doc = "How fast it comes down."),
    SP_FIELD(parachute, glide_speed, "GlideSpeed", .unit = "m/s", SP_RANGE(0, 100),
             .doc = "How fast it goes forward while it is steered."),
    SP_FIELD(parachute, turn_rate_deg, "TurnRate", .unit = "degrees/s", SP_RANGE(1, 1000), .doc = "How fast it turns."),
    SP_FIELD(parachute, is_open, "IsOpen", .flags = SP_FIELD_STATE, .doc = "Setting it in the air opens it."),
    SP_FIELD(parachute, spread, "Spread", .flags = SP_FIELD_STATE, SP_RANGE(0, 1), .doc = "How far it has filled."),
    SP_FIELD(parachute, bank, "Bank", .flags = SP_FIELD_STATE, SP_RANGE(-1, 1), .doc = "How far it leans to the left."),
};

static const parachute parachute_defaults = {.sink_speed = 4.5, .glide_speed = 9, .turn_rate_deg = 75};

/// Unregistered: the transient child that shows it.
static const sp_component canopy_component = {.type = {.name = "Canopy", .size = sizeof(sp_entity)}};

static void fold(sp_world *world, sp_entity entity, const sp_component *component)
{
    (void)component;
    const sp_entity *canopy = sp_get(world, entity, &canopy_component);
    const sp_figure *figure = sp_get(world, entity, &sp_figure_component);
    if (figure && figure->act == SP_ACT_HANG) {
        sp_figure_act(world, entity, SP_ACT_NONE);
    }
    if (canopy) {
        sp_world_delete_entity(world, *canopy);
        sp_remove(world, entity, &canopy_component);
    }
}

const sp_component sp_parachute_component = {
    .type = SP_TYPE(parachute, "Parachute", parachute_fields, .defaults = &parachute_defaults,
                    .doc = "A character opens it with Jump while falling. It goes on landing."),
    .on_remove = fold,
};

static void glide(sp_world *world, sp_entity entity, parachute *chute, sp_move_intent *intent, double dt)
{
    double heading = sp_heading_of(sp_transform_world_pose(world, entity).rotation);
    double effort = fmin(hypot(intent->direction.x, intent->direction.z), 1);
    double aside = effort > 0 ? sp_wrap_angle(atan2(intent->direction.x, intent->direction.z) - heading) : 0;
    chute->bank = sp_lerp(chute->bank, sp_clamp(1.5 * aside, -1, 1) * effort, sp_ease(BANKING_RATE, dt));
    chute->spread = fmin(chute->spread + dt / OPENING_TIME, 1);
    heading += chute->bank * sp_radians(chute->turn_rate_deg) * dt;
    sp_transform_set_world_rotation(world, entity, sp_quat_from_axis(SP_UP, heading));

    sp_character *character = sp_modify(world, entity, &sp_character_component);
    sp_vec3 wanted = sp_vec3_scale(sp_heading_forward(heading), chute->glide_speed * sp_lerp(DRIFTING, 1, effort));
    wanted.y = -chute->sink_speed;
    character->velocity = sp_vec3_lerp(character->velocity, wanted, sp_ease(BRAKING_RATE * chute->spread, dt));
    character->velocity.y -= character->gravity * chute->spread * dt;
    *intent = (sp_move_intent){0}; // So that it does not also steer as in a jump.
    sp_figure_act(world, entity, SP_ACT_HANG);
}

void sp_parachutes_update(sp_world *world, const sp_tick *tick)
{
    for (sp_query q = SP_QUERY(world, &sp_parachute_component, &sp_character_component, &sp_move_intent_component);
         sp_query_next(&q);) {
        parachute *chute = q.items[0];
        const sp_character *character = q.items[1];
        sp_move_intent *intent = q.items[2];
        bool can_hang = !character->is_grounded && !character->is_swimming && !sp_is_dead(world, q.entity) &&
                        !sp_has(world, q.entity, &sp_seated_component) && !sp_has(world, q.entity, &sp_limp_component);
        if (!chute->is_open && can_hang && intent->jump && character->velocity.y < -LEAST_FALL) {
            chute->is_open = true;
            sp_one_shot rustle = sp_one_shot_of("builtin:canopy", NULL);
            sp_event_emit(world, &sp_one_shot_event, &rustle);
        }
        if (chute->is_open && can_hang) {
            glide(world, q.entity, chute, intent, tick->dt);
        } else if (chute->is_open) {
            sp_defer_remove(world, q.entity, &sp_parachute_component);
        }
    }
}

static sp_entity canopy_of(sp_world *world, sp_entity entity)
{
    const sp_entity *known = sp_get(world, entity, &canopy_component);
    if (known && sp_world_is_alive(world, *known)) {
        return *known;
    }
    sp_entity canopy = sp_node_spawn_transient(world, entity, "Canopy");
    sp_mesh mesh = sp_mesh_defaults;
    mesh.file_path = (char *)"builtin:parachute";
    sp_add(world, canopy, &sp_mesh_component, &mesh);
    sp_add(world, entity, &canopy_component, &canopy);
    return canopy;
}

void sp_parachutes_show(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    for (sp_query q = SP_QUERY(world, &sp_parachute_component, &sp_character_component); sp_query_next(&q);) {
        const parachute *chute = q.items[0];
        if (!chute->is_open) {
            fold(world, q.entity, NULL);
            continue;
        }
        double size = ((const sp_character *)q.items[1])->height / 1.8;
        double width = size * sp_lerp(0.1, 1, sp_ease_between(chute->spread, 0.2, 1));
        sp_pose owner = SP_POSE_IDENTITY;
        owner.scale = sp_transform_world_pose(world, q.entity).scale;
        sp_transform *transform = sp_modify(world, canopy_of(world, q.entity), &sp_transform_component);
        transform->local = (sp_pose){
            sp_pose_unapply(&owner, (sp_vec3){0, HARNESS * size, 0}),
            sp_quat_from_axis((sp_vec3){0, 0, 1}, -MOST_BANK * chute->bank),
            sp_pose_unapply(&owner, (sp_vec3){width, size * sp_lerp(0.2, 1, fmin(2 * chute->spread, 1)), width}),
        };
    }
}
