#include "editor/ui/bridge.hpp"

#include <imgui_internal.h>

#include <algorithm>

bool sp_gui_begin_area(const char *label, sp_vec2 size, unsigned flags)
{
    ImGuiWindowFlags window_flags = (flags & SP_AREA_PADDED) != 0u ? ImGuiWindowFlags_AlwaysUseWindowPadding : 0;
    window_flags |=
        (flags & SP_AREA_STILL) != 0u ? ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse : 0;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, (flags & SP_AREA_FILLED) != 0u ? tone_color(SP_TONE_PANEL) : ImVec4{});
    bool is_seen = ImGui::BeginChild(label, to_imgui(size), false, window_flags);
    ImGui::PopStyleColor();
    if (!is_seen) {
        ImGui::EndChild();
    }
    return is_seen;
}

void sp_gui_end_area(void)
{
    ImGui::EndChild();
}

bool sp_gui_area_is_hovered(void)
{
    return ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
}

bool sp_gui_area_is_focused(void)
{
    return ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows);
}

double sp_gui_scroll(void)
{
    return ImGui::GetScrollY();
}

double sp_gui_scroll_limit(void)
{
    return ImGui::GetScrollMaxY();
}

void sp_gui_set_scroll(double y)
{
    ImGui::SetScrollY(static_cast<float>(std::max(y, 0.0)));
}

void sp_gui_scroll_to_item(void)
{
    ImGui::ScrollToItem(ImGuiScrollFlags_KeepVisibleEdgeY);
}

sp_vec2 sp_gui_pen(void)
{
    return from_imgui(ImGui::GetCursorScreenPos());
}

void sp_gui_set_pen(sp_vec2 place)
{
    ImGui::SetCursorScreenPos(to_imgui(place));
}

sp_vec2 sp_gui_room(void)
{
    return from_imgui(ImGui::GetContentRegionAvail());
}

void sp_gui_same_line(void)
{
    ImGui::SameLine();
}

void sp_gui_same_line_after(double gap)
{
    ImGui::SameLine(0, static_cast<float>(std::max(gap, 0.0)));
}

void sp_gui_space(sp_vec2 size)
{
    ImGui::Dummy(to_imgui(size));
}

void sp_gui_separator(void)
{
    ImGui::Separator();
}

void sp_gui_indent(double by)
{
    if (by > 0) {
        ImGui::Indent(static_cast<float>(by));
    } else if (by < 0) {
        ImGui::Unindent(static_cast<float>(-by));
    }
}

void sp_gui_next_width(double width)
{
    ImGui::SetNextItemWidth(static_cast<float>(width));
}

double sp_gui_row_height(void)
{
    return ImGui::GetFrameHeight();
}

double sp_gui_text_width(const char *text)
{
    return ImGui::CalcTextSize(text).x;
}

void sp_gui_push_id(const char *text)
{
    ImGui::PushID(text);
}

void sp_gui_push_number(uint64_t number)
{
    ImGui::PushOverrideID(ImHashData(&number, sizeof number, ImGui::GetID("")));
}

void sp_gui_pop_id(void)
{
    ImGui::PopID();
}

void sp_gui_push_font(sp_gui_font font)
{
    ImGui::PushFont(current_gui().fonts[font]);
}

void sp_gui_pop_font(void)
{
    ImGui::PopFont();
}

void sp_gui_push_disabled(bool disabled)
{
    ImGui::BeginDisabled(disabled);
}

void sp_gui_pop_disabled(void)
{
    ImGui::EndDisabled();
}

sp_vec2 sp_gui_rows(size_t count, double height, size_t *first, size_t *end)
{
    sp_vec2 top = sp_gui_pen();
    const ImRect &seen = ImGui::GetCurrentWindowRead()->ClipRect;
    auto rows = static_cast<double>(count);
    *first = static_cast<size_t>(std::clamp(floor((seen.Min.y - top.y) / height), 0.0, rows));
    *end = static_cast<size_t>(std::clamp(ceil((seen.Max.y - top.y) / height), 0.0, rows));
    ImGui::Dummy({1, static_cast<float>(rows * height)});
    return top;
}
