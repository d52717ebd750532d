// Reading a geometry: its vertices, its meshes, its skin and its effects.
#include "formats/renderware/dff_parts.h"

enum {
    MORPH_HEADER_SIZE = 24,
    MESH_HEADER_SIZE = 8,
    EFFECT_HEADER_SIZE = 20,
    MATRIX_SIZE = 64,
    MOBILE_PLATFORM = 2,
};

size_t sp_rw_uv_set_count(uint32_t format)
{
    size_t stated = format >> 16 & 0xFF;
    return stated > 0 ? stated : format & SP_RW_TEXTURED ? 1 : format & SP_RW_MULTI_TEXTURED ? 2 : 0;
}

static void read_morphs(sp_bytes *fields, uint32_t count, sp_rw_geometry *geometry)
{
    geometry->morph_count = sp_bytes_check_count(fields, count, MORPH_HEADER_SIZE, "morph targets");
    geometry->morphs = sp_bytes_allocate(fields, geometry->morph_count, sizeof *geometry->morphs);
    for (sp_rw_morph *morph = geometry->morphs; morph < geometry->morphs + geometry->morph_count; morph++) {
        sp_bytes_read(fields, &morph->centre, sizeof morph->centre);
        morph->radius = sp_bytes_f32(fields);
        bool has_positions = sp_bytes_u32(fields) != 0;
        bool has_normals = sp_bytes_u32(fields) != 0;
        morph->positions =
            has_positions ? sp_bytes_copy(fields, geometry->vertex_count, sizeof(sp_rw_vec), "positions") : NULL;
        morph->normals =
            has_normals ? sp_bytes_copy(fields, geometry->vertex_count, sizeof(sp_rw_vec), "normals") : NULL;
    }
    if (geometry->vertex_count > 0 && (geometry->morph_count == 0 || !geometry->morphs[0].positions)) {
        sp_bytes_fail(fields, "a geometry has %zu vertices, and no positions for them", geometry->vertex_count);
    }
}

static void read_fields(sp_bytes fields, uint32_t version, sp_rw_geometry *geometry)
{
    uint32_t triangle_count = sp_bytes_u32(&fields);
    geometry->vertex_count = sp_bytes_u32(&fields);
    uint32_t morph_count = sp_bytes_u32(&fields);
    bool has_surface = version < SP_RW_DROPS_SURFACE;
    geometry->ambient = has_surface ? sp_bytes_f32(&fields) : 1;
    geometry->specular = has_surface ? sp_bytes_f32(&fields) : 1;
    geometry->diffuse = has_surface ? sp_bytes_f32(&fields) : 1;
    if (geometry->format & SP_RW_PRELIT) {
        geometry->prelight = sp_bytes_copy(&fields, geometry->vertex_count, sizeof(sp_rw_rgba), "vertex colours");
    }
    if (sp_rw_uv_set_count(geometry->format) > SP_RW_MOST_UV_SETS) {
        sp_bytes_fail(&fields, "a geometry has %zu sets of texture coordinates; the most is %d",
                      sp_rw_uv_set_count(geometry->format), SP_RW_MOST_UV_SETS);
    }
    for (size_t set = 0; set < sp_rw_uv_set_count(geometry->format) && sp_bytes_ok(&fields); set++) {
        geometry->uvs[set] = sp_bytes_copy(&fields, geometry->vertex_count, sizeof(sp_rw_uv), "texture coordinates");
    }
    geometry->triangles = sp_bytes_copy(&fields, triangle_count, sizeof(sp_rw_triangle), "triangles");
    geometry->triangle_count = geometry->triangles ? triangle_count : 0;
    read_morphs(&fields, morph_count, geometry);
}

