/// Checking Lua that is in no file yet.
#pragma once

#include "core/error.h"

/// Compiles it and runs nothing. The error has the line, and its message does not.
bool sp_lua_check_text(const char *text, sp_error *err);
