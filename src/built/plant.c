#include "built/plant.h"

#include "core/random.h"

enum {
    SHADES = 4,
};

#define ROOT_DEPTH 0.12 ///< So that a trunk on a slope shows no gap.
#define TRUNK_WIDTH 0.4
#define TRUNK_HEIGHT 3.5

/// A circle round a crown.
typedef struct ring {
    double height, radius;
} ring;

/// The outlines follow the kit's models.
static const struct species {
    const char *model;
    double reach;       ///< Of the model's furthest leaf.
    double bottom, top; ///< Of its crown.
    ring low, high;
    sp_rgb leaves[SHADES];
} all_species[] = {
    [SP_SPECIES_BROAD] =
        {"builtin:tree", 2.4, 2.6, 6.1, {3.4, 2.15}, {5.1, 1.7}, {0x92c658, 0x80b854, 0x74ac56, 0xaac45a}},
    [SP_SPECIES_TALL] =
        {"builtin:tree_tall", 2.2, 2.7, 9, {4.0, 1.85}, {7.2, 1.6}, {0x7cb858, 0x70ac54, 0x8cbc58, 0x68a45c}},
    [SP_SPECIES_CONIFER] =
        {"builtin:conifer", 2, 1.5, 8, {1.35, 1.95}, {4.6, 1.1}, {0x569c64, 0x4c9060, 0x5ca060, 0x488858}},
    [SP_SPECIES_PALM] =
        {"builtin:palm", 3.5, 5.8, 6.8, {5.2, 2.3}, {6.3, 1.4}, {0x6cb850, 0x78bc50, 0x62ac50, 0x6cb850}},
};

/// What the kit multiplies its leaves by, underneath and on top.
static const sp_vec3 shaded = {0.62, 0.71, 0.76};
static const sp_vec3 sunlit = {0.97, 0.97, 0.89};

const char *sp_species_model(sp_species species)
{
    return all_species[species].model;
}

sp_plant sp_plant_by_chance(sp_species species, sp_vec3 foot, uint64_t chance)
{
    sp_random random = {chance};
    sp_plant tree = {.species = species, .foot = foot, .yaw = sp_random_range(&random, 0, 2 * SP_PI), .spread = 1};
    tree.scale = sp_random_range(&random, 0.9, 1.25);
    tree.shade = sp_random_unit(&random);
    return tree;
}

double sp_plant_radius(const sp_plant *tree)
{
    return all_species[tree->species].reach * tree->scale * tree->spread;
}

static sp_vec3 leaves_of(const sp_plant *tree)
{
    return sp_rgb_channels(tree->leaves ? tree->leaves
                                        : all_species[tree->species].leaves[(int)(tree->shade * SHADES)]);
}

static void add_prop(const sp_plant *tree, sp_structure *structure)
{
    // One shape for all of a tile's trunks is made here, where a body for each would cost the tick that takes them in.
    sp_vec3 trunk = sp_vec3_scale((sp_vec3){TRUNK_WIDTH, TRUNK_HEIGHT, TRUNK_WIDTH}, tree->scale);
    sp_shaper_box(&structure->solid[SP_SURFACE_WOOD], sp_vec3_add_scaled(tree->foot, SP_UP, -trunk.x), trunk,
                  (sp_vec2){0, 1});
    sp_vec3 leaves = leaves_of(tree);
    sp_array_push(&structure->props, (sp_prop){
                                         .tag = "Tree",
                                         .model = all_species[tree->species].model,
                                         .foot = sp_vec3_add_scaled(tree->foot, SP_UP, -ROOT_DEPTH),
                                         .yaw = tree->yaw,
                                         .scale = tree->scale,
                                         .furnish = sp_prop_color_leaves,
                                         .numbers = {leaves.x, leaves.y, leaves.z},
                                     });
}

