#include "reflect/place.h"

void sp_place_append(sp_text *text, const sp_place *place)
{
    if (!place) {
        sp_text_append(text, "the top level");
        return;
    }
    if (place->parent) {
        sp_place_append(text, place->parent);
    }
    if (place->key) {
        sp_text_printf(text, "%s%.80s", place->parent ? "." : "", place->key);
    } else {
        sp_text_printf(text, "[%zu]", place->index);
    }
    if (!sp_is_empty(place->label)) {
        sp_text_printf(text, " \"%.80s\"", place->label);
    }
}

bool sp_error_at(sp_error *err, const sp_place *place, const sp_value *value)
{
    if (err && place) {
        sp_text where = {0};
        sp_place_append(&where, place);
        sp_error_prefix(err, "%s: ", where.chars);
        sp_text_deinit(&where);
    }
    if (err) {
        err->line = value->line;
    }
    return false;
}

void sp_error_refusal(sp_error *err, sp_status status, const sp_place *place, const sp_value *value, const char *format,
                      ...)
{
    if (!err) {
        return;
    }
    char description[96];
    sp_text message = {0};
    sp_place_append(&message, place);
    sp_text_printf(&message, " is %s; it must be ", sp_value_describe(value, description, sizeof description));
    va_list arguments;
    va_start(arguments, format);
    sp_text_vprintf(&message, format, arguments);
    va_end(arguments);
    sp_error_set(err, status, "%s", message.chars);
    err->line = value->line;
    sp_text_deinit(&message);
}
