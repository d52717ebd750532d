// The public calls of sprawl/entity.h.
#include "support/world.h"

#include <sprawl/entity.h>

static const char *take(char *text)
{
    const char *kept = test_format("%s", text ? text : "(null)");
    free(text);
    return kept;
}

TEST(fields_are_read_and_written_by_path_in_each_type)
{
    sp_world *world = test_world_load("{'entities': []}");
    sp_error err;
    sp_entity box = sp_entity_create(world, "Box", &err);
    assert_ok(sp_entity_add(world, box, "Mesh", "{\"Roughness\": 0.25}", &err) &&
                  sp_entity_set_bool(world, box, "Mesh.CastShadows", false, &err) &&
                  sp_entity_set_text(world, box, "Mesh.Texture", "art\\brick.png", &err) &&
                  sp_entity_set_vec3(world, box, "Transform.Scale", (sp_vec3){1, 2, 3}, &err) &&
                  sp_entity_set_json(world, box, "Mesh.Color", "[1, 0, 0]", &err),
              err);
    double roughness = 0;
    bool casts = true;
    sp_vec3 scale = {0};
    assert_ok(sp_entity_get_number(world, box, "Mesh.Roughness", &roughness, &err) &&
                  sp_entity_get_bool(world, box, "Mesh.CastShadows", &casts, &err) &&
                  sp_entity_get_vec3(world, box, "Transform.Scale", &scale, &err),
              err);
    assert_true(roughness == 0.25 && !casts && scale.z == 3);
    assert_string_equal(take(sp_entity_get_text(world, box, "Mesh.Texture", NULL)), "art/brick.png");
    assert_string_equal(take(sp_entity_get_json(world, box, "Mesh.Color", NULL)), "[1, 0, 0, 1]");

    assert_false(sp_entity_get_number(world, box, "Mesh.Texture", &roughness, &err));
    assert_contains(err.message, "it must be a number");
    sp_entity_destroy(world, box);
    assert_false(sp_entity_set_number(world, box, "Mesh.Roughness", 1, NULL));
    assert_false(sp_entity_set_position(world, box, scale, NULL));
    sp_world_destroy(world);
}

TEST(a_query_counts_all_and_fills_what_fits)
{
    sp_world *world = test_world_load(
        "{'entities': [{'Mesh': {}}, {'tag': 'A', 'Mesh': {}, 'Camera': {}}, {'Mesh': {}, 'Camera': {}}]}");
    sp_entity first;
    size_t count = 0;
    assert_true(sp_entity_query(world, (const char *[]){"Camera", "Mesh", NULL}, &first, 1, &count, NULL));
    assert_int_equal(count, 2);
    assert_string_equal(sp_entity_get_tag(world, first), "A");
    assert_false(sp_entity_query(world, (const char *[]){"Nothing", NULL}, NULL, 0, &count, NULL));
    sp_world_destroy(world);
}

TEST(the_tag_index_agrees_with_a_search_under_random_changes)
{
    static const char *const tags[] = {"a", "b", "c"};
    sp_world *world = test_world_load("{'entities': []}");
    sp_entity entities[30] = {0};
    sp_random random = {1};
    for (int step = 0; step < 3000; step++) {
        sp_entity *entity = &entities[sp_random_below(&random, SP_COUNT(entities))];
        const char *tag = tags[sp_random_below(&random, SP_COUNT(tags))];
        if (sp_random_below(&random, 2) || !sp_entity_set_tag(world, *entity, tag, NULL)) {
            sp_entity_destroy(world, *entity);
            *entity = sp_entity_create(world, tag, NULL);
        }
        sp_entities all = {0};
        sp_entities tagged = {0};
        sp_node_list(world, &all);
        sp_node_list_tagged(world, "a", &tagged);
        size_t found = 0;
        SP_EACH (sp_entity, other, &all) {
            if (strcmp(sp_node_tag(world, *other), "a") == 0) {
                assert_true(found < tagged.count && sp_entity_equal(tagged.items[found++], *other));
            }
        }
        assert_int_equal(found, tagged.count);
        sp_array_deinit(&all);
        sp_array_deinit(&tagged);
    }
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_are_read_and_written_by_path_in_each_type),
        cmocka_unit_test(a_query_counts_all_and_fills_what_fits),
        cmocka_unit_test(the_tag_index_agrees_with_a_search_under_random_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
