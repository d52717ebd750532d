#include "support/game.h"

#include "core/file.h"

#define COUNTER TEST_COMPONENTS "Counter.lua"

static const char *counter(int version, const char *fields, const char *more)
{
    return test_format(
        "RegisterComponent({name = 'Counter', fields = {{name = 'Rings', type = 'int'}, %s},\n"
        "    onAdd = function(e, state) Adds = (Adds or 0) + 1 state.kept = true end, onUpdate = 'Tick'})\n"
        "function Tick(_, _, state) assert(state.kept) Version = %d Events.Emit('Bell') end\n"
        "Events.On('Bell', function()\n"
        "    local view = Entity.Get(Entity.FindByTag('A'), 'Counter')\n"
        "    view.Rings = view.Rings + 1\n"
        "end)\n"
        "%s",
        fields, version, more);
}

static void change(sp_game *game, const char *name, const char *lua)
{
    test_write(game->project->root, name, lua);
    assert_int_equal(sp_game_reload_scripts(game), 1);
    assert_int_equal(sp_game_reload_scripts(game), 0);
}

static sp_game *start(const char *values, const char *lua)
{
    const char *root = test_project(test_format("{'entities': [{'tag': 'A', 'Counter': %s}]}", values));
    test_write(root, COUNTER, lua);
    return test_game_start(root);
}

static void assert_holds(sp_game *game, const char *condition)
{
    test_game_run(game, test_format("assert(%s)", condition));
    assert_int_equal(sp_scripts_main_state(game->scripts), SP_SCRIPT_RETURNED);
}

TEST(after_ten_reloads_with_a_syntax_error_and_an_endless_loop_one_handler_fires_and_values_survive)
{
    sp_game *game = start("{'Rings': 100}", counter(0, "", ""));
    assert_holds(game, "rawset(_G, 'View', Entity.Get(Entity.FindByTag('A'), 'Counter'))");
    for (int version = 1; version <= 10; version++) {
        const char *fault = version == 4 ? "if then" : "";
        change(game, COUNTER, counter(version, "", version == 7 ? "while true do end" : fault));
        test_game_step(game, 1);
        int running = version == 4 || version == 7 ? version - 1 : version;
        assert_holds(game, test_format("Version == %d and Adds == 1 and View.Rings == %d", running, 100 + version));
    }
    assert_contains(test_log(), "Counter.lua:8: unexpected symbol near 'then'");
    assert_contains(test_log(), "Counter.lua:8: cut off after");
    sp_game_destroy(game);
}

TEST(fields_may_come_go_and_come_back)
{
    const char *name = "{name = 'Name', type = 'string'}";
    sp_game *game =
        start("{'Name': 'Ada', 'Size': 50}", counter(0, test_format("%s, {name = 'Size', type = 'int'}", name), ""));
    change(game, COUNTER, counter(1, "{name = 'New', type = 'vec2'}, {name = 'Size', type = 'int', max = 9}", ""));
    assert_string_equal(test_get(game->world, "A", "Counter"),
                        test_json("{'Enabled': true, 'Rings': 0, 'New': [0, 0], 'Size': 0}"));
    assert_contains(test_log(), "Counter.Size is 50; it must be at most 9");
    change(game, COUNTER, counter(2, name, ""));
    assert_string_equal(test_get(game->world, "A", "Counter.Name"), "\"Ada\"");
    sp_game_destroy(game);
}

TEST(a_deleted_components_values_are_kept_until_it_returns)
{
    sp_game *game = start("{}", counter(0, "", ""));
    test_game_step(game, 3);
    sp_file_remove_tree(test_format("%s/" COUNTER, game->project->root));
    assert_int_equal(sp_game_reload_scripts(game), 1);
    test_game_step(game, 3);
    assert_false(sp_entity_has(game->world, test_entity(game->world, "A"), "Counter"));
    assert_contains(test_world_text(game->world, SP_SCENE_AUTHORED), "\"Counter\": {\"Rings\": 3}");

    change(game, COUNTER, counter(1, "", ""));
    test_game_step(game, 1);
    assert_string_equal(test_get(game->world, "A", "Counter.Rings"), "4");
    sp_game_destroy(game);
}

TEST(a_script_that_was_broken_from_the_start_runs_once_it_is_mended)
{
    sp_game *game = start("{'Rings': 7}", "RegisterComponent({");
    change(game, COUNTER, counter(1, "", ""));
    test_game_step(game, 1);
    assert_string_equal(test_get(game->world, "A", "Counter.Rings"), "8");
    sp_game_destroy(game);
}

TEST(what_on_add_started_goes_on_once_an_error_is_mended)
{
    const char *lua = "RegisterComponent({name = 'Counter', onUpdate = function() %s end, onAdd = function()\n"
                      "    Events.On('Bell', function() Heard = true end) WaitTicks(5) Woke = true end})";
    sp_game *game = start("{}", test_format(lua, "error()"));
    test_game_step(game, 130);
    assert_holds(game, "not Woke");
    change(game, COUNTER, test_format(lua, "Events.Emit('Bell')"));
    test_game_step(game, 1);
    assert_holds(game, "Heard and Woke");
    sp_game_destroy(game);
}

TEST(a_file_is_tried_again_when_the_module_or_the_name_that_it_lacked_comes)
{
    sp_game *game = start("{'Rings': 7}", counter(0, "", ""));
    change(game, TEST_COMPONENTS "A.lua", test_format("require('later') %s", counter(1, "", "")));
    change(game, "scripts/later.lua", "");
    change(game, COUNTER, "");
    test_game_step(game, 1);
    assert_holds(game, "Version == 1");
    assert_string_equal(test_get(game->world, "A", "Counter.Rings"), "8");
    sp_game_destroy(game);
}

TEST(a_changed_module_reaches_those_that_require_it)
{
    const char *root = test_project(NULL);
    test_write(root, "scripts/tuning.lua", "return 1");
    test_write(root, TEST_SYSTEMS "Use.lua",
               "local n = require('tuning') RegisterSystem({name = 'Use', onUpdate = function() Seen = n end})");
    sp_game *game = test_game_start(root);
    const char *const versions[][2] = {{"return 2", "Seen == 2"}, {"return (", "Seen == 2"}, {"return 3", "Seen == 3"}};
    for (size_t i = 0; i < SP_COUNT(versions); i++) {
        change(game, "scripts/tuning.lua", versions[i][0]);
        test_game_step(game, 1);
        assert_holds(game, versions[i][1]);
    }
    sp_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            after_ten_reloads_with_a_syntax_error_and_an_endless_loop_one_handler_fires_and_values_survive),
        cmocka_unit_test(fields_may_come_go_and_come_back),
        cmocka_unit_test(a_deleted_components_values_are_kept_until_it_returns),
        cmocka_unit_test(a_script_that_was_broken_from_the_start_runs_once_it_is_mended),
        cmocka_unit_test(what_on_add_started_goes_on_once_an_error_is_mended),
        cmocka_unit_test(a_file_is_tried_again_when_the_module_or_the_name_that_it_lacked_comes),
        cmocka_unit_test(a_changed_module_reaches_those_that_require_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
