/// Getting a cooked model from the cache, or else from the importer.
#pragma once

#include "formats/models/source.h"
#include "model/model.h"

/// Either way, the source's side files are noted. The model is checked; it has had no import settings or measuring.
bool sp_cook_model(sp_model_source *source, sp_model *model, bool *was_cached, sp_error *err);
