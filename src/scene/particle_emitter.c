#include "scene/particles.h"

#include <string.h>

const char *const sp_sprite_shape_names[] = {"CLOUD",  "GLOW",  "FLAME", "DISC", "SCORCH",
                                             "SQUARE", "SHADE", "HALO",  NULL};

static const char *const preset_names[] = {"SMOKE", "RAIN", "SPARKS", "FIRE", "EXPLOSION", NULL};

// clang-format off
#define PRESET(name, count, ...)                                                                                       \
    [name] = {.style = {.preset = (name), .scale = 1, __VA_ARGS__}, .burst = (count), .emitting = true}

static const sp_particle_emitter presets[SP_PARTICLE_PRESETS] = {
    PRESET(SP_PARTICLES_SMOKE, 0, .shape = SP_SHAPE_OF_CLOUD, .rate = 12, .lifetime = 3.5, .speed = 1.4,
           .spread_deg = 22, .direction = {0, 1, 0}, .area = {0.12, 0, 0.12}, .start_size = 0.45, .end_size = 2.2,
           .start_color = {0.6, 0.6, 0.62, 0.75}, .end_color = {0.82, 0.82, 0.84, 0},
           .gravity = -0.9, .drag = 0.7, .wind = 0.5),
    PRESET(SP_PARTICLES_RAIN, 0, .shape = SP_SHAPE_OF_GLOW, .rate = 500, .lifetime = 0.9, .speed = 9,
           .spread_deg = 1, .direction = {0, -1, 0}, .area = {3, 0, 3}, .start_size = 0.04, .end_size = 0.04,
           .stretch = 0.06, .start_color = {0.85, 0.92, 1, 0.8}, .end_color = {0.85, 0.92, 1, 0.8},
           .gravity = 9.81, .drag = 1, .wind = 0.7),
    PRESET(SP_PARTICLES_SPARKS, 0, .shape = SP_SHAPE_OF_DISC, .rate = 120, .lifetime = 0.9, .speed = 6,
           .spread_deg = 50, .direction = {0, 1, 0}, .start_size = 0.06, .end_size = 0.04, .stretch = 0.07,
           .start_color = {1, 0.85, 0.3, 1}, .end_color = {1, 0.4, 0.03, 0.9},
           .gravity = 9.81, .drag = 0.8, .wind = 0.1, .glow = 1.5, .additive = 0.15, .light = 0.5),
    PRESET(SP_PARTICLES_FIRE, 0, .shape = SP_SHAPE_OF_FLAME, .rate = 45, .lifetime = 0.85, .speed = 0.9,
           .spread_deg = 14, .direction = {0, 1, 0}, .area = {0.3, 0.03, 0.3}, .start_size = 0.95, .end_size = 0.25,
           .stretch = 0.12, .start_color = {1, 0.78, 0.26, 0.95}, .end_color = {1, 0.2, 0.01, 0.7},
           .gravity = -3.6, .drag = 0.8, .wind = 0.15, .glow = 1.5, .additive = 0.12, .light = 1.3, .smoke = 0.6),
    PRESET(SP_PARTICLES_EXPLOSION, 36, .shape = SP_SHAPE_OF_CLOUD, .lifetime = 0.85, .speed = 15,
           .spread_deg = 105, .direction = {0, 1, 0}, .area = {0.3, 0.3, 0.3}, .start_size = 1.8, .end_size = 3.4,
           .start_color = {1, 0.8, 0.36, 1}, .end_color = {0.8, 0.14, 0, 0.25},
           .gravity = -5, .drag = 5, .wind = 0.1, .glow = 1.8, .additive = 0.05, .light = 7, .smoke = 1),
};
// clang-format on

const sp_particle_emitter *sp_particle_preset_of(sp_particle_preset preset)
{
    return &presets[preset];
}

static void set_preset(void *object, const void *value)
{
    sp_particle_emitter *emitter = object;
    sp_particle_preset preset = SP_PARTICLES_SMOKE;
    memcpy(&preset, value, sizeof preset);
    if (preset != emitter->style.preset) {
        emitter->style = presets[preset].style;
        emitter->burst = presets[preset].burst;
    }
}

#define STYLE(member, ...) SP_FIELD(sp_particle_emitter, style.member, __VA_ARGS__)

