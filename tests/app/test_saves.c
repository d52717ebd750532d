#include "core/file.h"
#include "ecs/query.h"
#include "game/ui/elements.h"
#include "reflect/json.h"
#include "scene/scene_file.h"
#include "support/game.h"
#include "support/program.h"

#include <signal.h>
#include <sys/resource.h>

#define FLOOR "{'tag': 'Floor', 'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [200, 0.5, 200]}}"
#define HALL "'interiors': [{'Name': 'Hall', 'entities': [" FLOOR ", {'id': 5, 'tag': 'Exit', 'Door': {}}]}]"

#define SCENE(player, entities)                                                                                        \
    "{'weather': {'Hour': 9}, " HALL ", 'entities': [" FLOOR ","                                                       \
    "{'id': 1, 'tag': 'Player', 'ThirdPersonController': {}" player "},"                                               \
    "{'id': 2, 'tag': 'Car', 'Transform': {'Position': [3, 0.6, 0]}, 'Vehicle': {}, 'VehicleInteraction': {}},"        \
    "{'id': 3, 'tag': 'Bed', 'Transform': {'Position': [0, 0, 1]}, 'SavePoint': {}}" entities "]}"
#define USUAL SCENE("", ", {'id': 4, 'tag': 'Coin', 'PointLight': {}}")

#define HELPERS "local function press(a) Input.Set(a, 1) WaitTicks(1) Input.Set(a, 0) WaitTicks(2) end\n"

static void run_in(sp_game *game, const char *lua)
{
    assert_string_equal(test_game_run(game, test_format(HELPERS "%s", lua)), "");
}

static void run(const char *root, const char *lua)
{
    sp_game *game = test_game_start(root);
    run_in(game, lua);
    assert_string_equal(test_log(), "");
    sp_game_destroy(game);
}

static const char *in(const char *root, const char *name)
{
    return test_format("%s/%s", root, name);
}

static void run_loaded(const char *root, const char *lua)
{
    const char *script = test_write(root, "after.lua", lua);
    test_result result = SPRAWL("play", in(root, "scene.json"), "--headless", "--load", "1", "--script", script);
    assert_status(result, 0);
    assert_string_equal(result.err, "");
}

/// Numbers may differ in their last bits, since a loaded world is posed afresh.
static void assert_alike(const sp_value *a, const sp_value *b, const char *place)
{
    if (sp_value_is_number(a) && sp_value_is_number(b)) {
        test_check_between(sp_value_as_number(b) - sp_value_as_number(a), -1e-6, 1e-6, place, __FILE__, __LINE__);
    } else if (!sp_value_has_children(a) || a->kind != b->kind || a->count != b->count) {
        if (!sp_value_equal(a, b)) {
            test_fail(__FILE__, __LINE__, "%s differs", place);
        }
    } else {
        for (uint32_t i = 0; i < a->count; i++) {
            assert_alike(&a->items[i], &b->items[i],
                         test_format("%s.%s", place, a->items[i].key ? a->items[i].key : "#"));
        }
    }
}

/// Plays, saves, and compares a dump with that of a new process that has loaded the save.
static const char *assert_loads_the_same(const char *lua)
{
    const char *root = test_project(USUAL);
    sp_game *game = test_game_start(root);
    run_in(game, lua);
    sp_error err;
    assert_ok(sp_save_save(game, 1, &err) && sp_game_dump(game, in(root, "before.json"), &err), err);
    sp_game_destroy(game);
    test_result result = SPRAWL("play", in(root, "scene.json"), "--headless", "--load", "1", "--ticks", "0", "--dump",
                                in(root, "after.json"));
    assert_status(result, 0);
    assert_string_equal(result.err, "");
    assert_alike(test_load_json(in(root, "before.json")), test_load_json(in(root, "after.json")), "dump");
    return root;
}

