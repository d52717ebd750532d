/// Conversions from and to RenderWare's files.
#pragma once

#include "core/error.h"
#include "core/problems.h"
#include "model/model.h"

/// Whether sp_convert_packed is for this pair: a DFF to another, or an archive or an image on either side.
bool sp_is_packed_conversion(const char *from, const char *to);

/// - A DFF or a TXD to its own kind keeps every chunk.
/// - An image, or a folder of them, goes into a TXD, beside any others that it has.
/// - A TXD to a PNG writes its first texture there, and each other one beside that, as OUT.NAME.png.
/// - An archive to a folder is unpacked, and an entry to a file of its own kind is copied out.
bool sp_convert_packed(const char *from, const char *to, sp_problems *warnings, sp_error *err);

/// The model's embedded textures go into the TXD of the same name.
bool sp_write_dff(const sp_model *model, const char *to, sp_problems *warnings, sp_error *err);
