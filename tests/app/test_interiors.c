#include "app/screen.h"
#include "built/presence.h"
#include "canvas/drawing.h"
#include "scene/sky.h"
#include "support/game.h"
#include "support/program.h"

#define FLOOR "{'tag': 'Floor', 'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [200, 0.5, 200]}}"

/// The player stands before a door that faces it. The hall is embedded, and the cellar has a file.
#define SCENE(entities)                                                                                                \
    "{'weather': {'State': 'RAIN', 'Hour': 9}, 'entities': [" FLOOR ","                                                \
    "{'id': 1, 'tag': 'Player', 'Transform': {'Position': [50, 0, 0]}, 'ThirdPersonController': {}},"                  \
    "{'id': 2, 'tag': 'Front', 'Transform': {'Position': [50, 0, 1], 'Rotation': [0, 180, 0]},"                        \
    " 'Door': {'Interior': 'Hall'}}" entities "],"                                                                     \
    "'interiors': [{'Name': 'Hall', 'entities': [" FLOOR ","                                                           \
    "  {'id': 3, 'tag': 'Exit', 'Transform': {'Position': [-5, 0, 0], 'Rotation': [0, 90, 0]}, 'Door': {}},"           \
    "  {'id': 4, 'tag': 'Down', 'Transform': {'Position': [2, 0, 0], 'Rotation': [0, -90, 0]},"                        \
    "   'Door': {'Target': 5, 'Opens': 'WALK_IN', 'Arrival': [0, 0, 1]}}]},"                                           \
    " {'ID': '00000000000000c1', 'Name': 'Cellar', 'Path': 'scenes/cellar.json'}]}"

#define HELPERS                                                                                                        \
    "local function press() Input.Set('Interact', 1) WaitTicks(1) Input.Set('Interact', 0) end\n"                      \
    "local function near(e, x, z) local a, b, c = Entity.GetPosition(e)\n"                                             \
    "  assert(math.abs(a - x) + math.abs(b) + math.abs(c - z) < 0.1, a .. ' ' .. b .. ' ' .. c) end\n"

static const char *house(const char *scene)
{
    const char *root = test_project(scene);
    test_write(root, "scenes/cellar.json",
               test_json("{'entities': [" FLOOR ", {'id': 5, 'tag': 'Up', 'Transform': {'Position': [0, 0, 20]},"
                         "'Door': {'Target': 4, 'Opens': 'WALK_IN', 'Arrival': [0, 0, 1]}}]}"));
    return root;
}

static void run_in(sp_game *game, const char *lua)
{
    assert_string_equal(test_game_run(game, test_format(HELPERS "%s", lua)), "");
    assert_string_equal(test_log(), "");
}

static void run(const char *root, const char *lua)
{
    sp_game *game = test_game_start(root);
    run_in(game, lua);
    sp_game_destroy(game);
}

TEST(a_door_leads_both_ways_and_the_player_cannot_move_in_the_fade)
{
    run(house(SCENE("")),
        "local story = ''\n"
        "for _, name in ipairs{'DoorUsed', 'InteriorEntered', 'InteriorLeft'} do\n"
        "  Events.On(name, function(e) story = story .. name .. (e.Interior or e.Door) .. e.Entity .. ' ' end) end\n"
        "WaitTicks(5) press() Input.Set('MoveX', 1) WaitTicks(20) near(1, 50, 0)\n"
        "assert(Interior.IsFading() and not Interior.GetCurrent())\n"
        "WaitTicks(20) assert(Interior.GetCurrent() == 'Hall' and Interior.Of(1) == 'Hall' and not Interior.Of(2))\n"
        "near(1, -3, 0) assert(Entity.GetForward(1).x > 0.99)\n"
        "Input.Set('MoveX', 0) Wait(0.5) assert(not Interior.IsFading())\n"
        "press() Wait(1) assert(Interior.GetCurrent() == 'Hall', 'out of reach')\n"
        "Entity.SetPosition(1, -4, 0, 0) WaitTicks(2) press() Wait(1)\n"
        "assert(not Interior.GetCurrent()) near(1, 50, -1) assert(Entity.GetForward(1).z < -0.99)\n"
        "assert(story == 'DoorUsed21 InteriorEnteredHall1 DoorUsed31 InteriorLeftHall1 ', story)");
}

