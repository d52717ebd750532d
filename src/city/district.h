/// The named parts of a city.
#pragma once

#include "ecs/function.h"
#include "model/region/region.h"

typedef enum sp_district_kind {
    SP_DISTRICT_HOUSING,
    SP_DISTRICT_MIDTOWN,
    SP_DISTRICT_DOWNTOWN,
    SP_DISTRICT_SEAFRONT,
    SP_DISTRICT_INDUSTRY,
    SP_DISTRICT_PARK,
    SP_DISTRICT_BEACH,
} sp_district_kind;

extern const char *const sp_district_kind_names[];

typedef struct sp_district {
    sp_district_kind kind;
    sp_ring outline;
} sp_district;

extern const sp_component sp_district_component;

/// The smallest that holds a point; the null entity if there is none.
sp_entity sp_district_at(const sp_world *world, sp_vec3 point);

extern const sp_function *const sp_district_functions[];
