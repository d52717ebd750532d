/// Turning text files, as editors really save them, into UTF-8.
#pragma once

#include "core/error.h"
#include "core/text.h"

/// Rewrites the text in place: drops a byte-order mark and converts UTF-16 or UTF-32 of either byte order.
/// Fails, with the line, on bytes that are none of these, such as Windows-1252.
bool sp_text_to_utf8(sp_text *text, sp_error *err);

/// The length of the longest prefix that is well-formed UTF-8 with no NUL.
size_t sp_utf8_valid_length(const char *bytes, size_t size);

#define SP_REPLACEMENT_CHARACTER 0xfffdU

/// Decodes the character at `text[*at]`, which is not the NUL at its end, and moves past it. What is ill-formed gives
/// SP_REPLACEMENT_CHARACTER.
uint32_t sp_utf8_next(const char *text, size_t *at);

/// A copy with that character for each ill-formed one. The caller frees it.
char *sp_utf8_mended(const char *text);
