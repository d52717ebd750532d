#include "support/game.h"

static const char *const yard =
    "{'entities': ["
    " {'tag': 'Ground', 'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [99, 0.5, 99]}},"
    " {'tag': 'Player', 'ThirdPersonController': {}},"
    " {'tag': 'Taxi', 'Transform': {'Position': [4, 1, 0]}, 'VehicleInteraction': {}},"
    " {'id': 'f', 'tag': 'Post', 'Transform': {'Position': [0, 0, 50], 'Rotation': [0, 90, 0]}},"
    " {'tag': 'Lamp', 'parent': 'f', 'Transform': {'Position': [0, 3, 1]}, 'PointLight': {}}]}";

TEST(entities_are_made_found_moved_and_destroyed)
{
    assert_lua(yard, "local a, b = Entity.Create('Coin'), Entity.Create('Gem')\n"
                     "local c = Entity.Create('Coin')\n"
                     "Entity.SetTag(b, 'Coin')\n"
                     "local coins = Entity.FindAllByTag('Coin')\n"
                     "assert(#coins == 3 and coins[1] == a and coins[2] == b and coins[3] == c)\n"
                     "Entity.Destroy(a)\n"
                     "assert(Entity.FindByTag('Coin') == b and Entity.FindByTag('Gem') == nil)\n"
                     "assert(not Entity.IsValid(a) and not Entity.IsValid(nil) and Entity.IsValid(b))\n"
                     "local lamp = Entity.FindByTag('Lamp')\n"
                     "assert(Math.Distance(Math.Vec3(Entity.GetPosition(lamp)), Math.Vec3(1, 3, 50)) < 1e-9)\n"
                     "Entity.SetPosition(lamp, Math.Vec3(7, 8, 9))\n"
                     "Entity.Translate(lamp, 1, 1, 1)\n"
                     "assert(Math.Distance(Math.Vec3(Entity.GetPosition(lamp)), Math.Vec3(8, 9, 10)) < 1e-9)\n"
                     "assert(Entity.GetChildren(Entity.GetParent(lamp))[1] == lamp)\n"
                     "assert(#Entity.Query('Transform') == 7 and #Entity.Query('RigidBody', 'Vehicle') == 1)\n"
                     "Entity.Destroy(Entity.FindByTag('Post'))\n"
                     "assert(not Entity.IsValid(lamp))");
}

TEST(a_view_is_live_and_a_vector_from_it_holds_still_but_writes_through)
{
    assert_lua(yard, "local e = Entity.Create()\n"
                     "assert(Entity.Get(e, 'PointLight') == nil)\n"
                     "local light = Entity.Add(e, 'PointLight', {Radius = 5, Color = {1, 0, 0}})\n"
                     "Entity.Get(e, 'PointLight').Radius = 6\n"
                     "light.Color.g = 0.5\n"
                     "assert(light.Radius == 6 and light.Color.r == 1 and light.Color.g == 0.5)\n"
                     "local t = Entity.Get(e, 'Transform')\n"
                     "local start = t.Position\n"
                     "t.Position = start + Math.Vec3(1, 2, 3)\n"
                     "t.Position.y = 9\n"
                     "assert(start == Math.Vec3() and t.Position == Math.Vec3(1, 9, 3))\n"
                     "local player = Entity.FindByTag('Player')\n"
                     "Entity.Get(player, 'ThirdPersonController').WalkSpeed = 2\n"
                     "assert(Entity.Get(player, 'GtaCharacter').WalkSpeed == 2)\n"
                     "local names = ''\n"
                     "for name in pairs(light) do names = names .. name end\n"
                     "assert(names:find('^ColorIntensityRadius'), names)");
}

TEST(lists_inside_components_behave_as_tables)
{
    assert_lua(yard, "local wheels = Entity.Get(Entity.FindByTag('Taxi'), 'Vehicle').Wheels\n"
                     "table.insert(wheels, {WheelRadius = 0.4})\n"
                     "wheels[2] = wheels[1]\n"
                     "wheels[2].ConnectionPoint.x = 0.75\n"
                     "assert(#wheels == 2 and wheels[2].WheelRadius == 0.4 and wheels[2].ConnectionPoint.x == 0.75)\n"
                     "assert(wheels[1].ConnectionPoint.x ~= 0.75 and wheels[3] == nil)\n"
                     "local second = wheels[2]\n"
                     "wheels[1] = nil\n"
                     "assert(#wheels == 1 and not pcall(function() return second.WheelRadius end))");
}

TEST(a_stale_view_is_not_equal_to_the_view_of_its_replacement)
{
    assert_lua(NULL, "local e = Entity.Create()\n"
                     "local old = Entity.Add(e, 'Mesh')\n"
                     "assert(old == Entity.Get(e, 'Mesh') and old ~= Entity.Add(Entity.Create(), 'Mesh'))\n"
                     "Entity.Remove(e, 'Mesh')\n"
                     "assert(old ~= Entity.Add(e, 'Mesh'))");
}

