#include "built/shaper.h"

#include "core/memory.h"
#include "core/text.h"
#include "model/color.h"

#include <string.h>

enum {
    MOST_CORNERS = 16,
};

/// The faces of one material.
typedef struct sp_coat {
    sp_painting painting;
    char *file;
    bool glows;
    sp_vec2 repeats_per_metre;
    SP_ARRAY(uint32_t) indices;
} coat;

void sp_shaper_tint(sp_shaper *shaper, sp_vec3 color)
{
    const double channels[] = {color.x, color.y, color.z};
    for (int i = 0; i < 3; i++) {
        shaper->color[i] = (uint16_t)lround(UINT16_MAX * sp_srgb_to_linear(sp_clamp(channels[i], 0, 1)));
    }
    shaper->color[3] = UINT16_MAX;
}

static bool is_coat_of(const coat *known, const sp_finish *finish)
{
    return known->painting == finish->painting && known->glows == finish->glows &&
           strcmp(known->file, sp_or_empty(finish->file)) == 0;
}

void sp_shaper_use(sp_shaper *shaper, sp_finish finish)
{
    sp_shaper_tint(shaper, sp_rgb_channels(finish.color ? finish.color : SP_RGB_WHITE));
    for (shaper->coat = 0; shaper->coat < shaper->coats.count; shaper->coat++) {
        if (is_coat_of(&shaper->coats.items[shaper->coat], &finish)) {
            return;
        }
    }
    sp_vec2 size = finish.painting == SP_PAINTING_NONE ? (sp_vec2){1, 1} : sp_painting_info_of(finish.painting)->size;
    sp_array_push(&shaper->coats,
                  (coat){finish.painting, sp_strdup(sp_or_empty(finish.file)), finish.glows, {1 / size.x, 1 / size.y}});
}

static coat *current_coat(sp_shaper *shaper)
{
    if (shaper->coats.count == 0) {
        sp_shaper_use(shaper, (sp_finish){0});
    }
    return &shaper->coats.items[shaper->coat];
}

static uint32_t add_vertex(sp_shaper *shaper, sp_vec3 position, sp_vec3 normal, sp_vec3 right, sp_vec2 on_painting)
{
    sp_vec2 repeats = current_coat(shaper)->repeats_per_metre;
    if (shaper->pose) {
        position = sp_pose_apply(shaper->pose, position);
        normal = sp_quat_rotate(shaper->pose->rotation, normal);
        right = sp_quat_rotate(shaper->pose->rotation, right);
    }
    sp_vertex vertex = {
        .position = {(float)position.x, (float)position.y, (float)position.z},
        .normal = {(float)normal.x, (float)normal.y, (float)normal.z},
        .tangent = {(float)right.x, (float)right.y, (float)right.z, 1},
        .uv = {(float)(on_painting.x * repeats.x), (float)(1 - on_painting.y * repeats.y)},
        .span = {1, 1},
    };
    memcpy(vertex.color, shaper->color, sizeof vertex.color);
    sp_array_push(&shaper->vertices, vertex);
    return (uint32_t)shaper->vertices.count - 1;
}

uint32_t sp_shaper_vertex(sp_shaper *shaper, sp_vec3 position, sp_vec3 normal, sp_vec2 on_painting)
{
    return add_vertex(shaper, position, normal, (sp_vec3){1, 0, 0}, on_painting);
}

void sp_shaper_triangle(sp_shaper *shaper, uint32_t a, uint32_t b, uint32_t c)
{
    coat *current = current_coat(shaper);
    sp_array_push(&current->indices, a);
    sp_array_push(&current->indices, b);
    sp_array_push(&current->indices, c);
}

/// Zero for a face with no area.
static sp_vec3 normal_of(const sp_vec3 *corners, size_t count)
{
    sp_vec3 sum = {0, 0, 0};
    for (size_t i = 2; i < count; i++) {
        sum = sp_vec3_add(sum,
                          sp_vec3_cross(sp_vec3_sub(corners[i - 1], corners[0]), sp_vec3_sub(corners[i], corners[0])));
    }
    return sp_vec3_normalize(sum);
}

static void add_face(sp_shaper *shaper, const sp_vec3 *corners, const sp_vec2 *on_painting, size_t count)
{
    sp_vec3 normal = normal_of(corners, count);
    if (sp_vec3_dot(normal, normal) == 0) {
        return;
    }
    sp_vec3 right = sp_vec3_normalize(sp_vec3_sub(corners[1], corners[0]));
    for (sp_shaper *each = shaper; each; each = each->twin) {
        uint32_t first = (uint32_t)each->vertices.count;
        for (uint32_t i = 0; i < count; i++) {
            add_vertex(each, corners[i], normal, right, on_painting[i]);
            if (i >= 2) {
                sp_shaper_triangle(each, first, first + i - 1, first + i);
            }
        }
    }
}

void sp_shaper_face(sp_shaper *shaper, const sp_vec3 *corners, size_t count)
{
    count = count < MOST_CORNERS ? count : MOST_CORNERS;
    sp_vec3 right = sp_vec3_normalize(sp_vec3_sub(corners[1], corners[0]));
    sp_vec3 up = sp_vec3_cross(normal_of(corners, count), right);
    sp_vec2 on_painting[MOST_CORNERS] = {0};
    for (size_t i = 0; i < count; i++) {
        sp_vec3 offset = sp_vec3_sub(corners[i], corners[0]);
        on_painting[i] = (sp_vec2){sp_vec3_dot(offset, right), sp_vec3_dot(offset, up)};
    }
    add_face(shaper, corners, on_painting, count);
}

