#include "editor/panels.h"

#include "editor/create_actions.h"
#include "editor/entity_icon.h"
#include "editor/hierarchy/rows.h"
#include "editor/shell/shell.h"
#include "scene/placement.h"

static const double row_height = 22;
static const double indent = 14;
static const double icon_width = 20;

typedef struct hierarchy {
    sp_tree_rows tree;
    char *query;
    uint64_t selection_revision;
    sp_id anchor;  ///< Where a range that is selected with Shift starts.
    sp_id renamed; ///< Whose row is a text field; or 0.
    char *new_tag;
    bool starts_renaming, starts_searching;
} hierarchy;

typedef struct row_view {
    sp_editor *editor;
    hierarchy *h;
    size_t index;
    sp_tree_row row;
    sp_entity entity;
    sp_gui_box box;
} row_view;

static void select_by_click(const row_view *v)
{
    sp_editor *editor = v->editor;
    size_t anchor = sp_gui_shift() ? sp_tree_rows_find(&v->h->tree, v->h->anchor) : SIZE_MAX;
    if (anchor == SIZE_MAX) {
        v->h->anchor = v->row.id;
        sp_editor_ask_to_select(editor, sp_editor_one(editor, v->row.id), sp_gui_ctrl() ? "toggle" : "replace");
        return;
    }
    sp_value range = SP_EMPTY_LIST;
    for (size_t i = anchor, last = SIZE_MAX; last != v->index; i = i < v->index ? i + 1 : i - 1) {
        sp_value_append(&editor->arena, &range, NULL, sp_value_entity(&editor->arena, v->h->tree.rows.items[i].id));
        last = i;
    }
    sp_editor_ask_to_select(editor, range, sp_gui_ctrl() ? "add" : "replace");
}

static void start_renaming(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    hierarchy *h = state;
    const sp_document *document = editor->document;
    h->renamed = sp_node_id(document->world, sp_document_active(document));
    free(h->new_tag);
    h->new_tag = sp_strdup(sp_node_tag(document->world, sp_document_active(document)));
    h->starts_renaming = true;
    h->selection_revision = 0; // So that its row comes into sight.
}

static void draw_tag_field(const row_view *v, double left)
{
    hierarchy *h = v->h;
    sp_gui_set_pen((sp_vec2){left - 4, v->box.min.y - 1});
    sp_gui_next_width(v->box.max.x - left);
    if (h->starts_renaming) {
        sp_gui_focus_next();
        h->starts_renaming = false;
    }
    if (sp_gui_text_field("##New tag", &h->new_tag, NULL, 1) >= SP_TYPING_ENTERED) {
        sp_editor_ask(v->editor, "entity.rename",
                      SP_TABLE(&v->editor->arena, {"entities", sp_editor_one(v->editor, h->renamed)},
                               {"tag", sp_value_text(h->new_tag)}),
                      0);
        h->renamed = 0;
    }
}

/// `parent` and `before` may be 0.
static void ask_to_reparent(sp_editor *editor, sp_id dragged, sp_id parent, sp_id before)
{
    sp_arena *arena = &editor->arena;
    sp_value entities =
        sp_document_is_selected(editor->document, dragged) ? SP_EMPTY_LIST : sp_editor_one(editor, dragged);
    sp_editor_ask(editor, "entity.reparent",
                  SP_TABLE(arena, {"entities", entities}, {"parent", sp_value_entity(arena, parent)},
                           {"before", sp_value_entity(arena, before)}),
                  0);
}

/// What is dropped on a row's top edge goes in front of it, and otherwise inside it.
static void take_drop(const row_view *v, double left)
{
    bool is_dropped = false;
    const sp_id *dragged = sp_gui_drop_target(SP_DRAG_ENTITY, &is_dropped);
    if (!dragged || *dragged == v->row.id) {
        return;
    }
    const sp_world *world = v->editor->document->world;
    bool goes_before = sp_gui_mouse().y < v->box.min.y + row_height / 4;
    if (goes_before) {
        sp_gui_draw_line((sp_vec2){left, v->box.min.y}, (sp_vec2){v->box.max.x, v->box.min.y},
                         sp_gui_color(SP_TONE_ACCENT), 2);
    } else {
        sp_gui_draw_box(v->box, sp_gui_color(SP_TONE_ACCENT), 4, 1);
    }
    if (is_dropped && goes_before) {
        ask_to_reparent(v->editor, *dragged, sp_node_id(world, sp_node_of(world, v->entity)->parent), v->row.id);
    } else if (is_dropped) {
        ask_to_reparent(v->editor, *dragged, v->row.id, 0);
        sp_tree_rows_set_open(&v->h->tree, v->row.id, true);
    }
}

