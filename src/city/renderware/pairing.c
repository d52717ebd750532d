// In III and Vice City, "LODtower" stands in for the model whose name is the same but for its first three letters.
#include "city/renderware/map.h"

#include "core/memory.h"

#include <string.h>
#include <strings.h>

#define PREFIX "lod"

/// The two need not have the same origin.
#define FURTHEST_PARTNER 150.0

/// With no partner and no more than this draw distance, a "lodge" is only a lodge.
#define LONGEST_PLAIN_DISTANCE 300

/// NULL for an instance that takes no part.
static const char *name_of(const sp_rw_map *map, const sp_rw_instance *instance)
{
    const char *name = instance->is_old && instance->model != SP_RW_NONE ? map->models.items[instance->model].name : "";
    return strlen(name) > strlen(PREFIX) ? name : NULL;
}

static bool begins_with(const char *name, const char *start)
{
    return strncasecmp(name, start, strlen(start)) == 0;
}

/// `next` chains the stand-ins of one name, from `first` on.
static size_t nearest_stand_in(const sp_rw_map *map, const sp_rw_instance *original, size_t first, const size_t *next)
{
    size_t nearest = SP_RW_NONE;
    double least = FURTHEST_PARTNER;
    for (size_t i = first; i != SP_RW_NONE; i = next[i]) {
        const sp_rw_instance *stand_in = &map->instances.items[i];
        double distance = sp_vec3_distance(stand_in->pose.position, original->pose.position);
        if (distance < least && stand_in->area == original->area) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

void sp_rw_pair_by_names(sp_rw_map *map)
{
    size_t *next = sp_alloc(map->instances.count, sizeof *next);
    sp_map firsts = {0};
    for (size_t i = 0; i < map->instances.count; i++) {
        sp_rw_instance *instance = &map->instances.items[i];
        const char *name = name_of(map, instance);
        if (name && begins_with(name, "islandlod")) {
            instance->model = SP_RW_NONE; // It is a whole island, for a game that has only one loaded at a time.
        } else if (name && begins_with(name, PREFIX)) {
            uint64_t key = sp_rw_name_key(name + strlen(PREFIX), "");
            const uint64_t *first = sp_map_find(&firsts, key);
            next[i] = first ? *first : SP_RW_NONE;
            sp_map_put(&firsts, key, i);
            instance->is_stand_in = instance->object->draw_distances[0] > LONGEST_PLAIN_DISTANCE;
        }
    }
    SP_EACH (sp_rw_instance, instance, &map->instances) {
        const char *name = name_of(map, instance);
        bool is_original = name && !begins_with(name, PREFIX);
        const uint64_t *first = is_original ? sp_map_find(&firsts, sp_rw_name_key(name + strlen(PREFIX), "")) : NULL;
        size_t partner = first ? nearest_stand_in(map, instance, *first, next) : SP_RW_NONE;
        if (partner != SP_RW_NONE) {
            instance->stand_in = partner;
            map->instances.items[partner].is_stand_in = true;
        }
    }
    sp_map_deinit(&firsts);
    free(next);
}
