// Weapons, NPCs who use them, wrecks, and the downfall of the player.
#include "game/arms.h"

#include "scene/effects.h"
#include "scene/mesh.h"

TEST(the_controllers_own_fields_make_a_gun)
{
    assert_arms(
        "local p, c = gunner({IsHolding = true, WeaponDamage = 7, ShootCooldown = 0.5, ShootRange = 20})\n"
        "local near, shots, noises = dummy(0, 10), heard('WeaponFired'), heard('Noise')\n"
        "hold('Fire', 70)\n"
        "assert(#shots == 3 and shots[1].Hit == near and shots[1].Weapon == 'Custom' and hp(near).Health == 79)\n"
        "assert(noises[1].Source == p and noises[1].Kind == 'GUNSHOT')\n"
        "c.ShootRange = 8\n"
        "hold('Fire', 40)\n"
        "c.ShootRange, c.IsHolding = 20, false\n"
        "hold('Fire', 40)\n"
        "assert(#shots == 4 and hp(near).Health == 79)\n");
}

TEST(a_round_hits_the_nearest_within_half_a_metre_capsule_or_not_and_walls_stop_it)
{
    assert_arms("gunner({IsHolding = true, ShootCooldown = 0.05})\n"
                "local wide, close, behind = dummy(0.56, 12), dummy(-0.44, 15), dummy(0, 20)\n"
                "Entity.Get(close, 'NPC').Solid = 'WHEN_NEEDED'\n"
                "Wait(1.2)\n"
                "assert(Entity.Get(close, 'NPCMind').IsLight)\n"
                "hold('Fire')\n"
                "assert(hp(wide).Health == 100 and hp(close).Health == 75 and hp(behind).Health == 100)\n"
                "wall(0, 8, 3, 0.05)\n"
                "hold('Fire', 20)\n"
                "assert(hp(close).Health == 75)\n");
}

TEST(a_shot_scares_those_within_the_scare_range)
{
    assert_arms("gunner({IsHolding = true, ScareRange = 20})\n"
                "local _, near = person(-18, 0, {CanWander = false})\n"
                "local _, far = person(22, 0, {CanWander = false})\n"
                "hold('Fire')\n"
                "becomes(near, 'FLEE', 1)\n"
                "assert(far.State == 'IDLE')\n");
}

TEST(a_clip_runs_out_and_is_reloaded)
{
    assert_arms_with("'weapons': {'Pistol': {'ClipSize': 3, 'Cooldown': 0.1, 'ReloadTime': 0.5}},",
                     "local p = gunner()\n"
                     "local function has(clip, reserve) local s = Weapon.GetStatus(p) return s.Clip == clip and "
                     "s.Reserve == reserve end\n"
                     "Weapon.Give(p, 'pistol', 7)\n"
                     "assert(Weapon.GetStatus(p).Name == 'Pistol' and has(3, 4))\n"
                     "hold('Fire', 30)\n"
                     "assert(has(0, 4) and Weapon.GetStatus(p).IsReloading)\n"
                     "Wait(0.5)\n"
                     "hold('Fire')\n"
                     "assert(has(2, 1))\n"
                     "hold('Reload')\n"
                     "Wait(0.6)\n"
                     "assert(has(3, 0) and not Weapon.Reload(p))\n"
                     "local shots = heard('WeaponFired')\n"
                     "hold('Fire', 70)\n"
                     "assert(#shots == 3 and Weapon.GetAmmo(p, 'Pistol') == 0)\n");
}

TEST(the_controls_go_round_the_weapons_that_have_rounds)
{
    assert_arms_with(
        "'weapons': {'Others': {'Bat': {'Kind': 'MELEE'}}},",
        "local p = gunner()\n"
        "Weapon.Give(p, 'SMG', 10) Weapon.Give(p, 'Rifle', 0) Weapon.Give(p, 'Bat', 0)\n"
        "for _, name in ipairs({'Bat', 'Fists', 'SMG'}) do hold('NextWeapon') assert(Weapon.GetStatus(p).Name == name) "
        "end\n"
        "hold('PreviousWeapon')\n"
        "assert(Weapon.GetStatus(p).Name == 'Fists' and not Weapon.Select(p, 'Shotgun') and Weapon.Select(p, "
        "'Rifle'))\n"
        "assert(Weapon.Remove(p, 'Rifle') and Weapon.Has(p, 'SMG') and Weapon.Remove(p) and not Weapon.Has(p, 'SMG'))\n"
        "local ok, message = pcall(Weapon.Give, p, 'Laser')\n"
        "assert(not ok and message:find('RocketLauncher, Bat'))\n");
}

