// L-SIM's scenes and projects, from the command line and in a document.
#include "support/document.h"
#include "support/program.h"

#include "core/base64.h"
#include "core/file.h"
#include "edit/picking.h"
#include "formats/images/image_file.h"
#include "scene/lsim/open.h"
#include "scene/mesh.h"
#include "scene/node.h"
#include "scene/transform.h"

static const char *const samples[] = {"default_v1.0", "default_v1.1", "five_meshes_v1.0", "five_meshes_v1.1"};

static sp_arena arena;
static sp_document *document;
static const char *root;

static int clean_up(__attribute__((unused)) void **state)
{
    sp_document_close(document);
    document = NULL;
    sp_arena_deinit(&arena);
    return 0;
}

static const char *sample(const char *name)
{
    return test_data(test_format("generated-lsim/%s.lsim", name));
}

static const char *whole(const char *path)
{
    return test_format("%s/%s", root, path);
}

static sp_lsim read_lsim(const char *path)
{
    sp_lsim file;
    sp_error err;
    assert_ok(sp_lsim_load(path, &arena, &file, &err), err);
    return file;
}

/// A project as L-SIM lays it out, with its texture in another letter case.
static void make_project(const sp_lsim *scene)
{
    root = test_folder();
    test_write(root, "config/config.json", "{\"defaults\": {\"version\": \"v1.0\", \"size\": 16}}");
    sp_text bytes = {0};
    sp_lsim_write(scene, &bytes);
    assert_true(sp_file_write(whole("town.lsim"), bytes.chars, bytes.length, NULL));
    sp_text_deinit(&bytes);
    sp_image image = sp_image_blank(2, 2);
    assert_true(sp_folder_create(whole("Resources"), NULL));
    assert_true(sp_image_save_png(whole("Resources/Albedo.PNG"), &image, NULL));
    assert_true(sp_image_save_png(whole("Resources/spec.png"), &image, NULL));
    assert_true(sp_image_save_png(whole("Resources/NORMAL.png"), &image, NULL));
    sp_image_deinit(&image);
}

static void open_project(const sp_lsim *scene)
{
    make_project(scene);
    sp_document_close(document);
    document = test_document_open(root);
    sp_document_settle(document);
}

static void open_sample(const char *name)
{
    sp_lsim scene = read_lsim(sample(name));
    open_project(&scene);
}

static sp_entity named(const char *tag)
{
    sp_entity entity = sp_node_find_tag(document->world, tag);
    assert_false(sp_entity_is_null(entity));
    return entity;
}

static const sp_mesh *mesh_of(const char *tag)
{
    return sp_get(document->world, named(tag), &sp_mesh_component);
}

static void set(int id, const char *field, const char *value)
{
    test_do(document, "field.set", test_format("{'entities': ['%x'], 'path': '%s', 'value': %s}", id, field, value));
}

static void assert_saves_unchanged(void)
{
    const sp_value *result = test_do(document, "scene.save", "{'path': 'copy'}");
    assert_null(sp_value_find(result, "warnings"));
    assert_false(sp_document_has_changes(document));
    assert_status(RUN("cmp", whole("town.lsim"), whole("copy.lsim")), 0);
}

static sp_affine matrix_of(const sp_value *truth)
{
    sp_affine matrix;
    for (int i = 0; i < 12; i++) {
        matrix.rows[i % 3][i / 3] = (float)test_number_at(truth, test_format("model_matrix.%d", i / 3 * 4 + i % 3));
    }
    return matrix;
}

