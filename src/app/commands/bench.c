#include "app/command.h"

#include "app/bench/bench.h"
#include "core/system.h"
#include "reflect/json.h"

#include "platform/window.h"
#include <stdio.h>
#include <string.h>

typedef struct bench_options {
    int count;
    char *screenshot;
} bench_options;

static const sp_field option_fields[] = {
    SP_FIELD(bench_options, count, "count", .doc = "The size of the workload, in place of its usual one.",
             SP_RANGE(1, 20000000)),
    SP_FIELD(bench_options, screenshot, "screenshot", .unit = "F.png", .doc = "Save the last frame of one that draws."),
};

static const sp_type options_type = SP_TYPE(bench_options, "bench", option_fields, .doc = "");

/// Those that use least memory come first, since a process has only one peak.
static const struct workload {
    const char *name;
    size_t count, max_count;
    bool (*run)(sp_bench *bench, sp_error *err);
} workloads[] = {
    {"startup", 5, 1000, sp_bench_startup},
    {"crowd", 5000, 200000, sp_bench_crowd},
    {"editor", 5, 1000, sp_bench_editor},
    {"vehicles", 200, 100000, sp_bench_vehicles},
    {"traffic", 10000, 200000, sp_bench_traffic},
    {"streaming", 200000, 1000000, sp_bench_streaming},
    {"population", 1000000, 5000000, sp_bench_population},
    {"animation", 1000, 1000000, sp_bench_animation},
    {"scripts", 10000, 1000000, sp_bench_scripts},
    {"sprites", 100000, 2000000, sp_bench_sprites},
    {"sceneload", 20000, 1000000, sp_bench_sceneload},
    {"ecs", 1000000, 20000000, sp_bench_ecs},
    {"city", 20000, 1000000, sp_bench_city},
    {"demo", 450, 100000, sp_bench_demo},
    {"busiest", 450, 100000, sp_bench_busiest},
};

static bool run_workload(const struct workload *workload, const bench_options *options, sp_error *err)
{
    sp_bench bench = {
        .count = options->count > 0 ? (size_t)options->count : workload->count,
        .screenshot = options->screenshot,
        .notes = SP_EMPTY_TABLE,
    };
    if (bench.count > workload->max_count) {
        return sp_fail(err, SP_ERR_LIMIT, "the count of %s can be %zu at most", workload->name, workload->max_count);
    }
    bool ok = workload->run(&bench, err);
    if (ok) {
        sp_value result = sp_bench_result(&bench, workload->name);
        sp_text line = {0};
        sp_json_append_line(&line, &result);
        printf("%s\n", line.chars);
        fflush(stdout);
        sp_text_deinit(&line);
    }
    sp_bench_deinit(&bench);
    return ok;
}

static sp_exit run(const sp_arguments *arguments)
{
    const char *name = arguments->operands[0];
    bool found = false;
    for (size_t i = 0; i < SP_COUNT(workloads); i++) {
        bool needs_display = workloads[i].run == sp_bench_editor && !sp_display_exists();
        if (name ? strcmp(name, workloads[i].name) != 0 : needs_display) {
            continue;
        }
        found = true;
        sp_error err;
        if (!run_workload(&workloads[i], arguments->options, &err)) {
            return sp_command_fail(&err);
        }
    }
    if (!found) {
        fprintf(stderr, "sprawl bench: there is no workload \"%s\"; there are", name);
        for (size_t i = 0; i < SP_COUNT(workloads); i++) {
            fprintf(stderr, " %s%s", workloads[i].name, i + 1 < SP_COUNT(workloads) ? "," : "\n");
        }
    }
    return found ? SP_EXIT_DONE : SP_EXIT_USAGE;
}

const sp_command sp_bench_command = {
    .name = "bench",
    .summary = "Times a workload, or all of them, and prints one JSON line for each.",
    .details = "NAME is startup, editor, vehicles, traffic, crowd, population, scripts, sceneload, streaming,\n"
               "animation, ecs, sprites, city, demo or busiest.",
    .operands = {"[NAME]"},
    .options = &options_type,
    .run = run,
};
