// Whole towns, left to themselves. `./dev soak` runs each for an hour; SPRAWL_SOAK_MINUTES sets the time.
#include "game/vehicle/vehicle.h"
#include "road/network.h"
#include "scene/transform.h"
#include "support/game.h"
#include "support/program.h"
#include "support/traffic.h"

#include <stdlib.h>

static double soak_minutes(void)
{
    const char *minutes = getenv("SPRAWL_SOAK_MINUTES");
    return minutes ? strtod(minutes, NULL) : 0;
}

static sp_game *open_town(const char *option, const char *value)
{
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = test_format("%s/town", test_folder());
    assert_status(SPRAWL("new", desc.path, option, value), 0);
    sp_error err;
    sp_game *game = sp_game_create(&desc, &err);
    assert_ok(game, err);
    sp_weather_set_hour(game->world, 8, NULL);
    return game;
}

static test_watch leave_alone(sp_game *game, double short_seconds)
{
    double seconds = soak_minutes() > 0 ? 60 * soak_minutes() : short_seconds;
    test_watch watch = {.is_loud = true};
    for (int tick = 0; tick < seconds * SP_TICKS_PER_SECOND; tick++) {
        sp_game_step(game);
        test_watch_traffic(&watch, game->world);
    }
    sp_traffic_stats stats = sp_traffic_stats_of(game->world);
    printf("%.0f s: %d cars drove %.0f km past %d lights; longest stand %.0f s, %d cleared, %d crashes, %d detours\n",
           seconds, watch.cars_seen, watch.metres_driven / 1000, watch.lights_passed, watch.longest_stand_seconds,
           (int)stats.cleared, (int)stats.crashes, (int)sp_traffic_flow(game->world)->detours);
    test_watch_deinit(&watch);
    return watch;
}

static void check_calm(sp_game *game)
{
    test_watch watch = leave_alone(game, 35);
    test_watch_check(&watch);
    assert_int_equal(sp_traffic_stats_of(game->world).crashes, 0);
    assert_between(watch.longest_stand_seconds, 0, 90);
    assert_true(watch.metres_driven > 1000 && watch.lights_passed > 0);
    sp_game_destroy(game);
}

TEST(the_generated_city_keeps_the_rules)
{
    check_calm(open_town("--size", soak_minutes() > 0 ? "2000" : "800"));
}

TEST(london_keeps_the_rules)
{
    check_calm(open_town("--osm", test_data("osm/london_borough.osm")));
}

/// The crossroads nearest to the player.
static sp_vec3 find_crossroads(const sp_world *world)
{
    sp_vec3 player = sp_transform_world_position(world, test_entity(world, "Player"));
    sp_vec3 best = {INFINITY, 0, 0};
    SP_EACH (const sp_road_node, node, &sp_roads_graph(world)->nodes) {
        if (node->arms.count == 4 && sp_vec3_distance(node->position, player) < sp_vec3_distance(best, player)) {
            best = node->position;
        }
    }
    return best;
}

static sp_entity add_at(sp_world *world, sp_vec3 position, sp_vec3 rotation, const char *component)
{
    sp_error err;
    sp_entity entity = sp_entity_create(world, component, &err);
    assert_ok(sp_entity_add(world, entity, component, NULL, &err) &&
                  sp_entity_set_position(world, entity, position, &err) &&
                  sp_entity_set_vec3(world, entity, "Transform.Rotation", rotation, &err),
              err);
    return entity;
}

/// The camera looks straight down at it, so no car near it can be cleared away.
TEST(a_wreck_in_a_junction_of_austin_holds_nobody_for_90_seconds)
{
    sp_game *game = open_town("--osm", test_data("osm/austin.osm"));
    sp_world *world = game->world;
    sp_vec3 middle = find_crossroads(world);
    sp_entity wreck = add_at(world, sp_vec3_add(middle, (sp_vec3){0, 1, 0}), (sp_vec3){0, 35, 0}, "Vehicle");
    ((sp_vehicle *)sp_modify(world, wreck, &sp_vehicle_component))->damage = 1;
    add_at(world, sp_vec3_add(middle, (sp_vec3){0, 90, 0}), (sp_vec3){-90, 0, 0}, "Camera");
    test_watch watch = leave_alone(game, 50);
    assert_between(watch.longest_stand_seconds, 0, 90);
    assert_int_equal(watch.overlaps + watch.red_lights + watch.run_over, 0);
    assert_between(sp_vec3_distance(sp_transform_world_position(world, wreck), middle), 0, 1);
    sp_game_destroy(game);
}

int main(int count, char **words)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_generated_city_keeps_the_rules),
        cmocka_unit_test(london_keeps_the_rules),
        cmocka_unit_test(a_wreck_in_a_junction_of_austin_holds_nobody_for_90_seconds),
    };
    if (count > 1) {
        cmocka_set_test_filter(words[1]);
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
