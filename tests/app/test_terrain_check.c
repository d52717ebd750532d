#include "support/program.h"

TEST(check_names_a_terrains_missing_and_broken_maps)
{
    const char *root = test_folder();
    test_write(root, "broken.png", "not an image");
    const char *scene =
        test_write(root, "scene.json",
                   test_json("{'entities': [{'Terrain': {'HeightMap': 'hills.png', 'ColorMap': 'paint.png'}},"
                             " {'Terrain': {'HeightMap': 'broken.png'}}]}"));
    test_result result = SPRAWL("check", scene);
    assert_status(result, 1);
    const char *said = test_format("%s%s", result.out, result.err);
    assert_contains(said, "Terrain.HeightMap: hills.png");
    assert_contains(said, "Terrain.ColorMap: paint.png");
    assert_contains(said, "broken.png: a height map must be a PNG");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(check_names_a_terrains_missing_and_broken_maps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
