// What is drawn over the picture by the interface, and so costs no 3D: outlines, icons, and the 2D grid and frame.
#include "editor/viewport/viewport.h"

#include "canvas/camera_2d.h"
#include "canvas/canvas.h"
#include "ecs/query.h"
#include "editor/entity_icon.h"
#include "scene/light.h"
#include "scene/mesh.h"
#include "scene/placement.h"
#include "scene/prefab.h"

enum {
    MOST_OUTLINED = 500,
    MOST_LINES_OF_ONE_COLLIDER = 400,
    MOST_SHADED_LINES = 1000,
    MOST_ICONS_SHOWN = 300,
};

static const double icon_radius = 12;
static const double furthest_icon = 90;
static const double least_cell = 14;
static const sp_color shade = {0, 0, 0, 0.4};

static void list_icons(const sp_world *world, sp_marks *marks)
{
    static const char *const marked[] = {"Camera",    "Camera2D",    "PointLight",
                                         "SpotLight", "AudioSource", "ParticleEmitter"};
    for (size_t i = 0; i < SP_COUNT(marked); i++) {
        const sp_component *component = sp_registry_find(sp_world_registry(world), marked[i]);
        for (sp_query q = SP_QUERY(world, component, &sp_node_component, &sp_placement_component); sp_query_next(&q);) {
            const sp_node *node = q.items[1];
            const sp_placement *placement = q.items[2];
            sp_space space = sp_space_of(world, q.entity);
            if (!node->transient && !placement->hidden && !sp_has(world, q.entity, &sp_mesh_component) &&
                !sp_prefab_holds(world, q.entity) && (space == SP_SPACE_3D || space == SP_SPACE_PIXELS)) {
                sp_array_push(&marks->icons, (sp_icon){node->id, placement->pose.position,
                                                       sp_entity_icon(world, q.entity), space != SP_SPACE_3D});
            }
        }
    }
}

/// Four lines from an eye to the corners of a rectangle ahead of it, or to a circle.
static void add_cone(sp_debug_lines *lines, const sp_pose *eye, sp_vec3 corner, bool is_round, sp_color color)
{
    sp_vec3 ends[4];
    for (int i = 0; i < 4; i++) {
        sp_vec3 local = {i == 0 || i == 3 ? corner.x : -corner.x, i < 2 ? corner.y : -corner.y, -corner.z};
        ends[i] = sp_vec3_add(eye->position, sp_quat_rotate(eye->rotation, local));
        sp_debug_add_line(lines, eye->position, ends[i], color);
    }
    for (int i = 0; i < 4 && !is_round; i++) {
        sp_debug_add_line(lines, ends[i], ends[(i + 1) % 4], color);
    }
    if (is_round) {
        sp_quat facing = sp_quat_mul(eye->rotation, sp_quat_from_axis((sp_vec3){1, 0, 0}, SP_PI / 2));
        sp_debug_add_circle(lines, sp_vec3_lerp(ends[0], ends[2], 0.5), facing, hypot(corner.x, corner.y), color);
    }
}

static void add_ranges(const sp_world *world, sp_entity entity, const sp_pose *pose, sp_debug_lines *lines)
{
    const sp_color color = {1, 0.9, 0.5, 0.8};
    const sp_point_light *point = sp_get(world, entity, &sp_point_light_component);
    const sp_spot_light *spot = sp_get(world, entity, &sp_spot_light_component);
    const sp_camera *camera = sp_get(world, entity, &sp_camera_component);
    if (point) {
        sp_debug_add_sphere(lines, sp_pose_apply(pose, point->offset), SP_QUAT_IDENTITY, point->radius, color);
    }
    if (spot) {
        double half = sp_radians(spot->angle_deg);
        double side = spot->light.radius * sin(half) / sqrt(2);
        add_cone(lines, &(sp_pose){sp_pose_apply(pose, spot->light.offset), pose->rotation},
                 (sp_vec3){side, side, spot->light.radius * cos(half)}, true, color);
    }
    if (camera) {
        sp_vec2 canvas = sp_display_of(world)->canvas;
        sp_view view = sp_camera_view(world, entity, pose);
        double slope = tan(sp_radians(view.lens.fov_deg) / 2);
        add_cone(lines, &(sp_pose){view.position, view.rotation}, (sp_vec3){slope * canvas.x / canvas.y, slope, 1},
                 false, (sp_color){1, 1, 1, 0.8});
    }
}

