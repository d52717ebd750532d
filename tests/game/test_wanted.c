// Crimes, stars, getting away, and what each tier of the police does.
#include "game/people.h"

#include "support/program.h"

/// Two streets that cross, and nobody about. The player stands by the junction, and faces along one of them.
static const char *town(const char *sections)
{
    return test_format("{%s 'traffic': {'Density': 0}, 'population': {'Density': 0}, 'entities': ["
                       "{'Transform': {'Position': [0, -0.55, 0]}, 'BoxCollider': {'Size': [900, 0.5, 900]}},"
                       "{'Road': {'Points': [[0, 0, -260], [0, 0, 260]], 'LampSpacing': 0}},"
                       "{'Road': {'Points': [[-150, 0, -20], [150, 0, -20]], 'LampSpacing': 0}},"
                       "{'tag': 'Player', 'Transform': {'Position': [1, 0.1, 0]}, 'ThirdPersonController': {},"
                       " 'Health': {'Health': 100000, 'MaxHealth': 100000}}]}",
                       sections);
}

#define POLICE_HELPERS                                                                                                 \
    "local me = Entity.FindByTag('Player') "                                                                           \
    "local function units(role) local all = {} for _, e in ipairs(Entity.Query('Police')) do "                         \
    "  if Entity.Get(e, 'Police').Role == role then all[#all + 1] = e end end return all end "                         \
    "local function nearest(role) local least = 1e9 for _, e in ipairs(units(role)) do "                               \
    "  least = math.min(least, apart(e, at(me).x, at(me).z)) end return least end "                                    \
    "local hurt_by = {} Events.On('Hurt', function(e) "                                                                \
    "  local police = e.Target == me and e.Source and Entity.IsValid(e.Source) and Entity.Get(e.Source, 'Police') "    \
    "  if police then hurt_by[police.Role] = true end end) "                                                           \
    "local function harm(e, amount) Events.Emit('Harm', {Target = e, Source = me, Amount = amount}) WaitTicks(3) end "

#define assert_in_town(sections, lua) assert_lua(town(sections), PEOPLE_HELPERS POLICE_HELPERS lua)
#define NOBODY_COMES "'wanted': {'Tiers': [{'SearchRadius': 60}]},"
#define NO_ARRESTS "'police': {'ArrestTime': 1000, 'DispatchTime': 0},"

TEST(points_cross_six_thresholds_which_a_scene_can_move)
{
    assert_in_town(NOBODY_COMES, "local changes = heard('WantedChanged') local total = 0\n"
                                 "for star, points in ipairs({10, 25, 60, 120, 250, 500}) do\n"
                                 "  Wanted.AddPoints(points - 0.5 - total) assert(Wanted.GetStars() == star - 1)\n"
                                 "  Wanted.AddPoints(0.5) assert(Wanted.GetStars() == star) total = points end\n"
                                 "Wanted.AddPoints(1e8) assert(Wanted.GetStars() == 6)\n"
                                 "Wanted.Bribe() assert(Wanted.GetStars() == 5) Wanted.PayNSpray() WaitTicks(2)\n"
                                 "assert(Wanted.GetPoints() == 0 and #changes == 8 and changes[8].Previous == 5)");
    assert_in_town(
        "'wanted': {'StarThresholds': [1, 2, 3, 4, 5, 6], 'MostStars': 4},",
        "Wanted.AddPoints(3) assert(Wanted.GetStars() == 3) Wanted.AddPoints(9) assert(Wanted.GetStars() == 4)");
    assert_in_town("", "assert(not pcall(function() Scene.Set('wanted.StarThresholds', {1, 2, 2, 4, 5, 6}) end))");
}

TEST(a_crime_counts_only_if_someone_sees_it)
{
    assert_in_town(NOBODY_COMES,
                   "local victim = person(3, 3, {CanWander = false}) WaitTicks(2)\n"
                   "harm(victim, 1000) assert(Wanted.GetPoints() == 0)\n"
                   "local hider = wall(1, 15, 6, 0.2) person(1, 20, {CanWander = false, CanFlee = false})\n"
                   "victim = person(-3, 3, {CanWander = false}) WaitTicks(2)\n"
                   "harm(victim, 1000) assert(Wanted.GetPoints() == 0) Entity.Destroy(hider)\n"
                   "local crimes = heard('Crime') victim = person(-3, -3, {CanWander = false}) WaitTicks(2)\n"
                   "harm(victim, 1) harm(victim, 1000) within(Wanted.GetPoints(), 20, 20)\n"
                   "assert(crimes[1].Kind == 'ASSAULT' and crimes[2].Kind == 'MURDER')\n"
                   "victim = person(9, 9, {IsAggressive = true}) WaitTicks(2) harm(victim, 1000)\n"
                   "assert(#crimes == 2)");
    assert_in_town("'wanted': {'Enabled': false},", "local officer = person(3, 3) Entity.Add(officer, 'Police')\n"
                                                    "WaitTicks(2) harm(officer, 1000) assert(Wanted.GetPoints() == 0)");
}

