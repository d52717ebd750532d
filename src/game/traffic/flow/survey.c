// What a lane's shape means: how fast its bends can be taken, which lanes run beside it, and where a car on it could
// touch one on another. For that, the largest usual car is set down on both at every metre.
#include "game/traffic/flow/lanes.h"

#include "core/memory.h"
#include "model/bounds.h"

#include <stdlib.h>

/// A van's, with room for the step between samples and for a driver's wobble.
#define HALF_LENGTH 3.1
#define HALF_WIDTH 1.15
#define TOUCHING_REACH 6.7 // Corner to corner.

/// Cars that are nearer than this along the network are following each other, and are in no conflict.
#define FOLLOWING_REACH 10.0

#define CORNERING 2.2       // m/s²
#define SLOWEST_BEND 2.0    // m/s
#define TIGHTEST_RADIUS 3.2 // m
#define GIVING_WAY_PACE 6.0 // m/s
#define SHORTEST_TO_CHANGE 30.0

enum {
    MOST_NEIGHBOURS = 400,
    MOST_RELATIVES = 64,
};

typedef struct sample {
    sp_oblong oblong;
    double along;
} sample;

typedef SP_ARRAY(sample) samples;

typedef struct relative {
    uint32_t lane;
    double gap;
} relative;

/// The lanes that lie a short way after one, or before it.
typedef struct relatives {
    relative items[MOST_RELATIVES];
    size_t count;
} relatives;

typedef struct survey {
    sp_network *network;
    sp_lane *lane;
    sp_patch patch; ///< Holds the middle of any car that touches one on the lane.
    samples own, theirs;
    relatives after, before;
} survey;

/// At every metre or a little less, leaving out those that lie outside a patch.
static void take_samples(const sp_lane *lane, sp_patch patch, samples *taken)
{
    int last = (int)ceil(lane->length);
    taken->count = 0;
    for (int i = 0; i <= last; i++) {
        double along = lane->length * i / last;
        sp_vec3 point = sp_lane_point(lane, along);
        double outside = sp_greater(sp_greater(patch.min.x - point.x, point.x - patch.max.x),
                                    sp_greater(patch.min.y - point.z, point.z - patch.max.y));
        if (outside > 0) {
            i += (int)sp_lesser(outside, last);
        } else {
            sp_array_push(taken, (sample){sp_lane_oblong(lane, along, HALF_LENGTH, HALF_WIDTH), along});
        }
    }
}

static void add_relatives(const sp_network *network, uint32_t at, double gap, bool onwards, relatives *found)
{
    const sp_fork *fork = &network->forks.items[at];
    uint32_t count = onwards ? fork->exit_count : fork->entry_count;
    for (uint32_t i = 0; i < count && found->count < MOST_RELATIVES && gap < FOLLOWING_REACH; i++) {
        uint32_t number = onwards ? fork->first_exit + i : network->entries.items[fork->first_entry + i];
        const sp_lane *lane = &network->lanes.items[number];
        found->items[found->count++] = (relative){number, gap};
        add_relatives(network, onwards ? lane->to : lane->from, gap + lane->length, onwards, found);
    }
}

static double gap_to(const relatives *known, uint32_t lane)
{
    double least = INFINITY;
    for (size_t i = 0; i < known->count; i++) {
        least = known->items[i].lane == lane ? sp_lesser(least, known->items[i].gap) : least;
    }
    return least;
}

/// The other lane's samples that one of ours touches, among those in `range`. Empty if `from` is above `to`.
static sp_stretch find_touching(const sp_oblong *own, const samples *theirs, sp_stretch range)
{
    sp_stretch touching = {INFINITY, -INFINITY};
    for (size_t i = 0; i < theirs->count; i++) {
        const sample *other = &theirs->items[i];
        double spare = sp_vec2_distance(sp_on_plan(own->centre), sp_on_plan(other->oblong.centre)) - TOUCHING_REACH;
        if (spare > 0) { // Nothing that is less than this far along can be near enough.
            size_t skipped = (size_t)sp_lesser((double)i + spare, (double)theirs->count - 1);
            i = theirs->items[skipped].along - other->along <= spare ? skipped : i;
        } else if (other->along >= range.from && other->along <= range.to && sp_oblongs_overlap(own, &other->oblong)) {
            touching = (sp_stretch){(float)sp_lesser(touching.from, other->along), (float)other->along};
        }
    }
    return touching;
}

