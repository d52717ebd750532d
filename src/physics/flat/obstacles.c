#include "physics/flat/obstacles.h"

#include "canvas/tile_map.h"
#include "ecs/changes.h"
#include "ecs/query.h"
#include "physics/flat/box_grid.h"
#include "scene/node.h"
#include "scene/transform.h"

/// Of an entity with a collider or a tile map.
typedef struct record {
    sp_entity entity;
    sp_rect box; ///< Of its collider.
    sp_vec2 position, settled;
    bool has_moved;
} record;

typedef struct space {
    SP_ARRAY(record) records; ///< By entity index, as the grid is.
    sp_box_grid grid;
    sp_change_cursor collider_changes, transform_changes;
    sp_box_numbers moved, near;
    double longest_shift;
} space;

static void deinit_space(void *resource)
{
    space *s = resource;
    sp_array_deinit(&s->records);
    sp_array_deinit(&s->moved);
    sp_array_deinit(&s->near);
    sp_box_grid_deinit(&s->grid);
}

static const sp_resource space_resource = {.type = {.size = sizeof(space)}, .deinit = deinit_space};

static sp_vec2 shift_of(const space *s, sp_entity entity)
{
    const record *r = entity.index < s->records.count ? &s->records.items[entity.index] : NULL;
    sp_vec2 shift = r && sp_entity_equal(r->entity, entity) ? sp_vec2_sub(r->position, r->settled) : (sp_vec2){0};
    return fmax(fabs(shift.x), fabs(shift.y)) <= SP_LONGEST_SHIFT_2D ? shift : (sp_vec2){0};
}

static record *note_position(space *s, const sp_world *world, sp_entity entity)
{
    if (entity.index >= s->records.count) {
        sp_array_resize(&s->records, (size_t)entity.index + 1);
    }
    record *r = &s->records.items[entity.index];
    sp_vec3 position = sp_transform_world_position(world, entity);
    r->position = (sp_vec2){position.x, position.y};
    if (!sp_entity_equal(r->entity, entity)) {
        r->entity = entity;
        r->settled = r->position;
    } else if (!r->has_moved) {
        r->has_moved = true;
        sp_array_push(&s->moved, entity.index);
    }
    sp_vec2 shift = shift_of(s, entity);
    s->longest_shift = fmax(s->longest_shift, fmax(fabs(shift.x), fabs(shift.y)));
    return r;
}

static void refresh(space *s, const sp_world *world, sp_entity entity)
{
    const sp_collider_2d *collider = sp_get(world, entity, &sp_collider_2d_component);
    if (collider) {
        record *r = note_position(s, world, entity);
        r->box = sp_collider_2d_box(world, entity, collider);
        sp_box_grid_put(&s->grid, entity.index, r->box);
        return;
    }
    sp_box_grid_remove(&s->grid, entity.index);
    if (sp_has(world, entity, &sp_tile_map_component)) {
        note_position(s, world, entity);
    } else if (entity.index < s->records.count) {
        s->records.items[entity.index].entity = SP_NO_ENTITY;
    }
}

/// It follows transforms, since placements are a tick old when scripts and bodies ask.
static space *current_space(sp_world *world)
{
    space *s = sp_resource_modify(world, &space_resource);
    for (sp_entity entity; sp_changes_next(world, &sp_collider_2d_component, &s->collider_changes, &entity);) {
        refresh(s, world, entity);
    }
    for (sp_entity root; sp_changes_next(world, &sp_transform_component, &s->transform_changes, &root);) {
        for (sp_entity entity = root; !sp_entity_is_null(entity); entity = sp_node_next(world, root, entity)) {
            refresh(s, world, entity);
        }
    }
    return s;
}

double sp_obstacles_longest_shift(sp_world *world)
{
    return current_space(world)->longest_shift;
}

void sp_obstacles_settle(sp_world *world)
{
    space *s = current_space(world);
    SP_EACH (const uint32_t, index, &s->moved) {
        record *r = &s->records.items[*index];
        r->settled = r->position;
        r->has_moved = false;
    }
    s->moved.count = 0;
    s->longest_shift = 0;
}

typedef struct span {
    int first, last;
} span;

