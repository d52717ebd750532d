#include "canvas/camera_2d.h"
#include "canvas/drawing.h"
#include "scene/placement.h"
#include "support/canvas.h"

#define AT(x, y, z) "'Transform': {'Position': [" #x ", " #y ", " #z "]}"
#define QUAD "'Sprite': {'assetPath': 'quad.png'}"
#define BOX(color) "'Shape': {'width': 20, 'height': 10, 'color': " color "}"

static const sp_color yellow = {1, 1, 0, 1};
static const sp_color cyan = {0, 1, 1, 1};

/// The corners of a box, in reading order.
static const char *corners_of(const test_stage *stage, sp_rect box)
{
    int left = (int)box.x + 1;
    int top = (int)box.y + 1;
    int right = (int)(box.x + box.width) - 2;
    int bottom = (int)(box.y + box.height) - 2;
    return test_format("%c%c%c%c", test_letter_at(stage, left, top), test_letter_at(stage, right, top),
                       test_letter_at(stage, left, bottom), test_letter_at(stage, right, bottom));
}

#define assert_corners(stage, letters) assert_string_equal(corners_of(stage, test_lit_box(stage)), letters)

TEST(things_are_ordered_by_layer_then_kind_then_entity)
{
    test_stage stage = test_canvas_open("{'tag': 'First', " BOX("[0, 1, 1]") "}, {'tag': 'Second', " BOX(
        "[1, 1, 0]") "}, {'tag': 'Sprite', " QUAD
                     "}, {'tag': 'Text', 'Hidden': {}, 'Transform': {'Position': [-20, -40, 0]},"
                     " 'Text': {'text': 'I', 'font': 'builtin:bold', 'fontsize': 180, 'color': [1, 0, 1]}}");
    test_stage_draw(&stage);
    assert_letter(&stage, 5, 5, 'y');
    test_stage_change(&stage, "First", "Transform.Position", "[0, 0, 1]");
    assert_letter(&stage, 5, 5, 'c');
    test_stage_change(&stage, "Sprite", "Transform.Position", "[0, 0, 2]");
    assert_letter(&stage, 5, 5, 'r');
    sp_remove(stage.world, test_entity(stage.world, "Text"), &sp_hidden_component);
    test_stage_change(&stage, "Text", "Transform.Position", "[-20, -60, 2]");
    assert_letter(&stage, 5, 5, 'm');
    test_stage_close(&stage);
}

TEST(each_pass_draws_its_components_and_then_its_systems)
{
    test_stage stage = test_canvas_open(
        "{" AT(0, 0, 99) ", 'Shape': {'width': 200, 'color': [1, 0, 0]}},"
                         "{" AT(100, 0, -99) ", 'ScreenSpace': {}, 'Shape': {'width': 100, 'color': [0, 1, 0]}}");
    sp_draw_rect(stage.world, SP_PASS_UI, (sp_vec2){1368, 0}, (sp_vec2){100, 100}, (sp_color){1, 1, 1, 1});
    sp_draw_rect(stage.world, SP_PASS_SCREEN, (sp_vec2){150, 0}, (sp_vec2){50, 10}, cyan);
    sp_draw_rect(stage.world, SP_PASS_WORLD, (sp_vec2){50, 0}, (sp_vec2){150, 10}, yellow);
    test_stage_draw(&stage);
    const int xs[] = {49, 50, 100, 150, 190};
    for (size_t i = 0; i < SP_COUNT(xs); i++) {
        assert_letter(&stage, xs[i], 5, "rygcw"[i]);
    }
    test_world_step(stage.world, NULL, 1);
    test_stage_draw(&stage);
    assert_letter(&stage, 50, 5, 'r');
    assert_letter(&stage, 190, 5, 'g');
    test_stage_close(&stage);
}