static void add_outline(const sp_document *document, sp_entity entity, sp_debug_lines *lines)
{
    const sp_placement *placement = sp_get(document->world, entity, &sp_placement_component);
    if (!placement || sp_space_of(document->world, entity) != SP_SPACE_3D) {
        return;
    }
    size_t before = lines->count;
    if (document->selection.count == 1) {
        document->host.sketch(document->world, entity, lines);
    }
    lines->count = lines->count - before > MOST_LINES_OF_ONE_COLLIDER ? before : lines->count;
    sp_road_outline(document->world, entity, lines);
    add_ranges(document->world, entity, &placement->pose, lines);
    sp_pose frame = {placement->pose.position, placement->pose.rotation, {1, 1, 1}};
    sp_bounds bounds = sp_tree_bounds_in(document->world, entity, &frame);
    if (!sp_bounds_is_empty(&bounds)) {
        sp_debug_add_box(lines, sp_pose_apply(&frame, sp_bounds_centre(&bounds)), frame.rotation,
                         sp_bounds_half_size(&bounds), sp_gui_color(SP_TONE_ACCENT));
    }
}

void sp_marks_update(sp_editor *editor, sp_viewport *viewport)
{
    const sp_document *document = editor->document;
    sp_marks *marks = &viewport->marks;
    bool scene_changed = marks->revision != sp_viewport_revision(editor, viewport);
    if (scene_changed) {
        marks->icons.count = marks->things.count = 0;
        list_icons(document->world, marks);
        sp_flat_things_list(document->world, NULL, &marks->things);
    }
    if (scene_changed || marks->selection_revision != document->selection_revision) {
        marks->outlines.count = 0;
        for (size_t i = 0; i < document->selection.count && i < MOST_OUTLINED; i++) {
            sp_id id = document->selection.items[document->selection.count - 1 - i];
            add_outline(document, sp_node_find(document->world, id), &marks->outlines);
        }
    }
    marks->revision = sp_viewport_revision(editor, viewport);
    marks->selection_revision = document->selection_revision;
}

void sp_marks_deinit(sp_marks *marks)
{
    sp_array_deinit(&marks->icons);
    sp_array_deinit(&marks->things);
    sp_array_deinit(&marks->outlines);
}

bool sp_viewport_shows_icon(const sp_viewport *viewport, const sp_icon *icon, sp_vec2 *point)
{
    const sp_sight *sight = &viewport->sight;
    return viewport->shows_icons && icon->is_flat == sight->is_flat && sp_sight_project(sight, icon->position, point) &&
           sp_gui_box_holds(sight->box, *point) &&
           (sight->is_flat || sp_vec3_distance(icon->position, sight->view.position) < furthest_icon);
}

sp_id sp_viewport_icon_at(const sp_viewport *viewport, sp_vec2 point)
{
    sp_id found = 0;
    double least = icon_radius;
    SP_EACH (const sp_icon, icon, &viewport->marks.icons) {
        sp_vec2 at;
        if (sp_viewport_shows_icon(viewport, icon, &at) && sp_vec2_length(sp_vec2_sub(at, point)) <= least) {
            least = sp_vec2_length(sp_vec2_sub(at, point));
            found = icon->id;
        }
    }
    return found;
}

static void draw_icons(sp_editor *editor, const sp_viewport *viewport)
{
    const sp_document *document = editor->document;
    int count = 0;
    SP_EACH (const sp_icon, icon, &viewport->marks.icons) {
        sp_vec2 at;
        if (count < MOST_ICONS_SHOWN && sp_viewport_shows_icon(viewport, icon, &at)) {
            count++;
            sp_gui_tone tone = sp_document_is_selected(document, icon->id) ? SP_TONE_ACCENT : SP_TONE_TEXT;
            sp_gui_draw_circle(at, icon_radius, (sp_color){0.07, 0.08, 0.1, 0.65}, 0);
            sp_gui_draw_text((sp_vec2){at.x - sp_gui_text_width(icon->symbol) / 2, at.y - 8}, sp_gui_color(tone),
                             icon->symbol, 0);
            const char *title = sp_entity_title(document->world, sp_node_find(document->world, icon->id));
            sp_gui_name_point(sp_editor_format(editor, "%s icon", title), at);
        }
    }
}

static void find_corners(sp_rect rect, const sp_mapping *mapping, sp_vec2 corners[4])
{
    for (int i = 0; i < 4; i++) {
        sp_vec2 corner = {rect.x + (i == 1 || i == 2 ? rect.width : 0), rect.y + (i >= 2 ? rect.height : 0)};
        corners[i] = sp_mapping_apply(mapping, corner);
    }
}

static void draw_rect(sp_rect rect, const sp_mapping *mapping, sp_color color)
{
    sp_vec2 corners[4];
    find_corners(rect, mapping, corners);
    sp_gui_draw_polygon(corners, 4, shade, 3.5);
    sp_gui_draw_polygon(corners, 4, color, 1.5);
}

