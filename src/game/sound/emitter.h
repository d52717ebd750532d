/// What there is to hear, worked out from a const world when a device asks. A headless game pays for none of it.
#pragma once

#include "game/sound/sound.h"
#include "physics/surface.h"

typedef struct sp_listener {
    sp_vec3 position;
    sp_quat rotation; ///< It faces its -Z.
    bool is_flat;     ///< In a 2D scene, where lengths are pixels.
} sp_listener;

/// A sound that is going on. It lasts for as long as it is listed.
typedef struct sp_emitter {
    uint64_t key;     ///< With the file, the same from one frame to the next.
    const char *file; ///< Borrowed until the world changes.
    sp_sound_category category;
    double volume, pitch;
    bool loops;
    double seconds;      ///< Where to start, if it is not being played already.
    double fade_seconds; ///< To come in over, and to go out over.
    bool is_music;       ///< The "audio" section's.
    bool outlasts_world; ///< Its key means the same in the next world.
    bool is_muffled;     ///< It comes through a wall.

    bool is_3d, has_doppler;
    sp_vec3 position;
    double min_distance, max_distance;
    double pan; ///< -1..1, for one that is not 3D.
} sp_emitter;

typedef SP_ARRAY(sp_emitter) sp_emitters;

/// Both are `alpha` (0..1) of the way through the last tick. While the game is paused, only music is listed.
sp_listener sp_listener_of(const sp_world *world, double alpha);
void sp_sound_list_emitters(const sp_world *world, const sp_listener *listener, double alpha, sp_emitters *emitters);

/// The part of that for engines, tyres, horns and sirens.
void sp_sound_list_vehicles(const sp_world *world, const sp_listener *listener, double alpha, sp_emitters *emitters);

/// Never AUTO.
sp_reverb sp_reverb_of(const sp_world *world);

/// Whether the world's own sounds hold.
bool sp_sound_is_paused(const sp_world *world);

/// Their files are borrowed until the world changes.
typedef SP_ARRAY(sp_one_shot) sp_one_shots;

/// Appends the one-shots among some events, and those that the other events make.
void sp_sound_list_one_shots(const sp_world *world, sp_event_span events, sp_one_shots *shots);

/// What an entity, which may be null, sounds as if it were made of.
sp_surface_material sp_material_heard(const sp_world *world, sp_entity entity);

/// Where an entity is drawn.
sp_vec3 sp_position_heard(const sp_world *world, sp_entity entity, double alpha);
