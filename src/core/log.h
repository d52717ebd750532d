/// The engine's own use of the loggers.
#pragma once

#include <sprawl/log.h>

#define sp_log_info(module, ...) sp_log("stdInfo", module, __VA_ARGS__)
#define sp_log_warn(module, ...) sp_log("stdWarn", module, __VA_ARGS__)
#define sp_log_error(module, ...) sp_log("stdError", module, __VA_ARGS__)

/// How a standard logger starts out; NULL for any other name.
const sp_logger_desc *sp_logger_standard(const char *name);

/// The escape's tail for a colour name or tail; NULL if `colour` is neither. No colour at all is bright white.
const char *sp_log_colour_code(const char *colour);

bool sp_log_check_colour(const char *colour, sp_error *err);

/// Forgets every logger that was defined, which restores the standard three.
void sp_log_reset(void);