static void check_mesh(const sp_value *truth, const sp_value *info, const sp_value *all, bool is_placed_by_parent)
{
    for (const sp_value *key = truth->items; key < truth->items + truth->count; key++) {
        assert_true(sp_same_name(key->key, "model_matrix") || sp_value_equal(key, test_at(info, key->key)));
    }
    const char *name = test_at(truth, "name")->text;
    const sp_model *model = sp_mesh_model(document->world, mesh_of(name));
    assert_present(model);
    assert_near((double)model->geometries.items[0].vertices.count, test_number_at(truth, "vertices"), 0);
    assert_near((double)model->geometries.items[0].indices.count / 6, test_number_at(truth, "triangles"), 0);
    assert_near(mesh_of(name)->color.b, test_number_at(truth, "color.2"), 0);
    assert_string_equal(sp_or_empty(mesh_of(name)->texture),
                        test_at(truth, "use_texture")->boolean ? "Resources/Albedo.PNG" : "");
    int64_t parent = test_at(truth, "parent_id")->integer;
    assert_string_equal(sp_node_tag(document->world, sp_node_of(document->world, named(name))->parent),
                        parent == SP_LSIM_NO_PARENT ? "" : test_at(&all->items[parent], "name")->text);
    sp_pose pose = sp_transform_world_pose(document->world, named(name));
    sp_affine matrix = sp_affine_of_pose(&pose);
    sp_affine first = is_placed_by_parent ? matrix_of(&all->items[parent]) : SP_AFFINE_IDENTITY;
    sp_affine own = matrix_of(truth);
    sp_affine expected = sp_affine_mul(&first, &own);
    for (int column = 0; column < 4; column++) {
        assert_near(sp_vec3_distance(sp_affine_column(&matrix, column), sp_affine_column(&expected, column)), 0, 1e-5);
    }
}

TEST(each_sample_opens_as_the_truth_says_and_saves_with_the_same_bytes)
{
    const sp_value *files = test_at(test_load_json(test_data("truth.json")), "files");
    for (size_t i = 0; i < SP_COUNT(samples); i++) {
        const sp_value *truth = sp_value_find(files, test_format("generated-lsim/%s.lsim", samples[i]));
        open_sample(samples[i]);
        const sp_value *info = test_load_json(test_write(root, "info.txt", SPRAWL("info", sample(samples[i])).out));
        assert_true(sp_value_equal(test_at(truth, "objects"), test_at(info, "objects")));
        const sp_value *meshes = test_at(truth, "meshes");
        for (uint32_t n = 0; n < meshes->count; n++) {
            const sp_value *told = &test_at(info, "meshes")->items[n];
            bool follows = n > 0 && test_number_at(told, "object") == test_number_at(told - 1, "object");
            check_mesh(&meshes->items[n], told, meshes, follows);
        }
        assert_string_equal(mesh_of("First Cube")->pipeline, i % 2 ? "lsim11" : "lsim");
        const sp_value *lights = test_at(truth, "lights");
        for (uint32_t n = 0; n < lights->count; n++) {
            sp_entity light = sp_node_find(document->world, meshes->count + n + 1);
            assert_near(sp_transform_world_position(document->world, light).y,
                        test_number_at(&lights->items[n], "position.1"), 0);
        }
        assert_saves_unchanged();
        assert_status(RUN("cmp", sample(samples[i]), whole("copy.lsim")), 0);
    }
}

TEST(json_holds_the_whole_scene_without_the_file)
{
    sp_lsim scene = read_lsim(sample("five_meshes_v1.1"));
    make_project(&scene);
    assert_status(SPRAWL("convert", whole("town.lsim"), whole("same.lsim")), 0);
    assert_status(RUN("cmp", sample("five_meshes_v1.1"), whole("same.lsim")), 0);
    assert_status(SPRAWL("convert", whole("town.lsim"), whole("town.json")), 0);
    sp_file_remove_tree(whole("town.lsim"));
    test_result result = SPRAWL("convert", whole("town.json"), whole("back.lsim"));
    assert_status(result, 0);
    assert_string_equal(result.err, "");
    assert_status(RUN("cmp", sample("five_meshes_v1.1"), whole("back.lsim")), 0);
}

