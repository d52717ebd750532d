// The vertices' colour times the texture, and on top of that an environment map, which has the specular map's place.
#include "pipeline.glsl"

uniform float reflection;

#ifdef SP_MATERIAL_EFFECTS
#include "uv_motion.glsl"

layout(binding = 3) uniform sampler2D bump_map;
layout(binding = 4) uniform sampler2D dual_map;
uniform vec2 dual_factors; // Each is an sp_blend_factor: the dual map's, and the colour map's.

in vec4 layer_uvs;
in vec2 bump_shift;

vec3 blend_factor(float number, vec4 source, vec4 destination)
{
    int kind = int(number);
    if (kind == 11) {
        return vec3(min(source.a, 1.0 - destination.a));
    }
    // Each odd one is followed by its inverse.
    vec3 plain = kind <= 2   ? vec3(0.0)
                 : kind <= 4 ? source.rgb
                 : kind <= 6 ? source.aaa
                 : kind <= 8 ? destination.aaa
                             : destination.rgb;
    return (kind & 1) == 1 ? plain : 1.0 - plain;
}

float height_at(vec2 place)
{
    vec4 texel = texture(bump_map, place);
    return dot(texel.rgb, vec3(1.0 / 3.0)) * texel.a;
}

vec4 surface_texel()
{
#ifdef SP_BOX_TILING
    vec4 places = wants.box_tiling ? moved_uvs(uv(), uv()) : layer_uvs;
#else
    vec4 places = layer_uvs;
#endif
    vec4 base = texture(color_map, places.xy);
    vec4 dual = texture(dual_map, places.zw);
    vec3 both = dual.rgb * blend_factor(dual_factors.x, dual, base);
    both += base.rgb * blend_factor(dual_factors.y, dual, base);
    // Embossed: what falls away towards the sun is lighter, and what rises towards it is darker.
    float fall = height_at(places.xy) - height_at(places.xy + bump_shift / vec2(textureSize(bump_map, 0)));
    return vec4(min(both, 1.0) * (1.0 + fall), base.a);
}
#else
vec4 surface_texel()
{
    return texture(color_map, uv());
}
#endif

void main()
{
    vec4 color = shaded.color * surface_texel();
    if (reflection > 0.0) {
        color.rgb += reflection * texture(specular_map, shaded.image_right.xy).rgb;
    }
    finish_pixel(color);
}
