#include "game/common/density.h"

#include "core/hash.h"
#include "ecs/query.h"
#include "scene/transform.h"

static const sp_field zone_fields[] = {
    SP_FIELD(sp_density_zone, half_size, "Size", .unit = "m", SP_RANGE(0, 1e6),
             .doc = "Half of its extent along X and Z, whatever its Scale. It reaches to any height."),
    SP_FIELD(sp_density_zone, density.traffic, "Traffic", .doc = "Multiplies the number of cars.", SP_RANGE(0, 10)),
    SP_FIELD(sp_density_zone, density.pedestrians, "Pedestrians", .doc = "Multiplies the number of passers-by.",
             SP_RANGE(0, 10)),
    SP_FIELD(sp_density_zone, density.is_closed, "Closed",
             .doc = "Cars and passers-by neither appear in it nor enter it: for a cutscene, or a race."),
};

static const sp_density_zone zone_defaults = {.half_size = {50, 50}, .density = {.traffic = 1, .pedestrians = 1}};

const sp_component sp_density_zone_component = {
    .type = SP_TYPE(sp_density_zone, "DensityZone", zone_fields, .defaults = &zone_defaults,
                    .doc = "An area with more or fewer cars and people. Zones that overlap multiply."),
};

typedef struct patch {
    sp_ring outline;
    double traffic;
} patch;

typedef SP_ARRAY(patch) patches;

static void clear_patches(patches *all)
{
    SP_EACH (patch, each, all) {
        sp_array_deinit(&each->outline);
    }
    all->count = 0;
}

static void deinit_patches(void *resource)
{
    clear_patches(resource);
    sp_array_deinit((patches *)resource);
}

static const patches no_patches = {0};
static const sp_resource patches_resource = {.type = {.size = sizeof(patches), .defaults = &no_patches},
                                             .deinit = deinit_patches};

void sp_density_patches_clear(sp_world *world)
{
    clear_patches(sp_resource_modify(world, &patches_resource));
}

sp_ring *sp_density_patch_add(sp_world *world, double traffic)
{
    patches *all = sp_resource_modify(world, &patches_resource);
    sp_array_push(all, (patch){.traffic = traffic});
    return &all->items[all->count - 1].outline;
}

uint64_t sp_density_hash(const sp_world *world)
{
    uint64_t hash = SP_HASH_START;
    for (sp_query q = SP_QUERY(world, &sp_density_zone_component); sp_query_next(&q);) {
        const sp_density_zone *zone = q.items[0];
        sp_pose pose = sp_transform_world_pose(world, q.entity);
        const double numbers[] = {pose.position.x,   pose.position.z,       pose.rotation.y,        zone->half_size.x,
                                  zone->half_size.y, zone->density.traffic, zone->density.is_closed};
        for (size_t i = 0; i < SP_COUNT(numbers); i++) {
            hash = sp_hash_number(hash, numbers[i]);
        }
    }
    SP_EACH (const patch, each, (const patches *)sp_resource_get(world, &patches_resource)) {
        hash = sp_hash_number(hash, each->traffic);
        SP_EACH (const sp_vec2, corner, &each->outline) {
            hash = sp_hash_number(sp_hash_number(hash, corner->x), corner->y);
        }
    }
    return hash;
}

sp_density sp_density_at(const sp_world *world, sp_vec3 point, double margin)
{
    sp_density density = zone_defaults.density;
    SP_EACH (patch, each, (const patches *)sp_resource_get(world, &patches_resource)) {
        if (sp_region_contains(&(sp_region){.raw = {&each->outline, 1, 0}}, sp_on_plan(point))) {
            density.traffic *= each->traffic;
        }
    }
    for (sp_query q = SP_QUERY(world, &sp_density_zone_component); sp_query_next(&q);) {
        const sp_density_zone *zone = q.items[0];
        sp_pose pose = sp_transform_world_pose(world, q.entity);
        sp_vec3 own = sp_quat_rotate(sp_quat_inverse(pose.rotation), sp_vec3_sub(point, pose.position));
        if (fabs(own.x) > zone->half_size.x + margin || fabs(own.z) > zone->half_size.y + margin) {
            continue;
        }
        if (zone->density.is_closed) {
            return (sp_density){.is_closed = true};
        }
        density.traffic *= zone->density.traffic;
        density.pedestrians *= zone->density.pedestrians;
    }
    return density;
}
