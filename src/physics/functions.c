#include "physics/functions.h"

#include <sprawl/physics.h>

#include "physics/surface.h"

enum {
    QUERY_COST = 200,
    PUSH_COST = 50,
    USUAL_OVERLAPS = 64,
};

// clang-format off
#define ENTITY {"entity", SP_SLOT_ENTITY}
#define WAY {"from", SP_SLOT_VEC3}, {"to", SP_SLOT_VEC3}
#define IGNORED {"ignore", SP_SLOT_ANY_ENTITY, .optional = true}, {"ignoreLayers", SP_SLOT_VALUE, .optional = true}
#define HIT {{"entity", SP_SLOT_ENTITY, .optional = true}, {"point", SP_SLOT_VEC3}, {"normal", SP_SLOT_VEC3}, \
             {"distance", SP_SLOT_NUMBER}}
// clang-format on

/// Reads the two IGNORED arguments, which start at `in`.
static bool take_ignored(sp_call *call, const sp_slot *in, sp_physics_ignore *ignore)
{
    *ignore = (sp_physics_ignore){.entity = in[0].entity};
    const sp_value *layers = &in[1].value;
    bool ok = layers->kind == SP_VALUE_NIL || sp_value_has_children(layers);
    for (uint32_t i = 0; ok && layers->kind != SP_VALUE_NIL && i < layers->count; i++) {
        const sp_value *layer = &layers->items[i];
        ok = layer->kind == SP_VALUE_INT && layer->integer >= 0 && layer->integer < SP_LAYER_COUNT;
        ignore->layers |= ok ? 1U << layer->integer : 0;
    }
    return ok ||
           sp_fail(call->err, SP_ERR_RANGE, "ignoreLayers must be a list of layers from 0 to %d", SP_LAYER_COUNT - 1);
}

typedef enum probe {
    RAY,
    SPHERE,
    BOX,
    CAPSULE,
} probe;

static void cast(sp_call *call, probe kind)
{
    static const size_t ignored_at[] = {[RAY] = 2, [SPHERE] = 3, [BOX] = 3, [CAPSULE] = 4};
    const sp_slot *in = call->in;
    sp_physics_ignore ignore;
    sp_physics_hit hit = {0};
    if (!take_ignored(call, in + ignored_at[kind], &ignore)) {
        return;
    }
    if (kind == RAY) {
        sp_physics_raycast(call->world, in[0].vec3, in[1].vec3, ignore, &hit, call->err);
    } else if (kind == SPHERE) {
        sp_physics_sweep_sphere(call->world, in[0].vec3, in[1].vec3, in[2].number, ignore, &hit, call->err);
    } else if (kind == BOX) {
        sp_physics_sweep_box(call->world, in[0].vec3, in[1].vec3, in[2].vec3, ignore, &hit, call->err);
    } else {
        sp_physics_sweep_capsule(call->world, in[0].vec3, in[1].vec3, in[2].number, in[3].number, ignore, &hit,
                                 call->err);
    }
    call->out[0].entity = hit.entity;
    call->out[1].vec3 = hit.point;
    call->out[2].vec3 = hit.normal;
    call->out[3].number = hit.distance;
}

static void overlap(sp_call *call, probe kind)
{
    const sp_slot *in = call->in;
    sp_physics_ignore ignore;
    bool ok = take_ignored(call, in + 2, &ignore);
    for (size_t capacity = 0, count = USUAL_OVERLAPS; ok && count > capacity;) {
        capacity = count;
        sp_entity *found = sp_arena_alloc(call->arena, capacity * sizeof *found);
        ok = kind == BOX ? sp_physics_overlap_box(call->world, in[0].vec3, in[1].vec3, ignore, found, capacity, &count,
                                                  call->err)
                         : sp_physics_overlap_sphere(call->world, in[0].vec3, in[1].number, ignore, found, capacity,
                                                     &count, call->err);
        call->out[0].entities = (struct sp_entity_span){found, count};
        call->cost += ok ? PUSH_COST * count : 0;
    }
}

SP_FUNCTION(raycast, cast(call, RAY), .name = "Physics.Raycast", .cost = QUERY_COST,
            .doc = "The first solid on the way; the entity is nil if there is none. It passes through triggers, "
                   "through `ignore`, and through the layers listed.",
            .params = {WAY, IGNORED}, .results = HIT);

SP_FUNCTION(sweep_sphere, cast(call, SPHERE), .name = "Physics.SweepSphere", .cost = QUERY_COST,
            .doc = "Like Raycast, for a ball whose centre goes that way.",
            .params = {WAY, {"radius", SP_SLOT_NUMBER}, IGNORED}, .results = HIT);

