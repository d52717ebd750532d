#include "core/embedded.h"

#include <string.h>

const sp_embedded *sp_embedded_find(const char *path)
{
    for (const sp_embedded *file = sp_embedded_files; file->path; file++) {
        if (strcmp(file->path, path) == 0) {
            return file;
        }
    }
    return NULL;
}
