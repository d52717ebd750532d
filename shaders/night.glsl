// What only some skies have: the moon, the stars and lightning.

// In radians; four times the true one, as the eye remembers it.
const float moon_radius = 0.02;

// Three numbers from 0 to 1 that depend only on the cell.
vec3 scramble(vec3 cell)
{
    uvec3 place = uvec3(cell + 128.0);
    uint bits = (place.x | place.y << 8 | place.z << 16) * 0x9e3779b9u;
    bits = (bits ^ bits >> 15) * 0x9e3779b9u;
    bits = (bits ^ bits >> 13) * 0x9e3779b9u;
    return vec3(uvec3(bits >> 2, bits >> 12, bits >> 22) & 1023u) / 1023.0;
}

// Each cell of a grid round the eye may hold a star, clear of its sides. None is drawn smaller than a pixel.
vec3 stars(vec3 ray)
{
    const float cells = 42.0;
    vec3 axis = sky.star_turn.xyz;
    vec3 point = cells * (ray + 2.0 * cross(axis, cross(axis, ray) + sky.star_turn.w * ray));
    vec3 cell = floor(point);
    vec3 chance = scramble(cell);
    vec3 star = cells * normalize(cell + 0.25 + 0.5 * chance);
    float size = min(max(sky.star_light.y, 0.0009) * 1.25 * cells, 0.25);
    float spot = max(1.0 - distance(point, star) / size, 0.0);
    float rank = fract(chance.x * 37.0 + chance.y * 91.0);
    float brightness = 0.2 * rank * rank + 1.3 * pow(rank, 30.0);
    return spot * brightness * sky.star_light.x * mix(vec3(0.75, 0.85, 1.0), vec3(1.0, 0.9, 0.78), chance.z);
}

// A ball lit by the sun, which gives it its phase. Its dark side still hides the stars.
vec3 moon_and_stars(vec3 ray)
{
    float along = dot(ray, sky.to_moon.xyz);
    vec3 across = (ray - along * sky.to_moon.xyz) / moon_radius;
    float reach = along > 0.0 ? length(across) : 1e3;
    float disc = clamp((1.0 - reach) * moon_radius / sky.star_light.y + 0.5, 0.0, 1.0) * sign(sky.to_moon.w);
    vec3 normal = across - sky.to_moon.xyz * sqrt(max(1.0 - reach * reach, 0.0));
    float lit = smoothstep(-0.03, 0.15, dot(normal, sky.to_sun.xyz)) + 0.05;
    float seas = smoothstep(0.3, 0.7, textureLod(noise, 0.11 * (normal.xz + normal.y), 1.0).r);
    float fullness = 0.5 - 0.5 * dot(sky.to_moon.xyz, sky.to_sun.xyz);
    vec3 face = vec3(1.0, 0.98, 0.9) * lit * (0.84 + 0.2 * seas);
    vec3 halo = vec3(0.6, 0.7, 0.9) * fullness * 0.45 / (1.0 + 0.1 * reach * reach);
    return mix(stars(ray) + halo * sky.to_moon.w, face * sky.to_moon.w, disc);
}

float jag(float rise, float strand)
{
    vec2 bends = textureLod(noise, vec2(sky.star_light.w + strand, 0.45 * rise), 0.0).rg - 0.5;
    return 0.05 * bends.x + 0.03 * bends.y;
}

// A bolt with one fork, from the clouds to the horizon, and the clouds lit up round it.
vec3 lightning(vec3 ray)
{
    vec2 ahead = normalize(sky.to_bolt.xz);
    float aside = dot(ray.xz, ahead) > 0.0 ? ray.x * ahead.y - ray.z * ahead.x : 1.0;
    float below_fork = max(0.62 * sky.to_bolt.y - ray.y, 0.0);
    float trunk = aside - jag(ray.y, 0.0);
    float fork = trunk - below_fork * (0.35 + 12.0 * jag(ray.y, 0.37));
    float width = max(1.3 * sky.star_light.y, 0.0016);
    float fork_strength = below_fork < 0.4 * sky.to_bolt.y ? 0.6 : 0.0;
    float core = max(1.0 - abs(trunk) / width, 0.0) + fork_strength * max(1.0 - abs(fork) / width, 0.0);
    float glow = 0.3 / (1.0 + abs(trunk) * 90.0);
    float bolt = (2.0 * core + glow) * (1.0 - smoothstep(-0.03, 0.03, ray.y - sky.to_bolt.y));
    float lit_clouds = 0.55 / (1.0 + 30.0 * (1.0 - dot(ray, sky.to_bolt.xyz)));
    return min((bolt + lit_clouds) * sky.star_light.z, 1.0) * vec3(0.9, 0.92, 1.0) * clamp(ray.y * 40.0, 0.0, 1.0);
}
