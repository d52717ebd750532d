#include "canvas/canvas.h"

#include "canvas/camera_2d.h"
#include "canvas/drawing.h"
#include "canvas/sprite_renderer.h"
#include "canvas/tile_map.h"
#include "scene/camera.h"
#include "scene/mesh.h"

static const sp_vec2 least_ui_size = {1280, 720};

static const char *const mode_names[] = {"AUTO", "2D", "3D", NULL};

const char *const sp_scaling_names[] = {"smooth", "sharp", "native", NULL};

static const sp_field settings_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_canvas_settings, mode, "Mode", .names = mode_names,
                .doc = "AUTO is 2D while the scene has something 2D or UI, and no Mesh or Camera."),
    SP_FIELD(sp_canvas_settings, background, "Background", .doc = "What a 2D scene is drawn over."),
};

static const sp_canvas_settings settings_defaults = {.background = {0, 0, 0, 1}};

const sp_resource sp_canvas_resource = {
    .type = SP_TYPE(sp_canvas_settings, "canvas", settings_fields, .defaults = &settings_defaults,
                    .doc = "Whether the scene is 2D, and its background."),
};

static const sp_display display_defaults = {.canvas = {1280, 720}, .scaling = SP_SCALING_NATIVE, .window = {1280, 720}};

const sp_resource sp_display_resource = {.type = {.size = sizeof(sp_display), .defaults = &display_defaults},
                                         .is_shared = true};

static bool has_flat_things(const sp_world *world)
{
    static const sp_component *const flat[] = {
        &sp_camera_2d_component, &sp_sprite_component,   &sp_shape_2d_component,
        &sp_text_2d_component,   &sp_tile_map_component, &sp_sprite_renderer_component,
    };
    for (size_t i = 0; i < SP_COUNT(flat); i++) {
        if (sp_count(world, flat[i]) > 0) {
            return true;
        }
    }
    return sp_display_of(world)->has_ui ||
           sp_drawing_strokes(world, SP_PASS_WORLD)->count + sp_drawing_strokes(world, SP_PASS_SCREEN)->count > 0;
}

bool sp_canvas_is_flat(const sp_world *world)
{
    const sp_canvas_settings *settings = sp_resource_get(world, &sp_canvas_resource);
    if (settings->mode != SP_CANVAS_AUTO) {
        return settings->mode == SP_CANVAS_2D;
    }
    return sp_count(world, &sp_mesh_component) + sp_count(world, &sp_camera_component) == 0 && has_flat_things(world);
}

void sp_display_update(sp_world *world, const sp_tick *tick)
{
    sp_display *display = sp_resource_modify(world, &sp_display_resource);
    if (tick->input->window_px.x >= 1 && tick->input->window_px.y >= 1) {
        display->window = tick->input->window_px;
    }
    display->pointer = tick->input->pointer_px;
}

sp_fit sp_canvas_fit(const sp_world *world, sp_vec2 window)
{
    sp_vec2 size = sp_display_of(world)->canvas;
    double scale = fmin(window.x / size.x, window.y / size.y);
    return (sp_fit){size, scale, sp_vec2_scale(sp_vec2_sub(window, sp_vec2_scale(size, scale)), 0.5)};
}

sp_fit sp_ui_fit(const sp_world *world, sp_vec2 window)
{
    sp_fit area = sp_canvas_is_flat(world) ? sp_canvas_fit(world, window) : (sp_fit){window, 1};
    double per_unit = fmin(area.size.x / least_ui_size.x, area.size.y / least_ui_size.y);
    return (sp_fit){{area.size.x / per_unit, area.size.y / per_unit}, area.scale * per_unit, area.offset};
}

sp_mapping sp_canvas_from_ui(const sp_world *world)
{
    const sp_display *display = sp_display_of(world);
    sp_vec2 size = sp_ui_fit(world, display->window).size;
    return sp_mapping_of((sp_vec2){0}, 0, fmin(display->canvas.x / size.x, display->canvas.y / size.y));
}

sp_vec2 sp_canvas_pointer(const sp_world *world)
{
    const sp_display *display = sp_display_of(world);
    sp_fit fit = sp_canvas_fit(world, display->window);
    sp_vec2 point = sp_fit_from_window(&fit, display->pointer);
    return (sp_vec2){sp_clamp(point.x, 0, fit.size.x), sp_clamp(point.y, 0, fit.size.y)};
}
