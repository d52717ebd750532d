// The UI editor's panel: its palette, its toolbar, and the picture of the game's window.
#include "editor/interface/designer.h"

#include "edit/hud_ghost.h"
#include "edit/outlook.h"
#include "editor/panels.h"
#include "game/ui/ui.h"

static const double palette_width = 182;
static const double hint_height = 26;
static const double border = 10;

static const struct {
    const char *name, *help;
    sp_vec2 window;
} shapes[] = {
    {"16:9", "Preview a usual screen", {1280, 720}},
    {"4:3", "Preview an old screen or a tablet", {1280, 960}},
    {"21:9", "Preview a wide screen", {1680, 720}},
    {"Portrait", "Preview a screen on its side, 9:16", {720, 1280}},
};

static void draw_kind(sp_editor *editor, sp_ui_designer *designer, const sp_ui_kind *kind, double width)
{
    sp_form_button(sp_editor_format(editor, "%s##Palette %s", kind->name, kind->name), kind->help,
                   designer->kind == kind ? SP_BUTTON_PRIMARY : SP_BUTTON_PLAIN, width);
    if (sp_gui_item_is_hovered() && sp_gui_mouse_pressed(0)) {
        designer->kind = kind;
        designer->grip = SP_UI_GRIP_NEW;
    }
}

static void draw_kinds(sp_editor *editor, sp_ui_designer *designer, bool of_hud)
{
    double width = floor((sp_gui_room().x - 3) / 2);
    int count = 0;
    for (const sp_ui_kind *kind = sp_ui_kinds; kind->name; kind++) {
        if (of_hud != (kind->components == NULL)) {
            continue;
        }
        if (count++ % 2) {
            sp_gui_same_line_after(3);
        }
        draw_kind(editor, designer, kind, width);
    }
}

static void draw_palette(sp_editor *editor, sp_ui_designer *designer)
{
    sp_gui_text(SP_TONE_DIM, "Elements");
    draw_kinds(editor, designer, false);
    sp_gui_text(SP_TONE_DIM, "HUD items");
    sp_gui_tooltip("The engine keeps these up to date. Each takes the place of the built-in one.");
    if (sp_form_button("Copy Built-in HUD", "Put the whole built-in HUD into the scene, to be restyled",
                       SP_BUTTON_PLAIN, -1)) {
        sp_editor_ask(editor, "hud.copyBuiltIn", SP_EMPTY_TABLE, 0);
    }
    draw_kinds(editor, designer, true);
}

static void draw_anchor_grid(sp_editor *editor, const sp_ui_designer *designer, const sp_ui_spot *spot)
{
    const sp_world *world = editor->document->world;
    const sp_ui_element *element = sp_get(world, sp_node_find(world, spot->id), &sp_ui_element_component);
    const char *const *names = sp_type_field(&sp_ui_element_component.type, "Anchor")->names;
    for (sp_ui_anchor anchor = SP_UI_TOP_LEFT; anchor <= SP_UI_BOTTOM_RIGHT; anchor++) {
        if (anchor % 3 > 0) {
            sp_gui_same_line_after(4);
        }
        if (sp_gui_tool(SP_ICON_CIRCLE, names[anchor], element->anchor == anchor)) {
            sp_ui_designer_ask(editor, designer, "ui.place",
                               SP_TABLE(&editor->arena, {"entity", sp_value_entity(&editor->arena, spot->id)},
                                        {"anchor", sp_value_text(names[anchor])}));
            sp_gui_close_popup();
        }
    }
}

