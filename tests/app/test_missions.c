#include "ecs/query.h"
#include "game/common/notices.h"
#include "scene/mesh.h"
#include "support/game.h"
#include "support/program.h"

#define FLOOR "{'tag': 'Floor', 'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [200, 0.5, 200]}}"

/// The player faces +Z, and the trigger is 4 m ahead.
#define SCENE(trigger)                                                                                                 \
    "{'hud': {'BuiltIn': false}, 'cutscenes': [{'Name': 'Intro', 'Duration': 0.5}], 'entities': [" FLOOR ","           \
    "{'id': 1, 'tag': 'Player', 'ThirdPersonController': {}},"                                                         \
    "{'id': 2, 'tag': 'Start', 'Transform': {'Position': [0, 0, 4]}, 'Mission': {" trigger "}},"                       \
    "{'id': 3, 'tag': 'Front', 'Transform': {'Position': [50, 0, 0]}, 'Door': {'Interior': 'Hall'}},"                  \
    "{'tag': 'Depot', 'Transform': {'Position': [-2.2, 0.6, 9]}},"                                                     \
    "{'tag': 'Docks', 'Transform': {'Position': [-2.2, 0, 25]}}],"                                                     \
    "'interiors': [{'Name': 'Hall', 'entities': [" FLOOR ", {'id': 4, 'tag': 'Exit', 'Door': {}},"                     \
    "{'tag': 'Post', 'Transform': {'Position': [0, 0, 12]}}]}]}"

#define HELPERS                                                                                                        \
    "local function press(a) Input.Set(a, 1) WaitTicks(1) Input.Set(a, 0) WaitTicks(1) end\n"                          \
    "local function z() return (select(3, Entity.GetPosition(1))) end\n"                                               \
    "local function hold(a, done) Input.Set(a, 1) assert(WaitUntil(done, 8), a) Input.Set(a, 0) end\n"                 \
    "local fired = 0 Events.On('MissionTriggered', function() fired = fired + 1 end)\n"                                \
    "local function has_fired() return fired > 0 end\n"                                                                \
    "local reason Events.On('MissionFailed', function(e) reason = e.Reason end)\n"

static const char delivery[] =
    "local van = Mission.Stage('fetch', function()\n"
    "    local van = Mission.Spawn('Depot', {tag = 'Van', Vehicle = {}, VehicleInteraction = {}})\n"
    "    Mission.GetIn(van, 'Get in the van.')\n"
    "    return van\n"
    "end)\n"
    "Mission.Stage('deliver', function()\n"
    "    Mission.SetTimer(5)\n"
    "    Mission.DriveTo(van, 'Docks', 'Drive to the docks.')\n"
    "end)\n"
    "Mission.Pass(500)\n"
    "error('it went on')";

static sp_game *start(const char *scene, const char *mission)
{
    const char *root = test_project(scene);
    test_write(root, "missions/job.lua", mission ? mission : "Wait(1000)");
    return test_game_start(root);
}

static void run_in(sp_game *game, const char *lua)
{
    assert_string_equal(test_game_run(game, test_format(HELPERS "%s", lua)), "");
    assert_string_equal(test_log(), "");
}

static void run(const char *scene, const char *mission, const char *lua)
{
    sp_game *game = start(scene, mission);
    run_in(game, lua);
    sp_game_destroy(game);
}

static int count_beacons(const sp_game *game)
{
    int count = 0;
    for (sp_query q = SP_QUERY(game->world, &sp_mesh_component); sp_query_next(&q);) {
        count += strcmp(sp_node_tag(game->world, q.entity), "Beacon") == 0;
    }
    return count;
}

TEST(each_type_and_shape_fires_at_its_own_distance_and_once_a_visit)
{
#define SAYS "'TriggerAction': 'SHOW_MESSAGE', 'Message': 'Hi', "
    const char *walk = "hold('MoveY', has_fired) assert(math.abs(z() - %g) < 0.15, z())\n"
                       "Wait(0.3) assert(fired == 1)\n"
                       "Entity.SetPosition(1, 0, 0, 0) WaitTicks(2) Entity.SetPosition(1, 0, 0, 4) WaitTicks(2)\n"
                       "assert(fired == %d)";
    run(SCENE(SAYS "'Radius': 1"), NULL, test_format(walk, 2.75, 2));
    run(SCENE(SAYS "'Shape': 'BOX', 'Size': [3, 1, 0.2], 'Once': true"), NULL, test_format(walk, 3.5, 1));
    run(SCENE(SAYS "'TriggerType': 'APPROACH', 'ApproachRadius': 3"), NULL, test_format(walk, 1.0, 2));
}

