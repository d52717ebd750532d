#include "render/painter.h"

#include "core/memory.h"
#include "render/gl/device.h"
#include "render/pipelines/lighting.h"
#include "render/pipelines/steps.h"

#include <string.h>

enum {
    TRIANGLES_A_SHARE = 10000,
};

/// All that must be the same throughout a draw call, with what costs most to change first. It has no padding.
typedef struct batch_key {
    uint32_t pipeline, options;
    sp_asset_id maps[SP_MAP_KIND_COUNT];
    uint32_t geometry, section;
    uint32_t first_run, run_count;
    sp_gpu_sampling sampling[SP_MAP_KIND_COUNT];
    uint8_t level;
    bool mirrored, two_sided;
} batch_key;

typedef struct sp_stroke {
    batch_key key;
    uint32_t order; ///< Also its row among the attributes.
    uint32_t part;
} stroke;

/// In metres.
static const double least_tile_size = 1e-6;

/// A surface that is at least this rough mirrors too little to be worth the cost.
static const float least_matte = 0.45F;

void sp_painter_deinit(sp_painter *painter)
{
    sp_gpu_mesh_deinit(&painter->no_mesh);
    sp_array_deinit(&painter->runs);
    sp_array_deinit(&painter->strokes);
    sp_array_deinit(&painter->attributes);
    sp_array_deinit(&painter->sorted_attributes);
    sp_gpu_buffer_deinit(&painter->attribute_buffer);
    sp_gpu_buffer_deinit(&painter->pass_buffer);
    sp_gpu_buffer_deinit(&painter->bent_vertices);
    sp_posing_deinit(&painter->posing);
    sp_stock_deinit(&painter->stock);
    sp_shaders_deinit(&painter->shaders);
}

void sp_painter_set_pass(sp_painter *painter, const sp_pass_uniforms *pass)
{
    painter->pass = *pass;
    sp_gpu_buffer_fill(&painter->pass_buffer, pass, sizeof *pass);
    sp_gpu_buffer_bind_uniforms(&painter->pass_buffer, SP_PASS_BINDING);
}

/// The surface as it can be drawn now: without maps that are still loading, or as the checker if one is missing.
static sp_surface available_surface(sp_stock *stock, const sp_surface *wanted)
{
    sp_surface surface = *wanted;
    for (int kind = 0; kind < SP_MAP_KIND_COUNT; kind++) {
        sp_asset_id image = surface.maps[kind];
        sp_image_state state = image == SP_NO_ASSET ? SP_IMAGE_LOADED : sp_stock_image_state(stock, image);
        if (state == SP_IMAGE_MISSING) {
            sp_surface_show_checker(&surface);
            break;
        }
        if (state == SP_IMAGE_LOADING) {
            surface.maps[kind] = SP_NO_ASSET;
        }
    }
    if (surface.maps[SP_EMISSIVE_MAP] != wanted->maps[SP_EMISSIVE_MAP]) {
        memset(surface.emissive, 0, sizeof surface.emissive);
    }
    return surface;
}

/// A model's own coordinates may be an atlas's, a palette's or absent, so only a built-in shape's can be tiled.
static bool tiles_as_box(const sp_instance *instance)
{
    sp_vec2 tile = instance->look.tile_size;
    return (tile.x > 0 || tile.y > 0) && (instance->model->frames.count > 1 || instance->model->materials.count > 0);
}

static void set_box_tiling(float tiling[4], const sp_posed_part *part)
{
    sp_vec2 tile = part->instance->look.tile_size;
    sp_lanes upward = part->instance->model->rest.items[part->source->frame].rows[1];
    tiling[0] = (float)(1 / sp_greater(tile.x > 0 ? tile.x : tile.y, least_tile_size));
    tiling[1] = (float)(1 / sp_greater(tile.y > 0 ? tile.y : tile.x, least_tile_size));
    tiling[2] = upward[2] > fabsf(upward[1]) ? 1.0F : 0.0F;
}

