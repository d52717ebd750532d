/// What the workloads that draw share: a world, and a window that is seen if there is a display.
#pragma once

#include "app/bench/bench.h"
#include "platform/window.h"
#include "render/renderer.h"

enum {
    SP_SHOWING_WIDTH = 1280,
    SP_SHOWING_HEIGHT = 720,
};

typedef struct sp_showing {
    sp_registry registry;
    sp_world *world;
    sp_window *window;
    bool is_seen;
    sp_renderer *renderer;
} sp_showing;

/// Starts a zeroed one with an empty world, at low quality. It must be deinited even if this fails.
bool sp_showing_init(sp_showing *showing, const char *title, sp_error *err);
void sp_showing_deinit(sp_showing *showing);

bool sp_showing_use_quality(sp_showing *showing, sp_quality quality, sp_error *err);

/// Runs a tick, draws it, shows it, and waits until that is finished.
bool sp_showing_play_frame(sp_showing *showing, sp_error *err);

/// Notes whether it was seen, and saves the last frame if that was asked for.
bool sp_showing_report(const sp_showing *showing, sp_bench *bench, sp_error *err);
