// The scene's picture, which is drawn again only when it would differ.
#include "editor/viewport/viewport.h"

#include "core/system.h"
#include "edit/outlook.h"
#include "physics/flat/outlines.h"
#include "remote/guides.h"

/// A machine that takes longer than this gets a coarse picture while things move, and a fine one once they rest.
static const double slow_seconds = 0.03;
static const double coarse_scale = 0.5;
static const double rest_seconds = 0.2;

void sp_viewport_show_picture(sp_viewport *viewport)
{
    sp_view_picture *picture = &viewport->picture;
    sp_vec2 size = sp_vec2_scale(sp_sight_size(&viewport->sight), sp_gui_scale());
    int width = (int)fmax(round(size.x), 1);
    int height = (int)fmax(round(size.y), 1);
    picture->is_stale = picture->is_stale || width != picture->layer.width || height != picture->layer.height;
    sp_gpu_layer_fit(&picture->layer, width, height, SP_GPU_BYTES);
    sp_gui_draw_image(viewport->sight.box, picture->layer.texture, true);
}

/// From the game's canvas to the picture's pixels.
static sp_mapping place_of_canvas(const sp_viewport *viewport, const sp_world *world)
{
    double scale = sp_gui_scale();
    sp_mapping to_picture = sp_mapping_of(sp_vec2_scale(viewport->sight.box.min, -scale), 0, scale);
    sp_mapping to_window = sp_viewport_plane(viewport, world, SP_SPACE_SCREEN);
    return sp_mapping_combine(&to_picture, &to_window);
}

/// These are drawn with the scene, so that what stands before them hides them.
static void add_lines(const sp_document *document, const sp_viewport *viewport, sp_world *world, sp_debug_lines *lines)
{
    const sp_sight *sight = &viewport->sight;
    if (viewport->shows_grid && !sight->is_flat && !document->play) {
        sp_guides_add_ground(sight->view.position, lines);
    }
    if (!viewport->shows_colliders) {
        return;
    }
    if (sight->is_flat) {
        sp_mapping to_world = sp_mapping_inverse(&sight->plane);
        sp_vec2 size = sp_sight_size(sight);
        sp_rect seen = sp_mapping_bound(&to_world, (sp_rect){sight->box.min.x, sight->box.min.y, size.x, size.y});
        sp_physics_2d_debug_lines_in(world, seen, lines);
    } else if (document->play) {
        document->host.outline(world, lines);
    } else {
        document->host.sketch(world, SP_NO_ENTITY, lines);
    }
}

static sp_overlays overlays_of(const sp_viewport *viewport)
{
    sp_overlays overlays = 0;
    for (sp_overlay overlay = 0; overlay < SP_OVERLAY_COUNT; overlay++) {
        overlays |= (sp_overlays)viewport->shows_overlay[overlay] << overlay;
    }
    return overlays;
}

static void add_overlays(sp_editor *editor, const sp_viewport *viewport, sp_world *world, sp_debug_lines *lines)
{
    sp_overlays overlays = overlays_of(viewport);
    if (!overlays || viewport->sight.is_flat) {
        return;
    }
    sp_vec3 focus = sp_overlay_focus(world, viewport->sight.view.position, viewport->sight.view.rotation);
    if (!editor->document->play) {
        sp_overlay_prepare(world, overlays, focus, sp_viewport_revision(editor, viewport));
    }
    sp_overlay_lines(world, overlays, focus, lines);
}

static bool draw_scene(sp_editor *editor, sp_viewport *viewport, sp_error *err)
{
    sp_document *document = editor->document;
    sp_view_picture *picture = &viewport->picture;
    sp_game_parts shown = sp_document_shown(document);
    SP_PROFILE_SCOPE(shown.profiler, "draw");
    sp_game_easel easel;
    if (!sp_document_easel(document, &easel, err)) {
        return false;
    }
    add_lines(document, viewport, shown.world, easel.lines);
    add_overlays(editor, viewport, shown.world, easel.lines);
    sp_renderer_set_scale(easel.renderer, picture->is_coarse ? coarse_scale : 1);
    sp_mapping canvas = place_of_canvas(viewport, shown.world);
    bool ok = sp_renderer_draw_part(easel.renderer, shown.world, viewport->sight.is_flat ? NULL : &viewport->sight.view,
                                    &canvas, picture->layer.width, picture->layer.height, err);
    if (ok) {
        sp_renderer_copy(easel.renderer, &picture->layer);
        sp_renderer_finish(easel.renderer);
    }
    sp_renderer_set_scale(easel.renderer, 1);
    return ok;
}

static void render_game(sp_editor *editor, sp_viewport *viewport)
{
    sp_document *document = editor->document;
    sp_view_picture *picture = &viewport->picture;
    if (document->is_paused && !picture->is_stale) {
        return;
    }
    *sp_document_shown(document).overlays = overlays_of(viewport);
    sp_error err;
    if (!document->host.show(document->play, document->is_paused ? 1 : viewport->play.alpha, &picture->layer, &err)) {
        sp_editor_say(editor, SP_TONE_ERROR, "%s", err.message);
    }
    picture->is_stale = false;
}

static void render_scene(sp_editor *editor, sp_viewport *viewport)
{
    sp_view_picture *picture = &viewport->picture;
    double start = sp_time_now();
    bool has_moved = !sp_editor_camera_equal(&picture->camera, &viewport->camera);
    bool differs = has_moved || picture->is_stale || picture->revision != sp_viewport_revision(editor, viewport);
    if (differs || (picture->is_coarse && start - picture->time >= rest_seconds)) {
        bool goes_on = start - picture->time < rest_seconds && (has_moved || sp_gui_is_busy());
        picture->is_coarse = differs && goes_on && picture->full_seconds > slow_seconds && !viewport->camera.is_flat;
        sp_error err;
        sp_lending_stage(editor, true);
        if (!draw_scene(editor, viewport, &err)) {
            sp_editor_say(editor, SP_TONE_ERROR, "%s", err.message);
        }
        sp_lending_stage(editor, false);
        picture->camera = viewport->camera;
        picture->revision = sp_viewport_revision(editor, viewport);
        picture->is_stale = false;
        picture->time = sp_time_now();
        picture->full_seconds = picture->is_coarse ? picture->full_seconds : picture->time - start;
    }
    if (picture->is_coarse) {
        sp_editor_wake(editor, rest_seconds);
    }
}

void sp_viewport_render(sp_editor *editor, void *state)
{
    sp_viewport *viewport = state;
    if (editor->document->play && !viewport->play.looks_around) {
        render_game(editor, viewport);
    } else {
        render_scene(editor, viewport);
    }
}