TEST(a_sprite_is_placed_by_its_corner_and_turns_about_that)
{
    test_stage stage =
        test_canvas_open("{'tag': 'It', " AT(100, 20, 0) ", 'Sprite': {'assetPath': 'quad.png',"
                                                         " 'offsetX': -10, 'offsetY': 4, 'scaleX': 2, 'scaleY': 0.5}}");
    test_stage_draw(&stage);
    assert_rect_near(test_lit_box(&stage), 90, 24, 64, 16, 0);
    assert_corners(&stage, "rgbw");
    test_stage_change(&stage, "It", "Transform.Rotation", "[0, 0, 90]");
    assert_rect_near(test_lit_box(&stage), 74, 24, 16, 64, 0);
    assert_corners(&stage, "brwg");
    test_stage_change(&stage, "It", "Sprite.scaleY", "-1");
    assert_rect_near(test_lit_box(&stage), 58, 24, 32, 32, 0);
    test_stage_close(&stage);
}

TEST(flips_mirror_a_sprite_in_place)
{
    test_stage stage = test_canvas_open("{'tag': 'It', " AT(10, 20, 0) ", " QUAD "}");
    test_stage_change(&stage, "It", "Sprite.flipX", "true");
    assert_corners(&stage, "grwb");
    test_stage_change(&stage, "It", "Sprite.flipY", "true");
    assert_corners(&stage, "wbgr");
    assert_rect_near(test_lit_box(&stage), 10, 20, 32, 32, 0);
    test_stage_close(&stage);
}

TEST(a_sheet_shows_one_frame_and_none_of_its_neighbours)
{
    test_stage stage =
        test_canvas_open("{'tag': 'It', " AT(10.5, 10.5, 0) ", 'Sprite': {'assetPath': 'quad.png',"
                                                            " 'columns': 2, 'rows': 2, 'scaleX': 3.3, 'scaleY': 3.3}}");
    for (int frame = 0; frame < 10; frame++) {
        test_set(stage.world, "It", "Sprite.smooth", frame % 2 ? "true" : "false");
        test_stage_change(&stage, "It", "Sprite.frame", test_format("%d", frame));
        sp_rect box = test_lit_box(&stage);
        assert_letter(&stage, (int)box.x, (int)box.y, "rgbw"[frame % 4]);
        assert_letter(&stage, (int)(box.x + box.width) - 1, (int)(box.y + box.height) - 1, "rgbw"[frame % 4]);
    }
    test_set(stage.world, "It", "Sprite.region", "[16, 0, 16, 32]");
    test_stage_change(&stage, "It", "Sprite.frame", "2");
    assert_corners(&stage, "wwww");
    test_stage_close(&stage);
}

TEST(tint_smoothing_size_and_border_shape_a_sprite)
{
    test_stage stage = test_canvas_open("{'tag': 'It', 'Sprite': {'assetPath': 'quad.png', 'size': [192, 96]}}");
    test_stage_change(&stage, "It", "Sprite.tint", "[1, 1, 0]");
    assert_corners(&stage, "rgky");
    assert_letter(&stage, 95, 5, 'r');
    test_stage_change(&stage, "It", "Sprite.smooth", "true");
    assert_letter(&stage, 95, 5, '?');

    test_stage_paint(&stage, "frame.png", 3, "rgrgwgrgr");
    test_set(stage.world, "It", "Sprite.assetPath", "'frame.png'");
    test_stage_change(&stage, "It", "Sprite.border", "16");
    assert_letter(&stage, 15, 15, 'r');
    assert_letter(&stage, 16, 15, 'g');
    assert_letter(&stage, 175, 79, 'y');
    assert_letter(&stage, 176, 80, 'r');
    test_stage_close(&stage);
}

TEST(a_rectangle_is_placed_by_its_corner_and_turns_about_its_centre)
{
    test_stage stage = test_canvas_open("{'tag': 'It', " AT(40, 30, 0) ", " BOX("[1, 1, 1]") "}");
    test_stage_draw(&stage);
    assert_rect_near(test_lit_box(&stage), 40, 30, 20, 10, 0);
    test_stage_change(&stage, "It", "Transform.Rotation", "[0, 0, 90]");
    assert_rect_near(test_lit_box(&stage), 45, 25, 10, 20, 0);
    test_set(stage.world, "It", "Transform.Rotation", "[0, 0, 0]");
    test_set(stage.world, "It", "Shape.thickness", "2");
    test_stage_change(&stage, "It", "Shape.filled", "false");
    assert_rect_near(test_lit_box(&stage), 40, 30, 20, 10, 0);
    assert_letter(&stage, 41, 35, 'w');
    assert_letter(&stage, 42, 35, 'k');
    test_stage_change(&stage, "It", "Shape.cornerRadius", "5");
    assert_letter(&stage, 40, 30, 'k');
    assert_letter(&stage, 50, 31, 'w');
    assert_letter(&stage, 50, 32, 'k');
    test_stage_close(&stage);
}

