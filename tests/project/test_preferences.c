#include "support/test.h"

#include "core/file.h"
#include "platform/rebinding.h"
#include "project/preferences.h"

static const sp_deed jump = {SP_ACTION_JUMP, 1};

static sp_project *project_with(const char *manifest)
{
    const char *root = test_folder();
    test_write(root, "scenes/main.json", "{}");
    test_write(root, "project.json", test_json(manifest));
    sp_error err;
    sp_project *project = sp_project_open(root, NULL, &err);
    assert_ok(project, err);
    return project;
}

/// Loads the file, turns the music down and saves. Returns the master volume that was in force.
static double change_music(const char *path)
{
    sp_project *project = project_with("{}");
    sp_preferences preferences;
    sp_preferences_init(&preferences, project);
    test_log_capture();
    sp_preferences_load(&preferences, path);
    preferences.choices.music_volume = 0.5;
    sp_preferences_save(&preferences);
    double master = preferences.choices.master_volume;
    sp_preferences_deinit(&preferences);
    sp_project_close(project);
    return master;
}

static void assert_one_message(const char *part)
{
    assert_contains(test_log(), part);
    assert_ptr_equal(strchr(test_log(), '\n'), strrchr(test_log(), '\n'));
}

TEST(unknown_keys_and_actions_are_kept)
{
    const char *path = test_write(
        test_folder(), "settings.json",
        test_json(
            "{'masterVolume': 0.25, 'subtitles': {'size': 3}, 'input': {'Fly': ['Q'], 'jump': ['j', 'pad.dpup']}}"));
    assert_near(change_music(path), 0.25, 0);
    assert_string_equal(test_log(), "");
    const char *const parts[] = {"'version': 1",       "'masterVolume': 0.25",
                                 "'musicVolume': 0.5", "'subtitles': {'size': 3}",
                                 "'Fly': ['Q']",       "'Jump': ['J', 'Pad.DPUp']"};
    for (size_t i = 0; i < SP_COUNT(parts); i++) {
        assert_contains(test_read(path), test_json(parts[i]));
    }
}

TEST(a_damaged_file_gives_one_message_and_is_set_aside)
{
    const char *const texts[] = {"",
                                 "[1]",
                                 "{'masterVolume': 0.2, 'qual",
                                 "{'masterVolume': 0.2, 'renderScale': 99}",
                                 "{'masterVolume': 0.2, 'input': {'Jump': ['Nothing']}}",
                                 "{'input': {'MenuBack': []}}"};
    const char *folder = test_folder();
    for (size_t i = 0; i < SP_COUNT(texts); i++) {
        const char *path = test_write(folder, "settings.json", test_json(texts[i]));
        assert_near(change_music(path), 1, 0);
        assert_one_message(path);
        assert_string_equal(test_read(test_format("%s.damaged-%zu", path, i + 1)), test_json(texts[i]));
        assert_contains(test_read(path), "musicVolume");
    }
}

TEST(a_newer_file_is_left_as_it_is)
{
    const char *text = test_json("{'version': 2, 'masterVolume': 0.2}");
    const char *path = test_write(test_folder(), "settings.json", text);
    assert_near(change_music(path), 1, 0);
    assert_one_message("will not be saved");
    assert_string_equal(test_read(path), text);
}

TEST(a_folder_that_cannot_be_made_gives_one_message)
{
    change_music(test_format("%s/settings.json", test_write(test_folder(), "file", "")));
    assert_one_message("SETTINGS");
}

static const char *path_of(const char *manifest)
{
    sp_project *project = project_with(manifest);
    char *path = sp_preferences_path(project);
    const char *kept = test_format("%s", path);
    free(path);
    sp_project_close(project);
    return kept;
}

TEST(each_game_has_a_folder_of_its_own_whatever_its_name)
{
    setenv("XDG_DATA_HOME", "/data", 1);
    assert_string_equal(path_of("{'name': 'Taxi'}"), path_of("{'name': 'Taxi'}"));
    assert_string_not_equal(path_of("{'name': 'a b'}"), path_of("{'name': 'a.b'}"));
    assert_string_not_equal(path_of("{}"), path_of("{}"));
    assert_contains(path_of("{'name': '../x'}"), "/data/sprawl/___x-");
    setenv("XDG_DATA_HOME", "relative", 1);
    setenv("HOME", "/me", 1);
    assert_contains(path_of("{'name': 'Taxi'}"), "/me/.local/share/sprawl/Taxi-");
}

TEST(only_controls_that_are_shared_at_one_time_and_not_by_design_conflict)
{
    sp_input_map usual;
    sp_input_map map = {0};
    sp_input_map_init(&usual);
    sp_input_map_copy(&map, &usual);
    sp_deeds deeds = {0};
    sp_deeds_add_all(&deeds, &usual);
    SP_EACH (const sp_deed, deed, &deeds) {
        for (sp_binding_place place = 0; place < SP_PLACE_COUNT; place++) {
            assert_null(sp_deed_conflict(&map, &usual, &deeds, *deed, place));
        }
    }
    assert_true(sp_input_map_bind(&map, "Jump", (const char *[]){"H", "E"}, 2, NULL));
    assert_null(sp_deed_conflict(&map, &usual, &deeds, jump, SP_PLACE_KEY));
    sp_binding second = *sp_deed_control(&map, jump, SP_PLACE_OTHER_KEY);
    assert_true(sp_deed_rebind(&map, jump, SP_PLACE_KEY, &second)); // The two swap.
    assert_null(sp_deed_conflict(&map, &usual, &deeds, jump, SP_PLACE_OTHER_KEY));
    const sp_deed *other = sp_deed_conflict(&map, &usual, &deeds, jump, SP_PLACE_KEY);
    assert_true(other && other->action == SP_ACTION_INTERACT);
    sp_array_deinit(&deeds);
    sp_input_map_deinit(&map);
    sp_input_map_deinit(&usual);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unknown_keys_and_actions_are_kept),
        cmocka_unit_test(a_damaged_file_gives_one_message_and_is_set_aside),
        cmocka_unit_test(a_newer_file_is_left_as_it_is),
        cmocka_unit_test(a_folder_that_cannot_be_made_gives_one_message),
        cmocka_unit_test(each_game_has_a_folder_of_its_own_whatever_its_name),
        cmocka_unit_test(only_controls_that_are_shared_at_one_time_and_not_by_design_conflict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
