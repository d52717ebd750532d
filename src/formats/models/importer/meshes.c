// Assimp splits a node's mesh by material. Here the pieces join again as one geometry, with one skin.
#include "core/memory.h"
#include "formats/models/importer/assimp.h"

#include <assimp/material.h>

typedef struct joiner {
    sp_assimp_reader *reader;
    int frame;
    bool is_skinned;
    size_t target_count;
    sp_skin skin;
    SP_ARRAY(sp_mesh_patch) patches;
} joiner;

static void store(float out[3], struct aiVector3D v)
{
    memcpy(out, (float[]){v.x, v.y, v.z}, 3 * sizeof(float));
}

/// How the colour map is tiled and moved.
static struct aiUVTransform placement_of(const sp_assimp_reader *r, const struct aiMesh *mesh)
{
    float numbers[5] = {0, 0, 1, 1, 0};
    unsigned count = SP_COUNT(numbers);
    if (mesh->mMaterialIndex < r->scene->mNumMaterials) {
        aiGetMaterialFloatArray(r->scene->mMaterials[mesh->mMaterialIndex], AI_MATKEY_UVTRANSFORM_DIFFUSE(0), numbers,
                                &count);
    }
    return (struct aiUVTransform){{numbers[0], numbers[1]}, {numbers[2], numbers[3]}, numbers[4]};
}

static void read_vertices(const sp_assimp_reader *r, const struct aiMesh *mesh, sp_geometry *geometry)
{
    struct aiUVTransform placement = placement_of(r, mesh);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        sp_vertex *vertex = &geometry->vertices.items[i];
        store(vertex->position, mesh->mVertices[i]);
        if (mesh->mNormals) {
            store(vertex->normal, mesh->mNormals[i]);
        }
        if (mesh->mTextureCoords[0]) {
            vertex->uv[0] = mesh->mTextureCoords[0][i].x * placement.mScaling.x + placement.mTranslation.x;
            vertex->uv[1] = 1 - (mesh->mTextureCoords[0][i].y * placement.mScaling.y + placement.mTranslation.y);
        }
        if (mesh->mColors[0]) {
            const struct aiColor4D *color = &mesh->mColors[0][i];
            vertex->color[0] = sp_quantise_unit(sp_assimp_shade(r, color->r));
            vertex->color[1] = sp_quantise_unit(sp_assimp_shade(r, color->g));
            vertex->color[2] = sp_quantise_unit(sp_assimp_shade(r, color->b));
            vertex->color[3] = sp_quantise_unit(color->a);
        }
    }
}

/// Assimp gives where a target puts each vertex, and we keep how far it moves.
static void read_targets(const struct aiMesh *mesh, sp_geometry *geometry)
{
    for (size_t target = 0; target < mesh->mNumAnimMeshes; target++) {
        const struct aiAnimMesh *shape = mesh->mAnimMeshes[target];
        for (unsigned i = 0; i < mesh->mNumVertices && i < shape->mNumVertices; i++) {
            const sp_vertex *vertex = &geometry->vertices.items[i];
            sp_morph_offset moved;
            store(moved.position, shape->mVertices ? shape->mVertices[i] : mesh->mVertices[i]);
            memcpy(moved.normal, vertex->normal, sizeof moved.normal);
            if (shape->mNormals && mesh->mNormals) {
                store(moved.normal, shape->mNormals[i]);
            }
            sp_morph_offset *offset = &geometry->morph_offsets.items[target * mesh->mNumVertices + i];
            for (int axis = 0; axis < 3; axis++) {
                float turn = moved.normal[axis] - vertex->normal[axis];
                offset->position[axis] = moved.position[axis] - vertex->position[axis];
                offset->normal[axis] = isfinite(turn) ? turn : 0;
            }
        }
    }
}

static uint16_t use_bone(joiner *j, int frame, sp_affine inverse_bind)
{
    for (size_t i = 0; i < j->skin.bones.count; i++) {
        const sp_bone *bone = &j->skin.bones.items[i];
        sp_lanes difference = {0};
        for (int row = 0; row < 3; row++) {
            sp_lanes gap = bone->inverse_bind.rows[row] - inverse_bind.rows[row];
            difference += gap * gap;
        }
        if (bone->frame == frame && sp_lanes_dot(difference, difference) == 0) {
            return (uint16_t)i;
        }
    }
    sp_array_push(&j->skin.bones, (sp_bone){.frame = frame, .inverse_bind = inverse_bind});
    return (uint16_t)(j->skin.bones.count - 1);
}

static void read_influences(joiner *j, const struct aiMesh *mesh, sp_geometry *geometry)
{
    sp_weighing *weighings = sp_alloc(mesh->mNumVertices, sizeof *weighings);
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *from = mesh->mBones[i];
        int frame = sp_assimp_find_frame(j->reader, &from->mName);
        uint16_t bone = frame == SP_NO_FRAME ? 0 : use_bone(j, frame, sp_assimp_affine(&from->mOffsetMatrix));
        for (unsigned k = 0; frame != SP_NO_FRAME && k < from->mNumWeights; k++) {
            if (from->mWeights[k].mVertexId < mesh->mNumVertices) {
                sp_weighing_add(&weighings[from->mWeights[k].mVertexId], bone, from->mWeights[k].mWeight);
            }
        }
    }
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        bool stays_with_its_node = weighings[i].weights[0] == 0;
        if (stays_with_its_node) {
            sp_weighing_add(&weighings[i], use_bone(j, j->frame, SP_AFFINE_IDENTITY), 1);
        }
        sp_array_push(&geometry->influences, sp_weighing_finish(&weighings[i]));
    }
    free(weighings);
}

