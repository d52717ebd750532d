// Logging from scripts.
#include "script/scripts.h"

#include "core/log.h"

/// So that a loop of nothing but logging is cut off after some thousands of lines.
#define LINE_COST 2000
#define MESSAGE                                                                                                        \
    {                                                                                                                  \
        "...", SP_SLOT_WORDS                                                                                           \
    }

SP_FUNCTION(log_info, sp_log_info("LUA", "%s", in[0].text), .name = "Debug.Log", .doc = "Logs through stdInfo.",
            .params = {MESSAGE}, .cost = LINE_COST);

SP_FUNCTION(log_warning, sp_log_warn("LUA", "%s", in[0].text), .name = "Debug.Warn", .doc = "Logs through stdWarn.",
            .params = {MESSAGE}, .cost = LINE_COST);

SP_FUNCTION(log_error, sp_log_error("LUA", "%s", in[0].text), .name = "Debug.Error",
            .doc = "Logs through stdError. The script carries on; `error` stops it.", .params = {MESSAGE},
            .cost = LINE_COST);

SP_FUNCTION(log_to, sp_log(in[0].text, "LUA", "%s", in[1].text), .name = "Debug.LogTo",
            .doc = "Logs through any logger of the config. An unknown name does nothing.",
            .params = {{"logger", SP_SLOT_TEXT}, MESSAGE}, .cost = LINE_COST);

const sp_function *const sp_debug_functions[] = {&log_info, &log_warning, &log_error, &log_to, NULL};
