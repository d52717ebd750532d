#include "game/vehicle/headlights.h"

#include "scene/light.h"
#include "scene/node.h"
#include "scene/transform.h"

/// One wide beam stands for both lamps, at half the cost.
static const sp_spot_light beam = {
    .light = {.color = {1, 0.95, 0.82, 1}, .intensity = 9, .radius = 42, .only_at_night = true},
    .angle_deg = 34,
    .softness = 0.8,
};

/// So low that a wall ahead gets only the beam's faint upper edge, and does not dazzle.
static const double dip_deg = 17;

/// Unregistered; on the vehicle.
typedef struct headlights {
    sp_entity beam;
} headlights;

static void put_out(sp_world *world, sp_entity vehicle, const sp_component *component)
{
    sp_world_delete_entity(world, ((const headlights *)sp_get(world, vehicle, component))->beam);
}

static const sp_component headlights_component = {
    .type = {.name = "Headlights", .size = sizeof(headlights)},
    .on_remove = put_out,
};

void sp_headlights_switch(sp_world *world, sp_entity vehicle, bool on, double drop)
{
    const sp_bodywork *bodywork = sp_get(world, vehicle, &sp_bodywork_component);
    if (!on || !bodywork) {
        sp_remove(world, vehicle, &headlights_component);
        return;
    }
    if (sp_has(world, vehicle, &headlights_component)) {
        return;
    }
    // Higher than the lamps themselves, since light that grazes the road hardly shows on it.
    const sp_bounds *body = &bodywork->body;
    sp_vec3 nose = {sp_bounds_centre(body).x, fmin(body->max.y, body->min.y + 0.9) - drop, body->max.z};
    sp_entity light = sp_node_spawn_transient(world, vehicle, "Headlights");
    sp_transform *transform = sp_modify(world, light, &sp_transform_component);
    transform->local.position = nose;
    transform->local.rotation = sp_quat_look((sp_vec3){0, -tan(sp_radians(dip_deg)), 1});
    sp_add(world, light, &sp_spot_light_component, &beam);
    sp_add(world, vehicle, &headlights_component, &(headlights){light});
}
