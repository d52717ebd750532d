#include "support/game.h"
#include "support/program.h"

TEST(the_generated_pages_are_up_to_date)
{
    const char *const pages[][2] = {{"components", "components.md"},
                                    {"lua", "lua.md"},
                                    {"commands", "commands.md"},
                                    {"schema", "scene.schema.json"}};
    for (size_t i = 0; i < SP_COUNT(pages); i++) {
        const char *kept = test_read(test_format(TEST_SOURCE_DIR "/docs/reference/%s", pages[i][1]));
        if (strcmp(SPRAWL("reference", pages[i][0]).out, kept) != 0) {
            test_fail(__FILE__, __LINE__, "docs/reference/%s is stale; run ./dev reference", pages[i][1]);
        }
    }
}

static int validate(const char *root, const char *scene)
{
    return RUN("/usr/bin/python3", "-m", "jsonschema", "-i", scene, test_format("%s/types/scene.schema.json", root))
        .status;
}

TEST(the_schema_accepts_what_the_engine_writes_and_refuses_a_bad_field)
{
    const char *root = test_folder();
    assert_status(SPRAWL("new", root, "--template", "empty"), 0);
    sp_world *world = sp_world_create(test_registry());
    SP_EACH (const sp_component *const, component, &test_registry()->components) {
        sp_add(world, sp_node_spawn(world, NULL), *component, NULL);
    }
    assert_int_equal(validate(root, test_write(root, "all.json", test_world_text(world, SP_SCENE_SNAPSHOT))), 0);
    assert_int_equal(validate(root, test_write(root, "bad.json", test_json("{'entities': [{'Camera': {'FOV': 0}}]}"))),
                     1);
    sp_world_destroy(world);
}

TEST(the_definitions_are_lua_and_name_exactly_the_functions_that_exist)
{
    const char *root = test_project(NULL);
    const char *definitions = SPRAWL("reference", "definitions").out;
    assert_contains(definitions, "---@class module.Entity\nEntity = {}\n");
    sp_game *game = test_game_start(root);
    const char *lua = test_format(
        "local described = {math = {}}\n"
        "assert(load([====[%s]====], 'definitions', 't', described))()\n"
        "for name, value in pairs(described) do\n"
        "    assert(type(_G[name]) == type(value), name)\n"
        "    for key in pairs(type(value) == 'table' and value or {}) do assert(_G[name][key], key) end\n"
        "end\n"
        "for name, value in pairs(_G) do\n"
        "    if name:find('^%%u') then\n"
        "        assert(described[name], name)\n"
        "        for key in pairs(type(value) == 'table' and value or {}) do assert(described[name][key], key) end\n"
        "    end\n"
        "end",
        definitions);
    assert_string_equal(test_game_run(game, lua), "");
    sp_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_generated_pages_are_up_to_date),
        cmocka_unit_test(the_schema_accepts_what_the_engine_writes_and_refuses_a_bad_field),
        cmocka_unit_test(the_definitions_are_lua_and_name_exactly_the_functions_that_exist),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
