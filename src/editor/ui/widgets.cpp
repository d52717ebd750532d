#include "editor/ui/bridge.hpp"

#include <imgui_internal.h>

#include <algorithm>

namespace
{

constexpr double tooltip_delay = 0.45;
constexpr float tooltip_width = 340;

bool open_or_close(const char *text, bool starts_open, ImVec2 size, bool has_bar)
{
    ImGui::PushID(text);
    bool *is_open = ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("open"), starts_open);
    ImGui::PushStyleColor(ImGuiCol_Button, has_bar ? tone_color(SP_TONE_RAISED) : ImVec4{});
    if (ImGui::ButtonEx("##fold", size, ImGuiButtonFlags_AllowItemOverlap)) {
        *is_open = !*is_open;
    }
    ImGui::SetItemAllowOverlap();
    ImGui::PopStyleColor();
    ImGui::PopID();
    sp_vec2 corner = sp_gui_item_box().min;
    corner = {corner.x + (has_bar ? 2 : -4), corner.y + ImGui::GetStyle().FramePadding.y};
    sp_gui_draw_text(corner, sp_gui_color(SP_TONE_DIM), *is_open ? SP_ICON_OPEN : SP_ICON_CLOSED, 0);
    sp_gui_push_font(has_bar ? SP_FONT_BOLD : SP_FONT_BODY);
    sp_gui_draw_text({corner.x + 18, corner.y}, sp_gui_color(SP_TONE_TEXT), text, size.x - 18);
    sp_gui_pop_font();
    return named(text, *is_open);
}

} // namespace

void sp_gui_text(sp_gui_tone tone, const char *text)
{
    ImGui::PushStyleColor(ImGuiCol_Text, tone_color(tone));
    ImGui::TextUnformatted(text);
    ImGui::PopStyleColor();
    sp_gui_name_item(text);
}

void sp_gui_paragraph(sp_gui_tone tone, const char *text)
{
    ImGui::PushTextWrapPos();
    sp_gui_text(tone, text);
    ImGui::PopTextWrapPos();
}

void sp_gui_caption(sp_gui_tone tone, const char *text, double width)
{
    sp_vec2 corner = sp_gui_pen();
    ImGui::Dummy({static_cast<float>(width), ImGui::GetFrameHeight()});
    sp_gui_draw_text({corner.x, corner.y + ImGui::GetStyle().FramePadding.y}, sp_gui_color(tone), text,
                     std::max(width, 1.0));
}

bool sp_gui_button(const char *label, sp_gui_button_style style, double width)
{
    int colors = 0;
    if (style == SP_BUTTON_PRIMARY) {
        ImVec4 accent = tone_color(SP_TONE_ACCENT);
        ImGui::PushStyleColor(ImGuiCol_Button, accent);
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, ImLerp(accent, ImVec4{1, 1, 1, 1}, 0.25F));
        ImGui::PushStyleColor(ImGuiCol_ButtonActive, ImLerp(accent, ImVec4{0, 0, 0, 1}, 0.15F));
        ImGui::PushStyleColor(ImGuiCol_Text, tone_color(SP_TONE_BACKDROP));
        colors = 4;
    } else if (style == SP_BUTTON_FLAT) {
        ImGui::PushStyleColor(ImGuiCol_Button, ImVec4{});
        colors = 1;
    }
    bool is_pressed = ImGui::Button(label, {static_cast<float>(width), 0});
    ImGui::PopStyleColor(colors);
    return named(label, is_pressed);
}

bool sp_gui_tool(const char *icon, const char *label, bool is_on)
{
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2{0, ImGui::GetStyle().FramePadding.y});
    bool is_pressed = sp_gui_button((std::string(icon) + "##" + label).c_str(),
                                    is_on ? SP_BUTTON_PRIMARY : SP_BUTTON_FLAT, ImGui::GetFrameHeight());
    ImGui::PopStyleVar();
    sp_gui_tooltip(label);
    return is_pressed;
}

bool sp_gui_checkbox(const char *label, bool *value)
{
    return named(label, ImGui::Checkbox(label, value));
}

bool sp_gui_color_field(const char *label, sp_color *color)
{
    ImVec4 shown = to_imgui(*color);
    ImVec2 size = {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()};
    if (named(label, ImGui::ColorButton(label, shown,
                                        ImGuiColorEditFlags_AlphaPreviewHalf | ImGuiColorEditFlags_NoDragDrop, size))) {
        ImGui::OpenPopup(label);
    }
    if (!ImGui::BeginPopup(label)) {
        return false;
    }
    ImGui::SetNextItemWidth(230);
    bool changed = named("Colour picker",
                         ImGui::ColorPicker4("##picker", &shown.x,
                                             ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_NoSidePreview |
                                                 ImGuiColorEditFlags_DisplayRGB | ImGuiColorEditFlags_DisplayHex));
    if (sp_gui_key_pressed("Escape")) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    auto tidy = [](float channel) {
        return round(1000 * static_cast<double>(channel)) / 1000;
    };
    *color = changed ? sp_color{tidy(shown.x), tidy(shown.y), tidy(shown.z), tidy(shown.w)} : *color;
    return changed;
}

