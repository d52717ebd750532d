#include "support/document.h"
#include "support/models.h"
#include "support/program.h"

#include "asset/kinds.h"
#include "ecs/query.h"
#include "formats/images/image_file.h"
#include "scene/light.h"
#include "scene/transform.h"

#define HOUSE "assets/models/house.gltf"
#define PAINTED                                                                                                        \
    ", 'images': [{'uri': 'wall.png'}], 'textures': [{'source': 0}],"                                                  \
    "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}]"
#define SPINNER "RegisterComponent{name = 'Spinner', fields = {{name = 'Skin', type = 'string'}}}"

static sp_document *document;
static const char *root;

static int close_document(__attribute__((unused)) void **state)
{
    sp_document_close(document);
    document = NULL;
    return 0;
}

static const char *whole(const char *path)
{
    return test_format("%s/%s", root, path);
}

static bool exists(const char *path)
{
    return sp_file_kind_of(whole(path)) != SP_FILE_MISSING;
}

static void write_json(const char *path, const char *json)
{
    test_write(root, path, test_json(json));
}

static const char *write_picture(const char *folder, const char *name, int width)
{
    const char *path = test_write(folder, name, "");
    sp_image image = sp_image_blank(width, 1);
    assert_true(sp_image_save_png(path, &image, NULL));
    sp_image_deinit(&image);
    return path;
}

static void open_project(const char *entities)
{
    root = test_project(test_format("{'entities': [%s]}", entities));
    write_json("project.json", "{'name': 'Test', 'mainScene': 'scene.json'}");
    write_picture(root, "assets/brick.png", 1);
    test_write(root, TEST_COMPONENTS "Spinner.lua", SPINNER);
    document = test_document_open(root);
}

static const sp_value *run(const char *name, const char *arguments)
{
    return test_do(document, name, arguments);
}

/// The open scene, and the checksum of every file that is not in the trash.
static const char *everything(void)
{
    test_result sums =
        RUN("sh", "-c", "cd \"$0\" && find . -name .trash -prune -o -type f -exec cksum {} + | sort", root);
    return test_format("%s%s", sums.out, test_document_text(document));
}

static void refuse(const char *name, const char *arguments, const char *words)
{
    const char *before = everything();
    assert_contains(test_try(document, name, arguments, 0), words);
    assert_string_equal(everything(), before);
}

/// Runs it, undoes it and redoes it.
static const sp_value *run_both_ways(const char *name, const char *arguments)
{
    const char *before = everything();
    const sp_value *result = run(name, arguments);
    const char *after = everything();
    run("edit.undo", NULL);
    assert_string_equal(everything(), before);
    run("edit.redo", NULL);
    assert_string_equal(everything(), after);
    return result;
}

static const char *text_at(const char *keys)
{
    return test_at(test_load_json(test_write(test_folder(), "now.json", test_document_text(document))),
                   test_format("entities.%s", keys))
        ->text;
}

static const char *write_house(void)
{
    const char *outside = test_folder();
    write_picture(outside, "wall.png", 2);
    return test_write_gltf(
        outside, "house.gltf",
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'material': 0}]}],"
        "'nodes': [{'mesh': 0}]" PAINTED);
}

static void import_house(void)
{
    const sp_value *result = run_both_ways("asset.import", test_format("{'file': '%s'}", write_house()));
    assert_string_equal(test_at(result, "path")->text, HOUSE);
}

TEST(importing_brings_what_a_model_needs_and_replaces_nothing_unasked)
{
    open_project("");
    import_house();
    sp_names offered = {0};
    sp_assets_list(root, SP_ASSET_IMAGE, &offered);
    assert_true(offered.count >= 2);
    assert_string_equal(offered.items[1], "assets/models/wall.png");
    sp_names_deinit(&offered);
    const char *other = write_picture(test_folder(), "brick.png", 3);
    refuse("asset.import", test_format("{'file': '%s', 'folder': 'assets'}", other), "another file of that name");
    refuse("asset.import", test_format("{'file': '%s', 'folder': '../out'}", other), "not a path inside");
    refuse("asset.import", test_format("{'file': '%s'}", test_write(test_folder(), "bad.gltf", "{")), "bad.gltf");
    refuse("asset.import", "{'file': 'nowhere.png'}", "no such file");
    run_both_ways("asset.import", test_format("{'file': '%s', 'folder': 'assets', 'replace': true}", other));
    assert_status(RUN("cmp", other, whole("assets/brick.png")), 0);
}

