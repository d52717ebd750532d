#include "game/village.h"

#include "app/replay/state_hash.h"
#include "game/population/plan.h"
#include "stream/stream.h"
#include "support/program.h"

/// Made once.
static const char *small_city(void)
{
    static const char *root;
    if (!root) {
        root = test_format("%s/city", test_folder());
        assert_status(SPRAWL("new", root, "--seed", "3", "--size", "800"), 0);
    }
    return root;
}

static sp_game *start(const char *path, const char *scene, int threads)
{
    test_log_capture();
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = path;
    desc.scene = scene;
    desc.threads = threads;
    sp_error err;
    sp_game *game = sp_game_create(&desc, &err);
    assert_ok(game, err);
    return game;
}

static void run(sp_game *game, const char *lua)
{
    assert_string_equal(test_game_run(game, test_format("%s%s", TEST_LUA_HELPERS, lua)), "");
}

static sp_resident_info describe(sp_game *game, int resident)
{
    sp_resident_info info;
    sp_error err;
    assert_ok(sp_population_describe(game->world, resident, &info, &err), err);
    return info;
}

TEST(someone_is_followed_from_home_to_work_and_found_at_home_that_night)
{
    sp_game *game = start(small_city(), NULL, 2);
    run(game,
        "Scene.Set('population.MostAlive', 5) Scene.Set('traffic.Density', 0)\n"
        "local n = 0\n"
        "repeat\n"
        "  n = n + 1\n"
        "  local plan = Population.GetPlan(n)\n"
        "  local way = apart(Population.GetHome(n), (Population.GetWorkplace(n)))\n"
        "until way > 8 and way < 16 and #plan == 2 and plan[1].Hour > 7 and plan[1].Hour < 9\n"
        "local name, home, work = Population.GetName(n), Population.GetHome(n), Population.GetWorkplace(n)\n"
        "local plan = Population.GetPlan(n)\n"
        "local function look(e) local m = Entity.Get(e, 'Mesh') return m.FilePath .. m.Materials.Top.Color[1] end\n"
        "local function meet_at_home()\n"
        "  Weather.SetHour(plan[1].Hour - 0.02) go(home + Math.Vec3(0, 0.2, 0)) Entity.Translate(player, 4, 0, 4)\n"
        "  WaitTicks(2)\n"
        "  assert(doing(n) == 'INDOORS HOME', doing(n))\n"
        "  assert(WaitUntil(function() return Population.GetEntity(n) end, 10), 'no one came out')\n"
        "  assert(apart(at(Population.GetEntity(n)), home) < 2)\n"
        "  return Population.GetEntity(n)\n"
        "end\n"
        "Population.Watch(n)\n"
        "local e = meet_at_home()\n"
        "local looks, last = look(e), at(e)\n"
        "assert(Population.Who(e) == n and doing(n) == 'WALKING WORK')\n"
        "assert(WaitUntil(function()\n"
        "  if not Entity.IsValid(e) then return true end\n"
        "  assert(apart(at(e), last) < 0.2, 'a jump')\n"
        "  last = at(e)\n"
        "end, 120), 'never arrived')\n"
        "assert(apart(last, work) < 2 and doing(n) == 'INDOORS WORK', doing(n))\n"
        "local away = n\n"
        "repeat away = away % Population.Count() + 1 until apart(Population.GetHome(away), home) > 400\n"
        "go(Population.GetHome(away)) Weather.SetSpeed(20000)\n"
        "WaitUntil(function() return Weather.GetHour() > 23 end, 10) Weather.SetSpeed(30)\n"
        "go(home) WaitTicks(15)\n"
        "assert(doing(n) == 'INDOORS HOME' and apart(Population.GetPosition(n), home) == 0, doing(n))\n"
        "assert(look(meet_at_home()) == looks and Population.GetName(n) == name)\n");
    sp_game_destroy(game);
}

TEST(a_stranger_can_be_followed_home_while_the_clock_runs)
{
    assert_in_village("Scene.Set('population.MostAlive', 6) Weather.SetHour(22.5) Weather.SetSpeed(30) WaitTicks(2)\n"
                      "local n, least\n"
                      "for _, e in ipairs(people()) do\n"
                      "  local who = Population.Who(e)\n"
                      "  local goal = Population.GetDestination(who)\n"
                      "  local way = apart(at(e), goal) + apart(goal, Population.GetHome(who))\n"
                      "  if apart(at(e), goal) > 20 and way < (least or 1e9) then n, least = who, way end\n"
                      "end\n"
                      "local last = Population.GetPosition(n)\n"
                      "assert(WaitUntil(function()\n"
                      "  local now = Population.GetPosition(n)\n"
                      "  assert(apart(now, last) < 2, 'a jump')\n"
                      "  last = now\n"
                      "  if apart(at(player), now) > 14 then go(Math.Vec3(now.x, 0, 0)) end\n"
                      "  return doing(n) == 'INDOORS HOME'\n"
                      "end, 400), doing(n))\n"
                      "assert(apart(last, Population.GetHome(n)) < 0.01)\n");
}

