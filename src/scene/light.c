#include "scene/light.h"

/// A spot light starts with a point light, so their fields lie alike. The first of these are both's.
static const sp_field light_fields[] = {
    SP_FIELD(sp_point_light, color, "Color", .doc = "The light's colour."),
    SP_FIELD(sp_point_light, intensity, "Intensity", .doc = "Its brightness; 1 is like the sun, close up.",
             SP_RANGE(0, 1e6)),
    SP_FIELD(sp_point_light, radius, "Radius", .doc = "Where it has faded to nothing.", .unit = "m", SP_RANGE(0, 1e5)),
    SP_FIELD(sp_point_light, offset, "Offset", .doc = "Where it is, from its entity.", .unit = "m",
             SP_RANGE(-1e5, 1e5)),
    SP_FIELD(sp_point_light, only_at_night, "OnlyAtNight", .doc = "It comes on with the sky's NightLights."),
    SP_FIELD(sp_spot_light, angle_deg, "Angle", .doc = "From its axis to the edge of its cone.", .unit = "degrees",
             SP_RANGE(0.1, 90)),
    SP_FIELD(sp_spot_light, softness, "Softness", .doc = "The share of that angle over which it fades.",
             SP_RANGE(0, 1)),
};

static const sp_point_light point_light_defaults = {.color = {1, 1, 1, 1}, .intensity = 1, .radius = 10};

const sp_component sp_point_light_component = {
    .type.name = "PointLight",
    .type.doc = "A lamp that shines in all directions. It casts no shadows.",
    .type.size = sizeof(sp_point_light),
    .type.fields = light_fields,
    .type.field_count = SP_COUNT(light_fields) - 2,
    .type.defaults = &point_light_defaults,
    .tracked = true,
};

static const sp_spot_light spot_light_defaults = {{{1, 1, 1, 1}, 1, 20}, .angle_deg = 30, .softness = 0.4};

const sp_component sp_spot_light_component = {
    .type = SP_TYPE(sp_spot_light, "SpotLight", light_fields, .defaults = &spot_light_defaults,
                    .doc = "A lamp that shines in a cone along -Z. It casts no shadows."),
    .tracked = true,
};
