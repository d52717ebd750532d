#include "scene/mesh.h"

static const sp_field mesh_fields[] = {
    SP_FIELD_AS(SP_KIND_ASSET, sp_mesh, file_path, "FilePath", .asset = SP_ASSET_GEOMETRY,
                .doc = "The shape: builtin:cube, plane, pyramid, sphere or torus. Empty draws nothing."),
    SP_FIELD(sp_mesh, color, "Color", .doc = "The surface's colour. It tints the texture, if there is one."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_mesh, texture, "Texture", .asset = SP_ASSET_IMAGE,
                .doc = "An image of the surface's colour."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_mesh, specular_map, "SpecularMap", .asset = SP_ASSET_IMAGE,
                .doc = "An image whose red channel scales Specular."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_mesh, normal_map, "NormalMap", .asset = SP_ASSET_IMAGE,
                .doc = "A tangent-space normal map; green is up."),
    SP_FIELD(sp_mesh, tile_size, "TileSize", .unit = "m", SP_RANGE(0, 1e6),
             .doc = "The width and height that one repeat of the images covers. 0 stretches them over each face."),
    SP_FIELD(sp_mesh, roughness, "Roughness", .doc = "0 gives a tight highlight, 1 a broad one.", SP_RANGE(0, 1)),
    SP_FIELD(sp_mesh, specular, "Specular", .doc = "The strength of highlights; 0 is matte.", SP_RANGE(0, 1)),
    SP_FIELD(sp_mesh, emissive, "Emissive", .doc = "Light that the surface shows by itself, even in the dark."),
    SP_FIELD(sp_mesh, cast_shadows, "CastShadows", .doc = "Whether it blocks the sun."),
};

const sp_mesh sp_mesh_defaults = {
    .file_path = (char *)"builtin:cube",
    .color = {1, 1, 1, 1},
    .roughness = 0.6,
    .specular = 0.25,
    .emissive = {0, 0, 0, 1},
    .cast_shadows = true,
};

const sp_component sp_mesh_component = {
    .type = SP_TYPE(sp_mesh, "Mesh", mesh_fields, .defaults = &sp_mesh_defaults, .doc = "Draws a shape."),
    .tracked = true,
};
