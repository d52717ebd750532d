#include "city/countryside.h"

#include "city/layout.h"
#include "city/props.h"

#define TO_HEDGE (SP_TOWN_TO_EDGE + SP_TOWN_PAVEMENT_WIDTH)
#define TO_HORIZON 2000.0

enum {
    TREES_A_SIDE = 12,
    HILLS = 18,
};

/// A strip along the +Z side, from `near` to `far`. It covers one corner, so that four of them make a ring.
static void add_strip(sp_builder *builder, sp_entity side, double near, double far, sp_part part)
{
    part.foot.x = (far - near) / 2;
    part.foot.z = (near + far) / 2;
    part.size.x = near + far;
    part.size.z = far - near;
    sp_build_part(builder, side, part);
}

static void plant_trees(sp_builder *builder, sp_entity side)
{
    for (int i = 0; i < TREES_A_SIDE; i++) {
        sp_vec3 foot = {round(2 * TO_HEDGE * (i + 0.5) / TREES_A_SIDE - TO_HEDGE), 0, TO_HEDGE};
        foot.x += sp_build_between(builder, -7, 7);
        foot.z += sp_build_between(builder, 5, 26);
        double height = sp_build_between(builder, 9, 15);
        if (sp_build_chance(builder, 0.6)) {
            sp_prop_conifer(builder, side, foot, height);
        } else {
            sp_prop_tree(builder, side, foot, height - 2);
        }
    }
}

static void sow_crops(sp_builder *builder, sp_entity side)
{
    static const sp_rgb crops[] = {0xe0c874, 0xb0c468, 0x78a858, 0xc8b070};
    int crop = sp_build_count(builder, 0, 3);
    for (int i = 0; i < 4; i++) {
        double depth = sp_build_count(builder, 40, 70);
        sp_build_part(builder, side,
                      (sp_part){"Field",
                                {70 * i - 90, -0.1, TO_HEDGE + 32 + depth / 2},
                                {64, 0.5, depth},
                                crops[(size_t)(crop + i) % SP_COUNT(crops)],
                                .no_shadow = true});
    }
}

static void build_side(sp_builder *builder, sp_entity countryside, double yaw_deg)
{
    sp_entity side = sp_build_group(builder, countryside, "Edge", (sp_vec3){0, SP_TOWN_KERB_HEIGHT, 0}, yaw_deg);
    add_strip(builder, side, SP_TOWN_TO_EDGE, TO_HEDGE + 1,
              (sp_part){"Footpath",
                        {0, -0.5, 0},
                        {0, 0.5, 0},
                        SP_RGB_PAVING,
                        SP_PAINTING_PAVING,
                        .solid = true,
                        .no_shadow = true});
    add_strip(builder, side, TO_HEDGE, TO_HEDGE + 1.2,
              (sp_part){"Hedge", {0, -0.1, 0}, {0, 1.5, 0}, SP_RGB_HEDGE, .texture = SP_PAINTING_FOLIAGE});
    add_strip(builder, side, TO_HEDGE + 0.5, TO_HORIZON,
              (sp_part){"Meadow", {0, -0.02, 0}, .color = SP_RGB_GRASS, .shape = SP_PRIMITIVE_PLANE});
    // Far higher and thicker than the hedge that marks it, so that no jump or speed gets a car through.
    sp_entity boundary = sp_build_group(builder, side, "Boundary", (sp_vec3){0, -2, TO_HEDGE + 5}, 0);
    sp_build_collider(builder, boundary, (sp_vec3){2 * TO_HEDGE + 20, 40, 10});
    plant_trees(builder, side);
    sow_crops(builder, side);
}

/// A place on the ground, on the `index`th of `count` bearings or near it.
static sp_vec3 far_place(sp_builder *builder, int index, int count, double distance)
{
    double bearing = 360 * (index + sp_build_between(builder, -0.3, 0.3)) / count;
    sp_vec3 place = sp_build_turned((sp_vec3){0, 0, distance}, bearing);
    return (sp_vec3){round(place.x), 0, round(place.z)};
}

static void raise_hills(sp_builder *builder, sp_entity countryside)
{
    static const sp_rgb greens[] = {0x7fab5e, 0x6c9c60, 0x96b566};
    for (int i = 0; i < HILLS; i++) {
        double distance = i % 2 ? 450 : 800;
        sp_vec3 foot = far_place(builder, i, HILLS, distance);
        double width = round(distance * sp_build_between(builder, 0.8, 1.1));
        double height = round(width * sp_random_range(&builder->random, 0.35, 0.55));
        // Only the cap of the sphere shows, so that the hill rises gently.
        foot.y = round(-0.75 * height);
        sp_rgb color = SP_BUILD_PICK(builder, greens);
        sp_build_part(
            builder, countryside,
            (sp_part){"Hill", foot, {width, height, width}, color, .shape = SP_PRIMITIVE_SPHERE, .no_shadow = true});
    }
}

void sp_town_countryside(sp_builder *builder)
{
    sp_entity countryside = sp_build_group(builder, SP_NO_ENTITY, "Countryside", (sp_vec3){0, 0, 0}, 0);
    for (int yaw = 0; yaw < 360; yaw += 90) {
        build_side(builder, countryside, yaw);
    }
    raise_hills(builder, countryside);
}
