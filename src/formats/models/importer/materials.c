#include "formats/models/importer/assimp.h"

#include "model/color.h"

#include <assimp/material.h>
#include <stdlib.h>

float sp_assimp_shade(const sp_assimp_reader *r, float value)
{
    float shade = value > 0 ? fminf(value, 1) : 0;
    return r->is_fbx ? shade : (float)sp_srgb_to_linear(shade);
}

static float number_of(const struct aiMaterial *from, const char *key, unsigned type, unsigned index, float otherwise)
{
    float number = 0;
    bool found = aiGetMaterialFloatArray(from, key, type, index, &number, NULL) == aiReturn_SUCCESS;
    return found && isfinite(number) ? number : otherwise;
}

static struct aiColor4D color_of(const struct aiMaterial *from, const char *key, unsigned type, unsigned index,
                                 float otherwise)
{
    struct aiColor4D color;
    bool found = aiGetMaterialColor(from, key, type, index, &color) == aiReturn_SUCCESS;
    return found ? color : (struct aiColor4D){otherwise, otherwise, otherwise, 1};
}

static float unit(float value)
{
    return value > 0 ? fminf(value, 1) : 0;
}

static sp_wrap wrap_of(enum aiTextureMapMode mode)
{
    if (mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal) {
        return SP_WRAP_CLAMP;
    }
    return mode == aiTextureMapMode_Mirror ? SP_WRAP_MIRROR : SP_WRAP_REPEAT;
}

/// Assimp names one by "*" and its place, or by the file that it came from.
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name)
{
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        bool is_named = name[0] == '*' ? strtoul(name + 1, NULL, 10) == i : strcmp(texture->mFilename.data, name) == 0;
        bool is_a_file = texture->mHeight == 0 && texture->mWidth > 0;
        if (is_named && is_a_file) {
            return texture;
        }
    }
    return NULL;
}

static int use_texture(sp_assimp_reader *r, const char *name, sp_wrap wrap_u, sp_wrap wrap_v)
{
    for (size_t i = 0; i < r->model->textures.count; i++) {
        const sp_texture *other = &r->model->textures.items[i];
        if (strcmp(other->path, name) == 0 && other->wrap_u == wrap_u && other->wrap_v == wrap_v) {
            return (int)i;
        }
    }
    sp_texture texture = {.path = sp_format("%s", name), .wrap_u = wrap_u, .wrap_v = wrap_v};
    const struct aiTexture *embedded = find_embedded(r->scene, name);
    if (embedded) {
        sp_array_resize(&texture.bytes, embedded->mWidth);
        memcpy(texture.bytes.items, embedded->pcData, embedded->mWidth);
    }
    sp_array_push(&r->model->textures, texture);
    return (int)r->model->textures.count - 1;
}

static int read_map(sp_assimp_reader *r, const struct aiMaterial *from, enum aiTextureType type)
{
    struct aiString name;
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    if (aiGetMaterialTexture(from, type, 0, &name, NULL, NULL, NULL, NULL, modes, NULL) != aiReturn_SUCCESS ||
        name.length == 0) {
        return SP_NO_TEXTURE;
    }
    return use_texture(r, name.data, wrap_of(modes[0]), wrap_of(modes[1]));
}

static void read_maps(sp_assimp_reader *r, const struct aiMaterial *from, sp_material *material)
{
    static const enum aiTextureType types[][2] = {
        [SP_COLOR_MAP] = {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR},
        [SP_SPECULAR_MAP] = {aiTextureType_SPECULAR, aiTextureType_SPECULAR},
        [SP_NORMAL_MAP] = {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA},
        [SP_EMISSIVE_MAP] = {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR},
    };
    for (int kind = 0; kind <= SP_EMISSIVE_MAP; kind++) {
        for (int i = 0; i < 2 && material->maps[kind] == SP_NO_TEXTURE; i++) {
            material->maps[kind] = read_map(r, from, types[kind][i]);
        }
    }
    // In these formats a map takes its colour's place, and the colour beside it is often grey or black.
    for (int i = 0; i < 3; i++) {
        material->color[i] = material->maps[SP_COLOR_MAP] != SP_NO_TEXTURE ? 1 : material->color[i];
        material->emissive[i] = material->maps[SP_EMISSIVE_MAP] != SP_NO_TEXTURE ? 1 : material->emissive[i];
    }
}

/// Exporters disagree on which way transparency counts, so plain opaque paint often arrives with an opacity of 0.
/// No one means a surface to be wholly invisible.
static void read_opacity(const struct aiMaterial *from, sp_material *material)
{
    float opacity = number_of(from, AI_MATKEY_OPACITY, 1);
    if (opacity > 0.01F && opacity < 0.99F) {
        material->color[3] = opacity;
        material->alpha_mode = SP_ALPHA_BLENDED;
    } else if (aiGetMaterialTextureCount(from, aiTextureType_OPACITY) > 0) {
        material->alpha_mode = SP_ALPHA_CUT_OUT;
    }
}

static sp_material read_material(sp_assimp_reader *r, const struct aiMaterial *from)
{
    sp_material material = SP_MATERIAL_DEFAULTS;
    struct aiString name = {0};
    aiGetMaterialString(from, AI_MATKEY_NAME, &name);
    material.name = sp_model_name(name.data);
    struct aiColor4D diffuse = color_of(from, AI_MATKEY_COLOR_DIFFUSE, 1);
    struct aiColor4D emissive = color_of(from, AI_MATKEY_COLOR_EMISSIVE, 0);
    const float colors[2][3] = {{diffuse.r, diffuse.g, diffuse.b}, {emissive.r, emissive.g, emissive.b}};
    for (int i = 0; i < 3; i++) {
        material.color[i] = sp_assimp_shade(r, colors[0][i]);
        material.emissive[i] = sp_assimp_shade(r, colors[1][i]);
    }
    float shininess = number_of(from, AI_MATKEY_SHININESS, 0);
    if (shininess > 0) {
        material.roughness = powf(2 / (shininess + 2), 0.25F);
    }
    if (!r->is_fbx) {
        material.roughness = unit(number_of(from, AI_MATKEY_ROUGHNESS_FACTOR, material.roughness));
    }
    material.metallic = unit(number_of(from, AI_MATKEY_METALLIC_FACTOR, 0));
    material.two_sided = number_of(from, AI_MATKEY_TWOSIDED, 0) != 0;
    read_maps(r, from, &material);
    read_opacity(from, &material);
    return material;
}

static bool is_made_up(const struct aiMaterial *material)
{
    struct aiString name = {0};
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    return strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0;
}

void sp_assimp_read_materials(sp_assimp_reader *r)
{
    for (unsigned i = 0; i < r->scene->mNumMaterials; i++) {
        if (!is_made_up(r->scene->mMaterials[i])) {
            sp_array_push(&r->model->materials, read_material(r, r->scene->mMaterials[i]));
        }
    }
}

int sp_assimp_material_of(const sp_assimp_reader *r, const struct aiMesh *mesh)
{
    if (mesh->mMaterialIndex >= r->scene->mNumMaterials || is_made_up(r->scene->mMaterials[mesh->mMaterialIndex])) {
        return SP_NO_MATERIAL;
    }
    int place = 0;
    for (unsigned i = 0; i < mesh->mMaterialIndex; i++) {
        place += !is_made_up(r->scene->mMaterials[i]);
    }
    return place;
}