TEST(each_kind_of_file_is_placed_or_taken_by_what_it_falls_on)
{
    open_project("{'id': 1, 'tag': 'Wall', 'Mesh': {}}");
    import_house();
    run_both_ways("asset.place", "{'path': '" HOUSE "', 'position': [1, 2, 3], 'on': 1}");
    assert_string_equal(text_at("house.Mesh.FilePath"), HOUSE);
    assert_vec3_near(sp_transform_world_position(document->world, sp_document_active(document)), 1, 2, 3, 0);
    run_both_ways("asset.place", "{'path': 'assets/brick.png', 'on': 1}");
    assert_string_equal(text_at("Wall.Mesh.Texture"), "assets/brick.png");
    run("asset.place", "{'path': 'assets/brick.png'}");
    assert_string_equal(text_at("brick.SpriteRenderer.Texture"), "assets/brick.png");
    run("asset.place", "{'path': 'builtin:siren', 'on': 1}");
    assert_string_equal(text_at("siren.AudioSource.AudioFile"), "builtin:siren");
    run_both_ways("asset.place", "{'path': '" TEST_COMPONENTS "Spinner.lua', 'on': 1}");
    assert_contains(test_document_text(document), "Spinner");
    refuse("asset.place", "{'path': 'scene.json'}", "in itself");
    refuse("asset.place", "{'path': 'project.json'}", "no scene or prefab");
    refuse("asset.place", "{'path': 'assets'}", "nothing that a scene can hold");
    refuse("asset.place", "{'path': 'builtin:nothing'}", "nothing that a scene can hold");
    refuse("asset.place", "{'path': 'lost.png'}", "no such file");
}

TEST(references_follow_a_move_in_every_scene_and_in_unknown_data)
{
    open_project(
        "{'id': 1, 'tag': 'assets/brick.png', 'Spinner': {'Skin': 'assets/brick.png'}},"
        "{'id': 2, 'tag': 'Wall', 'Mesh': {'Texture': 'assets/brick.png'}, 'Gone': {'Map': 'assets/brick.png'}}");
    write_json("other.json", "{'entities':   [{'Mesh': {'Texture': 'assets/brick.png'}}]}");
    test_write(root, "main.lua", "Load('assets/brick.png')");
    const sp_value *result = run_both_ways("asset.move", "{'from': 'assets/brick.png', 'to': 'art/red.png'}");
    assert_string_equal(test_at(result, "scripts.0")->text, "main.lua");
    assert_string_equal(text_at("0.tag"), "assets/brick.png");
    assert_string_equal(text_at("0.Spinner.Skin"), "art/red.png");
    assert_string_equal(text_at("Wall.Gone.Map"), "art/red.png");
    run_both_ways("asset.move", "{'from': 'art', 'to': 'assets/art'}");
    assert_string_equal(text_at("Wall.Mesh.Texture"), "assets/art/red.png");
    assert_string_equal(test_read(whole("other.json")),
                        test_json("{'entities':   [{'Mesh': {'Texture': 'assets/art/red.png'}}]}"));
    run_both_ways("asset.move", "{'from': 'scene.json', 'to': 'scenes/first.json'}");
    run("scene.save", NULL);
    assert_false(exists("scene.json"));
    assert_contains(test_read(whole("project.json")), "scenes/first.json");
    refuse("asset.move", "{'from': 'other.json', 'to': 'main.lua'}", "exists already");
    refuse("asset.move", "{'from': 'assets', 'to': 'assets/inner'}", "into itself");
    refuse("asset.move", "{'from': 'project.json', 'to': 'p.json'}", "needs it where it is");
    refuse("asset.move", "{'from': 'other.json', 'to': '../other.json'}", "not a path inside");
}

TEST(a_model_takes_its_files_along_and_they_cannot_leave_it)
{
    open_project("");
    import_house();
    refuse("asset.move", "{'from': 'assets/models/wall.png', 'to': 'wall.png'}", "looks for it there");
    run_both_ways("asset.move", "{'from': '" HOUSE "', 'to': 'town/home.gltf'}");
    assert_true(exists("town/wall.png"));
    assert_int_equal(test_load_model(whole("town/home.gltf"))->textures.count, 1);
}

