#include "city/cities.h"

#include "city/district.h"
#include "core/file.h"
#include "ecs/query.h"
#include "physics/physics.h"
#include "scene/transform.h"
#include "support/game.h"
#include "support/program.h"

static const char *make(const char *seed)
{
    const char *root = test_format("%s/city", test_folder());
    test_result result = SPRAWL("new", root, "--seed", seed, "--size", "800");
    assert_status(result, 0);
    assert_contains(result.err, "%  Laying streets\n");
    return root;
}

TEST(the_same_seed_gives_the_same_files_and_another_gives_others)
{
    const char *first = make("7");
    assert_status(RUN("diff", "-r", first, make("7")), 0);
    assert_status(RUN("cmp", "-s", test_format("%s/scenes/main.json", first),
                      test_format("%s/scenes/main.json", make("18446744073709551615"))),
                  1);
    test_result checked = SPRAWL("check", first);
    assert_status(checked, 0);
    assert_contains(checked.out, "0 errors, 0 warnings");
}

TEST(a_city_of_the_usual_size_has_every_kind_of_district_and_building)
{
    test_city city = test_city_make((sp_city_desc){1, SP_USUAL_CITY});
    unsigned kinds = 0;
    unsigned styles = 0;
    sp_bounds built = SP_BOUNDS_EMPTY;
    for (sp_query q = SP_QUERY(city.world, &sp_district_component); sp_query_next(&q);) {
        kinds |= 1U << ((const sp_district *)q.items[0])->kind;
        assert_true(sp_entity_equal(sp_node_find_tag(city.world, sp_node_tag(city.world, q.entity)), q.entity));
    }
    for (sp_query q = SP_QUERY(city.world, &sp_building_component); sp_query_next(&q);) {
        sp_vec3 position = sp_transform_world_position(city.world, q.entity);
        styles |= 1U << ((const sp_building *)q.items[0])->style;
        built = sp_bounds_join(built, (sp_bounds){position, position});
    }
    assert_int_equal(kinds, (2U << SP_DISTRICT_BEACH) - 1);
    assert_int_equal(styles, (2U << SP_STYLE_WAREHOUSE) - 1);
    assert_between(built.max.x - built.min.x, 1900, 2300);
    assert_between(built.max.y - built.min.y, 15, 60);
    assert_between(sp_count(city.world, &sp_building_component), 2000, 5000);
    int bridges = 0;
    SP_EACH (const sp_road_edge, edge, &sp_roads_graph(city.world)->edges) {
        bridges += edge->profile.is_bridge;
    }
    assert_between(bridges, 2, 3);
    const sp_district *start =
        sp_get(city.world,
               sp_district_at(city.world, sp_transform_world_position(city.world, test_entity(city.world, "Player"))),
               &sp_district_component);
    assert_present(start);
    assert_int_equal(start->kind, SP_DISTRICT_DOWNTOWN);
    test_city_close(&city);
}

TEST(everything_comes_to_rest_where_it_starts_and_both_doors_can_be_used)
{
    const char *root = make("2");
    test_write(root, "tests/rest.lua",
               "local function at(e) return Math.Vec3(Entity.GetPosition(e)) end\n"
               "local player, starts = Entity.FindByTag('Player'), {}\n"
               "for _, e in ipairs(Entity.Query('RigidBody')) do starts[e] = at(e) end\n"
               "starts[player] = at(player)\n"
               "Wait(3)\n"
               "for e, start in pairs(starts) do assert(Math.Distance(at(e), start) < 0.06, Entity.GetTag(e)) end\n"
               "for _, tag in ipairs({'Shop door', 'Safe house door'}) do\n"
               "  local door = Entity.FindByTag(tag)\n"
               "  local out = at(door) + Entity.GetForward(door) * 1.2\n"
               "  Entity.SetPosition(player, out.x, out.y + 0.2, out.z) Wait(1)\n"
               "  assert(Math.Distance(at(player), out) < 0.4, tag .. ' has no ground before it')\n"
               "end");
    assert_status(SPRAWL("test", root, "--only", "rest"), 0);
}

TEST(a_size_out_of_range_is_bad_usage)
{
    assert_status(SPRAWL("new", test_format("%s/city", test_folder()), "--size", "100"), 2);
    assert_status(SPRAWL("new", test_format("%s/city", test_folder()), "--template", "empty", "--osm", "a.osm"), 2);
    assert_status(SPRAWL("new", test_format("%s/city", test_folder()), "--size", "900", "--osm", "a.osm"), 2);
}

TEST(a_folder_that_cannot_be_made_is_named)
{
    const char *root = test_folder();
    test_write(root, "assets", "a file in the way");
    sp_world *world = sp_world_create(test_registry());
    sp_error err;
    assert_false(sp_city_build(world, &(sp_city_desc){1, SP_SMALLEST_CITY}, root, &err));
    assert_contains(err.message, "assets");
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_seed_gives_the_same_files_and_another_gives_others),
        cmocka_unit_test(a_city_of_the_usual_size_has_every_kind_of_district_and_building),
        cmocka_unit_test(everything_comes_to_rest_where_it_starts_and_both_doors_can_be_used),
        cmocka_unit_test(a_size_out_of_range_is_bad_usage),
        cmocka_unit_test(a_folder_that_cannot_be_made_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
