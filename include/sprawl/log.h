/// Named loggers. A line is `[time][module][submodule]...[type]message`, less whatever the logger leaves out.
/// "stdInfo", "stdWarn" and "stdError" always exist; config/config.json changes them and adds others.
/// The loggers belong to the process, and every call is safe from any thread.
#pragma once

#include <sprawl/base.h>

typedef enum sp_log_level {
    SP_LOG_INFO = 0,
    SP_LOG_WARNING = 1,
    SP_LOG_ERROR = 2,
} sp_log_level;

/// Writes a custom time stamp into `out`, which holds `size` bytes. It must not log.
typedef void sp_time_stamp_fn(void *user, char *out, size_t size);

typedef struct sp_logger_desc {
    size_t size;        ///< Set by SP_LOGGER_DESC_INIT.
    const char *colour; ///< A name such as "BRIGHT_GREEN", or the tail of an escape such as "38;5;208m".
    bool has_time_stamp;
    sp_time_stamp_fn *time_stamp; ///< In place of HH:MM:SS.
    void *time_stamp_user;
    const char *module; ///< In place of the module that each call names.
    const char *const *submodules;
    size_t submodule_count;
    const char *type;
    sp_log_level level;
} sp_logger_desc;

#define SP_LOGGER_DESC_INIT ((sp_logger_desc){.size = sizeof(sp_logger_desc)})

/// One logged line; its strings last until the sink returns.
typedef struct sp_log_line {
    sp_log_level level;
    const char *module;
    const char *message;
    const char *text;   ///< The whole line, with no colour and no newline.
    const char *colour; ///< The tail of its escape, such as "34m".
} sp_log_line;

/// Receives lines one at a time. It must not log.
typedef void sp_log_sink_fn(void *user, const sp_log_line *line);

/// Adds or replaces a logger, copying its strings. Fails on a colour that is neither a name nor an escape's tail.
SP_API bool sp_logger_define(const char *name, const sp_logger_desc *desc, sp_error *err);

/// Logs through the named logger; an unknown name does nothing. `module` may be NULL.
SP_API void sp_log(const char *logger_name, const char *module, const char *format, ...) SP_PRINTF(3, 4);

/// Sends lines to `sink` in place of standard error; NULL goes back to standard error.
SP_API void sp_log_set_sink(sp_log_sink_fn *sink, void *user);
