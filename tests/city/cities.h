/// Cities that are wholly in memory.
#pragma once

#include "building/building.h"
#include "city/city.h"
#include "road/network.h"
#include "scene/placement.h"
#include "scene/world_assets.h"
#include "support/streets.h"
#include "terrain/terrain.h"

typedef struct test_city {
    sp_world *world;
    sp_assets *assets;
    sp_map_tally tally;
} test_city;

/// Its map has been surveyed, but nothing is streamed, so every building is there.
static inline test_city test_city_make(sp_city_desc desc)
{
    const char *root = test_folder();
    test_city city = {sp_world_create(test_registry()),
                      sp_assets_create(root, &(sp_primitive_settings){SP_DEFAULT_PRIMITIVE_VALUES})};
    sp_error err;
    desc.tally = &city.tally;
    assert_ok(sp_city_build(city.world, &desc, root, &err), err);
    sp_world_use_assets(city.world, city.assets);
    sp_placement_update(city.world, NULL);
    sp_roads_update(city.world, NULL);
    sp_terrain_update(city.world, NULL);
    sp_buildings_update(city.world, NULL);
    return city;
}

static inline void test_city_close(test_city *city)
{
    sp_world_destroy(city->world);
    sp_assets_destroy(city->assets);
}
