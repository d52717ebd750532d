// L-SIM has no vertex colours, so they become a texture of swatches. All three corners of a triangle look at the middle
// of one, which also keeps its neighbours from bleeding in at any distance.
#include "edit/lsim/saver.h"

#include "model/color.h"

#include <string.h>

typedef SP_ARRAY(uint32_t) swatch_list;

/// The mean of its corners, times the mesh's own, as the bytes of a pixel.
static uint32_t color_of_triangle(const sp_lsim_mesh *mesh, const sp_vertex *vertices, const uint32_t *corners)
{
    uint8_t pixel[4] = {0, 0, 0, UINT8_MAX};
    for (int i = 0; i < 3; i++) {
        double sum = vertices[corners[0]].color[i] + vertices[corners[1]].color[i] + vertices[corners[2]].color[i];
        double linear = sum / (3.0 * UINT16_MAX) * sp_srgb_to_linear(mesh->color[i]);
        pixel[i] = (uint8_t)lround(sp_clamp(sp_linear_to_srgb(linear), 0, 1) * UINT8_MAX);
    }
    uint32_t color = 0;
    memcpy(&color, pixel, sizeof color);
    return color;
}

/// Gives each triangle's place among the swatches.
static const size_t *list_swatches(sp_lsim_saver *s, const sp_lsim_mesh *mesh, const sp_vertex *vertices,
                                   swatch_list *swatches)
{
    size_t *chosen = sp_arena_alloc(&s->arena, mesh->index_count / 3 * sizeof *chosen);
    sp_map places = {0};
    for (size_t triangle = 0; triangle < mesh->index_count / 3; triangle++) {
        uint32_t color = color_of_triangle(mesh, vertices, &mesh->indices[3 * triangle]);
        const uint64_t *place = sp_map_find(&places, color);
        chosen[triangle] = place ? *place : swatches->count;
        if (!place) {
            sp_map_put(&places, color, swatches->count);
            sp_array_push(swatches, color);
        }
    }
    sp_map_deinit(&places);
    return chosen;
}

void sp_lsim_bake_colors(sp_lsim_saver *s, sp_lsim_mesh *mesh, const sp_vertex *vertices)
{
    swatch_list swatches = {0};
    const size_t *chosen = list_swatches(s, mesh, vertices, &swatches);
    size_t side = 1;
    while (side * side < swatches.count) {
        side *= 2;
    }
    sp_array_resize(&swatches, side * side);
    mesh->texture = sp_lsim_keep_image(s, "colours", &(sp_image){(int)side, (int)side, (uint8_t *)swatches.items});
    mesh->uses_texture = true;
    mesh->color[0] = mesh->color[1] = mesh->color[2] = 1;
    sp_array_deinit(&swatches);

    mesh->vertex_count = mesh->index_count;
    mesh->floats = sp_arena_alloc(&s->arena, mesh->vertex_count * sp_lsim_floats_a_vertex(s->version) * sizeof(float));
    for (size_t i = 0; i < mesh->index_count; i++) {
        sp_vertex vertex = vertices[mesh->indices[i]];
        size_t row = chosen[i / 3] / side;
        vertex.uv[0] = ((float)(chosen[i / 3] % side) + 0.5F) / (float)side;
        vertex.uv[1] = ((float)row + 0.5F) / (float)side;
        sp_lsim_set_vertex(s, mesh, i, &vertex);
        mesh->indices[i] = (uint32_t)i;
    }
}
