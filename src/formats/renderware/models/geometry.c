// A geometry's triangles, grouped by material.
#include "core/memory.h"
#include "formats/models/assemble.h"
#include "formats/renderware/models/import.h"
#include "model/color.h"

typedef SP_ARRAY(uint32_t) index_list;

typedef struct converter {
    const sp_rw_geometry *from;
    SP_ARRAY(const sp_rw_morph *) shapes; ///< Those that have positions. The first is at rest.
    index_list *corners;                  ///< By material.
    bool has_dual_uvs;
    uint32_t *places; ///< Each vertex's in the patch that is being made, plus 1.
} converter;

static void take_face(void *context, uint32_t material, const uint32_t corners[3])
{
    converter *c = context;
    for (int i = 0; i < 3; i++) {
        sp_array_push(&c->corners[material], corners[i]);
    }
}

static void store_color(uint16_t out[4], sp_rw_rgba color)
{
    const uint8_t channels[] = {color.r, color.g, color.b};
    for (int i = 0; i < 3; i++) {
        out[i] = sp_quantise_unit(sp_srgb_to_linear(channels[i] / 255.0));
    }
    out[3] = sp_quantise_unit(color.a / 255.0);
}

static void copy_vertex(const converter *c, uint32_t source, sp_vertex *vertex)
{
    const sp_rw_morph *rest = c->shapes.items[0];
    memcpy(vertex->position, &rest->positions[source], sizeof vertex->position);
    if (rest->normals) {
        memcpy(vertex->normal, &rest->normals[source], sizeof vertex->normal);
    }
    if (c->from->uvs[0]) {
        memcpy(vertex->uv, &c->from->uvs[0][source], sizeof vertex->uv);
    }
    if (c->from->prelight) {
        store_color(vertex->color, c->from->prelight[source]);
    }
}

static sp_morph_offset offset_of(const sp_rw_morph *rest, const sp_rw_morph *shape, uint32_t source)
{
    sp_morph_offset offset = {0};
    sp_store_vec3(offset.position,
                  sp_vec3_sub(sp_vec3_of_rw(shape->positions[source]), sp_vec3_of_rw(rest->positions[source])));
    if (rest->normals && shape->normals) {
        sp_store_vec3(offset.normal,
                      sp_vec3_sub(sp_vec3_of_rw(shape->normals[source]), sp_vec3_of_rw(rest->normals[source])));
    }
    return offset;
}

static sp_influences influences_of(const sp_rw_skin *skin, uint32_t source)
{
    sp_weighing weighing = {0};
    for (int i = 0; i < 4; i++) {
        sp_weighing_add(&weighing, skin->bones[source][i], skin->weights[source][i]);
    }
    return sp_weighing_finish(&weighing);
}

static void copy_vertices(const converter *c, const index_list *sources, sp_geometry *geometry)
{
    sp_array_resize(&geometry->night_colors, c->from->night ? sources->count : 0);
    sp_array_resize(&geometry->dual_uvs, c->has_dual_uvs ? sources->count : 0);
    for (size_t i = 0; i < sources->count; i++) {
        uint32_t source = sources->items[i];
        copy_vertex(c, source, &geometry->vertices.items[i]);
        if (c->from->night) {
            store_color(geometry->night_colors.items[i].color, c->from->night[source]);
        }
        if (c->has_dual_uvs) {
            memcpy(&geometry->dual_uvs.items[i], &c->from->uvs[1][source], sizeof(sp_dual_uv));
        }
        if (c->from->skin) {
            sp_array_push(&geometry->influences, influences_of(c->from->skin, source));
        }
        for (size_t target = 1; target < c->shapes.count; target++) {
            geometry->morph_offsets.items[(target - 1) * sources->count + i] =
                offset_of(c->shapes.items[0], c->shapes.items[target], source);
        }
    }
}

static bool fill_patch(converter *c, const index_list *corners, sp_mesh_patch *patch, sp_error *err)
{
    index_list sources = {0};
    SP_EACH (const uint32_t, corner, corners) {
        if (c->places[*corner] == 0) {
            sp_array_push(&sources, *corner);
            c->places[*corner] = (uint32_t)sources.count;
        }
        sp_array_push(&patch->geometry.indices, c->places[*corner] - 1);
    }
    SP_EACH (const uint32_t, source, &sources) {
        c->places[*source] = 0;
    }
    bool ok = sp_mesh_patch_allocate(patch, sources.count, c->shapes.count - 1, err);
    if (ok) {
        copy_vertices(c, &sources, &patch->geometry);
    }
    sp_array_deinit(&sources);
    return ok;
}

static bool convert(converter *c, int first_material, sp_geometry *geometry, sp_error *err)
{
    size_t count = c->from->material_count > 0 ? c->from->material_count : 1;
    sp_mesh_patch *patches = sp_alloc(count, sizeof *patches);
    c->corners = sp_alloc(count, sizeof *c->corners);
    c->places = sp_alloc(c->from->vertex_count, sizeof *c->places);
    sp_rw_each_face(c->from, take_face, c);
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        patches[i].material = c->from->material_count > 0 ? first_material + (int)i : SP_NO_MATERIAL;
        ok = ok && fill_patch(c, &c->corners[i], &patches[i], err);
        sp_array_deinit(&c->corners[i]);
    }
    if (ok) {
        *geometry = sp_mesh_patches_join(patches, count, c->shapes.count - 1);
    }
    for (size_t i = 0; i < count; i++) {
        sp_geometry_deinit(&patches[i].geometry);
    }
    free(c->places);
    free(c->corners);
    free(patches);
    return ok;
}

bool sp_rw_add_geometry(sp_model *model, const sp_rw_geometry *geometry, const sp_rw_motions *motions, sp_error *err)
{
    converter c = {geometry};
    size_t first_material = model->materials.count;
    sp_rw_add_materials(model, geometry, motions);
    for (size_t i = first_material; geometry->uvs[1] && i < model->materials.count; i++) {
        c.has_dual_uvs |= model->materials.items[i].effects.source != SP_FACTOR_NONE;
    }
    for (size_t i = 0; i < geometry->morph_count; i++) {
        if (geometry->morphs[i].positions) {
            sp_array_push(&c.shapes, &geometry->morphs[i]);
        }
    }
    sp_geometry converted = {0};
    bool ok = c.shapes.count == 0 || convert(&c, (int)first_material, &converted, err);
    for (size_t target = 1; ok && target < c.shapes.count; target++) {
        sp_array_push(&converted.morph_names, sp_format("Morph %zu", target));
    }
    sp_array_push(&model->geometries, converted);
    sp_array_deinit(&c.shapes);
    return ok;
}
