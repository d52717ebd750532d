#ifdef SP_CUT_OUT
layout(binding = 0) uniform sampler2D color_map;

in vec2 uv;
in float alpha;
flat in float cutoff;
#endif

void main()
{
#ifdef SP_CUT_OUT
    float coverage = alpha;
#ifdef SP_COLOR_MAP
    coverage *= texture(color_map, uv).a;
#endif
    if (coverage < cutoff) {
        discard;
    }
#endif
}
