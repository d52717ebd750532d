#include "formats/models/assemble.h"

#include "core/encoding.h"
#include "core/memory.h"
#include "model/check.h"

enum {
    MAX_NAME_LENGTH = 1024,
    USUAL_FRAME_RATE = 30,
};

bool sp_mesh_patch_allocate(sp_mesh_patch *patch, size_t vertex_count, size_t target_count, sp_error *err)
{
    if (vertex_count > SP_MAX_MODEL_VERTICES) {
        return sp_fail(err, SP_ERR_LIMIT, "a mesh has %zu vertices; the limit is %d", vertex_count,
                       SP_MAX_MODEL_VERTICES);
    }
    if (target_count > SP_MAX_MORPH_TARGETS || vertex_count * target_count > SP_MAX_MORPH_OFFSETS) {
        return sp_fail(err, SP_ERR_LIMIT,
                       "a mesh has %zu morph targets of %zu vertices; the limit is %d targets, and %d in all",
                       target_count, vertex_count, SP_MAX_MORPH_TARGETS, SP_MAX_MORPH_OFFSETS);
    }
    sp_array_resize(&patch->geometry.vertices, vertex_count);
    sp_array_resize(&patch->geometry.morph_offsets, vertex_count * target_count);
    SP_EACH (sp_vertex, vertex, &patch->geometry.vertices) {
        memset(vertex->color, 0xff, sizeof vertex->color);
    }
    return true;
}

void sp_store_vec3(float out[3], sp_vec3 v)
{
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}

uint16_t sp_quantise_unit(double value)
{
    return (uint16_t)lround(fmin(fmax(value, 0), 1) * UINT16_MAX);
}

static void gather(sp_array *array, size_t item_size, size_t old_count, const uint32_t *sources, size_t count)
{
    size_t runs = old_count > 0 ? array->count / old_count : 0;
    sp_array gathered = {0};
    sp_array_raw_resize(&gathered, item_size, runs * count);
    for (size_t run = 0; run < runs; run++) {
        for (size_t i = 0; i < count; i++) {
            memcpy((char *)gathered.items + (run * count + i) * item_size,
                   (char *)array->items + (run * old_count + sources[i]) * item_size, item_size);
        }
    }
    sp_array_raw_deinit(array);
    *array = gathered;
}

void sp_geometry_gather(sp_geometry *geometry, const uint32_t *sources, size_t count)
{
    size_t old_count = geometry->vertices.count;
    gather(&geometry->vertices.raw, sizeof(sp_vertex), old_count, sources, count);
    gather(&geometry->influences.raw, sizeof(sp_influences), old_count, sources, count);
    gather(&geometry->night_colors.raw, sizeof(sp_night_color), old_count, sources, count);
    gather(&geometry->dual_uvs.raw, sizeof(sp_dual_uv), old_count, sources, count);
    gather(&geometry->morph_offsets.raw, sizeof(sp_morph_offset), old_count, sources, count);
}

sp_vec3 sp_geometry_face_normal(const sp_geometry *geometry, const uint32_t corners[3])
{
    sp_vec3 a = sp_vec3_of_floats(geometry->vertices.items[corners[0]].position);
    sp_vec3 b = sp_vec3_of_floats(geometry->vertices.items[corners[1]].position);
    sp_vec3 c = sp_vec3_of_floats(geometry->vertices.items[corners[2]].position);
    return sp_vec3_cross(sp_vec3_sub(b, a), sp_vec3_sub(c, a));
}

static bool is_direction(sp_vec3 v)
{
    double length = sp_vec3_length(v);
    return isfinite(length) && length > 1e-30;
}

static void store_direction(float out[3], sp_vec3 v)
{
    // Adding zero turns -0 into 0, so that equal vertices have equal bytes.
    sp_vec3 unit = is_direction(v) ? sp_vec3_scale(v, 1 / sp_vec3_length(v)) : SP_UP;
    sp_store_vec3(out, sp_vec3_add(unit, (sp_vec3){0, 0, 0}));
}

void sp_vertex_aim_tangent(sp_vertex *vertex, sp_vec3 right)
{
    sp_vec3 normal = sp_vec3_of_floats(vertex->normal);
    sp_vec3 flat = sp_vec3_add_scaled(right, normal, -sp_vec3_dot(right, normal));
    if (!(sp_vec3_length(flat) > 1e-4)) {
        flat = sp_vec3_cross(fabs(normal.y) < 0.9 ? SP_UP : (sp_vec3){0, 0, -1}, normal);
    }
    store_direction(vertex->tangent, flat);
}

