// Drawing, moving and resizing zones on the map.
#include "editor/missions/map.h"

#include "editor/entity_icon.h"
#include "game/zone/zone.h"

#include <string.h>

enum {
    WEST = 1,
    EAST = 2,
    NORTH = 4,
    SOUTH = 8,
    ALL_EDGES = 15,
};

static const double reach = 6;
static const sp_color white = {1, 1, 1, 1};

static sp_entities list_zones(const sp_world *world)
{
    sp_entities all = {0};
    sp_node_list_with(world, (const sp_component *const[]){&sp_named_zone_component, NULL}, &all);
    return all;
}

static const char *title_of(const sp_world *world, sp_entity entity)
{
    const sp_named_zone *zone = sp_get(world, entity, &sp_named_zone_component);
    return sp_is_empty(zone->name) ? sp_entity_title(world, entity) : zone->name;
}

static sp_patch patch_of(sp_ring *outline)
{
    return sp_region_patch(&(sp_region){.raw = {outline, 1, 0}});
}

static sp_gui_box box_of(const sp_map_editor *map, sp_patch patch)
{
    return (sp_gui_box){sp_map_to_window(map, patch.min), sp_map_to_window(map, patch.max)};
}

/// A District's outline is the city's, and cannot be dragged here.
static bool is_district(const sp_world *world, sp_entity entity)
{
    const sp_component *district = sp_registry_find(sp_world_registry(world), "District");
    return district && sp_has(world, entity, district);
}

static void ask_to_select(sp_editor *editor, sp_id id)
{
    sp_editor_ask(editor, "selection.set",
                  SP_TABLE(&editor->arena, {"entities", id ? sp_editor_one(editor, id) : SP_EMPTY_LIST}), 0);
}

static void rename_zone(const sp_form *form, const char *path, const sp_value *value)
{
    sp_editor *editor = form->editor;
    sp_id id = sp_node_id(editor->document->world, sp_document_active(editor->document));
    sp_editor_ask(editor, "field.set",
                  SP_TABLE(&editor->arena, {"entities", sp_editor_one(editor, id)}, {"path", sp_value_text(path)},
                           {"value", value ? *value : sp_value_text("")}),
                  0);
}

void sp_zones_draw_side(sp_editor *editor, sp_map_editor *map)
{
    const sp_world *world = editor->document->world;
    if (sp_form_button(SP_ICON_ADD " Draw a Zone##Draw a Zone", "The next drag makes a zone, even inside another",
                       map->draws_zone ? SP_BUTTON_PRIMARY : SP_BUTTON_PLAIN, -1)) {
        map->draws_zone = !map->draws_zone;
    }
    sp_entity active = sp_document_active(editor->document);
    if (editor->document->selection.count == 1 && sp_has(world, active, &sp_named_zone_component)) {
        sp_form form = {editor, &map->memory, rename_zone};
        sp_gui_push_number(sp_node_id(world, active));
        sp_form_show(&(sp_form_subject){&form, "NamedZone", &sp_named_zone_component.type,
                                        SP_TABLE(&editor->arena, {"Name", sp_value_text(title_of(world, active))})},
                     "Name");
        sp_gui_pop_id();
    }
    sp_entities all = list_zones(world);
    SP_EACH (const sp_entity, entity, &all) {
        sp_id id = sp_node_id(world, *entity);
        sp_gui_push_number(id);
        if (sp_gui_choice(title_of(world, *entity), NULL, sp_document_is_selected(editor->document, id))) {
            ask_to_select(editor, id);
        }
        sp_gui_pop_id();
    }
    sp_gui_paragraph(SP_TONE_DIM,
                     all.count == 0
                         ? "No zones yet. Drag a rectangle on the map. The HUD names a zone as the player enters."
                         : "Drag the selected zone, or its edges. Its traffic and weather are in the Inspector.");
    sp_array_deinit(&all);
}

static void draw_centred(sp_vec2 middle, sp_color color, const char *text)
{
    sp_vec2 corner = {round(middle.x - sp_gui_text_width(text) / 2), round(middle.y - 8)};
    sp_gui_draw_text(sp_vec2_add(corner, (sp_vec2){1, 1}), (sp_color){0, 0, 0, 0.9}, text, 0);
    sp_gui_draw_text(corner, color, text, 0);
}

