/// cmocka, and what most tests want besides.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/error.h"
#include "core/math.h"
#include "core/memory.h"
#include "core/text.h"

#include <stdio.h>
#include <string.h>

/// Declares a test that needs no state.
#define TEST(name) static void name(__attribute__((unused)) void **state)

/// Fails the test. Unlike cmocka's fail_msg, the analyser knows that it does not return.
_Noreturn void test_fail(const char *file, int line, const char *format, ...) SP_PRINTF(3, 4);

void test_check_between(double value, double low, double high, const char *what, const char *file, int line);
void test_check_contains(const char *text, const char *part, const char *file, int line);

#define assert_between(value, low, high) test_check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                                        \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))
#define assert_vec3_near(value, ex, ey, ez, tolerance)                                                                 \
    do {                                                                                                               \
        sp_vec3 vector_ = (value);                                                                                     \
        assert_near(vector_.x, ex, tolerance);                                                                         \
        assert_near(vector_.y, ey, tolerance);                                                                         \
        assert_near(vector_.z, ez, tolerance);                                                                         \
    } while (0)
#define assert_contains(text, part) test_check_contains(text, part, __FILE__, __LINE__)

/// Fails with the error's message unless the call, which fills in `err`, gave true or a pointer.
#define assert_ok(result, err) ((result) ? (void)0 : test_fail(__FILE__, __LINE__, "%s", (err).message))

/// Fails unless the pointer is set, in a way that the analyser follows.
#define assert_present(pointer) ((pointer) ? (void)0 : test_fail(__FILE__, __LINE__, "%s is NULL", #pointer))

/// Text that lasts until the test program ends.
const char *test_format(const char *format, ...) SP_PRINTF(1, 2);

/// JSON written with ' for ", so that tests stay readable.
const char *test_json(const char *text);

/// A new empty folder, removed when the test program ends.
const char *test_folder(void);

/// Writes a file, and any folders above it, and returns its path.
const char *test_write(const char *folder, const char *name, const char *text);
const char *test_read(const char *path);

/// The path of a third-party file; skips the test if that is not there.
const char *test_data(const char *name);

/// Starts collecting log lines in place of printing them, and forgets those so far.
void test_log_capture(void);
const char *test_log(void);