TEST(a_mistake_names_the_line_and_the_cause)
{
    static const char *const cases[][2] = {
        {"Entity.Destroy(e) Entity.GetTag(e)", "Entity.GetTag: entity is stale"},
        {"Entity.Destroy(e) return t.Position", "this view of Transform is stale: its entity no longer exists"},
        {"local m = Entity.Add(e, 'Mesh') Entity.Remove(e, 'Mesh') m.Roughness = 1", "no longer has one"},
        {"local m = Entity.Add(e, 'Mesh') Entity.Remove(e, 'Mesh') Entity.Add(e, 'Mesh') m.Roughness = 1",
         "lost it and was given another"},
        {"local w = Entity.Add(e, 'Vehicle').Wheels Entity.Remove(e, 'Vehicle') Entity.Add(e, 'Vehicle') return #w",
         "lost it and was given another"},
        {"return Math.Vec3().X", "a vector has no part called X; did you mean x?"},
        {"Math.Vec3().Y = 1", "did you mean y?"},
        {"return t.Position:length()", "did you mean Length?"},
        {"t.Position.w = 1", "no part called w; it has x, y, z"},
        {"return Entity.Add(e, 'PointLight').Color.R", "a colour has no part called R; did you mean r?"},
        {"Entity.Translate(e, 1, 2)", "offset is missing"},
        {"Entity.GetPosition(nil)", "entity is nil; it must be an entity"},
        {"Entity.SetPosition(e, 1, 0/0, 3)", "finite"},
        {"Entity.SetPosition(e, 1e30, 0, 0)", "within 1e+09 m"},
        {"Entity.Get(e, 'Mseh')", "did you mean Mesh?"},
        {"return t.Postion", "did you mean Position?"},
        {"t.Scale = 'big'", "Transform.Scale is the text \"big\""},
        {"t.Position.x = math.huge", "must be a finite number"},
        {"Entity.Add(e, 'Camera', {FOV = 500})", "Camera.FOV is 500; it must be from 1 to 179"},
        {"local loop = {} loop[1] = loop Entity.Add(e, 'Mesh', loop)", "does it hold itself?"},
        {"Entity.Remove(e, 'Transform')", "every entity has one"},
        {"Entity.SetParent(e, e)", "cycle"},
        {"Input.Set('Jmup', 1)", "did you mean Jump?"},
        {"return Math.Vec3() + 1", "a vector was expected"},
        {"coroutine.wrap(function() Wait(1) end)()", "cannot wait here"},
        {"table.insert(nil, 1)", "main.lua:3: bad argument #1 to 'insert'"},
        {"error({})", "with a table value"},
    };
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        const char *error = test_lua(
            NULL, test_format("local e = Entity.Create()\nlocal t = Entity.Get(e, 'Transform')\n%s", cases[i][0]));
        assert_contains(error, "main.lua:3: ");
        assert_contains(error, cases[i][1]);
    }
}

TEST(vectors_have_arithmetic)
{
    assert_lua(NULL, "local V = Math.Vec3\n"
                     "assert(type(V()) == 'table' and (V(1, 2, 3) + V(1, 1, 1) - V(0, 0, 2)) * 2 == V(4, 6, 4))\n"
                     "assert(-V(2, 4, 6) / 2 == V(-1, -2, -3) and 2 * V(1, 1, 1) * V(1, 2, 3) == V(2, 4, 6))\n"
                     "assert(V(3, 4, 0):Length() == 5 and V(0, 9, 0):Normalized() == V(0, 1, 0))\n"
                     "assert(V(1, 0, 0):Cross(V(0, 1, 0)) == V(0, 0, 1) and V(1, 2, 3):Dot(V(1, 1, 1)) == 6)\n"
                     "assert('at ' .. Math.Lerp(V(), V(2, 4, 1), 0.5) == 'at (1, 2, 0.5)')\n"
                     "assert(Math.Clamp(5, 0, 3) == 3 and Math.Clamp(-1, 0, 3) == 0 and Math.Vec2(1, 2).z == nil)");
}

TEST(waits_last_exactly_as_long_as_asked)
{
    assert_lua(NULL, "assert(Time.GetTick() == 0)\n"
                     "WaitTicks(0) WaitTicks(3) assert(Time.GetTick() == 3)\n"
                     "for i = 1, 20 do Wait(0.5) assert(Time.GetTick() == 3 + 30 * i) end\n"
                     "Wait(0) assert(Time.GetTick() == 604)\n"
                     "assert(WaitUntil(function() return Time.GetTick() == 610 end, 1))\n"
                     "assert(not WaitUntil(function() return false end, 1) and Time.GetTick() == 670)\n"
                     "local order = ''\n"
                     "for _, name in ipairs({'a', 'b'}) do\n"
                     "    Spawn(function(n) order = order .. n WaitTicks(1) order = order .. n end, name)\n"
                     "end\n"
                     "WaitTicks(2) assert(order == 'abab', order)");
}