/// On one line or two. One that fits in neither way shows only for the selected zone.
static void draw_title(sp_editor *editor, const char *title, sp_gui_box box, bool is_selected, sp_color color)
{
    sp_vec2 middle = sp_vec2_lerp(box.min, box.max, 0.5);
    double room = box.max.x - box.min.x - 6;
    const char *space = strrchr(title, ' ');
    const char *first = space ? sp_editor_format(editor, "%.*s", (int)(space - title), title) : NULL;
    bool fits = sp_gui_text_width(title) <= room;
    if (!fits && first && fmax(sp_gui_text_width(first), sp_gui_text_width(space + 1)) <= room) {
        draw_centred((sp_vec2){middle.x, middle.y - 7}, color, first);
        draw_centred((sp_vec2){middle.x, middle.y + 7}, color, space + 1);
    } else if (fits || is_selected) {
        draw_centred(middle, color, title);
    }
}

static void draw_zone(sp_editor *editor, const sp_map_editor *map, sp_entity entity, sp_ring *outline)
{
    const sp_world *world = editor->document->world;
    bool is_selected = !map->paints && sp_document_is_selected(editor->document, sp_node_id(world, entity));
    sp_color color = sp_zone_color(sp_get(world, entity, &sp_named_zone_component));
    sp_gui_box box = box_of(map, patch_of(outline));
    if (!map->paints && !is_district(world, entity)) {
        sp_gui_draw_box(box, (sp_color){color.r, color.g, color.b, sp_clamp(color.a, 0.12, 0.4)}, 0, 0);
    }
    sp_array_push(outline, outline->items[0]);
    SP_EACH (sp_vec2, corner, outline) {
        *corner = sp_map_to_window(map, *corner);
    }
    color = color.a > 0 ? (sp_color){color.r, color.g, color.b, map->paints ? 0.35 : 1} : sp_gui_color(SP_TONE_DIM);
    sp_gui_draw_path(outline->items, outline->count, is_selected ? sp_gui_color(SP_TONE_ACCENT) : color,
                     is_selected ? 2.5 : 1.5);
    draw_title(editor, title_of(world, entity), box, is_selected, map->paints ? sp_gui_color(SP_TONE_DIM) : white);
}

void sp_zones_draw(sp_editor *editor, const sp_map_editor *map)
{
    sp_entities all = list_zones(editor->document->world);
    sp_ring outline = {0};
    SP_EACH (const sp_entity, entity, &all) {
        sp_zone_outline(editor->document->world, *entity, &outline);
        if (sp_patches_meet(patch_of(&outline), sp_map_shown(map))) {
            draw_zone(editor, map, *entity, &outline);
        }
    }
    sp_array_deinit(&outline);
    sp_array_deinit(&all);
}

/// The smallest, as in the game; 0 if there is none.
static sp_id zone_at(const sp_world *world, sp_vec2 place)
{
    sp_entities all = list_zones(world);
    sp_ring outline = {0};
    sp_id found = 0;
    double least = INFINITY;
    SP_EACH (const sp_entity, entity, &all) {
        sp_zone_outline(world, *entity, &outline);
        sp_patch patch = patch_of(&outline);
        double area = (patch.max.x - patch.min.x) * (patch.max.y - patch.min.y);
        if (area < least && sp_region_contains(&(sp_region){.raw = {&outline, 1, 0}}, place)) {
            least = area;
            found = sp_node_id(world, *entity);
        }
    }
    sp_array_deinit(&outline);
    sp_array_deinit(&all);
    return found;
}

/// What a drag from the pointer would do.
static sp_zone_drag drag_at_pointer(const sp_document *document, const sp_map_editor *map)
{
    sp_entity entity = sp_document_active(document);
    const sp_named_zone *zone = sp_get(document->world, entity, &sp_named_zone_component);
    if (!zone || map->draws_zone || is_district(document->world, entity)) {
        return (sp_zone_drag){0};
    }
    sp_patch patch = sp_patch_with(sp_patch_with(SP_PATCH_EMPTY, zone->min), zone->max);
    sp_gui_box box = box_of(map, patch);
    sp_vec2 at = sp_gui_mouse();
    if (!sp_gui_box_holds(box_of(map, sp_patch_grown(patch, reach / map->scale)), at)) {
        return (sp_zone_drag){0};
    }
    unsigned edges = at.x > box.max.x - reach ? EAST : (at.x < box.min.x + reach ? WEST : 0);
    edges |= at.y > box.max.y - reach ? SOUTH : (at.y < box.min.y + reach ? NORTH : 0);
    return (sp_zone_drag){sp_node_id(document->world, entity), edges ? edges : ALL_EDGES, patch};
}

