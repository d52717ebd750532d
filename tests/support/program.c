#include "support/program.h"

#include "reflect/json.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static sp_arena values;

test_result test_run(const char *const *words)
{
    const char *folder = test_folder();
    const char *out = test_format("%s/out", folder);
    const char *err = test_format("%s/err", folder);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out, O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err, O_WRONLY | O_CREAT, 0600);
    pid_t child = 0;
    assert_int_equal(posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    int status = 0;
    waitpid(child, &status, 0);
    return (test_result){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), test_read(out),
                         test_read(err)};
}

void test_check_status(test_result result, int status, const char *file, int line)
{
    if (result.status != status) {
        fprintf(stderr, "%s%s", result.out, result.err);
        test_fail(file, line, "the status is %d, not %d", result.status, status);
    }
}

const sp_value *test_load_json(const char *path)
{
    sp_value *root = sp_arena_alloc(&values, sizeof *root);
    sp_error err;
    assert_ok(sp_json_load(path, &values, root, &err), err);
    return root;
}

static const sp_value *child_of(const sp_value *value, const char *key)
{
    for (uint32_t i = 0; value->kind == SP_VALUE_LIST && i < value->count; i++) {
        const sp_value *tag = sp_value_find(&value->items[i], "tag");
        if ((tag && strcmp(tag->text, key) == 0) || (key[0] >= '0' && key[0] <= '9' && strtoul(key, NULL, 10) == i)) {
            return &value->items[i];
        }
    }
    return sp_value_find(value, key);
}

const sp_value *test_at(const sp_value *value, const char *keys)
{
    for (const char *key = keys; *key; key += *key == '.') {
        size_t length = strcspn(key, ".");
        value = child_of(value, test_format("%.*s", (int)length, key));
        if (!value) {
            test_fail(__FILE__, __LINE__, "there is nothing at %s", keys);
        }
        key += length;
    }
    return value;
}

double test_number_at(const sp_value *value, const char *keys)
{
    const sp_value *number = test_at(value, keys);
    return sp_value_is_number(number) ? sp_value_as_number(number) : NAN;
}
