/// A small made-up town for tests of the population: one street with a sidewalk, homes on it and places to work.
#pragma once

#include "ecs/query.h"
#include "game/population/population.h"
#include "scene/transform.h"
#include "support/game.h"

#define TEST_FLOOR "{'tag': 'Floor', 'Transform': {'Position': [0, -1, 0]}, 'BoxCollider': {'Size': [3000, 1, 3000]}}"

/// Two long sides, 20 m apart, joined at their ends.
#define TEST_SIDEWALKS                                                                                                 \
    "{'tag': 'Walk', 'Sidewalk': {'Segments': [{'Points': [[-120, 0, -10], [120, 0, -10]]},"                           \
    "{'Points': [[-120, 0, 10], [120, 0, 10]]}, {'Points': [[-120, 0, -10], [-120, 0, 10]]},"                          \
    "{'Points': [[0, 0, -10], [0, 0, 10]], 'IsCrossing': true}, {'Points': [[120, 0, -10], [120, 0, 10]]}]}}"

#define TEST_PLAYER                                                                                                    \
    "{'tag': 'Player', 'Transform': {'Position': [4, 0, 0], 'Rotation': [0, 90, 0]}, 'ThirdPersonController': {}}"

/// What scripts in these tests share.
#define TEST_LUA_HELPERS                                                                                               \
    "local player = Entity.FindByTag('Player')\n"                                                                      \
    "local function at(e) return Math.Vec3(Entity.GetPosition(e)) end\n"                                               \
    "local function apart(a, b) return math.sqrt((a.x - b.x) ^ 2 + (a.z - b.z) ^ 2) end\n"                             \
    "local function go(p) Entity.SetPosition(player, p.x, p.y, p.z) end\n"                                             \
    "local function doing(n) return table.concat({Population.GetState(n)}, ' ') end\n"                                 \
    "local function people() return Entity.Query('Resident') end\n"

/// `sections` and `entities` are each empty, or end in a comma. The clock is stopped at 8.
static inline const char *test_village(const char *sections, const char *entities)
{
    static const char *const styles[] = {"APARTMENTS", "SHOP", "APARTMENTS", "OFFICE", "SHOP"};
    const char *buildings = "";
    for (int i = 0; i < 20; i++) {
        int place = i / 2;
        buildings = test_format("%s{'Transform': {'Position': [%d, 0, %d], 'Rotation': [0, %d, 0]},"
                                "'Building': {'Style': '%s', 'Size': [18, 12], 'Storeys': 9}},",
                                buildings, 22 * place - 99, i % 2 ? 19 : -19, i % 2 ? 180 : 0, styles[i % 5]);
    }
    return test_format("{%s 'weather': {'Hour': 8, 'Speed': 0}, 'entities': [%s %s" TEST_FLOOR "," TEST_SIDEWALKS
                       "," TEST_PLAYER "]}",
                       sections, entities, buildings);
}

static inline const char *test_in_village(const char *sections, const char *entities, const char *lua)
{
    return test_lua(test_village(sections, entities), test_format("%s%s", TEST_LUA_HELPERS, lua));
}

#define assert_in_village(lua) assert_string_equal(test_in_village("", "", lua), "")
