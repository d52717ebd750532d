// Finding paths, and asking for the tiles that they need.
#include "nav/tiles.h"

#include "core/memory.h"

/// A way that is longer than this, as the crow flies, comes in parts.
#define LONGEST_PART 100.0

/// A part will do if it ends this near to where it aimed.
#define NEAR_ENOUGH 24.0

/// A path counts as found if it ends this near to the goal, which may be against a wall or above the ground.
#define GOAL_REACH 1.0
#define GOAL_RISE 2.5

#define START_REACH 2.0

/// How wide of a wall's corner a path swings, so that someone who turns a little early is not caught on it.
#define CORNER_ROOM 0.45

enum {
    MOST_CORNERS = 256,
    MOST_CORNERS_CUT = 8, ///< At once.
};

/// How far to either side of the straight line the tiles are asked for: each only if the last showed no way.
static const double widths[] = {6, 24, 56};

/// Where a path to a point should end. There is always somewhere: at worst, the start.
static sp_nav_place find_target(const sp_nav_tiles *tiles, const sp_nav_place *start, sp_vec3 aim)
{
    static const sp_vec2 boxes[] = {{GOAL_REACH, GOAL_RISE}, {6, GOAL_RISE}, {15, 4}, {15, 200}};
    sp_nav_place target;
    for (int back = 0; back < 4; back++) {
        sp_vec3 point = sp_vec3_lerp(aim, start->point, back / 4.0);
        for (size_t i = 0; i < SP_COUNT(boxes); i++) {
            if (sp_nav_locate(tiles, point, boxes[i].x, boxes[i].y, &target)) {
                return target;
            }
        }
    }
    return *start;
}

/// Detour's corridor bends at the corners of tiles even in the open, so any corner that can be is cut.
/// Returns how many are left.
static size_t cut_corners(const sp_nav_tiles *tiles, sp_nav_place *places, size_t count)
{
    size_t kept = 1;
    for (size_t at = 0; at + 1 < count;) {
        size_t next = at + MOST_CORNERS_CUT < count ? at + MOST_CORNERS_CUT : count - 1;
        while (next > at + 1 && !sp_nav_is_clear(tiles, &places[at], &places[next])) {
            next--;
        }
        places[kept++] = places[next];
        at = next;
    }
    return kept;
}

/// Moves a corner outwards, if there is room, between the places before and after it.
static void swing_wide(const sp_nav_tiles *tiles, sp_nav_place *corner)
{
    sp_vec2 at = sp_on_plan(corner->point);
    sp_vec2 outwards = sp_vec2_normalize(sp_vec2_add(sp_vec2_towards(sp_on_plan(corner[-1].point), at),
                                                     sp_vec2_towards(sp_on_plan(corner[1].point), at)));
    sp_nav_place far = *corner;
    sp_nav_advance(tiles, &far, sp_vec3_add_scaled(corner->point, sp_at_height(outwards, 0), 2 * CORNER_ROOM));
    sp_nav_place wide = *corner;
    sp_nav_advance(tiles, &wide, sp_vec3_lerp(corner->point, far.point, 0.5));
    if (sp_nav_is_clear(tiles, &corner[-1], &wide) && sp_nav_is_clear(tiles, &wide, &corner[1])) {
        *corner = wide;
    }
}

/// Returns where the path ends.
static sp_vec3 search(const sp_nav_tiles *tiles, const sp_nav_place *start, const sp_nav_place *target,
                      sp_points *corners)
{
    sp_recast_place found[MOST_CORNERS];
    size_t count = sp_recast_find_path(tiles->mesh, sp_nav_place_for_recast(start), sp_nav_place_for_recast(target),
                                       found, MOST_CORNERS);
    sp_nav_place places[MOST_CORNERS] = {*start};
    for (size_t i = 1; i < count; i++) {
        bool is_target = found[i].polygon == sp_nav_place_for_recast(target).polygon && i + 1 == count;
        places[i] = is_target && count < MOST_CORNERS ? *target : sp_nav_place_of(tiles, found[i]);
    }
    count = cut_corners(tiles, places, count);
    for (size_t i = 1; i + 1 < count; i++) {
        swing_wide(tiles, &places[i]);
        sp_array_push(corners, places[i].point);
    }
    sp_array_push(corners, places[count - 1].point);
    return places[count - 1].point;
}

static bool is_near(sp_vec3 a, sp_vec3 b, double reach, double rise)
{
    return sp_vec2_distance(sp_on_plan(a), sp_on_plan(b)) <= reach && fabs(a.y - b.y) <= rise;
}

static bool has_looked_everywhere(sp_world *world, sp_vec3 from, sp_vec3 aim)
{
    for (size_t i = 1; i < SP_COUNT(widths); i++) {
        if (!sp_nav_want_along(world, from, aim, widths[i])) {
            return false;
        }
    }
    return true;
}

sp_path_status sp_nav_find_path(sp_world *world, sp_vec3 from, sp_vec3 to, sp_points *corners)
{
    corners->count = 0;
    double distance = sp_vec2_distance(sp_on_plan(from), sp_on_plan(to));
    bool is_part = distance > LONGEST_PART;
    sp_vec3 aim = is_part ? sp_vec3_lerp(from, to, LONGEST_PART / distance) : to;
    if (!sp_nav_covers(from) || !sp_nav_covers(aim)) {
        return SP_PATH_NONE;
    }
    if (!sp_nav_want_along(world, from, aim, widths[0])) {
        return SP_PATH_WAITING;
    }
    const sp_nav_tiles *tiles = sp_resource_get(world, &sp_nav_tiles_resource);
    sp_nav_place start;
    if (!sp_nav_locate(tiles, from, START_REACH, GOAL_RISE, &start)) {
        return SP_PATH_NONE;
    }
    sp_nav_place target = find_target(tiles, &start, aim);
    sp_vec3 end = target.point;
    if (sp_nav_is_clear(tiles, &start, &target)) {
        sp_array_push(corners, end);
    } else {
        end = search(tiles, &start, &target, corners);
    }
    bool will_do = is_part ? is_near(end, target.point, NEAR_ENOUGH, INFINITY) : is_near(end, target.point, 0.1, 1);
    if (!will_do && !has_looked_everywhere(world, from, aim)) {
        corners->count = 0;
        return SP_PATH_WAITING;
    }
    return will_do && is_near(end, to, GOAL_REACH, GOAL_RISE) ? SP_PATH_FOUND : SP_PATH_PARTIAL;
}

static void find_path(sp_call *call)
{
    static const char *const names[] = {"FOUND", "PARTIAL", "WAITING", "NONE"};
    sp_points corners = {0};
    call->out[1].text = names[sp_nav_find_path(call->world, call->in[0].vec3, call->in[1].vec3, &corners)];
    sp_vec3 *points = sp_arena_alloc(call->arena, corners.count * sizeof *points);
    for (size_t i = 0; i < corners.count; i++) {
        points[i] = corners.items[i];
    }
    call->out[0].points = (struct sp_point_span){points, corners.count};
    sp_array_deinit(&corners);
}

SP_FUNCTION(find_path_function, find_path(call), .name = "Nav.FindPath", .cost = 5000,
            .doc = "The points to walk to in turn, and FOUND; PARTIAL if they end short of the goal; WAITING if the "
                   "ground is still being mapped, so ask again in a few ticks; or NONE if there is none at `from`.",
            .params = {{"from", SP_SLOT_VEC3}, {"to", SP_SLOT_VEC3}},
            .results = {{"points", SP_SLOT_POINTS}, {"status", SP_SLOT_TEXT}});

const sp_function *const sp_nav_functions[] = {&find_path_function, NULL};
