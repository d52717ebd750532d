// What open worlds are known to get wrong.
#include "support/cells.h"

#include "scene/transform.h"
#include "support/program.h"

#define CAR "{'tag': 'Mine', 'Vehicle': {}, 'Transform': {'Position': [20, 0.9, 200], 'Rotation': [0, 90, 0]}},"
#define WALKER "{'tag': 'Walker', 'GtaCharacter': {}, 'Transform': {'Position': [20, 0, 180]}},"

static sp_vec3 position_of(const sp_game *game, const char *tag)
{
    return sp_transform_world_position(game->world, test_entity(game->world, tag));
}

static void drive(sp_game *game, double to)
{
    while (position_of(game, "Mine").x < to) {
        test_set(game->world, "Mine", "RigidBody.Velocity", "[69.5, 0, 0]");
        test_jump(game, position_of(game, "Mine").x);
        assert_between(position_of(game, "Mine").y, 0.3, 1.5);
    }
}

TEST(nothing_falls_through_cells_that_are_two_seconds_late)
{
    sp_game *game = test_game_start(test_strip("", CAR WALKER));
    sp_stream_delay_reads(game->world, 2);
    drive(game, 500);
    sp_transform_set_world_position(game->world, test_entity(game->world, "Walker"), (sp_vec3){2990, 0, 180});
    test_game_step(game, 20);
    assert_near(position_of(game, "Walker").y, 0, 0.02);
    sp_game_destroy(game);
}

TEST(nothing_falls_through_in_a_hundred_teleports)
{
    sp_game *game = test_game_start(test_strip("'streaming': {'LoadDistance': 50},", CAR WALKER));
    sp_stream_delay_reads(game->world, 0.005);
    sp_random random = sp_random_stream(1, "teleports");
    for (int i = 0; i < 100; i++) {
        double x = sp_random_range(&random, 10, 2990);
        sp_transform_set_world_position(game->world, test_entity(game->world, "Walker"), (sp_vec3){x, 0, 180});
        sp_transform_set_world_position(game->world, test_entity(game->world, "Mine"), (sp_vec3){3000 - x, 0.9, 200});
        test_jump(game, i % 2 ? x : 125);
        test_game_step(game, 10);
        assert_near(position_of(game, "Walker").y, 0, 0.02);
        assert_between(position_of(game, "Mine").y, 0.5, 1.5);
    }
    sp_error err;
    assert_ok(sp_stream_load_all(game->world, &err), err);
    for (int cell = 0; cell < TEST_STRIP_CELLS; cell++) {
        assert_near(position_of(game, test_format("Crate%d", cell)).y, 0.5, 0.02);
    }
    sp_game_destroy(game);
}

static const char *dump_after_drive(const char *root, int threads, double delay)
{
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = test_format("%s/scene.json", root);
    desc.threads = threads;
    sp_error err;
    sp_game *game = sp_game_create(&desc, &err);
    assert_ok(game, err);
    sp_stream_delay_reads(game->world, delay);
    sp_transform_set_world_position(game->world, test_entity(game->world, "Crate1"), (sp_vec3){300, 0.5, 100});
    sp_text dumps = {0};
    for (int x = 100; x <= 1300; x += 30) {
        drive(game, x);
        sp_text_printf(&dumps, "%zu ", sp_world_entity_count(game->world));
    }
    const char *dump = test_format("%s%s", dumps.chars, test_world_text(game->world, SP_SCENE_SNAPSHOT));
    sp_text_deinit(&dumps);
    sp_game_destroy(game);
    return dump;
}

TEST(the_world_depends_on_neither_threads_nor_slow_reads)
{
    const char *root = test_strip("", CAR);
    assert_string_equal(dump_after_drive(root, 1, 0), dump_after_drive(root, 4, 0.2));
}

TEST(check_reads_every_cell)
{
    const char *root = test_strip("", "{'RigidBody': {}, 'FixedJoint': {'ConnectedBody': 'c11'}},");
    const char *scene = test_format("%s/scene.json", root);
    test_result result = SPRAWL("check", scene);
    assert_status(result, 0);
    assert_contains(result.out, "0 errors, 0 warnings");
    test_write(root, "scene.cells/7_0.json", "{");
    test_write(root, "scene.cells/8_0.json", test_json("{'entities': [\n{'RigidBody': {'Mass': -1}}]}"));
    test_write(root, "scene.cells/9_0.json", test_json("{'entities': [{'id': 'c00'}, {'tag': 'Stray'}]}"));
    result = SPRAWL("check", scene);
    assert_status(result, 1);
    assert_contains(result.err, "7_0.json:1");
    assert_contains(result.err, "8_0.json:2");
    assert_contains(result.err, "has the id 0000000000000c00 already");
    assert_contains(result.err, "\"Stray\" lies in the cell 0_0");
}

TEST(convert_takes_the_cells_along_and_gives_the_same_bytes)
{
    const char *root = test_strip("", "");
    const char *scene = test_format("%s/scene.json", root);
    assert_status(SPRAWL("convert", scene, test_format("%s/copy.json", root)), 0);
    assert_status(RUN("diff", "-r", test_format("%s/scene.cells", root), test_format("%s/copy.cells", root)), 0);
    assert_string_equal(test_read(scene), test_read(test_format("%s/copy.json", root)));
    assert_status(SPRAWL("convert", scene, test_format("%s/whole.storm_scene", root)), 0);
    assert_contains(test_read(test_format("%s/whole.storm_scene", root)), "Tower11");
    test_write(root, "scene.cells/7_0.json", "{");
    assert_status(SPRAWL("convert", scene, scene), 1);
    assert_string_equal(test_read(test_format("%s/scene.cells/7_0.json", root)), "{");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_falls_through_cells_that_are_two_seconds_late),
        cmocka_unit_test(nothing_falls_through_in_a_hundred_teleports),
        cmocka_unit_test(the_world_depends_on_neither_threads_nor_slow_reads),
        cmocka_unit_test(check_reads_every_cell),
        cmocka_unit_test(convert_takes_the_cells_along_and_gives_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
