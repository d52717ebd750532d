#include "canvas/drawing.h"
#include "support/canvas.h"
#include "support/game.h"

/// Its body is 40 wide about x = 100, and so about the middle of the picture.
#define RIG                                                                                                            \
    "{'id': '1', 'tag': 'Body', 'Transform': {'Position': [80, 30, 0]}, 'Collider2D': {'Size': [40, 40]},"             \
    " 'Sprite': {'assetPath': 'quad.png', 'offsetX': 4}},"                                                             \
    "{'id': '2', 'parent': '1', 'tag': 'Arm', 'Transform': {'Position': [45, 0, 1], 'Rotation': [0, 0, 30]},"          \
    " 'Sprite': {'assetPath': 'quad.png', 'offsetX': 5, 'offsetY': -3, 'scaleX': 0.5, 'scaleY': 0.5}},"                \
    "{'parent': '2', 'tag': 'Sword', 'Transform': {'Position': [20, 0, 1], 'Rotation': [0, 0, 25]},"                   \
    " 'Shape': {'width': 30, 'height': 4}},"                                                                           \
    "{'parent': '1', 'Transform': {'Position': [10, -15, 1]}, 'Shape': {'type': 'POLYGON', 'radius': 9}},"             \
    "{'parent': '1', 'Transform': {'Position': [0, 45, 1]}, 'Shape': {'type': 'LINE', 'endOffset': [-30, 12]}}"

static sp_image mirrored(const sp_image *image)
{
    sp_image result = sp_image_blank(image->width, image->height);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            memcpy(sp_image_pixel(&result, x, y), sp_image_pixel(image, image->width - 1 - x, y), 4);
        }
    }
    return result;
}

TEST(a_flipped_rig_is_its_mirror_image_at_once_and_flips_back)
{
    test_stage stage = test_canvas_open(RIG);
    stage.alpha = 0.5;
    test_stage_draw(&stage);
    for (int turn = 0; turn < 2; turn++) {
        sp_image expected = mirrored(&stage.picture);
        assert_true(test_count_differences(&expected, &stage.picture, 40) > 1000);
        assert_true(sp_component_flip_x(stage.world, test_entity(stage.world, "Body"), NULL));
        test_world_step(stage.world, NULL, 1);
        test_stage_draw(&stage);
        assert_between(test_count_differences(&expected, &stage.picture, 40), 0, 3);
        assert_string_equal(test_get(stage.world, "Body", "Transform.Position"), "[80, 30, 0]");
        sp_image_deinit(&expected);
    }
    assert_string_equal(test_get(stage.world, "Arm", "Transform.Rotation"), "[0, 0, 30]");
    test_stage_close(&stage);
}

TEST(a_script_flips_about_a_shape_and_is_told_of_a_dead_entity)
{
    const char *scene = "{'entities': [{'id': '1', 'tag': 'Body', 'Shape': {}},"
                        "{'parent': '1', 'tag': 'Eye', 'Transform': {'Position': [40, 5, 0]}, 'Shape': {'width': 6}}]}";
    assert_lua(scene, "Component.flipX(Entity.FindByTag('Body'))\n"
                      "assert(Entity.Get(Entity.FindByTag('Eye'), 'Transform').Position.x == 4)");
    assert_contains(
        test_lua(scene, "local e = Entity.FindByTag('Body') Entity.Destroy(e) WaitTicks(1) Component.flipX(e)"),
        "Component.flipX");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flipped_rig_is_its_mirror_image_at_once_and_flips_back),
        cmocka_unit_test(a_script_flips_about_a_shape_and_is_told_of_a_dead_entity),
    };
    return cmocka_run_group_tests(tests, test_stage_set_up, test_stage_tear_down);
}
