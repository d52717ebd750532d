#include "game/village.h"

#include "core/map.h"
#include "game/character/character.h"
#include "game/common/density.h"
#include "game/common/surroundings.h"
#include "game/npc/npc.h"

#define CLOSED_ZONE "{'Transform': {'Position': [60, 0, 0]}, 'DensityZone': {'Size': [15, 40], 'Closed': true}},"

typedef struct tally {
    sp_map seen;
    int spawns, from_doors, far_off;
} tally;

static void check_apart(const sp_world *world, sp_entity entity, sp_vec3 feet)
{
    for (sp_query q = SP_QUERY(world, &sp_character_component); sp_query_next(&q);) {
        if (!sp_entity_equal(q.entity, entity)) {
            assert_between(sp_vec3_distance(sp_transform_world_position(world, q.entity), feet), 1.5, INFINITY);
        }
    }
}

/// Returns whether the entity is new.
static bool check_spawn(const sp_world *world, sp_entity entity, tally *t)
{
    if (sp_map_find(&t->seen, sp_node_id(world, entity))) {
        return false;
    }
    sp_map_put(&t->seen, sp_node_id(world, entity), 1);
    sp_vec3 feet = sp_transform_world_position(world, entity);
    const sp_resident *resident = sp_get(world, entity, &sp_resident_component);
    if (resident->doorway == SP_DOORWAY_LEAVING) {
        assert_between(fabs(feet.z), 13.3, 25); // Behind the wall.
        t->from_doors++;
    } else if (sp_vec3_distance(feet, sp_surroundings_of(world)->eye) > 89) {
        t->far_off++;
    } else {
        assert_false(sp_is_in_view(world, sp_vec3_add_scaled(feet, SP_UP, 1), 0.5));
    }
    assert_false(sp_density_at(world, feet, 0).is_closed);
    check_apart(world, entity, feet);
    t->spawns++;
    return true;
}

TEST(of_a_thousand_spawns_none_is_near_and_in_view_overlaps_or_is_in_a_closed_zone)
{
    sp_game *game = test_game_start(test_project(test_village("'population': {'Density': 3},", CLOSED_ZONE)));
    sp_world *world = game->world;
    tally t = {0};
    sp_entities oldest = {0};
    for (int tick = 0; t.spawns < 1050; tick++) {
        assert_between(tick, 0, 6000);
        test_game_step(game, 1);
        int before = t.spawns;
        for (sp_query q = SP_QUERY(world, &sp_resident_component); sp_query_next(&q);) {
            if (check_spawn(world, q.entity, &t)) {
                sp_array_push(&oldest, q.entity);
            }
        }
        assert_between(t.spawns - before, 0, tick == 0 ? 80 : 1);
        for (; oldest.count > 8; sp_array_erase(&oldest, 0, 1)) {
            sp_world_delete_entity(world, oldest.items[0]);
        }
    }
    assert_between(t.from_doors, 20, 500);
    assert_between(t.spawns - t.from_doors - t.far_off, 400, 1100);
    sp_array_deinit(&oldest);
    sp_map_deinit(&t.seen);
    sp_game_destroy(game);
}

static int alive_in(const char *sections, const char *entities, double hour)
{
    sp_game *game = test_game_start(test_project(test_village(sections, entities)));
    sp_weather_set_hour(game->world, hour, NULL);
    test_game_step(game, 3);
    int alive = (int)sp_count(game->world, &sp_resident_component);
    sp_game_destroy(game);
    return alive;
}

TEST(the_street_follows_the_setting_the_hour_and_the_zones)
{
    double rush = alive_in("", "", 8);
    assert_between(rush, 15, 30);
    assert_between(alive_in("", "", 11), 0.3 * rush, 0.75 * rush);
    assert_between(alive_in("", "", 3), 0, 0.15 * rush);
    assert_near(alive_in("'population': {'Density': 2},", "", 8), 2 * rush, 3);
    assert_near(alive_in("", "{'DensityZone': {'Size': [500, 500], 'Pedestrians': 0.5}},", 8), rush / 2, 1);
    assert_int_equal(alive_in("'population': {'MostAlive': 7},", "", 8), 7);
    assert_int_equal(alive_in("'population': {'Density': 0},", "", 8), 0);
    assert_int_equal(alive_in("'population': {'Enabled': false},", "", 8), 0);
}

TEST(no_one_walks_into_a_closed_zone_or_vanishes_in_view_but_at_a_door)
{
    sp_game *game = test_game_start(test_project(test_village("'population': {'MostAlive': 12},", CLOSED_ZONE)));
    sp_world *world = game->world;
    int went_in = 0;
    SP_ARRAY(struct sighting {
        sp_entity entity;
        sp_vec3 feet;
    }) last = {0};
    for (int tick = 0; tick < 40 * SP_TICKS_PER_SECOND; tick++) {
        test_game_step(game, 1);
        SP_EACH (const struct sighting, each, &last) {
            bool is_indoors = fabs(each->feet.z) > 13.3;
            if (!sp_world_is_alive(world, each->entity)) {
                went_in += is_indoors;
                assert_true(is_indoors || !sp_is_in_view(world, sp_vec3_add_scaled(each->feet, SP_UP, 1), 0.5));
            }
        }
        last.count = 0;
        for (sp_query q = SP_QUERY(world, &sp_resident_component); sp_query_next(&q);) {
            sp_array_push(&last, (struct sighting){q.entity, sp_transform_world_position(world, q.entity)});
            assert_false(sp_density_at(world, sp_transform_world_position(world, q.entity), 0).is_closed);
        }
    }
    assert_between(went_in, 1, 40);
    sp_array_deinit(&last);
    sp_game_destroy(game);
}

