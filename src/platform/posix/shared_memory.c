#include "platform/shared_memory.h"

#include "core/memory.h"
#include "platform/stop_signals.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

/// Whoever makes one holds a lock on it for as long as they live.
static bool is_in_use(const char *name)
{
    int descriptor = shm_open(name, O_RDONLY, 0);
    if (descriptor < 0) {
        return false;
    }
    bool is_locked = flock(descriptor, LOCK_EX | LOCK_NB) != 0;
    close(descriptor);
    return is_locked;
}

sp_shared_memory *sp_shared_memory_create(const char *name, size_t size, sp_error *err)
{
    if (is_in_use(name)) {
        sp_error_set(err, SP_ERR_CONFLICT, "another program is drawing into the shared memory \"%.100s\"", name);
        return NULL;
    }
    shm_unlink(name); // Never reused, since others may have been allowed to open it.
    int descriptor = shm_open(name, O_RDWR | O_CREAT | O_EXCL, 0600);
    if (descriptor < 0) {
        sp_error_set(err, SP_ERR_IO, "cannot make the shared memory \"%.100s\": %s", name,
                     errno == EINVAL ? "a name looks like /frames, with no other slash" : strerror(errno));
        return NULL;
    }
    flock(descriptor, LOCK_EX);
    sp_shared_memory *memory = sp_new(sp_shared_memory);
    *memory = (sp_shared_memory){sp_strdup(name), descriptor};
    sp_stop_signals_guard(memory->name);
    if (!sp_shared_memory_resize(memory, size, err)) {
        sp_shared_memory_destroy(memory);
        return NULL;
    }
    return memory;
}

bool sp_shared_memory_resize(sp_shared_memory *memory, size_t size, sp_error *err)
{
    // The pages are claimed now, since running out while drawing would be a crash.
    int fault = posix_fallocate(memory->descriptor, 0, (off_t)size);
    void *bytes = fault ? MAP_FAILED : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, memory->descriptor, 0);
    if (bytes == MAP_FAILED) {
        fault = fault ? fault : errno;
    } else {
        if (memory->bytes) {
            munmap(memory->bytes, memory->size);
        }
        memory->bytes = bytes;
        memory->size = size;
    }
    if (ftruncate(memory->descriptor, (off_t)memory->size) != 0 && !fault) {
        fault = errno;
    }
    return bytes != MAP_FAILED ||
           sp_fail(err, SP_ERR_IO, "cannot have %zu bytes of shared memory: %s", size, strerror(fault));
}

void sp_shared_memory_destroy(sp_shared_memory *memory)
{
    if (!memory) {
        return;
    }
    if (sp_stop_signals_guard(NULL)) {
        shm_unlink(memory->name);
    }
    if (memory->bytes) {
        munmap(memory->bytes, memory->size);
    }
    close(memory->descriptor);
    free(memory->name);
    free(memory);
}
