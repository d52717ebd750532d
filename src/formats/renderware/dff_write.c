// Writing clumps and their geometries.
#include "formats/renderware/dff_parts.h"

#include <string.h>

enum {
    HANIM_VERSION = 0x100,
    NO_SPLITS_SIZE = 12,
};

#define OLD_BONE_MARK 0xDEADDEADU

static void put_count(const sp_rw_writer *writer, size_t count)
{
    sp_put_u32(writer->out, (uint32_t)count);
}

static void put_number_chunk(const sp_rw_writer *writer, size_t number)
{
    size_t fields = sp_rw_begin(writer, SP_RW_STRUCT);
    put_count(writer, number);
    sp_rw_end(writer, fields);
}

static void put_geometry_fields(const sp_rw_writer *writer, const sp_rw_geometry *geometry)
{
    sp_text *out = writer->out;
    size_t vertices = geometry->vertex_count;
    size_t fields = sp_rw_begin(writer, SP_RW_STRUCT);
    sp_put_u32(out, geometry->format);
    put_count(writer, geometry->triangle_count);
    put_count(writer, vertices);
    put_count(writer, geometry->morph_count);
    if (writer->version < SP_RW_DROPS_SURFACE) {
        sp_put_bytes(out, (const float[]){geometry->ambient, geometry->specular, geometry->diffuse}, 3 * sizeof(float));
    }
    sp_put_bytes(out, geometry->prelight, geometry->format & SP_RW_PRELIT ? vertices * sizeof(sp_rw_rgba) : 0);
    for (size_t set = 0; set < sp_rw_uv_set_count(geometry->format); set++) {
        sp_put_bytes(out, geometry->uvs[set], vertices * sizeof(sp_rw_uv));
    }
    sp_put_bytes(out, geometry->triangles, geometry->triangle_count * sizeof(sp_rw_triangle));
    for (const sp_rw_morph *morph = geometry->morphs; morph < geometry->morphs + geometry->morph_count; morph++) {
        sp_put_bytes(out, &morph->centre, sizeof morph->centre);
        sp_put_f32(out, morph->radius);
        sp_put_u32(out, morph->positions != NULL);
        sp_put_u32(out, morph->normals != NULL);
        sp_put_bytes(out, morph->positions, morph->positions ? vertices * sizeof(sp_rw_vec) : 0);
        sp_put_bytes(out, morph->normals, morph->normals ? vertices * sizeof(sp_rw_vec) : 0);
    }
    sp_rw_end(writer, fields);
}

static void put_meshes(const sp_rw_writer *writer, const sp_rw_geometry *geometry)
{
    size_t total = 0;
    for (size_t i = 0; i < geometry->mesh_count; i++) {
        total += geometry->meshes[i].index_count;
    }
    size_t chunk = sp_rw_begin(writer, SP_RW_BIN_MESH);
    sp_put_u32(writer->out, geometry->has_strips);
    put_count(writer, geometry->mesh_count);
    put_count(writer, total);
    for (const sp_rw_mesh *mesh = geometry->meshes; mesh < geometry->meshes + geometry->mesh_count; mesh++) {
        put_count(writer, mesh->index_count);
        sp_put_u32(writer->out, mesh->material);
        sp_put_bytes(writer->out, mesh->indices, mesh->index_count * sizeof *mesh->indices);
    }
    sp_rw_end(writer, chunk);
}

static void put_skin(const sp_rw_writer *writer, const sp_rw_skin *skin, size_t vertices)
{
    sp_text *out = writer->out;
    size_t chunk = sp_rw_begin(writer, SP_RW_SKIN);
    sp_put_bytes(out, (const uint8_t[]){(uint8_t)skin->bone_count, (uint8_t)skin->used_count, skin->most_weights, 0},
                 4);
    sp_put_bytes(out, skin->used, skin->used_count);
    sp_put_bytes(out, skin->bones, vertices * sizeof *skin->bones);
    sp_put_bytes(out, skin->weights, vertices * sizeof *skin->weights);
    for (size_t bone = 0; bone < skin->bone_count; bone++) {
        if (skin->used_count == 0) {
            sp_put_u32(out, OLD_BONE_MARK);
        }
        sp_put_bytes(out, skin->inverse_binds[bone], sizeof skin->inverse_binds[bone]);
    }
    sp_put_bytes(out, skin->splits, skin->splits || skin->used_count == 0 ? skin->splits_size : NO_SPLITS_SIZE);
    sp_rw_end(writer, chunk);
}

