#include "support/sound.h"

#include "app/replay/state_hash.h"
#include "game/sound/emitter.h"
#include "physics/events.h"

#define GROUND(more)                                                                                                   \
    "{'tag': 'Ground', 'Transform': {'Position': [0, -1.5, 0]}, 'BoxCollider': {'Size': [900, 0.5, 900]}" more "}"
#define WALKER(more) "{'tag': 'Walker', 'Transform': {'Position': [0, -1, -4]}, 'GtaCharacter': {}" more "}"
#define CAR(more) "{'tag': 'Car', 'Transform': {'Position': [0, 0, -6]}, 'Vehicle': {" more "}}"
#define QUIET "'audio': {'Background': 'NONE'}"

static void run(sp_game *game, const char *lua)
{
    assert_string_equal(test_game_run(game, lua), "");
}

/// The files of the one-shots in the next ticks, each followed by a space.
static const char *one_shots(sp_game *game, int ticks, double *loudest)
{
    const char *files = "";
    for (int i = 0; i < ticks; i++) {
        uint64_t first = sp_events_next_number(game->world);
        test_game_step(game, 1);
        sp_one_shots shots = {0};
        sp_sound_list_one_shots(game->world, (sp_event_span){first, UINT64_MAX}, &shots);
        SP_EACH (const sp_one_shot, shot, &shots) {
            files = test_format("%s%s ", files, shot->file);
            if (loudest) {
                *loudest = fmax(*loudest, shot->volume);
            }
        }
        sp_array_deinit(&shots);
    }
    return files;
}

/// Zeroed if nothing plays that file.
static sp_emitter emitter(const sp_game *game, const char *file)
{
    sp_emitters emitters = {0};
    sp_listener listener = {.position = sp_position_heard(game->world, sp_node_find_tag(game->world, "Car"), 1)};
    sp_sound_list_emitters(game->world, &listener, 1, &emitters);
    sp_emitter found = {0};
    SP_EACH (const sp_emitter, one, &emitters) {
        found = strcmp(one->file, file) == 0 ? *one : found;
    }
    sp_array_deinit(&emitters);
    return found;
}

static void check_step_times(sp_game *game, double interval)
{
    test_record(game, 0.5);
    double times[8];
    size_t count = test_onsets(test_record(game, 4 * interval), 0.1, times, SP_COUNT(times));
    assert_between(count, 4, 5);
    for (size_t i = 2; i < count; i++) {
        assert_near(times[i] - times[i - 1], interval, 0.018);
    }
}

TEST(steps_keep_their_intervals_and_stop_with_the_feet)
{
    sp_game *game =
        test_sound_game(GROUND("") ", " WALKER(", 'StepSound': {'StepInterval': 0.6, 'RunStepInterval': 0.35}"), QUIET);
    assert_true(test_peak(test_record(game, 1)) < 1e-6);
    test_set(game->world, "Walker", "MoveIntent.Direction", "[1, 0, 0]");
    check_step_times(game, 0.6);
    test_set(game->world, "Walker", "MoveIntent.Direction", "[-1, 0, 0]");
    test_set(game->world, "Walker", "MoveIntent.Pace", "'RUN'");
    test_record(game, 0.5);
    check_step_times(game, 0.35);
    test_set(game->world, "Walker", "MoveIntent.Direction", "[0, 0, 0]");
    assert_true(test_peak(test_excerpt(test_record(game, 2), 1, 2)) < 1e-6);
    sp_game_destroy(game);
}

TEST(steps_fall_with_the_clips_feet_and_vary_within_bounds)
{
    assert_lua("{'entities': [" GROUND("") ", " WALKER(", 'MoveIntent': {'Direction': [1, 0, 0]}") "]}",
               "Wait(1) local feet, steps, least, most = 0, 0, 1, 0\n"
               "Events.On('AnimationEvent', function() feet = feet + 1 end)\n"
               "Events.On('SoundPlayed', function(e)\n"
               "  steps, least, most = steps + 1, math.min(least, e.Volume), math.max(most, e.Volume) end)\n"
               "Wait(6) assert(steps == feet and steps > 10, steps .. ' ' .. feet)\n"
               "assert(least >= 0.4 and most <= 0.6 and most - least > 0.1)");
}

