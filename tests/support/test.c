#include "support/test.h"

#include "core/arena.h"
#include "core/file.h"
#include "core/log.h"
#include "core/path.h"

static sp_arena strings;
static char *scratch_root;
static sp_text logged;

void test_fail(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort();
}

void test_check_between(double value, double low, double high, const char *what, const char *file, int line)
{
    if (!(value >= low && value <= high)) {
        test_fail(file, line, "%s is %.12g, not from %.12g to %.12g", what, value, low, high);
    }
}

void test_check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part)) {
        test_fail(file, line, "\"%s\" is not in: %s", part, sp_or_empty(text));
    }
}

const char *test_format(const char *format, ...)
{
    sp_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    sp_text_vprintf(&text, format, arguments);
    va_end(arguments);
    const char *kept = sp_arena_strdup(&strings, text.chars);
    sp_text_deinit(&text);
    return kept;
}

const char *test_json(const char *text)
{
    char *json = sp_arena_strdup(&strings, text);
    for (char *quote = json; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    return json;
}

static void remove_scratch(void)
{
    sp_file_remove_tree(scratch_root);
}

const char *test_folder(void)
{
    static int count;
    sp_error err;
    if (!scratch_root) {
        scratch_root = sp_folder_create_temporary(&err);
        assert_ok(scratch_root, err);
        atexit(remove_scratch);
    }
    const char *folder = test_format("%s/%d", scratch_root, count++);
    assert_ok(sp_folder_create(folder, &err), err);
    return folder;
}

const char *test_write(const char *folder, const char *name, const char *text)
{
    const char *path = test_format("%s/%s", folder, name);
    char *parent = sp_path_parent(path);
    sp_error err;
    bool ok = sp_folder_create(parent, &err) && sp_file_write(path, text, strlen(text), &err);
    free(parent);
    assert_ok(ok, err);
    return path;
}

const char *test_read(const char *path)
{
    sp_text text = {0};
    sp_error err;
    assert_ok(sp_file_read(path, 1 << 30, &text, &err), err);
    const char *kept = sp_arena_strndup(&strings, text.chars, text.length);
    sp_text_deinit(&text);
    return kept;
}

const char *test_data(const char *name)
{
    const char *path = test_format("%s/%s", TEST_DATA_DIR, name);
    if (sp_file_kind_of(path) == SP_FILE_MISSING) {
        skip();
    }
    return path;
}

static void collect_line(void *user, const sp_log_line *line)
{
    sp_text_printf(user, "%s\n", line->text);
}

void test_log_capture(void)
{
    sp_text_clear(&logged);
    sp_log_set_sink(collect_line, &logged);
}

const char *test_log(void)
{
    return sp_or_empty(logged.chars);
}
