#include "game/overlay/census.h"

#include "game/npc/npc.h"
#include "game/population/population.h"
#include "game/ragdoll/ragdoll.h"
#include "game/traffic/traffic.h"
#include "nav/nav.h"

sp_census sp_census_of(const sp_world *world)
{
    sp_traffic_stats cars = sp_traffic_stats_of(world);
    sp_npc_counts people = sp_npc_count(world);
    sp_population_stats residents = sp_population_stats_of(world);
    sp_nav_stats nav = sp_nav_stats_of(world);
    return (sp_census){{
        {"cars", "physical", "Cars, physical", cars.physical},
        {"cars", "riding", "Cars on their lanes", cars.riding},
        {"cars", "records", "Cars as records", cars.records},
        {"people", "solid", "People, solid", people.solid},
        {"people", "light", "People, light", people.light},
        {"people", "seated", "People, seated", people.seated},
        {"people", "resting", "People, resting", people.resting},
        {"people", "dead", "People, dead", people.dead},
        {"people", "ragdolls", "Ragdolls falling", sp_ragdolls_count_falling(world)},
        {"residents", "all", "Residents", residents.residents},
        {"residents", "planned", "Residents as plans", residents.planned},
        {"residents", "walking", "Residents walking", residents.walking},
        {"residents", "riding", "Residents riding", residents.riding},
        {"residents", "dead", "Residents, dead", residents.dead},
        {"navigation", "tiles", "Nav tiles", nav.tiles},
        {"navigation", "waiting", "Nav tiles being built", nav.waiting},
        {"navigation", "kilobytes", "Nav tiles' kB", (int)(nav.bytes / 1024)},
    }};
}
