// The panel in the middle, which shows the scene.
#include "editor/viewport/viewport.h"

#include "core/file.h"
#include "core/system.h"
#include "edit/browsing.h"
#include "edit/outlook.h"
#include "editor/create_actions.h"
#include "editor/interiors/interiors.h"
#include "editor/panels.h"
#include "reflect/get.h"
#include "reflect/patch.h"
#include "reflect/set.h"

#include <inttypes.h>

static const double furthest_ground = 200;
static const double air_distance = 10;
static const double seconds_between_aims = 0.25;

sp_vec3 sp_viewport_place_at(sp_editor *editor, const sp_viewport *viewport, sp_vec2 point, sp_id *hit)
{
    const sp_sight *sight = &viewport->sight;
    const sp_world *world = sp_document_shown(editor->document).world;
    sp_pick_ray ray = sp_sight_ray(sight, point);
    sp_vec3 place;
    double distance = air_distance;
    sp_id id = 0;
    if (sight->is_flat) {
        sp_mapping through_camera = sp_canvas_from_pixels(world);
        id = sp_pick_flat(world, NULL, sp_mapping_apply(&through_camera, (sp_vec2){ray.origin.x, ray.origin.y}));
        place = (sp_vec3){round(ray.origin.x), round(ray.origin.y), 0};
    } else {
        id = sp_pick(world, &ray, &distance);
        if (id || !sp_sight_meet(sight, point, (sp_vec3){0}, SP_UP, &place) ||
            sp_vec3_distance(place, ray.origin) > furthest_ground) {
            place = sp_vec3_add_scaled(ray.origin, ray.direction, distance);
        }
    }
    if (hit) {
        *hit = id;
    }
    return place;
}

static void remember_camera(sp_viewport *viewport)
{
    const sp_editor_camera *camera = viewport->play.is_on ? &viewport->play.editing_camera : &viewport->camera;
    viewport->play.is_on = false;
    if (!viewport->scene) {
        return;
    }
    sp_arena arena = {0};
    sp_value all = sp_value_without(&arena, viewport->cameras ? viewport->cameras : &SP_NIL, viewport->scene);
    sp_value_append(&arena, &all, viewport->scene, sp_object_get(&sp_editor_camera_type, camera, &arena));
    sp_value *fresh = sp_value_clone(&all);
    free(viewport->cameras);
    viewport->cameras = fresh;
    sp_arena_deinit(&arena);
}

static void note_scene(const sp_document *document, sp_viewport *viewport)
{
    free(viewport->scene);
    viewport->scene = document->path ? sp_file_real_path(document->path) : NULL;
    if (viewport->scene && document->interior) {
        char *file = viewport->scene;
        viewport->scene = sp_format("%s#%016" PRIx64, file, document->interior);
        free(file);
    }
}

static void take_up_scene(sp_document *document, sp_viewport *viewport, sp_vec2 size)
{
    remember_camera(viewport);
    note_scene(document, viewport);
    viewport->world_revision = document->world_revision;
    viewport->picture.is_stale = true;
    viewport->aimed = (sp_editor_camera){0};
    viewport->camera = sp_editor_camera_first(document->world, document->project->config.defaults.lens, size);
    if (document->interior) {
        sp_interior_aim_camera(document->world, &viewport->camera);
    }
    const sp_value *kept = viewport->scene ? sp_value_find(viewport->cameras, viewport->scene) : NULL;
    if (kept) {
        sp_object_set(&sp_editor_camera_type, &viewport->camera, kept, NULL, &(sp_unknown_keys){0}, NULL);
    }
}

static void hear(void *context, const sp_notice *notice)
{
    sp_editor *editor = context;
    sp_viewport *viewport = sp_editor_state(editor, &sp_viewport_panel);
    viewport->picture.is_stale = viewport->picture.is_stale || notice->play_changed || notice->files_changed;
    if (notice->files_changed && viewport->world_revision == editor->document->world_revision) {
        note_scene(editor->document, viewport);
    }
}

static void init(sp_editor *editor, void *state)
{
    sp_viewport *viewport = state;
    viewport->flight.multiplier = editor->document->project->config.defaults.speed_multiplier;
    sp_document_listen(editor->document, (sp_document_listener){hear, editor});
}

