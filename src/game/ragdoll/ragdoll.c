// The component, and the ways in which a character comes to be thrown.
#include "game/ragdoll/doll.h"

#include "core/hash.h"
#include "ecs/query.h"
#include "game/character/character.h"
#include "game/common/health.h"
#include "game/force_field/force_field.h"
#include "physics/physics.h"
#include "scene/transform.h"

/// What a blow leaves the far end of a body of its speed, for each metre between: so a bumper sweeps the legs away.
#define LAG_PER_METRE 0.4

/// A ragdoll that is slower than this, in m/s, may be laid to rest early to make room for another.
#define NEARLY_STILL 1.5

/// How fast the limbs flail, in rad/s for each m/s of the throw. Without it, a body would fly as stiff as a statue.
#define FLAILING 1.2
#define MOST_FLAILING 12.0

/// Of a limb from its character's position, in metres.
#define LONGEST_REACH 3.0

static const sp_field limb_fields[] = {
    SP_FIELD(sp_limb, position, "Position", .doc = "Of its joint, from the character.", .unit = "m",
             SP_RANGE(-1e4, 1e4)),
    SP_FIELD(sp_limb, rotation, "Rotation", .doc = "From the character's."),
    SP_FIELD(sp_limb, velocity, "Velocity", .doc = "In the world.", .unit = "m/s",
             SP_RANGE(-SP_SPEED_LIMIT, SP_SPEED_LIMIT)),
    SP_FIELD(sp_limb, angular_velocity, "AngularVelocity", .doc = "In the world.", .unit = "rad/s",
             SP_RANGE(-SP_SPEED_LIMIT, SP_SPEED_LIMIT)),
};

static const sp_limb limb_defaults = {.rotation = {0, 0, 0, 1}};
static const sp_type limb_type =
    SP_TYPE(sp_limb, "RagdollLimb", limb_fields, .defaults = &limb_defaults, .doc = "One of a ragdoll's bodies.");
static const sp_field limb_item = SP_STRUCT_ITEM(sp_limb, &limb_type);

static const char *const state_names[] = {"FALLING", "RESTING", "RISING", NULL};

static const sp_field ragdoll_fields[] = {
    SP_FIELD(sp_ragdoll, stays_down, "StaysDown", .doc = "It does not get up, even if it is alive."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_ragdoll, state, "State", .names = state_names, .flags = SP_FIELD_STATE,
                .doc = "It has bodies only while it is FALLING."),
    SP_FIELD(sp_ragdoll, seconds, "Time", .flags = SP_FIELD_STATE, .unit = "s", SP_RANGE(0, 1e3),
             .doc = "How long it has been falling, or rising."),
    SP_FIELD(sp_ragdoll, still_seconds, "StillTime", .flags = SP_FIELD_STATE, .unit = "s", SP_RANGE(0, 1e3),
             .doc = "How long it has lain still in its fall."),
    SP_LIST_FIELD(sp_ragdoll, limbs, "Limbs", .item = &limb_item, .max_count = SP_LIMB_COUNT, .flags = SP_FIELD_STATE,
                  .doc = "The pelvis, trunk and head; then both halves of each arm and leg, the left first."),
};

static const sp_ragdoll ragdoll_defaults = {0};

static void remove_doll(sp_world *world, sp_entity entity, const sp_component *component)
{
    (void)component;
    sp_remove(world, entity, &sp_doll_component);
}

const sp_component sp_ragdoll_component = {
    .type = SP_TYPE(sp_ragdoll, "Ragdoll", ragdoll_fields, .defaults = &ragdoll_defaults,
                    .doc = "A character is limp for as long as it has this. It goes once the character has got up."),
    .on_remove = remove_doll,
};

int sp_ragdolls_count_falling(const sp_world *world)
{
    int count = 0;
    for (sp_query q = SP_QUERY(world, &sp_doll_component); sp_query_next(&q);) {
        count += !sp_entity_is_null(((const sp_doll *)q.items[0])->bodies[0]);
    }
    return count;
}

