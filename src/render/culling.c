#include "render/culling.h"

/// A cell or an instance that is inside the view. The queue is a binary heap of these, with the nearest on top.
typedef struct sp_candidate {
    double distance;
    const sp_spatial_cell *cell;
    const sp_instance *instance;
} candidate;

static void push(sp_culling *culling, candidate added)
{
    size_t at = culling->queue.count;
    sp_array_push(&culling->queue, added);
    candidate *heap = culling->queue.items;
    for (; at > 0 && heap[(at - 1) / 2].distance > added.distance; at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = added;
}

static candidate pop(sp_culling *culling)
{
    candidate *heap = culling->queue.items;
    candidate nearest = heap[0];
    size_t count = --culling->queue.count;
    size_t at = 0;
    for (size_t child = 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1].distance < heap[child].distance;
        if (heap[child].distance >= heap[count].distance) {
            break;
        }
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = heap[count];
    return nearest;
}

static void offer_cell(sp_culling *culling, const sp_eye *eye, const sp_spatial_cell *cell)
{
    if (cell && sp_eye_sees(eye, &cell->bounds)) {
        push(culling, (candidate){sp_bounds_distance(&cell->bounds, eye->position), cell, NULL});
    }
}

static void open_cell(sp_culling *culling, const sp_instances *instances, const sp_eye *eye,
                      const sp_spatial_cell *cell)
{
    for (int i = 0; i < cell->branch_count; i++) {
        offer_cell(culling, eye, cell->branches[i]);
    }
    SP_EACH (const sp_spatial_item, item, &cell->items) {
        if (sp_eye_sees(eye, &item->bounds)) {
            double distance = sp_bounds_distance(&item->bounds, eye->position);
            push(culling, (candidate){distance, NULL, &instances->records.items[item->id]});
            culling->in_frustum++;
        }
    }
}

static double coverage_of(const sp_screen_box *box)
{
    double width = sp_lesser(box->max.x, 1) - sp_greater(box->min.x, -1);
    double height = sp_lesser(box->max.y, 1) - sp_greater(box->min.y, -1);
    return sp_greater(width, 0) * sp_greater(height, 0) / 4;
}

void sp_culling_run(sp_culling *culling, const sp_instances *instances, const sp_eye *eye, bool occlude)
{
    culling->seen.count = 0;
    culling->in_frustum = 0;
    sp_occlusion_clear(&culling->occlusion);
    offer_cell(culling, eye, instances->still.root);
    offer_cell(culling, eye, instances->moving.root);
    while (culling->queue.count > 0) {
        candidate next = pop(culling);
        const sp_instance *instance = next.instance;
        sp_screen_box box = sp_eye_project(eye, instance ? &instance->bounds : &next.cell->bounds);
        if (sp_occlusion_hides(&culling->occlusion, &box)) {
            continue;
        }
        if (!instance) {
            open_cell(culling, instances, eye, next.cell);
            continue;
        }
        sp_array_push(&culling->seen, (sp_sighting){instance, next.distance, coverage_of(&box)});
        if (occlude && instance->is_solid) {
            const sp_bounds *solid = instance->model->has_core ? &instance->model->core : &instance->extent;
            sp_occlusion_add_box(&culling->occlusion, eye, solid, &instance->pose, &box);
        }
    }
}

void sp_culling_deinit(sp_culling *culling)
{
    sp_array_deinit(&culling->seen);
    sp_array_deinit(&culling->queue);
}