TEST(circles_and_polygons_are_placed_by_their_centres_and_lines_by_their_starts)
{
    test_stage stage =
        test_canvas_open("{'tag': 'It', " AT(100, 50, 0) ", 'Shape': {'type': 'CIRCLE', 'thickness': 6}}");
    test_stage_draw(&stage);
    assert_rect_near(test_lit_box(&stage), 75, 25, 50, 50, 0);
    assert_letter(&stage, 78, 28, 'k');
    test_stage_change(&stage, "It", "Shape.filled", "false");
    assert_int_not_equal(test_letter_at(&stage, 75, 50), 'k');
    assert_letter(&stage, 77, 50, 'k');

    test_stage_change(&stage, "It", "Shape.type", "'POLYGON'");
    assert_rect_near(test_lit_box(&stage), 87, 28, 38, 44, 1.1);
    assert_letter(&stage, 92, 50, 'w');
    assert_letter(&stage, 95, 50, 'k');
    test_stage_change(&stage, "It", "Shape.flipX", "true");
    assert_near(test_lit_box(&stage).x, 75, 1);
    test_stage_change(&stage, "It", "Shape.sides", "4");
    assert_rect_near(test_lit_box(&stage), 75, 25, 50, 50, 0);

    test_set(stage.world, "It", "Shape.flipX", "false");
    test_set(stage.world, "It", "Shape.endOffset", "[40, 0]");
    test_stage_change(&stage, "It", "Shape.type", "'LINE'");
    assert_rect_near(test_lit_box(&stage), 100, 47, 40, 6, 0);
    test_stage_change(&stage, "It", "Transform.Rotation", "[0, 0, 90]");
    assert_rect_near(test_lit_box(&stage), 97, 50, 6, 40, 0);
    test_stage_close(&stage);
}

TEST(text_is_placed_by_its_corner_and_turns_about_that)
{
    test_stage stage = test_canvas_open("{'tag': 'It', " AT(100, 10, 0) ", 'Text': {'text': 'HH', 'fontsize': 40}}");
    test_stage_draw(&stage);
    sp_rect box = test_lit_box(&stage);
    assert_rect_near(box, 103, 20, 54, 29, 2); // Capitals are 0.73 of an em.
    test_stage_change(&stage, "It", "Transform.Rotation", "[0, 0, 90]");
    assert_rect_near(test_lit_box(&stage), 110 - box.y - box.height, box.x - 90, box.height, box.width, 2);
    test_set(stage.world, "It", "Transform.Rotation", "[0, 0, 0]");
    test_set(stage.world, "It", "Text.shadowOffset", "[3, 4]");
    test_stage_change(&stage, "It", "Text.shadowColor", "[1, 0, 0]");
    assert_rect_near(test_lit_box(&stage), box.x, box.y, box.width + 3, box.height + 4, 0);
    test_stage_close(&stage);
}

TEST(a_text_takes_its_spacing_and_wraps_at_its_width)
{
    test_stage stage = test_canvas_open("{'tag': 'It', 'Text': {'text': 'HH HH', 'fontsize': 20, 'spacing': 0}}");
    test_stage_draw(&stage);
    sp_rect tight = test_lit_box(&stage);
    test_stage_change(&stage, "It", "Text.spacing", "5");
    assert_rect_near(test_lit_box(&stage), tight.x, tight.y, tight.width + 4 * 5, tight.height, 1);
    test_stage_change(&stage, "It", "Text.wrapWidth", "50");
    assert_true(test_lit_box(&stage).width < 50 && test_lit_box(&stage).height > 2 * tight.height);
    test_stage_close(&stage);
}