TEST(people_are_recycled_round_the_player_and_go_when_switched_off)
{
    assert_string_equal(test_in_village("'population': {'Radius': 30, 'Density': 2},", "",
                                        "Entity.SetPosition(player, -90, 0, 0) WaitTicks(2)\n"
                                        "local first = people()\n"
                                        "assert(#first > 4)\n"
                                        "for _ = 1, 360 do Entity.Translate(player, 0.5, 0, 0) WaitTicks(1) end\n"
                                        "Wait(1)\n"
                                        "for _, e in ipairs(first) do assert(not Entity.IsValid(e)) end\n"
                                        "assert(#people() > 4)\n"
                                        "Scene.Set('population.Enabled', false) WaitTicks(2)\n"
                                        "assert(#people() == 0 and Population.Count() > 0)\n"),
                        "");
}

TEST(sidewalks_with_no_buildings_get_nameless_people_of_the_scenes_models)
{
    assert_lua("{'population': {'Models': ['builtin:soldier'], 'Density': 2}, 'entities': [" TEST_FLOOR
               "," TEST_SIDEWALKS "," TEST_PLAYER "]}",
               TEST_LUA_HELPERS "WaitTicks(2)\n"
                                "local all, starts, moved = people(), {}, 0\n"
                                "assert(#all > 5 and Population.Count() == 0)\n"
                                "for i, e in ipairs(all) do\n"
                                "  assert(Entity.Get(e, 'Mesh').FilePath == 'builtin:soldier')\n"
                                "  assert(Population.Who(e) == nil)\n"
                                "  starts[i] = at(e)\n"
                                "end\n"
                                "Wait(4)\n"
                                "for i, e in ipairs(all) do\n"
                                "  if not Entity.IsValid(e) or apart(at(e), starts[i]) > 2 then moved = moved + 1 end\n"
                                "end\n"
                                "assert(moved > #all / 2)\n");
}

TEST(someone_who_works_far_off_is_a_passenger_and_walks_from_the_car_to_the_door)
{
    assert_lua("{'weather': {'Speed': 30}, 'population': {'Density': 0}, 'entities': [" TEST_FLOOR ","
               "{'Road': {'Points': [[-40, 0.05, 0], [480, 0.05, 0]]}},"
               "{'Road': {'Points': [[480, 0.05, 0], [480, 0.05, -80]]}},"
               "{'Road': {'Points': [[480, 0.05, -80], [-40, 0.05, -80]]}},"
               "{'Road': {'Points': [[-40, 0.05, -80], [-40, 0.05, 0]]}},"
               "{'Transform': {'Position': [0, 0, 16], 'Rotation': [0, 180, 0]}, 'Building': {}},"
               "{'Transform': {'Position': [415, 0, 16], 'Rotation': [0, 180, 0]}, 'Building': {'Style': 'OFFICE'}},"
               "{'tag': 'Player', 'Transform': {'Position': [-50, 0, -12], 'Rotation': [0, -90, 0]},"
               " 'ThirdPersonController': {}}]}",
               TEST_LUA_HELPERS
               "Scene.Set('traffic.Density', 0.3)\n"
               "local n, seen = 1, {}\n"
               "while not select(2, Population.GetWorkplace(n)) do n = n + 1 end\n"
               "Population.Watch(n) Weather.SetHour(Population.GetPlan(n)[1].Hour - 0.005)\n"
               "assert(WaitUntil(function()\n"
               "  local e = Population.GetEntity(n)\n"
               "  go(Math.Vec3(Population.GetPosition(n).x - 50, 0, -12))\n"
               "  local seated = e and Entity.Get(e, 'Seated')\n"
               "  local now = seated and 'seat ' .. seated.Seat or e and Entity.Get(e, 'Resident').Doorway\n"
               "  if now and now ~= seen[#seen] then seen[#seen + 1] = now end\n"
               "  return doing(n) == 'INDOORS WORK'\n"
               "end, 120), doing(n))\n"
               "assert(table.concat(seen, ', ') == 'seat 1, NONE, ENTERING', table.concat(seen, ', '))\n");
}

TEST(no_one_appears_in_the_editor)
{
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = test_format("%s/scene.json", test_project(test_village("", "")));
    desc.editing = true;
    sp_error err;
    sp_game *game = sp_game_create(&desc, &err);
    assert_ok(game, err);
    test_game_step(game, 5);
    assert_int_equal(sp_count(game->world, &sp_npc_component), 0);
    sp_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(of_a_thousand_spawns_none_is_near_and_in_view_overlaps_or_is_in_a_closed_zone),
        cmocka_unit_test(the_street_follows_the_setting_the_hour_and_the_zones),
        cmocka_unit_test(no_one_walks_into_a_closed_zone_or_vanishes_in_view_but_at_a_door),
        cmocka_unit_test(people_are_recycled_round_the_player_and_go_when_switched_off),
        cmocka_unit_test(sidewalks_with_no_buildings_get_nameless_people_of_the_scenes_models),
        cmocka_unit_test(someone_who_works_far_off_is_a_passenger_and_walks_from_the_car_to_the_door),
        cmocka_unit_test(no_one_appears_in_the_editor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
