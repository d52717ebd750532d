#include "support/test.h"

#include "core/random.h"
#include "reflect/json_scan.h"

static void assert_alike(const sp_value *a, const sp_value *b)
{
    assert_int_equal(a->kind, b->kind);
    assert_int_equal(a->line, b->line);
    assert_true(sp_value_equal(a, b));
    if (a->kind == SP_VALUE_NUMBER) {
        assert_memory_equal(&a->number, &b->number, sizeof a->number);
    }
    for (uint32_t i = 0; sp_value_has_children(a) && i < a->count; i++) {
        assert_alike(&a->items[i], &b->items[i]);
    }
}

TEST(the_quick_reader_agrees_with_jansson_on_mutated_text)
{
    static const char sound[] =
        "{\"a\": [0, -0, -0.0, 12.375, 0.1, 1e3, -2.5E-7, 9007199254740993, 0.30000000000000004],\n"
        " \"b\": {\"c\": true, \"d\": [false, null, [], {}]},\r\n"
        "\t\"e\\n\": \"caf\xC3\xA9 \\u00e9\\ud83d\\ude00 \\\" \\\\\", \"f\": 98765.4321098}";
    static const char letters[] = "0123456789019.-+eE\"\\,:[]{} \nabcdu\xC3\x80\x01";
    sp_random chance = {7};
    int accepted = 0;
    for (int round = 0; round < 20000; round++) {
        char text[sizeof sound];
        memcpy(text, sound, sizeof sound);
        for (int i = 0; i < round % 4; i++) {
            text[sp_random_below(&chance, sizeof sound - 1)] = letters[sp_random_below(&chance, sizeof letters - 1)];
        }
        size_t length = round % 7 == 6 ? sp_random_below(&chance, sizeof sound) : sizeof sound - 1;
        sp_arena arena = {0};
        sp_value quick = SP_NIL;
        sp_value careful = SP_NIL;
        bool ok = sp_json_parse_carefully(text, length, &arena, &careful, NULL);
        assert_int_equal(sp_json_scan(text, length, &arena, &quick), ok);
        if (ok) {
            assert_alike(&quick, &careful);
            accepted++;
        }
        sp_arena_deinit(&arena);
    }
    assert_in_range(accepted, 5000, 15000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_quick_reader_agrees_with_jansson_on_mutated_text)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
