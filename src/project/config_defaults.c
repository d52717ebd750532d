// The "defaults" section.
#include "project/config_reader.h"

#include "model/image.h"
#include "reflect/get.h"

static const sp_field defaults_fields[] = {
    SP_FIELD(sp_defaults, caption, "caption", .doc = "The window's title. Empty uses the project's name."),
    SP_FIELD(sp_defaults, version, "version", .doc = "Follows the caption in the window's title."),
    SP_FIELD(sp_defaults, window_width, "defaultWindowWidth", .doc = "The width of the window and of screenshots.",
             .unit = "px", SP_RANGE(1, SP_MAX_IMAGE_SIDE)),
    SP_FIELD(sp_defaults, window_height, "defaultWindowHeight", .doc = "The height of the window and of screenshots.",
             .unit = "px", SP_RANGE(1, SP_MAX_IMAGE_SIDE)),
    SP_FIELD(sp_defaults, lens.fov_deg, "FOVdeg", .doc = "The vertical field of view where no Camera gives one.",
             .unit = "degrees", SP_RANGE(1, 179)),
    SP_FIELD(sp_defaults, lens.near_clip, "nearPlane", .doc = "The nearest that such a view sees.", .unit = "m",
             SP_RANGE(1e-4, 1e6)),
    SP_FIELD(sp_defaults, lens.far_clip, "farPlane", .doc = "The furthest that such a view sees.", .unit = "m",
             SP_RANGE(1e-3, 1e9)),
    SP_FIELD(sp_defaults, sensitivity, "sensitivity", .doc = "Scales the mouse's movement.", .unit = "%",
             SP_RANGE(0, 10000)),
    SP_FIELD(sp_defaults, speed, "speed", .doc = "The editor's camera flies at 0.4 m/s times this and speedMultiplier.",
             SP_RANGE(0, 10000)),
    SP_FIELD(sp_defaults, speed_multiplier, "speedMultiplier", .doc = "See speed. The wheel adds to it, for a while.",
             SP_RANGE(0, 10000)),
    SP_FIELD(sp_defaults, transform_speed, "transformSpeed", .doc = "How fast the editor's arrow keys move things.",
             .unit = "m/s", SP_RANGE(0, 10000)),
    SP_FIELD(sp_defaults, primitives.sphere_stacks, "sphereStacks", .doc = "builtin:sphere's rings, pole to pole.",
             SP_RANGE(2, 512)),
    SP_FIELD(sp_defaults, primitives.sphere_slices, "sphereSlices", .doc = "builtin:sphere's segments round its axis.",
             SP_RANGE(3, 512)),
    SP_FIELD(sp_defaults, primitives.torus_ring_segments, "torusRingSegments",
             .doc = "builtin:torus's segments round its ring.", SP_RANGE(3, 512)),
    SP_FIELD(sp_defaults, primitives.torus_tube_segments, "torusTubeSegments",
             .doc = "builtin:torus's segments round its tube.", SP_RANGE(3, 512)),
    SP_FIELD(sp_defaults, primitives.torus_ring_radius, "torusRingRadius", .doc = "The radius of builtin:torus's ring.",
             .unit = "m", SP_RANGE(1e-3, 1e4)),
    SP_FIELD(sp_defaults, primitives.torus_tube_radius, "torusTubeRadius", .doc = "The radius of builtin:torus's tube.",
             .unit = "m", SP_RANGE(1e-3, 1e4)),
};

static const sp_defaults built_in = {
    .window_width = 1280,
    .window_height = 720,
    .lens = {SP_DEFAULT_LENS_VALUES},
    .sensitivity = 100,
    .speed = 1,
    .speed_multiplier = 50,
    .transform_speed = 5,
    .primitives = {SP_DEFAULT_PRIMITIVE_VALUES},
};

const sp_type sp_defaults_type = SP_TYPE(sp_defaults, "defaults", defaults_fields, .defaults = &built_in,
                                         .doc = "The engine's adjustable defaults.");

/// L-SIM's keys for terrain. Their ranges are the component's, which terrain/defaults.c checks.
static const struct number_key {
    const char *name;
    double value;
} number_keys[] = {
    {"size", 256},  {"gridScale", 2},     {"heightScale", 80}, {"scale", 15},
    {"octaves", 8}, {"persistence", 0.5}, {"lacunarity", 2},
};

static const struct number_key *find_number_key(const char *name)
{
    for (size_t i = 0; i < SP_COUNT(number_keys); i++) {
        if (sp_same_name(name, number_keys[i].name)) {
            return &number_keys[i];
        }
    }
    return NULL;
}

static bool read_default(sp_config_reader *reader, const sp_value *section, const sp_value *value,
                         const sp_place *section_place)
{
    sp_config *config = reader->config;
    const sp_field *field = sp_type_field(&sp_defaults_type, value->key);
    sp_place place = {.parent = section_place, .key = field ? field->name : value->key};
    if (sp_value_find(section, value->key) != value) {
        sp_error_set(&reader->fault, SP_ERR_CONFLICT, "it is given twice, in different letter case");
        return sp_error_at(&reader->fault, &place, value);
    }
    if (field) {
        return sp_field_set(&sp_defaults_type, &config->defaults, field, value, &place, &reader->fault);
    }
    if (find_number_key(value->key) && !sp_value_is_number(value)) {
        return sp_refuse(&reader->fault, SP_ERR_TYPE, &place, value, "a number");
    }
    const sp_field *similar = sp_type_similar_field(&sp_defaults_type, value->key);
    if (similar) {
        sp_config_reader_warn_unknown(reader, &place, value, similar->name);
    }
    sp_value_append(&config->arena, &config->other_defaults, value->key, *value);
    return true;
}

static void check_lens(sp_config_reader *reader, const sp_value *section, const sp_place *place)
{
    sp_lens *lens = &reader->config->defaults.lens;
    if (lens->near_clip >= lens->far_clip) {
        sp_error_set(&reader->fault, SP_ERR_RANGE, "nearPlane (%g) must be less than farPlane (%g)", lens->near_clip,
                     lens->far_clip);
        sp_error_at(&reader->fault, place, section);
        sp_config_reader_report(reader);
        lens->near_clip = built_in.lens.near_clip;
        lens->far_clip = built_in.lens.far_clip;
    }
}

void sp_config_read_defaults(sp_config_reader *reader, const sp_value *section, const sp_place *place)
{
    for (uint32_t i = 0; i < section->count; i++) {
        if (!read_default(reader, section, &section->items[i], place)) {
            sp_config_reader_report(reader);
        }
    }
    check_lens(reader, section, place);
}

sp_value sp_config_default(const sp_config *config, const char *name, sp_arena *arena)
{
    const sp_field *field = sp_type_field(&sp_defaults_type, name);
    if (field) {
        return sp_field_get(field, &config->defaults, arena);
    }
    const sp_value *given = sp_value_find(&config->other_defaults, name);
    if (given) {
        return *given;
    }
    const struct number_key *key = find_number_key(name);
    return key ? sp_value_number(key->value) : SP_NIL;
}