static void put_2d_effects(const sp_rw_writer *writer, const sp_rw_geometry *geometry)
{
    size_t chunk = sp_rw_begin(writer, SP_RW_2D_EFFECTS);
    put_count(writer, geometry->effect_count);
    for (const sp_rw_2d_effect *effect = geometry->effects; effect < geometry->effects + geometry->effect_count;
         effect++) {
        sp_put_bytes(writer->out, &effect->position, sizeof effect->position);
        sp_put_u32(writer->out, effect->type);
        put_count(writer, effect->size);
        sp_put_bytes(writer->out, effect->bytes, effect->size);
    }
    sp_rw_end(writer, chunk);
}

static void put_geometry(const sp_rw_writer *writer, const sp_rw_geometry *geometry)
{
    size_t chunk = sp_rw_begin(writer, SP_RW_GEOMETRY);
    put_geometry_fields(writer, geometry);
    sp_rw_put_materials(writer, geometry);
    size_t extension = sp_rw_begin(writer, SP_RW_EXTENSION);
    if (geometry->meshes) {
        put_meshes(writer, geometry);
    }
    if (geometry->skin) {
        put_skin(writer, geometry->skin, geometry->vertex_count);
    }
    sp_rw_put_extras(writer, &geometry->extras);
    if (geometry->night) {
        size_t colors = sp_rw_begin(writer, SP_RW_NIGHT_COLORS);
        sp_put_u32(writer->out, 1);
        sp_put_bytes(writer->out, geometry->night, geometry->vertex_count * sizeof *geometry->night);
        sp_rw_end(writer, colors);
    }
    if (geometry->effects) {
        put_2d_effects(writer, geometry);
    }
    sp_rw_end(writer, extension);
    sp_rw_end(writer, chunk);
}

static void put_frame_extension(const sp_rw_writer *writer, const sp_rw_frame *frame)
{
    size_t extension = sp_rw_begin(writer, SP_RW_EXTENSION);
    const sp_rw_hanim *hanim = frame->hanim;
    if (hanim) {
        size_t chunk = sp_rw_begin(writer, SP_RW_HANIM);
        const uint32_t words[] = {HANIM_VERSION, (uint32_t)hanim->bone_id, (uint32_t)hanim->node_count, hanim->flags,
                                  hanim->key_size};
        sp_put_bytes(writer->out, words, (hanim->node_count > 0 ? 5 : 3) * sizeof *words);
        sp_put_bytes(writer->out, hanim->nodes, hanim->node_count * sizeof *hanim->nodes);
        sp_rw_end(writer, chunk);
    }
    sp_rw_put_extras(writer, &frame->extras);
    if (frame->name) {
        size_t chunk = sp_rw_begin(writer, SP_RW_FRAME_NAME);
        sp_put_bytes(writer->out, frame->name, strlen(frame->name));
        sp_rw_end(writer, chunk);
    }
    sp_rw_end(writer, extension);
}

static void put_frames(const sp_rw_writer *writer, const sp_rw_clump *clump)
{
    size_t list = sp_rw_begin(writer, SP_RW_FRAME_LIST);
    size_t fields = sp_rw_begin(writer, SP_RW_STRUCT);
    put_count(writer, clump->frame_count);
    for (const sp_rw_frame *frame = clump->frames; frame < clump->frames + clump->frame_count; frame++) {
        const sp_rw_vec rows[] = {frame->right, frame->up, frame->at, frame->position};
        sp_put_bytes(writer->out, rows, sizeof rows);
        sp_put_u32(writer->out, (uint32_t)frame->parent);
        sp_put_u32(writer->out, frame->flags);
    }
    sp_rw_end(writer, fields);
    for (size_t i = 0; i < clump->frame_count; i++) {
        put_frame_extension(writer, &clump->frames[i]);
    }
    sp_rw_end(writer, list);
}

