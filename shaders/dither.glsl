// From 0 to 1, in an ordered pattern of 4 x 4 pixels.
float dither_threshold()
{
    ivec2 at = ivec2(gl_FragCoord.xy);
    int diagonal = at.x ^ at.y;
    return (float((diagonal & 1) << 3 | (at.y & 1) << 2 | (diagonal & 2) | (at.y & 2) >> 1) + 0.5) / 16.0;
}
