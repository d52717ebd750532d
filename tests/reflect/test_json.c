#include "support/test.h"

#include "reflect/json.h"

/// The canonical text, or the error with its line.
static const char *rewrite(const char *json)
{
    sp_arena arena = {0};
    sp_text text = {0};
    sp_value value;
    sp_error err;
    if (sp_json_parse(json, strlen(json), &arena, &value, &err)) {
        sp_json_append_file(&text, &value);
    } else {
        sp_text_printf(&text, "%u: %s", err.line, err.message);
    }
    const char *result = test_format("%s", text.chars);
    sp_text_deinit(&text);
    sp_arena_deinit(&arena);
    return result;
}

TEST(the_canonical_form_keeps_short_things_on_one_line)
{
    const char *expected = test_json("{\n"
                                     "  'b': {'v': [0.1, 2, 1e+300]},\n"
                                     "  'a': [\n"
                                     "    {'big': 9223372036854775807},\n"
                                     "    null\n"
                                     "  ],\n"
                                     "  't': 'q\\'\\\\\\n\\u0001\xC3\xA9'\n"
                                     "}\n");
    assert_string_equal(rewrite(test_json("{'b':{'v':[0.10,2.0,1E300]},'a':[{'big':9223372036854775807},null],"
                                          "'t':'q\\'\\\\\\n\\u0001\\u00e9'}")),
                        expected);
    assert_string_equal(rewrite(expected), expected);
}

TEST(every_value_knows_its_line)
{
    const char *json = test_json("{'a]\\'': 'x,}',\r\n 'b':\n [true,\n\n -1.5e3, {}], 'c': 1\n}");
    sp_arena arena = {0};
    sp_value root;
    assert_true(sp_json_parse(json, strlen(json), &arena, &root, NULL));
    assert_int_equal(root.items[0].line, 1);
    assert_int_equal(root.items[1].line, 3);
    assert_int_equal(root.items[1].items[1].line, 5);
    assert_int_equal(root.items[2].line, 5);
    sp_arena_deinit(&arena);
}

TEST(common_slips_are_named)
{
    assert_contains(rewrite("[1,\n2,\n]"), "3: not valid JSON at column 1");
    assert_contains(rewrite("[1,\n2,\n]"), "no comma after the last item");
    assert_contains(rewrite("{ // note\n}"), "no comments");
    assert_contains(rewrite("{'a': 1}"), "double quotes");
    assert_contains(rewrite("{\"a\": \"art\\x.png\"}"), "write a path with /");
    assert_contains(rewrite("{\"a\": [1, 2"), "cut short");
    assert_contains(rewrite("{\"a\": 1, \"a\": 2}"), "duplicate");
    assert_contains(rewrite(" \n"), "empty");
}

TEST(nesting_has_one_limit_however_deep_it_goes)
{
    for (size_t depth = SP_JSON_MAX_DEPTH; depth < 300000; depth = depth * 2 + 1) {
        char *json = sp_alloc(2 * depth + 1, 1);
        memset(json, '[', depth);
        memset(json + depth, ']', depth);
        assert_int_equal(strstr(rewrite(json), "the limit is 128 levels") != NULL, depth > SP_JSON_MAX_DEPTH);
        free(json);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_canonical_form_keeps_short_things_on_one_line),
        cmocka_unit_test(every_value_knows_its_line),
        cmocka_unit_test(common_slips_are_named),
        cmocka_unit_test(nesting_has_one_limit_however_deep_it_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
