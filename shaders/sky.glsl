// What sky.vert hands to sky.frag. Colours are sRGB, in which a sky's blends keep their hue.
// sp_sky_uniforms in src/render/sky_pass.c mirrors the block, which reaches the fragments as flat varyings.
struct Heavens {
    vec4 zenith;  // w: the fog's depth straight up, for exp2 and negated.
    vec4 horizon;
    vec4 to_sun;
    vec4 sun;
#ifdef SP_CLOUDS
    vec4 cloud;       // w: the noise's level at which cloud begins.
    vec4 cloud_place; // In the noise: where the eye is, and a step towards the light.
#endif
#ifdef SP_NIGHT
    vec4 to_moon;    // w: how clearly it shows.
    vec4 star_turn;  // A quaternion from the world to the stars.
    vec4 star_light; // The stars' brightness; a pixel, in radians; the flash; a number that shapes its bolt.
    vec4 to_bolt;
#endif
};

layout(std140, binding = 2) uniform SkyBlock {
    mat4 world_from_screen; // Turns (x, y, 1), with x and y from -1 to 1, into a ray.
    Heavens heavens;
} given;

SP_VARYING vec3 sky_ray;
flat SP_VARYING Heavens sky;
