#include "support/cells.h"

#include "ecs/query.h"
#include "physics/body.h"
#include "scene/mesh.h"
#include "scene/transform.h"

static sp_vec3 position_of(const sp_game *game, const char *tag)
{
    return sp_transform_world_position(game->world, test_entity(game->world, tag));
}

static void put(sp_game *game, const char *tag, sp_vec3 position)
{
    sp_transform_set_world_position(game->world, test_entity(game->world, tag), position);
}

static bool skyline_shows(const sp_world *world, int cell)
{
    for (sp_query q = SP_QUERY(world, &sp_mesh_component, &sp_node_component); sp_query_next(&q);) {
        if (strcmp(sp_node_tag(world, q.entity), "Skyline") == 0 &&
            sp_transform_world_position(world, q.entity).x == 250 * cell + 125) {
            return true;
        }
    }
    return false;
}

TEST(saving_puts_each_streamed_tree_in_its_cell)
{
    const char *root = test_strip("", "");
    assert_null(strstr(test_read(test_format("%s/scene.json", root)), "Floor"));
    const char *cell = test_read(test_format("%s/scene.cells/3_0.json", root));
    assert_contains(cell, "Tower3");
    assert_contains(cell, "Crate3");
    assert_null(strstr(cell, "Crate4"));
}

TEST(only_near_cells_are_loaded_and_only_near_bodies_are_awake)
{
    sp_game *game = test_game_start(test_strip("", ""));
    assert_true(test_is_loaded(game->world, "Tower2"));
    assert_false(test_is_loaded(game->world, "Tower3"));
    assert_false(sp_has(game->world, test_entity(game->world, "Car0"), &sp_dormant_component));
    assert_true(sp_has(game->world, test_entity(game->world, "Car1"), &sp_dormant_component));
    test_game_step(game, 60);
    assert_vec3_near(position_of(game, "Car1"), 375, 0.9, 150, 0);
    sp_game_destroy(game);
}

TEST(cells_that_were_only_passed_through_cost_nothing)
{
    sp_game *game = test_game_start(test_strip("", ""));
    test_game_step(game, 60);
    size_t entities = sp_world_entity_count(game->world);
    test_fly(game, 2875);
    assert_false(test_is_loaded(game->world, "Floor0"));
    assert_true(test_is_loaded(game->world, "Floor11"));
    sp_stream_stats stats = sp_stream_stats_of(game->world);
    assert_int_equal(stats.loads, TEST_STRIP_CELLS);
    assert_int_equal(stats.changed, 0);
    assert_int_equal(stats.kept_trees, 0);
    assert_int_equal(sp_world_entity_count(game->world), entities);
    sp_game_destroy(game);
}

static void change_first_cells(sp_game *game)
{
    put(game, "Crate0", (sp_vec3){100, 0.5, 100});
    put(game, "Crate1", (sp_vec3){2600, 0.5, 100});
    sp_world_delete_entity(game->world, test_entity(game->world, "Tower0"));
    sp_world_delete_entity(game->world, test_entity(game->world, "Car1"));
    test_set(game->world, "Car0", "Vehicle.Damage", "0.5");
    sp_entity flag = sp_node_spawn(game->world, "Flag");
    sp_add(game->world, flag, &sp_streamed_component, NULL);
    put(game, "Flag", (sp_vec3){-20, 0, 20});
    test_game_step(game, 10);
}

static void check_changes_from_afar(sp_game *game)
{
    assert_false(test_is_loaded(game->world, "Crate0"));
    assert_false(test_is_loaded(game->world, "Flag"));
    assert_vec3_near(position_of(game, "Crate1"), 2600, 0.5, 100, 0.02);
    test_jump(game, 125);
    test_game_step(game, 30);
    assert_vec3_near(position_of(game, "Crate0"), 100, 0.5, 100, 0.02);
    assert_vec3_near(position_of(game, "Flag"), -20, 0, 20, 0);
    assert_string_equal(test_get(game->world, "Car0", "Vehicle.Damage"), "0.5");
    assert_true(test_is_loaded(game->world, "Floor0"));
    assert_false(test_is_loaded(game->world, "Tower0"));
    assert_false(test_is_loaded(game->world, "Car1"));
    assert_false(test_is_loaded(game->world, "Crate1"));
}

TEST(what_changed_is_still_so_on_return)
{
    sp_game *game = test_game_start(test_strip("", ""));
    change_first_cells(game);
    test_fly(game, 2600);
    check_changes_from_afar(game);
    sp_game_destroy(game);
}