static void fill_in_flat_normals(sp_geometry *geometry)
{
    bool lacks_normals = false;
    SP_EACH (const sp_vertex, vertex, &geometry->vertices) {
        lacks_normals = lacks_normals || !is_direction(sp_vec3_of_floats(vertex->normal));
    }
    if (!lacks_normals) {
        return;
    }
    sp_geometry_gather(geometry, geometry->indices.items, geometry->indices.count);
    for (uint32_t i = 0; i < geometry->indices.count; i++) {
        uint32_t first = i - i % 3;
        float *normal = geometry->vertices.items[i].normal;
        geometry->indices.items[i] = i;
        if (!is_direction(sp_vec3_of_floats(normal))) {
            store_direction(normal, sp_geometry_face_normal(geometry, (uint32_t[]){first, first + 1, first + 2}));
        }
    }
}

/// Exporters leave rubbish in what their own renderer does not read.
static void clean_vertex(sp_vertex *vertex)
{
    store_direction(vertex->normal, sp_vec3_of_floats(vertex->normal));
    if (is_direction(sp_vec3_of_floats(vertex->tangent))) {
        store_direction(vertex->tangent, sp_vec3_of_floats(vertex->tangent));
        vertex->tangent[3] = vertex->tangent[3] < 0 ? -1 : 1;
    } else {
        memset(vertex->tangent, 0, sizeof vertex->tangent);
    }
    for (int i = 0; i < 2; i++) {
        vertex->uv[i] = fabsf(vertex->uv[i]) < 1e9F ? vertex->uv[i] : 0;
    }
}

static void add_to_sections(sp_geometry *whole, const sp_mesh_patch *patch)
{
    sp_section *sections = whole->sections.items;
    size_t last = whole->sections.count - 1;
    uint32_t count = (uint32_t)patch->geometry.indices.count;
    if (whole->sections.count > 0 && sections[last].material == patch->material &&
        sections[last].topology == patch->topology) {
        sections[last].levels[0].index_count += count;
    } else if (count > 0) {
        sp_detail_level level = {(uint32_t)whole->indices.count, count, 0};
        sp_array_push(&whole->sections, (sp_section){patch->material, patch->topology, {level}, 1});
    }
}

static void copy_patch(sp_geometry *whole, const sp_mesh_patch *patch, size_t first)
{
    const sp_geometry *own = &patch->geometry;
    size_t count = own->vertices.count;
    add_to_sections(whole, patch);
    SP_EACH (const uint32_t, index, &own->indices) {
        sp_array_push(&whole->indices, *index + (uint32_t)first);
    }
    for (size_t i = 0; i < count; i++) {
        whole->vertices.items[first + i] = own->vertices.items[i];
        clean_vertex(&whole->vertices.items[first + i]);
        if (whole->night_colors.count > 0) {
            memcpy(&whole->night_colors.items[first + i],
                   own->night_colors.count > 0 ? own->night_colors.items[i].color : own->vertices.items[i].color,
                   sizeof(sp_night_color));
        }
        if (whole->dual_uvs.count > 0) {
            memcpy(&whole->dual_uvs.items[first + i],
                   own->dual_uvs.count > 0 ? own->dual_uvs.items[i].uv : whole->vertices.items[first + i].uv,
                   sizeof(sp_dual_uv));
        }
        if (whole->influences.count > 0) {
            whole->influences.items[first + i] =
                own->influences.count > 0 ? own->influences.items[i] : (sp_influences){.weights = {UINT16_MAX}};
        }
    }
    for (size_t i = 0; count > 0 && i < own->morph_offsets.count; i++) {
        whole->morph_offsets.items[i / count * whole->vertices.count + first + i % count] = own->morph_offsets.items[i];
    }
}

/// Patches of one section come together, and otherwise keep their order.
static int compare_patches(const void *first, const void *second)
{
    const sp_mesh_patch *a = *(sp_mesh_patch *const *)first;
    const sp_mesh_patch *b = *(sp_mesh_patch *const *)second;
    if (a->material != b->material) {
        return a->material < b->material ? -1 : 1;
    }
    if (a->topology != b->topology) {
        return a->topology < b->topology ? -1 : 1;
    }
    return (a > b) - (a < b);
}

sp_geometry sp_mesh_patches_join(sp_mesh_patch *patches, size_t count, size_t target_count)
{
    sp_mesh_patch **order = sp_alloc(count, sizeof *order);
    size_t vertex_count = 0;
    bool is_skinned = false;
    bool has_night = false;
    bool has_dual_uvs = false;
    for (size_t i = 0; i < count; i++) {
        order[i] = &patches[i];
        if (patches[i].topology == SP_TRIANGLES) {
            fill_in_flat_normals(&patches[i].geometry);
        }
        vertex_count += patches[i].geometry.vertices.count;
        is_skinned = is_skinned || patches[i].geometry.influences.count > 0;
        has_night = has_night || patches[i].geometry.night_colors.count > 0;
        has_dual_uvs = has_dual_uvs || patches[i].geometry.dual_uvs.count > 0;
    }
    qsort(order, count, sizeof *order, compare_patches);
    sp_geometry whole = {0};
    sp_array_resize(&whole.vertices, vertex_count);
    sp_array_resize(&whole.influences, is_skinned ? vertex_count : 0);
    sp_array_resize(&whole.night_colors, has_night ? vertex_count : 0);
    sp_array_resize(&whole.dual_uvs, has_dual_uvs ? vertex_count : 0);
    sp_array_resize(&whole.morph_offsets, vertex_count * target_count);
    for (size_t i = 0, first = 0; i < count; i++) {
        copy_patch(&whole, order[i], first);
        first += order[i]->geometry.vertices.count;
        sp_geometry_deinit(&order[i]->geometry);
    }
    free(order);
    return whole;
}

