// Options that a general variant, or a pipeline, settles for each draw call; painter.c sets them.
struct Wants {
    bool skin, box_tiling, blending, even_alpha, two_sides, has_color_map, has_specular_map, has_normal_map;
};

uniform Wants wants;

float wanted_alpha(float if_opaque, float if_blended, float if_even)
{
    return wants.even_alpha ? if_even : wants.blending ? if_blended : if_opaque;
}
