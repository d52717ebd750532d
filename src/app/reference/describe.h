/// What the reference's documents share.
#pragma once

#include "app/reference/reference.h"

typedef SP_ARRAY(const sp_function *) sp_function_list;
typedef SP_ARRAY(const sp_type *) sp_type_list;

/// All that Lua can call: globals first, and then module by module.
sp_function_list sp_describe_functions(const sp_registry *registry);

/// How many letters of a function's name are its module's; 0 for a global.
size_t sp_describe_module_length(const sp_function *function);

/// The structs that lie inside the registry's components, sections and events, each once.
sp_type_list sp_describe_inner_types(const sp_registry *registry);

/// Follows an alias.
const sp_field *sp_describe_real_field(const sp_field *field);

/// A field's default; nil for an alias.
sp_value sp_describe_default(const sp_type *type, const sp_field *field, sp_arena *arena);

/// A parameter's type, as LuaLS writes it.
const char *sp_describe_param_type(const sp_param *param);

/// The names of a function's parameters or results, with commas. `optional_mark` follows those that may be left out.
void sp_describe_param_names(const sp_param *params, const char *optional_mark, sp_text *text);

/// Appends users' text, which may be NULL, on one line, with a backslash before each of the `special` letters.
void sp_describe_line(const char *words, const char *special, sp_text *text);
