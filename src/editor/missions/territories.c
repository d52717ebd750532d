// The gangs, and painting their tiles on the map.
#include "editor/missions/map.h"

#include "editor/panels.h"
#include "game/gang/gang.h"
#include "game/weapon/arsenal.h"
#include "reflect/get.h"

#include <string.h>

enum {
    MOST_RINGS = 5,
    MOST_STEPS = 200,
};

/// In points. Tiles that are smaller have no grid.
static const double least_outlined = 12;

typedef SP_ARRAY(sp_hex) hexes;

/// NULL for the eraser.
static const sp_gang *gang_in_hand(const sp_map_editor *map, const sp_world *world)
{
    const sp_gangs *gangs = sp_gangs_of(world);
    return (size_t)map->gang < gangs->gangs.count ? &gangs->gangs.items[map->gang] : NULL;
}

static void change_gang(const sp_form *form, const char *path, const sp_value *value)
{
    sp_editor *editor = form->editor;
    const sp_gang *gang = gang_in_hand(sp_editor_state(editor, &sp_map_panel), editor->document->world);
    sp_value fields = SP_TABLE(&editor->arena, {strchr(path, '.') + 1, value ? *value : SP_NIL});
    sp_editor_ask(editor, "gang.set", SP_TABLE(&editor->arena, {"gang", sp_value_text(gang->name)}, {"fields", fields}),
                  sp_form_gesture(form, path));
}

static void list_weapons(sp_editor *editor, const void *context, sp_names *names)
{
    (void)context;
    const sp_arsenal *arsenal = sp_resource_get(editor->document->world, &sp_arsenal_resource);
    for (size_t i = 0; i < SP_USUAL_WEAPONS; i++) {
        sp_array_push(names, sp_strdup(sp_arsenal_resource.type.fields[i].name));
    }
    SP_EACH (const sp_weapon_entry, other, &arsenal->others) {
        sp_array_push(names, sp_strdup(sp_or_empty(other->key)));
    }
}

static void draw_gang(sp_editor *editor, sp_map_editor *map, const sp_gang *gang)
{
    sp_arena *arena = &editor->arena;
    const sp_type *type = sp_type_field(&sp_gangs_resource.type, "Gangs")->item->type;
    sp_form form = {editor, &map->memory, change_gang};
    sp_form_subject subject = {&form, "Gang", type, sp_object_get(type, gang, arena)};
    sp_gui_push_number((uint64_t)map->gang);
    sp_form_show(&subject, "Name");
    sp_form_show(&subject, "Color");
    sp_form_offer(&subject, "Weapon", list_weapons, NULL);
    sp_gui_pop_id();
    sp_gui_push_disabled(!sp_gang_is_rival(sp_gangs_of(editor->document->world), gang));
    if (sp_form_button("Player's##Make the player's", "Make this the player's gang; the others are rivals",
                       SP_BUTTON_PLAIN, sp_gui_room().x / 2)) {
        sp_editor_ask(
            editor, "section.set",
            SP_TABLE(arena, {"path", sp_value_text("gangs.PlayerGang")}, {"value", sp_value_text(gang->name)}), 0);
    }
    sp_gui_pop_disabled();
    sp_gui_same_line();
    if (sp_form_button("Delete##Delete gang", "Delete this gang, and free its tiles", SP_BUTTON_PLAIN, -1)) {
        sp_editor_ask(editor, "gang.delete", SP_TABLE(arena, {"gang", sp_value_text(gang->name)}), 0);
    }
}

static bool draw_row(sp_editor *editor, const sp_gangs *gangs, const sp_gang *gang, bool is_chosen)
{
    size_t held = 0;
    SP_EACH (const sp_gang_tile, tile, &gangs->tiles) {
        held += sp_same_name(sp_or_empty(tile->owner), sp_or_empty(gang->name));
    }
    sp_vec2 at = sp_gui_pen();
    sp_gui_draw_circle((sp_vec2){at.x + 6, at.y + 9}, 6, gang->color, 0);
    sp_gui_indent(20);
    bool is_clicked = sp_gui_choice(
        sp_or_empty(gang->name),
        sp_editor_format(editor, "%s%zu", sp_gang_is_rival(gangs, gang) ? "" : SP_ICON_PERSON " ", held), is_chosen);
    sp_gui_tooltip(sp_editor_format(editor, "%s, with %zu tiles",
                                    sp_gang_is_rival(gangs, gang) ? "Rivals" : "The player's gang", held));
    sp_gui_indent(-20);
    return is_clicked;
}

