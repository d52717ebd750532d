#include "game/effects/effects.h"

#include "ecs/query.h"
#include "game/force_field/force_field.h"
#include "physics/physics.h"
#include "scene/mesh.h"
#include "scene/placement.h"

/// In metres: the Radius of the ExplosionForce that the preset suits as it is.
static const double preset_blast_radius = 6;

static const double scorch_seconds = 90;

const sp_decal sp_scorch_mark = {
    .shape = SP_SHAPE_OF_SCORCH,
    .color = {0.07, 0.06, 0.06, 0.9},
    .size = {2, 2},
    .depth = 0.3,
};

static void run_emitters(sp_world *world, double dt)
{
    for (sp_query q = SP_QUERY(world, &sp_particle_emitter_component, &sp_placement_component); sp_query_next(&q);) {
        sp_particle_emitter *emitter = q.items[0];
        const sp_placement *placement = q.items[1];
        bool is_on = emitter->emitting && !placement->hidden;
        if (is_on && !emitter->has_burst) {
            sp_effects_add_burst(world, emitter, &placement->pose, emitter->burst);
        }
        emitter->has_burst = is_on;
        if (is_on && emitter->style.rate > 0) {
            sp_effects_add_flow(world, emitter, &placement->pose, sp_node_id(world, q.entity), dt);
        }
    }
}

static void show_explosion(sp_world *world, const sp_explosion *blast)
{
    sp_particle_emitter fireball = *sp_particle_preset_of(SP_PARTICLES_EXPLOSION);
    double scale = sp_clamp(blast->radius / preset_blast_radius, 0.05, 8);
    fireball.style.scale = scale;
    sp_effects_add_burst(world, &fireball, &(sp_pose){blast->position, SP_QUAT_IDENTITY, {1, 1, 1}}, fireball.burst);

    sp_filter only_ground = {.ignore_kinds = SP_BODY_MOVABLE};
    sp_vec3 above = sp_vec3_add_scaled(blast->position, SP_UP, 0.2);
    sp_hit ground;
    if (sp_physics_ray(world, above, sp_vec3_add_scaled(blast->position, SP_UP, -3 * scale), only_ground, &ground)) {
        sp_decal scorch = sp_scorch_mark;
        scorch.size = (sp_vec2){5.5 * scale, 5.5 * scale};
        sp_effects_add_mark(world, &scorch, ground.point, ground.normal, scorch_seconds);
    }
}

void sp_effects_update(sp_world *world, const sp_tick *tick)
{
    run_emitters(world, tick->dt);
    sp_event_reader reader = sp_events_read(world, &sp_explosion_event, tick->events);
    for (const sp_explosion *blast; (blast = sp_event_next(&reader)) != NULL;) {
        // One that pulls is no fireball, and a Hidden one is a mere push.
        const sp_placement *placement = sp_get(world, sp_node_find(world, blast->entity), &sp_placement_component);
        if (blast->force >= 0 && blast->radius > 0 && !(placement && placement->hidden)) {
            show_explosion(world, blast);
        }
    }
    sp_effects_follow_vehicles(world, tick);
    sp_effects_settle(world, tick->dt);
    sp_effects_list_waters(world, tick);
}

static bool has_own_look(const sp_world *world, sp_entity root)
{
    for (sp_entity entity = root; !sp_entity_is_null(entity); entity = sp_node_next(world, root, entity)) {
        if (sp_has(world, entity, &sp_mesh_component) || sp_has(world, entity, &sp_water_component)) {
            return true;
        }
    }
    return false;
}

static void list_water(sp_world *world, sp_effects *effects, sp_entity entity, const sp_water_surface *surface)
{
    const sp_buoyancy_volume *volume = sp_get(world, entity, &sp_buoyancy_volume_component);
    sp_pool_of_water water = {entity, *surface};
    water.surface.half_size = volume ? volume->half_size : surface->half_size;
    sp_array_push(&effects->waters, water);
}

void sp_effects_list_waters(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    sp_effects *effects = sp_resource_modify(world, &sp_effects_resource);
    effects->waters.count = 0;
    for (sp_query q = SP_QUERY(world, &sp_water_component); sp_query_next(&q);) {
        list_water(world, effects, q.entity, q.items[0]);
    }
    for (sp_query q = SP_QUERY(world, &sp_buoyancy_volume_component); sp_query_next(&q);) {
        if (!has_own_look(world, q.entity)) {
            list_water(world, effects, q.entity, sp_water_component.type.defaults);
        }
    }
}
