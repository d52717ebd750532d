// One body of water.
//   own[0]: the middle of its surface; the cells along a side of its grid
//   own[1]: X and Z of the ways from there to two of its sides
//   own[2]: its linear colour; 1 / its clarity
//   own[3]: 1 if it is round; a cell's width; 1 if the eye is in it
//   own[4..9]: waves: radians a metre along X and Z; the phase at the eye; the amplitude
#include "effect.glsl"

// The surface's slopes along X and Z, and its height. Waves that steps of `grain` metres would miss are left out.
vec3 waves_at(vec2 place, float grain)
{
    vec3 sum = vec3(0.0);
    for (int i = 4; i < 10; i++) {
        vec4 wave = given.own[i];
        // Each is bent by those before it, which breaks up their straight crests.
        float phase = dot(wave.xy, place) + wave.z + 9.0 * (sum.x - sum.y);
        float amplitude = wave.w * clamp(2.0 - grain * length(wave.xy), 0.0, 1.0);
        sum += amplitude * vec3(wave.xy * cos(phase), sin(phase));
    }
    return sum;
}

// The share of what is behind that much water that it hides.
float murk_of(float thickness)
{
    return 1.0 - exp(-thickness * given.own[2].w);
}
