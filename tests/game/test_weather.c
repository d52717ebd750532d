#include "physics/play.h"

#include "ecs/query.h"
#include "game/weather/weather.h"
#include "scene/light.h"
#include "scene/sky.h"
#include "support/game.h"

static double height_of(sp_vec3 direction)
{
    return sp_degrees(asin(direction.y));
}

TEST(the_sun_follows_the_hour_the_date_and_the_latitude)
{
    sp_date equinox = {2025, 3, 20};
    sp_date midsummer = {2025, 6, 21};
    assert_vec3_near(sp_heavens_at(equinox, 6, 40).to_sun, 1, 0, 0, 0.01);
    assert_vec3_near(sp_heavens_at(equinox, 18, 40).to_sun, -1, 0, 0, 0.01);
    assert_vec3_near(sp_heavens_at(equinox, 12, 30).to_sun, 0, cos(SP_PI / 6), 0.5, 0.01);
    assert_near(height_of(sp_heavens_at(midsummer, 12, 51.5).to_sun), 90 - 51.5 + 23.44, 0.1);
    assert_near(height_of(sp_heavens_at((sp_date){2025, 12, 21}, 12, 51.5).to_sun), 90 - 51.5 - 23.44, 0.1);
    assert_near(height_of(sp_heavens_at(midsummer, 0, 78).to_sun), 78 + 23.44 - 90, 0.1);
    assert_true(sp_heavens_at(midsummer, 12, -34).to_sun.z < 0);
    assert_vec3_near(sp_quat_rotate(sp_heavens_at(equinox, 3, 30).star_rotation, SP_UP), 0, 0.5, -cos(SP_PI / 6), 1e-9);
}

TEST(the_moon_covers_the_sun_at_an_eclipse_and_is_full_a_fortnight_later)
{
    sp_heavens eclipse = sp_heavens_at((sp_date){2024, 4, 8}, 18.3, 0);
    assert_between(sp_degrees(acos(sp_vec3_dot(eclipse.to_sun, eclipse.to_moon))), 0, 2.5);
    assert_between(sp_heavens_at((sp_date){2024, 4, 23}, 23.8, 0).moon_lit, 0.995, 1);
    assert_true(sp_heavens_at((sp_date){2024, 4, 15}, 18, 40).to_moon.y > 0.9); // A first quarter is high at dusk.
}

static sp_world *start_in(const char *weather, const char *entities)
{
    return test_world_start(test_format("{'weather': {%s}, 'entities': [" GROUND "%s]}", weather, entities));
}

static const sp_weather *weather_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_weather_resource);
}

TEST(the_clock_runs_at_its_speed_and_turns_the_date)
{
    sp_world *world = start_in("'Hour': 23.9, 'Speed': 360, 'Date': {'Year': 2024, 'Month': 2, 'Day': 28}", "");
    idle(world, 120);
    assert_near(sp_weather_get_hour(world), 0.1, 1e-9);
    assert_int_equal(weather_of(world)->date.day, 29);
    sp_world_destroy(world);
    sp_error err;
    assert_null(test_world_try("{'weather': {'Date': {'Month': 2, 'Day': 29}}, 'entities': []}", NULL, &err));
    assert_contains(err.message, "that month has 28");
}

TEST(a_scene_keeps_its_own_sky_until_it_asks_for_weather)
{
    const char *scenes[] = {"", "'weather': {'Enabled': false, 'Hour': 0}, "};
    for (size_t i = 0; i < SP_COUNT(scenes); i++) {
        sp_world *world = test_world_start(
            test_format("{%s'skybox': {'FogDensity': 0.5, 'Exposure': 2}, 'entities': []}", scenes[i]));
        idle(world, 5);
        assert_near(sp_sky_of(world)->fog_density, 0.5, 0);
        assert_true(sp_weather_set_hour(world, -2, NULL));
        assert_near(sp_weather_get_hour(world), 22, 0);
        assert_true(sp_sky_of(world)->fog_density < 0.01 && sp_sky_of(world)->sun_direction.y > 0);
        assert_near(sp_sky_of(world)->exposure, 2, 0);
        sp_world_destroy(world);
    }
}

static double largest_step(const sp_sky *a, const sp_sky *b)
{
    double steps[] = {a->sky_color.b - b->sky_color.b,
                      a->horizon_color.r - b->horizon_color.r,
                      a->sun_color.b - b->sun_color.b,
                      a->sun_intensity - b->sun_intensity,
                      a->cloud_cover - b->cloud_cover,
                      a->rain - b->rain,
                      a->stars - b->stars,
                      (a->ambient_intensity - b->ambient_intensity) / 5,
                      10 * (a->fog_density - b->fog_density)};
    double largest = 0;
    for (size_t i = 0; i < SP_COUNT(steps); i++) {
        largest = fmax(largest, fabs(steps[i]));
    }
    return largest;
}

