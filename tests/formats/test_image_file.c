#include "core/file.h"
#include "formats/images/image_file.h"
#include "support/test.h"

static sp_image gradient(void)
{
    sp_image image = sp_image_blank(7, 5);
    for (int i = 0; i < 7 * 5 * 4; i++) {
        image.pixels[i] = (uint8_t)(i * 37);
    }
    return image;
}

static void check_refused(const char *path, const char *cause)
{
    sp_image image = {0};
    sp_error err;
    assert_false(sp_image_load(path, &image, &err));
    assert_contains(err.message, path);
    assert_contains(err.message, cause);
    assert_null(image.pixels);
}

TEST(a_png_reads_back_as_it_was_saved)
{
    const char *path = test_format("%s/a.png", test_folder());
    sp_image saved = gradient();
    sp_image loaded;
    sp_error err;
    assert_ok(sp_image_save_png(path, &saved, &err), err);
    assert_ok(sp_image_load(path, &loaded, &err), err);
    assert_int_equal(loaded.width, 7);
    assert_int_equal(loaded.height, 5);
    assert_memory_equal(loaded.pixels, saved.pixels, (size_t)7 * 5 * 4);
    sp_image_deinit(&saved);
    sp_image_deinit(&loaded);
}

TEST(what_is_not_a_whole_image_is_refused_with_its_cause)
{
    const char *folder = test_folder();
    check_refused(test_write(folder, "empty.png", ""), "not a PNG");
    check_refused(test_write(folder, "words.png", "Hello, this is text."), "not a PNG");
    check_refused(test_write(folder, "radiance.png", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 16\n"),
                  "not a PNG");
    check_refused(test_write(folder, "portable.png", "P5 1 1 255 a"), "not a PNG");
    check_refused(test_format("%s/absent.png", folder), "cannot");

    const char *path = test_format("%s/cut.png", folder);
    sp_image image = gradient();
    sp_text bytes = {0};
    sp_error err;
    assert_ok(sp_image_save_png(path, &image, &err) && sp_file_read(path, 1 << 20, &bytes, &err), err);
    assert_ok(sp_file_write(path, bytes.chars, bytes.length - 30, &err), err);
    check_refused(path, "cut short");
    sp_text_deinit(&bytes);
    sp_image_deinit(&image);

    image = sp_image_blank(SP_MAX_IMAGE_SIDE + 1, 1);
    assert_ok(sp_image_save_png(path, &image, &err), err);
    check_refused(path, "16385 x 1");
    sp_image_deinit(&image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_png_reads_back_as_it_was_saved),
        cmocka_unit_test(what_is_not_a_whole_image_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