TEST(listeners_hear_in_order_until_they_are_cancelled)
{
    assert_lua(
        NULL,
        "local heard = ''\n"
        "local first = Events.On('Bell', function(data) heard = heard .. 'a' .. data.n end)\n"
        "local second\n"
        "second = Events.On('Bell', function() heard = heard .. 'b' second:Cancel() Wait(1) heard = heard .. '!' end)\n"
        "Events.Emit('Bell', {n = 1}) Events.Emit('Bell', {n = 2}) Events.Emit('Other')\n"
        "Events.Off(first) Events.Emit('Bell', {n = 3})\n"
        "Wait(2) first:Cancel()\n"
        "assert(heard == 'a1ba2!', heard)");
}

TEST(input_drives_the_game_and_its_events_reach_lua)
{
    assert_lua(yard, "local player, taxi, entered = Entity.FindByTag('Player'), Entity.FindByTag('Taxi')\n"
                     "Events.On('EnteredVehicle', function(event) entered = event end)\n"
                     "Wait(0.5) Input.Set('EnterExit', true) WaitTicks(1)\n"
                     "assert(Input.WasPressed('EnterExit') and Input.IsHeld('EnterExit'))\n"
                     "assert(WaitUntil(function() return entered end, 3))\n"
                     "assert(entered.Character == player and entered.Vehicle == taxi)\n"
                     "Input.Set('Throttle', 7) Wait(1)\n"
                     "assert(Input.Get('Throttle') == 1 and not Input.WasPressed('Throttle'))\n"
                     "assert(Entity.Get(taxi, 'Vehicle').SpeedKmh > 5)\n"
                     "Events.Emit('BoardingRequest', {Character = player, Enter = false})\n"
                     "assert(WaitUntil(function() return not Entity.Has(player, 'Seated') end, 3))");
}

TEST(the_order_of_keys_and_of_equal_items_is_fixed)
{
    assert_lua(NULL,
               "local first, second = {}, function() end\n"
               "local t = {[second] = 'j', b = 'e', [true] = 'h', [10] = 'c', ab = 'd', [first] = 'i', [-1.5] = 'a',\n"
               "           [2] = 'b', [false] = 'g', c = 'f'}\n"
               "local by_pairs, by_next = '', ''\n"
               "for _, v in next, t do by_next = by_next .. v end\n"
               "for k, v in pairs(t) do by_pairs = by_pairs .. v t[k] = nil end\n"
               "assert(by_pairs == 'abcdefghij' and by_next == by_pairs and next(t) == nil)\n"
               "local items = {}\n"
               "for i = 1, 500 do items[i] = {rank = math.random(5), i = i} end\n"
               "table.sort(items, function(a, b) return a.rank < b.rank end)\n"
               "for i = 2, 500 do\n"
               "    local a, b = items[i - 1], items[i]\n"
               "    assert(a.rank < b.rank or (a.rank == b.rank and a.i < b.i))\n"
               "end\n"
               "assert(tostring(first) == 'table: 1' and tostring(second) == 'function: 2')\n"
               "assert(('%s %s %d%%p'):format(first, false, 3) == 'table: 1 false 3%p' and not pcall(string.format, "
               "'%p', first))");
}

TEST(require_finds_the_projects_modules_once)
{
    const char *root = test_project(NULL);
    test_write(root, "scripts/util/maths.lua",
               "Loads = (Loads or 0) + 1 return {double = function(n) return 2 * n end}");
    test_write(root, "assets/lua_pipeline/shop/init.lua", "return {price = require('util/maths').double(4)}");
    test_write(root, "config/config.json",
               test_json("{'defaults': {'prices': [1, 2]}, 'loggers': {'won': {'type': 'WON'}}}"));
    sp_game *game = test_game_start(root);
    assert_string_equal(test_game_run(game,
                                      "assert(require('shop').price == 8 and require('util.maths') and Loads == 1)\n"
                                      "Debug.LogTo('won', Config.Get('prices')[2], Math.Vec2(1, 2))"),
                        "");
    assert_string_equal(test_log(), "[LUA][WON]2\t(1, 2)\n");
    test_write(root, "circle.lua", "require('circle')");
    assert_contains(test_game_run(game, "require('circle')"), "circle.lua:1: require: circle.lua requires itself");
    sp_game_destroy(game);
}