TEST(fists_reach_only_who_is_close_and_armour_goes_first)
{
    assert_arms("gunner()\n"
                "local near, far = dummy(0.7, 0.9), dummy(0, 3)\n"
                "hp(near).Armor = 10\n"
                "hold('Fire')\n"
                "Wait(0.4)\n"
                "assert(hp(near).Armor == 0 and hp(near).Health == 92 and hp(far).Health == 100)\n");
}

TEST(aiming_closes_in_turns_the_body_and_helps_only_a_stick)
{
    assert_arms("local p, c = gunner({IsHolding = true})\n"
                "local e = dummy(3, 20)\n"
                "hold('Aim', 30)\n"
                "assert(c.CameraYaw == 0 and c.CameraReach < 2.2 and c.CameraFocus.x < -0.35)\n"
                "Wait(0.3)\n"
                "Input.Set('LookX', 0.01) WaitTicks(1) Input.Set('LookX', 0) Input.Set('Aim', 1)\n"
                "Wait(0.7)\n"
                "assert(Entity.Get(p, 'Inventory').Target == e and Entity.GetForward(p).x > 0.1)\n"
                "hold('Fire')\n"
                "assert(hp(e).Health == 75 and c.CameraKick > 0.5)\n"
                "Input.Set('MoveY', -1)\n"
                "Wait(0.5)\n"
                "assert(at(p).z < -1 and Entity.GetForward(p).z > 0.9)\n");
}

TEST(an_npc_closes_in_shoots_fairly_and_can_be_called_off)
{
    assert_arms("local p = gunner()\n"
                "local cop, shots, hurts = soldier(0, 24, 'Police', 'Pistol'), heard('WeaponFired'), heard('Hurt')\n"
                "assert(NPC.Attack(cop, p) and NPC.GetTarget(cop) == p)\n"
                "await(function() return #shots == 14 end, 16)\n"
                "within(at(cop).z, 13, 16.5)\n"
                "within(#hurts, 2, 11)\n"
                "assert(hurts[1].Source == cop and Animation.GetClip(cop, 'UPPER') ~= '')\n"
                "NPC.StopAttack(cop)\n"
                "Wait(2)\n"
                "assert(#shots == 14 and not NPC.GetTarget(cop) and not Weapon.GetStatus(cop).IsAiming)\n");
}

TEST(an_npc_goes_round_a_wall_and_a_friend_to_shoot)
{
    assert_arms("local target, cop, mate = dummy(0, 0), soldier(0, 10, 'Police', 'Rifle'), soldier(0, 8, 'Police')\n"
                "Entity.Get(mate, 'NPC').IsAggressive = true\n"
                "Entity.Get(cop, 'Inventory').Accuracy = 1\n"
                "local shots = heard('WeaponFired')\n"
                "wall(0, 4, 1.5, 0.2)\n"
                "NPC.Attack(cop, target)\n"
                "await(function() return hp(target).IsDead end, 10)\n"
                "for _, shot in ipairs(shots) do assert(shot.Hit == target) end\n"
                "Events.Emit('Harm', {Target = mate, Source = cop, Amount = 1})\n"
                "Wait(1)\n"
                "assert(hp(mate).Health == 99 and NPC.GetTarget(mate) ~= cop and not NPC.GetTarget(cop))\n");
}