TEST(a_save_in_a_moving_car_loads_to_the_same_state)
{
    const char *root = assert_loads_the_same(
        "Weather.Set('RAIN', 0) Weather.SetHour(21) Money.Add(1, 70) Entity.Get(1, 'Health').Health = 40\n"
        "Entity.Destroy(4) Entity.SetTag(3, 'Cot') Entity.Remove(3, 'SavePoint') math.random()\n"
        "local box = Entity.Create('Box') Entity.Add(box, 'PointLight') Entity.SetParent(3, box)\n"
        "Save.SetFlag('door', true) Vehicle.Enter(2, 1) Input.Set('Throttle', 1) Wait(1)");
    run_loaded(root, "local _, _, z = Entity.GetPosition(1) Wait(0.2)\n"
                     "assert(select(3, Entity.GetPosition(1)) > z + 0.3 and Save.GetFlag('door'))");
}

TEST(so_does_one_in_an_interior)
{
    const char *root = assert_loads_the_same("Entity.SetPosition(1, 7, 0, 7) Interior.Enter('Hall', 0) Wait(0.3)\n"
                                             "Interior.Send(4, 'Hall') Wait(0.1) Entity.Create('Note')");
    run_loaded(root, "assert(Interior.GetCurrent() == 'Hall') Interior.Leave(0) Wait(0.1)\n"
                     "assert(math.abs(Entity.GetPosition(1) - 7) < 0.1)");
}

TEST(weapons_and_collected_pickups_are_saved_with_their_clock)
{
    const char *root = test_project(SCENE("", ", {'id': 4, 'Pickup': {'Type': 'WEAPON', 'RespawnTime': 1}}"));
    const char *check =
        "assert(Weapon.Has(1, 'Pistol') and Entity.Get(4, 'Pickup').Collected) Wait(0.5)\n"
        "assert(Entity.Get(4, 'Pickup').Collected) Wait(0.5) assert(not Entity.Get(4, 'Pickup').Collected)";
    run(root, test_format("Wait(0.2) Entity.SetPosition(1, 30, 0, 0) assert(Save.Save(1))\n"
                          "Weapon.Remove(1, 'Pistol') Wait(1.5) assert(Save.Load(1)) local tick = Time.GetTick()\n"
                          "WaitUntil(function() end, 0.05) assert(Time.GetTick() == tick + 3) %s",
                          check));
    run_loaded(root, check);
}

static const char mission[] = "local van, count = Mission.Stage('one', function()\n"
                              "  runs = (runs or 0) + 1\n"
                              "  return Mission.Spawn({9, 0.6, 9}, {tag = 'Van', Vehicle = {}}), 7\n"
                              "end)\n"
                              "Mission.Stage('two', function()\n"
                              "  Mission.SetTimer(60) Mission.GoTo(van, 'Find van ' .. count)\n"
                              "end)";

#define AT_THE_CHECKPOINT                                                                                              \
    "assert(Mission.GetActive() == 'job' and Mission.GetObjective() == 'Find van 7')\n"                                \
    "assert(Mission.GetTimeLeft() > 59.8 and math.abs(Entity.GetPosition(1)) < 0.1)\n"                                 \
    "assert(#Entity.FindAllByTag('Van') == 1 and #Entity.Query('Marker') == 1)\n"                                      \
    "Entity.SetPosition(1, 9, 0, 6.5) WaitTicks(3) assert(Mission.IsCompleted('job'))\n"

TEST(a_mission_resumes_at_its_checkpoint)
{
    const char *root = test_project(USUAL);
    test_write(root, "missions/job.lua", mission);
    run(root, "Mission.Start('job') Wait(0.5) Entity.SetPosition(1, -20, 0, 0) assert(Save.Save(1))\n"
              "Mission.Fail() assert(Save.Load(1)) WaitTicks(5) assert(runs == 1 and not Mission.HasFailed('job'))\n"
              "assert(Save.Load(1)) WaitTicks(5)" AT_THE_CHECKPOINT);
    run_loaded(root, "WaitTicks(5) assert(not runs)" AT_THE_CHECKPOINT);
}

#define KEEPS "story = Save.Keep('story', {gold = 0, sword = true%s})"

