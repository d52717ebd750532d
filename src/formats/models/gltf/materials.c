#include "core/text.h"
#include "formats/models/gltf/reader.h"

static sp_wrap wrap_of(int code)
{
    if (code == SP_GLTF_CLAMP) {
        return SP_WRAP_CLAMP;
    }
    return code == SP_GLTF_MIRROR ? SP_WRAP_MIRROR : SP_WRAP_REPEAT;
}

static bool read_image(sp_gltf_reader *r, int index, sp_texture *texture)
{
    const sp_gltf_image *image = &r->file->images.items[index];
    sp_gltf_bytes bytes = image->decoded_uri;
    if (image->view >= 0 && !sp_gltf_read_view(r, image->view, &bytes)) {
        return false;
    }
    if (bytes.count == 0) {
        texture->path = sp_gltf_decode_uri(strncmp(image->uri, "data:", 5) == 0 ? "unknown kind of image" : image->uri);
        return true;
    }
    texture->path = sp_is_empty(image->name) ? sp_format("Image %d", index + 1) : sp_model_name(image->name);
    sp_array_resize(&texture->bytes, bytes.count);
    memcpy(texture->bytes.items, bytes.items, bytes.count);
    return true;
}

/// Textures are added as materials ask for them. `added` holds each one's place plus 1.
static bool use_texture(sp_gltf_reader *r, int index, int *added, int *place)
{
    if (index < 0) {
        return true;
    }
    if (!sp_gltf_check_index(r, index, r->file->textures.count, "texture")) {
        return false;
    }
    const sp_gltf_texture *from = &r->file->textures.items[index];
    if (added[index] == 0 && from->image >= 0) {
        sp_texture texture = {0};
        if (!sp_gltf_check_index(r, from->image, r->file->images.count, "image") ||
            !read_image(r, from->image, &texture)) {
            return false;
        }
        if (sp_gltf_has(from->sampler, r->file->samplers.count)) {
            const sp_gltf_sampler *sampler = &r->file->samplers.items[from->sampler];
            texture.wrap_u = wrap_of(sampler->wrap_s);
            texture.wrap_v = wrap_of(sampler->wrap_t);
            texture.sharp = sampler->mag_filter == SP_GLTF_NEAREST;
        }
        sp_array_push(&r->model->textures, texture);
        added[index] = (int)r->model->textures.count;
    }
    *place = added[index] - 1;
    return true;
}

static double number_at(const sp_gltf_json *json, const char *key, double otherwise)
{
    return sp_gltf_number(sp_gltf_member(json, key), otherwise);
}

static double item_at(const sp_gltf_json *json, const char *key, size_t index, double otherwise)
{
    return sp_gltf_number(sp_gltf_item(sp_gltf_member(json, key), index), otherwise);
}

static int index_at(const sp_gltf_json *json, const char *key, int otherwise)
{
    return (int)sp_clamp(number_at(json, key, otherwise), -1, INT32_MAX);
}

static sp_gltf_mapping mapping_of(const sp_gltf_map *map)
{
    const sp_gltf_json *transform = sp_gltf_member(map->extensions, "KHR_texture_transform");
    double angle = number_at(transform, "rotation", 0);
    double scale_u = item_at(transform, "scale", 0, 1);
    double scale_v = item_at(transform, "scale", 1, 1);
    return (sp_gltf_mapping){
        .uv_set = index_at(transform, "texCoord", map->uv_set),
        .u = {cos(angle) * scale_u, sin(angle) * scale_v, item_at(transform, "offset", 0, 0)},
        .v = {-sin(angle) * scale_u, cos(angle) * scale_v, item_at(transform, "offset", 1, 0)},
    };
}

static float unit(double value)
{
    return (float)sp_clamp(value, 0, 1);
}

