/// A logger's colour, as the console shows it.
#pragma once

#include "core/math.h"

/// `code` is an escape's tail, such as "92m", "38;5;208m" or "1;38;2;255;128;0m". The 16 named colours are lightened
/// for a dark panel. One that sets no colour of text gives white's.
sp_color sp_console_color(const char *code);