TEST(marked_tables_and_flags_come_back_exactly)
{
    const char *root = test_project(USUAL);
    test_write(root, TEST_SYSTEMS "story.lua", test_format(KEEPS, ""));
    sp_game *game = test_game_start(root);
    run_in(game,
           "story.gold, story.sword, story.met = 2.0, nil, {[math.mininteger] = 'a', A = 1, a = math.huge}\n"
           "story.home = Math.Vec3(1, 2, 3) Save.Keep('late', {}).n = 5\n"
           "Save.SetFlag('K', {1, 'two'}) Save.SetFlag('k', 0.1) assert(Save.Save(1))\n"
           "story.act = print local ok, why = Save.Save(1) assert(not ok and why:find('story.act is a function'))\n"
           "Save.SetFlag('later', true) local was = story Save.Load(1) WaitTicks(2)\n"
           "assert(story == was and not story.act and Save.GetFlag('later') == false)");
    sp_game_destroy(game);
    test_write(root, TEST_SYSTEMS "story.lua", test_format(KEEPS, ", added = 1"));
    run_loaded(root,
               "assert(math.type(story.gold) == 'float' and story.gold == 2 and not story.sword and story.added)\n"
               "assert(story.met[math.mininteger] == 'a' and story.met.A == 1 and story.met.a == math.huge)\n"
               "assert(story.home:Length() > 3.7 and Save.Keep('late', {}).n == 5)\n"
               "assert(Save.GetFlag('K')[2] == 'two' and Save.GetFlag('k') == 0.1)");
}

TEST(a_later_scene_is_saved_with_its_prefabs_lua_components_and_cutscene)
{
    const char *root = test_project(USUAL);
    test_write(root, "assets/lamp.json", test_json("{'entities': [{'id': 1}, {'parent': 1, 'tag': 'Bulb'}]}"));
    test_write(root, "two.json",
               test_json("{'cutscenes': [{'Name': 'C', 'Duration': 1}], 'entities': ["
                         "{'id': 20, 'Prefab': {'FilePath': 'assets/lamp.json'}}, {'id': 21, 'Loot': {}}]}"));
    test_write(root, TEST_COMPONENTS "loot.lua",
               "RegisterComponent{name = 'Loot', fields = {{name = 'n', type = 'int'}},\n"
               "  onAdd = function(e) seen = Entity.Get(e, 'Loot').n end}");
    run(root, "Save.SetFlag('early', true) assert(not pcall(Save.SetFlag, 'bad', {0 / 0}))\n"
              "Scene.Load('two.json') WaitTicks(2) Entity.SetPosition(Entity.FindByTag('Bulb'), 4, 0, 0)\n"
              "Prefab.Spawn('assets/lamp.json') Entity.Get(21, 'Loot').n = 9\n"
              "Control.SetLocked(true) Cutscene.Play('C') Wait(0.5) assert(Save.Save(1))");
    run_loaded(root, "assert(seen == 9 and Save.GetFlag('early') and Control.IsLocked()) Wait(0.6)\n"
                     "local bulbs = Entity.FindAllByTag('Bulb')\n"
                     "assert(#bulbs == 2 and Entity.GetPosition(bulbs[1]) == 4 and not Control.IsLocked())");
}

TEST(a_save_survives_changes_to_the_scene)
{
    const char *root = test_project(USUAL);
    run(root, "Entity.SetPosition(1, 8, 0, 8) Entity.Get(4, 'PointLight').Radius = 3 Entity.Destroy(3)\n"
              "Interior.Enter('Hall', 0) Wait(0.1) assert(Save.Save(1))");
    test_write(root, "scene.json", test_json(SCENE(", 'GtaCharacter': {'WalkSpeed': 2}", ", {'id': 9, 'tag': 'New'}")));
    run_loaded(root, "assert(Interior.GetCurrent() == 'Hall' and Entity.Get(1, 'GtaCharacter').WalkSpeed == 2)\n"
                     "assert(Entity.IsValid(9) and not Entity.IsValid(3) and not Entity.IsValid(4))");

    test_write(root, "scene.json", test_json("{'entities': [" FLOOR ", {'id': 1, 'ThirdPersonController': {}}]}"));
    sp_game *game = test_game_start(root);
    run_in(game, "assert(Save.Load(1)) WaitTicks(2) assert(Entity.IsValid(1) and not Interior.GetCurrent())");
    assert_contains(test_log(), "the scene has lost an interior");
    sp_game_destroy(game);
}

