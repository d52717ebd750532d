#include "render/surfaces.h"

#include "core/hash.h"
#include "core/log.h"
#include "core/memory.h"
#include "core/text.h"
#include "render/color.h"

/// Where a blended material's alpha is at least this, it counts as solid.
static const float solid_alpha = 0.95F;

void sp_surface_show_checker(sp_surface *surface)
{
    *surface = (sp_surface){
        .maps = {[SP_COLOR_MAP] = SP_PLACEHOLDER_ASSET},
        .color = {1, 1, 1, 1},
        .roughness = surface->roughness,
        .specular = surface->specular,
        .two_sided = surface->two_sided,
        .hidden = surface->hidden,
    };
}

static sp_surface surface_of(const sp_material *material, sp_assets *assets, sp_asset_id id, const sp_model *model)
{
    sp_surface surface = {
        .roughness = material->roughness,
        .specular = material->specular,
        .metallic = material->metallic,
        .cutoff = material->alpha_cutoff,
        .alpha_mode = material->alpha_mode,
        .two_sided = material->two_sided,
        .unlit = material->unlit,
        .vertex_lighting = material->vertex_lighting,
    };
    memcpy(surface.color, material->color, sizeof surface.color);
    memcpy(surface.emissive, material->emissive, sizeof surface.emissive);
    if (material->alpha_mode == SP_ALPHA_OPAQUE) {
        surface.color[3] = 1;
    }
    for (int kind = 0; kind < SP_MAP_KIND_COUNT; kind++) {
        if (material->maps[kind] != SP_NO_TEXTURE) {
            const sp_texture *texture = &model->textures.items[material->maps[kind]];
            surface.maps[kind] = sp_assets_request_texture(assets, id, material->maps[kind]);
            surface.sampling[kind] = sp_gpu_sampling_of(texture->wrap_u, texture->wrap_v, texture->sharp);
        }
    }
    return surface;
}

static void replace_map(sp_surface *surface, sp_map_kind kind, sp_asset_id image)
{
    if (image != SP_NO_ASSET) {
        surface->maps[kind] = image;
        surface->sampling[kind] = SP_GPU_SMOOTH_REPEAT;
    }
}

static void change_lighting(sp_vertex_lighting *lighting, const sp_renderware_change *change)
{
    lighting->lit &= change->lit;
    lighting->modulates &= change->modulate;
    lighting->ambient *= (float)change->ambient;
    lighting->diffuse *= (float)change->diffuse;
}

static void apply_change(sp_surface *surface, const sp_material_change *change, sp_assets *assets)
{
    if (change->color.a > 0) {
        sp_store_vec4(surface->color, sp_color_to_linear(change->color), change->color.a);
        if (change->color.a < 1 && surface->alpha_mode == SP_ALPHA_OPAQUE) {
            surface->alpha_mode = SP_ALPHA_BLENDED;
        }
    }
    if (change->emissive.a > 0) {
        sp_store_vec3(surface->emissive, sp_color_to_linear(change->emissive));
    }
    replace_map(surface, SP_COLOR_MAP, sp_assets_request_image(assets, change->texture));
    replace_map(surface, SP_NORMAL_MAP, sp_assets_request_image(assets, change->normal_map));
    surface->roughness = change->roughness < 0 ? surface->roughness : (float)change->roughness;
    surface->metallic = change->metallic < 0 ? surface->metallic : (float)change->metallic;
    surface->hidden = change->hidden;
    change_lighting(&surface->vertex_lighting, &change->renderware);
}

static void warn_of_unknown_name(const sp_mesh *mesh, const sp_model *model, const char *name, sp_map *warned)
{
    uint64_t key = sp_hash_combine(sp_hash_text(mesh->file_path), sp_hash_text(name)) | 1;
    if (sp_map_find(warned, key)) {
        return;
    }
    sp_map_put(warned, key, 1);
    sp_text names = {0};
    SP_EACH (const sp_material, material, &model->materials) {
        sp_text_printf(&names, "%s\"%s\"", names.length > 0 ? ", " : "", material->name);
    }
    sp_log_warn("ASSET", "Mesh.Materials names \"%s\", but %s has no such material; it has %s", name, mesh->file_path,
                names.length > 0 ? names.chars : "none");
    sp_text_deinit(&names);
}