TEST(the_census_counts_cells_that_are_away_and_is_the_same_wherever_the_player_is)
{
    sp_game *game = start(small_city(), NULL, 1);
    int count = sp_population_count(game->world);
    sp_resident_info last = describe(game, count);
    assert_between(count, 1000, 10000);
    sp_error err;
    assert_ok(sp_stream_load_all(game->world, &err), err);
    sp_population_recount(game->world);
    assert_int_equal(sp_population_count(game->world), count);
    assert_true(sp_vec3_equal(describe(game, count).home, last.home));
    run(game, "Entity.SetPosition(player, 2000, 50, 0) WaitTicks(3) Population.Recount()");
    assert_between(sp_stream_stats_of(game->world).loaded, 0, sp_stream_stats_of(game->world).cells / 2.0);
    assert_int_equal(sp_population_count(game->world), count);
    assert_true(sp_vec3_equal(describe(game, count).workplace, last.workplace));
    sp_game_destroy(game);
}

TEST(the_killed_stay_dead_also_through_a_dump_and_the_living_carry_on)
{
    const char *root = test_project(test_village("", ""));
    sp_game *game = test_game_start(root);
    run(game, "WaitTicks(2)\n"
              "local victim, hasty = people()[1], people()[2]\n"
              "local n, m = Population.Who(victim), Population.Who(hasty)\n"
              "Population.Watch(n) Population.Watch(m)\n"
              "Entity.Get(hasty, 'Health').Health = 0 Entity.Destroy(hasty)\n"
              "Entity.Get(victim, 'Health').Health = 0\n"
              "assert(Population.IsDead(n) and Population.IsDead(m))\n"
              "Weather.SetHour(17) Wait(1)\n"
              "assert(Population.GetEntity(n) == victim, 'the body has gone')\n"
              "Entity.SetPosition(player, 1000, 0, 0) WaitTicks(2)\n"
              "assert(not Entity.IsValid(victim))\n"
              "Entity.SetPosition(player, 4, 0, 0) Weather.SetHour(8) Wait(1)\n");
    const sp_population *settings = sp_resource_get(game->world, &sp_population_resource);
    assert_int_equal(settings->dead.count, 2);
    int dead = settings->dead.items[1];
    sp_query q = SP_QUERY(game->world, &sp_resident_component);
    assert_true(sp_query_next(&q));
    int living = sp_population_who(game->world, q.entity);
    sp_resident_info before = describe(game, living);
    const char *dump = test_format("%s/dump.json", root);
    sp_error err;
    assert_ok(sp_game_dump(game, dump, &err), err);
    sp_game_destroy(game);

    game = start(dump, NULL, 1);
    test_game_step(game, 10);
    sp_resident_info after = describe(game, living);
    assert_string_equal(after.name, before.name);
    assert_true(sp_vec3_equal(after.destination, before.destination));
    assert_between(sp_vec3_distance(after.position, before.position), 0, 0.5);
    run(game, test_format("for _, step in ipairs(Population.GetPlan(%d)) do\n"
                          "  Weather.SetHour(step.Hour + 0.005) WaitTicks(12)\n"
                          "  assert(doing(%d) == 'DEAD HOME' and not Population.GetEntity(%d))\n"
                          "end\n",
                          dead, dead, dead));
    sp_game_destroy(game);
}

static int count_travellers(sp_game *game, double hour)
{
    int travellers = 0;
    for (int minute = -20; minute <= 20; minute += 10) {
        sp_weather_set_hour(game->world, hour + minute / 60.0, NULL);
        for (int resident = sp_population_count(game->world); resident > 0; resident--) {
            travellers += describe(game, resident).state != SP_RESIDENT_INDOORS;
        }
    }
    return travellers;
}

TEST(rush_hours_emerge_from_the_plans)
{
    sp_game *game = test_game_start(test_project(test_village("'population': {'Residents': 4000},", "")));
    assert_int_equal(sp_population_count(game->world), 4000);
    int morning = count_travellers(game, 8);
    int evening = count_travellers(game, 17.5);
    int forenoon = count_travellers(game, 10.5);
    assert_between(forenoon, 30, morning / 2.0);
    assert_between(count_travellers(game, 15), 30, evening / 2.0);
    assert_between(count_travellers(game, 3), 0, morning / 30.0);
    sp_game_destroy(game);
}

