#include "game/ui.h"

#include "core/file.h"

#define CHILD(tag, element) ",{'tag': '" tag "', 'parent': 1, 'UIElement': {" element "}}"
#define BOX(layout)                                                                                                    \
    "{'id': 1, 'tag': 'Box', 'UIElement': {'Anchor': 'TOP_LEFT', 'Size': [400, 300]}, 'UILayout': {" layout "}}"

static void change(sp_game *game, const char *tag, const char *path, const char *json)
{
    test_set(game->world, tag, path, json);
    test_game_step(game, 1);
}

TEST(anchors_follow_the_window_whatever_its_shape)
{
    sp_game *game =
        start_ui("{'tag': 'Middle', 'UIElement': {'Size': [100, 50]}},"
                 "{'tag': 'Corner', 'UIElement': {'Anchor': 'BOTTOM_RIGHT', 'Size': [100, 50], 'Offset': [-5, -7], "
                 "'Margin': 10}},"
                 "{'tag': 'Strip', 'UIElement': {'Anchor': 'TOP', 'Size': [0, 50], 'FillWidth': true, 'Margin': 10}}");
    assert_rect(game, "Middle", 590, 335, 100, 50);
    assert_rect(game, "Corner", 1165, 653, 100, 50);
    assert_rect(game, "Strip", 10, 10, 1260, 50);
    sp_game_step_with(game, &(sp_input){.window_px = {640, 640}});
    assert_rect(game, "Corner", 1165, 1213, 100, 50);
    assert_near(sp_ui_to_window(game->world, (sp_vec2){100, 100}).x, 50, 0);
    sp_game_destroy(game);
}

TEST(a_column_pads_spaces_aligns_and_justifies)
{
    sp_game *game =
        start_ui(BOX("'Padding': [10, 20], 'Gap': 5") CHILD("A", "'Size': [0, 40]") CHILD("B", "'Size': [100, 60]"));
    assert_rect(game, "A", 10, 20, 380, 40);
    assert_rect(game, "B", 150, 65, 100, 60);
    change(game, "Box", "UILayout", "{'Align': 'END', 'Justify': 'END'}");
    assert_rect(game, "B", 290, 220, 100, 60);
    change(game, "Box", "UILayout", "{'Align': 'START', 'Justify': 'SPREAD'}");
    assert_rect(game, "B", 10, 220, 100, 60);
    assert_near(rect_of(game, "A").y, 20, 0);
    change(game, "Box", "UILayout.Justify", "'CENTER'");
    assert_near(rect_of(game, "A").y, 97.5, 0);
    change(game, "A", "UIElement.Order", "1");
    assert_near(rect_of(game, "B").y, 97.5, 0);
    change(game, "Box", "UIElement.Size", "[0, 0]");
    assert_rect(game, "Box", 0, 0, 120, 145);
    sp_game_destroy(game);
}

TEST(a_row_shares_what_is_left_and_closes_up_round_the_hidden)
{
    sp_game *game = start_ui(BOX("'Direction': 'ROW', 'Gap': 10") CHILD("A", "'FillWidth': true")
                                 CHILD("B", "'Size': [100, 60]") CHILD("C", "'FillWidth': true"));
    assert_rect(game, "A", 0, 0, 140, 300);
    assert_rect(game, "C", 260, 0, 140, 300);
    assert_true(sp_entity_add(game->world, test_entity(game->world, "B"), "Hidden", NULL, NULL));
    assert_rect(game, "C", 205, 0, 195, 300);
    sp_game_destroy(game);
}

TEST(a_label_wraps_and_takes_its_style_from_the_theme)
{
    const char *words = "These words do not fit on one line";
    sp_game *game = start_ui(test_format("{'tag': 'L', 'UILabel': {'Text': '%s'}}", words));
    double line = rect_of(game, "L").height;
    change(game, "L", "UIElement.Size", "[200, 0]");
    assert_near(rect_of(game, "L").height, 2 * line, 0.01);
    assert_string_equal(test_game_run(game, "Scene.Set('ui', {FontSize = 10, TextColor = {1, 0, 0}})"), "");
    change(game, "L", "UILabel", "{'Style': 'TITLE', 'Align': 'RIGHT', 'Shadow': true}");
    sp_text_2d text = stroke_at(game, 0)->text;
    assert_true(text.size == 30 && text.color.g == 0 && text.alignment == SP_ALIGN_RIGHT && text.shadow_color.a > 0);
    assert_string_equal(text.font, "builtin:bold");
    change(game, "L", "UILabel", "{'Style': 'BODY', 'FontSize': 44, 'Color': [0, 1, 0], 'Font': 'builtin:bold'}");
    text = stroke_at(game, 0)->text;
    assert_true(text.size == 44 && text.color.g == 1);
    assert_string_equal(text.font, "builtin:bold");
    sp_game_destroy(game);
}

