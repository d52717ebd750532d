// Gathering the NPCs for a tick, and finding who is near whom.
#include "game/npc/crowd.h"

#include "ecs/pool.h"
#include "ecs/query.h"
#include "game/common/ambient.h"
#include "game/common/health.h"
#include "game/common/seat.h"
#include "game/player/player.h"
#include "scene/node.h"

#define CELL_SIZE 5.0 // m

static void deinit_crowd(void *resource)
{
    sp_crowd *crowd = resource;
    sp_array_deinit(&crowd->people);
    sp_array_deinit(&crowd->neighbours.unsorted);
    sp_array_deinit(&crowd->neighbours.sorted);
    sp_array_deinit(&crowd->neighbours.starts);
    sp_array_deinit(&crowd->talkers);
    sp_array_deinit(&crowd->corners);
    sp_array_deinit(&crowd->route);
    sp_walk_search_deinit(&crowd->search);
}

static const sp_resource crowd_resource = {.type = {.size = sizeof(sp_crowd)}, .deinit = deinit_crowd};

typedef struct pools {
    const sp_pool *npcs, *minds, *characters, *intents, *transforms, *nodes, *seated, *dormant, *limp, *ambient,
        *bodiless;
} pools;

static sp_person describe(const sp_world *world, const pools *from, sp_entity entity, sp_npc *npc)
{
    sp_person p = {
        .entity = entity,
        .npc = npc,
        .mind = sp_pool_get(from->minds, entity),
        .character = sp_pool_get(from->characters, entity),
        .intent = sp_pool_get(from->intents, entity),
        .transform = sp_pool_get(from->transforms, entity),
    };
    const sp_node *node = sp_pool_get(from->nodes, entity);
    if (!p.mind || !p.character || !p.intent || !p.transform || !node) {
        return p;
    }
    p.is_root = sp_entity_is_null(node->parent);
    sp_pose pose = p.is_root ? p.transform->local : sp_transform_world_pose(world, entity);
    p.position = pose.position;
    p.rotation = pose.rotation;
    p.stance =
        sp_pool_find(from->dormant, entity) || sp_pool_find(from->limp, entity) ? SP_STANCE_RESTING : SP_STANCE_AFOOT;
    p.stance = sp_pool_find(from->seated, entity) ? SP_STANCE_SEATED : p.stance;
    p.is_ambient = sp_pool_find(from->ambient, entity) != NULL;
    p.is_bodiless = sp_pool_find(from->bodiless, entity) != NULL;
    p.has_news = sp_person_has_news(&p);
    return p;
}

static sp_neighbour neighbour_of(sp_vec3 position, const sp_character *character, sp_person *person)
{
    return (sp_neighbour){position, sp_on_plan(character->velocity), character->radius, person};
}

typedef struct roll_call {
    sp_crowd *crowd;
    const pools *from;
} roll_call;

/// Leaves a neighbour with no radius for each who is in nobody's way.
static void describe_some(void *context, size_t first, size_t end)
{
    const roll_call *call = context;
    const sp_pool *npcs = call->from->npcs;
    for (uint32_t row = (uint32_t)first; row < end; row++) {
        sp_entity entity = {npcs->owners[row], sp_pool_owner_entry(npcs, npcs->owners[row])->generation};
        sp_person *p = &call->crowd->people.items[row];
        *p = describe(call->crowd->world, call->from, entity, sp_pool_row(npcs, row));
        call->crowd->neighbours.unsorted.items[row] =
            sp_person_is_active(p) ? neighbour_of(p->position, p->character, p) : (sp_neighbour){0};
    }
}

static void list_people(sp_crowd *crowd, const pools *from, sp_jobs *jobs)
{
    sp_array_resize(&crowd->people, from->npcs->count);
    sp_array_resize(&crowd->neighbours.unsorted, from->npcs->count);
    sp_jobs_for(jobs, from->npcs->count, SP_PEOPLE_PER_JOB, describe_some, &(roll_call){crowd, from});
    crowd->lasting_count = 0;
    for (size_t i = 0; i < crowd->people.count && crowd->lasting_count <= SP_FEW_PEOPLE; i++) {
        crowd->lasting_count += sp_person_is_active(&crowd->people.items[i]) && !crowd->people.items[i].is_ambient;
    }
}

static void list_other_characters(sp_crowd *crowd, const pools *from)
{
    if (from->characters->count == from->npcs->count) {
        return;
    }
    for (sp_query q = SP_QUERY(crowd->world, &sp_character_component); sp_query_next(&q);) {
        if (!sp_pool_find(from->npcs, q.entity) && !sp_pool_find(from->seated, q.entity)) {
            sp_vec3 position = sp_transform_world_position(crowd->world, q.entity);
            sp_array_push(&crowd->neighbours.unsorted, neighbour_of(position, q.items[0], NULL));
        }
    }
}

/// The shift makes every coordinate positive, so that dropping the fraction rounds down.
static uint32_t cell_of(double coordinate)
{
    return (uint32_t)(int64_t)(sp_held_between(coordinate, -1e11, 1e11) * (1 / CELL_SIZE) + 0x1p36);
}

