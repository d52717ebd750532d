// Transforming the selection with the arrows and the page keys.
#include "editor/viewport/viewport.h"

#include "core/system.h"
#include "core/text.h"

/// A tap is one step. A key that stays down for longer goes on at transformSpeed, in whole steps.
static const double steps_per_second = 50;
static const double tap_seconds = 0.2;

// For each metre that the same key would move a thing.
static const double pixels_per_metre = 10;
static const double degrees_per_metre = 10;
static const double growth_per_metre = 0.2;

static const struct {
    const char *key;
    sp_vec3 way;
} nudges[] = {
    [SP_NUDGE_LEFT] = {"Left", {-1, 0, 0}},  [SP_NUDGE_RIGHT] = {"Right", {1, 0, 0}},
    [SP_NUDGE_FORWARD] = {"Up", {0, 0, -1}}, [SP_NUDGE_BACK] = {"Down", {0, 0, 1}},
    [SP_NUDGE_UP] = {"PageUp", {0, 1, 0}},   [SP_NUDGE_DOWN] = {"PageDown", {0, -1, 0}},
};

static double metres_per_second(const sp_document *document)
{
    // L-SIM 1.0 gave it for each frame.
    const sp_defaults *defaults = &document->project->config.defaults;
    bool is_per_frame = sp_same_name(sp_or_empty(defaults->version), "v1.0") && defaults->transform_speed < 1;
    return defaults->transform_speed * (is_per_frame ? 60 : 1);
}

/// In the tool's own unit.
static double speed_of(const sp_editor *editor, const sp_viewport *viewport, sp_space space)
{
    double speed = metres_per_second(editor->document);
    if (viewport->tool == SP_TOOL_MOVE || space == SP_SPACE_UI) {
        return speed * (sp_space_is_in_pixels(space) ? pixels_per_metre : 1);
    }
    return speed * (viewport->tool == SP_TOOL_ROTATE ? degrees_per_metre : growth_per_metre);
}

static double step_of(const sp_editor *editor, const sp_viewport *viewport, sp_space space)
{
    if (!viewport->snaps) {
        return speed_of(editor, viewport, space) / steps_per_second;
    }
    if (viewport->tool == SP_TOOL_MOVE || space == SP_SPACE_UI) {
        return sp_space_is_in_pixels(space) ? viewport->pixel_step : viewport->move_step;
    }
    return viewport->tool == SP_TOOL_ROTATE ? viewport->angle_step_deg : viewport->scale_step;
}

static void apply(sp_editor *editor, const sp_viewport *viewport, sp_nudge nudge, sp_space space, double amount)
{
    sp_vec3 way = nudges[nudge].way;
    double sign = way.x + way.y - way.z; // Right and both ups give more.
    if (space != SP_SPACE_3D) {
        way =
            (sp_vec3){way.x, space == SP_SPACE_FLAT_METRES ? -way.z : way.z, way.y}; // The page keys change its layer.
    }
    uint64_t gesture = viewport->nudge.gesture;
    if (viewport->tool == SP_TOOL_MOVE || space == SP_SPACE_UI) {
        sp_viewport_ask_move(editor, sp_vec3_scale(way, amount), gesture);
    } else if (viewport->tool == SP_TOOL_ROTATE) {
        sp_viewport_ask_turn(editor, space == SP_SPACE_3D ? way : (sp_vec3){0, 0, sign}, amount, gesture);
    } else {
        double factor = pow(1 + amount, sign);
        bool all = viewport->scales_uniformly;
        sp_vec3 by = {all || way.x != 0 ? factor : 1, all || way.y != 0 ? factor : 1, all || way.z != 0 ? factor : 1};
        sp_viewport_ask_scale(editor, by, gesture);
    }
}

void sp_viewport_nudge(sp_editor *editor, void *state, int nudge)
{
    sp_viewport *viewport = state;
    sp_space space = sp_space_of(editor->document->world, sp_document_active(editor->document));
    if (viewport->nudge.keys == 0) {
        viewport->nudge.gesture = sp_document_new_gesture(editor->document);
        viewport->nudge.time = sp_time_now() + tap_seconds;
    }
    viewport->nudge.keys |= 1U << (unsigned)nudge;
    apply(editor, viewport, (sp_nudge)nudge, space, step_of(editor, viewport, space));
}

void sp_viewport_follow_nudge_keys(const sp_editor *editor, sp_viewport *viewport)
{
    for (unsigned i = 0; i < SP_COUNT(nudges); i++) {
        if (!sp_gui_key_held(nudges[i].key) || editor->document->selection.count == 0) {
            viewport->nudge.keys &= ~(1U << i);
        }
    }
}

void sp_viewport_go_on_nudging(sp_editor *editor, sp_viewport *viewport)
{
    sp_viewport_follow_nudge_keys(editor, viewport);
    if (viewport->nudge.keys == 0 || sp_gui_is_behind()) {
        return;
    }
    sp_space space = sp_space_of(editor->document->world, sp_document_active(editor->document));
    double speed = speed_of(editor, viewport, space);
    double step = step_of(editor, viewport, space);
    double amount = speed > 0 ? step * floor((sp_time_now() - viewport->nudge.time) * speed / step) : 0;
    if (amount <= 0) {
        return;
    }
    viewport->nudge.time += amount / speed;
    for (unsigned i = 0; i < SP_COUNT(nudges); i++) {
        if (viewport->nudge.keys & (1U << i)) {
            apply(editor, viewport, (sp_nudge)i, space, amount);
        }
    }
}
