// A scene outlasts a full disk, a merge of two branches, and the loss of a script.
#include "support/document.h"
#include "support/program.h"

#include "core/file.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

#define GIT(...) RUN("git", "-C", root, "-c", "user.name=Test", "-c", "user.email=test@example.com", __VA_ARGS__)

static sp_document *document;
static const char *root;

static int close_document(__attribute__((unused)) void **state)
{
    sp_document_close(document);
    document = NULL;
    return 0;
}

static void make_project(void)
{
    root = test_format("%s/game", test_folder());
    assert_status(SPRAWL("new", root, "--template", "empty"), 0);
}

static const char *whole(const char *path)
{
    return test_format("%s/%s", root, path);
}

/// With no file allowed to grow beyond `room` bytes.
static const char *try_within(rlim_t room, const char *command, const char *arguments)
{
    struct rlimit usual;
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){room, usual.rlim_max});
    const char *complaint = test_try(document, command, arguments, 0);
    setrlimit(RLIMIT_FSIZE, &usual);
    return complaint;
}

static const char *listed_files(void)
{
    return RUN("sh", "-c", "cd \"$0\" && find . -name .gitignore -o -type f -exec cksum {} + | sort", root).out;
}

TEST(a_save_that_fails_at_any_byte_says_so_and_keeps_both_the_file_and_the_work)
{
    make_project();
    document = test_document_open(root);
    test_do(document, "entity.create", "{'tag': 'Fresh'}");
    const char *old = test_read(document->path);
    const char *before = listed_files();
    const char *fresh = test_document_text(document);
    for (rlim_t room = 0; room < strlen(fresh); room++) {
        assert_contains(try_within(room, "scene.save", NULL), "main.json: cannot write");
        assert_string_equal(test_read(document->path), old);
        assert_true(sp_document_has_changes(document));
    }
    assert_string_equal(listed_files(), before);
    assert_string_equal(try_within(strlen(fresh), "scene.save", NULL), "");
    assert_string_equal(test_read(document->path), fresh);
}

TEST(a_full_disk_leaves_no_import_move_or_prefab_half_done)
{
    make_project();
    test_write(root, "assets/note.txt", "A note.");
    test_write(root, "scenes/a.json", test_json("{'entities': [], 'note': 'assets/note.txt'}"));
    test_write(root, "scenes/b.json", test_json(test_format("{'entities': [], 'note': 'assets/note.txt'%200s}", "")));
    const char *outside = test_write(test_folder(), "long.txt", test_format("%200s", ""));
    document = test_document_open(root);
    const char *commands[][2] = {
        {"asset.move", "{'from': 'assets/note.txt', 'to': 'notes/first.txt'}"},
        {"asset.import", test_format("{'file': '%s'}", outside)},
        {"prefab.create", "{'entities': [1, 2], 'path': 'assets/prefabs/all.json'}"},
    };
    for (size_t i = 0; i < SP_COUNT(commands); i++) {
        const char *files = listed_files();
        const char *scene = test_document_text(document);
        for (rlim_t room = 0; room < 200; room += 40) {
            assert_contains(try_within(room, commands[i][0], commands[i][1]), "cannot write");
            assert_string_equal(listed_files(), files);
            assert_string_equal(test_document_text(document), scene);
        }
        test_do(document, commands[i][0], commands[i][1]);
    }
}

TEST(a_component_whose_script_has_gone_outlasts_edits_and_a_save)
{
    make_project();
    test_write(root, TEST_COMPONENTS "Gate.lua",
               "RegisterComponent{name = 'Gate', fields = {{name = 'Key', type = 'entity'}}}");
    document = test_document_open(root);
    test_do(document, "component.add", "{'entities': [1], 'component': 'Gate', 'fields': {'Key': 2}}");
    test_do(document, "asset.move", "{'from': '" TEST_COMPONENTS "Gate.lua', 'to': 'Gate.lua'}");
    sp_document_reload(document);
    test_do(document, "scene.save", NULL);
    close_document(NULL);

    document = test_document_open(root);
    assert_null(sp_registry_find(sp_world_registry(document->world), "Gate"));
    test_do(document, "entity.move", "{'entities': [1], 'by': [1, 0, 0]}");
    test_do(document, "scene.save", NULL);
    assert_string_equal(test_at(test_load_json(document->path), "entities.Ground.Gate.Key")->text, "0000000000000002");
}

