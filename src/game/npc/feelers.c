// Asking physics about the way ahead. Each answer is kept for as long as it holds, so most ticks ask nothing.
#include "game/npc/crowd.h"

#include "game/force_field/force_field.h"
#include "physics/physics.h"

#define STRIDE 2.0          // m between looks at the ground along a walk.
#define LONGEST_WALK 40.0   // m
#define WIDE_ROOM 5.0       // m
#define ELBOW_ROOM 0.25     // m
#define FEELER 1.3          // m
#define FEEL_INTERVAL 0.25  // m
#define GROUND_INTERVAL 0.6 // m; half of this where there are kerbs.

enum {
    TICKS_BETWEEN_CHECKS = 20 * SP_TICKS_BETWEEN_TURNS,
    TICKS_BETWEEN_FEELS = 2 * SP_TICKS_BETWEEN_TURNS,
};

static sp_filter filter_of(const sp_crowd *crowd, const sp_person *p, unsigned ignored_kinds)
{
    sp_filter filter = sp_physics_filter_of(crowd->world, p->entity);
    filter.ignore_kinds = ignored_kinds | SP_BODY_WALKER;
    return filter;
}

static bool is_walkable(const sp_person *p, sp_vec3 normal)
{
    return normal.y > 0.999 || normal.y >= cos(sp_radians(p->character->slope_limit_deg));
}

/// Dry, fixed ground within `reach` above or below a point.
static bool find_ground(const sp_crowd *crowd, const sp_person *p, sp_vec3 at, double reach, sp_hit *hit)
{
    sp_filter fixed = filter_of(crowd, p, SP_BODY_DYNAMIC | SP_BODY_KINEMATIC);
    sp_water water;
    return sp_physics_ray(crowd->world, sp_vec3_add_scaled(at, SP_UP, reach), sp_vec3_add_scaled(at, SP_UP, -reach),
                          fixed, hit) &&
           is_walkable(p, hit->normal) &&
           !sp_water_at(crowd->world, sp_vec3_add_scaled(hit->point, SP_UP, 0.2), &water);
}

/// What its capsule would be, were it wider by `extra`; and how far above the feet its middle is.
static sp_shape body_shape(const sp_person *p, double extra, double *lift)
{
    sp_walker capsule = sp_character_capsule(p->character);
    double radius = capsule.radius + extra;
    double half_height = fmax((capsule.top - capsule.bottom) / 2, radius);
    *lift = capsule.bottom + half_height;
    return (sp_shape){SP_SHAPE_CAPSULE, {radius, half_height, radius}};
}

static bool sweep_body(const sp_crowd *crowd, const sp_person *p, sp_vec3 from, sp_vec3 to, unsigned ignored_kinds,
                       sp_hit *hit)
{
    double lift = 0;
    sp_shape shape = body_shape(p, -0.1 * p->character->radius, &lift);
    return sp_physics_sweep(crowd->world, shape, sp_vec3_add_scaled(from, SP_UP, lift),
                            sp_vec3_add_scaled(to, SP_UP, lift), filter_of(crowd, p, ignored_kinds), hit);
}

static double room_left(const sp_person *p, sp_vec3 point)
{
    return p->mind->clear_radius - sp_level_distance(point, p->mind->clear_point) - p->character->radius;
}

sp_vec3 sp_feel_walk(const sp_crowd *crowd, const sp_person *p, sp_vec3 goal)
{
    sp_vec3 way = sp_at_height(sp_level_way(p->position, goal), 0);
    double length = fmin(sp_level_distance(p->position, goal), LONGEST_WALK);
    int strides = (int)ceil(length / STRIDE);
    sp_vec3 at = p->position;
    for (int i = 0; i < strides; i++) {
        sp_hit ground;
        sp_hit wall;
        sp_vec3 next = sp_vec3_add_scaled(at, way, length / strides);
        if (!find_ground(crowd, p, next, p->character->max_step_height + STRIDE / 4, &ground)) {
            break;
        }
        bool is_ledge = ground.normal.y > 0.99 && ground.point.y - at.y > p->character->max_step_height;
        if (is_ledge || (room_left(p, next) < 0 && sweep_body(crowd, p, at, ground.point, SP_BODY_DYNAMIC, &wall))) {
            break;
        }
        at = ground.point;
    }
    return at;
}

/// It keeps to the side that it has chosen. Otherwise it takes the shorter way round, unless that leaves the sidewalk.
static sp_vec2 choose_way_round(const sp_crowd *crowd, const sp_person *p, const sp_hit *hit)
{
    sp_vec2 along = sp_vec2_right(sp_vec2_normalize(sp_on_plan(hit->normal)));
    sp_vec2 before = sp_on_plan(p->mind->obstacle_way);
    sp_vec2 right = sp_vec2_right(p->wish);
    along = sp_vec2_dot(along, right) < 0 ? sp_vec2_scale(along, -1) : along;
    double lean = sp_vec2_dot(along, p->wish);
    sp_margins margins = sp_path_margins(p);
    if (fabs(lean) > 0.8) { // It only brushes a wall.
        return sp_vec2_scale(along, lean < 0 ? -1 : 1);
    }
    bool is_vehicle = sp_has(crowd->world, hit->entity, &sp_drive_intent_component);
    bool is_new = sp_way_is_zero(before);
    bool is_broadside = is_new && is_vehicle && fabs(lean) < 0.5;
    double least_room = is_new && !is_broadside ? 0.5 : 0.1;
    if (fmin(margins.left, margins.right) < least_room && !(is_vehicle && p->mind->is_crossing)) {
        lean = margins.right - margins.left;
    } else if (!is_new) {
        lean = sp_vec2_dot(before, right);
    } else if (is_broadside) {
        sp_vec3 car = sp_transform_world_position(crowd->world, hit->entity);
        lean = sp_vec2_dot(along, sp_on_plan(sp_vec3_sub(p->position, car)));
    }
    return sp_vec2_scale(along, lean < 0 ? -1 : 1);
}

