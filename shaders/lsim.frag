// The shading of L-SIM v1.0. Only lamps light it, and each has an ambient term of its own.
#include "pipeline.glsl"

// A lamp with this Radius has an attenuation scale of 1.
const float unit_radius = 10.0;

void main()
{
    vec4 texel = texture(color_map, uv());
    vec3 base = wants.has_color_map ? texel.rgb : shaded.color.rgb;
    float shine = wants.has_specular_map ? texture(specular_map, uv()).r : 0.0;
    vec3 normal = surface_normal();
    vec3 to_eye = normalize(-shaded.position);

    vec3 sum = vec3(0.0);
    for (int i = 0; i < int(lighting.to_sun.w); i++) {
        Light light = lighting.lights[i];
        vec3 to_light = light.place.xyz - shaded.position;
        float range = max(length(to_light), 1e-6);
        to_light /= range;
        float k = 1.0 / (light.place.w / unit_radius + 0.001);
        float attenuation = 1.0 / (1.0 + k * range * (0.09 + 0.032 * range));
        float diffuse = 0.2 + max(dot(normal, to_light), 0.0);
        float highlight = pow(max(dot(normal, normalize(to_light + to_eye)), 1e-6), 16.0);
        float in_cone = step(light.cone.w, -dot(to_light, light.cone.xyz));
        sum += light.color.rgb * (base * diffuse + highlight * shine) * attenuation * in_cone;
    }
    finish_pixel(vec4(sum, shaded.color.a * texel.a));
}
