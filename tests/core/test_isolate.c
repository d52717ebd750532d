#include "core/file.h"
#include "core/isolate.h"
#include "support/test.h"

/// Runs a line of shell on the input "abc", and gives its output or what went wrong.
static const char *run_line(const char *line, double max_seconds)
{
    sp_text shell = {0};
    sp_text output = {0};
    sp_error err;
    assert_ok(sp_file_read("/bin/sh", 1 << 24, &shell, &err), err);
    sp_isolated run = {shell.chars, shell.length, (const char *const[]){"sh", "-c", line, NULL}, "abc", 3,
                       max_seconds, 32 << 20};
    const char *result = test_format("%s", sp_isolated_run(&run, &output, &err) ? output.chars : err.message);
    sp_text_deinit(&output);
    sp_text_deinit(&shell);
    return result;
}

TEST(input_goes_in_and_output_comes_back)
{
    assert_string_equal(run_line("read -r word; echo noise >&2; echo \"[$word]\"", 60), "[abc]\n");
}

TEST(a_crash_a_hang_and_greed_are_errors)
{
    assert_contains(run_line("kill -KILL $$", 60), "crashed (signal 9)");
    assert_contains(run_line("while :; do :; done", 0.1), "took longer");
    assert_contains(run_line("a=x; i=0; while [ $i -lt 26 ]; do a=$a$a; i=$((i + 1)); done; while :; do :; done", 60),
                    "more memory");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(input_goes_in_and_output_comes_back),
        cmocka_unit_test(a_crash_a_hang_and_greed_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