static void read_meshes(sp_bytes *bytes, sp_rw_geometry *geometry)
{
    geometry->has_strips = sp_bytes_u32(bytes) & 1;
    uint32_t count = sp_bytes_u32(bytes);
    sp_bytes_u32(bytes); // The total, which the meshes give again.
    geometry->mesh_count = sp_bytes_check_count(bytes, count, MESH_HEADER_SIZE, "meshes");
    geometry->meshes = sp_bytes_allocate(bytes, geometry->mesh_count, sizeof *geometry->meshes);
    for (sp_rw_mesh *mesh = geometry->meshes; mesh < geometry->meshes + geometry->mesh_count; mesh++) {
        uint32_t index_count = sp_bytes_u32(bytes);
        mesh->material = sp_bytes_u32(bytes);
        mesh->indices = sp_bytes_copy(bytes, index_count, sizeof *mesh->indices, "indices");
        mesh->index_count = mesh->indices ? index_count : 0;
        if (mesh->material > 0 && mesh->material >= geometry->material_count) {
            sp_bytes_fail(bytes, "a mesh has material %u, and there are only %zu", mesh->material,
                          geometry->material_count);
        }
        for (size_t i = 0; i < mesh->index_count; i++) {
            if (mesh->indices[i] >= geometry->vertex_count) {
                sp_bytes_fail(bytes, "a mesh has vertex %u, and there are only %zu", mesh->indices[i],
                              geometry->vertex_count);
            }
        }
    }
}

static void check_bones(const sp_bytes *bytes, const sp_rw_skin *skin, size_t vertex_count)
{
    for (size_t vertex = 0; vertex < vertex_count && sp_bytes_ok(bytes); vertex++) {
        for (size_t i = 0; i < 4; i++) {
            if (skin->weights[vertex][i] != 0 && skin->bones[vertex][i] >= skin->bone_count) {
                sp_bytes_fail(bytes, "vertex %zu follows bone %d, and there are only %zu", vertex,
                              skin->bones[vertex][i], skin->bone_count);
            }
        }
    }
}

static void read_skin(sp_bytes *bytes, sp_rw_geometry *geometry)
{
    sp_rw_skin *skin = geometry->skin = sp_bytes_allocate(bytes, 1, sizeof *skin);
    skin->bone_count = sp_bytes_u8(bytes);
    skin->used_count = sp_bytes_u8(bytes);
    skin->most_weights = sp_bytes_u8(bytes);
    sp_bytes_u8(bytes);
    skin->used = sp_bytes_copy(bytes, skin->used_count, 1, "bones");
    skin->bones = sp_bytes_copy(bytes, geometry->vertex_count, sizeof *skin->bones, "vertices' bones");
    skin->weights = sp_bytes_copy(bytes, geometry->vertex_count, sizeof *skin->weights, "vertices' weights");
    size_t count = sp_bytes_check_count(bytes, skin->bone_count, MATRIX_SIZE, "bind matrices");
    skin->inverse_binds = sp_bytes_allocate(bytes, count, MATRIX_SIZE);
    for (size_t bone = 0; bone < count; bone++) {
        sp_bytes_take(bytes, skin->used_count == 0 ? sizeof(uint32_t) : 0, "a bone's mark");
        sp_bytes_read(bytes, skin->inverse_binds[bone], MATRIX_SIZE);
    }
    skin->splits_size = sp_bytes_left(bytes);
    skin->splits = sp_bytes_copy(bytes, skin->splits_size, 1, "bytes");
    check_bones(bytes, skin, geometry->vertex_count);
}

static void read_effects(sp_bytes *bytes, sp_rw_geometry *geometry)
{
    geometry->effect_count = sp_bytes_check_count(bytes, sp_bytes_u32(bytes), EFFECT_HEADER_SIZE, "2D effects");
    geometry->effects = sp_bytes_allocate(bytes, geometry->effect_count, sizeof *geometry->effects);
    for (sp_rw_2d_effect *effect = geometry->effects; effect < geometry->effects + geometry->effect_count; effect++) {
        sp_bytes_read(bytes, &effect->position, sizeof effect->position);
        effect->type = sp_bytes_u32(bytes);
        effect->size = sp_bytes_u32(bytes);
        effect->bytes = sp_bytes_copy(bytes, effect->size, 1, "bytes of a 2D effect");
        if (effect->type == SP_RW_2D_LIGHT && effect->size < sizeof(sp_rw_2d_light)) {
            sp_bytes_fail(bytes, "a 2D light has only %zu bytes", effect->size);
        }
    }
}

