#include "script/native_build.h"

#include "core/disk.h"
#include "core/embedded.h"
#include "core/file.h"
#include "core/hash.h"
#include "core/log.h"
#include "core/memory.h"
#include "core/path.h"
#include "core/process.h"

#include <inttypes.h>
#include <stdio.h>

#define HEADER_PREFIX "include/sprawl/"

enum {
    MAX_SOURCE_SIZE = 64 << 20,
};

static bool is_public_header(const sp_embedded *file)
{
    return strncmp(file->path, HEADER_PREFIX, strlen(HEADER_PREFIX)) == 0;
}

static bool hash_files(const char *root, const sp_names *names, uint64_t *hash, sp_error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < names->count; i++) {
        char *path = sp_path_join(root, names->items[i]);
        sp_text contents = {0};
        ok = sp_file_read(path, MAX_SOURCE_SIZE, &contents, err);
        *hash = sp_hash_bytes(sp_hash_combine(*hash, sp_hash_text(names->items[i])), contents.chars, contents.length);
        sp_text_deinit(&contents);
        free(path);
    }
    return ok;
}

/// Of all that goes into the library: the project's sources and headers, and ours.
static bool hash_inputs(const char *root, const sp_names *sources, uint64_t *hash, sp_error *err)
{
    *hash = sp_hash_text(sp_version());
    for (const sp_embedded *file = sp_embedded_files; file->path; file++) {
        *hash = is_public_header(file) ? sp_hash_bytes(*hash, file->bytes, file->size) : *hash;
    }
    sp_names headers = {0};
    sp_folder_find(root, "scripts", ".h", &headers);
    bool ok = hash_files(root, sources, hash, err) && hash_files(root, &headers, hash, err);
    sp_names_deinit(&headers);
    return ok;
}

static bool write_headers(const char *cache, sp_error *err)
{
    bool ok = sp_file_write_under(cache, ".gitignore", "*\n", 2, err);
    for (const sp_embedded *file = sp_embedded_files; ok && file->path; file++) {
        ok = !is_public_header(file) || sp_file_write_under(cache, file->path, file->bytes, file->size, err);
    }
    return ok;
}

/// $CC may be several words, such as "ccache cc".
static sp_names compiler_words(void)
{
    sp_names words = {0};
    for (const char *at = sp_or_empty(getenv("CC")); *(at += strspn(at, " ")); at += strcspn(at, " ")) {
        sp_array_push(&words, sp_format("%.*s", (int)strcspn(at, " "), at));
    }
    if (words.count == 0) {
        sp_array_push(&words, sp_strdup("cc"));
    }
    return words;
}

/// The engine's functions are left undefined in the library, and found in the program when it is loaded.
/// `root` is absolute, so that no path can be taken for an option.
static bool compile(const char *root, const char *cache, const sp_names *sources, const char *output, sp_text *messages,
                    sp_error *err)
{
    const char *const options[] = {
        "-std=c17",          "-O2",   "-g",      "-Wall", "-Werror=implicit-function-declaration",
        "-ffp-contract=off", "-fPIC", "-shared", "-o",    output};
    sp_names words = compiler_words();
    for (size_t i = 0; i < SP_COUNT(options); i++) {
        sp_array_push(&words, sp_strdup(options[i]));
    }
    sp_array_push(&words, sp_format("-I%s/include", cache));
    SP_EACH (char *const, source, sources) {
        sp_array_push(&words, sp_path_join(root, *source));
    }
    sp_array_push(&words, sp_strdup("-lm"));
    sp_array_push(&words, NULL);
    sp_process_result result;
    char *log = messages ? sp_format("%s.log", output) : NULL;
    bool ok = sp_process_run_into((const char *const *)words.items, log, &result, err) &&
              (result.status == 0 ||
               sp_fail(err, SP_ERR_SYNTAX, "the compiler refused them%s", log ? "" : "; its messages are above"));
    if (log) {
        sp_file_read(log, MAX_SOURCE_SIZE, messages, NULL);
        sp_disk_remove(log);
    }
    free(log);
    sp_names_deinit(&words);
    return ok;
}

static void remove_old_libraries(const char *cache, const char *library)
{
    sp_names names = {0};
    sp_folder_list(cache, &names, NULL);
    SP_EACH (char *, name, &names) {
        if (sp_path_has_extension(*name, ".so") && strcmp(*name, sp_path_name(library)) != 0) {
            char *path = sp_path_join(cache, *name);
            sp_disk_remove(path);
            free(path);
        }
    }
    sp_names_deinit(&names);
}

static bool build(const char *root, const char *cache, const sp_names *sources, const char *library, sp_text *messages,
                  sp_error *err)
{
    sp_log_info("SCRIPT", "building the project's C scripts");
    char *temporary = sp_format("%s.%ld.%s", library, sp_process_id(), messages ? "aside" : "tmp");
    bool ok = write_headers(cache, err) && compile(root, cache, sources, temporary, messages, err) &&
              (sp_disk_rename(temporary, library) || sp_fail(err, SP_ERR_IO, "cannot write %s", library));
    if (ok) {
        remove_old_libraries(cache, library);
    }
    sp_disk_remove(temporary);
    free(temporary);
    return ok;
}

static char *find_exported(const char *root)
{
    char *path = sp_path_join(root, SP_EXPORTED_SCRIPTS);
    char *found = sp_file_real_path(path);
    free(path);
    return found;
}

bool sp_native_build(const char *root, char **library, sp_error *err)
{
    return sp_native_build_into(root, library, NULL, err);
}

bool sp_native_build_into(const char *root, char **library, sp_text *messages, sp_error *err)
{
    sp_names sources = {0};
    sp_folder_find(root, "scripts", ".c", &sources);
    *library = sources.count == 0 ? find_exported(root) : NULL;
    char *absolute = sources.count > 0 ? sp_file_real_path(root) : NULL;
    uint64_t hash = 0;
    bool ok = !absolute || hash_inputs(absolute, &sources, &hash, err);
    if (ok && absolute) {
        char *cache = sp_path_join(absolute, ".sprawl");
        *library = sp_format("%s/scripts-%016" PRIx64 ".so", cache, hash);
        ok = (!messages && sp_file_kind_of(*library) == SP_FILE_REGULAR) ||
             build(absolute, cache, &sources, *library, messages, err);
        free(cache);
    }
    if (!ok) {
        free(*library);
        *library = NULL;
        sp_error_prefix(err, "%s: cannot build the C scripts in scripts/: ", root);
    }
    free(absolute);
    sp_names_deinit(&sources);
    return ok;
}
