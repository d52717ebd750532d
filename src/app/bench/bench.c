#include "app/bench/bench.h"

#include "core/rounding.h"
#include "core/sorting.h"
#include "core/system.h"

#include <stdlib.h>

void sp_bench_begin(sp_bench *bench)
{
    bench->cpu_started = sp_process_cpu_seconds();
    bench->started = sp_time_now();
}

void sp_bench_end(sp_bench *bench)
{
    sp_array_push(&bench->samples_ms, 1000 * (sp_time_now() - bench->started));
    bench->cpu_ms += 1000 * (sp_process_cpu_seconds() - bench->cpu_started);
}

void sp_bench_note(sp_bench *bench, const char *name, double figure)
{
    sp_value_append(&bench->arena, &bench->notes, sp_arena_strdup(&bench->arena, name),
                    sp_value_number(sp_round_to(figure, 1000)));
}

static void add_figure(sp_bench *bench, sp_value *result, const char *name, double figure)
{
    const sp_value *note = sp_value_find(&bench->notes, name);
    sp_value_append(&bench->arena, result, name, note ? *note : sp_value_number(sp_round_to(figure, 1000)));
}

sp_value sp_bench_result(sp_bench *bench, const char *name)
{
    double *samples = bench->samples_ms.items;
    size_t count = bench->samples_ms.count;
    qsort(samples, count, sizeof *samples, sp_compare_doubles);
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        total += samples[i];
    }
    sp_value result = SP_EMPTY_TABLE;
    sp_value_append(&bench->arena, &result, "name", sp_value_text(name));
    add_figure(bench, &result, "count", (double)bench->count);
    add_figure(bench, &result, "mean_ms", total / (double)count);
    add_figure(bench, &result, "p99_ms", samples[(count * 99 + 99) / 100 - 1]);
    add_figure(bench, &result, "cpu_ms", bench->cpu_ms / (double)count);
    add_figure(bench, &result, "peak_rss_mb", sp_process_peak_memory_mb());
    add_figure(bench, &result, "samples", (double)count);
    sp_value_merge(&bench->arena, &result, &bench->notes);
    return result;
}

void sp_bench_deinit(sp_bench *bench)
{
    sp_array_deinit(&bench->samples_ms);
    sp_arena_deinit(&bench->arena);
}
