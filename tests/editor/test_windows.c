// Each script of this folder works the real editor under Xvfb, with the mouse and the keyboard alone.
#include "support/program.h"

static void run_script(const char *name)
{
    const char *script = test_format("%s/tests/editor/%s.py", TEST_SOURCE_DIR, name);
    test_result result = RUN("python3", "-B", script, TEST_PROGRAM, test_folder());
    if (result.status != 0) {
        test_fail(__FILE__, __LINE__, "%s\n%s", result.err, result.out);
    }
}

TEST(the_panels_edit_the_scene_and_remember_their_layout)
{
    run_script("panels");
}

TEST(no_work_is_lost)
{
    run_script("safety");
}

TEST(the_viewport_picks_transforms_flies_and_plays)
{
    run_script("viewport");
}

TEST(the_asset_browser_imports_pictures_places_and_arranges_files)
{
    run_script("assets");
}

TEST(roads_traffic_interiors_and_land_are_made_and_undone)
{
    run_script("maps");
}

TEST(cutscenes_missions_zones_and_a_hud_are_made_and_undone)
{
    run_script("story");
}

TEST(a_game_is_made_played_undone_redone_saved_and_reopened)
{
    run_script("workflow");
}

TEST(an_lsim_project_is_saved_with_o_and_loaded_with_i)
{
    run_script("lsim");
}

TEST(archives_are_searched_and_maps_imported)
{
    run_script("archives");
}

TEST(a_game_is_exported_and_a_crash_leaves_a_replay)
{
    run_script("shipping");
}

TEST(the_tutorials_lua_loads)
{
    run_script("tutorial");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_panels_edit_the_scene_and_remember_their_layout),
        cmocka_unit_test(no_work_is_lost),
        cmocka_unit_test(the_viewport_picks_transforms_flies_and_plays),
        cmocka_unit_test(the_asset_browser_imports_pictures_places_and_arranges_files),
        cmocka_unit_test(roads_traffic_interiors_and_land_are_made_and_undone),
        cmocka_unit_test(cutscenes_missions_zones_and_a_hud_are_made_and_undone),
        cmocka_unit_test(a_game_is_made_played_undone_redone_saved_and_reopened),
        cmocka_unit_test(an_lsim_project_is_saved_with_o_and_loaded_with_i),
        cmocka_unit_test(archives_are_searched_and_maps_imported),
        cmocka_unit_test(a_game_is_exported_and_a_crash_leaves_a_replay),
        cmocka_unit_test(the_tutorials_lua_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
