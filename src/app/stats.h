/// The file that `play --stats` writes.
#pragma once

#include "app/loop.h"

/// `screen` is NULL if nothing was drawn.
bool sp_stats_save(const sp_loop *loop, const sp_screen *screen, double seconds, const char *path, sp_error *err);