static void set_tiling(float tiling[4], const sp_posed_part *part)
{
    sp_vec3 scale = part->instance->pose.scale;
    double tile[2] = {part->instance->look.tile_size.x, part->instance->look.tile_size.y};
    double stretch[2] = {(fabs(scale.x) + fabs(scale.z)) / 2, fabs(scale.y)};
    for (int i = 0; i < 2; i++) {
        double per_metre = tile[i] > 0 ? 1 / sp_greater(tile[i], least_tile_size) : 0;
        if (part->geometry->wraps || per_metre == 0) {
            tiling[2 + i] = (float)fmax(1, round(part->geometry->vertices.items[0].span[i] * stretch[i] * per_metre));
        } else {
            tiling[i] = (float)per_metre;
        }
    }
}

/// A shape that is two-sided in itself is a flat sheet, whose normals a vertex shader can turn to the eye.
static bool is_sheet(const sp_posed_part *part, const sp_section *section)
{
    return part->geometry->two_sided && section->material == SP_NO_MATERIAL;
}

static float emissive_level(const sp_painter *painter, const sp_look *look)
{
    return look->emissive_strength * (look->only_at_night ? painter->night_lights : 1);
}

static sp_gpu_instance attributes_of(const sp_posed_part *part, const sp_piece *piece, const sp_surface *surface,
                                     float level)
{
    int material = piece->section->material;
    float glow = level * (part->glow && material != SP_NO_MATERIAL ? part->glow[material] : 1);
    float handedness = part->mirrored ? -1 : 1;
    const float *own = surface->emissive;
    const float *added = part->instance->look.emissive;
    sp_gpu_instance attributes = {
        .emissive = {own[0] * glow, own[1] * glow, own[2] * glow, piece->presence},
        .added = {added[0] * level, added[1] * level, added[2] * level,
                  is_sheet(part, piece->section) ? 0 : handedness},
        .finish = {surface->roughness, surface->specular, surface->metallic, surface->cutoff},
        .bending = {part->first_bone, part->first_morph, part->morph_count, (uint32_t)part->geometry->vertices.count},
    };
    memcpy(attributes.place, &part->place, sizeof attributes.place);
    memcpy(attributes.color, surface->color, sizeof attributes.color);
    return attributes;
}

static unsigned bending_options(const sp_posed_part *part)
{
    int count = part->skinned ? part->stocked->influence_count : 0;
    return (count > 0 ? SP_WITH_1_BONE : 0) | (count > 1 ? SP_WITH_2_BONES : 0) | (count > 2 ? SP_WITH_4_BONES : 0) |
           (count > 4 ? SP_WITH_8_BONES : 0) | (part->morph_count > 0 ? SP_WITH_MORPHS : 0);
}

/// Adds the options that come from the geometry, and from how images are laid on it.
static unsigned with_shape(const sp_posed_part *part, unsigned options)
{
    bool as_box = options & SP_WITH_ANY_MAP && tiles_as_box(part->instance);
    return options | bending_options(part) | (as_box ? SP_WITH_BOX_TILING : 0);
}

/// As shaders/renderware.vert takes it. What is neither lit nor prelit is white, as its vertices are.
static void set_vertex_lighting(float finish[4], const sp_vertex_lighting *lighting, const sp_posed_part *part)
{
    finish[0] = lighting->lit ? lighting->ambient : 0;
    finish[1] = lighting->lit ? lighting->diffuse : 0;
    finish[2] = lighting->prelit || part->stocked->has_colors || !lighting->lit ? 1 : 0;
}