static void put_atomic(const sp_rw_writer *writer, const sp_rw_clump *clump, const sp_rw_atomic *atomic)
{
    bool holds_geometry = writer->version < SP_RW_LISTS_GEOMETRY;
    size_t chunk = sp_rw_begin(writer, SP_RW_ATOMIC);
    size_t fields = sp_rw_begin(writer, SP_RW_STRUCT);
    sp_put_u32(writer->out, atomic->frame);
    sp_put_bytes(writer->out, &atomic->geometry, holds_geometry ? 0 : sizeof atomic->geometry);
    sp_put_u32(writer->out, atomic->flags);
    sp_put_u32(writer->out, atomic->unused);
    sp_rw_end(writer, fields);
    if (holds_geometry) {
        put_geometry(writer, &clump->geometries[atomic->geometry]);
    }
    sp_rw_put_extension(writer, &atomic->extras);
    sp_rw_end(writer, chunk);
}

static void put_light(const sp_rw_writer *writer, const sp_rw_light *light)
{
    put_number_chunk(writer, light->frame);
    size_t chunk = sp_rw_begin(writer, SP_RW_LIGHT);
    size_t fields = sp_rw_begin(writer, SP_RW_STRUCT);
    const float numbers[] = {light->radius, light->color[0], light->color[1], light->color[2], light->cone};
    sp_put_bytes(writer->out, numbers, sizeof numbers);
    sp_put_u16(writer->out, light->flags);
    sp_put_u16(writer->out, light->type);
    sp_rw_end(writer, fields);
    sp_rw_put_extension(writer, &light->extras);
    sp_rw_end(writer, chunk);
}

static void put_camera(const sp_rw_writer *writer, const sp_rw_camera *camera)
{
    put_number_chunk(writer, camera->frame);
    size_t chunk = sp_rw_begin(writer, SP_RW_CAMERA);
    size_t fields = sp_rw_begin(writer, SP_RW_STRUCT);
    const float numbers[] = {camera->window[0], camera->window[1], camera->offset[0], camera->offset[1],
                             camera->near_clip, camera->far_clip,  camera->fog};
    sp_put_bytes(writer->out, numbers, sizeof numbers);
    sp_put_u32(writer->out, camera->projection);
    sp_rw_end(writer, fields);
    sp_rw_put_extension(writer, &camera->extras);
    sp_rw_end(writer, chunk);
}

static void put_geometry_list(const sp_rw_writer *writer, const sp_rw_clump *clump)
{
    size_t list = sp_rw_begin(writer, SP_RW_GEOMETRY_LIST);
    put_number_chunk(writer, clump->geometry_count);
    for (size_t i = 0; i < clump->geometry_count; i++) {
        put_geometry(writer, &clump->geometries[i]);
    }
    sp_rw_end(writer, list);
}

static void put_clump(const sp_rw_writer *writer, const sp_rw_clump *clump)
{
    size_t chunk = sp_rw_begin(writer, SP_RW_CLUMP);
    size_t fields = sp_rw_begin(writer, SP_RW_STRUCT);
    const uint32_t counts[] = {(uint32_t)clump->atomic_count, (uint32_t)clump->light_count,
                               (uint32_t)clump->camera_count};
    sp_put_bytes(writer->out, counts, writer->version >= SP_RW_COUNTS_LIGHTS ? sizeof counts : sizeof *counts);
    sp_rw_end(writer, fields);
    put_frames(writer, clump);
    if (writer->version >= SP_RW_LISTS_GEOMETRY) {
        put_geometry_list(writer, clump);
    }
    for (size_t i = 0; i < clump->atomic_count; i++) {
        put_atomic(writer, clump, &clump->atomics[i]);
    }
    for (size_t i = 0; i < clump->light_count; i++) {
        put_light(writer, &clump->lights[i]);
    }
    for (size_t i = 0; i < clump->camera_count; i++) {
        put_camera(writer, &clump->cameras[i]);
    }
    sp_rw_put_extension(writer, &clump->extras);
    sp_rw_end(writer, chunk);
}

void sp_dff_write(const sp_dff *dff, sp_text *out)
{
    sp_rw_writer writer = {out};
    for (const sp_rw_clump *clump = dff->clumps; clump < dff->clumps + dff->clump_count; clump++) {
        writer.version = clump->version;
        sp_rw_put_extras(&writer, &clump->before);
        put_clump(&writer, clump);
    }
    sp_rw_put_extras(&writer, &dff->after);
}
