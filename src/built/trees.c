#include "built/trees.h"

#include "core/random.h"

enum {
    CROWN_SIDES = 5,
};

/// Its measures are those of the kit's model.
static const struct species {
    const char *model;
    double trunk_height, crown_bottom, crown_widest, top, radius;
    sp_rgb leaves[4];
} species[SP_TREE_KIND_COUNT] = {
    {"builtin:tree", 3.3, 2.2, 4, 6.4, 2.4, {0x8cc058, 0x76b456, 0xa8cc5c, 0x84bc60}},
    {"builtin:tree_tall", 4, 2, 5, 9.3, 2.2, {0x7cb858, 0x6cac58, 0x94c05c, 0xc8c454}},
    {"builtin:conifer", 1.6, 1.2, 1.4, 8, 2.1, {0x54946a, 0x62a064, 0x4c8a70, 0x569c64}},
    {"builtin:palm", 5, 5.8, 5.3, 6.9, 2.6, {0x6cb850, 0x64b058, 0x78bc54, 0x6cb850}},
};

const char *sp_tree_model(sp_tree_kind kind)
{
    return species[kind].model;
}

sp_tree sp_tree_by_chance(sp_tree_kind kind, sp_vec3 foot, uint64_t chance)
{
    sp_random random = {chance};
    sp_tree tree = {.kind = kind, .foot = foot, .yaw = sp_random_range(&random, 0, 2 * SP_PI)};
    tree.scale = sp_random_range(&random, 0.9, 1.25);
    tree.leaves = species[kind].leaves[sp_random_below(&random, SP_COUNT(species[kind].leaves))];
    return tree;
}

static uint32_t add_point(sp_shaper *shaper, const sp_tree *tree, sp_vec3 offset, sp_vec3 normal, double shade)
{
    sp_shaper_tint(shaper, sp_vec3_scale(sp_rgb_channels(tree->leaves), shade));
    return sp_shaper_vertex(shaper, sp_vec3_add_scaled(tree->foot, offset, tree->scale), sp_vec3_normalize(normal),
                            (sp_vec2){0, 0});
}

static void sketch(sp_shaper *shaper, const sp_tree *tree)
{
    const struct species *kind = &species[tree->kind];
    sp_shaper_use(shaper, (sp_finish){.color = SP_RGB_BARK});
    sp_vec3 fork = sp_vec3_add_scaled(tree->foot, SP_UP, (kind->crown_bottom + 1) * tree->scale);
    sp_vec3 roots[3];
    for (int i = 0; i < 3; i++) {
        roots[i] = sp_vec3_add(tree->foot, (sp_vec3){0.3 * sin(2 * SP_PI * i / 3), -0.3, 0.3 * cos(2 * SP_PI * i / 3)});
    }
    for (int i = 0; i < 3; i++) {
        sp_shaper_face(shaper, (sp_vec3[]){roots[i], roots[(i + 1) % 3], fork}, 3);
    }
    uint32_t top = add_point(shaper, tree, (sp_vec3){0, kind->top, 0}, SP_UP, 1);
    uint32_t bottom = add_point(shaper, tree, (sp_vec3){0, kind->crown_bottom, 0}, (sp_vec3){0, -1, 0}, 0.6);
    for (uint32_t i = 0; i < CROWN_SIDES; i++) {
        sp_vec2 out = {sin(tree->yaw + 2 * SP_PI * i / CROWN_SIDES), cos(tree->yaw + 2 * SP_PI * i / CROWN_SIDES)};
        uint32_t own = add_point(shaper, tree, sp_at_height(sp_vec2_scale(out, kind->radius), kind->crown_widest),
                                 sp_at_height(out, 0.3), 0.82);
        uint32_t next = bottom + 1 + (i + 1) % CROWN_SIDES;
        sp_shaper_triangle(shaper, own, next, top);
        sp_shaper_triangle(shaper, next, own, bottom);
    }
}

void sp_tree_plant(sp_structure *structure, const sp_tree *tree, bool is_near)
{
    if (!is_near) {
        sketch(&structure->drawn, tree);
        return;
    }
    const struct species *kind = &species[tree->kind];
    sp_vec3 leaves = sp_rgb_channels(tree->leaves);
    sp_array_push(&structure->props, (sp_prop){"Tree",
                                               kind->model,
                                               tree->foot,
                                               tree->yaw,
                                               tree->scale,
                                               {0.3, kind->trunk_height},
                                               sp_prop_color_leaves,
                                               {leaves.x, leaves.y, leaves.z}});
}
