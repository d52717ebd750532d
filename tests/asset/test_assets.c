#include "asset/assets.h"
#include "formats/images/image_file.h"
#include "support/test.h"

/// A project with Textures/Brick.png, a broken image and a model.
static sp_assets *open_project(void)
{
    const char *folder = test_folder();
    test_write(folder, "Textures/broken.png", "not an image");
    test_write(folder, "car.blend", "BLENDER");
    sp_image image = sp_image_blank(3, 2);
    sp_error err;
    assert_ok(sp_image_save_png(test_format("%s/Textures/Brick.png", folder), &image, &err), err);
    sp_image_deinit(&image);
    test_log_capture();
    return sp_assets_create(folder, &(sp_primitive_settings){4, 6, 8, 4, 2, 0.5});
}

static const char *refusal(sp_assets *assets, sp_asset_kind kind, const char *path)
{
    sp_error err;
    assert_false(sp_assets_check(assets, kind, path, &err));
    assert_contains(err.message, path);
    return test_format("%s", err.message);
}

TEST(a_path_is_loaded_once_and_shared)
{
    sp_assets *assets = open_project();
    sp_asset_id brick = sp_assets_request_image(assets, "Textures/Brick.png");
    sp_asset_id torus = sp_assets_request_model(assets, "builtin:torus");
    assert_int_equal(sp_assets_image(assets, brick)->width, 3);
    assert_near(sp_assets_model(assets, torus)->bounds.max.x, 2.5, 1e-6);
    assert_int_not_equal(sp_assets_request_model(assets, "BuiltIn:Cube"), SP_PLACEHOLDER_ASSET);
    assert_int_equal(sp_assets_request_image(assets, "Textures/Brick.png"), brick);
    assert_int_equal(sp_assets_request_model(assets, "builtin:torus"), torus);
    assert_int_equal(sp_assets_request_model(assets, ""), SP_NO_ASSET);
    assert_int_equal(sp_assets_request_image(assets, NULL), SP_NO_ASSET);
    assert_true(sp_assets_check(assets, SP_ASSET_IMAGE, "", NULL));
    assert_string_equal(test_log(), "");
    sp_assets_destroy(assets);
}

TEST(a_check_names_the_cause_and_logs_nothing)
{
    sp_assets *assets = open_project();
    assert_contains(refusal(assets, SP_ASSET_IMAGE, "Textures/stone.png"), "no such file");
    assert_contains(refusal(assets, SP_ASSET_IMAGE, "Textures/Brick.png/x"), "no such file");
    assert_contains(refusal(assets, SP_ASSET_IMAGE, "textures/brick.PNG"),
                    "the letter case is wrong; the file is named Textures/Brick.png");
    assert_contains(refusal(assets, SP_ASSET_IMAGE, "Textures/broken.png"), "not a PNG");
    assert_contains(refusal(assets, SP_ASSET_IMAGE, "Textures"), "a folder");
    assert_contains(refusal(assets, SP_ASSET_IMAGE, "../outside.png"), "inside the project");
    assert_contains(refusal(assets, SP_ASSET_MODEL, "builtin:teapot"), "no such shape");
    assert_contains(refusal(assets, SP_ASSET_MODEL, "car.blend"), "not a format that can be loaded");
    assert_contains(refusal(assets, SP_ASSET_MODEL, "Car.blend"), "the file is named car.blend");
    assert_string_equal(test_log(), "");
    sp_assets_destroy(assets);
}

TEST(what_cannot_be_loaded_gets_a_placeholder_and_one_line_in_the_log)
{
    sp_assets *assets = open_project();
    assert_false(sp_assets_check(assets, SP_ASSET_IMAGE, "gone.png", NULL));
    assert_true(sp_assets_image_is_missing(assets, sp_assets_request_image(assets, "gone.png")));
    assert_true(sp_assets_model_is_missing(assets, sp_assets_request_model(assets, "car.blend")));
    assert_contains(test_log(), "gone.png");
    assert_contains(test_log(), "car.blend");
    test_log_capture();
    assert_true(sp_assets_image_is_missing(assets, sp_assets_request_image(assets, "gone.png")));
    assert_true(sp_assets_model_is_missing(assets, sp_assets_request_model(assets, "car.blend")));
    assert_string_equal(test_log(), "");
    sp_assets_destroy(assets);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_is_loaded_once_and_shared),
        cmocka_unit_test(a_check_names_the_cause_and_logs_nothing),
        cmocka_unit_test(what_cannot_be_loaded_gets_a_placeholder_and_one_line_in_the_log),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
