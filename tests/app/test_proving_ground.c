// The example project, and debug drawing as a user gets it.
#include "support/program.h"

/// A copy, so that a run leaves nothing in the source tree.
static const char *copy_project(void)
{
    const char *project = test_format("%s/project", test_folder());
    assert_status(RUN("cp", "-r", test_format("%s/examples/proving_ground", TEST_SOURCE_DIR), project), 0);
    return project;
}

static bool are_same(const char *project, const char *first, const char *second)
{
    return RUN("cmp", test_format("%s/%s", project, first), test_format("%s/%s", project, second)).status == 0;
}

TEST(it_has_no_problems_and_every_exhibit_works)
{
    const char *project = copy_project();
    test_result checked = SPRAWL("check", project);
    assert_status(checked, 0);
    assert_string_equal(checked.err, "");
    assert_status(SPRAWL("test", project), 0);
}

TEST(debug_drawing_changes_the_picture_and_not_the_simulation)
{
    const char *project = copy_project();
    const char *script = test_write(project, "walk.lua",
                                    "Input.Set('MoveY', 1) Wait(1) Screenshot('start.png') Wait(3) "
                                    "Screenshot('first.png') Debug.ShowPhysics(true) Screenshot('on.png') "
                                    "Debug.ShowPhysics(false) Screenshot('off.png')");
    const char *recording = test_format("%s/walk.replay", project);
    assert_status(SPRAWL("play", project, "--headless", "--size", "160x90", "--script", script, "--record", recording),
                  0);
    assert_true(are_same(project, "first.png", "off.png"));
    assert_false(are_same(project, "first.png", "on.png"));

    assert_status(
        SPRAWL("play", project, "--headless", "--size", "160x90", "--script", script, "--replay", recording, "--debug"),
        0);
    assert_true(are_same(project, "first.png", "on.png"));
}

TEST(f3_switches_debug_drawing_on_in_a_window)
{
    const char *folder = test_folder();
    const char *scene = test_write(folder, "scene.json", test_json("{'entities': [{'BoxCollider': {}}]}"));
    assert_status(RUN("xvfb-run", "-a", "sh", test_format("%s/tests/app/press_keys.sh", TEST_SOURCE_DIR), "F3",
                      TEST_PROGRAM, "play", scene, "--size", "160x90", "--screenshot",
                      test_format("%s/window.png", folder)),
                  0);
    assert_status(
        SPRAWL("play", scene, "--headless", "--size", "160x90", "--screenshot", test_format("%s/plain.png", folder)),
        0);
    assert_status(SPRAWL("play", scene, "--headless", "--size", "160x90", "--screenshot",
                         test_format("%s/debug.png", folder), "--debug"),
                  0);
    assert_true(are_same(folder, "window.png", "debug.png"));
    assert_false(are_same(folder, "window.png", "plain.png"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_has_no_problems_and_every_exhibit_works),
        cmocka_unit_test(debug_drawing_changes_the_picture_and_not_the_simulation),
        cmocka_unit_test(f3_switches_debug_drawing_on_in_a_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
