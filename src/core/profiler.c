#include "core/profiler.h"

#include "core/system.h"

#include <string.h>

static size_t find_or_add_zone(sp_profiler *profiler, const char *name)
{
    for (size_t i = profiler->open; i < profiler->zones.count; i++) {
        const sp_zone *zone = &profiler->zones.items[i];
        if (zone->parent == profiler->open && (zone->name == name || strcmp(zone->name, name) == 0)) {
            return i;
        }
    }
    sp_array_push(&profiler->zones, (sp_zone){.name = name, .parent = profiler->open});
    return profiler->zones.count - 1;
}

sp_scope sp_scope_begin(sp_profiler *profiler, const char *name)
{
    if (!profiler) {
        return (sp_scope){0};
    }
    profiler->open = find_or_add_zone(profiler, name) + 1;
    return (sp_scope){profiler, sp_time_now()};
}

static void add_lap(sp_profiler *profiler, sp_lap lap)
{
    if (profiler->laps.count == SP_MOST_LAPS) {
        sp_array_erase(&profiler->laps, 0, SP_MOST_LAPS / 2);
    }
    sp_array_push(&profiler->laps, lap);
}

void sp_scope_end(const sp_scope *scope)
{
    if (!scope->profiler) {
        return;
    }
    double seconds = sp_time_now() - scope->start;
    sp_zone *zone = &scope->profiler->zones.items[scope->profiler->open - 1];
    zone->calls++;
    zone->total_seconds += seconds;
    if (seconds > zone->longest_seconds) {
        zone->longest_seconds = seconds;
    }
    if (scope->profiler->traces) {
        add_lap(scope->profiler, (sp_lap){scope->profiler->open - 1, scope->start, seconds});
    }
    scope->profiler->open = zone->parent;
}

void sp_profiler_deinit(sp_profiler *profiler)
{
    sp_array_deinit(&profiler->zones);
    sp_array_deinit(&profiler->laps);
    profiler->open = 0;
}