TEST(changes_to_cells_are_saved_and_the_rest_of_them_is_not)
{
    const char *root = test_project(SCENE("", ",{'id': 6, 'tag': 'Same', 'Streamed': {}},"
                                              "{'id': 7, 'tag': 'Gone', 'Streamed': {}},"
                                              "{'id': 8, 'tag': 'Near', 'Streamed': {}},"
                                              "{'id': 9, 'tag': 'Far', 'Streamed': {}}"));
    assert_status(SPRAWL("convert", in(root, "scene.json"), in(root, "scene.json")), 0);
    run(root, "Entity.Destroy(7) Entity.SetPosition(8, 5, 0, 5) Entity.SetPosition(9, 3000, 0, 0)\n"
              "Entity.Add(Entity.Create('Passing'), 'Ambient')\n"
              "assert(WaitUntil(function() return not Entity.IsValid(9) end, 3)) assert(Save.Save(1))");
    const char *text = test_read(in(root, "saves/slot_1.json"));
    assert_null(strstr(text, "Same"));
    assert_null(strstr(text, "Passing"));
    run_loaded(root, "assert(Entity.IsValid(6) and not Entity.IsValid(7) and Entity.GetPosition(8) == 5)\n"
                     "assert(not Entity.IsValid(9)) Entity.SetPosition(1, 3000, 0, 0) WaitTicks(5)\n"
                     "assert(Entity.GetPosition(9) == 3000)");
}

#define SCATTERED                                                                                                      \
    SCENE("", ",{'id': 6, 'Streamed': {}, 'Transform': {'Position': [60, 0, 0]}},"                                     \
              "{'id': 7, 'Streamed': {}, 'Transform': {'Position': [70, 0, 0]}},"                                      \
              "{'id': 8, 'Streamed': {}, 'Transform': {'Position': [80, 0, 0]}},"                                      \
              "{'id': 9, 'Streamed': {}, 'Transform': {'Position': [90, 0, 0]}}")

/// Slot 1 has the flag at 2, and its previous copy at 1.
static sp_game *save_twice(void)
{
    sp_game *game = test_game_start(test_project(USUAL));
    run_in(game, "for n = 1, 2 do Save.SetFlag('n', n) assert(Save.Save(1)) end");
    return game;
}

static double loaded_flag(sp_game *game, bool (*load)(sp_game *, int, sp_error *))
{
    sp_error err;
    assert_ok(load(game, 1, &err), err);
    test_game_step(game, 1);
    return sp_save_get_number(game->world, "n");
}

static const char *replaced(const char *text, const char *from, const char *to)
{
    sp_text result = {0};
    for (const char *at; (at = strstr(text, from)) != NULL; text = at + strlen(from)) {
        sp_text_printf(&result, "%.*s%s", (int)(at - text), text, to);
    }
    assert_present(result.chars);
    const char *whole = test_format("%s%s", result.chars, text);
    sp_text_deinit(&result);
    return whole;
}

TEST(the_crc_is_over_content_and_a_damaged_slot_offers_its_previous_copy)
{
    sp_game *game = save_twice();
    const char *root = game->project->root;
    const char *good = test_read(in(root, "saves/slot_1.json"));
    test_write(
        root, "saves/slot_1.json",
        test_format("\xEF\xBB\xBF%s", replaced(replaced(good, "\n", "\r\n\t"), "\"Value\": 2", "\"Value\":2.0")));
    assert_near(loaded_flag(game, sp_save_load), 2, 0);

    const char *const faulty[] = {replaced(good, "\"Value\": 2", "\"Value\": 3"), test_format("%.300s", good), "", "[]",
                                  replaced(good, "\"version\": 1", "\"version\": 99")};
    for (size_t i = 0; i < SP_COUNT(faulty); i++) {
        test_write(root, "saves/slot_1.json", faulty[i]);
        test_log_capture();
        run_in(game, "Save.SetFlag('n', 5) local ok, why = Save.Load(1) WaitTicks(1)\n"
                     "assert(not ok and why:find('previous copy is good') and Save.GetFlag('n') == 5)\n"
                     "assert(Save.GetSlot(1).Status == 'DAMAGED' and Save.GetSlot(1).HasPrevious)");
        assert_contains(test_log(), "slot_1.json");
    }
    run_in(game, "Save.OpenLoadMenu() WaitTicks(2) press('MenuAccept') assert(Save.GetFlag('n') == 1)\n"
                 "Save.SetFlag('n', 6) assert(Save.Save(1) and not Save.Load(2) and not pcall(Save.Save, 4))");
    assert_near(loaded_flag(game, sp_save_load_previous), 1, 0); // The damaged copy did not take its place.
    sp_game_destroy(game);
}