/// The main road goes first, then what goes straight on, and then the shorter turn, which is the one by the kerb.
static bool goes_before(const sp_lane *a, const sp_lane *b)
{
    bool a_turns = a->is_turn && fabsf(a->turn) > SP_LEAST_TURN;
    bool b_turns = b->is_turn && fabsf(b->turn) > SP_LEAST_TURN;
    if (a->gives_way != b->gives_way) {
        return b->gives_way;
    }
    return a_turns == b_turns ? a_turns && a->length < b->length - 2 : b_turns;
}

static void note_conflict(survey *s, uint32_t other, double along, sp_stretch touching)
{
    size_t count = s->lane->conflicts.count;
    if (count > 0) {
        sp_conflict *last = &s->lane->conflicts.items[count - 1];
        if (last->lane == other && along < last->own.to + HALF_LENGTH) {
            last->own.to = (float)along;
            last->theirs = (sp_stretch){fminf(last->theirs.from, touching.from), fmaxf(last->theirs.to, touching.to)};
            return;
        }
    }
    bool has_priority = goes_before(&s->network->lanes.items[other], s->lane);
    sp_array_push(&s->lane->conflicts, (sp_conflict){other, {(float)along, (float)along}, touching, has_priority});
}

static void compare(survey *s, uint32_t number)
{
    const sp_lane *other = &s->network->lanes.items[number];
    double gap_after = gap_to(&s->after, number);
    double gap_before = gap_to(&s->before, number);
    take_samples(other, s->patch, &s->theirs);
    for (size_t i = 0; s->theirs.count > 0 && i < s->own.count; i++) {
        double along = s->own.items[i].along;
        sp_stretch unrelated = {(float)(FOLLOWING_REACH - gap_after - (s->lane->length - along)),
                                (float)(other->length + gap_before + along - FOLLOWING_REACH)};
        sp_stretch touching = find_touching(&s->own.items[i].oblong, &s->theirs, unrelated);
        if (touching.from > touching.to) {
            continue;
        }
        if (other->from == s->lane->from) {
            s->lane->shared_until = fmaxf(s->lane->shared_until, (float)along);
        } else {
            note_conflict(s, number, along, touching);
        }
    }
}

/// Which side of the lane another keeps to, about a lane's width off, from end to end: 0, 1, or -1 for neither.
static int side_of(const sp_lane *lane, const sp_lane *other)
{
    if (other->is_turn || fabs(other->length / lane->length - 1) > 0.15) {
        return -1;
    }
    int votes[2] = {0};
    for (int i = 0; i <= 4; i++) {
        sp_oblong own = sp_lane_oblong(lane, lane->length * i / 4, 0, 0);
        sp_oblong theirs = sp_lane_oblong(other, other->length * i / 4, 0, 0);
        sp_vec3 gap = sp_vec3_sub(theirs.centre, own.centre);
        double across = sp_vec2_cross(own.forward, sp_on_plan(gap));
        bool runs_alike = sp_vec2_dot(own.forward, theirs.forward) > 0.95 && fabs(gap.y) < 0.5 &&
                          fabs(sp_vec2_dot(own.forward, sp_on_plan(gap))) < 1.5;
        votes[across > 0] += runs_alike && fabs(across) > 2 * HALF_WIDTH && fabs(across) < 5;
    }
    return votes[0] == 5 ? 0 : votes[1] == 5 ? 1 : -1;
}

static int compare_stretches(const void *a, const void *b)
{
    float left = ((const sp_stretch *)a)->from;
    float right = ((const sp_stretch *)b)->from;
    return (left > right) - (left < right);
}

/// Nobody waits inside a junction, so all of a turn is contested, from where a car stands at its line.
static void find_contested(sp_lane *lane)
{
    SP_EACH (const sp_conflict, conflict, &lane->conflicts) {
        sp_stretch own = {conflict->own.from - 1, fminf(conflict->own.to + 1, (float)lane->length)};
        sp_array_push(&lane->contested, lane->is_turn ? (sp_stretch){(float)-SP_SETBACK, (float)lane->length} : own);
    }
    if (lane->shared_until > 0) {
        float until = lane->is_turn ? (float)lane->length : lane->shared_until + 1;
        sp_array_push(&lane->contested, (sp_stretch){(float)-SP_SETBACK, fminf(until, (float)lane->length)});
    }
    if (lane->contested.count == 0) {
        lane->all_contested = (sp_stretch){-INFINITY, -INFINITY};
        return;
    }
    sp_stretch *all = lane->contested.items;
    qsort(all, lane->contested.count, sizeof *all, compare_stretches);
    size_t last = 0;
    for (size_t i = 1; i < lane->contested.count; i++) {
        if (all[i].from <= all[last].to) {
            all[last].to = fmaxf(all[last].to, all[i].to);
        } else {
            all[++last] = all[i];
        }
    }
    lane->contested.count = last + 1;
    lane->all_contested = (sp_stretch){all[0].from, all[last].to};
}