TEST(stars_fade_only_outside_the_circle_and_out_of_sight)
{
    assert_in_town("'wanted': {'Tiers': [{'SearchRadius': 30}], 'DecayDelay': 1, 'SecondsPerStar': 1},",
                   "Wanted.AddPoints(40) Wait(4) assert(Wanted.GetPoints() == 40 and not Wanted.IsSeen())\n"
                   "Entity.SetPosition(me, 1, 0.1, 50) Wait(0.8) Entity.SetPosition(me, 1, 0.1, 0) WaitTicks(2)\n"
                   "Entity.SetPosition(me, 1, 0.1, 50) Wait(0.8) assert(Wanted.GetPoints() == 40)\n"
                   "local lookout = make(1, 0, 70, 'Police', {Role = 'GUARD'}) Wait(3)\n"
                   "assert(Wanted.IsSeen() and Wanted.GetStars() == 2) Entity.Destroy(lookout)\n"
                   "Entity.SetPosition(me, 1, 0.1, 0) await(function() return Wanted.GetStars() == 1 end, 4)\n"
                   "await(function() return Wanted.GetStars() == 0 end, 2)");
}

TEST(for_a_while_after_a_crime_the_police_know_where_the_player_is)
{
    assert_in_town("'wanted': {'Tiers': [{'TrackingTime': 2}]},",
                   "Wanted.AddPoints(10) Wait(1.5) Entity.SetPosition(me, 1, 0.1, 200) Wait(1)\n"
                   "assert(Wanted.IsSeen()) Entity.SetPosition(me, 1, 0.1, 0) Wait(2) assert(not Wanted.IsSeen())\n"
                   "within(Scene.Get('wanted.LastSeen')[3], 199, 201)");
}

TEST(a_spray_shop_mends_repaints_and_clears_for_money)
{
    assert_in_town(NOBODY_COMES, "local car, vehicle = make(1, 0.2, 8, 'Vehicle') WaitTicks(2) vehicle.Damage = 0.5\n"
                                 "Entity.Add(car, 'Mesh', {FilePath = 'builtin:sedan'}) Vehicle.Enter(car, me)\n"
                                 "Wanted.SetStars(3) Wait(2) local shop = make(1, 0, 8, 'SprayShop') Wait(1)\n"
                                 "assert(Wanted.GetStars() == 3 and Hud.Read('MESSAGE'):find('100'))\n"
                                 "Entity.Destroy(shop) Money.Add(me, 130) make(1, 0, 8, 'SprayShop') Wait(1)\n"
                                 "assert(Wanted.GetStars() == 0 and vehicle.Damage == 0 and Money.Get(me) == 30)\n"
                                 "assert(Entity.Get(car, 'Mesh').Materials.Paint)");
}

TEST(at_one_star_two_officers_come_unseen_and_arrest)
{
    assert_in_town("", "local downs = heard('PlayerDown') Money.Add(me, 500) Wait(0.5) Wanted.SetStars(1)\n"
                       "await(function() return #units('OFFICER') > 0 end, 2)\n"
                       "local first = at(units('OFFICER')[1]) - at(me) assert(first:Length() > 20)\n"
                       "assert(first:Normalized().z < 0.75) Wait(2) assert(#units('OFFICER') == 2)\n"
                       "await(function() return #downs > 0 end, 20) assert(downs[1].IsArrest and not next(hurt_by))\n"
                       "Wait(0.2) assert(Wanted.GetStars() == 0)\n"
                       "await(function() return #Entity.Query('Police') == 0 end, 8) assert(Money.Get(me) < 500)");
}

