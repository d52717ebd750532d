#include "render/pipelines/lsim_shaders.h"

#include "core/memory.h"
#include "render/color.h"
#include "render/pipelines/lighting.h"

#include <stdio.h>

/// A lamp with this Radius has an attenuation scale of 1; shaders/lsim.frag has the same.
static const double unit_radius = 10;

static void set_number(sp_draw *draw, const char *name, double value)
{
    sp_draw_set_uniform(draw, name, (float[]){(float)value}, 1);
}

static bool set_light_member(sp_draw *draw, size_t light, const char *member, const float *numbers, size_t count)
{
    char name[64];
    snprintf(name, sizeof name, "lights[%zu].%s", light, member);
    return sp_draw_set_uniform(draw, name, numbers, count);
}

/// False once the shader has no more lights. Those that the scene does not fill are black, and far away.
static bool set_light(sp_draw *draw, const sp_lamp_list *lamps, size_t i)
{
    const sp_lamp *lamp = i < lamps->count ? &lamps->items[i] : &(sp_lamp){.position = {0, 1e7, 0}, .radius = 1};
    double k = 1 / (lamp->radius / unit_radius + 0.001);
    float color[4];
    float position[3];
    sp_store_vec4(color, lamp->shown, 1);
    sp_store_vec3(position, lamp->position);
    set_light_member(draw, i, "linear", (float[]){(float)(0.09 * k)}, 1);
    set_light_member(draw, i, "quadratic", (float[]){(float)(0.032 * k)}, 1);
    set_light_member(draw, i, "intensity", (float[]){1}, 1);
    bool is_placed = set_light_member(draw, i, "lightPos", position, 3);
    return set_light_member(draw, i, "lightColor", color, 4) || is_placed;
}

static void set_camera(sp_draw *draw)
{
    sp_pass_uniforms pass = draw->painter->pass;
    float(*columns)[4] = pass.clip_from_world;
    sp_vec3 eye = draw->painter->origin;
    for (int row = 0; row < 4; row++) {
        columns[3][row] -= (float)sp_vec3_dot((sp_vec3){columns[0][row], columns[1][row], columns[2][row]}, eye);
    }
    float numbers[16];
    memcpy(numbers, columns, sizeof numbers);
    sp_draw_set_uniform(draw, "camMatrix", numbers, 16);
}

static void describe_frame(sp_draw *draw)
{
    static const struct {
        const char *name;
        sp_map_kind unit;
    } samplers[] = {
        {"tex0", SP_COLOR_MAP},   {"tex1", SP_SPECULAR_MAP},     {"normal0", SP_NORMAL_MAP},
        {"albedo", SP_COLOR_MAP}, {"specular", SP_SPECULAR_MAP}, {"normal", SP_NORMAL_MAP},
    };
    for (size_t i = 0; i < SP_COUNT(samplers); i++) {
        set_number(draw, samplers[i].name, samplers[i].unit);
    }
    const sp_lighting *lighting = draw->painter->lighting;
    set_camera(draw);
    sp_draw_set_uniform(draw, "viewPos", lighting->uniforms.eye, 3);
    sp_draw_set_uniform(draw, "sunDirection", lighting->uniforms.to_sun, 3);
    sp_draw_set_uniform(draw, "sunColor", lighting->uniforms.sun_color, 3);
    sp_draw_set_uniform(draw, "ambientColor", lighting->uniforms.ambient, 3);
    for (size_t i = 0; set_light(draw, &lighting->nearest, i);) {
        i++;
    }
}

static sp_vec3 turn(const sp_affine *transform, const float vector[3])
{
    sp_vec3 sum = sp_vec3_scale(sp_affine_column(transform, 0), vector[0]);
    sum = sp_vec3_add_scaled(sum, sp_affine_column(transform, 1), vector[1]);
    return sp_vec3_add_scaled(sum, sp_affine_column(transform, 2), vector[2]);
}

static void morph(sp_vertex *vertex, size_t index, const sp_posed_part *part, const sp_lanes *table)
{
    for (uint32_t i = 0; i < part->morph_count; i++) {
        sp_lanes row = table[part->first_morph + i];
        const sp_morph_offset *offset =
            &part->geometry->morph_offsets.items[(size_t)row[1] * part->geometry->vertices.count + index];
        for (int axis = 0; axis < 3; axis++) {
            vertex->position[axis] += row[0] * offset->position[axis];
            vertex->normal[axis] += row[0] * offset->normal[axis];
        }
    }
}

static void skin(sp_vertex *vertex, const sp_influences *influences, const sp_lanes *bones)
{
    sp_affine blend = {0};
    for (int i = 0; i < SP_MAX_INFLUENCES && influences->weights[i] > 0; i++) {
        for (int row = 0; row < 3; row++) {
            blend.rows[row] += bones[3 * influences->bones[i] + row] * ((float)influences->weights[i] / UINT16_MAX);
        }
    }
    sp_store_vec3(vertex->position, sp_vec3_add(turn(&blend, vertex->position), sp_affine_column(&blend, 3)));
    sp_store_vec3(vertex->normal, turn(&blend, vertex->normal));
    sp_store_vec3(vertex->tangent, turn(&blend, vertex->tangent));
}

