// Choosing which cells are loaded.
#include "stream/cells.h"

#include "built/presence.h"
#include "built/works.h"
#include "ecs/worlds.h"
#include "physics/body.h"
#include "scene/placement.h"
#include "stream/rest.h"

#define SECONDS_AHEAD 2.0

/// A cell stays until it is this much further off than the load distance, so that none goes back and forth.
#define LINGERING 1.2

enum {
    BYTES_PER_ENTITY = 1500, ///< With its body and what the renderer has of it.
};

static void need_cells_around(sp_cells *cells, sp_vec3 body, double reach)
{
    sp_square first = sp_square_at((sp_vec3){body.x - reach, 0, body.z - reach}, cells->size);
    sp_square last = sp_square_at((sp_vec3){body.x + reach, 0, body.z + reach}, cells->size);
    for (int x = first.x; x <= last.x; x++) {
        for (int z = first.z; z <= last.z; z++) {
            sp_cell *cell = sp_cells_find(cells, (sp_square){x, z});
            if (!cell || cell->is_needed) {
                continue;
            }
            cell->is_needed = true;
            sp_array_push(&cells->needed, (size_t)(cell - cells->all.items));
            if (cell->phase == SP_CELL_AWAY) {
                sp_arrivals_ask(cells, cell);
            }
        }
    }
}

/// An editor's bodies do not fall.
static void find_needed_cells(sp_world *world, sp_cells *cells)
{
    SP_EACH (const size_t, place, &cells->needed) {
        cells->all.items[*place].is_needed = false;
    }
    cells->needed.count = 0;
    if (cells->is_edited) {
        return;
    }
    sp_placement_update(world, NULL);
    sp_presence_update(world);
    double reach = sp_stream_settings_of(world)->overhang + SP_BODY_REACH;
    for (sp_query q = sp_presence_bodies(world); sp_query_next(&q);) {
        need_cells_around(cells, sp_transform_world_position(world, q.entity), reach);
    }
}

/// One cell a survey, in turn. A cell's count never goes down, or one at the budget's edge would come and go.
static void measure_next_cell(const sp_world *world, sp_cells *cells)
{
    for (size_t tried = 0; tried < cells->all.count; tried++) {
        cells->measured = (cells->measured + 1) % cells->all.count;
        sp_cell *cell = &cells->all.items[cells->measured];
        const sp_cell_account *account = cell->phase == SP_CELL_PRESENT ? sp_ledger_find(world, cell->square) : NULL;
        if (!account) {
            continue;
        }
        size_t bytes = 0;
        SP_EACH (const sp_id, id, &account->taken) {
            sp_entity root = sp_node_find(world, *id);
            for (sp_entity at = root; !sp_entity_is_null(at); at = sp_node_next(world, root, at)) {
                bytes += BYTES_PER_ENTITY + sp_site_bytes(world, at);
            }
        }
        cell->bytes = bytes > cell->bytes ? bytes : cell->bytes;
        return;
    }
}

typedef struct candidate {
    size_t place;
    double distance;
} candidate;

typedef SP_ARRAY(candidate) candidates;

static int compare_near_to_far(const void *left, const void *right)
{
    const candidate *a = left;
    const candidate *b = right;
    if (a->distance != b->distance) {
        return a->distance < b->distance ? -1 : 1;
    }
    return (a->place > b->place) - (a->place < b->place);
}

static sp_vec3 heading_of(const sp_cells *cells, double most)
{
    double seconds = (double)(cells->ticks - cells->surveyed_tick) * SP_TICK_SECONDS;
    sp_vec3 moved = sp_vec3_sub(cells->eye, cells->surveyed_eye);
    return seconds > 0 ? sp_vec3_limit(sp_vec3_scale(moved, SECONDS_AHEAD / seconds), most) : (sp_vec3){0, 0, 0};
}

/// Lists the cells that are near enough, with a distance below 0 for those that must stay, and sends away the rest.
static void list_candidates(const sp_world *world, sp_cells *cells, sp_pace pace, candidates *near)
{
    double reach = sp_stream_settings_of(world)->load_distance;
    sp_vec3 ahead = pace == SP_PACE_TICK ? sp_vec3_add(cells->eye, heading_of(cells, reach)) : cells->eye;
    for (size_t i = 0; i < cells->all.count; i++) {
        sp_cell *cell = &cells->all.items[i];
        double distance = sp_square_distance(cell->square, cells->size, cells->eye);
        if (distance < 2 * LINGERING * reach) {
            distance = sp_lesser(distance, sp_square_distance(cell->square, cells->size, ahead));
        }
        distance /= cell->phase == SP_CELL_AWAY ? 1 : LINGERING;
        if (cell->is_needed || distance <= reach) {
            sp_array_push(near, (candidate){i, cell->is_needed || distance == 0 ? -1 : distance});
        } else if (cell->phase != SP_CELL_AWAY) {
            sp_arrivals_cancel(cells, cell);
        }
    }
    if (near->count > 1) {
        qsort(near->items, near->count, sizeof(candidate), compare_near_to_far);
    }
}

