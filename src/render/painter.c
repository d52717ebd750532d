#include "render/painter.h"

#include "core/memory.h"
#include "render/color.h"
#include "render/gl/device.h"

#include <string.h>

/// All that must be the same throughout a draw call, with what costs most to change first.
typedef struct batch_key {
    uint32_t options;
    sp_asset_id maps[SP_MAP_KIND_COUNT];
    sp_asset_id geometry;
    uint32_t level;
    uint32_t faces;
} batch_key;

typedef struct sp_stroke {
    batch_key key;
    uint32_t order;
    const sp_instance *instance;
} stroke;

void sp_painter_deinit(sp_painter *painter)
{
    SP_EACH (sp_gpu_mesh, mesh, &painter->meshes) {
        sp_gpu_mesh_deinit(mesh);
    }
    SP_EACH (sp_gpu_texture, texture, &painter->textures) {
        sp_gpu_texture_deinit(texture);
    }
    sp_gpu_mesh_deinit(&painter->no_mesh);
    sp_array_deinit(&painter->meshes);
    sp_array_deinit(&painter->textures);
    sp_array_deinit(&painter->strokes);
    sp_array_deinit(&painter->attributes);
    sp_gpu_buffer_deinit(&painter->attribute_buffer);
    sp_gpu_buffer_deinit(&painter->pass_buffer);
    sp_shaders_deinit(&painter->shaders);
}

void sp_painter_set_pass(sp_painter *painter, const sp_pass_uniforms *pass)
{
    sp_gpu_buffer_fill(&painter->pass_buffer, pass, sizeof *pass);
    sp_gpu_buffer_bind_uniforms(&painter->pass_buffer, SP_PASS_BINDING);
}

static sp_gpu_faces faces_of(const sp_instance *instance)
{
    if (instance->geometry->two_sided) {
        return SP_GPU_BOTH_FACES;
    }
    return instance->mirrored ? SP_GPU_MIRRORED_FACES : SP_GPU_FRONT_FACES;
}

void sp_painter_add(sp_painter *painter, const sp_instance *instance, double tolerance, unsigned options)
{
    sp_vec3 scale = instance->pose.scale;
    double largest = sp_greater(fabs(scale.x), sp_greater(fabs(scale.y), fabs(scale.z)));
    batch_key key = {
        .options = options,
        .geometry = instance->geometry_id,
        .level = (uint32_t)sp_section_pick_level(instance->geometry->sections.items, tolerance / largest),
        .faces = faces_of(instance),
    };
    for (int kind = 0; kind < SP_MAP_KIND_COUNT; kind++) {
        key.maps[kind] = options >> kind & 1 ? instance->maps[kind] : SP_NO_ASSET;
    }
    sp_array_push(&painter->strokes, (stroke){key, (uint32_t)painter->strokes.count, instance});
}

static int compare_keys(const stroke *a, const stroke *b)
{
    return memcmp(&a->key, &b->key, sizeof a->key);
}

static int compare_strokes(const void *left, const void *right)
{
    const stroke *a = left;
    const stroke *b = right;
    int by_key = compare_keys(a, b);
    return by_key != 0 ? by_key : (a->order > b->order) - (a->order < b->order);
}

void sp_painter_group(sp_painter *painter)
{
    if (painter->strokes.count > 1) {
        qsort(painter->strokes.items, painter->strokes.count, sizeof(stroke), compare_strokes);
    }
}

static void upload_geometry(sp_painter *painter, const batch_key *key)
{
    if (key->geometry >= painter->meshes.count) {
        sp_array_resize(&painter->meshes, (size_t)key->geometry + 1);
    }
    sp_gpu_mesh *mesh = &painter->meshes.items[key->geometry];
    if (!mesh->layout) {
        sp_gpu_mesh_init(mesh, sp_assets_model(painter->assets, key->geometry)->geometries.items);
    }
}

static void bind_map(sp_painter *painter, sp_map_kind kind, sp_asset_id image)
{
    bool srgb = kind == SP_COLOR_MAP;
    size_t row = 2 * (size_t)image + srgb;
    if (row >= painter->textures.count) {
        sp_array_resize(&painter->textures, row + 1);
    }
    sp_gpu_texture *texture = &painter->textures.items[row];
    if (!texture->name) {
        sp_gpu_texture_init(texture, sp_assets_image(painter->assets, image), srgb, painter->filter);
    }
    sp_gpu_texture_bind(texture, kind);
}

static void draw_batch(sp_painter *painter, sp_shader_kind shader, size_t first, size_t count)
{
    const stroke *leader = &painter->strokes.items[first];
    const batch_key *key = &leader->key;
    if (!sp_shaders_use(&painter->shaders, shader, key->options)) {
        return;
    }
    upload_geometry(painter, key);
    for (sp_map_kind kind = 0; kind < SP_MAP_KIND_COUNT; kind++) {
        if (key->maps[kind] != SP_NO_ASSET) {
            bind_map(painter, kind, key->maps[kind]);
        }
    }
    const sp_detail_level *level = &leader->instance->geometry->sections.items[0].levels[key->level];
    sp_gpu_set_faces((sp_gpu_faces)key->faces);
    sp_gpu_mesh_draw(&painter->meshes.items[key->geometry], level, &painter->attribute_buffer, first, count);
    painter->draw_calls++;
    painter->triangles = (int)fmin((double)painter->triangles + (double)count * level->index_count / 3, INT32_MAX);
}

static void upload_attributes(sp_painter *painter)
{
    painter->attributes.count = 0;
    SP_EACH (const stroke, queued, &painter->strokes) {
        sp_gpu_instance attributes = queued->instance->attributes;
        sp_store_vec3(attributes.position, sp_vec3_sub(queued->instance->pose.position, painter->origin));
        sp_array_push(&painter->attributes, attributes);
    }
    sp_gpu_buffer_fill(&painter->attribute_buffer, painter->attributes.items,
                       painter->attributes.count * sizeof(sp_gpu_instance));
}

void sp_painter_flush(sp_painter *painter, sp_shader_kind shader)
{
    const stroke *strokes = painter->strokes.items;
    size_t count = painter->strokes.count;
    if (count == 0) {
        return;
    }
    upload_attributes(painter);
    size_t first = 0;
    for (size_t i = 1; i <= count; i++) {
        if (i == count || compare_keys(&strokes[i], &strokes[first]) != 0) {
            draw_batch(painter, shader, first, i - first);
            first = i;
        }
    }
    painter->strokes.count = 0;
}

void sp_painter_cover(sp_painter *painter, sp_shader_kind shader)
{
    if (sp_shaders_use(&painter->shaders, shader, 0)) {
        sp_gpu_set_faces(SP_GPU_BOTH_FACES);
        sp_gpu_mesh_draw_bare_triangle(&painter->no_mesh);
        painter->draw_calls++;
    }
}
