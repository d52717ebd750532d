// What each pickup does, and how it looks, returns and lasts.
#include "game/arms.h"

#include "scene/light.h"
#include "support/cells.h"

TEST(health_and_armour_add_up_to_the_most)
{
    assert_arms("local p = gunner()\n"
                "hp(p).Health = 10\n"
                "take({}) assert(hp(p).Health == 35)\n"
                "take({Type = 'HEALTH', Value = 5}) assert(hp(p).Health == 40)\n"
                "take({Type = 'HEALTH_FULL'}) assert(hp(p).Health == 100)\n"
                "take({Type = 'ARMOR'}) assert(hp(p).Armor == 25)\n"
                "take({Type = 'BODY_ARMOR'}) assert(hp(p).Armor == 100)\n"
                "assert(take({Type = 'ARMOR'}).Collected and not take({OnlyIfNeeded = true}).Collected and hp(p).Armor "
                "== 100)\n");
}

TEST(a_weapon_comes_with_rounds_and_ammo_waits_for_its_gun)
{
    assert_arms("local p = gunner()\n"
                "local ammo = take({Type = 'AMMO', WeaponName = 'SMG', Value = 7})\n"
                "assert(not ammo.Collected)\n"
                "take({Type = 'WEAPON', WeaponName = 'SMG', Value = 40})\n"
                "assert(ammo.Collected and Weapon.GetAmmo(p, 'SMG') == 47 and Weapon.GetStatus(p).Name == 'SMG')\n"
                "take({Type = 'AMMO'}) take({Type = 'WEAPON'})\n"
                "assert(Weapon.GetAmmo(p, 'SMG') == 137 and Weapon.GetAmmo(p, 'Pistol') == 36)\n");
}

TEST(money_a_bribe_and_a_mission_pickup)
{
    assert_arms("local p, events, sounds = gunner(), heard('PickupCollected'), heard('SoundPlayed')\n"
                "take({Type = 'MONEY'}) take({Type = 'MONEY', Value = 3, CollectSound = 'builtin:jump'})\n"
                "assert(Money.Get(p) == 253 and sounds[#sounds].AudioFile == 'builtin:jump')\n"
                "Wanted.SetStars(3)\n"
                "take({Type = 'WANTED_DEC'})\n"
                "assert(Wanted.GetStars() == 2)\n"
                "take({Type = 'MISSION', MissionID = 'case'})\n"
                "assert(#events == 4 and events[4].MissionID == 'case' and events[4].Collector == p and "
                "events[1].Value == 250)\n");
}

TEST(nitro_boosts_the_car_whether_found_on_foot_or_at_the_wheel)
{
    assert_arms("local p = gunner()\n"
                "local taxi, vehicle = car(5, 0, {NitroSeconds = 0})\n"
                "take({Type = 'NITRO', Value = 2})\n"
                "Vehicle.Enter(taxi, p)\n"
                "make(5, 0.5, 8, 'Pickup', {Type = 'NITRO'})\n"
                "Input.Set('Throttle', 1)\n"
                "await(function() return vehicle.NitroSeconds == 7 end, 3)\n"
                "hold('Sprint', 30)\n"
                "within(vehicle.NitroSeconds, 6.4, 6.6)\n");
}

TEST(a_parachute_opens_steers_and_saves)
{
    assert_arms("local p = gunner()\n"
                "take({Type = 'PARACHUTE'})\n"
                "hold('Jump') Wait(0.7) hold('Jump') Wait(0.5)\n"
                "assert(not Entity.Get(p, 'Parachute').IsOpen)\n"
                "Entity.SetPosition(p, 0, 40, 0)\n"
                "Wait(1.5)\n"
                "hold('Jump')\n"
                "Input.Set('MoveX', 1)\n"
                "Wait(2.5)\n"
                "local body = Entity.Get(p, 'GtaCharacter')\n"
                "within(body.Velocity.y, -4.8, -4.3)\n"
                "assert(body.Velocity.x < -7 and Animation.GetClip(p, 'GAIT') == 'hang')\n"
                "await(function() return not Entity.Get(p, 'Parachute') end, 6)\n"
                "assert(hp(p).Health == 100)\n");
}

TEST(adrenaline_slows_time_for_real_seconds)
{
    assert_arms("gunner()\n"
                "Time.SetScale(0.5)\n"
                "take({Type = 'ADRENALINE', Value = 1})\n"
                "WaitTicks(50)\n"
                "assert(Time.GetScale() == 0.2 and Pickup.GetAdrenaline() > 0)\n"
                "WaitTicks(12)\n"
                "assert(Time.GetScale() == 0.5)\n");
}

TEST(one_within_its_radius_goes_with_its_blip_and_returns)
{
    assert_arms("local p, returns = gunner(), heard('PickupRespawned')\n"
                "local e, pickup = make(0, 1, 4, 'Pickup', {Type = 'MONEY', CollectRadius = 2, RespawnTime = 1})\n"
                "local blip = Entity.Get(e, 'Blip')\n"
                "Input.Set('MoveY', 1)\n"
                "await(function() return pickup.Collected end, 2)\n"
                "within(at(p).z, 2, 2.2)\n"
                "assert(blip.Type == 'PICKUP' and not blip.Visible)\n"
                "Entity.SetPosition(p, 0, 0, 9)\n"
                "Wait(0.9)\n"
                "assert(pickup.Collected)\n"
                "Wait(0.4)\n"
                "assert(not pickup.Collected and blip.Visible and #returns == 1 and Money.Get(p) == 250)\n");
}

