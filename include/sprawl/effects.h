/// Effects that play once and need no entity. They are only seen, and change nothing else in the world.
#pragma once

#include <sprawl/entity.h>

typedef enum sp_particle_preset {
    SP_PARTICLES_SMOKE = 0,
    SP_PARTICLES_RAIN = 1,
    SP_PARTICLES_SPARKS = 2,
    SP_PARTICLES_FIRE = 3,
    SP_PARTICLES_EXPLOSION = 4,
} sp_particle_preset;

enum {
    SP_MAX_BURST = 10000,
};

/// Lets go a preset's particles at once. `fields` is a JSON object of ParticleEmitter's fields to change, or NULL.
SP_API bool sp_effects_burst(sp_world *world, sp_particle_preset preset, sp_vec3 position, const char *fields,
                             sp_error *err);

/// Leaves a mark on the surface at `position`, which faces along `normal`. It lasts that many seconds, and fades over
/// the last third of them. `fields` is a JSON object of Decal's fields, or NULL for a scorch mark 2 m wide.
SP_API bool sp_effects_mark(sp_world *world, sp_vec3 position, sp_vec3 normal, double seconds, const char *fields,
                            sp_error *err);
