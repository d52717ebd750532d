// A rehearsal bounds Lua's own search only if it takes the same turns, so the two are compared on random patterns.
#include "support/game.h"

#include "script/patterns.h"

#include <lualib.h>

static const char comparison[] =
    "local rehearse = ...\n"
    "math.randomseed(1)\n"
    "local items = {'a', 'b', '.', '%a', '%D', '%z', '%.', '[ab]', '[^a]', '[a-c]', '[]]', '[%d-]', '(', ')', '()',\n"
    "               '(a*)', '(.)', '%1', '%2', '%b()', '%baa', '%f[%w]', '*', '+', '-', '?', '^', '$', '%', '[', "
    "'\\0'}\n"
    "local letters = {'a', 'a', 'b', 'c', '1', '(', ')', ']', '-', '.', '^', '\\0'}\n"
    "local function pick(from, most)\n"
    "    local picked = ''\n"
    "    for _ = 1, math.random(0, most) do picked = picked .. from[math.random(#from)] end\n"
    "    return picked\n"
    "end\n"
    "local matches = 0\n"
    "for _ = 1, 30000 do\n"
    "    local text, pattern, init = pick(letters, 8), pick(items, 5), math.random(-10, 10)\n"
    "    rehearse.find(text, pattern, init) rehearse.match(text, pattern, init) rehearse.gsub(text, pattern, '')\n"
    "    local sound, _, last = pcall(string.find, text, pattern:gsub('^^', '%%^') .. '', init)\n"
    "    if sound and pattern:find('[%^$*+?.(%[%%-]') then\n"
    "        local rehearsed = rehearse.gmatch(text, pattern, init, false)\n"
    "        assert(rehearsed == (last and last + 1 or false), ('%q in %q from %d'):format(pattern, text, init))\n"
    "        matches = matches + (last and 1 or 0)\n"
    "    end\n"
    "end\n"
    "assert(matches > 1000, matches)";

TEST(a_rehearsal_ends_where_luas_own_match_does)
{
    sp_scripts scripts = {.fuel = INT64_MAX};
    lua_State *lua = luaL_newstate();
    *(sp_scripts **)lua_getextraspace(lua) = &scripts;
    luaL_openlibs(lua);
    assert_int_equal(luaL_loadstring(lua, comparison), LUA_OK);
    sp_patterns_push_rehearsals(lua);
    assert_string_equal(lua_pcall(lua, 1, 0, 0) == LUA_OK ? "" : lua_tostring(lua, -1), "");
    lua_close(lua);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rehearsal_ends_where_luas_own_match_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
