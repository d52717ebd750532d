// Rain on a surface: a film on what faces up, and puddles where that is level.

// From 0 to 1. Its waves all repeat within the 256 m at which surface.ground wraps.
float puddle_at(vec2 ground)
{
    vec2 at = ground * (6.2831853 / 256.0);
    float swell = sin(37.0 * at.x + 2.0 * sin(29.0 * at.y)) + sin(43.0 * at.y + 2.0 * sin(53.0 * at.x));
    return clamp(1.6 * swell - 0.7, 0.0, 1.0);
}

// Darkens and polishes it. `finish` is roughness and specular.
void soak(inout vec3 color, inout vec2 finish, vec3 normal)
{
    float upward = dot(normal, surface.up);
    float wetness = surface.air.z * clamp(0.45 + upward, 0.0, 1.0);
    float puddle = puddle_at(surface.ground) * wetness * wetness * step(0.999, upward);
    color *= 1.0 - 0.4 * wetness - 0.15 * puddle;
    finish = mix(finish, vec2(min(finish.x, 0.36 - 0.26 * puddle), max(finish.y, 0.5)), wetness * wetness);
}
