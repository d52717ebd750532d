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

static const sp_point_light siren_glare = {.intensity = 5, .radius = 13, .only_at_night = true};
static const sp_color siren_red = {1, 0.1, 0.08, 1};
static const sp_color siren_blue = {0.12, 0.3, 1, 1};

static void put_out(sp_world *world, sp_entity vehicle, const sp_component *component)
{
    sp_world_delete_entity(world, *(const sp_entity *)sp_get(world, vehicle, component));
}

/// Both are unregistered, and on the vehicle. Each holds the entity of its light.
static const sp_component headlights_component = {
    .type = {.name = "Headlights", .size = sizeof(sp_entity)},
    .on_remove = put_out,
};

static const sp_component siren_component = {
    .type = {.name = "SirenLight", .size = sizeof(sp_entity)},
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
    sp_add(world, vehicle, &headlights_component, &light);
}

void sp_siren_light_switch(sp_world *world, sp_entity vehicle, bool on, bool is_red)
{
    const sp_bodywork *bodywork = sp_get(world, vehicle, &sp_bodywork_component);
    if (!on || !bodywork || bodywork->lamps[SP_LAMP_SIREN_RED] == SP_NO_MATERIAL) {
        sp_remove(world, vehicle, &siren_component);
        return;
    }
    double height = bodywork->body.max.y + 1;
    if (!sp_has(world, vehicle, &siren_component)) {
        sp_entity light = sp_node_spawn_transient(world, vehicle, "Siren light");
        sp_add(world, light, &sp_point_light_component, &siren_glare);
        sp_add(world, vehicle, &siren_component, &light);
    }
    sp_point_light *light =
        sp_modify(world, *(const sp_entity *)sp_get(world, vehicle, &siren_component), &sp_point_light_component);
    if (light) {
        light->color = is_red ? siren_red : siren_blue;
        light->offset = (sp_vec3){is_red ? 0.6 : -0.6, height, 0};
    }
}
