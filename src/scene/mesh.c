#include "scene/mesh.h"

static const sp_field change_fields[] = {
    SP_FIELD(sp_material_change, color, "Color", .doc = "Replaces its colour, unless the alpha here is 0."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_material_change, texture, "Texture", .asset = SP_ASSET_IMAGE,
                .doc = "Replaces the image of its colour."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_material_change, normal_map, "NormalMap", .asset = SP_ASSET_IMAGE,
                .doc = "Replaces its normal map."),
    SP_FIELD(sp_material_change, emissive, "Emissive", .doc = "Replaces its own light, unless the alpha here is 0."),
    SP_FIELD(sp_material_change, roughness, "Roughness", .doc = "Replaces its own, unless below 0.", SP_RANGE(-1, 1)),
    SP_FIELD(sp_material_change, metallic, "Metallic", .doc = "Replaces its own, unless below 0.", SP_RANGE(-1, 1)),
    SP_FIELD(sp_material_change, hidden, "Hidden", .doc = "Leaves out all that is drawn with it."),
};

static const sp_material_change no_change = {.roughness = -1, .metallic = -1};

static const sp_type change_type = SP_TYPE(sp_material_change, "MaterialChange", change_fields, .defaults = &no_change,
                                           .doc = "What one entity changes about one of its model's materials.");

static const sp_field change_item = SP_FIELD_AS(SP_KIND_STRUCT, sp_material_entry, change, NULL, .type = &change_type);
static const sp_field morph_item = SP_FIELD(sp_morph_entry, weight, NULL, SP_RANGE(-10, 10));

static const sp_field mesh_fields[] = {
    SP_FIELD_AS(SP_KIND_ASSET, sp_mesh, file_path, "FilePath", .asset = SP_ASSET_MODEL,
                .doc = "A model file, or a built-in one such as builtin:cube or builtin:sedan. Empty draws nothing."),
    SP_FIELD(sp_mesh, color, "Color", .doc = "The surface's colour. It tints textures and a model's materials."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_mesh, texture, "Texture", .asset = SP_ASSET_IMAGE,
                .doc = "An image of the surface's colour. This and the other two maps replace a model's own."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_mesh, specular_map, "SpecularMap", .asset = SP_ASSET_IMAGE,
                .doc = "An image whose red channel scales Specular."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_mesh, normal_map, "NormalMap", .asset = SP_ASSET_IMAGE,
                .doc = "A tangent-space normal map; green is up."),
    SP_FIELD(sp_mesh, tile_size, "TileSize", .unit = "m", SP_RANGE(0, 1e6),
             .doc = "The width and height that one repeat of the images covers. 0 stretches them over each face."),
    SP_FIELD(sp_mesh, roughness, "Roughness", SP_RANGE(0, 1),
             .doc = "Of a surface with no material: 0 gives a tight highlight, 1 a broad one."),
    SP_FIELD(sp_mesh, specular, "Specular", SP_RANGE(0, 1),
             .doc = "Of a surface with no material: the strength of highlights; 0 is matte."),
    SP_FIELD(sp_mesh, emissive, "Emissive", .doc = "Light that the surface shows by itself, even in the dark."),
    SP_FIELD(sp_mesh, cast_shadows, "CastShadows", .doc = "Whether it blocks the sun."),
    SP_MAP_FIELD(sp_mesh, materials, "Materials", .item = &change_item, .max_count = 256,
                 .doc = "Changes to the model's materials, by their names."),
    SP_MAP_FIELD(sp_mesh, morphs, "Morphs", .item = &morph_item, .max_count = 256,
                 .doc = "Weights of the model's morph targets, by their names. A clip that moves one wins."),
};

const sp_mesh sp_mesh_defaults = {
    .file_path = (char *)"builtin:cube",
    .color = {1, 1, 1, 1},
    .roughness = 0.6,
    .specular = 0.25,
    .emissive = {0, 0, 0, 1},
    .cast_shadows = true,
    .playback = {.loop = true, .speed = 1, .fade_seconds = 0.2},
};

const sp_component sp_mesh_component = {
    .type = SP_TYPE(sp_mesh, "Mesh", mesh_fields, .defaults = &sp_mesh_defaults,
                    .doc = "Draws a model or a shape, and plays its clips."),
    .tracked = true,
};
