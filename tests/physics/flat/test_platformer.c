#include "core/path.h"
#include "support/game.h"

/// The floor's top is at y = 80. The body is 10 x 14, and its position is the middle of its feet.
#define SCENE(more)                                                                                                    \
    "{'entities': [{'tag': 'Map', 'TileMap': {'Legend': {'#': {'Collision': 'SOLID'}, '?': {'Collision': 'SOLID'},"    \
    "'=': {'Collision': 'ONE_WAY'}, 'o': {'Collision': 'TRIGGER'}}, 'Rows': ["                                         \
    "'', '', '        #?#', '     =              #', '              oo    #', '#####################']}},"             \
    "{'tag': 'It', 'Transform': {'Position': [24, 80, 0]}, 'Collider2D': {'Size': [10, 14], 'Offset': [-5, -14]},"     \
    "'PlatformerBody': {'Gravity': 1000, 'JumpHeight': 45, 'HopHeight': 10, 'RunSpeed': 120}}" more "]}"

#define PLATFORM(x, y, collision)                                                                                      \
    ", {'tag': 'Platform', 'Transform': {'Position': [" #x "," #y ", 0]},"                                             \
    "'Collider2D': {'Size': [40, 8], 'Collision': '" collision "'}}"

#define START                                                                                                          \
    "local it, platform = Entity.FindByTag('It'), Entity.FindByTag('Platform')\n"                                      \
    "local body = Entity.Get(it, 'PlatformerBody')\n"                                                                  \
    "local function x() return (Entity.GetPosition(it)) end\n"                                                         \
    "local function y() return (select(2, Entity.GetPosition(it))) end\n"                                              \
    "local function near(a, b) assert(math.abs(a - b) < 1e-6, a .. ' is not ' .. b) end\n"                             \
    "local function put(x, y) Entity.SetPosition(it, x, y, 0) body.Velocity = {0, 0} WaitTicks(1) end\n"               \
    "local function shove(x, y, n) for _ = 1, n do Entity.Translate(platform, x, y, 0) WaitTicks(1) end end\n"         \
    "local function log(name) local all = {} Events.On(name, function(e) all[#all + 1] = e end) return all end\n"      \
    "WaitTicks(1)\n"

TEST(a_jump_follows_its_parabola_and_a_tap_only_hops)
{
    assert_lua(SCENE(""), START "local jumps, hits = log('PlatformerJumped'), log('PlatformerHit')\n"
                                "body.Jump = true\n"
                                "for tick = 1, 36 do\n"
                                "  WaitTicks(1) local t = tick / 60 near(y(), 80 - 300 * t + 500 * t * t)\n"
                                "end\n"
                                "WaitTicks(20) assert(body.OnGround and #jumps == 1 and #hits == 1)\n"
                                "assert(hits[1].Side == 'FLOOR' and math.abs(hits[1].Speed - 300) < 17)\n"
                                "body.Jump = false WaitTicks(1) body.Jump = true WaitTicks(1) body.Jump = false\n"
                                "local from, top = y(), 80\n"
                                "for _ = 1, 30 do WaitTicks(1) top = math.min(top, y()) end\n"
                                "assert(math.abs(from - top - 10) < 0.05, from - top)");
}

TEST(it_crosses_seams_at_full_speed_and_stops_flush_with_a_wall)
{
    assert_lua(SCENE(""), START "local hits = log('PlatformerHit')\n"
                                "body.Acceleration = 1e9 body.Move.x = 1\n"
                                "for tick = 1, 140 do WaitTicks(1) near(x(), 24 + 2 * tick) assert(body.OnGround) end\n"
                                "WaitTicks(30) near(x(), 315)\n"
                                "assert(body.Wall == 1 and #hits == 1 and hits[1].Side == 'RIGHT')\n"
                                "assert(hits[1].Column == 20 and hits[1].Row == 4)");
}

TEST(nothing_tunnels_however_fast)
{
    assert_lua(SCENE(""), START "body.Velocity.x = 1e6 WaitTicks(1) near(x(), 315)\n"
                                "body.MaxFallSpeed = 1e6 put(88, -9000) body.Velocity.y = 1e6 WaitTicks(1)\n"
                                "near(y(), 48)");
}

TEST(a_fall_has_a_top_speed)
{
    assert_lua(SCENE(""), START "put(-100, 0) WaitTicks(60) local from = y() WaitTicks(60) near(y() - from, 400)");
}

