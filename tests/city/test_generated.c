#include "city/cities.h"

/// SPRAWL_TEST_CITY_SIZE=2000 tries cities of the usual size, which takes much longer.
TEST(on_twenty_seeds_lanes_lead_on_sidewalks_join_and_roads_are_whole_and_clear)
{
    const char *size = getenv("SPRAWL_TEST_CITY_SIZE");
    for (uint64_t seed = 1; seed <= 20; seed++) {
        test_city city = test_city_make((sp_city_desc){seed, size ? (int)strtol(size, NULL, 10) : SP_SMALLEST_CITY});
        test_lanes lanes = test_measure_lanes(city.world);
        assert_true(lanes.waypoints > 300);
        assert_int_equal(lanes.in_main_network, lanes.waypoints);
        assert_near(test_share_of_sidewalks_joined(city.world), 1, 1e-9);
        assert_between(test_most_road_built_on(city.world), 0, 0.25); // A corner may touch the back of a sidewalk.
        test_check_roads_are_whole(city.world, test_format("seed %d", (int)seed));
        test_city_close(&city);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_twenty_seeds_lanes_lead_on_sidewalks_join_and_roads_are_whole_and_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
