#include "app/features.h"
#include "physics/flat/obstacles.h"
#include "scene/node.h"
#include "scene/transform.h"
#include "support/game.h"

#define SCENE                                                                                                          \
    "{'entities': [{'tag': 'Map', 'Transform': {'Position': [100, 0, 0], 'Scale': [2, 2, 1]}, 'TileMap': {"            \
    "'Legend': {'#': {'Collision': 'SOLID'}, '=': {'Collision': 'ONE_WAY'}, 'o': {'Collision': 'TRIGGER'}, '*': {}},"  \
    "'Rows': ['o*', '=', '##']}},"                                                                                     \
    "{'id': 1, 'tag': 'Parent', 'Transform': {'Position': [50, 0, 0], 'Scale': [-2, 1, 1]}},"                          \
    "{'parent': 1, 'tag': 'Box', 'Collider2D': {'Size': [10, 20], 'Offset': [5, 0]}}]}"

TEST(overlaps_follow_scale_and_see_a_move_at_once)
{
    assert_lua(SCENE, "local box, parent = Entity.FindByTag('Box'), Entity.FindByTag('Parent')\n"
                      "assert(Physics2D.OverlapPoint(20, 0)[1].Entity == box and #Physics2D.OverlapPoint(40, 0) == 0)\n"
                      "assert(#Physics2D.OverlapPoint(20, 0, parent) == 0)\n"
                      "local keys = ''\n"
                      "for _, hit in ipairs(Physics2D.OverlapBox(0, 0, 200, 65)) do keys = keys .. hit.Key .. ',' end\n"
                      "assert(keys == 'o,=,#,#,,', keys)\n"
                      "assert(#Physics2D.OverlapBox(40, 0, 60, 99) == 0, 'touching is not enough')\n"
                      "Entity.Translate(parent, 0, 500, 0)\n"
                      "assert(#Physics2D.OverlapPoint(20, 0) == 0 and #Physics2D.OverlapPoint(20, 500) == 1)\n"
                      "Entity.Destroy(parent) assert(#Physics2D.OverlapBox(-1e14, -1e14, 2e14, 2e14) == 4)\n"
                      "assert(#Physics2D.OverlapBox(1e300, 0, -1e308, 1) == 0)");
}

TEST(a_ray_stops_at_solids_and_at_one_way_tops)
{
    assert_lua(SCENE, "local hit = Physics2D.Raycast(110, -1000, 110, 1000)\n"
                      "assert(hit.Key == '=' and hit.Y == 32 and hit.NormalY == -1 and hit.Distance == 1032)\n"
                      "assert(not Physics2D.Raycast(110, 63, 110, -100) and not Physics2D.Raycast(110, 0, 110, 31))\n"
                      "hit = Physics2D.Raycast(70, 50, 10, -30)\n"
                      "assert(hit.Entity == Entity.FindByTag('Box') and hit.NormalX == 1 and hit.Column == -1)\n"
                      "assert(hit.X == 40 and hit.Y == 10 and hit.Distance == 50)\n"
                      "assert(not Physics2D.Raycast(30, 10, -50, 10) and not Physics2D.Raycast(0, 0, 0, 0))");
}

TEST(c_has_the_same_queries_and_debug_lines_outline_each_box)
{
    sp_game *game = test_game_start(test_project(SCENE));
    sp_hit_2d hits[2];
    assert_int_equal(sp_physics_2d_overlap_box(game->world, (sp_vec2){0, 0}, (sp_vec2){200, 200}, hits, 2), 5);
    assert_int_equal(hits[1].collision, SP_COLLISION_2D_ONE_WAY);
    assert_int_equal(sp_physics_2d_overlap_point(game->world, (sp_vec2){NAN, 0}, NULL, 0), 0);
    sp_ray_hit_2d hit;
    assert_true(sp_physics_2d_raycast(game->world, (sp_vec2){0, 70}, (sp_vec2){500, 70}, SP_NO_ENTITY, &hit));
    assert_near(hit.point.x, 100, 1e-9);

    assert_string_equal(test_game_run(game, "Entity.Add(Entity.Create(), 'Camera2D')"), "");
    sp_debug_lines lines = {0};
    sp_features_debug_lines(game->world, &lines);
    assert_int_equal(lines.count, 5 * 4);
    sp_array_deinit(&lines);
    sp_game_destroy(game);
}

static sp_rect random_box(sp_random *random)
{
    return (sp_rect){sp_random_range(random, -3000, 3000), sp_random_range(random, -3000, 3000),
                     pow(10, sp_random_range(random, 0, 3.3)), pow(10, sp_random_range(random, 0, 2))};
}

TEST(the_grid_finds_what_a_search_of_every_box_does)
{
    enum {
        COUNT = 2000
    };
    sp_game *game = test_game_start(test_project(NULL));
    sp_world *world = game->world;
    sp_random random = sp_random_stream(1, "boxes");
    static sp_entity entities[COUNT];
    static sp_rect boxes[COUNT];
    size_t total = 0;
    for (int round = 0; round < 200; round++) {
        for (int i = 0; i < COUNT; i++) {
            if (round > 0 && sp_random_unit(&random) > 0.02) {
                continue;
            }
            if (round == 0 || sp_random_unit(&random) < 0.3) {
                sp_world_delete_entity(world, entities[i]);
                entities[i] = sp_node_spawn(world, NULL);
            }
            boxes[i] = random_box(&random);
            sp_add(world, entities[i], &sp_collider_2d_component,
                   &(sp_collider_2d){.size = {boxes[i].width, boxes[i].height}});
            sp_transform_set_world_position(world, entities[i], (sp_vec3){boxes[i].x, boxes[i].y, 0});
        }
        sp_rect area = random_box(&random);
        size_t expected = 0;
        for (int i = 0; i < COUNT; i++) {
            expected += sp_boxes_overlap(area, boxes[i]);
        }
        assert_int_equal(
            sp_physics_2d_overlap_box(world, (sp_vec2){area.x, area.y}, (sp_vec2){area.width, area.height}, NULL, 0),
            expected);
        total += expected;
    }
    assert_true(total > 100);
    sp_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlaps_follow_scale_and_see_a_move_at_once),
        cmocka_unit_test(a_ray_stops_at_solids_and_at_one_way_tops),
        cmocka_unit_test(c_has_the_same_queries_and_debug_lines_outline_each_box),
        cmocka_unit_test(the_grid_finds_what_a_search_of_every_box_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
