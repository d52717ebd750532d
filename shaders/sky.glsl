// What sky.vert hands to sky.frag. Colours are sRGB, in which a sky's blends keep their hue.
SP_VARYING Sky {
    vec3 ray;   // In sun space.
    float rise; // The ray's upward part.
    flat vec3 zenith;
    flat vec3 horizon;
    flat vec3 sun;
} sky;
