/// Whole games, with their Lua, in a folder of their own. Log lines go to test_log().
#pragma once

#include "app/game.h"
#include "support/world.h"

#include <sprawl/sprawl.h>

#define TEST_COMPONENTS "assets/lua_pipeline/components/"
#define TEST_SYSTEMS "assets/lua_pipeline/systems/"

/// A new folder that holds scene.json, written with ' for ". NULL gives a scene with no entities.
const char *test_project(const char *scene);

/// Starts the folder's scene.json, which must load.
sp_game *test_game_start(const char *root);

void test_game_step(sp_game *game, int ticks);

/// Runs Lua as the game's main script until it ends. Returns the first line of the first error; "" if there was none.
const char *test_game_run(sp_game *game, const char *lua);

/// The same in a new game with that scene.
const char *test_lua(const char *scene, const char *lua);

#define assert_lua(scene, lua) assert_string_equal(test_lua(scene, lua), "")