static void make_repository(void)
{
    setenv("GIT_CONFIG_GLOBAL", "/dev/null", 1);
    make_project();
    assert_status(GIT("init", "-b", "base"), 0);
    assert_status(GIT("config", "merge.sprawl.driver", test_format("'%s' merge %%O %%A %%B", TEST_PROGRAM)), 0);
    assert_status(GIT("add", "."), 0);
    assert_status(GIT("commit", "-m", "Begin"), 0);
}

/// `commands` are those of an edit.batch.
static void edit_on_branch(const char *branch, const char *commands)
{
    assert_status(GIT("checkout", "-B", branch, "base"), 0);
    document = test_document_open(root);
    test_do(document, "edit.batch", test_format("{'commands': [%s]}", commands));
    test_do(document, "scene.save", NULL);
    close_document(NULL);
    assert_status(GIT("commit", "-am", branch), 0);
}

static test_result merge(const char *ours, const char *theirs)
{
    edit_on_branch("theirs", theirs);
    edit_on_branch("ours", ours);
    return GIT("merge", "--no-edit", "theirs");
}

#define COMMAND(name, arguments) "{'command': '" name "', 'arguments': {" arguments "}}"
#define CREATE(tag) COMMAND("entity.create", "'tag': '" tag "'")
#define SET(path, value) COMMAND("field.set", "'entities': [1], 'path': '" path "', 'value': " value)
#define DELETE_GROUND COMMAND("entity.delete", "'entities': [1]")

TEST(two_branches_that_each_add_an_entity_merge_and_load)
{
    make_repository();
    assert_status(merge(CREATE("Tree") "," SET("Mesh.Roughness", "1"),
                        CREATE("Tree") "," SET("Mesh.Metallic", "1") "," COMMAND("entity.reparent",
                                                                                 "'entities': [2], 'before': 1")),
                  0);
    const sp_value *scene = test_load_json(whole("scenes/main.json"));
    assert_int_equal(test_at(scene, "entities")->count, 4);
    assert_string_equal(test_at(scene, "entities.0.tag")->text, "Camera");
    assert_near(test_number_at(scene, "entities.Ground.Mesh.Roughness"), 1, 0);
    assert_near(test_number_at(scene, "entities.Ground.Mesh.Metallic"), 1, 0);
    document = test_document_open(root);
    assert_string_equal(test_log(), "");
    assert_int_equal(test_at(test_do(document, "entity.list", NULL), "entities")->count, 4);
    assert_string_equal(test_at(scene, "entities.Ground.id")->text, "0000000000000001");
}

TEST(a_conflict_is_named_and_leaves_a_scene_that_loads)
{
    make_repository();
    const char *cases[][3] = {
        {SET("Mesh.Metallic", "1"), SET("Mesh.Metallic", "0.5"),
         "\"Ground\".Mesh.Metallic: ours is 1, and theirs is 0.5"},
        {DELETE_GROUND, SET("Mesh.Metallic", "1"), "\"Ground\": ours is removed"},
        {DELETE_GROUND, COMMAND("entity.create", "'parent': 1"), "the merged scene"},
    };
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        test_result result = merge(cases[i][0], cases[i][1]);
        assert_status(result, 1);
        assert_contains(result.err, cases[i][2]);
        sp_document_close(test_document_open(root));
        assert_status(GIT("merge", "--abort"), 0);
    }
}

TEST(git_alone_merges_changes_to_different_entities)
{
    make_repository();
    assert_status(GIT("config", "--remove-section", "merge.sprawl"), 0);
    assert_status(merge(CREATE("Tree"), SET("Mesh.Metallic", "1")), 0);
    document = test_document_open(root);
    assert_contains(test_document_text(document), "Tree");
    assert_contains(test_document_text(document), "Metallic");
}

#define CASE(name) cmocka_unit_test_teardown(name, close_document)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_save_that_fails_at_any_byte_says_so_and_keeps_both_the_file_and_the_work),
        CASE(a_full_disk_leaves_no_import_move_or_prefab_half_done),
        CASE(a_component_whose_script_has_gone_outlasts_edits_and_a_save),
        CASE(two_branches_that_each_add_an_entity_merge_and_load),
        CASE(a_conflict_is_named_and_leaves_a_scene_that_loads),
        CASE(git_alone_merges_changes_to_different_entities),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