static void deinit(sp_editor *editor, void *state)
{
    sp_viewport *viewport = state;
    sp_document_stop_listening(editor->document, editor);
    remember_camera(viewport);
    free(viewport->scene);
    sp_marks_deinit(&viewport->marks);
    sp_array_deinit(&viewport->lineup.ids);
    sp_gpu_layer_deinit(&viewport->picture.layer);
}

static void edit(sp_editor *editor, sp_viewport *viewport, bool is_hovered)
{
    sp_viewport_take_drop(editor, viewport);
    sp_marks_update(editor, viewport);
    sp_viewport_point(editor, viewport, is_hovered);
    sp_viewport_steer(editor, viewport, is_hovered);
    sp_viewport_follow_nudge_keys(editor, viewport);
    viewport->sight = sp_editor_camera_sight(&viewport->camera, viewport->sight.view.lens, viewport->sight.box);
    sp_lending_look(editor, &viewport->sight.view);
    sp_viewport_show_picture(viewport);
    sp_marks_draw(editor, viewport);
    sp_viewport_draw_tools(editor, viewport, is_hovered);
    if (viewport->is_ticking) {
        sp_editor_wake(editor, viewport->tick_time + SP_TICK_SECONDS - sp_time_now());
    }
}

static void draw_scene(sp_editor *editor, sp_viewport *viewport)
{
    sp_document *document = editor->document;
    sp_gui_hot_spot("Scene picture", sp_gui_room());
    sp_gui_box box = sp_gui_item_box();
    bool is_hovered = sp_gui_item_is_hovered();
    if (viewport->world_revision != document->world_revision) {
        take_up_scene(document, viewport, sp_vec2_sub(box.max, box.min));
    }
    sp_viewport_follow_play(editor, viewport);
    viewport->sight = sp_editor_camera_sight(&viewport->camera, document->project->config.defaults.lens, box);
    if (document->play && viewport->borrower) {
        sp_lending_go_on(editor, viewport, false);
    }
    if (document->play) {
        sp_viewport_watch(editor, viewport, is_hovered);
        sp_viewport_show_picture(viewport);
        sp_gui_draw_box(box, sp_gui_color(document->is_paused ? SP_TONE_WARNING : SP_TONE_GOOD), 0, 3);
    } else {
        edit(editor, viewport, is_hovered);
    }
}

static void draw(sp_editor *editor, void *state)
{
    sp_viewport *viewport = state;
    sp_interior_draw_tabs(editor);
    sp_vec2 corner = sp_gui_pen();
    sp_gui_box bar = {corner, {corner.x + sp_gui_room().x, corner.y + round(sp_gui_row_height()) + 8}};
    if (editor->document->play) {
        sp_viewport_draw_play_bar(editor, bar);
    } else {
        sp_viewport_draw_toolbar(editor, viewport, bar);
    }
    sp_gui_set_pen((sp_vec2){bar.min.x, bar.max.y});
    if (sp_gui_begin_area("scene", (sp_vec2){0}, SP_AREA_STILL)) {
        draw_scene(editor, viewport);
        sp_gui_end_area();
    }
}

/// New things go where the view points.
static void aim(sp_editor *editor, sp_viewport *viewport)
{
    bool is_due = !sp_gui_is_busy() || sp_time_now() - viewport->aim_time >= seconds_between_aims;
    if (is_due && !sp_editor_camera_equal(&viewport->aimed, &viewport->camera)) {
        *sp_editor_creation_point(editor) =
            sp_viewport_place_at(editor, viewport, sp_sight_middle(&viewport->sight), NULL);
        viewport->aimed = viewport->camera;
        viewport->aim_time = sp_time_now();
    }
}

static void tick_scripts(sp_editor *editor, sp_viewport *viewport)
{
    if (sp_time_now() - viewport->tick_time < SP_TICK_SECONDS) {
        return;
    }
    viewport->tick_time = sp_time_now();
    viewport->is_ticking = sp_document_tick(editor->document);
    if (viewport->is_ticking) {
        viewport->ticks++;
        sp_editor_wake(editor, 0);
    }
}

/// So that commands such as view.screenshot see what the user does.
static void share_outlook(sp_document *document, const sp_viewport *viewport)
{
    const sp_gpu_layer *layer = &viewport->picture.layer;
    sp_document_set_outlook(document,
                            &(sp_outlook){layer->width, layer->height, !viewport->sight.is_flat, viewport->sight.view});
}

