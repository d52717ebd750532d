// Engine Stats: counts, and the profiler's zones over the last half second.
#include "editor/panels.h"

#include "built/works.h"
#include "core/system.h"
#include "game/mission/mission.h"
#include "game/overlay/census.h"
#include "game/traffic/traffic.h"
#include "game/wanted/wanted.h"
#include "stream/stream.h"

static const double seconds_between_samples = 0.5;
static const double row_height = 20;
static const double figure_width = 184;
static const double column_gap = 18;
static const double least_zones_width = 320;

typedef struct zone_row {
    char name[48];
    int depth;
    double ms_per_call, share; ///< The share is of the real time.
    double calls_per_second;
    size_t zone; ///< Its place in the profiler.
} zone_row;

typedef struct stats {
    const sp_profiler *profiler; ///< That `before` is of; only compared.
    SP_ARRAY(sp_zone) before;
    double sampled_at;
    SP_ARRAY(zone_row) rows;
    zone_row frames; ///< Of the last sample in which any were drawn.
    bool is_seen;
} stats;

static int compare_costs(const void *a, const void *b)
{
    const zone_row *first = a;
    const zone_row *second = b;
    return (first->share < second->share) - (first->share > second->share);
}

/// The costliest come first, each with its own parts under it.
static void add_rows(stats *s, const sp_profiler *profiler, size_t parent, int depth, double seconds)
{
    SP_ARRAY(zone_row) siblings = {0};
    for (size_t i = parent; i < profiler->zones.count; i++) {
        const sp_zone *now = &profiler->zones.items[i];
        sp_zone before =
            i < s->before.count && s->before.items[i].calls <= now->calls ? s->before.items[i] : (sp_zone){0};
        double calls = (double)(now->calls - before.calls);
        if (now->parent == parent && calls > 0) {
            double spent = now->total_seconds - before.total_seconds;
            zone_row row = {.depth = depth, 1000 * spent / calls, spent / seconds, calls / seconds, i};
            snprintf(row.name, sizeof row.name, "%s", now->name);
            sp_array_push(&siblings, row);
        }
    }
    if (siblings.items) {
        qsort(siblings.items, siblings.count, sizeof *siblings.items, compare_costs);
    }
    SP_EACH (const zone_row, row, &siblings) {
        sp_array_push(&s->rows, *row);
        add_rows(s, profiler, row->zone + 1, depth + 1, seconds);
    }
    sp_array_deinit(&siblings);
}

static bool has_moved_on(const stats *s, const sp_profiler *profiler)
{
    for (size_t i = 0; i < profiler->zones.count; i++) {
        if (i >= s->before.count || s->before.items[i].calls != profiler->zones.items[i].calls) {
            return true;
        }
    }
    return false;
}

/// While nothing runs, the last sample stays.
static void update(sp_editor *editor, void *state)
{
    stats *s = state;
    const sp_profiler *profiler = sp_document_shown(editor->document).profiler;
    double seconds = sp_time_now() - s->sampled_at;
    s->before.count = profiler == s->profiler ? s->before.count : 0;
    s->profiler = profiler;
    if (seconds < seconds_between_samples) {
        return;
    }
    s->sampled_at += seconds;
    if (!has_moved_on(s, profiler)) {
        return;
    }
    s->rows.count = 0;
    add_rows(s, profiler, 0, 0, seconds);
    SP_EACH (const zone_row, row, &s->rows) {
        s->frames = row->depth == 0 && sp_same_name(row->name, "draw") ? *row : s->frames;
    }
    s->before.count = 0;
    SP_EACH (const sp_zone, zone, &profiler->zones) {
        sp_array_push(&s->before, *zone);
    }
    if (s->is_seen) {
        sp_editor_wake(editor, 0);
    }
    s->is_seen = false;
}

static void draw_words(sp_editor *editor, const char *name, const char *text)
{
    sp_vec2 at = sp_gui_pen();
    double width = fmin(sp_gui_text_width(text), figure_width - sp_gui_text_width(name) - 10);
    sp_gui_draw_text((sp_vec2){at.x + figure_width - width, at.y}, sp_gui_color(SP_TONE_TEXT), text, width);
    sp_gui_draw_text(at, sp_gui_color(SP_TONE_DIM), name, 0);
    sp_gui_space((sp_vec2){figure_width, row_height});
    sp_gui_name_item(sp_editor_format(editor, "%s: %s", name, text));
    sp_gui_set_pen((sp_vec2){at.x, at.y + row_height});
}

