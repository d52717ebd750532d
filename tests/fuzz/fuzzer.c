// The entry for libFuzzer. SPRAWL_READER names the reader; without it, they are listed.
#include "support/readers.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const test_reader *chosen;

int LLVMFuzzerInitialize(int *argc, char ***argv) // NOLINT(readability-non-const-parameter): libFuzzer's signature.
{
    (void)argc;
    (void)argv;
    const char *name = getenv("SPRAWL_READER");
    chosen = name ? test_reader_named(name) : NULL;
    if (!chosen) {
        for (const test_reader *reader = test_readers; reader->name; reader++) {
            puts(reader->name);
        }
        exit(name != NULL);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    chosen->read(bytes, size, &(sp_error){0});
    return 0;
}
