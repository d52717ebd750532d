// RenderWare's default lighting, worked out at each vertex. The painter has folded the flags into the instance:
// instance_finish holds the ambient and diffuse properties, which are 0 unless it is lit, and 1 if it is prelit.
#include "pipeline.glsl"

// How far the prelight has gone over to the night's, which is the vertex data.
uniform float night;

#ifdef SP_MATERIAL_EFFECTS
#include "uv_motion.glsl"

// They follow the night's colours in the vertex data.
uniform bool has_dual_uvs;
uniform float bumpiness;

out vec4 layer_uvs;  // The colour map's, and the dual map's.
out vec2 bump_shift; // Towards the sun, in pixels of the bump map.

void prepare_effects()
{
#ifdef SP_BOX_TILING
    vec2 base = vec2(shaded.box_point.x, -shaded.box_point.z);
#else
    vec2 base = shaded.box_point.xy;
#endif
    vec2 dual = has_dual_uvs ? texelFetch(vertex_data_table, int(instance_bending.w) + gl_VertexID).xy : base;
    layer_uvs = moved_uvs(base, dual);
    vec3 to_sun = lighting.to_sun.xyz;
    bump_shift = bumpiness * vec2(dot(to_sun, shaded.image_right), -dot(to_sun, shaded.image_up));
}
#endif

// Where the normal points to in an environment map, which faces the eye.
vec2 mirrored_uv()
{
    mat4 rows = transpose(clip_from_world);
    return 0.5 + 0.5 * vec2(dot(shaded.normal, normalize(rows[0].xyz)), -dot(shaded.normal, normalize(rows[1].xyz)));
}

float reach_of(Light light)
{
    vec3 to_light = light.place.xyz - shaded.position;
    float range = max(length(to_light), 1e-6);
    to_light /= range;
    float cosine = -dot(to_light, light.cone.xyz);
    float softened = light.color.w > 0.0 ? (cosine - light.cone.w) / max(1.0 - light.cone.w, 1e-7) : 1.0;
    float in_cone = cosine < light.cone.w ? 0.0 : softened;
    return max(dot(shaded.normal, to_light), 0.0) * max(1.0 - range / light.place.w, 0.0) * in_cone;
}

void main()
{
    prepare_vertex();
    vec3 diffuse = lighting.sun_color.rgb * max(dot(shaded.normal, lighting.to_sun.xyz), 0.0);
    for (int i = 0; i < int(lighting.to_sun.w); i++) {
        diffuse += lighting.lights[i].color.rgb * reach_of(lighting.lights[i]);
    }
    for (int i = 0; i < int(lighting.ambient.w); i++) {
        Directional light = lighting.directional[i];
        diffuse += light.color.rgb * max(dot(shaded.normal, light.towards.xyz), 0.0);
    }
    vec3 prelight = to_display(vertex_color.rgb) * instance_finish.z;
    if (night > 0.0) {
        prelight = mix(prelight, vertex_data().rgb, night);
    }
    vec3 light = prelight + lighting.ambient.rgb * instance_finish.x + diffuse * instance_finish.y;
    shaded.color.rgb = clamp(light, 0.0, 1.0) * to_display(instance_color.rgb);
    shaded.glow += to_display(instance_emissive.rgb);
#ifdef SP_MATERIAL_EFFECTS
    prepare_effects();
#endif
    shaded.image_right.xy = mirrored_uv();
}
