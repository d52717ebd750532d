// What surface.vert hands to surface.frag. Vectors are in sun space.
#if defined(SP_COLOR_MAP) || defined(SP_SPECULAR_MAP) || defined(SP_NORMAL_MAP)
#define SP_MAPPED
#endif

SP_VARYING Surface {
    vec3 position;
    vec3 normal;
    vec3 ambient;
    flat vec4 color;
    flat vec3 emissive;
    flat vec2 highlight; // Its strength, and how quickly it narrows.

    // Copies from the frame: a software rasteriser checks the bounds of each uniform that it reads, pixel by pixel.
    flat vec3 sun_color;
    flat vec4 fog;
#ifdef SP_SHADOWS
    flat vec3 shadow_origin;
    flat vec4 shadow_scale;
    flat vec3 shadow_reach;
#endif
#ifdef SP_LAMPS
    flat vec4 cluster_scale;
    flat ivec2 cluster_stride;
#endif

#ifdef SP_MAPPED
    vec2 uv;
#endif
#ifdef SP_NORMAL_MAP
    vec3 image_right;
    vec3 image_up;
#endif
} surface;
