/// The file that `play --stats` writes.
#pragma once

#include "app/loop.h"

bool sp_stats_save(const sp_loop *loop, double seconds, const char *path, sp_error *err);
