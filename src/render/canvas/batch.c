#include "render/canvas/batch.h"

#include "model/bounds.h"
#include "render/gl/device.h"
#include "render/uniforms.h"

void sp_batch_deinit(sp_batch *batch)
{
    sp_array_deinit(&batch->corners);
    sp_gpu_quads_deinit(&batch->gpu);
    sp_gpu_buffer_deinit(&batch->pass_uniforms);
}

void sp_batch_begin(sp_batch *batch, const sp_gpu_layer *layer)
{
    float width = (float)layer->width;
    float height = (float)layer->height;
    const float clip_from_pixels[4][4] = {{2 / width}, {0, -2 / height}, {0}, {-1, 1, 0.5F, 1}};
    sp_gpu_buffer_fill(&batch->pass_uniforms, clip_from_pixels, sizeof clip_from_pixels);
    sp_gpu_buffer_bind_uniforms(&batch->pass_uniforms, SP_PASS_BINDING);
    sp_gpu_layer_draw_into(layer);
    sp_gpu_set_mode(SP_GPU_CANVAS);
    batch->size = (sp_vec2){width, height};
    batch->clip = (sp_rect){0, 0, width, height};
}

void sp_batch_end(sp_batch *batch)
{
    sp_batch_flush(batch);
    sp_gpu_unclip();
}

void sp_batch_flush(sp_batch *batch)
{
    size_t count = batch->corners.count / 4;
    unsigned options = batch->slot_count > 1 ? sp_shaders_slot_options(batch->shaders) : 0;
    if (count > 0 && sp_shaders_use(batch->shaders, SP_SHADER_CANVAS, options)) {
        for (unsigned slot = 0; slot < (options ? SP_GPU_QUAD_SLOTS : 1U); slot++) {
            const sp_batch_image *image = &batch->slots[slot < batch->slot_count ? slot : 0];
            sp_gpu_quads_bind(&batch->gpu, slot, image->texture, image->smooth);
        }
        sp_gpu_set_faces(true, false);
        sp_gpu_quads_draw(&batch->gpu, batch->corners.items, count);
        batch->draw_calls++;
        batch->quads += (int)count;
    }
    batch->corners.count = 0;
    batch->slots[0] = batch->slots[batch->slot];
    batch->slot = 0;
    batch->slot_count = 1;
}

static double nearest_edge(double at)
{
    return floor(at + 0.5);
}

void sp_batch_clip(sp_batch *batch, sp_rect clip)
{
    clip = sp_rect_common(clip, (sp_rect){0, 0, batch->size.x, batch->size.y});
    sp_rect whole = {0};
    if (!sp_rect_is_empty(clip)) {
        whole = (sp_rect){nearest_edge(clip.x), nearest_edge(clip.y)};
        whole.width = nearest_edge(clip.x + clip.width) - whole.x;
        whole.height = nearest_edge(clip.y + clip.height) - whole.y;
    }
    const sp_rect *old = &batch->clip;
    if (whole.x != old->x || whole.y != old->y || whole.width != old->width || whole.height != old->height) {
        sp_batch_flush(batch);
        batch->clip = whole;
        sp_gpu_clip((int)whole.x, (int)(batch->size.y - whole.y - whole.height), (int)whole.width, (int)whole.height);
    }
}

void sp_batch_use(sp_batch *batch, sp_batch_image image)
{
    for (size_t slot = 0; slot < batch->slot_count; slot++) {
        if (batch->slots[slot].texture == image.texture && batch->slots[slot].smooth == image.smooth) {
            batch->slot = slot;
            return;
        }
    }
    if (batch->slot_count == SP_GPU_QUAD_SLOTS) {
        sp_batch_flush(batch);
    }
    batch->slot = batch->corners.count == 0 ? 0 : batch->slot_count;
    batch->slot_count = batch->slot + 1;
    batch->slots[batch->slot] = image;
}

sp_gpu_corner *sp_batch_add(sp_batch *batch)
{
    if (batch->corners.count / 4 == SP_GPU_MOST_QUADS) {
        sp_batch_flush(batch);
    }
    if (batch->corners.count + 4 > batch->corners.capacity) {
        sp_array_reserve(&batch->corners, batch->corners.count + 4);
    }
    sp_gpu_corner *corners = batch->corners.items + batch->corners.count;
    batch->corners.count += 4;
    for (size_t i = 0; i < 4; i++) {
        corners[i].slot = (float)batch->slot;
    }
    return corners;
}

bool sp_batch_sees(const sp_batch *batch, const sp_mapping *mapping, sp_rect box)
{
    sp_rect bound = sp_mapping_bound(mapping, box);
    const sp_rect *clip = &batch->clip;
    return bound.x < clip->x + clip->width + 1 && bound.x + bound.width > clip->x - 1 &&
           bound.y < clip->y + clip->height + 1 && bound.y + bound.height > clip->y - 1;
}

void sp_batch_add_box(sp_batch *batch, const sp_mapping *mapping, sp_rect box, sp_rect part, sp_ink ink, bool snaps)
{
    static const sp_vec2 shares[4] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    if (!sp_batch_sees(batch, mapping, box)) {
        return;
    }
    snaps = snaps && sp_mapping_is_upright(mapping);
    sp_gpu_corner *corners = sp_batch_add(batch);
    for (size_t i = 0; i < 4; i++) {
        sp_vec2 share = shares[i];
        sp_vec2 at = sp_mapping_apply(mapping, (sp_vec2){box.x + share.x * box.width, box.y + share.y * box.height});
        if (snaps) {
            // The nudge keeps two sums for one edge, which may differ in the last bit, from rounding apart.
            at = (sp_vec2){nearest_edge(at.x + 1e-4), nearest_edge(at.y + 1e-4)};
        }
        sp_corner_set(&corners[i], at, (sp_vec2){part.x + share.x * part.width, part.y + share.y * part.height}, ink);
    }
}

static double share_of(double value)
{
    return value > 0 ? sp_lesser(value, 1) : 0;
}

sp_ink sp_ink_of(sp_color color, double opacity)
{
    double alpha = 255 * share_of(color.a * opacity);
    const double channels[] = {share_of(color.r) * alpha, share_of(color.g) * alpha, share_of(color.b) * alpha, alpha};
    sp_ink ink;
    for (size_t i = 0; i < 4; i++) {
        ink.channels[i] = (uint8_t)(0.5 + channels[i]);
    }
    return ink;
}
