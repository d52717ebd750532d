// The population's own state, and its lists of who is known and who is dead.
#include "game/population/people.h"

#include "ecs/query.h"
#include "ecs/worlds.h"
#include "game/common/ambient.h"
#include "game/common/health.h"
#include "scene/node.h"

static void deinit_people(void *resource)
{
    sp_people *people = resource;
    sp_survey_destroy(people->survey);
    sp_census_deinit(&people->census);
    sp_outings_deinit(&people->outings);
    sp_walk_search_deinit(&people->search);
    sp_array_deinit(&people->pitches);
    sp_array_deinit(&people->ready);
}

static const sp_resource people_resource = {.type = {.size = sizeof(sp_people)}, .deinit = deinit_people};

const sp_population *sp_population_of(const sp_world *world)
{
    return sp_resource_get(sp_worlds_exterior(world), &sp_population_resource);
}

const sp_people *sp_people_peek(const sp_world *world)
{
    return sp_resource_get(sp_worlds_exterior(world), &people_resource);
}

void sp_population_begin(sp_world *world)
{
    sp_world *exterior = sp_worlds_exterior(world);
    sp_resource_reset(exterior, &people_resource);
    if (sp_population_of(exterior)->enabled) {
        ((sp_people *)sp_resource_modify(exterior, &people_resource))->survey = sp_survey_start(exterior);
    }
}

static void take_census(sp_people *people)
{
    sp_survey *survey = people->survey ? people->survey : sp_survey_start(people->world);
    sp_survey_finish(survey, &people->census.addresses);
    sp_survey_destroy(survey);
    people->survey = NULL;
    sp_census_index(&people->census);

    const sp_simulation *simulation = sp_simulation_of(people->world);
    people->seed = sp_random_stream(simulation->seed, "residents").state;
    people->random = sp_random_stream(simulation->seed + (uint64_t)simulation->tick, "passers-by");
    people->bustle = sp_bustle_measure(people->seed);
    people->residents_asked = -1;
    people->has_census = true;
}

sp_people *sp_people_of(sp_world *world)
{
    sp_people *people = sp_resource_modify(sp_worlds_exterior(world), &people_resource);
    people->world = sp_worlds_exterior(world);
    if (!people->has_census) {
        take_census(people);
    }
    int asked = sp_population_of(world)->residents;
    if (asked != people->residents_asked) {
        people->residents_asked = asked;
        sp_census_house(&people->census, asked);
        sp_outings_deinit(&people->outings); // Those who are entities get theirs back.
    }
    return people;
}

void sp_people_clear(sp_people *people)
{
    sp_entities leaving = {0};
    for (sp_query q = SP_QUERY(people->world, &sp_resident_component); sp_query_next(&q);) {
        if (sp_street_is_ours(people->world, q.entity)) {
            sp_array_push(&leaving, q.entity);
        }
    }
    SP_EACH (const sp_entity, entity, &leaving) {
        sp_ambient_dismiss(people->world, *entity);
    }
    sp_array_deinit(&leaving);
    sp_outings_deinit(&people->outings);
}

void sp_population_recount(sp_world *world)
{
    sp_people_clear(sp_people_of(world));
    sp_population_begin(world);
}

bool sp_list_has(const sp_resident_list *list, int resident)
{
    SP_EACH (const int, each, list) {
        if (*each == resident) {
            return true;
        }
    }
    return false;
}

bool sp_people_know(const sp_people *people, int resident)
{
    const sp_population *settings = sp_population_of(people->world);
    return sp_list_has(&settings->watched, resident) || sp_list_has(&settings->met, resident);
}

void sp_people_meet(sp_people *people, int resident)
{
    sp_population *settings = sp_resource_modify(people->world, &sp_population_resource);
    if (sp_list_has(&settings->met, resident)) {
        return;
    }
    if (settings->met.count >= SP_MAX_MET) {
        sp_array_erase(&settings->met, 0, 1);
    }
    sp_array_push(&settings->met, resident);
}

bool sp_people_note_death(sp_world *world, sp_entity entity)
{
    if (!sp_is_dead(world, entity)) {
        return false;
    }
    const sp_resident *resident = sp_get(world, entity, &sp_resident_component);
    if (resident && resident->number > 0 && !sp_list_has(&sp_population_of(world)->dead, resident->number)) {
        sp_population *settings = sp_resource_modify(sp_worlds_exterior(world), &sp_population_resource);
        sp_array_push(&settings->dead, resident->number);
    }
    return true;
}
