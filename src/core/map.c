#include "core/map.h"

#include "core/memory.h"

#include <assert.h>

static sp_map_slot *slot_for(const sp_map *map, uint64_t key)
{
    size_t i = sp_map_home(map, key);
    while (map->slots[i].key != 0 && map->slots[i].key != key) {
        i = (i + 1) & (map->capacity - 1);
    }
    return &map->slots[i];
}

static void grow(sp_map *map, size_t capacity)
{
    sp_map old = *map;
    map->capacity = capacity;
    map->slots = sp_alloc(map->capacity, sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].key != 0) {
            *slot_for(map, old.slots[i].key) = old.slots[i];
        }
    }
    free(old.slots);
}

void sp_map_reserve(sp_map *map, size_t count)
{
    size_t capacity = 16;
    while (capacity < count * 2) {
        capacity *= 2;
    }
    if (capacity > map->capacity) {
        grow(map, capacity);
    }
}

void sp_map_put(sp_map *map, uint64_t key, uint64_t value)
{
    assert(key != 0);
    if ((map->count + 1) * 2 > map->capacity) {
        sp_map_reserve(map, map->count + 1);
    }
    sp_map_slot *slot = slot_for(map, key);
    map->count += slot->key == 0;
    *slot = (sp_map_slot){key, value};
}

bool sp_map_remove(sp_map *map, uint64_t key)
{
    if (!sp_map_find(map, key)) {
        return false;
    }
    // Later keys of the same run move back into the hole, so look-ups need no tombstones.
    size_t mask = map->capacity - 1;
    size_t hole = (size_t)(slot_for(map, key) - map->slots);
    for (size_t i = (hole + 1) & mask; map->slots[i].key != 0; i = (i + 1) & mask) {
        size_t steps_from_home = (i - sp_map_home(map, map->slots[i].key)) & mask;
        if (steps_from_home >= ((i - hole) & mask)) {
            map->slots[hole] = map->slots[i];
            hole = i;
        }
    }
    map->slots[hole].key = 0;
    map->count--;
    return true;
}

void sp_map_deinit(sp_map *map)
{
    free(map->slots);
    *map = (sp_map){0};
}
