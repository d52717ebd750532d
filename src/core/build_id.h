/// Telling one build of the engine from another.
#pragma once

#include <stdint.h>

/// A hash of the id that the linker gave the program or library that holds the engine; 0 if it gave none.
uint64_t sp_build_id(void);