TEST(at_two_stars_a_patrol_car_comes_by_road_and_officers_answer_violence_with_guns)
{
    assert_in_town(NO_ARRESTS,
                   "Wanted.SetStars(2) await(function() return #units('PATROL_CAR') == 1 end, 5)\n"
                   "local car = units('PATROL_CAR')[1] WaitTicks(2) assert(Entity.Get(car, 'Vehicle').SirenLights)\n"
                   "await(function() assert(Road.At(at(car)) or nearest('PATROL_CAR') < 45)\n"
                   "  return not Vehicle.GetOccupant(car, 0) end, 25)\n"
                   "within(nearest('PATROL_CAR'), 4, 14) assert(#units('OFFICER') == 5 and not next(hurt_by))\n"
                   "harm(units('OFFICER')[1], 1) assert(Wanted.GetStars() == 2)\n"
                   "await(function() return hurt_by.OFFICER end, 9)");
}

TEST(a_patrol_car_pursues_a_car_round_a_corner_and_leaves_when_it_is_not_needed)
{
    assert_in_town(
        "'wanted': {'Tiers': [{'PatrolCars': 1, 'SearchRadius': 900}]}, 'police': {'ArrestTime': 1000},",
        "wall(30, 40, 18, 48) wall(-30, 40, 18, 48)\n"
        "local car = make(-2, 0.2, 80, 'Vehicle') WaitTicks(2) Vehicle.Enter(car, me)\n"
        "local cruiser = make(100, 0.2, -20, 'Vehicle', {Handling = 'builtin:pursuit'})\n"
        "Entity.Add(cruiser, 'Police', {Role = 'PATROL_CAR'}) Scene.Set('wanted.Tiers', {{SearchRadius = 900}})\n"
        "local driver = person(100, -30) Entity.Add(driver, 'Police') WaitTicks(2) Vehicle.Enter(cruiser, driver)\n"
        "Wanted.SetStars(1) await(function() return nearest('PATROL_CAR') < 13 end, 30)\n"
        "assert(Entity.Get(cruiser, 'Vehicle').Damage == 0) Wanted.PayNSpray() Wait(1)\n"
        "assert(not Entity.Get(cruiser, 'Vehicle').SirenLights and #Minimap.GetMarked('ENEMY') == 0)");
}

TEST(a_racer_takes_its_points_by_road_and_goes_round_a_parked_car)
{
    assert_in_town(
        "",
        "Entity.SetPosition(me, 200, 0, 200) wall(40, 25, 28, 33) make(0, 0.2, 40, 'Vehicle')\n"
        "local passes = heard('RacerPassed')\n"
        "local car, racer = make(0, 0.2, 90, 'Racer', {Route = {{0, 0, -20}, {90, 0, -20}}, TopSpeedKmh = 60, Enabled "
        "= false})\n"
        "Entity.Get(car, 'Transform').Rotation = {0, 180, 0} local vehicle, fastest = Entity.Get(car, 'Vehicle'), 0\n"
        "Wait(1) within(apart(car, 0, 90), 0, 0.5) racer.Enabled = true\n"
        "await(function() fastest = math.max(fastest, vehicle.SpeedKmh) return #passes == 2 end, 22)\n"
        "assert(passes[2].Finished and not passes[1].Finished and vehicle.Damage == 0) within(fastest, 52, 62)\n"
        "Wait(3) within(vehicle.SpeedKmh, -1, 1) within(apart(car, 90, -20), 0, 10)");
}

TEST(a_racer_stops_without_its_driver_or_its_component)
{
    assert_in_town(
        "", "local car, racer = make(-3, 0.2, 20, 'Racer', {Route = {{0, 0, 250}}})\n"
            "local vehicle, fare, driver = Entity.Get(car, 'Vehicle'), person(9, 20), person(9, 24) WaitTicks(2)\n"
            "assert(Vehicle.Enter(car, fare, true) and Vehicle.GetOccupant(car, 1) == fare and Vehicle.Enter(car, "
            "driver))\n"
            "local function runs_until(cause) await(function() return vehicle.SpeedKmh > 20 end, 3) cause()\n"
            "  await(function() return vehicle.SpeedKmh < 1 end, 4) end\n"
            "runs_until(function() harm(driver, 1000) end) assert(not racer.Enabled)\n"
            "Entity.Destroy(driver) WaitTicks(2) racer.Enabled = true\n"
            "runs_until(function() Entity.Remove(car, 'Racer') end)");
}