/// A dark diffuse colour with a bright specular one is how this older model describes metal.
static void approximate_gloss(const sp_gltf_json *gloss, sp_material *material, sp_gltf_map *color_map)
{
    const sp_gltf_json *texture = sp_gltf_member(gloss, "diffuseTexture");
    bool varies = sp_gltf_member(gloss, "specularGlossinessTexture") != NULL;
    double diffuse = 0;
    double specular = 0;
    for (size_t i = 0; i < 3; i++) {
        diffuse = fmax(diffuse, item_at(gloss, "diffuseFactor", i, 1));
        specular = fmax(specular, item_at(gloss, "specularFactor", i, 1));
    }
    material->metallic = varies || texture ? 0 : unit((specular - diffuse - 0.04) / fmax(specular - 0.04, 0.04));
    material->roughness = unit(1 - number_at(gloss, "glossinessFactor", 1) * (varies ? 0.5 : 1));
    for (size_t i = 0; i < 4; i++) {
        material->color[i] = unit(sp_lerp(item_at(gloss, "diffuseFactor", i, 1), item_at(gloss, "specularFactor", i, 1),
                                          i < 3 ? material->metallic : 0));
    }
    *color_map = (sp_gltf_map){index_at(texture, "index", -1), index_at(texture, "texCoord", 0),
                               sp_gltf_member(texture, "extensions")};
}