static void choose_cells(const sp_world *world, sp_cells *cells, sp_pace pace)
{
    candidates near = {0};
    list_candidates(world, cells, pace, &near);
    double room = sp_stream_settings_of(world)->memory_budget_mb * (1 << 20);
    SP_EACH (const candidate, c, &near) {
        sp_cell *cell = &cells->all.items[c->place];
        room -= (double)cell->bytes;
        bool is_wanted = room >= 0 || c->distance < 0;
        if (is_wanted && cell->phase == SP_CELL_AWAY) {
            sp_arrivals_ask(cells, cell);
        } else if (!is_wanted && cell->phase != SP_CELL_AWAY) {
            sp_arrivals_cancel(cells, cell);
        }
    }
    sp_array_deinit(&near);
}

/// A tree may have been put, or have gone, where no cell has been yet.
static void open_occupied_cells(const sp_world *world, sp_cells *cells)
{
    for (sp_query q = SP_QUERY(world, &sp_streamed_component); sp_query_next(&q);) {
        sp_cells_open(cells, sp_cells_square_of(world, cells, q.entity));
    }
}

static void survey(sp_world *world, sp_cells *cells, sp_pace pace)
{
    measure_next_cell(world, cells);
    choose_cells(world, cells, pace);
    cells->awaits_skyline = false;
    sp_skylines_survey(world, cells, pace);
    sp_departures_survey(world, cells, pace);
    cells->surveyed_eye = cells->eye;
    cells->surveyed_tick = cells->ticks;
    cells->next_survey = cells->ticks + (uint64_t)lround(sp_stream_settings_of(world)->interval * SP_TICKS_PER_SECOND);
}

static void rest_far_bodies(sp_world *world, sp_cells *cells, sp_pace pace)
{
    sp_rest_far_bodies(world, &(sp_waking){cells->eye, &cells->held, cells->ticks, pace != SP_PACE_TICK});
    cells->body_count = sp_count(world, &sp_walker_component);
}

static size_t take_in_arrivals(sp_world *world, sp_cells *cells, sp_pace pace, size_t spent)
{
    size_t added = spent;
    for (size_t before = spent;; before = added) {
        sp_arrivals_apply(world, cells, pace, &added);
        if (added == before || pace == SP_PACE_TICK) {
            return added - spent;
        }
        rest_far_bodies(world, cells, pace);
        find_needed_cells(world, cells); // What has come awake may stand on other cells.
    }
}

static bool update(sp_world *world, sp_cells *cells, sp_pace pace)
{
    cells->has_begun = true;
    cells->eye = sp_presence_eye(world);
    bool surveys = pace != SP_PACE_TICK || cells->ticks >= cells->next_survey;
    if (surveys) {
        open_occupied_cells(world, cells);
    }
    // A character gets its body a tick after it has come.
    if (surveys || cells->body_count < sp_count(world, &sp_walker_component)) {
        rest_far_bodies(world, cells, pace);
    }
    find_needed_cells(world, cells);
    if (surveys) {
        survey(world, cells, pace);
    }
    // A survey is work enough for one tick, if there are others between.
    bool is_spent = surveys && pace == SP_PACE_TICK && cells->next_survey > cells->ticks + 2;
    size_t moved = take_in_arrivals(world, cells, pace, is_spent ? SP_ENTITIES_PER_TICK : 0);
    if (pace == SP_PACE_HURRY) {
        sp_skylines_survey(world, cells, pace);
        moved += sp_departures_apply(world, cells, SIZE_MAX);
    } else if (moved == 0 && !is_spent) {
        moved +=
            sp_departures_apply(world, cells, pace == SP_PACE_TICK ? SP_ENTITIES_PER_TICK / 2 : SP_ENTITIES_PER_FRAME);
    }
    sp_map_deinit(&cells->held);
    return moved > 0;
}

static bool has_cells(const sp_world *world)
{
    const sp_cells *cells = sp_cells_peek(world);
    return (cells && cells->all.count > 0) ||
           (sp_count(world, &sp_streamed_component) > 0 && !sp_world_is_interior(world));
}

static bool has_jumped(const sp_world *world, const sp_cells *cells)
{
    return !cells->has_begun || sp_vec3_distance(sp_presence_eye(world), cells->eye) > SP_LEAST_JUMP;
}

bool sp_stream_update(sp_world *world, const sp_tick *tick)
{
    if (!has_cells(world)) {
        return false;
    }
    sp_cells *cells = sp_cells_of(world);
    cells->ticks += tick != NULL;
    return update(world, cells, !tick || has_jumped(world, cells) ? SP_PACE_HURRY : SP_PACE_TICK);
}

bool sp_stream_follow_jump(sp_world *world)
{
    return has_cells(world) && has_jumped(world, sp_cells_of(world)) &&
           update(world, sp_cells_of(world), SP_PACE_HURRY);
}

bool sp_stream_browse(sp_world *world)
{
    return has_cells(world) && update(world, sp_cells_of(world), SP_PACE_BROWSE);
}

void sp_stream_bring(sp_world *world, sp_vec3 point)
{
    if (has_cells(world)) {
        need_cells_around(sp_cells_of(world), point, sp_stream_settings_of(world)->overhang + SP_BODY_REACH);
        sp_arrivals_apply(world, sp_cells_of(world), SP_PACE_HURRY, &(size_t){0});
    }
}

bool sp_stream_is_busy(const sp_world *world)
{
    const sp_cells *cells = sp_cells_peek(world);
    return cells && (cells->arrivals.count > 0 || cells->departures.count > 0 || cells->awaits_skyline);
}
