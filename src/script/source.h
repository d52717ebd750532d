/// A Lua file's text.
#pragma once

#include "script/run.h"

typedef struct sp_source {
    sp_text text;  ///< Its header and any #! line are blanked, so that lines keep their numbers.
    char *header;  ///< What stood between --[[PIPELINE and PIPELINE_END]]; or NULL.
    uint64_t hash; ///< Of the file, or of the reason why it could not be read.
    bool readable;
    sp_error fault; ///< That reason.
} sp_source;

/// Reads `root`/`name`, refusing a file that a link leads to outside `root`. With no `root`, `name` may be any path.
void sp_source_read(sp_source *source, const char *root, const char *name);
void sp_source_deinit(sp_source *source);

/// Pushes the source as a function on to the main stack, or reports why not against the script.
bool sp_source_compile(sp_scripts *scripts, sp_script *script, const sp_source *source);

/// Registers what the header describes, for a file whose code registered nothing.
bool sp_source_register_header(sp_scripts *scripts, sp_script *script, const sp_source *source, const char *function);
