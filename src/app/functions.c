#include "app/functions.h"

#include "app/screen.h"
#include "core/file.h"
#include "core/log.h"
#include "core/path.h"
#include "scene/camera.h"

#include <stdio.h>
#include <string.h>

#define OVERLAY_NAMES "Lanes, Signals, Paths, Walkways, NavMesh and Sight"

#define ACTION                                                                                                         \
    {                                                                                                                  \
        "action", SP_SLOT_TEXT                                                                                         \
    }

static sp_action action_named(sp_call *call, const char *name)
{
    sp_action action = 0;
    sp_input_map_find(&call->game->project->input_map, name, &action, call->err);
    return action;
}

static void hold_action(sp_call *call, const char *name, const sp_value *value)
{
    if (value->kind == SP_VALUE_BOOL || sp_value_is_number(value)) {
        sp_game_set_action(call->game, name, value->kind == SP_VALUE_BOOL ? value->boolean : sp_value_as_number(value),
                           call->err);
    } else {
        sp_error_set(call->err, SP_ERR_TYPE, "the value must be a number, or true or false");
    }
}

static void look_at(sp_call *call, sp_vec3 point)
{
    const double degrees_at_full_tilt = 6;
    sp_view view = sp_view_blend(call->world, 1);
    sp_vec3 forward = sp_quat_rotate(view.rotation, (sp_vec3){0, 0, -1});
    sp_vec3 way = sp_vec3_normalize(sp_vec3_sub(point, view.position));
    double right = sp_degrees(atan2(sp_vec3_cross(way, forward).y, way.x * forward.x + way.z * forward.z));
    double up = sp_degrees(asin(sp_clamp(way.y, -1, 1)) - asin(sp_clamp(forward.y, -1, 1)));
    if (sp_game_set_action(call->game, "LookX", right / degrees_at_full_tilt, call->err)) {
        sp_game_set_action(call->game, "LookY", up / degrees_at_full_tilt, call->err);
    }
    call->out[0].number = fabs(right) + fabs(up);
}

static void hold_pointer(sp_game *game, double x, double y)
{
    game->held.pointer_px = (sp_vec2){sp_clamp(x, -SP_PLANE_LIMIT, SP_PLANE_LIMIT) + 0.0,
                                      sp_clamp(y, -SP_PLANE_LIMIT, SP_PLANE_LIMIT) + 0.0};
    game->holds_pointer = true;
}

static void show_overlay(sp_call *call, const char *name, bool is_on)
{
    sp_overlays *shown = &call->game->screen_desc.overlays;
    for (sp_overlay overlay = 0; overlay < SP_OVERLAY_COUNT; overlay++) {
        if (sp_same_name(name, sp_overlay_names[overlay])) {
            *shown = is_on ? *shown | 1U << overlay : *shown & ~(1U << overlay);
            return;
        }
    }
    sp_error_set(call->err, SP_ERR_NOT_FOUND, "there is no overlay \"%s\"; there are " OVERLAY_NAMES, name);
}

/// Whether the nearest part of the path that exists is the folder, or lies inside it.
static bool leads_inside(const char *path, const char *folder)
{
    char *at = sp_strdup(path);
    while (sp_file_kind_of(at) == SP_FILE_MISSING && strcmp(at, ".") != 0 && strcmp(at, "/") != 0) {
        char *parent = sp_path_parent(at);
        free(at);
        at = parent;
    }
    bool inside = sp_file_is_inside(at, folder);
    free(at);
    return inside;
}

/// The file that a script's path stands for; NULL if it is outside the project.
static char *file_in_project(const char *root, const char *path)
{
    char *relative = sp_path_in_project(path[0] == '/' ? path + strspn(path, "/") : path);
    char *whole = relative ? sp_path_join(path[0] == '/' ? "/" : root, relative) : NULL;
    free(relative);
    if (whole && !leads_inside(whole, root)) {
        free(whole);
        return NULL;
    }
    return whole;
}

static void take_screenshot(sp_call *call, const char *path)
{
    char *file = sp_path_has_extension(path, ".png") ? file_in_project(call->game->project->root, path) : NULL;
    char *folder = file ? sp_path_parent(file) : NULL;
    if (!file) {
        sp_error_set(call->err, SP_ERR_RANGE, "\"%.200s\" is not a .png file inside the project", path);
    } else if (!call->game->is_checking && sp_folder_create(folder, call->err)) {
        sp_game_screenshot(call->game, file, call->err);
    }
    free(folder);
    free(file);
}

