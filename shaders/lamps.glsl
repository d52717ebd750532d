// Point and spot lights, listed for each cluster of the view; lamps.c and clusters.c describe the tables.
layout(binding = 6) uniform usamplerBuffer lamp_lists;
layout(binding = 7) uniform samplerBuffer lamp_table;

const uint last_in_list = 0x80000000u;

int first_lamp_entry(float range)
{
    ivec2 cell = ivec2(gl_FragCoord.xy * surface.cluster_scale.xy);
    int slice = (floatBitsToInt(clamp(range * surface.cluster_scale.z, 1.0, surface.cluster_scale.w)) >> 22) - 254;
    int cluster = cell.x + cell.y * surface.cluster_stride.x + slice * surface.cluster_stride.y;
    return int(texelFetch(lamp_lists, cluster).x);
}

void add_lamps(Point point, inout vec3 diffuse, inout vec3 gleam)
{
    // A software rasteriser runs the whole body once more than a test at the top would suggest, so no list is
    // empty and the test is at the bottom.
    int next = first_lamp_entry(point.range);
    uint entry;
    do {
        entry = texelFetch(lamp_lists, next++).x;
        int row = int(entry & ~last_in_list);
        vec4 place = texelFetch(lamp_table, row);
        vec3 to_lamp = place.xyz - point.position;
        float range_squared = max(dot(to_lamp, to_lamp), 1e-8);
        float falloff = max(1.0 - range_squared * place.w, 0.0);
        to_lamp *= inversesqrt(range_squared);
        float cone = clamp(dot(texelFetch(lamp_table, row + 2), vec4(to_lamp, 1.0)), 0.0, 1.0);
        vec3 light = texelFetch(lamp_table, row + 1).rgb * (falloff * cone * cone * max(dot(point.normal, to_lamp), 0.0));
        diffuse += light * falloff;
        // A lamp's reflection is seen from much further than its light, so that fades less.
        gleam += light * highlight_from(point, to_lamp);
    } while (entry < last_in_list);
}
