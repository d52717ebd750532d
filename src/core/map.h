/// A hash map from non-zero 64-bit keys (ids, addresses, hashes) to 64-bit values. A zeroed one is empty.
/// It cannot be walked, on purpose: a simulation must never depend on the order of a hash table.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct sp_map_slot {
    uint64_t key, value;
} sp_map_slot;

typedef struct sp_map {
    sp_map_slot *slots;
    size_t count, capacity; ///< The capacity is 0 or a power of two.
} sp_map;

static inline size_t sp_map_home(const sp_map *map, uint64_t key)
{
    return (size_t)(((key ^ (key >> 32)) * UINT64_C(0x9e3779b97f4a7c15)) >> 32) & (map->capacity - 1);
}

/// Borrows the key's value until the map next changes. NULL if the key is absent.
static inline uint64_t *sp_map_find(const sp_map *map, uint64_t key)
{
    if (map->count == 0) {
        return NULL;
    }
    for (size_t i = sp_map_home(map, key); map->slots[i].key != 0; i = (i + 1) & (map->capacity - 1)) {
        if (map->slots[i].key == key) {
            return &map->slots[i].value;
        }
    }
    return NULL;
}

/// Makes room for this many keys in all.
void sp_map_reserve(sp_map *map, size_t count);

/// Adds the key, or replaces its value.
void sp_map_put(sp_map *map, uint64_t key, uint64_t value);

/// Returns whether the key was there.
bool sp_map_remove(sp_map *map, uint64_t key);

void sp_map_deinit(sp_map *map);
