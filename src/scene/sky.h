/// The sky, and all else about the light and the air that holds for a whole scene. The renderer draws what is here.
/// An author sets it by hand, or the weather sets most of it in every tick.
#pragma once

#include "ecs/world.h"

typedef struct sp_sky {
    sp_color sky_color, horizon_color;
    sp_vec3 sun_direction; ///< The way that its light travels; of any length.
    sp_color sun_color;
    double sun_intensity;
    sp_vec3 moon_direction;
    sp_color moon_color;
    double moon_intensity;
    double ambient_intensity;

    double stars;
    sp_quat star_rotation; ///< From the stars' own axes to the world's.
    double cloud_cover;
    sp_color cloud_color;
    sp_vec3 wind;
    sp_vec2 drift; ///< How far the wind has carried the clouds, in X and Z. It wraps at SP_DRIFT_PERIOD.

    double fog_density, fog_base, fog_height;
    double rain, wetness;
    double lightning;
    sp_vec3 lightning_direction;
    double night_lights;

    double exposure, bloom;
    bool tone_maps;
    double shadow_distance;
} sp_sky;

/// In metres. Clouds repeat after this far.
#define SP_DRIFT_PERIOD 65536.0

/// The scene's "skybox" section.
extern const sp_resource sp_sky_resource;

static inline const sp_sky *sp_sky_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_sky_resource);
}