/// Preset comes first, since fields are set in this order.
static const sp_field emitter_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_particle_emitter, style.preset, "Preset", .names = preset_names, .set = set_preset,
                .doc = "Changing it gives the fields from Burst to Scale that preset's values."),
    SP_FIELD(sp_particle_emitter, burst, "Burst", SP_RANGE(0, SP_MAX_BURST),
             .doc = "How many particles it lets go at once, each time that it starts emitting."),
    STYLE(rate, "Rate", .doc = "How many it lets go in a second.", .unit = "1/s", SP_RANGE(0, 10000)),
    STYLE(lifetime, "Lifetime", .doc = "The longest that one lasts; some last 30% less.", .unit = "s",
          SP_RANGE(0.01, 60)),
    STYLE(speed, "Speed", .doc = "The fastest that one sets out; some go half as fast.", .unit = "m/s",
          SP_RANGE(0, 1000)),
    STYLE(direction, "Direction", .doc = "The way that they set out, along the entity's axes.", SP_RANGE(-1e6, 1e6)),
    STYLE(spread_deg, "Spread", .doc = "How far they stray from it.", .unit = "degrees", SP_RANGE(0, 180)),
    STYLE(area, "Area", .doc = "Half the size of the box that they start in.", .unit = "m", SP_RANGE(0, 1000)),
    STYLE(start_size, "StartSize", .doc = "A new particle's width.", .unit = "m", SP_RANGE(0, 1000)),
    STYLE(end_size, "EndSize", .doc = "Its width at the end of its life.", .unit = "m", SP_RANGE(0, 1000)),
    STYLE(stretch, "Stretch", .doc = "It is drawn out over the way that it goes in this time.", .unit = "s",
          SP_RANGE(0, 10)),
    STYLE(start_color, "StartColor", .doc = "A new particle's colour and opacity."),
    STYLE(end_color, "EndColor", .doc = "Those at the end of its life."),
    STYLE(gravity, "Gravity", .doc = "Pulls them down; below 0 they rise.", .unit = "m/s²", SP_RANGE(-1000, 1000)),
    STYLE(drag, "Drag", .doc = "How fast the air slows them.", .unit = "1/s", SP_RANGE(0, 100)),
    STYLE(wind, "Wind", .doc = "The share of the sky's Wind at which they drift.", SP_RANGE(0, 10)),
    STYLE(glow, "Glow", .doc = "How brightly they shine by themselves; from 1 up, the scene does not light them.",
          SP_RANGE(0, 100)),
    STYLE(additive, "Additive", .doc = "At 0 they cover what is behind them, and at 1 they only add light.",
          SP_RANGE(0, 1)),
    STYLE(light, "Light", .doc = "The intensity of a flickering lamp at the emitter.", SP_RANGE(0, 1000)),
    STYLE(smoke, "Smoke", .doc = "How thick the dark smoke is that rises from them.", SP_RANGE(0, 1)),
    SP_FIELD_AS(SP_KIND_ENUM, sp_particle_emitter, style.shape, "Shape", .names = sp_sprite_shape_names,
                .doc = "The built-in image of each particle."),
    STYLE(scale, "Scale", .doc = "Makes the whole effect larger or smaller.", SP_RANGE(0.01, 100)),
    SP_FIELD_AS(SP_KIND_ASSET, sp_particle_emitter, texture, "Texture", .asset = SP_ASSET_IMAGE,
                .doc = "An image in place of Shape."),
    SP_FIELD(sp_particle_emitter, offset, "Offset", .doc = "Where it is, from its entity.", .unit = "m",
             SP_RANGE(-1e5, 1e5)),
    SP_FIELD(sp_particle_emitter, emitting, "Emitting", .doc = "Switched off, it lets its particles live on."),
    SP_FIELD(sp_particle_emitter, has_burst, "HasBurst", .flags = SP_FIELD_STATE | SP_FIELD_FLEETING,
             .doc = "It has been emitting, so its Burst is spent."),
};

const sp_component sp_particle_emitter_component = {
    .type = SP_TYPE(sp_particle_emitter, "ParticleEmitter", emitter_fields, .defaults = &presets[SP_PARTICLES_SMOKE],
                    .doc = "Gives off smoke, rain, sparks, fire or an explosion. The defaults here are SMOKE's."),
};
