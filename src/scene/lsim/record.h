/// What a scene keeps of an .lsim file (docs/lsim.md). Each entity carries its own piece of the file, so that its shape
/// goes wherever the entity does, and what no one has changed is written back to the bit.
#pragma once

#include "ecs/world.h"
#include "formats/lsim/lsim.h"

/// Tracked: write it through sp_modify.
typedef struct sp_lsim_record {
    char *data;
    int object;
} sp_lsim_record;

extern const sp_component sp_lsim_record_component;

typedef struct sp_lsim_settings {
    char *version;
} sp_lsim_settings;

/// The scene's "lsim" section.
extern const sp_resource sp_lsim_resource;

/// A record's data: one of the two, and the other NULL.
typedef struct sp_lsim_piece {
    const char *version;
    sp_lsim_mesh *mesh;
    sp_lsim_light *light;
} sp_lsim_piece;

const char *sp_lsim_piece_pack(const sp_lsim_piece *piece, sp_arena *arena);

/// An entity with no record gives a piece with neither.
bool sp_lsim_piece_of(const sp_world *world, sp_entity entity, sp_arena *arena, sp_lsim_piece *piece, sp_error *err);
