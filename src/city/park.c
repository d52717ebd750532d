#include "city/park.h"

#include "city/props.h"

#define LAWN_HEIGHT 0.08

static void add_round(sp_builder *builder, sp_entity parent, const char *tag, sp_primitive shape, double level,
                      sp_vec2 size, sp_rgb color)
{
    sp_build_part(
        builder, parent,
        (sp_fixture){
            tag, {0, level, 0}, {size.x, size.y, size.x}, color, .shape = shape, .glossy = color != SP_RGB_CREAM});
}

static void add_water(sp_builder *builder, sp_entity fountain, double level, double radius)
{
    sp_entity water = sp_build_group(builder, fountain, "Water", (sp_vec3){0, level - 0.2, 0}, 0);
    sp_build_field(builder, water, "Water", "Size", sp_build_vector(builder, (sp_vec3){radius, 0.2, radius}));
    sp_build_field(builder, water, "Water", "Round", sp_value_bool(true));
    sp_build_field(builder, water, "Water", "Color", sp_build_color(builder, SP_RGB_WATER));
    sp_build_field(builder, water, "Water", "Clarity", sp_value_number(0.4));
    sp_build_field(builder, water, "Water", "WaveHeight", sp_value_number(0.05));
    sp_build_field(builder, water, "Water", "WaveLength", sp_value_number(1.4));
}

static void add_jet(sp_builder *builder, sp_entity fountain, double level)
{
    static const struct {
        const char *field;
        double value;
    } numbers[] = {{"Rate", 260}, {"Lifetime", 1.6},   {"Speed", 5.5},    {"Spread", 22},
                   {"Drag", 0.2}, {"StartSize", 0.13}, {"EndSize", 0.14}, {"Wind", 0.05}};
    sp_entity jet = sp_build_group(builder, fountain, "Jet", (sp_vec3){0, level, 0}, 0);
    sp_build_field(builder, jet, "ParticleEmitter", "Preset", sp_value_text("RAIN"));
    sp_build_field(builder, jet, "ParticleEmitter", "Direction", sp_build_vector(builder, SP_UP));
    sp_build_field(builder, jet, "ParticleEmitter", "Area", sp_build_vector(builder, (sp_vec3){0, 0, 0}));
    for (size_t i = 0; i < SP_COUNT(numbers); i++) {
        sp_build_field(builder, jet, "ParticleEmitter", numbers[i].field, sp_value_number(numbers[i].value));
    }
}

static void build_fountain(sp_builder *builder, sp_entity park)
{
    sp_entity fountain = sp_build_group(builder, park, "Fountain", (sp_vec3){0, 0, 0}, 0);
    for (int yaw = 0; yaw < 360; yaw += 45) {
        sp_build_part(builder, fountain,
                      (sp_fixture){"Basin",
                                   sp_build_turned((sp_vec3){0, 0, 3.5}, yaw),
                                   {3.148, 0.6, 0.6},
                                   SP_RGB_CREAM,
                                   .turn_deg = {0, yaw, 0},
                                   .solid = true});
    }
    add_water(builder, fountain, 0.45, 3.55);
    sp_build_part(builder, fountain, (sp_fixture){"Pedestal", {0, 0, 0}, {0.9, 1.6, 0.9}, SP_RGB_CREAM, .solid = true});
    add_round(builder, fountain, "Bowl", SP_PRIMITIVE_SPHERE, 1.35, (sp_vec2){2.8, 0.7}, SP_RGB_CREAM);
    add_round(builder, fountain, "Rim", SP_PRIMITIVE_TORUS, 1.65, (sp_vec2){3.2, 0.45}, SP_RGB_CREAM);
    add_water(builder, fountain, 2.06, 1.25);
    add_round(builder, fountain, "Spire", SP_PRIMITIVE_PYRAMID, 2, (sp_vec2){0.7, 1.7}, SP_RGB_CREAM);
    add_round(builder, fountain, "Globe", SP_PRIMITIVE_SPHERE, 3.2, (sp_vec2){0.9, 0.9}, SP_RGB_GOLD);
    add_jet(builder, fountain, 4.1);
}

static void plant_flowers(sp_builder *builder, sp_entity parent, sp_vec3 foot)
{
    sp_entity bed = sp_build_group(builder, parent, "Flower bed", foot, 45);
    sp_build_part(
        builder, bed,
        (sp_fixture){"Edging", {0, 0, 0}, {3.8, 0.25, 3.8}, SP_RGB_CREAM, SP_PAINTING_MASONRY, .solid = true});
    sp_build_part(builder, bed,
                  (sp_fixture){"Flowers", {0, 0.25, 0}, {3.3, 0.15, 3.3}, .texture = SP_PAINTING_FLOWERS});
    sp_build_part(
        builder, bed,
        (sp_fixture){
            "Shrub", {0, 0.25, 0}, {1.2, 1.1, 1.2}, 0x76b456, SP_PAINTING_FOLIAGE, SP_PRIMITIVE_SPHERE, .solid = true});
}

/// The quarter at +X and +Z before it is turned. Its lawn is an L, which leaves a square round the fountain.
static void build_quarter(sp_builder *builder, sp_entity park, double yaw_deg, bool has_flowers)
{
    static const sp_vec3 trees[] = {{5.5, LAWN_HEIGHT, 14}, {14, LAWN_HEIGHT, 5.5}};
    const sp_vec3 corner = {13.5, LAWN_HEIGHT, 13.5};
    sp_entity quarter = sp_build_group(builder, park, "Green", (sp_vec3){0, 0, 0}, yaw_deg);
    sp_build_part(
        builder, quarter,
        (sp_fixture){"Lawn", {10, 0, 13}, {16, LAWN_HEIGHT, 10}, SP_RGB_GRASS, SP_PAINTING_GRASS, .solid = true});
    sp_build_part(
        builder, quarter,
        (sp_fixture){"Lawn", {13, 0, 5}, {10, LAWN_HEIGHT, 6}, SP_RGB_GRASS, SP_PAINTING_GRASS, .solid = true});
    sp_prop_hedge(builder, quarter, (sp_vec3){6.5, LAWN_HEIGHT, 17.4}, (sp_vec3){8, 0.7, 0.7});
    sp_prop_hedge(builder, quarter, (sp_vec3){17.4, LAWN_HEIGHT, 6.5}, (sp_vec3){0.7, 0.7, 8});
    sp_prop_bench(builder, quarter, (sp_vec3){4.5, 0, 7.4}, 180);
    sp_prop_bench(builder, quarter, (sp_vec3){7.4, 0, 4.5}, -90);

    for (size_t i = 0; i < SP_COUNT(trees); i++) {
        sp_prop_tree(builder, quarter, trees[i], sp_build_between(builder, 6, 8));
    }
    if (has_flowers) {
        plant_flowers(builder, quarter, corner);
    } else {
        sp_prop_tree(builder, quarter, corner, sp_build_between(builder, 8, 10));
    }
}

void sp_town_park(sp_builder *builder, sp_entity block)
{
    build_fountain(builder, block);
    for (int yaw = 0; yaw < 360; yaw += 90) {
        // Low on the two corners by the starting street, which leaves the view open and the taxi in the sun.
        build_quarter(builder, block, yaw, yaw <= 90);
    }
}