TEST(at_three_stars_a_helicopter_lights_and_shoots_and_can_be_shot_down)
{
    assert_in_town("'wanted': {'Tiers': [{'Helicopters': 1, 'Shoots': true}]}, 'weather': {'Hour': 23},",
                   "Wanted.SetStars(3) await(function() return hurt_by.HELICOPTER end, 30)\n"
                   "local helicopter = units('HELICOPTER')[1] within(at(helicopter).y, 12, 60)\n"
                   "local lamp = Entity.FindChild(helicopter, 'Searchlight')\n"
                   "assert(Entity.GetForward(lamp):Dot((at(lamp) - at(me)):Normalized()) > 0.99)\n"
                   "local blasts = heard('Blast') harm(helicopter, 1e4) await(function() return #blasts > 0 end, 9)\n"
                   "assert(blasts[1].Position.y < 6 and not Entity.Has(helicopter, 'Mesh'))");
    assert_in_town(NO_ARRESTS,
                   "Wanted.SetStars(3) Wait(3) assert(#units('HELICOPTER') == 1 and #units('PATROL_CAR') == 2)\n"
                   "await(function() return hurt_by.OFFICER end, 15)");
}

TEST(at_four_stars_agents_drive_up_and_a_roadblock_closes_the_road_ahead)
{
    assert_in_town(NO_ARRESTS,
                   "Wanted.SetStars(4) await(function() return hurt_by.AGENT or hurt_by.AGENT_CAR end, 25)\n"
                   "assert(#units('AGENT_CAR') == 2) local block = units('ROADBLOCK')\n"
                   "assert(#block >= 2 and #units('GUARD') == #block) within(at(block[1]).z, 70, 240)\n"
                   "assert(math.abs(Entity.GetForward(block[1]).x) > 0.9 and Road.At(at(block[1])))\n"
                   "Entity.SetPosition(me, 1, 0.1, at(block[1]).z - 9)\n"
                   "await(function() return hurt_by.GUARD end, 10)");
}

TEST(at_five_stars_agents_come_on_foot_and_a_tank_fires)
{
    assert_in_town(NO_ARRESTS, "local blasts = heard('Blast') Wanted.SetStars(5) Wait(3)\n"
                               "assert(#units('AGENT') == 8 and #units('TANK') == 1) local tank = units('TANK')[1]\n"
                               "await(function() return blasts[1] and blasts[1].Source == tank end, 25)\n"
                               "local barrel = Animation.GetBone(tank, 'Fire') - at(tank) barrel.y = 0\n"
                               "assert(barrel:Normalized():Dot((at(me) - at(tank)):Normalized()) > 0.98)\n"
                               "await(function() return hurt_by.TANK and hurt_by.AGENT end, 20)");
}

TEST(at_six_stars_soldiers_come_and_jets_strafe)
{
    assert_in_town(NO_ARRESTS, "Wanted.SetStars(6) Wait(3)\n"
                               "assert(#units('JET') == 2 and #units('TANK') == 2 and #units('SOLDIER') == 6)\n"
                               "await(function() return hurt_by.SOLDIER end, 15)");
    assert_in_town("'wanted': {'Tiers': [{'Jets': 1, 'Shoots': true}]},",
                   "make(30, 0, 0, 'Police', {Role = 'GUARD'}) Wanted.SetStars(6)\n"
                   "await(function() return hurt_by.JET end, 45) local jet = units('JET')[1]\n"
                   "await(function() assert(at(jet).y > 15) return nearest('JET') > 400 end, 10)\n"
                   "await(function() return nearest('JET') < 100 end, 25)");
}

TEST(outfits_change_what_units_wear_and_carry)
{
    assert_in_town("'wanted': {'Tiers': [{'Officers': 1, 'Shoots': true}]}, 'police': {'ReplaceTime': 2, 'Outfits': "
                   "[{'Role': 'OFFICER', 'Model': 'builtin:gang_1', 'Weapon': 'Shotgun', 'Health': 7}]},",
                   "Wanted.SetStars(1) await(function() return #units('OFFICER') > 0 end, 2)\n"
                   "local officer = units('OFFICER')[1] assert(Entity.Get(officer, 'Health').Health == 7)\n"
                   "assert(Entity.Get(officer, 'Mesh').FilePath == 'builtin:gang_1')\n"
                   "await(function() return Weapon.Has(officer, 'Shotgun') end, 10) harm(officer, 7)\n"
                   "Wait(1.5) assert(#units('OFFICER') == 1) Wait(1.5) assert(#units('OFFICER') == 2)");
}

TEST(the_example_commits_crimes_escapes_is_arrested_and_wins_a_tile_by_input_alone)
{
    const char *project = test_format("%s/crime", test_folder());
    assert_status(RUN("cp", "-r", TEST_SOURCE_DIR "/examples/crime", project), 0);
    assert_string_equal(SPRAWL("check", project).err, "");
    assert_status(SPRAWL("test", project), 0);
}

