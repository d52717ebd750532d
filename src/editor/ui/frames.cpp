#include "editor/ui/bridge.hpp"

extern "C" {
#include "core/system.h"
}

#include <backends/imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>

namespace
{

constexpr const char *shader_version = "#version 330 core";

const char *get_clipboard(void * /*user*/)
{
    char *text = sp_clipboard_get();
    current_gui().clipboard = text;
    free(text);
    return current_gui().clipboard.c_str();
}

void set_clipboard(void * /*user*/, const char *text)
{
    sp_clipboard_set(text);
}

void follow_scale(sp_gui &gui)
{
    if (gui.scale != gui.wanted_scale) {
        gui.scale = gui.wanted_scale;
        load_fonts(gui);
        // Dropping only its objects would leave it with the old sizes of its buffers.
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplOpenGL3_Init(shader_version);
    }
}

sp_cursor cursor_of(const sp_gui &gui)
{
    return ImGui::GetMouseCursor() == ImGuiMouseCursor_TextInput ? SP_CURSOR_TEXT : gui.wanted_cursor;
}

} // namespace

sp_gui *sp_gui_create(sp_window *window)
{
    auto *gui = new sp_gui;
    gui->window = window;
    gui->map_path = getenv("SPRAWL_WIDGET_MAP");
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.UserData = gui;
    io.IniFilename = nullptr;
    io.GetClipboardTextFn = get_clipboard;
    io.SetClipboardTextFn = set_clipboard;
    io.ConfigDragClickToInputText = true;
    io.ConfigInputTextCursorBlink = false;
    io.MouseDragThreshold = 4;
    map_keys();
    apply_theme();
    ImGui_ImplOpenGL3_Init(shader_version);
    sp_desk_take_text(true);
    return gui;
}

void sp_gui_destroy(sp_gui *gui)
{
    if (gui != nullptr) {
        for (const sp_desk_event &event : gui->events) {
            free(event.text);
        }
        ImGui_ImplOpenGL3_Shutdown();
        ImGui::DestroyContext();
        delete gui;
    }
}

void sp_gui_set_scale(sp_gui *gui, double scale)
{
    gui->wanted_scale = scale;
}

double sp_gui_scale(void)
{
    return current_gui().scale;
}

void sp_gui_begin_frame(sp_gui *gui, bool has_menu_bar)
{
    follow_scale(*gui);
    ImGuiIO &io = ImGui::GetIO();
    int width = 0;
    int height = 0;
    sp_window_size(gui->window, &width, &height);
    io.DisplaySize = to_imgui(sp_vec2{width / gui->scale, height / gui->scale});
    io.DisplayFramebufferScale = to_imgui(sp_vec2{gui->scale, gui->scale});
    double now = sp_time_now();
    // Keys must not repeat just because frames were slow while their releases waited.
    io.DeltaTime = static_cast<float>(std::clamp(now - gui->last_frame, 1e-4, gui->events.empty() ? 0.25 : 0.05));
    gui->last_frame = now;
    gui->wanted_cursor = SP_CURSOR_ARROW;
    gui->map.clear();
    feed_events(*gui);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();

    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(io.DisplaySize);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0.0F);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0.0F);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{4, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2{7, 8});
    ImGui::Begin("##window", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | (has_menu_bar ? ImGuiWindowFlags_MenuBar : 0));
    ImGui::PopStyleVar(4);
}

void sp_gui_end_frame(sp_gui *gui)
{
    ImGui::End();
    ImGui::Render();
    if (cursor_of(*gui) != gui->cursor) {
        gui->cursor = cursor_of(*gui);
        sp_desk_set_cursor(gui->cursor);
    }
}

void sp_gui_draw(sp_gui *gui)
{
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    if (gui->map_path != nullptr) {
        std::string draft = std::string(gui->map_path) + ".new";
        std::ofstream(draft) << gui->map;
        std::rename(draft.c_str(), gui->map_path);
    }
}

static void name_box(const char *text, ImRect box)
{
    sp_gui &gui = current_gui();
    box.ClipWithFull(ImGui::GetCurrentWindowRead()->ClipRect);
    if ((gui.map_path == nullptr) || box.GetWidth() <= 0 || box.GetHeight() <= 0) {
        return;
    }
    std::string name = text;
    size_t hidden = name.rfind("##");
    name = hidden == std::string::npos ? name : name.substr(hidden + 2);
    std::replace(name.begin(), name.end(), '\n', ' ');
    for (float edge : {box.Min.x, box.Min.y, box.Max.x, box.Max.y}) {
        gui.map += std::to_string(lround(edge * gui.scale)) + " ";
    }
    gui.map += name + "\n";
}

void sp_gui_name_item(const char *text)
{
    name_box(text, {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()});
}

void sp_gui_name_point(const char *text, sp_vec2 point)
{
    name_box(text, {to_imgui(sp_vec2{point.x - 1, point.y - 1}), to_imgui(sp_vec2{point.x + 1, point.y + 1})});
}
