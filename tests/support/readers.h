/// Each of our readers, as a function that takes any bytes: for the fuzzer, and for tests of files that are cut short.
#pragma once

#include "core/error.h"

typedef struct test_reader {
    const char *name; ///< For another program's format, also the extension of its files.

    /// Reads, and uses all that it has read. If the format can be written, that must read again; it aborts otherwise.
    bool (*read)(const uint8_t *bytes, size_t size, sp_error *err);
} test_reader;

/// Those of other programs' formats, and those that work in a scratch project. Each ends with a zeroed one.
extern const test_reader test_readers[];
extern const test_reader test_project_readers[];

bool test_read_protocol(const uint8_t *bytes, size_t size, sp_error *err);

/// NULL if there is none.
const test_reader *test_reader_named(const char *name);