TEST(interact_is_offered_inside_and_a_message_lasts_its_time)
{
    sp_game *game = start(SCENE(SAYS "'TriggerType': 'INTERACT', 'Prompt': 'Read', 'MessageDuration': 0.5"), NULL);
    run_in(game, "press('Interact') hold('MoveY', function() return z() > 3.2 end) assert(fired == 0)");
    assert_string_equal(sp_notice_text(game->world, SP_NOTICE_PROMPT), "Read");
    run_in(game, "press('Interact') assert(fired == 1) Wait(0.4)");
    assert_string_equal(sp_notice_text(game->world, SP_NOTICE_MESSAGE), "Hi");
    test_game_step(game, 10);
    assert_string_equal(sp_notice_text(game->world, SP_NOTICE_MESSAGE), "");
    sp_game_destroy(game);
}

TEST(a_trigger_plays_a_cutscene_or_opens_a_door)
{
    run(SCENE("'TriggerAction': 'TRIGGER_CUTSCENE', 'CutsceneName': 'Intro'"), NULL,
        "local ended Cutscene.OnFinished(function(name, ending) ended = name .. ending end)\n"
        "hold('MoveY', Cutscene.IsPlaying) Wait(1) assert(ended == 'IntroPLAYED' and fired == 1)\n"
        "local began = Time.GetTick() Cutscene.PlayAndWait('Intro') assert(Time.GetTick() - began == 30)");
    run(SCENE("'TriggerAction': 'USE_DOOR', 'Door': 3"), NULL,
        "hold('MoveY', has_fired) Wait(0.6) assert(Interior.GetCurrent() == 'Hall')");
}

static void rename_entity(sp_game *game, sp_entity entity, double dt, void *user)
{
    (void)dt, (void)user;
    sp_entity_set_tag(sp_game_world(game), entity, "by C", NULL);
}

TEST(a_trigger_runs_a_function_a_file_or_a_c_script)
{
    sp_game *game = start(SCENE("'TriggerAction': 'RUN_SCRIPT', 'ScriptName': 'greet'"), NULL);
    const char *visit = "Entity.SetPosition(1, 0, 0, 0) WaitTicks(2) Entity.SetPosition(1, 0, 0, 4) WaitTicks(4)\n"
                        "assert(Entity.GetTag(2) == '%s', Entity.GetTag(2))";
    run_in(game, "function greet(trigger, player) Entity.SetTag(trigger, 'function ' .. player) end");
    run_in(game, test_format(visit, "function 1"));
    test_write(game->project->root, "scripts/greet.lua",
               "local trigger = ... WaitTicks(1) Entity.SetTag(trigger, 'file')");
    run_in(game, test_format(visit, "file"));
    sp_game_register_script(game, "greet", rename_entity, NULL, NULL);
    run_in(game, test_format(visit, "by C"));
    sp_game_destroy(game);
}

#define FETCH                                                                                                          \
    "hold('MoveY', Mission.GetActive) WaitTicks(1)\n"                                                                  \
    "assert(Mission.GetObjective() == 'Get in the van.' and not Entity.Get(2, 'Blip').Visible)\n"                      \
    "assert(Entity.Get(Entity.FindByTag('Marker'), 'Blip').Type == 'VEHICLE')\n"                                       \
    "hold('MoveY', function() return z() > 8.5 end) press('EnterExit') Wait(0.2)\n"                                    \
    "assert(Mission.GetCheckpoint() == 'deliver')\n"

TEST(a_delivery_is_passed_and_paid_by_input_alone)
{
    sp_game *game = start(SCENE("'MissionID': 'job'"), delivery);
    test_game_step(game, 1);
    assert_int_equal(count_beacons(game), 1);
    run_in(game, FETCH);
    assert_string_equal(sp_notice_text(game->world, SP_NOTICE_OBJECTIVE), "Drive to the docks.");
    assert_string_equal(sp_notice_text(game->world, SP_NOTICE_TIMER), "0:05");
    assert_int_equal(count_beacons(game), 1);
    run_in(game, "hold('Throttle', function() return not Mission.GetActive() end) WaitTicks(3)\n"
                 "assert(Mission.IsCompleted('job') and Money.Get(1) == 500 and Mission.GetCompleted()[1] == 'job')\n"
                 "assert(Entity.Has(Entity.FindByTag('Van'), 'Ambient') and #Entity.Query('MissionOwned') == 0)");
    assert_string_equal(sp_notice_text(game->world, SP_NOTICE_TITLE), "Mission passed");
    assert_string_equal(sp_notice_text(game->world, SP_NOTICE_OBJECTIVE), "");
    assert_int_equal(count_beacons(game), 0);
    sp_game_destroy(game);
}

