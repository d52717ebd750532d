// Renames that reach other files, cells that are away, and interiors.
#include "support/cells.h"
#include "support/document.h"

#include "core/file.h"

static void write_json(const char *root, const char *name, const char *json)
{
    test_write(root, name, test_json(json));
}

static const char *read_in(const char *root, const char *name)
{
    return test_read(test_format("%s/%s", root, name));
}

/// The text that saving gives, with ' for ".
static const char *saved_text(sp_document *document, const char *root, const char *name)
{
    test_do(document, "scene.save", NULL);
    char *text = (char *)read_in(root, name);
    for (char *at = text; (at = strchr(at, '"')) != NULL;) {
        *at = '\'';
    }
    return text;
}

#define RENAME "{'component': 'Gate', 'name': 'Portal', 'fields': {'A': 'Pace'}}"

TEST(a_component_is_renamed_in_every_scene_and_prefab_and_the_rest_of_each_file_stays)
{
    const char *root = test_folder();
    write_json(root, "gate.json",
               "{'entities': [{'id': 1, 'Gate': {'A': 1}}, {'parent': 1, 'tag': 'Leaf', 'Gate': {}}]}");
    write_json(
        root, "scene.json",
        "{'entities': [{'id': 5, 'Prefab': {'FilePath': 'gate.json', 'Overrides': {'Leaf': {'Gate': {'A': 2}}}}}]}");
    test_write(root, "other.json",
               "{\"entities\":[\r\n {\"tag\":\"Gate\\\"\",  \"gate\":{\"a\":3.50}, \"Lock\":{\"A\":{\"Gate\":{}}}}]}");
    write_json(root, "stale.json", "{'entities': [{'Gate': {'Pace': 9, 'A': 4}}, {'Gate': {}, 'Portal': {}}]}");
    write_json(root, "saves/slot_1.json", "{'entities': [{'Gate': {}}]}");
    const char *prefab = read_in(root, "gate.json");
    sp_document *document = test_document_open(test_format("%s/scene.json", root));
    const char *first = test_document_text(document);

    test_do(document, "component.rename", RENAME);
    assert_string_equal(
        read_in(root, "other.json"),
        "{\"entities\":[\r\n {\"tag\":\"Gate\\\"\",  \"Portal\":{\"Pace\":3.50}, \"Lock\":{\"A\":{\"Gate\":{}}}}]}");
    assert_contains(read_in(root, "gate.json"), "\"Portal\": {\"Pace\": 1}");
    assert_contains(read_in(root, "stale.json"), "\"Portal\": {\"Pace\": 4}");
    assert_contains(read_in(root, "stale.json"), "\"Gate\": {}");
    assert_contains(read_in(root, "saves/slot_1.json"), "Gate");
    const char *scene = saved_text(document, root, "scene.json");
    assert_contains(scene, "'Portal': {'Pace': 2}");
    assert_null(strstr(scene, "'Gate'"));
    assert_null(strstr(scene, "'Pace': 1"));

    test_do(document, "edit.undo", NULL);
    assert_string_equal(test_document_text(document), first);
    assert_string_equal(read_in(root, "gate.json"), prefab);
    sp_document_close(document);
}

static const char far_scene[] =
    "{'streaming': {}, 'cutscenes': [{'Name': 'Intro'}], 'interiors': ["
    "{'ID': 'a1', 'Name': 'Shop', 'entities': [{'id': 'b1', 'Gate': {'A': 1}}]},"
    "{'ID': 'a2', 'Name': 'Cellar', 'entities': [{'id': 'b2', 'Door': {'Interior': 'Shop'}, 'Gate': {'A': 2}}]},"
    "{'ID': 'a3', 'Name': 'Attic', 'entities': [{'id': 'b3', 'Door': {'Interior': 'shop'}}]}],"
    "'entities': [{'id': 1, 'Camera': {}, 'Gate': {'A': 3}},"
    "{'id': 2, 'tag': 'Far', 'Streamed': {}, 'Transform': {'Position': [2100, 0, 100]},"
    " 'Door': {'Interior': 'Shop'}, 'Gate': {'A': 4}},"
    "{'id': 3, 'Streamed': {}, 'Transform': {'Position': [3100, 0, 100]}, 'Mission': {'CutsceneName': 'Intro'}}]}";