static sp_material read_factors(const sp_gltf_material *from)
{
    sp_material material = SP_MATERIAL_DEFAULTS;
    material.name = sp_model_name(from->name);
    sp_gltf_copy_numbers(material.color, 4, from->color);
    sp_gltf_copy_numbers(material.emissive, 3, from->emissive);
    double strength =
        number_at(sp_gltf_member(from->extensions, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
    for (int i = 0; i < 4; i++) {
        material.color[i] = unit(material.color[i]);
    }
    for (int i = 0; i < 3; i++) {
        material.emissive[i] = (float)sp_clamp(material.emissive[i] * strength, 0, 1e4);
    }
    material.metallic = unit(from->metallic);
    material.roughness = unit(from->roughness);
    material.specular *=
        unit(number_at(sp_gltf_member(from->extensions, "KHR_materials_specular"), "specularFactor", 1));
    int mode = sp_gltf_word(from->alpha_mode, (const char *const[]){SP_GLTF_ALPHA_MODES, NULL});
    material.alpha_mode = mode < 0 ? SP_ALPHA_OPAQUE : (sp_alpha_mode)mode;
    material.alpha_cutoff = (float)from->alpha_cutoff;
    material.two_sided = from->double_sided;
    material.unlit = sp_gltf_member(from->extensions, "KHR_materials_unlit") != NULL;
    return material;
}

static void read_renderware(const sp_gltf_json *settings, sp_material *material, sp_gltf_map *environment)
{
    material->pipeline = sp_strdup(SP_RW_PIPELINE);
    material->vertex_lighting = (sp_vertex_lighting){
        .lit = number_at(settings, "lit", 1) != 0,
        .modulates = number_at(settings, "modulates", 1) != 0,
        .prelit = number_at(settings, "prelit", 0) != 0,
        .ambient = (float)sp_clamp(number_at(settings, "ambient", 1), -1e6, 1e6),
        .diffuse = (float)sp_clamp(number_at(settings, "diffuse", 1), -1e6, 1e6),
        .specular = (float)sp_clamp(number_at(settings, "specular", 1), -1e6, 1e6),
        .reflection = (float)sp_clamp(number_at(settings, "reflection", 0), 0, 1e6),
    };
    environment->texture = index_at(sp_gltf_member(settings, "environmentTexture"), "index", -1);
}

static float bounded(double value)
{
    return (float)sp_clamp(value, -1e9, 1e9);
}

/// Gives its number plus 1, or 0 if it has no keys.
static uint32_t read_motion(sp_model *model, const sp_gltf_json *from)
{
    const sp_gltf_json *keys = sp_gltf_member(from, "keys");
    sp_uv_motion motion = {.seconds = bounded(number_at(from, "duration", 0)),
                           .is_matrix = number_at(from, "matrix", 0) != 0};
    for (const sp_gltf_json *numbers; (numbers = sp_gltf_item(keys, motion.keys.count)) != NULL;) {
        sp_uv_key key = {bounded(sp_gltf_number(sp_gltf_item(numbers, 0), 0))};
        for (size_t i = 0; i < SP_UV_KEY_WIDTH; i++) {
            key.values[i] = bounded(sp_gltf_number(sp_gltf_item(numbers, 1 + i), 0));
        }
        sp_array_push(&motion.keys, key);
    }
    if (motion.keys.count == 0) {
        return 0;
    }
    sp_array_push(&model->uv_motions, motion);
    return (uint32_t)model->uv_motions.count;
}

static bool read_effects(sp_gltf_reader *r, const sp_gltf_json *settings, int *added, sp_material_effects *effects)
{
    static const char *const motion_keys[] = {SP_GLTF_UV_MOTIONS};
    effects->bump_map = effects->dual_map = SP_NO_TEXTURE;
    if (!use_texture(r, index_at(sp_gltf_member(settings, "bumpTexture"), "index", -1), added, &effects->bump_map) ||
        !use_texture(r, index_at(sp_gltf_member(settings, "dualTexture"), "index", -1), added, &effects->dual_map)) {
        return false;
    }
    if (effects->bump_map != SP_NO_TEXTURE) {
        effects->bumpiness = bounded(number_at(settings, "bumpiness", 1));
    }
    if (effects->dual_map != SP_NO_TEXTURE) {
        effects->source = (sp_blend_factor)index_at(settings, "sourceBlend", SP_FACTOR_SOURCE_ALPHA);
        effects->destination = (sp_blend_factor)index_at(settings, "destinationBlend", SP_FACTOR_INVERSE_SOURCE_ALPHA);
    }
    for (int layer = 0; layer < SP_TEXTURE_LAYER_COUNT; layer++) {
        effects->motions[layer] = read_motion(r->model, sp_gltf_member(settings, motion_keys[layer]));
    }
    return true;
}

static bool read_material(sp_gltf_reader *r, size_t index, int *added)
{
    const sp_gltf_material *from = &r->file->materials.items[index];
    sp_array_push(&r->model->materials, read_factors(from));
    sp_material *material = &r->model->materials.items[index];
    sp_gltf_map maps[SP_MAP_KIND_COUNT] = {
        [SP_COLOR_MAP] = from->color_map,
        [SP_SPECULAR_MAP] = {.texture = -1},
        [SP_NORMAL_MAP] = from->normal_map,
        [SP_EMISSIVE_MAP] = from->emissive_map,
        [SP_METAL_ROUGHNESS_MAP] = from->metal_roughness_map,
    };
    const sp_gltf_json *gloss = sp_gltf_member(from->extensions, "KHR_materials_pbrSpecularGlossiness");
    if (gloss && from->color_map.texture < 0) {
        approximate_gloss(gloss, material, &maps[SP_COLOR_MAP]);
    }
    const sp_gltf_json *renderware = sp_gltf_member(from->extensions, SP_GLTF_RENDERWARE);
    if (renderware) {
        read_renderware(renderware, material, &maps[SP_SPECULAR_MAP]);
    }
    r->mappings[index] = mapping_of(&(sp_gltf_map){0});
    // Backwards, so that the colour map has the last word on the texture coordinates.
    for (int kind = SP_MAP_KIND_COUNT; kind-- > 0;) {
        if (!use_texture(r, maps[kind].texture, added, &material->maps[kind])) {
            return false;
        }
        if (maps[kind].texture >= 0) {
            r->mappings[index] = mapping_of(&maps[kind]);
        }
    }
    return !renderware || read_effects(r, renderware, added, &material->effects);
}

bool sp_gltf_read_materials(sp_gltf_reader *r)
{
    int *added = sp_arena_alloc(&r->arena, r->file->textures.count * sizeof *added);
    r->mappings = sp_arena_alloc(&r->arena, r->file->materials.count * sizeof *r->mappings);
    for (size_t i = 0; i < r->file->materials.count; i++) {
        if (!read_material(r, i, added)) {
            return false;
        }
    }
    return true;
}
