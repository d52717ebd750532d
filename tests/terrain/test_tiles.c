#include "support/test.h"

#include "terrain/noise.h"
#include "terrain/tile.h"

#define HALF_WIDTH 6.0
#define TILE_CELLS 64

typedef struct site {
    sp_land land;
    sp_grading grading;
} site;

/// Rough hills about 260 m across, with woods.
static site make_site(double grid_scale, int seed)
{
    sp_terrain terrain = *(const sp_terrain *)sp_terrain_component.type.defaults;
    terrain.size = (int)ceil(260 / grid_scale) + 1;
    terrain.grid_scale = grid_scale;
    terrain.scale = sqrt(150 / grid_scale);
    terrain.height_scale = 50;
    terrain.seed = seed;
    terrain.tree_density = 200;
    site s = {0};
    sp_land_set_original(&s.land, sp_noise_heights(&terrain), true);
    sp_land_describe(&s.land, &terrain);
    sp_land_forget_strokes(&s.land);
    return s;
}

static void free_site(site *s)
{
    sp_land_deinit(&s->land);
    sp_array_deinit(&s->grading.grades);
}

/// A winding road that climbs and falls by 12%, and changes from one to the other all at once.
static void add_winding_road(site *s, int seed)
{
    sp_vec3 at = {25, 8, 60 + 10 * seed};
    for (int i = 0; i < 16; i++) {
        double heading = 0.3 + 0.6 * sin(0.5 * i + seed);
        sp_vec3 next = sp_vec3_add_scaled(at, (sp_vec3){cos(heading), i / 5 % 2 ? -0.12 : 0.12, sin(heading)}, 13);
        sp_array_push(&s->grading.grades, (sp_grade){at, next, HALF_WIDTH});
        at = next;
    }
}

static sp_plot measure_whole(const site *s, int step)
{
    sp_strips strips = {0};
    sp_strips_from_grading(&strips, &s->grading, &SP_POSE_IDENTITY);
    sp_plot plot = {0, 0, (s->land.cells_x + step - 1) / step, (s->land.cells_z + step - 1) / step, step};
    sp_plot_measure(&plot, &s->land, &strips);
    sp_array_deinit(&strips);
    return plot;
}

/// The least and the most that the ground lies below the grades, at distances to their right.
static sp_vec2 depths_below(const site *s, const sp_plot *plot, double from, double to)
{
    sp_vec2 depths = {INFINITY, -INFINITY};
    SP_EACH (const sp_grade, grade, &s->grading.grades) {
        sp_vec2 right = sp_vec2_right(sp_vec2_towards(sp_on_plan(grade->a), sp_on_plan(grade->b)));
        for (int along = 0; along <= 30; along++) {
            sp_vec3 middle = sp_vec3_lerp(grade->a, grade->b, along / 30.0);
            for (int across = 0; across <= 24; across++) {
                sp_vec2 at = sp_vec2_add_scaled(sp_on_plan(middle), right, sp_lerp(from, to, across / 24.0));
                double depth = middle.y - sp_plot_height(plot, at);
                depths = (sp_vec2){fmin(depths.x, depth), fmax(depths.y, depth)};
            }
        }
    }
    return depths;
}

static const double grid_scales[] = {1, 2, 4, 7, 30, 130};

TEST(ground_never_shows_through_a_road_at_any_detail_or_grid_scale)
{
    for (size_t i = 0; i < SP_COUNT(grid_scales); i++) {
        site s = make_site(grid_scales[i], (int)i);
        add_winding_road(&s, (int)i);
        for (int step = 1; step <= SP_COARSEST_STEP; step *= 2) {
            sp_plot plot = measure_whole(&s, step);
            assert_between(depths_below(&s, &plot, -HALF_WIDTH, HALF_WIDTH).x, 0.049, 100);
            sp_plot_deinit(&plot);
        }
        free_site(&s);
    }
}

TEST(ground_meets_the_verge_above_the_foot_of_a_sidewalk)
{
    for (size_t i = 0; i < SP_COUNT(grid_scales); i++) {
        site s = make_site(grid_scales[i], (int)i);
        add_winding_road(&s, (int)i);
        sp_plot plot = measure_whole(&s, 1);
        assert_between(depths_below(&s, &plot, -HALF_WIDTH - 0.5, HALF_WIDTH + 0.5).y, 0.05, 0.8);
        sp_plot_deinit(&plot);
        free_site(&s);
    }
}