TEST(odd_numbers_names_and_trees_open_and_keep_their_bytes)
{
    sp_lsim scene = read_lsim(sample("five_meshes_v1.1"));
    sp_lsim_mesh *cube = scene.objects[0].meshes;
    sp_lsim_mesh *plane = scene.objects[2].meshes;
    sp_lsim_mesh *pyramid = scene.objects[3].meshes;
    cube->name = "W\xfcrfel";
    cube->parent = 2; // A ring.
    cube->floats[0] = NAN;
    cube->color[0] = 7;
    cube->f0 = 0.9F;
    cube->texture = "..\\unused.png";
    plane->scale[1] = 0;
    plane->texture = "C:\\art\\ALBEDO.png";
    pyramid->parent = plane->id;
    pyramid->position[0] = INFINITY;
    pyramid->rotation_deg[0] = 89.99F;
    pyramid->rotation_deg[2] = 400;
    scene.lights[0].type = SP_LSIM_DIRECTIONAL;
    scene.lights[1] = (sp_lsim_light){SP_LSIM_SPOT, {0.1F}, {3, 2, -1, 1}, {1, -2, 0}, 0.3F, 0.7F, 2.5F};
    open_project(&scene);
    assert_string_equal(mesh_of("Plane")->texture, "Resources/Albedo.PNG");
    assert_saves_unchanged();
}

TEST(edits_are_saved_as_world_transforms_with_parents_first)
{
    open_sample("five_meshes_v1.0");
    set(1, "Transform.Position", "[1, 12, 3]");
    set(4, "Transform.Rotation", "[10, 20, 30]");
    set(5, "Mesh.Color", "[0, 1, 0]");
    set(7, "PointLight.Intensity", "2");
    test_do(document, "entity.reparent", "{'entities': ['4'], 'parent': '5'}");
    sp_quat turn = sp_transform_world_pose(document->world, named("Plane")).rotation;
    test_do(document, "scene.save", NULL);

    sp_lsim saved = read_lsim(whole("town.lsim"));
    const sp_lsim_mesh *meshes = saved.objects[0].meshes;
    assert_vec3_near(sp_vec3_of_floats(meshes[1].position), -2, 10, 0, 1e-5);
    assert_near(meshes[1].matrix[13], 10, 1e-5);
    assert_string_equal(meshes[3].name, "Pyramid");
    assert_near(meshes[3].color[0], 0, 0);
    assert_int_equal(meshes[4].parent, meshes[3].id);
    assert_near(saved.lights[1].color[2], 2, 0);
    test_do(document, "scene.open", "{'path': 'town.lsim'}");
    sp_vec3 axis = sp_quat_rotate(turn, (sp_vec3){1, 2, 3});
    turn = sp_transform_world_pose(document->world, named("Plane")).rotation;
    assert_vec3_near(sp_quat_rotate(turn, (sp_vec3){1, 2, 3}), axis.x, axis.y, axis.z, 1e-5);
}

TEST(a_shape_outlasts_its_file_and_can_be_copied_and_picked)
{
    open_sample("five_meshes_v1.0");
    test_do(document, "entity.delete", "{'entities': ['5']}");
    test_do(document, "scene.save", NULL);
    assert_int_equal(read_lsim(whole("town.lsim")).objects[0].mesh_count, 4);
    test_do(document, "edit.undo", NULL);
    test_do(document, "entity.duplicate", "{'entities': ['5']}");
    sp_document_settle(document);
    assert_near(sp_mesh_bounds(document->world, named("Pyramid")).max.y, 0.8, 1e-6);
    test_do(document, "section.set", "{'path': 'lsim.Version', 'value': 'v1.1'}");
    test_do(document, "scene.save", NULL);
    sp_lsim saved = read_lsim(whole("town.lsim"));
    assert_int_equal(saved.object_count, 6);
    assert_int_equal(saved.objects[5].meshes[0].vertex_count, 5);
    assert_near(sp_vec3_length(sp_vec3_of_floats(saved.objects[0].meshes[0].floats + 8)), 1, 1e-6);
}

