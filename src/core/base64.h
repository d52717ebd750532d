/// Bytes as text, in the standard alphabet of RFC 4648.
#pragma once

#include "core/arena.h"

#include <stdbool.h>

char *sp_base64_encode(const void *bytes, size_t size, sp_arena *arena);

/// NULL if the text holds anything else.
void *sp_base64_decode(const char *text, sp_arena *arena, size_t *size);