static void draw_figure(sp_editor *editor, const char *name, double figure, const char *unit)
{
    draw_words(editor, name,
               sp_editor_format(editor, "%.*f%s", figure == floor(figure) || figure > 100 ? 0 : 1, figure, unit));
}

static void draw_game(sp_editor *editor, const sp_world *world)
{
    const sp_missions *missions = sp_missions_of(world);
    const sp_wanted *wanted = sp_wanted_of(world);
    sp_traffic_stats cars = sp_traffic_stats_of(world);
    draw_words(editor, "Mission", sp_is_empty(missions->active) ? "None" : missions->active);
    if (!sp_is_empty(missions->active)) {
        draw_words(editor, "Stage", sp_or_empty(missions->checkpoint.name));
        draw_words(editor, "Objective", sp_or_empty(missions->objective));
    }
    draw_words(editor, "Passed, failed",
               sp_editor_format(editor, "%zu, %zu", missions->completed.count, missions->failed.count));
    draw_figure(editor, "Wanted level", wanted->stars, sp_editor_format(editor, " of %d", wanted->most_stars));
    draw_figure(editor, "Wanted points", round(wanted->points), "");
    draw_figure(editor, "Active traffic", cars.physical + cars.riding, " cars");
}

static void draw_streaming(sp_editor *editor, const sp_world *world)
{
    const double megabyte = 1 << 20;
    if (!sp_works_exist(world)) {
        draw_words(editor, "Streaming", "None");
        return;
    }
    sp_stream_stats cells = sp_stream_stats_of(world);
    sp_works_stats works = sp_works_stats_of(world);
    draw_figure(editor, "Cells loaded", cells.loaded, sp_editor_format(editor, " of %d", cells.cells));
    draw_figure(editor, "Cells on their way", cells.under_way, "");
    draw_figure(editor, "Cells' memory", round((double)cells.bytes / megabyte),
                sp_editor_format(editor, " of %.0f MB", (double)cells.budget / megabyte));
    draw_figure(editor, "Changed cells away", cells.changed, "");
    draw_figure(editor, "Skyline meshes", cells.skylines, "");
    draw_figure(editor, "Dormant bodies", cells.dormant_bodies, "");
    draw_figure(editor, "Sites built", works.standing, sp_editor_format(editor, " of %d", works.sites));
    draw_figure(editor, "Sites being built", works.under_way, "");
    draw_figure(editor, "Sites' meshes", (double)works.bytes / megabyte, " MB");
}

/// Only the groups that the scene has any of; nothing, if it has none.
static void draw_tiers(sp_editor *editor, const sp_world *world)
{
    sp_census census = sp_census_of(world);
    for (size_t i = 0; i < SP_CENSUS_ROWS; i++) {
        bool is_shown = false;
        for (size_t other = 0; other < SP_CENSUS_ROWS; other++) {
            is_shown |= census.rows[other].count > 0 && sp_same_name(census.rows[other].group, census.rows[i].group);
        }
        if (is_shown) {
            draw_figure(editor, census.rows[i].title, census.rows[i].count, "");
        }
    }
}

static void draw_pace(sp_editor *editor, const sp_world *world)
{
    const stats *s = sp_editor_state(editor, &sp_stats_panel);
    zone_row frames = s->frames;
    if (editor->document->play && !editor->document->is_paused && frames.calls_per_second > 0) {
        draw_figure(editor, "Frames a second", frames.calls_per_second, "");
        draw_figure(editor, "Frame time", 1000 / frames.calls_per_second, " ms");
    } else { // The picture is drawn only as it changes, so it has no pace.
        draw_words(editor, "Frames a second", "Idle");
        draw_words(editor, "Frame time", "Idle");
    }
    draw_figure(editor, "Drawing time", frames.ms_per_call, " ms");
    draw_figure(editor, "Entities", (double)sp_world_entity_count(world), "");
    draw_figure(editor, "Tick", sp_simulation_of(world)->tick, "");
    draw_figure(editor, "Steps to undo", (double)editor->document->steps_done, "");
    draw_figure(editor, "Peak memory", sp_process_peak_memory_mb(), " MB");
}

