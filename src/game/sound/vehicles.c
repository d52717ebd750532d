// Engines, tyres, horns and sirens.
#include "game/sound/emitter.h"

#include "core/hash.h"
#include "ecs/query.h"
#include "game/common/intent.h"
#include "game/common/seat.h"
#include "game/player/player.h"
#include "game/vehicle/vehicle.h"
#include "scene/sky.h"

/// The revs at which tools/kit/sounds/motors.py makes each engine's two loops turn.
#define LOW_RPM 1500.0
#define HIGH_RPM 4500.0
#define IDLE_RPM 800.0

/// How far each carries, in metres. All are at their loudest as far off as a camera that follows.
#define NEAR 7.0
#define ENGINE_REACH 80.0
#define HORN_REACH 140.0
#define SIREN_REACH 260.0

#define LIGHTEST_CAR 1100.0      // kg
#define LIGHTEST_DIESEL 1900.0   // kg
#define SLOWEST_SPORTS_CAR 220.0 // km/h
#define LOUDEST_TYRES_KMH 120.0

static const char *const engine_names[] = {"AUTO", "SMALL", "CAR", "SPORTS", "DIESEL", "NONE", NULL};

static const sp_field vehicle_sound_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_vehicle_sound, engine, "Engine", .names = engine_names,
                .doc = "Which engine it has. AUTO goes by its mass and top speed."),
    SP_FIELD(sp_vehicle_sound, volume, "Volume", .doc = "Of its engine, tyres, horn and siren.", SP_RANGE(0, 1)),
    SP_FIELD(sp_vehicle_sound, has_siren, "Siren", .doc = "It wails while the Vehicle's SirenLights are on."),
    SP_FIELD(sp_vehicle_sound, horn, "Horn", .doc = "Sounds the horn until it is cleared.", .flags = SP_FIELD_STATE),
    SP_FIELD(sp_vehicle_sound, player_horn, "PlayerHorn", .doc = "True while the player holds Horn in it.",
             .flags = SP_FIELD_STATE),
};

static const sp_vehicle_sound vehicle_sound_defaults = {.volume = 1, .has_siren = true};

const sp_component sp_vehicle_sound_component = {
    .type = SP_TYPE(sp_vehicle_sound, "VehicleSound", vehicle_sound_fields, .defaults = &vehicle_sound_defaults,
                    .doc = "Changes how a Vehicle sounds. One without this sounds as the defaults say."),
};

static void honk(sp_world *world, sp_entity vehicle)
{
    sp_vehicle_sound *sound = sp_add(world, vehicle, &sp_vehicle_sound_component, NULL);
    if (sound) {
        sound->player_horn = true;
    }
}

void sp_horns_update(sp_world *world, const sp_tick *tick)
{
    for (sp_query q = SP_QUERY(world, &sp_vehicle_sound_component); sp_query_next(&q);) {
        ((sp_vehicle_sound *)q.items[0])->player_horn = false;
    }
    if (sp_input_held(tick->input, SP_ACTION_HORN)) {
        honk(world, sp_player_remote_vehicle(world));
        for (sp_query q = SP_QUERY(world, &sp_player_component); sp_query_next(&q);) {
            honk(world, sp_seat_driven_by(world, q.entity));
        }
    }
}

typedef struct engine_kind {
    const char *low, *high;
    double horn_pitch;
} engine_kind;

static const engine_kind engine_kinds[] = {
    [SP_ENGINE_SMALL] = {"builtin:engine_small_low", "builtin:engine_small_high", 1.2},
    [SP_ENGINE_CAR] = {"builtin:engine_car_low", "builtin:engine_car_high", 1},
    [SP_ENGINE_SPORTS] = {"builtin:engine_sports_low", "builtin:engine_sports_high", 1.1},
    [SP_ENGINE_DIESEL] = {"builtin:engine_diesel_low", "builtin:engine_diesel_high", 0.62},
    [SP_ENGINE_NONE] = {NULL, NULL, 1},
};

/// One vehicle, while its sounds are listed.
typedef struct heard {
    const sp_vehicle *vehicle;
    const engine_kind *kind;
    sp_emitter shared;
    sp_emitters *emitters;
} heard;

static sp_engine_sound usual_engine(const sp_vehicle *vehicle, const sp_rigid_body *body)
{
    if (vehicle->top_speed_kmh >= SLOWEST_SPORTS_CAR) {
        return SP_ENGINE_SPORTS;
    }
    if (body && body->mass >= LIGHTEST_DIESEL) {
        return SP_ENGINE_DIESEL;
    }
    return body && body->mass < LIGHTEST_CAR ? SP_ENGINE_SMALL : SP_ENGINE_CAR;
}

