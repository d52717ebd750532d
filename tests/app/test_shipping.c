#include "core/file.h"
#include "core/path.h"
#include "support/clumps.h"
#include "support/models.h"
#include "support/program.h"

#define SCENE                                                                                                          \
    "{'entities': [{'tag': 'Box', 'Mesh': {'FilePath': 'assets/box.fbx'}, 'Script': {'ScriptName': 'Trap'}},"          \
    "{'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [99, 0.5, 99]}},"                               \
    "{'tag': 'Player', 'Title': {}, 'GtaCharacter': {}, 'ThirdPersonController': {}}]}"

/// It crashes at a jump, but only after the save with the flag has been loaded.
static const char trap[] =
    "#include <sprawl/sprawl.h>\n"
    "static int ticks, *volatile nowhere;\n"
    "static void spring_trap(sp_game *game, sp_entity entity, double dt, void *user) {\n"
    "    ticks++;\n"
    "    if (sp_game_get_action(game, \"Interact\") > 0) sp_save_load(game, 1, NULL);\n"
    "    if (sp_game_get_action(game, \"Jump\") > 0 && sp_save_get_flag(sp_game_world(game), \"armed\")) {\n"
    "        sp_log(\"stdInfo\", \"TRAP\", \"sprung at %d\", ticks);\n"
    "        *nowhere = 1;\n"
    "    }\n"
    "}\n"
    "void sp_register_scripts(sp_game *game) {\n"
    "    sp_game_register_script(game, \"Trap\", spring_trap, NULL, NULL);\n"
    "}\n";

/// A title screen looks at the slots before the first tick.
static const char title[] = "RegisterComponent({name = 'Title', onAdd = function() print(Save.GetSlot(1).Status) end})";

static const char arm[] = "assert(not Editor.IsEditing()) Save.SetFlag('armed', true) assert(Save.Save(1))";
static const char spring[] = "Input.Set('Interact', 1) WaitTicks(2) Input.Set('Interact', 0) WaitTicks(20)\n"
                             "Input.Set('Jump', 1) WaitTicks(20)";

static const char *in(const char *folder, const char *name)
{
    return test_format("%s/%s", folder, name);
}

static bool exists(const char *folder, const char *name)
{
    return sp_file_kind_of(in(folder, name)) != SP_FILE_MISSING;
}

static const char *find_one(const char *folder, const char *name)
{
    const char *found = RUN("find", folder, "-name", name).out;
    assert_true(found[0] != '\0' && strchr(found, '\n')[1] == '\0');
    return test_format("%.*s", (int)strlen(found) - 1, found);
}

static const char *make_project(void)
{
    const char *root = in(test_folder(), "it's $(mine)");
    test_write(root, "project.json", test_json("{'name': 'Box Town'}"));
    test_write(root, "scenes/main.json", test_json(SCENE));
    test_write(root, "scripts/trap.c", trap);
    test_write(root, "assets/lua_pipeline/components/Title.lua", title);
    test_write(root, "assets/.keep", "");
    assert_status(RUN("cp", TEST_ASSIMP_MODELS "FBX/box.fbx", in(root, "assets")), 0);
    return root;
}

/// Gives the programs that follow a data folder of their own, and lets a crash end them.
static const char *new_user(void)
{
    const char *data = test_folder();
    setenv("XDG_DATA_HOME", data, 1);
    setenv("ASAN_OPTIONS", "exitcode=23:handle_segv=0", 1);
    return data;
}

/// The replay must need neither the slots nor the script that gave the input.
static void check_crash(test_result crash, const char *data, const char *saves)
{
    assert_status(crash, 139);
    const char *path = find_one(data, "report.txt");
    assert_contains(crash.err, path);
    assert_true(strstr(crash.out, "GOOD") && !strstr(crash.out, "EMPTY"));
    const char *report = test_read(path);
    assert_contains(report, "Cause: SIGSEGV");
    assert_contains(report, "sprung at 23\n");
    assert_contains(report, "Backtrace:\n  spring_trap at ");
    assert_contains(report, "trap.c:8 ");
    assert_contains(report, "\n  sp_loop_run ");

    sp_file_remove_tree(saves);
    const char *command = strstr(report, "Replay: ") + strlen("Replay: ");
    const char *replay = strstr(command, " --replay");
    test_result again = RUN("sh", "-c",
                            test_format("exec %.*s%.*s --headless", (int)(strstr(command, " --script") - command),
                                        command, (int)strcspn(replay, "\n"), replay));
    assert_status(again, 139);
    assert_contains(again.err, "sprung at 23\n");
    assert_string_equal(again.out, crash.out);
    assert_int_equal(sp_file_kind_of(saves), SP_FILE_MISSING);
}

