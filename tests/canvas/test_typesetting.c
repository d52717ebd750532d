#include "canvas/typesetting.h"
#include "core/embedded.h"
#include "core/file.h"
#include "support/game.h"

static sp_layout lay_out(sp_world *world, const char *text, double wrap_width, sp_alignment alignment)
{
    sp_text_2d style = sp_text_2d_defaults;
    style.text = (char *)text;
    style.size = 100;
    style.spacing = 0;
    style.wrap_width = wrap_width;
    style.alignment = alignment;
    return *sp_text_lay_out(world, &style);
}

static double width_of(sp_world *world, const char *text)
{
    return lay_out(world, text, 0, SP_ALIGN_LEFT).box.width;
}

TEST(pairs_are_kerned_and_characters_of_several_bytes_are_one_glyph)
{
    sp_world *world = test_world_start("{'entities': []}");
    assert_between(width_of(world, "A") + width_of(world, "V") - width_of(world, "AV"), 3, 15);
    assert_near(width_of(world, "HH"), 2 * width_of(world, "H"), 1e-9);
    assert_int_equal(lay_out(world, "\xc3\xa9\xd0\x96\xe2\x82\xac", 0, SP_ALIGN_LEFT).glyphs.count, 3);
    assert_near(width_of(world, "e\xcc\x81"), width_of(world, "e"), 1e-9);
    sp_world_destroy(world);
}

TEST(lines_break_at_spaces_and_newlines_and_inside_a_word_only_if_they_must)
{
    sp_world *world = test_world_start("{'entities': []}");
    double two_words = width_of(world, "one two");
    assert_int_equal(lay_out(world, "one two one two", two_words, SP_ALIGN_LEFT).lines, 2);
    assert_int_equal(lay_out(world, "one two one two", two_words - 1, SP_ALIGN_LEFT).lines, 4);
    assert_int_equal(lay_out(world, "HHHHH", 2.5 * width_of(world, "H"), SP_ALIGN_LEFT).lines, 3);
    assert_int_equal(lay_out(world, "HH", 1, SP_ALIGN_LEFT).lines, 2);
    sp_layout blank_line = lay_out(world, "a\r\n\r\nb", 0, SP_ALIGN_LEFT);
    assert_int_equal(blank_line.glyphs.count, 2);
    assert_near(blank_line.box.height, 3 * 121, 1);
    assert_near(lay_out(world, "one two", 1000, SP_ALIGN_RIGHT).box.x, 1000 - two_words, 1e-9);
    assert_near(lay_out(world, "one two", 0, SP_ALIGN_CENTER).box.x, -two_words / 2, 1e-9);
    sp_world_destroy(world);
}

TEST(a_projects_own_font_spacing_and_line_spacing_change_the_size)
{
    const char *root = test_project(NULL);
    const sp_embedded *bold = sp_embedded_find("fonts/bold.otf");
    assert_true(sp_file_write_under(root, "own.otf", bold->bytes, bold->size, NULL));
    sp_game *game = test_game_start(root);
    assert_string_equal(test_game_run(game, "local w, h = Text.Measure('mmm')\n"
                                            "assert(Text.Measure('mmm', {font = 'own.otf'}) > w + 0.5)\n"
                                            "assert(math.abs(Text.Measure('mmm', {spacing = 6}) - w - 10) < 1e-9)\n"
                                            "local _, tall = Text.Measure('m\\nm', {lineSpacing = 2})\n"
                                            "assert(math.abs(tall - 3 * h) < 1e-9)"),
                        "");
    assert_string_equal(test_log(), "");
    sp_game_destroy(game);
}

TEST(a_font_cut_off_anywhere_is_refused_or_drawn_from_safely)
{
    const sp_embedded *file = sp_embedded_find("fonts/regular.otf");
    int refused = 0;
    for (size_t size = 0; size < file->size; size += size / 3 + 7) {
        sp_font *font = sp_font_open(file->bytes, size, NULL);
        sp_shaped_glyphs glyphs = {0};
        if (font) {
            sp_font_shape(font, "Hi", 0, 2, &glyphs);
            assert_true(sp_font_draw(font, glyphs.items[0].glyph, 20, 0).width < 40);
        }
        refused += !font;
        sp_array_deinit(&glyphs);
        sp_font_close(font);
    }
    assert_true(refused > 10);
}

TEST(text_cut_inside_a_character_is_mended_and_stops_no_script)
{
    assert_lua(NULL, "local e = Entity.Create('Line')\n"
                     "Entity.Add(e, 'Text', {text = ('caf\\u{e9}'):sub(1, 4)})\n"
                     "assert(Entity.Get(e, 'Text').text == 'caf\\u{fffd}')\n"
                     "Entity.Get(e, 'Text').text = '\\xed\\xa0\\x80a\\xc0\\xaf'\n"
                     "assert(Entity.Get(e, 'Text').text == '\\u{fffd}a\\u{fffd}')\n"
                     "Draw.Text(0, 0, '\\xff')");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_are_kerned_and_characters_of_several_bytes_are_one_glyph),
        cmocka_unit_test(lines_break_at_spaces_and_newlines_and_inside_a_word_only_if_they_must),
        cmocka_unit_test(a_projects_own_font_spacing_and_line_spacing_change_the_size),
        cmocka_unit_test(a_font_cut_off_anywhere_is_refused_or_drawn_from_safely),
        cmocka_unit_test(text_cut_inside_a_character_is_mended_and_stops_no_script),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
