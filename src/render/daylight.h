/// The light that a scene's sky gives: sun, ambient light and fog.
#pragma once

#include "render/eye.h"
#include "render/uniforms.h"
#include "scene/sky.h"

typedef struct sp_daylight {
    sp_basis sun;      ///< Sun space: z points at the sun, or once that has set at the moon.
    sp_vec3 sun_light; ///< Linear, and not yet exposed.
    sp_vec3 sky_light; ///< The same for the ambient light from above.
    double exposure;
    double shadow_distance; ///< 0 if the sun casts none.
} sp_daylight;

sp_daylight sp_daylight_of(const sp_sky *sky);

/// One of the sky's colours as the picture shows it, in sRGB: exposed, and lit by any lightning.
sp_vec3 sp_sky_color_as_seen(const sp_sky *sky, sp_color color);

/// Fills in all but the shadows and the clusters.
void sp_daylight_describe(const sp_daylight *daylight, const sp_sky *sky, const sp_eye *eye,
                          sp_frame_uniforms *uniforms);