TEST(a_crash_leaves_a_report_and_a_replay_that_crashes_again)
{
    const char *data = new_user();
    const char *root = make_project();
    assert_status(SPRAWL("play", root, "--headless", "--script", test_write(data, "arm.lua", arm)), 0);
    assert_false(exists(data, "sprawl/crashes"));
    check_crash(SPRAWL("play", root, "--headless", "--script", test_write(data, "spring.lua", spring)), data,
                in(root, "saves"));

    test_write(root, "scripts/trap.c", "#include <sprawl/sprawl.h>\nvoid sp_register_scripts(sp_game *game) {}\n");
    test_result mended = SPRAWL("play", root, "--headless", "--replay", find_one(data, "crash.replay"));
    assert_status(mended, 0);
    assert_contains(mended.err, "23 of 23 ticks played, and the crash did not happen again");
}

TEST(a_full_stack_is_reported_too)
{
    const char *data = new_user();
    const char *root = make_project();
    test_write(root, "scripts/trap.c",
               "int fall(int n) { volatile char room[999] = {n}; return n < 0 ? 0 : fall(n + 1) + room[0]; }\n"
               "void sp_register_scripts(void *game) { fall(1); }\n");
    assert_status(SPRAWL("play", root, "--headless"), 139);
    const char *report = test_read(find_one(data, "report.txt"));
    assert_contains(report, "Replay: none");
    assert_contains(report, "\n  fall at ");
}

static const char *engine_functions(const char *program)
{
    return RUN("sh", "-c", "nm -D --defined-only \"$0\" | grep -o ' sp_.*' | grep -v ' sp_main$'", program).out;
}

static void check_contents(const char *game)
{
    const char *program = in(game, "Box Town");
    assert_string_equal(engine_functions(program), engine_functions(TEST_PROGRAM));
    assert_status(RUN("sh", "-c", "nm \"$0\" | grep -E 'ImGui|sp_document_|sp_editor_launch'", program), 1);
    assert_contains(RUN("ldd", program).out, "/game-data/lib/liblua5.4");
    assert_true(exists(game, "game-data/lib/spare/libSDL2-2.0.so.0"));
    assert_false(exists(game, "game-data/lib/spare/libc.so.6"));
    assert_contains(test_read(in(game, "licences/README.txt")), "liblua5.4-0.txt; source: lua5.4 ");
    assert_null(strstr(test_read(in(game, "licences/README.txt")), "not found"));
    assert_contains(test_read(in(game, "licences/fonts-inter.txt")), "OFL");
    assert_false(exists(game, "game-data/project/scripts/trap.c"));
    assert_false(exists(game, "game-data/project/saves"));
    assert_false(exists(game, "game-data/project/.sprawl"));
}

static void check_later_exports(const char *root, const char *game)
{
    test_write(game, "manual.txt", "mine");
    test_write(game, "game-data/project/assets/late.txt", "mine");
    test_write(root, "assets/late.txt", "the project's");
    test_result blocked = SPRAWL("export", root, game);
    assert_status(blocked, 1);
    assert_contains(blocked.err, "late.txt: this is in the way");
    assert_true(exists(game, "Box Town"));

    sp_file_remove_tree(in(root, "assets/late.txt"));
    sp_file_remove_tree(in(root, "assets/.keep"));
    assert_status(SPRAWL("export", root, game), 0);
    assert_string_equal(test_read(in(game, "manual.txt")), "mine");
    assert_string_equal(test_read(in(game, "game-data/project/assets/late.txt")), "mine");
    assert_false(exists(game, "game-data/project/assets/.keep"));
    assert_false(exists(game, "game-data/project/out"));
}

