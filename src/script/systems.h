/// Systems that Lua defines.
#pragma once

#include "script/run.h"

typedef struct sp_lua_system {
    const char *name;
    const char *title; ///< What the profiler calls it.
    const char *description;
    double priority;
    bool in_runtime, in_editor, while_paused;
    int on_update;
    sp_script *script;
} sp_lua_system;

/// Puts the systems of `fresh`, which may be NULL, in force in place of those of `old`.
void sp_systems_replace(sp_scripts *scripts, const sp_script *old, const sp_script *fresh);

void sp_systems_update(sp_scripts *scripts, const sp_tick *tick);

/// Appends a Markdown section that lists them, if there are any.
void sp_systems_describe(const sp_scripts *scripts, sp_text *text);
