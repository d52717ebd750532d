/// A profiler's laps as a Chrome trace, which Perfetto and chrome://tracing open.
#pragma once

#include "core/error.h"
#include "core/profiler.h"

bool sp_trace_save(const sp_profiler *profiler, const char *path, sp_error *err);