static bool make_room(sp_world *world)
{
    if (sp_ragdolls_count_falling(world) < SP_MAX_FALLING_RAGDOLLS) {
        return true;
    }
    for (sp_query q = SP_QUERY(world, &sp_doll_component, &sp_ragdoll_component); sp_query_next(&q);) {
        sp_doll *doll = q.items[0];
        sp_ragdoll *ragdoll = q.items[1];
        if (!sp_entity_is_null(doll->bodies[0]) && ragdoll->seconds > 2 && ragdoll->limbs.count > 0 &&
            sp_vec3_length(ragdoll->limbs.items[SP_LIMB_PELVIS].velocity) < NEARLY_STILL) {
            ragdoll->state = SP_RAGDOLL_RESTING;
            sp_doll_disembody(world, doll);
            return true;
        }
    }
    return false;
}

/// From -1 to 1 along each axis, and always the same for one seed.
static sp_vec3 scatter(uint64_t seed)
{
    uint64_t bits = sp_hash_mix(seed);
    sp_vec3 bytes = {(double)(bits & 255), (double)(bits >> 8 & 255), (double)(bits >> 16 & 255)};
    return sp_vec3_sub(sp_vec3_scale(bytes, 2.0 / 255), (sp_vec3){1, 1, 1});
}

/// `struck` is where the blow fell, or NULL if it moves all parts alike.
static bool throw_at(sp_world *world, sp_entity character, sp_vec3 velocity, const sp_vec3 *struck)
{
    const sp_doll *known = sp_get(world, character, &sp_doll_component);
    bool is_falling = known && !sp_entity_is_null(known->bodies[0]);
    if (!sp_has(world, character, &sp_character_component) || !(is_falling || make_room(world))) {
        return false;
    }
    sp_ragdoll *ragdoll = sp_add(world, character, &sp_ragdoll_component, NULL);
    if (ragdoll->state == SP_RAGDOLL_RISING) { // It starts afresh from how it stands.
        ragdoll->limbs.count = 0;
    }
    if (!sp_doll_of(world, character)) {
        sp_remove(world, character, &sp_ragdoll_component);
        return false;
    }
    velocity = sp_vec3_scale(velocity, fmin(SP_FASTEST_THROW / sp_vec3_length(velocity), 1));
    sp_pose stance = sp_doll_stance(world, character);
    double flailing = fmin(1 + FLAILING * sp_vec3_length(velocity), MOST_FLAILING);
    uint64_t seed = sp_hash_combine(sp_node_id(world, character), (uint64_t)sp_simulation_of(world)->tick);
    SP_EACH (sp_limb, limb, &ragdoll->limbs) {
        limb->angular_velocity = sp_vec3_scale(scatter(seed++), flailing);
        double above = struck ? sp_pose_apply(&stance, limb->position).y - struck->y : 0;
        limb->velocity = sp_vec3_scale(velocity, sp_clamp(1 - LAG_PER_METRE * above, 0.4, 1.1));
        limb->velocity.y = velocity.y;
    }
    ragdoll->state = SP_RAGDOLL_FALLING;
    ragdoll->seconds = ragdoll->still_seconds = 0;
    sp_doll_embody(world, character);
    return true;
}

bool sp_ragdoll_throw(sp_world *world, sp_entity character, sp_vec3 velocity)
{
    return isfinite(sp_vec3_length(velocity)) && throw_at(world, character, velocity, NULL);
}

static void throw_the_killed(sp_world *world, const sp_harm *cause)
{
    sp_entity victim = sp_node_find(world, cause->target);
    const sp_character *character = sp_get(world, victim, &sp_character_component);
    bool is_limp = sp_has(world, victim, &sp_limp_component);
    if (character && !is_limp && (cause->kind == SP_HARM_VEHICLE || cause->kind == SP_HARM_BLAST)) {
        sp_vec3 velocity = sp_vec3_scale(cause->impulse, 1 / character->mass);
        throw_at(world, victim, sp_vec3_length(velocity) > 0 ? velocity : character->velocity,
                 sp_vec3_length(cause->point) > 0 ? &cause->point : NULL);
    }
}