TEST(enemies_fight_on_sight_with_fists_or_at_someone_in_a_car)
{
    assert_arms_with("'factions': {'Relations': [['Red', 'Blue', 'ENEMY']]},",
                     "local red, blue = soldier(30, 0, 'Red'), soldier(30, 5, 'blue')\n"
                     "assert(Faction.AreEnemies(blue, red) and not Faction.AreFriends(blue, red))\n"
                     "local p, taxi, vehicle = player(0, 0), car(0, 0)\n"
                     "Vehicle.Enter(taxi, p)\n"
                     "local cop = soldier(8, 0, 'Police', 'SMG')\n"
                     "NPC.Attack(cop, p)\n"
                     "Wait(4)\n"
                     "assert(hp(red).Health < 100 or hp(blue).Health < 100)\n"
                     "assert(vehicle.Damage > 0 and hp(p).Health < 100 and hp(p).Health > 70)\n");
}

TEST(gunfire_and_rockets_harm_anything_with_health)
{
    assert_arms("local p = gunner()\n"
                "local copter = make(0, 1.5, 25, 'BoxCollider', {Size = {1, 1, 1}})\n"
                "Entity.Add(copter, 'RigidBody', {IsKinematic = true}) Entity.Add(copter, 'Health', {Health = 500})\n"
                "Events.Emit('Gunfire', {From = V(0, 30, 25), To = at(copter), Damage = 40})\n"
                "WaitTicks(2)\n"
                "assert(hp(copter).Health == 460)\n"
                "local deaths = heard('Died')\n"
                "Weapon.Give(p, 'RocketLauncher', 1)\n"
                "hold('Fire')\n"
                "assert(#Entity.Query('Rocket') == 1)\n"
                "Wait(1)\n"
                "assert(deaths[1].Target == copter and deaths[1].Source == p and #Entity.Query('Rocket') == 0)\n");
}

TEST(a_blast_harms_by_distance_but_not_through_a_wall)
{
    assert_arms(
        "local near, far, hidden, crate = dummy(1, 0), dummy(5.5, 0), dummy(-3, 0), make(0, 0.5, 2, 'BoxCollider')\n"
        "Entity.Add(crate, 'RigidBody', {Mass = 20})\n"
        "wall(-1.5, 0, 0.2, 3)\n"
        "WaitTicks(2)\n"
        "Events.Emit('Blast', {Position = V(0, 0.2, 0)})\n"
        "Wait(0.5)\n"
        "assert(hp(near).IsDead and Entity.Get(near, 'Ragdoll') and hp(hidden).Health == 100 and at(crate).z > 3.5)\n"
        "within(hp(far).Health, 40, 70)\n");
}

TEST(a_shot_car_burns_explodes_and_sets_off_the_next)
{
    assert_arms("local p = gunner({IsHolding = true, WeaponDamage = 300})\n"
                "local first, a = car(0, 14, {BurnTime = 1})\n"
                "local second, b = car(3.5, 14)\n"
                "local driver, blasts, deaths = dummy(9, 9), heard('Blast'), heard('Died')\n"
                "Vehicle.Enter(second, driver)\n"
                "Wait(0.5)\n"
                "for _ = 1, 2 do assert(Weapon.Fire(p, at(first))) Wait(0.3) end\n"
                "assert(a.Damage == 1 and #blasts == 0)\n"
                "Wait(2)\n"
                "assert(#blasts == 2 and blasts[2].Source == p and b.Damage == 1 and deaths[1].Target == driver)\n"
                "a.Damage = 0\n"
                "WaitTicks(2)\n"
                "assert(Entity.Get(second, 'Wreck').HasExploded and not Entity.Get(first, 'Wreck'))\n");
}