TEST(more_glyphs_than_the_atlas_holds_are_all_drawn)
{
    test_stage stage = test_canvas_open("{'tag': 'It', 'Text': {'text': 'Wg@', 'fontsize': 70, 'color': [0, 1, 0]}}");
    test_stage_draw(&stage);
    sp_image alone = sp_renderer_read(stage.renderer);
    for (int i = 0; i < 26 * 12; i++) {
        int size_step = i / 26;
        sp_draw_text(stage.world, SP_PASS_WORLD, (sp_vec2){0, 101}, test_format("%c", 'A' + i % 26),
                     190 - 10 * size_step, cyan);
    }
    sp_draw_text(stage.world, SP_PASS_SCREEN, (sp_vec2){0}, "Wg@", 70, (sp_color){0, 1, 0, 1});
    test_set(stage.world, "It", "Text.text", "''");
    assert_true(test_stage_draw(&stage).draw_calls >= 1);
    assert_int_equal(test_count_differences(&alone, &stage.picture, 1), 0);
    sp_image_deinit(&alone);
    test_stage_close(&stage);
}

TEST(children_inherit_the_whole_transform_the_pass_and_opacity)
{
    test_stage stage = test_canvas_open("{'tag': 'Eye', " AT(
        100, 50, 0) ", 'Camera2D': {}},"
                    "{'id': '1', 'tag': 'Root', 'Transform': {'Position': [100, 20, 0], 'Rotation': [0, 0, 90], "
                    "'Scale': [2, 2, 1]},"
                    " 'ScreenSpace': {}, 'Opacity': {'value': 0.5}},"
                    "{'parent': '1', " AT(5, 0, 0) ", 'Opacity': {'value': 0.5}, " BOX("[1, 1, 1]") "}");
    test_stage_change(&stage, "Eye", "Transform.Position", "[999, 0, 0]");
    assert_rect_near(test_lit_box(&stage), 80, 30, 20, 40, 0);
    assert_near(sp_image_pixel(&stage.picture, 90, 50)[0], 64, 1);
    test_stage_close(&stage);
}

TEST(a_clamped_camera_draws_the_worked_example)
{
    test_stage stage = test_canvas_open("{'tag': 'Eye', " AT(
        50, 50, 0) ", 'Camera2D': {'zoom': 2, 'clampToBounds': true, 'bounds': [0, 0, 1000, 200]}},"
                   "{" AT(210, 100, 0) ", " BOX("[1, 1, 1]") "}");
    stage.width = 800;
    stage.height = 600;
    test_canvas_resize(&stage, (sp_vec2){800, 600}, SP_SCALING_NATIVE);
    test_stage_draw(&stage);
    assert_rect_near(test_lit_box(&stage), 420, 300, 40, 20, 0);
    test_stage_change(&stage, "Eye", "Transform.Rotation", "[0, 0, 90]");
    assert_rect_near(test_lit_box(&stage), 380, 320, 20, 40, 0);
    test_stage_close(&stage);
}

TEST(a_virtual_canvas_is_letterboxed_as_in_the_worked_example)
{
    for (sp_scaling scaling = 0; scaling <= SP_SCALING_NATIVE; scaling++) {
        test_stage stage =
            test_canvas_open("{" AT(-99, -99, 0) ", 'Shape': {'width': 999, 'height': 999, 'color': [0, 0, 1]}},"
                                                 "{" AT(160, 90, 1) ", 'ScreenSpace': {}, " BOX("[1, 1, 1]") "}");
        stage.width = 1000;
        stage.height = 700;
        test_canvas_resize(&stage, (sp_vec2){320, 180}, scaling);
        test_stage_draw(&stage);
        assert_rect_near(test_lit_box(&stage), 0, 68.75, 1000, 562.5, 0.5);
        assert_letter(&stage, 497, 360, 'b');
        assert_letter(&stage, 500, 360, scaling == SP_SCALING_SMOOTH ? '?' : 'w');
        assert_letter(&stage, 503, 353, 'w');
        assert_letter(&stage, 503, 347, 'b');
        stage.width = 2000;
        test_stage_draw(&stage);
        assert_rect_near(test_lit_box(&stage), 377.8, 0, 1244.4, 700, 0.5);
        test_stage_close(&stage);
    }
}

