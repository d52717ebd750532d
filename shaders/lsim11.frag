// The shading of L-SIM v1.1: Cook-Torrance under the lamps, with a little ambient light, and Reinhard's curve.
#include "pipeline.glsl"

flat in float roughness;
flat in float f0;

const float pi = 3.14159265;

// A lamp with the first Radius has an attenuation scale of 1, and a spot light with the second is directional.
const float unit_radius = 10.0;
const float endless_radius = 1e5;

// The share of a lamp's light that arrives, and the way to it.
float reach_of(Light light, out vec3 to_light)
{
    bool is_spot = light.cone.w > -1.5;
    if (is_spot && light.place.w >= endless_radius) {
        to_light = -light.cone.xyz;
        return 1.0;
    }
    to_light = light.place.xyz - shaded.position;
    float range = max(length(to_light), 1e-6);
    to_light /= range;
    float k = 1.0 / (light.place.w / unit_radius + 0.001);
    float attenuation = 1.0 / (1.0 + k * range * (0.09 + 0.032 * range));
    if (!is_spot) {
        return attenuation;
    }
    float fade = max(cos(0.9 * acos(light.cone.w)) - light.cone.w, 1e-6);
    return attenuation * clamp((-dot(to_light, light.cone.xyz) - light.cone.w) / fade, 0.0, 1.0);
}

float facets_facing(float cosine)
{
    float spread = max(pow(roughness, 4.0), 1e-6);
    float falloff = cosine * cosine * (spread - 1.0) + 1.0;
    return spread / (pi * falloff * falloff);
}

float unshadowed(float cosine)
{
    float k = (roughness + 1.0) * (roughness + 1.0) / 8.0;
    return cosine / (cosine * (1.0 - k) + k);
}

void main()
{
    vec4 texel = texture(color_map, uv());
    vec3 base = wants.has_color_map ? texel.rgb : shaded.color.rgb;
    float shine = wants.has_specular_map ? texture(specular_map, uv()).r : 1.0;
    vec3 normal = surface_normal();
    vec3 to_eye = normalize(-shaded.position);
    float seen = max(dot(normal, to_eye), 0.0);

    vec3 sum = 0.1 * base;
    for (int i = 0; i < int(lighting.to_sun.w); i++) {
        vec3 to_light;
        vec3 radiance = lighting.lights[i].color.rgb * reach_of(lighting.lights[i], to_light);
        vec3 halfway = normalize(to_light + to_eye);
        float lit = max(dot(normal, to_light), 0.0);
        float fresnel = f0 + (1.0 - f0) * pow(clamp(1.0 - dot(halfway, to_eye), 1e-6, 1.0), 5.0);
        float mirrored = facets_facing(max(dot(normal, halfway), 0.0)) * unshadowed(seen) * unshadowed(lit) * fresnel;
        sum += ((1.0 - fresnel) * base / pi + shine * mirrored / (4.0 * seen * lit + 1e-4)) * radiance * lit;
    }
    finish_pixel(vec4(sum / (sum + 1.0), shaded.color.a * texel.a));
}