TEST(every_day_is_in_order_and_ends_at_home)
{
    for (int resident = 1; resident <= 50000; resident++) {
        sp_day day = sp_day_of(7, resident);
        assert_between(day.count, 2, SP_MAX_DAY_STEPS);
        for (int i = 1; i < day.count; i++) {
            assert_true(day.steps[i].hour > day.steps[i - 1].hour);
        }
        assert_between(day.steps[day.count - 1].hour - day.steps[0].hour, 0, 23.5);
        assert_int_equal(day.steps[day.count - 1].purpose, SP_TRIP_HOME);
    }
}

TEST(the_state_is_the_same_with_one_thread_and_with_two)
{
    uint64_t hashes[2];
    for (int threads = 1; threads <= 2; threads++) {
        sp_game *game = start(small_city(), NULL, threads);
        sp_weather_set_hour(game->world, 8, NULL);
        test_game_step(game, 120);
        sp_population_stats stats = sp_population_stats_of(game->world);
        assert_between(stats.alive, 20, 100);
        assert_between(stats.walking, 10, 1500);
        hashes[threads - 1] = sp_state_hash(game->world);
        sp_game_destroy(game);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(a_nameless_ambient_npc_becomes_a_resident_when_asked_about)
{
    assert_in_village("local e = Entity.Create('Driver') Entity.Add(e, 'NPC') Entity.SetPosition(e, 10, 0, 9)\n"
                      "assert(Population.Who(e) == nil and Population.Who(player) == nil)\n"
                      "Entity.Add(e, 'Ambient')\n"
                      "local n = Population.Who(e)\n"
                      "assert(Population.Who(e) == n and Population.GetEntity(n) == e)\n"
                      "assert(Population.GetName(n):match('^%u%l+ %u%l+$'))\n"
                      "Wait(0.5)\n"
                      "assert(Entity.Get(e, 'NPC').State == 'WALK_TO')\n");
}

TEST(someone_who_is_kept_outlasts_their_walk_a_jump_and_being_left_behind)
{
    assert_in_village("Scene.Set('population.MostAlive', 3) WaitTicks(2)\n"
                      "local e = people()[1]\n"
                      "local n = Population.Who(e)\n"
                      "Entity.Remove(e, 'Ambient')\n"
                      "local door = Population.GetDestination(n)\n"
                      "Entity.SetPosition(e, door.x, door.y, door.z) Wait(3)\n"
                      "Weather.SetHour(2) Entity.SetPosition(player, 1000, 0, 0) Wait(1)\n"
                      "assert(Population.GetEntity(n) == e and apart(Population.GetPosition(n), at(e)) == 0)\n");
}

TEST(a_number_that_is_no_ones_is_an_error)
{
    assert_contains(test_in_village("'population': {'Residents': 50},", "", "Population.GetName(51)"),
                    "there is no resident 51: they are numbered from 1 to 50");
    assert_contains(test_lua(NULL, "Population.Watch(1)"), "no one lives in this scene");
    assert_in_village("Scene.Set('population.Watched', {99999999})\n"
                      "Entity.Add(Entity.Create('Odd'), 'Resident', {Number = 99999999})\n"
                      "Entity.Add(Entity.Create('Lost'), 'Resident', {Number = 1, To = 9999, Doorway = 'ENTERING'})\n"
                      "Wait(0.3) Scene.Set('population.Residents', 2) Wait(0.3)\n"
                      "assert(Population.Count() == 2 and Population.Who(Entity.FindByTag('Odd')) == nil)\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(someone_is_followed_from_home_to_work_and_found_at_home_that_night),
        cmocka_unit_test(a_stranger_can_be_followed_home_while_the_clock_runs),
        cmocka_unit_test(the_census_counts_cells_that_are_away_and_is_the_same_wherever_the_player_is),
        cmocka_unit_test(the_killed_stay_dead_also_through_a_dump_and_the_living_carry_on),
        cmocka_unit_test(rush_hours_emerge_from_the_plans),
        cmocka_unit_test(every_day_is_in_order_and_ends_at_home),
        cmocka_unit_test(the_state_is_the_same_with_one_thread_and_with_two),
        cmocka_unit_test(a_nameless_ambient_npc_becomes_a_resident_when_asked_about),
        cmocka_unit_test(someone_who_is_kept_outlasts_their_walk_a_jump_and_being_left_behind),
        cmocka_unit_test(a_number_that_is_no_ones_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
