// The widgets that are typed in.
#include "editor/ui/bridge.hpp"

extern "C" {
#include "editor/ui/arithmetic.h"
}

#include <imgui_internal.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <optional>

namespace
{

int resize_text(ImGuiInputTextCallbackData *data)
{
    auto *text = static_cast<std::string *>(data->UserData);
    text->resize(static_cast<size_t>(data->BufTextLen));
    data->Buf = text->data();
    return 0;
}

void take_over(char **text, const std::string &typed)
{
    free(*text);
    *text = strdup(typed.c_str());
}

/// ImGui reads it as printf would, so a unit's own percent signs are doubled.
std::string format_for(const sp_gui_number &style)
{
    std::string format = style.is_whole ? "%.0f" : "%.6g";
    format += style.unit != nullptr ? " " : "";
    for (const char *letter = style.unit; (letter != nullptr) && (*letter != 0); letter++) {
        format += *letter == '%' ? "%%" : std::string(1, *letter);
    }
    return format;
}

/// Shades the share of the next field that its value has reached.
void draw_share(double value, const sp_gui_number &style)
{
    ImVec2 corner = ImGui::GetCursorScreenPos();
    float width = ImGui::CalcItemWidth();
    auto share = static_cast<float>(std::clamp((value - style.min) / (style.max - style.min), 0.0, 1.0));
    ImVec4 shade = tone_color(SP_TONE_ACCENT);
    shade.w = 0.25F;
    ImDrawList *list = ImGui::GetWindowDrawList();
    float bottom = corner.y + ImGui::GetFrameHeight();
    list->AddRectFilled(corner, {corner.x + width, bottom}, ImGui::GetColorU32(ImGuiCol_FrameBg), 4);
    if (share > 0) {
        list->AddRectFilled(corner, {corner.x + width * share, bottom}, ImGui::GetColorU32(shade), 4);
    }
}

/// A click in place of a drag starts typing.
bool drag_number(const char *label, double *value, const sp_gui_number &style)
{
    ImGuiID id = ImGui::GetID(label);
    if (style.is_slider) {
        draw_share(style.is_mixed ? style.min : *value, style);
        ImGui::PushStyleColor(ImGuiCol_FrameBg, ImVec4{});
        ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, ImVec4{1, 1, 1, 0.04F});
        ImGui::PushStyleColor(ImGuiCol_FrameBgActive, ImVec4{});
    }
    double speed = style.is_slider ? (style.max - style.min) / ImGui::CalcItemWidth() : style.speed;
    std::string format = style.is_mixed && ImGui::GetActiveID() != id ? "\u2014" : format_for(style);
    bool changed = ImGui::DragScalar(label, ImGuiDataType_Double, value, static_cast<float>(speed), &style.min,
                                     &style.max, format.c_str(), ImGuiSliderFlags_NoRoundToFormat);
    ImGui::PopStyleColor(style.is_slider ? 3 : 0);
    double notch = style.is_whole ? 1 : pow(10, floor(log10(speed)) - 1);
    *value = round(*value / notch) / (1 / notch);
    return changed && ImGui::IsItemActive() && !ImGui::TempInputIsActive(id);
}

/// Call it after the widget. Returns its draft in the one frame in which that has lost the keyboard.
/// ImGui has a single buffer for all fields, which a field drawn earlier may have taken over by then.
std::optional<field_draft> follow_typing(ImGuiID id, bool has_keyboard)
{
    auto &drafts = current_gui().drafts;
    int frame = ImGui::GetFrameCount();
    for (auto each = drafts.begin(); each != drafts.end();) {
        each = each->second.frame < frame - 1 ? drafts.erase(each) : std::next(each);
    }
    const ImGuiInputTextState *state = ImGui::GetInputTextState(id);
    if ((has_keyboard || drafts.count(id) > 0) && state != nullptr && state->TextAIsValid) {
        bool is_cancelled = sp_gui_key_pressed("Escape");
        drafts[id] = {is_cancelled ? state->InitialTextA.Data : state->TextA.Data,
                      !is_cancelled && state->GetUndoAvailCount() > 0, frame};
    }
    auto finished = has_keyboard ? decltype(drafts.extract(id)){} : drafts.extract(id);
    return finished ? std::optional{finished.mapped()} : std::nullopt;
}

} // namespace

bool sp_gui_number_field(const char *label, double *value, const sp_gui_number *style)
{
    ImGuiID id = ImGui::GetID(label);
    double shown = *value;
    bool changed = false;
    if (ImGui::TempInputIsActive(id)) {
        // The number's own text field would drop brackets and letters without a word.
        std::string unused;
        ImGui::InputText(label, unused.data(), 1, ImGuiInputTextFlags_CallbackResize, resize_text, &unused);
    } else {
        changed = drag_number(label, &shown, *style);
    }
    sp_gui_name_item(label);
    if (auto draft = follow_typing(id, ImGui::TempInputIsActive(id))) {
        changed = draft->is_edited && sp_arithmetic_read(draft->text.c_str(), style->unit, &shown);
    }
    changed = changed && (shown != *value || style->is_mixed);
    *value = changed ? shown : *value;
    return changed;
}

sp_gui_typing sp_gui_text_field(const char *label, char **text, const char *hint, int lines)
{
    std::string typed = *text != nullptr ? *text : "";
    ImGuiInputTextFlags flags =
        ImGuiInputTextFlags_CallbackResize | (lines > 1 ? 0 : ImGuiInputTextFlags_AutoSelectAll);
    float height = ImGui::GetTextLineHeight() * static_cast<float>(lines - 1) + ImGui::GetFrameHeight();
    ImGuiID id = ImGui::GetID(label);
    bool changed = lines > 1 ? ImGui::InputTextMultiline(label, typed.data(), typed.size() + 1, {0, height}, flags,
                                                         resize_text, &typed)
                             : ImGui::InputTextWithHint(label, hint != nullptr ? hint : "", typed.data(),
                                                        typed.size() + 1, flags, resize_text, &typed);
    sp_gui_name_item(label);
    std::optional<field_draft> draft = follow_typing(id, ImGui::GetActiveID() == id);
    if (draft || changed) {
        take_over(text, draft ? draft->text : typed);
    }
    if (draft) {
        return sp_gui_key_pressed("Return") || sp_gui_key_pressed("Keypad Enter") ? SP_TYPING_ENTERED : SP_TYPING_LEFT;
    }
    return changed ? SP_TYPING_CHANGED : SP_TYPING_NONE;
}