TEST(walking_in_leads_to_another_door_and_arriving_there_does_not_lead_back)
{
    run(house(SCENE("")), "Interior.Enter('hall', 0) WaitTicks(2) Input.Set('MoveY', 1)\n"
                          "assert(WaitUntil(Interior.IsFading, 3)) Input.Set('MoveY', 0) Wait(3)\n"
                          "assert(Interior.GetCurrent() == 'Cellar') near(1, 0, 21)\n"
                          "Interior.Leave() Wait(1) assert(not Interior.GetCurrent()) near(1, 50, 0)\n"
                          "Interior.Enter('00000000000000c1') Wait(1) assert(Interior.GetCurrent() == 'Cellar')");
}

/// Cuts a scene into cells, as the editor does on saving.
static void cut(const char *root, const char *scene)
{
    const char *path = test_format("%s/%s", root, scene);
    assert_status(SPRAWL("convert", path, path), 0);
}

TEST(an_interior_has_what_was_saved_in_its_cells)
{
    const char *root = house(SCENE(""));
    test_write(root, "scenes/cellar.json",
               test_json("{'entities': [{'id': 5, 'tag': 'Up', 'Door': {}},"
                         "{'id': 6, 'tag': 'Barrel', 'Streamed': {}, 'Transform': {'Position': [900, 0, 0]}}]}"));
    cut(root, "scenes/cellar.json");
    assert_contains(test_read(test_format("%s/scenes/cellar.cells/3_0.json", root)), "Barrel");
    run(root, "Interior.Enter('Cellar', 0) Wait(0.5) assert(Interior.Of(6) == 'Cellar')");
}

TEST(a_door_leads_to_a_target_whose_cell_is_away)
{
    const char *root = house(SCENE(", {'id': 7, 'tag': 'Isle', 'Streamed': {}, 'Transform': {'Position': [3000, 0, 0]},"
                                   "   'BoxCollider': {'Size': [9, 0.5, 9], 'Offset': [0, -0.5, 0]}},"
                                   "{'id': 8, 'tag': 'Quay', 'parent': 7, 'Door': {'Target': 2}}"));
    cut(root, "scene.json");
    run(root, "Wait(0.5) assert(not Entity.IsValid(8)) Entity.Get(2, 'Door').Target = 8\n"
              "WaitTicks(2) press() Wait(1) near(1, 3000, 2)\n"
              "Entity.Translate(8, 1, 0, 0) Door.Use(8, 1) Wait(2) near(1, 50, -1) assert(not Entity.IsValid(8))\n"
              "Door.Use(2, 1) Wait(1) near(1, 3001, 2)");
}

static bool shows(const sp_game *game, const char *words)
{
    SP_EACH (const sp_stroke, stroke, sp_drawing_strokes(game->world, SP_PASS_UI)) {
        if (stroke->kind == SP_STROKE_TEXT && strcmp(sp_or_empty(stroke->text.text), words) == 0) {
            return true;
        }
    }
    return false;
}

TEST(a_locked_door_says_so_and_stays_shut)
{
    sp_game *game = test_game_start(house(SCENE("")));
    test_game_step(game, 2);
    assert_true(shows(game, "Enter Hall") && shows(game, "E"));
    run_in(game,
           "local tried Events.On('DoorLocked', function(e) tried = e.Door end)\n"
           "Entity.Get(2, 'Door').Locked = true press() Wait(1) assert(tried == 2 and not Interior.GetCurrent())");
    assert_true(shows(game, "Locked") && !shows(game, "E"));
    sp_game_destroy(game);
}

