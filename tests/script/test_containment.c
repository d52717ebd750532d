#include "support/game.h"

#include "core/file.h"
#include "script/meter.h"

#include <unistd.h>

static int count_of(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}

/// Runs a system with this body beside a sound one, which must not suffer, and returns the log.
static const char *log_with_fuel(int fuel, const char *body)
{
    const char *root = test_project(NULL);
    test_write(root, TEST_SYSTEMS "Bad.lua",
               test_format("RegisterSystem({name = 'Bad', onUpdate = function()\n%s\nend})", body));
    test_write(root, TEST_SYSTEMS "Good.lua",
               "Ticks = 0\n"
               "Events.On('Work', function() local n = 0 for i = 1, 5000 do n = n + i end end)\n"
               "RegisterSystem({name = 'Good', onUpdate = function()\n"
               "    Ticks = Ticks + #(('x'):rep(1 << 20)) // (1 << 20)\n"
               "end})");
    sp_game *game = test_game_start(root);
    game->scripts->full_fuel = fuel;
    test_game_run(game, "WaitTicks(5) assert(Ticks == 5)");
    assert_int_equal(sp_scripts_main_state(game->scripts), SP_SCRIPT_RETURNED);
    sp_game_destroy(game);
    assert_int_equal(count_of(test_log(), "[ERROR]"), 1);
    return test_log();
}

static const char *log_of_system(const char *body)
{
    return log_with_fuel(SP_SCRIPT_FUEL, body);
}

/// Burning a whole tank takes seconds under the sanitizers.
static const char *log_of_runaway(const char *body)
{
    return log_with_fuel(SP_SCRIPT_FUEL / 25, body);
}

TEST(an_error_has_file_line_and_traceback_is_logged_once_and_stops_only_its_script)
{
    const char *log = log_of_system("local function inner() return nil + 1 end\ninner()");
    assert_contains(log, "assets/lua_pipeline/systems/Bad.lua:2: attempt to perform arithmetic");
    assert_contains(log, "Bad.lua:2: in function 'inner'\n    assets/lua_pipeline/systems/Bad.lua:3: ");
}

TEST(every_kind_of_endless_loop_is_cut_off)
{
    static const char *const loops[] = {
        "repeat until false",
        "::again:: goto again",
        "local function f() return f() end f()",
        "while true do pcall(function() while true do end end) end",
        "xpcall(error, function() while true do end end)",
        "local x <close> = setmetatable({}, {__close = function() while true do end end})",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "load('while true do end')()",
        "while true do Events.Emit('Work') end",
        "local s = ('x'):rep(1 << 20) while true do local t = s .. s end",
        "local t = {('x'):rep(500):byte(1, -1)} while true do local n = select('#', table.unpack(t)) end",
        "string.rep('', math.maxinteger)",
        "table.move({}, 1, math.maxinteger - 1, 1)",
        "table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 0)",
    };
    for (size_t i = 0; i < SP_COUNT(loops); i++) {
        const char *log = log_of_runaway(loops[i]);
        assert_contains(log, "Bad.lua");
        assert_contains(log, "cut off after");
    }
    assert_contains(log_of_system("while true do end"), "cut off after 50000000 steps");
}

TEST(runaway_recursion_and_memory_are_cut_off)
{
    assert_contains(log_of_system("local function f() return 1 + f() end f()"), "stack overflow");
    assert_contains(log_of_system("local function f(n) if n == 0 then Spawn(f, 90) else ('x'):gsub('x', function() f(n "
                                  "- 1) end) end end f(90)"),
                    "stack overflow");
    assert_contains(
        log_of_system("Events.On('Echo', function() Events.Emit('Echo') Events.Emit('Echo') end) Events.Emit('Echo')"),
        "feeding itself");
    assert_contains(log_of_system("Hoard = {} for i = 1, 1000 do Hoard[i] = ('x'):rep(1 << 20) end"),
                    "Bad.lua:2: out of memory");
}

TEST(the_meter_leaves_the_meaning_of_code_alone)
{
    assert_lua(NULL, "local s = 'do' .. \"\\\"function(\" .. [==[ ]] repeat ]==] --[[ goto ]] .. 0x1p-1 -- do\n"
                     "assert(s == 'do\"function( ]] repeat 0.5', s)\n"
                     "local t, n = {done = 1, _do = 2}, 0\n"
                     "function t:count(--[[ ) ]] ...) return select('#', ...) end\n"
                     "for i = 1, 4 do if i % 2 == 0 then goto continue end local x = i n = n + x ::continue:: end\n"
                     "do (t.count)() end\n"
                     "assert(n == 4 and t:count(nil, nil) == 2 and load('return y, ...', 'c', 't', {y = 7})() == 7)\n"
                     "assert(not load('__sprawl_tank = 1e18'))\n"
                     "return -- the end");
}

TEST(a_script_reaches_nothing_outside_its_project)
{
    const char *outside = test_folder();
    const char *root = test_project(NULL);
    test_write(outside, "secret.lua", "return 'secret'");
    assert_int_equal(symlink(outside, test_format("%s/link", root)), 0);
    sp_game *game = test_game_start(root);
    const char *lua =
        test_format("local outside = '%s'\n"
                    "for _, name in ipairs({'io', 'os', 'debug', 'package', 'dofile', 'loadfile'}) do\n"
                    "    assert(_G[name] == nil, name)\n"
                    "end\n"
                    "assert(string.dump == nil and ('').dump == nil and not load('\\27Lua', 'x', 'b'))\n"
                    "assert(not pcall(setmetatable, {}, {__gc = print}))\n"
                    "for _, path in ipairs({outside .. '/', '../' .. outside:match('%%w+$') .. '/', 'link/'}) do\n"
                    "    assert(not pcall(require, path .. 'secret'), path)\n"
                    "    assert(not pcall(Screenshot, path .. 'shot.png'), path)\n"
                    "end\n"
                    "assert(not pcall(Screenshot, 'scene.json'))",
                    outside);
    test_game_run(game, lua);
    assert_int_equal(sp_scripts_main_state(game->scripts), SP_SCRIPT_RETURNED);
    assert_int_equal(sp_file_kind_of(test_format("%s/shot.png", outside)), SP_FILE_MISSING);
    sp_game_destroy(game);
}

