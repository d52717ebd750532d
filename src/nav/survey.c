#include "nav/survey.h"

#include "building/building.h"
#include "core/hash.h"
#include "ecs/fields.h"
#include "ecs/query.h"
#include "scene/node.h"
#include "scene/transform.h"

#define WADING_DEPTH 0.8

/// Water that has moved less than this is taken to be where it was, so that a tide costs little.
#define WATER_SLACK 0.2

/// The upward part of the normal of a slope of 15 degrees.
#define GENTLE 0.966

sp_bounds sp_nav_tile_bounds(int x, int z)
{
    sp_vec3 centre = {(x + 0.5) * SP_NAV_TILE_SIZE, 0, (z + 0.5) * SP_NAV_TILE_SIZE};
    double reach = SP_NAV_TILE_SIZE / 2 + SP_NAV_TILE_MARGIN;
    return sp_bounds_around(centre, (sp_vec3){reach, SP_WORLD_LIMIT, reach});
}

static sp_deep_water deep_water_of(const sp_world *world, sp_entity entity, const sp_component *volume, sp_arena *arena)
{
    sp_value fields = sp_component_get(world, entity, volume, arena);
    const sp_value *size = sp_value_find(&fields, "Size")->items;
    sp_vec3 half = {sp_value_as_number(&size[0]), sp_value_as_number(&size[1]), sp_value_as_number(&size[2])};
    sp_pose pose = sp_transform_world_pose(world, entity);
    sp_deep_water water = {.bounds = sp_bounds_posed(&(sp_bounds){sp_vec3_scale(half, -1), half}, &pose)};
    water.bounds.min.y -= WADING_DEPTH; // The bed need not be just inside the box.
    water.bounds.max.y -= WADING_DEPTH;
    for (int i = 0; i < 4; i++) {
        sp_vec3 corner = {i < 2 ? half.x : -half.x, 0, i == 0 || i == 3 ? half.z : -half.z};
        water.corners[i] = sp_on_plan(sp_pose_apply(&pose, corner));
    }
    return water;
}

static bool is_same_water(const sp_deep_water *a, const sp_deep_water *b)
{
    return sp_vec3_distance(a->bounds.min, b->bounds.min) < WATER_SLACK &&
           sp_vec3_distance(a->bounds.max, b->bounds.max) < WATER_SLACK &&
           sp_vec2_distance(a->corners[0], b->corners[0]) < WATER_SLACK;
}

void sp_deep_waters_follow(const sp_world *world, sp_deep_waters *waters, sp_static_changes *changes)
{
    // By name, since swimming belongs to a higher layer.
    const sp_component *volume = sp_registry_find(sp_world_registry(world), "BuoyancyVolume");
    if (!volume) {
        return;
    }
    sp_arena arena = {0};
    size_t count = 0;
    for (sp_query q = SP_QUERY(world, volume); sp_query_next(&q); count++) {
        sp_deep_water water = deep_water_of(world, q.entity, volume, &arena);
        if (count == waters->count) {
            sp_array_push(waters, water);
            sp_array_push(changes, water.bounds);
        } else if (!is_same_water(&water, &waters->items[count])) {
            sp_array_push(changes, waters->items[count].bounds);
            sp_array_push(changes, water.bounds);
            waters->items[count] = water;
        }
    }
    for (; waters->count > count; waters->count--) {
        sp_array_push(changes, waters->items[waters->count - 1].bounds);
    }
    sp_arena_deinit(&arena);
}

/// A building's collider is only walls and a roof. It belongs to the building's site.
static void bar_building(const sp_world *world, sp_entity collider, sp_nav_survey *survey)
{
    const sp_node *node = sp_node_of(world, collider);
    const sp_node *site = node && node->transient ? sp_node_of(world, node->parent) : NULL;
    const sp_building *building = site ? sp_get(world, site->parent, &sp_building_component) : NULL;
    if (!building) {
        return;
    }
    sp_pose pose = sp_transform_world_pose(world, site->parent);
    sp_nav_bar bar = {sp_footprint_region(&building->footprint)};
    SP_EACH (sp_ring, ring, &bar.plan) {
        SP_EACH (sp_vec2, point, ring) {
            *point = sp_on_plan(sp_pose_apply(&pose, sp_at_height(*point, 0)));
        }
    }
    sp_patch patch = sp_region_patch(&bar.plan);
    bar.bounds.min = sp_at_height(patch.min, pose.position.y - building->foundation * pose.scale.y - 0.5);
    bar.bounds.max = sp_at_height(patch.max, pose.position.y + sp_building_height(building) * pose.scale.y - 1);
    sp_array_push(&survey->bars, bar);
}

