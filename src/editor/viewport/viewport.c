// The panel in the middle, which shows the scene.
#include "editor/viewport/viewport.h"

#include "core/file.h"
#include "core/system.h"
#include "editor/create_actions.h"
#include "editor/panels.h"
#include "reflect/get.h"
#include "reflect/patch.h"
#include "reflect/set.h"

#include <string.h>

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
    if (!viewport->scene) {
        return;
    }
    sp_arena arena = {0};
    sp_value all = sp_value_without(&arena, viewport->cameras ? viewport->cameras : &SP_NIL, viewport->scene);
    sp_value_append(&arena, &all, viewport->scene, sp_object_get(&sp_editor_camera_type, &viewport->camera, &arena));
    sp_value *fresh = sp_value_clone(&all);
    free(viewport->cameras);
    viewport->cameras = fresh;
    sp_arena_deinit(&arena);
}

static void note_scene(const sp_document *document, sp_viewport *viewport)
{
    free(viewport->scene);
    viewport->scene = document->path ? sp_file_real_path(document->path) : NULL;
}

static void take_up_scene(sp_document *document, sp_viewport *viewport, sp_vec2 size)
{
    remember_camera(viewport);
    note_scene(document, viewport);
    viewport->world_revision = document->world_revision;
    viewport->picture.is_stale = true;
    viewport->aimed = (sp_editor_camera){0};
    viewport->camera = sp_editor_camera_first(document->world, document->project->config.defaults.lens, size);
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
    sp_gpu_layer_deinit(&viewport->picture.layer);
}

static void follow_buttons(sp_viewport *viewport, bool is_hovered)
{
    for (int button = 0; button < 3 && is_hovered && viewport->grip == SP_GRIP_NONE; button++) {
        if (sp_gui_mouse_pressed(button)) {
            viewport->grip = viewport->camera.is_flat ? SP_GRIP_PAN : SP_GRIP_LOOK;
            viewport->grip_button = button;
        }
    }
    viewport->grip = sp_gui_mouse_down(viewport->grip_button) ? viewport->grip : SP_GRIP_NONE;
}

static void draw(sp_editor *editor, void *state)
{
    sp_viewport *viewport = state;
    sp_document *document = editor->document;
    sp_gui_hot_spot("Scene picture", sp_gui_room());
    sp_gui_box box = sp_gui_item_box();
    bool is_hovered = sp_gui_item_is_hovered();
    if (viewport->world_revision != document->world_revision) {
        take_up_scene(document, viewport, sp_vec2_sub(box.max, box.min));
    }
    sp_lens lens = document->project->config.defaults.lens;
    viewport->sight = sp_editor_camera_sight(&viewport->camera, lens, box);
    follow_buttons(viewport, is_hovered);
    sp_viewport_steer(editor, viewport, is_hovered);
    viewport->sight = sp_editor_camera_sight(&viewport->camera, lens, box);
    sp_viewport_show_picture(viewport);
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
    if (sp_time_now() - viewport->tick_time >= SP_TICK_SECONDS && sp_document_tick(editor->document)) {
        viewport->tick_time = sp_time_now();
        viewport->picture.is_stale = true;
    }
    if (sp_time_now() - viewport->tick_time < 2 * SP_TICK_SECONDS) {
        sp_editor_wake(editor, viewport->picture.is_stale ? 0 : SP_TICK_SECONDS);
    }
}

static void update(sp_editor *editor, void *state)
{
    sp_viewport *viewport = state;
    if (!editor->document->play && viewport->world_revision == editor->document->world_revision) {
        tick_scripts(editor, viewport);
        aim(editor, viewport);
    }
}

static const sp_field viewport_fields[] = {
    SP_FIELD(sp_viewport, shows_grid, "grid", .doc = "The grid and the axes are shown."),
    SP_FIELD(sp_viewport, shows_icons, "icons", .doc = "Lights, cameras and sounds are marked."),
    SP_FIELD(sp_viewport, shows_colliders, "colliders", .doc = "Every collider and joint is outlined."),
    SP_FIELD(sp_viewport, cameras, "cameras", .doc = "For each scene."),
};

static const sp_viewport viewport_defaults = {.shows_grid = true, .shows_icons = true};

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
};
