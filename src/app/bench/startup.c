// Launches `sprawl play`, or `sprawl edit`, on an empty scene, `count` times. A sample runs from launch to exit, which
// is the first frame and the shutting down besides.
#include "app/bench/bench.h"

#include "core/file.h"
#include "core/memory.h"
#include "core/path.h"
#include "core/process.h"
#include "platform/window.h"

#include <string.h>

static bool time_launches(sp_bench *bench, const char *const *words, sp_error *err)
{
    double cpu_seconds = 0;
    double peak_memory_mb = 0;
    for (size_t i = 0; i < bench->count; i++) {
        sp_process_result result;
        sp_bench_begin(bench);
        if (!sp_process_run(words, &result, err)) {
            return false;
        }
        sp_bench_end(bench);
        if (result.status != 0) {
            return sp_fail(err, SP_ERR_UNSUPPORTED, "'sprawl %s' ended with status %d", words[1], result.status);
        }
        cpu_seconds += result.cpu_seconds;
        peak_memory_mb = fmax(peak_memory_mb, result.peak_memory_mb);
    }
    sp_bench_note(bench, "cpu_ms", 1000 * cpu_seconds / (double)bench->count);
    sp_bench_note(bench, "peak_rss_mb", peak_memory_mb);
    sp_bench_note(bench, "windows", sp_display_exists() ? (double)bench->count : 0);
    return true;
}

static bool time_command(sp_bench *bench, const char *program, const char *scene, bool edits, sp_error *err)
{
    const char *editor[] = {program, "edit", scene, "--size", "1280x720", "--one-frame", NULL};
    const char *shown[] = {program, "play", scene, "--ticks", "0", NULL};
    const char *unseen[] = {program, "play", scene, "--ticks", "0", "--headless", "--screenshot", "/dev/null", NULL};
    return time_launches(bench, edits ? editor : sp_display_exists() ? shown : unseen, err);
}

static bool launch_on_empty_scene(sp_bench *bench, bool edits, sp_error *err)
{
    static const char empty_scene[] = "{\"entities\": []}";
    char *folder = sp_folder_create_temporary(err);
    if (!folder) {
        return false;
    }
    char *scene = sp_path_join(folder, "empty.json");
    char *program = sp_process_own_path();
    bool ok =
        sp_file_write(scene, empty_scene, strlen(empty_scene), err) && time_command(bench, program, scene, edits, err);
    sp_file_remove_tree(folder);
    free(program);
    free(scene);
    free(folder);
    return ok;
}

bool sp_bench_startup(sp_bench *bench, sp_error *err)
{
    return launch_on_empty_scene(bench, false, err);
}

bool sp_bench_editor(sp_bench *bench, sp_error *err)
{
    return launch_on_empty_scene(bench, true, err);
}