/// Returns its first vertex. `rise` is the upward part of its normals.
static uint32_t add_ring(sp_shaper *shaper, const sp_plant *tree, ring circle, uint32_t sides, double rise)
{
    uint32_t first = (uint32_t)shaper->vertices.count;
    for (uint32_t i = 0; i < sides; i++) {
        double angle = tree->yaw + 2 * SP_PI * i / sides;
        sp_vec2 out = {sin(angle), cos(angle)};
        sp_vec3 offset = sp_at_height(sp_vec2_scale(out, circle.radius * tree->spread), circle.height);
        sp_vec3 position = sp_vec3_add_scaled(tree->foot, offset, tree->scale);
        sp_shaper_vertex(shaper, position, sp_at_height(sp_vec2_scale(out, sqrt(1 - rise * rise)), rise),
                         (sp_vec2){position.x, position.y - position.z});
    }
    return first;
}

/// Adds a ring of leaves, as light as its normals are high.
static uint32_t add_leaves(sp_shaper *shaper, const sp_plant *tree, ring circle, uint32_t sides, double rise)
{
    sp_shaper_tint(shaper, sp_vec3_mul(leaves_of(tree), sp_vec3_lerp(shaded, sunlit, sp_ease_between(rise, -0.6, 1))));
    return add_ring(shaper, tree, circle, sides, rise);
}

static void add_cone(sp_shaper *shaper, uint32_t base, uint32_t sides, uint32_t tip, bool points_up)
{
    for (uint32_t i = 0; i < sides; i++) {
        uint32_t next = (i + 1) % sides;
        sp_shaper_triangle(shaper, base + (points_up ? i : next), base + (points_up ? next : i), tip);
    }
}

static void add_trunk(sp_shaper *shaper, const sp_plant *tree)
{
    sp_shaper_tint(shaper, sp_rgb_channels(SP_RGB_BARK));
    uint32_t base = add_ring(shaper, tree, (ring){-0.3, 0.3}, 3, 0);
    add_cone(shaper, base, 3, add_ring(shaper, tree, (ring){all_species[tree->species].top - 0.2, 0}, 1, 0), true);
}

static void add_round_crown(sp_shaper *shaper, const sp_plant *tree, uint32_t sides)
{
    const struct species *kind = &all_species[tree->species];
    sp_plant twisted = *tree;
    twisted.yaw += SP_PI / sides;
    uint32_t low = add_leaves(shaper, tree, kind->low, sides, -0.15);
    uint32_t high = add_leaves(shaper, &twisted, kind->high, sides, 0.55);
    for (uint32_t i = 0; i < sides; i++) {
        uint32_t next = (i + 1) % sides;
        sp_shaper_triangle(shaper, low + i, low + next, high + i);
        sp_shaper_triangle(shaper, low + next, high + next, high + i);
    }
    add_cone(shaper, high, sides, add_leaves(shaper, tree, (ring){kind->top, 0}, 1, 1), true);
    add_cone(shaper, low, sides, add_leaves(shaper, tree, (ring){kind->bottom, 0}, 1, -1), false);
}

/// A spindle that stands on the ground, or for a conifer only a spike.
static void add_plain_crown(sp_shaper *shaper, const sp_plant *tree, uint32_t sides)
{
    const struct species *kind = &all_species[tree->species];
    bool is_spike = tree->species == SP_SPECIES_CONIFER;
    ring widest = {is_spike ? 0.5 : sp_lerp(kind->low.height, kind->high.height, 0.55), 1.2 * kind->low.radius};
    uint32_t middle = add_leaves(shaper, tree, widest, sides, 0.15);
    add_cone(shaper, middle, sides, add_leaves(shaper, tree, (ring){kind->top, 0}, 1, is_spike ? 0.8 : 1), true);
    if (!is_spike) {
        double bottom = tree->species == SP_SPECIES_PALM ? kind->bottom - 2 : 0;
        add_cone(shaper, middle, sides, add_leaves(shaper, tree, (ring){bottom, 0}, 1, -0.6), false);
    }
}

void sp_plant_add(const sp_plant *tree, sp_tree_detail detail, sp_structure *structure)
{
    if (detail == SP_TREES_AS_PROPS) {
        add_prop(tree, structure);
    } else if (detail == SP_TREES_ROUND) {
        add_trunk(&structure->drawn, tree);
        add_round_crown(&structure->drawn, tree, 5);
    } else {
        add_plain_crown(&structure->drawn, tree, detail == SP_TREES_PLAIN ? 4 : 3);
    }
}
