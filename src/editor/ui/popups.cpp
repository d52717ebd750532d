// Menus, popups, and dragging and dropping.
#include "editor/ui/bridge.hpp"

#include <imgui_internal.h>

#include <algorithm>

namespace
{

bool closing_on_escape(bool is_open)
{
    const ImGuiContext &context = *ImGui::GetCurrentContext();
    if (is_open && context.BeginPopupStack.Size == context.OpenPopupStack.Size && sp_gui_key_pressed("Escape")) {
        ImGui::CloseCurrentPopup();
    }
    return is_open;
}

} // namespace

bool sp_gui_begin_menu_bar(void)
{
    if (!ImGui::BeginMenuBar()) {
        return false;
    }
    // ImGui has measured the bar by the widgets' padding, and not by the window's, which is larger.
    ImGui::PushClipRect({0, 0}, ImGui::GetIO().DisplaySize, false);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{10, 7});
    ImGui::SetCursorPos({12, 4});
    ImGui::AlignTextToFramePadding();
    return true;
}

void sp_gui_end_menu_bar(void)
{
    ImGui::PopStyleVar();
    ImGui::PopClipRect();
    ImGui::EndMenuBar();
}

bool sp_gui_begin_menu(const char *label)
{
    bool is_open = ImGui::BeginMenu(label);
    return is_open ? closing_on_escape(true) : named(label, false);
}

void sp_gui_end_menu(void)
{
    ImGui::EndMenu();
}

bool sp_gui_menu_item(const char *label, const char *shortcut, bool is_checked, bool is_enabled)
{
    return named(label, ImGui::MenuItem(label, shortcut, is_checked, is_enabled));
}

void sp_gui_open_popup(const char *label)
{
    ImGui::OpenPopup(label);
}

bool sp_gui_begin_popup(const char *label, double width)
{
    if (width > 0 && ImGui::IsPopupOpen(label)) {
        auto across = static_cast<float>(width);
        ImGui::SetNextWindowSizeConstraints({across, 0}, {across, 0.6F * ImGui::GetIO().DisplaySize.y});
    }
    return closing_on_escape(ImGui::BeginPopup(label));
}

bool sp_gui_begin_context_menu(const char *label)
{
    if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup) && ImGui::IsMouseReleased(1) &&
        !sp_gui_mouse_dragged(1)) {
        ImGui::OpenPopup(label);
    }
    return sp_gui_begin_popup(label, 0);
}

bool sp_gui_begin_dialog(const char *label, sp_vec2 size)
{
    if (!ImGui::IsPopupOpen(label)) {
        return false;
    }
    ImVec2 window = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, 0, {0.5F, 0.5F});
    ImGui::SetNextWindowSize(to_imgui(sp_vec2{std::min(size.x, window.x - 20.0), std::min(size.y, window.y - 20.0)}));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{16, 14});
    bool is_open = ImGui::BeginPopupModal(label, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (is_open) {
        ImGui::GetCurrentContext()->DimBgRatio = 1; // No frames may come to fade it in.
        sp_gui_push_font(SP_FONT_BOLD);
        ImGui::TextUnformatted(label, ImGui::FindRenderedTextEnd(label));
        sp_gui_pop_font();
        sp_gui_name_item(std::string(label, ImGui::FindRenderedTextEnd(label)).c_str());
        ImGui::Spacing();
    }
    return is_open;
}

void sp_gui_end_popup(void)
{
    ImGui::EndPopup();
}

void sp_gui_close_popup(void)
{
    ImGui::CloseCurrentPopup();
}

bool sp_gui_has_popup(void)
{
    return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

bool sp_gui_popup_is_new(void)
{
    return ImGui::IsWindowAppearing();
}

void sp_gui_drag_source(const char *kind, const void *bytes, size_t size, const char *text)
{
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(kind, bytes, size);
        ImGui::TextUnformatted(text);
        ImGui::EndDragDropSource();
    }
}

const void *sp_gui_drop_target(const char *kind, bool *is_dropped)
{
    *is_dropped = false;
    if (!ImGui::BeginDragDropTarget()) {
        return nullptr;
    }
    const ImGuiPayload *payload = ImGui::AcceptDragDropPayload(kind, ImGuiDragDropFlags_AcceptPeekOnly);
    *is_dropped = (payload != nullptr) && payload->IsDelivery();
    // Ending a delivery frees its bytes.
    std::string &kept = current_gui().dragged;
    if (payload != nullptr) {
        kept.assign(static_cast<const char *>(payload->Data), static_cast<size_t>(payload->DataSize));
    }
    ImGui::EndDragDropTarget();
    return payload != nullptr ? kept.data() : nullptr;
}
