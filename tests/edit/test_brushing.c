#include "support/document.h"

#include "terrain/terrain.h"

static double height_at(sp_document *document, double x, double z)
{
    double y = 0;
    sp_document_settle(document);
    assert_true(sp_terrain_height_at(document->world, (sp_vec2){x, z}, &y));
    return y;
}

TEST(a_stroke_is_placed_in_the_world_and_can_be_undone)
{
    sp_document *document = test_document("{'entities': [{'Transform': {'Position': [100, 5, 0], 'Scale': [2, 2, 2]},"
                                          "'Terrain': {'Size': 33, 'HeightScale': 0}}]}");
    test_do(document, "terrain.brush", "{'at': [140, 40], 'radius': 12, 'amount': 3}");
    assert_near(height_at(document, 140, 40), 8, 1e-4);
    assert_near(height_at(document, 152, 40), 5, 1e-4);
    assert_contains(test_document_text(document), "Strokes");
    test_do(document, "edit.undo", NULL);
    assert_near(height_at(document, 140, 40), 5, 1e-4);
    assert_contains(test_try(document, "terrain.brush", "{'at': [0, 0]}", 0), "there is no terrain at 0, 0");
    assert_contains(test_try(document, "terrain.brush", "{'at': [140, 40], 'radius': -1}", 0), "the radius is");
    assert_null(strstr(test_document_text(document), "Strokes"));
    sp_document_close(document);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_stroke_is_placed_in_the_world_and_can_be_undone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
