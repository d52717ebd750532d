#include "scene/particles.h"

#include "core/hash.h"
#include "core/random.h"

/// The formula of motion divides by drag.
static const double least_drag = 1e-3;

static const double smoke_lifetime = 3.2;

/// The shares of a life over which a particle fades in and out, so that none pops.
static const double fade_in = 0.06;
static const double fade_out = 0.2;

static sp_puff companion(const sp_puff *puff, sp_particle_preset preset)
{
    sp_puff layer = *puff;
    layer.style = sp_particle_preset_of(preset)->style;
    layer.style.scale = puff->style.scale;
    layer.style.direction = puff->style.direction;
    layer.style.area = puff->style.area;
    layer.texture = NULL;
    layer.source = sp_hash_combine(puff->source, preset);
    return layer;
}

static sp_puff smoke_of(const sp_puff *puff)
{
    const sp_particle_style *fire = &puff->style;
    sp_puff smoke = companion(puff, SP_PARTICLES_SMOKE);
    smoke.burst = (puff->burst + 1) / 2;
    smoke.style.rate = fire->rate / 5;
    smoke.style.lifetime = smoke_lifetime;
    smoke.style.speed = fire->speed + 1.2;
    smoke.style.spread_deg = 0.8 * fire->spread_deg + 5;
    smoke.style.drag = fire->drag;
    smoke.style.gravity = -1.5 * fire->drag;
    smoke.style.start_size = 0.5 * fire->start_size;
    smoke.style.end_size = fire->end_size + 2;
    smoke.style.start_color = (sp_color){0.17, 0.15, 0.15, fire->smoke};
    smoke.style.end_color = (sp_color){0.42, 0.42, 0.44, 0};
    return smoke;
}

size_t sp_puff_layers(const sp_puff *puff, sp_puff layers[SP_MAX_PUFF_LAYERS])
{
    size_t count = 0;
    layers[count++] = *puff;
    if (puff->style.smoke > 0) {
        layers[count++] = smoke_of(puff);
    }
    if (puff->style.preset == SP_PARTICLES_EXPLOSION && puff->burst > 0) {
        layers[count] = companion(puff, SP_PARTICLES_SPARKS);
        layers[count].style.speed = 1.7 * puff->style.speed;
        layers[count++].style.spread_deg = 85;
    }
    return count;
}

double sp_puff_last_moment(const sp_puff *puff)
{
    bool has_layers = puff->style.smoke > 0 || puff->style.preset == SP_PARTICLES_EXPLOSION;
    return puff->end + fmax(puff->style.lifetime, has_layers ? smoke_lifetime : 0);
}

sp_particle_span sp_puff_span(const sp_puff *puff, double now)
{
    if (puff->burst > 0) {
        return (sp_particle_span){0, now - puff->start < puff->style.lifetime ? puff->burst : 0};
    }
    double oldest = fmax(puff->start, now - puff->style.lifetime);
    return (sp_particle_span){(int64_t)ceil(oldest * puff->style.rate), (int64_t)ceil(puff->end * puff->style.rate)};
}

/// Evenly over the part of a sphere that lies within the spread.
static sp_vec3 heading(const sp_particle_style *style, sp_random *random)
{
    sp_vec3 axis = sp_vec3_length(style->direction) > 0 ? sp_vec3_normalize(style->direction) : SP_UP;
    sp_vec3 across = sp_vec3_normalize(sp_vec3_cross(axis, fabs(axis.y) < 0.9 ? SP_UP : (sp_vec3){1, 0, 0}));
    double along = sp_lerp(1, cos(sp_radians(style->spread_deg)), sp_random_unit(random));
    double aside = sqrt(fmax(1 - along * along, 0));
    double angle = sp_random_range(random, 0, 2 * SP_PI);
    sp_vec3 way = sp_vec3_add_scaled(sp_vec3_scale(axis, along), across, aside * cos(angle));
    return sp_vec3_add_scaled(way, sp_vec3_cross(axis, across), aside * sin(angle));
}

static void fly(const sp_puff *puff, sp_vec3 source, double age, sp_random *random, sp_particle *particle)
{
    const sp_particle_style *style = &puff->style;
    sp_vec3 offset;
    offset.x = sp_random_range(random, -1, 1);
    offset.y = sp_random_range(random, -1, 1);
    offset.z = sp_random_range(random, -1, 1);
    offset = sp_quat_rotate(puff->rotation, sp_vec3_mul(offset, style->area));
    double speed = style->speed * sp_random_range(random, 0.5, 1);
    sp_vec3 launch = sp_vec3_scale(sp_quat_rotate(puff->rotation, heading(style, random)), speed);

    double drag = fmax(style->drag, least_drag);
    double slowed = -expm1(-drag * age);
    sp_vec3 terminal = {0, -style->gravity / drag, 0};
    sp_vec3 flown = sp_vec3_add_scaled(sp_vec3_scale(terminal, age), sp_vec3_sub(launch, terminal), slowed / drag);
    sp_vec3 drift = sp_vec3_scale(puff->wind, style->wind);
    particle->position =
        sp_vec3_add_scaled(sp_vec3_add_scaled(source, drift, age), sp_vec3_add(offset, flown), style->scale);
    particle->velocity = sp_vec3_add_scaled(drift, sp_vec3_lerp(launch, terminal, slowed), style->scale);
}

/// Each changes its hue at a `pace` of its own, or a burst would be all of one colour.
static sp_color color_at(const sp_puff *puff, double share, double pace)
{
    double hue = pow(share, pace);
    sp_color from = puff->style.start_color;
    sp_color to = puff->style.end_color;
    double presence = fmin(puff->burst > 0 ? 1 : fmin(share / fade_in, 1), (1 - share) / fade_out);
    return (sp_color){sp_lerp(from.r, to.r, hue), sp_lerp(from.g, to.g, hue), sp_lerp(from.b, to.b, hue),
                      sp_lerp(from.a, to.a, share) * presence};
}

bool sp_puff_particle(const sp_puff *puff, int64_t number, double now, sp_particle *particle)
{
    const sp_particle_style *style = &puff->style;
    sp_random random = {sp_hash_combine(puff->source, (uint64_t)number)};
    double birth = puff->burst > 0 ? puff->start : (double)number / style->rate;
    double age = now - birth;
    double share = age / (style->lifetime * sp_random_range(&random, 0.7, 1));
    if (age < 0 || share >= 1) {
        return false;
    }
    double along = puff->end > puff->start ? (birth - puff->start) / (puff->end - puff->start) : 0;
    fly(puff, sp_vec3_lerp(puff->from, puff->to, along), age, &random, particle);
    // What billows out does most of it early.
    double grown = style->end_size > style->start_size ? share * (2 - share) : share;
    particle->size = sp_lerp(style->start_size, style->end_size, grown) * style->scale;
    particle->size *= sp_random_range(&random, 0.8, 1.2);
    particle->turn = sp_random_range(&random, 0, 2 * SP_PI);
    particle->turn += age * sp_random_range(&random, -0.7, 0.7);
    particle->color = color_at(puff, share, sp_random_range(&random, 0.55, 1.6));
    return true;
}

double sp_puff_reach(const sp_puff *puff)
{
    const sp_particle_style *style = &puff->style;
    double time = style->lifetime + style->stretch;
    double own = sp_vec3_length(style->area) + (style->speed + fabs(style->gravity) * time / 2) * time +
                 fmax(style->start_size, style->end_size);
    return own * style->scale + sp_vec3_length(puff->wind) * style->wind * time +
           sp_vec3_distance(puff->from, puff->to);
}