static void draw_drawing(sp_editor *editor, const sp_world *world)
{
    (void)world;
    const sp_document *document = editor->document;
    sp_game_easel easel;
    if (document->host.easel(document->play ? document->play : document->game, &easel, NULL)) {
        sp_render_stats frame = sp_renderer_stats(easel.renderer);
        draw_figure(editor, "Meshes drawn", frame.drawn, "");
        draw_figure(editor, "Draw calls", frame.draw_calls, "");
        draw_figure(editor, "Triangles", frame.triangles, "");
        draw_figure(editor, "Quads", frame.quads, "");
        draw_figure(editor, "Lights", frame.lights, "");
    }
}

/// Each group goes under the shortest column so far.
static void draw_figures(sp_editor *editor)
{
    static void (*const groups[])(sp_editor * editor, const sp_world *world) = {draw_pace, draw_game, draw_streaming,
                                                                                draw_drawing, draw_tiers};
    sp_vec2 corner = sp_gui_pen();
    double heights[SP_COUNT(groups)] = {0};
    size_t columns = (size_t)fmax((sp_gui_room().x + column_gap) / (figure_width + column_gap), 1);
    for (size_t i = 0; i < SP_COUNT(groups); i++) {
        size_t column = 0;
        for (size_t other = 1; other < columns && other < SP_COUNT(heights); other++) {
            column = heights[other] < heights[column] ? other : column;
        }
        sp_gui_set_pen((sp_vec2){corner.x + (double)column * (figure_width + column_gap), corner.y + heights[column]});
        groups[i](editor, sp_document_shown(editor->document).world);
        heights[column] = sp_gui_pen().y - corner.y + row_height / 2;
    }
}

static void draw_zones(sp_editor *editor, const stats *s)
{
    double bar_room = fmax(sp_gui_room().x - 280, 10);
    size_t first = 0;
    size_t end = 0;
    sp_vec2 top = sp_gui_rows(s->rows.count, row_height, &first, &end);
    for (size_t i = first; i < end; i++) {
        const zone_row *row = &s->rows.items[i];
        double y = top.y + row_height * (double)i;
        const char *time = sp_editor_format(editor, "%.3f ms", row->ms_per_call);
        const char *share = sp_editor_format(editor, "%.0f%%", 100 * row->share);
        sp_gui_draw_text((sp_vec2){top.x + 14 * row->depth, y}, sp_gui_color(SP_TONE_TEXT), row->name,
                         140 - 14 * row->depth);
        sp_gui_draw_text((sp_vec2){top.x + 220 - sp_gui_text_width(time), y}, sp_gui_color(SP_TONE_TEXT), time, 0);
        sp_gui_draw_text((sp_vec2){top.x + 265 - sp_gui_text_width(share), y}, sp_gui_color(SP_TONE_DIM), share, 0);
        sp_gui_draw_box((sp_gui_box){{top.x + 272, y + 4}, {top.x + 273 + bar_room * fmin(row->share, 1), y + 13}},
                        sp_gui_color(row->depth == 0 ? SP_TONE_ACCENT : SP_TONE_Z), 2, 0);
    }
}

static void draw(sp_editor *editor, void *state)
{
    stats *s = state;
    s->is_seen = true;
    double columns = sp_clamp(floor((sp_gui_room().x - least_zones_width) / (figure_width + column_gap)), 1, 5);
    if (sp_gui_begin_area("figures", (sp_vec2){columns * (figure_width + column_gap) + 20, 0}, SP_AREA_PADDED)) {
        draw_figures(editor);
        sp_gui_end_area();
    }
    sp_gui_same_line_after(0);
    if (sp_gui_begin_area("zones", (sp_vec2){0}, SP_AREA_PADDED)) {
        draw_zones(editor, s);
        sp_gui_end_area();
    }
}

static void deinit(sp_editor *editor, void *state)
{
    (void)editor;
    stats *s = state;
    sp_array_deinit(&s->before);
    sp_array_deinit(&s->rows);
}

const sp_panel sp_stats_panel = {
    "Engine Stats",   SP_ICON_CHART, SP_DOCK_BOTTOM,   .state.size = sizeof(stats),
    .deinit = deinit, .draw = draw,  .update = update,
};
