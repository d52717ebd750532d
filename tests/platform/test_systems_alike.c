// What the POSIX and the Windows sides must do alike. The program is also each child that it needs.
#include "core/build_id.h"
#include "core/bulk.h"
#include "core/crash.h"
#include "core/disk.h"
#include "core/file.h"
#include "core/host.h"
#include "core/isolate.h"
#include "core/library.h"
#include "core/process.h"
#include "core/stamp.h"
#include "core/system.h"
#include "core/tasks.h"
#include "platform/shared_memory.h"
#include "platform/streams.h"
#include "support/test.h"

#define FOREIGN                                                                                                        \
    "Stra\xC3\x9F"                                                                                                     \
    "e \xE6\x9D\xB1\xF0\x9F\x9A\x95"

enum {
    LINE_COUNT = 20000, // Far more than a pipe holds.
};

static const char *kept(char *text)
{
    const char *copy = test_format("%s", sp_or_empty(text));
    free(text);
    return copy;
}

TEST(files_with_any_name_are_written_replaced_listed_moved_and_removed)
{
    const char *folder = test_format("%s/" FOREIGN, test_folder());
    const char *path = test_write(folder, FOREIGN ".txt", "one\n");
    uint64_t version = sp_file_stamp_of(path).version;
    test_write(folder, FOREIGN ".txt", "two\r\n\x1A.");
    assert_string_equal(test_read(path), "two\r\n\x1A.");
    assert_true(version != 0 && sp_file_stamp_of(path).version != version && sp_file_stamp_of(path).size == 7);

    sp_text part = {0};
    assert_true(sp_file_read_part(path, 1, 2, &part, NULL) && sp_file_read_part(path, 6, 99, &part, NULL));
    assert_string_equal(part.chars, "wo.");
    sp_error err;
    assert_false(sp_file_read(folder, 99, &part, &err));
    assert_contains(err.message, "a folder");
    assert_false(sp_file_read(test_format("%s/none", folder), 99, &part, &err));
    assert_int_equal(err.status, SP_ERR_NOT_FOUND);
    sp_text_deinit(&part);

    const char *other = test_write(folder, "a.txt", "");
    assert_false(sp_file_rename(path, other, NULL));
    sp_names names = {0};
    assert_true(sp_folder_list(folder, &names, NULL) && names.count == 2);
    assert_string_equal(names.items[0], FOREIGN ".txt");
    sp_names_deinit(&names);
    assert_true(sp_file_rename_over(path, other, NULL) && sp_file_kind_of(path) == SP_FILE_MISSING);
    sp_file_remove_tree(folder);
    assert_int_equal(sp_file_kind_of(folder), SP_FILE_MISSING);
}

TEST(an_absolute_path_starts_with_a_slash_and_each_folder_above_it_exists)
{
    const char *folder = test_folder();
    const char *real = kept(sp_file_real_path(test_format("%s/./../%s", folder, strrchr(folder, '/') + 1)));
    assert_true(real[0] == '/' && !strpbrk(real, "\\:") && sp_file_is_same(real, folder));
    for (const char *slash = real; slash; slash = strchr(slash + 1, '/')) {
        assert_int_equal(sp_file_kind_of(test_format("%.*s", (int)(slash - real) + 1, real)), SP_FILE_FOLDER);
    }
    assert_true(sp_file_is_inside(test_write(folder, "a/b", ""), folder));
    assert_true(kept(sp_user_path(SP_USER_DATA, "saves"))[0] == '/');
}

TEST(a_lock_is_held_by_one_and_leaves_no_file)
{
    const char *path = test_format("%s/lock", test_folder());
    sp_file_lock *lock = sp_file_lock_take(path);
    assert_true(lock && !sp_file_lock_take(path));
    sp_file_lock_release(lock);
    assert_int_equal(sp_file_kind_of(path), SP_FILE_MISSING);
}

typedef struct rival {
    sp_task task;
    const char *path;
    atomic_int *holders;
    bool has_shared;
} rival;