static sp_emitter *add(const heard *h, const char *file, double volume, double pitch, double reach)
{
    sp_emitter emitter = h->shared;
    emitter.file = file;
    emitter.volume *= volume;
    emitter.pitch *= pitch;
    emitter.max_distance = reach;
    sp_array_push(h->emitters, emitter);
    return &h->emitters->items[h->emitters->count - 1];
}

static void list_engine(const heard *h, const sp_drive_intent *intent)
{
    const sp_vehicle *vehicle = h->vehicle;
    bool is_driven = intent && (!intent->parked || intent->throttle != 0);
    if (!is_driven || vehicle->damage >= 1 || !h->kind->low) {
        return;
    }
    bool pulls = vehicle->engine_force != 0 && vehicle->shift_seconds == 0;
    double load = pulls ? fmax(fabs(intent->throttle), intent->brake) : 0;
    // A slipping clutch lets it rev before the wheels have caught up.
    double rpm = fmax(vehicle->rpm, sp_lerp(IDLE_RPM, 2 * IDLE_RPM, load)) * (vehicle->is_boosting ? 1.06 : 1);
    double revs = sp_clamp((rpm - LOW_RPM) / (HIGH_RPM - LOW_RPM), 0, 1);
    double roar = revs * sp_lerp(0.7, 1, load); // The high loop is the harsher, as an engine is under load.
    double volume = 0.3 + 0.2 * revs + 0.25 * load;
    add(h, h->kind->low, volume * sqrt(1 - roar), rpm / LOW_RPM, ENGINE_REACH);
    add(h, h->kind->high, volume * sqrt(roar), rpm / HIGH_RPM, ENGINE_REACH);
}

static void list_tyres(const heard *h, double wetness)
{
    double skid = 0;
    bool is_grounded = false;
    SP_EACH (const sp_wheel_state, wheel, &h->vehicle->wheel_states) {
        skid = fmax(skid, wheel->skid);
        is_grounded = is_grounded || wheel->is_grounded;
    }
    double pace = is_grounded ? fmin(fabs(h->vehicle->speed_kmh) / LOUDEST_TYRES_KMH, 1) : 0;
    add(h, "builtin:tyres", 0.6 * pace, 0.7 + 0.6 * pace + 0.8 * wetness, ENGINE_REACH);
    add(h, "builtin:skid", 0.7 * sqrt(skid) * (1 - 0.7 * wetness), 0.9 + 0.15 * skid, ENGINE_REACH);
}

static void list_vehicle(const sp_world *world, sp_entity entity, sp_vec3 position, sp_emitters *emitters)
{
    const sp_vehicle *vehicle = sp_get(world, entity, &sp_vehicle_component);
    const sp_vehicle_sound *sound = sp_get(world, entity, &sp_vehicle_sound_component);
    sound = sound ? sound : &vehicle_sound_defaults;
    sp_engine_sound engine = sound->engine;
    if (engine == SP_ENGINE_AUTO) {
        engine = usual_engine(vehicle, sp_get(world, entity, &sp_rigid_body_component));
    }
    // No two are quite in tune or in step.
    sp_random own = {sp_entity_pack(entity)};
    double pitch = sp_random_range(&own, 0.96, 1.04);
    heard h = {vehicle, &engine_kinds[engine], .emitters = emitters};
    h.shared = (sp_emitter){.key = sp_hash_mix(sp_entity_pack(entity)),
                            .volume = sound->volume,
                            .pitch = pitch,
                            .loops = true,
                            .seconds = sp_simulation_of(world)->seconds + sp_random_range(&own, 0, 4),
                            .fade_seconds = 0.1,
                            .is_3d = true,
                            .has_doppler = true,
                            .position = position,
                            .min_distance = NEAR};
    list_engine(&h, sp_get(world, entity, &sp_drive_intent_component));
    list_tyres(&h, sp_sky_of(world)->wetness);
    if (sound->has_siren && vehicle->flashes && vehicle->damage < 1) {
        add(&h, "builtin:siren", 0.7, 1, SIREN_REACH);
    }
    if (sound->horn || sound->player_horn) {
        sp_emitter *horn = add(&h, "builtin:horn", 0.9, h.kind->horn_pitch, HORN_REACH);
        horn->seconds = horn->fade_seconds = 0;
    }
}

void sp_sound_list_vehicles(const sp_world *world, const sp_listener *listener, double alpha, sp_emitters *emitters)
{
    for (sp_query q = SP_QUERY(world, &sp_vehicle_component); sp_query_next(&q);) {
        sp_vec3 position = sp_position_heard(world, q.entity, alpha);
        if (sp_vec3_distance(position, listener->position) < SIREN_REACH) {
            list_vehicle(world, q.entity, position, emitters);
        }
    }
}
