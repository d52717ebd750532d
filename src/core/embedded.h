/// The shaders, templates, public headers, built-in Lua and starter kit, compiled in so that the program runs from any
/// directory.
#pragma once

#include <stddef.h>

typedef struct sp_embedded {
    const char *path;  ///< As in the repository, such as "shaders/sky.frag"; or "kit/NAME.glb".
    const char *bytes; ///< Followed by a NUL.
    size_t size;
} sp_embedded;

/// Every file, then a row whose path is NULL.
extern const sp_embedded sp_embedded_files[];

/// NULL if there is no such file.
const sp_embedded *sp_embedded_find(const char *path);
