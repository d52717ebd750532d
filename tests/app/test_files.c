// `new`, `check` and `convert`, and how every command meets a bad file.
#include "support/program.h"

#include "core/file.h"

static const char *const scene = "{'entities': [\n"
                                 " {'tag': 'Caf\xC3\xA9', 'Transform': {'Position': [1, 2.5, 3]}, 'Mod': {'x': 1}},\n"
                                 " {'Mesh': {'Texture': 'assets\\\\brick.png'}}]}\n";

static const char *convert(const char *path)
{
    const char *out = test_format("%s/out.json", test_folder());
    assert_status(SPRAWL("convert", path, out), 0);
    return test_read(out);
}

static const char *write_bytes(const sp_text *text)
{
    const char *path = test_format("%s/scene.json", test_folder());
    assert_true(sp_file_write(path, text->chars, text->length, NULL));
    return path;
}

/// As Notepad saves "Unicode": UTF-16 with a mark, and CRLF.
static const char *write_as_notepad(const char *json)
{
    sp_text text = {0};
    sp_text_append(&text, "\xFF\xFE");
    for (const char *at = json; *at; at++) {
        sp_text_append_bytes(&text, "\r", *at == '\n' ? 2 : 0);
        sp_text_append_bytes(&text, *at == '\xC3' ? "\xE9" : (char[]){*at, 0}, 2);
        at += *at == '\xC3';
    }
    const char *path = write_bytes(&text);
    sp_text_deinit(&text);
    return path;
}

TEST(a_scene_converts_to_the_same_bytes_however_it_was_saved)
{
    const char *folder = test_folder();
    const char *clean = convert(test_write(folder, "clean.json", test_json(scene)));
    assert_contains(clean, "assets/brick.png");
    assert_string_equal(convert(test_write(folder, "again.json", clean)), clean);
    assert_string_equal(convert(test_write(folder, "bom.JSON", test_format("\xEF\xBB\xBF%s", test_json(scene)))),
                        clean);
    assert_string_equal(convert(write_as_notepad(test_json(scene))), clean);
}

static void assert_refused_by_all(const char *path, const char *place, const char *cause)
{
    const char *out = test_write(test_folder(), "out.json", "precious");
    test_result results[] = {SPRAWL("check", path), SPRAWL("convert", path, out),
                             SPRAWL("play", path, "--headless", "--ticks", "1", "--dump", out)};
    for (size_t i = 0; i < SP_COUNT(results); i++) {
        assert_status(results[i], 1);
        assert_contains(results[i].err, test_format("%s:%s", path, place));
        assert_contains(results[i].err, cause);
    }
    assert_string_equal(test_read(out), "precious");
}

TEST(a_broken_scene_is_status_1_with_file_place_and_cause)
{
    static const char *const cases[][3] = {
        {"", "1: ", "empty"},
        {"{'entities': [\n{'tag': 'A', 'Transform': {'Posi", "2: not valid JSON at column", "cut short"},
        {"{'entities': [\n{'Transform': {'Scale': true}}]}", "2: entities[0].Transform.Scale", "a list of 3 numbers"},
        {"{'entities': [{'id': 'a', 'parent': 'b'}, {'id': 'b', 'parent': 'a'}]}", "1: entities[0].parent", "cycle"},
    };
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        assert_refused_by_all(test_write(test_folder(), "bad.json", test_json(cases[i][0])), cases[i][1], cases[i][2]);
    }
}

TEST(a_scene_200000_deep_is_refused_in_nesting_and_in_parents)
{
    sp_text text = {0};
    sp_text_append(&text, "{\"entities\": ");
    for (int i = 0; i < 200000; i++) {
        sp_text_append(&text, "[");
    }
    assert_refused_by_all(write_bytes(&text), "1: ", "nested too deep");

    sp_text_clear(&text);
    sp_text_append(&text, "{\"entities\": [{\"id\": 1}");
    for (int id = 2; id <= 200000; id++) {
        sp_text_printf(&text, ",\n{\"id\": %d, \"parent\": %d}", id, id - 1);
    }
    sp_text_append(&text, "]}");
    test_result result = SPRAWL("check", write_bytes(&text));
    assert_status(result, 1);
    assert_contains(result.err, "scene.json:257: entities[256].parent: the hierarchy is too deep");
    sp_text_deinit(&text);
}

TEST(check_lists_what_is_wrong_anywhere_in_a_project)
{
    const char *root = test_format("%s/it's a $(game)", test_folder());
    assert_status(SPRAWL("new", root, "--template", "empty"), 0);
    assert_contains(SPRAWL("check", root).out, "0 errors, 0 warnings");

    test_write(root, "scenes/docks/pier.json", test_json(scene));
    test_write(root, "config/config.json", test_json("{'defaults': {'FOVdeg': 'wide'}}"));
    test_result result = SPRAWL("check", root);
    assert_status(result, 1);
    assert_contains(result.out, "2 errors, 1 warning");
    assert_contains(result.err, "config.json:1: defaults.FOVdeg");
    assert_contains(result.err, "pier.json: entities[1].Mesh.Texture: ");
    assert_contains(result.err, "assets/brick.png");
    assert_status(SPRAWL("play", root, "--headless", "--ticks", "1"), 0);
}

TEST(new_never_writes_over_anything)
{
    const char *root = test_folder();
    const char *notes = test_write(root, "notes.txt", "mine");
    const char *const places[] = {root, notes, test_format("%s/fresh/..", root)};
    for (size_t i = 0; i < SP_COUNT(places); i++) {
        assert_status(SPRAWL("new", places[i], "--template", "empty"), 1);
    }
    assert_string_equal(test_read(notes), "mine");
    assert_int_equal(sp_file_kind_of(test_format("%s/project.json", root)), SP_FILE_MISSING);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_converts_to_the_same_bytes_however_it_was_saved),
        cmocka_unit_test(a_broken_scene_is_status_1_with_file_place_and_cause),
        cmocka_unit_test(a_scene_200000_deep_is_refused_in_nesting_and_in_parents),
        cmocka_unit_test(check_lists_what_is_wrong_anywhere_in_a_project),
        cmocka_unit_test(new_never_writes_over_anything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