TEST(sixteen_images_share_a_draw_call_and_what_is_out_of_sight_is_left_out)
{
    test_stage stage = test_canvas_open("{'Camera2D': {'primary': false}}");
    for (int i = 0; i < 17; i++) {
        test_stage_paint(&stage, test_format("%d.png", i), 1, test_format("%c", "rgbw"[i % 4]));
    }
    for (int count = 16; count <= 17; count++) {
        test_world_step(stage.world, NULL, 1);
        for (int i = 0; i < 2 * count; i++) {
            sp_vec2 corner = {i % count * 10, i < count ? 0 : 500};
            sp_draw_sprite(stage.world, SP_PASS_WORLD, corner, test_format("%d.png", i % count), (sp_vec2){10, 10},
                           (sp_color){1, 1, 1, 1});
        }
        sp_render_stats stats = test_stage_draw(&stage);
        assert_int_equal(stats.quads, count);
        assert_int_equal(stats.draw_calls, count - 15);
        for (int i = 0; i < count; i++) {
            assert_letter(&stage, 10 * i + 5, 5, "rgbw"[i % 4]);
        }
    }
    test_stage_close(&stage);
}

TEST(a_tile_map_draws_what_is_in_view_with_no_seams_and_animates)
{
    test_stage stage = test_canvas_open("{'tag': 'Eye', " AT(
        100, 50,
        0) ", 'Camera2D': {}}, {'tag': 'Map', 'TileMap': {'Tileset': 'quad.png',"
           " 'Legend': {'#': {'Tile': 3}, 'x': {'Tile': -1}, '~': {'Tile': 0, 'Frames': 3, 'FramesPerSecond': 60}},"
           " 'Rows': ['#x~?', '####################################', '####################################']}}");
    assert_between(test_stage_draw(&stage).quads, 28, 30);
    assert_letter(&stage, 15, 5, 'w');
    assert_letter(&stage, 16, 5, 'k');
    assert_letter(&stage, 50, 5, 'k');
    for (int tick = 0; tick < 4; tick++) {
        assert_letter(&stage, 40, 5, "rgbr"[tick]);
        test_stage_change(&stage, "Map", "TileMap.Smooth", tick % 2 ? "true" : "false");
    }
    test_set(stage.world, "Map", "TileMap.Tint", "[1, 1, 0]");
    test_set(stage.world, "Eye", "Camera2D.zoom", "1.37");
    test_stage_change(&stage, "Eye", "Transform.Position", "[200.3, 32, 0]");
    for (int x = 0; x < 200; x++) {
        assert_letter(&stage, x, 50, 'y');
    }
    test_stage_close(&stage);
}

TEST(a_tile_with_edges_is_chosen_by_its_bare_sides)
{
    test_stage stage = test_canvas_open("{'TileMap': {'Tileset': 'edges.png',"
                                        " 'Legend': {'#': {'Edges': true}, '%': {'Edges': true}, 'o': {'Tile': -1}},"
                                        " 'Rows': ['', '##%  #', '###o  #', '#######']}}");
    test_stage_paint(&stage, "edges.png", 16, "wrbgkkkkkkkkkkkw");
    test_stage_draw(&stage);
    assert_letter(&stage, 8, 24, 'r');
    assert_letter(&stage, 24, 24, 'r');
    assert_letter(&stage, 40, 24, 'g');
    assert_letter(&stage, 88, 24, 'w');
    assert_letter(&stage, 24, 40, 'w');
    assert_letter(&stage, 40, 40, 'b');
    assert_letter(&stage, 104, 56, 'w');
    test_stage_close(&stage);
}