/// One at rest has no bodies for the blast to push. A falling one has had the whole impulse on each, as if every limb
/// were a person, so its bodies are made again from the fields.
static void blow_away(sp_world *world, const sp_explosion *blast)
{
    for (sp_query q = SP_QUERY(world, &sp_ragdoll_component, &sp_character_component); sp_query_next(&q);) {
        const sp_ragdoll *ragdoll = q.items[0];
        sp_vec3 outwards = sp_vec3_sub(sp_transform_world_position(world, q.entity), blast->position);
        double share = fmax(1 - sp_vec3_length(outwards) / blast->radius, 0);
        double speed = blast->force * share / ((const sp_character *)q.items[1])->mass;
        if (fabs(speed) > 1 && ragdoll->limbs.count > 0) {
            sp_vec3 way = sp_vec3_normalize(sp_vec3_add(sp_vec3_normalize(outwards), SP_UP));
            throw_at(world, q.entity, sp_vec3_add_scaled(ragdoll->limbs.items[0].velocity, way, speed), NULL);
        } else if (sp_has(world, q.entity, &sp_doll_component) &&
                   sp_vec3_length(outwards) < blast->radius + LONGEST_REACH) {
            sp_doll_disembody(world, sp_modify(world, q.entity, &sp_doll_component));
        }
    }
}

/// Makes bodies for one that has been loaded, given the component, or moved by a script. One that cannot be a ragdoll
/// loses it; one for which there is no room waits.
static void make_ready(sp_world *world, sp_entity character)
{
    const sp_doll *doll = sp_doll_of(world, character);
    if (!doll) {
        sp_remove(world, character, &sp_ragdoll_component);
        return;
    }
    if (!sp_has(world, character, &sp_bodiless_component)) {
        sp_character_set_bodiless(world, character, true);
    }
    if (((const sp_ragdoll *)sp_get(world, character, &sp_ragdoll_component))->state != SP_RAGDOLL_FALLING) {
        sp_doll_disembody(world, sp_modify(world, character, &sp_doll_component));
    } else if (sp_entity_is_null(doll->bodies[0])
                   ? make_room(world)
                   : !sp_vec3_equal(doll->position, sp_transform_world_position(world, character))) {
        sp_doll_embody(world, character);
    }
}

void sp_ragdolls_pre_step(sp_world *world, const sp_tick *tick)
{
    if (tick) {
        sp_event_reader blasts = sp_events_read(world, &sp_explosion_event, tick->events);
        for (const sp_explosion *blast; (blast = sp_event_next(&blasts)) != NULL;) {
            blow_away(world, blast);
        }
        sp_event_reader deaths = sp_events_read(world, &sp_died_event, tick->events);
        for (const sp_harm *cause; (cause = sp_event_next(&deaths)) != NULL;) {
            throw_the_killed(world, cause);
        }
    }
    for (sp_query q = SP_QUERY(world, &sp_ragdoll_component); sp_query_next(&q);) {
        make_ready(world, q.entity);
    }
}

SP_FUNCTION(throw_function, out[0].boolean = sp_ragdoll_throw(call->world, in[0].entity, in[1].vec3),
            .name = "Ragdoll.Throw", .cost = 5000,
            .doc = "Throws a character as a ragdoll; one that is alive gets up again. False if it sits in a vehicle "
                   "or has no humanoid rig, or if too many are in the air.",
            .params = {{"character", SP_SLOT_ENTITY}, {"velocity", SP_SLOT_VEC3}},
            .results = {{"thrown", SP_SLOT_BOOL}});

const sp_function *const sp_ragdoll_functions[] = {&throw_function, NULL};