TEST(scripts_keep_hold_of_what_goes_through)
{
    const char *root = house(SCENE(", {'id': 7, 'tag': 'Hat', 'parent': 1, 'Worn': {'Count': 5}}"));
    test_write(root, TEST_COMPONENTS "Worn.lua",
               "calls, woken, heard = '', 0, 0\n"
               "RegisterComponent{name = 'Worn', fields = {{name = 'Count', type = 'int'}},\n"
               "  onAdd = function(e, own) calls = calls .. '+' own.ticks = 0\n"
               "    Events.On('Ping', function() heard = heard + 1 made = Entity.Create('Made') end)\n"
               "    while true do WaitTicks(1) woken = woken + 1 end end,\n"
               "  onUpdate = function(e, dt, own) own.ticks = own.ticks + 1 ticks = own.ticks end,\n"
               "  onRemove = function() calls = calls .. '-' end}");
    run(root, "local worn, body = Entity.Get(7, 'Worn'), Entity.Get(1, 'GtaCharacter')\n"
              "local materials = Entity.Add(7, 'Mesh').Materials\n"
              "worn.Count = 6 body.WalkSpeed = 2 Interior.Enter('Hall') WaitTicks(60)\n"
              "assert(Interior.Of(7) == 'Hall' and Entity.GetParent(7) == 1)\n"
              "assert(worn.Count == 6 and body.WalkSpeed == 2 and worn == Entity.Get(7, 'Worn'))\n"
              "worn.Count = 7 materials.Paint = {Hidden = true}\n"
              "assert(calls == '+' and ticks == 60 and woken == 60, calls .. ticks .. woken)\n"
              "Interior.Send(7, 'Cellar') WaitTicks(2) assert(not Entity.GetParent(7) and worn.Count == 7)\n"
              "Events.Emit('Ping') assert(heard == 1 and Interior.Of(made) == 'Cellar')\n"
              "assert(Interior.Of(Entity.Create('Near')) == 'Hall' and Entity.FindByTag('Hat') == 7)\n"
              "assert(Entity.Get(7, 'Mesh').Materials.Paint.Hidden)\n"
              "local ok, why = pcall(Entity.SetParent, 7, 1) assert(why:find('different worlds'), why)\n"
              "Entity.Destroy(7) assert(calls == '+-' and not pcall(function() return worn.Count end))");
}

TEST(what_a_component_starts_acts_in_its_world_and_draws_on_the_screen)
{
    const char *root = house(SCENE(", {'Watch': {}}"));
    test_write(root, TEST_COMPONENTS "Watch.lua",
               "RegisterComponent{name = 'Watch', onUpdate = function(e, dt, own)\n"
               "  DrawScreen.Text(0, 0, 'Time left')\n"
               "  own.task = own.task or Spawn(function() Wait(1) made = Entity.Create() end) end}");
    sp_game *game = test_game_start(root);
    run_in(game, "Interior.Enter('Hall', 0) Wait(1.5) assert(Interior.GetCurrent() and not Interior.Of(made))");
    assert_int_equal(sp_drawing_strokes(game->world, SP_PASS_SCREEN)->count, 1);
    sp_game_destroy(game);
}

TEST(a_game_starts_in_the_interior_that_has_the_player)
{
    run(test_project("{'entities': [" FLOOR ", {'Transform': {'Position': [9, 0, 0]}, 'Door': {'Interior': 'Flat'}}],"
                     "'interiors': [{'Name': 'Flat', 'entities': [" FLOOR
                     ", {'id': 1, 'ThirdPersonController': {}}]}]}"),
        "assert(Interior.GetCurrent() == 'Flat') Interior.Leave() Wait(1) near(1, 9, 2)");
}

TEST(a_streamed_thing_that_was_taken_inside_is_not_in_its_cell_again)
{
    const char *root = house(SCENE(""));
    test_write(
        root, "scene.cells/0_0.json",
        test_json("{'entities': [{'id': 20, 'tag': 'Vase', 'Streamed': {}, 'Transform': {'Position': [9, 0, 9]}}]}"));
    run(root, "Interior.Send(20, 'Cellar', {9000, 0, 0}) Entity.SetPosition(1, 5000, 0, 0) Wait(3)\n"
              "Entity.SetPosition(1, 50, 0, 0) Wait(3)\n"
              "assert(#Entity.FindAllByTag('Vase') == 0 and Interior.Of(20) == 'Cellar')\n"
              "Interior.Send(20, nil, {12, 0, 9}) WaitTicks(2) Entity.SetPosition(1, 5000, 0, 0) Wait(3)\n"
              "assert(not Entity.IsValid(20)) Entity.SetPosition(1, 50, 0, 0) Wait(3) near(20, 12, 9)");
}

TEST(the_exterior_ticks_on_and_is_watched_from_the_door)
{
    sp_game *game = test_game_start(house(SCENE(
        ", {'id': 8, 'Transform': {'Position': [0, 100, 0]}, 'RigidBody': {}, 'BoxCollider': {}}, {'Camera': {}}")));
    run_in(game, "WaitTicks(1) press() WaitTicks(118) assert(Interior.GetCurrent() and Time.GetTick() == 120)\n"
                 "local _, y = Entity.GetPosition(8) assert(y < 82 and y > 78, y)\n"
                 "assert(Weather.Get() == 'RAIN' and Weather.GetHour() > 9.01) Weather.SetHour(12)\n"
                 "Time.SetPaused(true) WaitTicks(5) local _, still = Entity.GetPosition(8) assert(still == y)");
    assert_vec3_near(sp_presence_eye(game->exterior), 50, 1.7, -1, 1e-9);
    assert_true(sp_sky_of(game->exterior)->rain > 0);
    assert_true(sp_sky_of(game->world)->rain == 0 && sp_sky_of(game->world)->sun_intensity == 0);
    sp_game_destroy(game);
}