TEST(primitives_models_and_terrain_become_meshes_and_the_rest_is_warned_of)
{
    sp_lsim scene = read_lsim(sample("default_v1.0"));
    make_project(&scene);
    test_write(root, "art/albedo.png", "another file of that name");
    document = test_document_open(test_write(
        root, "ours.json",
        test_json("{'physics': {'GravityY': -1}, 'entities': ["
                  "{'tag': 'Box', 'Mesh': {'Texture': 'art/albedo.png', 'Emissive': [1, 0, 0]}, 'BoxCollider': {}},"
                  "{'tag': 'Hills', 'Terrain': {}}, {'tag': 'Lamp', 'SpotLight': {}},"
                  "{'tag': 'Car', 'Mesh': {'FilePath': 'builtin:sedan'}, 'BoxCollider': {}}]}")));
    const sp_value *warnings = test_at(test_do(document, "scene.save", "{'path': 'ours.lsim'}"), "warnings");
    assert_string_equal(warnings->items[0].text, "ours.lsim cannot hold Mesh.Emissive (on \"Box\")");
    assert_contains(test_log(), "BoxCollider (on \"Box\" and 1 more)");
    assert_contains(test_log(), "the cone of a SpotLight");
    assert_contains(test_log(), "the section physics");
    assert_true(sp_document_has_changes(document) && sp_document_is_saved_in_part(document));
    test_do(document, "entity.create", "{}");
    assert_false(sp_document_is_saved_in_part(document));
    test_do(document, "edit.undo", "{}");
    assert_true(sp_document_has_changes(document) && sp_document_is_saved_in_part(document));
    test_do(document, "scene.save", "{'path': 'all.json'}");
    assert_false(sp_document_has_changes(document) || sp_document_is_saved_in_part(document));

    sp_lsim saved = read_lsim(whole("ours.lsim"));
    const sp_lsim_mesh *meshes = saved.objects[0].meshes;
    assert_string_equal(saved.version, "v1.0");
    assert_int_equal(meshes[0].index_count, 36);
    assert_string_equal(test_read(whole(test_format("Resources/%s", meshes[0].texture))), "another file of that name");
    assert_int_equal(meshes[1].vertex_count, 16 * 16);
    assert_int_equal(meshes[1].index_count, 6 * 15 * 15);
    sp_image image = {0};
    assert_true(meshes[1].uses_texture &&
                sp_image_load(whole(test_format("Resources/%s", meshes[1].texture)), &image, NULL));
    assert_int_equal(image.width, 16);
    sp_image_deinit(&image);
    bool has_swatches = false;
    for (size_t i = 2; i < saved.objects[0].mesh_count; i++) {
        has_swatches = has_swatches || strncmp(meshes[i].texture, "colours-", 8) == 0;
    }
    assert_true(has_swatches);
    assert_true(saved.objects[0].mesh_count > 4 && meshes[3].parent == meshes[2].id);
    assert_true(sp_image_load(whole("Resources/Albedo.PNG"), &image, NULL));
    sp_image_deinit(&image);
}

TEST(a_project_plays_with_a_camera_that_flies_and_scripts_load_its_scenes)
{
    sp_lsim scene = read_lsim(sample("five_meshes_v1.0"));
    make_project(&scene);
    assert_status(SPRAWL("check", root), 0);
    assert_status(RUN("cp", sample("default_v1.1"), whole("a.lsim")), 0);
    sp_error err;
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = root;
    sp_game *game = sp_game_create(&desc, &err);
    assert_ok(game, err);
    assert_string_equal(test_game_run(game, "local camera = Entity.FindByTag('Camera')\n"
                                            "local _, _, before = Entity.GetPosition(camera)\n"
                                            "Input.Set('MoveY', 1) WaitTicks(30)\n"
                                            "local _, _, after = Entity.GetPosition(camera)\n"
                                            "assert(after < before - 1, after) assert(Entity.FindByTag('Torus'))\n"
                                            "Scene.Load('a.lsim') WaitTicks(2)\n"
                                            "assert(Entity.FindByTag('First Cube') and not Entity.FindByTag('Torus'))"),
                        "");
    sp_game_destroy(game);
}

