#include "app/screen.h"

#include "app/features.h"
#include "formats/images/image_file.h"

static sp_window *create_window(const sp_screen *screen, sp_error *err)
{
    const sp_project *project = screen->game->project;
    char *title = sp_project_title(project);
    sp_window_desc desc = {
        .title = title,
        .width = screen->unseen ? 1 : screen->width, // The picture has a framebuffer of its own.
        .height = screen->unseen ? 1 : screen->height,
        .unseen = screen->unseen,
        .vsync = project->manifest.settings.vsync,
    };
    sp_window *window = sp_window_create(&desc, err);
    free(title);
    return window;
}

static sp_renderer *create_renderer(sp_screen *screen, sp_error *err)
{
    screen->quality = sp_game_quality(screen->game);
    const sp_project *project = screen->game->project;
    const sp_config *config = &project->config;
    sp_shader_constant *constants = sp_alloc(config->constants.count, sizeof *constants);
    for (size_t i = 0; i < config->constants.count; i++) {
        constants[i] = (sp_shader_constant){config->constants.items[i].name, config->constants.items[i].value};
    }
    sp_renderer_desc desc = {
        .quality = screen->quality,
        .scale = sp_game_render_scale(screen->game),
        .constants = constants,
        .constant_count = config->constants.count,
        .max_lights = config->max_lights,
        .catalog = &screen->game->catalog,
        .profiler = &screen->game->profiler,
        .lines = &screen->lines,
    };
    sp_renderer *renderer = sp_renderer_create(&desc, err);
    free(constants);
    return renderer;
}

bool sp_game_register_pipeline(sp_game *game, const sp_pipeline_desc *desc, sp_error *err)
{
    return sp_catalog_register(&game->catalog, desc, err);
}

bool sp_game_reload_shaders(sp_game *game)
{
    sp_problems problems = {0};
    bool has_folder = game->project->is_whole || game->project->scene_path;
    bool changed = has_folder && !game->viewer && sp_catalog_read(&game->catalog, game->project->root, &problems);
    sp_problems_log(&problems, "SHADER");
    sp_problems_deinit(&problems);
    return changed;
}

sp_screen *sp_game_screen(sp_game *game, sp_error *err)
{
    if (game->screen) {
        return game->screen;
    }
    const sp_screen_desc *desc = &game->screen_desc;
    const sp_defaults *defaults = &game->project->config.defaults;
    sp_screen *screen = sp_new(sp_screen);
    screen->game = game;
    screen->unseen = !desc->seen;
    screen->width = desc->width > 0 ? desc->width : defaults->window_width;
    screen->height = desc->height > 0 ? desc->height : defaults->window_height;
    sp_game_reload_shaders(game);
    sp_window **window = desc->shared_window ? desc->shared_window : &screen->window;
    screen->window = *window = *window ? *window : create_window(screen, err);
    screen->renderer = screen->window ? create_renderer(screen, err) : NULL;
    if (!screen->renderer) {
        sp_screen_close(screen);
        return NULL;
    }
    game->screen = screen;
    return screen;
}

void sp_screen_close(sp_screen *screen)
{
    if (!screen) {
        return;
    }
    if (screen->renderer) {
        sp_renderer_destroy(screen->renderer);
    }
    if (!screen->game->screen_desc.shared_window) {
        sp_window_destroy(screen->window);
    }
    sp_array_deinit(&screen->lines);
    free(screen);
}

/// A renderer has one quality for life.
static bool follow_preferences(sp_screen *screen, sp_error *err)
{
    if (screen->quality != sp_game_quality(screen->game)) {
        sp_renderer_destroy(screen->renderer);
        screen->renderer = create_renderer(screen, err);
        if (screen->renderer && !screen->unseen) {
            sp_renderer_compile_ahead(screen->renderer);
        }
    }
    if (screen->renderer) {
        sp_renderer_set_scale(screen->renderer, sp_game_render_scale(screen->game));
    }
    return screen->renderer != NULL;
}

static bool draw(sp_screen *screen, double alpha, sp_error *err)
{
    SP_PROFILE_SCOPE(&screen->game->profiler, "draw");
    if (!screen->unseen) {
        sp_window_size(screen->window, &screen->width, &screen->height);
    }
    screen->lines.count = 0;
    if (screen->game->screen_desc.shows_physics) {
        sp_features_debug_lines(screen->game->world, &screen->lines);
        alpha = 1; // The lines are of the last tick, and what they outline must not lag behind them.
    }
    alpha = sp_simulation_of(screen->game->world)->stands_still ? 1 : alpha;
    sp_view view = sp_view_blend(screen->game->world, alpha);
    sp_overlays overlays = screen->game->screen_desc.overlays | screen->game->screen_desc.host_overlays;
    if (overlays) {
        sp_vec3 focus = sp_overlay_focus(screen->game->world, view.position, view.rotation);
        sp_overlay_lines(screen->game->world, overlays, focus, &screen->lines);
    }
    return sp_renderer_draw(screen->renderer, screen->game->world, &view, alpha, screen->width, screen->height, err);
}

bool sp_screen_show(sp_screen *screen, double alpha, sp_error *err)
{
    if (!follow_preferences(screen, err)) {
        return false;
    }
    sp_renderer_wait_for_images(screen->renderer, screen->unseen);
    if (!draw(screen, alpha, err)) {
        return false;
    }
    if (!screen->unseen) {
        SP_PROFILE_SCOPE(&screen->game->profiler, "present");
        sp_renderer_present(screen->renderer, screen->width, screen->height);
        sp_window_swap(screen->window);
    }
    return true;
}

bool sp_game_screenshot(sp_game *game, const char *path, sp_error *err)
{
    sp_features_refresh(game->world);
    sp_screen *screen = sp_game_screen(game, err);
    if (!screen || !follow_preferences(screen, err)) {
        return false;
    }
    sp_renderer_wait_for_images(screen->renderer, true);
    if (!draw(screen, 1, err)) {
        return false;
    }
    sp_image picture = sp_renderer_read(screen->renderer);
    bool ok = sp_image_save_png(path, &picture, err);
    sp_image_deinit(&picture);
    return ok;
}