TEST(steps_suit_the_ground)
{
    sp_game *game = test_sound_game(GROUND(", 'Surface': {}") ", " WALKER(""), QUIET);
    test_set(game->world, "Walker", "MoveIntent.Direction", "[1, 0, 0]");
    const char *const materials[] = {"grass", "gravel", "wood", "metal", "concrete"};
    for (size_t i = 0; i < SP_COUNT(materials); i++) {
        test_set(game->world, "Ground", "Surface.Material", test_format("'%s'", materials[i]));
        const char *heard = one_shots(game, 90, NULL);
        for (int variant = 1; variant <= 3; variant++) {
            assert_contains(heard, test_format("builtin:step_%s_%d", materials[i], variant));
        }
    }
    run(game, "Weather.Set('STORM')");
    assert_contains(one_shots(game, 90, NULL), "step_water");
    test_set(game->world, "Walker", "StepSound.AudioFile", "'tone.wav'");
    assert_contains(one_shots(game, 60, NULL), "tone.wav");
    assert_string_equal(test_log(), "");
    sp_game_destroy(game);
}

TEST(an_engine_runs_while_driven_and_follows_the_revs_and_the_load)
{
    sp_game *game = test_sound_game(GROUND("") ", " CAR(""), QUIET);
    assert_true(test_peak(test_excerpt(test_record(game, 2), 1.5, 2)) < 1e-3);
    test_set(game->world, "Car", "Vehicle.UseKeyboardInput", "true");
    double idle = test_level(test_record(game, 0.5));
    assert_between(idle, 0.01, 0.1);
    sp_game_set_action(game, "Throttle", 1, NULL);
    assert_true(test_level(test_record(game, 1.5)) > 1.5 * idle);
    test_game_step(game, 45);
    sp_emitter pulling = emitter(game, "builtin:engine_car_high");
    assert_near(pulling.pitch * 4500 / atof(test_get(game->world, "Car", "Vehicle.Rpm")), 1, 0.04);
    sp_game_set_action(game, "Throttle", 0, NULL);
    test_game_step(game, 1);
    assert_between(emitter(game, "builtin:engine_car_high").volume, 0.01, 0.8 * pulling.volume);
    assert_true(emitter(game, "builtin:skid").volume == 0);
    sp_game_set_action(game, "Handbrake", 1, NULL);
    test_game_step(game, 10);
    assert_true(emitter(game, "builtin:skid").volume > 0.2);
    sp_game_destroy(game);
}

TEST(each_kind_of_vehicle_has_its_engine)
{
    const char *const kinds[][2] = {{"compact", "small"}, {"sports", "sports"}, {"van", "diesel"}, {"bus", "diesel"}};
    for (size_t i = 0; i < SP_COUNT(kinds); i++) {
        sp_game *game = test_sound_game(
            test_format(GROUND("") ", " CAR("'UseKeyboardInput': true, 'Handling': 'builtin:%s'"), kinds[i][0]), QUIET);
        assert_true(test_level(test_record(game, 0.3)) > 0.01);
        assert_true(emitter(game, test_format("builtin:engine_%s_low", kinds[i][1])).volume > 0);
        assert_string_equal(test_log(), "");
        sp_game_destroy(game);
    }
}

TEST(the_horn_sounds_while_held_and_the_siren_with_its_lights)
{
    sp_game *game = test_sound_game(GROUND("") ", " CAR("'UseKeyboardInput': true"), QUIET);
    double idle = test_level(test_excerpt(test_record(game, 2), 1.5, 2));
    sp_game_set_action(game, "Horn", 1, NULL);
    assert_true(test_level(test_record(game, 1)) > 2 * idle);
    sp_game_set_action(game, "Horn", 0, NULL);
    assert_near(test_level(test_excerpt(test_record(game, 0.6), 0.1, 0.6)), idle, idle / 4);
    test_set(game->world, "Car", "VehicleSound.Engine", "'NONE'");
    test_set(game->world, "Car", "Vehicle.SirenLights", "true");
    assert_between(test_hertz(test_excerpt(test_record(game, 1), 0.5, 1)), 600, 1500);
    test_set(game->world, "Car", "VehicleSound.Siren", "false");
    assert_true(test_peak(test_excerpt(test_record(game, 0.5), 0.3, 0.5)) < 1e-3);
    sp_game_destroy(game);
}