void sp_weighing_add(sp_weighing *weighing, uint16_t bone, float weight)
{
    int place = SP_MAX_INFLUENCES - 1;
    if (!isfinite(weight) || weight <= weighing->weights[place]) {
        return;
    }
    for (; place > 0 && weighing->weights[place - 1] < weight; place--) {
        weighing->weights[place] = weighing->weights[place - 1];
        weighing->bones[place] = weighing->bones[place - 1];
    }
    weighing->weights[place] = weight;
    weighing->bones[place] = bone;
}

sp_influences sp_weighing_finish(const sp_weighing *weighing)
{
    double sum = 0;
    for (int i = 0; i < SP_MAX_INFLUENCES; i++) {
        sum += weighing->weights[i];
    }
    // The weaker ones round down, and the strongest takes what is left, which keeps the order.
    sp_influences influences = {.bones = {weighing->bones[0]}, .weights = {UINT16_MAX}};
    for (int i = 1; sum > 0 && i < SP_MAX_INFLUENCES; i++) {
        influences.weights[i] = (uint16_t)(weighing->weights[i] / sum * UINT16_MAX);
        influences.bones[i] = influences.weights[i] > 0 ? weighing->bones[i] : 0;
        influences.weights[0] -= influences.weights[i];
    }
    return influences;
}

char *sp_model_name(const char *text)
{
    char *name = sp_format("%.*s", MAX_NAME_LENGTH, sp_or_empty(text));
    size_t length = strlen(name);
    for (size_t valid = 0; (valid += sp_utf8_valid_length(name + valid, length - valid)) < length;) {
        name[valid] = '?';
    }
    sp_make_printable(name);
    return name;
}

sp_trs sp_trs_of_affine(const sp_affine *matrix)
{
    sp_pose pose = sp_affine_to_pose(matrix);
    sp_trs trs = sp_trs_of_pose(&pose);
    sp_normalise_rotation((float *)&trs.rotation);
    return trs;
}

void sp_normalise_rotation(float q[4])
{
    double length = sqrt((double)q[0] * q[0] + (double)q[1] * q[1] + (double)q[2] * q[2] + (double)q[3] * q[3]);
    if (length == 0) {
        q[3] = 1;
    } else if (fabs(length - 1) > 1e-6) {
        for (int i = 0; i < 4; i++) {
            q[i] = (float)(q[i] / length);
        }
    }
}

void sp_clip_add_keys(sp_clip *clip, sp_channel channel, const float *times, float *values)
{
    sp_lanes *keys = (sp_lanes *)values;
    for (size_t i = 0; channel.kind == SP_CHANNEL_ROTATION && i < channel.key_count; i++) {
        if (channel.interpolation == SP_INTERPOLATE_CUBIC) {
            sp_normalise_rotation(values + 12 * i + 4); // Its sign is part of the curve.
            continue;
        }
        sp_normalise_rotation(values + 4 * i);
        if (i > 0 && sp_lanes_dot(keys[i - 1], keys[i]) < 0) {
            keys[i] = -keys[i];
        }
    }
    sp_clip_add_channel(clip, channel, times, values);
}

static bool keys_fall_on_frames(const sp_clip *clip, double rate)
{
    SP_EACH (const float, time, &clip->times) {
        if (!(fabs(*time * rate - round(*time * rate)) < 0.02)) {
            return false;
        }
    }
    return true;
}

static double estimate_frame_rate(const sp_clip *clip)
{
    static const double rates[] = {USUAL_FRAME_RATE, 24, 25, 60, 50, 48, 120};
    for (size_t i = 0; i < SP_COUNT(rates); i++) {
        if (keys_fall_on_frames(clip, rates[i])) {
            return rates[i];
        }
    }
    return USUAL_FRAME_RATE;
}

void sp_model_add_clip(sp_model *model, sp_clip clip, const char *name)
{
    clip.name = sp_is_empty(name) ? sp_format("Clip %zu", model->clips.count + 1) : sp_model_name(name);
    if (!(clip.frame_rate >= 1 && clip.frame_rate <= 1000)) {
        clip.frame_rate = estimate_frame_rate(&clip);
    }
    sp_array_push(&model->clips, clip);
}

sp_part *sp_model_add_part(sp_model *model, int frame, int geometry, int skin)
{
    sp_array_push(&model->parts, (sp_part){frame, geometry, skin, (uint32_t)model->weights.count});
    sp_array_resize(&model->weights, model->weights.count + model->geometries.items[geometry].morph_names.count);
    return &model->parts.items[model->parts.count - 1];
}