TEST(what_is_deleted_lies_in_the_trash)
{
    open_project("{'id': 1, 'Mesh': {'Texture': 'assets/brick.png'}}");
    const sp_value *result = run_both_ways("asset.delete", "{'path': 'assets/brick.png'}");
    assert_string_equal(test_at(result, "users.0")->text, "the open scene");
    assert_false(exists("assets/brick.png"));
    refuse("asset.delete", "{'path': 'scene.json'}", "cannot be deleted");
    refuse("asset.delete", "{'path': ''}", "not a path inside");
    close_document(NULL);
    assert_contains(RUN("find", whole(".trash"), "-size", "+0").out, "brick.png");
}

TEST(folders_and_scripts_are_made_once)
{
    open_project("");
    run("folder.create", "{'path': 'a/b'}");
    refuse("folder.create", "{'path': 'a/b'}", "exists already");
    refuse("folder.create", "{'path': 'a/.b'}", "start with a dot");
    run("edit.undo", NULL);
    assert_false(exists("a"));
    run_both_ways("script.create", "{'kind': 'component', 'name': 'Gate'}");
    assert_contains(test_read(whole(TEST_COMPONENTS "Gate.lua")), "Gate");
    refuse("script.create", "{'kind': 'component', 'name': 'Mesh'}", "already");
    refuse("script.create", "{'kind': 'system', 'name': '../x'}", "letters");
}

TEST(a_selection_becomes_a_prefab_and_stays_where_it_was)
{
    open_project(
        "{'id': 1, 'tag': 'Pole', 'Mesh': {'Texture': 'assets/brick.png'}, 'Transform': {'Position': [4, 0, 0]}},"
        "{'id': 2, 'tag': 'Bulb', 'PointLight': {}, 'Transform': {'Position': [4, 3, 0]}}");
    refuse("prefab.create", "{'entities': [1], 'path': 'lamp.png'}", "ends in .json");
    refuse("prefab.create", "{'entities': [1, 2], 'path': 'scene.json'}", "exists already");
    run_both_ways("prefab.create", "{'entities': [1, 2], 'path': 'lamp.json'}");
    assert_string_equal(text_at("0.Prefab.FilePath"), "lamp.json");
    run_both_ways("asset.place", "{'path': 'lamp.json', 'position': [0, 0, 9]}");
    run_both_ways("asset.move", "{'from': 'lamp.json', 'to': 'prefabs/light.json'}");
    run_both_ways("asset.move", "{'from': 'assets/brick.png', 'to': 'red.png'}");
    assert_null(strstr(test_document_text(document), "Overrides"));
    run("scene.save", NULL);
    close_document(NULL);
    document = test_document_open(root);
    const sp_value *rows = test_at(run("entity.list", NULL), "entities");
    assert_int_equal(rows->count, 6);
    sp_vec3 sum = {0};
    for (sp_query q = SP_QUERY(document->world, &sp_point_light_component); sp_query_next(&q);) {
        sum = sp_vec3_add(sum, sp_transform_world_position(document->world, q.entity));
    }
    assert_vec3_near(sum, 4, 6, 9, 1e-9);
    assert_string_equal(test_log(), "");
}

TEST(a_scene_is_saved_over_nothing_but_a_scene)
{
    open_project("");
    refuse("scene.save", "{'path': 'project.json'}", "it is no scene");
    refuse("scene.save", "{'path': 'assets/brick.png'}", "it is no scene");
    test_write(root, "broken.json", "<<<<<<< HEAD");
    run("scene.save", "{'path': 'broken.json'}");
    run("scene.save", "{'path': 'scene.json'}");
}

TEST(a_change_to_files_alone_leaves_the_scene_saved)
{
    open_project("");
    import_house();
    run("project.set", "{'path': 'name', 'value': 'Other'}");
    assert_false(sp_document_has_changes(document));
    run("entity.create", NULL);
    run("folder.create", "{'path': 'more'}");
    assert_true(sp_document_has_changes(document));
    run("scene.save", NULL);
    run("edit.undo", NULL);
    assert_false(sp_document_has_changes(document));
    run("edit.undo", NULL);
    assert_true(sp_document_has_changes(document));
}