static void print_line(const sp_call *call, const char *words)
{
    char *line = sp_arena_strdup(call->arena, words);
    sp_make_printable(line);
    if (call->game->screen_desc.shared_window) {
        sp_log_info("LUA", "%s", line); // The editor shows the log, and the protocol needs standard output for itself.
    } else if (!call->game->is_checking) {
        puts(line);
        fflush(stdout); // The last lines before a crash are those that are wanted.
    }
}

SP_FUNCTION(set_action, hold_action(call, in[0].text, &in[1].value), .name = "Input.Set",
            .doc = "Holds an action at a value from the next tick on, as a device would, until it is set again.",
            .params = {ACTION, {"value", SP_SLOT_VALUE}});

SP_FUNCTION(look, look_at(call, in[0].vec3), .name = "Input.LookAt",
            .doc = "Sets LookX and LookY to turn the view towards a point; call it in each tick, and set them to 0 "
                   "afterwards. Gives how far off the view still is.",
            .params = {{"point", SP_SLOT_VEC3}}, .results = {{"degrees", SP_SLOT_NUMBER}});

SP_FUNCTION(
    get_action, out[0].number = call->game->input.actions[action_named(call, in[0].text)], .name = "Input.Get",
    .doc = "An action's value in this tick: -1 to 1 for an axis, where 1 is forward or right, and otherwise 0 to 1.",
    .params = {ACTION}, .results = {{"value", SP_SLOT_NUMBER}});

SP_FUNCTION(is_held, out[0].boolean = sp_input_held(&call->game->input, action_named(call, in[0].text)),
            .name = "Input.IsHeld", .doc = "Whether the action is at least halfway down.", .params = {ACTION},
            .results = {{"held", SP_SLOT_BOOL}});

SP_FUNCTION(pressed,
            out[0].boolean = sp_input_pressed(&call->game->input, &call->game->previous_input,
                                              action_named(call, in[0].text)),
            .name = "Input.WasPressed", .doc = "True in the one tick in which the action goes down.",
            .params = {ACTION}, .results = {{"pressed", SP_SLOT_BOOL}});

SP_FUNCTION(set_pointer, hold_pointer(call->game, in[0].number, in[1].number), .name = "Input.SetPointer",
            .doc = "Holds the pointer at a pixel of the window from the next tick on, in place of the mouse. "
                   "The action MenuClick is its button.",
            .params = {{"x", SP_SLOT_NUMBER}, {"y", SP_SLOT_NUMBER}});

SP_FUNCTION(quit, sp_game_quit(call->game), .name = "Game.Quit", .doc = "Ends the game after this tick.");

SP_FUNCTION(is_attended, out[0].boolean = sp_game_is_attended(call->game), .name = "Game.IsAttended",
            .doc = "Whether a person plays it in its own window, and so wants a title screen. False with --headless, "
                   "--script or --ticks, in tests and in the editor. A replay gives what its recording did.",
            .results = {{"attended", SP_SLOT_BOOL}});

SP_FUNCTION(get_default, out[0].value = sp_config_default(&call->game->project->config, in[0].text, call->arena),
            .name = "Config.Get", .doc = "A key of the config's `defaults`, your own too.",
            .params = {{"key", SP_SLOT_TEXT}}, .results = {{"value", SP_SLOT_VALUE, .optional = true}});

SP_FUNCTION(screenshot, take_screenshot(call, in[0].text), .name = "Screenshot",
            .doc = "Draws the game as it is now into a PNG file inside the project. It needs no window.",
            .params = {{"path", SP_SLOT_TEXT}}, .cost = 1000000);

SP_FUNCTION(show_physics, call->game->screen_desc.shows_physics = in[0].boolean, .name = "Debug.ShowPhysics",
            .doc = "Draws colliders, joints and wheel rays over the picture, as F3 does. Play is not affected.",
            .params = {{"on", SP_SLOT_BOOL}});

SP_FUNCTION(show, show_overlay(call, in[0].text, in[1].boolean), .name = "Debug.Show",
            .doc = "Draws an overlay over the picture. There are " OVERLAY_NAMES ". Play is not affected.",
            .params = {{"overlay", SP_SLOT_TEXT}, {"on", SP_SLOT_BOOL}});

SP_FUNCTION(print, print_line(call, in[0].text), .name = "print",
            .doc = "Writes a line to standard output; in the editor and under `serve`, to the log.",
            .params = {{"...", SP_SLOT_WORDS}}, .cost = 200);

const sp_function *const sp_game_functions[] = {
    &set_action,  &look,        &get_action, &is_held,      &pressed, &set_pointer, &quit,
    &is_attended, &get_default, &screenshot, &show_physics, &show,    &print,       NULL,
};
