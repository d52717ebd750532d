#include "city/props.h"

static void add_foliage(sp_builder *builder, sp_entity parent, sp_vec3 foot, sp_vec3 size, sp_rgb color)
{
    sp_build_part(builder, parent,
                  (sp_part){"Foliage", foot, size, color, SP_TEXTURE_FOLIAGE, .shape = SP_PRIMITIVE_SPHERE});
}

static void add_trunk(sp_builder *builder, sp_entity tree, double width, double height)
{
    sp_build_part(builder, tree, (sp_part){"Trunk", {0, 0, 0}, {width, height, width}, SP_TOWN_BARK, .solid = true});
}

void sp_prop_tree(sp_builder *builder, sp_entity parent, sp_vec3 foot, double height)
{
    static const sp_rgb leaves[] = {0x8cc058, 0x76b456, 0xa8cc5c, 0x84bc60, 0xf0bc50, 0xffc0cc};
    sp_rgb color = SP_BUILD_PICK(builder, leaves);
    sp_entity tree = sp_build_group(builder, parent, "Tree", foot, sp_build_count(builder, 0, 359));
    add_trunk(builder, tree, 0.045 * height, 0.55 * height);
    add_foliage(builder, tree, sp_vec3_scale((sp_vec3){0, 0.5, 0}, height),
                sp_vec3_scale((sp_vec3){0.5, 0.5, 0.5}, height), color);
    add_foliage(builder, tree, sp_vec3_scale((sp_vec3){0.15, 0.42, 0.06}, height),
                sp_vec3_scale((sp_vec3){0.38, 0.34, 0.38}, height), sp_rgb_shade(color, 0.93));
    add_foliage(builder, tree, sp_vec3_scale((sp_vec3){-0.14, 0.45, -0.07}, height),
                sp_vec3_scale((sp_vec3){0.36, 0.32, 0.36}, height), sp_rgb_shade(color, 1.04));
}

void sp_prop_conifer(sp_builder *builder, sp_entity parent, sp_vec3 foot, double height)
{
    static const sp_rgb needles[] = {0x44805a, 0x528c55, 0x3f7560};
    sp_rgb color = SP_BUILD_PICK(builder, needles);
    sp_entity tree = sp_build_group(builder, parent, "Conifer", foot, sp_build_count(builder, 0, 89));
    add_trunk(builder, tree, 0.05 * height, 0.2 * height);
    for (int tier = 0; tier < 2; tier++) {
        double width = (0.42 - 0.12 * tier) * height;
        sp_build_part(builder, tree,
                      (sp_part){"Foliage",
                                {0, (0.16 + 0.29 * tier) * height, 0},
                                {width, 0.55 * height, width},
                                color,
                                .shape = SP_PRIMITIVE_PYRAMID,
                                .turn_deg = {0, 45 * tier, 0}});
    }
}

void sp_prop_hedge(sp_builder *builder, sp_entity parent, sp_vec3 foot, sp_vec3 size)
{
    sp_build_part(builder, parent, (sp_part){"Hedge", foot, size, SP_TOWN_HEDGE, SP_TEXTURE_FOLIAGE, .solid = true});
}

void sp_prop_lamp(sp_builder *builder, sp_entity parent, sp_vec3 foot)
{
    sp_entity lamp = sp_build_group(builder, parent, "Lamp", foot, 0);
    sp_build_part(builder, lamp, (sp_part){"Post", {0, 0, 0}, {0.12, 3.8, 0.12}, SP_TOWN_IRON, .solid = true});
    sp_build_part(builder, lamp, (sp_part){"Lantern", {0, 3.8, 0}, {0.32, 0.42, 0.32}, 0xffe9b8, .glows = true});
    sp_build_part(builder, lamp,
                  (sp_part){"Cap", {0, 4.22, 0}, {0.54, 0.3, 0.54}, SP_TOWN_IRON, .shape = SP_PRIMITIVE_PYRAMID});
}

void sp_prop_bench(sp_builder *builder, sp_entity parent, sp_vec3 foot, double yaw_deg)
{
    sp_entity bench = sp_build_group(builder, parent, "Bench", foot, yaw_deg);
    sp_build_collider(builder, bench, (sp_vec3){1.8, 0.9, 0.55});
    sp_build_part(builder, bench,
                  (sp_part){"Seat", {0, 0.4, 0}, {1.8, 0.06, 0.45}, SP_TOWN_WOOD, .texture = SP_TEXTURE_PLANKS});
    sp_build_part(
        builder, bench,
        (sp_part){
            "Back", {0, 0.44, -0.25}, {1.8, 0.45, 0.06}, SP_TOWN_WOOD, SP_TEXTURE_PLANKS, .turn_deg = {-10, 0, 0}});
    for (int side = -1; side <= 1; side += 2) {
        sp_build_part(builder, bench, (sp_part){"Leg", {0.7 * side, 0, 0}, {0.08, 0.4, 0.42}, .color = SP_TOWN_IRON});
    }
}

void sp_prop_planter(sp_builder *builder, sp_entity parent, sp_vec3 foot, double yaw_deg)
{

    sp_entity planter = sp_build_group(builder, parent, "Planter", foot, yaw_deg);
    sp_build_part(builder, planter,
                  (sp_part){"Tub", {0, 0, 0}, {1.6, 0.5, 0.7}, SP_TOWN_WOOD, SP_TEXTURE_PLANKS, .solid = true});
    sp_build_part(builder, planter, (sp_part){"Flowers", {0, 0.5, 0}, {1.5, 0.3, 0.6}, .texture = SP_TEXTURE_FLOWERS});
}

void sp_prop_crate(sp_builder *builder, sp_entity parent, sp_vec3 foot, double yaw_deg)
{
    sp_entity crate = sp_build_part(builder, parent,
                                    (sp_part){"Crate",
                                              foot,
                                              {SP_CRATE_SIZE, SP_CRATE_SIZE, SP_CRATE_SIZE},
                                              0xd9a666,
                                              SP_TEXTURE_CRATE,
                                              .turn_deg = {0, yaw_deg, 0},
                                              .solid = true});
    sp_build_field(builder, crate, "RigidBody", "Mass", sp_value_int(15));
}

void sp_prop_cone(sp_builder *builder, sp_entity parent, sp_vec3 foot)
{
    sp_entity cone = sp_build_part(builder, parent,
                                   (sp_part){"Cone",
                                             foot,
                                             {0.36, 0.72, 0.36},
                                             .texture = SP_TEXTURE_CONE,
                                             .shape = SP_PRIMITIVE_PYRAMID,
                                             .solid = true});
    sp_build_field(builder, cone, "RigidBody", "Mass", sp_value_int(3));
}
