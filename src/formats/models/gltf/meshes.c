#include "core/text.h"
#include "formats/models/gltf/reader.h"
#include "model/check.h"

#include <stdio.h>

static int find_attribute(sp_gltf_attributes attributes, const char *name)
{
    for (size_t i = 0; i < attributes.count; i++) {
        if (strcmp(attributes.items[i].name, name) == 0) {
            return attributes.items[i].accessor;
        }
    }
    return -1;
}

/// An attribute that is not there gives an empty table.
static bool read_attribute(sp_gltf_reader *r, sp_gltf_attributes attributes, const char *name, size_t width,
                           size_t count, sp_gltf_table *table)
{
    int accessor = find_attribute(attributes, name);
    *table = (sp_gltf_table){0};
    if (accessor < 0) {
        return true;
    }
    if (!sp_gltf_read_table(r, accessor, width, table)) {
        return false;
    }
    if (table->count < count) {
        return sp_fail(r->err, SP_ERR_RANGE, "%s has %zu elements, for %zu vertices", name, table->count, count);
    }
    table->count = count;
    return true;
}

/// Into one member of each of an array's structs.
static bool read_floats(sp_gltf_reader *r, sp_gltf_attributes attributes, const char *name, size_t width, size_t count,
                        void *first, size_t stride)
{
    sp_gltf_table table;
    if (!read_attribute(r, attributes, name, width, count, &table)) {
        return false;
    }
    for (size_t i = 0; i < table.count; i++) {
        sp_gltf_numbers element = {&table.numbers[i * table.width], width};
        sp_gltf_copy_numbers((float *)((char *)first + i * stride), width, element);
    }
    return true;
}

static bool read_uvs(sp_gltf_reader *r, const sp_gltf_primitive *primitive, sp_geometry *geometry)
{
    sp_gltf_mapping mapping = {.u = {1, 0, 0}, .v = {0, 1, 0}};
    if (primitive->material >= 0) {
        mapping = r->mappings[primitive->material];
    }
    char name[32];
    snprintf(name, sizeof name, "TEXCOORD_%d", mapping.uv_set);
    sp_gltf_table uvs;
    if (!read_attribute(r, primitive->attributes, name, 2, geometry->vertices.count, &uvs)) {
        return false;
    }
    bool turns = mapping.u[1] != 0 || mapping.v[0] != 0 || mapping.u[0] < 0 || mapping.v[1] < 0;
    for (size_t i = 0; i < uvs.count; i++) {
        const double *uv = &uvs.numbers[i * uvs.width];
        sp_vertex *vertex = &geometry->vertices.items[i];
        vertex->uv[0] = (float)(mapping.u[0] * uv[0] + mapping.u[1] * uv[1] + mapping.u[2]);
        vertex->uv[1] = (float)(mapping.v[0] * uv[0] + mapping.v[1] * uv[1] + mapping.v[2]);
        if (turns) {
            memset(vertex->tangent, 0, sizeof vertex->tangent);
        }
    }
    return true;
}

static bool read_dual_uvs(sp_gltf_reader *r, const sp_gltf_primitive *primitive, sp_geometry *geometry)
{
    if (primitive->material < 0 || r->model->materials.items[primitive->material].effects.source == SP_FACTOR_NONE ||
        find_attribute(primitive->attributes, "TEXCOORD_1") < 0) {
        return true;
    }
    size_t count = geometry->vertices.count;
    sp_array_resize(&geometry->dual_uvs, count);
    return read_floats(r, primitive->attributes, "TEXCOORD_1", 2, count, geometry->dual_uvs.items->uv,
                       sizeof(sp_dual_uv));
}

static bool read_colors(sp_gltf_reader *r, sp_gltf_attributes attributes, sp_geometry *geometry)
{
    sp_gltf_table colors;
    sp_gltf_table night;
    if (!read_attribute(r, attributes, "COLOR_0", 3, geometry->vertices.count, &colors) ||
        !read_attribute(r, attributes, SP_GLTF_NIGHT_COLOR, 4, geometry->vertices.count, &night)) {
        return false;
    }
    sp_array_resize(&geometry->night_colors, night.count);
    for (size_t i = 0; i < 4 * night.count; i++) {
        geometry->night_colors.items[i / 4].color[i % 4] = sp_quantise_unit(night.numbers[i / 4 * night.width + i % 4]);
    }
    for (size_t i = 0; i < colors.count; i++) {
        for (size_t j = 0; j < colors.width && j < 4; j++) {
            geometry->vertices.items[i].color[j] = sp_quantise_unit(colors.numbers[i * colors.width + j]);
        }
    }
    return true;
}