TEST(parallax_slows_a_thing_and_repeats_it_across_the_view)
{
    test_stage stage =
        test_canvas_open("{'tag': 'Eye', 'Transform': {'Position': [140, 90, 0]}, 'Camera2D': {}},"
                         "{'tag': 'Far', 'Transform': {'Position': [30, 30, 0]}, 'Parallax': {'Factor': [0.25, 0.5]},"
                         " 'Shape': {'width': 20, 'height': 10}}");
    test_stage_draw(&stage);
    assert_rect_near(test_lit_box(&stage), 20, 10, 20, 10, 0);
    test_set(stage.world, "Far", "Parallax.Repeat", "50");
    test_stage_change(&stage, "Eye", "Transform.Position", "[-19860, 90, 0]");
    assert_rect_near(test_lit_box(&stage), 20, 10, 170, 10, 0);
    assert_letter(&stage, 50, 15, 'k');
    test_stage_close(&stage);
}

TEST(a_sprite_renderer_is_a_unit_square_with_y_up_in_2d_and_in_3d)
{
    test_stage stage =
        test_canvas_open("{" AT(1, 0.5, 0) ", 'SpriteRenderer': {'Texture': 'quad.png', 'Color': [1, 0, 1]}}");
    test_stage_draw(&stage);
    assert_rect_near(test_lit_box(&stage), 125, 0, 50, 50, 0);
    assert_corners(&stage, "rkbm");
    test_stage_close(&stage);

    stage = test_stage_open("{" TEST_DARK ", 'entities': [{" AT(
        0, 0, 4) ", 'Camera': {}},"
                 "{'Transform': {'Scale': [3, 1, 1]}, 'SpriteRenderer': {'Color': [0, 1, 0]}},"
                 "{" AT(1, 0, 0) ", 'Mesh': {}}]}");
    test_stage_draw(&stage);
    assert_vec3_near(test_stage_color(&stage, -1.4, 0.4, 0), 0, 255, 0, 0);
    assert_vec3_near(test_stage_color(&stage, 1, 0, 0), 0, 0, 0, 0);
    test_stage_close(&stage);
}

TEST(the_canvas_lies_over_a_3d_view_at_full_resolution)
{
    test_stage stage = test_canvas_open("{'Camera': {}}, {" AT(11, 21, 0) ", 'ScreenSpace': {}, " BOX("[1, 0, 0]") "}");
    stage.desc.scale = 0.25;
    test_stage_draw(&stage);
    assert_letter(&stage, 11, 21, 'r');
    assert_true(sp_image_pixel(&stage.picture, 10, 21)[2] > 150);
    *(sp_canvas_settings *)sp_resource_modify(stage.world, &sp_canvas_resource) =
        (sp_canvas_settings){SP_CANVAS_2D, cyan};
    test_stage_draw(&stage);
    assert_letter(&stage, 10, 21, 'c');
    test_stage_close(&stage);
}

TEST(a_stroke_keeps_to_its_clip)
{
    test_stage stage = test_canvas_open("");
    sp_stroke stroke = {SP_STROKE_SHAPE, .clips = true, .clip = {10, 20, 15, 99}, .shape = sp_shape_2d_defaults};
    sp_drawing_add(stage.world, SP_PASS_SCREEN, &stroke);
    test_stage_draw(&stage);
    assert_rect_near(test_lit_box(&stage), 10, 20, 15, 30, 0);
    test_stage_close(&stage);
}

static int count_lines(const char *text)
{
    int count = 0;
    for (; *text; text++) {
        count += *text == '\n';
    }
    return count;
}

TEST(each_fault_gets_a_fallback_and_one_message)
{
    const char *cases[][2] = {
        {"'Sprite': {'assetPath': 'lost.png'}", "lost.png: the project has no such file"},
        {"'Text': {'text': 'Hi', 'font': 'lost.ttf'}", "lost.ttf: the project has no such file"},
        {"'Text': {'text': 'Hi', 'font': 'quad.png'}", "quad.png: this is not a TrueType"},
        {"'Text': {'text': '\xe6\xbc\xa2\xe5\xad\x97'}", "no glyph for U+6F22"},
        {"'Text': {}", "not valid UTF-8"},
    };
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        test_stage stage = test_canvas_open(test_format("{%s}, {%s}", cases[i][0], cases[i][0]));
        for (int frame = 0; frame < 3; frame++) {
            test_world_step(stage.world, NULL, 1);
            if (i == SP_COUNT(cases) - 1) {
                sp_draw_text(stage.world, SP_PASS_WORLD, (sp_vec2){0}, test_format("\xff%d\xe6\xbc", frame), 20, cyan);
            }
            test_stage_draw(&stage);
        }
        assert_true(test_lit_box(&stage).width > 5);
        assert_contains(test_log(), cases[i][1]);
        assert_int_equal(count_lines(test_log()), 1);
        test_stage_close(&stage);
    }
}