static sp_document *open_with_cellar(const char *root)
{
    sp_document *document = test_document_open(test_format("%s/scene.json", root));
    test_do(document, "interior.open", "{'interior': 'Cellar'}");
    test_do(document, "entity.create", "{'tag': 'Barrel', 'components': {'Mesh': {'FilePath': 'barrel.obj'}}}");
    test_do(document, "interior.open", NULL);
    assert_false(test_is_loaded(document->world, "Far"));
    return document;
}

TEST(doors_and_triggers_follow_from_far_cells_and_from_interiors)
{
    const char *root = test_cells(far_scene);
    sp_document *document = open_with_cellar(root);
    const char *first = test_document_text(document);
    test_do(document, "interior.rename", "{'interior': 'Shop', 'name': 'Store'}");
    test_do(document, "edit.undo", NULL);
    assert_string_equal(test_document_text(document), first);
    test_do(document, "edit.redo", NULL);
    test_do(document, "cutscene.set", "{'cutscene': 'Intro', 'fields': {'Name': 'Opening'}}");
    assert_contains(read_in(root, "scene.cells/8_0.json"), "Shop");
    assert_null(strstr(saved_text(document, root, "scene.json"), "hop'"));
    assert_contains(read_in(root, "scene.cells/8_0.json"), "Store");
    assert_contains(read_in(root, "scene.cells/12_0.json"), "Opening");
    sp_document_close(document);
}

TEST(a_component_that_is_renamed_in_an_interior_follows_outside_and_in_the_others)
{
    const char *root = test_cells(far_scene);
    sp_document *document = open_with_cellar(root);
    const char *first = test_document_text(document);
    test_do(document, "interior.open", "{'interior': 'Shop'}");
    test_do(document, "component.rename", RENAME);
    const char *scene = saved_text(document, root, "scene.json");
    assert_null(strstr(scene, "Gate"));
    for (int pace = 1; pace <= 3; pace++) {
        assert_contains(scene, test_format("'Portal': {'Pace': %d}", pace));
    }
    assert_contains(read_in(root, "scene.cells/8_0.json"), "\"Portal\": {\"Pace\": 4}");
    test_do(document, "edit.undo", NULL);
    assert_string_equal(test_document_text(document), first);
    assert_contains(read_in(root, "scene.cells/8_0.json"), "\"Gate\": {\"A\": 4}");
    sp_document_close(document);
}

TEST(an_interior_that_has_been_opened_follows_a_moved_file_and_its_own)
{
    const char *root = test_folder();
    test_write(root, "barrel.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write_json(root, "cellar.json", "{'entities': []}");
    write_json(root, "scene.json",
               "{'interiors': [{'Name': 'Cellar', 'ID': 'a1', 'Path': 'cellar.json'}], 'entities': []}");
    sp_document *document = open_with_cellar(root);
    test_do(document, "asset.move", "{'from': 'barrel.obj', 'to': 'keg.obj'}");
    test_do(document, "asset.move", "{'from': 'cellar.json', 'to': 'vault.json'}");
    assert_contains(saved_text(document, root, "vault.json"), "keg.obj");
    assert_int_equal(sp_file_kind_of(test_format("%s/cellar.json", root)), SP_FILE_MISSING);
    sp_document_close(document);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_component_is_renamed_in_every_scene_and_prefab_and_the_rest_of_each_file_stays),
        cmocka_unit_test(doors_and_triggers_follow_from_far_cells_and_from_interiors),
        cmocka_unit_test(a_component_that_is_renamed_in_an_interior_follows_outside_and_in_the_others),
        cmocka_unit_test(an_interior_that_has_been_opened_follows_a_moved_file_and_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
