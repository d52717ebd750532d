// The one-shots that other features' events make: impacts, explosions, doors and thunder.
#include "game/sound/emitter.h"

#include "game/character/character.h"
#include "game/common/seat.h"
#include "game/force_field/force_field.h"
#include "game/vehicle/vehicle.h"
#include "game/weather/weather.h"
#include "physics/physics.h"

#define SPEED_OF_SOUND 343.0 // m/s

/// How much a contact changes a body's speed, in m/s.
#define FAINTEST_JOLT 0.8
#define CRASHING_JOLT 6.0
#define LOUDEST_JOLT 9.0

#define NEAREST_THUNDER 500.0 // m

sp_surface_material sp_material_heard(const sp_world *world, sp_entity entity)
{
    const sp_surface *surface = sp_get(world, entity, &sp_surface_component);
    if (surface) {
        return surface->material;
    }
    return sp_has(world, entity, &sp_vehicle_component) ? SP_SURFACE_METAL : SP_SURFACE_CONCRETE;
}

static double inverse_mass_of(const sp_world *world, sp_entity entity)
{
    sp_motion motion;
    return sp_physics_motion(world, entity, &motion) ? motion.inverse_mass : 0;
}

static const char *impact_file(const sp_world *world, sp_entity entity, double jolt)
{
    if (jolt > CRASHING_JOLT && sp_has(world, entity, &sp_vehicle_component)) {
        return "builtin:crash";
    }
    switch (sp_material_heard(world, entity)) {
    case SP_SURFACE_WOOD:
        return "builtin:impact_wood";
    case SP_SURFACE_METAL:
        return "builtin:impact_metal";
    default:
        return "builtin:impact_thud";
    }
}

/// The lighter body is the one that is heard.
static void add_impact(const sp_world *world, const sp_contact *contact, uint64_t number, sp_one_shots *shots)
{
    sp_entity first = sp_node_find(world, contact->first);
    sp_entity second = sp_node_find(world, contact->second);
    sp_entity lighter = inverse_mass_of(world, first) >= inverse_mass_of(world, second) ? first : second;
    double inverse_mass = inverse_mass_of(world, lighter);
    double jolt = contact->impulse * inverse_mass;
    bool is_run_over = sp_has(world, first, &sp_vehicle_component) || sp_has(world, second, &sp_vehicle_component);
    if (jolt < FAINTEST_JOLT || (sp_has(world, lighter, &sp_character_component) && !(is_run_over && jolt > 4))) {
        return;
    }
    double heft = sp_clamp(-log10(inverse_mass) / 3, 0, 1); // From a kilogram to a tonne.
    sp_random chance = {number};
    sp_one_shot shot = sp_one_shot_of(impact_file(world, lighter, jolt), &contact->point);
    shot.volume = sqrt(fmin(jolt / LOUDEST_JOLT, 1)) * sp_lerp(0.45, 1, heft);
    shot.pitch = sp_lerp(1.4, 0.9, heft) * sp_random_range(&chance, 0.9, 1.1);
    shot.min_distance = sp_lerp(3, 10, heft);
    shot.max_distance = sp_lerp(30, 120, heft);
    sp_array_push(shots, shot);
}

static void add_explosion(const sp_explosion *explosion, sp_one_shots *shots)
{
    sp_one_shot shot = sp_one_shot_of("builtin:explosion", &explosion->position);
    shot.pitch = sp_clamp(1.25 - explosion->radius / 40, 0.7, 1.25);
    shot.min_distance = 10 + explosion->radius;
    shot.max_distance = 150 + 20 * explosion->radius;
    sp_array_push(shots, shot);
}

static void add_doors(const sp_world *world, sp_event_reader reader, sp_one_shots *shots)
{
    for (const sp_boarding *boarding; (boarding = sp_event_next(&reader)) != NULL;) {
        sp_entity vehicle = sp_node_find(world, boarding->vehicle);
        if (!sp_entity_is_null(vehicle)) {
            sp_vec3 position = sp_position_heard(world, vehicle, 1);
            sp_one_shot shot = sp_one_shot_of("builtin:door", &position);
            shot.min_distance = 5;
            sp_array_push(shots, shot);
        }
    }
}

static void add_thunder(const sp_lightning *lightning, sp_one_shots *shots)
{
    double nearness = NEAREST_THUNDER / fmax(lightning->distance, NEAREST_THUNDER);
    sp_one_shot shot = sp_one_shot_of("builtin:thunder", NULL);
    shot.category = SP_SOUND_AMBIANCE;
    shot.delay = lightning->distance / SPEED_OF_SOUND;
    shot.volume = sqrt(nearness);
    shot.pitch = sp_lerp(0.6, 1.1, nearness);
    sp_array_push(shots, shot);
}

static void list_automatic(const sp_world *world, sp_event_span events, sp_one_shots *shots)
{
    sp_event_reader reader = sp_events_read(world, &sp_contact_event, events);
    for (const sp_contact *contact; (contact = sp_event_next(&reader)) != NULL;) {
        add_impact(world, contact, reader.number, shots);
    }
    reader = sp_events_read(world, &sp_explosion_event, events);
    for (const sp_explosion *explosion; (explosion = sp_event_next(&reader)) != NULL;) {
        add_explosion(explosion, shots);
    }
    reader = sp_events_read(world, &sp_lightning_event, events);
    for (const sp_lightning *lightning; (lightning = sp_event_next(&reader)) != NULL;) {
        add_thunder(lightning, shots);
    }
    add_doors(world, sp_events_read(world, &sp_entered_vehicle_event, events), shots);
    add_doors(world, sp_events_read(world, &sp_left_vehicle_event, events), shots);
}

void sp_sound_list_one_shots(const sp_world *world, sp_event_span events, sp_one_shots *shots)
{
    sp_event_reader reader = sp_events_read(world, &sp_one_shot_event, events);
    for (const sp_one_shot *shot; (shot = sp_event_next(&reader)) != NULL;) {
        sp_array_push(shots, *shot);
    }
    if (sp_audio_settings_of(world)->automatic) {
        list_automatic(world, events, shots);
    }
}
