/// The two JSON readers behind sp_json_parse, which give the same values. Use reflect/json.h.
#pragma once

#include "reflect/json.h"

/// Quick, but on a fault it can say only that there is one.
bool sp_json_scan(const char *text, size_t length, sp_arena *arena, sp_value *root);

/// With jansson, which explains faults.
bool sp_json_parse_carefully(const char *text, size_t length, sp_arena *arena, sp_value *root, sp_error *err);
