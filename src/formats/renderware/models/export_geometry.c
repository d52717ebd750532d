// A model's geometry at its finest level, with its materials and its skin, as a clump's.
#include "core/memory.h"
#include "formats/renderware/models/export.h"
#include "model/color.h"

enum {
    MOST_VERTICES = UINT16_MAX + 1,
    ONE_UV_SET = 1 << 16,
    TWO_UV_SETS = 2 << 16,
};

typedef struct writing {
    const sp_rw_exporter *e;
    const sp_geometry *from;
    sp_rw_geometry *to;
    uint32_t *sources; ///< For each of its vertices, the model's.
} writing;

static uint8_t byte_of(double share)
{
    return (uint8_t)lround(sp_clamp(share, 0, 1) * UINT8_MAX);
}

static sp_rw_rgba rgba_of(double red, double green, double blue, double alpha)
{
    return (sp_rw_rgba){byte_of(sp_linear_to_srgb(red)), byte_of(sp_linear_to_srgb(green)),
                        byte_of(sp_linear_to_srgb(blue)), byte_of(alpha)};
}

static sp_rw_rgba rgba_of_vertex(const uint16_t color[4])
{
    const double full = UINT16_MAX;
    return rgba_of(color[0] / full, color[1] / full, color[2] / full, color[3] / full);
}

static sp_rw_material export_material(const sp_rw_exporter *e, const sp_material *from)
{
    const sp_vertex_lighting *lighting = &from->vertex_lighting;
    sp_rw_material material = {
        .same_as = -1,
        .color = rgba_of(from->color[0], from->color[1], from->color[2], from->color[3]),
        .ambient = lighting->ambient,
        .specular = lighting->specular,
        .diffuse = lighting->diffuse,
        .texture = sp_rw_export_texture(e, from->maps[SP_COLOR_MAP]),
    };
    sp_rw_export_effects(e, from, &material);
    return material;
}

/// A geometry has one set of flags, so it has each that any of its materials has.
static uint32_t flags_of(const sp_material *material)
{
    const sp_vertex_lighting *lighting = &material->vertex_lighting;
    return (lighting->lit && !material->unlit ? SP_RW_LIT : 0U) | (lighting->modulates ? SP_RW_MODULATES : 0U) |
           (lighting->prelit ? SP_RW_PRELIT : 0U);
}

/// `places` has, for each of the model's vertices, its place here plus 1.
static void export_section(writing *w, const sp_section *section, uint32_t *places)
{
    const sp_detail_level *level = &section->levels[0];
    sp_rw_geometry *to = w->to;
    const sp_material *material =
        section->material == SP_NO_MATERIAL ? &SP_MATERIAL_DEFAULTS : &w->e->model->materials.items[section->material];
    uint32_t number = (uint32_t)to->material_count++;
    to->materials[number] = export_material(w->e, material);
    to->format |= flags_of(material);
    uint32_t *indices = sp_rw_allocate(w->e, level->index_count, uint32_t);
    to->meshes[to->mesh_count++] = (sp_rw_mesh){number, indices, level->index_count};
    for (uint32_t i = 0; i < level->index_count; i++) {
        uint32_t vertex = w->from->indices.items[level->first_index + i];
        if (places[vertex] == 0) {
            w->sources[to->vertex_count++] = vertex;
            places[vertex] = (uint32_t)to->vertex_count;
        }
        indices[i] = places[vertex] - 1;
    }
    for (const uint32_t *at = indices; at < indices + level->index_count; at += 3) {
        to->triangles[to->triangle_count++] =
            (sp_rw_triangle){(uint16_t)at[1], (uint16_t)at[0], (uint16_t)number, (uint16_t)at[2]};
    }
}

static void export_sections(writing *w)
{
    const sp_geometry *from = w->from;
    uint32_t *places = sp_rw_allocate(w->e, from->vertices.count, uint32_t);
    w->sources = sp_rw_allocate(w->e, from->vertices.count, uint32_t);
    w->to->materials = sp_rw_allocate(w->e, from->sections.count, sp_rw_material);
    w->to->meshes = sp_rw_allocate(w->e, from->sections.count, sp_rw_mesh);
    w->to->triangles = sp_rw_allocate(w->e, from->indices.count / 3, sp_rw_triangle);
    SP_EACH (const sp_section, section, &from->sections) {
        if (section->topology == SP_TRIANGLES) {
            export_section(w, section, places);
        }
    }
}

static sp_rw_vec turned(const writing *w, const float rest[3], const float *offset)
{
    sp_vec3 v = offset ? sp_vec3_add(sp_vec3_of_floats(rest), sp_vec3_of_floats(offset)) : sp_vec3_of_floats(rest);
    v = sp_affine_turn(&w->e->basis, v);
    return (sp_rw_vec){(float)v.x, (float)v.y, (float)v.z};
}

/// `offsets` is NULL for the shape at rest.
static sp_rw_morph export_morph(const writing *w, const sp_morph_offset *offsets)
{
    size_t count = w->to->vertex_count;
    sp_rw_morph morph = {.positions = sp_rw_allocate(w->e, count, sp_rw_vec),
                         .normals = sp_rw_allocate(w->e, count, sp_rw_vec)};
    sp_vec3 centre = sp_affine_turn(&w->e->basis, sp_bounds_centre(&w->from->bounds));
    for (size_t i = 0; i < count; i++) {
        uint32_t source = w->sources[i];
        const sp_vertex *vertex = &w->from->vertices.items[source];
        sp_rw_vec at = turned(w, vertex->position, offsets ? offsets[source].position : NULL);
        morph.positions[i] = at;
        morph.normals[i] = turned(w, vertex->normal, offsets ? offsets[source].normal : NULL);
        morph.radius = fmaxf(morph.radius, (float)sp_vec3_distance(centre, (sp_vec3){at.x, at.y, at.z}));
    }
    morph.centre = (sp_rw_vec){(float)centre.x, (float)centre.y, (float)centre.z};
    return morph;
}