/// On to the last widget, which stands for an entity, or with 0 for the scene.
static void take_asset(sp_editor *editor, sp_id entity)
{
    bool is_dropped = false;
    const char *path = sp_gui_drop_target(SP_DRAG_ASSET, &is_dropped);
    if (path) {
        sp_gui_draw_box(sp_gui_item_box(), sp_gui_color(SP_TONE_ACCENT), 4, 1);
    }
    if (path && is_dropped) {
        sp_editor_ask_to_place(editor, path, entity);
    }
}

static void take_click(const row_view *v, double left)
{
    sp_editor *editor = v->editor;
    double x = sp_gui_mouse().x;
    if (v->row.has_children && x < left && x > left - icon_width) {
        sp_tree_rows_set_open(&v->h->tree, v->row.id, !sp_map_find(&v->h->tree.opened, v->row.id));
    } else if (x > v->box.max.x - icon_width - 4) {
        bool is_hidden = sp_has(editor->document->world, v->entity, &sp_hidden_component);
        sp_editor_ask(editor, is_hidden ? "component.remove" : "component.add",
                      SP_TABLE(&editor->arena, {"entities", sp_editor_one(editor, v->row.id)},
                               {"component", sp_value_text("Hidden")}),
                      0);
    } else {
        select_by_click(v);
    }
}

static void paint_row(const row_view *v, double left, bool is_hovered)
{
    const sp_document *document = v->editor->document;
    bool is_selected = sp_document_is_selected(document, v->row.id);
    if (is_selected || is_hovered) {
        sp_color color = sp_gui_color(is_selected ? SP_TONE_ACCENT : SP_TONE_RAISED);
        color.a = is_selected ? 0.25 : 1;
        sp_gui_draw_box(v->box, color, 4, 0);
    }
    double y = v->box.min.y + 3;
    sp_color dim = sp_gui_color(SP_TONE_DIM);
    if (v->row.has_children) {
        sp_gui_draw_text((sp_vec2){left - 17, y}, dim,
                         sp_map_find(&v->h->tree.opened, v->row.id) ? SP_ICON_OPEN : SP_ICON_CLOSED, 0);
    }
    const sp_placement *placement = sp_get(document->world, v->entity, &sp_placement_component);
    bool is_hidden = sp_has(document->world, v->entity, &sp_hidden_component);
    sp_gui_draw_text((sp_vec2){left, y}, is_selected ? sp_gui_color(SP_TONE_ACCENT) : dim,
                     sp_entity_icon(document->world, v->entity), 0);
    sp_gui_draw_text((sp_vec2){left + icon_width + 2, y},
                     placement && placement->hidden ? dim : sp_gui_color(SP_TONE_TEXT),
                     sp_entity_title(document->world, v->entity), fmax(v->box.max.x - left - 2 * icon_width - 6, 1));
    if (is_hovered || is_hidden) {
        sp_gui_draw_text((sp_vec2){v->box.max.x - icon_width, y}, dim, is_hidden ? SP_ICON_EYE_SHUT : SP_ICON_EYE, 0);
    }
}

static void draw_row(const row_view *v)
{
    sp_editor *editor = v->editor;
    const char *title = sp_entity_title(editor->document->world, v->entity);
    double left = fmin(v->box.min.x + icon_width + indent * v->row.depth, v->box.max.x - 4 * icon_width);
    sp_gui_set_pen(v->box.min);
    bool is_clicked = sp_gui_hot_spot("##row", (sp_vec2){v->box.max.x - v->box.min.x, row_height});
    sp_gui_name_item(sp_editor_format(editor, "Entity %s", title));
    bool is_hovered = sp_gui_item_is_hovered();
    paint_row(v, left, is_hovered);
    if (is_clicked && !sp_gui_mouse_dragged(0)) {
        take_click(v, left);
    }
    if (is_hovered && sp_gui_mouse_double_clicked() && sp_gui_mouse().x > left) {
        sp_editor_start_action(editor, "Focus on Selection");
    }
    if (is_hovered && sp_gui_mouse_pressed(1) && !sp_document_is_selected(editor->document, v->row.id)) {
        select_by_click(v);
    }
    sp_gui_drag_source(SP_DRAG_ENTITY, &v->row.id, sizeof v->row.id, title);
    take_drop(v, left);
    take_asset(editor, v->row.id);
    if (sp_gui_begin_context_menu("row menu")) {
        sp_menu_draw(editor, "Edit");
        sp_gui_end_popup();
    }
    if (v->h->renamed == v->row.id) {
        draw_tag_field(v, left + icon_width);
    }
}

