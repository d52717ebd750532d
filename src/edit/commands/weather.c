// The hour and the weather of whatever is being shown.
#include "edit/commands/commands.h"

#include "game/weather/weather.h"
#include "reflect/set.h"
#include "reflect/table.h"

typedef struct forecasting {
    sp_value *hour, *state;
} forecasting;

static const sp_field fields[] = {
    SP_FIELD(forecasting, hour, "hour", .doc = "From 0 to 24. With none, it stays."),
    SP_FIELD(forecasting, state, "state", .doc = "Such as \"RAIN\". With none, it stays."),
};

static bool set_in_game(sp_edit *edit, const forecasting *given, const sp_value *changes)
{
    sp_weather wanted = {0};
    if (!sp_object_set(&sp_weather_resource.type, &wanted, changes, &(sp_place){.key = "weather"}, NULL, edit->err)) {
        return false;
    }
    sp_world *world = sp_document_shown(edit->document).world;
    bool ok = (!given->hour || sp_weather_set_hour(world, wanted.hour, edit->err)) &&
              (!given->state || sp_weather_set(world, wanted.state, 0, edit->err));
    sp_weather_update(world, NULL);
    return ok;
}

static bool set(sp_edit *edit, const void *arguments)
{
    const forecasting *given = arguments;
    sp_value changes = SP_TABLE(edit->arena, {"Enabled", sp_value_bool(true)});
    if (given->hour) {
        sp_value_append(edit->arena, &changes, "Hour", *given->hour);
    }
    if (given->state) {
        sp_value_append(edit->arena, &changes, "State", *given->state);
    }
    sp_value section = SP_TABLE(edit->arena, {"path", sp_value_text("weather")}, {"value", changes});
    return edit->document->play ? set_in_game(edit, given, &changes) : sp_edit_run(edit, "section.set", &section, NULL);
}

static const sp_edit_command set_command = {
    SP_TYPE(forecasting, "weather.set", fields,
            .doc = "Turns the weather on, and sets it: in the game while that plays, and otherwise in the scene."),
    set, "Change Hour or Weather"};

const sp_edit_command *const sp_weather_commands[] = {&set_command, NULL};
