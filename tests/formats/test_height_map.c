#include "support/test.h"

#include "core/file.h"
#include "formats/images/height_map.h"
#include "formats/images/image_file.h"

static const char *refusal_of(const char *path)
{
    sp_height_map map = {0};
    sp_error err;
    assert_false(sp_height_map_load(path, &map, &err));
    assert_null(map.values);
    assert_contains(err.message, path);
    return test_format("%s", err.message);
}

static const char *save_grey(int width, int height, uint8_t grey)
{
    const char *path = test_format("%s/grey.png", test_folder());
    sp_image image = sp_image_blank(width, height);
    memset(image.pixels, grey, 4 * (size_t)width * (size_t)height);
    assert_true(sp_image_save_png(path, &image, NULL));
    sp_image_deinit(&image);
    return path;
}

TEST(every_value_survives_saving)
{
    static uint16_t values[512 * 128];
    for (size_t i = 0; i < SP_COUNT(values); i++) {
        values[i] = (uint16_t)(i * 7);
    }
    const char *path = test_format("%s/map.png", test_folder());
    sp_height_map map;
    sp_error err;
    assert_ok(sp_height_map_save(path, &(sp_height_map){512, 128, values}, &err), err);
    assert_ok(sp_height_map_load(path, &map, &err), err);
    assert_int_equal(map.width, 512);
    assert_memory_equal(map.values, values, sizeof values);
    sp_height_map_deinit(&map);
}

TEST(white_in_eight_bits_is_the_top)
{
    sp_height_map map;
    sp_error err;
    assert_ok(sp_height_map_load(save_grey(2, 2, 255), &map, &err), err);
    assert_int_equal(map.values[3], UINT16_MAX);
    sp_height_map_deinit(&map);
}

TEST(bad_maps_are_refused_with_the_reason)
{
    const char *folder = test_folder();
    refusal_of(test_format("%s/missing.png", folder));
    assert_contains(refusal_of(test_write(folder, "empty.png", "")), "must be a PNG");
    assert_contains(refusal_of(save_grey(1, 5, 0)), "is 1 x 5; each side must be from 2 to 4097");
    assert_contains(refusal_of(save_grey(4098, 2, 0)), "is 4098 x 2");

    const char *path = save_grey(200, 200, 9);
    sp_text file = {0};
    assert_true(sp_file_read(path, 1 << 20, &file, NULL) && sp_file_write(path, file.chars, file.length / 2, NULL));
    assert_contains(refusal_of(path), "damaged");
    sp_text_deinit(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_value_survives_saving),
        cmocka_unit_test(white_in_eight_bits_is_the_top),
        cmocka_unit_test(bad_maps_are_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
