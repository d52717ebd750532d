#include "support/models.h"

/// Beside a triangle from the origin to 2 along X and 1 along Y.
static const char *with_settings(const char *settings)
{
    const char *folder = test_folder();
    test_write(folder, "a.gltf.import.json", test_json(settings));
    return test_write_gltf(folder, "a.gltf", TEST_TRIANGLE ", 'animations': [{'samplers': [], 'channels': []}]");
}

static sp_bounds bounds_with(const char *settings)
{
    return test_load_model(with_settings(settings))->bounds;
}

TEST(a_model_is_turned_fitted_and_moved)
{
    assert_vec3_near(bounds_with("{'Scale': 3}").max, 6, 3, 0, 1e-5);
    assert_vec3_near(bounds_with("{'Facing': 'X'}").max, 0, 1, 2, 1e-5);
    assert_vec3_near(bounds_with("{'Facing': '-Z'}").min, -2, 0, 0, 1e-5);
    assert_vec3_near(bounds_with("{'Up': 'Z'}").min, 0, 0, -1, 1e-5);
    assert_vec3_near(bounds_with("{'Facing': 'X', 'Length': 4, 'Origin': 'BASE'}").max, 0, 2, 2, 1e-5);
    assert_vec3_near(bounds_with("{'Height': 3, 'Scale': 2, 'Origin': 'CENTER'}").min, -6, -3, 0, 1e-5);
}

TEST(settings_are_read_as_people_type_them)
{
    const sp_model *model = test_load_model(
        with_settings("\xef\xbb\xbf{\r\n'facing': '+x', 'COLLIDER': 'mesh', 'framerate': 12, 'version': 1\r\n}\r\n"));
    assert_near(model->bounds.max.z, 2, 1e-5);
    assert_int_equal(model->collider, SP_MODEL_COLLIDER_MESH);
    assert_near(model->clips.items[0].frame_rate, 12, 0);
}

TEST(an_error_names_the_file_and_the_line)
{
    assert_contains(test_model_refusal(with_settings("{\n'Scale': 0}")), "a.gltf.import.json:2: ");
    assert_contains(test_model_refusal(with_settings("{\n\n'Scael': 2}")), "a.gltf.import.json:3: ");
    assert_contains(test_model_refusal(with_settings("{'Length': 1,\n'Height': 1}")),
                    "import.json:2: it can be fitted");
    assert_contains(test_model_refusal(with_settings("{\n'Facing': 'Y'}")), "import.json:2: Facing and Up");
    assert_contains(test_model_refusal(with_settings("{'version': 2}")), "version");
    assert_contains(test_model_refusal(with_settings("[1]")), "a.gltf.import.json:1: ");
}

TEST(colours_can_be_taken_as_srgb)
{
    const char *folder = test_folder();
    const char *path = test_write_gltf(
        folder, "a.gltf",
        "'materials': [{'pbrMetallicRoughness': {'baseColorFactor': [0.5, 1, 0, 0.5]}}], " TEST_TRIANGLE);
    test_write(folder, "a.gltf.import.json", "{\"SrgbColors\": true}");
    const float *color = test_load_model(path)->materials.items[0].color;
    assert_near(color[0], 0.214, 1e-3);
    assert_near(color[3], 0.5, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_is_turned_fitted_and_moved),
        cmocka_unit_test(settings_are_read_as_people_type_them),
        cmocka_unit_test(an_error_names_the_file_and_the_line),
        cmocka_unit_test(colours_can_be_taken_as_srgb),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