static void queue(sp_painter *painter, const sp_piece *piece, const sp_surface *surface, sp_pipeline_id pipeline,
                  unsigned options)
{
    const sp_posed_part *part = &painter->posing.parts.items[piece->part];
    batch_key key = {
        .pipeline = pipeline,
        .options = with_shape(part, options),
        .geometry = part->stocked->number,
        .section = (uint32_t)(piece->section - part->geometry->sections.items),
        .first_run = piece->first_run,
        .run_count = piece->run_count,
        .level = (uint8_t)sp_piece_level(piece, part),
        .mirrored = part->mirrored,
        .two_sided = surface->two_sided || part->geometry->two_sided,
    };
    sp_gpu_instance attributes = attributes_of(part, piece, surface, emissive_level(painter, &part->instance->look));
    attributes.finish[3] = options & SP_WITH_CUT_OUT ? surface->cutoff : 0; // A stand-in may be a cut-out.
    if (pipeline == SP_PIPELINE_RENDERWARE) {
        set_vertex_lighting(attributes.finish, &surface->vertex_lighting, part);
    }
    if (options & SP_WITH_ANY_MAP || pipeline > SP_PIPELINE_UNLIT) {
        bool as_box = key.options & SP_WITH_BOX_TILING;
        (as_box ? set_box_tiling : set_tiling)(attributes.tiling, part);
        for (int kind = 0; kind < SP_MAP_KIND_COUNT; kind++) {
            key.maps[kind] = options >> kind & 1 ? surface->maps[kind] : SP_NO_ASSET;
            key.sampling[kind] = options >> kind & 1 && !as_box ? surface->sampling[kind] : SP_GPU_SMOOTH_REPEAT;
        }
    }
    sp_array_push(&painter->strokes, (stroke){key, (uint32_t)painter->strokes.count, piece->part});
    sp_array_push(&painter->attributes, attributes);
}

static bool mirrors(const sp_painter *painter, const sp_surface *surface)
{
    bool is_polished = surface->roughness < least_matte && surface->specular > 0;
    return surface->metallic > 0 ||
           (is_polished && (painter->mirrors_everywhere || surface->maps[SP_SPECULAR_MAP] == SP_NO_ASSET));
}

static unsigned lighting_options(const sp_painter *painter, const sp_posed_part *part, const sp_piece *piece,
                                 const sp_surface *surface)
{
    bool two_sided = (surface->two_sided || part->geometry->two_sided) && !is_sheet(part, piece->section);
    unsigned options = piece->options;
    for (int kind = 0; kind < SP_MAP_KIND_COUNT; kind++) {
        options |= surface->maps[kind] != SP_NO_ASSET ? 1U << kind : 0;
    }
    if (emissive_level(painter, &part->instance->look) == 0) {
        options &= ~(unsigned)SP_WITH_EMISSIVE_MAP;
    }
    if (surface->pipeline > SP_PIPELINE_UNLIT && piece->section->topology == SP_TRIANGLES) {
        options &= SP_WITH_COLOR_MAP | SP_WITH_SPECULAR_MAP | SP_WITH_NORMAL_MAP | SP_WITH_DITHER;
        options |= surface->has_effects ? SP_WITH_MATERIAL_EFFECTS : 0;
        return options | (two_sided ? SP_WITH_TWO_SIDES : 0);
    }
    if (surface->unlit || piece->section->topology != SP_TRIANGLES) {
        return (options & (SP_WITH_COLOR_MAP | SP_WITH_EMISSIVE_MAP | SP_WITH_DITHER)) | SP_WITH_NO_LIGHT;
    }
    return options | (two_sided ? SP_WITH_TWO_SIDES : 0) | (mirrors(painter, surface) ? SP_WITH_METAL : 0);
}

static unsigned surface_options(const sp_painter *painter, const sp_piece *piece, const sp_surface *surface)
{
    const sp_posed_part *part = &painter->posing.parts.items[piece->part];
    unsigned options = lighting_options(painter, part, piece, surface);
    options |= part->stocked->has_colors ? SP_WITH_VERTEX_COLORS : 0;
    options |= surface->alpha_mode == SP_ALPHA_CUT_OUT ? SP_WITH_CUT_OUT : 0;
    options |= surface->translucent ? SP_WITH_BLENDING : 0;
    bool ignores_alpha = surface->alpha_mode == SP_ALPHA_OPAQUE && piece->section->material != SP_NO_MATERIAL;
    return options | (surface->translucent && ignores_alpha ? SP_WITH_EVEN_ALPHA : 0);
}