static void contend(sp_task *task)
{
    rival *r = (rival *)task;
    for (int i = 0; i < 10000; i++) {
        sp_file_lock *lock = sp_file_lock_take(r->path);
        if (lock) {
            r->has_shared |= atomic_fetch_add(r->holders, 1) > 0;
            sp_file_kind_of(r->path); // Takes a moment.
            atomic_fetch_sub(r->holders, 1);
        }
        sp_file_lock_release(lock);
    }
}

TEST(a_lock_that_changes_hands_is_never_held_by_two)
{
    atomic_int holders = 0;
    rival first = {{.run = contend}, test_format("%s/lock", test_folder()), &holders};
    rival second = first;
    sp_tasks *tasks = sp_tasks_create();
    sp_tasks_post(tasks, &first.task);
    contend(&second.task);
    sp_tasks_finish(tasks, &first.task);
    sp_tasks_destroy(tasks);
    assert_false(first.has_shared || second.has_shared);
}

TEST(an_argument_reaches_a_program_as_it_is)
{
    const char *output = test_format("%s/output", test_folder());
    const char *words[] = {
        kept(sp_process_own_path()), "echo", "a b", "\"q\" & %PATH% $HOME", "", FOREIGN, "a\\b\\", NULL};
    sp_process_result result;
    sp_error err;
    assert_ok(sp_process_run_into(words, output, &result, &err), err);
    assert_int_equal(result.status, 5);
    assert_string_equal(test_read(output), "[a b][\"q\" & %PATH% $HOME][][" FOREIGN "][a\\b\\]");
    assert_false(sp_process_run((const char *[]){"no-such-program", NULL}, &result, NULL));
}

static const char *run_isolated(const char *job, const char *input, double seconds)
{
    sp_text program = {0};
    sp_text output = {0};
    sp_error err;
    assert_ok(sp_file_read(kept(sp_process_own_path()), 1 << 30, &program, &err), err);
    sp_isolated run = {program.chars, program.length, (const char *[]){"child", job, NULL}, input, strlen(input),
                       seconds,       1 << 30};
    const char *result = test_format("%s", sp_isolated_run(&run, &output, &err) ? output.chars : err.message);
    sp_text_deinit(&output);
    sp_text_deinit(&program);
    return result;
}

TEST(an_isolated_program_answers_fails_or_is_stopped)
{
    assert_string_equal(run_isolated("answer", "a\n\x1A", 60), "[a\n\x1A]");
    assert_contains(run_isolated("fail", "", 60), "crashed");
    assert_contains(run_isolated("hang", "", 0.2), "took longer");
}

TEST(lines_go_through_an_inbox_and_an_outbox_with_none_lost)
{
    sp_text lines = {0};
    for (int i = 0; i < LINE_COUNT; i++) {
        sp_text_printf(&lines, "line %d, which is long enough to fill a pipe soon, however large that is\n", i);
    }
    assert_true(strcmp(run_isolated("relay", lines.chars, 60), lines.chars) == 0);
    sp_text_deinit(&lines);
}

TEST(shared_memory_grows_and_has_one_owner)
{
    const char *name = test_format("/sprawl-test-%ld", sp_process_id());
    sp_error err;
    sp_shared_memory *memory = sp_shared_memory_create(name, 16, &err);
    assert_ok(memory, err);
    memory->bytes[15] = 7;
    assert_ok(sp_shared_memory_resize(memory, 1 << 20, &err), err);
    memory->bytes[(1 << 20) - 1] = memory->bytes[15];
    assert_int_equal(memory->bytes[(1 << 20) - 1], 7);
    assert_null(sp_shared_memory_create(name, 16, &err));
    assert_contains(err.message, "another program");
    sp_shared_memory_destroy(memory);
}