TEST(death_takes_control_and_leads_from_a_car_to_the_nearest_hospital)
{
    assert_arms_with("'respawn': {'Delay': 0.5, 'Death': {'Fee': 30}},",
                     "local p, taxi = gunner(), car(0, 5)\n"
                     "make(5, 0, 0, 'RespawnPoint', {Type = 'POLICE'}) make(90, 0, 0, 'RespawnPoint') make(-40, 0, 0, "
                     "'RespawnPoint')\n"
                     "local downs, returns = heard('PlayerDown'), heard('Respawned')\n"
                     "Money.Add(p, 100) Weapon.Give(p, 'Pistol', 5) Vehicle.Enter(taxi, p) kill(p)\n"
                     "WaitTicks(2)\n"
                     "hold('Throttle', 30)\n"
                     "assert(#downs == 1 and not downs[1].IsArrest and apart(taxi, 0, 5) < 0.1)\n"
                     "await(function() return #returns == 1 end, 2)\n"
                     "assert(apart(p, -40, 0) < 0.1 and apart(taxi, 0, 5) < 0.1 and not Entity.Get(p, 'Seated'))\n"
                     "assert(hp(p).Health == 100 and Money.Get(p) == 70 and Weapon.Has(p, 'Pistol'))\n"
                     "Wait(0.8)\n"
                     "hold('MoveY', 30)\n"
                     "assert(at(p).z > 1 and #downs == 1)\n");
}

TEST(an_arrest_indoors_costs_the_weapons_and_leads_back_to_the_start)
{
    assert_arms_with(
        "'respawn': {'Automatic': false}, 'interiors': [{'Name': 'Bar', 'entities': [{'BoxCollider': {}}]}],",
        "local p, returns = gunner(), heard('Respawned')\n"
        "Weapon.Give(p, 'Pistol', 5)\n"
        "Interior.Send(p, 'Bar', V(0, 0.6, 0))\n"
        "WaitTicks(2)\n"
        "Events.Emit('Arrest', {Player = p})\n"
        "Wait(4)\n"
        "assert(Interior.Of(p) == 'Bar' and Animation.GetClip(p, 'GAIT') == 'surrender' and Respawn.Now(p))\n"
        "await(function() return #returns == 1 end, 2)\n"
        "assert(returns[1].IsArrest and not Interior.Of(p) and apart(p, 0, 0) < 0.1 and not Weapon.Has(p, "
        "'Pistol'))\n");
}

TEST(a_player_whom_a_blast_throws_gets_up_again)
{
    assert_arms_with("'respawn': {'Delay': 0.5},",
                     "local p, returns = gunner(), heard('Respawned')\n"
                     "Events.Emit('Blast', {Position = V(1, 0, 0)})\n"
                     "await(function() return Entity.Get(p, 'Ragdoll') end, 1)\n"
                     "await(function() return #returns == 1 end, 2)\n"
                     "Wait(0.8)\n"
                     "hold('MoveY', 30)\n"
                     "assert(at(p).z > 1 and math.abs(at(p).y) < 0.05 and not Entity.Get(p, 'Ragdoll'))\n");
}

TEST(a_fast_car_hurts_the_player)
{
    assert_arms("local p, taxi = gunner(), car(0, -6)\n"
                "Wait(0.5)\n"
                "Entity.Get(taxi, 'RigidBody').Velocity = V(0, 0, 14)\n"
                "Wait(0.7)\n"
                "within(hp(p).Health, 30, 90)\n");
}

static double gun_from_head(sp_world *world)
{
    sp_vec3 head;
    assert_true(
        sp_animation_get_bone(world, sp_node_find_tag(world, "ThirdPersonController"), "Head", &head, NULL, NULL));
    return sp_vec3_distance(head,
                            sp_transform_world_position(world, made_child(world, "ThirdPersonController", "Weapon")));
}

TEST(the_weapon_sits_on_its_bone_with_an_offset_for_each_clip)
{
    sp_game *game = test_game_start(test_project(PEOPLE_GROUND));
    play_arms(game, "gunner({IsHolding = true, WeaponModelPath = 'builtin:shotgun', AttachBoneName = 'Head',"
                    "  WeaponAnimOffsets = {idle = {Position = {0, 0.5, 0}, Scale = {2, 2, 2}},"
                    "                       aim = {Position = {0, 1, 0}}}}) Wait(0.5)");
    sp_entity gun = made_child(game->world, "ThirdPersonController", "Weapon");
    const sp_mesh *mesh = sp_get(game->world, gun, &sp_mesh_component);
    assert_present(mesh);
    assert_string_equal(mesh->file_path, "builtin:shotgun");
    assert_near(sp_transform_world_pose(game->world, gun).scale.x, 2, 0.01);
    assert_near(gun_from_head(game->world), 0.5, 0.01);
    play_arms(game, "Input.Set('Aim', 1) Wait(0.5)");
    assert_near(gun_from_head(game->world), 1, 0.01);
    play_arms(game,
              "Entity.Get(Entity.FindByTag('ThirdPersonController'), 'Inventory').IsHolding = false WaitTicks(1)");
    assert_false(sp_world_is_alive(game->world, gun));
    sp_game_destroy(game);
}

