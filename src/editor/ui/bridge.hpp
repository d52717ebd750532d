/// What the files of the bridge share.
#pragma once

#include "editor/ui/gui.h"

#include <imgui.h>

#include <array>
#include <cmath>
#include <deque>
#include <map>
#include <string>

/// What a field held when it last had the keyboard.
struct field_draft {
    std::string text;
    bool is_edited = false;
    int frame = 0;
};

struct sp_gui {
    sp_window *window = nullptr;
    double scale = 0, wanted_scale = 1;
    std::array<ImFont *, SP_FONT_CODE + 1> fonts{};

    std::deque<sp_desk_event> events;
    std::array<bool, SP_KEY_COUNT> places_held{};
    double last_frame = 0, last_click = -1, last_event = 0;
    sp_cursor cursor = SP_CURSOR_ARROW, wanted_cursor = SP_CURSOR_ARROW;
    std::string clipboard, dragged;
    std::string typed; ///< In this frame.
    std::map<ImGuiID, field_draft> drafts;

    const char *map_path = nullptr;
    std::string map;
};

inline sp_gui &current_gui()
{
    return *static_cast<sp_gui *>(ImGui::GetIO().UserData);
}

inline ImVec2 to_imgui(sp_vec2 v)
{
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

inline ImVec4 to_imgui(sp_color c)
{
    return {static_cast<float>(c.r), static_cast<float>(c.g), static_cast<float>(c.b), static_cast<float>(c.a)};
}

inline sp_vec2 from_imgui(ImVec2 v)
{
    return {v.x, v.y};
}

inline ImVec4 tone_color(sp_gui_tone tone)
{
    return to_imgui(sp_gui_color(tone));
}

/// Names the last widget in the map, and passes its result on.
template <typename Result> Result named(const char *label, Result result)
{
    sp_gui_name_item(label);
    return result;
}

void apply_theme();
void load_fonts(sp_gui &gui);
void map_keys();

/// Shows ImGui the next of the queued events.
void feed_events(sp_gui &gui);
