// Lines fade with distance, and much sooner where they show through things, or a town would be a thicket of them.
in vec3 from_eye;
in vec4 color;

out vec4 pixel;

void main()
{
#ifdef SP_SEE_THROUGH
    float strength = 0.4 * (1.0 - smoothstep(15.0, 40.0, length(from_eye)));
#else
    float strength = 1.0 - 0.8 * smoothstep(40.0, 160.0, length(from_eye));
#endif
    pixel = vec4(color.rgb, color.a * strength);
}
