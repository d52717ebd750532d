// What games ask about people.
#include "game/population/people.h"

#include "core/text.h"
#include "ecs/query.h"
#include "ecs/worlds.h"
#include "game/common/ambient.h"
#include "game/common/health.h"
#include "game/common/seat.h"
#include "game/npc/npc.h"
#include "game/population/person.h"
#include "game/weather/weather.h"
#include "scene/mesh.h"
#include "scene/node.h"
#include "scene/transform.h"

enum {
    NAMING_TRIES = 2000,
};

int sp_population_count(sp_world *world)
{
    return sp_people_of(world)->census.residents;
}

static bool check_number(sp_world *world, int resident, sp_error *err)
{
    int count = sp_population_count(world);
    if (count == 0) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "there is no resident %d: no one lives in this scene", resident);
    }
    if (resident < 1 || resident > count) {
        return sp_fail(err, SP_ERR_RANGE, "there is no resident %d: they are numbered from 1 to %d", resident, count);
    }
    return true;
}

/// The null entity if they have none in that world. The dead, and those just made, have no record to go by.
static sp_entity entity_of(const sp_world *world, int resident)
{
    for (sp_query q = SP_QUERY(world, &sp_resident_component); sp_query_next(&q);) {
        if (((const sp_resident *)q.items[0])->number == resident) {
            return q.entity;
        }
    }
    return SP_NO_ENTITY;
}

/// Someone who is not otherwise accounted for: if possible with the same model, and on their way at this hour.
static int choose_identity(sp_people *people, const char *model)
{
    const sp_population *settings = sp_population_of(people->world);
    int best = 0;
    int best_fit = -1;
    for (int i = 0; i < NAMING_TRIES && best_fit < 3; i++) {
        int resident = 1 + (int)sp_random_below(&people->random, (uint64_t)people->census.residents);
        int fit = 2 * sp_same_name(sp_or_empty(sp_person_looks(people->seed, resident, settings).model), model) +
                  sp_may_be_travelling(people->seed, resident, people->hour);
        if (fit > best_fit && !sp_outings_find(&people->outings, resident) && !sp_list_has(&settings->dead, resident) &&
            !sp_people_know(people, resident) && sp_entity_is_null(entity_of(people->world, resident))) {
            best = resident;
            best_fit = fit;
        }
    }
    return best;
}

int sp_population_who(sp_world *world, sp_entity entity)
{
    const sp_resident *resident = sp_get(world, entity, &sp_resident_component);
    if (resident && resident->number > 0) {
        return resident->number <= sp_population_count(world) ? resident->number : 0;
    }
    bool is_on_foot = sp_has(world, entity, &sp_npc_component) && !sp_has(world, entity, &sp_seated_component);
    if (!is_on_foot || !sp_has(world, entity, &sp_ambient_component) || sp_population_count(world) == 0) {
        return 0;
    }
    const sp_mesh *mesh = sp_get(world, entity, &sp_mesh_component);
    int number = choose_identity(sp_people_of(world), mesh ? sp_or_empty(mesh->file_path) : "");
    if (number > 0) {
        sp_add(world, entity, &sp_resident_component, &(sp_resident){number, .from = -1, .to = -1});
        sp_street_adopt(sp_people_of(world));
    }
    return number;
}

static void locate(const sp_people *people, int resident, sp_resident_info *info)
{
    double hour = sp_weather_get_hour(people->world);
    const sp_outing *outing = sp_outings_find(&people->outings, resident);
    bool has_jumped = fabs(remainder(hour - people->hour, 24)) > SP_LEAST_HOUR_JUMP; // Since the last tick.
    if (outing && (!has_jumped || outing->entity != 0)) {
        info->state = outing->state;
        info->purpose = outing->purpose;
        info->position = outing->position;
        info->destination = sp_address_doorstep(sp_people_address(people, outing->to));
        return;
    }
    sp_trip trip = sp_trip_at(&people->census, people->seed, resident, hour);
    sp_resident_state travel = trip.is_by_car ? SP_RESIDENT_RIDING : SP_RESIDENT_WALKING;
    info->state = trip.share < 1 ? travel : SP_RESIDENT_INDOORS;
    info->purpose = trip.purpose;
    info->position = sp_trip_position(&people->census, &trip);
    info->destination = sp_address_doorstep(sp_people_address(people, trip.to));
}

bool sp_population_describe(sp_world *world, int resident, sp_resident_info *info, sp_error *err)
{
    if (!check_number(world, resident, err)) {
        return false;
    }
    const sp_people *people = sp_people_of(world);
    int workplace = sp_workplace_of(&people->census, people->seed, resident);
    *info = (sp_resident_info){.has_workplace = workplace >= 0, .entity = entity_of(people->world, resident)};
    sp_person_name(people->seed, resident, info->name);
    info->home = sp_address_doorstep(sp_people_address(people, sp_census_home_of(&people->census, resident)));
    info->workplace = workplace >= 0 ? sp_address_doorstep(sp_people_address(people, workplace)) : info->home;
    locate(people, resident, info);
    if (sp_is_dead(people->world, info->entity) || sp_list_has(&sp_population_of(world)->dead, resident)) {
        info->state = SP_RESIDENT_DEAD;
        info->purpose = SP_TRIP_HOME;
        info->position = info->destination = info->home;
    }
    if (!sp_entity_is_null(info->entity)) {
        info->position = sp_transform_world_position(people->world, info->entity);
    }
    return true;
}

bool sp_population_watch(sp_world *world, int resident, bool is_watched, sp_error *err)
{
    if (!check_number(world, resident, err)) {
        return false;
    }
    sp_population *settings = sp_resource_modify(sp_worlds_exterior(world), &sp_population_resource);
    sp_resident_list *watched = &settings->watched;
    for (size_t i = watched->count; i-- > 0;) {
        if (watched->items[i] == resident) {
            sp_array_erase(watched, i, 1);
        }
    }
    if (is_watched && watched->count >= SP_MAX_WATCHED) {
        return sp_fail(err, SP_ERR_LIMIT, "at most %d residents can be watched", SP_MAX_WATCHED);
    }
    if (is_watched) {
        sp_array_push(watched, resident);
    }
    return true;
}

sp_population_stats sp_population_stats_of(const sp_world *world)
{
    const sp_people *people = sp_people_peek(world);
    if (!people || !people->has_census) {
        return (sp_population_stats){0};
    }
    sp_population_stats stats = {
        .residents = people->census.residents,
        .dead = (int)sp_population_of(world)->dead.count,
        .alive = (int)sp_count(people->world, &sp_resident_component),
        .wanted = people->wanted,
        .steps = people->steps,
    };
    int entities = 0;
    for (size_t i = 0; i < SP_OUTING_SHIFTS; i++) {
        SP_EACH (const sp_outing, outing, &people->outings.shifts[i]) {
            entities += outing->entity != 0;
            stats.walking += outing->entity == 0 && outing->state == SP_RESIDENT_WALKING;
            stats.riding += outing->entity == 0 && outing->state == SP_RESIDENT_RIDING;
        }
    }
    stats.planned = (int)fmax(stats.residents - stats.dead - stats.walking - stats.riding - entities, 0);
    return stats;
}
