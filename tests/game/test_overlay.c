#include "game/overlay/census.h"
#include "game/overlay/overlay.h"
#include "support/game.h"

static const char scene[] =
    "{'entities': [{'Camera': {}}, {'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [60, 0.5, 60]}},"
    "{'tag': 'N', 'NPC': {}}, {'Sidewalk': {'Segments': [{'Points': [[0, 0, 40], [9, 0, 40]]}]}},"
    "{'id': '1', 'TrafficWaypoint': {'NextWaypoints': ['2'], 'HasTrafficLight': true},"
    "'Transform': {'Position': [30, 0, 0]}},"
    "{'id': '2', 'TrafficWaypoint': {}, 'Transform': {'Position': [30, 0, 20]}}]}";

static size_t count_lines(const sp_world *world, sp_overlays overlays, sp_vec3 focus)
{
    sp_debug_lines lines = {0};
    sp_overlay_lines(world, overlays, focus, &lines);
    size_t count = lines.count;
    sp_array_deinit(&lines);
    return count;
}

static int count_of(const sp_world *world, const char *title)
{
    sp_census census = sp_census_of(world);
    for (size_t i = 0; i < SP_CENSUS_ROWS; i++) {
        if (strcmp(census.rows[i].title, title) == 0) {
            return census.rows[i].count;
        }
    }
    return -1;
}

TEST(each_overlay_shows_its_own_lines_near_the_focus_and_the_census_counts_them)
{
    sp_game *game = test_game_start(test_project(scene));
    assert_string_equal(test_game_run(game, "NPC.WalkTo(Entity.FindByTag('N'), Math.Vec3(-20, 0, 0))\n"
                                            "Nav.FindPath(Math.Vec3(1, 0, 1), Math.Vec3(2, 0, 2)) Wait(1)"),
                        "");
    const sp_vec3 origin = {0, 0, 0};
    const sp_overlays all = (1U << SP_OVERLAY_COUNT) - 1;
    size_t sum = 0;
    for (sp_overlay overlay = 0; overlay < SP_OVERLAY_COUNT; overlay++) {
        size_t count = count_lines(game->world, 1U << overlay, origin);
        assert_true(count > 0);
        sum += count;
    }
    assert_int_equal(count_lines(game->world, all, origin), sum);
    assert_int_equal(count_lines(game->world, all, (sp_vec3){900, 0, 0}), 0);
    assert_int_equal(count_of(game->world, "People, solid") + count_of(game->world, "People, light"), 1);
    assert_true(count_of(game->world, "Nav tiles") >= 4);
    sp_game_destroy(game);
}

TEST(lua_switches_overlays_one_by_one_and_is_told_their_names)
{
    sp_game *game = test_game_start(test_project(NULL));
    const char *error = test_game_run(game, "Debug.Show('Lanes', true) Debug.Show('navmesh', true)\n"
                                            "Debug.Show('Lanes', false) Debug.Show('Cones', true)");
    assert_int_equal(game->screen_desc.overlays, 1U << SP_OVERLAY_NAV_MESH);
    for (sp_overlay overlay = 0; overlay < SP_OVERLAY_COUNT; overlay++) {
        assert_contains(error, sp_overlay_names[overlay]);
    }
    sp_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_overlay_shows_its_own_lines_near_the_focus_and_the_census_counts_them),
        cmocka_unit_test(lua_switches_overlays_one_by_one_and_is_told_their_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
