// Named zones, and gangs with their tiles and wars.
#include "game/people.h"

#include "game/common/density.h"
#include "model/region/hex.h"

static const char *field(const char *sections, const char *entities)
{
    return test_format("{%s 'wanted': {'Enabled': false}, 'entities': [%s"
                       "{'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [900, 0.5, 900]}},"
                       "{'tag': 'Player', 'ThirdPersonController': {}, 'Health': {'Health': 1e5, 'MaxHealth': 1e5}}]}",
                       sections, entities);
}

#define ZONE_HELPERS                                                                                                   \
    "local me = Entity.FindByTag('Player') "                                                                           \
    "local function go(x, z) Entity.SetPosition(me, x, 0, z) WaitTicks(8) end "                                        \
    "local function members(name) local all = {} for _, e in ipairs(Entity.Query('GangMember')) do "                   \
    "  if Entity.Get(e, 'Faction').Name == name and not Entity.Get(e, 'Health').IsDead then all[#all + 1] = e end "    \
    "  end return all end "                                                                                            \
    "local function kill(name) for _, e in ipairs(members(name)) do "                                                  \
    "  Events.Emit('Harm', {Target = e, Source = me, Amount = 1e4}) end WaitTicks(3) end "

#define assert_in_field(sections, entities, lua) assert_lua(field(sections, entities), PEOPLE_HELPERS ZONE_HELPERS lua)

#define ZONES                                                                                                          \
    "{'tag': 'Town', 'NamedZone': {'Name': 'Old Town', 'MinXZ': [100, 100], 'MaxXZ': [-100, -100]}},"                  \
    "{'tag': 'Docks', 'NamedZone': {'MinXZ': [20, -10], 'MaxXZ': [60, 10], 'WeatherOverride': 'FOG',"                  \
    " 'TrafficDensityOverride': 0.25}},"                                                                               \
    "{'tag': 'Wedge', 'Transform': {'Position': [300, 0, 0]}, 'NamedZone': {},"                                        \
    " 'District': {'Outline': [[0, 0], [50, 0], [0, 50]]}},"

TEST(the_smallest_zone_names_the_place_and_a_border_does_not_flicker)
{
    assert_in_field("", ZONES,
                    "local entered = heard('ZoneEntered') Wait(1) assert(Hud.Read('ZONE') == 'Old Town')\n"
                    "Wait(5) assert(Hud.Read('ZONE') == '') go(30, 0) assert(select(2, Zone.Current()) == 'Docks')\n"
                    "go(18, 0) assert(#entered == 2) go(15, 0) assert(entered[3].Name == 'Old Town')\n"
                    "assert(entered[3].Previous == Entity.FindByTag('Docks')) go(200, 0) assert(not Zone.Current())\n"
                    "assert(Zone.At(V(310, 99, 10)) == Entity.FindByTag('Wedge') and not Zone.At(V(340, 0, 40)))\n"
                    "Entity.Get(Entity.FindByTag('Town'), 'NamedZone').Type = 'INTERIOR'\n"
                    "assert(Zone.At(V(30, 0, 0)) == Entity.FindByTag('Town'))");
}

TEST(a_zone_has_its_own_weather_and_traffic)
{
    sp_game *game = test_game_start(test_project(field("'weather': {'State': 'SUNNY'},", ZONES)));
    assert_string_equal(test_game_run(game, PEOPLE_HELPERS ZONE_HELPERS
                                      "go(30, 0) assert(Weather.Get() == 'FOG') Weather.SetOverride('RAIN', 0)\n"
                                      "assert(Weather.Get() == 'RAIN') Weather.ClearOverride(0)\n"
                                      "go(0, 0) assert(Weather.Get() == 'SUNNY')"),
                        "");
    assert_near(sp_density_at(game->world, (sp_vec3){30, 0, 0}, 0).traffic, 0.25, 0);
    assert_near(sp_density_at(game->world, (sp_vec3){30, 0, 20}, 0).traffic, 1, 0);
    sp_game_destroy(game);
}

TEST(a_point_is_in_the_hexagon_whose_middle_is_nearest)
{
    sp_random random = sp_random_stream(1, "hex");
    for (int i = 0; i < 2000; i++) {
        sp_vec2 point = {.x = sp_random_range(&random, -500, 500)};
        point.y = sp_random_range(&random, -500, 500);
        sp_hex hex = sp_hex_at(30, point);
        for (int side = 0; side < 6; side++) {
            sp_vec2 other = sp_hex_centre(30, sp_hex_neighbour(hex, side));
            assert_true(sp_vec2_distance(sp_hex_centre(30, hex), point) <= sp_vec2_distance(other, point));
            assert_near(sp_vec2_distance(sp_hex_corner(30, hex, side), other), 30, 1e-9);
        }
    }
}

/// The player starts on the Greens' tile. The middle of the Violets' is at x = 208.
#define GANGS(more)                                                                                                    \
    "'gangs': {" more "'TileSize': 120, 'Gangs': [{'Name': 'Greens'}, {'Name': 'Violets', 'Weapon': 'SMG'}],"          \
    "'Tiles': [{'Owner': 'Greens'}, {'Q': 1, 'Owner': 'violets'}]},"

