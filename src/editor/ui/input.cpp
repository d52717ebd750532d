#include "editor/ui/bridge.hpp"

#include "editor/ui/typing.h"

#include <imgui_internal.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace
{

constexpr double double_click_seconds = 0.35;

bool either_is_down(const char *left, const char *right)
{
    const ImGuiIO &io = ImGui::GetIO();
    return io.KeysDown[sp_key_named(left)] || io.KeysDown[sp_key_named(right)];
}

/// By the events' own times, since a slow frame would otherwise split a double click or join two single ones.
void press_button(sp_gui &gui, const sp_desk_event &event)
{
    ImGuiIO &io = ImGui::GetIO();
    io.MouseDown[event.button] = event.is_down;
    if (event.is_down && event.button == 0) {
        io.MouseDoubleClickTime = event.seconds - gui.last_click < double_click_seconds ? 1e3F : 0;
        gui.last_click = event.seconds;
    }
}

void apply(sp_gui &gui, const sp_desk_event &event)
{
    ImGuiIO &io = ImGui::GetIO();
    switch (event.kind) {
    case SP_DESK_KEY:
        io.KeysDown[event.key] = gui.places_held[static_cast<size_t>(event.place)] = event.is_down;
        break;
    case SP_DESK_TEXT:
        io.AddInputCharactersUTF8(event.text);
        gui.typed += event.text;
        break;
    case SP_DESK_MOTION:
        io.MousePos = to_imgui(sp_vec2{event.amount.x / gui.scale, event.amount.y / gui.scale});
        break;
    case SP_DESK_BUTTON:
        press_button(gui, event);
        break;
    case SP_DESK_WHEEL:
        io.MouseWheelH -= static_cast<float>(event.amount.x);
        io.MouseWheel += static_cast<float>(event.amount.y);
        break;
    default:
        break;
    }
}

/// Takes a modifier off the front of a chord.
bool take_prefix(const char **chord, const char *prefix)
{
    bool has = strncmp(*chord, prefix, strlen(prefix)) == 0;
    *chord += has ? strlen(prefix) : 0;
    return has;
}

bool is_pressed(const char *chord, bool repeats)
{
    const ImGuiIO &io = ImGui::GetIO();
    bool ctrl = take_prefix(&chord, "Ctrl+");
    bool alt = take_prefix(&chord, "Alt+");
    bool shift = take_prefix(&chord, "Shift+");
    return ctrl == io.KeyCtrl && alt == io.KeyAlt && shift == io.KeyShift &&
           ImGui::IsKeyPressed(sp_key_named(chord), repeats);
}

} // namespace

void map_keys()
{
    const std::pair<int, const char *> keys[] = {
        {ImGuiKey_Tab, "Tab"},
        {ImGuiKey_LeftArrow, "Left"},
        {ImGuiKey_RightArrow, "Right"},
        {ImGuiKey_UpArrow, "Up"},
        {ImGuiKey_DownArrow, "Down"},
        {ImGuiKey_PageUp, "PageUp"},
        {ImGuiKey_PageDown, "PageDown"},
        {ImGuiKey_Home, "Home"},
        {ImGuiKey_End, "End"},
        {ImGuiKey_Insert, "Insert"},
        {ImGuiKey_Delete, "Delete"},
        {ImGuiKey_Backspace, "Backspace"},
        {ImGuiKey_Space, "Space"},
        {ImGuiKey_Enter, "Return"},
        {ImGuiKey_Escape, "Escape"},
        {ImGuiKey_KeyPadEnter, "Keypad Enter"},
        {ImGuiKey_A, "A"},
        {ImGuiKey_C, "C"},
        {ImGuiKey_V, "V"},
        {ImGuiKey_X, "X"},
        {ImGuiKey_Y, "Y"},
        {ImGuiKey_Z, "Z"},
    };
    for (const auto &[key, name] : keys) {
        ImGui::GetIO().KeyMap[key] = sp_key_named(name);
    }
}

void feed_events(sp_gui &gui)
{
    // A run of motion or of wheel goes together. Anything else has a frame to itself, so that a press meets what the
    // pointer has just come over, and a letter the field that has just opened.
    gui.typed.clear();
    for (bool goes_on = true; goes_on && !gui.events.empty();) {
        sp_desk_event event = gui.events.front();
        gui.events.pop_front();
        apply(gui, event);
        gui.last_event = gui.last_frame;
        free(event.text);
        goes_on = (event.kind == SP_DESK_MOTION || event.kind == SP_DESK_WHEEL) && !gui.events.empty() &&
                  gui.events.front().kind == event.kind;
    }
    ImGuiIO &io = ImGui::GetIO();
    io.KeyCtrl = either_is_down("Left Ctrl", "Right Ctrl");
    io.KeyShift = either_is_down("Left Shift", "Right Shift");
    io.KeyAlt = io.KeysDown[sp_key_named("Left Alt")]; // The right one types symbols on many keyboards.
}

