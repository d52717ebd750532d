// The city template's game, in a hurry. `./dev demo` plays it properly, on several cities.
#include "support/program.h"

static const char *make_town(void)
{
    static const char *root;
    if (!root) {
        root = test_format("%s/town", test_folder());
        assert_status(SPRAWL("new", root, "--size", "800"), 0);
    }
    return root;
}

TEST(each_mission_runs_to_its_end_for_a_player_who_is_carried_about)
{
    const char *root = make_town();
    test_write(root, "tests/hurry.lua", test_read(TEST_SOURCE_DIR "/tests/city/hurry.lua"));
    assert_status(SPRAWL("test", root, "--only", "hurry", "--ticks", "4000"), 0);
}

TEST(the_title_screen_is_for_people_and_for_their_replays)
{
    const char *root = make_town();
    const char *script =
        test_write(root, "ask.lua", "print(Game.IsAttended(), Entity.FindByTag('Title screen') ~= nil)");
    const char *replay = test_format("%s/run.replay", root);
    assert_string_equal(SPRAWL("play", root, "--headless", "--script", script, "--record", replay).out,
                        "false\tfalse\n");
    assert_status(RUN("sed", "-i", "1s/\"attended\": *false,//; 1s/{/{\"attended\": true, /", replay), 0);
    assert_string_equal(SPRAWL("play", root, "--headless", "--script", script, "--replay", replay).out, "true\ttrue\n");
}

TEST(a_plain_city_has_none_of_it)
{
    const char *root = test_format("%s/plain", test_folder());
    assert_status(SPRAWL("new", root, "--plain", "--template", "empty"), 2);
    assert_status(SPRAWL("new", root, "--plain", "--size", "800"), 0);
    assert_contains(SPRAWL("check", root).out, "0 errors, 0 warnings");
    assert_string_equal(RUN("grep", "-rlE", "Rosa|Warehouse door", root).out, "");
    assert_contains(test_read(test_format("%s/scenes/main.json", root)), "\"Player\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mission_runs_to_its_end_for_a_player_who_is_carried_about),
        cmocka_unit_test(the_title_screen_is_for_people_and_for_their_replays),
        cmocka_unit_test(a_plain_city_has_none_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