TEST(an_image_keeps_its_shape_unless_told_otherwise)
{
    sp_game *game = start_ui("{'tag': 'I', 'UIImage': {}, 'UIElement': {'Anchor': 'TOP_LEFT'}}");
    sp_text png = {0};
    assert_true(sp_file_read(TEST_SOURCE_DIR "/examples/menus/assets/ball.png", 1 << 20, &png, NULL));
    assert_true(sp_file_write_under(game->project->root, "ball.png", png.chars, png.length, NULL));
    sp_text_deinit(&png);
    change(game, "I", "UIImage", "{'Image': 'ball.png', 'Region': [0, 0, 40, 20], 'Tint': [1, 0, 0], 'Smooth': false}");
    assert_rect(game, "I", 0, 0, 40, 20);
    change(game, "I", "UIElement.Size", "[100, 0]");
    assert_rect(game, "I", 0, 0, 100, 50);
    change(game, "I", "UIElement.Size", "[100, 100]");
    const sp_stroke *stroke = stroke_at(game, 0);
    assert_true(stroke->position.y == 25 && stroke->picture.size.y == 50 && stroke->picture.tint.g == 0 &&
                !stroke->picture.smooth);
    change(game, "I", "UIImage.KeepAspect", "false");
    assert_near(stroke_at(game, 0)->picture.size.y, 100, 0);
    change(game, "I", "UIImage", "{'KeepAspect': true, 'Border': 4}");
    assert_true(stroke_at(game, 0)->picture.size.y == 100 && stroke_at(game, 0)->picture.border == 4);
    sp_game_destroy(game);
}

TEST(a_bar_fills_by_its_share_and_an_upright_one_from_below)
{
    sp_game *game = start_ui("{'tag': 'B', 'UIBar': {'Value': 25, 'Max': 100, 'Color': [0, 0, 1]}, 'UIElement': "
                             "{'Anchor': 'TOP_LEFT', 'Size': [200, 10]}}");
    assert_true(stroke_at(game, 1)->clip.width == 50 && stroke_at(game, 1)->shape.color.b == 1);
    change(game, "B", "UIElement.Size", "[10, 200]");
    assert_near(stroke_at(game, 1)->clip.y, 150, 0);
    change(game, "B", "UIBar.Value", "-3");
    assert_int_equal(sp_drawing_strokes(game->world, SP_PASS_UI)->count, 1);
    sp_game_destroy(game);
}

TEST(a_panel_is_tinted_faded_dimmed_and_hidden_with_its_children)
{
    sp_game *game = start_ui("{'id': 1, 'tag': 'P', 'UIPanel': {'Color': [1, 0, 0]}, 'Opacity': {'value': 0.5}},"
                             "{'parent': 1, 'UILabel': {'Text': 'Hi'}, 'Opacity': {'value': 0.5}}");
    assert_true(stroke_at(game, 0)->shape.color.r == 1 && stroke_at(game, 0)->shape.color.a == 0.5);
    assert_near(stroke_at(game, 2)->text.color.a, 0.25, 0);
    change(game, "P", "UIPanel", "{'Modal': true, 'Background': false}");
    assert_true(stroke_at(game, 0)->shape.width >= 1280 && stroke_at(game, 1)->kind == SP_STROKE_TEXT);
    change(game, "P", "UIPanel.Dim", "false");
    assert_int_equal(stroke_at(game, 0)->kind, SP_STROKE_TEXT);
    assert_true(sp_entity_add(game->world, test_entity(game->world, "P"), "Hidden", NULL, NULL));
    test_game_step(game, 1);
    assert_int_equal(sp_drawing_strokes(game->world, SP_PASS_UI)->count, 0);
    sp_game_destroy(game);
}

TEST(a_long_list_keeps_its_panel_on_the_screen_and_clips)
{
    sp_game *game = start_ui(
        "{'id': 2, 'tag': 'P', 'UIPanel': {}}, {'id': 1, 'parent': 2, 'tag': 'List', 'UIList': {'Scroll': 5000}}" CHILD(
            "A", "'Size': [100, 600]") ",{'parent': 1, 'tag': 'B', 'UILabel': {'Text': 'End'}, 'UIElement': {'Size': "
                                       "[100, 600]}}");
    assert_rect(game, "P", 562, 0, 156, 720);
    assert_rect(game, "B", 590, 96, 100, 600);
    assert_string_equal(test_get(game->world, "List", "UIList.Scroll"), "534");
    assert_present(words_drawn(game, "End"));
    assert_true(words_drawn(game, "End")->clip.y == 24 && words_drawn(game, "End")->clip.height == 672);
    sp_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(anchors_follow_the_window_whatever_its_shape),
        cmocka_unit_test(a_column_pads_spaces_aligns_and_justifies),
        cmocka_unit_test(a_row_shares_what_is_left_and_closes_up_round_the_hidden),
        cmocka_unit_test(a_label_wraps_and_takes_its_style_from_the_theme),
        cmocka_unit_test(an_image_keeps_its_shape_unless_told_otherwise),
        cmocka_unit_test(a_bar_fills_by_its_share_and_an_upright_one_from_below),
        cmocka_unit_test(a_panel_is_tinted_faded_dimmed_and_hidden_with_its_children),
        cmocka_unit_test(a_long_list_keeps_its_panel_on_the_screen_and_clips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
