#include "audio/ears.h"

/// In a 2D scene: what a metre of the usual distances counts as, and how far aside a sound is wholly on one side.
#define PIXELS_PER_METRE 25.0
#define PIXELS_TO_ONE_SIDE 640.0

/// How far round a sound is put to be on one side, in degrees.
#define SIDE_ANGLE 60.0

/// Within this many metres a sound moves to the middle, so that it does not flip sides as it passes through.
#define HEAD_ROOM 0.5

/// Loudness falls fast and then slowly, as it does in the open, but comes to nothing.
static double fall_off(double distance, double nearest, double furthest)
{
    if (distance >= furthest) {
        return 0;
    }
    double left = distance <= nearest ? 1 : (furthest - distance) / (furthest - nearest);
    return left * left;
}

static sp_vec3 panned(double pan)
{
    double angle = sp_radians(SIDE_ANGLE * sp_clamp(pan, -1, 1));
    return (sp_vec3){sin(angle), 0, -cos(angle)};
}

static double in_pixels(double distance, double usual)
{
    return distance == usual ? usual * PIXELS_PER_METRE : distance;
}

static void place(sp_hearing *hearing, const sp_emitter *emitter, const sp_listener *listener)
{
    sp_vec3 way =
        sp_quat_rotate(sp_quat_inverse(listener->rotation), sp_vec3_sub(emitter->position, listener->position));
    if (listener->is_flat) {
        hearing->gain *= fall_off(hypot(way.x, way.y), in_pixels(emitter->min_distance, SP_USUAL_MIN_DISTANCE),
                                  in_pixels(emitter->max_distance, SP_USUAL_MAX_DISTANCE));
        hearing->direction = panned(way.x / PIXELS_TO_ONE_SIDE);
        return;
    }
    double distance = sp_vec3_length(way);
    hearing->gain *= fall_off(distance, emitter->min_distance, emitter->max_distance);
    way.z -= fmax(HEAD_ROOM - distance, 0);
    hearing->direction = sp_vec3_normalize(way);
    hearing->distance = emitter->has_doppler ? distance : -1;
}

sp_hearing sp_hear(const sp_emitter *emitter, const sp_listener *listener)
{
    sp_hearing hearing = {
        .key = emitter->key,
        .gain = emitter->volume,
        .pitch = emitter->pitch,
        .loops = emitter->loops,
        .is_music = emitter->is_music,
        .seconds = emitter->seconds,
        .fade_seconds = emitter->fade_seconds,
        .is_placed = emitter->is_3d,
        .is_muffled = emitter->is_muffled,
        .direction = panned(emitter->pan),
        .distance = -1,
    };
    if (emitter->is_3d) {
        place(&hearing, emitter, listener);
    }
    return hearing;
}