static void note_slot(sp_game *game, int slot, bool was_loaded, void *story)
{
    (void)game;
    sp_text_printf(story, "%s%d ", was_loaded ? "loaded" : "saved", slot);
}

TEST(c_sets_flags_and_hears_of_saves_and_loads)
{
    sp_game *game = test_game_start(test_project(USUAL));
    sp_text story = {0};
    sp_save_on_done(game, note_slot, &story);
    sp_save_set_flag(game->world, "door", true);
    sp_save_set_text(game->world, "name", "Ada");
    assert_int_equal(sp_save_get_status(game, 2), SP_SAVE_EMPTY);
    run_in(game, "assert(Save.Save(2)) Save.SetFlag('door', false) Save.SetFlag('name', 'Bo') assert(Save.Save(2))\n"
                 "assert(Save.LoadPrevious(2)) WaitTicks(2)");
    assert_int_equal(sp_save_get_status(game, 2), SP_SAVE_GOOD);
    assert_true(sp_save_get_flag(game->world, "door"));
    assert_string_equal(sp_save_get_text(game->world, "name"), "Ada");
    assert_string_equal(story.chars, "saved2 saved2 loaded2 ");
    sp_text_deinit(&story);
    sp_game_destroy(game);
}

TEST(a_failure_at_any_write_loses_no_save)
{
    sp_game *game = save_twice();
    const char *root = game->project->root;
    const char *latest = test_read(in(root, "saves/slot_1.json"));
    const char *previous = test_read(in(root, "saves/slot_1.previous.json"));
    sp_save_set_text(game->world, "long", test_format("%2000d", 1));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    // The disk fills while the slot is copied aside, and then while it is replaced.
    const size_t rooms[] = {0, strlen(latest) - 1, strlen(latest), strlen(latest) + 1500};
    for (size_t i = 0; i < SP_COUNT(rooms); i++) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){rooms[i], usual.rlim_max});
        sp_error err;
        bool ok = sp_save_save(game, 1, &err);
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_false(ok);
        assert_contains(err.message, i < 2 ? "slot_1.aside" : "slot_1.json");
        assert_string_equal(test_read(in(root, "saves/slot_1.json")), latest);
        assert_string_equal(test_read(in(root, "saves/slot_1.previous.json")), previous);
    }
    assert_contains(test_log(), "slot 1 was not saved");

    // The last step, a rename, is refused.
    sp_file_remove_tree(in(root, "saves/slot_1.previous.json"));
    test_write(root, "saves/slot_1.previous.json/in_the_way", "");
    sp_save_set_number(game->world, "n", 3);
    assert_true(sp_save_save(game, 1, NULL));
    assert_string_equal(test_read(in(root, "saves/slot_1.aside")), latest);
    assert_near(loaded_flag(game, sp_save_load), 3, 0);
    sp_game_destroy(game);
}

static sp_entity enabled_load_button(const sp_world *world)
{
    sp_entity last = SP_NO_ENTITY;
    for (sp_query q = SP_QUERY(world, &sp_ui_button_component, &sp_ui_element_component); sp_query_next(&q);) {
        bool is_load = strcmp(sp_node_tag(world, q.entity), "Load") == 0;
        last = is_load && !((const sp_ui_element *)q.items[1])->disabled ? q.entity : last;
    }
    return last;
}