TEST(left_alone_it_goes_through_every_state_and_never_jumps)
{
    const char *latitudes[] = {"34", "70"};
    for (size_t i = 0; i < SP_COUNT(latitudes); i++) {
        sp_world *world =
            start_in(test_format("'Speed': 1000, 'ChangeHours': 0.6, 'FadeTime': 2, 'Latitude': %s", latitudes[i]), "");
        unsigned seen = 0;
        sp_tick tick = {.dt = SP_TICK_SECONDS};
        for (int step = 0; step < 30000; step++) {
            sp_sky before = *sp_sky_of(world);
            sp_weather_update(world, &tick);
            assert_between(largest_step(&before, sp_sky_of(world)), 0, 0.03);
            seen |= 1U << sp_weather_get(world);
        }
        assert_int_equal(seen, 0xff);
        sp_world_destroy(test_world_load(test_world_text(world, SP_SCENE_SNAPSHOT)));
        sp_world_destroy(world);
    }
}

TEST(scripts_fade_override_and_hear_the_weather)
{
    assert_lua("{'weather': {'ChangeHours': 0}, 'entities': []}",
               "local heard = ''\n"
               "Events.On('WeatherChanged', function(e) heard = heard .. e.Previous .. '>' .. e.State .. ' ' end)\n"
               "Weather.Set('storm', 4) Wait(2)\n"
               "assert(Weather.Get() == 'STORM' and math.abs(Scene.Get('skybox.Rain') - 0.5) < 0.01)\n"
               "Weather.SetOverride('FOG', 0) assert(Scene.Get('skybox').Rain == 0)\n"
               "Weather.Set('RAIN') Wait(1) assert(Weather.Get() == 'FOG')\n"
               "Weather.ClearOverride(1) Wait(1.1) assert(math.abs(Scene.Get('skybox.Rain') - 0.4) < 1e-9)\n"
               "assert(heard == 'SUNNY>STORM STORM>FOG FOG>RAIN ', heard)\n"
               "local ok, why = pcall(Weather.Set, 'SNOW') assert(not ok and why:find('SMOG'), why)\n"
               "Scene.Set('weather', {Hour = 0, Night = {SkyColor = {1, 0, 0}}}) Weather.Set('SUNNY')\n"
               "assert(Scene.Get('skybox.SkyColor')[1] == 1 and Scene.Get('skybox.Stars') == 1)\n"
               "ok, why = pcall(Scene.Set, 'simulation.Tick', 0) assert(not ok and why:find('only be read'), why)\n"
               "ok, why = pcall(Scene.Get, 'sky') assert(not ok and why:find('it has .*skybox'), why)");
}

TEST(only_a_storm_or_a_script_brings_lightning)
{
    assert_lua("{'weather': {'State': 'RAIN', 'ChangeHours': 0}, 'entities': []}",
               "local strikes = 0\n"
               "Events.On('Lightning', function() strikes = strikes + 1 end)\n"
               "Wait(60) assert(strikes == 0)\n"
               "Weather.Strike() WaitTicks(1) assert(strikes == 1 and Scene.Get('skybox.Lightning') == 1)\n"
               "Wait(0.5) assert(Scene.Get('skybox.Lightning') == 0)\n"
               "Weather.Set('STORM') Wait(120) assert(strikes > 7 and strikes < 30, strikes)");
}

static double walked_in(const char *weather)
{
    sp_world *world = start_in(weather, ", {'tag': 'Player', 'ThirdPersonController': {}}");
    hold(world, SP_ACTION_MOVE_Y, 1, 60);
    double start = position_of(world, "Player").z;
    hold(world, SP_ACTION_MOVE_Y, 1, 60);
    double distance = position_of(world, "Player").z - start;
    sp_world_destroy(world);
    return distance;
}

TEST(rain_slows_the_player)
{
    assert_near(walked_in("'State': 'OVERCAST'"), 3.5, 1e-3);
    assert_near(walked_in("'State': 'RAIN'"), 3.5 * 0.85, 1e-3);
    assert_near(walked_in("'State': 'STORM', 'RainSpeedFactor': 0.5"), 1.75, 1e-3);
}

static double stopping_distance_in(const char *weather)
{
    sp_world *world = start_in(weather, ", {'tag': 'Car', 'Transform': {'Position': [0, 0.86, 0]}, 'Vehicle': {}}");
    idle(world, 30);
    test_set(world, "Car", "RigidBody.Velocity", "[0, 0, 27.78]");
    test_set(world, "Car", "DriveIntent", "{'Brake': 1, 'Direct': true}");
    idle(world, 600);
    double distance = position_of(world, "Car").z;
    sp_world_destroy(world);
    return distance;
}