#define WITH_A_BAR                                                                                                     \
    "'wanted': {'Tiers': [{'Officers': 2}], 'DecayDelay': 99}, 'police': {'ArrestTime': 1000},"                        \
    "'interiors': [{'Name': 'Bar', 'entities': [{'Door': {}},"                                                         \
    "{'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [20, 0.5, 20]}}]}],"

#define INTO_THE_BAR                                                                                                   \
    "local door, fields = make(1, 0, 3, 'Door', {Interior = 'Bar', FadeTime = 0})\n"                                   \
    "local came = heard('InteriorEntered') Wait(0.2) Wanted.SetStars(1) Door.Use(door, me) Wait(0.5)\n"

TEST(a_tank_holds_its_fire_while_its_own_side_is_near_the_player)
{
    assert_in_town("'wanted': {'Tiers': [{'Shoots': true, 'TrackingTime': 99}]},",
                   "local blasts, guard = heard('Blast'), make(2, 0, 0, 'Police', {Role = 'GUARD'})\n"
                   "Entity.Add(make(1, 0.8, -35, 'Vehicle', {Handling = 'builtin:tank'}), 'Police', {Role = 'TANK'})\n"
                   "Wanted.SetStars(5) Wait(2) assert(#blasts == 0)\n"
                   "Entity.SetPosition(guard, 25, 0, 0) await(function() return #blasts == 1 end, 2)\n");
}

TEST(officers_follow_the_player_in_and_out_but_not_into_a_refuge)
{
    assert_in_town(
        WITH_A_BAR, INTO_THE_BAR
        "fields.Refuge = true Wait(4) assert(#came == 1) fields.Refuge = false Entity.SetPosition(me, 6, 0, 9)\n"
        "await(function() return #came == 3 end, 20) await(function() return nearest('OFFICER') < 2 end, 5)\n"
        "Wait(2) assert(#came == 3 and Wanted.IsSeen()) local left = heard('InteriorLeft')\n"
        "Interior.Leave(0) await(function() return #left == 3 end, 6)\n"
        "Scene.Set('police.ArrestTime', 0.2) await(function() return Entity.Has(me, 'Down') end, 9)\n");
}

TEST(a_witness_further_off_than_the_witness_range_reports_nothing)
{
    assert_in_town("'wanted': {'Tiers': [{}], 'WitnessRange': 10},",
                   "local victim = person(1, 15, {CanWander = false, CanFlee = false}) WaitTicks(2)\n"
                   "harm(victim, 1) assert(Wanted.GetPoints() == 0)\n"
                   "Scene.Set('wanted.WitnessRange', 20) harm(victim, 1) assert(Wanted.GetPoints() == 5)\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_cross_six_thresholds_which_a_scene_can_move),
        cmocka_unit_test(a_crime_counts_only_if_someone_sees_it),
        cmocka_unit_test(stars_fade_only_outside_the_circle_and_out_of_sight),
        cmocka_unit_test(for_a_while_after_a_crime_the_police_know_where_the_player_is),
        cmocka_unit_test(a_spray_shop_mends_repaints_and_clears_for_money),
        cmocka_unit_test(at_one_star_two_officers_come_unseen_and_arrest),
        cmocka_unit_test(at_two_stars_a_patrol_car_comes_by_road_and_officers_answer_violence_with_guns),
        cmocka_unit_test(a_patrol_car_pursues_a_car_round_a_corner_and_leaves_when_it_is_not_needed),
        cmocka_unit_test(a_racer_takes_its_points_by_road_and_goes_round_a_parked_car),
        cmocka_unit_test(a_racer_stops_without_its_driver_or_its_component),
        cmocka_unit_test(at_three_stars_a_helicopter_lights_and_shoots_and_can_be_shot_down),
        cmocka_unit_test(at_four_stars_agents_drive_up_and_a_roadblock_closes_the_road_ahead),
        cmocka_unit_test(at_five_stars_agents_come_on_foot_and_a_tank_fires),
        cmocka_unit_test(at_six_stars_soldiers_come_and_jets_strafe),
        cmocka_unit_test(outfits_change_what_units_wear_and_carry),
        cmocka_unit_test(the_example_commits_crimes_escapes_is_arrested_and_wins_a_tile_by_input_alone),
        cmocka_unit_test(a_tank_holds_its_fire_while_its_own_side_is_near_the_player),
        cmocka_unit_test(officers_follow_the_player_in_and_out_but_not_into_a_refuge),
        cmocka_unit_test(a_witness_further_off_than_the_witness_range_reports_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