/// `found` is false once the sets have run out.
static bool weigh_set(sp_gltf_reader *r, sp_gltf_attributes attributes, int set, sp_weighing *weighings, size_t count,
                      bool *found)
{
    char joints_name[32];
    char weights_name[32];
    snprintf(joints_name, sizeof joints_name, "JOINTS_%d", set);
    snprintf(weights_name, sizeof weights_name, "WEIGHTS_%d", set);
    sp_gltf_table joints;
    sp_gltf_table weights;
    if (!read_attribute(r, attributes, joints_name, 4, count, &joints) ||
        !read_attribute(r, attributes, weights_name, 4, count, &weights)) {
        return false;
    }
    *found = joints.count > 0 && weights.count > 0;
    for (size_t i = 0; *found && i < count; i++) {
        for (size_t j = 0; j < 4; j++) {
            double joint = joints.numbers[i * joints.width + j];
            sp_weighing_add(&weighings[i], (uint16_t)(joint >= 0 && joint < UINT16_MAX ? joint : UINT16_MAX),
                            (float)weights.numbers[i * weights.width + j]);
        }
    }
    return true;
}

static bool read_influences(sp_gltf_reader *r, sp_gltf_attributes attributes, sp_geometry *geometry)
{
    if (find_attribute(attributes, "JOINTS_0") < 0) {
        return true;
    }
    size_t count = geometry->vertices.count;
    sp_weighing *weighings = sp_arena_alloc(&r->scratch, count * sizeof *weighings);
    bool found = true;
    for (int set = 0; found; set++) {
        if (!weigh_set(r, attributes, set, weighings, count, &found)) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        sp_array_push(&geometry->influences, sp_weighing_finish(&weighings[i]));
    }
    return true;
}

static bool read_targets(sp_gltf_reader *r, const sp_gltf_primitive *primitive, sp_geometry *geometry)
{
    size_t count = geometry->vertices.count;
    for (size_t i = 0; i < primitive->targets.count; i++) {
        sp_morph_offset *first = &geometry->morph_offsets.items[i * count];
        sp_gltf_attributes target = primitive->targets.items[i];
        sp_arena_reset(&r->scratch);
        if (!read_floats(r, target, "POSITION", 3, count, first->position, sizeof *first) ||
            !read_floats(r, target, "NORMAL", 3, count, first->normal, sizeof *first)) {
            return false;
        }
    }
    return true;
}

/// Where in a primitive's list of `count` vertices one corner of one line or triangle is.
static size_t corner_in_list(int mode, size_t element, size_t corner, size_t count)
{
    switch (mode) {
    case SP_GLTF_LINES:
        return 2 * element + corner;
    case SP_GLTF_TRIANGLES:
        return 3 * element + corner;
    case SP_GLTF_TRIANGLE_STRIP:
        return element + (element % 2 == 1 && corner > 0 ? 3 - corner : corner);
    case SP_GLTF_TRIANGLE_FAN:
        return corner == 0 ? 0 : element + corner;
    default:
        return (element + corner) % count;
    }
}

static bool read_indices(sp_gltf_reader *r, const sp_gltf_primitive *primitive, sp_mesh_patch *patch)
{
    size_t vertex_count = patch->geometry.vertices.count;
    sp_gltf_table list = {.count = vertex_count};
    int mode = primitive->mode;
    if (mode < SP_GLTF_POINTS || mode > SP_GLTF_TRIANGLE_FAN) {
        return sp_fail(r->err, SP_ERR_SYNTAX, "%d is not a mode of primitive", mode);
    }
    if (primitive->indices >= 0 && !sp_gltf_read_table(r, primitive->indices, 1, &list)) {
        return false;
    }
    size_t n = list.count;
    const struct {
        sp_topology topology;
        size_t corners, elements;
    } shapes[] = {
        [SP_GLTF_POINTS] = {SP_POINTS, 1, n},
        [SP_GLTF_LINES] = {SP_LINES, 2, n / 2},
        [SP_GLTF_LINE_LOOP] = {SP_LINES, 2, n},
        [SP_GLTF_LINE_STRIP] = {SP_LINES, 2, n - 1},
        [SP_GLTF_TRIANGLES] = {SP_TRIANGLES, 3, n / 3},
        [SP_GLTF_TRIANGLE_STRIP] = {SP_TRIANGLES, 3, n - 2},
        [SP_GLTF_TRIANGLE_FAN] = {SP_TRIANGLES, 3, n - 2},
    };
    size_t corners = shapes[mode].corners;
    patch->topology = shapes[mode].topology;
    for (size_t i = 0; n > 0 && n >= corners && i < corners * shapes[mode].elements; i++) {
        size_t place = corner_in_list(mode, i / corners, i % corners, n);
        double index = list.numbers ? list.numbers[place * list.width] : (double)place;
        if (!(index >= 0 && index < (double)vertex_count)) {
            return sp_fail(r->err, SP_ERR_RANGE, "a face uses vertex %g of %zu", index, vertex_count);
        }
        sp_array_push(&patch->geometry.indices, (uint32_t)index);
    }
    return true;
}

