#include "render/canvas/items.h"

#include "canvas/layering.h"
#include "canvas/tile_map.h"
#include "ecs/query.h"
#include "scene/node.h"

static int compare_items(const void *first, const void *second)
{
    const sp_item *a = first;
    const sp_item *b = second;
    if (a->layer != b->layer) {
        return a->layer < b->layer ? -1 : 1;
    }
    if (a->kind != b->kind) {
        return a->kind < b->kind ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

void sp_items_sort(sp_items *items)
{
    for (size_t i = 1; i < items->count; i++) {
        if (compare_items(&items->items[i - 1], &items->items[i]) > 0) {
            qsort(items->items, items->count, sizeof *items->items, compare_items);
            return;
        }
    }
}

void sp_items_gather(const sp_world *world, sp_items *in_world, sp_items *on_screen)
{
    static const sp_component *const components[] = {
        [SP_ITEM_TILE_MAP] = &sp_tile_map_component,
        [SP_ITEM_SPRITE] = &sp_sprite_component,
        [SP_ITEM_SHAPE] = &sp_shape_2d_component,
        [SP_ITEM_TEXT] = &sp_text_2d_component,
    };
    bool inherits = sp_count(world, &sp_screen_space_component) + sp_count(world, &sp_opacity_component) > 0;
    in_world->count = on_screen->count = 0;
    for (sp_item_kind kind = 0; kind < SP_COUNT(components); kind++) {
        for (sp_query q = SP_QUERY(world, components[kind], &sp_placement_component, &sp_node_component);
             sp_query_next(&q);) {
            const sp_placement *placement = q.items[1];
            const sp_node *node = q.items[2];
            sp_layering layering = inherits ? sp_layering_of(world, q.entity) : (sp_layering){.opacity = 1};
            if (!placement->hidden && layering.opacity > 0) {
                sp_items *items = layering.on_screen ? on_screen : in_world;
                sp_array_push(items, (sp_item){placement->pose.position.z, kind, (float)layering.opacity, node->order,
                                               q.entity, q.items[0], placement});
            }
        }
    }
    sp_items_sort(in_world);
    sp_items_sort(on_screen);
}
