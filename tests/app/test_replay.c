#include "support/program.h"

static const char *const scene =
    "{'entities': [{'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [500, 0.5, 500]}},"
    " {'tag': 'Player', 'ThirdPersonController': {}},"
    " {'tag': 'Taxi', 'Transform': {'Position': [4, 1, 0]}, 'VehicleInteraction': {}}, {'tag': 'Kite'}]}";

/// Its result depends on the order of `pairs`, over names and over tables, and on math.random.
static const char *const chaos = "local winds = {north = 1, south = 2, east = 3, west = 4, up = 5}\n"
                                 "for i = 6, 20 do winds[{}] = i end\n"
                                 "RegisterSystem({name = 'Chaos', onUpdate = function()\n"
                                 "    local x = 0\n"
                                 "    for _, wind in pairs(winds) do x = x / 2 + wind * math.random() end\n"
                                 "    Entity.SetPosition(Entity.FindByTag('Kite'), x, %s, 0)\n"
                                 "end})";

static const char *const driver =
    "Input.Set('MoveY', 0.7) Wait(0.5) Input.Set('EnterExit', 1) Input.Set('Throttle', 1)\n"
    "Wait(1) Input.Set('Steer', -1 / 3) Wait(2)";

typedef struct recording {
    const char *root, *scene, *file, *stats;
} recording;

static void write_chaos(const recording *r, const char *height)
{
    test_write(r->root, "assets/lua_pipeline/systems/Chaos.lua", test_format(chaos, height));
}

static recording prepare(void)
{
    recording r = {.root = test_folder()};
    r.scene = test_write(r.root, "scene.json", test_json(scene));
    r.file = test_format("%s/run.replay", r.root);
    r.stats = test_format("%s/stats.json", r.root);
    write_chaos(&r, "9");
    return r;
}

static recording record(void)
{
    recording r = prepare();
    assert_status(SPRAWL("play", r.scene, "--headless", "--seed", "42", "--script",
                         test_write(r.root, "drive.lua", driver), "--record", r.file, "--stats", r.stats),
                  0);
    return r;
}

static void assert_replays(const recording *r)
{
    const char *hash = test_at(test_load_json(r->stats), "hash")->text;
    for (int threads = 1; threads <= 2; threads++) {
        assert_status(SPRAWL("play", r->scene, "--headless", "--replay", r->file, "--threads",
                             test_format("%d", threads), "--stats", r->stats),
                      0);
        assert_string_equal(test_at(test_load_json(r->stats), "hash")->text, hash);
    }
}

TEST(a_scripted_drive_replays_from_its_input_alone)
{
    recording r = record();
    assert_replays(&r);
    assert_near(test_number_at(test_load_json(r.stats), "ticks"), 210, 0);
}

TEST(a_run_in_a_window_replays_without_one)
{
    recording r = prepare();
    assert_status(RUN("xvfb-run", "-a", "sh", TEST_SOURCE_DIR "/tests/app/press_keys.sh", "space f w", TEST_PROGRAM,
                      "play", r.scene, "--size", "160x90", "--record", r.file, "--stats", r.stats),
                  0);
    assert_contains(test_read(r.file), "\"EnterExit\": 1");
    assert_replays(&r);
}

TEST(a_difference_is_named_by_tick_field_and_entity)
{
    recording r = record();
    write_chaos(&r, "Time.GetTick() < 100 and 9 or 9 + 1e-12");
    test_result result = SPRAWL("play", r.scene, "--headless", "--replay", r.file);
    assert_status(result, 1);
    assert_contains(result.err, "at tick 101, in Transform.Position of \"Kite\"");
    assert_contains(SPRAWL("play", r.scene, "--headless", "--replay", r.file, "--seed", "1").err,
                    "at tick 0, in simulation.Seed");
}

TEST(a_damaged_replay_is_refused_before_it_starts)
{
    recording r = record();
    const char *whole = test_read(r.file);
    size_t header = strcspn(whole, "\n") + 1;
    const char *const cases[][2] = {
        {"", "this is not a replay"},
        {test_read(r.scene), "this is not a replay"},
        {test_format("%.*s", (int)header, whole), "is it cut short?"},
        {test_format("%.*s", (int)header + 20, whole), "bad.replay:2: not valid JSON"},
        {test_format("%.*s{\"fields\": [99999], \"hashes\": [1]}", (int)header, whole), "do not fit"},
        {"{\"format\": \"sprawl replay\", \"version\": 2}", "a newer Sprawl"},
    };
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        test_result result =
            SPRAWL("play", r.scene, "--headless", "--replay", test_write(r.root, "bad.replay", cases[i][0]));
        assert_status(result, 1);
        assert_contains(result.err, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scripted_drive_replays_from_its_input_alone),
        cmocka_unit_test(a_run_in_a_window_replays_without_one),
        cmocka_unit_test(a_difference_is_named_by_tick_field_and_entity),
        cmocka_unit_test(a_damaged_replay_is_refused_before_it_starts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
