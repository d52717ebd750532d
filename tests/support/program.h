/// Running the `sprawl` program as a user would.
#pragma once

#include "reflect/value.h"
#include "support/test.h"

typedef struct test_result {
    int status;
    const char *out, *err;
} test_result;

/// `words` starts with the program, which is looked for on the PATH, and ends in NULL.
test_result test_run(const char *const *words);

#define RUN(...) test_run((const char *const[]){__VA_ARGS__, NULL})
#define SPRAWL(...) RUN(TEST_PROGRAM, __VA_ARGS__)

void test_check_status(test_result result, int status, const char *file, int line);

/// Shows the program's messages if it ended otherwise.
#define assert_status(result, status) test_check_status(result, status, __FILE__, __LINE__)

/// A JSON file's values, which last until the test program ends.
const sp_value *test_load_json(const char *path);

/// Follows keys such as "Transform.Position.2"; in a list, a key is a position or an entity's tag. It must exist.
const sp_value *test_at(const sp_value *value, const char *keys);
double test_number_at(const sp_value *value, const char *keys);