static unsigned depth_options(const sp_posed_part *part, const sp_surface *surface)
{
    unsigned options = surface->maps[SP_COLOR_MAP] != SP_NO_ASSET ? SP_WITH_COLOR_MAP : 0;
    options |= part->stocked->has_alpha ? SP_WITH_VERTEX_COLORS : 0;
    return options && surface->alpha_mode != SP_ALPHA_OPAQUE ? options | SP_WITH_CUT_OUT : 0;
}

unsigned sp_painter_options(const sp_painter *painter, const sp_piece *piece)
{
    return with_shape(&painter->posing.parts.items[piece->part], surface_options(painter, piece, piece->surface));
}

unsigned sp_painter_depth_options(const sp_painter *painter, const sp_piece *piece)
{
    const sp_posed_part *part = &painter->posing.parts.items[piece->part];
    return with_shape(part, depth_options(part, piece->surface));
}

void sp_painter_add(sp_painter *painter, const sp_piece *piece)
{
    sp_surface surface = available_surface(&painter->stock, piece->surface);
    sp_pipeline_id pipeline = piece->section->topology == SP_TRIANGLES ? surface.pipeline : SP_PIPELINE_STANDARD;
    queue(painter, piece, &surface, pipeline, surface_options(painter, piece, &surface));
}

void sp_painter_add_depth(sp_painter *painter, const sp_piece *piece)
{
    if (piece->section->topology != SP_TRIANGLES) {
        return;
    }
    if (piece->surface->alpha_mode == SP_ALPHA_OPAQUE) {
        queue(painter, piece, piece->surface, SP_PIPELINE_STANDARD, 0);
        return;
    }
    sp_surface surface = available_surface(&painter->stock, piece->surface);
    if (surface.color[3] < surface.cutoff) {
        return;
    }
    if (surface.maps[SP_COLOR_MAP] == SP_NO_ASSET && piece->surface->maps[SP_COLOR_MAP] != SP_NO_ASSET) {
        sp_stock_note_lack(&painter->stock, piece->surface->maps[SP_COLOR_MAP]);
    }
    const sp_posed_part *part = &painter->posing.parts.items[piece->part];
    queue(painter, piece, &surface, SP_PIPELINE_STANDARD, depth_options(part, &surface));
}

const sp_posed_part *sp_painter_queued_part(const sp_painter *painter, size_t row)
{
    return &painter->posing.parts.items[painter->strokes.items[row].part];
}

static int compare_keys(const stroke *a, const stroke *b)
{
    return memcmp(&a->key, &b->key, sizeof a->key);
}

static int compare_strokes(const void *left, const void *right)
{
    const stroke *a = left;
    const stroke *b = right;
    int by_key = compare_keys(a, b);
    return by_key != 0 ? by_key : (a->order > b->order) - (a->order < b->order);
}

void sp_painter_group(sp_painter *painter)
{
    if (painter->strokes.count > 1) {
        qsort(painter->strokes.items, painter->strokes.count, sizeof(stroke), compare_strokes);
    }
}

static void bind_maps(sp_stock *stock, const batch_key *key, const sp_shader_variant *variant)
{
    bool is_standard = variant->pipeline == SP_PIPELINE_STANDARD;
    unsigned read = is_standard ? variant->options : SP_WITH_COLOR_MAP | SP_WITH_SPECULAR_MAP | SP_WITH_NORMAL_MAP;
    for (sp_map_kind kind = 0; kind < SP_MAP_KIND_COUNT; kind++) {
        if (key->maps[kind] != SP_NO_ASSET) {
            sp_stock_bind_map(stock, kind, key->maps[kind], key->sampling[kind], is_standard);
        } else if (kind == SP_SPECULAR_MAP && variant->pipeline == SP_PIPELINE_DEFAULT) {
            sp_stock_bind_blank(stock, kind, SP_BLANK_BLACK);
        } else if (read >> kind & 1) {
            sp_stock_bind_blank(stock, kind, kind == SP_NORMAL_MAP ? SP_BLANK_FLAT : SP_BLANK_WHITE);
        }
    }
}