TEST(a_save_point_and_the_pause_menu_lead_to_the_slots)
{
    sp_game *game = test_game_start(test_project(USUAL));
    run_in(game, "Money.Add(1, 5) press('Interact') assert(UI.IsMenuOpen()) press('MenuDown') press('MenuAccept')\n"
                 "assert(not UI.IsMenuOpen() and Save.GetSlot(2).Money == 5 and Save.GetSlot(1).Status == 'EMPTY')\n"
                 "Money.Add(1, 5) press('Interact') press('MenuAccept') assert(Save.GetSlot(2).Money == 5)\n"
                 "press('MenuAccept') assert(Save.GetSlot(2).Money == 10) Money.Add(1, 5)\n"
                 "press('Interact') press('MenuBack') assert(not UI.IsMenuOpen())\n"
                 "press('Pause') press('MenuDown') press('MenuAccept')");
    sp_vec2 corner = {0};
    sp_vec2 size = {0};
    assert_true(sp_ui_get_rect(game->world, enabled_load_button(game->world), &corner, &size));
    sp_vec2 middle = sp_ui_to_window(game->world, (sp_vec2){corner.x + size.x / 2, corner.y + size.y / 2});
    run_in(game, test_format("local slot Events.On('GameLoaded', function(e) slot = e.Slot end)\n"
                             "Input.SetPointer(%g, %g) WaitTicks(1) press('MenuClick') WaitTicks(1)\n"
                             "assert(slot == 2 and Money.Get(1) == 10 and not UI.IsMenuOpen())",
                             middle.x, middle.y));
    sp_game_destroy(game);
}

TEST(auto_save_takes_an_empty_slot_and_then_the_last_used)
{
    const char *root = test_project(USUAL);
    run(root, "assert(Save.Save(1))");
    run(root,
        "local slots = '' Events.On('GameSaved', function(e) slots = slots .. e.Slot .. (e.Automatic and 'a' or '') "
        "end)\n"
        "Wait(0.2) assert(slots == '') Control.SetLocked(true) Save.SetAutoSave(0.25) Wait(0.3) assert(slots == '')\n"
        "Control.SetLocked(false) Wait(0.4) Save.Save(3) Wait(0.3) assert(slots == '2a2a33a', slots)");
}

TEST(tests_and_recordings_leave_the_players_slots_alone)
{
    const char *root = test_project(USUAL);
    run(root, "Save.SetFlag('real', true) assert(Save.Save(1))");
    const char *real = test_read(in(root, "saves/slot_1.json"));
    const char *scene = in(root, "scene.json");
    const char *script = test_write(root, "tests/saving.lua",
                                    "assert(not Save.Load(1)) WaitTicks(2) assert(Save.Save(1)) Entity.Destroy(4)\n"
                                    "WaitTicks(2) assert(Save.Load(1)) WaitTicks(2) assert(Entity.IsValid(4))");
    assert_status(SPRAWL("test", scene), 0);
    assert_status(SPRAWL("play", scene, "--headless", "--load", "1", "--script", script, "--record", in(root, "run")),
                  0);
    assert_status(SPRAWL("play", scene, "--headless", "--load", "1", "--script", script, "--replay", in(root, "run")),
                  0);
    assert_string_equal(test_read(in(root, "saves/slot_1.json")), real);
    test_result result = SPRAWL("play", scene, "--headless", "--load", "2");
    assert_status(result, 1);
    assert_contains(result.err, "slot 2 is empty");
}

TEST(a_recording_from_a_save_hides_the_players_slots_from_the_first_on_add)
{
    const char *root = test_project(SCENE("", ", {'id': 4, 'Peeker': {}}"));
    test_write(root, TEST_COMPONENTS "peeker.lua",
               "RegisterComponent{name = 'Peeker', onAdd = function() print(Save.GetSlot(1).Status) end}");
    const char *scene = in(root, "scene.json");
    const char *saving = test_write(root, "saving.lua", "assert(Save.Save(1))");
    assert_status(SPRAWL("play", scene, "--headless", "--script", saving), 0);
    const char *modes[] = {"--record", "--replay"};
    for (size_t i = 0; i < SP_COUNT(modes); i++) {
        test_result result =
            SPRAWL("play", scene, "--headless", "--load", "1", "--ticks", "2", modes[i], in(root, "run"));
        assert_status(result, 0);
        assert_string_equal(result.out, "EMPTY\nEMPTY\n");
    }
}

