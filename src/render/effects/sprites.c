#include "render/effects/sprites.h"

#include "render/color.h"

enum {
    VERTICES_PER_SPRITE = 6,
    MOST_PARTICLES = 30000, ///< In a frame, before the quality's share.
    FEW_PARTICLES = 24,     ///< A source with no more than this alive keeps them all at any quality.
};

/// In pixels. A thinner particle is drawn this wide, and fainter, or it would twinkle.
static const double least_width = 2;

/// In metres: above road paint, and how far skid marks are seen.
static const double skid_lift = 0.02;
static const double skid_range = 150;
static const double skid_opacity = 0.62;

/// shaders/sprite.vert explains each member.
typedef struct sp_sprite_rows {
    float centre[4], right[4], up[4], color[4], image[4];
} sprite_rows;

typedef struct sp_sprite {
    sprite_rows rows;
    sp_asset_id image;
    double depth;
    size_t order;
} sprite;

void sp_sprites_add(sp_sprites *sprites, const sp_plain_sprite *plain)
{
    sp_vec2 span = sp_effect_image_span(SP_NO_ASSET, plain->shape);
    sprite made = {.image = SP_NO_ASSET};
    sp_store_vec4(made.rows.centre, plain->centre, plain->nearness);
    sp_store_vec4(made.rows.right, plain->right, plain->is_light);
    sp_store_vec4(made.rows.up, plain->up, plain->is_light);
    sp_store_vec4(made.rows.color, plain->color, plain->opacity);
    sp_store_vec3(made.rows.image, (sp_vec3){span.x, span.y, 1});
    sp_array_push(&sprites->queue, made);
}

void sp_sprites_flush(sp_sprites *sprites, sp_effect_stage *stage)
{
    const sprite *queue = sprites->queue.items;
    size_t count = sprites->queue.count;
    if (count == 0) {
        return;
    }
    sp_array_resize(&sprites->rows, count);
    for (size_t i = 0; i < count; i++) {
        sprites->rows.items[i] = queue[i].rows;
    }
    sp_gpu_buffer_fill(&sprites->table, sprites->rows.items, count * sizeof(sprite_rows));
    sp_gpu_buffer_bind_table(&sprites->table, SP_GPU_TABLE_VEC4, SP_SPRITE_TABLE_UNIT);
    sp_effect_set_uniforms(stage, &(sp_effect_uniforms){0});
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && queue[end].image == queue[first].image) {
            end++;
        }
        if (sp_effect_bind_image(stage, queue[first].image)) {
            sp_effect_draw(stage, SP_SHADER_SPRITE, VERTICES_PER_SPRITE * first, VERTICES_PER_SPRITE * (end - first));
        }
    }
    sprites->queue.count = 0;
}

/// Turns it to face the eye, and if it is stretched, along the way that it is seen to go.
static void orient(const sp_eye *eye, const sp_particle *particle, double width, double stretch, sp_vec3 axes[2])
{
    sp_vec3 seen = sp_basis_measure(&eye->axes, sp_vec3_scale(particle->velocity, stretch));
    double trail = hypot(seen.x, seen.y);
    sp_vec2 way =
        trail > 1e-9 ? (sp_vec2){seen.x / trail, seen.y / trail} : (sp_vec2){sin(particle->turn), cos(particle->turn)};
    axes[0] = sp_vec3_scale(sp_vec3_add_scaled(sp_vec3_scale(eye->axes.x, way.y), eye->axes.y, -way.x), width / 2);
    axes[1] =
        sp_vec3_scale(sp_vec3_add_scaled(sp_vec3_scale(eye->axes.x, way.x), eye->axes.y, way.y), (width + trail) / 2);
}

/// It stands for `weight` particles.
static void queue_particle(sp_sprites *sprites, const sp_eye *eye, const sp_particle_style *style, sp_asset_id image,
                           const sp_particle *particle, double weight)
{
    sp_vec3 centre = sp_vec3_sub(particle->position, eye->position);
    double depth = sp_vec3_dot(centre, eye->axes.z);
    if (depth <= eye->near_clip || particle->size <= 0) {
        return;
    }
    double width = fmax(particle->size, least_width * depth * eye->pixel_size);
    // One that nears the eye fades, before it can fill the picture: that is ugly, and the dearest thing to draw.
    double presence = sp_clamp(2 * depth / particle->size - 1.2, 0, 1) * sqrt(particle->size / width);
    double opacity = (1 - pow(1 - particle->color.a, weight)) * presence;
    if (opacity < 0.004) {
        return;
    }
    sp_vec3 axes[2];
    orient(eye, particle, width, style->stretch, axes);
    sp_vec2 span = sp_effect_image_span(image, style->shape);
    // Brought forward, it is not cut off by the ground that it sits on. Flames come before their own smoke.
    double lead = particle->size * (style->glow > 0 ? 1 : 0);
    sprite made = {.image = image, .depth = depth - lead, .order = sprites->queue.count};
    sp_store_vec4(made.rows.centre, centre, fmax(1 - 0.4 * particle->size / depth, 0.5));
    sp_store_vec4(made.rows.right, axes[0], style->glow);
    sp_store_vec4(made.rows.up, axes[1], style->additive);
    sp_store_vec4(made.rows.color, sp_color_to_linear(particle->color), opacity);
    sp_store_vec4(made.rows.image, (sp_vec3){span.x, span.y, 1}, 0);
    sp_array_push(&sprites->queue, made);
}

