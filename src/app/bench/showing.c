#include "app/bench/showing.h"

#include "app/features.h"
#include "formats/images/image_file.h"

bool sp_showing_init(sp_showing *showing, const char *title, sp_error *err)
{
    sp_features_register(&showing->registry);
    showing->world = sp_world_create(&showing->registry);
    sp_window_desc desc = {.title = title, .width = SP_SHOWING_WIDTH, .height = SP_SHOWING_HEIGHT};
    showing->window = sp_display_exists() ? sp_window_create(&desc, NULL) : NULL;
    showing->is_seen = showing->window != NULL;
    if (!showing->is_seen) {
        desc.unseen = true;
        showing->window = sp_window_create(&desc, err);
    }
    return showing->window && sp_showing_use_quality(showing, SP_QUALITY_LOW, err);
}

void sp_showing_deinit(sp_showing *showing)
{
    sp_renderer_destroy(showing->renderer);
    sp_world_destroy(showing->world);
    sp_registry_deinit(&showing->registry);
    sp_window_destroy(showing->window);
}

bool sp_showing_use_quality(sp_showing *showing, sp_quality quality, sp_error *err)
{
    sp_renderer_destroy(showing->renderer);
    showing->renderer = sp_renderer_create(&(sp_renderer_desc){.quality = quality, .max_lights = -1}, err);
    if (showing->renderer) {
        sp_renderer_compile_ahead(showing->renderer);
    }
    return showing->renderer != NULL;
}

bool sp_showing_play_frame(sp_showing *showing, sp_error *err)
{
    sp_input idle = {0};
    sp_features_step(showing->world, (sp_tick){.dt = SP_TICK_SECONDS, .input = &idle, .previous_input = &idle});
    sp_view view = sp_view_blend(showing->world, 1);
    if (!sp_renderer_draw(showing->renderer, showing->world, &view, 1, SP_SHOWING_WIDTH, SP_SHOWING_HEIGHT, err)) {
        return false;
    }
    if (showing->is_seen) {
        sp_renderer_present(showing->renderer, SP_SHOWING_WIDTH, SP_SHOWING_HEIGHT);
        sp_window_swap(showing->window);
    }
    sp_renderer_finish(showing->renderer);
    return true;
}

bool sp_showing_report(const sp_showing *showing, sp_bench *bench, sp_error *err)
{
    sp_bench_note(bench, "shown", showing->is_seen);
    if (!bench->screenshot) {
        return true;
    }
    sp_image image = sp_renderer_read(showing->renderer);
    bool ok = sp_image_save_png(bench->screenshot, &image, err);
    sp_image_deinit(&image);
    return ok;
}
