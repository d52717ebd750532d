#include "core/log.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/text.h"

#include <string.h>

static const struct {
    const char *name, *code;
} colours[] = {
    {"BLACK", "30m"},        {"RED", "31m"},
    {"GREEN", "32m"},        {"YELLOW", "33m"},
    {"BLUE", "34m"},         {"MAGENTA", "35m"},
    {"CYAN", "36m"},         {"WHITE", "37m"},
    {"BRIGHT_BLACK", "90m"}, {"BRIGHT_RED", "91m"},
    {"BRIGHT_GREEN", "92m"}, {"BRIGHT_YELLOW", "93m"},
    {"BRIGHT_BLUE", "94m"},  {"BRIGHT_MAGENTA", "95m"},
    {"BRIGHT_CYAN", "96m"},  {"BRIGHT_WHITE", "97m"},
    {"INFO_COLOUR", "34m"},  {"WARNING_COLOUR", "33m"},
    {"ERROR_COLOUR", "31m"},
};

const char *sp_log_colour_code(const char *colour)
{
    if (sp_is_empty(colour)) {
        return "97m";
    }
    for (size_t i = 0; i < SP_COUNT(colours); i++) {
        if (sp_same_name(colour, colours[i].name)) {
            return colours[i].code;
        }
    }
    // Only the escapes that set a style: any other would let a config file drive the terminal.
    size_t digits = strspn(colour, "0123456789;");
    return digits > 0 && strcmp(colour + digits, "m") == 0 ? colour : NULL;
}

bool sp_log_check_colour(const char *colour, sp_error *err)
{
    return sp_log_colour_code(colour) ||
           sp_fail(err, SP_ERR_RANGE, "\"%.60s\" is not a colour; use a name such as BRIGHT_GREEN, or 38;5;208m",
                   colour);
}
