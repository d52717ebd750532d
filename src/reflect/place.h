/// Where in a tree of values a reader is, for messages such as `entities[2] "Taxi".Vehicle.Wheels[0].Radius`.
/// Places are chained on the stack, and cost nothing until a message is needed.
#pragma once

#include "core/error.h"
#include "core/text.h"
#include "reflect/value.h"

typedef struct sp_place {
    const struct sp_place *parent;
    const char *key; ///< NULL for an item of a list.
    size_t index;
    const char *label; ///< A name that people know the item by, or NULL.
} sp_place;

void sp_place_append(sp_text *text, const sp_place *place);

/// Puts "place: " in front of the error's message and gives it the value's line. Returns false.
bool sp_error_at(sp_error *err, const sp_place *place, const sp_value *value);

/// Fails with "place is VALUE; it must be ...". Use sp_refuse, which also gives the `false` to return.
void sp_error_refusal(sp_error *err, sp_status status, const sp_place *place, const sp_value *value, const char *format,
                      ...) SP_PRINTF(5, 6);

#define sp_refuse(...) (sp_error_refusal(__VA_ARGS__), sp_failure())