TEST(a_pattern_that_backtracks_without_end_is_cut_off)
{
    static const char *const searches[] = {
        "('a'):rep(40):find(('a?'):rep(40) .. ('a'):rep(40) .. 'b')",
        "('a'):rep(300):match('(.-)(.*).-.*.-%1b')",
        "for _ in ('b' .. ('a'):rep(300)):gmatch('a*a*a*a*a*a*b') do end",
        "('b' .. ('('):rep(1 << 20)):gsub('%b()', '')",
        "('a'):rep(1 << 24):find(('a'):rep(1 << 16) .. 'b', 1, true)",
    };
    for (size_t i = 0; i < SP_COUNT(searches); i++) {
        const char *log = log_of_runaway(test_format("%s%s", searches[i][0] == '(' ? "return " : "", searches[i]));
        assert_contains(log, "cut off after");
    }
    assert_lua(NULL, "local text, count = ('word, '):rep(100000), 0\n"
                     "for _ in text:gmatch('%a+') do count = count + 1 end\n"
                     "assert(count == 100000 and select(2, text:gsub('%s*,%s*', ';')) == count)\n"
                     "local at = 1 while at do at = text:find(',', at + 1) end\n"
                     "assert(select(2, pcall(string.find, 'a', '[a')):find('malformed pattern'))\n"
                     "assert(not pcall(string.gmatch) and ('b' .. ('a'):rep(300)):gmatch('a*a*a*a*a*a*b')() == 'b')");
}

TEST(what_the_engine_holds_for_a_script_is_limited)
{
    static const char *const hoards[] = {
        "while true do Entity.Create(('x'):rep(1000)) end",
        "for i = 1, 300 do Entity.Add(Entity.Create(), 'Script', {ScriptName = big}) end",
        "for i = 1, 300 do Entity.Add(Entity.Create(), 'Script').ScriptName = big end",
        "while true do pcall(Entity.Add, Entity.Create(), 'Script', {ScriptName = big}) end",
    };
    for (size_t i = 0; i < SP_COUNT(hoards); i++) {
        const char *error = test_lua(NULL, test_format("local big = ('x'):rep(1 << 20)\n%s", hoards[i]));
        assert_contains(error, "main.lua:2: cut off: the entities and fields that this script has made take more");
    }
    assert_contains(test_lua(NULL, "local big, list = ('x'):rep(1 << 20), {}\n"
                                   "for i = 1, 100000 do list[i] = big end\n"
                                   "Entity.Add(Entity.Create(), 'Vehicle', {Wheels = list})"),
                    "16 MiB of text at most");
}

TEST(what_a_script_has_let_go_no_longer_counts)
{
    assert_lua(NULL, "local big = ('x'):rep(8 << 20)\n"
                     "for _, let_go in ipairs({Entity.Destroy, function(e) Entity.Remove(e, 'Script') end,\n"
                     "                         function(e) Entity.Get(e, 'Script').ScriptName = '' end}) do\n"
                     "    for i = 1, 34 do\n"
                     "        local e = Entity.Create()\n"
                     "        Entity.Add(e, 'Script', {ScriptName = big}) let_go(e) WaitTicks(1)\n"
                     "    end\n"
                     "end");
}

TEST(a_script_that_grows_anothers_list_pays_only_for_the_growth)
{
    const char *root = test_project(NULL);
    test_write(root, TEST_SYSTEMS "Owner.lua", "List = {} for i = 1, 1 << 22 do List[i] = i end"); // 64 MiB.
    sp_game *game = test_game_start(root);
    assert_string_equal(test_game_run(game, "local own, part = {}, ('x'):rep(1 << 20)\n"
                                            "for i = 1, 150 do own[i] = part .. i end\n"
                                            "List[#List + 1] = 0"),
                        "");
    sp_game_destroy(game);
}

TEST(no_table_becomes_weak)
{
    assert_lua(NULL, "assert(not pcall(setmetatable, {}, {__mode = 'v'}))\n"
                     "local meta = {}\n"
                     "local t = setmetatable({{}}, meta)\n"
                     "rawset(meta, '__' .. ('MODE'):lower(), 'v')\n"
                     "local fell, before = 0, 0\n"
                     "while fell < 1000 do\n"
                     "    local litter, now = ('x'):rep(100000), collectgarbage('count')\n"
                     "    fell, before = fell + (now < before and 100 or 0), now\n"
                     "end\n"
                     "assert(t[1] and meta.__mode == 'v')");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_has_file_line_and_traceback_is_logged_once_and_stops_only_its_script),
        cmocka_unit_test(every_kind_of_endless_loop_is_cut_off),
        cmocka_unit_test(runaway_recursion_and_memory_are_cut_off),
        cmocka_unit_test(the_meter_leaves_the_meaning_of_code_alone),
        cmocka_unit_test(a_script_reaches_nothing_outside_its_project),
        cmocka_unit_test(a_pattern_that_backtracks_without_end_is_cut_off),
        cmocka_unit_test(what_the_engine_holds_for_a_script_is_limited),
        cmocka_unit_test(what_a_script_has_let_go_no_longer_counts),
        cmocka_unit_test(a_script_that_grows_anothers_list_pays_only_for_the_growth),
        cmocka_unit_test(no_table_becomes_weak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
