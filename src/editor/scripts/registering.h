/// One of a project's C files defines sp_register_scripts, which must call on the others.
#pragma once

#include "editor/code/text.h"

bool sp_code_registers_scripts(const sp_code_text *text);

/// Ends that function with a call to register_NAME, as one step of the text's history. Does nothing if it has none.
void sp_code_add_registering(sp_code_text *text, const char *name);