TEST(the_dead_drop_their_gun_and_money_for_a_while)
{
    assert_arms_with(
        "'pickups': {'DropTime': 1},",
        "local p, near, far = gunner(), soldier(0, 1, 'Red', 'Shotgun'), soldier(0, 20, 'Red', 'Rifle')\n"
        "Money.Add(near, 12) kill(near) kill(far)\n"
        "Wait(0.5)\n"
        "assert(Weapon.GetAmmo(p, 'Shotgun') == 6 and Money.Get(p) == 12 and #Entity.Query('Pickup') == 1)\n"
        "Wait(1)\n"
        "assert(#Entity.Query('Pickup') == 0)\n");
}

TEST(a_collected_one_stays_so_through_streaming_and_a_snapshot)
{
    const char *root = test_cells("{'entities': [{'tag': 'Eye', 'Camera': {'Primary': true}},"
                                  "{'tag': 'Cash', 'Streamed': {}, 'Pickup': {'Type': 'MONEY'}},"
                                  "{'tag': 'Rush', 'Streamed': {}, 'Pickup': {'Type': 'ADRENALINE', 'Value': 2}},"
                                  "{'tag': 'Left', 'Streamed': {}, 'Pickup': {}}]}");
    const char *helpers = "local function find(tag) return Entity.FindByTag(tag) end "
                          "local function take(tag) return Pickup.Collect(find(tag), find('Eye')) end ";
    sp_game *game = test_game_start(root);
    assert_string_equal(test_game_run(game, test_format("%s assert(take('Cash'))", helpers)), "");
    test_jump(game, 3000);
    test_game_step(game, 60);
    assert_false(test_is_loaded(game->world, "Cash"));
    game = resume(game, root);
    test_jump(game, 0);
    assert_string_equal(test_game_run(game, test_format("%s assert(not take('Cash') and take('Rush'))", helpers)), "");
    game = resume(game, root);
    const char *checks = "assert(not take('Rush') and not Entity.Get(find('Left'), 'Pickup').Collected)\n"
                         "assert(Money.Get(find('Eye')) == 250 and Time.GetScale() == 0.4)\n"
                         "WaitTicks(125) assert(Time.GetScale() == 1)";
    assert_string_equal(test_game_run(game, test_format("%s%s", helpers, checks)), "");
    sp_game_destroy(game);
}

TEST(only_near_ones_spin_bob_and_glow)
{
    sp_game *game = test_game_start(test_project(PEOPLE_GROUND));
    play_arms(game,
              "gunner()\n"
              "local fields = {RotateSpeed = 60, BobAmplitude = 0.3, BobSpeed = 6.3, GlowColor = {0, 0, 1, 1}}\n"
              "make(0, 2, 6, 'Pickup', fields) Entity.SetTag((make(0, 2, 150, 'Pickup', fields)), 'Far') WaitTicks(2)");
    sp_world *world = game->world;
    sp_vec3 position;
    sp_vec3 first;
    sp_vec3 turn = {0};
    double low = INFINITY;
    double high = 0;
    assert_true(sp_animation_get_bone(world, made_child(world, "Pickup", "Emblem"), "Pickup", NULL, &first, NULL));
    for (int tick = 0; tick < 60; tick++) {
        test_game_step(game, 1);
        assert_true(
            sp_animation_get_bone(world, made_child(world, "Pickup", "Emblem"), "Pickup", &position, &turn, NULL));
        low = fmin(low, position.y);
        high = fmax(high, position.y);
    }
    assert_near(high - low, 0.6, 0.01);
    assert_near(turn.y - first.y, 60, 1);
    const sp_point_light *light = sp_get(world, made_child(world, "Pickup", "Glow"), &sp_point_light_component);
    assert_present(light);
    assert_true(light->color.b == 1 && light->color.r == 0);
    assert_true(sp_entity_is_null(made_child(world, "Far", "Glow")));
    play_arms(game, "Entity.Get(Entity.FindByTag('Pickup'), 'Pickup').Collected = true WaitTicks(1)");
    assert_true(sp_entity_is_null(made_child(world, "Pickup", "Glow")));
    sp_game_destroy(game);
}

TEST(scripts_spend_money_and_give_adrenaline_at_the_scenes_scale)
{
    assert_arms_with("'pickups': {'AdrenalineScale': 0.25},",
                     "local p = gunner() Money.Add(p, 10)\n"
                     "assert(not Money.Spend(p, 11) and Money.Spend(p, 4) and Money.Get(p) == 6)\n"
                     "Pickup.SetAdrenaline(9) WaitTicks(2) assert(Time.GetScale() == 0.25)\n"
                     "Pickup.SetAdrenaline(0) WaitTicks(2) assert(Time.GetScale() == 1)\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(health_and_armour_add_up_to_the_most),
        cmocka_unit_test(a_weapon_comes_with_rounds_and_ammo_waits_for_its_gun),
        cmocka_unit_test(money_a_bribe_and_a_mission_pickup),
        cmocka_unit_test(nitro_boosts_the_car_whether_found_on_foot_or_at_the_wheel),
        cmocka_unit_test(a_parachute_opens_steers_and_saves),
        cmocka_unit_test(adrenaline_slows_time_for_real_seconds),
        cmocka_unit_test(one_within_its_radius_goes_with_its_blip_and_returns),
        cmocka_unit_test(the_dead_drop_their_gun_and_money_for_a_while),
        cmocka_unit_test(a_collected_one_stays_so_through_streaming_and_a_snapshot),
        cmocka_unit_test(only_near_ones_spin_bob_and_glow),
        cmocka_unit_test(scripts_spend_money_and_give_adrenaline_at_the_scenes_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
