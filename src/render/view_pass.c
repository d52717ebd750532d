#include "render/view_pass.h"

#include "core/memory.h"
#include "render/color.h"
#include "render/gl/device.h"

/// An instance has its depth drawn first if it covers this many pixels for each of its triangles. That costs less
/// than shading what it hides, such as the ground under a road, which no order of drawing would avoid.
static const double pixels_per_early_triangle = 1000;

/// A character starts to fade when the eye is this near, and has gone at the second distance. They are shares of its
/// size, which counts up to the greatest.
static const double fade_start = 0.33;
static const double fade_end = 0.1;
static const double greatest_fading_size = 1.8;

typedef struct sp_seen_piece {
    sp_piece piece;
    bool early;      ///< Its depth is drawn first.
    double distance; ///< For what is translucent.
    size_t order;
} seen_piece;

static sp_pass_uniforms project(const sp_eye *eye)
{
    // Depth is 1 at the near clip and 0 at the far one, which spreads a float's precision evenly over distance.
    double depth_scale = eye->near_clip / (eye->far_clip - eye->near_clip);
    const sp_vec3 world_axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    sp_pass_uniforms pass = {0};
    for (int i = 0; i < 3; i++) {
        sp_vec3 seen = sp_basis_measure(&eye->axes, world_axes[i]);
        sp_vec3 clip = {seen.x / eye->slope.x, seen.y / eye->slope.y, -seen.z * depth_scale};
        sp_store_vec4(pass.clip_from_world[i], clip, seen.z);
    }
    pass.clip_from_world[3][2] = (float)(eye->far_clip * depth_scale);
    return pass;
}

/// From 0 to 1. What casts no shadow never fades, since that is how arms in a first-person view are made.
static double presence_of(const sp_painter *painter, const sp_sighting *seen)
{
    const sp_instance *instance = seen->instance;
    if (instance->model->skins.count == 0 || !instance->casts_shadows) {
        return 1;
    }
    double size = sp_lesser(sp_vec3_distance(instance->bounds.min, instance->bounds.max), greatest_fading_size);
    if (seen->distance >= fade_start * size) {
        return 1;
    }
    double distance = sp_posing_distance_to_skin(&painter->posing, instance);
    return sp_clamp((distance / size - fade_end) / (fade_start - fade_end), 0, 1);
}

static double distance_to_section(const sp_view_pass *pass, const sp_posed_part *part, const sp_section *section)
{
    if (part->skinned) {
        return sp_bounds_distance(&part->bounds, pass->eye->position);
    }
    const sp_bounds *own = &part->stocked->section_bounds[section - part->geometry->sections.items];
    sp_bounds from_eye = sp_affine_bounds(&part->place, own);
    return sp_bounds_distance(&from_eye, (sp_vec3){0, 0, 0});
}

/// Shaders that are not ours may move or cut what they draw, and so does an image that moves with its holes.
static bool keeps_its_depth(const sp_piece *piece)
{
    const sp_surface *surface = piece->surface;
    return surface->pipeline < SP_PIPELINE_DEFAULT &&
           !(surface->has_moving_image && surface->alpha_mode != SP_ALPHA_OPAQUE);
}

/// Narrows a piece to the swathes of it that may show, if it has swathes. False if none may.
static bool narrow(const sp_view_pass *pass, sp_painter *painter, const sp_posed_part *part, sp_piece *piece)
{
    size_t section = (size_t)(piece->section - part->geometry->sections.items);
    piece->first_run = piece->run_count = 0;
    if (!sp_swathes_cover(&part->stocked->swathes, section) || part->skinned || part->morph_count > 0 ||
        !keeps_its_depth(piece) || sp_piece_level(piece, part) > 0) {
        return true;
    }
    piece->first_run = (uint32_t)painter->runs.count;
    sp_swathes_find_shown(&part->stocked->swathes, part->geometry, section, &part->place,
                          (sp_sightline){pass->eye, &pass->culling->occlusion}, &painter->runs);
    piece->run_count = (uint32_t)painter->runs.count - piece->first_run;
    return piece->run_count > 0;
}

