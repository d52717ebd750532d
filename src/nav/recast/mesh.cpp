// Tiles joined up, and searches through them.
#include "nav/recast/tile.hpp"

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshQuery.h>

#include <array>

namespace
{

constexpr int most_search_nodes = 8192;
constexpr int longest_corridor = 1024;

using floats = std::array<float, 3>;

floats to_floats(sp_vec3 v)
{
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

sp_vec3 from_floats(const float *v)
{
    return {v[0], v[1], v[2]};
}

} // namespace

struct sp_recast_mesh {
    dtNavMesh tiles;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::array<dtPolyRef, longest_corridor> corridor{}, corner_polygons{};
    std::array<floats, longest_corridor> corners{};
};

sp_recast_mesh *sp_recast_mesh_create(double tile_size)
{
    auto mesh = std::make_unique<sp_recast_mesh>();
    auto size = static_cast<float>(tile_size);
    const dtNavMeshParams params{{0, 0, 0}, size, size, 1 << SP_RECAST_TILE_BITS, 1 << SP_RECAST_POLYGON_BITS};
    mesh->tiles.init(&params);
    mesh->query.init(&mesh->tiles, most_search_nodes);
    return mesh.release();
}

void sp_recast_mesh_destroy(sp_recast_mesh *mesh)
{
    delete mesh;
}

uint32_t sp_recast_mesh_add(sp_recast_mesh *mesh, sp_recast_tile *tile)
{
    dtTileRef reference = 0;
    mesh->tiles.addTile(tile->data.get(), tile->data_size, 0, 0, &reference);
    return reference;
}

void sp_recast_mesh_remove(sp_recast_mesh *mesh, uint32_t reference)
{
    mesh->tiles.removeTile(reference, nullptr, nullptr);
}

uint32_t sp_recast_nearest(const sp_recast_mesh *mesh, sp_vec3 centre, sp_vec3 half_size, sp_vec3 *point)
{
    dtPolyRef polygon = 0;
    floats nearest{};
    mesh->query.findNearestPoly(to_floats(centre).data(), to_floats(half_size).data(), &mesh->filter, &polygon,
                                nearest.data());
    *point = from_floats(nearest.data());
    return polygon;
}

double sp_recast_rough_height(const sp_recast_mesh *mesh, uint32_t polygon, sp_vec3 point)
{
    floats nearest = to_floats(point);
    mesh->query.closestPointOnPoly(polygon, to_floats(point).data(), nearest.data(), nullptr);
    return nearest[1];
}

size_t sp_recast_find_path(sp_recast_mesh *mesh, sp_recast_place from, sp_recast_place to, sp_recast_place *corners,
                           size_t capacity)
{
    floats start = to_floats(from.point);
    floats goal = to_floats(to.point);
    int length = 0;
    mesh->query.findPath(from.polygon, to.polygon, start.data(), goal.data(), &mesh->filter, mesh->corridor.data(),
                         &length, longest_corridor);
    if (length == 0) {
        return 0;
    }
    int count = 0;
    mesh->query.findStraightPath(start.data(), goal.data(), mesh->corridor.data(), length, mesh->corners[0].data(),
                                 nullptr, mesh->corner_polygons.data(), &count,
                                 static_cast<int>(std::min(capacity, size_t{longest_corridor})));
    for (size_t i = 0; i < static_cast<size_t>(count); i++) {
        dtPolyRef polygon = mesh->corner_polygons[i]; // Detour names none for the end.
        corners[i] = {from_floats(mesh->corners[i].data()),
                      polygon != 0 ? polygon : mesh->corridor[static_cast<size_t>(length) - 1]};
    }
    return static_cast<size_t>(count);
}
