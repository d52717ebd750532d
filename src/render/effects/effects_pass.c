#include "render/effects/effects_pass.h"

#include "render/color.h"
#include "render/effects/halos.h"
#include "render/effects/shades.h"

enum {
    MOST_LAMPS = 32,
};

/// In seconds: how long the light of a burst lasts.
static const double flash_time = 0.8;

void sp_effects_pass_begin(sp_effects_pass *pass, const sp_world *world, const sp_eye *eye, double alpha,
                           const sp_instances *instances)
{
    pass->stage.world = world;
    pass->stage.eye = eye;
    pass->stage.alpha = alpha;
    pass->stage.now = sp_effects_time(world, alpha);
    sp_rain_find_roofs(&pass->rain, &pass->stage, instances);
}

static void add_lamp(const sp_eye *eye, sp_lamps *lamps, const sp_puff *puff, double level)
{
    const sp_particle_style *style = &puff->style;
    if (level <= 0 || style->light == 0) {
        return;
    }
    sp_vec3 color = sp_vec3_lerp(sp_color_to_linear(style->start_color), sp_color_to_linear(style->end_color), 0.3);
    sp_lamp lamp = {
        .position = sp_vec3_add_scaled(puff->to, SP_UP, 0.8 * style->start_size * style->scale + 0.2),
        .light = sp_vec3_scale(color, style->light * level),
        .radius = 6 * sqrt(style->light) * style->scale,
    };
    sp_bounds bounds = sp_bounds_around(lamp.position, (sp_vec3){lamp.radius, lamp.radius, lamp.radius});
    if (sp_eye_sees(eye, &bounds)) {
        lamp.distance = sp_vec3_distance(lamp.position, eye->position);
        lamp.reach = (sp_reach){lamp.position, lamp.radius, sp_eye_project(eye, &bounds)};
        sp_array_push(&lamps->shining, lamp);
    }
}

void sp_effects_pass_add_lamps(const sp_effects_pass *pass, sp_lamps *lamps, int limit)
{
    const sp_effect_stage *stage = &pass->stage;
    const sp_effects *effects = sp_effects_of(stage->world);
    size_t most = lamps->shining.count + MOST_LAMPS;
    most = limit >= 0 && (size_t)limit < most ? (size_t)limit : most;
    for (size_t i = effects->puffs.count; i-- > 0 && lamps->shining.count < most;) {
        const sp_puff *puff = &effects->puffs.items[i];
        double left = 1 - (stage->now - puff->start) / flash_time;
        if (puff->burst > 0 && left > 0) {
            add_lamp(stage->eye, lamps, puff, left * left);
        }
    }
    for (size_t i = 0; i < effects->flowing.count && lamps->shining.count < most; i++) {
        const sp_puff *puff = &effects->flowing.items[i];
        double time = stage->now + (double)(puff->source % 97);
        add_lamp(stage->eye, lamps, puff, 0.85 + 0.09 * sin(11 * time) + 0.06 * sin(23.7 * time));
    }
}

void sp_effects_pass_draw_surfaces(sp_effects_pass *pass, const sp_gpu_target *target)
{
    sp_effect_stage *stage = &pass->stage;
    stage->target = target;
    bool has_decals = sp_decals_gather(&pass->decals, stage);
    bool has_water = sp_waters_gather(&pass->waters, stage);
    if (has_decals || has_water) {
        sp_gpu_layer_bind(sp_gpu_target_read_depths(target), SP_EFFECT_DEPTH_UNIT);
    }
    sp_decals_draw(&pass->decals, stage);
    sp_sprites_draw_skids(&pass->sprites, stage);
    sp_shades_draw(&pass->sprites, stage);
    sp_waters_draw_surfaces(&pass->waters, stage);
}

void sp_effects_pass_draw_air(sp_effects_pass *pass, const sp_lamps *lamps)
{
    sp_halos_draw(&pass->sprites, &pass->stage, lamps);
    sp_sprites_draw_particles(&pass->sprites, &pass->stage);
    if (!sp_waters_hold_eye(&pass->waters)) {
        sp_rain_draw(&pass->rain, &pass->stage);
    }
    sp_waters_draw_murk(&pass->waters, &pass->stage);
}

void sp_effects_pass_deinit(sp_effects_pass *pass)
{
    sp_effect_stage_deinit(&pass->stage);
    sp_sprites_deinit(&pass->sprites);
    sp_rain_deinit(&pass->rain);
    sp_decals_deinit(&pass->decals);
    sp_waters_deinit(&pass->waters);
}
