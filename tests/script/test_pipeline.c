#include "support/game.h"

#include "core/file.h"
#include "script/systems.h"

static sp_game *start_with(const char *scene, const char *name, const char *lua)
{
    const char *root = test_project(scene);
    test_write(root, name, lua);
    return test_game_start(root);
}

TEST(the_health_bar_example_runs_unchanged)
{
    sp_game *game =
        start_with("{'entities': [{'tag': 'Hero', 'HealthBar': {'CurrentHealth': 50, 'Regeneration': 10}},"
                   " {'tag': 'Off', 'HealthBar': {'CurrentHealth': 5, 'Regeneration': 10, 'Enabled': false}}]}",
                   TEST_COMPONENTS "HealthBar.lua", test_read(test_data("lua-examples/HealthBar.lua")));
    assert_contains(test_log(), "[LUA][INFO]HealthBar added to Hero\n");
    test_game_step(game, 120);
    assert_near(strtod(test_get(game->world, "Hero", "HealthBar.CurrentHealth"), NULL), 70, 1e-9);
    test_game_step(game, 300);
    assert_string_equal(
        test_get(game->world, "Hero", "HealthBar"),
        test_json(
            "{'Enabled': true, 'MaxHealth': 100, 'CurrentHealth': 100, 'Regeneration': 10, 'DamageType': 'Physical'}"));
    assert_string_equal(test_get(game->world, "Off", "HealthBar.CurrentHealth"), "5");
    assert_null(strstr(test_log(), "removed"));
    sp_entity_destroy(game->world, test_entity(game->world, "Hero"));
    assert_contains(test_log(), "HealthBar removed");
    sp_game_destroy(game);
}

TEST(the_proximity_alert_example_runs_unchanged)
{
    sp_game *game =
        start_with("{'entities': [{'tag': 'Player'}, {'tag': 'Enemy', 'Transform': {'Position': [3, 0, 0]}},"
                   " {'tag': 'Enemy', 'Transform': {'Position': [0, 0, 6]}}]}",
                   TEST_SYSTEMS "ProximityAlert.lua", test_read(test_data("lua-examples/ProximityAlert.lua")));
    assert_string_equal(test_game_run(game,
                                      "local heard = {}\n"
                                      "Events.On('EnemyNear', function(data) heard[#heard + 1] = data end)\n"
                                      "WaitTicks(2)\n"
                                      "assert(#heard == 2 and heard[1].distance == 3)\n"
                                      "assert(heard[1].entity == Entity.FindByTag('Enemy'))\n"
                                      "Entity.Destroy(Entity.FindByTag('Player')) WaitTicks(2) assert(#heard == 2)"),
                        "");
    assert_contains(test_log(), "[WARNING]Enemy nearby: 3.0m");
    sp_game_destroy(game);
}

static const char *const every_type = "RegisterComponent({name = 'All', fields = {\n"
                                      "    {name = 'F', type = 'float', default = 1.5, min = 0, step = 0.5},\n"
                                      "    {name = 'I', type = 'int', min = 2, max = 9},\n"
                                      "    {name = 'B', type = 'bool', default = true},\n"
                                      "    {name = 'S', type = 'string', default = 'hi'},\n"
                                      "    {name = 'V2', type = 'vec2', default = {1, 2}},\n"
                                      "    {name = 'V3', type = 'vec3', default = Math.Vec3(1, 2, 3)},\n"
                                      "    {name = 'C', type = 'color'},\n"
                                      "    {name = 'R', type = 'range', min = 1, max = 2},\n"
                                      "    {name = 'E', type = 'enum', values = {'Low', 'High'}, default = 1},\n"
                                      "    {name = 'Who', type = 'entity'}}})";

TEST(every_field_type_has_its_default_and_is_saved_and_validated)
{
    sp_game *game =
        start_with("{'entities': [{'id': 'fffffffffffffff1', 'tag': 'A', 'all': {'e': 'low', 'Extra': 1}}]}",
                   TEST_COMPONENTS "All.lua", every_type);
    assert_string_equal(
        test_get(game->world, "A", "All"),
        test_json("{'Enabled': true, 'F': 1.5, 'I': 2, 'B': true, 'S': 'hi', 'V2': [1, 2], 'V3': [1, 2, 3], "
                  "'C': [1, 1, 1, 1], 'R': 1, 'E': 'Low', 'Who': null}"));
    assert_string_equal(test_game_run(game,
                                      "local e = Entity.Query('All')[1]\n"
                                      "local all = Entity.Get(e, 'All')\n"
                                      "all.V2.y, all.Who = 5, e\n"
                                      "assert(all.Who == e and math.type(all.I) == 'integer')\n"
                                      "for field, bad in pairs({F = -1, I = 2.5, B = 1, S = 1, R = 3, E = 'Mid'}) do\n"
                                      "    assert(not pcall(Entity.SetLuaField, e, 'All', field, bad), field)\n"
                                      "end"),
                        "");
    assert_contains(test_world_text(game->world, SP_SCENE_AUTHORED),
                    test_json("'All': {'V2': [1, 5], 'E': 'Low', 'Who': 'fffffffffffffff1', 'Extra': 1}"));
    sp_game_destroy(game);

    const char *root = test_project("{'entities': [\n{'tag': 'A', 'All': {'F': -2}}]}");
    test_write(root, TEST_COMPONENTS "All.lua", every_type);
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = test_format("%s/scene.json", root);
    sp_error err;
    assert_null(sp_game_create(&desc, &err));
    assert_contains(err.message, "scene.json:2: entities[0] \"A\".All.F is -2; it must be at least 0");
}