TEST(it_is_failed_by_waiting_and_retried_from_its_checkpoint)
{
    run(SCENE("'MissionID': 'job'"), delivery,
        FETCH "local van = Entity.FindByTag('Van')\n"
              "press('EnterExit') Wait(0.2) assert(Mission.GetObjective() == 'Get in the vehicle.')\n"
              "hold('MoveX', function() return Entity.GetPosition(1) ~= 0 and reason end)\n"
              "assert(reason == 'You ran out of time.' and Mission.HasFailed('job') and not Entity.IsValid(van))\n"
              "assert(not Entity.FindByTag('Marker') and Money.Get(1) == 0)\n"
              "press('Interact') WaitTicks(3)\n"
              "assert(Entity.Get(1, 'Seated').Vehicle == van and #Entity.FindAllByTag('Van') == 1)\n"
              "assert(math.abs(z() - 9) < 1 and Mission.GetTimeLeft() > 4.9)\n"
              "hold('Throttle', function() return not Mission.GetActive() end)\n"
              "assert(Mission.IsCompleted('job') and #Mission.GetFailed() == 0)");
}

TEST(all_that_a_mission_began_ends_with_it)
{
    run(SCENE("'MissionID': 'job'"),
        "heard, beats = 0, 0 Events.On('Ping', function() heard = heard + 1 end)\n"
        "Spawn(function() while true do beats = beats + 1 WaitTicks(1) end end)\n"
        "Entity.Create('Prop') Mission.Keep(Entity.Create('Prize')) Control.SetLocked(true)\n"
        "Interior.Send(Entity.Create('Hidden'), 'Hall') Wait(100)",
        "Mission.Start('job') assert(not pcall(Mission.Start, 'other')) WaitTicks(3) Events.Emit('Ping')\n"
        "local own = Entity.Create('Own') assert(#Entity.Query('MissionOwned') >= 1)\n"
        "Events.Emit('PlayerDown', {Player = 1}) WaitTicks(2) local last = beats Events.Emit('Ping')\n"
        "assert(reason == 'You died.' and not Control.IsLocked())\n"
        "assert(not Entity.FindByTag('Prop') and Entity.FindByTag('Prize') and Entity.IsValid(own))\n"
        "press('Interact') assert(heard == 1 and beats == last and not Mission.GetActive())\n"
        "Interior.Enter('Hall', 0) WaitTicks(3) assert(not Entity.FindByTag('Hidden'))\n"
        "Events.Emit('Respawned', {Player = 1}) WaitTicks(1) press('Interact') WaitTicks(2)\n"
        "assert(Mission.GetActive() == 'job' and not Interior.GetCurrent())");
}

TEST(a_missions_vehicle_is_given_room_and_no_car_that_matters_is_lost)
{
    run(SCENE("'MissionID': 'job'"), "Mission.Spawn('Depot', {tag = 'Van', Vehicle = {}}) Wait(100)",
        "local function at(e) return Math.Vec3(Entity.GetPosition(e)) end\n"
        "local depot = at(Entity.FindByTag('Depot'))\n"
        "local function park(z, more)\n"
        "    local car = Mission.Spawn(depot + Math.Vec3(20, 0, z), more) Entity.Add(car, 'Vehicle')\n"
        "    Entity.Translate(car, Math.Vec3(-20, 0, 0)) return car\n"
        "end\n"
        "local own, next, passing = park(-2, {}), park(-8, {}), park(3, {Ambient = {}})\n"
        "Mission.Spawn(depot + Math.Vec3(0, 0, -11), {BoxCollider = {Size = {3, 3, 0.2}}}) WaitTicks(2)\n"
        "Mission.Start('job') WaitTicks(3)\n"
        "assert(not Entity.IsValid(passing) and math.abs(at(next).z - depot.z + 8) < 0.1)\n"
        "assert(math.abs(at(own).z - depot.z - 10) < 0.1, 'it should go forwards, and not through the wall')\n"
        "Wait(1) assert(Math.Distance(at(Entity.FindByTag('Van')), depot) < 0.5)");
}