TEST(an_even_slope_is_followed_closely_and_far_ground_is_left_alone)
{
    site s = make_site(4, 1);
    for (int i = 0; i < 10; i++) {
        sp_vec3 way = {16, 2.4, 12};
        sp_vec3 start = sp_vec3_add_scaled((sp_vec3){30, 3, 30}, way, i);
        sp_array_push(&s.grading.grades, (sp_grade){start, sp_vec3_add(start, way), HALF_WIDTH});
    }
    sp_plot plot = measure_whole(&s, 1);
    sp_array_erase(&s.grading.grades, 0, 1); // The ends are level beyond.
    s.grading.grades.count--;
    sp_vec2 depths = depths_below(&s, &plot, -HALF_WIDTH, HALF_WIDTH);
    assert_between(depths.x, 0.049, 0.081);
    assert_between(depths.y, 0.079, 0.2);
    assert_near(sp_plot_height(&plot, (sp_vec2){200, 40}), sp_land_height(&s.land, (sp_vec2){200, 40}), 1e-9);
    sp_plot_deinit(&plot);
    free_site(&s);
}

TEST(a_bridge_cuts_through_a_hill_but_fills_no_valley)
{
    site s = make_site(4, 1);
    sp_array_push(&s.grading.grades, (sp_grade){{10, 6, 128}, {250, 6, 128}, HALF_WIDTH, .is_bridge = true});
    sp_plot plot = measure_whole(&s, 1);
    int low = 0;
    int high = 0;
    for (int x = 12; x < 250; x += 4) {
        double own = sp_land_height(&s.land, (sp_vec2){x, 128});
        assert_near(sp_plot_height(&plot, (sp_vec2){x, 128}), fmin(own, 5.92), 0.1);
        low += own < 5;
        high += own > 7;
    }
    assert_true(low > 3 && high > 3);
    sp_plot_deinit(&plot);
    free_site(&s);
}

static sp_structure build_tile(const site *s, int first_x, int first_z, int cells, int step, sp_tree_detail trees)
{
    sp_tile *tile = sp_tile_create(&s->land);
    sp_strips_from_grading(&tile->strips, &s->grading, &SP_POSE_IDENTITY);
    tile->first_x = first_x;
    tile->first_z = first_z;
    tile->cells = cells;
    tile->step = step;
    tile->trees = trees;
    sp_structure structure = {0};
    tile->blueprint.build(&tile->blueprint, &structure);
    tile->blueprint.destroy(&tile->blueprint);
    sp_structure_complete(&structure);
    return structure;
}

static sp_vec3 corner_of(const sp_geometry *geometry, size_t index, bool swaps_axes)
{
    const float *p = geometry->vertices.items[geometry->indices.items[index]].position;
    return (sp_vec3){p[swaps_axes ? 2 : 0], p[1], p[swaps_axes ? 0 : 2]};
}

/// The lowest and highest of the faces in the plane at `x` that look one way, above a place in it.
static sp_vec2 wall_at(const sp_structure *structure, double x, double z, double facing, bool swaps_axes)
{
    const sp_geometry *geometry = &structure->model.geometries.items[0];
    sp_vec2 range = {INFINITY, -INFINITY};
    for (size_t first = 0; first < geometry->indices.count; first += 3) {
        sp_vec3 p[3];
        for (size_t i = 0; i < 3; i++) {
            p[i] = corner_of(geometry, first + (swaps_axes ? 2 - i : i), swaps_axes);
        }
        bool is_wall = p[0].x == x && p[1].x == x && p[2].x == x &&
                       facing * sp_vec3_cross(sp_vec3_sub(p[1], p[0]), sp_vec3_sub(p[2], p[0])).x > 0;
        for (int i = 0; is_wall && i < 3; i++) {
            sp_vec3 a = p[i];
            sp_vec3 b = p[(i + 1) % 3];
            if ((a.z < z) != (b.z < z)) {
                double y = sp_lerp(a.y, b.y, (z - a.z) / (b.z - a.z));
                range = (sp_vec2){fmin(range.x, y), fmax(range.y, y)};
            }
        }
    }
    return range;
}