TEST(a_faulty_definition_is_explained)
{
    static const char *const cases[][2] = {
        {"name = 'two words'", "name must be up to 64 letters"},
        {"name = 'mesh'", "the engine has a component called Mesh"},
        {"name = 'A', fields = {Speed = 1}", "fields must be a list"},
        {"name = 'A', fields = {{name = 'X', type = 'double'}}", "field X: type is \"double\""},
        {"name = 'A', fields = {{name = 'X', type = 'range', min = 0}}", "needs both min and max"},
        {"name = 'A', fields = {{name = 'X', type = 'enum'}}", "an enum needs values"},
        {"name = 'A', fields = {{name = 'X', type = 'string', default = 1}}", "default is 1; it must be text"},
        {"name = 'A', fields = {{name = 'enabled', type = 'bool'}}", "has one of that name already"},
        {"name = 'A', onUpdate = 'Missing'", "no global function has that name"},
        {"name = 'A', onUpdat = print", "did you mean onUpdate?"},
    };
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        sp_game_destroy(start_with(NULL, TEST_COMPONENTS "A.lua", test_format("RegisterComponent({%s})", cases[i][0])));
        assert_contains(test_log(), "components/A.lua");
        assert_contains(test_log(), cases[i][1]);
    }
}

TEST(callbacks_pair_up_and_what_on_add_starts_ends_with_the_component)
{
    sp_game *game =
        start_with(NULL, TEST_COMPONENTS "Echo.lua",
                   "Trace = ''\n"
                   "RegisterComponent({name = 'Echo',\n"
                   "    onAdd = function(e, state)\n"
                   "        state.name = Entity.GetTag(e)\n"
                   "        Trace = Trace .. '+' .. state.name\n"
                   "        Events.On('Ping', function() Trace = Trace .. '!' end)\n"
                   "        WaitTicks(3) Trace = Trace .. 'late'\n"
                   "    end,\n"
                   "    onUpdate = function(e, _, state) Trace = Trace .. state.name Entity.Destroy(e) end,\n"
                   "    onRemove = function(e) Trace = Trace .. '-' .. Entity.GetTag(e) Entity.Destroy(e) end})");
    assert_string_equal(test_game_run(game,
                                      "Entity.Add(Entity.Create('a'), 'Echo') Entity.Add(Entity.Create('b'), 'Echo')\n"
                                      "Events.Emit('Ping') WaitTicks(5) Events.Emit('Ping')\n"
                                      "assert(Trace == '+a+b!!a-ab-b', Trace)"),
                        "");
    sp_game_destroy(game);
}

TEST(on_remove_may_do_anything_to_a_family_that_is_being_destroyed)
{
    static const char *const bodies[] = {
        "for _, other in ipairs(Family) do if Entity.IsValid(other) then Entity.Destroy(other) end end",
        "local heir = Entity.Create() Entity.SetParent(heir, Entity.GetParent(e)) Entity.Add(heir, 'Kin')",
        "local top = Entity.Create() pcall(Entity.SetParent, Family[1], top) Entity.Destroy(top)",
    };
    for (size_t i = 0; i < SP_COUNT(bodies); i++) {
        assert_lua(NULL, test_format("RegisterComponent({name = 'Kin', onRemove = function(e) %s end})\n"
                                     "for first = 1, 4 do\n"
                                     "    Family = {Entity.Create('Kin')}\n"
                                     "    for i = 2, 4 do\n"
                                     "        Family[i] = Entity.Create('Kin')\n"
                                     "        Entity.SetParent(Family[i], Family[1]) Entity.Add(Family[i], 'Kin')\n"
                                     "    end\n"
                                     "    if first == 4 then Entity.Remove(Family[4], 'Kin') end\n"
                                     "    for _, e in ipairs({Family[first], Family[1]}) do\n"
                                     "        if Entity.IsValid(e) then Entity.Destroy(e) end\n"
                                     "    end\n"
                                     "    assert(#Entity.FindAllByTag('Kin') == 0)\n"
                                     "end",
                                     bodies[i]));
    }
}

