/// How commands name a cutscene's keys. A key keeps its place in its track's list when its time changes.
#pragma once

#include "core/array.h"
#include "reflect/table.h"

/// In seconds. Keys that lie closer than this are at the same time.
#define SP_KEY_GRAIN 0.001

typedef struct sp_key_place {
    int track, key;
} sp_key_place;

typedef SP_ARRAY(sp_key_place) sp_key_places;

/// A time as it is stored: to the grain, and not before the start.
static inline double sp_key_time(double seconds)
{
    return fmax(round(1000 * seconds), 0) / 1000 + 0.0;
}

static inline bool sp_key_times_meet(double a, double b)
{
    return fabs(a - b) <= SP_KEY_GRAIN / 2;
}

static inline const sp_key_place *sp_key_places_find(const sp_key_places *places, sp_key_place wanted)
{
    SP_EACH (const sp_key_place, place, places) {
        if (place->track == wanted.track && place->key == wanted.key) {
            return place;
        }
    }
    return NULL;
}

static inline sp_value sp_key_place_to_value(sp_arena *arena, sp_key_place place)
{
    return SP_TABLE(arena, {"track", sp_value_int(place.track)}, {"key", sp_value_int(place.key)});
}
