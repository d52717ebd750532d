#include "asset/assets.h"
#include "core/system.h"
#include "formats/images/image_file.h"
#include "support/models.h"

static sp_assets *open_assets(const char *folder)
{
    test_log_capture();
    return sp_assets_create(folder, &(sp_primitive_settings){SP_DEFAULT_PRIMITIVE_VALUES});
}

static void write_image(const char *folder, const char *name, int width)
{
    sp_image image = sp_image_blank(width, 1);
    assert_true(sp_image_save_png(test_write(folder, name, ""), &image, NULL));
    sp_image_deinit(&image);
}

static void write_obj(const char *folder, const char *name, int width)
{
    test_write(folder, name, test_format("mtllib a.mtl\nv 0 0 0\nv %d 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n", width));
}

TEST(a_model_follows_its_file_its_materials_and_its_settings)
{
    const char *folder = test_folder();
    sp_assets *assets = open_assets(folder);
    sp_asset_id id = sp_assets_request_model(assets, "a.obj");
    assert_true(sp_assets_model_is_missing(assets, id));
    assert_int_equal(sp_assets_reload(assets), 0);

    write_obj(folder, "a.obj", 2);
    assert_int_equal(sp_assets_reload(assets), 1);
    assert_near(sp_assets_model(assets, id)->bounds.max.x, 2, 0);
    sp_error err;
    assert_false(sp_assets_check(assets, SP_ASSET_MODEL, "a.obj", &err));
    assert_contains(err.message, "it needs a.mtl");

    test_write(folder, "a.mtl", "newmtl a\nKd 0 1 0\n");
    assert_int_equal(sp_assets_reload(assets), 1);
    assert_near(sp_assets_model(assets, id)->materials.items[0].color[0], 0, 0);

    test_write(folder, "a.obj.import.json", "{\"Scale\": 5}");
    assert_int_equal(sp_assets_reload(assets), 1);
    assert_near(sp_assets_model(assets, id)->bounds.max.x, 10, 1e-5);
    assert_int_equal(sp_assets_reload(assets), 0);
    assert_int_equal(sp_assets_revision(assets), 3);
    assert_int_equal(sp_assets_model_revision(assets, id), 3);
    assert_int_equal(sp_assets_model_revision(assets, SP_PLACEHOLDER_ASSET), 0);
    sp_assets_destroy(assets);
}

TEST(a_half_written_file_leaves_the_old_model_and_is_logged_once)
{
    const char *folder = test_folder();
    test_write_gltf(folder, "a.gltf", TEST_TRIANGLE);
    sp_assets *assets = open_assets(folder);
    sp_asset_id id = sp_assets_request_model(assets, "a.gltf");
    const sp_vertex *vertices = sp_assets_model(assets, id)->geometries.items[0].vertices.items;
    test_write(folder, "my data.bin", "half");
    assert_int_equal(sp_assets_reload(assets), 0);
    assert_contains(test_log(), "a.gltf");
    assert_ptr_equal(sp_assets_model(assets, id)->geometries.items[0].vertices.items, vertices);
    test_log_capture();
    assert_int_equal(sp_assets_reload(assets), 0);
    assert_string_equal(test_log(), "");
    test_write_gltf(folder, "other.gltf", TEST_TRIANGLE);
    assert_int_equal(sp_assets_reload(assets), 1);
    sp_assets_destroy(assets);
}

TEST(a_missing_texture_is_a_placeholder_until_it_turns_up)
{
    const char *folder = test_folder();
    write_obj(folder, "cars/a.obj", 1);
    test_write(folder, "cars/a.mtl", "newmtl a\nmap_Kd /home/artist/paint.png\n");
    sp_assets *assets = open_assets(folder);
    sp_asset_id id = sp_assets_request_model(assets, "cars/a.obj");
    assert_int_equal(sp_assets_request_texture(assets, id, SP_NO_TEXTURE), SP_NO_ASSET);
    assert_true(sp_assets_image_is_missing(assets, sp_assets_request_texture(assets, id, 0)));
    assert_false(sp_assets_model_is_missing(assets, id));
    assert_contains(test_log(), "cars/paint.png");

    write_image(folder, "textures/Paint.png", 3);
    assert_int_equal(sp_assets_reload(assets), 1);
    sp_asset_id paint = sp_assets_request_texture(assets, id, 0);
    assert_int_equal(sp_assets_image(assets, paint)->width, 3);
    write_image(folder, "textures/Paint.png", 5);
    assert_int_equal(sp_assets_reload(assets), 1);
    assert_int_equal(sp_assets_image(assets, paint)->width, 5);
    assert_int_equal(sp_assets_image_revision(assets, paint), 2);
    sp_assets_destroy(assets);
}

