// The water's surface: its own colour as thick as the water behind it, under the mirrored sky, with foam at its edges.
#include "water.glsl"
#include "effect_shadow.glsl"

in vec3 position;

out vec4 pixel;

void main()
{
    float range = length(position);
    vec3 ray = position / range;
    bool from_below = given.own[3].z > 0.0;
    vec3 waves = waves_at(position.xz, 1.5 * max(length(dFdx(position.xz)), length(dFdy(position.xz))));
    vec3 normal = normalize(vec3(-waves.x, 1.0, -waves.y));
    vec3 mirrored = reflect(ray, normal);
    mirrored.y = abs(mirrored.y);

    float behind = max(depth_at(ivec2(gl_FragCoord.xy)) * gl_FragCoord.w - 1.0, 0.0) * range;
    // Light bends downwards as it enters, so its way through the water is shorter than the straight one.
    float below = behind * abs(ray.y);
    float murk = from_below ? 0.25 : mix(0.18, 1.0, murk_of(mix(below, behind, 0.5)));
    float foam = from_below ? 0.0 : 0.55 * smoothstep(0.09, 0.03, mix(below, behind, 0.3) + 0.25 * waves.x);

    vec3 glint;
    vec3 lamps = lamplight(position, gl_FragCoord.xy, mirrored, glint);
    vec3 sun = frame.sun_color.rgb * sunlight_on(position, frame.up.xyz);
    float sunward = max((mat3(frame.sun_from_world) * normal).z, 0.0);
    vec3 light = ambient_light(frame.up.xyz) + sun * sunward + 0.4 * lamps;
    float lobe = 1.0 / (1.0 + 900.0 * (1.0 - (mat3(frame.sun_from_world) * mirrored).z));
    glint = 1.5 * glint + 8.0 * sun * lobe * lobe;

    float edge = 1.0 - abs(dot(ray, normal));
    float fresnel = 0.04 + 0.9 * edge * edge * edge * edge;
    vec3 sky = mix(frame.mirrored[1].rgb, frame.mirrored[2].rgb, min(1.8 * mirrored.y, 1.0));
    // Crests focus the light, which draws bright lines that wander over the water.
    float swell = waves.z / (1.6 * given.own[4].w + 1e-6);
    float crest = 0.2 * smoothstep(0.5, 0.62, swell) * smoothstep(0.85, 0.62, swell);
    crest *= smoothstep(60.0, 15.0, range); // From afar they would show the pattern's repeats.
    vec4 layers = vec4(given.own[2].rgb * light, 1.0) * murk;
    layers = mix(layers, vec4(sky, 1.0), min(fresnel + crest, 1.0));
    layers = mix(layers, vec4(0.9 * light, 1.0), foam);
    float opacity = min(layers.a + max(glint.r, glint.g), 1.0);
    vec3 shown = shown_as((layers.rgb + glint) / opacity);
    pixel = vec4(mix(frame.horizon_color.rgb, shown, clearness_at(position)), 1.0) * opacity;
}