static void feel(const sp_crowd *crowd, sp_person *p, double reach)
{
    sp_mind *mind = p->mind;
    mind->felt_point = p->position;
    mind->felt_way = sp_at_height(sp_vec2_normalize(p->wish), 0);
    sp_hit hit;
    bool is_blocked =
        sweep_body(crowd, p, p->position, sp_vec3_add_scaled(p->position, mind->felt_way, reach), 0, &hit) &&
        !is_walkable(p, hit.normal);
    mind->obstacle_way = sp_at_height(is_blocked ? choose_way_round(crowd, p, &hit) : (sp_vec2){0, 0}, 0);
    mind->obstacle_point = is_blocked ? hit.point : mind->obstacle_point;
    mind->is_beside_vehicle = is_blocked && sp_has(crowd->world, hit.entity, &sp_drive_intent_component);
}

void sp_feel_ahead(const sp_crowd *crowd, sp_person *p)
{
    sp_mind *mind = p->mind;
    const sp_step *step = sp_path_step(mind);
    double reach = p->runs ? 1.5 * FEELER : FEELER;
    if (!step || mind->dodge_seconds > 0 || room_left(p, p->position) > reach) {
        mind->obstacle_way = (sp_vec3){0, 0, 0};
        return;
    }
    if (sp_level_distance(p->position, mind->felt_point) > FEEL_INTERVAL ||
        sp_vec2_dot(sp_on_plan(mind->felt_way), sp_vec2_normalize(p->wish)) < 0.95 ||
        sp_person_has_turn(crowd, p, TICKS_BETWEEN_FEELS)) {
        feel(crowd, p, fmin(reach, sp_level_distance(p->position, step->point)));
    }
    if (!sp_way_is_zero(sp_on_plan(mind->obstacle_way))) {
        double gap = sp_level_distance(p->position, mind->obstacle_point) - p->character->radius;
        double share = sp_clamp(1.1 - gap / reach, 0.25, 0.95);
        sp_vec2 way = sp_vec2_lerp(sp_vec2_normalize(p->wish), sp_on_plan(mind->obstacle_way), share);
        p->wish = sp_vec2_scale(sp_vec2_normalize(way), sp_vec2_length(p->wish));
    }
}

static bool knows_ground(const sp_person *p)
{
    const sp_step *step = sp_path_step(p->mind);
    double interval = step && step->kind != SP_STEP_FREE ? GROUND_INTERVAL / 2 : GROUND_INTERVAL;
    return p->mind->ground_normal.y > 0 && sp_vec3_distance(p->position, p->mind->ground_point) < interval;
}

bool sp_feel_is_known(const sp_person *p)
{
    return knows_ground(p) && room_left(p, p->position) > FEELER + 0.1 &&
           sp_way_is_zero(sp_on_plan(p->mind->obstacle_way));
}

static bool has_ground(const sp_crowd *crowd, sp_person *p, bool is_due)
{
    sp_mind *mind = p->mind;
    if (!is_due && knows_ground(p)) {
        return true;
    }
    sp_hit hit;
    bool is_found = find_ground(crowd, p, p->position, p->character->max_step_height, &hit);
    mind->ground_normal = is_found ? hit.normal : (sp_vec3){0, 0, 0};
    if (is_found) {
        mind->ground_point = hit.point;
        p->character->ground = sp_node_id(crowd->world, hit.entity);
    }
    return is_found;
}

static bool has_room(const sp_crowd *crowd, sp_person *p, bool is_due)
{
    sp_mind *mind = p->mind;
    bool was_wide = mind->clear_radius >= WIDE_ROOM;
    double next_move = p->character->run_speed * crowd->dt;
    if (!is_due && room_left(p, p->position) > (was_wide ? FEELER + 0.1 : next_move)) {
        return true;
    }
    double lift = 0;
    sp_shape near = body_shape(p, ELBOW_ROOM, &lift);
    sp_shape wide = {SP_SHAPE_BOX, {WIDE_ROOM, near.half_size.y, WIDE_ROOM}};
    sp_vec3 middle = sp_vec3_add_scaled(p->position, SP_UP, lift);
    sp_filter solids = filter_of(crowd, p, 0);
    mind->clear_point = p->position;
    if ((was_wide || is_due) && !sp_physics_overlaps(crowd->world, wide, middle, solids)) {
        mind->clear_radius = WIDE_ROOM;
    } else {
        mind->clear_radius = sp_physics_overlaps(crowd->world, near, middle, solids) ? 0 : near.half_size.x;
    }
    return mind->clear_radius > 0;
}

bool sp_feel_is_safe(const sp_crowd *crowd, sp_person *p)
{
    // The world may change round someone who stands still.
    bool is_due = !p->mind->is_light || sp_person_has_turn(crowd, p, TICKS_BETWEEN_CHECKS);
    return has_ground(crowd, p, is_due) && has_room(crowd, p, is_due);
}
