#include "support/test.h"

#include "core/log.h"
#include "project/config.h"

static sp_arena arena;

static void load(sp_config *config, const char *path, sp_problems *problems)
{
    sp_config_init(config);
    sp_error err;
    assert_ok(sp_config_load(config, path, problems, &err), err);
}

static void load_text(sp_config *config, const char *text, sp_problems *problems)
{
    load(config, test_write(test_folder(), "config.json", test_json(text)), problems);
}

static double number(const sp_config *config, const char *name)
{
    sp_value value = sp_config_default(config, name, &arena);
    return sp_value_is_number(&value) ? sp_value_as_number(&value) : NAN;
}

TEST(real_lsim_configs_load_without_a_word)
{
    for (int minor = 0; minor <= 1; minor++) {
        sp_config config;
        sp_problems problems = {0};
        load(&config, test_data(test_format("lsimengine/config_v1.%d.json", minor)), &problems);
        assert_int_equal(problems.listed.count, 0);
        assert_string_equal(config.defaults.version, test_format("v1.%d", minor));
        assert_int_equal(config.max_lights, 8);
        assert_int_equal(config.defaults.window_width, 1920);
        assert_near(config.defaults.lens.fov_deg, 45, 0);
        assert_near(number(&config, "transformSpeed"), minor == 0 ? 0.1 : 5, 0);
        assert_int_equal(config.loggers.count, 3);
        sp_config_deinit(&config);
    }
}

TEST(a_missing_key_takes_its_default_and_a_users_own_is_kept)
{
    sp_config config;
    load_text(&config, "{'Defaults': {'CAPTION': 'Best ever', 'lives': 3}}", NULL);
    assert_string_equal(config.defaults.caption, "Best ever");
    assert_near(number(&config, "Lives"), 3, 0);
    assert_near(number(&config, "sphereStacks"), 20, 0);
    assert_near(number(&config, "octaves"), 8, 0);
    assert_true(isnan(number(&config, "absent")));
    assert_int_equal(config.max_lights, -1);
    sp_config_deinit(&config);
}

TEST(a_wrong_key_is_named_and_spoils_no_other)
{
    static const char *const cases[][2] = {
        {"'defaults': {'FOVdeg': 'wide'}", "config.json:1: defaults.FOVdeg is the text \"wide\"; it must be a number"},
        {"'defaults': {'octaves': []}", "defaults.octaves is a list of 0"},
        {"'defaults': {'sphereStacks': 1}", "from 2 to 512"},
        {"'defaults': {'nearPlane': 5, 'farPlane': 2}", "nearPlane (5) must be less than farPlane (2)"},
        {"'defaults': {'lives': 1, 'LIVES': 2}", "given twice"},
        {"'defaults': 3", "defaults is 3; it must be an object"},
        {"'loggers': {'stdInfo': {'colour': 'PUCE'}}", "loggers.stdInfo.colour: \"PUCE\" is not a colour"},
        {"'loggers': {'x': {'level': 3}}", "loggers.x.level is 3"},
        {"'loggers': {'x': 3}", "loggers.x is 3"},
        {"'shader-constants': {'MAX_LIGHTS': -1}", "a whole number from 0 up"},
        {"'shader-constants': {'A B': 1}", "shader-constants.A B: a name is letters"},
        {"'shader-constants': {'A': '1\\n#error'}", "a plain expression"},
        {"'shader-constants': {'A': '1 /* '}", "a plain expression"},
    };
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        sp_config config;
        sp_problems problems = {0};
        load_text(&config, test_format("{%s, 'SHADER-constants': {'RED': 1}}", cases[i][0]), &problems);
        assert_int_equal(problems.error_count, 1);
        assert_contains(problems.listed.items[0].message, cases[i][1]);
        assert_near(config.defaults.lens.fov_deg, 60, 0);
        assert_near(config.defaults.lens.far_clip, 10000, 0);
        assert_int_equal(config.constants.count, 1);
        sp_problems_deinit(&problems);
        sp_config_deinit(&config);
    }
}

TEST(constants_are_numbers_flags_or_plain_expressions)
{
    sp_config config;
    load_text(&config, "{'shader-constants': {'max_lights': 4.0, 'B': 2.0, 'C': true, 'D': 'vec4(1, 0, 0, 1)'}}", NULL);
    assert_string_equal(config.constants.items[0].name, "MAX_LIGHTS");
    assert_string_equal(config.constants.items[0].value, "4");
    assert_string_equal(config.constants.items[1].value, "2.0");
    assert_string_equal(config.constants.items[2].value, "1");
    assert_string_equal(config.constants.items[3].value, "vec4(1, 0, 0, 1)");
    sp_config_deinit(&config);
}

TEST(loggers_from_the_config_shape_the_lines)
{
    sp_config config;
    load_text(&config,
              "{'loggers': {'stdWarn': {'hasTimeStamp': false},"
              " 'stdSuccess': {'type': 'SUCCESS', 'module': 'GAME', 'sub-modules': ['A', 'B'], 'color': 'GREEN'}}}",
              NULL);
    sp_config_define_loggers(&config);
    sp_config_deinit(&config);
    test_log_capture();
    sp_log_warn("FILE", "careful");
    sp_log("stdSuccess", NULL, "won");
    assert_string_equal(test_log(), "[FILE][WARNING]careful\n[GAME][A][B][SUCCESS]won\n");
    sp_log_reset();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_lsim_configs_load_without_a_word),
        cmocka_unit_test(a_missing_key_takes_its_default_and_a_users_own_is_kept),
        cmocka_unit_test(a_wrong_key_is_named_and_spoils_no_other),
        cmocka_unit_test(constants_are_numbers_flags_or_plain_expressions),
        cmocka_unit_test(loggers_from_the_config_shape_the_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