TEST(ui_follows_the_player_unless_it_stays_behind)
{
    sp_game *game = test_game_start(house(SCENE(", {'id': 10, 'tag': 'HUD'},"
                                                "{'id': 11, 'parent': 10, 'UILabel': {'Text': 'Score'}},"
                                                "{'id': 12, 'ScreenSpace': {}, 'Text': {}}, {'id': 14, 'UIButton': {}},"
                                                "{'id': 13, 'UILabel': {'Text': 'Street'}, 'StaysBehind': {}}")));
    run_in(game, "UI.SetFocus(14) WaitTicks(1) UI.OpenPauseMenu() Interior.Enter('Hall') WaitTicks(60)\n"
                 "assert(UI.IsMenuOpen() and not Interior.GetCurrent()) UI.CloseMenu() WaitTicks(60)\n"
                 "assert(Interior.Of(10) and Entity.GetParent(11) == 10 and Interior.Of(12) and not Interior.Of(13))\n"
                 "assert(UI.GetFocus() == 14)");
    assert_true(shows(game, "Score") && !shows(game, "Street"));
    sp_game_destroy(game);
}

TEST(a_vehicle_comes_along_with_its_driver_only_where_the_door_allows)
{
    run(house(SCENE(", {'id': 9, 'Transform': {'Position': [50, 0, -3]}, 'Mesh': {'FilePath': 'builtin:sedan'},"
                    "'Vehicle': {}, 'VehicleInteraction': {}}")),
        "Events.On('LeftVehicle', function() error('it is still seated') end)\n"
        "local door = Entity.Get(2, 'Door') door.Reach = 6\n"
        "Vehicle.Enter(9, 1) Wait(0.5) press() Wait(1) assert(not Interior.GetCurrent())\n"
        "door.Vehicles = true press() Wait(1) assert(Interior.Of(9) == 'Hall' and Vehicle.GetOccupant(9) == 1)\n"
        "Input.Set('Throttle', 1) Wait(2) assert(Entity.GetPosition(1) > 1 and Interior.GetCurrent() == 'Hall')");
}

TEST(another_scene_can_be_loaded_from_inside)
{
    const char *root = house(SCENE(""));
    test_write(root, "broken.json", test_json("{'entities': [], 'interiors': [{'Name': 'A', 'Path': 'none.json'}]}"));
    run(root, "Interior.Enter('Hall', 0) WaitTicks(2) local exit = Entity.Get(3, 'Door')\n"
              "local ok, why = pcall(Scene.Load, 'broken.json') assert(why:find('no file none.json'), why)\n"
              "Interior.Enter('Cellar') Scene.Load('scene.json') WaitTicks(2)\n"
              "assert(not Interior.GetCurrent() and not Interior.IsFading() and #Interior.List() == 2) near(1, 50, 0)\n"
              "assert(not pcall(function() return exit.Locked end))\n"
              "press() Wait(1) assert(Interior.GetCurrent() == 'Hall')");
}

#define BOX ", {'id': 8, 'Transform': {'Position': [0, 100, 0]}, 'RigidBody': {}, 'BoxCollider': {}}"

TEST(a_dump_made_in_a_fade_or_inside_plays_on)
{
    for (int ticks = 10; ticks <= 100; ticks += 45) {
        const char *root = house(SCENE(BOX));
        sp_game *game = test_game_start(root);
        run_in(game, test_format("WaitTicks(1) press() Interior.Send(8, 'Cellar') WaitTicks(%d)", ticks));
        sp_error err;
        sp_game_desc desc = SP_GAME_DESC_INIT;
        desc.path = desc.scene = test_format("%s/dump.json", root);
        assert_ok(sp_game_dump(game, desc.scene, &err), err);
        test_write(root, "scenes/cellar.json", "no longer needed");
        sp_game *resumed = sp_game_create(&desc, &err);
        assert_ok(resumed, err);
        const char *again = test_format("%s/again.json", root);
        assert_ok(sp_game_dump(resumed, again, &err), err);
        assert_string_equal(test_read(again), test_read(desc.scene));
        run_in(resumed,
               "Wait(1) assert(Interior.GetCurrent() == 'Hall' and Interior.Of(8) == 'Cellar') near(1, -3, 0)\n"
               "Interior.Leave() Wait(1) near(1, 50, -1)");
        sp_game_destroy(resumed);
        sp_game_destroy(game);
    }
}

