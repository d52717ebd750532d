/// Giving a program the shared libraries that it needs to run on another machine.
#pragma once

#include "core/file.h"

/// What ends the name of a program's file.
extern const char sp_program_extension[];

/// Copies each library that `program` loads, apart from the system's own, to where a copy of it in `folder` looks for
/// them: under `data`, a name in that folder. Appends the paths of the originals.
bool sp_bundle_libraries(const char *program, const char *folder, const char *data, sp_names *originals, sp_error *err);

/// Writes the licences of those libraries into `folder`, and appends to `index` a line for each that says where it is
/// from. A library whose licence the system cannot give is logged.
bool sp_bundle_licences(const sp_names *originals, const char *folder, sp_text *index, sp_error *err);
