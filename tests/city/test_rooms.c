#include "app/features.h"
#include "city/rooms.h"
#include "scene/scene_file.h"
#include "support/game.h"
#include "support/program.h"

/// A player before a safe house's door, and two shops further along.
static const char *make_street(void)
{
    const char *root = test_project(NULL);
    sp_registry registry = {0};
    sp_features_register(&registry);
    sp_error err;
    sp_builder builder = {.world = sp_world_create(&registry), .err = &err};
    sp_build_part(&builder, SP_NO_ENTITY, (sp_fixture){"Ground", {0, -1, 0}, {99, 1, 99}, .solid = true});
    sp_entity player = sp_build_group(&builder, SP_NO_ENTITY, "Player", (sp_vec3){0, 0, 1}, 0);
    sp_build_component(&builder, player, "ThirdPersonController");
    for (int i = 0; i < 3; i++) {
        sp_entity door = sp_build_group(&builder, SP_NO_ENTITY, "Entrance", (sp_vec3){10.0 * i, 0, 0}, 0);
        (i == 0 ? sp_city_add_safe_house : sp_city_add_shop)(&builder, door, root);
    }
    assert_ok(!builder.failed, err);
    assert_ok(sp_scene_save(builder.world, SP_SCENE_AUTHORED, test_format("%s/scene.json", root), &err), err);
    sp_arena_deinit(&builder.arena);
    sp_world_destroy(builder.world);
    sp_registry_deinit(&registry);
    return root;
}

TEST(the_rooms_pass_the_check_and_are_the_same_each_time)
{
    const char *root = make_street();
    assert_contains(SPRAWL("check", test_format("%s/scene.json", root)).out, "0 errors, 0 warnings");
    assert_string_equal(test_read(test_format("%s/scenes/interiors/shop_2.json", root)),
                        test_read(test_format("%s/scenes/interiors/shop_2.json", make_street())));
}

TEST(the_player_can_walk_into_each_room_and_out_again)
{
    sp_game *game = test_game_start(make_street());
    assert_string_equal(
        test_game_run(
            game, "local player = Entity.FindByTag('Player')\n"
                  "local function press() Input.Set('Interact', 1) WaitTicks(1) Input.Set('Interact', 0) Wait(1) end\n"
                  "for i, name in ipairs{'Safe house', 'Shop', 'Shop 2'} do\n"
                  "  Entity.SetPosition(player, 10 * i - 10, 0, 1) WaitTicks(2) press()\n"
                  "  assert(Interior.GetCurrent() == name, name)\n"
                  "  Input.Set('MoveY', -1) Wait(1.5) Input.Set('MoveY', 0) press()\n"
                  "  local x, y, z = Entity.GetPosition(player)\n"
                  "  assert(not Interior.GetCurrent() and math.abs(x - 10 * i + 10) + math.abs(y) < 0.1 and z > 2)\n"
                  "end"),
        "");
    assert_string_equal(test_log(), "");
    sp_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rooms_pass_the_check_and_are_the_same_each_time),
        cmocka_unit_test(the_player_can_walk_into_each_room_and_out_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