TEST(import_settings_change_only_those_that_are_named)
{
    open_project("");
    import_house();
    run_both_ways("asset.settings", "{'path': '" HOUSE "', 'settings': {'Scale': 2}}");
    const sp_value *now = run_both_ways("asset.settings", "{'path': '" HOUSE "', 'settings': {'Height': 3}}");
    assert_true(sp_value_as_number(test_at(now, "settings.Scale")) == 2);
    assert_true(sp_value_as_number(test_at(test_load_json(whole(HOUSE ".import.json")), "Height")) == 3);
    refuse("asset.settings", "{'path': '" HOUSE "', 'settings': {'Scale': -1}}", "Scale");
    refuse("asset.settings", "{'path': 'assets/brick.png'}", "only models");
}

static void import_sample(const char *name)
{
    run("asset.import", test_format("{'file': '%s'}", test_data(name)));
}

TEST(what_is_in_an_archive_is_placed_and_follows_it_but_cannot_be_changed)
{
    open_project("");
    import_sample("generated-rw/pack_v1.img");
    run("asset.place", "{'path': 'assets/models/pack_v1.img/COLUMN.dff'}");
    run("asset.place", "{'path': 'assets/models/pack_v1.img/d3d8_formats.txd/pal8.png'}");
    run("asset.settings", "{'path': 'assets/models/pack_v1.img/column.dff', 'settings': {'Scale': 2}}");
    refuse("asset.place", "{'path': 'assets/models/pack_v1.img/pillar.dff'}", "no such file");
    refuse("asset.delete", "{'path': 'assets/models/pack_v1.img/column.dff'}", "in an archive");
    refuse("asset.move", "{'from': 'assets/brick.png', 'to': 'assets/models/pack_v1.img/brick.png'}", "in an archive");
    assert_int_equal(test_at(run("asset.users", "{'path': 'assets/models/pack_v1.img'}"), "users")->count, 1);

    run_both_ways("asset.move", "{'from': 'assets/models/pack_v1.img', 'to': 'assets/town.img'}");
    assert_string_equal(text_at("0.Mesh.FilePath"), "assets/town.img/COLUMN.dff");
    assert_string_equal(text_at("1.SpriteRenderer.Texture"), "assets/town.img/d3d8_formats.txd/pal8.png");
    assert_true(exists("assets/town.dir") && exists("assets/town.img.import/column.dff.import.json"));
    run_both_ways("asset.delete", "{'path': 'assets/town.img'}");
    assert_false(exists("assets/town.dir") || exists("assets/town.img.import"));
}

TEST(a_dff_takes_its_dictionary_along_and_a_clip_follows_its_file)
{
    open_project("{'NPC': {'WalkAnim': 'assets/models/column_anp3.ifp#bend'}}");
    import_sample("mtasa-resources/repair.dff");
    import_sample("generated-rw/column_anp3.ifp");
    refuse("asset.move", "{'from': 'assets/models/repair.txd', 'to': 'assets/repair.txd'}", "repair.dff looks for it");
    run_both_ways("asset.move", "{'from': 'assets/models/repair.dff', 'to': 'assets/props/repair.dff'}");
    assert_true(exists("assets/props/repair.txd"));
    run_both_ways("asset.move", "{'from': 'assets/models/column_anp3.ifp', 'to': 'assets/moves.ifp'}");
    assert_string_equal(text_at("0.CharacterAnimation.WalkAnim"), "assets/moves.ifp#bend");
}

#define CASE(test) cmocka_unit_test_teardown(test, close_document)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(importing_brings_what_a_model_needs_and_replaces_nothing_unasked),
        CASE(each_kind_of_file_is_placed_or_taken_by_what_it_falls_on),
        CASE(references_follow_a_move_in_every_scene_and_in_unknown_data),
        CASE(a_model_takes_its_files_along_and_they_cannot_leave_it),
        CASE(what_is_deleted_lies_in_the_trash),
        CASE(folders_and_scripts_are_made_once),
        CASE(a_selection_becomes_a_prefab_and_stays_where_it_was),
        CASE(a_scene_is_saved_over_nothing_but_a_scene),
        CASE(a_change_to_files_alone_leaves_the_scene_saved),
        CASE(import_settings_change_only_those_that_are_named),
        CASE(what_is_in_an_archive_is_placed_and_follows_it_but_cannot_be_changed),
        CASE(a_dff_takes_its_dictionary_along_and_a_clip_follows_its_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
