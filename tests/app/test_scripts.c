// Scripts as the command runs them: --script, `test`, `add`, `check`, and C.
#include "support/program.h"

#include "core/file.h"

static const char *new_project(const char *template)
{
    const char *root = test_format("%s/-my $(game)", test_folder());
    assert_status(SPRAWL("new", root, "--template", template, "--size", "800"), 0);
    return root;
}

TEST(the_run_ends_when_its_script_does_with_status_1_after_an_error)
{
    const char *root = new_project("empty");
    const char *stats = test_format("%s/stats.json", root);
    const char *script =
        test_write(test_folder(), "run.lua", "WaitTicks(7) print('at', Time.GetTick()) Screenshot('shots/a.png')");
    test_result result = SPRAWL("play", root, "--headless", "--size", "32x18", "--script", script, "--stats", stats);
    assert_status(result, 0);
    assert_string_equal(result.out, "at\t7\n");
    assert_near(test_number_at(test_load_json(stats), "ticks"), 7, 0);
    assert_int_equal(sp_file_kind_of(test_format("%s/shots/a.png", root)), SP_FILE_REGULAR);

    result = SPRAWL("play", root, "--headless", "--script", test_write(root, "bad.lua", "Wait(1)\nerror('boom')"));
    assert_status(result, 1);
    assert_contains(result.err, test_format("%s/bad.lua:2: boom", root));
    result = SPRAWL("play", root, "--headless", "--script", script, "--ticks", "3");
    assert_status(result, 0);
    assert_contains(result.err, test_format("the run ended before %s returned", script));
    assert_status(SPRAWL("play", root, "--headless", "--script", "missing.lua"), 1);
}

TEST(test_gives_each_file_a_line_and_a_fresh_game)
{
    const char *root = new_project("empty");
    test_write(root, "tests/a.lua", "Entity.Destroy(Entity.FindByTag('Ground'))\nassert(1 == 2, 'sums')");
    test_write(root, "tests/forever.lua", "while true do Wait(1) end");
    test_write(root, "tests/shared/helper.lua", "error('not a test')");
    test_result result = SPRAWL("test", root, "--ticks", "300");
    assert_status(result, 1);
    assert_contains(result.out, "FAIL tests/a.lua: tests/a.lua:2: sums");
    assert_contains(
        result.out,
        "a.lua:2: sums\nFAIL tests/forever.lua: it had not returned after 300 ticks\nPASS tests/ground.lua");
    assert_contains(result.out, "1 passed, 2 failed");
    assert_status(SPRAWL("test", root, "--only", "ground"), 0);
}

TEST(the_towns_tour_passes)
{
    assert_status(SPRAWL("test", new_project("city"), "--only", "tour"), 0);
}

TEST(new_files_work_as_they_are_and_never_replace_one)
{
    const char *root = new_project("empty");
    const char *const kinds[] = {"component", "system", "test"};
    for (size_t i = 0; i < SP_COUNT(kinds); i++) {
        assert_status(SPRAWL("add", kinds[i], "Coin", "--into", root), 0);
        assert_status(SPRAWL("add", kinds[i], "coin", "--into", root), 1);
    }
    assert_status(SPRAWL("add", "component", "../x\"", "--into", root), 2);
    assert_status(SPRAWL("add", "component", "Mesh", "--into", root), 1);
    test_write(root, "tests/use.lua", "assert(Entity.Add(Entity.Create(), 'Coin').Speed == 1) WaitTicks(2)");
    assert_contains(SPRAWL("check", root).out, "0 errors, 0 warnings");
    assert_contains(SPRAWL("test", root).out, "3 passed, 0 failed");
    assert_contains(SPRAWL("reference", "definitions", root).out, "---@class Coin\n---@field Enabled boolean");
    assert_contains(test_read(test_format("%s/types/sprawl.d.lua", root)), "---@return T view # nil if there is none");
    assert_contains(test_read(test_format("%s/.luarc.json", root)), "\"os\": \"disable\"");
}