static sp_vec2 to_metre(sp_vec2 v)
{
    return (sp_vec2){round(v.x) + 0.0, round(v.y) + 0.0};
}

static sp_patch ghost_of(const sp_map_editor *map)
{
    const sp_zone_drag *drag = &map->zone_drag;
    sp_vec2 now = sp_map_to_world(map, sp_gui_mouse());
    sp_vec2 by = to_metre(sp_vec2_sub(now, map->start));
    sp_vec2 a = {drag->patch.min.x + (drag->edges & WEST ? by.x : 0),
                 drag->patch.min.y + (drag->edges & NORTH ? by.y : 0)};
    sp_vec2 b = {drag->patch.max.x + (drag->edges & EAST ? by.x : 0),
                 drag->patch.max.y + (drag->edges & SOUTH ? by.y : 0)};
    return sp_patch_with(sp_patch_with(SP_PATCH_EMPTY, drag->zone ? a : to_metre(map->start)),
                         drag->zone ? b : to_metre(now));
}

static void finish(sp_editor *editor, sp_map_editor *map)
{
    sp_arena *arena = &editor->arena;
    sp_patch ghost = ghost_of(map);
    sp_value least = sp_value_numbers(arena, (const double[]){ghost.min.x, ghost.min.y}, 2);
    sp_value most = sp_value_numbers(arena, (const double[]){ghost.max.x, ghost.max.y}, 2);
    if (!sp_gui_mouse_dragged(0)) {
        ask_to_select(editor, zone_at(editor->document->world, map->start));
    } else if (!map->zone_drag.zone) {
        sp_editor_ask(editor, "zone.create", SP_TABLE(arena, {"from", least}, {"to", most}), 0);
        map->draws_zone = false;
    } else if (ghost.min.x < ghost.max.x && ghost.min.y < ghost.max.y) {
        sp_editor_ask(editor, "field.set",
                      SP_TABLE(arena, {"entities", sp_editor_one(editor, map->zone_drag.zone)},
                               {"path", sp_value_text("NamedZone")},
                               {"value", SP_TABLE(arena, {"MinXZ", least}, {"MaxXZ", most})}),
                      0);
    }
}

static void show_edges(const sp_map_editor *map, const sp_zone_drag *drag)
{
    sp_gui_box box = box_of(map, drag->patch);
    const sp_vec2 ends[4][2] = {{box.min, {box.min.x, box.max.y}},
                                {{box.max.x, box.min.y}, box.max},
                                {box.min, {box.max.x, box.min.y}},
                                {{box.min.x, box.max.y}, box.max}};
    for (unsigned i = 0; drag->edges != ALL_EDGES && i < 4; i++) {
        if (drag->edges & 1U << i) {
            sp_gui_draw_line(ends[i][0], ends[i][1], white, 3);
            sp_gui_set_cursor(i < 2 ? SP_CURSOR_ACROSS : SP_CURSOR_UP_AND_DOWN);
        }
    }
    if (drag->edges == ALL_EDGES) {
        sp_gui_set_cursor(SP_CURSOR_HAND);
    }
}

void sp_zones_work(sp_editor *editor, sp_map_editor *map)
{
    if (map->is_hovered && (!map->is_held || sp_gui_mouse_pressed(0))) {
        map->zone_drag = drag_at_pointer(editor->document, map);
        show_edges(map, &map->zone_drag);
    }
    if (map->is_held && !sp_gui_mouse_down(0)) {
        finish(editor, map);
    } else if (map->is_held && sp_gui_mouse_dragged(0)) {
        sp_patch ghost = ghost_of(map);
        sp_gui_draw_box(box_of(map, ghost), (sp_color){1, 1, 1, 0.1}, 0, 0);
        sp_gui_draw_box(box_of(map, ghost), white, 0, 1.5);
        sp_viewport_draw_label(
            sp_vec2_add(sp_gui_mouse(), (sp_vec2){16, 16}),
            sp_editor_format(editor, "%.0f \u00d7 %.0f m", ghost.max.x - ghost.min.x, ghost.max.y - ghost.min.y));
    }
}