static void draw_flat_grid(const sp_viewport *viewport)
{
    const sp_color faint = {1, 1, 1, 0.1};
    sp_gui_box box = viewport->sight.box;
    sp_vec2 origin = viewport->sight.plane.origin;
    double cell = viewport->pixel_step * viewport->camera.zoom;
    cell *= exp2(ceil(log2(fmax(least_cell / cell, 1))));
    sp_vec2 first = {box.min.x + fmod(origin.x - box.min.x, cell), box.min.y + fmod(origin.y - box.min.y, cell)};
    for (int i = 0; first.x + i * cell < box.max.x; i++) {
        double x = floor(first.x + i * cell);
        sp_gui_draw_line((sp_vec2){x, box.min.y}, (sp_vec2){x, box.max.y}, faint, 1);
    }
    for (int i = 0; first.y + i * cell < box.max.y; i++) {
        double y = floor(first.y + i * cell);
        sp_gui_draw_line((sp_vec2){box.min.x, y}, (sp_vec2){box.max.x, y}, faint, 1);
    }
    sp_gui_draw_line((sp_vec2){box.min.x, origin.y}, (sp_vec2){box.max.x, origin.y}, sp_gui_color(SP_TONE_X), 1);
    sp_gui_draw_line((sp_vec2){origin.x, box.min.y}, (sp_vec2){origin.x, box.max.y}, sp_gui_color(SP_TONE_Y), 1);
}

static void draw_flat_marks(sp_editor *editor, const sp_viewport *viewport)
{
    const sp_document *document = editor->document;
    if (viewport->shows_grid) {
        draw_flat_grid(viewport);
    }
    sp_mapping from_canvas = sp_viewport_plane(viewport, document->world, SP_SPACE_SCREEN);
    sp_vec2 size = sp_display_of(document->world)->canvas;
    draw_rect((sp_rect){0, 0, size.x, size.y}, &from_canvas, sp_gui_color(SP_TONE_TEXT));
    sp_viewport_draw_label((sp_vec2){from_canvas.origin.x, from_canvas.origin.y - 24},
                           sp_editor_format(editor, "%g \u00d7 %g", size.x, size.y));
    int count = 0;
    SP_EACH (const sp_flat_thing, thing, &viewport->marks.things) {
        if (document->selection.count > 0 && count < MOST_OUTLINED &&
            sp_document_selects_tree_of(document, thing->entity)) {
            count++;
            sp_color color = sp_gui_color(SP_TONE_ACCENT);
            color.a = sp_document_is_selected(document, sp_node_id(document->world, thing->entity)) ? 1 : 0.5;
            sp_mapping to_window = sp_mapping_combine(&from_canvas, &thing->to_canvas);
            draw_rect(thing->box, &to_window, color);
        }
    }
}

/// Which way the world's axes point, in a corner.
static void draw_compass(const sp_sight *sight)
{
    static const char *const names[] = {"X", "Y", "Z"};
    sp_vec2 centre = {sight->box.min.x + 40, sight->box.max.y - 40};
    sp_gui_draw_circle(centre, 32, (sp_color){0.07, 0.08, 0.1, 0.8}, 0);
    for (int i = 0; i < 3; i++) {
        sp_vec3 axis = sp_quat_rotate(sp_quat_inverse(sight->view.rotation), (sp_vec3){i == 0, i == 1, i == 2});
        sp_vec2 way = {axis.x, -axis.y};
        sp_color color = sp_gui_color((sp_gui_tone)(SP_TONE_X + i));
        sp_vec2 label = sp_vec2_add(centre, sp_vec2_scale(way, 23));
        sp_gui_draw_line(centre, sp_vec2_add(centre, sp_vec2_scale(way, 15)), color, 2);
        sp_gui_draw_text((sp_vec2){label.x - 4, label.y - 8}, color, names[i], 0);
    }
}

/// A shade lets them show on white; a crowd of them needs none.
static void draw_outlines(const sp_sight *sight, const sp_debug_lines *lines)
{
    for (size_t i = 0; lines->count <= MOST_SHADED_LINES && i < lines->count; i++) {
        sp_sight_draw_line(sight, lines->items[i].from, lines->items[i].to, (sp_color){0, 0, 0, 0.22}, 3);
    }
    SP_EACH (const sp_debug_line, line, lines) {
        sp_sight_draw_line(sight, line->from, line->to, line->color, 1.5);
    }
}

void sp_marks_draw(sp_editor *editor, const sp_viewport *viewport)
{
    if (viewport->sight.is_flat) {
        draw_flat_marks(editor, viewport);
    } else {
        draw_outlines(&viewport->sight, &viewport->marks.outlines);
        draw_compass(&viewport->sight);
    }
    draw_icons(editor, viewport);
}

void sp_viewport_draw_label(sp_vec2 corner, const char *text)
{
    sp_gui_box box = {corner, {corner.x + sp_gui_text_width(text) + 12, corner.y + 21}};
    sp_gui_draw_box(box, (sp_color){0.07, 0.08, 0.1, 0.75}, 4, 0);
    sp_gui_draw_text((sp_vec2){corner.x + 6, corner.y + 2}, sp_gui_color(SP_TONE_TEXT), text, 0);
}