/// As tiled_uv in shaders/place.glsl.
static void tile_face(sp_vertex *vertex, const sp_affine *place, const float tiling[4])
{
    float up[3];
    sp_store_vec3(up, sp_vec3_cross(sp_vec3_of_floats(vertex->normal), sp_vec3_of_floats(vertex->tangent)));
    double across = tiling[0] * vertex->span[0] * sp_vec3_length(turn(place, vertex->tangent)) + tiling[2];
    double upward = tiling[1] * vertex->span[1] * sp_vec3_length(turn(place, up)) + tiling[3];
    vertex->uv[0] *= (float)across;
    vertex->uv[1] = (float)((vertex->uv[1] - 1) * upward + 1);
}

/// As shaders/box.glsl, but by the vertex's normal, which is right wherever faces are flat.
static void tile_box(sp_vertex *vertex, const sp_affine *place, const float tiling[4])
{
    sp_vec3 stretch = {sp_vec3_length(sp_affine_column(place, 0)), sp_vec3_length(sp_affine_column(place, 1)),
                       sp_vec3_length(sp_affine_column(place, 2))};
    sp_vec3 at = sp_vec3_mul(sp_vec3_of_floats(vertex->position), stretch);
    sp_vec3 normal = sp_vec3_of_floats(vertex->normal);
    if (tiling[2] > 0) {
        at = (sp_vec3){at.x, at.z, -at.y};
        normal = (sp_vec3){normal.x, normal.z, -normal.y};
    }
    sp_vec2 uv = {fabs(normal.x) > fabs(normal.z) ? -copysign(1, normal.x) * at.z : copysign(1, normal.z) * at.x,
                  -at.y};
    if (fabs(normal.y) > fmax(fabs(normal.x), fabs(normal.z))) {
        uv = (sp_vec2){at.x, copysign(1, normal.y) * at.z};
    }
    vertex->uv[0] = (float)uv.x * tiling[0];
    vertex->uv[1] = (float)uv.y * tiling[1];
}

/// The vertices of a skinned part come out measured from the eye. NULL if nothing bends or tiles it.
static const sp_gpu_buffer *bend(const sp_draw *draw, const sp_posed_part *part, const float tiling[4])
{
    sp_painter *painter = draw->painter;
    sp_vec2 tile = part->instance->look.tile_size;
    bool is_tiled = draw->options & SP_WITH_ANY_MAP && (tile.x > 0 || tile.y > 0);
    if (!part->skinned && part->morph_count == 0 && !is_tiled) {
        return NULL;
    }
    size_t count = part->geometry->vertices.count;
    sp_vertex *vertices = sp_alloc(count, sizeof *vertices);
    for (size_t i = 0; i < count; i++) {
        vertices[i] = part->geometry->vertices.items[i];
        if (is_tiled) {
            (draw->options & SP_WITH_BOX_TILING ? tile_box : tile_face)(&vertices[i], &part->place, tiling);
        }
        morph(&vertices[i], i, part, painter->posing.table.items);
        if (part->skinned) {
            skin(&vertices[i], &part->geometry->influences.items[i], painter->posing.table.items + part->first_bone);
        }
    }
    sp_gpu_buffer_fill(&painter->bent_vertices, vertices, count * sizeof *vertices);
    free(vertices);
    return &painter->bent_vertices;
}

static void set_place(sp_draw *draw, const sp_posed_part *part)
{
    sp_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    for (int i = 0; i < 4 && !part->skinned; i++) {
        axes[i] = sp_affine_column(&part->place, i);
    }
    double volume = sp_vec3_dot(axes[0], sp_vec3_cross(axes[1], axes[2]));
    float model[16];
    float normals[9];
    for (size_t i = 0; i < 3; i++) {
        sp_store_vec4(&model[4 * i], axes[i], 0);
        sp_store_vec3(&normals[3 * i], sp_vec3_scale(sp_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]), 1 / volume));
    }
    sp_store_vec4(&model[12], sp_vec3_add(axes[3], draw->painter->origin), 1);
    sp_draw_set_uniform(draw, "model", model, 16);
    sp_draw_set_uniform(draw, "normalMatrix", normals, 9);
}

static void set_surface(sp_draw *draw, const sp_gpu_instance *attributes)
{
    float color[4] = {0, 0, 0, attributes->color[3]};
    for (int i = 0; i < 3; i++) {
        color[i] = (float)sp_linear_to_srgb(attributes->color[i]);
    }
    sp_draw_set_uniform(draw, "meshColor", color, 4);
    sp_draw_set_uniform(draw, "F0", (float[]){0.04F, 0.04F, 0.04F}, 3);
    set_number(draw, "roughness", attributes->finish[0]);
}

void sp_lsim_shaders_render(sp_draw *draw)
{
    sp_painter *painter = draw->painter;
    if (painter->lsim_frame != painter->posing.frame) {
        painter->lsim_frame = painter->posing.frame;
        describe_frame(draw);
    }
    set_number(draw, "useTexture", draw->options & SP_WITH_COLOR_MAP ? 1 : 0);
    set_number(draw, "useNormalMap", draw->options & SP_WITH_NORMAL_MAP ? 1 : 0);
    for (size_t i = draw->first; i < draw->first + draw->count; i++) {
        const sp_posed_part *part = sp_painter_queued_part(painter, i);
        set_place(draw, part);
        const sp_gpu_instance *attributes = &painter->sorted_attributes.items[i];
        set_surface(draw, attributes);
        sp_gpu_mesh_draw_plain(&part->stocked->mesh, bend(draw, part, attributes->tiling), draw->level);
        sp_draw_count(draw, 1);
    }
}