TEST(the_process_knows_itself_and_loads_a_library)
{
    double before = sp_time_now();
    sp_time_sleep(0.01);
    assert_true(sp_time_now() > before && sp_process_peak_memory_mb() > 0 && sp_host_processor_count() > 0);
    uint64_t bits = sp_system_entropy();
    assert_true(sp_build_id() != 0 && sp_system_entropy() != bits);
    sp_library *library = sp_library_open("libm.so.6", NULL);
    library = library ? library : sp_library_open("msvcrt.dll", NULL);
    assert_true(library && sp_library_function(library, "cos") && !sp_library_function(library, "cosy"));
    sp_library_close(library);
}

TEST(a_copy_of_a_program_runs_and_its_crash_leaves_a_report)
{
    const char *folder = test_folder();
    const char *program = test_format("%s/" FOREIGN "/copy.exe", folder);
    const char *reports = test_format("%s/reports", folder);
    sp_error err;
    assert_ok(sp_bulk_copy_program(kept(sp_process_own_path()), program, &err) && sp_bulk_sync(folder, &err), err);
    sp_process_result result;
    const char *words[] = {program, "crash", reports, NULL};
    assert_ok(sp_process_run_into(words, test_format("%s/output", folder), &result, &err), err);
    sp_names names = {0};
    assert_true(result.status != 0 && sp_folder_list(reports, &names, NULL) && names.count == 1);
    const char *report = test_read(test_format("%s/%s/report.txt", reports, names.items[0]));
    assert_contains(report, "a bad instruction");
    assert_contains(report, "last words");
    assert_contains(report, "(copy.exe+0x");
    sp_names_deinit(&names);
}

static void relay(void)
{
    sp_inbox inbox = {SP_STANDARD_INPUT, 1000};
    sp_outbox *outbox = sp_outbox_create(SP_STANDARD_OUTPUT);
    for (bool goes_on = true; goes_on;) {
        const char *line = NULL;
        size_t length = 0;
        if (sp_inbox_take(&inbox, &line, &length) == SP_INBOX_LINE) {
            sp_outbox_send(outbox, line, length + (length > 0));
            continue;
        }
        goes_on = !inbox.has_ended || sp_outbox_backlog(outbox) > 0;
        sp_streams_wait(&inbox, (sp_outbox *[]){outbox, outbox}, -1, goes_on ? 0.1 : 0);
    }
}

static int be_child(int count, char **words)
{
    if (strcmp(words[1], "echo") == 0) {
        for (int i = 2; i < count; i++) {
            printf("[%s]", words[i]);
        }
        return count - 2;
    }
    if (strcmp(words[1], "relay") == 0) {
        relay();
        return 0;
    }
    if (strcmp(words[1], "crash") == 0) {
        sp_crash_watch_begin(sp_path_from_system(words[2]), "Test", count, words);
        sp_crash_note_line("last words");
        __builtin_trap();
    }
    sp_text input = {0};
    FILE *output = sp_isolated_begin(60, &input);
    printf("chatter");
    fprintf(output, "[%s]", sp_or_empty(input.chars));
    sp_time_sleep(strcmp(words[1], "hang") == 0 ? 60 : 0);
    return strcmp(words[1], "fail") == 0;
}

int main(int argc, char **argv)
{
    sp_host_start(&argc, &argv);
    if (argc > 1) {
        int status = be_child(argc, argv);
        fflush(NULL);
        _Exit(status);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_with_any_name_are_written_replaced_listed_moved_and_removed),
        cmocka_unit_test(an_absolute_path_starts_with_a_slash_and_each_folder_above_it_exists),
        cmocka_unit_test(a_lock_is_held_by_one_and_leaves_no_file),
        cmocka_unit_test(a_lock_that_changes_hands_is_never_held_by_two),
        cmocka_unit_test(an_argument_reaches_a_program_as_it_is),
        cmocka_unit_test(an_isolated_program_answers_fails_or_is_stopped),
        cmocka_unit_test(lines_go_through_an_inbox_and_an_outbox_with_none_lost),
        cmocka_unit_test(shared_memory_grows_and_has_one_owner),
        cmocka_unit_test(the_process_knows_itself_and_loads_a_library),
        cmocka_unit_test(a_copy_of_a_program_runs_and_its_crash_leaves_a_report),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
