/// What the files that read and write a DFF share.
#pragma once

#include "formats/renderware/dff.h"

/// The versions at which the layout changes.
enum {
    SP_RW_LISTS_GEOMETRY = 0x30400, ///< And gives materials their surface properties.
    SP_RW_COUNTS_LIGHTS = 0x33001,
    SP_RW_DROPS_SURFACE = 0x34000, ///< From the geometry.
};

/// Calls `take`, which may be NULL, for each chunk of the Extension that is next, if one is. It keeps those for which
/// that returns false, and any that stand round the Extension.
typedef bool sp_rw_plugin_fn(void *object, sp_rw_chunk *chunk);
void sp_rw_read_extension(sp_bytes *rest, sp_rw_plugin_fn *take, void *object, sp_rw_extras *extras);

void sp_rw_read_materials(sp_bytes list, sp_rw_geometry *geometry);
void sp_rw_read_geometry(sp_rw_chunk chunk, sp_rw_geometry *geometry);

void sp_rw_put_materials(const sp_rw_writer *writer, const sp_rw_geometry *geometry);
