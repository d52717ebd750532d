#include "app/features.h"

#include "scene/camera.h"
#include "scene/light.h"
#include "scene/mesh.h"
#include "scene/placement.h"
#include "scene/transform.h"

/// Scene files list an entity's components in this order.
static const sp_component *const components[] = {
    &sp_transform_component, &sp_hidden_component, &sp_mesh_component, &sp_camera_component, &sp_point_light_component,
};

static const sp_resource *const sections[] = {
    &sp_simulation_resource,
    &sp_sky_resource,
};

static const sp_system systems[] = {
    {"placement", sp_placement_update},
    {"view", sp_view_update},
};

void sp_features_register(sp_registry *registry)
{
    for (size_t i = 0; i < SP_COUNT(components); i++) {
        sp_registry_add(registry, components[i], NULL);
    }
    for (size_t i = 0; i < SP_COUNT(sections); i++) {
        sp_registry_add_section(registry, sections[i]);
    }
}

void sp_features_start(sp_world *world)
{
    sp_placement_update(world, NULL);
    sp_view_update(world, NULL);
}

void sp_features_step(sp_world *world, sp_tick tick)
{
    sp_schedule_run(world, systems, SP_COUNT(systems), tick);
}
