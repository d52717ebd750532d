// Rain on a surface: a film on what faces up, and puddles where that is level.

// Much like a sine of so many turns, for a fifth of what a software rasteriser pays for that.
float wave(float turns)
{
    float along = 1.0 - 2.0 * fract(turns);
    return 4.0 * along * (1.0 - abs(along));
}

// From 0 to 1. Its waves all repeat within the 256 m at which surface.ground wraps.
float puddle_at(vec2 ground)
{
    vec2 at = ground / 256.0;
    float swell = wave(67.0 * at.x + 0.35 * wave(59.0 * at.y + 23.0 * at.x));
    swell += wave(83.0 * at.y + 0.29 * wave(101.0 * at.x - 31.0 * at.y));
    return clamp(1.8 * swell - 1.3, 0.0, 1.0);
}

// Darkens and polishes it. `finish` is roughness and specular.
void soak(inout vec3 color, inout vec2 finish, vec3 normal)
{
    float upward = dot(normal, surface.up);
    float wetness = min(1.25 * surface.air.z, 1.0) * clamp(0.45 + upward, 0.0, 1.0);
    float puddle = puddle_at(surface.ground) * wetness * step(0.999, upward);
    color *= 1.0 - 0.55 * wetness * finish.x - 0.15 * puddle; // Only what is rough soaks water up.
    finish = mix(finish, vec2(min(finish.x, 0.25 - 0.22 * puddle), 1.0), wetness * wetness);
}
