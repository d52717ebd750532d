// "/frames" is the file mapping "Local\frames". One cannot grow, so it reserves room for any frame, and commits pages
// as they are needed.
#include "platform/shared_memory.h"

#include "core/memory.h"
#include "core/text.h"
#include "core/windows/win32.h"

#define RESERVED_SIZE ((uint64_t)2 << 30)

static HANDLE create_mapping(const char *name, sp_error *err)
{
    char *local = sp_format("Local\\%s", name + (name[0] == '/'));
    wchar_t *wide = sp_wide(local);
    HANDLE mapping = CreateFileMappingW(INVALID_HANDLE_VALUE, NULL, PAGE_READWRITE | SEC_RESERVE,
                                        (DWORD)(RESERVED_SIZE >> 32), (DWORD)RESERVED_SIZE, wide);
    DWORD cause = GetLastError();
    free(wide);
    free(local);
    if (!mapping) {
        sp_error_set(err, SP_ERR_IO, "cannot make the shared memory \"%.100s\" (error %lu)", name, cause);
    } else if (cause == ERROR_ALREADY_EXISTS) {
        sp_error_set(err, SP_ERR_CONFLICT, "another program is drawing into the shared memory \"%.100s\"", name);
        CloseHandle(mapping);
        mapping = NULL;
    }
    return mapping;
}

sp_shared_memory *sp_shared_memory_create(const char *name, size_t size, sp_error *err)
{
    HANDLE mapping = create_mapping(name, err);
    if (!mapping) {
        return NULL;
    }
    sp_shared_memory *memory = sp_new(sp_shared_memory);
    *memory =
        (sp_shared_memory){sp_strdup(name), HandleToLong(mapping), MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, 0)};
    if (!sp_shared_memory_resize(memory, size, err)) {
        sp_shared_memory_destroy(memory);
        return NULL;
    }
    return memory;
}

bool sp_shared_memory_resize(sp_shared_memory *memory, size_t size, sp_error *err)
{
    if (!memory->bytes || size > RESERVED_SIZE || !VirtualAlloc(memory->bytes, size, MEM_COMMIT, PAGE_READWRITE)) {
        return sp_fail(err, SP_ERR_IO, "cannot have %zu bytes of shared memory", size);
    }
    memory->size = size;
    return true;
}

void sp_shared_memory_destroy(sp_shared_memory *memory)
{
    if (memory) {
        UnmapViewOfFile(memory->bytes);
        CloseHandle(LongToHandle(memory->descriptor));
        free(memory->name);
        free(memory);
    }
}
