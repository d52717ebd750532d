// What cars give off: smoke and fire when damaged, sparks in a crash, and smoke and marks from sliding tyres.
#include "game/effects/effects.h"

#include "core/hash.h"
#include "ecs/query.h"
#include "game/vehicle/vehicle.h"
#include "game/vehicle/wreck.h"
#include "physics/physics.h"
#include "scene/placement.h"
#include "scene/sky.h"

static const double smoking_damage = 0.5;

/// The change of a vehicle's speed, in m/s, from which a contact throws sparks.
static const double sparking_jolt = 3;

static const double least_skid = 0.05;
static const double smoking_skid = 0.4;

/// In metres. A track grows by stretches of the first length, and a tyre that has gone the second has jumped.
static const double skid_stretch = 0.35;
static const double skid_jump = 4;
static const double tyre_width = 0.22;

/// Unregistered; on a vehicle while any of its tyres slides.
typedef struct tracks {
    sp_vec3 ends[SP_MAX_WHEELS];
    bool is_laying[SP_MAX_WHEELS];
} tracks;

static const sp_component tracks_component = {.type = {.name = "Tracks", .size = sizeof(tracks)}};

static void show_damage(sp_world *world, sp_entity entity, double damage, double dt)
{
    const sp_placement *placement = sp_get(world, entity, &sp_placement_component);
    sp_chassis chassis;
    if (!placement || placement->hidden || !sp_vehicle_chassis(world, entity, &chassis)) {
        return;
    }
    const sp_wreck *wreck = sp_get(world, entity, &sp_wreck_component);
    if (wreck && wreck->seconds >= SP_WRECK_SMOKE_SECONDS) {
        return;
    }
    bool burns = damage >= 1 && !(wreck && wreck->seconds >= SP_WRECK_FIRE_SECONDS);
    sp_particle_emitter emitter = *sp_particle_preset_of(burns ? SP_PARTICLES_FIRE : SP_PARTICLES_SMOKE);
    if (!burns) {
        double grey = sp_lerp(0.9, 0.2, (damage - smoking_damage) / (1 - smoking_damage));
        emitter.style.start_color = (sp_color){grey, grey, grey, 0.7};
        emitter.style.end_color = (sp_color){0.3 + 0.6 * grey, 0.3 + 0.6 * grey, 0.3 + 0.6 * grey, 0};
        emitter.style.rate = 20;
        emitter.style.lifetime = 2;
        emitter.style.scale = 0.7;
    } else {
        emitter.style.area = (sp_vec3){0.45, 0.03, 0.35};
        emitter.style.smoke = 0.85;
        emitter.style.scale = 1.15;
    }
    sp_vec3 bonnet = sp_vec3_add(chassis.box.offset, sp_vec3_mul(chassis.box.half_size, (sp_vec3){0, 0.2, 0.65}));
    sp_vec3 position = sp_vec3_add(placement->pose.position, sp_quat_rotate(placement->pose.rotation, bonnet));
    sp_effects_add_flow(world, &emitter, &(sp_pose){position, SP_QUAT_IDENTITY, {1, 1, 1}},
                        sp_hash_combine(sp_node_id(world, entity), SP_MAX_WHEELS), dt);
}

/// On a wet road it is spray.
static void smoke_tyre(sp_world *world, sp_vec3 position, uint64_t source, double dt)
{
    sp_particle_emitter emitter = *sp_particle_preset_of(SP_PARTICLES_SMOKE);
    emitter.offset.y = 0.15;
    emitter.style.rate = 40;
    emitter.style.lifetime = 1.3;
    emitter.style.spread_deg = 70;
    emitter.style.scale = 0.75;
    emitter.style.start_size = 1;
    emitter.style.end_size = 3;
    emitter.style.start_color = (sp_color){0.95, 0.95, 0.96, sp_sky_of(world)->wetness > 0.3 ? 0.08 : 0.22};
    emitter.style.end_color = (sp_color){0.95, 0.95, 0.96, 0};
    sp_effects_add_flow(world, &emitter, &(sp_pose){position, SP_QUAT_IDENTITY, {1, 1, 1}}, source, dt);
}

static void lay_track(sp_world *world, tracks *laid, size_t wheel, const sp_wheel_state *state)
{
    bool was_laying = laid->is_laying[wheel];
    laid->is_laying[wheel] = state->skid > least_skid && state->road_is_still;
    double length = sp_vec3_distance(laid->ends[wheel], state->road_point);
    if (was_laying && length < skid_stretch) {
        return;
    }
    if (was_laying && laid->is_laying[wheel] && length < skid_jump) {
        double darkness = sqrt(state->skid) * (1 - 0.75 * sp_sky_of(world)->wetness);
        sp_effects_add_skid(world, &(sp_skid){laid->ends[wheel], state->road_point, state->road_normal, tyre_width,
                                              darkness, sp_simulation_of(world)->seconds});
    }
    laid->ends[wheel] = state->road_point;
}

static void show_tyres(sp_world *world, sp_entity entity, const sp_vehicle *vehicle, double dt)
{
    bool slides = false;
    SP_EACH (const sp_wheel_state, state, &vehicle->wheel_states) {
        slides |= state->skid > least_skid;
    }
    if (!slides) {
        sp_remove(world, entity, &tracks_component);
        return;
    }
    tracks *laid = sp_add(world, entity, &tracks_component, NULL);
    for (size_t i = 0; i < vehicle->wheel_states.count && i < SP_MAX_WHEELS; i++) {
        const sp_wheel_state *state = &vehicle->wheel_states.items[i];
        lay_track(world, laid, i, state);
        if (state->skid > smoking_skid) {
            smoke_tyre(world, state->road_point, sp_hash_combine(sp_node_id(world, entity), i), dt);
        }
    }
}

/// 0 for what is no vehicle.
static double jolt_of(const sp_world *world, sp_id id, double impulse)
{
    sp_entity entity = sp_node_find(world, id);
    sp_motion motion;
    bool counts = sp_has(world, entity, &sp_vehicle_component) && sp_physics_motion(world, entity, &motion);
    return counts ? impulse * motion.inverse_mass : 0;
}

static void show_crash(sp_world *world, const sp_contact *contact)
{
    double jolt =
        fmax(jolt_of(world, contact->first, contact->impulse), jolt_of(world, contact->second, contact->impulse));
    if (jolt > sparking_jolt) {
        sp_particle_emitter sparks = *sp_particle_preset_of(SP_PARTICLES_SPARKS);
        sparks.style.spread_deg = 95;
        sparks.style.speed = fmin(5 + jolt / 2, 12);
        sparks.style.area = (sp_vec3){0.3, 0.15, 0.3};
        sp_effects_add_burst(world, &sparks, &(sp_pose){contact->point, SP_QUAT_IDENTITY, {1, 1, 1}},
                             (int)fmin(7 * jolt, 90));
    }
}

void sp_effects_follow_vehicles(sp_world *world, const sp_tick *tick)
{
    if (sp_count(world, &sp_vehicle_component) == 0) {
        return;
    }
    for (sp_query q = SP_QUERY(world, &sp_vehicle_component); sp_query_next(&q);) {
        const sp_vehicle *vehicle = q.items[0];
        if (vehicle->damage >= smoking_damage) {
            show_damage(world, q.entity, vehicle->damage, tick->dt);
        }
        show_tyres(world, q.entity, vehicle, tick->dt);
    }
    sp_event_reader reader = sp_events_read(world, &sp_contact_event, tick->events);
    for (const sp_contact *contact; (contact = sp_event_next(&reader)) != NULL;) {
        show_crash(world, contact);
    }
}