static void queue_layer(sp_sprites *sprites, const sp_effect_stage *stage, const sp_puff *puff)
{
    double reach = sp_puff_reach(puff);
    sp_bounds bounds = sp_bounds_around(puff->to, (sp_vec3){reach, reach, reach});
    if (!sp_eye_sees(stage->eye, &bounds)) {
        return;
    }
    double most = MOST_PARTICLES * stage->share;
    double alive = puff->burst > 0 ? puff->burst : puff->style.rate * puff->style.lifetime;
    double share = fmin(fmin(fmax(stage->share, FEW_PARTICLES / alive), most / 4 / alive), 1);
    sp_asset_id image = sp_effect_image(stage, puff->texture);
    sp_particle_span span = sp_puff_span(puff, stage->now);
    // The same ones are left out in every frame.
    for (int64_t step = (int64_t)ceil((double)span.first * share); (double)sprites->queue.count < most; step++) {
        if (step >= (int64_t)ceil((double)span.end * share)) {
            break;
        }
        sp_particle particle;
        if (sp_puff_particle(puff, (int64_t)((double)step / share), stage->now, &particle)) {
            queue_particle(sprites, stage->eye, &puff->style, image, &particle, fmin(1 / share, 2));
        }
    }
}

static void queue_puff(sp_sprites *sprites, const sp_effect_stage *stage, const sp_puff *puff)
{
    sp_puff layers[SP_MAX_PUFF_LAYERS];
    size_t count = sp_puff_layers(puff, layers);
    for (size_t i = 0; i < count; i++) {
        queue_layer(sprites, stage, &layers[i]);
    }
}

static int compare_far_to_near(const void *left, const void *right)
{
    const sprite *a = left;
    const sprite *b = right;
    if (a->depth != b->depth) {
        return a->depth > b->depth ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

void sp_sprites_draw_particles(sp_sprites *sprites, sp_effect_stage *stage)
{
    const sp_effects *effects = sp_effects_of(stage->world);
    SP_EACH (const sp_puff, puff, &effects->flowing) {
        queue_puff(sprites, stage, puff);
    }
    for (size_t i = effects->puffs.count; i-- > 0;) {
        queue_puff(sprites, stage, &effects->puffs.items[i]);
    }
    if (sprites->queue.count > 1) {
        qsort(sprites->queue.items, sprites->queue.count, sizeof(sprite), compare_far_to_near);
    }
    sp_sprites_flush(sprites, stage);
}

void sp_sprites_draw_skids(sp_sprites *sprites, sp_effect_stage *stage)
{
    sp_vec2 span = sp_effect_image_span(SP_NO_ASSET, SP_SHAPE_OF_DISC);
    SP_EACH (const sp_skid, skid, &sp_effects_of(stage->world)->skids) {
        sp_vec3 middle = sp_vec3_add_scaled(sp_vec3_lerp(skid->from, skid->to, 0.5), skid->normal, skid_lift);
        sp_vec3 centre = sp_vec3_sub(middle, stage->eye->position);
        double freshness = fmin(2 * (1 - (stage->now - skid->start) / SP_SKID_SECONDS), 1);
        double presence = fmin(freshness, 3 * (1 - sp_vec3_length(centre) / skid_range));
        if (presence <= 0 || sp_vec3_dot(centre, stage->eye->axes.z) < -2) {
            continue;
        }
        sp_vec3 along = sp_vec3_scale(sp_vec3_sub(skid->to, skid->from), 0.5);
        sp_vec3 across = sp_vec3_scale(sp_vec3_normalize(sp_vec3_cross(along, skid->normal)), skid->width / 2);
        sprite made = {.image = SP_NO_ASSET};
        sp_store_vec4(made.rows.centre, centre, 0.999);
        sp_store_vec3(made.rows.right, across);
        sp_store_vec3(made.rows.up, along);
        sp_store_vec4(made.rows.color, (sp_vec3){0.004, 0.004, 0.005}, skid_opacity * skid->darkness * presence);
        sp_store_vec3(made.rows.image, (sp_vec3){span.x, span.y, 0});
        sp_array_push(&sprites->queue, made);
    }
    sp_sprites_flush(sprites, stage);
}

void sp_sprites_deinit(sp_sprites *sprites)
{
    sp_array_deinit(&sprites->queue);
    sp_array_deinit(&sprites->rows);
    sp_gpu_buffer_deinit(&sprites->table);
}