SP_FUNCTION(sweep_box, cast(call, BOX), .name = "Physics.SweepBox", .cost = QUERY_COST,
            .doc = "Like Raycast, for a box along the world's axes.",
            .params = {WAY, {"halfSize", SP_SLOT_VEC3}, IGNORED}, .results = HIT);

SP_FUNCTION(sweep_capsule, cast(call, CAPSULE), .name = "Physics.SweepCapsule", .cost = QUERY_COST,
            .doc = "Like Raycast, for an upright capsule. `height` leaves out its round ends.",
            .params = {WAY, {"radius", SP_SLOT_NUMBER}, {"height", SP_SLOT_NUMBER}, IGNORED}, .results = HIT);

SP_FUNCTION(overlap_sphere, overlap(call, SPHERE), .name = "Physics.OverlapSphere", .cost = QUERY_COST,
            .doc = "The solids that reach into a ball, in the scene's order.",
            .params = {{"centre", SP_SLOT_VEC3}, {"radius", SP_SLOT_NUMBER}, IGNORED},
            .results = {{"entities", SP_SLOT_ENTITIES}});

SP_FUNCTION(overlap_box, overlap(call, BOX), .name = "Physics.OverlapBox", .cost = QUERY_COST,
            .doc = "The same for a box along the world's axes.",
            .params = {{"centre", SP_SLOT_VEC3}, {"halfSize", SP_SLOT_VEC3}, IGNORED},
            .results = {{"entities", SP_SLOT_ENTITIES}});

SP_FUNCTION(add_force, sp_physics_add_force(call->world, in[0].entity, in[1].vec3, NULL, call->err),
            .name = "Physics.AddForce", .cost = PUSH_COST,
            .doc = "Pushes a body's centre throughout the next step, in newtons.",
            .params = {ENTITY, {"force", SP_SLOT_VEC3}});

SP_FUNCTION(add_force_at, sp_physics_add_force(call->world, in[0].entity, in[1].vec3, &in[2].vec3, call->err),
            .name = "Physics.AddForceAt", .cost = PUSH_COST,
            .doc = "The same at a point of the world, which may turn it too.",
            .params = {ENTITY, {"force", SP_SLOT_VEC3}, {"point", SP_SLOT_VEC3}});

SP_FUNCTION(add_impulse, sp_physics_add_impulse(call->world, in[0].entity, in[1].vec3, NULL, call->err),
            .name = "Physics.AddImpulse", .cost = PUSH_COST,
            .doc = "Changes a body's velocity at once, by the impulse over its mass.",
            .params = {ENTITY, {"impulse", SP_SLOT_VEC3}});

SP_FUNCTION(add_impulse_at, sp_physics_add_impulse(call->world, in[0].entity, in[1].vec3, &in[2].vec3, call->err),
            .name = "Physics.AddImpulseAt", .cost = PUSH_COST,
            .doc = "The same at a point of the world, which may spin it too.",
            .params = {ENTITY, {"impulse", SP_SLOT_VEC3}, {"point", SP_SLOT_VEC3}});

SP_FUNCTION(add_torque, sp_physics_add_torque(call->world, in[0].entity, in[1].vec3, call->err),
            .name = "Physics.AddTorque", .cost = PUSH_COST,
            .doc = "Turns a body about the world's axes throughout the next step, in newton metres.",
            .params = {ENTITY, {"torque", SP_SLOT_VEC3}});

SP_FUNCTION(set_hinge_motor, sp_joint_set_hinge_motor(call->world, in[0].entity, in[1].number, in[2].number, call->err),
            .name = "Joint.SetHingeMotor", .doc = "Runs a HingeJoint's motor, in rad/s, with that MaxMotorImpulse.",
            .params = {ENTITY, {"velocity", SP_SLOT_NUMBER}, {"impulse", SP_SLOT_NUMBER}});

SP_FUNCTION(set_slider_motor,
            sp_joint_set_slider_motor(call->world, in[0].entity, in[1].number, in[2].number, call->err),
            .name = "Joint.SetSliderMotor", .doc = "Runs a SliderJoint's motor, in m/s, with that MaxMotorForce.",
            .params = {ENTITY, {"velocity", SP_SLOT_NUMBER}, {"force", SP_SLOT_NUMBER}});

SP_FUNCTION(break_joint, sp_joint_break_joint(call->world, in[0].entity, call->err), .name = "Joint.BreakJoint",
            .doc = "Removes the entity's joints, with a JointBroken event for each.", .params = {ENTITY});

const sp_function *const sp_physics_functions[] = {
    &raycast,     &sweep_sphere,    &sweep_box,        &sweep_capsule, &overlap_sphere,
    &overlap_box, &add_force,       &add_force_at,     &add_impulse,   &add_impulse_at,
    &add_torque,  &set_hinge_motor, &set_slider_motor, &break_joint,   NULL,
};
