// The fuzzer's readers of a project's files, and what it has found with them.
#include "asset/cache.h"
#include "reflect/json.h"
#include "scene/scene_cache.h"
#include "scene/scene_file.h"
#include "support/program.h"
#include "support/readers.h"
#include "support/world.h"

#define PROJECT TEST_SOURCE_DIR "/tests/releases/0.1/project"

/// Returns the error's message; "" if the text was taken.
static const char *read_as(const char *reader, const char *text)
{
    sp_error err;
    const char *json = test_json(text);
    test_log_capture();
    return test_reader_named(reader)->read((const uint8_t *)json, strlen(json), &err) ? ""
                                                                                      : test_format("%s", err.message);
}

TEST(each_takes_a_good_file_and_outlasts_a_bad_one)
{
    static const char scene[] = "{'entities': [{'id': '9', 'tag': 'Bulb', 'PointLight': {}}]}";
    static const char *const good[][2] = {
        {"json", scene},
        {"scene", scene},
        {"play", scene},
        {"cell", scene},
        {"prefab", scene},
        {"merge", scene},
        {"project", "{'name': 'A'}"},
        {"config", "{'defaults': {'FOVdeg': 50}}"},
        {"preferences", "{'masterVolume': 0.5}"},
        {"replay", "{'format': 'sprawl replay', 'ticks': 1}\n{}\n{'actions': {'Jump': 1}}"},
        {"protocol", "{'type': 'command', 'action': 'selection.all'}"},
        {"osm", "<osm><node id='1' lat='0' lon='0'/></osm>"},
        {"storm", "{'name': 'A', 'main_scene': 'scenes/main.json'}"},
        {"handling", "{'Mass': 900}"},
        {"import", "{'Scale': 2}"},
        {"export", "{'format': 'sprawl export', 'name': 'A', 'files': ['a']}"},
        {"shader", "void main() {}"},
        {"lua", "RegisterComponent({name = 'Spinner'})"},
    };
    for (size_t i = 0; i < SP_COUNT(good); i++) {
        assert_string_equal(read_as(good[i][0], good[i][1]), "");
        read_as(good[i][0], "{'a': [");
    }
    assert_string_equal(read_as("save", test_read(PROJECT "/saves/slot_1.json")), "");
}

TEST(what_play_takes_out_of_its_range_is_written_within_it)
{
    assert_string_equal(read_as("play",
                                "{'simulation': {'Tick': 1073741823}, 'progress': {'PlayTime': 1e10}, 'entities':"
                                "[{'Transform': {'Position': [0, -1e9, 0]}, 'RigidBody': {}}]}"),
                        "");
}

TEST(a_nul_in_json_is_refused_in_plain_words)
{
    assert_contains(read_as("json", "'a\\u0000'"), "text cannot hold \\u0000");
}

TEST(a_cached_scene_that_is_damaged_under_a_good_seal_is_a_miss_or_harmless)
{
    sp_error err;
    sp_scene_source source = {test_registry(), "main.json", PROJECT, {2, 2}};
    const sp_value *root = test_load_json(PROJECT "/scenes/main.json");
    sp_world *world = sp_scene_from_value_in(source.registry, root, source.path, PROJECT, NULL, &err);
    assert_ok(world, err);
    sp_scene_cache_put(&source, world, root, &(sp_problems){0});
    sp_world_destroy(world);
    sp_text entry = {0};
    assert_true(sp_cache_get(source.key, &entry));

    const test_reader *reader = test_reader_named("cached_scene");
    uint8_t *bytes = (uint8_t *)entry.chars;
    assert_true(reader->read(bytes, entry.length, NULL));
    for (size_t at = 0; at < entry.length; at += 61) {
        assert_false(reader->read(bytes, at, NULL));
        bytes[at] ^= 0xff;
        reader->read(bytes, entry.length, NULL);
        bytes[at] ^= 0xff;
    }
    sp_text_deinit(&entry);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_takes_a_good_file_and_outlasts_a_bad_one),
        cmocka_unit_test(what_play_takes_out_of_its_range_is_written_within_it),
        cmocka_unit_test(a_nul_in_json_is_refused_in_plain_words),
        cmocka_unit_test(a_cached_scene_that_is_damaged_under_a_good_seal_is_a_miss_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
