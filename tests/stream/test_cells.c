#include "support/cells.h"

#include "core/file.h"
#include "physics/body.h"
#include "scene/transform.h"

static sp_vec3 position_of(const sp_game *game, const char *tag)
{
    return sp_transform_world_position(game->world, test_entity(game->world, tag));
}

static void put(sp_game *game, const char *tag, sp_vec3 position)
{
    sp_transform_set_world_position(game->world, test_entity(game->world, tag), position);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_puts_each_streamed_tree_in_its_cell),
        cmocka_unit_test(only_near_cells_are_loaded_and_only_near_bodies_are_awake),
        cmocka_unit_test(cells_that_were_only_passed_through_cost_nothing),
        cmocka_unit_test(what_changed_is_still_so_on_return),
        cmocka_unit_test(a_dump_holds_what_changed_in_cells_that_are_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
