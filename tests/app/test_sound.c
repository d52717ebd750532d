#include "support/program.h"
#include "support/sound.h"

TEST(a_sound_is_described_imported_and_checked)
{
    const char *file = test_write_tone(test_folder(), "song.ogg", (test_tone){21, 440, .left = 0.5, .right = 0.5});
    test_result info = SPRAWL("info", file);
    assert_status(info, 0);
    assert_contains(info.out, "\"seconds\": 21");
    assert_contains(info.out, "\"streamed\": true");
    assert_contains(SPRAWL("info", "builtin:horn").out, "\"channels\": 1");

    const char *root = test_format("%s/game", test_folder());
    assert_status(SPRAWL("new", root, "--template", "empty"), 0);
    assert_string_equal(SPRAWL("import", file, "--into", root).out, "assets/sounds/song.ogg\n");
    assert_status(SPRAWL("import", test_write(test_folder(), "bad.wav", "RIFF"), "--into", root), 1);
    test_write(root, "scenes/main.json",
               test_json("{'audio': {'Music': 'gone.ogg'}, 'entities': [{'AudioSource': {'AudioFile': 'builtin:con'}}, "
                         "{'AudioSource': {'AudioFile': 'assets/sounds/song.ogg'}}]}"));
    test_result check = SPRAWL("check", root);
    assert_status(check, 1);
    const char *report = test_format("%s%s", check.out, check.err);
    assert_contains(report, "audio.Music: gone.ogg");
    assert_contains(report, "did you mean builtin:coin?");
    assert_contains(report, "2 errors");
}

TEST(with_no_device_a_game_says_so_once_and_a_headless_one_never_asks)
{
    const char *scene =
        test_format("%s/scene.json", test_project("{'audio': {'Music': 'builtin:tune'}, 'entities': []}"));
    // The wave writer has no file to write, and so no device.
    test_result seen = RUN("env", "-u", "SDL_VIDEODRIVER", "ALSOFT_DRIVERS=wave", "xvfb-run", "-a", TEST_PROGRAM,
                           "play", scene, "--ticks", "40", "--size", "64x64");
    assert_status(seen, 0);
    const char *said = test_format("%s%s", seen.out, seen.err);
    assert_contains(said, "there is no sound device");
    assert_string_equal(strchr(said, '\n'), "\n");
    test_result unseen = RUN("env", "ALSOFT_DRIVERS=wave", TEST_PROGRAM, "play", scene, "--ticks", "40", "--headless");
    assert_status(unseen, 0);
    assert_string_equal(unseen.err, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_is_described_imported_and_checked),
        cmocka_unit_test(with_no_device_a_game_says_so_once_and_a_headless_one_never_asks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
