/// Changes to JSON that leave it JSON, since nearly every change of bytes would end in the parser.
#pragma once

#include <stddef.h>
#include <stdint.h>

/// Changes a value of the file in place, or of one line if it is lines of JSON. Returns the new size; 0, having changed
/// nothing, if it is neither or would not fit.
size_t mutate_json(uint8_t *bytes, size_t size, size_t room, uint64_t seed);