TEST(a_late_or_early_press_jumps_only_within_its_time)
{
    assert_lua(SCENE(""), START "local jumps = log('PlatformerJumped')\n"
                                "local function tap() body.Jump = true WaitTicks(1) body.Jump = false end\n"
                                "put(-50, 80) WaitTicks(5) tap() assert(#jumps == 1)\n"
                                "WaitTicks(1) tap() assert(#jumps == 1, 'twice in the air') WaitTicks(20)\n"
                                "put(24, 80) put(-50, 80) WaitTicks(6) tap() assert(#jumps == 1) WaitTicks(20)\n"
                                "put(24, 76) tap() WaitTicks(40) assert(#jumps == 2)\n"
                                "put(-50, 0) WaitTicks(10)\n"
                                "put(24, 50) tap() WaitTicks(40) assert(#jumps == 2)");
}

TEST(the_player_jumps_up_through_a_one_way_tile_and_drops_back)
{
    assert_lua(SCENE(""), START "local jumps = log('PlatformerJumped')\n"
                                "body.PlayerControlled = true put(88, 80)\n"
                                "Input.Set('Jump', 1) WaitTicks(50) near(y(), 48)\n"
                                "Input.Set('MoveY', -1) WaitTicks(5) near(y(), 48)\n"
                                "Input.Set('Jump', 0) WaitTicks(1) Input.Set('Jump', 1) WaitTicks(40)\n"
                                "near(y(), 80) assert(#jumps == 1)");
}

TEST(a_bump_names_the_cell_that_is_most_overhead)
{
    assert_lua(SCENE(""), START "local hits = log('PlatformerHit')\n"
                                "put(146, 80) body.Jump = true\n"
                                "assert(WaitUntil(function() return body.OnCeiling end, 1)) near(y(), 62)\n"
                                "assert(hits[1].Side == 'CEILING' and hits[1].Key == '?' and hits[1].Column == 9)");
}

TEST(it_rides_a_platform_every_way_and_one_that_rises_picks_it_up)
{
    assert_lua(SCENE(PLATFORM(-200, 50, "ONE_WAY")),
               START "put(-190, 50) assert(body.Ground == platform)\n"
                     "shove(-3, 0, 10) near(x(), -220)\n"
                     "shove(1, 9, 10) near(x(), -210) near(y(), 140) assert(body.OnGround)\n"
                     "shove(0, -20, 5) near(y(), 40)\n"
                     "put(-210, 10) shove(0, -50, 1) near(y(), -10) assert(body.OnGround)\n"
                     "shove(1000, 0, 1) near(x(), -210)");
}

TEST(a_solid_pushes_it_and_crushes_it_against_a_wall)
{
    assert_lua(SCENE(PLATFORM(200, 68, "SOLID")), START "put(250, 80) shove(60, 0, 1) near(x(), 305)\n"
                                                        "shove(1, 0, 10) near(x(), 315) assert(not body.Crushed)\n"
                                                        "shove(9, 0, 1) near(x(), 315)\n"
                                                        "Entity.Get(platform, 'Collider2D').Size = {40, 12}\n"
                                                        "WaitTicks(1) assert(body.Crushed)");
}

TEST(a_body_put_a_little_inside_the_floor_comes_out_on_top)
{
    assert_lua(SCENE(""), START "put(32, 84) near(y(), 80) near(x(), 32)");
}

#define OTHER(collision)                                                                                               \
    ", {'tag': 'Other', 'Transform': {'Position': [60, 60, 0]}, 'Collider2D': {'Collision': '" collision "'},"         \
    "'PlatformerBody': {}}"

TEST(a_trigger_body_stands_on_the_ground_and_passes_through_others)
{
    assert_lua(SCENE(OTHER("TRIGGER")),
               START "local other, entered = Entity.FindByTag('Other'), log('TriggerEnter2D')\n"
                     "Entity.Get(other, 'PlatformerBody').Move.x = -0.25 WaitTicks(125)\n"
                     "local otherX, otherY = Entity.GetPosition(other)\n"
                     "near(otherY, 64) near(x(), 24) assert(otherX < 8)\n"
                     "assert(#entered == 1 and entered[1].Trigger == other and entered[1].Column == -1)");
    assert_lua(SCENE(OTHER("SOLID")), START "body.Move.x = 1 WaitTicks(60) near(x(), 55)\n"
                                            "body.Move.x = 0 put(68, 64)\n"
                                            "local other = Entity.FindByTag('Other')\n"
                                            "Entity.Get(other, 'PlatformerBody').Move.x = 1 WaitTicks(20)\n"
                                            "assert(x() > 90) near(x(), Entity.GetPosition(other) + 8)");
}

