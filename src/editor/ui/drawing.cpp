#include "editor/ui/bridge.hpp"

#include <imgui_internal.h>

#include <cstring>
#include <vector>

namespace
{

ImU32 packed(sp_color color)
{
    return ImGui::GetColorU32(to_imgui(color));
}

std::vector<ImVec2> converted(const sp_vec2 *points, size_t count)
{
    std::vector<ImVec2> result;
    for (size_t i = 0; i < count; i++) {
        result.push_back(to_imgui(points[i]));
    }
    return result;
}

} // namespace

void sp_gui_draw_line(sp_vec2 from, sp_vec2 to, sp_color color, double thickness)
{
    ImGui::GetWindowDrawList()->AddLine(to_imgui(from), to_imgui(to), packed(color), static_cast<float>(thickness));
}

void sp_gui_draw_box(sp_gui_box box, sp_color color, double rounding, double thickness)
{
    ImDrawList *list = ImGui::GetWindowDrawList();
    if (thickness > 0) {
        list->AddRect(to_imgui(box.min), to_imgui(box.max), packed(color), static_cast<float>(rounding), 0,
                      static_cast<float>(thickness));
    } else {
        list->AddRectFilled(to_imgui(box.min), to_imgui(box.max), packed(color), static_cast<float>(rounding));
    }
}

void sp_gui_draw_circle(sp_vec2 centre, double radius, sp_color color, double thickness)
{
    ImDrawList *list = ImGui::GetWindowDrawList();
    if (thickness > 0) {
        list->AddCircle(to_imgui(centre), static_cast<float>(radius), packed(color), 0, static_cast<float>(thickness));
    } else {
        list->AddCircleFilled(to_imgui(centre), static_cast<float>(radius), packed(color));
    }
}

void sp_gui_draw_polygon(const sp_vec2 *points, size_t count, sp_color color, double thickness)
{
    ImDrawList *list = ImGui::GetWindowDrawList();
    if (thickness > 0) {
        list->AddPolyline(converted(points, count).data(), static_cast<int>(count), packed(color), ImDrawFlags_Closed,
                          static_cast<float>(thickness));
    } else {
        list->AddConvexPolyFilled(converted(points, count).data(), static_cast<int>(count), packed(color));
    }
}

void sp_gui_draw_path(const sp_vec2 *points, size_t count, sp_color color, double thickness)
{
    ImGui::GetWindowDrawList()->AddPolyline(converted(points, count).data(), static_cast<int>(count), packed(color), 0,
                                            static_cast<float>(thickness));
}

void sp_gui_draw_text(sp_vec2 corner, sp_color color, const char *text, double width)
{
    static const char ellipsis[] = "\u2026";
    ImDrawList *list = ImGui::GetWindowDrawList();
    ImFont *font = ImGui::GetFont();
    const char *end = text + strcspn(text, "\n");
    ImVec2 pen = to_imgui(corner);
    if (width > 0 && ((*end != 0) || ImGui::CalcTextSize(text, end).x > width + 0.5)) {
        float room = static_cast<float>(width) - ImGui::CalcTextSize(ellipsis).x;
        float taken = font->CalcTextSizeA(ImGui::GetFontSize(), room, 0, text, end, &end).x;
        list->AddText({pen.x + taken, pen.y}, packed(color), ellipsis);
    }
    list->AddText(pen, packed(color), text, end);
}

void sp_gui_draw_image(sp_gui_box box, unsigned texture, bool is_from_bottom)
{
    float top = is_from_bottom ? 1 : 0;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how ImGui holds a texture's name.
    auto *id = reinterpret_cast<ImTextureID>(static_cast<uintptr_t>(texture));
    ImGui::GetWindowDrawList()->AddImage(id, to_imgui(box.min), to_imgui(box.max), {0, top}, {1, 1 - top});
}