TEST(a_model_reaches_nothing_outside_the_project)
{
    const char *folder = test_folder();
    write_image(folder, "textures/secret.png", 1);
    test_write(folder, "a.mtl", "newmtl a\nKd 0 1 0\n");
    test_write(folder, "game/a.obj", "mtllib ../a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n");
    write_obj(folder, "game/b/b.obj", 1);
    test_write(folder, "game/b/a.mtl",
               test_format("newmtl a\nmap_Kd ../../textures/secret.png\nmap_Ks %s/textures/secret.png\n", folder));
    sp_assets *assets = open_assets(test_format("%s/game", folder));
    assert_false(sp_assets_check(assets, SP_ASSET_MODEL, "a.obj", NULL));
    sp_asset_id id = sp_assets_request_model(assets, "b/b.obj");
    assert_true(sp_assets_image_is_missing(assets, sp_assets_request_texture(assets, id, 0)));
    assert_true(sp_assets_image_is_missing(assets, sp_assets_request_texture(assets, id, 1)));
    sp_assets_destroy(assets);
}

TEST(an_oversized_image_and_a_truncated_model_get_a_message_and_a_placeholder)
{
    const char *folder = test_folder();
    write_image(folder, "wide.png", SP_MAX_IMAGE_SIDE + 1);
    test_write(folder, "cut.gltf", "{\"asset\": {\"vers");
    sp_assets *assets = open_assets(folder);
    assert_true(sp_assets_image_is_missing(assets, sp_assets_request_image(assets, "wide.png")));
    assert_true(sp_assets_model_is_missing(assets, sp_assets_request_model(assets, "cut.gltf")));
    assert_contains(test_log(), "wide.png: the image is 16385 x 1");
    assert_contains(test_log(), "cut.gltf: it is damaged, cut short");
    sp_assets_destroy(assets);
}

TEST(many_models_load_at_once_with_no_one_waiting_for_them)
{
    const char *folder = test_folder();
    setenv("SPRAWL_CACHE", test_folder(), 1);
    sp_assets *assets = open_assets(folder);
    sp_asset_id ids[12];
    for (int i = 0; i < 12; i++) {
        write_obj(folder, test_format("%d.obj", i), i / 2 + 1);
    }
    for (int i = 0; i < 12; i++) {
        ids[i] = sp_assets_request_model(assets, test_format("%d.obj", i));
    }
    while (!sp_assets_model_is_ready(assets, ids[5])) {
        sp_time_sleep(0.005);
    }
    for (int i = 10; i-- > 0;) {
        int width = i / 2 + 1;
        assert_near(sp_assets_model(assets, ids[i])->bounds.max.x, width, 0);
    }
    sp_assets_destroy(assets);
}

TEST(a_background_reload_keeps_the_old_model_until_the_new_one_is_ready)
{
    const char *folder = test_folder();
    write_obj(folder, "a.obj", 2);
    sp_assets *assets = open_assets(folder);
    sp_asset_id id = sp_assets_request_model(assets, "a.obj");
    assert_near(sp_assets_model(assets, id)->bounds.max.x, 2, 0);
    write_obj(folder, "a.obj", 30);
    assert_int_equal(sp_assets_reload_in_background(assets), 0);
    assert_near(sp_assets_model(assets, id)->bounds.max.x, 2, 0);
    for (double end = sp_time_now() + 60; sp_assets_reload_in_background(assets) == 0;) {
        assert_true(sp_time_now() < end);
    }
    assert_near(sp_assets_model(assets, id)->bounds.max.x, 30, 0);
    write_obj(folder, "a.obj", 400);
    assert_int_equal(sp_assets_reload_in_background(assets), 0);
    sp_assets_destroy(assets);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_follows_its_file_its_materials_and_its_settings),
        cmocka_unit_test(a_half_written_file_leaves_the_old_model_and_is_logged_once),
        cmocka_unit_test(a_missing_texture_is_a_placeholder_until_it_turns_up),
        cmocka_unit_test(a_model_reaches_nothing_outside_the_project),
        cmocka_unit_test(an_oversized_image_and_a_truncated_model_get_a_message_and_a_placeholder),
        cmocka_unit_test(many_models_load_at_once_with_no_one_waiting_for_them),
        cmocka_unit_test(a_background_reload_keeps_the_old_model_until_the_new_one_is_ready),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
