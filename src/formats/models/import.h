/// Cooking a model of any format. The importer (importer/) is a program that the engine carries inside itself and
/// runs as a process of its own, so that whatever a file does to a parser, the engine only gets an error.
#pragma once

#include "formats/models/formats.h"
#include "formats/models/source.h"

/// Appends the cooked model to `cooked`, and notes the side files in a source that has none yet.
/// `is_final` is set if the files themselves were refused, and so would be again. A crash or a lack of time may pass.
bool sp_model_import(sp_model_source *source, sp_text *cooked, bool *is_final, sp_error *err);

/// Changes whenever the importer does, and with it what a file cooks to.
sp_digest sp_importer_version(void);
