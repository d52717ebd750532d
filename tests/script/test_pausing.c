#include "support/game.h"

#include "canvas/drawing.h"
#include "game/weather/weather.h"

#define FALLING "{'entities': [{'tag': 'Ball', 'RigidBody': {}, 'SphereCollider': {}}]}"
#define HEIGHT "local function height() return select(2, Entity.GetPosition(Entity.FindByTag('Ball'))) end\n"

TEST(a_pause_stops_physics_updates_and_waits_but_not_listeners)
{
    assert_lua(FALLING, HEIGHT "local updates, always, heard = 0, 0, 0\n"
                               "RegisterSystem{name = 'A', onUpdate = function() updates = updates + 1 end}\n"
                               "RegisterSystem{name = 'B', runWhilePaused = true,\n"
                               "    onUpdate = function(dt) always = always + (dt == 0 and 1 or 0) end}\n"
                               "Events.On('Lightning', function() WaitTicks(1) heard = heard + 1 end)\n"
                               "WaitTicks(10)\n"
                               "local y, seconds = height(), Time.GetSeconds()\n"
                               "Time.SetPaused(true) Events.Emit('Lightning') WaitTicks(30)\n"
                               "assert(Time.IsPaused() and height() == y and Time.GetSeconds() == seconds)\n"
                               "assert(updates == 10 and always == 30 and heard == 1)\n"
                               "Time.SetPaused(false) WaitTicks(5)\n"
                               "assert(height() < y and updates == 15 and heard == 1)");
}

TEST(coroutines_sleep_through_a_pause_unless_they_made_it)
{
    const char *root = test_project(NULL);
    test_write(root, TEST_SYSTEMS "stop.lua",
               "local function mark(tag) Entity.Create(tag) end\n"
               "Spawn(function() while true do WaitTicks(1) mark('Loop') end end)\n"
               "Spawn(function() Wait(0.1) mark('Waited') end)\n"
               "Spawn(function() WaitTicks(3) Time.SetPaused(true) WaitTicks(20) Time.SetPaused(false) end)");
    sp_game *game = test_game_start(root);
    assert_string_equal(test_game_run(game, "local function count(tag) return #Entity.FindAllByTag(tag) end\n"
                                            "WaitTicks(22) assert(count('Loop') == 3 and count('Waited') == 0)\n"
                                            "WaitTicks(4) assert(count('Loop') == 6 and count('Waited') == 1)"),
                        "");
    sp_game_destroy(game);
}

TEST(the_scale_multiplies_game_time)
{
    assert_lua(FALLING, HEIGHT "Time.SetScale(0.25) WaitTicks(120)\n"
                               "assert(math.abs(Time.GetSeconds() - 0.5) < 1e-9 and math.abs(height() + 1.23) < 0.05)\n"
                               "local y = height() Time.SetScale(0) WaitTicks(5) assert(height() == y)\n"
                               "assert(not pcall(Time.SetScale, -1) and not pcall(Time.SetScale, 5))");
}

TEST(what_was_drawn_stays_on_show_and_nothing_piles_up)
{
    const char *root = test_project(NULL);
    test_write(root, TEST_SYSTEMS "draw.lua",
               "RegisterSystem{name = 'A', onUpdate = function() Draw.Text(0, 0, 'play') end}\n"
               "RegisterSystem{name = 'B', runWhilePaused = true, onUpdate = function() Draw.Text(0, 0, 'b') end}");
    sp_game *game = test_game_start(root);
    test_game_step(game, 2);
    sp_time_set_paused(game->world, true);
    test_game_step(game, 5);
    const sp_strokes *strokes = sp_drawing_strokes(game->world, SP_PASS_WORLD);
    assert_int_equal(strokes->count, 2);
    assert_string_equal(strokes->items[0].text.text, "play");
    sp_game_destroy(game);
}

static const sp_resource count_resource = {.type = {.size = sizeof(int)}};

static void count_lightning(sp_world *world, const sp_tick *tick)
{
    sp_event_reader reader = sp_events_read(world, &sp_lightning_event, tick->events);
    while (sp_event_next(&reader)) {
        ++*(int *)sp_resource_modify(world, &count_resource);
    }
}

TEST(a_skipped_system_is_shown_its_events_afterwards)
{
    static const sp_system counter = {"counter", count_lightning};
    sp_world *world = test_world_load("{'entities': []}");
    const int *count = sp_resource_modify(world, &count_resource);
    for (int i = 0; i < 6; i++) {
        assert_int_equal(*count, 0);
        sp_time_set_paused(world, i < 5);
        sp_event_emit(world, &sp_lightning_event, NULL);
        sp_schedule_run(world, &counter, 1, (sp_tick){.dt = 1});
    }
    assert_int_equal(*count, 6);
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pause_stops_physics_updates_and_waits_but_not_listeners),
        cmocka_unit_test(coroutines_sleep_through_a_pause_unless_they_made_it),
        cmocka_unit_test(the_scale_multiplies_game_time),
        cmocka_unit_test(what_was_drawn_stays_on_show_and_nothing_piles_up),
        cmocka_unit_test(a_skipped_system_is_shown_its_events_afterwards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
