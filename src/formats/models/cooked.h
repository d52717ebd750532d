/// Models as bytes that load with little more than a copy. They are for one build on one machine, and never shipped.
#pragma once

#include "formats/models/source.h"
#include "model/model.h"

typedef bool sp_model_reader_fn(sp_model_source *source, sp_model *model, sp_error *err);

/// Reads, checks and prepares a model, and appends it to `cooked`.
bool sp_model_cook(sp_model_source *source, sp_model_reader_fn *read, sp_text *cooked, sp_error *err);

/// Trusts nothing in the bytes. The model is checked, but not measured; the caller deinits it on success.
bool sp_model_uncook(const sp_text *cooked, sp_model *model, sp_error *err);

/// What the importer hands back: the source's side files, how it went, and the cooked model.
void sp_import_reply_write(sp_model_source *source, sp_error *outcome, sp_text *cooked, sp_text *reply);

/// The source must have no side files yet. False if the bytes are not a whole reply.
bool sp_import_reply_read(const sp_text *reply, sp_model_source *source, sp_error *outcome, sp_text *cooked);