TEST(a_stored_shape_is_solid_and_a_projects_own_shaders_draw_it)
{
    sp_lsim scene = read_lsim(sample("five_meshes_v1.0"));
    make_project(&scene);
    test_write(root, "shaders/default.frag", "");
    document = test_document_open(root);
    assert_true(sp_is_empty(mesh_of("Plane")->pipeline));
    test_do(document, "component.add", "{'entities': ['4'], 'component': 'MeshCollider'}");
    test_do(document, "scene.save", "{'path': 'scene.json'}");
    sp_game *game = test_game_start(root);
    assert_string_equal(test_game_run(game, "local hit, _, _, distance = Physics.Raycast({4, 5, 4}, {4, -5, 4})\n"
                                            "assert(hit and math.abs(distance - 6) < 0.1)"),
                        "");
    sp_game_destroy(game);
}

TEST(terrain_with_no_saved_texture_is_coloured_by_height)
{
    sp_lsim scene = read_lsim(sample("five_meshes_v1.0"));
    scene.objects[0].meshes[4].uses_texture = true;
    open_project(&scene);
    const sp_geometry *shape = sp_mesh_model(document->world, mesh_of("Pyramid"))->geometries.items;
    SP_EACH (const sp_vertex, vertex, &shape->vertices) {
        assert_int_equal(vertex->color[0], vertex->position[1] > 0 ? UINT16_MAX : 0); // Snow, or water.
    }
    assert_saves_unchanged();
}

TEST(import_brings_the_textures_and_a_broken_file_is_named)
{
    sp_lsim scene = read_lsim(sample("five_meshes_v1.0"));
    make_project(&scene);
    const char *game = test_project("{'entities': []}");
    test_write(game, "project.json", "{\"mainScene\": \"scene.json\"}");
    test_result result = SPRAWL("import", whole("town.lsim"), "--into", game);
    assert_string_equal(result.out, "scenes/town.lsim\n");
    assert_status(SPRAWL("check", test_format("%s/scenes/town.lsim", game)), 0);
    test_write(game, "resources/Albedo.PNG", "changed");
    assert_contains(SPRAWL("import", whole("town.lsim"), "--into", game).err, "another file of that name");

    result = SPRAWL("play", test_write(root, "bad.lsim", "{}"), "--headless");
    assert_status(result, 1);
    assert_contains(result.err, "bad.lsim: ");
}

TEST(base64_is_the_standard_one_and_a_damaged_record_is_never_saved_over_its_file)
{
    size_t size = 0;
    assert_string_equal(sp_base64_encode("fooba", 5, &arena), "Zm9vYmE=");
    assert_memory_equal(sp_base64_decode("Zm9vYmE=", &arena, &size), "fooba", 5);
    assert_int_equal(size, 5);
    open_sample("default_v1.0");
    set(1, "LsimRecord.Data", "'what?'");
    assert_contains(test_try(document, "scene.save", NULL, 0), "\"First Cube\" is damaged");
    assert_status(RUN("cmp", sample("default_v1.0"), whole("town.lsim")), 0);
}

#define CASE(name) cmocka_unit_test_teardown(name, clean_up)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(each_sample_opens_as_the_truth_says_and_saves_with_the_same_bytes),
        CASE(json_holds_the_whole_scene_without_the_file),
        CASE(odd_numbers_names_and_trees_open_and_keep_their_bytes),
        CASE(edits_are_saved_as_world_transforms_with_parents_first),
        CASE(a_shape_outlasts_its_file_and_can_be_copied_and_picked),
        CASE(primitives_models_and_terrain_become_meshes_and_the_rest_is_warned_of),
        CASE(a_project_plays_with_a_camera_that_flies_and_scripts_load_its_scenes),
        CASE(a_stored_shape_is_solid_and_a_projects_own_shaders_draw_it),
        CASE(terrain_with_no_saved_texture_is_coloured_by_height),
        CASE(import_brings_the_textures_and_a_broken_file_is_named),
        CASE(base64_is_the_standard_one_and_a_damaged_record_is_never_saved_over_its_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
