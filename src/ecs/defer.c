#include "ecs/defer.h"

typedef struct change {
    enum {
        ADD,
        REMOVE,
        DELETE,
    } action;
    sp_entity entity;
    const sp_component *component;
    void *value;
} change;

typedef SP_ARRAY(change) change_queue;

static void drop_value(const change *pending)
{
    if (pending->value) {
        sp_object_deinit(&pending->component->type, pending->value);
        free(pending->value);
    }
}

static void deinit_queue(void *resource)
{
    change_queue *queue = resource;
    SP_EACH (change, pending, queue) {
        drop_value(pending);
    }
    sp_array_deinit(queue);
}

static const sp_resource queue_resource = {.type = {.size = sizeof(change_queue)}, .deinit = deinit_queue};

static void enqueue(sp_world *world, change pending)
{
    change_queue *queue = sp_resource_modify(world, &queue_resource);
    sp_array_push(queue, pending);
}

void sp_defer_add(sp_world *world, sp_entity entity, const sp_component *component, const void *value)
{
    void *copy = NULL;
    if (value) {
        copy = sp_alloc(1, component->type.size);
        sp_object_init(&component->type, copy, value);
    }
    enqueue(world, (change){ADD, entity, component, copy});
}

void sp_defer_remove(sp_world *world, sp_entity entity, const sp_component *component)
{
    enqueue(world, (change){REMOVE, entity, component, NULL});
}

void sp_defer_delete(sp_world *world, sp_entity entity)
{
    enqueue(world, (change){DELETE, entity, NULL, NULL});
}

void sp_defer_flush(sp_world *world)
{
    change_queue *queue = sp_resource_modify(world, &queue_resource);
    // By index and by value, since a removal hook may add to the queue.
    for (size_t i = 0; i < queue->count; i++) {
        change pending = queue->items[i];
        if (pending.action == ADD) {
            sp_add(world, pending.entity, pending.component, pending.value);
        } else if (pending.action == REMOVE) {
            sp_remove(world, pending.entity, pending.component);
        } else {
            sp_world_delete_entity(world, pending.entity);
        }
        drop_value(&pending);
    }
    queue->count = 0;
}
