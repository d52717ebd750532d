#include "render/effects/halos.h"

enum {
    MOST_HALOS = 48,
};

/// Fog densities, in 1/m. Air that is clearer than the first has no halos, and they are half as bright as they can be
/// at the second more than that.
static const double least_density = 0.003;
static const double halving_density = 0.012;

/// A halo's radius as a share of its lamp's, and in metres at most.
static const double halo_share = 0.28;
static const double greatest_halo = 6;

static void add_halo(sp_sprites *sprites, const sp_eye *eye, const sp_lamp *lamp, double opacity)
{
    sp_vec3 centre = sp_vec3_sub(lamp->position, eye->position);
    double depth = sp_vec3_dot(centre, eye->axes.z);
    double radius = fmin(halo_share * lamp->radius, greatest_halo);
    double peak = fmax(lamp->light.x, fmax(lamp->light.y, lamp->light.z));
    bool is_spot = sp_vec3_dot(lamp->direction, lamp->direction) > 0;
    if (is_spot || depth <= radius || peak <= 0) {
        return;
    }
    sp_plain_sprite halo = {
        .shape = SP_SHAPE_OF_HALO,
        .centre = centre,
        .right = sp_vec3_scale(eye->axes.x, radius),
        .up = sp_vec3_scale(eye->axes.y, radius),
        .nearness = 1 - 0.5 * radius / depth, // In front of its own post and shade.
        .color = sp_vec3_scale(lamp->light, 0.75 / peak),
        .opacity = opacity * fmin(peak, 1) * fmin(depth / radius - 1, 1), // It fades before it can fill the picture.
        .is_light = true,
    };
    sp_sprites_add(sprites, &halo);
}

void sp_halos_draw(sp_sprites *sprites, sp_effect_stage *stage, const sp_lamps *lamps)
{
    const sp_sky *sky = sp_sky_of(stage->world);
    double thickness = sky->fog_density - least_density;
    if (thickness <= 0) {
        return;
    }
    // Bright air drowns them.
    double opacity = thickness / (thickness + halving_density) * (1 - sky->horizon_color.g);
    for (size_t i = 0; i < lamps->shining.count && i < MOST_HALOS; i++) {
        double last_few = fmin((double)(MOST_HALOS - i) / 8, 1);
        add_halo(sprites, stage->eye, &lamps->shining.items[i], opacity * last_few);
    }
    sp_sprites_flush(sprites, stage);
}