static void apply_changes(sp_look *look, const sp_mesh *mesh, sp_assets *assets, const sp_model *model, sp_map *warned)
{
    SP_EACH (const sp_material_entry, entry, &mesh->materials) {
        bool found = false;
        for (size_t i = 0; i < model->materials.count; i++) {
            if (sp_same_name(model->materials.items[i].name, entry->key)) {
                apply_change(&look->materials[i], &entry->change, assets);
                found = true;
            }
        }
        if (!found) {
            warn_of_unknown_name(mesh, model, entry->key, warned);
        }
    }
}

/// `tint` is the plain surface, whose colour is the Mesh's.
static void apply_tint(sp_surface *surface, const sp_surface *tint)
{
    for (int i = 0; i < 4; i++) {
        surface->color[i] *= tint->color[i];
    }
    bool blended = surface->alpha_mode == SP_ALPHA_BLENDED;
    surface->cutoff = (blended ? solid_alpha : surface->cutoff) * tint->color[3];
    surface->translucent = blended || tint->translucent;
}

static uint64_t hash_outline(uint64_t hash, const sp_surface *surface, sp_vec2 tile_size)
{
    hash = sp_hash_bytes(hash, &surface->hidden, sizeof surface->hidden);
    if (surface->alpha_mode == SP_ALPHA_OPAQUE) {
        return hash;
    }
    const double shaping[] = {surface->maps[SP_COLOR_MAP], surface->color[3], surface->cutoff, tile_size.x,
                              tile_size.y};
    return sp_hash_bytes(hash, shaping, sizeof shaping);
}

static sp_surface plain_surface(const sp_mesh *mesh, sp_assets *assets)
{
    sp_surface surface = {
        .maps[SP_COLOR_MAP] = sp_assets_request_image(assets, mesh->texture),
        .maps[SP_SPECULAR_MAP] = sp_assets_request_image(assets, mesh->specular_map),
        .maps[SP_NORMAL_MAP] = sp_assets_request_image(assets, mesh->normal_map),
        .maps[SP_EMISSIVE_MAP] = sp_assets_request_image(assets, mesh->emissive_map),
        .maps[SP_METAL_ROUGHNESS_MAP] = sp_assets_request_image(assets, mesh->metal_roughness_map),
        .roughness = (float)mesh->roughness,
        .metallic = (float)mesh->metallic,
        .specular = (float)mesh->specular,
        .translucent = mesh->color.a < 1,
        .vertex_lighting = SP_MATERIAL_DEFAULTS.vertex_lighting,
    };
    sp_store_vec4(surface.color, sp_color_to_linear(mesh->color), mesh->color.a);
    return surface;
}

/// What the Mesh says of holes and of mapped light holds for every surface.
static void apply_mesh(sp_surface *surface, const sp_mesh *mesh)
{
    change_lighting(&surface->vertex_lighting, &mesh->renderware);
    if (mesh->alpha_cutoff > 0 && surface->alpha_mode != SP_ALPHA_BLENDED) {
        surface->alpha_mode = SP_ALPHA_CUT_OUT;
        surface->cutoff = (float)mesh->alpha_cutoff;
    }
    if (!sp_is_empty(mesh->emissive_map)) {
        sp_vec3 tint = sp_color_to_linear(mesh->emissive);
        sp_store_vec3(surface->emissive, sp_vec3_length(tint) > 0 ? tint : (sp_vec3){1, 1, 1});
    }
}

