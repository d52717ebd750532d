#include "support/world.h"

#include "app/features.h"
#include "city/layout.h"
#include "city/town.h"
#include "core/file.h"
#include "ecs/query.h"
#include "physics/physics.h"
#include "project/references.h"
#include "scene/transform.h"

typedef struct town {
    const char *root;
    sp_world *world;
} town;

/// As `sprawl play` would find it: written to a file and read back.
static town make_town(uint64_t seed)
{
    const char *root = test_folder();
    const char *path = test_format("%s/main.json", root);
    sp_world *built = sp_world_create(test_registry());
    sp_error err;
    assert_ok(sp_town_build(built, seed, root, &err), err);
    assert_ok(sp_scene_save(built, SP_SCENE_AUTHORED, path, &err), err);
    sp_world_destroy(built);

    sp_problems problems = {0};
    sp_world *world = sp_scene_load(test_registry(), path, &problems, &err);
    assert_ok(world, err);
    assert_int_equal(problems.warning_count, 0);
    sp_problems_deinit(&problems);
    sp_features_start(world);
    return (town){root, world};
}

static bool same_file(const town *a, const town *b, const char *name)
{
    sp_text first = {0};
    sp_text second = {0};
    sp_error err;
    assert_ok(sp_file_read(test_format("%s/%s", a->root, name), 1 << 24, &first, &err), err);
    assert_ok(sp_file_read(test_format("%s/%s", b->root, name), 1 << 24, &second, &err), err);
    bool same = first.length == second.length && memcmp(first.chars, second.chars, first.length) == 0;
    sp_text_deinit(&first);
    sp_text_deinit(&second);
    return same;
}

static sp_vec3 position_of(const town *made, const char *tag)
{
    return sp_transform_world_position(made->world, test_entity(made->world, tag));
}

TEST(the_same_seed_gives_the_same_bytes)
{
    town first = make_town(7);
    town second = make_town(7);
    assert_true(same_file(&first, &second, "main.json"));
    sp_names images = {0};
    sp_folder_find(first.root, "assets", ".png", &images);
    assert_true(images.count > 0);
    SP_EACH (char *, name, &images) {
        assert_true(same_file(&first, &second, *name));
    }
    sp_names_deinit(&images);
    sp_world_destroy(first.world);
    sp_world_destroy(second.world);
}

TEST(another_seed_gives_another_town_with_the_same_start)
{
    town towns[] = {make_town(1), make_town(UINT64_MAX)};
    assert_false(same_file(&towns[0], &towns[1], "main.json"));
    for (size_t i = 0; i < SP_COUNT(towns); i++) {
        assert_vec3_near(position_of(&towns[i], "Player"), -7.5, 0.15, -43, 1e-9);
        assert_vec3_near(position_of(&towns[i], "Taxi"), -4.85, 0, -31, 1e-9);
        sp_entities saved = {0};
        sp_node_list(towns[i].world, &saved);
        assert_between(saved.count, 1400, 2000); // More would be slow to draw without a GPU.
        sp_array_deinit(&saved);
        sp_world_destroy(towns[i].world);
    }
}

TEST(every_asset_and_reference_is_there)
{
    town made = make_town(1);
    sp_assets *assets = sp_assets_create(made.root, &(sp_primitive_settings){SP_DEFAULT_PRIMITIVE_VALUES});
    sp_problems problems = {0};
    sp_check_references(made.world, "main.json", made.root, assets, &problems);
    assert_int_equal(problems.error_count + problems.warning_count, 0);
    sp_problems_deinit(&problems);
    sp_assets_destroy(assets);
    sp_world_destroy(made.world);
}

