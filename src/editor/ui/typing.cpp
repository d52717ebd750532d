#include "editor/ui/typing.h"

#include "editor/ui/bridge.hpp"

#include <imgui_internal.h>

bool sp_gui_claim_keys(bool takes)
{
    ImGuiContext &context = *ImGui::GetCurrentContext();
    if (takes && !sp_gui_has_popup()) {
        ImGui::SetWindowFocus();
        if (context.ActiveId == context.InputTextState.ID) {
            ImGui::ClearActiveID();
        }
    }
    bool field_has_them = context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID;
    if (!ImGui::IsWindowFocused() || field_has_them || sp_gui_has_popup()) {
        return false;
    }
    context.WantTextInputNextFrame = 1;
    return true;
}

bool sp_gui_is_in_focus(void)
{
    return sp_gui_area_is_focused() && !sp_gui_has_popup();
}

const char *sp_gui_typed_text(void)
{
    return current_gui().typed.c_str();
}

double sp_gui_wheel_across(void)
{
    const ImGuiIO &io = ImGui::GetIO();
    return io.KeyShift ? io.MouseWheel : io.MouseWheelH;
}

void sp_gui_draw_letter(sp_vec2 corner, sp_color color, const char *text)
{
    unsigned letter = 0;
    int length = ImTextCharFromUtf8(&letter, text, nullptr);
    ImGui::GetWindowDrawList()->AddText(to_imgui(corner), ImGui::GetColorU32(to_imgui(color)), text, text + length);
}

void sp_gui_draw_paragraph(sp_gui_box box, sp_color color, const char *text)
{
    ImRect bounds = {to_imgui(box.min), to_imgui(box.max)};
    ImVec4 clip = bounds.ToVec4();
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, bounds.Min, ImGui::GetColorU32(to_imgui(color)), text, nullptr,
                                        bounds.GetWidth(), &clip);
}