TEST(systems_run_by_priority_and_in_their_own_mode)
{
    const char *root = test_project(NULL);
    test_write(root, TEST_SYSTEMS "all.lua",
               "local function add(name, more)\n"
               "    more.name, more.onUpdate = name, function() Debug.Log(name) end\n"
               "    RegisterSystem(more)\n"
               "end\n"
               "add('late', {priority = 90}) add('both', {runInEditor = true})\n"
               "add('early', {priority = 1}) add('tool', {runInRuntime = false, runInEditor = true})");
    test_write(root, "config/config.json", test_json("{'loggers': {'stdInfo': {'hasTimeStamp': false, 'type': ''}}}"));
    const char *const expected[] = {"[LUA]early\n[LUA]both\n[LUA]late\n", "[LUA]both\n[LUA]tool\n"};
    for (int editing = 0; editing < 2; editing++) {
        sp_game_desc desc = SP_GAME_DESC_INIT;
        desc.path = test_format("%s/scene.json", root);
        desc.editing = editing;
        sp_game *game = sp_game_create(&desc, NULL);
        test_log_capture();
        sp_game_step(game);
        assert_string_equal(test_log(), expected[editing]);
        sp_game_destroy(game);
    }
}

TEST(a_header_is_optional_and_registers_for_code_that_does_not)
{
    static const char *const files[] = {
        "--[[PIPELINE\nany [[text]] at all\nPIPELINE_END]]\nRegisterComponent({name = 'Spin', fields = {{name = 'N', "
        "type = 'int', default = 4}}, onAdd = 'Go'})\n",
        "\xEF\xBB\xBF--[[PIPELINE\r\n{\"name\": \"Spin\", \"onAdd\": \"Go\", \"fields\": [{\"name\": \"N\", \"type\": "
        "\"int\", \"default\": 4}]}\r\nPIPELINE_END]]\r\n\r\n",
        "--[[PIPELINE\nname = 'Spin' onAdd = 'Go' fields = {{name = 'N', type = 'int', default = "
        "4}}\nPIPELINE_END]]\n\n",
    };
    for (size_t i = 0; i < SP_COUNT(files); i++) {
        sp_game *game = start_with("{'entities': [{'tag': 'A', 'Spin': {}}]}", TEST_COMPONENTS "Spin.lua",
                                   test_format("%sfunction Go() error('here') end", files[i]));
        assert_string_equal(test_get(game->world, "A", "Spin.N"), "4");
        assert_contains(test_log(), "Spin.lua:5: here");
        sp_game_destroy(game);
    }
}

TEST(a_system_is_listed_by_its_display_name_with_its_description)
{
    sp_game *game = start_with(
        NULL, TEST_SYSTEMS "fuel.lua",
        "RegisterSystem({name = 'Fuel', displayName = 'Fuel use', description = 'Empties tanks.', onUpdate = print})");
    sp_text page = {0};
    sp_systems_describe(game->scripts, &page);
    assert_contains(page.chars, "### Fuel use\n\nPriority 50, in `" TEST_SYSTEMS "fuel.lua`. Empties tanks.\n");
    sp_text_deinit(&page);
    sp_game_destroy(game);
}

TEST(debug_error_logs_and_goes_on_and_get_transform_is_scale_then_turn_then_move)
{
    assert_lua(
        "{'entities': [{'id': 1, 'Transform': {'Position': [1, 2, 3], 'Rotation': [0, 90, 0], 'Scale': [2, 3, 4]}}]}",
        "Debug.Error('out of fuel')\n"
        "local matrix = Entity.GetTransform(1)\n"
        "for i, n in ipairs({0, 0, -2, 0, 0, 3, 0, 0, 4, 0, 0, 0, 1, 2, 3, 1}) do assert(math.abs(matrix[i] - n) < "
        "1e-9, i) end\n");
    assert_contains(test_log(), "[ERROR]out of fuel");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_health_bar_example_runs_unchanged),
        cmocka_unit_test(the_proximity_alert_example_runs_unchanged),
        cmocka_unit_test(every_field_type_has_its_default_and_is_saved_and_validated),
        cmocka_unit_test(a_faulty_definition_is_explained),
        cmocka_unit_test(callbacks_pair_up_and_what_on_add_starts_ends_with_the_component),
        cmocka_unit_test(on_remove_may_do_anything_to_a_family_that_is_being_destroyed),
        cmocka_unit_test(systems_run_by_priority_and_in_their_own_mode),
        cmocka_unit_test(a_header_is_optional_and_registers_for_code_that_does_not),
        cmocka_unit_test(a_system_is_listed_by_its_display_name_with_its_description),
        cmocka_unit_test(debug_error_logs_and_goes_on_and_get_transform_is_scale_then_turn_then_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
