#include "support/test.h"

#include "physics/play.h"
#include "platform/devices.h"
#include "platform/pacer.h"

#include <SDL.h>

typedef struct rig {
    sp_input_map map;
    sp_devices *devices;
} rig;

static void rig_init(rig *r)
{
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    sp_input_map_init(&r->map);
    r->devices = sp_devices_create(&(sp_devices_desc){.map = &r->map, .dead_zone = 0.2, .mouse_scale = 0.5});
    sp_devices_capture_mouse(r->devices, true);
}

static void rig_deinit(rig *r)
{
    sp_devices_destroy(r->devices);
    sp_input_map_deinit(&r->map);
}

static void key(SDL_Scancode code, bool down)
{
    SDL_Event event = {.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .state = down, .keysym.scancode = code}};
    SDL_PushEvent(&event);
}

static void move_mouse(int x, int y)
{
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y, .xrel = x, .yrel = y}});
}

static double next(rig *r, sp_action action)
{
    sp_devices_poll(r->devices);
    return sp_devices_take(r->devices, 1).actions[action];
}

TEST(keys_drive_their_actions_and_opposites_cancel)
{
    rig r;
    rig_init(&r);
    key(SDL_SCANCODE_A, true);
    key(SDL_SCANCODE_LEFT, true);
    assert_near(next(&r, SP_ACTION_MOVE_X), -1, 0);
    assert_near(next(&r, SP_ACTION_STEER), -1, 0);
    key(SDL_SCANCODE_LEFT, false);
    key(SDL_SCANCODE_D, true);
    assert_near(next(&r, SP_ACTION_MOVE_X), 0, 0);
    rig_deinit(&r);
}

TEST(taps_between_two_ticks_are_all_seen)
{
    rig r;
    rig_init(&r);
    for (int i = 0; i < 4; i++) {
        key(SDL_SCANCODE_F, i % 2 == 0);
    }
    const double expected[] = {1, 0, 1, 0, 0};
    for (size_t i = 0; i < SP_COUNT(expected); i++) {
        assert_near(next(&r, SP_ACTION_ENTER_EXIT), expected[i], 0);
    }
    rig_deinit(&r);
}

TEST(a_project_can_rebind_actions_and_add_its_own)
{
    rig r;
    rig_init(&r);
    assert_true(sp_input_map_bind(&r.map, "jump", (const char *[]){"j"}, 1, NULL));
    assert_true(sp_input_map_bind(&r.map, "Wave", (const char *[]){"-mouse.middle"}, 1, NULL));
    key(SDL_SCANCODE_SPACE, true);
    assert_near(next(&r, SP_ACTION_JUMP), 0, 0);
    key(SDL_SCANCODE_J, true);
    assert_near(next(&r, SP_ACTION_JUMP), 1, 0);
    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .state = 1, .button = SDL_BUTTON_MIDDLE}});
    assert_near(next(&r, SP_BUILTIN_ACTION_COUNT), -1, 0);
    rig_deinit(&r);
}

TEST(mouse_movement_is_shared_among_a_frames_ticks_until_it_is_freed)
{
    rig r;
    rig_init(&r);
    move_mouse(999, 999); // The jump that comes with the capture.
    move_mouse(40, -8);
    sp_devices_poll(r.devices);
    for (int due = 2; due > 0; due--) {
        sp_input input = sp_devices_take(r.devices, due);
        assert_near(input.look_px.x, 10, 0);
        assert_near(input.look_px.y, 2, 0);
    }
    sp_devices_capture_mouse(r.devices, false);
    move_mouse(5, 5);
    move_mouse(5, 5);
    sp_devices_poll(r.devices);
    sp_input freed = sp_devices_take(r.devices, 1);
    assert_near(freed.look_px.x, 0, 0);
    assert_near(freed.pointer_px.x, 5, 0);
    rig_deinit(&r);
}

static void set_axis(SDL_Joystick *pad, SDL_GameControllerAxis axis, double position)
{
    SDL_JoystickSetVirtualAxis(pad, axis, (Sint16)(position * SDL_JOYSTICK_AXIS_MAX));
}