static void draw_toolbar(sp_editor *editor, sp_ui_designer *designer)
{
    for (int i = 0; (size_t)i < SP_COUNT(shapes); i++) {
        if (sp_form_button(shapes[i].name, shapes[i].help, i == designer->shape ? SP_BUTTON_PRIMARY : SP_BUTTON_FLAT,
                           0)) {
            designer->shape = i;
            designer->is_stale = true;
        }
        sp_gui_same_line_after((size_t)i + 1 < SP_COUNT(shapes) ? 2 : 16);
    }
    const sp_ui_spot *spot = sp_ui_designer_selected(editor, designer);
    bool is_free = spot && sp_ui_spots_find(&designer->spots, spot->parent)->direction == SP_UI_FREE;
    sp_gui_push_disabled(!is_free);
    if (sp_form_button(
            SP_ICON_TARGET " Anchor##Anchor",
            "Choose the side or corner that the selected element keeps to. A row or a column places its own.",
            SP_BUTTON_PLAIN, 0)) {
        sp_gui_open_popup("anchors");
    }
    sp_gui_pop_disabled();
    if (is_free && sp_gui_begin_popup("anchors", 0)) {
        draw_anchor_grid(editor, designer, spot);
        sp_gui_end_popup();
    }
    sp_gui_same_line_after(4);
    if (sp_gui_tool(SP_ICON_MAGNET, "A drag takes the nearest anchor", designer->anchors_by_itself)) {
        designer->anchors_by_itself = !designer->anchors_by_itself;
    }
    sp_gui_same_line_after(4);
    sp_gui_push_disabled(!spot || !spot->parent);
    if (sp_gui_tool(SP_ICON_UP, "Select what holds it", false) && spot) {
        sp_editor_ask(editor, "selection.set",
                      SP_TABLE(&editor->arena, {"entities", sp_editor_one(editor, spot->parent)}), 0);
    }
    sp_gui_pop_disabled();
    sp_gui_same_line_after(4);
    if (sp_gui_tool(SP_ICON_EYE, "Show the built-in HUD", designer->shows_hud)) {
        designer->shows_hud = !designer->shows_hud;
        designer->is_stale = true;
    }
    sp_gui_same_line_after(4);
    designer->fills_window ^= sp_gui_tool(SP_ICON_SCALE, "Fill the window", designer->fills_window);
    editor->middle_fills_window = designer->fills_window;
}

static void nudge(sp_editor *editor, const sp_ui_designer *designer)
{
    static const struct {
        const char *key;
        sp_vec2 by;
    } keys[] = {{"Left", {-1, 0}}, {"Right", {1, 0}}, {"Up", {0, -1}}, {"Down", {0, 1}}};
    const sp_ui_spot *spot = sp_ui_designer_selected(editor, designer);
    for (size_t i = 0; spot && i < SP_COUNT(keys); i++) {
        double step = sp_gui_shortcut(keys[i].key, true) +
                      10 * sp_gui_shortcut(sp_editor_format(editor, "Shift+%s", keys[i].key), true);
        if (step > 0) {
            editor->holds_shortcuts = true;
            sp_ui_designer_ask(editor, designer, "ui.place",
                               SP_TABLE(&editor->arena, {"entity", sp_value_entity(&editor->arena, spot->id)},
                                        {"by", sp_ui_pair(editor, step * keys[i].by.x, step * keys[i].by.y)}));
        }
    }
}

static void fit_picture(const sp_document *document, sp_ui_designer *designer, sp_gui_box room)
{
    sp_vec2 window = designer->window;
    double scale =
        fmax(fmin((room.max.x - room.min.x - 2 * border) / window.x, (room.max.y - room.min.y - 2 * border) / window.y),
             0.01);
    sp_vec2 corner = sp_vec2_add_scaled(sp_vec2_lerp(room.min, room.max, 0.5), window, -scale / 2);
    corner = (sp_vec2){round(corner.x), round(corner.y)};
    designer->box = (sp_gui_box){corner, {corner.x + round(window.x * scale), corner.y + round(window.y * scale)}};

    sp_display usual = sp_document_swap_display(document, sp_document_display_for(document, window));
    sp_fit fit = sp_ui_fit(document->world, window);
    sp_document_swap_display(document, usual);
    designer->to_window = sp_mapping_of(sp_vec2_add_scaled(corner, fit.offset, scale), 0, fit.scale * scale);

    int width = (int)round((designer->box.max.x - corner.x) * sp_gui_scale());
    int height = (int)round((designer->box.max.y - corner.y) * sp_gui_scale());
    designer->is_stale = designer->is_stale || width != designer->layer.width || height != designer->layer.height;
    sp_gpu_layer_fit(&designer->layer, width, height, SP_GPU_BYTES);
}

static const char *hint_of(sp_editor *editor, const sp_ui_designer *designer)
{
    if (designer->kind) {
        return sp_editor_format(editor, "Click the picture to place the %s. Escape cancels.", designer->kind->name);
    }
    if (designer->spots.count <= 1) {
        return "The scene has no UI of its own. Drag an element or a HUD item on to the picture.";
    }
    return designer->grip == SP_UI_GRIP_NONE ? "Drag to move, resize or nest. Text and colours are in the Inspector."
                                             : "Ctrl does not snap, Alt keeps its parent, and Escape cancels.";
}