TEST(extreme_sizes_draw_without_complaint)
{
    test_stage stage = test_canvas_open(
        "{'tag': 'Eye', 'Camera2D': {}}, {'tag': 'It', 'Sprite': {'assetPath': 'quad.png', 'scaleX': 1e6, 'border': "
        "99},"
        " 'Shape': {'radius': 1e9, 'width': 1e9, 'cornerRadius': 1e9, 'endOffset': [1e9, -1e9], 'sides': 256},"
        " 'Text': {'text': 'Big', 'fontsize': 1e5}, 'TileMap': {'Tileset': 'quad.png', 'TileSize': [1, 999],"
        " 'Legend': {'#': {'Tile': 1000000000, 'Frames': 9}}, 'Rows': ['##']}}");
    const char *scales[] = {"[0, 0, 0]", "[1e-9, 1, 1]", "[-1e6, 1e6, 1]", "[1, 1, 1]"};
    int quads = 0;
    for (int i = 0; i < 16; i++) {
        test_set(stage.world, "It", "Shape.type", test_format("%d", i / 4));
        test_set(stage.world, "Eye", "Camera2D.zoom", i % 3 ? "1e4" : "1e-9");
        quads += test_stage_change(&stage, "It", "Transform.Scale", scales[i % 4]).quads;
    }
    assert_true(quads > 0);
    test_stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(things_are_ordered_by_layer_then_kind_then_entity),
        cmocka_unit_test(each_pass_draws_its_components_and_then_its_systems),
        cmocka_unit_test(a_sprite_is_placed_by_its_corner_and_turns_about_that),
        cmocka_unit_test(flips_mirror_a_sprite_in_place),
        cmocka_unit_test(a_sheet_shows_one_frame_and_none_of_its_neighbours),
        cmocka_unit_test(tint_smoothing_size_and_border_shape_a_sprite),
        cmocka_unit_test(a_rectangle_is_placed_by_its_corner_and_turns_about_its_centre),
        cmocka_unit_test(circles_and_polygons_are_placed_by_their_centres_and_lines_by_their_starts),
        cmocka_unit_test(text_is_placed_by_its_corner_and_turns_about_that),
        cmocka_unit_test(a_text_takes_its_spacing_and_wraps_at_its_width),
        cmocka_unit_test(more_glyphs_than_the_atlas_holds_are_all_drawn),
        cmocka_unit_test(children_inherit_the_whole_transform_the_pass_and_opacity),
        cmocka_unit_test(a_clamped_camera_draws_the_worked_example),
        cmocka_unit_test(a_virtual_canvas_is_letterboxed_as_in_the_worked_example),
        cmocka_unit_test(sixteen_images_share_a_draw_call_and_what_is_out_of_sight_is_left_out),
        cmocka_unit_test(a_tile_map_draws_what_is_in_view_with_no_seams_and_animates),
        cmocka_unit_test(a_tile_with_edges_is_chosen_by_its_bare_sides),
        cmocka_unit_test(parallax_slows_a_thing_and_repeats_it_across_the_view),
        cmocka_unit_test(a_sprite_renderer_is_a_unit_square_with_y_up_in_2d_and_in_3d),
        cmocka_unit_test(the_canvas_lies_over_a_3d_view_at_full_resolution),
        cmocka_unit_test(a_stroke_keeps_to_its_clip),
        cmocka_unit_test(each_fault_gets_a_fallback_and_one_message),
        cmocka_unit_test(extreme_sizes_draw_without_complaint),
    };
    return cmocka_run_group_tests(tests, test_stage_set_up, test_stage_tear_down);
}