void sp_gui_focus_next(void)
{
    ImGui::SetKeyboardFocusHere();
}

bool sp_gui_choice(const char *text, const char *hint, bool is_chosen)
{
    sp_vec2 corner = sp_gui_pen();
    ImVec2 text_size = ImGui::CalcTextSize(text);
    double hint_width = hint != nullptr ? sp_gui_text_width(hint) + 12 : 0;
    double room = sp_gui_room().x;
    ImGui::PushID(text);
    ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetStyleColorVec4(ImGuiCol_TextSelectedBg));
    bool is_pressed = ImGui::Selectable("##choice", is_chosen, 0, {0, text_size.y + 2});
    ImGui::PopStyleColor();
    ImGui::PopID();
    sp_gui_draw_text({corner.x, corner.y + 1}, sp_gui_color(SP_TONE_TEXT), text, std::max(room - hint_width, 20.0));
    if (hint != nullptr) {
        sp_gui_draw_text({corner.x + room - hint_width + 12, corner.y + 1}, sp_gui_color(SP_TONE_DIM), hint, 0);
    }
    return named(text, is_pressed);
}

bool sp_gui_row(const char *text, bool is_chosen)
{
    ImGui::PushItemFlag(ImGuiItemFlags_SelectableDontClosePopup, true);
    bool is_pressed = sp_gui_choice(text, nullptr, is_chosen);
    ImGui::PopItemFlag();
    return is_pressed;
}

bool sp_gui_begin_combo(const char *label, const char *text)
{
    ImVec2 corner = ImGui::GetCursorScreenPos();
    ImVec2 size = {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()};
    ImGui::PushStyleColor(ImGuiCol_Button, tone_color(SP_TONE_FIELD));
    if (named(label, ImGui::Button(label, size))) {
        ImGui::OpenPopup(label);
    }
    ImGui::PopStyleColor();
    sp_vec2 pen = {corner.x + ImGui::GetStyle().FramePadding.x, corner.y + ImGui::GetStyle().FramePadding.y};
    sp_gui_draw_text(pen, sp_gui_color(SP_TONE_TEXT), text, std::max(size.x - 26.0, 1.0));
    sp_gui_draw_text({corner.x + size.x - 20, pen.y}, sp_gui_color(SP_TONE_DIM), SP_ICON_OPEN, 0);
    if (!ImGui::IsPopupOpen(label)) {
        return false;
    }
    ImVec2 window = ImGui::GetIO().DisplaySize;
    float width = std::max(size.x, 240.0F);
    bool opens_up = corner.y > 0.6F * window.y;
    ImGui::SetNextWindowPos({std::min(corner.x, window.x - width - 4), corner.y + (opens_up ? 0 : size.y)}, 0,
                            {0, opens_up ? 1.0F : 0});
    return sp_gui_begin_popup(label, width);
}

void sp_gui_end_combo(void)
{
    sp_gui_end_popup();
}

bool sp_gui_header(const char *text, bool starts_open)
{
    return open_or_close(text, starts_open, {ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()}, true);
}

bool sp_gui_fold(const char *text, double width)
{
    return open_or_close(text, false, {static_cast<float>(width), ImGui::GetFrameHeight()}, false);
}

bool sp_gui_hot_spot(const char *label, sp_vec2 size)
{
    ImGuiButtonFlags flags = ImGuiButtonFlags_MouseButtonMask_ | static_cast<int>(ImGuiButtonFlags_AllowItemOverlap);
    bool is_pressed =
        ImGui::InvisibleButton(label, to_imgui(sp_vec2{std::max(size.x, 1.0), std::max(size.y, 1.0)}), flags);
    ImGui::SetItemAllowOverlap();
    return named(label, is_pressed && ImGui::IsMouseReleased(0));
}

sp_gui_box sp_gui_item_box(void)
{
    return {from_imgui(ImGui::GetItemRectMin()), from_imgui(ImGui::GetItemRectMax())};
}

bool sp_gui_item_is_hovered(void)
{
    return ImGui::IsItemHovered();
}

bool sp_gui_item_is_active(void)
{
    return ImGui::IsItemActive();
}

void sp_gui_tooltip(const char *text)
{
    bool has_rested = current_gui().last_frame - current_gui().last_event > tooltip_delay;
    if ((text != nullptr) && (*text != 0) && has_rested && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) &&
        !ImGui::IsAnyItemActive()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(tooltip_width);
        ImGui::TextUnformatted(text);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}
