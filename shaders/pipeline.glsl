// What a pipeline's shaders start from; include it in each stage. Colours are display values, with no gamma or tone
// mapping. Positions are measured from the eye, along the world's axes.
#include "frame.glsl"

struct Light {
    vec4 place; // w: its radius.
    vec4 color; // Times its intensity. w: 1 for a soft spot light.
    vec4 cone;  // A spot light's axis, and the cosine of its edge; for a point light, 0 and -2.
};

struct Directional {
    vec4 towards;
    vec4 color;
};

// sp_lighting_uniforms in src/render/pipelines/lighting.h mirrors it.
layout(std140, binding = 9) uniform Lighting {
    vec4 eye;    // In the world. w: the game's time in seconds.
    vec4 to_sun; // Or to the moon. w: the number of lights.
    vec4 sun_color;
    vec4 ambient;     // The sky's and the models'. w: the number of directional lights.
    Light lights[64]; // Nearest first.
    Directional directional[8]; // Those that models bring.
} lighting;

#ifndef SP_GEOMETRY_STAGE
#ifdef SP_VERTEX_STAGE
out
#else
in
#endif
Shaded {
    vec3 position;
    vec3 normal;
    vec3 image_right;
    vec3 image_up;
    vec4 color; // The material's times the vertex's.
    vec4 box_point;
    vec3 box_normal;
    vec3 glow;
    float fog_height;
    flat vec3 coverage; // The instance's alpha, its cut-off, and the share that a dither draws.
} shaded;
#endif

#if defined(SP_VERTEX_STAGE)
#include "pipeline_vertex.glsl"
#elif defined(SP_FRAGMENT_STAGE)
#include "pipeline_fragment.glsl"
#endif
