// One triangle for each drop, and then one for each splash. Both repeat through the world in boxes, of which only the
// one just ahead of the eye is drawn.
//   own[0]: how far the rain has come, less the eye's place; the number of drops
//   own[1]: its velocity; how hard it is
//   own[2]: the eye's place; the time
//   own[3]: of the view from above, which `depths` holds: its centre's X and Z; 1 / its radius; the height of its depths
#include "effect.glsl"

out vec2 place;       // In a splash; a drop has its own one point.
out vec4 tint;
flat out vec2 ring;   // A splash's radius, and 1 for a drop.

const float splash_box = 20.0;
const float splashes_a_second = 3.0;

vec4 chance(uint seed)
{
    uvec4 bits = (seed + 1u) * uvec4(0x9e3779b1u, 0x85ebca6bu, 0xc2b2ae35u, 0x27d4eb2fu);
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 13) * 0x297a2d39u;
    return vec4(bits >> 8) / 16777216.0;
}

// The height of the first thing that rain meets there.
float roof_over(vec3 position)
{
    vec2 at = 0.5 + vec2(0.5, -0.5) * (position.xz - given.own[3].xy) * given.own[3].z;
    ivec2 size = textureSize(depths, 0);
    return (texelFetch(depths, clamp(ivec2(at * vec2(size)), ivec2(0), size - 1), 0).r - 0.5) * given.own[3].w;
}

// Brings a point into the box. `presence` falls to 0 at its sides.
vec3 wrap(vec3 position, float box, out float presence)
{
    vec3 centre = given.world_from_screen[2].xyz * (0.42 * box);
    vec3 within = fract((position - centre) / box) - 0.5;
    presence = min(10.0 * (0.5 - max(abs(within.x), abs(within.z))), 1.0);
    return centre + box * within;
}

vec3 drop(int number, int corner, out vec3 centre, out float opacity)
{
    vec4 random = chance(uint(number));
    float box = number % 5 == 0 ? 8.0 : number % 5 < 3 ? 20.0 : 40.0;
    centre = wrap(random.xyz * box + given.own[0].xyz, box, opacity);
    float range = length(centre);
    float pixel = range * given.world_from_screen[0].w;
    float width = max(0.011, 1.3 * pixel);
    opacity *= (0.3 + 0.35 * random.w) * smoothstep(0.6, 1.6, range) * pow(0.011 / width, 0.3);
    opacity *= step(roof_over(centre), centre.y);
    vec3 trail = given.own[1].xyz * -(0.03 + 0.03 * given.own[1].w) * (0.8 + 0.02 * box);
    vec3 side = normalize(cross(trail, centre) + 1e-9) * (0.5 * width);
    place = vec2(0.0);
    ring = vec2(0.0, 1.0);
    return centre + (corner == 0 ? trail : corner == 1 ? side : -side);
}

// A ring that spreads, drawn upright and squashed so that it shows from any height.
vec3 splash(int number, int corner, out vec3 centre, out float opacity)
{
    float turn = given.own[2].w * splashes_a_second + chance(uint(number)).w;
    vec4 random = chance(uint(number) * 1021u + uint(turn));
    centre = wrap(random.xyz * splash_box - given.own[2].xyz, splash_box, opacity);
    centre.y = roof_over(centre) + 0.03;
    float age = fract(turn);
    opacity *= 0.75 * (1.0 - age) * step(abs(centre.y), 40.0) * step(centre.y, 0.0);
    place = corner == 0 ? vec2(0.0, 2.0) : vec2(corner == 1 ? 1.74 : -1.74, -1.0);
    ring = vec2(0.25 + 0.55 * age, 0.0);
    float squash = max(-normalize(centre).y, 0.36);
    vec3 offset = normalize(given.world_from_screen[0].xyz) * place.x +
                  normalize(given.world_from_screen[1].xyz) * place.y * squash;
    return 0.98 * (centre + offset * (0.08 + 0.06 * random.w));
}

void main()
{
    int number = gl_VertexID / 3;
    int drops = int(given.own[0].w);
    vec3 centre, position;
    float opacity;
    if (number < drops) {
        position = drop(number, gl_VertexID % 3, centre, opacity);
    } else {
        position = splash(number - drops, gl_VertexID % 3, centre, opacity);
    }
    // Paler than the horizon, against which it must show.
    vec3 light = 1.3 * frame.mirrored[1].rgb + open_air_light(0.3) + 0.012 + 1.2 * lamplight(centre);
    tint = vec4(shown_as(light), 1.0) * opacity * sqrt(clearness_at(centre));
    gl_Position = opacity > 0.0 ? clip_from_world * vec4(position, 1.0) : vec4(2.0, 2.0, 0.0, 1.0);
}