TEST(a_scene_that_an_editor_plays_is_loaded_from_its_unsaved_values)
{
    const char *root = test_project(USUAL);
    const sp_value *edited = test_load_json(test_write(root, "edited", test_json(SCENE("", ", {'id': 8}"))));
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = in(root, "scene.json");
    sp_error err;
    sp_game *game = sp_game_prepare(&desc, (sp_screen_desc){0}, edited, desc.path, &err);
    assert_ok(game, err);
    sp_saves_rehearse(game);
    sp_game_begin(game);
    run_in(game, "assert(Save.Save(1)) Entity.Destroy(8) assert(Save.Load(1)) WaitTicks(2)\n"
                 "assert(Entity.IsValid(8) and not Entity.IsValid(4))");
    sp_game_destroy(game);
    assert_int_equal(sp_file_kind_of(in(root, "saves")), SP_FILE_MISSING);
}

/// The files under tests/fixtures/save_1 must never change.
TEST(a_save_of_version_1_still_loads)
{
    const char *root = test_folder();
    const char *const files[] = {"scene.json", "missions/job.lua", "saves/slot_1.json"};
    for (size_t i = 0; i < SP_COUNT(files); i++) {
        test_write(root, files[i], test_read(in(TEST_SOURCE_DIR "/tests/fixtures/save_1", files[i])));
    }
    run_loaded(root, "WaitTicks(5) assert(Interior.GetCurrent() == 'Hall' and Mission.GetObjective() == 'Find van 7')\n"
                     "assert(Entity.FindByTag('Van') and Mission.IsCompleted('first') and not Entity.IsValid(4))\n"
                     "assert(Money.Get(1) == 250 and Save.GetFlag('door') and Save.Keep('story', {}).met[3] == 'Ada')\n"
                     "assert(Weather.Get() == 'RAIN' and math.abs(Weather.GetHour() - 21) < 0.1)");
}

TEST(a_save_outlasts_a_new_cell_size_and_a_new_name_for_its_scene)
{
    const char *root = test_project(SCATTERED);
    const char *scene = in(root, "scene.json");
    assert_status(SPRAWL("convert", scene, scene), 0);
    run(root, "Entity.Destroy(7) Entity.SetPosition(8, 5, 0, 5) Entity.SetPosition(9, 3000, 0, 0)\n"
              "assert(WaitUntil(function() return not Entity.IsValid(9) end, 3)) assert(Save.Save(1))\n");
    test_write(
        root, "scene.json",
        replaced(test_read(scene), "\"entities\": [\n    {", "\"streaming\": {\"CellSize\": 50}, \"entities\": [{"));
    assert_status(SPRAWL("convert", scene, in(root, "town.json")), 0);
    assert_int_equal(sp_file_kind_of(in(root, "town.cells/1_0.json")), SP_FILE_REGULAR);
    test_write(root, "scene.json", test_json("{'entities': [{'tag': 'Title', 'Camera': {}}]}"));
    const char *check =
        "assert(Entity.IsValid(6) and not Entity.IsValid(7) and Entity.GetPosition(8) == 5 and not Entity.IsValid(9))\n"
        "Entity.SetPosition(1, 3000, 0, 0) WaitTicks(5) assert(Entity.GetPosition(9) == 3000)\n";
    run_loaded(root, check);
    sp_file_remove_tree(scene);
    assert_status(SPRAWL("play", in(root, "town.json"), "--headless", "--load", "1", "--script", in(root, "after.lua")),
                  0);
}