static void copy_within(const sp_statics *all, const sp_bounds *within, sp_statics *some)
{
    SP_EACH (const sp_static_piece, piece, &all->pieces) {
        sp_static_piece copy = {piece->entity, some->corners.count, 0, piece->is_convex};
        size_t stride = piece->is_convex ? piece->count : 3;
        for (size_t first = piece->first; first < piece->first + piece->count; first += stride) {
            sp_bounds bounds = sp_bounds_of_points(&all->corners.items[first], stride);
            for (size_t i = 0; i < stride && sp_bounds_meet_on_plan(&bounds, within); i++, copy.count++) {
                sp_array_push(&some->corners, all->corners.items[first + i]);
            }
        }
        if (copy.count > 0) {
            sp_array_push(&some->pieces, copy);
        }
    }
}

sp_nav_survey sp_nav_survey_tile(const sp_world *world, const sp_statics *sketched, const sp_deep_waters *waters, int x,
                                 int z)
{
    sp_nav_survey survey = {.x = x, .z = z};
    sp_bounds within = sp_nav_tile_bounds(x, z);
    if (sketched) {
        copy_within(sketched, &within, &survey.statics);
    } else {
        sp_physics_gather_statics(world, &within, &survey.statics);
    }
    SP_EACH (const sp_static_piece, piece, &survey.statics.pieces) {
        if (!piece->is_convex && piece->count > 0) {
            bar_building(world, piece->entity, &survey);
        }
    }
    SP_EACH (const sp_deep_water, water, waters) {
        if (sp_bounds_meet_on_plan(&water->bounds, &within)) {
            sp_nav_bar bar = {.bounds = water->bounds};
            sp_region_add_outline(&bar.plan, water->corners, 4);
            sp_array_push(&survey.bars, bar);
        }
    }
    return survey;
}

void sp_nav_survey_deinit(sp_nav_survey *survey)
{
    sp_statics_deinit(&survey->statics);
    SP_EACH (sp_nav_bar, bar, &survey->bars) {
        sp_region_deinit(&bar->plan);
    }
    sp_array_deinit(&survey->bars);
}

static uint64_t hash_point(uint64_t hash, sp_vec3 point)
{
    return sp_hash_number(sp_hash_number(sp_hash_number(hash, point.x), point.y), point.z);
}

uint64_t sp_nav_survey_hash(const sp_nav_survey *survey)
{
    uint64_t hash = SP_HASH_START; // A sum, since the order of the triangles does not matter.
    for (const sp_vec3 *corner = survey->statics.corners.items;
         corner && corner < survey->statics.corners.items + survey->statics.corners.count; corner += 3) {
        hash += hash_point(hash_point(hash_point(0, corner[0]), corner[1]), corner[2]);
    }
    SP_EACH (const sp_nav_bar, bar, &survey->bars) {
        hash += hash_point(hash_point(0, bar->bounds.min), bar->bounds.max);
    }
    return hash;
}

bool sp_nav_survey_is_open(const sp_nav_survey *survey)
{
    sp_bounds within = sp_nav_tile_bounds(survey->x, survey->z);
    for (size_t i = 0; i < survey->statics.corners.count; i += 3) {
        const sp_vec3 *corners = &survey->statics.corners.items[i];
        sp_bounds bounds = sp_bounds_of_points(corners, 3);
        if (sp_bounds_meet_on_plan(&bounds, &within) && fabs(sp_normal_of(corners).y) < GENTLE) {
            return false;
        }
    }
    return true;
}