static void draw_picture(sp_editor *editor, sp_ui_designer *designer)
{
    sp_gui_hot_spot("UI picture", sp_gui_room());
    sp_gui_box room = sp_gui_item_box();
    bool is_hovered = sp_gui_item_is_hovered();
    sp_gui_draw_box(room, sp_gui_color(SP_TONE_BACKDROP), 0, 0);
    if (editor->document->play) {
        sp_gui_draw_text(sp_vec2_add(room.min, (sp_vec2){border, border}), sp_gui_color(SP_TONE_DIM),
                         "Stop the game (F8) to go on with its UI.", 0);
        return;
    }
    room.max.y -= hint_height - border / 2;
    fit_picture(editor->document, designer, room);
    sp_gui_draw_image(designer->box, designer->layer.texture, true);
    sp_gui_name_point("Screen's top left", designer->box.min);
    sp_gui_draw_text((sp_vec2){room.min.x + border, room.max.y - 3}, sp_gui_color(SP_TONE_DIM),
                     hint_of(editor, designer), room.max.x - room.min.x - 2 * border);
    sp_ui_designer_handle(editor, designer, is_hovered);
    if (is_hovered || sp_gui_area_is_focused()) {
        nudge(editor, designer);
    }
}

static void draw(sp_editor *editor, void *state)
{
    sp_ui_designer *designer = state;
    if (sp_gui_begin_area("palette", (sp_vec2){palette_width, 0}, SP_AREA_PADDED)) {
        draw_palette(editor, designer);
        sp_gui_end_area();
    }
    sp_gui_same_line_after(0);
    sp_vec2 corner = sp_gui_pen();
    designer->window = shapes[designer->shape].window;
    sp_ui_spots_list(editor->document, designer->window, &designer->spots);
    sp_gui_set_pen((sp_vec2){corner.x + 4, corner.y + 4});
    draw_toolbar(editor, designer);
    sp_gui_set_pen((sp_vec2){corner.x, corner.y + round(sp_gui_row_height()) + 8});
    if (sp_gui_begin_area("picture", (sp_vec2){0}, SP_AREA_STILL)) {
        draw_picture(editor, designer);
        sp_gui_end_area();
    }
}

/// The world is laid out for the previewed window only while it is being drawn.
static void render(sp_editor *editor, void *state)
{
    sp_ui_designer *designer = state;
    sp_document *document = editor->document;
    if (document->play || designer->layer.width == 0 ||
        (!designer->is_stale && designer->drawn_revision == document->revision)) {
        return;
    }
    SP_PROFILE_SCOPE(sp_document_shown(document).profiler, "draw");
    sp_view view = sp_document_view(document);
    sp_display usual = sp_document_swap_display(document, sp_document_display_for(document, designer->window));
    sp_entity hud = designer->shows_hud ? sp_hud_ghost_create(document->world) : SP_NO_ENTITY;
    sp_ui_update(document->world, NULL);
    sp_game_easel easel;
    sp_error err;
    if (sp_document_easel(document, &easel, &err) &&
        sp_renderer_draw(easel.renderer, document->world, &view, 1, designer->layer.width, designer->layer.height,
                         &err)) {
        sp_renderer_copy(easel.renderer, &designer->layer);
    } else {
        sp_editor_say(editor, SP_TONE_ERROR, "%s", err.message);
    }
    sp_world_delete_entity(document->world, hud);
    sp_document_swap_display(document, usual);
    sp_ui_update(document->world, NULL);
    designer->drawn_revision = document->revision;
    designer->is_stale = false;
}

static void update(sp_editor *editor, void *state)
{
    sp_ui_designer *designer = state;
    if (!sp_editor_is_in_front(editor, &sp_interface_panel) || editor->document->play) {
        designer->grip = SP_UI_GRIP_NONE;
        designer->kind = NULL;
        designer->is_stale = true;
    }
}

static void deinit(sp_editor *editor, void *state)
{
    (void)editor;
    sp_ui_designer *designer = state;
    sp_array_deinit(&designer->spots);
    sp_gpu_layer_deinit(&designer->layer);
}

static const sp_editor_action actions[] = {
    {"Tools", "UI Editor", .run = sp_editor_show_own},
    {NULL, "Copy the Built-in HUD into the Scene", .command = "hud.copyBuiltIn"},
    {0},
};

static const sp_field fields[] = {
    SP_FIELD(sp_ui_designer, anchors_by_itself, "autoAnchor", .doc = "A drag takes the nearest anchor."),
    SP_FIELD(sp_ui_designer, shows_hud, "showHud", .doc = "The built-in HUD shows faintly under the scene's UI."),
};

static const sp_ui_designer defaults = {.anchors_by_itself = true, .shows_hud = true};

const sp_panel sp_interface_panel = {
    "UI",
    SP_ICON_WINDOW,
    SP_DOCK_MIDDLE,
    SP_TYPE(sp_ui_designer, "UI", fields, .defaults = &defaults, .doc = "The UI editor."),
    .deinit = deinit,
    .draw = draw,
    .update = update,
    .render = render,
    .actions = actions,
    .is_specialist = true,
};
