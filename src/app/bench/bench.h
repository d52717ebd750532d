/// What a benchmark workload is given, and the workloads. docs/performance.md defines each.
#pragma once

#include "core/array.h"
#include "core/error.h"
#include "reflect/value.h"

typedef struct sp_bench {
    size_t count;           ///< The size of the workload.
    const char *screenshot; ///< Where a workload that draws saves its last frame; or NULL.

    sp_arena arena;
    sp_value notes;
    SP_ARRAY(double) samples_ms;
    double cpu_ms;
    double started, cpu_started;
} sp_bench;

/// Bracket one timed sample: a frame, a tick or a whole round.
void sp_bench_begin(sp_bench *bench);
void sp_bench_end(sp_bench *bench);

/// Adds one of the workload's own figures, which show that the work was done, to its result.
void sp_bench_note(sp_bench *bench, const char *name, double figure);

/// The line to print. A note takes the place of a standard figure of the same name.
sp_value sp_bench_result(sp_bench *bench, const char *name);
void sp_bench_deinit(sp_bench *bench);

bool sp_bench_animation(sp_bench *bench, sp_error *err);
bool sp_bench_busiest(sp_bench *bench, sp_error *err);
bool sp_bench_crowd(sp_bench *bench, sp_error *err);
bool sp_bench_demo(sp_bench *bench, sp_error *err);
bool sp_bench_ecs(sp_bench *bench, sp_error *err);
bool sp_bench_editor(sp_bench *bench, sp_error *err);
bool sp_bench_city(sp_bench *bench, sp_error *err);
bool sp_bench_population(sp_bench *bench, sp_error *err);
bool sp_bench_sceneload(sp_bench *bench, sp_error *err);
bool sp_bench_scripts(sp_bench *bench, sp_error *err);
bool sp_bench_sprites(sp_bench *bench, sp_error *err);
bool sp_bench_startup(sp_bench *bench, sp_error *err);
bool sp_bench_streaming(sp_bench *bench, sp_error *err);
bool sp_bench_traffic(sp_bench *bench, sp_error *err);
bool sp_bench_vehicles(sp_bench *bench, sp_error *err);