TEST(room_is_made_by_the_vehicles_sizes_and_nothing_is_pushed_onto_the_player)
{
    run(SCENE("'MissionID': 'job'"), NULL,
        "local function park(x, z, model)\n"
        "    local car = Entity.Create('Car') Entity.SetPosition(car, x, 0.6, z)\n"
        "    Entity.Add(car, 'Mesh', {FilePath = 'builtin:' .. model}) Entity.Add(car, 'Vehicle') return car\n"
        "end\n"
        "local function along(e) return (select(3, Entity.GetPosition(e))) end\n"
        "local beside, behind = park(33.6, 0, 'sedan'), park(30, -6, 'sedan')\n"
        "Mission.MakeRoom(park(30, 0, 'bus'))\n"
        "assert(along(beside) == 0, 'the next lane is not in the way')\n"
        "assert(along(behind) < -9, 'a bus is longer than a car')\n"
        "local own = park(0, 6, 'sedan') Mission.MakeRoom(park(0, 6, 'sedan'))\n"
        "assert(along(own) == 12, 'the player stands behind it')");
}

TEST(a_trigger_feels_the_nose_of_a_vehicle_that_has_no_box)
{
    run(SCENE(SAYS "'Radius': 0.5"), NULL,
        "local car = Entity.Create('Car') Entity.SetPosition(car, 0, 0.6, -6)\n"
        "Entity.Add(car, 'Mesh', {FilePath = 'builtin:sedan'}) Entity.Add(car, 'MeshCollider', {Convex = true})\n"
        "Entity.Add(car, 'Vehicle') Entity.Add(car, 'VehicleInteraction') Wait(0.5)\n"
        "assert(not Entity.Has(car, 'BoxCollider') and Vehicle.Enter(car, 1)) hold('Throttle', has_fired)\n"
        "local along = select(3, Entity.GetPosition(car)) assert(along > 0.8 and along < 2, along)");
}

TEST(closing_off_a_place_takes_only_what_is_ambient_and_near)
{
    run(SCENE("'MissionID': 'job'"), NULL,
        "local near = Mission.Spawn('Depot', {NPC = {}, Ambient = {}})\n"
        "local actor = Mission.Spawn('Start', {NPC = {}})\n"
        "local far = Mission.Spawn('Docks', {NPC = {}, Ambient = {}})\n"
        "local zone = Mission.CloseOff('Start', 10) WaitTicks(1)\n"
        "assert(not Entity.IsValid(near) and Entity.IsValid(actor) and Entity.IsValid(far))\n"
        "assert(Entity.Get(zone, 'DensityZone').Closed)");
}

TEST(the_pause_menu_abandons_a_mission)
{
    run(SCENE("'MissionID': 'job'"), NULL,
        "Mission.Start('job') WaitTicks(2) press('Pause') press('MenuDown') press('MenuAccept') WaitTicks(2)\n"
        "assert(reason == 'You gave up.' and not Mission.GetActive() and not UI.IsMenuOpen())");
}

TEST(abandoning_gives_the_controls_back_in_a_cutscene_a_countdown_and_indoors)
{
    const char *missions[] = {
        "Cutscene.Play('Intro') Cutscene.Pause() Wait(100)",
        "Control.SetLocked(true) Mission.SetTimer(50) Wait(100)",
        "Interior.Enter('Hall') Wait(100)",
    };
    for (size_t i = 0; i < SP_COUNT(missions); i++) {
        run(SCENE("'MissionID': 'job', 'Enabled': false"), missions[i],
            "Mission.Start('job') Wait(1.5) press('Pause') press('MenuDown') press('MenuAccept') Wait(1)\n"
            "assert(reason == 'You gave up.' and not Cutscene.IsPlaying() and Mission.GetTimeLeft() == 0, reason)\n"
            "local from = z() hold('MoveY', function() return math.abs(z() - from) > 1 end)");
    }
}

TEST(no_prompt_shows_under_a_menu)
{
    run(SCENE("'TriggerType': 'INTERACT', 'TriggerAction': 'SHOW_MESSAGE', 'Radius': 6"), NULL,
        "WaitTicks(3) assert(select(2, Hud.Read('PROMPT')))\n"
        "Entity.Add(Entity.Create('Menu'), 'UIPanel', {Modal = true}) WaitTicks(3)\n"
        "assert(not select(2, Hud.Read('PROMPT')) and not select(2, Hud.Read('KEY')))");
}

