#include "building/building.h"
#include "built/presence.h"
#include "built/works.h"
#include "ecs/query.h"
#include "physics/physics.h"
#include "scene/mesh.h"
#include "scene/transform.h"
#include "scene/world_assets.h"
#include "support/world.h"

static sp_entity site_of(const sp_world *world, const char *tag)
{
    return sp_node_of(world, test_entity(world, tag))->first_child;
}

static double top_at(const sp_world *world, double x, double z)
{
    sp_hit hit;
    return sp_physics_ray(world, (sp_vec3){x, 500, z}, (sp_vec3){x, -50, z}, (sp_filter){0}, &hit) ? hit.point.y : NAN;
}

TEST(a_site_changes_level_a_fixed_time_after_the_eye_moves_and_is_never_empty)
{
    sp_world *world = test_world_start("{'entities': [{'Camera': {}}, {'tag': 'B', 'Building': {}}]}");
    sp_presence_set_eye(world, (sp_vec3){0, 0, 90});
    test_world_step(world, NULL, 1);
    sp_presence_set_eye(world, (sp_vec3){0, 0, 155}); // Past the reach, but not by enough.
    test_world_step(world, NULL, 60);
    assert_int_equal(sp_site_level(world, site_of(world, "B")), 0);
    sp_presence_set_eye(world, (sp_vec3){0, 0, 200});
    int ticks = 0;
    for (; sp_site_level(world, site_of(world, "B")) == 0 && ticks < 100; ticks++) {
        test_world_step(world, NULL, 1);
        assert_true(sp_has(world, site_of(world, "B"), &sp_mesh_component));
    }
    assert_int_equal(ticks, 21);
    assert_true(isnan(top_at(world, 0, 0)));
    sp_world_destroy(world);
}

TEST(what_a_body_is_about_to_touch_is_solid_however_far_the_eye_is)
{
    sp_world *world =
        test_world_start("{'entities': [{'Camera': {}}, {'Transform': {'Position': [9000, 0, 0]}, 'Plot': {}},"
                         "{'tag': 'Ball', 'SphereCollider': {}, 'RigidBody': {}}]}");
    test_set(world, "Ball", "Transform.Position", "[9000, 0.6, 0]");
    test_world_step(world, NULL, 60);
    assert_near(sp_transform_world_position(world, test_entity(world, "Ball")).y, 0.5, 0.02);
    sp_world_destroy(world);
}

TEST(rebuilding_takes_no_more_models_as_it_goes_on)
{
    sp_world *world = test_world_start("{'entities': [{'Camera': {}}, {'tag': 'B', 'Building': {}}]}");
    uint32_t first = ((const sp_mesh *)sp_get(world, site_of(world, "B"), &sp_mesh_component))->adopted;
    for (int i = 1; i < 30; i++) {
        test_set(world, "B", "Building.Variant", test_format("%d", i));
        test_world_step(world, NULL, 1);
        assert_between(((const sp_mesh *)sp_get(world, site_of(world, "B"), &sp_mesh_component))->adopted, first,
                       first + 1);
    }
    assert_int_equal(sp_assets_drops(sp_world_assets(world)), 29);
    sp_remove(world, test_entity(world, "B"), &sp_building_component);
    test_world_step(world, NULL, 1);
    assert_int_equal(sp_works_stats_of(world).sites, 0);
    sp_world_destroy(world);
}

TEST(every_style_is_solid_to_its_height_and_open_in_its_courtyard)
{
    static const char *const styles[] = {"HOUSE", "SHOP", "APARTMENTS", "OFFICE", "TOWER", "WAREHOUSE"};
    for (size_t i = 0; i < SP_COUNT(styles); i++) {
        sp_world *world = test_world_start(
            test_format("{'entities': [{'Camera': {}}, {'Building': {'Style': '%s', 'Height': 20, 'Roof': 'FLAT',"
                        "'Outline': [[-20, 20], [20, 20], [20, -20], [-20, -20]], 'Courtyards': [{'Outline': [[-3, "
                        "-3], [3, -3], [0, 3]]}]}}]}",
                        styles[i]));
        assert_between(top_at(world, -11, 9), 20, 23);
        assert_true(isnan(top_at(world, 0, 0)) && isnan(top_at(world, 20.5, 0)));
        sp_hit hit;
        assert_true(sp_physics_ray(world, (sp_vec3){0, 1, 30}, (sp_vec3){0, 1, 0}, (sp_filter){0}, &hit));
        assert_near(hit.point.z, 20, 1e-4);
        sp_world_destroy(world);
    }
}

static double area_of_triangles(const sp_region *region)
{
    sp_ring corners = {0};
    sp_region_triangulate(region, &corners);
    double area = 0;
    for (size_t i = 0; i < corners.count; i += 3) {
        assert_true(sp_ring_area(corners.items + i, 3) < 0); // They face up.
        area -= sp_ring_area(corners.items + i, 3);
    }
    sp_array_deinit(&corners);
    return area;
}

TEST(any_outline_is_covered_exactly_and_can_be_built_on)
{
    sp_random chance = sp_random_stream(1, "outlines");
    for (int round = 0; round < 200; round++) {
        sp_building building = sp_building_defaults;
        building.style = (sp_building_style)(round % 6);
        building.storeys = 1 + round % 17;
        building.variant = round;
        for (int i = 0; i < 3 + round % 12; i++) {
            double x = round % 2 ? sp_random_range(&chance, -20, 20) : 5.0 * (double)sp_random_below(&chance, 6);
            sp_array_push(&building.footprint.outline, (sp_vec2){x, 5.0 * (double)sp_random_below(&chance, 6)});
        }
        sp_region plan = sp_footprint_region(&building.footprint);
        assert_near(area_of_triangles(&plan), sp_region_area(&plan), 0.1);
        sp_shaper shaper = {0};
        sp_building_sketch(&building, NULL, &shaper);
        sp_model model = sp_shaper_finish(&shaper);
        assert_int_equal(model.parts.count, plan.count > 0);
        assert_between(sp_vec3_distance(model.bounds.min, model.bounds.max), 0, 150);
        sp_model_deinit(&model);
        sp_region_deinit(&plan);
        sp_array_deinit(&building.footprint.outline);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_site_changes_level_a_fixed_time_after_the_eye_moves_and_is_never_empty),
        cmocka_unit_test(what_a_body_is_about_to_touch_is_solid_however_far_the_eye_is),
        cmocka_unit_test(rebuilding_takes_no_more_models_as_it_goes_on),
        cmocka_unit_test(every_style_is_solid_to_its_height_and_open_in_its_courtyard),
        cmocka_unit_test(any_outline_is_covered_exactly_and_can_be_built_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