TEST(a_dump_holds_what_changed_in_cells_that_are_away)
{
    const char *root = test_strip("", "");
    sp_game *game = test_game_start(root);
    change_first_cells(game);
    test_jump(game, 2600);
    const char *dump = test_format("%s/dump.json", root);
    sp_error err;
    assert_ok(sp_game_dump(game, dump, &err), err);
    sp_game_destroy(game);
    assert_null(strstr(test_read(dump), root));
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = dump;
    game = sp_game_create(&desc, &err);
    assert_ok(game, err);
    check_changes_from_afar(game);
    sp_game_destroy(game);
}

TEST(a_car_that_is_driven_to_another_cell_stays_under_its_driver_and_then_there)
{
    sp_game *game = test_game_start(test_strip("", "{'tag': 'Driver', 'GtaCharacter': {}, 'Seated': {'Vehicle': 'd00'},"
                                                   " 'Transform': {'Position': [125, 0, 148]}},"));
    for (int tick = 0; position_of(game, "Car0").x < 1400; tick++) { // The view stays behind.
        assert_true(tick < 3000);
        test_set(game->world, "Car0", "RigidBody.Velocity", "[69, 0, 0]");
        sp_game_step(game);
        assert_between(position_of(game, "Car0").y, 0.3, 1.5);
        put(game, "Car0", (sp_vec3){position_of(game, "Car0").x, position_of(game, "Car0").y, 170});
    }
    test_set(game->world, "Car0", "RigidBody.Velocity", "[0, 0, 0]");
    sp_world_delete_entity(game->world, test_entity(game->world, "Driver"));
    test_game_step(game, 90);
    assert_false(test_is_loaded(game->world, "Car0"));
    assert_int_equal(sp_stream_stats_of(game->world).kept_trees, 1);
    test_jump(game, 1400);
    test_game_step(game, 60);
    assert_vec3_near(position_of(game, "Car0"), 1401, 0.9, 170, 2);
    assert_string_equal(test_log(), "");
    sp_game_destroy(game);
}

TEST(lua_components_and_references_come_back_with_their_cell)
{
    const char *root = test_cells("{'entities': [{'tag': 'Eye', 'Camera': {}},"
                                  "{'id': 'b1', 'tag': 'Till', 'Streamed': {}, 'Till': {'Cash': 5}}]}");
    test_write(root, TEST_COMPONENTS "Till.lua",
               "Visits = 0\nRegisterComponent({name = 'Till', fields = {{name = 'Cash', type = 'int'}},"
               " onAdd = function() Visits = Visits + 1 end})");
    sp_game *game = test_game_start(root);
    assert_string_equal(test_game_run(game, "Till = Entity.FindByTag('Till'); assert(Visits == 1)"), "");
    test_set(game->world, "Till", "Till.Cash", "9");
    test_jump(game, 3000);
    assert_string_equal(test_game_run(game, "assert(not Entity.IsValid(Till))"), "");
    test_jump(game, 0);
    sp_game_step(game);
    assert_string_equal(test_game_run(game, "assert(Entity.IsValid(Till) and Visits == 2)"), "");
    assert_string_equal(test_get(game->world, "Till", "Till.Cash"), "9");
    sp_game_destroy(game);
}

TEST(another_scene_brings_its_own_cells_and_forgets_the_changes)
{
    const char *root = test_strip("", "");
    test_write(root, "plain.json", test_json("{'entities': [{'tag': 'Eye', 'Camera': {}}]}"));
    sp_game *game = test_game_start(root);
    change_first_cells(game);
    sp_error err;
    assert_ok(sp_game_load_scene(game, "plain.json", &err), err);
    test_game_step(game, 60);
    assert_int_equal(sp_world_entity_count(game->world), 1);
    assert_ok(sp_game_load_scene(game, "scene.json", &err), err);
    sp_game_step(game);
    assert_true(test_is_loaded(game->world, "Tower0"));
    assert_vec3_near(position_of(game, "Crate0"), 125, 0.5, 140, 0.01);
    sp_game_destroy(game);
}

TEST(a_broken_cell_is_reported_once_and_the_rest_goes_on)
{
    const char *root = test_strip("", "");
    test_write(root, "scene.cells/1_0.json", "{\"entities\": [");
    sp_game *game = test_game_start(root);
    test_jump(game, 2800);
    test_jump(game, 125);
    const char *first = strstr(test_log(), "1_0.json");
    assert_present(first);
    assert_null(strstr(first + 1, "1_0.json"));
    assert_true(test_is_loaded(game->world, "Floor2"));
    sp_game_destroy(game);
}

