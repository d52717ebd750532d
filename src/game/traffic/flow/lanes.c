#include "game/traffic/flow/lanes.h"

#include "core/memory.h"

#define PIECE_LENGTH 16.0
#define GRID_CELL 32.0
#define LONGEST_TURN 60.0 // m
#define TURNING_BACK 2.6  // rad

/// Each fork's exits come to lie together.
static void sort_lanes(sp_network *network)
{
    SP_EACH (const sp_lane, lane, &network->lanes) {
        network->forks.items[lane->from].exit_count++;
        network->forks.items[lane->to].entry_count++;
    }
    uint32_t exits = 0;
    uint32_t entries = 0;
    SP_EACH (sp_fork, fork, &network->forks) {
        sp_fork counted = *fork;
        *fork = (sp_fork){.first_exit = exits, .first_entry = entries};
        exits += counted.exit_count;
        entries += counted.entry_count;
    }
    sp_network unsorted = {.lanes = network->lanes};
    network->lanes.raw = (sp_array){sp_grow_hot(NULL, 0, exits * sizeof(sp_lane)), exits, exits};
    sp_array_resize(&network->entries, entries);
    SP_EACH (const sp_lane, lane, &unsorted.lanes) {
        sp_fork *start = &network->forks.items[lane->from];
        sp_fork *end = &network->forks.items[lane->to];
        uint32_t number = start->first_exit + start->exit_count++;
        network->lanes.items[number] = *lane;
        network->entries.items[end->first_entry + end->entry_count++] = number;
    }
    sp_array_deinit(&unsorted.lanes);
}

static void describe(const sp_network *network, sp_lane *lane)
{
    lane->length = sp_line_length(&lane->line);
    lane->last_car = lane->first_hazard = SP_NO_NUMBER;
    lane->appeal = 1;
    const sp_station *end = &lane->line.items[lane->line.count - 1];
    sp_vec2 first = sp_vec2_towards(sp_on_plan(lane->line.items[0].point), sp_on_plan(lane->line.items[1].point));
    sp_vec2 last = sp_vec2_towards(sp_on_plan(end[-1].point), sp_on_plan(end->point));
    lane->turn = (float)atan2(sp_vec2_cross(first, last), sp_vec2_dot(first, last));
    const sp_fork *start = &network->forks.items[lane->from];
    bool follows_light =
        start->entry_count > 0 && network->lanes.items[network->entries.items[start->first_entry]].light_cycle > 0;
    lane->is_turn = lane->length < LONGEST_TURN && (start->exit_count > 1 || lane->gives_way || follows_light ||
                                                    network->forks.items[lane->to].entry_count > 1);
}

static void add_pieces(sp_network *network, uint32_t number)
{
    const sp_lane *lane = &network->lanes.items[number];
    int count = (int)ceil(lane->length / PIECE_LENGTH);
    double length = lane->length / count;
    for (int i = 0; i < count; i++) {
        sp_vec3 middle = sp_line_point(&lane->line, (i + 0.5) * length);
        sp_array_push(&network->pieces,
                      (sp_lane_piece){number, {(float)(i * length), (float)((i + 1) * length)}, middle});
        sp_grid_add(&network->grid, sp_patch_around(sp_on_plan(middle), length / 2), number);
    }
}

static sp_prospect best_prospect(const sp_network *network, const sp_fork *fork)
{
    sp_prospect best = SP_LEADS_NOWHERE;
    for (uint32_t i = 0; i < fork->exit_count; i++) {
        const sp_lane *exit = &network->lanes.items[fork->first_exit + i];
        best = exit->speed_limit > 0 && exit->prospect < best ? exit->prospect : best;
    }
    return best;
}

/// A lane's prospect is no better than the best of those after it.
static void find_prospects(sp_network *network)
{
    sp_numbers waiting = {0};
    for (uint32_t i = 0; i < network->forks.count; i++) {
        sp_array_push(&waiting, i);
    }
    SP_EACH (sp_lane, lane, &network->lanes) {
        lane->prospect = fabsf(lane->turn) > TURNING_BACK && lane->length < 20 ? SP_LEADS_BACK : SP_LEADS_ON;
    }
    while (waiting.count > 0) {
        const sp_fork *fork = &network->forks.items[waiting.items[--waiting.count]];
        sp_prospect best = best_prospect(network, fork);
        for (uint32_t i = 0; i < fork->entry_count; i++) {
            sp_lane *entry = &network->lanes.items[network->entries.items[fork->first_entry + i]];
            if (entry->prospect < best) {
                entry->prospect = best;
                sp_array_push(&waiting, entry->from);
            }
        }
    }
    sp_array_deinit(&waiting);
}

void sp_network_complete(sp_network *network)
{
    sort_lanes(network);
    network->grid.cell_size = GRID_CELL;
    for (uint32_t i = 0; i < network->lanes.count; i++) {
        describe(network, &network->lanes.items[i]);
        add_pieces(network, i);
    }
    find_prospects(network);
}

void sp_network_deinit(sp_network *network)
{
    SP_EACH (sp_lane, lane, &network->lanes) {
        free(lane->paces);
        sp_array_deinit(&lane->contested);
        sp_array_deinit(&lane->conflicts);
        sp_array_deinit(&lane->claims);
        sp_array_deinit(&lane->line);
    }
    sp_array_deinit(&network->lanes);
    sp_array_deinit(&network->forks);
    sp_array_deinit(&network->entries);
    sp_array_deinit(&network->pieces);
    sp_grid_deinit(&network->grid);
    *network = (sp_network){0};
}

sp_vec3 sp_lane_point(const sp_lane *lane, double along)
{
    if (along >= 0 && along <= lane->length) {
        return sp_line_point(&lane->line, along);
    }
    const sp_station *a = along < 0 ? lane->line.items : &lane->line.items[lane->line.count - 2];
    return sp_vec3_lerp(a[0].point, a[1].point, (along - a[0].along) / (a[1].along - a[0].along));
}

sp_oblong sp_lane_oblong(const sp_lane *lane, double along, double half_length, double half_width)
{
    sp_vec3 centre = sp_lane_point(lane, along);
    sp_vec2 forward = sp_vec2_towards(sp_on_plan(sp_lane_point(lane, along - SP_TRAIL)), sp_on_plan(centre));
    return (sp_oblong){centre, forward, half_length, half_width};
}

bool sp_lane_is_open(const sp_lane *lane, double along, double margin)
{
    SP_EACH (const sp_stretch, stretch, &lane->contested) {
        if (along > stretch->from - margin && along < stretch->to + margin) {
            return false;
        }
    }
    return true;
}

void sp_network_find(const sp_network *network, sp_vec3 point, double reach, sp_numbers *found)
{
    found->count = 0;
    if (network->lanes.count > 0) {
        sp_grid_find(&network->grid, sp_patch_around(sp_on_plan(point), reach), found);
    }
}
