#include "support/cells.h"

#include "physics/body.h"
#include "scene/mesh.h"
#include "scene/placement.h"
#include "scene/transform.h"
#include "scene/world_assets.h"

#define STATUE(more)                                                                                                   \
    "{'entities': [{'tag': 'Eye', 'Camera': {}, 'Transform': {'Position': [0, 5, 125]}},"                              \
    "{'id': 1, 'tag': 'Statue', 'Transform': {'Position': [0, 5, 125]}, " more " 'Streaming': {"                       \
    "'MeshHigh': 'builtin:torus', 'MeshLow': 'builtin:pyramid', 'StreamNearDist': 20, 'StreamFarDist': 80}},"          \
    "{'tag': 'Hat', 'parent': 1, 'Mesh': {}}]}"

static sp_stream_level level_of(const sp_game *game)
{
    return sp_streaming_level(game->world, test_entity(game->world, "Statue"));
}

static bool shows(const sp_game *game, const char *path)
{
    const sp_mesh *mesh = sp_get(game->world, test_entity(game->world, "Statue"), &sp_mesh_component);
    return sp_mesh_model_id(game->world, mesh) == sp_assets_request_model(sp_world_assets(game->world), path);
}

static bool is_hidden(const sp_game *game, const char *tag)
{
    return ((const sp_placement *)sp_get(game->world, test_entity(game->world, tag), &sp_placement_component))->hidden;
}

TEST(each_level_has_its_mesh_and_the_scene_stays_as_authored)
{
    sp_game *game = test_game_start(test_project(STATUE("'Mesh': {'FilePath': 'builtin:sphere'},")));
    const char *authored = test_world_text(game->world, SP_SCENE_AUTHORED);
    assert_true(shows(game, "builtin:torus"));
    test_fly(game, 30);
    assert_int_equal(level_of(game), SP_STREAM_MEDIUM);
    assert_true(shows(game, "builtin:sphere"));
    test_fly(game, 60);
    assert_string_equal(test_get(game->world, "Statue", "Streaming.Level"), "\"LOW\"");
    assert_true(shows(game, "builtin:pyramid"));
    assert_false(is_hidden(game, "Hat"));
    test_fly(game, 95);
    assert_int_equal(level_of(game), SP_STREAM_CULLED);
    assert_true(is_hidden(game, "Statue") && is_hidden(game, "Hat"));
    assert_string_equal(strstr(test_world_text(game->world, SP_SCENE_AUTHORED), "Statue"), strstr(authored, "Statue"));
    sp_error err;
    assert_ok(sp_entity_remove(game->world, test_entity(game->world, "Statue"), "Streaming", &err), err);
    sp_game_step(game);
    assert_true(shows(game, "builtin:sphere"));
    assert_false(is_hidden(game, "Hat"));
    sp_game_destroy(game);
}

TEST(with_no_mesh_of_its_own_the_medium_level_is_the_high_one)
{
    sp_game *game = test_game_start(test_project(STATUE("")));
    test_fly(game, 30);
    assert_true(shows(game, "builtin:torus"));
    test_set(game->world, "Statue", "Streaming.MeshMedium", "'builtin:plane'");
    test_game_step(game, 45);
    assert_true(shows(game, "builtin:plane"));
    test_set(game->world, "Statue", "Streaming.StreamMidDist", "25");
    test_game_step(game, 45);
    assert_true(shows(game, "builtin:pyramid"));
    sp_game_destroy(game);
}

static void count_request(sp_world *world, sp_entity entity, const char *path, sp_stream_level level, void *user)
{
    assert_string_equal(sp_node_tag(world, entity), "Statue");
    assert_string_equal(path, "builtin:pyramid");
    assert_int_equal(level, SP_STREAM_LOW);
    ++*(int *)user;
}

TEST(a_mesh_is_requested_once_and_the_old_one_shows_meanwhile)
{
    sp_game *game = test_game_start(test_project(STATUE("")));
    int requests = 0;
    sp_streaming_on_mesh_request(game->world, count_request, &requests);
    test_jump(game, 56);
    test_game_step(game, 10);
    assert_int_equal(requests, 1);
    assert_true(shows(game, "builtin:torus"));
    test_game_step(game, 40);
    for (int i = 0; i < 100; i++) { // To and fro across the boundary, which is at 50 m.
        test_jump(game, i % 20 < 10 ? 51 : 56);
        assert_true(shows(game, "builtin:pyramid"));
    }
    assert_int_equal(requests, 1);
    sp_game_destroy(game);
}

TEST(a_level_does_not_flicker_at_its_boundary)
{
    sp_game *game = test_game_start(test_project(STATUE("")));
    for (int i = 0; i < 100; i++) {
        test_jump(game, i % 20 < 10 ? 19.5 : 21.5);
        assert_int_equal(level_of(game), SP_STREAM_HIGH);
    }
    sp_game_destroy(game);
}

TEST(levels_are_chosen_once_an_interval)
{
    sp_game *game = test_game_start(test_project(STATUE("")));
    ((sp_stream_settings *)sp_resource_modify(game->world, &sp_stream_settings_resource))->interval = 1;
    test_jump(game, 95);
    test_game_step(game, 30);
    assert_int_equal(level_of(game), SP_STREAM_HIGH);
    test_game_step(game, 30);
    assert_int_equal(level_of(game), SP_STREAM_CULLED);
    sp_game_destroy(game);
}

TEST(a_culled_body_stops_only_if_asked_to)
{
    sp_game *game = test_game_start(test_project(STATUE("'RigidBody': {}, 'BoxCollider': {},")));
    sp_entity statue = test_entity(game->world, "Statue");
    test_jump(game, 500);
    double height = sp_transform_world_position(game->world, statue).y;
    test_game_step(game, 30);
    assert_near(sp_transform_world_position(game->world, statue).y, height, 0);
    test_set(game->world, "Statue", "Streaming.DisablePhysicsWhenCulled", "false");
    test_game_step(game, 30);
    assert_true(sp_transform_world_position(game->world, statue).y < height - 1);
    sp_game_destroy(game);
}

TEST(lua_hears_of_requests)
{
    assert_lua(STATUE(""), "local path; Events.On('MeshRequested', function(e) path = e.Path end)\n"
                           "Entity.SetPosition(Entity.FindByTag('Eye'), 60, 5, 125); Wait(0.5)\n"
                           "assert(path == 'builtin:pyramid')");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_has_its_mesh_and_the_scene_stays_as_authored),
        cmocka_unit_test(with_no_mesh_of_its_own_the_medium_level_is_the_high_one),
        cmocka_unit_test(a_mesh_is_requested_once_and_the_old_one_shows_meanwhile),
        cmocka_unit_test(a_level_does_not_flicker_at_its_boundary),
        cmocka_unit_test(levels_are_chosen_once_an_interval),
        cmocka_unit_test(a_culled_body_stops_only_if_asked_to),
        cmocka_unit_test(lua_hears_of_requests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