TEST(a_scene_that_has_gone_is_not_taken_for_another_or_for_one_of_two_copies)
{
    const char *root = test_project("{'entities': [{'id': 1, 'tag': 'Menu'}, {'id': 2}]}");
    const char *level = test_write(root, "level.json", test_json(USUAL));
    run(root, "Scene.Load('level.json') WaitTicks(2) Entity.Destroy(4) assert(Save.Save(1))");
    sp_file_remove_tree(level);
    const char *refused =
        "local ok, why = Save.Load(1) assert(not ok and why:find('level.json: there is no such scene'))";
    sp_game *game = test_game_start(root);
    run_in(game, refused);
    test_write(root, "a.json", test_json(USUAL));
    test_write(root, "b.json", test_json(USUAL));
    run_in(game, refused);
    test_write(root, "a.json", test_json(SCENE("", ", {'id': 4, 'tag': 'Coin'}, {'id': 8}")));
    run_in(game, "assert(Save.Load(1)) WaitTicks(2) assert(Entity.IsValid(3) and not Entity.IsValid(4) and not "
                 "Entity.IsValid(8))");
    sp_game_destroy(game);
}

TEST(a_streamed_car_that_a_mission_needs_comes_back_once_after_a_load_and_a_retry)
{
    const char *root = test_project(
        SCENE("", ",{'id': 6, 'tag': 'Own', 'Streamed': {}, 'Vehicle': {}, 'Transform': {'Position': [9, 0.6, 9]}}"));
    assert_status(SPRAWL("convert", in(root, "scene.json"), in(root, "scene.json")), 0);
    test_write(root, "missions/job.lua", "Mission.Stage('one', function() Mission.Need(6) Wait(100) end)");
    run(root, "Mission.Start('job') WaitTicks(3) Entity.SetPosition(6, 3000, 0, 0) Wait(0.3) assert(Save.Save(1))\n"
              "Mission.Fail() assert(WaitUntil(function() return not Entity.IsValid(6) end, 3))\n"
              "Mission.Retry() WaitTicks(4) assert(math.abs(Entity.GetPosition(6) - 9) < 0.1)\n");
    run_loaded(root, "WaitTicks(5) assert(math.abs(Entity.GetPosition(6) - 9) < 0.1) Entity.SetPosition(1, 3000, 0, 0) "
                     "WaitTicks(5)\n"
                     "assert(#Entity.FindAllByTag('Own') == 1 and Entity.GetPosition(6) < 10)\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_in_a_moving_car_loads_to_the_same_state),
        cmocka_unit_test(so_does_one_in_an_interior),
        cmocka_unit_test(weapons_and_collected_pickups_are_saved_with_their_clock),
        cmocka_unit_test(a_mission_resumes_at_its_checkpoint),
        cmocka_unit_test(marked_tables_and_flags_come_back_exactly),
        cmocka_unit_test(a_later_scene_is_saved_with_its_prefabs_lua_components_and_cutscene),
        cmocka_unit_test(a_save_survives_changes_to_the_scene),
        cmocka_unit_test(changes_to_cells_are_saved_and_the_rest_of_them_is_not),
        cmocka_unit_test(the_crc_is_over_content_and_a_damaged_slot_offers_its_previous_copy),
        cmocka_unit_test(c_sets_flags_and_hears_of_saves_and_loads),
        cmocka_unit_test(a_failure_at_any_write_loses_no_save),
        cmocka_unit_test(a_save_point_and_the_pause_menu_lead_to_the_slots),
        cmocka_unit_test(auto_save_takes_an_empty_slot_and_then_the_last_used),
        cmocka_unit_test(tests_and_recordings_leave_the_players_slots_alone),
        cmocka_unit_test(a_recording_from_a_save_hides_the_players_slots_from_the_first_on_add),
        cmocka_unit_test(a_scene_that_an_editor_plays_is_loaded_from_its_unsaved_values),
        cmocka_unit_test(a_save_of_version_1_still_loads),
        cmocka_unit_test(a_save_outlasts_a_new_cell_size_and_a_new_name_for_its_scene),
        cmocka_unit_test(a_scene_that_has_gone_is_not_taken_for_another_or_for_one_of_two_copies),
        cmocka_unit_test(a_streamed_car_that_a_mission_needs_comes_back_once_after_a_load_and_a_retry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