TEST(enemies_and_friends_decide_a_stage)
{
    run(SCENE("'MissionID': 'job', 'Enabled': false"),
        "Mission.Stage('fight', function()\n"
        "  Mission.Protect(Mission.Spawn({5, 0, 0}, {tag = 'Friend', Health = {}}), 'Your friend died.')\n"
        "  Mission.Defeat({Mission.Spawn({9, 0, 0}, {tag = 'A', Health = {}}), Mission.Spawn({9, 0, 2}, {tag = "
        "'B'})})\n"
        "end)\n"
        "Mission.GoTo('Start', 'Go home.', 1)",
        "local function kill(tag) Entity.Get(Entity.FindByTag(tag), 'Health').Health = 0 WaitTicks(2) end\n"
        "Mission.Start('job') WaitTicks(2) assert(#Entity.Query('Marker') == 2)\n"
        "kill('Friend') assert(reason == 'Your friend died.')\n"
        "Mission.Retry() WaitTicks(4) kill('A') assert(#Entity.Query('Marker') == 1)\n"
        "Entity.Destroy(Entity.FindByTag('B')) WaitTicks(2) kill('Friend')\n"
        "assert(Mission.GetObjective() == 'Go home.')\n"
        "hold('MoveY', function() return Mission.IsCompleted('job') end) assert(math.abs(z() - 3) < 0.2)");
}

TEST(a_fight_is_set_up_in_an_interior_and_its_door_shows_the_way)
{
    sp_game *game = start(SCENE("'Enabled': false"),
                          "Mission.Defeat(Mission.Spawn('Post', {tag = 'Guard', Health = {}})) Mission.GoTo('Docks')");
    run_in(game, "Mission.Start('job') WaitTicks(3) assert(Interior.Of(Entity.FindByTag('Guard')) == 'Hall')\n"
                 "assert(Minimap.GetMarked('MISSION')[1] == 3)");
    assert_int_equal(count_beacons(game), 1);
    run_in(game, "Interior.Enter('Hall', 0) WaitTicks(3)\n"
                 "assert(#Minimap.GetMarked('MISSION') == 0 and #Minimap.GetMarked('ENEMY') == 1)\n"
                 "Entity.Destroy(Entity.FindByTag('Guard')) WaitTicks(3) assert(Minimap.GetMarked('MISSION')[1] == 4)\n"
                 "Mission.Fail() WaitTicks(1) assert(#Minimap.GetMarked('MISSION') == 0)");
    sp_game_destroy(game);
}

TEST(a_retry_gives_back_weapons_armour_and_the_wanted_level)
{
    run(SCENE("'Enabled': false"),
        "Mission.Stage('arm', function()\n"
        "  Weapon.Give(1, 'SMG', 90) Weapon.Give(1, 'Pistol') Entity.Get(1, 'Health').Armor = 50 Wanted.SetStars(2)\n"
        "end)\n"
        "Mission.Stage('flee', function() Wait(100) end)",
        "Scene.Set('wanted.Tiers', {{SearchRadius = 60}}) Scene.Set('respawn.Delay', 0)\n"
        "Mission.Start('job') WaitTicks(3) Events.Emit('Arrest', {Player = 1}) Wait(2)\n"
        "assert(reason == 'You were arrested.' and not Weapon.Has(1, 'SMG') and Wanted.GetStars() == 0)\n"
        "Weapon.Give(1, 'SMG', 10) Weapon.Give(1, 'Rifle', 5) press('Interact') WaitTicks(3)\n"
        "assert(Weapon.GetAmmo(1, 'SMG') == 90 and Weapon.GetAmmo(1, 'Pistol') == -1 and Weapon.Has(1, 'Rifle'))\n"
        "assert(Entity.Get(1, 'Health').Armor == 50 and Wanted.GetStars() == 2)\n"
        "Wanted.SetStars(5) Mission.Fail() Mission.Retry() WaitTicks(4) assert(Wanted.GetStars() == 2)");
}

TEST(a_retry_indoors_keeps_the_way_out)
{
    run(SCENE("'Enabled': false"), "Mission.Stage('fight', function() Wait(100) end)",
        "Scene.Set('respawn.Delay', 0) WaitTicks(3)\n"
        "Entity.SetPosition(1, 48, 0, 0) Interior.Enter('Hall', 0) WaitTicks(3)\n"
        "Mission.Start('job') WaitTicks(3) Events.Emit('Arrest', {Player = 1}) Wait(2)\n"
        "assert(not Interior.GetCurrent() and Entity.GetPosition(1) < 10)\n"
        "press('Interact') WaitTicks(3) assert(Interior.GetCurrent() == 'Hall')\n"
        "Interior.Leave(0) WaitTicks(3) assert(math.abs(Entity.GetPosition(1) - 48) < 0.5)");
}

TEST(a_retry_within_the_missions_own_trigger_keeps_its_checkpoint)
{
    run(SCENE("'MissionID': 'job', 'TriggerType': 'INTERACT', 'Radius': 5"),
        "Mission.Stage('first', function() Money.Add(1, 1) end) Mission.Stage('second', function() Wait(100) end)",
        "press('Interact') WaitTicks(3) Mission.Fail() WaitTicks(3) press('Interact') WaitTicks(3)\n"
        "assert(Mission.GetActive() and fired == 1 and Money.Get(1) == 1)");
}

