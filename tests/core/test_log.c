#include "support/test.h"

#include "core/log.h"

#include <fcntl.h>
#include <regex.h>
#include <unistd.h>

static void stamp_with_tick(void *user, char *out, size_t size)
{
    snprintf(out, size, "tick %d", *(int *)user);
}

TEST(a_line_has_its_labels_in_order_with_no_spaces)
{
    int tick = 42;
    sp_logger_desc desc = SP_LOGGER_DESC_INIT;
    desc.time_stamp = stamp_with_tick;
    desc.time_stamp_user = &tick;
    desc.module = "NET";
    desc.submodules = (const char *const[]){"SERVER: AU", "", "[PING]"};
    desc.submodule_count = 3;
    desc.type = "SUCCESS";
    assert_true(sp_logger_define("stdSuccess", &desc, NULL));
    test_log_capture();
    sp_log("stdSuccess", "IGNORED", "joined %s", "100%s");
    sp_log("noSuchLogger", NULL, "lost");
    assert_string_equal(test_log(), "[tick 42][NET][SERVER: AU][PING][SUCCESS]joined 100%s\n");
    sp_log_reset();
}

TEST(the_standard_loggers_need_no_config)
{
    test_log_capture();
    sp_log_info("FILE", "scene \x1b[2Jloaded");
    regex_t pattern;
    regcomp(&pattern, "^\\[[0-9]{2}:[0-9]{2}:[0-9]{2}]\\[FILE]\\[INFO]scene \\?\\[2Jloaded\n$", REG_EXTENDED);
    assert_int_equal(regexec(&pattern, test_log(), 0, NULL, 0), 0);
    regfree(&pattern);
}

static void note_level(void *user, const sp_log_line *line)
{
    *(sp_log_level *)user = line->level;
}

TEST(a_sink_hears_each_lines_level)
{
    sp_log_level level = SP_LOG_INFO;
    sp_log_set_sink(note_level, &level);
    sp_log_error(NULL, "broken");
    sp_log_set_sink(NULL, NULL);
    assert_int_equal(level, SP_LOG_ERROR);
}

TEST(a_colour_is_a_name_or_a_style_code_and_nothing_else)
{
    assert_string_equal(sp_log_colour_code("bright_green"), "92m");
    assert_string_equal(sp_log_colour_code("38;5;208m"), "38;5;208m");
    assert_string_equal(sp_log_colour_code(NULL), "97m");
    assert_null(sp_log_colour_code("2J"));
    assert_null(sp_log_colour_code("31m\x1b]0;title"));
}

/// Logs a line with standard error sent to `writer`, and returns what comes out of `reader`.
static const char *logged_through(int writer, int reader)
{
    sp_logger_desc desc = SP_LOGGER_DESC_INIT;
    desc.colour = "MAGENTA";
    sp_logger_define("plain", &desc, NULL);
    sp_log_set_sink(NULL, NULL);
    int usual = dup(STDERR_FILENO);
    dup2(writer, STDERR_FILENO);
    sp_log("plain", NULL, "hello");
    dup2(usual, STDERR_FILENO);
    close(usual);
    sp_log_reset();
    char line[64] = "";
    assert_true(read(reader, line, sizeof line - 1) > 0);
    return test_format("%.*s", (int)strcspn(line, "\r\n"), line);
}

TEST(colour_appears_only_on_a_terminal_and_never_under_no_color)
{
    unsetenv("NO_COLOR");
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_string_equal(logged_through(ends[1], ends[0]), "hello");

    int master = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    int terminal = open(ptsname(master), O_WRONLY | O_NOCTTY);
    assert_string_equal(logged_through(terminal, master), "\x1b[35mhello\x1b[0m");

    master = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    setenv("NO_COLOR", "1", 1);
    assert_string_equal(logged_through(open(ptsname(master), O_WRONLY | O_NOCTTY), master), "hello");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_has_its_labels_in_order_with_no_spaces),
        cmocka_unit_test(the_standard_loggers_need_no_config),
        cmocka_unit_test(a_sink_hears_each_lines_level),
        cmocka_unit_test(a_colour_is_a_name_or_a_style_code_and_nothing_else),
        cmocka_unit_test(colour_appears_only_on_a_terminal_and_never_under_no_color),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
