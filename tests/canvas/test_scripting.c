#include "canvas/drawing.h"
#include "support/game.h"

#define WALKER                                                                                                         \
    "{'entities': [{'tag': 'It', 'Sprite': {'columns': 8, 'animation': 'walk', 'animations': {"                        \
    "'walk': {'frames': [4, 5, 6], 'fps': 30}, 'die': {'frames': [1, 2], 'fps': 60, 'loop': false}}}}]}"

TEST(an_animation_loops_or_ends_and_starts_again_when_another_is_named)
{
    assert_lua(WALKER,
               "local sprite, seen, ended = Entity.Get(Entity.FindByTag('It'), 'Sprite'), '', 0\n"
               "Events.On('SpriteFinished', function(e) ended = ended + #e.Animation end)\n"
               "local function watch(ticks) for _ = 1, ticks do WaitTicks(1) seen = seen .. sprite.frame end end\n"
               "assert(sprite.frame == 4)\n"
               "watch(7) sprite.speed = 0 watch(2) sprite.speed = 1\n"
               "sprite.animation = 'die' watch(5)\n"
               "assert(seen == '45566444412222', seen)\n"
               "assert(sprite.finished and ended == 3)");
    assert_contains(test_lua(WALKER, "Entity.Get(Entity.FindByTag('It'), 'Sprite').animation = 'run'"),
                    "\"run\" is not among its animations");
}

TEST(a_lua_system_draws_in_either_pass_for_one_tick)
{
    const char *root = test_project(NULL);
    test_write(root, TEST_SYSTEMS "Painter.lua",
               "RegisterSystem{name = 'Painter', onUpdate = function()\n"
               "  Draw.Rect(10, 20, -4, 5, {1, 0, 0})\n"
               "  Draw.Polygon(0, 0, 9, 6, {filled = false, angle = 90, color = {r = 0, g = 1, b = 0}})\n"
               "  Draw.Line(1, 2, 4, 6) Draw.Circle(0, 0, 3, {})\n"
               "  DrawScreen.Text(1, 2, 'Score ' .. Time.GetTick(), {fontsize = 30})\n"
               "  DrawScreen.Sprite(0, 0, 'a.png', {r = 1, g = 1, b = 1, a = 0.5})\n"
               "end}");
    sp_game *game = test_game_start(root);
    test_game_step(game, 3);
    assert_string_equal(test_log(), "");
    const sp_strokes *world = sp_drawing_strokes(game->world, SP_PASS_WORLD);
    const sp_strokes *screen = sp_drawing_strokes(game->world, SP_PASS_SCREEN);
    assert_int_equal(world->count, 4);
    assert_vec3_near(
        ((sp_vec3){world->items[0].position.x, world->items[0].shape.width, world->items[0].shape.color.g}), 6, 4, 0,
        0);
    assert_vec3_near(((sp_vec3){world->items[1].shape.sides, world->items[1].shape.filled, world->items[1].angle}), 6,
                     0, SP_PI / 2, 1e-9);
    assert_near(sp_vec2_length(world->items[2].shape.end_offset), 5, 0);
    assert_int_equal(screen->count, 2);
    assert_string_equal(screen->items[0].text.text, "Score 2");
    assert_near(screen->items[1].picture.tint.a, 0.5, 0);
    sp_game_destroy(game);
}

TEST(a_bad_style_is_an_error_that_names_it)
{
    assert_contains(test_lua(NULL, "Draw.Rect(0, 0, 1, 1, {colour = {1, 0, 0}})"), "did you mean color?");
    assert_contains(test_lua(NULL, "Draw.Circle(0, 0, 1, {255, 0, 0})"), "from 0 to 1");
    assert_contains(test_lua(NULL, "Draw.Text(0, 0, 'a', {angle = 'up'})"), "angle must be a number");
    assert_contains(test_lua(NULL, "Draw.Sprite(0, 0, '../a.png')"), "a path inside the project");
}

TEST(a_tile_map_is_read_and_changed_by_cell)
{
    const char *scene = "{'entities': [{'tag': 'Map', 'Transform': {'Position': [100, 0, 0], 'Scale': [2, 2, 1]},"
                        " 'TileMap': {'Legend': {'##': {}}, 'Rows': ['..##']}}]}";
    assert_lua(scene,
               "local map = Entity.FindByTag('Map')\n"
               "assert(TileMap.Get(map, TileMap.CellAt(map, 132, 31)) == '##')\n"
               "assert(TileMap.CellAt(map, 99, 0) == -1 and TileMap.Get(map, -1, 9) == '')\n"
               "TileMap.Set(map, 3, 2, '##') TileMap.Set(map, 1, 0, 'ab')\n"
               "local rows, across, down = Entity.Get(map, 'TileMap').Rows, TileMap.GetSize(map)\n"
               "assert(rows[1] == '..ab' and rows[2] == '' and rows[3] == '      ##' and across == 4 and down == 3)");
    assert_contains(test_lua(scene, "TileMap.Set(Entity.FindByTag('Map'), 0, 0, '#')"), "all as long");
    assert_contains(test_lua(scene, "TileMap.Set(Entity.FindByTag('Map'), -1, 0, '##')"), "from 0 to");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_animation_loops_or_ends_and_starts_again_when_another_is_named),
        cmocka_unit_test(a_lua_system_draws_in_either_pass_for_one_tick),
        cmocka_unit_test(a_bad_style_is_an_error_that_names_it),
        cmocka_unit_test(a_tile_map_is_read_and_changed_by_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
