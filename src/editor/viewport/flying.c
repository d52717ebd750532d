// Moving the editor's camera with the keys and the mouse.
#include "editor/viewport/viewport.h"

#include "core/system.h"
#include "scene/transform.h"

static const double metres_per_multiplier = 0.4;
static const double most_multiplier = 10000;
static const double zoom_per_notch = 1.2;
static const double flat_points_per_second = 600;

/// For this long, Ctrl by itself waits to see whether it is part of a chord.
static const double chord_seconds = 0.45;
static const double resting_points = 6;

static double metres_a_second(const sp_editor *editor, const sp_viewport *viewport)
{
    return metres_per_multiplier * editor->document->project->config.defaults.speed * viewport->flight.multiplier;
}

static int count_held(const char *const *names)
{
    int count = 0;
    for (; *names; names++) {
        count += sp_gui_key_held(*names);
    }
    return count;
}

static bool holds_flying_key(void)
{
    return count_held((const char *const[]){"W", "A", "S", "D", "Space", NULL}) > 0;
}

static bool holds_other_key(void)
{
    static const char *const ours[] = {"W",         "A",          "S",          "D",           "Space",
                                       "Left Ctrl", "Right Ctrl", "Left Shift", "Right Shift", NULL};
    return sp_gui_count_keys_held() > count_held(ours);
}

static sp_ctrl_use use_of_ctrl(const sp_viewport *viewport, bool is_hovered)
{
    const sp_flight *flight = &viewport->flight;
    if (!sp_gui_ctrl()) {
        // Ctrl+S is often let go with the S last.
        return flight->ctrl == SP_CTRL_CHORD && holds_flying_key() ? SP_CTRL_CHORD : SP_CTRL_UP;
    }
    bool looks = viewport->grip == SP_GRIP_LOOK;
    if (flight->ctrl == SP_CTRL_UP && !flight->is_under_way && !looks) {
        return is_hovered && viewport->grip == SP_GRIP_NONE ? SP_CTRL_UNDECIDED : SP_CTRL_CHORD;
    }
    if (flight->ctrl == SP_CTRL_UP || flight->ctrl == SP_CTRL_FLIES || looks ||
        (flight->ctrl == SP_CTRL_SINKS && holds_flying_key())) {
        return SP_CTRL_FLIES;
    }
    bool aims = sp_vec2_length(sp_vec2_sub(sp_gui_mouse(), flight->ctrl_pointer)) > resting_points;
    if (flight->ctrl == SP_CTRL_CHORD || holds_flying_key() || holds_other_key() || sp_gui_mouse_down(0) ||
        (aims && flight->ctrl == SP_CTRL_UNDECIDED)) {
        return SP_CTRL_CHORD;
    }
    return sp_time_now() - flight->ctrl_time < chord_seconds || sp_gui_is_behind() ? flight->ctrl : SP_CTRL_SINKS;
}

static void follow_ctrl(sp_viewport *viewport, bool is_hovered)
{
    sp_flight *flight = &viewport->flight;
    sp_ctrl_use use = use_of_ctrl(viewport, is_hovered && !viewport->camera.is_flat);
    if (flight->ctrl == SP_CTRL_UP) {
        flight->ctrl_time = sp_time_now();
        flight->ctrl_height = viewport->camera.position.y;
        flight->ctrl_pointer = sp_gui_mouse();
    } else if (flight->ctrl == SP_CTRL_SINKS && use == SP_CTRL_CHORD) {
        viewport->camera.position.y = flight->ctrl_height;
    }
    flight->ctrl = use;
}

/// Right, up and back.
static sp_vec3 wanted_way(const sp_flight *flight)
{
    if (flight->ctrl == SP_CTRL_CHORD || flight->ctrl == SP_CTRL_UNDECIDED || sp_gui_is_typing()) {
        return (sp_vec3){0};
    }
    return (sp_vec3){sp_gui_key_held("D") - sp_gui_key_held("A"), sp_gui_key_held("Space") - sp_gui_ctrl(),
                     sp_gui_key_held("S") - sp_gui_key_held("W")};
}

