/// Particles. None is simulated: the world notes where and when they are let go, as puffs, and where one is now is a
/// formula of its age. So they cost a run with no screen almost nothing, and no picture depends on those before it.
#pragma once

#include "ecs/component.h"

#include <sprawl/effects.h>

enum {
    SP_PARTICLE_PRESETS = SP_PARTICLES_EXPLOSION + 1,
    SP_MAX_PUFF_LAYERS = 3,
};

/// The built-in images.
typedef enum sp_sprite_shape {
    SP_SHAPE_OF_CLOUD,
    SP_SHAPE_OF_GLOW,
    SP_SHAPE_OF_FLAME,
    SP_SHAPE_OF_DISC,
    SP_SHAPE_OF_SCORCH,
    SP_SHAPE_OF_SQUARE,
    SP_SHAPE_OF_SHADE,
    SP_SHAPE_OF_HALO,
    SP_SPRITE_SHAPES,
} sp_sprite_shape;

extern const char *const sp_sprite_shape_names[];

/// ParticleEmitter's fields explain these. It has no padding, so two can be compared as bytes.
typedef struct sp_particle_style {
    sp_particle_preset preset;
    sp_sprite_shape shape;
    double rate, lifetime, speed, spread_deg;
    sp_vec3 direction, area;
    double start_size, end_size, stretch;
    sp_color start_color, end_color;
    double gravity, drag, wind;
    double glow, additive, light, smoke;
    double scale;
} sp_particle_style;

typedef struct sp_particle_emitter {
    sp_particle_style style;
    char *texture;
    sp_vec3 offset;
    int burst;
    bool emitting, has_burst;
} sp_particle_emitter;

extern const sp_component sp_particle_emitter_component;

/// What an emitter is once its Preset has been set, and nothing else.
const sp_particle_emitter *sp_particle_preset_of(sp_particle_preset preset);

/// The particles that one source let go between two times, while it moved in a straight line.
typedef struct sp_puff {
    sp_particle_style style;
    const char *texture; ///< The world's own copy, or NULL.
    sp_vec3 from, to;
    sp_quat rotation;
    sp_vec3 wind;
    double start, end; ///< By the simulation's clock.
    int burst;         ///< If not 0, this many at `start` in place of the style's rate.
    uint64_t source;   ///< Seeds all that is left to chance.
} sp_puff;

/// The puff itself, and any smoke and sparks that go with it. Returns how many they are.
size_t sp_puff_layers(const sp_puff *puff, sp_puff layers[SP_MAX_PUFF_LAYERS]);

/// When the last particle of any of its layers has gone.
double sp_puff_last_moment(const sp_puff *puff);

/// A puff's particles are numbered [first, end), and the next puff of the same source counts on from there.
typedef struct sp_particle_span {
    int64_t first, end;
} sp_particle_span;

/// Those that may be alive at a time.
sp_particle_span sp_puff_span(const sp_puff *puff, double now);

typedef struct sp_particle {
    sp_vec3 position, velocity;
    double size, turn; ///< Its width, and radians about the line of sight.
    sp_color color;
} sp_particle;

/// False if it is not alive then.
bool sp_puff_particle(const sp_puff *puff, int64_t number, double now, sp_particle *particle);

/// No particle gets further than this from `to`.
double sp_puff_reach(const sp_puff *puff);