/// `common` holds all that the part's sections share.
static void gather_part(sp_view_pass *pass, sp_painter *painter, const sp_posed_part *part, seen_piece common)
{
    double distance = sp_bounds_distance(&part->bounds, pass->eye->position);
    common.piece.tolerance = distance * pass->eye->pixel_size * pass->slack;
    common.piece.options |= distance < pass->shadow_distance ? pass->shadow_options : 0;
    SP_EACH (const sp_section, section, &part->geometry->sections) {
        common.piece.section = section;
        common.piece.surface = sp_look_surface(&part->instance->look, section);
        if (common.piece.surface->hidden || !narrow(pass, painter, part, &common.piece)) {
            continue;
        }
        if (common.piece.surface->translucent) {
            common.distance = distance_to_section(pass, part, section);
            common.order = pass->translucent.count;
            sp_array_push(&pass->translucent, common);
        } else {
            sp_array_push(&pass->opaque, common);
        }
    }
}

static void gather(sp_view_pass *pass, sp_painter *painter, const sp_sighting *seen)
{
    const sp_instance *instance = seen->instance;
    double presence = presence_of(painter, seen);
    if (presence == 0) {
        return;
    }
    double pixels = seen->coverage * pass->eye->width * pass->eye->height;
    double triangles = sp_stock_model(&painter->stock, instance->model_id)->triangles;
    seen_piece common = {
        .piece.options = (instance->lamplit_frame == pass->frame ? SP_WITH_LAMPS : 0) |
                         (presence < 1 ? SP_WITH_DITHER : 0) | (pass->sky->wetness > 0 ? SP_WITH_WETNESS : 0),
        .piece.skin_slack = pass->skin_slack,
        .piece.presence = (float)presence,
        .early = presence == 1 && pixels > triangles * pixels_per_early_triangle,
    };
    sp_posed_run run = sp_posing_pose(&painter->posing, instance);
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        const sp_posed_part *part = &painter->posing.parts.items[i];
        if (run.count == 1 || sp_eye_sees(pass->eye, &part->bounds)) {
            common.piece.part = i;
            gather_part(pass, painter, part, common);
        }
    }
}

static void flush_depth(sp_painter *painter)
{
    sp_gpu_set_mode(SP_GPU_DEPTH_ONLY);
    sp_painter_group(painter);
    sp_painter_flush(painter, SP_SHADER_DEPTH);
}

static void draw_opaque(const sp_view_pass *pass, sp_painter *painter)
{
    SP_EACH (const seen_piece, seen, &pass->opaque) {
        if (seen->early && keeps_its_depth(&seen->piece)) {
            sp_painter_add_depth(painter, &seen->piece);
        }
    }
    flush_depth(painter);
    SP_EACH (const seen_piece, seen, &pass->opaque) {
        sp_painter_add(painter, &seen->piece);
    }
    sp_gpu_set_mode(SP_GPU_OPAQUE);
    sp_painter_group(painter);
    sp_painter_flush(painter, SP_SHADER_SURFACE);
}

static int compare_far_to_near(const void *left, const void *right)
{
    const seen_piece *a = left;
    const seen_piece *b = right;
    if (a->distance != b->distance) {
        return a->distance > b->distance ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

void sp_view_pass_draw_translucent(sp_view_pass *pass, sp_painter *painter)
{
    if (pass->translucent.count == 0) {
        return;
    }
    qsort(pass->translucent.items, pass->translucent.count, sizeof(seen_piece), compare_far_to_near);
    // Much that is exported as blended is mostly solid, and its far side must not show through its near one.
    SP_EACH (const seen_piece, seen, &pass->translucent) {
        const sp_instance *instance = painter->posing.parts.items[seen->piece.part].instance;
        if (!instance->look.plain.translucent && seen->piece.presence == 1 && keeps_its_depth(&seen->piece)) {
            sp_painter_add_depth(painter, &seen->piece);
        }
    }
    flush_depth(painter);
    SP_EACH (const seen_piece, seen, &pass->translucent) {
        sp_painter_add(painter, &seen->piece);
    }
    sp_gpu_set_mode(SP_GPU_BLENDED);
    sp_painter_flush(painter, SP_SHADER_SURFACE);
}

void sp_view_pass_draw_opaque(sp_view_pass *pass, sp_painter *painter)
{
    pass->opaque.count = pass->translucent.count = painter->runs.count = 0;
    SP_EACH (const sp_sighting, seen, &pass->culling->seen) {
        gather(pass, painter, seen);
    }
    sp_pass_uniforms uniforms = project(pass->eye);
    sp_painter_set_pass(painter, &uniforms);
    draw_opaque(pass, painter);
    sp_sky_pass_draw(&pass->sky_pass, painter, pass->sky, pass->eye);
}

void sp_view_pass_deinit(sp_view_pass *pass)
{
    sp_sky_pass_deinit(&pass->sky_pass);
    sp_array_deinit(&pass->opaque);
    sp_array_deinit(&pass->translucent);
}