static void fly(sp_editor *editor, sp_viewport *viewport, sp_vec3 way)
{
    sp_editor_camera *camera = &viewport->camera;
    // The frame in which a key goes down may follow a long sleep.
    double seconds = viewport->flight.is_under_way ? sp_gui_frame_seconds() : SP_TICK_SECONDS;
    double stride = seconds * (sp_gui_shift() ? 2 : 1);
    if (camera->is_flat) {
        sp_vec2 step = sp_vec2_scale((sp_vec2){way.x, way.z}, stride * flat_points_per_second / camera->zoom);
        camera->centre = sp_vec2_add(camera->centre, step);
        return;
    }
    sp_quat heading = viewport->grip == SP_GRIP_LOOK ? sp_editor_camera_rotation(camera)
                                                     : sp_quat_from_axis(SP_UP, sp_radians(camera->yaw_deg));
    sp_vec3 direction = sp_vec3_add_scaled(sp_quat_rotate(heading, (sp_vec3){way.x, 0, way.z}), SP_UP, way.y);
    camera->position =
        sp_vec3_add_scaled(camera->position, sp_vec3_normalize(direction), stride * metres_a_second(editor, viewport));
}

static void look(const sp_editor *editor, sp_viewport *viewport, double share)
{
    double degrees = share * editor->document->project->config.defaults.sensitivity;
    sp_vec2 motion = sp_gui_mouse_motion();
    sp_vec2 size = sp_sight_size(&viewport->sight);
    sp_editor_camera_turn(&viewport->camera, -degrees * motion.x / size.x, -degrees * motion.y / size.y);
}

static void orbit(const sp_editor *editor, sp_viewport *viewport)
{
    sp_editor_camera *camera = &viewport->camera;
    sp_vec3 arm = sp_quat_rotate(sp_quat_inverse(sp_editor_camera_rotation(camera)),
                                 sp_vec3_sub(camera->position, viewport->pivot));
    look(editor, viewport, 2);
    camera->position = sp_vec3_add(viewport->pivot, sp_quat_rotate(sp_editor_camera_rotation(camera), arm));
}

static void pan(sp_viewport *viewport)
{
    sp_editor_camera *camera = &viewport->camera;
    sp_vec2 by = sp_vec2_scale(sp_gui_mouse_motion(), -sp_sight_unit(&viewport->sight, viewport->pivot));
    if (camera->is_flat) {
        camera->centre = sp_vec2_add(camera->centre, by);
    } else {
        sp_vec3 step = sp_quat_rotate(sp_editor_camera_rotation(camera), (sp_vec3){by.x, -by.y, 0});
        camera->position = sp_vec3_add(camera->position, step);
    }
}

static void turn_wheel(sp_editor *editor, sp_viewport *viewport, double notches)
{
    sp_editor_camera *camera = &viewport->camera;
    if (camera->is_flat) {
        sp_editor_camera_zoom(camera, &viewport->sight, sp_gui_mouse(), pow(zoom_per_notch, notches));
    } else if (sp_gui_alt()) {
        sp_vec3 place = sp_viewport_place_at(editor, viewport, sp_gui_mouse(), NULL);
        camera->position = sp_vec3_lerp(place, camera->position, pow(zoom_per_notch, -notches));
    } else {
        viewport->flight.multiplier = sp_clamp(viewport->flight.multiplier + notches, 1, most_multiplier);
        sp_editor_say(editor, SP_TONE_TEXT, "Flying at %.1f m/s. Alt and the wheel zoom.",
                      metres_a_second(editor, viewport));
    }
}

void sp_viewport_steer(sp_editor *editor, sp_viewport *viewport, bool is_hovered)
{
    sp_grip grip = viewport->grip;
    bool has_keys = (is_hovered || sp_gui_area_is_focused()) && !sp_gui_has_popup() && grip != SP_GRIP_HANDLE;
    follow_ctrl(viewport, is_hovered && has_keys);
    sp_vec3 way = has_keys ? wanted_way(&viewport->flight) : (sp_vec3){0};
    bool moves = sp_vec3_length(way) > 0;
    if (moves) {
        fly(editor, viewport, way);
    }
    viewport->flight.is_under_way = moves;
    if (viewport->flight.ctrl == SP_CTRL_FLIES && holds_flying_key()) {
        editor->holds_shortcuts = true;
    }
    if (grip == SP_GRIP_LOOK) {
        look(editor, viewport, 1);
    } else if (grip == SP_GRIP_ORBIT) {
        orbit(editor, viewport);
    } else if (grip == SP_GRIP_PAN) {
        pan(viewport);
    }
    if ((is_hovered || grip == SP_GRIP_LOOK) && grip != SP_GRIP_HANDLE && sp_gui_wheel() != 0) {
        turn_wheel(editor, viewport, sp_gui_wheel());
    }
    viewport->camera.position = sp_vec3_limit(viewport->camera.position, SP_WORLD_LIMIT);
}
