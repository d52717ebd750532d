#include "city/props.h"

typedef struct species {
    const char *tag, *model;
    double height, trunk_height; ///< Of the kit's model.
} species;

static void plant(sp_builder *builder, sp_entity parent, species kind, sp_vec3 foot, double height, sp_rgb leaves)
{
    const double trunk_width = 0.3;
    double scale = height / kind.height;
    sp_entity tree = sp_build_model(builder, parent, kind.tag, kind.model, foot, sp_build_count(builder, 0, 359));
    sp_build_field(builder, tree, "Transform", "Scale", sp_build_vector(builder, (sp_vec3){scale, scale, scale}));
    sp_build_recolor(builder, tree, (const char *[]){"Leaves", NULL}, "Color", leaves);
    sp_build_collider(builder, tree, (sp_vec3){trunk_width, kind.trunk_height, trunk_width});
}

void sp_prop_tree(sp_builder *builder, sp_entity parent, sp_vec3 foot, double height)
{
    static const sp_rgb leaves[] = {0x8cc058, 0x76b456, 0xa8cc5c, 0x84bc60, 0xf0bc50, 0xffc0cc};
    static const species broad = {"Tree", "tree", 6, 3.3};
    static const species slender = {"Tree", "tree_tall", 9, 4};
    plant(builder, parent, height < 8.5 ? broad : slender, foot, height, SP_BUILD_PICK(builder, leaves));
}

void sp_prop_hedge(sp_builder *builder, sp_entity parent, sp_vec3 foot, sp_vec3 size)
{
    sp_build_part(builder, parent, (sp_fixture){"Hedge", foot, size, SP_RGB_HEDGE, SP_PAINTING_FOLIAGE, .solid = true});
}

void sp_prop_lamp(sp_builder *builder, sp_entity parent, sp_vec3 foot)
{
    sp_entity lamp = sp_build_model(builder, parent, "Lamp", "street_lamp", foot, 0);
    sp_build_collider(builder, lamp, (sp_vec3){0.16, 3.8, 0.16});
    sp_build_field(builder, lamp, "Mesh", "OnlyAtNight", sp_value_bool(true));
    sp_build_field(builder, lamp, "Mesh", "EmissiveStrength", sp_value_int(8));
    sp_build_field(builder, lamp, "PointLight", "Color", sp_build_color(builder, 0xffd9a0));
    sp_build_field(builder, lamp, "PointLight", "Intensity", sp_value_number(1.2));
    sp_build_field(builder, lamp, "PointLight", "Radius", sp_value_int(17));
    sp_build_field(builder, lamp, "PointLight", "Offset", sp_build_vector(builder, (sp_vec3){0, 4, 0}));
    sp_build_field(builder, lamp, "PointLight", "OnlyAtNight", sp_value_bool(true));
}

void sp_prop_bench(sp_builder *builder, sp_entity parent, sp_vec3 foot, double yaw_deg)
{
    sp_entity bench = sp_build_model(builder, parent, "Bench", "bench", foot, yaw_deg);
    sp_build_collider(builder, bench, (sp_vec3){1.8, 0.9, 0.55});
}

void sp_prop_bin(sp_builder *builder, sp_entity parent, sp_vec3 foot)
{
    sp_entity bin = sp_build_model(builder, parent, "Bin", "bin", foot, 0);
    sp_build_collider(builder, bin, (sp_vec3){0.5, 1.05, 0.5});
}

void sp_prop_hydrant(sp_builder *builder, sp_entity parent, sp_vec3 foot, double yaw_deg)
{
    sp_entity hydrant = sp_build_model(builder, parent, "Hydrant", "hydrant", foot, yaw_deg);
    sp_build_collider(builder, hydrant, (sp_vec3){0.3, 0.75, 0.3});
}

sp_entity sp_prop_crate(sp_builder *builder, sp_entity parent, sp_vec3 foot, double yaw_deg)
{
    sp_entity crate = sp_build_part(builder, parent,
                                    (sp_fixture){"Crate",
                                                 foot,
                                                 {SP_CRATE_SIZE, SP_CRATE_SIZE, SP_CRATE_SIZE},
                                                 0xd9a666,
                                                 SP_PAINTING_CRATE,
                                                 .turn_deg = {0, yaw_deg, 0},
                                                 .solid = true});
    sp_build_field(builder, crate, "RigidBody", "Mass", sp_value_int(15));
    return crate;
}

sp_entity sp_prop_cone(sp_builder *builder, sp_entity parent, sp_vec3 foot)
{
    sp_entity cone = sp_build_part(builder, parent,
                                   (sp_fixture){"Cone",
                                                foot,
                                                {0.36, 0.72, 0.36},
                                                .texture = SP_PAINTING_CONE,
                                                .shape = SP_PRIMITIVE_PYRAMID,
                                                .solid = true});
    sp_build_field(builder, cone, "RigidBody", "Mass", sp_value_int(3));
    return cone;
}