TEST(rows_of_a_cell_need_neither_ids_nor_an_order)
{
    const char *root = test_strip("", "");
    test_write(root, "scene.cells/0_1.json",
               test_json("{'entities': [{'tag': 'Hat', 'parent': 7}, {'tag': 'Post', 'id': 7, 'Transform': {'Position':"
                         " [9, 0, 300]}}, {'tag': 'Bin', 'Transform': {'Position': [1, 0, 260]}}]}"));
    sp_game *game = test_game_start(root);
    assert_vec3_near(position_of(game, "Hat"), 9, 0, 300, 0);
    assert_true(test_is_loaded(game->world, "Bin"));
    test_jump(game, 2800);
    assert_false(test_is_loaded(game->world, "Bin"));
    assert_int_equal(sp_stream_stats_of(game->world).kept_trees, 0);
    sp_game_destroy(game);
}

TEST(prefabs_in_cells_load_show_from_afar_and_keep_their_changes)
{
    const char *root = test_strip("", "");
    test_write(root, "shed.json",
               test_json("{'entities': [{'id': 1}, {'id': 2, 'tag': 'Wall', 'parent': 1, 'Mesh': {},"
                         " 'Transform': {'Scale': [9, 9, 1]}}]}"));
    test_write(root, "scene.cells/20_0.json",
               test_json("{'entities': [{'id': 'e1', 'Prefab': {'FilePath': 'shed.json'}, 'Transform': {'Position':"
                         " [5100, 0, 9]}}, {'tag': 'Sign', 'parent': 'e1/2'}]}"));
    sp_game *game = test_game_start(root);
    test_jump(game, 5000);
    assert_near(position_of(game, "Sign").x, 5100, 0);
    test_jump(game, 4000);
    assert_int_equal(sp_stream_stats_of(game->world).kept_trees, 0);
    assert_true(skyline_shows(game->world, 20));
    test_jump(game, 5000);
    put(game, "Wall", (sp_vec3){5105, 0, 9});
    test_jump(game, 4000);
    test_jump(game, 5000);
    assert_near(position_of(game, "Sign").x, 5105, 0);
    assert_string_equal(test_log(), "");
    sp_game_destroy(game);
}

TEST(the_budget_leaves_out_the_furthest_cells)
{
    sp_text scene = {0};
    sp_text_append(&scene, "{'streaming': {'MemoryBudget': 1, 'LoadDistance': 3000}, 'entities': [");
    for (int i = 0; i < 2000; i++) {
        sp_text_printf(&scene, "{'tag': 'T%d', 'Streamed': {}, 'Transform': {'Position': [%d, 0, 9]}},", i, i);
    }
    sp_text_append(&scene, "{'tag': 'Eye', 'Camera': {}}]}");
    sp_game *game = test_game_start(test_cells(scene.chars));
    test_game_step(game, 300);
    sp_stream_stats settled = sp_stream_stats_of(game->world);
    assert_in_range(settled.bytes, settled.budget / 2, settled.budget);
    assert_true(test_is_loaded(game->world, "T300"));
    assert_false(test_is_loaded(game->world, "T1500"));
    test_game_step(game, 120);
    assert_int_equal(sp_stream_stats_of(game->world).loads, settled.loads);
    sp_text_deinit(&scene);
    sp_game_destroy(game);
}

TEST(a_tower_or_its_stand_in_shows_in_every_tick)
{
    sp_game *game = test_game_start(test_strip("", ""));
    assert_int_equal(sp_stream_stats_of(game->world).skylines, TEST_STRIP_CELLS - 3);
    for (int x = 125; x < 1500; x += 2) {
        test_jump(game, x);
        for (int cell = 0; cell < 8; cell++) {
            char tag[32];
            snprintf(tag, sizeof tag, "Tower%d", cell);
            assert_true(test_is_loaded(game->world, tag) || skyline_shows(game->world, cell));
        }
    }
    assert_false(skyline_shows(game->world, 6));
    sp_game_destroy(game);
}

TEST(a_large_model_shows_from_afar_and_a_small_one_does_not)
{
    const char *root =
        test_cells("{'entities': [{'Camera': {}},"
                   "{'Streamed': {}, 'Mesh': {'FilePath': 'a.obj'}, 'Transform': {'Position': [1000, 0, 9]}},"
                   "{'Streamed': {}, 'Mesh': {'FilePath': 'a.obj'}, 'Transform': {'Position': [1250, 0, 9],"
                   " 'Scale': [0.1, 0.1, 0.1]}}]}");
    test_write(root, "a.obj", "v 0 0 0\nv 9 0 0\nv 0 9 9\nf 1 2 3\n");
    sp_game *game = test_game_start(root);
    assert_true(skyline_shows(game->world, 4));
    assert_false(skyline_shows(game->world, 5));
    sp_game_destroy(game);
}

