#include "ecs/image.h"

#include "core/hash.h"
#include "ecs/world_private.h"

uint64_t sp_image_fingerprint(const sp_components *known)
{
    uint64_t hash = SP_HASH_START;
    SP_EACH (const sp_component *const, component, known) {
        hash = sp_type_fingerprint(hash, &(*component)->type);
        for (const sp_need *need = (*component)->needs; need && need->component; need++) {
            hash = sp_hash_combine(hash, sp_hash_text(need->component->type.name));
            hash = sp_object_fingerprint(hash, &need->component->type, need->preset);
        }
    }
    return hash;
}

/// Notes are packed as objects too, since they mostly repeat.
static const sp_type notes_type = {.size = sizeof(uint64_t)};

static bool pack_pool(const sp_pool *pool, const sp_components *known, sp_text *bytes)
{
    size_t position = 0;
    while (position < known->count && known->items[position] != pool->component) {
        position++;
    }
    if (position == known->count || pool->component->deinit || pool->group) {
        return false;
    }
    sp_pack_word(bytes, position);
    sp_pack_word(bytes, pool->count);
    sp_pack_word(bytes, pool->notes != NULL);
    if (pool->count > 0) {
        sp_text_append_bytes(bytes, pool->owners, pool->count * sizeof *pool->owners);
        sp_pack_objects(bytes, &notes_type, pool->notes, pool->notes ? pool->count : 0);
        sp_pack_objects(bytes, &pool->component->type, pool->data, pool->count);
    }
    return true;
}

bool sp_image_pack(const sp_world *world, const sp_components *known, sp_text *bytes)
{
    bool ok = true;
    SP_EACH (const sp_entity_slot, slot, &world->slots) {
        ok = ok && slot->generation == 1;
    }
    sp_pack_word(bytes, world->slots.count);
    sp_pack_word(bytes, world->pools.count);
    SP_EACH (sp_pool *const, pool, &world->pools) {
        ok = ok && pack_pool(*pool, known, bytes);
    }
    return ok;
}

/// It records no changes, since a follower starts with a sweep of all entities.
static void unpack_pool(sp_world *world, sp_pool *pool, sp_unpacker *in)
{
    uint32_t count = (uint32_t)sp_unpack_count(in, sizeof *pool->owners);
    bool has_notes = sp_unpack_word(in) != 0;
    if (count == 0) {
        return;
    }
    pool->capacity = count + count / 2; // Room for what play adds, which costs nothing until it is touched.
    size_t rows = (size_t)pool->capacity + 1;
    pool->data = sp_grow_hot(NULL, 0, rows * pool->item_size);
    pool->owners = sp_grow_hot(NULL, 0, rows * sizeof *pool->owners);
    pool->notes = has_notes ? sp_alloc(rows, sizeof *pool->notes) : NULL;
    sp_unpack_bytes(in, pool->owners, count * sizeof *pool->owners);
    sp_unpack_objects(in, &notes_type, pool->notes, has_notes ? count : 0);
    sp_unpack_objects(in, &pool->component->type, pool->data, count);
    for (uint32_t row = 0; row < count; row++) {
        if (pool->owners[row] >= world->slots.count) {
            sp_unpack_fail(in);
            break;
        }
        *sp_pool_make_room(pool, pool->owners[row]) = (sp_pool_entry){row, 1};
        world->slots.items[pool->owners[row]].pool_mask |= pool->mask_bit;
    }
    pool->count = count;
}

bool sp_image_unpack(sp_world *world, const sp_components *known, sp_unpacker *in)
{
    for (size_t left = sp_unpack_count(in, sizeof(uint32_t)); left > 0; left--) {
        sp_world_new_entity(world);
    }
    for (size_t left = sp_unpack_count(in, sizeof(uint64_t)); left > 0 && !in->has_failed; left--) {
        uint64_t position = sp_unpack_word(in);
        const sp_component *component = position < known->count ? known->items[position] : NULL;
        if (!component || component->deinit || sp_count(world, component) > 0) {
            return false;
        }
        unpack_pool(world, sp_world_pool(world, component), in);
    }
    return !in->has_failed && in->at == in->end;
}