static bool take_geometry_plugin(void *object, sp_rw_chunk *chunk)
{
    sp_rw_geometry *geometry = object;
    sp_bytes body = chunk->body;
    if (chunk->id == SP_RW_BIN_MESH) {
        read_meshes(&body, geometry);
    } else if (chunk->id == SP_RW_SKIN) {
        read_skin(&body, geometry);
    } else if (chunk->id == SP_RW_2D_EFFECTS) {
        read_effects(&body, geometry);
    } else if (chunk->id == SP_RW_NIGHT_COLORS && sp_bytes_u32(&body) != 0) {
        geometry->night = sp_bytes_copy(&body, geometry->vertex_count, sizeof(sp_rw_rgba), "night colours");
    } else {
        return false;
    }
    return true;
}

static void check_triangles(const sp_bytes *bytes, const sp_rw_geometry *geometry)
{
    size_t count = geometry->vertex_count;
    for (size_t i = 0; i < geometry->triangle_count; i++) {
        const sp_rw_triangle *t = &geometry->triangles[i];
        if (t->a >= count || t->b >= count || t->c >= count) {
            sp_bytes_fail(bytes, "triangle %zu has a vertex beyond the %zu that there are", i, count);
        }
        if (geometry->mesh_count == 0 && t->material > 0 && t->material >= geometry->material_count) {
            sp_bytes_fail(bytes, "triangle %zu has material %d, and there are only %zu", i, t->material,
                          geometry->material_count);
        }
    }
}

/// The data begins with a Struct that names the platform, except on mobile devices.
static void refuse_native(sp_bytes body)
{
    sp_bytes extension = sp_rw_expect(&body, SP_RW_EXTENSION, "a pre-instanced geometry's data", NULL).body;
    sp_bytes data = sp_rw_expect(&extension, SP_RW_NATIVE_DATA, "a pre-instanced geometry's data", NULL).body;
    uint32_t words[4] = {0};
    sp_bytes_read(&data, words, sp_bytes_left(&data) < sizeof words ? 0 : sizeof words);
    sp_bytes_refuse(&data, "its geometry is pre-instanced for %s, which cannot be read; use the PC version of the file",
                    sp_rw_platform_name(words[0] == SP_RW_STRUCT ? words[3] : MOBILE_PLATFORM));
}

void sp_rw_read_geometry(sp_rw_chunk chunk, sp_rw_geometry *geometry)
{
    sp_bytes fields = sp_rw_expect(&chunk.body, SP_RW_STRUCT, "a geometry's fields", &geometry->extras).body;
    geometry->format = sp_bytes_u32(&fields);
    if (geometry->format & SP_RW_NATIVE) {
        refuse_native(chunk.body);
        return;
    }
    read_fields(fields, chunk.version, geometry);
    sp_rw_read_materials(
        sp_rw_expect(&chunk.body, SP_RW_MATERIAL_LIST, "the list of materials", &geometry->extras).body, geometry);
    sp_rw_read_extension(&chunk.body, take_geometry_plugin, geometry, &geometry->extras);
    check_triangles(&chunk.body, geometry);
}

static void visit_mesh(const sp_rw_mesh *mesh, bool is_strip, sp_rw_face_fn *visit, void *context)
{
    for (size_t i = 0; i + 2 < mesh->index_count; i += is_strip ? 1 : 3) {
        const uint32_t *at = &mesh->indices[i];
        size_t is_turned = is_strip && i % 2;
        if (!is_strip || (at[0] != at[1] && at[1] != at[2] && at[0] != at[2])) {
            visit(context, mesh->material, (const uint32_t[]){at[0], at[1 + is_turned], at[2 - is_turned]});
        }
    }
}

void sp_rw_each_face(const sp_rw_geometry *geometry, sp_rw_face_fn *visit, void *context)
{
    for (size_t i = 0; i < geometry->mesh_count; i++) {
        visit_mesh(&geometry->meshes[i], geometry->has_strips, visit, context);
    }
    for (size_t i = 0; geometry->mesh_count == 0 && i < geometry->triangle_count; i++) {
        const sp_rw_triangle *t = &geometry->triangles[i];
        visit(context, t->material, (const uint32_t[]){t->a, t->b, t->c});
    }
}