static bool read_faces(const struct aiMesh *mesh, unsigned corners, sp_geometry *geometry, sp_error *err)
{
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        for (unsigned k = 0; face->mNumIndices == corners && k < corners; k++) {
            if (face->mIndices[k] >= mesh->mNumVertices) {
                return sp_fail(err, SP_ERR_RANGE, "a face uses vertex %u of %u", face->mIndices[k], mesh->mNumVertices);
            }
            sp_array_push(&geometry->indices, face->mIndices[k]);
        }
    }
    return true;
}

static bool add_patches(joiner *j, const struct aiMesh *mesh)
{
    static const unsigned corners[] = {[SP_TRIANGLES] = 3, [SP_LINES] = 2, [SP_POINTS] = 1};
    for (sp_topology topology = SP_TRIANGLES; mesh->mVertices && topology <= SP_POINTS; topology++) {
        sp_mesh_patch patch = {.material = sp_assimp_material_of(j->reader, mesh), .topology = topology};
        bool ok = read_faces(mesh, corners[topology], &patch.geometry, j->reader->err);
        for (uint32_t i = 0; topology == SP_POINTS && mesh->mNumFaces == 0 && i < mesh->mNumVertices; i++) {
            sp_array_push(&patch.geometry.indices, i);
        }
        if (ok && patch.geometry.indices.count == 0) {
            continue;
        }
        if (!ok || !sp_mesh_patch_allocate(&patch, mesh->mNumVertices, j->target_count, j->reader->err)) {
            sp_geometry_deinit(&patch.geometry);
            return false;
        }
        read_vertices(j->reader, mesh, &patch.geometry);
        read_targets(mesh, &patch.geometry);
        if (j->is_skinned) {
            read_influences(j, mesh, &patch.geometry);
        }
        sp_array_push(&j->patches, patch);
    }
    return true;
}

/// FBX calls a target "channel.shape", where the two are usually the same word.
static char *target_name(const struct aiAnimMesh *shape, size_t place)
{
    const char *name = shape->mName.data;
    size_t half = shape->mName.length / 2;
    bool is_doubled = name[half] == '.' && strlen(name + half + 1) == half && strncmp(name, name + half + 1, half) == 0;
    return name[0] ? sp_model_name(is_doubled ? name + half + 1 : name) : sp_format("Morph %zu", place + 1);
}

static void finish_part(joiner *j, const struct aiMesh *most_morphed)
{
    sp_model *model = j->reader->model;
    sp_geometry geometry = sp_mesh_patches_join(j->patches.items, j->patches.count, j->target_count);
    for (size_t i = 0; i < j->target_count; i++) {
        sp_array_push(&geometry.morph_names, target_name(most_morphed->mAnimMeshes[i], i));
    }
    sp_array_push(&model->geometries, geometry);
    int skin = j->is_skinned ? (int)model->skins.count : SP_NO_SKIN;
    if (j->is_skinned) {
        sp_array_push(&model->skins, j->skin);
        j->skin = (sp_skin){0};
    }
    const sp_part *part = sp_model_add_part(model, j->frame, (int)model->geometries.count - 1, skin);
    for (size_t i = 0; i < j->target_count; i++) {
        float *weight = &model->weights.items[part->first_weight + i];
        *weight = j->reader->is_fbx ? sp_fbx_morph_weight(j->reader->source, geometry.morph_names.items[i])
                                    : most_morphed->mAnimMeshes[i]->mWeight;
    }
}

static bool read_part(sp_assimp_reader *r, int frame)
{
    const struct aiNode *node = r->nodes.items[frame];
    joiner j = {.reader = r, .frame = frame};
    const struct aiMesh *most_morphed = NULL;
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        if (node->mMeshes[i] >= r->scene->mNumMeshes) {
            return sp_fail(r->err, SP_ERR_RANGE, "a node uses a mesh that is not there");
        }
        const struct aiMesh *mesh = r->scene->mMeshes[node->mMeshes[i]];
        j.is_skinned = j.is_skinned || mesh->mNumBones > 0;
        if (mesh->mNumAnimMeshes > j.target_count) {
            j.target_count = mesh->mNumAnimMeshes;
            most_morphed = mesh;
        }
    }
    bool ok = true;
    for (unsigned i = 0; ok && i < node->mNumMeshes; i++) {
        ok = add_patches(&j, r->scene->mMeshes[node->mMeshes[i]]);
    }
    if (ok && j.patches.count > 0) {
        finish_part(&j, most_morphed);
    }
    SP_EACH (sp_mesh_patch, patch, &j.patches) {
        sp_geometry_deinit(&patch->geometry);
    }
    sp_array_deinit(&j.patches);
    sp_array_deinit(&j.skin.bones);
    return ok;
}

/// The geometry of an earlier node that shows just the same meshes; -1 if there is none.
static int shared_geometry(const sp_assimp_reader *r, const struct aiNode *node)
{
    SP_EACH (const sp_part, part, &r->model->parts) {
        const struct aiNode *other = r->nodes.items[part->frame];
        if (part->skin == SP_NO_SKIN && other->mNumMeshes == node->mNumMeshes &&
            memcmp(other->mMeshes, node->mMeshes, node->mNumMeshes * sizeof *node->mMeshes) == 0) {
            return part->geometry;
        }
    }
    return -1;
}

bool sp_assimp_read_parts(sp_assimp_reader *r)
{
    for (int frame = 1; (size_t)frame < r->nodes.count; frame++) {
        const struct aiNode *node = r->nodes.items[frame];
        if (node->mNumMeshes == 0) {
            continue;
        }
        int geometry = shared_geometry(r, node);
        if (geometry >= 0) {
            sp_model_add_part(r->model, frame, geometry, SP_NO_SKIN);
        } else if (!read_part(r, frame)) {
            return false;
        }
    }
    return true;
}