TEST(with_no_gravity_it_is_steered_both_ways_at_one_speed)
{
    assert_lua(SCENE(""), START "body.Gravity = 0 body.PlayerControlled = true put(-500, 0)\n"
                                "Input.Set('MoveX', 1) Input.Set('MoveY', 1) Input.Set('Jump', 1) WaitTicks(30)\n"
                                "near(body.Velocity.x, 120 / 2 ^ 0.5) near(body.Velocity.y, -120 / 2 ^ 0.5)");
}

TEST(each_trigger_tile_is_entered_and_left_once)
{
    assert_lua(SCENE(""), START "local entered, left = log('TriggerEnter2D'), log('TriggerExit2D')\n"
                                "put(232, 80) WaitTicks(5) assert(#entered == 1 and #left == 0)\n"
                                "assert(entered[1].Key == 'o' and entered[1].Column == 14 and entered[1].Other == it)\n"
                                "put(240, 80) assert(#entered == 2 and #left == 0)\n"
                                "TileMap.Set(entered[1].Trigger, 14, 4, ' ') WaitTicks(1)\n"
                                "assert(#left == 1 and left[1].Column == 14 and left[1].Key == 'o')\n"
                                "Entity.Destroy(it) WaitTicks(1) assert(#left == 2 and left[2].Other == it)");
}

TEST(a_trigger_that_is_crossed_within_a_tick_is_entered_and_left)
{
    assert_lua(SCENE(PLATFORM(-120, 500, "TRIGGER")),
               START "local entered, left = log('TriggerEnter2D'), log('TriggerExit2D')\n"
                     "body.Velocity.x = 1e6 WaitTicks(2) near(x(), 315)\n"
                     "assert(#entered == 2 and #left == 2 and entered[2].Column == 15 and #body.Triggers == 0)\n"
                     "put(-100, 0) assert(#entered == 2, 'being put somewhere crosses nothing')\n"
                     "body.MaxFallSpeed = 1e6 body.Velocity.y = 6e4 WaitTicks(2)\n"
                     "assert(#entered == 3 and #left == 3 and entered[3].Trigger == platform)");
}

TEST(a_dump_plays_on_inside_a_trigger_and_on_a_platform)
{
    const char *root = test_project(SCENE(PLATFORM(220, 70, "SOLID")));
    sp_game *game = test_game_start(root);
    assert_string_equal(test_game_run(game, START "put(232, 70) assert(#body.Triggers == 1)"), "");
    char *path = sp_path_join(root, "scene.json");
    assert_true(sp_game_dump(game, path, NULL));
    free(path);
    sp_game_destroy(game);

    game = test_game_start(root);
    assert_string_equal(test_game_run(game, "local seen = ''\n"
                                            "Events.On('TriggerEnter2D', function() seen = seen .. 'in' end)\n"
                                            "Events.On('TriggerExit2D', function() seen = seen .. 'out' end)\n"
                                            "Entity.Translate(Entity.FindByTag('Platform'), -2, 0, 0)\n" START
                                            "near(x(), 230) assert(seen == '', seen)\n"
                                            "shove(-20, 0, 1) assert(seen == 'out', seen)"),
                        "");
    sp_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_follows_its_parabola_and_a_tap_only_hops),
        cmocka_unit_test(it_crosses_seams_at_full_speed_and_stops_flush_with_a_wall),
        cmocka_unit_test(nothing_tunnels_however_fast),
        cmocka_unit_test(a_fall_has_a_top_speed),
        cmocka_unit_test(a_late_or_early_press_jumps_only_within_its_time),
        cmocka_unit_test(the_player_jumps_up_through_a_one_way_tile_and_drops_back),
        cmocka_unit_test(a_bump_names_the_cell_that_is_most_overhead),
        cmocka_unit_test(it_rides_a_platform_every_way_and_one_that_rises_picks_it_up),
        cmocka_unit_test(a_solid_pushes_it_and_crushes_it_against_a_wall),
        cmocka_unit_test(a_body_put_a_little_inside_the_floor_comes_out_on_top),
        cmocka_unit_test(a_trigger_body_stands_on_the_ground_and_passes_through_others),
        cmocka_unit_test(with_no_gravity_it_is_steered_both_ways_at_one_speed),
        cmocka_unit_test(each_trigger_tile_is_entered_and_left_once),
        cmocka_unit_test(a_trigger_that_is_crossed_within_a_tick_is_entered_and_left),
        cmocka_unit_test(a_dump_plays_on_inside_a_trigger_and_on_a_platform),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
