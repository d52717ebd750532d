// Images laid on a model from whichever of six sides a surface faces most. `at` is the point in repeats of the image:
// x and z by its width, then y and z by its height.
vec2 box_uv(vec4 at, vec3 normal)
{
    vec3 size = abs(normal);
    vec2 on_wall = vec2(size.x > size.z ? -sign(normal.x) * at.y : sign(normal.z) * at.x, -at.z);
    return size.y > max(size.x, size.z) ? vec2(at.x, sign(normal.y) * at.w) : on_wall;
}

vec3 box_image_right(vec3 normal)
{
    vec3 size = abs(normal);
    vec3 on_wall = size.x > size.z ? vec3(0.0, 0.0, -sign(normal.x)) : vec3(sign(normal.z), 0.0, 0.0);
    return size.y > max(size.x, size.z) ? vec3(1.0, 0.0, 0.0) : on_wall;
}