/// Fills in shaders/wants.glsl.
static void tell_wants(const sp_gpu_program *program, unsigned options)
{
    static const struct {
        const char *name;
        unsigned option;
    } wants[] = {
        {"wants.skin", SP_WITH_1_BONE},
        {"wants.box_tiling", SP_WITH_BOX_TILING},
        {"wants.blending", SP_WITH_BLENDING},
        {"wants.even_alpha", SP_WITH_EVEN_ALPHA},
        {"wants.two_sides", SP_WITH_TWO_SIDES},
        {"wants.has_color_map", SP_WITH_COLOR_MAP},
        {"wants.has_specular_map", SP_WITH_SPECULAR_MAP},
        {"wants.has_normal_map", SP_WITH_NORMAL_MAP},
    };
    for (size_t i = 0; i < SP_COUNT(wants); i++) {
        sp_gpu_program_set(program, wants[i].name, &(float){options & wants[i].option ? 1 : 0}, 1);
    }
}

static void draw_batch(sp_painter *painter, sp_shader_kind shader, size_t first, size_t count)
{
    const batch_key *key = &painter->strokes.items[first].key;
    sp_pipeline_id pipeline = (sp_pipeline_id)key->pipeline;
    const sp_shader_variant *variant = sp_shaders_pick(&painter->shaders, shader, pipeline, key->options);
    if (!variant) {
        return;
    }
    if (variant->pipeline != SP_PIPELINE_STANDARD) {
        sp_lighting_bind(painter->lighting);
    }
    if (variant->pipeline != SP_PIPELINE_STANDARD || variant->options & SP_WITH_GENERALITY) {
        tell_wants(&variant->program, key->options);
    }
    bind_maps(&painter->stock, key, variant);
    sp_gpu_set_faces(key->two_sided, key->mirrored);
    const sp_posed_part *part = sp_painter_queued_part(painter, first);
    const sp_section *section = &part->geometry->sections.items[key->section];
    sp_draw draw = {painter, &variant->program, part, section, &section->levels[key->level], first,
                    count,   key->options};
    if (key->run_count == 0) {
        sp_steps_run(pipeline, &draw);
    }
    for (uint32_t i = 0; i < key->run_count; i++) {
        draw.level = &painter->runs.items[key->first_run + i];
        sp_steps_run(pipeline, &draw);
    }
}

static void upload_attributes(sp_painter *painter)
{
    painter->sorted_attributes.count = 0;
    SP_EACH (const stroke, queued, &painter->strokes) {
        sp_array_push(&painter->sorted_attributes, painter->attributes.items[queued->order]);
    }
    sp_gpu_buffer_fill(&painter->attribute_buffer, painter->sorted_attributes.items,
                       painter->sorted_attributes.count * sizeof(sp_gpu_instance));
}

/// A software rasteriser shades no pixel until it is told to, and its threads would idle while this one places
/// vertices.
static void share_work(sp_painter *painter, int *told_at)
{
    if (painter->shaders.is_software && painter->triangles - *told_at > TRIANGLES_A_SHARE) {
        sp_gpu_hurry();
        *told_at = painter->triangles;
    }
}

void sp_painter_flush(sp_painter *painter, sp_shader_kind shader)
{
    const stroke *strokes = painter->strokes.items;
    size_t count = painter->strokes.count;
    if (count == 0) {
        return;
    }
    upload_attributes(painter);
    sp_posing_bind(&painter->posing);
    size_t first = 0;
    int told_at = painter->triangles;
    for (size_t i = 1; i <= count; i++) {
        if (i == count || compare_keys(&strokes[i], &strokes[first]) != 0) {
            draw_batch(painter, shader, first, i - first);
            share_work(painter, &told_at);
            first = i;
        }
    }
    painter->strokes.count = painter->attributes.count = 0;
}

void sp_painter_cover(sp_painter *painter, sp_shader_kind shader, unsigned options)
{
    if (sp_shaders_use(&painter->shaders, shader, options)) {
        sp_gpu_set_faces(true, false);
        sp_gpu_mesh_draw_bare_triangle(&painter->no_mesh);
        painter->draw_calls++;
    }
}
