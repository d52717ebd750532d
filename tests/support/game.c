#include "support/game.h"

#include "app/loop.h"

const char *test_project(const char *scene)
{
    const char *root = test_folder();
    test_write(root, "scene.json", test_json(scene ? scene : "{'entities': []}"));
    return root;
}

sp_game *test_game_start(const char *root)
{
    test_log_capture();
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = test_format("%s/scene.json", root);
    sp_error err;
    sp_game *game = sp_game_create(&desc, &err);
    assert_ok(game, err);
    return game;
}

void test_game_step(sp_game *game, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        sp_game_step(game);
    }
}

const char *test_game_run(sp_game *game, const char *lua)
{
    sp_loop loop = {.game = game, .tick_limit = 36000, .script = test_write(game->project->root, "main.lua", lua)};
    sp_error err;
    assert_ok(sp_loop_run(&loop, &err), err);
    assert_int_not_equal(sp_scripts_main_state(game->scripts), SP_SCRIPT_RUNNING);
    return test_format("%s", sp_or_empty(sp_scripts_first_error(game->scripts)));
}

const char *test_lua(const char *scene, const char *lua)
{
    sp_game *game = test_game_start(test_project(scene));
    const char *error = test_game_run(game, lua);
    sp_game_destroy(game);
    return error;
}