static double radius_at(const sp_lane *lane, double along)
{
    sp_vec2 here = sp_on_plan(sp_lane_point(lane, along));
    sp_vec2 before = sp_vec2_towards(sp_on_plan(sp_lane_point(lane, along - SP_TRAIL)), here);
    sp_vec2 after = sp_vec2_towards(here, sp_on_plan(sp_lane_point(lane, along + SP_TRAIL)));
    return SP_TRAIL / (fabs(atan2(sp_vec2_cross(before, after), sp_vec2_dot(before, after))) + 1e-9);
}

/// From the end backwards, so that each pace leaves time to brake for those after it.
static void find_paces(sp_lane *lane)
{
    size_t count = (size_t)(lane->length / SP_PACE_STEP) + 1;
    float *paces = sp_alloc(count, sizeof *paces);
    bool is_steady = true;
    double pace = INFINITY;
    for (size_t i = count; i-- > 0;) {
        double radius = radius_at(lane, ((double)i + 0.5) * SP_PACE_STEP);
        lane->is_too_tight |= radius < TIGHTEST_RADIUS;
        pace = sqrt(pace * pace + 2 * SP_GENTLE_BRAKING * SP_PACE_STEP);
        pace = sp_lesser(sp_lesser(pace, lane->speed_limit), sp_greater(sqrt(CORNERING * radius), SLOWEST_BEND));
        paces[i] = (float)pace;
        is_steady = is_steady && paces[i] == lane->speed_limit;
    }
    lane->entry_pace = lane->gives_way ? fminf(paces[0], (float)GIVING_WAY_PACE) : paces[0];
    lane->paces = is_steady ? NULL : paces;
    if (is_steady) {
        free(paces);
    }
}

static bool is_listed(const sp_numbers *numbers, uint32_t wanted)
{
    SP_EACH (const uint32_t, number, numbers) {
        if (*number == wanted) {
            return true;
        }
    }
    return false;
}

static void list_neighbours(const survey *s, uint32_t own, sp_numbers *neighbours)
{
    const size_t stride = 8;
    sp_numbers near = {0};
    for (size_t i = 0; i < s->own.count + stride - 1; i += stride) {
        sp_vec3 centre = s->own.items[i < s->own.count ? i : s->own.count - 1].oblong.centre;
        sp_network_find(s->network, centre, TOUCHING_REACH + (double)stride / 2, &near);
        SP_EACH (const uint32_t, number, &near) {
            if (*number != own && neighbours->count < MOST_NEIGHBOURS && !is_listed(neighbours, *number)) {
                sp_array_push(neighbours, *number);
            }
        }
    }
    sp_array_deinit(&near);
}

void sp_lane_survey(sp_network *network, uint32_t number)
{
    sp_lane *lane = &network->lanes.items[number];
    survey s = {network, lane, sp_patch_grown(sp_line_patch(&lane->line), TOUCHING_REACH)};
    lane->is_surveyed = true;
    lane->beside[0] = lane->beside[1] = SP_NO_NUMBER;
    find_paces(lane);
    take_samples(lane, s.patch, &s.own);
    add_relatives(network, lane->to, 0, true, &s.after);
    add_relatives(network, lane->from, 0, false, &s.before);
    sp_numbers neighbours = {0};
    list_neighbours(&s, number, &neighbours);
    SP_EACH (const uint32_t, other, &neighbours) {
        compare(&s, *other);
        int side =
            lane->is_turn || lane->length < SHORTEST_TO_CHANGE ? -1 : side_of(lane, &network->lanes.items[*other]);
        if (side >= 0) {
            lane->beside[side] = *other;
        }
    }
    find_contested(lane);
    sp_array_deinit(&neighbours);
    sp_array_deinit(&s.own);
    sp_array_deinit(&s.theirs);
}