TEST(a_replay_through_doors_holds_on_any_thread_count_and_covers_the_interiors)
{
    const char *root = house(SCENE(BOX));
    const char *scene = test_format("%s/scene.json", root);
    const char *replay = test_format("%s/run.replay", root);
    const char *script = test_write(root, "run.lua",
                                    HELPERS "WaitTicks(1) press() Wait(1) Input.Set('MoveY', 1) Wait(3)\n"
                                            "assert(Interior.GetCurrent() == 'Cellar')");
    assert_status(SPRAWL("play", scene, "--headless", "--threads", "1", "--script", script, "--record", replay), 0);
    assert_status(SPRAWL("play", scene, "--headless", "--threads", "4", "--replay", replay), 0);
    test_write(root, "scenes/cellar.json", test_json("{'entities': [" FLOOR ", {'id': 5, 'tag': 'Up', 'Door': {}}]}"));
    test_result result = SPRAWL("play", scene, "--headless", "--replay", replay);
    assert_status(result, 1);
    assert_contains(result.err, "at tick 0, in Transform.Position of \"Up\"");
}

TEST(saving_keeps_the_list_as_it_is)
{
    const char *root = house(SCENE(""));
    const char *first = test_format("%s/first.json", root);
    const char *second = test_format("%s/second.json", root);
    assert_status(SPRAWL("convert", test_format("%s/scene.json", root), first), 0);
    assert_status(SPRAWL("convert", first, second), 0);
    assert_string_equal(test_read(first), test_read(second));
    assert_true(sp_value_equal(test_at(test_load_json(first), "interiors"),
                               test_at(test_load_json(test_format("%s/scene.json", root)), "interiors")));
    assert_contains(SPRAWL("check", first).out, "0 errors, 0 warnings");
}

TEST(faulty_interiors_and_doors_are_refused_with_their_place)
{
    static const char *const cases[][2] = {
        {"{}", "interiors"},
        {"[3]", "interiors[0]"},
        {"[{'entities': []}]", "needs a Name"},
        {"[{'Name': 'A'}]", "either a Path or"},
        {"[{'Name': 'A', 'Path': 'x.json', 'entities': []}]", "either a Path or"},
        {"[{'Name': 'A', 'Path': 'x.json'}]", "no file x.json"},
        {"[{'Name': 'A', 'Path': '../x.json'}]", "interiors[0].Path"},
        {"[{'Name': 'A', 'Path': 'scene.json'}]", "cannot repeat an id"},
        {"[{'Name': 'A', 'entities': []}, {'Name': 'a', 'entities': []}]", "another interior is called"},
        {"[{'Name': 'A', 'ID': '1', 'entities': []}, {'Name': 'B', 'ID': '1', 'entities': []}]", "has the ID"},
        {"[{'Name': 'A', 'entities': [{'Door': {'Reach': -1}}]}]", "(in A)"},
    };
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        const char *root = test_project(test_format("{'entities': [{'id': 1}], 'interiors': %s}", cases[i][0]));
        sp_game_desc desc = SP_GAME_DESC_INIT;
        desc.path = test_format("%s/scene.json", root);
        sp_error err;
        assert_null(sp_game_create(&desc, &err));
        assert_contains(err.message, cases[i][1]);
        desc.editing = true;
        sp_game *edited = sp_game_create(&desc, &err);
        assert_ok(edited, err);
        sp_game_destroy(edited);
    }
    const char *root = test_project("{'entities': [{'tag': 'Lost', 'Door': {'Interior': 'Shopp'}}], 'interiors': ["
                                    "{'Name': 'Shop', 'entities': [{'Door': {'Target': 9}},"
                                    "{'Mesh': {'FilePath': 'none.glb'}}]}, {'Name': 'B'}]}");
    test_result result = SPRAWL("check", test_format("%s/scene.json", root));
    assert_contains(result.out, "4 errors");
    assert_contains(result.err, "did you mean Shop?");
    assert_contains(result.err, "no entity has the id 0000000000000009");
}

static void note_world(sp_game *game, sp_entity entity, double dt, void *name)
{
    (void)dt;
    assert_string_equal(sp_entity_get_tag(sp_game_world(game), entity), "Clerk");
    *(const char **)name = sp_interior_get_name(sp_game_world(game));
}

