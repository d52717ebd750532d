// What units of every role have in common.
#include "game/police/hunt.h"

#include "core/hash.h"
#include "ecs/worlds.h"
#include "game/common/combat.h"
#include "scene/interiors.h"
#include "scene/node.h"
#include "scene/transform.h"

#define SEARCH_SECONDS 14.0 // For each place.
#define ROUND_SECONDS 0.1
#define BULLET_REACH 400.0 // m

sp_unit sp_unit_of(const sp_hunt *hunt, sp_entity entity)
{
    const sp_police *police = sp_get(hunt->world, entity, &sp_police_component);
    sp_unit unit = {entity, sp_node_id(hunt->world, entity), police->role,
                    sp_modify(hunt->world, entity, &sp_pursuit_component),
                    sp_transform_world_pose(hunt->world, entity)};
    unit.distance = sp_vec2_distance(sp_on_plan(unit.pose.position), sp_on_plan(hunt->quarry.position));
    return unit;
}

bool sp_unit_is_due(const sp_hunt *hunt, const sp_unit *unit, int period)
{
    return ((uint64_t)hunt->tick + unit->id) % (uint64_t)period == 0;
}

bool sp_unit_sees_quarry(const sp_hunt *hunt, const sp_unit *unit, double range)
{
    return hunt->quarry.is_seen && unit->distance < range &&
           sp_has_sight_of(hunt->world, unit->entity, hunt->quarry.position);
}

sp_vec3 sp_unit_goal(const sp_hunt *hunt, const sp_unit *unit)
{
    if (hunt->quarry.is_seen) {
        return hunt->quarry.position;
    }
    if (sp_world_is_interior(hunt->world)) {
        bool is_here = hunt->wanted->hideout == sp_interior_of(hunt->world)->id;
        return is_here ? hunt->wanted->last_seen_inside : unit->pose.position;
    }
    if (hunt->quarry.is_behind_door) {
        return hunt->wanted->last_seen;
    }
    double places = floor(hunt->wanted->unseen_seconds / SEARCH_SECONDS);
    sp_random random = {sp_hash_mix(unit->id + (uint64_t)places)};
    double reach = fmin(places / 3, 1) * sp_wanted_tier_of(hunt->world)->search_radius * sp_random_unit(&random);
    double angle = sp_random_range(&random, 0, 2 * SP_PI);
    return sp_vec3_add_scaled(hunt->wanted->last_seen, (sp_vec3){sin(angle), 0, cos(angle)}, reach);
}

void sp_unit_fire(sp_hunt *hunt, const sp_unit *unit, sp_vec3 muzzle, sp_vec3 target, double spread, double damage)
{
    sp_vec3 miss = {sp_random_range(&hunt->random, -1, 1), sp_random_range(&hunt->random, -0.5, 0.5),
                    sp_random_range(&hunt->random, -1, 1)};
    sp_vec3 way = sp_vec3_limit(sp_vec3_sub(sp_vec3_add_scaled(target, miss, spread), muzzle), BULLET_REACH);
    sp_gunfire round = {unit->id, muzzle, sp_vec3_add(muzzle, way),
                        damage * sp_police_settings_of(hunt->world)->firepower};
    sp_event_emit(hunt->world, &sp_gunfire_event, &round);
}

bool sp_unit_pull_trigger(const sp_hunt *hunt, const sp_unit *unit, int rounds, double rest_seconds)
{
    double *left = &unit->pursuit->gun_seconds;
    if (*left == 0) {
        *left = rest_seconds + rounds * ROUND_SECONDS;
    }
    double burst_left = *left - rest_seconds;
    return burst_left > 0 && floor(burst_left / ROUND_SECONDS) != floor((burst_left - hunt->dt) / ROUND_SECONDS);
}
