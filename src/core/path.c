#include "core/path.h"

#include "core/memory.h"
#include "core/text.h"

#include <string.h>

char *sp_path_join(const char *folder, const char *name)
{
    size_t length = strlen(folder);
    if (length == 0 || strcmp(folder, ".") == 0) {
        return sp_strdup(name);
    }
    return sp_format("%s%s%s", folder, folder[length - 1] == '/' ? "" : "/", name);
}

char *sp_path_parent(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash) {
        return sp_strdup(".");
    }
    return sp_format("%.*s", slash == path ? 1 : (int)(slash - path), path);
}

const char *sp_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool sp_path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(sp_path_name(path), '.');
    return dot && sp_same_name(dot, extension);
}

static bool is_absolute(const char *path)
{
    return path[0] == '/' || path[0] == '\\' || (path[0] != '\0' && path[1] == ':');
}

static size_t without_last_part(const char *path, size_t length)
{
    while (length > 0 && path[length - 1] != '/') {
        length--;
    }
    return length > 0 ? length - 1 : 0;
}

char *sp_path_in_project(const char *path)
{
    if (is_absolute(path)) {
        return NULL;
    }
    char *clean = sp_alloc(strlen(path) + 1, 1);
    size_t length = 0;
    for (const char *part = path; *part; part += strspn(part, "/\\")) {
        size_t size = strcspn(part, "/\\");
        if (size == 2 && part[0] == '.' && part[1] == '.') {
            if (length == 0) {
                free(clean);
                return NULL;
            }
            length = without_last_part(clean, length);
        } else if (size != 1 || part[0] != '.') {
            if (length > 0) {
                clean[length++] = '/';
            }
            memcpy(clean + length, part, size);
            length += size;
        }
        part += size;
    }
    clean[length] = '\0';
    return clean;
}

char *sp_path_from(const char *file, const char *path)
{
    size_t shared = 0;
    for (size_t i = 0; file[i] != '\0' && file[i] == path[i]; i++) {
        shared = file[i] == '/' ? i + 1 : shared;
    }
    sp_text way = {0};
    for (const char *slash = file + shared; (slash = strchr(slash, '/')) != NULL; slash++) {
        sp_text_append(&way, "../");
    }
    sp_text_append(&way, path + shared);
    return way.chars ? way.chars : sp_strdup("");
}
