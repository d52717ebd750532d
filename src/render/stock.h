/// What the renderer makes from assets: meshes and textures on the GPU, and facts that take a walk over all of a
/// model's vertices. Each is made when it is first wanted, and dropped when its asset is replaced.
#pragma once

#include "asset/assets.h"
#include "render/gl/mesh.h"
#include "render/gl/texture.h"
#include "render/pipelines/catalog.h"
#include "render/swathes.h"

/// What one pipeline's instance step has made of one geometry.
typedef struct sp_instanced {
    uint32_t revision; ///< The pipeline's; 0 until the step has run.
    void *built;
    sp_gpu_buffer vertex_data;
    void (*release)(void *built, void *user);
    void *user;
} sp_instanced;

void sp_instanced_deinit(sp_instanced *instanced);

typedef struct sp_stocked_geometry {
    sp_gpu_mesh mesh;          ///< Empty until it is first drawn.
    uint32_t number;           ///< No other geometry has it.
    bool has_colors;           ///< Some vertex is not opaque white.
    bool has_alpha;            ///< Some vertex is not opaque.
    int influence_count;       ///< The most bones that move any one vertex.
    sp_bounds *section_bounds; ///< One for each section.
    sp_swathes swathes;
    float *morph_reach;               ///< For each morph target, the furthest that it moves a vertex.
    SP_ARRAY(sp_instanced) instanced; ///< By pipeline.
} sp_stocked_geometry;

typedef struct sp_stocked_model {
    SP_ARRAY(sp_stocked_geometry) geometries;
    double triangles; ///< In all of its parts, at the finest level.
} sp_stocked_model;

typedef enum sp_image_state {
    SP_IMAGE_LOADING,
    SP_IMAGE_LOADED,
    SP_IMAGE_MISSING,
} sp_image_state;

/// Images of one colour, for the maps that a shader reads and a surface lacks.
typedef enum sp_blank {
    SP_BLANK_WHITE,
    SP_BLANK_BLACK,
    SP_BLANK_FLAT,
    SP_BLANK_COUNT,
} sp_blank;

/// Set `assets`, `catalog` and `filter` in a zeroed one.
typedef struct sp_stock {
    sp_assets *assets;
    sp_catalog *catalog;
    sp_gpu_filter filter;
    bool waits; ///< For images that are still loading.

    uint32_t revision, drops, geometry_count;
    SP_ARRAY(sp_stocked_model) models;        ///< By asset id.
    SP_ARRAY(struct sp_stocked_image) images; ///< By asset id.
    SP_ARRAY(sp_asset_id) images_that_shadows_lack;
    sp_gpu_samplers samplers;
    sp_gpu_texture blanks[SP_BLANK_COUNT];
} sp_stock;

void sp_stock_deinit(sp_stock *stock);

/// Drops what was made from assets that have since been replaced. Returns whether there has been a reload.
bool sp_stock_drop_replaced(sp_stock *stock);

/// Borrowed until the next call; its geometries, until the model is replaced.
const sp_stocked_model *sp_stock_model(sp_stock *stock, sp_asset_id id);

sp_image_state sp_stock_image_state(sp_stock *stock, sp_asset_id id);

/// Notes that a shadow was drawn without an image that is loading.
void sp_stock_note_lack(sp_stock *stock, sp_asset_id id);

/// True once after any such image has loaded.
bool sp_stock_take_arrivals(sp_stock *stock);

/// Binds an image to the unit of that kind of map. Colours are read as linear light, or else as they are stored.
void sp_stock_bind_map(sp_stock *stock, sp_map_kind kind, sp_asset_id id, sp_gpu_sampling sampling, bool as_light);
void sp_stock_bind_blank(sp_stock *stock, sp_map_kind kind, sp_blank blank);