static void assert_sealed(const site *s, int near_step, int far_step, bool swaps_axes)
{
    sp_structure near = build_tile(s, 0, 0, 32, near_step, SP_TREES_NONE);
    sp_structure far = build_tile(s, swaps_axes ? 0 : 32, swaps_axes ? 32 : 0, 32, far_step, SP_TREES_NONE);
    for (int i = 0; i < 64; i++) {
        sp_vec2 a = wall_at(&near, 128, 2 * i + 0.1, 1, swaps_axes);
        sp_vec2 b = wall_at(&far, 128, 2 * i + 0.1, -1, swaps_axes);
        assert_true(a.x < b.y && b.x < a.y);
        if (near_step == far_step) {
            assert_near(a.y, b.y, 1e-9);
        }
    }
    sp_structure_deinit(&near);
    sp_structure_deinit(&far);
}

TEST(neighbours_of_any_two_details_leave_no_crack)
{
    site s = make_site(4, 2);
    add_winding_road(&s, 2);
    for (int near = 1; near <= SP_COARSEST_STEP; near *= 2) {
        for (int far = 1; far <= SP_COARSEST_STEP; far *= 2) {
            assert_sealed(&s, near, far, false);
            assert_sealed(&s, near, far, true);
        }
    }
    free_site(&s);
}

TEST(neighbours_share_their_normals_and_colours)
{
    site s = make_site(4, 2);
    add_winding_road(&s, 2);
    sp_structure left = build_tile(&s, 0, 0, 32, 1, SP_TREES_NONE);
    sp_structure right = build_tile(&s, 32, 0, 32, 1, SP_TREES_NONE);
    for (size_t row = 0; row <= 32; row++) {
        assert_memory_equal(&left.model.geometries.items[0].vertices.items[33 * row + 32],
                            &right.model.geometries.items[0].vertices.items[33 * row], sizeof(sp_vertex));
    }
    sp_structure_deinit(&left);
    sp_structure_deinit(&right);
    free_site(&s);
}

TEST(trees_keep_off_roads_lakes_and_cliffs)
{
    site s = make_site(4, 3);
    add_winding_road(&s, 3);
    sp_structure built = build_tile(&s, 0, 0, TILE_CELLS, 1, SP_TREES_AS_PROPS);
    assert_between((double)built.props.count, 100, 2600);
    SP_EACH (const sp_prop, tree, &built.props) {
        sp_vec2 at = sp_on_plan(tree->foot);
        SP_EACH (const sp_grade, grade, &s.grading.grades) {
            double distance = sp_vec2_distance_to_segment(sp_on_plan(grade->a), sp_on_plan(grade->b), at);
            assert_true(distance > HALF_WIDTH + 2 * tree->scale);
        }
        double height = sp_land_height(&s.land, at);
        assert_true(height > 0.3);
        assert_near(sp_land_height(&s.land, (sp_vec2){at.x + 1, at.y}), height, 0.8);
    }
    sp_structure_deinit(&built);
    free_site(&s);
}

TEST(a_far_tree_stands_wherever_a_near_one_does)
{
    site s = make_site(4, 3);
    sp_structure near = build_tile(&s, 32, 32, 32, 1, SP_TREES_AS_PROPS);
    sp_structure far = build_tile(&s, 0, 0, TILE_CELLS, 4, SP_TREES_PLAIN);
    assert_true(near.props.count > 10);
    assert_int_equal(far.props.count, 0);
    assert_int_equal(far.model.materials.count, 1);
    SP_EACH (const sp_prop, tree, &near.props) {
        bool has_tip = false;
        SP_EACH (const sp_vertex, vertex, &far.model.geometries.items[0].vertices) {
            has_tip |= hypot(vertex->position[0] - tree->foot.x, vertex->position[2] - tree->foot.z) < 1e-3;
        }
        assert_true(has_tip);
    }
    sp_structure_deinit(&near);
    sp_structure_deinit(&far);
    free_site(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ground_never_shows_through_a_road_at_any_detail_or_grid_scale),
        cmocka_unit_test(ground_meets_the_verge_above_the_foot_of_a_sidewalk),
        cmocka_unit_test(an_even_slope_is_followed_closely_and_far_ground_is_left_alone),
        cmocka_unit_test(a_bridge_cuts_through_a_hill_but_fills_no_valley),
        cmocka_unit_test(neighbours_of_any_two_details_leave_no_crack),
        cmocka_unit_test(neighbours_share_their_normals_and_colours),
        cmocka_unit_test(trees_keep_off_roads_lakes_and_cliffs),
        cmocka_unit_test(a_far_tree_stands_wherever_a_near_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
