// Engine Stats: counts, and the profiler's zones over the last half second.
#include "editor/panels.h"

#include "built/works.h"
#include "core/system.h"
#include "game/overlay/census.h"
#include "stream/stream.h"

static const double seconds_between_samples = 0.5;
static const double row_height = 20;

typedef struct zone_row {
    char name[48];
    int depth;
    double ms_per_call, share; ///< The share is of the real time.
    double calls_per_second;
} zone_row;

typedef struct stats {
    const sp_profiler *profiler; ///< That `before` is of; only compared.
    SP_ARRAY(sp_zone) before;
    double sampled_at;
    SP_ARRAY(zone_row) rows;
    bool is_seen;
} stats;

static void add_rows(stats *s, const sp_profiler *profiler, size_t parent, int depth, double seconds)
{
    for (size_t i = parent; i < profiler->zones.count; i++) {
        const sp_zone *now = &profiler->zones.items[i];
        sp_zone before =
            i < s->before.count && s->before.items[i].calls <= now->calls ? s->before.items[i] : (sp_zone){0};
        double calls = (double)(now->calls - before.calls);
        if (now->parent == parent && calls > 0) {
            double spent = now->total_seconds - before.total_seconds;
            zone_row row = {.depth = depth, 1000 * spent / calls, spent / seconds, calls / seconds};
            snprintf(row.name, sizeof row.name, "%s", now->name);
            sp_array_push(&s->rows, row);
            add_rows(s, profiler, i + 1, depth + 1, seconds);
        }
    }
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
    s->before.count = 0;
    SP_EACH (const sp_zone, zone, &profiler->zones) {
        sp_array_push(&s->before, *zone);
    }
    if (s->is_seen) {
        sp_editor_wake(editor, 0);
    }
    s->is_seen = false;
}

static void draw_figure(sp_editor *editor, const char *name, double figure, const char *unit)
{
    sp_vec2 at = sp_gui_pen();
    const char *text =
        sp_editor_format(editor, "%.*f%s", figure == floor(figure) || figure > 100 ? 0 : 1, figure, unit);
    sp_gui_draw_text((sp_vec2){at.x + sp_gui_room().x - sp_gui_text_width(text), at.y}, sp_gui_color(SP_TONE_TEXT),
                     text, 0);
    sp_gui_text(SP_TONE_DIM, name);
}

static void draw_streaming(sp_editor *editor, const sp_world *world)
{
    const double megabyte = 1 << 20;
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
    bool is_shown[SP_CENSUS_ROWS] = {false};
    bool shows_any = false;
    for (size_t i = 0; i < SP_CENSUS_ROWS; i++) {
        for (size_t other = 0; other < SP_CENSUS_ROWS; other++) {
            is_shown[i] |= census.rows[other].count > 0 && sp_same_name(census.rows[other].group, census.rows[i].group);
        }
        shows_any |= is_shown[i];
    }
    if (!shows_any || !sp_gui_begin_area("tiers", (sp_vec2){230, 0}, SP_AREA_PADDED)) {
        return;
    }
    for (size_t i = 0; i < SP_CENSUS_ROWS; i++) {
        if (is_shown[i]) {
            draw_figure(editor, census.rows[i].title, census.rows[i].count, "");
        }
    }
    sp_gui_end_area();
    sp_gui_same_line();
}

static void draw_counts(sp_editor *editor, const stats *s)
{
    sp_document *document = editor->document;
    const sp_world *world = sp_document_shown(document).world;
    SP_EACH (const zone_row, row, &s->rows) {
        if (row->depth == 0 && sp_same_name(row->name, "draw")) {
            draw_figure(editor, "Frames a second", row->calls_per_second, "");
            draw_figure(editor, "Frame time", row->ms_per_call, " ms");
        }
    }
    draw_figure(editor, "Entities", (double)sp_world_entity_count(world), "");
    draw_figure(editor, "Tick", sp_simulation_of(world)->tick, "");
    sp_game_easel easel;
    if (document->host.easel(document->play ? document->play : document->game, &easel, NULL)) {
        sp_render_stats frame = sp_renderer_stats(easel.renderer);
        draw_figure(editor, "Meshes drawn", frame.drawn, "");
        draw_figure(editor, "Draw calls", frame.draw_calls, "");
        draw_figure(editor, "Triangles", frame.triangles, "");
        draw_figure(editor, "Quads", frame.quads, "");
        draw_figure(editor, "Lights", frame.lights, "");
    }
    draw_figure(editor, "Steps to undo", (double)document->steps_done, "");
    draw_figure(editor, "Peak memory", sp_process_peak_memory_mb(), " MB");
}

static void draw_zones(sp_editor *editor, const stats *s)
{
    double bar_room = fmax(sp_gui_room().x - 340, 20);
    size_t first = 0;
    size_t end = 0;
    sp_vec2 top = sp_gui_rows(s->rows.count, row_height, &first, &end);
    for (size_t i = first; i < end; i++) {
        const zone_row *row = &s->rows.items[i];
        double y = top.y + row_height * (double)i;
        const char *time = sp_editor_format(editor, "%.3f ms", row->ms_per_call);
        const char *share = sp_editor_format(editor, "%.0f%%", 100 * row->share);
        sp_gui_draw_text((sp_vec2){top.x + 14 * row->depth, y}, sp_gui_color(SP_TONE_TEXT), row->name,
                         180 - 14 * row->depth);
        sp_gui_draw_text((sp_vec2){top.x + 270 - sp_gui_text_width(time), y}, sp_gui_color(SP_TONE_TEXT), time, 0);
        sp_gui_draw_text((sp_vec2){top.x + 320 - sp_gui_text_width(share), y}, sp_gui_color(SP_TONE_DIM), share, 0);
        sp_gui_draw_box((sp_gui_box){{top.x + 330, y + 4}, {top.x + 331 + bar_room * fmin(row->share, 1), y + 13}},
                        sp_gui_color(row->depth == 0 ? SP_TONE_ACCENT : SP_TONE_Z), 2, 0);
    }
}

static void draw(sp_editor *editor, void *state)
{
    stats *s = state;
    s->is_seen = true;
    if (sp_gui_begin_area("counts", (sp_vec2){230, 0}, SP_AREA_PADDED)) {
        draw_counts(editor, s);
        sp_gui_end_area();
    }
    sp_gui_same_line();
    const sp_world *world = sp_document_shown(editor->document).world;
    draw_tiers(editor, world);
    if (sp_works_exist(world) && sp_gui_begin_area("streaming", (sp_vec2){260, 0}, SP_AREA_PADDED)) {
        draw_streaming(editor, world);
        sp_gui_end_area();
        sp_gui_same_line();
    }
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
