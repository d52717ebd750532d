// What surface.vert hands to surface.frag. Vectors are in sun space.
#if defined(SP_COLOR_MAP) || defined(SP_SPECULAR_MAP) || defined(SP_NORMAL_MAP)
#define SP_MAPPED
#endif

SP_VARYING Surface {
    vec3 position;
    vec3 normal;
    flat vec4 color;
    flat vec3 emissive;
    flat vec2 highlight; // Its strength, and how quickly it narrows.
#ifdef SP_MAPPED
    vec2 uv;
#endif
#ifdef SP_NORMAL_MAP
    vec3 image_right;
    vec3 image_up;
#endif
} surface;