/// Opens the way to what has just been selected, and scrolls to it.
static void reveal_selection(const sp_document *document, hierarchy *h, double height)
{
    const sp_node *node = sp_node_of(document->world, sp_document_active(document));
    sp_id id = node ? node->id : 0;
    while (node && (node = sp_node_of(document->world, node->parent)) != NULL) {
        sp_tree_rows_set_open(&h->tree, node->id, true);
    }
    sp_tree_rows_refresh(&h->tree, document, h->query);
    size_t index = sp_tree_rows_find(&h->tree, id);
    double top = row_height * (double)index;
    if (index != SIZE_MAX && (top < sp_gui_scroll() || top + row_height > sp_gui_scroll() + height)) {
        sp_gui_set_scroll(top - height / 2);
    }
}

static void draw_space_below(sp_editor *editor, sp_vec2 corner, sp_vec2 size)
{
    sp_gui_set_pen(corner);
    if (sp_gui_hot_spot("##Below the entities", size) && !sp_gui_mouse_dragged(0)) {
        sp_editor_ask_to_select(editor, SP_EMPTY_LIST, "replace");
    }
    bool is_dropped = false;
    const sp_id *dragged = sp_gui_drop_target(SP_DRAG_ENTITY, &is_dropped);
    if (dragged) {
        sp_gui_draw_line(corner, (sp_vec2){corner.x + size.x, corner.y}, sp_gui_color(SP_TONE_ACCENT), 2);
    }
    if (dragged && is_dropped) {
        ask_to_reparent(editor, *dragged, 0, 0);
    }
    take_asset(editor, 0);
    if (sp_gui_begin_context_menu("create menu")) {
        sp_menu_draw(editor, "Create");
        sp_gui_end_popup();
    }
}

static void draw_rows(sp_editor *editor, hierarchy *h)
{
    const sp_document *document = editor->document;
    sp_vec2 room = sp_gui_room();
    if (h->selection_revision != document->selection_revision) {
        h->selection_revision = document->selection_revision;
        reveal_selection(document, h, room.y);
        sp_editor_wake(editor, 0);
    }
    sp_tree_rows_refresh(&h->tree, document, h->query);
    size_t first = 0;
    size_t end = 0;
    sp_vec2 top = sp_gui_rows(h->tree.rows.count, row_height, &first, &end);
    for (size_t i = first; i < end; i++) {
        sp_tree_row row = h->tree.rows.items[i];
        double y = top.y + row_height * (double)i;
        row_view view = {
            editor, h, i, row, sp_node_find(document->world, row.id), {{top.x, y}, {top.x + room.x, y + row_height}}};
        sp_gui_push_number(row.id);
        draw_row(&view);
        sp_gui_pop_id();
    }
    double height = row_height * (double)h->tree.rows.count;
    draw_space_below(editor, (sp_vec2){top.x, top.y + height},
                     (sp_vec2){room.x, fmax(room.y - height - 4, row_height)});
}

static void draw(sp_editor *editor, void *state)
{
    hierarchy *h = state;
    if (!sp_gui_begin_area("hierarchy", (sp_vec2){0}, SP_AREA_PADDED | SP_AREA_STILL)) {
        return;
    }
    if (sp_gui_tool(SP_ICON_ADD, "Create an entity", false)) {
        sp_gui_open_popup("create");
    }
    if (sp_gui_begin_popup("create", 0)) {
        sp_menu_draw(editor, "Create");
        sp_gui_end_popup();
    }
    sp_gui_same_line();
    sp_gui_next_width(-1);
    if (h->starts_searching) {
        sp_gui_focus_next();
        h->starts_searching = false;
    }
    if (sp_gui_text_field("##Search entities", &h->query, SP_ICON_SEARCH " Tag or component", 1) != SP_TYPING_NONE) {
        sp_tree_rows_outdate(&h->tree);
    }
    if (sp_gui_begin_area("rows", (sp_vec2){0}, 0)) {
        draw_rows(editor, h);
        sp_gui_end_area();
    }
    sp_gui_end_area();
}

static void start_searching(sp_editor *editor, void *state, int parameter)
{
    (void)editor;
    (void)parameter;
    ((hierarchy *)state)->starts_searching = true;
}

static void deinit(sp_editor *editor, void *state)
{
    (void)editor;
    hierarchy *h = state;
    sp_tree_rows_deinit(&h->tree);
    free(h->query);
    free(h->new_tag);
}

static const sp_editor_action actions[] = {
    {"Edit", "Find Entities", "Ctrl+F", .run = start_searching},
    {"Edit", "Rename", "F2", .run = start_renaming, .is_enabled = sp_editor_has_selection, .starts_group = true},
    {0},
};

const sp_panel sp_hierarchy_panel = {
    "Hierarchy",      SP_ICON_TREE, SP_DOCK_LEFT,       .state.size = sizeof(hierarchy),
    .deinit = deinit, .draw = draw, .actions = actions,
};
