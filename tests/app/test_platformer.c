#include "core/path.h"
#include "support/game.h"
#include "support/program.h"

static char *new_platformer(void)
{
    char *root = sp_path_join(test_project(NULL), "game");
    assert_status(SPRAWL("new", root, "--template", "platformer"), 0);
    return root;
}

TEST(the_template_is_faultless_and_its_tests_win_and_lose)
{
    char *root = new_platformer();
    test_result check = SPRAWL("check", root);
    assert_contains(check.out, "0 errors, 0 warnings");
    test_result tests = SPRAWL("test", root);
    assert_contains(tests.out, "2 passed, 0 failed");
    assert_string_equal(tests.err, "");
    free(root);
}

TEST(a_game_that_changes_scenes_replays_from_its_input_alone)
{
    char *root = new_platformer();
    char *script = sp_path_join(root, "tests/lose.lua");
    char *replay = sp_path_join(root, "lose.replay");
    assert_status(SPRAWL("play", root, "--headless", "--script", script, "--record", replay), 0);
    assert_status(SPRAWL("play", root, "--headless", "--replay", replay), 0);
    free(replay);
    free(script);
    free(root);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_template_is_faultless_and_its_tests_win_and_lose),
        cmocka_unit_test(a_game_that_changes_scenes_replays_from_its_input_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
