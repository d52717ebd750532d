#include "game/population/survey.h"

#include "core/tasks.h"
#include "ecs/query.h"
#include "scene/node.h"
#include "scene/prefab.h"
#include "scene/transform.h"
#include "stream/peek.h"

#define STOREY_HEIGHT 3.2 // m
#define MOST_IN_A_HOUSE 5.0

/// People for each 100 square metres of floor, by use.
static const struct occupancy {
    double ground[SP_USE_COUNT], above[SP_USE_COUNT];
} occupancies[] = {
    [SP_STYLE_HOUSE] = {{1.5, 0, 0}, {1.5, 0, 0}},  [SP_STYLE_SHOP] = {{0, 2, 6}, {1.8, 0, 0}},
    [SP_STYLE_APARTMENTS] = {{2, 0, 0}, {2, 0, 0}}, [SP_STYLE_OFFICE] = {{0, 2, 2}, {0, 2.5, 0}},
    [SP_STYLE_TOWER] = {{0, 2, 2}, {0.5, 1.5, 0}},  [SP_STYLE_WAREHOUSE] = {{0, 1.5, 0}, {0, 0.3, 0}},
};

typedef struct cell_task {
    sp_task task;
    sp_cell_peek cell;
    sp_addresses found;
} cell_task;

struct sp_survey {
    sp_tasks *tasks;
    SP_ARRAY(cell_task) cells;
    sp_addresses loaded;
};

static void measure_room(const sp_building *building, sp_vec3 scale, double room[SP_USE_COUNT])
{
    sp_region plan = sp_footprint_region(&building->footprint);
    double floor_area = sp_region_area(&plan) * fabs(scale.x * scale.z) / 100;
    sp_region_deinit(&plan);
    double upper_floors = fmax(round(sp_building_height(building) * fabs(scale.y) / STOREY_HEIGHT) - 1, 0);
    const struct occupancy *occupancy = &occupancies[building->style];
    for (sp_use use = 0; use < SP_USE_COUNT; use++) {
        // Whole people, so that the last bits of a pose cannot change who lives where.
        double people = floor_area * (occupancy->ground[use] + upper_floors * occupancy->above[use]);
        room[use] = people > 0 ? sp_clamp(round(people), 1, 1e5) : 0;
    }
    if (building->style == SP_STYLE_HOUSE) {
        room[SP_USE_HOME] = fmin(room[SP_USE_HOME], MOST_IN_A_HOUSE);
    }
}

static void list_buildings(const sp_world *world, sp_addresses *found)
{
    for (sp_query q = SP_QUERY(world, &sp_building_component); sp_query_next(&q);) {
        sp_vec2 place;
        sp_vec2 outwards;
        if (!sp_building_entrance(q.items[0], &place, &outwards)) {
            continue;
        }
        sp_pose pose = sp_transform_world_pose(world, q.entity);
        sp_address address = {sp_node_id(world, q.entity), sp_pose_apply(&pose, sp_at_height(place, 0))};
        sp_vec3 before = sp_pose_apply(&pose, sp_at_height(sp_vec2_add(place, outwards), 0));
        address.outwards = sp_vec2_towards(sp_on_plan(address.door), sp_on_plan(before));
        measure_room(q.items[0], pose.scale, address.room);
        if (sp_vec3_length(address.door) < SP_WORLD_LIMIT / 2) {
            sp_array_push(found, address);
        }
    }
}

static void read_cell(sp_task *task)
{
    cell_task *own = (cell_task *)task;
    sp_registry registry = {0};
    sp_registry_add(&registry, &sp_prefab_component, NULL);
    sp_registry_add(&registry, &sp_transform_component, NULL);
    sp_registry_add(&registry, &sp_building_component, NULL);
    sp_world *world = sp_world_create(&registry);
    sp_cell_peek_fill(&own->cell, world);
    list_buildings(world, &own->found);
    sp_world_destroy(world);
    sp_registry_deinit(&registry);
}

sp_survey *sp_survey_start(const sp_world *world)
{
    sp_survey *survey = sp_new(sp_survey);
    sp_cell_peeks peeks = {0};
    sp_stream_list_peeks(world, &peeks);
    SP_EACH (const sp_cell_peek, peek, &peeks) {
        sp_array_push(&survey->cells, (cell_task){{.run = read_cell}, *peek});
    }
    sp_array_deinit(&peeks);
    survey->tasks = sp_tasks_create();
    SP_EACH (cell_task, cell, &survey->cells) {
        sp_tasks_post(survey->tasks, &cell->task);
    }
    list_buildings(world, &survey->loaded);
    return survey;
}

static void append(sp_addresses *addresses, const sp_addresses *more)
{
    SP_EACH (const sp_address, address, more) {
        sp_array_push(addresses, *address);
    }
}

void sp_survey_finish(sp_survey *survey, sp_addresses *addresses)
{
    append(addresses, &survey->loaded);
    sp_tasks_help(survey->tasks);
    SP_EACH (cell_task, cell, &survey->cells) {
        sp_tasks_finish(survey->tasks, &cell->task);
        append(addresses, &cell->found);
    }
}

void sp_survey_destroy(sp_survey *survey)
{
    if (!survey) {
        return;
    }
    sp_tasks_destroy(survey->tasks);
    SP_EACH (cell_task, cell, &survey->cells) {
        sp_cell_peek_deinit(&cell->cell);
        sp_array_deinit(&cell->found);
    }
    sp_array_deinit(&survey->cells);
    sp_array_deinit(&survey->loaded);
    free(survey);
}
