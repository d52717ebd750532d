// What the bridge's files share.
#pragma once

#include "nav/recast/bridge.h"

#include <recastnavigation/DetourAlloc.h>

#include <memory>
#include <vector>

struct sp_recast_tile {
    std::vector<sp_recast_polygon> polygons;
    std::unique_ptr<unsigned char, decltype(&dtFree)> data{nullptr, dtFree};
    int data_size = 0;
};