TEST(a_failure_stops_a_cutscene_that_was_left_paused)
{
    run(SCENE("'Enabled': false"), "Cutscene.Play('Intro') Cutscene.Pause() WaitTicks(2) Mission.Fail()",
        "Mission.Start('job') WaitTicks(5) assert(Mission.HasFailed('job'))\n"
        "assert(not Cutscene.IsPlaying() and not Control.IsLocked())");
}

TEST(a_mission_has_the_gangs_to_itself)
{
    run(SCENE("'Enabled': false"), "assert(Gang.StartWar(Math.Vec3(0, 0, 0))) Wait(100)",
        "local function stage() return Scene.Get('gangs.War').Stage end\n"
        "Scene.Set('gangs.Gangs', {{Name = 'Us'}, {Name = 'Them'}}) Scene.Set('gangs.Members', 0)\n"
        "Scene.Set('gangs.Tiles', {{Owner = 'Them'}, {Q = 1, Owner = 'Us'}}) Scene.Set('gangs.RaidInterval', 0.5)\n"
        "Wait(0.6) assert(stage() == 'RAID')\n"
        "Mission.Start('job') WaitTicks(3) assert(stage() == 'LULL' and Gang.CountTiles('Us') == 1)\n"
        "Mission.Fail() WaitTicks(2) assert(stage() == 'NONE')\n"
        "Mission.Retry() WaitTicks(4) assert(stage() == 'LULL')\n"
        "Mission.SetTimer(60) WaitTicks(2) assert(Hud.Read('MESSAGE'):find('Wave 1') and Hud.Read('TIMER') == '1:00')\n"
        "Gang.StopWar() Wait(1) assert(stage() == 'NONE' and Mission.GetActive())");
}

TEST(collecting_waits_for_each_pickup)
{
    run(SCENE("'Enabled': false"),
        "local function parcel(z) return Mission.Spawn({0, 0.5, z}, {Pickup = {Type = 'MISSION'}}) end\n"
        "Mission.Collect({parcel(4), parcel(8)}, 'Fetch both.')",
        "Mission.Start('job') hold('MoveY', function() return Mission.IsCompleted('job') end)\n"
        "assert(z() > 5.5 and #Entity.Query('Pickup') == 0)");
}

TEST(a_mission_follows_its_own_scene_change_and_fails_by_another)
{
    run(SCENE("'Enabled': false"),
        "Mission.Stage('travel', function() Scene.Load('scene.json') WaitTicks(2) end)\n"
        "Mission.Stage('walk', function() Mission.GoTo('Docks', 'Walk \\xff.') end)",
        "Mission.Start('job') Wait(0.2) Entity.Destroy(Entity.FindByTag('Docks')) WaitTicks(2)\n"
        "assert(Entity.Get(Entity.FindByTag('Marker'), 'Blip').Visible and utf8.len(Mission.GetObjective()))\n"
        "Scene.Load('scene.json') WaitTicks(3) assert(reason == 'You left the mission behind.')\n"
        "Scene.Load('scene.json') WaitTicks(2) assert(not pcall(Mission.Retry))");
}

TEST(a_faulty_script_fails_its_mission_and_names_its_line)
{
    sp_game *game = start(SCENE("'MissionID': 'job'"), "Entity.Create('Prop')\nMission.GoTo('Nowhere')");
    assert_true(sp_mission_start(game->world, "job", NULL));
    test_game_step(game, 2);
    assert_contains(test_log(), "missions/job.lua:2: no entity has the tag \"Nowhere\"");
    assert_true(sp_mission_has_failed(game->world, "job"));
    assert_true(sp_entity_is_null(sp_entity_find_by_tag(game->world, "Prop")));
    sp_game_destroy(game);
}

static void note_turn(sp_world *world, const char *mission, sp_mission_turn turn, void *story)
{
    sp_text_printf(story, "%s%d%s ", mission, turn, sp_mission_get_checkpoint(world));
}

