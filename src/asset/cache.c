#include "asset/cache.h"

#include "core/disk.h"
#include "core/file.h"
#include "core/memory.h"
#include "core/path.h"
#include "core/stamp.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#define EXTENSION ".cooked"

enum {
    KEY_DIGITS = 32,
    MAX_ENTRY_SIZE = 1 << 30,
    /// Pruning lists the whole folder, so it follows every large entry and about one in this many of the rest.
    PUTS_BETWEEN_PRUNINGS = 32,
    LARGE_ENTRY_SIZE = 4 << 20,
};

/// Like the store's own folder, they hold for the whole process.
static struct {
    const char *shipped, *copies;
    atomic_bool copy_has_failed;
} others;

/// NULL if the environment names none.
static char *cache_folder(void)
{
    const char *own = getenv("SPRAWL_CACHE");
    return sp_is_empty(own) ? sp_disk_cache_folder() : sp_path_from_system(own);
}

static char *entry_path(const char *folder, sp_digest key)
{
    return sp_format("%s/%016" PRIx64 "%016" PRIx64 EXTENSION, folder, key.high, key.low);
}

/// An entry ends with this. It covers the key too, so that one entry cannot pass for another.
static sp_digest seal_of(sp_digest key, const void *bytes, size_t size)
{
    return sp_digest_combine(key, sp_digest_of(bytes, size));
}

static bool unseal(sp_digest key, sp_text *entry)
{
    sp_digest seal;
    if (entry->length < sizeof seal) {
        return false;
    }
    entry->length -= sizeof seal;
    memcpy(&seal, entry->chars + entry->length, sizeof seal);
    entry->chars[entry->length] = '\0';
    return sp_digest_equal(seal, seal_of(key, entry->chars, entry->length));
}

static bool read_entry(const char *folder, sp_digest key, sp_text *bytes, bool marks_use)
{
    char *path = entry_path(folder, key);
    bool found = sp_file_read(path, MAX_ENTRY_SIZE, bytes, NULL) && unseal(key, bytes);
    if (!found) {
        sp_text_deinit(bytes);
    } else if (marks_use) {
        sp_file_touch(path);
    }
    free(path);
    return found;
}

static bool write_entry(const char *folder, sp_digest key, const void *bytes, size_t size)
{
    if (size + sizeof key > MAX_ENTRY_SIZE || !sp_folder_create(folder, NULL)) {
        return false;
    }
    sp_digest seal = seal_of(key, bytes, size);
    sp_text entry = {0};
    sp_text_append_bytes(&entry, size > 0 ? bytes : "", size);
    sp_text_append_bytes(&entry, &seal, sizeof seal);
    char *path = entry_path(folder, key);
    bool ok = sp_file_write_unsynced(path, entry.chars, entry.length);
    free(path);
    sp_text_deinit(&entry);
    return ok;
}

static void copy_entry(sp_digest key, const void *bytes, size_t size)
{
    if (others.copies && !write_entry(others.copies, key, bytes, size)) {
        others.copy_has_failed = true;
    }
}

bool sp_cache_get(sp_digest key, sp_text *bytes)
{
    char *folder = cache_folder();
    bool found = (others.shipped && read_entry(others.shipped, key, bytes, false)) ||
                 (folder && read_entry(folder, key, bytes, true));
    if (found) {
        copy_entry(key, bytes->chars, bytes->length);
    }
    free(folder);
    return found;
}

void sp_cache_put(sp_digest key, const void *bytes, size_t size)
{
    copy_entry(key, bytes, size);
    char *folder = cache_folder();
    if (folder && write_entry(folder, key, bytes, size) &&
        (size >= LARGE_ENTRY_SIZE || key.low % PUTS_BETWEEN_PRUNINGS == 0)) {
        sp_cache_prune((uint64_t)SP_CACHE_MEBIBYTES << 20);
    }
    free(folder);
}

void sp_cache_use_shipped(const char *folder)
{
    others.shipped = folder;
}

void sp_cache_copy_begin(const char *folder)
{
    others.copies = folder;
    others.copy_has_failed = false;
}

bool sp_cache_copy_end(void)
{
    others.copies = NULL;
    return !others.copy_has_failed;
}

typedef struct listed_entry {
    char *path;
    sp_file_stamp stamp;
} listed_entry;

static int compare_newest_first(const void *first, const void *second)
{
    double a = ((const listed_entry *)first)->stamp.modified;
    double b = ((const listed_entry *)second)->stamp.modified;
    return (a < b) - (a > b);
}

void sp_cache_prune(uint64_t max_size)
{
    char *folder = cache_folder();
    if (!folder) {
        return;
    }
    sp_names names = {0};
    sp_folder_list(folder, &names, NULL);
    listed_entry *entries = sp_alloc(names.count, sizeof *entries);
    size_t count = 0;
    SP_EACH (char *, name, &names) {
        if (strspn(*name, "0123456789abcdef") == KEY_DIGITS && strcmp(*name + KEY_DIGITS, EXTENSION) == 0) {
            char *path = sp_path_join(folder, *name);
            entries[count++] = (listed_entry){path, sp_file_stamp_of(path)};
        }
    }
    qsort(entries, count, sizeof *entries, compare_newest_first);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += entries[i].stamp.size;
        if (total > max_size) {
            sp_disk_remove(entries[i].path);
        }
        free(entries[i].path);
    }
    free(entries);
    sp_names_deinit(&names);
    free(folder);
}
