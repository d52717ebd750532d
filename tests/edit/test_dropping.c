#include "support/document.h"

#include "scene/transform.h"

#define CUBE "'Mesh': {'FilePath': 'builtin:cube'}"
#define TABLE "{'id': 1, " CUBE ", 'Transform': {'Position': [0, 1, 0], 'Scale': [4, 2, 4]}}"
#define TILES                                                                                                          \
    "{'id': 1, 'TileMap': {'Rows': ['   ', ' o ', ' = ', '## '], 'Legend': {'#': {'Collision': 'SOLID'},"              \
    "'=': {'Collision': 'ONE_WAY'}, 'o': {'Collision': 'TRIGGER'}}}}"

static sp_document *document;

static int close_document(__attribute__((unused)) void **state)
{
    sp_document_close(document);
    document = NULL;
    return 0;
}

static void open_with(const char *entities)
{
    document = test_document(test_format("{'entities': [%s]}", entities));
}

static void drop(const char *ids)
{
    test_do(document, "entity.drop", test_format("{'entities': [%s]}", ids));
}

static sp_vec3 position_of(sp_id id)
{
    return sp_transform_world_position(document->world, sp_node_find(document->world, id));
}

TEST(things_land_on_what_is_below_them_or_else_at_zero_in_one_step)
{
    open_with(TABLE ", {'id': 2, " CUBE ", 'Transform': {'Position': [1, 9, 1], 'Rotation': [0, 0, 45]}},"
                    "{'id': 3, " CUBE ", 'Transform': {'Position': [7, -9, 0]}},"
                    "{'id': 4, " CUBE ", 'Transform': {'Position': [-1, 1.8, -1]}},"
                    "{'id': 5, " CUBE ", 'Hidden': {}, 'Transform': {'Position': [1, 5, 1]}}");
    const char *before = test_document_text(document);
    drop("2, 3, 4");
    assert_vec3_near(position_of(2), 1, 2 + sqrt(0.5), 1, 1e-4);
    assert_vec3_near(position_of(3), 7, 0.5, 0, 0);
    assert_vec3_near(position_of(4), -1, 2.5, -1, 0);
    test_do(document, "edit.undo", NULL);
    assert_string_equal(test_document_text(document), before);
}

TEST(a_column_becomes_a_stack_in_its_own_order)
{
    open_with("{'id': 1, " CUBE ", 'Transform': {'Position': [0, 9, 0]}},"
              "{'id': 2, " CUBE ", 'Transform': {'Position': [0, 3, 0]}},"
              "{'id': 3, " CUBE ", 'Transform': {'Position': [0, 6, 0]}}");
    drop("1, 2, 3");
    assert_near(position_of(2).y, 0.5, 0);
    assert_near(position_of(3).y, 1.5, 0);
    assert_near(position_of(1).y, 2.5, 0);
}

TEST(a_group_falls_as_one_and_not_on_itself)
{
    open_with(TABLE ", {'id': 2, 'Transform': {'Position': [0, 9, 0], 'Scale': [2, 2, 2]}},"
                    "{'id': 3, 'parent': 2, " CUBE ", 'Transform': {'Position': [0, -1, 0]}},"
                    "{'id': 4, 'parent': 2, " CUBE "}");
    drop("2, 4");
    assert_near(position_of(3).y, 3, 0);
    assert_near(position_of(4).y, 5, 0);
}

TEST(what_has_no_height_stays_where_it_has_landed)
{
    open_with(TABLE ", {'id': 2, 'PointLight': {}, 'Transform': {'Position': [1, 9, 1]}},"
                    "{'id': 3, 'Mesh': {'FilePath': 'builtin:plane'}, 'Transform': {'Position': [-1, 9, -1]}}");
    drop("2, 3");
    drop("2, 3");
    assert_near(position_of(2).y, 2, 0);
    assert_near(position_of(3).y, 2, 0);
    assert_int_equal(document->steps_done, 1);
}

TEST(in_2d_things_land_on_tiles_and_colliders)
{
    open_with(TILES ", {'id': 2, 'Shape': {'width': 8, 'height': 10}, 'Transform': {'Position': [20, -50, 3]}},"
                    "{'id': 3, 'Shape': {}, 'Collider2D': {'Size': [4, 6]}, 'Transform': {'Position': [2, 0, 0]}},"
                    "{'id': 4, 'Collider2D': {'Size': [4, 4]}, 'Transform': {'Position': [2, -20, 0]}},"
                    "{'id': 5, 'Shape': {'width': 8}, 'Transform': {'Position': [36, -99, 0]}},"
                    "{'id': 6, 'UILabel': {'Text': 'Score'}}");
    drop("2, 3, 4, 5, 6");
    assert_vec3_near(position_of(2), 20, 22, 3, 0);
    assert_near(position_of(3).y, 42, 0);
    assert_near(position_of(4).y, 38, 0);
    assert_near(position_of(5).y, -99, 0);
    assert_contains(test_try(document, "entity.drop", "{'entities': [6]}", 0), "no ground");
}

#define CASE(name) cmocka_unit_test_teardown(name, close_document)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(things_land_on_what_is_below_them_or_else_at_zero_in_one_step),
        CASE(a_column_becomes_a_stack_in_its_own_order),
        CASE(a_group_falls_as_one_and_not_on_itself),
        CASE(what_has_no_height_stays_where_it_has_landed),
        CASE(in_2d_things_land_on_tiles_and_colliders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
