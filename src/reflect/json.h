/// JSON text to values and back.
#pragma once

#include "core/error.h"
#include "core/text.h"
#include "reflect/value.h"

enum {
    SP_JSON_MAX_DEPTH = 128,
    SP_JSON_MAX_SIZE = 512 << 20,
};

/// Parses UTF-8 text into the arena. Every value knows its line, and so does an error.
bool sp_json_parse(const char *text, size_t length, sp_arena *arena, sp_value *root, sp_error *err);

/// Reads a file in any Unicode encoding. An error starts with "path:line: ".
bool sp_json_load(const char *path, sp_arena *arena, sp_value *root, sp_error *err);

/// Appends the value on one line, with no newline.
void sp_json_append_line(sp_text *text, const sp_value *value);

/// Appends the canonical form of a file: indented, with what is short kept on one line, and a final newline.
/// Equal values give equal bytes, and numbers read back exactly.
void sp_json_append_file(sp_text *text, const sp_value *value);

/// Writes the canonical form, atomically.
bool sp_json_save(const char *path, const sp_value *value, sp_error *err);
