/// The format version that every file we write carries.
#pragma once

#include "core/error.h"
#include "reflect/value.h"

/// Accepts a file whose top-level "version" is absent, or a whole number from 1 to `newest`.
bool sp_check_format_version(const sp_value *root, int newest, sp_error *err);
