#include "editor/stats/sky.h"

#include "editor/inspector/picking_names.h"
#include "editor/panels.h"
#include "editor/viewport/viewport.h"
#include "game/weather/weather.h"

static const double popup_width = 320;
static const double button_gap = 4;

static void ask(sp_editor *editor, const char *key, sp_value value, uint64_t gesture)
{
    sp_editor_ask(editor, "weather.set", SP_TABLE(&editor->arena, {key, value}), gesture);
    ((sp_viewport *)sp_editor_state(editor, &sp_viewport_panel))->picture.is_stale = true; // The game may be paused.
}

static const char *title_of(sp_weather_state state)
{
    static const char *const titles[SP_WEATHER_STATES] = {"Sunny", "Clear", "Cloudy", "Overcast",
                                                          "Rain",  "Storm", "Fog",    "Smog"};
    return titles[state];
}

/// One of four in a row.
static bool draw_choice(size_t index, const char *label, const char *tip, bool is_on, double room)
{
    if (index % 4 > 0) {
        sp_gui_same_line_after(button_gap);
    }
    return sp_form_button(label, tip, is_on ? SP_BUTTON_PRIMARY : SP_BUTTON_PLAIN, (room - 3 * button_gap) / 4);
}

static void draw_popup(sp_editor *editor, const sp_weather *weather)
{
    static const struct {
        const char *name, *time;
        double hour;
    } moments[] = {{"Dawn", "6:30", 6.5}, {"Noon", "12:00", 12}, {"Dusk", "17:45", 17.75}, {"Night", "23:00", 23}};
    double room = sp_gui_room().x;
    double hour = weather->hour;
    sp_gui_next_width(-1);
    if (sp_gui_number_field("##Hour of the day", &hour, &(sp_gui_number){0, 24, 0.05, "h", .is_slider = true})) {
        ask(editor, "hour", sp_value_number(round(100 * hour) / 100), editor->gesture);
    }
    sp_gui_tooltip("The hour");
    for (size_t i = 0; i < SP_COUNT(moments); i++) {
        if (draw_choice(i, moments[i].name, moments[i].time, weather->enabled && weather->hour == moments[i].hour,
                        room)) {
            ask(editor, "hour", sp_value_number(moments[i].hour), 0);
        }
    }
    sp_gui_separator();
    for (sp_weather_state state = SP_WEATHER_SUNNY; state <= SP_WEATHER_SMOG; state++) {
        if (draw_choice(state, title_of(state), "Change to this weather at once",
                        weather->enabled && weather->state == state, room)) {
            ask(editor, "state", sp_value_text(sp_weather_names[state]), 0);
        }
    }
    const char *effect = weather->enabled ? "It changes the scene: the game starts so."
                                          : "The scene has a fixed sky. A change here turns its weather on.";
    sp_gui_paragraph(SP_TONE_DIM,
                     editor->document->play ? "It changes the game that is playing, and not the scene." : effect);
    if (weather->enabled && !editor->document->play &&
        sp_form_button("Back to a Fixed Sky", "Turn the scene's weather and its clock off", SP_BUTTON_PLAIN, -1)) {
        sp_editor_ask(
            editor, "section.set",
            SP_TABLE(&editor->arena, {"path", sp_value_text("weather.Enabled")}, {"value", sp_value_bool(false)}), 0);
    }
}

void sp_sky_control_draw(sp_editor *editor)
{
    const sp_weather *weather = sp_resource_get(sp_document_shown(editor->document).world, &sp_weather_resource);
    int minutes = (int)round(60 * weather->hour) % (24 * 60);
    const char *text = weather->enabled ? sp_editor_format(editor, "%02d:%02d %s", minutes / 60, minutes % 60,
                                                           title_of(weather->state))
                                        : "Fixed sky";
    if (sp_form_button(sp_editor_format(editor, SP_ICON_SUN " %s###Hour and weather", text), "The hour and the weather",
                       SP_BUTTON_FLAT, 0)) {
        sp_gui_open_popup("sky");
    }
    if (sp_gui_begin_popup("sky", popup_width)) {
        draw_popup(editor, weather);
        sp_gui_end_popup();
    }
}
