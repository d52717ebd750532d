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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_panels_edit_the_scene_and_remember_their_layout),
        cmocka_unit_test(no_work_is_lost),
        cmocka_unit_test(the_viewport_picks_transforms_flies_and_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