void sp_shaper_panel(sp_shaper *shaper, const sp_vec3 corners[4], sp_patch shown)
{
    const sp_vec2 on_painting[] = {shown.min, {shown.max.x, shown.min.y}, shown.max, {shown.min.x, shown.max.y}};
    add_face(shaper, corners, on_painting, SP_COUNT(on_painting));
}

void sp_shaper_wall(sp_shaper *shaper, sp_vec2 left, sp_vec2 right, double bottom, double top)
{
    const sp_vec3 corners[] = {sp_at_height(left, bottom), sp_at_height(right, bottom), sp_at_height(right, top),
                               sp_at_height(left, top)};
    sp_shaper_face(shaper, corners, SP_COUNT(corners));
}

void sp_shaper_sides(sp_shaper *shaper, const sp_region *region, double bottom, double top)
{
    SP_EACH (const sp_ring, ring, region) {
        for (size_t i = 0; i < ring->count; i++) {
            sp_shaper_wall(shaper, ring->items[(i + 1) % ring->count], ring->items[i], bottom, top);
        }
    }
}

static void add_level(sp_shaper *shaper, const sp_region *region, double y, bool faces_up)
{
    sp_ring triangles = {0};
    sp_region_triangulate(region, &triangles);
    for (size_t i = 0; i + 2 < triangles.count; i += 3) {
        sp_vec3 corners[3];
        sp_vec2 on_painting[3];
        for (size_t k = 0; k < 3; k++) {
            sp_vec2 point = triangles.items[i + (faces_up ? k : 2 - k)];
            corners[k] = sp_at_height(point, y);
            on_painting[k] = (sp_vec2){point.x, -point.y};
        }
        add_face(shaper, corners, on_painting, 3);
    }
    sp_array_deinit(&triangles);
}

void sp_shaper_floor(sp_shaper *shaper, const sp_region *region, double y)
{
    add_level(shaper, region, y, true);
}

void sp_shaper_ceiling(sp_shaper *shaper, const sp_region *region, double y)
{
    add_level(shaper, region, y, false);
}

void sp_shaper_box(sp_shaper *shaper, sp_vec3 foot, sp_vec3 size, sp_vec2 forward)
{
    static const sp_vec2 round_it[] = {{-0.5, -0.5}, {-0.5, 0.5}, {0.5, 0.5}, {0.5, -0.5}};
    sp_vec3 top[4];
    for (size_t i = 0; i < 4; i++) {
        sp_vec2 point = sp_vec2_add_scaled(sp_on_plan(foot), sp_vec2_right(forward), -round_it[i].x * size.x);
        top[i] = sp_at_height(sp_vec2_add_scaled(point, forward, round_it[i].y * size.z), foot.y + size.y);
    }
    for (size_t i = 0; i < 4; i++) {
        sp_shaper_wall(shaper, sp_on_plan(top[i]), sp_on_plan(top[(i + 1) % 4]), foot.y, foot.y + size.y);
    }
    sp_shaper_face(shaper, top, 4);
}

static int add_texture(sp_model *model, sp_texture texture)
{
    sp_array_push(&model->textures, texture);
    return (int)model->textures.count - 1;
}

static void add_paintings(sp_model *model, sp_material *material, sp_painting painting)
{
    static const sp_map_kind kinds[SP_EASEL_MAP_COUNT] = {SP_COLOR_MAP, SP_SPECULAR_MAP, SP_NORMAL_MAP,
                                                          SP_EMISSIVE_MAP};
    for (sp_easel_map map = SP_EASEL_COLOR; map < SP_EASEL_MAP_COUNT; map++) {
        if (sp_painting_has_map(painting, map)) {
            material->maps[kinds[map]] = add_texture(model, (sp_texture){sp_painting_path(painting, map)});
        }
    }
    if (sp_painting_has_map(painting, SP_EASEL_SPECULAR)) {
        material->roughness = 0.3F;
        material->specular = 0.7F;
    }
    if (sp_painting_has_map(painting, SP_EASEL_LIGHTS)) {
        memcpy(material->emissive, (float[]){1.5F, 1.5F, 1.5F}, sizeof material->emissive);
    }
}

static void add_material(sp_model *model, const coat *source)
{
    sp_material material = SP_MATERIAL_DEFAULTS;
    material.name = sp_strdup("");
    if (source->file[0]) {
        material.maps[SP_COLOR_MAP] = add_texture(model, (sp_texture){sp_strdup(source->file)});
    } else {
        add_paintings(model, &material, source->painting);
    }
    if (source->glows) {
        memcpy(material.emissive, (float[]){6, 4.2F, 2.1F}, sizeof material.emissive);
    }
    sp_array_push(&model->materials, material);
}

sp_model sp_shaper_finish(sp_shaper *shaper)
{
    sp_model surfaces = {0};
    sp_geometry geometry = {.vertices.raw = shaper->vertices.raw};
    SP_EACH (coat, each, &shaper->coats) {
        if (each->indices.count > 0) {
            sp_section section = {.material = (int)surfaces.materials.count, .level_count = 1};
            section.levels[0] = (sp_detail_level){(uint32_t)geometry.indices.count, (uint32_t)each->indices.count, 0};
            sp_array_push(&geometry.sections, section);
            SP_EACH (const uint32_t, index, &each->indices) {
                sp_array_push(&geometry.indices, *index);
            }
            add_material(&surfaces, each);
        }
        sp_array_deinit(&each->indices);
        free(each->file);
    }
    sp_array_deinit(&shaper->coats);
    *shaper = (sp_shaper){0};
    if (geometry.sections.count == 0) {
        sp_geometry_deinit(&geometry);
        return (sp_model){0};
    }
    sp_model model = sp_model_of_geometry(geometry);
    model.materials = surfaces.materials;
    model.textures = surfaces.textures;
    return model;
}
