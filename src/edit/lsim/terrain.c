// From a Terrain to one mesh, laid out as L-SIM's own is, and a texture with a pixel for each vertex.
#include "edit/lsim/saver.h"

#include "scene/world_assets.h"
#include "terrain/cover.h"
#include "terrain/defaults.h"
#include "terrain/sources.h"

/// L-SIM paints its water on the ground.
static const sp_vec3 shallows = {0, 0.3, 0.7};
static const sp_vec3 deep_water = {0, 0, 0.5};
static const double deep = 8;

static sp_vec3 surface_at(const sp_land *land, int x, int z)
{
    sp_vec2 at = {sp_clamp_index(x, land->heights->width - 1) * land->grid_scale,
                  sp_clamp_index(z, land->heights->height - 1) * land->grid_scale};
    double height = sp_sheet_height(land->heights, x, z);
    return (sp_vec3){at.x, land->has_water ? fmax(height, land->water_level) : height, at.y};
}

static sp_vertex vertex_at(const sp_land *land, int x, int z)
{
    sp_vec3 across = sp_vec3_sub(surface_at(land, x + 1, z), surface_at(land, x - 1, z));
    sp_vec3 along = sp_vec3_sub(surface_at(land, x, z + 1), surface_at(land, x, z - 1));
    sp_vec3 at = surface_at(land, x, z);
    sp_vec3 normal = sp_vec3_normalize(sp_vec3_cross(along, across));
    across = sp_vec3_normalize(across);
    return (sp_vertex){
        .position = {(float)at.x, (float)at.y, (float)at.z},
        .normal = {(float)normal.x, (float)normal.y, (float)normal.z},
        .tangent = {(float)across.x, (float)across.y, (float)across.z},
        // The middles of the pixels, since the texture repeats and its edges would bleed.
        .uv = {(float)((x + 0.5) / land->heights->width), (float)((z + 0.5) / land->heights->height)},
    };
}

static void paint(const sp_tile *tile, const sp_vertex *vertex, double ground, uint8_t pixel[4])
{
    const sp_land *land = &tile->land;
    sp_vec3 color = land->has_water && ground < land->water_level
                        ? sp_vec3_lerp(shallows, deep_water, fmin((land->water_level - ground) / deep, 1))
                        : sp_cover_color(tile, sp_vec3_of_floats(vertex->position), sp_vec3_of_floats(vertex->normal));
    const double channels[] = {color.x, color.y, color.z, 1};
    for (size_t i = 0; i < SP_COUNT(channels); i++) {
        pixel[i] = (uint8_t)lround(sp_clamp(channels[i], 0, 1) * UINT8_MAX);
    }
}

static void join_squares(uint32_t *indices, uint32_t width, uint32_t height)
{
    for (uint32_t row = 0; row + 1 < height; row++) {
        for (uint32_t a = row * width; a + 1 < (row + 1) * width; a++) {
            const uint32_t corners[] = {a, a + width, a + 1, a + 1, a + width, a + width + 1};
            memcpy(indices, corners, sizeof corners);
            indices += SP_COUNT(corners);
        }
    }
}

static void add_ground(sp_lsim_saver *s, sp_entity entity, const sp_tile *tile)
{
    const sp_sheet *heights = tile->land.heights;
    size_t width = (size_t)heights->width;
    size_t height = (size_t)heights->height;
    sp_lsim_mesh *mesh = sp_lsim_add_row(s, entity, width * height, 6 * (width - 1) * (height - 1));
    sp_image image = sp_image_blank(heights->width, heights->height);
    for (int z = 0; z < image.height; z++) {
        for (int x = 0; x < image.width; x++) {
            sp_vertex vertex = vertex_at(&tile->land, x, z);
            sp_lsim_set_vertex(s, mesh, (size_t)z * width + (size_t)x, &vertex);
            paint(tile, &vertex, sp_sheet_height(heights, x, z), sp_image_pixel(&image, x, z));
        }
    }
    join_squares(mesh->indices, (uint32_t)width, (uint32_t)height);
    mesh->texture = sp_lsim_keep_image(s, "terrain", &image);
    mesh->uses_texture = true;
    mesh->roughness = 1;
    sp_image_deinit(&image);
}

void sp_lsim_add_terrain(sp_lsim_saver *s, sp_entity entity)
{
    sp_terrain_inherit(s->world, entity);
    const sp_terrain *terrain = sp_get(s->world, entity, &sp_terrain_component);
    sp_tile tile = {.marks.raw = terrain->strokes.raw};
    sp_sources_follow(&(sp_sources){0}, sp_world_assets(s->world), terrain, &tile.land);
    add_ground(s, entity, &tile);
    sp_land_deinit(&tile.land);
    sp_lsim_note_loss(s, entity, "a Terrain's settings and trees; its ground is kept as a mesh");
}
