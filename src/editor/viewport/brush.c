// The brush that sculpts, paints and plants terrain.
#include "editor/viewport/viewport.h"

#include "core/rounding.h"

enum {
    RING_POINTS = 48,
    HALVINGS = 12,
    MOST_DABS_A_FRAME = 16,
};

static const double furthest_ground = 5000;
static const double dab_spacing = 0.3; ///< This and the next are shares of the radius.
static const double fullest_rise = 0.2;
static const double fullest_trees = 100;
static const double caption_width = 80;

static bool is_under_ground(const sp_world *world, const sp_pick_ray *ray, double distance)
{
    sp_vec3 point = sp_vec3_add_scaled(ray->origin, ray->direction, distance);
    double y = 0;
    return sp_terrain_height_at(world, sp_on_plan(point), &y) && point.y <= y;
}

bool sp_brush_find_ground(const sp_world *world, const sp_sight *sight, sp_vec3 *place)
{
    sp_pick_ray ray = sp_sight_ray(sight, sp_gui_mouse());
    double near = 0;
    double far = 0;
    while (!is_under_ground(world, &ray, far)) {
        if (far > furthest_ground) {
            return false;
        }
        near = far;
        far = 1.02 * far + 0.5;
    }
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (near + far) / 2;
        *(is_under_ground(world, &ray, middle) ? &far : &near) = middle;
    }
    *place = sp_vec3_add_scaled(ray.origin, ray.direction, far);
    return far > 0;
}

static double amount_of(const sp_brush *brush)
{
    double sign = sp_gui_shift() ? -1 : 1;
    switch (brush->tool) {
    case SP_TERRAIN_RAISE:
    case SP_TERRAIN_LOWER:
        return sign * brush->strength * fullest_rise * brush->radius;
    case SP_TERRAIN_FLATTEN:
        return brush->level;
    case SP_TERRAIN_SCATTER:
        return sign * brush->strength * fullest_trees;
    default:
        return brush->strength;
    }
}

static void dab(sp_editor *editor, sp_viewport *viewport, sp_vec2 place)
{
    sp_brush *brush = &viewport->brush;
    sp_arena *arena = &editor->arena;
    const double at[] = {sp_round_to(place.x, 100), sp_round_to(place.y, 100)};
    const double color[] = {brush->color.r, brush->color.g, brush->color.b, 1};
    sp_value stroke = SP_TABLE(arena, {"tool", sp_value_text(sp_terrain_tool_names[brush->tool])},
                               {"at", sp_value_numbers(arena, at, 2)}, {"radius", sp_value_number(brush->radius)},
                               {"amount", sp_value_number(sp_round_to(amount_of(brush), 100))});
    if (brush->tool == SP_TERRAIN_PAINT) {
        sp_value_append(arena, &stroke, "color", sp_value_numbers(arena, color, 4));
    }
    sp_editor_ask(editor, "terrain.brush", stroke, viewport->drag.gesture);
    brush->last_place = place;
    brush->last_pointer = sp_gui_mouse();
}

bool sp_brush_is_in_hand(const sp_editor *editor, const sp_viewport *viewport)
{
    return viewport->brush.is_on && !viewport->sight.is_flat && !editor->document->play;
}

bool sp_brush_begin(sp_editor *editor, sp_viewport *viewport)
{
    sp_vec3 place;
    if (!sp_brush_is_in_hand(editor, viewport) ||
        !sp_brush_find_ground(editor->document->world, &viewport->sight, &place)) {
        return false;
    }
    viewport->drag.gesture = sp_document_new_gesture(editor->document);
    viewport->brush.level = place.y;
    dab(editor, viewport, sp_on_plan(place));
    return true;
}

void sp_brush_go_on(sp_editor *editor, sp_viewport *viewport)
{
    const sp_world *world = editor->document->world;
    const sp_brush *brush = &viewport->brush;
    sp_vec3 place;
    // Ground that rises comes towards a pointer that is still, and would go on rising.
    if (sp_vec2_distance(sp_gui_mouse(), brush->last_pointer) <= 2 ||
        !sp_brush_find_ground(world, &viewport->sight, &place)) {
        return;
    }
    sp_vec2 from = brush->last_place;
    int count = (int)fmin(sp_vec2_distance(from, sp_on_plan(place)) / (dab_spacing * brush->radius), MOST_DABS_A_FRAME);
    for (int i = 1; i <= count; i++) {
        sp_vec2 on_the_way = sp_vec2_lerp(from, sp_on_plan(place), (double)i / count);
        if (sp_terrain_height_at(world, on_the_way, &(double){0})) {
            dab(editor, viewport, on_the_way);
        }
    }
}

void sp_brush_draw_ring(const sp_editor *editor, const sp_viewport *viewport)
{
    const sp_world *world = editor->document->world;
    sp_vec3 middle;
    if (!sp_brush_find_ground(world, &viewport->sight, &middle)) {
        return;
    }
    sp_vec3 last = middle;
    for (int i = 0; i <= RING_POINTS; i++) {
        double angle = 2 * SP_PI * i / RING_POINTS;
        sp_vec3 point = sp_vec3_add_scaled(middle, (sp_vec3){cos(angle), 0, sin(angle)}, viewport->brush.radius);
        sp_terrain_height_at(world, sp_on_plan(point), &point.y);
        if (i > 0) {
            sp_sight_draw_line(&viewport->sight, last, point, sp_gui_color(SP_TONE_ACCENT), 2);
        }
        last = point;
    }
}

static void draw_caption(const char *label)
{
    sp_gui_caption(SP_TONE_DIM, label, caption_width);
    sp_gui_same_line();
    sp_gui_next_width(-1);
}

static void draw_number(const char *label, double *value, sp_gui_number style)
{
    draw_caption(label);
    sp_gui_push_id(label);
    if (sp_gui_number_field("##number", value, &style)) {
        *value = sp_clamp(*value, style.min, style.max);
    }
    sp_gui_name_item(label);
    sp_gui_pop_id();
}

void sp_brush_draw_settings(sp_brush *brush)
{
    for (int tool = 0; sp_terrain_tool_names[tool]; tool++) {
        if (sp_gui_row(sp_terrain_tool_names[tool], brush->tool == (sp_terrain_tool)tool)) {
            brush->tool = (sp_terrain_tool)tool;
            brush->is_on = true;
        }
    }
    sp_gui_separator();
    draw_number("Radius", &brush->radius, (sp_gui_number){SP_LEAST_BRUSH, SP_MOST_BRUSH, 0.2, "m"});
    draw_number("Strength", &brush->strength, (sp_gui_number){0, 1, 0.005, .is_slider = true});
    if (brush->tool == SP_TERRAIN_PAINT) {
        draw_caption("Colour");
        sp_gui_color_field("##Brush colour", &brush->color);
    }
}
