/// What is typed in a number's field.
#pragma once

#include <stdbool.h>

/// Reads a number, or a sum of them with + - * / and brackets, which may end in the field's unit. A comma is a decimal
/// point. Anything else but blanks is logged as an error. `unit` may be NULL.
bool sp_arithmetic_read(const char *text, const char *unit, double *value);