TEST(a_gamepad_is_analogue_and_lets_go_when_unplugged)
{
    rig r;
    rig_init(&r);
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(index);
    set_axis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -1); // A joystick's trigger spans -1..1.
    assert_near(next(&r, SP_ACTION_THROTTLE), 0, 0);

    set_axis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -0.5);
    set_axis(pad, SDL_CONTROLLER_AXIS_LEFTY, -0.15);
    assert_near(next(&r, SP_ACTION_THROTTLE), 0.25, 0.01);
    assert_near(next(&r, SP_ACTION_MOVE_Y), 0, 0);
    set_axis(pad, SDL_CONTROLLER_AXIS_LEFTY, -0.6);
    assert_near(next(&r, SP_ACTION_MOVE_Y), 0.5, 0.01);

    set_axis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    assert_near(next(&r, SP_ACTION_JUMP), 1, 0);
    SDL_JoystickDetachVirtual(index);
    assert_near(next(&r, SP_ACTION_THROTTLE), 0, 0);
    assert_near(next(&r, SP_ACTION_JUMP), 0, 0);
    SDL_JoystickClose(pad);
    rig_deinit(&r);
}

TEST(drawn_time_advances_evenly_at_any_frame_rate)
{
    const double rates[] = {30, 60, 75, 144};
    for (size_t i = 0; i < SP_COUNT(rates); i++) {
        sp_pacer pacer = {.tick_seconds = 1.0 / 60};
        int ticks = 0;
        for (int frame = 1; frame <= 500; frame++) {
            ticks += sp_pacer_advance(&pacer, 1 / rates[i]);
            assert_near((ticks + sp_pacer_alpha(&pacer)) / 60, frame / rates[i], 1e-9);
        }
        assert_between(sp_pacer_advance(&pacer, 3600), 14, 16);
    }
}

static void play(rig *r, sp_world *world, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        sp_devices_poll(r->devices);
        sp_input input = sp_devices_take(r->devices, 1);
        test_world_step(world, &input, 1);
    }
}

static void tap(rig *r, sp_world *world, SDL_Joystick *pad, SDL_GameControllerButton button)
{
    for (int down = 1; down >= 0; down--) {
        SDL_JoystickSetVirtualButton(pad, button, (Uint8)down);
        play(r, world, 2);
    }
}

TEST(a_gamepad_that_is_plugged_in_during_play_walks_looks_and_drives)
{
    rig r;
    rig_init(&r);
    sp_world *world = start_on_ground("{'tag': 'Player', 'ThirdPersonController': {}},"
                                      "{'tag': 'Car', 'Transform': {'Position': [4, 1, 4]}, 'VehicleInteraction': {}}");
    play(&r, world, 10);
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(index);
    set_axis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, -1);
    set_axis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -1);
    set_axis(pad, SDL_CONTROLLER_AXIS_LEFTY, -0.6);
    play(&r, world, 30);
    assert_near(number_of(world, "Player", "GtaCharacter.Velocity[2]"), 3.5 / 2, 0.01);
    set_axis(pad, SDL_CONTROLLER_AXIS_LEFTY, -1);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, 1);
    play(&r, world, 30);
    assert_near(number_of(world, "Player", "GtaCharacter.Velocity[2]"), 6, 0.01);
    set_axis(pad, SDL_CONTROLLER_AXIS_LEFTY, 0);
    set_axis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 1);
    play(&r, world, 30);
    assert_near(number_of(world, "Player", "ThirdPersonController.CameraYaw"), -90, 0.1);

    set_axis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 0);
    tap(&r, world, pad, SDL_CONTROLLER_BUTTON_Y);
    set_axis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0);
    set_axis(pad, SDL_CONTROLLER_AXIS_LEFTX, 0.4);
    play(&r, world, 180);
    assert_near(number_of(world, "Car", "DriveIntent.Throttle"), 0.5, 0.01);
    assert_near(number_of(world, "Car", "DriveIntent.Steer"), 0.25, 0.01);
    assert_true(position_of(world, "Car").x < 3);
    SDL_JoystickDetachVirtual(index);
    play(&r, world, 2);
    assert_near(number_of(world, "Car", "DriveIntent.Throttle"), 0, 0);
    assert_near(number_of(world, "Car", "DriveIntent.Steer"), 0, 0);
    SDL_JoystickClose(pad);
    sp_world_destroy(world);
    rig_deinit(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_drive_their_actions_and_opposites_cancel),
        cmocka_unit_test(taps_between_two_ticks_are_all_seen),
        cmocka_unit_test(a_project_can_rebind_actions_and_add_its_own),
        cmocka_unit_test(mouse_movement_is_shared_among_a_frames_ticks_until_it_is_freed),
        cmocka_unit_test(a_gamepad_is_analogue_and_lets_go_when_unplugged),
        cmocka_unit_test(drawn_time_advances_evenly_at_any_frame_rate),
        cmocka_unit_test(a_gamepad_that_is_plugged_in_during_play_walks_looks_and_drives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
