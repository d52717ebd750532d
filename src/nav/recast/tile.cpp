// From triangles to a tile.
#include "nav/recast/tile.hpp"

#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <array>
#include <cmath>

namespace
{

constexpr int smallest_island_cells = 32;
constexpr float outline_error_cells = 1.0F;

/// Detour's heights need only tell one storey from the next.
constexpr float detail_spacing = 2.0F;
constexpr float detail_error = 0.3F;

template <typename Type> using owned = std::unique_ptr<Type, void (*)(Type *)>;

int cells_in(double length, double cell)
{
    return static_cast<int>(std::ceil(length / cell));
}

struct builder {
    explicit builder(const sp_recast_recipe &new_recipe) : recipe(new_recipe)
    {
    }

    bool make_voxels();
    void bar_places() const;
    bool make_polygons();
    void copy_polygons(sp_recast_tile &tile) const;
    void move_into_world();
    bool pack(sp_recast_tile &tile) const;

    const sp_recast_recipe &recipe;
    int radius = cells_in(recipe.body_radius, recipe.cell_size);
    int border = radius + 3;
    rcContext context{false};
    owned<rcCompactHeightfield> floors{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
    owned<rcPolyMesh> mesh{rcAllocPolyMesh(), rcFreePolyMesh};
    owned<rcPolyMeshDetail> detail{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
};

bool builder::make_voxels()
{
    int across = cells_in(recipe.size, recipe.cell_size) + 2 * border;
    int height = cells_in(recipe.body_height, recipe.cell_height);
    int climb = cells_in(recipe.step_height, recipe.cell_height);
    auto near = static_cast<float>(-border * recipe.cell_size);
    auto far = static_cast<float>(recipe.size) - near;
    const std::array<float, 3> low{near, 0, near};
    const std::array<float, 3> high{far, static_cast<float>(recipe.height), far};
    std::vector<unsigned char> areas(recipe.triangle_count);
    for (size_t i = 0; i < areas.size(); i++) {
        areas[i] = recipe.are_floors[i] ? RC_WALKABLE_AREA : RC_NULL_AREA;
    }
    owned<rcHeightfield> solid{rcAllocHeightfield(), rcFreeHeightField};
    if (!rcCreateHeightfield(&context, *solid, across, across, low.data(), high.data(),
                             static_cast<float>(recipe.cell_size), static_cast<float>(recipe.cell_height)) ||
        !rcRasterizeTriangles(&context, recipe.corners, areas.data(), static_cast<int>(areas.size()), *solid, climb)) {
        return false;
    }
    rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
    rcFilterLedgeSpans(&context, height, climb, *solid);
    rcFilterWalkableLowHeightSpans(&context, height, *solid);
    return rcBuildCompactHeightfield(&context, height, climb, *solid, *floors);
}

void builder::bar_places() const
{
    for (int z = 0; z < floors->height; z++) {
        for (int x = 0; x < floors->width; x++) {
            const rcCompactCell &cell = floors->cells[z * floors->width + x];
            for (unsigned i = cell.index; i < cell.index + static_cast<unsigned>(cell.count); i++) {
                sp_vec3 place{(x - border + 0.5) * recipe.cell_size, floors->spans[i].y * recipe.cell_height,
                              (z - border + 0.5) * recipe.cell_size};
                if (recipe.is_barred(recipe.context, place)) {
                    floors->areas[i] = RC_NULL_AREA;
                }
            }
        }
    }
}

bool builder::make_polygons()
{
    owned<rcContourSet> outlines{rcAllocContourSet(), rcFreeContourSet};
    return rcErodeWalkableArea(&context, radius, *floors) &&
           rcBuildLayerRegions(&context, *floors, border, smallest_island_cells) &&
           rcBuildContours(&context, *floors, outline_error_cells, 0, *outlines) &&
           (outlines->nconts == 0 || rcBuildPolyMesh(&context, *outlines, SP_RECAST_CORNERS, *mesh)) &&
           mesh->npolys <= 1 << SP_RECAST_POLYGON_BITS &&
           rcBuildPolyMeshDetail(&context, *mesh, *floors, detail_spacing, detail_error, *detail);
}

void builder::copy_polygons(sp_recast_tile &tile) const
{
    tile.polygons.resize(static_cast<size_t>(mesh->npolys));
    for (size_t i = 0; i < tile.polygons.size(); i++) {
        const unsigned short *numbers = &mesh->polys[i * 2 * SP_RECAST_CORNERS];
        sp_recast_polygon &polygon = tile.polygons[i];
        for (int n = 0; n < SP_RECAST_CORNERS && numbers[n] != RC_MESH_NULL_IDX; n++) {
            const unsigned short *corner = &mesh->verts[size_t{3} * numbers[n]];
            polygon.x[n] = static_cast<float>(corner[0]) * mesh->cs;
            polygon.y[n] = static_cast<float>(corner[1]) * mesh->ch;
            polygon.z[n] = static_cast<float>(corner[2]) * mesh->cs;
            polygon.beyond[n] = numbers[SP_RECAST_CORNERS + n];
            polygon.count++;
        }
    }
}

/// Cells are a power of two in size, so corners stay exact as floats however far out the tile is.
void builder::move_into_world()
{
    const std::array<double, 3> origin{recipe.x * recipe.size, recipe.bottom, recipe.z * recipe.size};
    for (size_t axis = 0; axis < 3; axis++) {
        mesh->bmin[axis] += static_cast<float>(origin[axis]);
        mesh->bmax[axis] += static_cast<float>(origin[axis]);
    }
    for (size_t i = 0; i < 3 * static_cast<size_t>(detail->nverts); i++) {
        detail->verts[i] += static_cast<float>(origin[i % 3]);
    }
}

bool builder::pack(sp_recast_tile &tile) const
{
    std::vector<unsigned short> flags(static_cast<size_t>(mesh->npolys), 1);
    dtNavMeshCreateParams params{};
    params.verts = mesh->verts;
    params.vertCount = mesh->nverts;
    params.polys = mesh->polys;
    params.polyFlags = flags.data();
    params.polyAreas = mesh->areas;
    params.polyCount = mesh->npolys;
    params.nvp = mesh->nvp;
    params.detailMeshes = detail->meshes;
    params.detailVerts = detail->verts;
    params.detailVertsCount = detail->nverts;
    params.detailTris = detail->tris;
    params.detailTriCount = detail->ntris;
    params.tileX = recipe.x;
    params.tileY = recipe.z;
    rcVcopy(params.bmin, mesh->bmin);
    rcVcopy(params.bmax, mesh->bmax);
    params.walkableHeight = static_cast<float>(recipe.body_height);
    params.walkableRadius = static_cast<float>(recipe.body_radius);
    params.walkableClimb = static_cast<float>(2 * recipe.step_height); // Two tiles may each round a slope their way.
    params.cs = mesh->cs;
    params.ch = mesh->ch;
    params.buildBvTree = true;
    unsigned char *data = nullptr;
    bool is_packed = dtCreateNavMeshData(&params, &data, &tile.data_size);
    tile.data.reset(data);
    return is_packed;
}

} // namespace

sp_recast_tile *sp_recast_tile_create(const sp_recast_recipe *recipe, bool *has_failed)
{
    builder build(*recipe);
    *has_failed = !build.make_voxels();
    if (!*has_failed && recipe->is_barred != nullptr) {
        build.bar_places();
    }
    *has_failed = *has_failed || !build.make_polygons();
    if (*has_failed || build.mesh->npolys == 0) {
        return nullptr;
    }
    auto tile = std::make_unique<sp_recast_tile>();
    build.copy_polygons(*tile);
    build.move_into_world();
    *has_failed = !build.pack(*tile);
    return *has_failed ? nullptr : tile.release();
}

void sp_recast_tile_destroy(sp_recast_tile *tile)
{
    delete tile;
}

const sp_recast_polygon *sp_recast_tile_polygons(const sp_recast_tile *tile, size_t *count)
{
    *count = tile->polygons.size();
    return tile->polygons.data();
}

size_t sp_recast_tile_bytes(const sp_recast_tile *tile)
{
    return static_cast<size_t>(tile->data_size) + tile->polygons.size() * sizeof(sp_recast_polygon);
}