TEST(c_runs_a_mission_that_opens_the_next)
{
    sp_game *game = start(SCENE("'MissionID': 'job', 'Requires': 'first'"), NULL);
    sp_world *world = game->world;
    sp_text story = {0};
    sp_mission_on_turn(world, note_turn, &story);
    sp_mission_start(world, "first", NULL);
    test_game_step(game, 1);
    sp_mission_own(world, sp_entity_create(world, "Crate", NULL));
    sp_mission_set_checkpoint(world, "half");
    sp_mission_fail(world, NULL);
    test_game_step(game, 1);
    assert_int_equal(count_beacons(game), 0);
    assert_true(sp_mission_retry(world, NULL));
    test_game_step(game, 3);
    assert_false(sp_entity_is_null(sp_entity_find_by_tag(world, "Crate")));
    sp_mission_pass(world, 0);
    sp_game_load_scene(game, "scene.json", NULL);
    test_game_step(game, 2);
    assert_int_equal(count_beacons(game), 1);
    assert_string_equal(story.chars, "first0 first2half first0half first1 ");
    sp_text_deinit(&story);
    sp_game_destroy(game);
}

TEST(check_names_what_triggers_lack)
{
    const char *root = test_project("{'entities': [{'tag': 'A', 'Mission': {'MissionID': 'jbo', 'Requires': 'past'}},"
                                    "{'Mission': {'TriggerAction': 'TRIGGER_CUTSCENE', 'CutsceneName': 'Outro'}},"
                                    "{'Mission': {'TriggerAction': 'RUN_SCRIPT', 'ScriptName': 'greet'}},"
                                    "{'Mission': {'TriggerAction': 'USE_DOOR'}}, {'Mission': {'MissionID': 'job'}}]}");
    test_write(root, "missions/job.lua", "");
    test_result result = SPRAWL("check", test_format("%s/scene.json", root));
    assert_contains(result.err, "the trigger \"A\": the mission \"jbo\" has no file missions/jbo.lua");
    assert_contains(result.err, "no cutscene called \"Outro\"");
    assert_contains(result.err, "\"greet\" is no C script");
    assert_contains(result.out, "0 errors, 5 warnings");
}

TEST(check_names_weapons_that_are_misspelt)
{
    const char *root = test_project(
        "{'weapons': {'Others': {'Bat': {}}}, 'gangs': {'Gangs': [{'Name': 'Us', 'Weapon': 'Uzi'}]},"
        "'police': {'Outfits': [{'Role': 'AGENT'}, {'Role': 'OFFICER', 'Weapon': 'Taser'}]},"
        "'entities': [{'tag': 'A', 'Inventory': {'Weapons': [{'Name': 'Pistle'}, {'Name': 'bat'}]}},"
        "{'tag': 'B', 'Pickup': {'Type': 'WEAPON', 'WeaponName': 'Shotgn'}}, {'Pickup': {'Type': 'WEAPON'}}]}");
    test_result result = SPRAWL("check", test_format("%s/scene.json", root));
    assert_contains(result.err, "the Inventory of \"A\": there is no weapon \"Pistle\"");
    assert_contains(result.err, "the Pickup of \"B\": there is no weapon \"Shotgn\"");
    assert_contains(result.err, "\"Uzi\"");
    assert_contains(result.err, "\"Taser\"");
    assert_contains(result.out, "0 errors, 4 warnings");
}

TEST(a_retry_puts_back_and_mends_what_the_mission_needs_of_the_scene)
{
    run(SCENE("'Enabled': false"),
        "Mission.Stage('fetch', function() Mission.Protect('Friend') Mission.GetIn('Own') end)\n"
        "Mission.Stage('drive', function() Mission.DriveTo('Own', 'Docks') end)\n",
        "local car = Mission.Spawn('Depot', {tag = 'Own', Vehicle = {BurnTime = 0.1}})\n"
        "local friend = Mission.Spawn({40, 0, 40}, {tag = 'Friend', NPC = {}})\n"
        "local other = Mission.Spawn({-40, 0.6, 0}, {Vehicle = {}})\n"
        "local function damage(e) return Entity.Get(e, 'Vehicle').Damage end\n"
        "local function wreck(e) Events.Emit('Harm', {Target = e, Amount = 1e5}) Wait(0.4) end\n"
        "Mission.Start('job') WaitTicks(3) Entity.SetPosition(car, 30, 0.6, 0) wreck(other) wreck(car)\n"
        "assert(reason == 'The vehicle is wrecked.' and Entity.IsValid(car)) Mission.Retry() WaitTicks(4)\n"
        "assert(damage(car) == 0 and damage(other) == 1 and math.abs(Entity.GetPosition(car) + 2.2) < 0.1)\n"
        "wreck(friend) assert(not Mission.GetActive()) Mission.Retry() WaitTicks(4)\n"
        "assert(Mission.GetActive() and not Entity.Get(friend, 'Health').IsDead)\n"
        "Entity.Get(car, 'Vehicle').Damage = 0.9 Vehicle.Enter(car, 1) WaitTicks(3)\n"
        "assert(Mission.GetCheckpoint() == 'drive') Entity.Destroy(car) WaitTicks(3) Mission.Retry() WaitTicks(4)\n"
        "assert(damage(car) == 0 and Entity.Get(1, 'Seated').Vehicle == car)\n"
        "hold('Throttle', function() return Mission.IsCompleted('job') end)\n"
        "assert(Entity.IsValid(car) and not Entity.Has(car, 'Ambient'))\n");
}

