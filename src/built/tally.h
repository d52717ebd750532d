/// Counting bodies by the squares of the plan that they reach into.
#pragma once

#include "core/array.h"
#include "core/map.h"
#include "model/bounds.h"

/// Squares, from the first to the last.
typedef struct sp_span {
    int first_x, first_z, last_x, last_z;
} sp_span;

sp_span sp_span_of(const sp_bounds *bounds, double margin);

static inline bool sp_span_equal(sp_span a, sp_span b)
{
    return a.first_x == b.first_x && a.first_z == b.first_z && a.last_x == b.last_x && a.last_z == b.last_z;
}

typedef struct sp_tallied {
    int x, z, bodies;
} sp_tallied;

/// A zeroed one is empty.
typedef struct sp_tally {
    SP_ARRAY(sp_tallied) squares; ///< Those that have any.
    sp_map places;                ///< In that list.
    uint32_t revision;            ///< Goes up when a square gets its first body or loses its last.
} sp_tally;

void sp_tally_count(sp_tally *tally, sp_span span, bool arrives);

/// Whether any of the span's squares has a body.
bool sp_tally_meets(const sp_tally *tally, sp_span span);

/// Round every square that has any, at every height.
sp_bounds sp_tally_bounds(const sp_tally *tally);

void sp_tally_deinit(sp_tally *tally);
