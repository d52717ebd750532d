#include "editor/ui/bridge.hpp"

extern "C" {
#include "core/embedded.h"
}

#include <imgui_freetype.h>

namespace
{

constexpr sp_color hex(unsigned rgb, double alpha = 1)
{
    return {(rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0, (rgb & 0xff) / 255.0, alpha};
}

/// By sp_gui_tone.
constexpr sp_color tones[] = {
    hex(0xe3e6ec), hex(0x8b93a3), hex(0xf5a524), hex(0x5fcf80), hex(0xf2c94c), hex(0xff6b6b), hex(0xf0616d),
    hex(0x7ccf5a), hex(0x549bf5), hex(0x121418), hex(0x1e2128), hex(0x2c303a), hex(0x14161b),
};

void set_colors(ImVec4 *colors)
{
    const ImVec4 hovered = to_imgui(hex(0x3a404d));
    const ImVec4 pressed = to_imgui(hex(0x474e5e));
    const ImVec4 accent = tone_color(SP_TONE_ACCENT);
    colors[ImGuiCol_Text] = tone_color(SP_TONE_TEXT);
    colors[ImGuiCol_TextDisabled] = tone_color(SP_TONE_DIM);
    colors[ImGuiCol_WindowBg] = tone_color(SP_TONE_BACKDROP);
    colors[ImGuiCol_MenuBarBg] = tone_color(SP_TONE_BACKDROP);
    colors[ImGuiCol_PopupBg] = to_imgui(hex(0x242830));
    colors[ImGuiCol_Border] = colors[ImGuiCol_Separator] = to_imgui(hex(0x363b47));
    colors[ImGuiCol_FrameBg] = tone_color(SP_TONE_FIELD);
    colors[ImGuiCol_FrameBgHovered] = to_imgui(hex(0x191c22));
    colors[ImGuiCol_FrameBgActive] = to_imgui(hex(0x0d0f12));
    colors[ImGuiCol_ScrollbarBg] = {};
    colors[ImGuiCol_Button] = colors[ImGuiCol_Header] = tone_color(SP_TONE_RAISED);
    colors[ImGuiCol_ButtonHovered] = colors[ImGuiCol_HeaderHovered] = colors[ImGuiCol_ScrollbarGrab] = hovered;
    colors[ImGuiCol_ButtonActive] = colors[ImGuiCol_HeaderActive] = pressed;
    colors[ImGuiCol_ScrollbarGrabHovered] = colors[ImGuiCol_ScrollbarGrabActive] = pressed;
    colors[ImGuiCol_CheckMark] = colors[ImGuiCol_DragDropTarget] = colors[ImGuiCol_NavHighlight] = accent;
    colors[ImGuiCol_TextSelectedBg] = {accent.x, accent.y, accent.z, 0.35F};
    colors[ImGuiCol_ModalWindowDimBg] = {0, 0, 0, 0.55F};
}

ImFont *add_font(const char *path, double pixels, const ImWchar *ranges, ImFontConfig config)
{
    const sp_embedded *file = sp_embedded_find(path);
    config.FontDataOwnedByAtlas = false;
    config.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char *>(file->bytes), static_cast<int>(file->size),
                                                      static_cast<float>(round(pixels)), &config, ranges);
}

ImFont *add_with_icons(const char *path, double pixels, const ImWchar *letters)
{
    static const ImWchar icons[] = {0xf000, 0xf2e0, 0};
    ImFont *font = add_font(path, pixels, letters, {});
    ImFontConfig merged;
    merged.MergeMode = true;
    merged.GlyphMinAdvanceX = static_cast<float>(pixels);
    add_font("fonts/icons.ttf", 0.82 * pixels, icons, merged);
    return font;
}

} // namespace

sp_color sp_gui_color(sp_gui_tone tone)
{
    return tones[tone];
}

void apply_theme()
{
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = {10, 8};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 4};
    style.ItemInnerSpacing = {6, 4};
    style.ScrollbarSize = 11;
    style.FrameRounding = style.GrabRounding = 4;
    style.ChildRounding = 5;
    style.PopupRounding = style.WindowRounding = 6;
    style.WindowBorderSize = 1;
    style.DisabledAlpha = 0.45F;
    set_colors(style.Colors);
}

void load_fonts(sp_gui &gui)
{
    static const ImWchar all[] = {0x20, 0x24f, 0x370, 0x4ff, 0x1e00, 0x1eff, 0x2010, 0x2027, 0x20ac, 0x20ac, 0};
    static const ImWchar western[] = {0x20, 0x17f, 0x370, 0x45f, 0x2026, 0x2026, 0};
    ImGuiIO &io = ImGui::GetIO();
    io.Fonts->Clear();
    io.Fonts->FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
    gui.fonts[SP_FONT_BODY] = add_with_icons("fonts/regular.otf", 16 * gui.scale, all);
    gui.fonts[SP_FONT_BOLD] = add_font("fonts/bold.otf", 16 * gui.scale, western, {});
    gui.fonts[SP_FONT_TITLE] = add_with_icons("fonts/bold.otf", 30 * gui.scale, io.Fonts->GetGlyphRangesDefault());
    gui.fonts[SP_FONT_CODE] = add_font("fonts/code.ttf", 15 * gui.scale, all, {});
    io.FontGlobalScale = static_cast<float>(1 / gui.scale);
}
