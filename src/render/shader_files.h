/// The text of shaders: the engine's own files, and a project's, which are read whole and stand in front of them.
/// An #include can name only one of these, so a shader never reaches any other file. A zeroed set is empty.
#pragma once

#include "core/file.h"
#include "core/problems.h"

typedef struct sp_shader_file {
    char *name; ///< Such as "sky.frag".
    sp_text text;
    bool is_from_code; ///< It stands in front of a project's file too, and outlasts a reload.
} sp_shader_file;

typedef struct sp_shader_files {
    SP_ARRAY(sp_shader_file) own;
    uint64_t stamp; ///< Of the project's folder, when it was last read.
} sp_shader_files;

/// Reads `root`/shaders, and returns true, if anything in it has changed since the last call.
bool sp_shader_files_read(sp_shader_files *files, const char *root, sp_problems *problems);

/// Adds a file from code; NULL text takes it away.
void sp_shader_files_put(sp_shader_files *files, const char *stem, const char *extension, const char *text);

/// NULL if there is no such file. With no `files`, only the engine's are looked at.
const char *sp_shader_files_find(const sp_shader_files *files, const char *name);

bool sp_shader_files_has_own(const sp_shader_files *files, const char *stem, const char *extension);

void sp_shader_files_deinit(sp_shader_files *files);

/// One stage as the compiler gets it. A zeroed one is empty.
typedef struct sp_shader_source {
    sp_text text;
    SP_ARRAY(struct sp_line_origin) lines;
    sp_names names;
} sp_shader_source;

/// Puts `preamble` in front of a file, drops any #version of its own, and expands each `#include "name"`.
bool sp_shader_source_init(sp_shader_source *source, const sp_shader_files *files, const char *name,
                           const char *preamble, sp_error *err);
void sp_shader_source_deinit(sp_shader_source *source);

/// Cuts the compiler's words down to its first error, and starts that with the file and line that it came from.
void sp_shader_source_locate(const sp_shader_source *source, sp_error *err);