static double loudness_of_drop(double height)
{
    sp_game *game =
        test_sound_game(test_format(GROUND("") ", {'Transform': {'Position': [0, %g, -3]}, 'RigidBody': {'Mass': 15}, "
                                               "'BoxCollider': {}, 'Surface': {'Material': 'WOOD'}}",
                                    height - 0.5),
                        "");
    double loudest = 0;
    assert_contains(one_shots(game, 90, &loudest), "builtin:impact_wood");
    assert_string_equal(one_shots(game, 60, NULL), "");
    sp_game_destroy(game);
    return loudest;
}

TEST(a_harder_impact_is_louder)
{
    assert_true(loudness_of_drop(4) > 1.5 * loudness_of_drop(0.2));
}

TEST(explosions_splashes_and_doors_sound_unless_the_scene_says_not)
{
    const char *entities =
        GROUND("") ", " CAR("") ", {'Transform': {'Position': [90, 0, 0]}, 'BuoyancyVolume': {}}, "
                                "{'Transform': {'Position': [90, 7, 0]}, 'RigidBody': {}, 'SphereCollider': {}}, "
                                "{'Transform': {'Position': [-90, 0, 0]}, 'ExplosionForce': {'Detonate': true}}, "
                                "{'Transform': {'Position': [2, -1, -6]}, 'ThirdPersonController': {}}";
    for (int automatic = 0; automatic < 2; automatic++) {
        sp_game *game = test_sound_game(entities, automatic ? "" : "'audio': {'Automatic': false}");
        sp_entity_add(game->world, test_entity(game->world, "Car"), "VehicleInteraction", NULL, NULL);
        sp_game_set_action(game, "EnterExit", 1, NULL);
        const char *heard = one_shots(game, 120, NULL);
        assert_int_equal(strstr(heard, "builtin:explosion") != NULL, automatic);
        assert_int_equal(strstr(heard, "builtin:splash") != NULL, automatic);
        assert_int_equal(strstr(heard, "builtin:door") != NULL, automatic);
        sp_game_destroy(game);
    }
}

TEST(thunder_comes_as_late_as_its_distance_says)
{
    sp_game *game = test_sound_game("", "");
    run(game, "Events.Emit('Lightning', {Distance = 686})");
    double start = 0;
    assert_int_equal(test_onsets(test_record(game, 3), 0.1, &start, 1), 1);
    assert_near(start, 2, 0.05);
    sp_game_destroy(game);
}

TEST(the_background_follows_the_clock_and_the_rain)
{
    sp_game *game = test_sound_game(GROUND("") ", " WALKER(""), "'weather': {'State': 'SUNNY', 'Hour': 12}");
    double dry = test_level(test_record(game, 1));
    assert_between(dry, 0.005, 0.05);
    assert_true(emitter(game, "builtin:city_day").volume > 0 && emitter(game, "builtin:city_night").volume == 0);
    run(game, "Weather.SetHour(1)");
    assert_true(emitter(game, "builtin:city_day").volume == 0 && emitter(game, "builtin:city_night").volume > 0);
    run(game, "Weather.Set('RAIN')");
    assert_true(test_level(test_record(game, 1)) > dry);
    assert_true(emitter(game, "builtin:rain").volume > 0.2);
    sp_game_destroy(game);
}

#define TWO_SOURCES                                                                                                    \
    "{'tag': 'Once', 'AudioSource': {'AudioFile': 'tone.wav', 'Pitch': 0.5}}, "                                        \
    "{'tag': 'Loop', 'AudioSource': {'AudioFile': 'builtin:siren', 'Loop': true}}"

