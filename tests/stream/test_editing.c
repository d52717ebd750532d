#include "support/cells.h"
#include "support/document.h"

#include "core/file.h"
#include "core/stamp.h"
#include "core/system.h"
#include "edit/browsing.h"
#include "edit/outlook.h"
#include "scene/transform.h"

static sp_document *open_strip(const char *root)
{
    return test_document_open(test_format("%s/scene.json", root));
}

static void look_at(sp_document *document, int x)
{
    test_do(document, "view.set", test_format("{'position': [%d, 20, 125], 'target': [0, 0, 0]}", x));
    sp_document_catch_up(document);
}

static void move(sp_document *document, const char *id, int x)
{
    test_do(document, "field.set",
            test_format("{'entities': ['%s'], 'path': 'Transform.Position', 'value': [%d, 0.5, 30]}", id, x));
}

static const char *cell_path(const char *root, int cell)
{
    return test_format("%s/scene.cells/%d_0.json", root, cell);
}

static double x_of(const sp_world *world, const char *tag)
{
    return sp_transform_world_position(world, test_entity(world, tag)).x;
}

TEST(the_editor_streams_round_its_own_eye_and_keeps_what_undo_needs)
{
    sp_document *document = open_strip(test_strip("", ""));
    move(document, "c00", 30);
    test_do(document, "entity.delete", "{'entities': ['a01']}");
    look_at(document, 2800);
    assert_true(test_is_loaded(document->world, "Tower11"));
    assert_false(test_is_loaded(document->world, "Floor0"));
    test_do(document, "edit.undo", NULL);
    test_do(document, "edit.undo", NULL);
    look_at(document, 125);
    assert_near(x_of(document->world, "Crate0"), 125, 0);
    assert_near(x_of(document->world, "Tower1"), 375, 0);
    assert_false(sp_document_has_changes(document));
    sp_document_close(document);
}

TEST(browsing_never_waits_for_a_cell)
{
    sp_document *document = open_strip(test_strip("", ""));
    assert_true(sp_document_browse(document));
    assert_true(test_is_loaded(document->world, "Tower0"));
    sp_stream_delay_reads(document->world, 0.3);
    sp_document_set_outlook(document, &(sp_outlook){64, 64, true, {{2875, 20, 125}, SP_QUAT_IDENTITY}});
    assert_true(sp_document_browse(document));
    assert_false(test_is_loaded(document->world, "Tower11"));
    while (sp_document_browse(document)) {
        sp_time_sleep(0.005);
    }
    assert_true(test_is_loaded(document->world, "Tower11"));
    assert_false(test_is_loaded(document->world, "Tower0"));
    assert_int_equal(sp_stream_stats_of(document->world).skylines, TEST_STRIP_CELLS - 3);
    sp_document_close(document);
}

TEST(browsing_asks_for_a_new_picture_when_only_a_level_changes)
{
    sp_document *document =
        open_strip(test_project("{'entities': [{'Mesh': {}, 'Streaming': {'StreamFarDist': 200}}]}"));
    const struct {
        double x;
        bool differs;
    } moves[] = {{1, true}, {2, false}, {300, true}, {301, false}, {1, true}};
    for (size_t i = 0; i < SP_COUNT(moves); i++) {
        sp_document_set_outlook(document, &(sp_outlook){64, 64, true, {{moves[i].x, 0, 0}, SP_QUAT_IDENTITY}});
        assert_int_equal(sp_document_browse(document), moves[i].differs);
    }
    sp_document_close(document);
}

TEST(saving_writes_only_the_cells_that_changed)
{
    const char *root = test_strip("", "");
    uint64_t versions[TEST_STRIP_CELLS];
    for (int cell = 0; cell < TEST_STRIP_CELLS; cell++) {
        versions[cell] = sp_file_stamp_of(cell_path(root, cell)).version;
    }
    const char *first = test_read(cell_path(root, 0));
    const char *ninth = test_read(cell_path(root, 9));
    sp_document *document = open_strip(root);
    move(document, "c00", 2300);
    test_do(document, "scene.save", NULL);
    for (int cell = 0; cell < TEST_STRIP_CELLS; cell++) {
        assert_int_equal(versions[cell] != sp_file_stamp_of(cell_path(root, cell)).version, cell == 0 || cell == 9);
    }
    assert_null(strstr(test_read(cell_path(root, 0)), "Crate0"));
    assert_contains(test_read(cell_path(root, 9)), "Crate0");
    assert_contains(test_read(cell_path(root, 9)), "Tower9");
    look_at(document, 2300);
    test_do(document, "edit.undo", NULL);
    test_do(document, "scene.save", NULL);
    assert_string_equal(test_read(cell_path(root, 9)), ninth);
    assert_int_equal(strlen(test_read(cell_path(root, 0))), strlen(first));
    assert_string_equal(test_log(), "");
    sp_document_close(document);
}

static void check_changed_strip(const sp_world *world)
{
    assert_near(x_of(world, "Crate0"), 30, 0.01);
    assert_false(test_is_loaded(world, "Car0"));
    assert_true(test_is_loaded(world, "Tower1"));
}