void sp_gui_hear(sp_gui *gui, const sp_desk_event *event)
{
    if (event->kind == SP_DESK_BUTTON) {
        sp_desk_event motion = *event;
        motion.kind = SP_DESK_MOTION;
        gui->events.push_back(motion);
    }
    gui->events.push_back(*event);
    if (event->kind == SP_DESK_BUTTON || event->kind == SP_DESK_KEY) {
        gui->events.push_back({}); // A frame for what that opens to appear in.
    }
}

bool sp_gui_has_backlog(const sp_gui *gui)
{
    return !gui->events.empty();
}

bool sp_gui_is_busy(void)
{
    const auto &held = current_gui().places_held;
    return ImGui::IsAnyMouseDown() || std::find(held.begin(), held.end(), true) != held.end();
}

bool sp_gui_is_typing(void)
{
    const ImGuiContext &context = *ImGui::GetCurrentContext();
    return context.IO.WantTextInput || (context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID);
}

bool sp_gui_shortcut(const char *chord, bool repeats)
{
    return !sp_gui_is_typing() && is_pressed(chord, repeats);
}

bool sp_gui_chord(const char *chord)
{
    return is_pressed(chord, true);
}

void sp_gui_leave_field_on(const char *chord)
{
    if (sp_gui_is_typing() && is_pressed(chord, false)) {
        ImGui::ClearActiveID();
        ImGui::GetIO().WantTextInput = false;
    }
}

bool sp_gui_key_held(const char *name)
{
    return current_gui().places_held[static_cast<size_t>(sp_key_named(name))] && !sp_gui_is_typing();
}

bool sp_gui_key_pressed(const char *name)
{
    return ImGui::IsKeyPressed(sp_key_named(name));
}

int sp_gui_count_keys_held(void)
{
    const auto &held = current_gui().places_held;
    return static_cast<int>(std::count(held.begin(), held.end(), true));
}

bool sp_gui_is_behind(void)
{
    return sp_gui_has_backlog(&current_gui());
}

void sp_gui_let_go(sp_gui *gui)
{
    for (const sp_desk_event &event : gui->events) {
        free(event.text);
    }
    gui->events.clear();
    ImGuiIO &io = ImGui::GetIO();
    std::fill(gui->places_held.begin(), gui->places_held.end(), false);
    std::fill(std::begin(io.KeysDown), std::end(io.KeysDown), false);
    std::fill(std::begin(io.MouseDown), std::end(io.MouseDown), false);
    io.MousePos = {-FLT_MAX, -FLT_MAX};
    ImGui::ClearActiveID();
}

bool sp_gui_ctrl(void)
{
    return ImGui::GetIO().KeyCtrl;
}

bool sp_gui_shift(void)
{
    return ImGui::GetIO().KeyShift;
}

bool sp_gui_alt(void)
{
    return ImGui::GetIO().KeyAlt;
}

double sp_gui_frame_seconds(void)
{
    return ImGui::GetIO().DeltaTime;
}

sp_vec2 sp_gui_mouse(void)
{
    return from_imgui(ImGui::GetIO().MousePos);
}

sp_vec2 sp_gui_mouse_motion(void)
{
    return from_imgui(ImGui::GetIO().MouseDelta);
}

double sp_gui_wheel(void)
{
    return ImGui::GetIO().MouseWheel;
}

bool sp_gui_mouse_down(int button)
{
    return ImGui::IsMouseDown(button);
}

bool sp_gui_mouse_pressed(int button)
{
    return ImGui::IsMouseClicked(button);
}

bool sp_gui_mouse_released(int button)
{
    return ImGui::IsMouseReleased(button);
}

bool sp_gui_mouse_double_clicked(void)
{
    return ImGui::IsMouseDoubleClicked(0);
}

bool sp_gui_mouse_dragged(int button)
{
    return (ImGui::IsMouseDown(button) || ImGui::IsMouseReleased(button)) && ImGui::IsMouseDragPastThreshold(button);
}

void sp_gui_set_cursor(sp_cursor cursor)
{
    current_gui().wanted_cursor = cursor;
}