TEST(a_car_takes_longer_to_stop_in_rain_and_longer_still_in_a_storm)
{
    double dry = stopping_distance_in("'State': 'SUNNY'");
    double rain = stopping_distance_in("'State': 'RAIN'");
    double storm = stopping_distance_in("'State': 'STORM'");
    print_message("From 100 km/h: %.1f m dry, %.1f m in rain, %.1f m in a storm\n", dry, rain, storm);
    assert_between(rain / dry, 1.2, 1.6);
    assert_between(storm / rain, 1.08, 1.4);
    assert_near(stopping_distance_in("'State': 'STORM', 'WetGripFactor': 1"), dry, 1e-9);
}

TEST(roads_soak_quickly_and_dry_slowly)
{
    sp_world *world = start_in("'ChangeHours': 0", "");
    assert_true(sp_weather_set(world, SP_WEATHER_STORM, 1, NULL));
    idle(world, 6 * 60);
    assert_near(sp_sky_of(world)->wetness, 0.5, 0.02);
    assert_true(sp_weather_set(world, SP_WEATHER_SUNNY, 0.01, NULL));
    idle(world, 9 * 60);
    assert_near(sp_sky_of(world)->wetness, 0.4, 0.02);
    sp_world_destroy(world);
}

TEST(headlights_come_on_at_dusk_in_a_car_that_is_driven)
{
    sp_world *world = start_in("'Hour': 17, 'Speed': 0", ", {'tag': 'Car', 'Transform': {'Position': [0, 0.86, 0]}, "
                                                         "'Vehicle': {}, 'DriveIntent': {'Parked': false}}");
    idle(world, 300);
    assert_int_equal(sp_count(world, &sp_spot_light_component), 0);
    assert_true(sp_weather_set_hour(world, 19, NULL));
    idle(world, 1);
    assert_near(sp_sky_of(world)->night_lights, 1, 0);
    sp_query q = SP_QUERY(world, &sp_spot_light_component);
    assert_true(sp_query_next(&q));
    sp_pose beam = sp_transform_world_pose(world, q.entity);
    assert_vec3_near(beam.position, 0, 1.1, 2.2, 0.2);
    assert_true(sp_quat_rotate(beam.rotation, (sp_vec3){0, 0, -1}).z > 0.95);
    test_set(world, "Car", "DriveIntent.Parked", "true");
    idle(world, 1);
    assert_int_equal(sp_count(world, &sp_spot_light_component), 0);
    sp_world_destroy(world);
}

TEST(a_coming_storm_lights_the_lamps_only_once_the_sun_has_gone)
{
    assert_lua("{'weather': {'Hour': 15, 'ChangeHours': 0}, 'entities': []}",
               "Weather.Set('STORM', 2)\n"
               "repeat WaitTicks(1) until Scene.Get('skybox.NightLights') > 0\n"
               "assert(Scene.Get('skybox.SunIntensity') < 0.25)\n"
               "Wait(1) assert(Scene.Get('skybox.NightLights') == 1)");
}

TEST(loading_a_dump_in_the_middle_of_a_fade_changes_nothing)
{
    sp_world *world = start_in("'State': 'SUNNY'", "");
    assert_true(sp_weather_set(world, SP_WEATHER_STORM, 10, NULL));
    for (int step = 0; step < 50; step++) {
        idle(world, 7);
        const char *dump = test_world_text(world, SP_SCENE_SNAPSHOT);
        sp_weather_update(world, NULL);
        assert_string_equal(test_world_text(world, SP_SCENE_SNAPSHOT), dump);
    }
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sun_follows_the_hour_the_date_and_the_latitude),
        cmocka_unit_test(the_moon_covers_the_sun_at_an_eclipse_and_is_full_a_fortnight_later),
        cmocka_unit_test(the_clock_runs_at_its_speed_and_turns_the_date),
        cmocka_unit_test(a_scene_keeps_its_own_sky_until_it_asks_for_weather),
        cmocka_unit_test(left_alone_it_goes_through_every_state_and_never_jumps),
        cmocka_unit_test(scripts_fade_override_and_hear_the_weather),
        cmocka_unit_test(only_a_storm_or_a_script_brings_lightning),
        cmocka_unit_test(rain_slows_the_player),
        cmocka_unit_test(a_car_takes_longer_to_stop_in_rain_and_longer_still_in_a_storm),
        cmocka_unit_test(roads_soak_quickly_and_dry_slowly),
        cmocka_unit_test(headlights_come_on_at_dusk_in_a_car_that_is_driven),
        cmocka_unit_test(a_coming_storm_lights_the_lamps_only_once_the_sun_has_gone),
        cmocka_unit_test(loading_a_dump_in_the_middle_of_a_fade_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