TEST(a_trigger_names_its_mission_on_the_map_and_the_screen_and_may_be_repeated)
{
    sp_game *game = start(SCENE("'TriggerType': 'TOUCH', 'TriggerAction': 'START_MISSION', 'MissionID': 'job', "
                                "'DisplayName': 'Errand', 'ShowBlip': false, 'ShowMarker': false, 'Repeatable': true"),
                          NULL);
    run_in(game, "WaitTicks(2) assert(#Minimap.GetMarked('MISSION') == 0)");
    assert_int_equal(count_beacons(game), 0);
    run_in(game,
           "Entity.Get(2, 'Mission').ShowBlip = true WaitTicks(2)\n"
           "assert(Minimap.GetMarked('MISSION')[1] == 2 and Entity.Get(2, 'Blip').Label == 'Errand')\n"
           "for _ = 1, 2 do\n"
           "  Mission.Pass() Entity.SetPosition(1, 0, 0, 0) WaitTicks(2) Entity.SetPosition(1, 0, 0, 4) WaitTicks(2)\n"
           "  assert(Mission.GetActive() == 'job' and Hud.Read('TITLE') == 'Errand')\n"
           "end\n"
           "Mission.Say('Go.') Mission.SetObjective('Wait.') WaitTicks(2)\n"
           "assert(Hud.Read('SUBTITLE') == 'Go.' and Hud.Read('OBJECTIVE') == 'Wait.')\n");
    sp_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_type_and_shape_fires_at_its_own_distance_and_once_a_visit),
        cmocka_unit_test(interact_is_offered_inside_and_a_message_lasts_its_time),
        cmocka_unit_test(a_trigger_plays_a_cutscene_or_opens_a_door),
        cmocka_unit_test(a_trigger_runs_a_function_a_file_or_a_c_script),
        cmocka_unit_test(a_delivery_is_passed_and_paid_by_input_alone),
        cmocka_unit_test(it_is_failed_by_waiting_and_retried_from_its_checkpoint),
        cmocka_unit_test(all_that_a_mission_began_ends_with_it),
        cmocka_unit_test(a_missions_vehicle_is_given_room_and_no_car_that_matters_is_lost),
        cmocka_unit_test(room_is_made_by_the_vehicles_sizes_and_nothing_is_pushed_onto_the_player),
        cmocka_unit_test(a_trigger_feels_the_nose_of_a_vehicle_that_has_no_box),
        cmocka_unit_test(abandoning_gives_the_controls_back_in_a_cutscene_a_countdown_and_indoors),
        cmocka_unit_test(closing_off_a_place_takes_only_what_is_ambient_and_near),
        cmocka_unit_test(the_pause_menu_abandons_a_mission),
        cmocka_unit_test(no_prompt_shows_under_a_menu),
        cmocka_unit_test(enemies_and_friends_decide_a_stage),
        cmocka_unit_test(a_fight_is_set_up_in_an_interior_and_its_door_shows_the_way),
        cmocka_unit_test(a_retry_gives_back_weapons_armour_and_the_wanted_level),
        cmocka_unit_test(a_retry_indoors_keeps_the_way_out),
        cmocka_unit_test(a_retry_within_the_missions_own_trigger_keeps_its_checkpoint),
        cmocka_unit_test(a_failure_stops_a_cutscene_that_was_left_paused),
        cmocka_unit_test(a_mission_has_the_gangs_to_itself),
        cmocka_unit_test(collecting_waits_for_each_pickup),
        cmocka_unit_test(a_mission_follows_its_own_scene_change_and_fails_by_another),
        cmocka_unit_test(a_faulty_script_fails_its_mission_and_names_its_line),
        cmocka_unit_test(c_runs_a_mission_that_opens_the_next),
        cmocka_unit_test(check_names_what_triggers_lack),
        cmocka_unit_test(check_names_weapons_that_are_misspelt),
        cmocka_unit_test(a_retry_puts_back_and_mends_what_the_mission_needs_of_the_scene),
        cmocka_unit_test(a_trigger_names_its_mission_on_the_map_and_the_screen_and_may_be_repeated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
