#include "support/test.h"

#include "core/arena.h"
#include "core/array.h"
#include "core/map.h"
#include "core/path.h"
#include "core/random.h"

TEST(array_grows_erases_and_zeroes)
{
    SP_ARRAY(int) numbers = {0};
    for (int i = 0; i < 100; i++) {
        sp_array_push(&numbers, i);
    }
    sp_array_erase(&numbers, 1, 97);
    sp_array_resize(&numbers, 4);
    assert_memory_equal(numbers.items, ((int[]){0, 98, 99, 0}), 4 * sizeof(int));
    sp_array_deinit(&numbers);
}

TEST(map_agrees_with_a_plain_table_under_random_changes)
{
    uint64_t expected[300] = {0};
    sp_map map = {0};
    sp_random random = sp_random_stream(1, "map");
    for (uint64_t step = 1; step < 20000; step++) {
        uint64_t key = 1 + sp_random_below(&random, SP_COUNT(expected) - 1);
        if (sp_random_below(&random, 2)) {
            sp_map_put(&map, key, step);
            expected[key] = step;
        } else {
            assert_int_equal(sp_map_remove(&map, key), expected[key] != 0);
            expected[key] = 0;
        }
    }
    for (uint64_t key = 0; key < SP_COUNT(expected); key++) {
        const uint64_t *value = sp_map_find(&map, key);
        assert_int_equal(value ? *value : 0, expected[key]);
    }
    sp_map_deinit(&map);
}

TEST(arena_memory_is_zeroed_aligned_and_stays_put)
{
    sp_arena arena = {0};
    const char *first = sp_arena_strdup(&arena, "first");
    for (size_t size = 1; size < 100000; size *= 3) {
        unsigned char *block = sp_arena_alloc(&arena, size);
        assert_int_equal((uintptr_t)block % _Alignof(max_align_t), 0);
        memset(block, 0xFF, size);
    }
    assert_string_equal(first, "first");
    sp_arena_reset(&arena);
    assert_int_equal(*(int *)sp_arena_alloc(&arena, sizeof(int)), 0);
    sp_arena_deinit(&arena);
}

TEST(numbers_are_written_short_and_read_back_exactly)
{
    sp_text text = {0};
    sp_text_append_number(&text, 0.1);
    sp_text_append(&text, " ");
    sp_text_append_number(&text, -1200);
    assert_string_equal(text.chars, "0.1 -1200");
    sp_random random = sp_random_stream(1, "numbers");
    for (int i = 0; i < 2000; i++) {
        double number = ldexp(sp_random_range(&random, -1, 1), (int)sp_random_below(&random, 200) - 100);
        sp_text_clear(&text);
        sp_text_append_number(&text, number);
        assert_true(strtod(text.chars, NULL) == number);
    }
    sp_text_deinit(&text);
}

TEST(project_paths_have_one_form_and_cannot_leave_the_project)
{
    static const char *const cases[][2] = {
        {"assets\\cars\\taxi.png", "assets/cars/taxi.png"},
        {"./a//b/../c", "a/c"},
        {"builtin:cube", "builtin:cube"},
        {"a/../../b", NULL},
        {"/etc/passwd", NULL},
        {"C:\\art\\x.png", NULL},
    };
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        char *clean = sp_path_in_project(cases[i][0]);
        assert_string_equal(clean ? clean : "refused", cases[i][1] ? cases[i][1] : "refused");
        free(clean);
    }
}

TEST(a_long_context_never_pushes_the_cause_out_of_an_error)
{
    sp_error err;
    assert_false(sp_fail(&err, SP_ERR_RANGE, "the cause"));
    sp_error_prefix(&err, "%5000s", "context");
    assert_contains(err.message, "the cause");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(array_grows_erases_and_zeroes),
        cmocka_unit_test(map_agrees_with_a_plain_table_under_random_changes),
        cmocka_unit_test(arena_memory_is_zeroed_aligned_and_stays_put),
        cmocka_unit_test(numbers_are_written_short_and_read_back_exactly),
        cmocka_unit_test(project_paths_have_one_form_and_cannot_leave_the_project),
        cmocka_unit_test(a_long_context_never_pushes_the_cause_out_of_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