TEST(the_fire_texture_shows_at_the_fire_slot_for_the_duration)
{
    sp_game *game = test_game_start(test_project(PEOPLE_GROUND));
    play_arms(game, "gunner({IsHolding = true, WeaponFireTexture = 'builtin:lamplight', WeaponFireDuration = 0.3,"
                    "  WeaponFireSlotName = 'Foot.L'}) hold('Fire') Wait(0.2)");
    const sp_effects *effects = sp_effects_of(game->world);
    const sp_puff *flash = &effects->puffs.items[effects->puffs.count - 1];
    assert_string_equal(sp_or_empty(flash->texture), "builtin:lamplight");
    assert_between(flash->to.y, 0, 0.2);
    test_game_step(game, 10);
    SP_EACH (const sp_puff, puff, &effects->puffs) {
        assert_true(!puff->texture || puff->start < sp_effects_time(game->world, 1) - 0.05);
    }
    sp_game_destroy(game);
}

TEST(a_material_named_as_the_fire_slot_shows_the_fire_texture)
{
    sp_game *game = test_game_start(test_project(PEOPLE_GROUND));
    play_arms(game, "gunner({IsHolding = true, WeaponFireTexture = 'builtin:lamplight', WeaponFireDuration = 0.2,"
                    "  WeaponFireSlotName = 'Body'}) hold('Fire')");
    const sp_mesh *mesh =
        sp_get(game->world, made_child(game->world, "ThirdPersonController", "Weapon"), &sp_mesh_component);
    assert_present(mesh);
    assert_int_equal(mesh->materials.count, 1);
    assert_string_equal(mesh->materials.items[0].change.texture, "builtin:lamplight");
    test_game_step(game, 15);
    assert_int_equal(mesh->materials.count, 0);
    sp_game_destroy(game);
}

TEST(a_wreck_is_charred_and_closed_until_it_is_repaired)
{
    sp_game *game = test_game_start(test_project(PEOPLE_GROUND));
    play_arms(game, "kill((car(0, 0, {BurnTime = 0.1}))) Wait(2)\n"
                    "local p = player(3, 0) hold('EnterExit') assert(not Entity.Get(p, 'Seated'))");
    const sp_mesh *mesh = sp_get(game->world, made_child(game->world, "Vehicle", "Stand-in"), &sp_mesh_component);
    assert_present(mesh);
    assert_between(mesh->color.r, 0, 0.3);
    play_arms(game, "Entity.Get(Entity.FindByTag('Vehicle'), 'Vehicle').Damage = 0 WaitTicks(2)");
    assert_near(mesh->color.r, 1, 0);
    sp_game_destroy(game);
}

TEST(a_misspelt_weapon_is_reported_once)
{
    test_log_capture();
    assert_arms("local p = gunner() Entity.Get(p, 'Inventory').Weapons = {{Name = 'Pistle'}} Wait(0.2)");
    const char *warning = strstr(test_log(), "no weapon \"Pistle\"");
    assert_present(warning);
    assert_null(strstr(warning + 1, "no weapon"));
}