TEST(an_exported_game_plays_alone_and_keeps_its_files_with_the_user)
{
    const char *data = new_user();
    const char *root = make_project();
    test_write_rw_car(in(root, "assets"), true);
    const char *walk = test_write(data, "walk.lua",
                                  "Entity.Add(Entity.Create(), 'Mesh', {FilePath = 'assets/car.dff'})\n"
                                  "Entity.Add(Entity.Create(), 'Mesh', {FilePath = 'builtin:sedan'})\n"
                                  "Input.Set('MoveY', 1) WaitTicks(30)");
    assert_status(SPRAWL("play", root, "--headless", "--script", walk, "--record", in(data, "walk.replay")), 0);
    test_write(root, "saves/slot_1.json", "the maker's own");
    test_result made = SPRAWL("export", root, in(root, "out"));
    assert_status(made, 0);
    assert_contains(made.out, in(root, "out/Box Town\n"));
    check_later_exports(root, in(root, "out"));

    const char *game = in(test_folder(), "moved here");
    assert_status(RUN("mv", in(root, "out"), game), 0);
    sp_file_remove_tree(root);
    check_contents(game);

    // An import would fill the cache, and a build would fail.
    const char *program = in(game, "Box Town");
    const char *cache = test_folder();
    test_result played = RUN("env", "-C", "/", "CC=false", test_format("SPRAWL_CACHE=%s", cache), program, "--headless",
                             "--script", walk, "--replay", in(data, "walk.replay"));
    assert_status(played, 0);
    assert_contains(played.err, "30 of 30 ticks match");
    assert_null(strstr(played.err, "WARNING"));
    assert_string_equal(RUN("ls", cache).out, "");
    assert_contains(test_read(find_one(data, "log.txt")), "ticks match");
    assert_contains(RUN(program, "--help").out, "Box Town [OPTIONS]");
    assert_status(RUN(program, "stray"), 2);

    assert_status(RUN(program, "--headless", "--script", test_write(data, "arm.lua", arm)), 0);
    char *saves = sp_path_parent(find_one(data, "slot_1.json"));
    assert_contains(saves, "/sprawl/Box_Town-");
    check_crash(RUN(program, "--headless", "--script", test_write(data, "spring.lua", spring)), data, saves);
    free(saves);
}

TEST(export_refuses_a_faulty_project_and_a_folder_that_is_not_its_own)
{
    const char *root = test_folder();
    test_write(root, "project.json", "{}");
    test_write(root, "scenes/main.json", test_json("{'entities': [{'Mesh': {'FilePath': 'Ramp.OBJ'}}]}"));
    test_write(root, "ramp.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const char *other = test_folder();
    const char *letter = test_write(other, "letter.txt", "keep");
    const char *forged = test_folder();
    test_write(forged, "game-data/export.json",
               test_json("{'format': 'sprawl export', 'name': 'A', 'files': ['../a']}"));
    const char *const cases[][3] = {
        {root, in(other, "new"), "the letter case is wrong; the file is named ramp.obj"},
        {root, other, "has letter.txt, and is not an earlier export"},
        {root, letter, "there is already a file of this name"},
        {root, root, "the project is in this folder"},
        {root, forged, "\"../a\" is not inside the export"},
        {in(root, "scenes/main.json"), in(other, "new"), "only a whole project"},
    };
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        test_result result = SPRAWL("export", cases[i][0], cases[i][1]);
        assert_status(result, 1);
        assert_contains(result.err, cases[i][2]);
    }
    assert_string_equal(RUN("ls", "-A", other).out, "letter.txt\n");
}

TEST(the_manual_page_and_the_completion_know_every_option)
{
    const char *page = SPRAWL("reference", "man").out;
    assert_contains(page, "sprawl export PROJECT DIR\n");
    assert_contains(page, "\\-\\-quality auto|low|medium|high\n");
    const char *script = test_write(test_folder(), "completion", SPRAWL("reference", "bash").out);
    static const char *const cases[][2] = {
        {"sprawl ex", "export\n"},
        {"sprawl play town --rep", "--replay\n"},
        {"sprawl new town --template p", "platformer\n"},
        {"sprawl play to", "\n"},
    };
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        test_result result = RUN("bash", "-c",
                                 ". \"$0\"; COMP_WORDS=($1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
                                 "_sprawl sprawl \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"; echo \"${COMPREPLY[@]}\"",
                                 script, cases[i][0]);
        assert_string_equal(result.out, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crash_leaves_a_report_and_a_replay_that_crashes_again),
        cmocka_unit_test(a_full_stack_is_reported_too),
        cmocka_unit_test(an_exported_game_plays_alone_and_keeps_its_files_with_the_user),
        cmocka_unit_test(export_refuses_a_faulty_project_and_a_folder_that_is_not_its_own),
        cmocka_unit_test(the_manual_page_and_the_completion_know_every_option),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