static void browse(sp_editor *editor, sp_viewport *viewport)
{
    if (sp_document_browse(editor->document)) {
        viewport->picture.is_stale = true;
        sp_editor_wake(editor, SP_TICK_SECONDS);
    }
}

static void update(sp_editor *editor, void *state)
{
    sp_viewport *viewport = state;
    sp_viewport_play(editor, viewport);
    if (!editor->document->play && viewport->world_revision == editor->document->world_revision) {
        sp_viewport_go_on_nudging(editor, viewport);
        tick_scripts(editor, viewport);
        aim(editor, viewport);
        share_outlook(editor->document, viewport);
        browse(editor, viewport);
    }
}

static const sp_field viewport_fields[] = {
    SP_FIELD(sp_viewport, shows_grid, "grid", .doc = "The grid and the axes are shown."),
    SP_FIELD(sp_viewport, shows_icons, "icons", .doc = "Lights, cameras and sounds are marked."),
    SP_FIELD(sp_viewport, shows_colliders, "colliders", .doc = "Every collider and joint is outlined."),
    SP_FIELD(sp_viewport, shows_overlay[SP_OVERLAY_LANES], "lanes", .doc = "Lanes are drawn."),
    SP_FIELD(sp_viewport, shows_overlay[SP_OVERLAY_SIGNALS], "signals",
             .doc = "Lights and places to give way are marked."),
    SP_FIELD(sp_viewport, shows_overlay[SP_OVERLAY_PATHS], "paths",
             .doc = "In play, the ways that people and cars mean to go are drawn."),
    SP_FIELD(sp_viewport, shows_overlay[SP_OVERLAY_WALKWAYS], "walkways", .doc = "Sidewalks and crossings are drawn."),
    SP_FIELD(sp_viewport, shows_overlay[SP_OVERLAY_NAV_MESH], "navMesh", .doc = "The navigation mesh is drawn."),
    SP_FIELD(sp_viewport, shows_overlay[SP_OVERLAY_SIGHT], "sight", .doc = "What NPCs can see is drawn."),
    SP_FIELD(sp_viewport, is_local, "local", .doc = "The gizmo follows the entity's own axes."),
    SP_FIELD(sp_viewport, snaps, "snap", .doc = "Drags and nudges go by steps."),
    SP_FIELD(sp_viewport, scales_uniformly, "uniformScale", .doc = "The keys scale every axis at once."),
    SP_FIELD(sp_viewport, move_step, "moveStep", .doc = "In metres.", SP_RANGE(SP_LEAST_STEP, SP_MOST_STEP)),
    SP_FIELD(sp_viewport, pixel_step, "pixelStep", .doc = "In 2D.", SP_RANGE(1, SP_MOST_STEP)),
    SP_FIELD(sp_viewport, angle_step_deg, "angleStep", .doc = "In degrees.", SP_RANGE(SP_LEAST_STEP, 180)),
    SP_FIELD(sp_viewport, scale_step, "scaleStep", .doc = "A share of the size.", SP_RANGE(SP_LEAST_STEP, 10)),
    SP_FIELD(sp_viewport, brush.radius, "brushRadius", .doc = "In metres.", SP_RANGE(SP_LEAST_BRUSH, SP_MOST_BRUSH)),
    SP_FIELD(sp_viewport, brush.strength, "brushStrength", .doc = "A share of the most.", SP_RANGE(0, 1)),
    SP_FIELD(sp_viewport, cameras, "cameras", .doc = "For each scene."),
};

static const sp_viewport viewport_defaults = {
    .shows_grid = true,
    .shows_icons = true,
    .scales_uniformly = true,
    .move_step = 0.5,
    .pixel_step = 16,
    .angle_step_deg = 15,
    .scale_step = 0.1,
    .brush = {.radius = 15, .strength = 0.5, .color = {0.62, 0.5, 0.36, 1}},
};

const sp_panel sp_viewport_panel = {
    "Viewport",
    SP_ICON_EYE,
    SP_DOCK_MIDDLE,
    SP_TYPE(sp_viewport, "Viewport", viewport_fields, .defaults = &viewport_defaults, .doc = "The view of the scene."),
    init,
    deinit,
    draw,
    update,
    sp_viewport_render,
    sp_viewport_actions,
};