TEST(a_brawl_under_random_input_can_be_saved_and_resumed_at_any_moment)
{
    const char *root = test_project(PEOPLE_GROUND);
    sp_game *game = test_game_start(root);
    play_arms(game, "local p = gunner() Faction.SetAttitude('Red', 'Blue', 'ENEMY') car(4, 8) car(-4, 8)\n"
                    "for i, name in ipairs({'Pistol', 'SMG', 'Rifle', 'Shotgun', 'RocketLauncher'}) do\n"
                    "  Weapon.Give(p, name, 40) NPC.Attack(soldier(3 * i - 9, 20, 'Red', name), p)\n"
                    "  soldier(3 * i - 9, -5, 'Blue', name)\n"
                    "end");
    for (int round = 0; round < 7; round++) {
        play_arms(game, "for _ = 1, 6 do\n"
                        "  for _, action in ipairs({'Fire', 'Aim', 'Reload', 'NextWeapon', 'Jump', 'EnterExit'}) do\n"
                        "    Input.Set(action, math.random(0, 1)) end\n"
                        "  for _, axis in ipairs({'MoveX', 'MoveY', 'LookX', 'LookY'}) do\n"
                        "    Input.Set(axis, 2 * math.random() - 1) end\n"
                        "  WaitTicks(15)\n"
                        "end");
        game = resume(game, root);
    }
    play_arms(game, "local dead = 0\n"
                    "for _, e in ipairs(Entity.Query('NPC')) do dead = dead + (hp(e).IsDead and 1 or 0) end\n"
                    "within(dead, 2, 10)");
    sp_game_destroy(game);
}

TEST(a_driver_fires_a_one_handed_gun_where_the_camera_looks)
{
    assert_arms(
        "local p, c = gunner() local taxi, vehicle = car(0, 0) local shots = heard('WeaponFired')\n"
        "Weapon.Give(p, 'Rifle', 9) Vehicle.Enter(taxi, p) Wait(0.5)\n"
        "hold('DriveBy', 20) assert(#shots == 0 and not Weapon.Fire(p, V(9, 1, 0)))\n"
        "Weapon.Give(p, 'Pistol', 12) hold('Fire', 20) assert(#shots == 0)\n"
        "local foe = dummy(12, 0) c.CameraYaw, c.CameraPitch, c.LookHold = 90, 3, 1\n"
        "hold('DriveBy', 100)\n"
        "assert(#shots == 5 and shots[1].Weapon == 'Pistol' and hp(foe).IsDead and vehicle.Damage == 0)\n"
        "assert(c.CameraYaw == 90 and select(2, Hud.Read('CROSSHAIR')) and Entity.GetForward(p).z > 0.99)\n"
        "Wait(3) assert(math.abs(c.CameraYaw) < 5 and not select(2, Hud.Read('CROSSHAIR')))\n"
        "local mate, mark = soldier(5, 5, 'Player', 'SMG'), dummy(-9, 0) Vehicle.Enter(taxi, mate) WaitTicks(2)\n"
        "assert(Weapon.Fire(mate, at(mark) + V(0, 1, 0))) WaitTicks(2) assert(shots[6].Hit == mark)\n");
}

TEST(a_script_applies_a_hit_and_a_scare_with_no_shot)
{
    assert_arms("local p, victim, hurts = gunner(), dummy(30, 0), heard('Hurt')\n"
                "local _, near = person(-9, 0, {CanWander = false})\n"
                "local _, far = person(-14, 9, {CanWander = false})\n"
                "assert(Weapon.ApplyHitToNPC(victim, 30, p) and not Weapon.ApplyHitToNPC(victim, -1)) WaitTicks(2)\n"
                "assert(hp(victim).Health == 70 and hurts[1].Source == p and hurts[1].Kind == 'SHOT')\n"
                "assert(Weapon.ApplyHitToNPC(victim, 70)) WaitTicks(2) assert(not Weapon.ApplyHitToNPC(victim, 1))\n"
                "assert(near.State == 'IDLE' and Weapon.ApplyScareRange(p, 10)) becomes(near, 'FLEE', 1)\n"
                "assert(far.State == 'IDLE' and not Weapon.ApplyScareRange(p, -1))\n");
}

