// The entry for libFuzzer. SPRAWL_READER names the reader; without it, they are listed.
#include "core/log.h"
#include "fuzz/mutate_json.h"
#include "support/readers.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

static const test_reader *chosen;

static void list(const test_reader *reader)
{
    for (; reader->name; reader++) {
        puts(reader->name);
    }
}

static void drop_line(void *context, const sp_log_line *line)
{
    (void)context;
    (void)line;
}

int LLVMFuzzerInitialize(int *argc, char ***argv) // NOLINT(readability-non-const-parameter): libFuzzer's signature.
{
    (void)argc;
    (void)argv;
    const char *name = getenv("SPRAWL_READER");
    chosen = name ? test_reader_named(name) : NULL;
    if (!chosen) {
        list(test_readers);
        list(test_project_readers);
        exit(name != NULL);
    }
    sp_log_set_sink(drop_line, NULL);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    chosen->read(bytes, size, &(sp_error){0});
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    size_t changed = seed % 5 != 0 ? mutate_json(bytes, size, room, seed) : 0;
    return changed > 0 ? changed : LLVMFuzzerMutate(bytes, size, room);
}