static bool read_primitive(sp_gltf_reader *r, const sp_gltf_primitive *primitive, size_t target_count,
                           sp_mesh_patch *patch)
{
    sp_gltf_attributes attributes = primitive->attributes;
    int positions = find_attribute(attributes, "POSITION");
    if (positions < 0) {
        return true;
    }
    patch->material = primitive->material < 0 ? SP_NO_MATERIAL : primitive->material;
    if ((patch->material >= 0 && !sp_gltf_check_index(r, patch->material, r->file->materials.count, "material")) ||
        !sp_gltf_check_index(r, positions, r->file->accessors.count, "accessor") ||
        !sp_mesh_patch_allocate(patch, r->file->accessors.items[positions].count, target_count, r->err)) {
        return false;
    }
    sp_geometry *geometry = &patch->geometry;
    size_t count = geometry->vertices.count;
    sp_vertex *first = geometry->vertices.items;
    sp_arena_reset(&r->scratch);
    return count == 0 || (read_floats(r, attributes, "POSITION", 3, count, first->position, sizeof *first) &&
                          read_floats(r, attributes, "NORMAL", 3, count, first->normal, sizeof *first) &&
                          read_floats(r, attributes, "TANGENT", 4, count, first->tangent, sizeof *first) &&
                          read_uvs(r, primitive, geometry) && read_dual_uvs(r, primitive, geometry) &&
                          read_colors(r, attributes, geometry) && read_influences(r, attributes, geometry) &&
                          read_indices(r, primitive, patch) && read_targets(r, primitive, geometry));
}

static bool read_mesh(sp_gltf_reader *r, const sp_gltf_mesh *mesh, size_t *vertices_so_far)
{
    size_t count = mesh->primitives.count;
    size_t target_count = 0;
    for (size_t i = 0; i < count; i++) {
        size_t own = mesh->primitives.items[i].targets.count;
        target_count = own > target_count ? own : target_count;
    }
    sp_mesh_patch *patches = sp_alloc(count, sizeof *patches);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = read_primitive(r, &mesh->primitives.items[i], target_count, &patches[i]);
        *vertices_so_far += patches[i].geometry.vertices.count;
        ok = ok && (*vertices_so_far <= SP_MAX_MODEL_VERTICES ||
                    sp_fail(r->err, SP_ERR_LIMIT, "it has more vertices than the limit of %d", SP_MAX_MODEL_VERTICES));
    }
    if (ok) {
        sp_geometry geometry = sp_mesh_patches_join(patches, count, target_count);
        for (size_t i = 0; i < target_count; i++) {
            const char *name = sp_gltf_text(sp_gltf_item(sp_gltf_member(mesh->extras, "targetNames"), i));
            sp_array_push(&geometry.morph_names, name ? sp_model_name(name) : sp_format("Morph %zu", i + 1));
        }
        sp_array_push(&r->model->geometries, geometry);
    }
    for (size_t i = 0; i < count; i++) {
        sp_geometry_deinit(&patches[i].geometry);
    }
    free(patches);
    return ok;
}

bool sp_gltf_read_meshes(sp_gltf_reader *r)
{
    size_t vertices = 0;
    for (size_t i = 0; i < r->file->meshes.count; i++) {
        if (!read_mesh(r, &r->file->meshes.items[i], &vertices)) {
            return sp_error_prefix(r->err, "mesh %zu: ", i);
        }
    }
    return true;
}