TEST(a_weapons_own_numbers_set_its_pellets_kick_and_blast)
{
    assert_arms_with(
        "'weapons': {'Shotgun': {'Pellets': 3, 'Spread': 0, 'Damage': 5, 'Recoil': 10, 'HeadFactor': 1}, "
        "'RocketLauncher': {'RocketSpeed': 10, 'BlastRadius': 2, 'Range': 10}},",
        "local p, c = gunner() local e, blasts = dummy(0, 9), heard('Blast')\n"
        "Weapon.Give(p, 'Shotgun') hold('Fire') assert(hp(e).Health == 85 and c.CameraKick > 6)\n"
        "Weapon.Give(p, 'RocketLauncher') Weapon.Select(p, 'RocketLauncher') Wait(1)\n"
        "assert(Weapon.Fire(p, V(20, 9, 0))) Wait(0.9) assert(#blasts == 0) Wait(0.2) assert(blasts[1].Radius == 2)\n");
}

TEST(a_passenger_who_is_told_to_attack_fires_from_a_moving_car)
{
    assert_arms("local taxi, vehicle = car(0, 0) local mate, foe, shots = soldier(5, 5, 'Red', 'Rifle'), dummy(-18, "
                "12, 30), heard('WeaponFired')\n"
                "Weapon.Give(mate, 'SMG') Entity.Get(mate, 'Inventory').Accuracy = 1 Vehicle.Enter(taxi, mate, true)\n"
                "Vehicle.SetThrottle(taxi, 0.4) WaitTicks(2) assert(NPC.Attack(mate, foe))\n"
                "await(function() return hp(foe).IsDead end, 5) Wait(0.2)\n"
                "assert(shots[1].Weapon == 'SMG' and vehicle.Damage == 0 and Entity.Has(mate, 'Seated'))\n"
                "assert(Entity.Get(mate, 'NPC').State == 'IDLE' and not Weapon.GetStatus(mate).IsAiming)\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_controllers_own_fields_make_a_gun),
        cmocka_unit_test(a_round_hits_the_nearest_within_half_a_metre_capsule_or_not_and_walls_stop_it),
        cmocka_unit_test(a_shot_scares_those_within_the_scare_range),
        cmocka_unit_test(a_clip_runs_out_and_is_reloaded),
        cmocka_unit_test(the_controls_go_round_the_weapons_that_have_rounds),
        cmocka_unit_test(fists_reach_only_who_is_close_and_armour_goes_first),
        cmocka_unit_test(aiming_closes_in_turns_the_body_and_helps_only_a_stick),
        cmocka_unit_test(an_npc_closes_in_shoots_fairly_and_can_be_called_off),
        cmocka_unit_test(an_npc_goes_round_a_wall_and_a_friend_to_shoot),
        cmocka_unit_test(enemies_fight_on_sight_with_fists_or_at_someone_in_a_car),
        cmocka_unit_test(gunfire_and_rockets_harm_anything_with_health),
        cmocka_unit_test(a_blast_harms_by_distance_but_not_through_a_wall),
        cmocka_unit_test(a_shot_car_burns_explodes_and_sets_off_the_next),
        cmocka_unit_test(death_takes_control_and_leads_from_a_car_to_the_nearest_hospital),
        cmocka_unit_test(an_arrest_indoors_costs_the_weapons_and_leads_back_to_the_start),
        cmocka_unit_test(a_player_whom_a_blast_throws_gets_up_again),
        cmocka_unit_test(a_fast_car_hurts_the_player),
        cmocka_unit_test(the_weapon_sits_on_its_bone_with_an_offset_for_each_clip),
        cmocka_unit_test(the_fire_texture_shows_at_the_fire_slot_for_the_duration),
        cmocka_unit_test(a_material_named_as_the_fire_slot_shows_the_fire_texture),
        cmocka_unit_test(a_wreck_is_charred_and_closed_until_it_is_repaired),
        cmocka_unit_test(a_misspelt_weapon_is_reported_once),
        cmocka_unit_test(a_brawl_under_random_input_can_be_saved_and_resumed_at_any_moment),
        cmocka_unit_test(a_driver_fires_a_one_handed_gun_where_the_camera_looks),
        cmocka_unit_test(a_script_applies_a_hit_and_a_scare_with_no_shot),
        cmocka_unit_test(a_weapons_own_numbers_set_its_pellets_kick_and_blast),
        cmocka_unit_test(a_passenger_who_is_told_to_attack_fires_from_a_moving_car),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