TEST(every_vector_unpacks_to_its_numbers)
{
    assert_lua(NULL, "local t = Entity.Get(Entity.Create(), 'Transform')\n"
                     "t.Position = Math.Vec3(1, 2, 3)\n"
                     "for _, v in ipairs({t.Position, Math.Vec3(1, 2, 3), t.Position:Copy()}) do\n"
                     "    local x, y, z, more = table.unpack(v)\n"
                     "    assert(#v == 3 and x == 1 and y == 2 and z == 3 and more == nil and v[4] == nil)\n"
                     "end\n"
                     "assert(select('#', table.unpack(Math.Vec2(1, 2))) == 2)");
}

TEST(a_spawned_coroutine_can_be_cancelled)
{
    assert_lua(NULL,
               "local turns, own_turns, own = 0, 0\n"
               "local task = Spawn(function() while true do turns = turns + 1 WaitTicks(1) end end)\n"
               "own = Spawn(function() while true do WaitTicks(1) own_turns = own_turns + 1 own:Cancel() end end)\n"
               "WaitTicks(2) task:Cancel()\n"
               "WaitTicks(5) task:Cancel() Spawn(function() end):Cancel()\n"
               "assert(turns == 3 and own_turns == 1, turns)");
}

TEST(a_name_that_would_have_no_effect_gets_a_warning)
{
    assert_lua(NULL, "for _ = 1, 2 do Events.On('EnterdVehicle', print) end\n"
                     "Events.On('EnteredVehicle', print) Events.On('Bell', print)");
    const char *warning = strstr(
        test_log(), "main.lua:1: Events.On: the engine has no event \"EnterdVehicle\"; did you mean EnteredVehicle?\n");
    assert_non_null(warning);
    assert_string_equal(strchr(warning, '\n'), "\n");
    assert_lua(NULL, "RegisterSystem({name = 'S', category = 'Idles.', onUpdate = function() end})");
    assert_contains(test_log(), "main.lua:1: RegisterSystem: category is unknown");
}

TEST(a_caught_error_names_the_users_line)
{
    assert_lua(NULL, "local function bad_text() ('x'):rep({}) end\n"
                     "local function bad_vector() return (Math.Vec3(1, 2, 3) * {}) end\n"
                     "for line, bad in ipairs{bad_text, bad_vector} do\n"
                     "  local _, a = pcall(bad)\n"
                     "  local _, b = xpcall(bad, function(cause) return cause end)\n"
                     "  local _, c = coroutine.resume(coroutine.create(bad))\n"
                     "  assert(a:find('.lua:' .. line .. ': ') and not a:find('[engine]', 1, true), a)\n"
                     "  assert(a == b and a == c, b .. c)\n"
                     "end\n"
                     "local cause = {}\n"
                     "assert(select(2, pcall(error, cause)) == cause and select('#', pcall(error)) == 2)\n"
                     "assert(select(3, pcall(function(...) WaitTicks(1) return ... end, 1, 2)) == 2)");
}

TEST(messages_count_lists_from_one)
{
    const char *scene = "{'entities': [{'tag': 'Car', 'Vehicle': {'Wheels': [{}, {}, {}, {}]}}]}";
    const char *start = "local car = Entity.Get(Entity.FindByTag('Car'), 'Vehicle') local wheel = car.Wheels[4]";
    assert_contains(test_lua(scene, test_format("%s car.Wheels[4] = nil print(wheel.WheelRadius)", start)),
                    "Vehicle.Wheels[4] no longer exists");
    assert_contains(test_lua(scene, test_format("%s wheel.WheelRadius = 'a[0]'", start)),
                    "Wheels[4].WheelRadius is the text \"a[0]\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entities_are_made_found_moved_and_destroyed),
        cmocka_unit_test(a_view_is_live_and_a_vector_from_it_holds_still_but_writes_through),
        cmocka_unit_test(lists_inside_components_behave_as_tables),
        cmocka_unit_test(a_stale_view_is_not_equal_to_the_view_of_its_replacement),
        cmocka_unit_test(a_mistake_names_the_line_and_the_cause),
        cmocka_unit_test(vectors_have_arithmetic),
        cmocka_unit_test(waits_last_exactly_as_long_as_asked),
        cmocka_unit_test(listeners_hear_in_order_until_they_are_cancelled),
        cmocka_unit_test(input_drives_the_game_and_its_events_reach_lua),
        cmocka_unit_test(the_order_of_keys_and_of_equal_items_is_fixed),
        cmocka_unit_test(require_finds_the_projects_modules_once),
        cmocka_unit_test(every_vector_unpacks_to_its_numbers),
        cmocka_unit_test(a_spawned_coroutine_can_be_cancelled),
        cmocka_unit_test(a_name_that_would_have_no_effect_gets_a_warning),
        cmocka_unit_test(a_caught_error_names_the_users_line),
        cmocka_unit_test(messages_count_lists_from_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