/// The cells along one axis of a map that meet a stretch of the world.
static span cells_meeting(double from, double length, double origin, double step)
{
    double a = (from - SP_SKIN_2D - origin) / step;
    double b = (from + length + SP_SKIN_2D - origin) / step;
    return (span){(int)sp_clamp(floor(fmin(a, b)), 0, 1e6), (int)sp_clamp(floor(fmax(a, b)), -1, 1e6)};
}

static sp_collision_2d collision_of_tile(const sp_tile_kind *tile)
{
    return (sp_collision_2d)(tile->collision - SP_TILE_SOLID);
}

static size_t add_tiles_of(const sp_world *world, sp_entity entity, const sp_tile_map *map, sp_rect area,
                           sp_obstacles *found)
{
    sp_pose pose = sp_transform_world_pose(world, entity);
    sp_vec2 size = map->tile_size;
    if (!isnormal(size.x * pose.scale.x) || !isnormal(size.y * pose.scale.y)) {
        return 0;
    }
    span columns = cells_meeting(area.x, area.width, pose.position.x, size.x * pose.scale.x);
    span rows = cells_meeting(area.y, area.height, pose.position.y, size.y * pose.scale.y);
    size_t work = 0;
    for (int y = rows.first; y <= rows.last && (size_t)y < map->rows.count; y++, work++) {
        sp_tile_row row = sp_tile_map_row(map, y);
        for (int x = columns.first; x <= columns.last && x < row.count; x++, work++) {
            const sp_tile_entry *cell = sp_tile_row_cell(&row, x);
            if (cell && cell->tile.collision != SP_TILE_NONE) {
                sp_hit_2d what = {entity, collision_of_tile(&cell->tile), x, y, cell->key};
                sp_rect box = sp_box_2d_posed((sp_rect){x * size.x, y * size.y, size.x, size.y}, &pose);
                sp_array_push(found, (sp_obstacle){.what = what, .box = box});
            }
        }
    }
    return work;
}

size_t sp_obstacles_add_tiles(const sp_world *world, sp_rect area, sp_obstacles *found)
{
    size_t work = 0;
    for (sp_query q = SP_QUERY(world, &sp_tile_map_component); sp_query_next(&q);) {
        work += 1 + add_tiles_of(world, q.entity, q.items[0], area, found);
    }
    return work;
}

static void add_colliders(space *s, const sp_world *world, sp_rect area, sp_obstacles *found)
{
    s->near.count = 0;
    sp_box_grid_find(&s->grid, sp_box_grown(area, SP_SKIN_2D), &s->near);
    SP_EACH (const uint32_t, index, &s->near) {
        const record *r = &s->records.items[*index];
        const sp_collider_2d *collider = sp_get(world, r->entity, &sp_collider_2d_component);
        if (!sp_rect_is_empty(r->box)) {
            sp_array_push(found, (sp_obstacle){.what = {r->entity, collider->collision, -1, -1, ""}, .box = r->box});
        }
    }
}

static int compare_obstacles(const void *first, const void *second)
{
    const sp_obstacle *a = first;
    const sp_obstacle *b = second;
    if (a->order != b->order) {
        return a->order < b->order ? -1 : 1;
    }
    return a->what.row != b->what.row ? a->what.row - b->what.row : a->what.column - b->what.column;
}

size_t sp_obstacles_find(sp_world *world, sp_rect area, sp_entity ignore, sp_obstacles *found)
{
    space *s = current_space(world);
    found->count = 0;
    add_colliders(s, world, area, found);
    size_t work = found->count + sp_obstacles_add_tiles(world, area, found);
    size_t kept = 0;
    SP_EACH (sp_obstacle, obstacle, found) {
        const sp_node *node = sp_node_of(world, obstacle->what.entity);
        if (node && !sp_node_is_within(world, obstacle->what.entity, ignore)) {
            obstacle->order = node->order;
            obstacle->shift = shift_of(s, obstacle->what.entity);
            found->items[kept++] = *obstacle;
        }
    }
    found->count = kept;
    if (kept > 1) {
        qsort(found->items, kept, sizeof *found->items, compare_obstacles);
    }
    return work;
}
