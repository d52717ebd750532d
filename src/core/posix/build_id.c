#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): dl_iterate_phdr needs it.

#include "core/build_id.h"

#include "core/hash.h"

#include <link.h>
#include <stdbool.h>
#include <string.h>

typedef ElfW(Phdr) segment;
typedef ElfW(Nhdr) note;

static const char note_owner[] = "GNU";

static bool holds_engine(const struct dl_phdr_info *object)
{
    for (const segment *s = object->dlpi_phdr; s < object->dlpi_phdr + object->dlpi_phnum; s++) {
        if (s->p_type == PT_LOAD && (uintptr_t)note_owner - (object->dlpi_addr + s->p_vaddr) < s->p_memsz) {
            return true;
        }
    }
    return false;
}

static size_t round_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

static uint64_t id_in_notes(const char *notes, size_t size, size_t alignment)
{
    for (size_t at = 0; at + sizeof(note) <= size;) {
        note n;
        memcpy(&n, notes + at, sizeof n);
        const char *owner = notes + at + sizeof n;
        size_t contents = round_up(at + sizeof n + n.n_namesz, alignment);
        if (n.n_type == NT_GNU_BUILD_ID && n.n_namesz == sizeof note_owner && strcmp(owner, note_owner) == 0) {
            return sp_hash_bytes(SP_HASH_START, notes + contents, n.n_descsz);
        }
        at = round_up(contents + n.n_descsz, alignment);
    }
    return 0;
}

static int search_object(struct dl_phdr_info *object, size_t size, void *result)
{
    (void)size;
    uint64_t *id = result;
    if (!holds_engine(object)) {
        return 0;
    }
    for (const segment *s = object->dlpi_phdr; *id == 0 && s < object->dlpi_phdr + object->dlpi_phnum; s++) {
        if (s->p_type == PT_NOTE) {
            const char *notes = (const char *)(object->dlpi_addr + s->p_vaddr); // NOLINT(performance-no-int-to-ptr)
            *id = id_in_notes(notes, s->p_memsz, s->p_align == 8 ? 8 : 4);
        }
    }
    return 1;
}

uint64_t sp_build_id(void)
{
    uint64_t id = 0;
    dl_iterate_phdr(search_object, &id);
    return id;
}
