#include "asset/cache.h"
#include "asset/load.h"
#include "core/file.h"
#include "core/system.h"
#include "formats/models/cooked.h"
#include "formats/models/gltf/gltf.h"
#include "support/models.h"

static const char *use_fresh_cache(void)
{
    const char *folder = test_path("cache");
    setenv("SPRAWL_CACHE", folder, 1);
    return folder;
}

static bool holds(uint64_t key)
{
    sp_text bytes = {0};
    bool found = sp_cache_get((sp_digest){key, 1}, &bytes);
    sp_text_deinit(&bytes);
    return found;
}

TEST(a_second_load_comes_from_the_cache_and_a_damaged_entry_is_rebuilt)
{
    const char *cache = use_fresh_cache();
    const char *path = test_write_gltf(test_folder(), "a.gltf", TEST_TRIANGLE);
    assert_false(test_load_loose(path)->record.was_cached);
    assert_true(test_load_loose(path)->record.was_cached);
    sp_names names = {0};
    assert_true(sp_folder_list(cache, &names, NULL));
    assert_int_equal(names.count, 2);
    SP_EACH (char *, name, &names) {
        const char *entry = test_format("%s/%s", cache, *name);
        sp_text bytes = {0};
        assert_true(sp_file_read(entry, 1 << 20, &bytes, NULL));
        bytes.chars[bytes.length / 3] ^= 1;
        assert_true(sp_file_write(entry, bytes.chars, bytes.length, NULL));
        sp_text_deinit(&bytes);
        assert_false(test_load_loose(path)->record.was_cached);
        assert_true(test_load_loose(path)->record.was_cached);
    }
    sp_names_deinit(&names);
    sp_file_remove_tree(cache);
    assert_vec3_near(test_load_model(path)->bounds.max, 2, 1, 0, 0);
}

TEST(the_key_is_the_contents_of_every_file_and_not_their_place)
{
    use_fresh_cache();
    const char *obj = "mtllib paint.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl paint\nf 1 2 3\n";
    const char *reds[] = {"1", "0", "1"};
    for (size_t i = 0; i < SP_COUNT(reds); i++) {
        const char *folder = test_folder();
        test_write(folder, "paint.mtl", test_format("newmtl paint\nKd %s 0 0\n", reds[i]));
        const sp_loose_model *loose = test_load_loose(test_write(folder, test_format("%zu.obj", i), obj));
        assert_int_equal(loose->record.was_cached, i == 2);
        assert_near(loose->model.materials.items[0].color[0], i != 1, 1e-6);
    }
}

TEST(a_cache_that_cannot_be_written_only_misses)
{
    setenv("SPRAWL_CACHE", test_write(test_folder(), "file", "in the way"), 1);
    const char *path = test_write_gltf(test_folder(), "a.gltf", TEST_TRIANGLE);
    assert_false(test_load_loose(path)->record.was_cached);
    assert_false(test_load_loose(path)->record.was_cached);
}

TEST(pruning_drops_what_was_used_longest_ago_and_nothing_foreign)
{
    const char *notes = test_write(use_fresh_cache(), "notes.cooked", "someone else's");
    char bytes[100] = {0};
    for (uint64_t key = 1; key <= 3; key++) {
        sp_cache_put((sp_digest){key, 1}, bytes, sizeof bytes);
        sp_time_sleep(0.02);
    }
    assert_true(holds(1));
    sp_cache_prune(250);
    assert_true(holds(1) && !holds(2) && holds(3));
    assert_int_equal(sp_file_kind_of(notes), SP_FILE_REGULAR);
}

TEST(no_change_to_cooked_bytes_gets_past_the_check_and_breaks_the_engine)
{
    sp_text file = {0};
    sp_text cooked = {0};
    assert_true(sp_file_read(test_data("khronos/SimpleSkin/SimpleSkin.gltf"), 1 << 20, &file, NULL));
    const sp_model *whole = test_load_model(test_data("khronos/SimpleSkin/SimpleSkin.gltf"));
    sp_text_clear(&file);
    sp_gltf_write(whole, true, &file);
    assert_true(
        sp_model_cook(&(sp_model_source){.bytes = file.chars, .size = file.length}, sp_gltf_read, &cooked, NULL));
    size_t refused = 0;
    for (size_t i = 0; i < cooked.length; i++) {
        cooked.chars[i] = (char)~cooked.chars[i];
        sp_model model;
        if (sp_model_uncook(&cooked, &model, NULL)) {
            sp_model_measure(&model);
            test_points points = test_pose_model(&model, model.clips.items, 1.3);
            sp_array_deinit(&points);
            sp_model_deinit(&model);
        } else {
            refused++;
        }
        cooked.chars[i] = (char)~cooked.chars[i];
    }
    assert_between(refused, 100, cooked.length - 100);
    sp_text_deinit(&cooked);
    sp_text_deinit(&file);
}

static bool refusal_was_cached(const char *folder, const atomic_bool *cancelled, sp_error *err)
{
    sp_model model;
    sp_load_record record = {0};
    assert_false(sp_load_model(folder, "a.gltf", cancelled, &model, &record, err));
    sp_load_record_deinit(&record);
    return record.was_cached;
}

TEST(a_refusal_is_remembered_until_a_file_changes)
{
    use_fresh_cache();
    const char *folder = test_folder();
    test_write_gltf(folder, "a.gltf", TEST_TRIANGLE);
    test_write(folder, "my data.bin", "half");
    sp_error first;
    sp_error second;
    assert_false(refusal_was_cached(folder, NULL, &first));
    assert_true(refusal_was_cached(folder, NULL, &second));
    assert_string_equal(first.message, second.message);
    assert_int_equal(first.status, second.status);
    assert_int_equal(test_load_model(test_write_gltf(folder, "a.gltf", TEST_TRIANGLE))->parts.count, 1);
}

TEST(an_import_can_be_stopped_and_that_is_not_remembered)
{
    use_fresh_cache();
    const char *folder = test_folder();
    const char *path = test_write_gltf(folder, "a.gltf", TEST_TRIANGLE);
    atomic_bool cancelled = true;
    sp_error err;
    assert_false(refusal_was_cached(folder, &cancelled, &err));
    assert_contains(err.message, "was stopped");
    assert_false(refusal_was_cached(folder, &cancelled, &err));
    assert_int_equal(test_load_model(path)->parts.count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_second_load_comes_from_the_cache_and_a_damaged_entry_is_rebuilt),
        cmocka_unit_test(the_key_is_the_contents_of_every_file_and_not_their_place),
        cmocka_unit_test(a_cache_that_cannot_be_written_only_misses),
        cmocka_unit_test(pruning_drops_what_was_used_longest_ago_and_nothing_foreign),
        cmocka_unit_test(no_change_to_cooked_bytes_gets_past_the_check_and_breaks_the_engine),
        cmocka_unit_test(a_refusal_is_remembered_until_a_file_changes),
        cmocka_unit_test(an_import_can_be_stopped_and_that_is_not_remembered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