TEST(friends_and_enemies_appear_by_who_holds_the_tile)
{
    assert_in_field(
        GANGS(""), "",
        "Wait(3) assert(#members('Greens') == 6 and #Minimap.GetMarked('FRIENDLY') == 6)\n"
        "go(250, 0) Wait(3) assert(#members('Greens') == 0 and #members('Violets') == 6)\n"
        "local rival = members('Violets')[1] assert(Weapon.Has(rival, 'SMG') and not NPC.GetTarget(rival))\n"
        "local near = at(rival) + Entity.GetForward(rival) * 6 go(near.x, near.z)\n"
        "await(function() return Entity.Get(me, 'Health').Health < 1e5 end, 8)\n"
        "go(0, 600) Wait(2) assert(#Entity.Query('GangMember') == 0)");
}

TEST(reputation_starts_a_war_whose_waves_win_the_tile)
{
    assert_in_field(GANGS("'Members': 3, 'Waves': 2, 'WaveSize': 2,"), "",
                    "local waves, ends, changes = heard('GangWave'), heard('GangWarEnded'), heard('TerritoryChanged')\n"
                    "go(250, 0) Wait(4) assert(Gang.GetWave() == 0) kill('Violets')\n"
                    "await(function() return Gang.GetWave() == 1 end, 3) assert(Scene.Get('gangs.Reputation') == 0)\n"
                    "for wave = 1, 2 do await(function() return #waves == wave end, 5) Wait(2.5)\n"
                    "  assert(#members('Violets') == wave + 1 and #members('Greens') <= 2 and #members('Greens') > 0)\n"
                    "  assert(Hud.Read('TIMER'):find('Wave ' .. wave .. ' of 2')) kill('Violets') end\n"
                    "WaitTicks(3) assert(ends[1].Won and changes[1].Previous == 'Violets' and Money.Get(me) == 500)\n"
                    "assert(Gang.GetOwner(at(me)) == 'Greens' and Gang.CountTiles('greens') == 2)");
}

TEST(a_war_is_lost_by_leaving_and_a_raid_by_not_coming)
{
    assert_in_field(
        GANGS("'Members': 0, 'RaidInterval': 3, 'RaidTime': 2,"), "",
        "local ends = heard('GangWarEnded') assert(not Gang.StartWar(V(0, 0, 0)))\n"
        "go(0, 600) assert(Gang.StartWar(V(208, 0, 0)) and not Gang.StartWar(V(208, 0, 0)))\n"
        "await(function() return ends[1] end, 16) assert(not ends[1].Won and Gang.CountTiles('Violets') == 1)\n"
        "await(function() return Scene.Get('gangs.War').Stage == 'RAID' end, 4) Wait(2.1)\n"
        "assert(Gang.GetOwner(V(0, 0, 0)) == 'Violets') Gang.SetOwner(V(0, 0, 0), 'Greens') go(0, 0)\n"
        "await(function() return #members('Violets') == 3 end, 12) kill('Violets') WaitTicks(3)\n"
        "assert(ends[3].Won and Gang.GetOwner(V(0, 0, 0)) == 'Greens')");
}

TEST(gangs_that_make_no_sense_are_refused)
{
    assert_in_field(
        GANGS(""), "",
        "local function refuses(words, change) local ok, why = pcall(change)\n"
        "  assert(not ok and why:find(words, 1, true), why) end\n"
        "refuses('no gang named', function() Gang.SetOwner(V(0, 0, 0), 'Blues') end)\n"
        "refuses('within', function() Gang.SetOwner(V(1e300, 0, 0), 'Greens') end)\n"
        "refuses('not among the Gangs', function() Scene.Set('gangs.PlayerGang', 'Blues') end)\n"
        "refuses('not among the Gangs', function() Scene.Set('gangs.Tiles', {{Owner = 'Blues'}}) end)\n"
        "refuses('no other has', function() Scene.Set('gangs.Gangs', {{Name = 'Greens'}, {Name = 'GREENS'}}) end)\n"
        "assert(Gang.CountTiles('Violets') == 1)");
}

TEST(the_reputation_for_a_war_its_reinforcements_and_its_reward_are_the_scenes)
{
    assert_in_field(
        GANGS("'Members': 1, 'Waves': 1, 'WaveSize': 1, 'KillReputation': 4, 'WarReputation': 5, 'Reinforcements': 0, "
              "'Reward': 7,"),
        "",
        "go(250, 0) await(function() return #members('Violets') == 1 end, 3) kill('Violets') Wait(3)\n"
        "assert(Gang.GetWave() == 0 and Scene.Get('gangs.Reputation') == 4) Scene.Set('gangs.WarReputation', 4)\n"
        "await(function() return Gang.GetWave() == 1 end, 8) Wait(6) assert(#members('Greens') == 0)\n"
        "kill('Violets') WaitTicks(3) assert(Money.Get(me) == 7)\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_smallest_zone_names_the_place_and_a_border_does_not_flicker),
        cmocka_unit_test(a_zone_has_its_own_weather_and_traffic),
        cmocka_unit_test(a_point_is_in_the_hexagon_whose_middle_is_nearest),
        cmocka_unit_test(friends_and_enemies_appear_by_who_holds_the_tile),
        cmocka_unit_test(reputation_starts_a_war_whose_waves_win_the_tile),
        cmocka_unit_test(a_war_is_lost_by_leaving_and_a_raid_by_not_coming),
        cmocka_unit_test(gangs_that_make_no_sense_are_refused),
        cmocka_unit_test(the_reputation_for_a_war_its_reinforcements_and_its_reward_are_the_scenes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