TEST(c_sends_entities_and_its_scripts_run_in_their_own_worlds)
{
    sp_game *game = test_game_start(house(SCENE(", {'id': 6, 'tag': 'Clerk', 'Script': {'ScriptName': 'Note'}}")));
    const char *name = NULL;
    sp_world *outside = sp_game_world(game);
    assert_true(sp_game_register_script(game, "Note", note_world, (void *)&name, NULL));
    assert_false(sp_interior_send(outside, sp_entity_find_by_id(outside, 6), "Attic", NULL, NULL));
    assert_true(sp_interior_send(outside, sp_entity_find_by_id(outside, 6), "Cellar", &(sp_vec3){1, 2, 3}, NULL));
    assert_true(sp_interior_enter(outside, "Hall", 0, NULL));
    test_game_step(game, 2);
    sp_world *cellar = sp_interior_get_world(outside, "Cellar", NULL);
    assert_vec3_near(sp_entity_get_position(cellar, sp_entity_find_by_id(cellar, 6)), 1, 2, 3, 0);
    assert_string_equal(name, "Cellar");
    assert_string_equal(sp_interior_get_name(sp_game_world(game)), "Hall");
    sp_game_destroy(game);
}

static sp_render_stats draw_after(sp_game *game, const char *lua)
{
    run_in(game, lua);
    sp_error err;
    sp_screen *screen = sp_game_screen(game, &err);
    assert_ok(screen, err);
    assert_ok(sp_screen_show(screen, 1, &err), err);
    return sp_renderer_stats(screen->renderer);
}

TEST(the_renderer_keeps_what_it_knows_of_each_world)
{
    sp_game *game = test_game_start(house(SCENE("")));
    game->screen_desc.width = game->screen_desc.height = 64;
    sp_render_stats first =
        draw_after(game, "Weather.SetSpeed(0) for i = 1, 200 do local e = Entity.Create() Entity.Add(e, 'Mesh')\n"
                         "Entity.SetPosition(e, i, 0, 30) end WaitTicks(3)");
    draw_after(game, "WaitTicks(3)");
    assert_true(draw_after(game, "Interior.Enter('Hall', 0) WaitTicks(3)").instances < 20);
    sp_render_stats back = draw_after(game, "Interior.Leave(0) WaitTicks(3)");
    assert_int_equal(back.instances, first.instances);
    assert_true(back.updated < 20);
    assert_int_equal(back.shaders_compiled, 0);
    assert_int_equal(draw_after(game, "Interior.Enter('Hall', 0) WaitTicks(3)").shaders_compiled, 0);
    draw_after(game, "Scene.Load('scene.json') WaitTicks(2) Interior.Enter('Hall', 0) WaitTicks(3)");
    sp_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_leads_both_ways_and_the_player_cannot_move_in_the_fade),
        cmocka_unit_test(an_interior_has_what_was_saved_in_its_cells),
        cmocka_unit_test(a_door_leads_to_a_target_whose_cell_is_away),
        cmocka_unit_test(walking_in_leads_to_another_door_and_arriving_there_does_not_lead_back),
        cmocka_unit_test(a_locked_door_says_so_and_stays_shut),
        cmocka_unit_test(scripts_keep_hold_of_what_goes_through),
        cmocka_unit_test(what_a_component_starts_acts_in_its_world_and_draws_on_the_screen),
        cmocka_unit_test(a_game_starts_in_the_interior_that_has_the_player),
        cmocka_unit_test(a_streamed_thing_that_was_taken_inside_is_not_in_its_cell_again),
        cmocka_unit_test(the_exterior_ticks_on_and_is_watched_from_the_door),
        cmocka_unit_test(ui_follows_the_player_unless_it_stays_behind),
        cmocka_unit_test(a_vehicle_comes_along_with_its_driver_only_where_the_door_allows),
        cmocka_unit_test(another_scene_can_be_loaded_from_inside),
        cmocka_unit_test(a_dump_made_in_a_fade_or_inside_plays_on),
        cmocka_unit_test(a_replay_through_doors_holds_on_any_thread_count_and_covers_the_interiors),
        cmocka_unit_test(saving_keeps_the_list_as_it_is),
        cmocka_unit_test(faulty_interiors_and_doors_are_refused_with_their_place),
        cmocka_unit_test(c_sends_entities_and_its_scripts_run_in_their_own_worlds),
        cmocka_unit_test(the_renderer_keeps_what_it_knows_of_each_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
