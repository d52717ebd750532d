#include "support/program.h"

#include "reflect/json.h"

TEST(every_command_has_help)
{
    const char *const names[] = {"new", "add", "test", "reference", "play", "check", "convert", "bench"};
    const char *overview = SPRAWL("--help").out;
    for (size_t i = 0; i < SP_COUNT(names); i++) {
        test_result result = SPRAWL(names[i], "--help");
        assert_status(result, 0);
        assert_contains(result.out, test_format("Usage: sprawl %s", names[i]));
        assert_contains(overview, test_format("\n  %s ", names[i]));
    }
}

TEST(bad_usage_is_status_2_and_says_what_was_wrong)
{
    static const char *const cases[][5] = {
        {"did you mean play?", "paly"},
        {"PATH is missing", "play"},
        {"one argument too many", "play", "a", "b"},
        {"did you mean --ticks?", "play", "a", "--tick"},
        {"--ticks needs a value", "play", "a", "--ticks", "--headless"},
        {"--ticks is -1; it must be from 0", "play", "a", "--ticks", "-1"},
        {"--threads is the text \"two\"", "play", "a", "--threads=two"},
        {"a whole number from 0 up", "play", "a", "--seed", "1.5"},
        {"not a size such as 1280x720", "play", "a", "--size", "0x9"},
        {"one of auto, low, medium, high", "play", "a", "--quality", "ultra"},
        {"no workload \"nope\"", "bench", "nope"},
    };
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        test_result result = SPRAWL(cases[i][1], cases[i][2], cases[i][3], cases[i][4]);
        assert_status(result, 2);
        assert_contains(result.err, cases[i][0]);
        assert_string_equal(result.out, "");
    }
}

TEST(a_benchmark_prints_one_json_line_with_its_counts)
{
    const char *const runs[][3] = {{"ecs", "500", "checksum"},
                                   {"sceneload", "200", "meshes"},
                                   {"startup", "1", "samples"},
                                   {"scripts", "5", "mean_x_m"}};
    for (size_t i = 0; i < SP_COUNT(runs); i++) {
        test_result result = SPRAWL("bench", runs[i][0], "--count", runs[i][1]);
        assert_status(result, 0);
        const sp_value *line = test_load_json(test_write(test_folder(), "line.json", result.out));
        assert_string_equal(test_at(line, "name")->text, runs[i][0]);
        assert_near(test_number_at(line, "count"), strtod(runs[i][1], NULL), 0);
        const char *const figures[] = {"mean_ms", "p99_ms", "cpu_ms", "peak_rss_mb", runs[i][2]};
        for (size_t figure = 0; figure < SP_COUNT(figures); figure++) {
            assert_true(test_number_at(line, figures[figure]) > 0);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_help),
        cmocka_unit_test(bad_usage_is_status_2_and_says_what_was_wrong),
        cmocka_unit_test(a_benchmark_prints_one_json_line_with_its_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
