/// What a cell looks like from afar: buildings as bare masses, trees as a few faces, and large meshes as boxes.
#pragma once

#include "built/works.h"
#include "stream/ledger.h"

/// A blueprint of what the file at `path` holds, as the account amends it. Both may be NULL, and both are copied.
/// `origin` is where its site is.
sp_blueprint *sp_sketch_draft(const char *project, const char *path, const sp_cell_account *account, sp_vec3 origin);
