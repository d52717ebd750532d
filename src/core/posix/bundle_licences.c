// Debian and its kin keep each package's licences in /usr/share/doc/PACKAGE/copyright, which may refer to
// /usr/share/common-licenses for the full text.
#include "core/bundle.h"

#include "core/bulk.h"
#include "core/log.h"
#include "core/memory.h"
#include "core/path.h"
#include "core/posix/output.h"

#include <string.h>

#define COMMON_LICENCES "/usr/share/common-licenses"

/// The real path, less any /usr, since a package may know its file by either name. The caller frees it.
static char *short_path(const char *path)
{
    char *real = sp_file_real_path(path);
    const char *whole = real ? real : path;
    char *result = sp_strdup(strncmp(whole, "/usr/", 5) == 0 ? whole + 4 : whole);
    free(real);
    return result;
}

/// Takes the words over. With no dpkg, there are no lines.
static sp_names ask_dpkg(sp_names *words)
{
    sp_names lines = {0};
    sp_array_push(words, NULL);
    sp_output_lines((const char *const *)words->items, &lines, NULL);
    sp_names_deinit(words);
    return lines;
}

/// Each line is "PACKAGE:ARCHITECTURE: PATH".
static sp_names list_owners(const sp_names *libraries)
{
    sp_names words = {0};
    sp_array_push(&words, sp_strdup("dpkg-query"));
    sp_array_push(&words, sp_strdup("--search"));
    SP_EACH (char *const, library, libraries) {
        char *path = short_path(*library);
        sp_array_push(&words, path);
        sp_array_push(&words, sp_format("/usr%s", path));
    }
    return ask_dpkg(&words);
}

/// "" if there is none. The caller frees it.
static char *owner_of(const char *library, const sp_names *owners)
{
    char *path = short_path(library);
    const char *owner = "";
    SP_EACH (char *const, line, owners) {
        const char *file = strchr(*line, ' ');
        bool is_answer = file && file[1] == '/';
        if (is_answer && strcmp(file + (strncmp(file, " /usr/", 6) == 0 ? 5 : 1), path) == 0) {
            owner = *line;
        }
    }
    free(path);
    return sp_format("%.*s", (int)strcspn(owner, ":,"), owner);
}

/// Each line is "PACKAGE SOURCE VERSION".
static sp_names list_sources(const sp_names *packages)
{
    sp_names words = {0};
    sp_array_push(&words, sp_strdup("dpkg-query"));
    sp_array_push(&words, sp_strdup("--show"));
    sp_array_push(&words, sp_strdup("--showformat=${Package} ${source:Package} ${source:Version}\\n"));
    SP_EACH (char *const, package, packages) {
        if (!sp_is_empty(*package)) {
            sp_array_push(&words, sp_strdup(*package));
        }
    }
    return ask_dpkg(&words);
}

static const char *source_of(const char *package, const sp_names *sources)
{
    size_t length = strlen(package);
    SP_EACH (char *const, line, sources) {
        if (strncmp(*line, package, length) == 0 && (*line)[length] == ' ') {
            return *line + length + 1;
        }
    }
    return package;
}

static bool copy_licence(const char *library, const char *package, const sp_names *sources, const char *folder,
                         sp_text *index, sp_error *err)
{
    const char *name = sp_path_name(library);
    char *from = sp_format("/usr/share/doc/%s/copyright", package);
    char *to = sp_format("%s/%s.txt", folder, package);
    bool ok = true;
    if (!sp_is_empty(package) && sp_file_kind_of(from) == SP_FILE_REGULAR) {
        sp_text_printf(index, "%-36s %s.txt; source: %s\n", name, package, source_of(package, sources));
        ok = sp_file_kind_of(to) != SP_FILE_MISSING || sp_bulk_copy(from, to, err);
    } else {
        sp_text_printf(index, "%-36s not found\n", name);
        sp_log_warn("EXPORT", "no package here gives the licence of %s; add it before you ship the game", name);
    }
    free(to);
    free(from);
    return ok;
}

static bool copy_common_licences(const char *folder, sp_error *err)
{
    sp_names names = {0};
    sp_folder_list(COMMON_LICENCES, &names, NULL);
    bool ok = true;
    for (size_t i = 0; ok && i < names.count; i++) {
        char *from = sp_path_join(COMMON_LICENCES, names.items[i]);
        char *to = sp_format("%s/common-licenses/%s", folder, names.items[i]);
        ok = sp_file_kind_of(from) != SP_FILE_REGULAR || sp_bulk_copy(from, to, err);
        free(to);
        free(from);
    }
    sp_names_deinit(&names);
    return ok;
}

bool sp_bundle_licences(const sp_names *originals, const char *folder, sp_text *index, sp_error *err)
{
    sp_names owners = list_owners(originals);
    sp_names packages = {0};
    SP_EACH (char *const, library, originals) {
        sp_array_push(&packages, owner_of(*library, &owners));
    }
    sp_names sources = list_sources(&packages);
    bool ok = copy_common_licences(folder, err);
    for (size_t i = 0; ok && i < packages.count; i++) {
        ok = copy_licence(originals->items[i], packages.items[i], &sources, folder, index, err);
    }
    sp_names_deinit(&sources);
    sp_names_deinit(&packages);
    sp_names_deinit(&owners);
    return ok;
}
