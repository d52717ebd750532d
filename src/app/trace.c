#include "app/trace.h"

#include "core/file.h"
#include "reflect/json.h"

#include <math.h>

static double earliest_start(const sp_profiler *profiler)
{
    double earliest = INFINITY;
    SP_EACH (const sp_lap, lap, &profiler->laps) {
        earliest = fmin(earliest, lap->start);
    }
    return earliest;
}

/// Written as text, since a tree of a million values would take many times the file's size.
bool sp_trace_save(const sp_profiler *profiler, const char *path, sp_error *err)
{
    double origin = earliest_start(profiler);
    sp_text text = {0};
    sp_text_append(&text, "{\"displayTimeUnit\": \"ms\", \"traceEvents\": [");
    SP_EACH (const sp_lap, lap, &profiler->laps) {
        sp_value name = sp_value_text(profiler->zones.items[lap->zone].name);
        sp_text_append(&text, lap == profiler->laps.items ? "\n{\"name\": " : ",\n{\"name\": ");
        sp_json_append_line(&text, &name);
        sp_text_printf(&text, ", \"ph\": \"X\", \"pid\": 1, \"tid\": 1, \"ts\": %.3f, \"dur\": %.3f}",
                       1e6 * (lap->start - origin), 1e6 * lap->seconds);
    }
    sp_text_append(&text, "\n]}\n");
    bool ok = sp_file_write(path, text.chars, text.length, err);
    sp_text_deinit(&text);
    return ok;
}
