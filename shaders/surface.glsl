// What surface.vert hands to surface.frag. Vectors are in sun space.
#if defined(SP_COLOR_MAP) || defined(SP_SPECULAR_MAP) || defined(SP_NORMAL_MAP) || defined(SP_EMISSIVE_MAP) || \
    defined(SP_METAL_ROUGHNESS_MAP)
#define SP_MAPPED
#endif
#if defined(SP_METAL) || defined(SP_WET)
#define SP_MIRRORS
#endif
#if defined(SP_MIRRORS) || defined(SP_METAL_ROUGHNESS_MAP) || defined(SP_CUT_OUT)
#define SP_NEEDS_FINISH
#endif

SP_VARYING Surface {
    vec3 position;
    vec3 normal;
    vec3 ambient;
    float fog_height;
#ifdef SP_WET
    vec2 ground; // The world's X and Z, wrapped.
#endif
#ifdef SP_VERTEX_COLORS
    vec4 color;
#else
    flat vec4 color;
#endif
    flat vec3 emissive;
    flat vec2 highlight; // Its strength, and how quickly it narrows.
#ifdef SP_NEEDS_FINISH
    flat vec4 finish;
#endif
#ifdef SP_EMISSIVE_MAP
    flat vec3 mapped_emissive;
#endif
#ifdef SP_EVEN_ALPHA
    flat float alpha;
#endif
#ifdef SP_DITHER
    flat float presence;
#endif

    // Copies from the frame: a software rasteriser checks the bounds of each uniform that it reads, pixel by pixel.
    flat vec3 sun_color;
    flat vec4 fog;
    flat vec3 air;
#ifdef SP_MIRRORS
    flat vec3 up;
    flat mat3 mirrored;
#endif
#ifdef SP_TWO_SIDED
    flat vec3 ambient_base;
#endif
#ifdef SP_SHADOWS
    flat vec3 shadow_origin;
    flat vec4 shadow_scale;
    flat vec3 shadow_reach;
#endif
#ifdef SP_LAMPS
    flat vec4 cluster_scale;
    flat ivec2 cluster_stride;
#endif

#if defined(SP_BOX_TILING)
    vec4 box_point;
    vec3 box_normal;
#elif defined(SP_MAPPED)
    vec2 uv;
#endif
#ifdef SP_NORMAL_MAP
    vec3 image_right;
    vec3 image_up;
#endif
} surface;

// A GGX lobe, tamed so that the smoothest surface still has a highlight wider than a pixel.
vec2 highlight_of(float roughness, float specular)
{
    float width = mix(0.06, 1.0, roughness * roughness);
    return vec2(specular * 0.12 / width, 1.0 / (width * width) - 1.0);
}