TEST(a_source_finishes_on_the_tick_that_its_length_says)
{
    sp_game *game = test_sound_game(TWO_SOURCES, "");
    run(game, "local finished = {} Events.On('AudioFinished', function(e) finished[#finished + 1] = e.Entity end)\n"
              "WaitTicks(119) assert(#finished == 0) WaitTicks(1) assert(#finished == 1)\n"
              "assert(not Entity.Get(finished[1], 'AudioSource').Playing) WaitTicks(300) assert(#finished == 1)\n"
              "Audio.Play(finished[1]) WaitTicks(60) Audio.Stop(finished[1]) WaitTicks(120) assert(#finished == 1)");
    sp_game_destroy(game);
}

TEST(neither_a_device_nor_a_dump_changes_the_world)
{
    sp_game *heard = test_sound_game(TWO_SOURCES, "'audio': {'Music': 'builtin:tune'}");
    sp_game *silent = test_game_start(heard->project->root);
    test_record(heard, 1);
    test_game_step(silent, 60);
    assert_int_equal(sp_state_hash(heard->world), sp_state_hash(silent->world));
    assert_true(sp_game_dump(silent, test_format("%s/scene.json", silent->project->root), NULL));
    sp_game *resumed = test_game_start(silent->project->root);
    test_record(heard, 1.5);
    test_game_step(resumed, 90);
    assert_int_equal(sp_state_hash(heard->world), sp_state_hash(resumed->world));
    sp_game_destroy(resumed);
    sp_game_destroy(silent);
    sp_game_destroy(heard);
}

TEST(wrong_calls_say_what_is_wrong)
{
    assert_contains(test_lua(NULL, "Audio.Play(Entity.Create('Mute'))"), "\"Mute\" has no AudioSource");
    assert_contains(test_lua(NULL, "Audio.SetVolume('Noise', 1)"), "use SFX, MUSIC, VOICE, AMBIANCE or MASTER");
    assert_contains(test_lua(NULL, "Audio.SetVolume('SFX', 50)"), "from 0 to 1");
    assert_contains(test_lua(NULL, "Audio.PlaySound('')"), "is empty");
    assert_contains(test_lua(NULL, "Audio.PlaySound('builtin:coin', {Pich = 2})"), "Pitch");
    assert_contains(test_lua(NULL, "Audio.PlaySound('builtin:coin', 'loud')"), "options");
    assert_contains(test_lua(NULL, "Audio.PlayMusic('builtin:tune', -1)"), "from 0 to 60");
}

TEST(volume_variance_bounds_how_steps_differ)
{
    assert_lua(
        "{'entities': [" GROUND("") ", " WALKER(
            ", 'MoveIntent': {'Direction': [1, 0, 0]}, 'StepSound': {'StepInterval': 0.1}") "]}",
        "local sound, least, most = Entity.Get(Entity.FindByTag('Walker'), 'StepSound'), 1, 0\n"
        "Events.On('SoundPlayed', function(e) least, most = math.min(least, e.Volume), math.max(most, e.Volume) end)\n"
        "sound.VolumeVariance = 0 Wait(1) assert(least == 0.5 and most == 0.5)\n"
        "sound.VolumeVariance = 0.4 Wait(3) assert(least >= 0.1 and least < 0.3 and most > 0.7 and most <= 0.9)\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_keep_their_intervals_and_stop_with_the_feet),
        cmocka_unit_test(steps_fall_with_the_clips_feet_and_vary_within_bounds),
        cmocka_unit_test(steps_suit_the_ground),
        cmocka_unit_test(an_engine_runs_while_driven_and_follows_the_revs_and_the_load),
        cmocka_unit_test(each_kind_of_vehicle_has_its_engine),
        cmocka_unit_test(the_horn_sounds_while_held_and_the_siren_with_its_lights),
        cmocka_unit_test(a_harder_impact_is_louder),
        cmocka_unit_test(explosions_splashes_and_doors_sound_unless_the_scene_says_not),
        cmocka_unit_test(thunder_comes_as_late_as_its_distance_says),
        cmocka_unit_test(the_background_follows_the_clock_and_the_rain),
        cmocka_unit_test(a_source_finishes_on_the_tick_that_its_length_says),
        cmocka_unit_test(neither_a_device_nor_a_dump_changes_the_world),
        cmocka_unit_test(wrong_calls_say_what_is_wrong),
        cmocka_unit_test(volume_variance_bounds_how_steps_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