TEST(check_reports_lua_errors_by_line_wherever_the_file_is)
{
    const char *root = new_project("empty");
    test_write(root, "assets/lua_pipeline/systems/Broken.lua", "local a = 1\n\nif a then");
    test_write(root, "scripts/unused.lua", "\nreturn ==");
    test_write(root, "tests/typo.lua", "Wait(1");
    test_result result = SPRAWL("check", root);
    assert_status(result, 1);
    assert_contains(result.out, "3 errors");
    assert_contains(result.err, "error: assets/lua_pipeline/systems/Broken.lua:3: 'end' expected");
    assert_contains(result.err, "error: scripts/unused.lua:2: ");
    assert_contains(result.err, "error: tests/typo.lua:1: ");
}

TEST(a_projects_c_scripts_are_built_when_they_change_and_then_run)
{
    const char *root = test_format("%s/-hover $(x)", test_folder());
    assert_status(RUN("cp", "-r", TEST_SOURCE_DIR "/examples/hover", root), 0);
    const char *script = test_write(root, "rise.lua",
                                    "Input.Set('Jump', 1) Wait(5)\n"
                                    "local _, y = Entity.GetPosition(Entity.FindByTag('Ring'))\n"
                                    "assert(math.abs(y - 3.5) < 0.01, y)");
    assert_status(SPRAWL("play", root, "--headless", "--script", script), 0);
    test_result again = SPRAWL("play", root, "--headless", "--script", script);
    assert_status(again, 0);
    assert_string_equal(again.err, "");

    test_write(root, "tests/slip.lua", "Entity.Add(Entity.Create(), 'Script', {ScriptName = 'Hovr'}) WaitTicks(1)");
    assert_contains(SPRAWL("test", root).out, "FAIL tests/slip.lua: a Script component names");

    assert_contains(SPRAWL("check", root).out, "0 errors, 0 warnings");
    test_write(root, "scenes/slip.json",
               test_json("{'entities': [{'tag': 'Ring', 'Script': {'ScriptName': 'Hovr'}}]}"));
    assert_contains(
        SPRAWL("check", root).err,
        "slip.json: \"Ring\" has the Script \"Hovr\", which no C file in scripts/ names; did you mean Hover?");

    test_write(root, "scripts/more.c", "int broken(void)\n{\n    return oops;\n}\n");
    test_result broken = SPRAWL("check", root);
    assert_status(broken, 1);
    assert_contains(broken.err, "more.c:3:");
    assert_status(SPRAWL("play", root, "--headless"), 1);
}

TEST(the_c_example_builds_against_the_installed_library_and_moves_an_entity)
{
    const char *folder = test_folder();
    assert_status(RUN("cmake", "--install", TEST_BUILD_DIR, "--prefix", folder), 0);
    test_write(folder, "main.c", test_read(TEST_SOURCE_DIR "/examples/embed/main.c"));
    // The library under test is built with the sanitizers, so the program must be too.
    test_result result =
        RUN("sh", "-c",
            "cd \"$0\" && export PKG_CONFIG_PATH=$(dirname $(find \"$0\" -name sprawl.pc)) && "
            "cc -fsanitize=address,undefined main.c $(pkg-config --cflags --libs sprawl) -o embed && ./embed",
            folder);
    assert_status(result, 0);
    assert_string_equal(result.out, "The ball is at x = 3.00\n");

    test_write(folder, "CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.22)\nproject(embed C)\nfind_package(sprawl 0.1 REQUIRED)\n"
               "add_executable(embed main.c)\ntarget_link_libraries(embed sprawl::sprawl)\n");
    result = RUN("sh", "-c",
                 "cd \"$0\" && CFLAGS=-fsanitize=address,undefined cmake -B out -G Ninja -DCMAKE_PREFIX_PATH=\"$0\" && "
                 "ninja -C out && out/embed && test -x libexec/sprawl/sprawl-player && test -s share/man/man1/sprawl.1",
                 folder);
    assert_status(result, 0);
    assert_contains(result.out, "The ball is at x = 3.00\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_run_ends_when_its_script_does_with_status_1_after_an_error),
        cmocka_unit_test(test_gives_each_file_a_line_and_a_fresh_game),
        cmocka_unit_test(the_towns_tour_passes),
        cmocka_unit_test(new_files_work_as_they_are_and_never_replace_one),
        cmocka_unit_test(check_reports_lua_errors_by_line_wherever_the_file_is),
        cmocka_unit_test(a_projects_c_scripts_are_built_when_they_change_and_then_run),
        cmocka_unit_test(the_c_example_builds_against_the_installed_library_and_moves_an_entity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