/// The entity's word on the material comes first, then its word on the whole, then the model's.
static const char *pipeline_name(const sp_mesh *mesh, const sp_material *material)
{
    SP_EACH (const sp_material_entry, entry, &mesh->materials) {
        if (!sp_is_empty(entry->change.pipeline) && sp_same_name(material->name, entry->key)) {
            return entry->change.pipeline;
        }
    }
    return sp_is_empty(mesh->pipeline) ? material->pipeline : mesh->pipeline;
}

static void set_pipeline(sp_surface *surface, sp_pipeline_id pipeline)
{
    surface->pipeline = pipeline;
    surface->unlit = pipeline == SP_PIPELINE_UNLIT || (pipeline == SP_PIPELINE_STANDARD && surface->unlit);
    if (pipeline == SP_PIPELINE_RENDERWARE && !surface->vertex_lighting.modulates) {
        sp_store_vec4(surface->color, (sp_vec3){1, 1, 1}, 1);
    }
}

static sp_effect_map effect_map(sp_assets *assets, sp_asset_id id, const sp_model *model, int texture)
{
    const sp_texture *own = &model->textures.items[texture];
    return (sp_effect_map){sp_assets_request_texture(assets, id, texture),
                           sp_gpu_sampling_of(own->wrap_u, own->wrap_v, own->sharp)};
}

static void set_effects(sp_surface *surface, const sp_material_effects *effects, sp_assets *assets, sp_asset_id id,
                        const sp_model *model)
{
    if (surface->pipeline != SP_PIPELINE_RENDERWARE) {
        return;
    }
    surface->has_effects = sp_has_material_effects(effects);
    surface->has_moving_image = effects->motions[SP_BASE_LAYER] != 0;
    if (effects->bumpiness != 0) {
        surface->bump_map = effect_map(assets, id, model, effects->bump_map);
    }
    if (effects->source != SP_FACTOR_NONE) {
        surface->dual_map = effect_map(assets, id, model, effects->dual_map);
    }
}

void sp_look_set(sp_look *look, const sp_mesh *mesh, sp_assets *assets, sp_catalog *catalog, sp_asset_id id,
                 sp_map *warned)
{
    sp_look_deinit(look);
    look->plain = plain_surface(mesh, assets);
    look->tile_size = mesh->tile_size;
    apply_mesh(&look->plain, mesh);
    look->plain.cutoff *= look->plain.color[3];
    look->outline = hash_outline(0, &look->plain, look->tile_size);
    look->emissive_strength = (float)mesh->emissive_strength;
    look->only_at_night = mesh->only_at_night;
    if (sp_is_empty(mesh->emissive_map)) {
        sp_store_vec3(look->emissive, sp_color_to_linear(mesh->emissive));
    }
    if (sp_assets_model_is_missing(assets, id)) {
        sp_surface_show_checker(&look->plain);
        return;
    }
    const sp_model *model = sp_assets_model(assets, id);
    look->materials = model->materials.count > 0 ? sp_alloc(model->materials.count, sizeof(sp_surface)) : NULL;
    for (size_t i = 0; i < model->materials.count; i++) {
        look->materials[i] = surface_of(&model->materials.items[i], assets, id, model);
        for (sp_map_kind kind = 0; kind < SP_MAP_KIND_COUNT; kind++) {
            replace_map(&look->materials[i], kind, look->plain.maps[kind]);
        }
        apply_mesh(&look->materials[i], mesh);
    }
    apply_changes(look, mesh, assets, model, warned);
    for (size_t i = 0; i < model->materials.count; i++) {
        apply_tint(&look->materials[i], &look->plain);
        set_pipeline(&look->materials[i], sp_catalog_choose(catalog, pipeline_name(mesh, &model->materials.items[i])));
        set_effects(&look->materials[i], &model->materials.items[i].effects, assets, id, model);
        look->outline = hash_outline(look->outline + 1, &look->materials[i], look->tile_size);
    }
    set_pipeline(&look->plain, sp_catalog_choose(catalog, mesh->pipeline));
}

void sp_look_deinit(sp_look *look)
{
    free(look->materials);
    *look = (sp_look){0};
}
