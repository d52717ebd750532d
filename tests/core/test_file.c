#include "support/test.h"

#include "core/encoding.h"
#include "core/file.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static size_t count_names(const char *folder)
{
    sp_names names = {0};
    sp_folder_list(folder, &names, NULL);
    size_t count = names.count;
    sp_names_deinit(&names);
    return count;
}

TEST(a_write_that_fails_at_any_byte_leaves_the_old_file_whole)
{
    const char *folder = test_folder();
    const char *path = test_write(folder, "scene.json", "old");
    const char fresh[] = "the new contents";
    signal(SIGXFSZ, SIG_IGN);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    for (rlim_t room = 0; room < sizeof fresh - 1; room++) {
        sp_error err;
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){room, usual.rlim_max});
        bool written = sp_file_write(path, fresh, sizeof fresh - 1, &err);
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_false(written);
        assert_contains(err.message, "scene.json: cannot write: File too large");
        assert_string_equal(test_read(path), "old");
        assert_int_equal(count_names(folder), 1);
    }
}

TEST(replacing_a_file_keeps_its_permissions_and_links_to_it)
{
    const char *folder = test_folder();
    const char *path = test_write(folder, "real", "old");
    const char *link = test_format("%s/link", folder);
    assert_int_equal(chmod(path, 0640), 0);
    assert_int_equal(symlink("real", link), 0);
    assert_true(sp_file_write(link, "new", 3, NULL));
    assert_string_equal(test_read(path), "new");
    struct stat info;
    stat(path, &info);
    assert_int_equal(info.st_mode & 0777, 0640);
}

TEST(what_is_not_a_readable_file_is_refused_and_never_waited_for)
{
    const char *folder = test_folder();
    const char *pipe = test_format("%s/pipe", folder);
    assert_int_equal(mkfifo(pipe, 0600), 0);
    sp_text text = {0};
    sp_error err;
    assert_false(sp_file_read(pipe, 100, &text, &err));
    assert_contains(err.message, "a device or a pipe");
    assert_false(sp_file_read(folder, 100, &text, &err));
    assert_contains(err.message, "a folder");
    assert_false(sp_file_read(test_write(folder, "big", "12345"), 4, &text, &err));
    assert_int_equal(err.status, SP_ERR_LIMIT);
    sp_text_deinit(&text);
}

/// The text, or the error's message.
static const char *decode(const char *bytes, size_t size)
{
    sp_text text = {0};
    sp_text_append_bytes(&text, bytes, size);
    sp_error err;
    bool ok = sp_text_to_utf8(&text, &err);
    const char *result = ok ? test_format("%s", text.chars) : test_format("line %u: %s", err.line, err.message);
    sp_text_deinit(&text);
    return result;
}

#define DECODE(literal) decode(literal, sizeof(literal) - 1)

TEST(every_unicode_encoding_gives_the_same_text)
{
    const char *expected = "{\xC3\xA9\xF0\x9F\x9A\x95";
    assert_string_equal(DECODE("\xEF\xBB\xBF{\xC3\xA9\xF0\x9F\x9A\x95"), expected);
    assert_string_equal(DECODE("\xFF\xFE{\0\xE9\0\x3D\xD8\x95\xDE"), expected);
    assert_string_equal(DECODE("\xFE\xFF\0{\0\xE9\xD8\x3D\xDE\x95"), expected);
    assert_string_equal(DECODE("{\0\xE9\0\x3D\xD8\x95\xDE"), expected);
    assert_string_equal(DECODE("\xFF\xFE\0\0{\0\0\0\xE9\0\0\0\x95\xF6\x01\0"), expected);
    assert_string_equal(DECODE("\0\0\xFE\xFF\0\0\0{\0\0\0\xE9\0\x01\xF6\x95"), expected);
}

TEST(other_encodings_are_named_as_the_cause)
{
    assert_string_equal(DECODE("{\nCaf\xE9\"}"), "line 2: byte 0xE9 is not UTF-8 text; save the file as UTF-8");
    assert_contains(DECODE("\xFF\xFE{\0a"), "UTF-16 text, but is cut short");
    assert_contains(DECODE("\xFF\xFE{\0\x3D\xD8"), "UTF-16 text, but is cut short");
    assert_contains(DECODE("ab\xC0\x80"), "not UTF-8");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_write_that_fails_at_any_byte_leaves_the_old_file_whole),
        cmocka_unit_test(replacing_a_file_keeps_its_permissions_and_links_to_it),
        cmocka_unit_test(what_is_not_a_readable_file_is_refused_and_never_waited_for),
        cmocka_unit_test(every_unicode_encoding_gives_the_same_text),
        cmocka_unit_test(other_encodings_are_named_as_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