static uint32_t slot_of(const sp_neighbourhood *grid, uint32_t x, uint32_t z)
{
    return (z & (grid->side - 1)) * grid->side + (x & (grid->side - 1));
}

static void sort_neighbours(sp_neighbourhood *grid)
{
    grid->side = 16;
    while ((size_t)grid->side * grid->side < grid->unsorted.count / 2) {
        grid->side *= 2;
    }
    size_t slot_count = (size_t)grid->side * grid->side;
    grid->starts.count = 0;
    sp_array_resize(&grid->starts, slot_count + 1);
    sp_array_resize(&grid->sorted, grid->unsorted.count);
    uint32_t *starts = grid->starts.items;
    SP_EACH (const sp_neighbour, n, &grid->unsorted) {
        starts[slot_of(grid, cell_of(n->position.x), cell_of(n->position.z))] += n->radius > 0;
    }
    for (size_t i = 1; i <= slot_count; i++) {
        starts[i] += starts[i - 1];
    }
    SP_EACH (const sp_neighbour, n, &grid->unsorted) {
        if (n->radius > 0) {
            grid->sorted.items[--starts[slot_of(grid, cell_of(n->position.x), cell_of(n->position.z))]] = *n;
        }
    }
}

static void find_player(sp_crowd *crowd)
{
    sp_query q = SP_QUERY(crowd->world, &sp_player_component, &sp_move_intent_component);
    bool exists = sp_query_next(&q) && !sp_is_dead(crowd->world, q.entity);
    crowd->player = exists ? q.entity : SP_NO_ENTITY;
    crowd->player_position = sp_transform_world_position(crowd->world, crowd->player);
    crowd->player_aims =
        exists && ((const sp_move_intent *)q.items[1])->aim && !sp_has(crowd->world, q.entity, &sp_seated_component);
}

sp_crowd *sp_crowd_gather(sp_world *world, const sp_tick *tick)
{
    const pools from = {
        sp_world_pool(world, &sp_npc_component),       sp_world_pool(world, &sp_npc_mind_component),
        sp_world_pool(world, &sp_character_component), sp_world_pool(world, &sp_move_intent_component),
        sp_world_pool(world, &sp_transform_component), sp_world_pool(world, &sp_node_component),
        sp_world_pool(world, &sp_seated_component),    sp_world_pool(world, &sp_dormant_component),
        sp_world_pool(world, &sp_limp_component),      sp_world_pool(world, &sp_ambient_component),
        sp_world_pool(world, &sp_bodiless_component),
    };
    sp_crowd *crowd = sp_resource_modify(world, &crowd_resource);
    crowd->world = world;
    crowd->dt = tick->dt;
    crowd->tick = (uint64_t)sp_simulation_of(world)->tick;
    crowd->talkers.count = 0;
    list_people(crowd, &from, tick->jobs);
    list_other_characters(crowd, &from);
    sort_neighbours(&crowd->neighbours);
    find_player(crowd);
    return crowd;
}

const sp_crowd *sp_crowd_of(const sp_world *world)
{
    return sp_resource_get(world, &crowd_resource);
}

sp_person *sp_crowd_find(const sp_crowd *crowd, sp_id id)
{
    const sp_pool *npcs = sp_world_pool(crowd->world, &sp_npc_component);
    const sp_pool_entry *entry = sp_pool_find(npcs, sp_node_find(crowd->world, id));
    sp_person *p = entry ? &crowd->people.items[entry->row] : NULL;
    return p && p->stance != SP_STANCE_ABSENT ? p : NULL;
}

static uint32_t cells_between(uint32_t first, double last, uint32_t most)
{
    uint32_t count = cell_of(last) - first + 1;
    return count < most ? count : most;
}

sp_nearby sp_nearby_begin(const sp_crowd *crowd, sp_vec3 centre, double reach)
{
    sp_nearby nearby = {&crowd->neighbours, cell_of(centre.x - reach), cell_of(centre.z - reach)};
    nearby.columns = cells_between(nearby.first_x, centre.x + reach, nearby.grid->side);
    nearby.rows = cells_between(nearby.first_z, centre.z + reach, nearby.grid->side);
    return nearby;
}

bool sp_nearby_next_cell(sp_nearby *nearby)
{
    const sp_neighbourhood *grid = nearby->grid;
    while (nearby->row < nearby->rows) {
        // The cells of a row lie together, as far as the grid's edge.
        uint32_t x = (nearby->first_x + nearby->column) & (grid->side - 1);
        uint32_t left = nearby->columns - nearby->column;
        uint32_t run = left < grid->side - x ? left : grid->side - x;
        const uint32_t *starts = &grid->starts.items[slot_of(grid, x, nearby->first_z + nearby->row)];
        nearby->row += run == left;
        nearby->column = run == left ? 0 : nearby->column + run;
        if (starts[0] < starts[run]) {
            nearby->next = grid->sorted.items + starts[0];
            nearby->end = grid->sorted.items + starts[run];
            return true;
        }
    }
    return false;
}
