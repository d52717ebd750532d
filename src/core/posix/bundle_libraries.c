// The player looks in lib/, then in the system's folders, and last in lib/spare/ (cmake/player.cmake). What the
// graphics driver or the desktop also loads is only a spare, since our older copy would break theirs.
#include "core/bundle.h"

#include "core/memory.h"
#include "core/path.h"
#include "core/posix/output.h"

#include <link.h>
#include <string.h>

enum {
    LARGEST_PROGRAM = 1 << 30,
};

const char sp_program_extension[] = "";

/// They must match the system's loader.
static const char *const c_library[] = {"libc.",    "libm.",      "libdl.", "libpthread.", "librt.",
                                        "libmvec.", "libresolv.", "ld-",    NULL};

/// Of those that the player names itself. All that only they need are spares too.
static const char *const shared_with_desktop[] = {"libstdc++.", "libgcc_s.", "libz.",       "libexpat.",    "libpng",
                                                  "libepoxy.",  "libSDL2",   "libharfbuzz", "libfreetype.", NULL};

static bool starts_with_any(const char *name, const char *const *starts)
{
    while (*starts && strncmp(name, *starts, strlen(*starts)) != 0) {
        starts++;
    }
    return *starts != NULL;
}

static bool read_at(const sp_text *file, size_t offset, void *out, size_t size)
{
    bool fits = offset <= file->length && size <= file->length - offset;
    if (fits) {
        memcpy(out, file->chars + offset, size);
    }
    return fits;
}

/// The offsets of the table of what the loader must do, and of that table's strings; 0 if there is none.
static size_t find_dynamic_table(const sp_text *file, size_t *strings)
{
    ElfW(Ehdr) header;
    ElfW(Shdr) section;
    ElfW(Shdr) linked;
    bool ok = read_at(file, 0, &header, sizeof header) && memcmp(header.e_ident, ELFMAG, SELFMAG) == 0;
    for (size_t i = 0; ok && i < header.e_shnum; i++) {
        ok = read_at(file, header.e_shoff + i * sizeof section, &section, sizeof section);
        if (ok && section.sh_type == SHT_DYNAMIC &&
            read_at(file, header.e_shoff + section.sh_link * sizeof linked, &linked, sizeof linked)) {
            *strings = linked.sh_offset;
            return section.sh_offset;
        }
    }
    return 0;
}

static bool names_library(const sp_text *program, const char *name)
{
    size_t strings = 0;
    ElfW(Dyn) entry;
    for (size_t at = find_dynamic_table(program, &strings);
         at > 0 && read_at(program, at, &entry, sizeof entry) && entry.d_tag != DT_NULL; at += sizeof entry) {
        size_t text = strings + entry.d_un.d_val;
        if (entry.d_tag == DT_NEEDED && text < program->length && strcmp(program->chars + text, name) == 0) {
            return true;
        }
    }
    return false;
}

/// A library with a RUNPATH, such as PulseAudio's, would not look in the program's folders. With an RPATH it does.
static void inherit_search_path(sp_text *library)
{
    ElfW(Dyn) entry;
    for (size_t at = find_dynamic_table(library, &(size_t){0});
         at > 0 && read_at(library, at, &entry, sizeof entry) && entry.d_tag != DT_NULL; at += sizeof entry) {
        if (entry.d_tag == DT_RUNPATH) {
            entry.d_tag = DT_RPATH;
            memcpy(library->chars + at, &entry, sizeof entry);
        }
    }
}

static bool copy_library(const sp_text *program, const char *name, const char *path, const char *data, sp_error *err)
{
    bool is_spare = !names_library(program, name) || starts_with_any(name, shared_with_desktop);
    char *place = sp_format("lib/%s%s", is_spare ? "spare/" : "", sp_path_name(name));
    sp_text bytes = {0};
    bool ok = sp_file_read(path, LARGEST_PROGRAM, &bytes, err);
    if (ok) {
        inherit_search_path(&bytes);
        ok = sp_file_write_under(data, place, bytes.chars, bytes.length, err);
    }
    sp_text_deinit(&bytes);
    free(place);
    return ok;
}

/// The line is "NAME => PATH (ADDRESS)", "NAME => not found", or about the loader itself.
static bool take_line(char *line, const sp_text *program, const char *data, sp_names *originals, sp_error *err)
{
    char *name = line + strspn(line, " \t");
    char *arrow = strstr(name, " => ");
    if (!arrow || starts_with_any(sp_path_name(name), c_library) || starts_with_any(name, c_library)) {
        return true;
    }
    *arrow = '\0';
    char *path = arrow + strlen(" => ");
    char *address = strrchr(path, '(');
    if (!address || address == path) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "the player needs %s, which is not installed", name);
    }
    address[-1] = '\0';
    sp_array_push(originals, sp_strdup(path));
    return copy_library(program, name, path, data, err);
}

bool sp_bundle_libraries(const char *program, const char *folder, const char *data, sp_names *originals, sp_error *err)
{
    char *place = sp_path_join(folder, data);
    sp_names lines = {0};
    sp_text bytes = {0};
    bool ok = sp_file_read(program, LARGEST_PROGRAM, &bytes, err) &&
              sp_output_lines((const char *const[]){"ldd", program, NULL}, &lines, err);
    for (size_t i = 0; ok && i < lines.count; i++) {
        ok = take_line(lines.items[i], &bytes, place, originals, err);
    }
    ok = ok && (originals->count > 0 || sp_fail(err, SP_ERR_UNSUPPORTED, "%s: ldd lists no libraries", program));
    sp_text_deinit(&bytes);
    sp_names_deinit(&lines);
    free(place);
    return ok;
}
