#include "support/game.h"

#include "core/file.h"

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
static const char *log_of_system(const char *body)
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
    test_game_run(game, "WaitTicks(5) assert(Ticks == 5)");
    assert_int_equal(sp_scripts_main_state(game->scripts), SP_SCRIPT_RETURNED);
    sp_game_destroy(game);
    assert_int_equal(count_of(test_log(), "[ERROR]"), 1);
    return test_log();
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
        const char *log = log_of_system(loops[i]);
        assert_contains(log, "Bad.lua");
        assert_contains(log, "cut off after");
    }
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_has_file_line_and_traceback_is_logged_once_and_stops_only_its_script),
        cmocka_unit_test(every_kind_of_endless_loop_is_cut_off),
        cmocka_unit_test(runaway_recursion_and_memory_are_cut_off),
        cmocka_unit_test(the_meter_leaves_the_meaning_of_code_alone),
        cmocka_unit_test(a_script_reaches_nothing_outside_its_project),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