TEST(play_recovery_and_save_as_have_the_unsaved_cells)
{
    const char *root = test_strip("", "");
    sp_document *document = open_strip(root);
    move(document, "c00", 30);
    test_do(document, "entity.delete", "{'entities': ['d00']}");
    look_at(document, 2800);
    test_do(document, "play.step", NULL);
    check_changed_strip(document->play->world);
    test_do(document, "play.stop", NULL);

    sp_arena arena = {0};
    sp_value work = sp_document_to_value(document, &arena);
    assert_int_equal(sp_value_find(&work, "entities")->count, 2);
    sp_document *recovered = open_strip(root);
    sp_error err;
    assert_ok(sp_document_load(recovered, &work, document->path, &err), err);
    sp_arena_deinit(&arena);
    test_do(recovered, "scene.save", "{'path': 'other/copy.json'}");
    sp_document_close(recovered);
    sp_document_close(document);

    assert_contains(test_read(cell_path(root, 0)), "Car0");
    assert_null(strstr(test_read(test_format("%s/other/copy.json", root)), "cells"));
    document = test_document_open(test_format("%s/other/copy.json", root));
    look_at(document, 125);
    check_changed_strip(document->world);
    assert_int_equal(sp_stream_stats_of(document->world).cells, TEST_STRIP_CELLS);
    sp_document_close(document);
}

TEST(a_new_cell_size_cuts_the_cells_afresh)
{
    const char *root = test_strip("", "");
    sp_document *document = open_strip(root);
    test_do(document, "section.set", "{'path': 'streaming.CellSize', 'value': 1000}");
    test_do(document, "scene.save", NULL);
    assert_contains(test_read(cell_path(root, 2)), "Tower11");
    assert_int_equal(sp_file_kind_of(cell_path(root, 3)), SP_FILE_MISSING);
    look_at(document, 125);
    assert_true(test_is_loaded(document->world, "Tower3"));
    assert_false(test_is_loaded(document->world, "Tower4"));
    sp_document_close(document);
}

TEST(a_prefab_of_something_streamed_keeps_its_entities)
{
    sp_document *document = test_document("{'entities': [{'tag': 'Bin', 'Streamed': {}}]}");
    test_do(document, "scene.save", NULL);
    assert_contains(test_read(document->path), "Bin");
    sp_document_close(document);
}

TEST(a_broken_cell_is_never_written_over)
{
    const char *root = test_strip("", "");
    const char *const faults[] = {"{'entities': [", "{'entities': [{'RigidBody': {'Mass': 'much'}}]}"};
    for (size_t i = 0; i < SP_COUNT(faults); i++) {
        test_write(root, "scene.cells/1_0.json", test_json(faults[i]));
        sp_document *document = open_strip(root);
        move(document, "c00", 300);
        assert_contains(test_try(document, "scene.save", NULL, 0), "1_0.json does not load");
        assert_contains(test_read(cell_path(root, 0)), "Crate0");
        test_do(document, "edit.undo", NULL);
        test_do(document, "scene.save", NULL);
        assert_string_equal(test_read(cell_path(root, 1)), test_json(faults[i]));
        sp_document_close(document);
    }
}

TEST(cells_follow_a_moved_asset_and_a_moved_scene)
{
    const char *root = test_cells("{'entities': [{'tag': 'Eye', 'Camera': {}},"
                                  "{'tag': 'Near', 'Streamed': {}, 'Mesh': {'Texture': 'a.png'}},"
                                  "{'tag': 'Far', 'Streamed': {}, 'Mesh': {'Texture': 'a.png'},"
                                  " 'Transform': {'Position': [2000, 0, 0]}}]}");
    test_write(root, "a.png", "");
    sp_document *document = open_strip(root);
    test_do(document, "asset.move", "{'from': 'a.png', 'to': 'b.png'}");
    test_do(document, "asset.move", "{'from': 'scene.json', 'to': 'town.json'}");
    assert_contains(test_read(test_format("%s/town.cells/8_0.json", root)), "b.png");
    look_at(document, 2000);
    assert_string_equal(test_get(document->world, "Near", "Mesh.Texture"), "\"b.png\"");
    assert_string_equal(test_get(document->world, "Far", "Mesh.Texture"), "\"b.png\"");
    test_do(document, "edit.undo", NULL);
    test_do(document, "edit.undo", NULL);
    test_do(document, "scene.save", NULL);
    assert_string_equal(test_get(document->world, "Far", "Mesh.Texture"), "\"a.png\"");
    assert_contains(test_read(cell_path(root, 0)), "a.png");
    assert_contains(test_read(cell_path(root, 8)), "a.png");
    sp_document_close(document);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_editor_streams_round_its_own_eye_and_keeps_what_undo_needs),
        cmocka_unit_test(browsing_never_waits_for_a_cell),
        cmocka_unit_test(browsing_asks_for_a_new_picture_when_only_a_level_changes),
        cmocka_unit_test(saving_writes_only_the_cells_that_changed),
        cmocka_unit_test(play_recovery_and_save_as_have_the_unsaved_cells),
        cmocka_unit_test(a_new_cell_size_cuts_the_cells_afresh),
        cmocka_unit_test(a_prefab_of_something_streamed_keeps_its_entities),
        cmocka_unit_test(a_broken_cell_is_never_written_over),
        cmocka_unit_test(cells_follow_a_moved_asset_and_a_moved_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