TEST(everything_comes_to_rest_where_it_starts)
{
    typedef struct start {
        sp_entity entity;
        sp_vec3 position;
    } start;
    town made = make_town(2);
    SP_ARRAY(start) starts = {0};
    start player = {test_entity(made.world, "Player"), position_of(&made, "Player")};
    sp_array_push(&starts, player);
    for (sp_query q = SP_QUERY(made.world, &sp_rigid_body_component); sp_query_next(&q);) {
        start body = {q.entity, sp_transform_world_position(made.world, q.entity)};
        sp_array_push(&starts, body);
    }
    assert_true(starts.count > 10);
    test_world_step(made.world, NULL, 200);
    SP_EACH (const start, each, &starts) {
        sp_vec3 was = each->position;
        assert_vec3_near(sp_transform_world_position(made.world, each->entity), was.x, was.y, was.z, 0.03);
    }
    assert_int_equal(sp_physics_awake_count(made.world), 0);
    sp_array_deinit(&starts);
    sp_world_destroy(made.world);
}

static void check_lanes_are_clear(const sp_world *world)
{
    const double length = SP_TOWN_TO_EDGE - 0.2;
    const sp_shape avenue = {SP_SHAPE_BOX, {SP_TOWN_LANE_WIDTH, 2, length}};
    const sp_shape street = {SP_SHAPE_BOX, {length, 2, SP_TOWN_LANE_WIDTH}};
    for (int i = 0; i <= SP_TOWN_BLOCKS; i++) {
        double line = sp_town_street_line(i);
        assert_false(sp_physics_overlaps(world, avenue, (sp_vec3){line, 2.05, 0}, (sp_filter){0}));
        assert_false(sp_physics_overlaps(world, street, (sp_vec3){0, 2.05, line}, (sp_filter){0}));
        // Lower, the same box meets the road; so the two above were clear, and not merely unseen.
        assert_true(sp_physics_overlaps(world, avenue, (sp_vec3){line, 1.95, 0}, (sp_filter){0}));
    }
}

static void check_way_to_taxi_is_clear(const town *made)
{
    sp_vec3 from = sp_vec3_add_scaled(position_of(made, "Player"), SP_UP, 0.6);
    sp_vec3 to = sp_vec3_add_scaled(position_of(made, "Taxi"), SP_UP, 0.86);
    sp_shape body = {SP_SHAPE_SPHERE, {0.5, 0.5, 0.5}};
    sp_hit hit;
    assert_true(sp_physics_sweep(made->world, body, from, to, (sp_filter){.ignore_kinds = SP_BODY_WALKER}, &hit));
    assert_string_equal(sp_node_tag(made->world, hit.entity), "Taxi");
}

TEST(the_lanes_and_the_way_to_the_taxi_are_clear)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        town made = make_town(seed);
        check_lanes_are_clear(made.world);
        check_way_to_taxi_is_clear(&made);
        sp_world_destroy(made.world);
    }
}

TEST(a_taxi_at_full_throttle_stays_in_the_town)
{
    town made = make_town(1);
    test_set(made.world, "Taxi", "Transform.Position", "[-1.8, 0, -31]");
    test_set(made.world, "Taxi", "Vehicle.UseKeyboardInput", "true");
    test_world_step(made.world, &(sp_input){.actions[SP_ACTION_THROTTLE] = 1}, 12 * SP_TICKS_PER_SECOND);
    sp_vec3 end = position_of(&made, "Taxi");
    assert_between(end.z, SP_TOWN_TO_EDGE - 10, SP_TOWN_TO_EDGE + SP_TOWN_PAVEMENT_WIDTH);
    assert_between(end.y, -0.1, 2);
    sp_world_destroy(made.world);
}

TEST(a_folder_that_cannot_be_made_is_named)
{
    const char *root = test_folder();
    test_write(root, "assets", "a file in the way");
    sp_world *world = sp_world_create(test_registry());
    sp_error err;
    assert_false(sp_town_build(world, 1, root, &err));
    assert_contains(err.message, "assets");
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_seed_gives_the_same_bytes),
        cmocka_unit_test(another_seed_gives_another_town_with_the_same_start),
        cmocka_unit_test(every_asset_and_reference_is_there),
        cmocka_unit_test(everything_comes_to_rest_where_it_starts),
        cmocka_unit_test(the_lanes_and_the_way_to_the_taxi_are_clear),
        cmocka_unit_test(a_taxi_at_full_throttle_stays_in_the_town),
        cmocka_unit_test(a_folder_that_cannot_be_made_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
