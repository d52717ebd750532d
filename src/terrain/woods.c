#include "terrain/woods.h"

#include "built/plant.h"
#include "core/hash.h"

#define HECTARE 1e4
#define LEAST_SPACING 5.0 ///< Which makes room for SP_MAX_TREE_DENSITY.
#define MOST_CLUMPING 2.2 ///< The thickest wood, as a multiple of the mean.
#define STEEPEST_SLOPE 0.75
#define LOWEST_LEVEL 0.425
#define TREE_LINE 0.87
#define BEACH_SHARE 0.3
#define ROAD_GAP 1.0 ///< From a crown.

static double natural_density(const sp_land *land, sp_vec2 at, double level)
{
    if (land->tree_density <= 0) {
        return 0;
    }
    if (land->trees) {
        return land->tree_density * sp_land_sample(land, land->trees, at).r;
    }
    double wooded = sp_land_patchiness(land, at, 210, 4) + 0.4 * sp_land_patchiness(land, at, 60, 5);
    double clumping = sp_lerp(0.06, MOST_CLUMPING, sp_ease_between(wooded, -0.1, 0.25));
    return land->tree_density * clumping * (level < SP_BEACH_TOP_LEVEL ? BEACH_SHARE : 1);
}

double sp_woods_density(const sp_tile *tile, sp_vec2 at, double level)
{
    if (level < LOWEST_LEVEL) {
        return 0;
    }
    double density = natural_density(&tile->land, at, level) * sp_ease_between(level, TREE_LINE, TREE_LINE - 0.06);
    SP_EACH (const sp_terrain_stroke, mark, &tile->marks) {
        if (mark->tool == SP_TERRAIN_SCATTER) {
            density = sp_greater(density + mark->amount * sp_stroke_weight(mark, at), 0);
        }
    }
    return density;
}

static double most_density(const sp_tile *tile)
{
    double most = tile->land.tree_density * (tile->land.trees ? 1 : MOST_CLUMPING);
    SP_EACH (const sp_terrain_stroke, mark, &tile->marks) {
        most += mark->tool == SP_TERRAIN_SCATTER ? sp_greater(mark->amount, 0) : 0;
    }
    return most;
}

static bool is_on_cliff(const sp_land *land, sp_vec2 at, double height)
{
    double across = sp_land_height(land, (sp_vec2){at.x + 1, at.y}) - height;
    double along = sp_land_height(land, (sp_vec2){at.x, at.y + 1}) - height;
    return across * across + along * along > STEEPEST_SLOPE * STEEPEST_SLOPE;
}

static sp_species choose_species(const sp_land *land, sp_vec2 at, double level, sp_random *random)
{
    double chance = sp_random_unit(random);
    if (level < SP_BEACH_TOP_LEVEL) {
        return SP_SPECIES_PALM;
    }
    double northerly = sp_land_patchiness(land, at, 150, 6) + 5 * (level - 0.6);
    if (chance < 0.05 + 0.9 * sp_ease_between(northerly, -0.25, 0.35)) {
        return SP_SPECIES_CONIFER;
    }
    return chance > 0.7 ? SP_SPECIES_TALL : SP_SPECIES_BROAD;
}

/// A tree stands at `at` if the density there is above `need`. The sculpted ground decides, so that every level of
/// detail has the same trees.
static bool find_tree(const sp_tile *tile, sp_vec2 at, double need, sp_random *random, sp_plant *tree)
{
    const sp_land *land = &tile->land;
    double height = sp_land_height(land, at);
    double level = sp_land_level(land, at, height);
    if (sp_woods_density(tile, at, level) <= need || is_on_cliff(land, at, height)) {
        return false;
    }
    tree->species = choose_species(land, at, level, random);
    tree->scale = sp_random_range(random, 0.95, 1.6);
    tree->yaw = sp_random_range(random, 0, 2 * SP_PI);
    tree->shade = sp_random_unit(random);
    return true;
}

static double share_kept(sp_tree_detail detail)
{
    if (detail == SP_TREES_SPARSE) {
        return 0.2;
    }
    return detail == SP_TREES_THINNED ? 0.5 : 1;
}

static void plant(const sp_tile *tile, const sp_plot *plot, sp_vec2 at, sp_plant tree, sp_structure *structure)
{
    tree.foot = sp_at_height(at, sp_plot_height(plot, at));
    tree.spread = pow(share_kept(tile->trees), -0.45);
    bool is_drowned = tile->land.has_water && tree.foot.y < tile->land.water_level;
    if (!is_drowned && !sp_strips_are_near(&tile->strips, at, sp_plant_radius(&tree) + ROAD_GAP)) {
        sp_plant_add(&tree, tile->trees, structure);
    }
}

void sp_woods_plant(const sp_tile *tile, const sp_plot *plot, sp_structure *structure)
{
    double most = tile->trees == SP_TREES_NONE ? 0 : most_density(tile);
    double spacing = fmax(LEAST_SPACING, tile->land.cell);
    double full = HECTARE / (spacing * spacing);
    sp_patch area = sp_tile_patch(tile);
    for (int z = (int)(area.min.y / spacing); most > 0 && z * spacing < area.max.y; z++) {
        for (int x = (int)(area.min.x / spacing); x * spacing < area.max.x; x++) {
            sp_random random = {sp_hash_combine(sp_hash_combine(tile->land.seed, (uint64_t)x), (uint64_t)z)};
            double need = full * sp_random_unit(&random);
            if (need >= most || sp_random_unit(&random) >= share_kept(tile->trees)) {
                continue;
            }
            sp_vec2 at;
            at.x = (x + sp_random_range(&random, 0.1, 0.9)) * spacing;
            at.y = (z + sp_random_range(&random, 0.1, 0.9)) * spacing;
            bool is_own = at.x >= area.min.x && at.x < area.max.x && at.y >= area.min.y && at.y < area.max.y;
            sp_plant tree = {0};
            if (is_own && find_tree(tile, at, need, &random, &tree)) {
                plant(tile, plot, at, tree, structure);
            }
        }
    }
}