void sp_territories_draw_side(sp_editor *editor, sp_map_editor *map)
{
    const sp_gangs *gangs = sp_gangs_of(editor->document->world);
    map->gang = map->gang < (int)gangs->gangs.count ? map->gang : (int)gangs->gangs.count - 1;
    if (sp_form_button(SP_ICON_ADD " Add a Gang##Add a Gang", "The first is the player's, and the rest are rivals",
                       gangs->gangs.count == 0 ? SP_BUTTON_PRIMARY : SP_BUTTON_PLAIN, -1)) {
        sp_editor_ask(editor, "gang.create", SP_EMPTY_TABLE, 0);
        map->gang = (int)gangs->gangs.count;
    }
    if (gangs->gangs.count == 0) {
        sp_gui_paragraph(SP_TONE_DIM, "No gangs yet. Add one, and then drag over the map to give it tiles.");
        return;
    }
    for (int i = 0; (size_t)i < gangs->gangs.count; i++) {
        sp_gui_push_number((uint64_t)i);
        map->gang = draw_row(editor, gangs, &gangs->gangs.items[i], i == map->gang) ? i : map->gang;
        sp_gui_pop_id();
    }
    sp_gui_indent(20);
    map->gang = sp_gui_choice("Eraser", "Shift", map->gang < 0) ? -1 : map->gang;
    sp_gui_tooltip("Free tiles; or hold Shift as you paint");
    sp_gui_indent(-20);
    sp_gui_caption(SP_TONE_TEXT, "Brush", sp_clamp(0.44 * sp_gui_room().x, 60, 190));
    sp_gui_same_line();
    sp_gui_next_width(-1);
    sp_gui_number_field("##Brush rings", &map->brush_rings,
                        &(sp_gui_number){0, MOST_RINGS, 0.05, "rings", .is_whole = true, .is_slider = true});
    sp_gui_tooltip("How many rings of tiles it covers, round the one under the pointer");
    const sp_gang *gang = gang_in_hand(map, editor->document->world);
    if (gang) {
        sp_gui_separator();
        draw_gang(editor, map, gang);
    }
}

static void draw_tile(const sp_map_editor *map, double size, sp_hex hex, sp_color color, double thickness)
{
    sp_vec2 corners[6];
    for (int i = 0; i < 6; i++) {
        corners[i] = sp_map_to_window(map, sp_hex_corner(size, hex, i));
    }
    sp_gui_draw_polygon(corners, SP_COUNT(corners), color, thickness);
}

void sp_territories_draw(const sp_map_editor *map, const sp_world *world)
{
    const sp_gangs *gangs = sp_gangs_of(world);
    double size = gangs->tile_size;
    sp_patch shown = sp_patch_grown(sp_map_shown(map), 2 * size);
    int last_row = map->paints && size * map->scale >= least_outlined ? sp_hex_at(size, shown.max).r : INT32_MIN;
    for (int r = sp_hex_at(size, shown.min).r; r <= last_row; r++) {
        sp_hex hex = sp_hex_at(size, (sp_vec2){shown.min.x, 1.5 * size * r});
        for (; sp_hex_centre(size, hex).x < shown.max.x; hex.q++) {
            draw_tile(map, size, hex, (sp_color){1, 1, 1, 0.06}, 1);
        }
    }
    SP_EACH (const sp_gang_tile, tile, &gangs->tiles) {
        sp_vec2 centre = sp_hex_centre(size, tile->hex);
        const sp_gang *gang =
            sp_patches_meet(shown, (sp_patch){centre, centre}) ? sp_gang_named(gangs, tile->owner) : NULL;
        if (gang) {
            draw_tile(map, size, tile->hex,
                      (sp_color){gang->color.r, gang->color.g, gang->color.b, map->paints ? 0.45 : 0.15}, 0);
        }
    }
}

static void add_brush(hexes *covered, sp_hex middle, int rings)
{
    for (int q = -rings; q <= rings; q++) {
        for (int r = -rings; r <= rings; r++) {
            if (abs(q + r) <= rings) {
                sp_array_push(covered, (sp_hex){middle.q + q, middle.r + r});
            }
        }
    }
}

/// A quick drag leaves no gaps.
static void paint(sp_editor *editor, sp_map_editor *map, const sp_gang *gang, sp_vec2 now)
{
    sp_arena *arena = &editor->arena;
    const sp_gangs *gangs = sp_gangs_of(editor->document->world);
    int steps = (int)sp_clamp(ceil(2 * sp_vec2_distance(map->last, now) / gangs->tile_size), 1, MOST_STEPS);
    hexes covered = {0};
    for (int i = 1; i <= steps; i++) {
        add_brush(&covered, sp_hex_at(gangs->tile_size, sp_vec2_lerp(map->last, now, (double)i / steps)),
                  (int)map->brush_rings);
    }
    sp_value points = SP_EMPTY_LIST;
    SP_EACH (const sp_hex, hex, &covered) {
        sp_vec2 centre = sp_hex_centre(gangs->tile_size, *hex);
        if (sp_gang_holding(gangs, *hex) != gang) {
            sp_value_append(arena, &points, NULL, sp_value_numbers(arena, (const double[]){centre.x, centre.y}, 2));
        }
    }
    sp_array_deinit(&covered);
    if (points.count > 0) {
        sp_editor_ask(editor, "territory.paint",
                      SP_TABLE(arena, {"gang", sp_value_text(gang ? gang->name : "")}, {"points", points}),
                      map->gesture);
    }
}

void sp_territories_work(sp_editor *editor, sp_map_editor *map)
{
    const sp_gangs *gangs = sp_gangs_of(editor->document->world);
    const sp_gang *gang = sp_gui_shift() ? NULL : gang_in_hand(map, editor->document->world);
    sp_vec2 now = sp_map_to_world(map, sp_gui_mouse());
    if (gangs->gangs.count == 0 || (!map->is_hovered && !map->is_held)) {
        return;
    }
    if (map->is_held && (sp_gui_mouse_pressed(0) || sp_vec2_distance(map->last, now) > 0)) {
        paint(editor, map, gang, now);
        map->last = now;
    }
    hexes covered = {0};
    add_brush(&covered, sp_hex_at(gangs->tile_size, now), (int)sp_clamp(map->brush_rings, 0, MOST_RINGS));
    SP_EACH (const sp_hex, hex, &covered) {
        draw_tile(map, gangs->tile_size, *hex, gang ? gang->color : (sp_color){1, 1, 1, 0.8}, 2);
    }
    sp_array_deinit(&covered);
}