TEST(the_skyline_follows_what_has_changed)
{
    sp_game *game = test_game_start(test_strip("", ""));
    sp_world_delete_entity(game->world, test_entity(game->world, "Tower0"));
    test_fly(game, 1200);
    assert_false(skyline_shows(game->world, 0));
    assert_true(skyline_shows(game->world, 1));
    sp_game_destroy(game);
}

TEST(jointed_and_compound_bodies_and_people_rest_and_wake_whole)
{
    sp_game *game = test_game_start(test_cells(
        "{'entities': [{'tag': 'Eye', 'Camera': {}},"
        "{'id': 1, 'Streamed': {}, 'Transform': {'Position': [300, -1, 125]}, 'BoxCollider': {'Size': [40, 1, 40]}},"
        "{'id': 2, 'tag': 'Bob', 'parent': 1, 'Transform': {'Position': [0, 6, 0]}, 'RigidBody': {},"
        " 'SphereCollider': {}, 'BallJoint': {'Anchor': [0, 2, 0]}},"
        "{'tag': 'Link', 'parent': 1, 'Transform': {'Position': [0, 4, 0]}, 'RigidBody': {}, 'SphereCollider': {},"
        " 'FixedJoint': {'ConnectedBody': 2}},"
        "{'id': 3, 'tag': 'Table', 'parent': 1, 'Transform': {'Position': [9, 4, 0]}, 'RigidBody': {}},"
        "{'parent': 3, 'Transform': {'Position': [0, -1, 0]}, 'BoxCollider': {}},"
        "{'tag': 'Walker', 'parent': 1, 'Transform': {'Position': [-9, 3, 0]}, 'GtaCharacter': {}}]}"));
    for (int visit = 0; visit < 2; visit++) {
        test_game_step(game, 60);
        assert_near(position_of(game, "Table").y, visit == 0 ? 3 : 1.5, 0.05);
        assert_near(position_of(game, "Walker").y, visit == 0 ? 2 : 0, 0.05);
        sp_physics_hit hit;
        sp_physics_raycast(game->world, (sp_vec3){309, 9, 125}, (sp_vec3){309, -9, 125}, (sp_physics_ignore){0}, &hit,
                           NULL);
        assert_near(hit.point.y, 0, 0.05);
        test_jump(game, 280);
        test_game_step(game, 120);
        assert_vec3_near(position_of(game, "Bob"), 300, 5, 125, 0.05);
        assert_vec3_near(position_of(game, "Link"), 300, 3, 125, 0.05);
        assert_near(position_of(game, "Table").y, 1.5, 0.05);
        assert_near(position_of(game, "Walker").y, 0, 0.05);
        test_jump(game, 0);
    }
    assert_string_equal(test_log(), "");
    sp_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_puts_each_streamed_tree_in_its_cell),
        cmocka_unit_test(only_near_cells_are_loaded_and_only_near_bodies_are_awake),
        cmocka_unit_test(cells_that_were_only_passed_through_cost_nothing),
        cmocka_unit_test(what_changed_is_still_so_on_return),
        cmocka_unit_test(a_dump_holds_what_changed_in_cells_that_are_away),
        cmocka_unit_test(a_car_that_is_driven_to_another_cell_stays_under_its_driver_and_then_there),
        cmocka_unit_test(lua_components_and_references_come_back_with_their_cell),
        cmocka_unit_test(another_scene_brings_its_own_cells_and_forgets_the_changes),
        cmocka_unit_test(a_broken_cell_is_reported_once_and_the_rest_goes_on),
        cmocka_unit_test(rows_of_a_cell_need_neither_ids_nor_an_order),
        cmocka_unit_test(prefabs_in_cells_load_show_from_afar_and_keep_their_changes),
        cmocka_unit_test(the_budget_leaves_out_the_furthest_cells),
        cmocka_unit_test(a_tower_or_its_stand_in_shows_in_every_tick),
        cmocka_unit_test(a_large_model_shows_from_afar_and_a_small_one_does_not),
        cmocka_unit_test(the_skyline_follows_what_has_changed),
        cmocka_unit_test(jointed_and_compound_bodies_and_people_rest_and_wake_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
