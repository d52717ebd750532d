/// An IPL, text or binary: where a map's objects stand. Z is up, and every number is finite.
#pragma once

#include "core/array.h"
#include "formats/renderware/dff.h"

enum {
    SP_IPL_NO_LOD = -1,
};

typedef struct sp_ipl_instance {
    int32_t id;
    const char *model; ///< "" in a binary file.
    int32_t interior;  ///< Its low eight bits are the area, which is 0 out of doors.
    sp_rw_vec position, scale;
    float rotation[4]; ///< X, Y, Z and W as they are stored, which is the conjugate of its turn.

    /// Which instance stands in for it from afar, or SP_IPL_NO_LOD; it need not be in range. In a binary file it counts
    /// among those of the text file that it belongs to.
    int32_t lod;
} sp_ipl_instance;

typedef struct sp_ipl_zone {
    const char *name;
    int32_t type, level;
    sp_rw_vec corners[2];
} sp_ipl_zone;

typedef struct sp_ipl_car {
    sp_rw_vec position;
    float angle; ///< About Z, in radians.
    int32_t id;  ///< -1 for any.
} sp_ipl_car;

typedef struct sp_ipl_pickup {
    int32_t weapon;
    sp_rw_vec position;
} sp_ipl_pickup;

/// A zeroed one is empty.
typedef struct sp_ipl {
    bool is_binary;
    bool has_scales; ///< Its rows are those of III or Vice City, which have no `lod`.
    SP_ARRAY(sp_ipl_instance) instances;
    SP_ARRAY(sp_ipl_zone) zones;
    SP_ARRAY(sp_ipl_car) cars;
    SP_ARRAY(sp_ipl_pickup) pickups;
} sp_ipl;

/// Appends to `ipl`. Its text lives in the arena.
bool sp_ipl_read(const void *bytes, size_t size, sp_arena *arena, sp_ipl *ipl, sp_error *err);
void sp_ipl_deinit(sp_ipl *ipl);