static void export_vertices(const writing *w)
{
    const sp_geometry *from = w->from;
    sp_rw_geometry *to = w->to;
    to->uvs[0] = sp_rw_allocate(w->e, to->vertex_count, sp_rw_uv);
    to->uvs[1] = from->dual_uvs.count > 0 ? sp_rw_allocate(w->e, to->vertex_count, sp_rw_uv) : NULL;
    to->format |= to->uvs[1] ? SP_RW_MULTI_TEXTURED | TWO_UV_SETS : SP_RW_TEXTURED | ONE_UV_SET;
    to->prelight = sp_rw_allocate(w->e, to->vertex_count, sp_rw_rgba);
    to->night = from->night_colors.count > 0 ? sp_rw_allocate(w->e, to->vertex_count, sp_rw_rgba) : NULL;
    for (size_t i = 0; i < to->vertex_count; i++) {
        const sp_vertex *vertex = &from->vertices.items[w->sources[i]];
        const uint16_t *color = vertex->color;
        to->uvs[0][i] = (sp_rw_uv){vertex->uv[0], vertex->uv[1]};
        to->prelight[i] = rgba_of_vertex(color);
        to->format |= (color[0] & color[1] & color[2] & color[3]) != UINT16_MAX ? SP_RW_PRELIT : 0U;
        if (to->uvs[1]) {
            memcpy(&to->uvs[1][i], &from->dual_uvs.items[w->sources[i]], sizeof(sp_rw_uv));
        }
        if (to->night) {
            to->night[i] = rgba_of_vertex(from->night_colors.items[w->sources[i]].color);
        }
    }
    to->morph_count = 1 + from->morph_names.count;
    to->morphs = sp_rw_allocate(w->e, to->morph_count, sp_rw_morph);
    for (size_t i = 0; i < to->morph_count; i++) {
        to->morphs[i] = export_morph(w, i > 0 ? &from->morph_offsets.items[(i - 1) * from->vertices.count] : NULL);
    }
}

static void store_bind(const sp_rw_exporter *e, const sp_affine *bind, float out[16])
{
    sp_rw_vec rows[4];
    sp_rw_export_transform(e, bind, rows);
    for (size_t i = 0; i < SP_COUNT(rows); i++) {
        memcpy(&out[4 * i], &rows[i], sizeof rows[i]);
    }
    out[15] = 1;
}

static void export_weights(const writing *w, const sp_skin *from, sp_rw_skin *skin)
{
    bool is_used[SP_RW_MOST_BONES] = {false};
    for (size_t i = 0; i < w->to->vertex_count; i++) {
        const sp_influences *influences = &w->from->influences.items[w->sources[i]];
        const uint16_t *weights = influences->weights;
        float sum = (float)(weights[0] + weights[1] + weights[2] + weights[3]);
        for (uint8_t j = 0; j < 4 && weights[j] > 0; j++) {
            skin->bones[i][j] = (uint8_t)w->e->nodes[from->bones.items[influences->bones[j]].frame];
            skin->weights[i][j] = (float)weights[j] / sum;
            skin->most_weights = j < skin->most_weights ? skin->most_weights : (uint8_t)(j + 1);
            is_used[skin->bones[i][j]] = true;
        }
    }
    for (size_t node = 0; node < skin->bone_count; node++) {
        if (is_used[node]) {
            skin->used[skin->used_count++] = (uint8_t)node;
        }
    }
}

/// Every node is a bone there, whether it moves anything or not.
static sp_rw_skin *export_skin(const writing *w, const sp_skin *from)
{
    const sp_rw_exporter *e = w->e;
    sp_rw_skin *skin = sp_rw_allocate(e, 1, sp_rw_skin);
    skin->bone_count = e->node_count;
    skin->used = sp_rw_allocate(e, e->node_count, uint8_t);
    skin->bones = sp_arena_alloc(e->arena, w->to->vertex_count * sizeof *skin->bones);
    skin->weights = sp_arena_alloc(e->arena, w->to->vertex_count * sizeof *skin->weights);
    skin->inverse_binds = sp_arena_alloc(e->arena, e->node_count * sizeof *skin->inverse_binds);
    for (size_t node = 0; node < e->node_count; node++) {
        store_bind(e, &SP_AFFINE_IDENTITY, skin->inverse_binds[node]);
    }
    SP_EACH (const sp_bone, bone, &from->bones) {
        store_bind(e, &bone->inverse_bind, skin->inverse_binds[e->nodes[bone->frame]]);
    }
    export_weights(w, from, skin);
    return skin;
}

bool sp_rw_export_geometry(const sp_rw_exporter *exporter, const sp_part *part, sp_rw_geometry *geometry, sp_error *err)
{
    const sp_model *model = exporter->model;
    writing w = {exporter, &model->geometries.items[part->geometry], geometry};
    geometry->format = SP_RW_POSITIONS | SP_RW_NORMALS;
    export_sections(&w);
    if (geometry->vertex_count > MOST_VERTICES || geometry->material_count > UINT16_MAX) {
        return sp_fail(err, SP_ERR_LIMIT, "the mesh of \"%s\" has %zu vertices, and one in a DFF at most %d; split it",
                       model->frames.items[part->frame].name, geometry->vertex_count, MOST_VERTICES);
    }
    export_vertices(&w);
    geometry->skin = part->skin == SP_NO_SKIN ? NULL : export_skin(&w, &model->skins.items[part->skin]);
    return true;
}
