/// Scenes that are cut into cells.
#pragma once

#include "stream/stream.h"
#include "support/game.h"

enum {
    TEST_STRIP_CELLS = 12,
};

/// A folder whose scene.json has a row of cells along X, from 0 to 3 km. Cell N has a floor "FloorN" whose top is at
/// 0, with a child "TowerN", and the roots "CrateN" and "CarN". The scene's own are a camera "Eye", and `own`.
/// `sections` and `own` are written with ' for ", and each item of them ends in a comma.
const char *test_strip(const char *sections, const char *own);

/// Writes a scene, given with ' for ", as scene.json and its cells in a new folder.
const char *test_cells(const char *scene);

bool test_is_loaded(const sp_world *world, const char *tag);

/// Moves "Eye" along X at 250 km/h, and then waits for the cells.
void test_fly(sp_game *game, double x);

/// Puts "Eye" there in one tick.
void test_jump(sp_game *game, double x);
