#include "support/document.h"
#include "support/program.h"

#include "edit/picking.h"
#include "formats/images/image_file.h"
#include "scene/transform.h"

#define FAMILY                                                                                                         \
    "{'entities': [{'id': 1, 'tag': 'A', 'Transform': {'Position': [1, 0, 0], 'Scale': [2, 2, 2]}},"                   \
    "{'id': 2, 'tag': 'B', 'parent': 1, 'Transform': {'Position': [0, 1, 0]}},"                                        \
    "{'id': 3, 'tag': 'C', 'RigidBody': {'Mass': 5}}]}"

static sp_document *document;

static int close_document(__attribute__((unused)) void **state)
{
    sp_document_close(document);
    document = NULL;
    return 0;
}

static const sp_value *run(const char *name, const char *arguments)
{
    return test_do(document, name, arguments);
}

/// It must say why, and leave the scene, the selection and the history alone.
static void refuse(const char *name, const char *arguments, const char *words)
{
    const char *before = test_document_text(document);
    size_t steps = document->steps_done;
    size_t selected = document->selection.count;
    assert_contains(test_try(document, name, arguments, 0), words);
    assert_string_equal(test_document_text(document), before);
    assert_int_equal(document->steps_done, steps);
    assert_int_equal(document->selection.count, selected);
}

static const char *tags_of(const sp_id *ids, size_t count)
{
    const char *tags = "";
    for (size_t i = 0; i < count; i++) {
        tags = test_format("%s%s", tags, sp_node_tag(document->world, sp_node_find(document->world, ids[i])));
    }
    return tags;
}

static const char *selected(void)
{
    return tags_of(document->selection.items, document->selection.count);
}

static const char *listed(void)
{
    const sp_value *rows = test_at(run("entity.list", NULL), "entities");
    const char *tags = "";
    for (uint32_t i = 0; i < rows->count; i++) {
        tags = test_format("%s%s", tags, test_at(&rows->items[i], "tag")->text);
    }
    return tags;
}

static sp_vec3 position_of(sp_id id)
{
    return sp_transform_world_position(document->world, sp_node_find(document->world, id));
}

static sp_id picked(double x, double y)
{
    return test_at(run("entity.pick", test_format("{'x': %g, 'y': %g}", x, y)), "entity")->redirected_id;
}

TEST(entities_are_made_named_and_deleted_with_their_children)
{
    document = test_document(FAMILY);
    sp_id made = test_at(run("entity.create", "{'tag': 'D', 'parent': 2, 'components': {'Camera': {}}}"), "entity")
                     ->redirected_id;
    assert_vec3_near(position_of(made), 1, 2, 0, 0);
    run("entity.rename", "{'tag': 'E'}");
    assert_string_equal(selected(), "E");
    refuse("entity.create", "{'parent': 9}", "no entity");
    refuse("entity.create", "{'components': {'Camera': {'FOV': 0}}}", "FOV");
    refuse("entity.create", "{'components': 3}", "must be an object");
    refuse("entity.delete", "{'entities': [3, 9]}", "no entity");
    run("entity.delete", "{'entities': [2, 1]}");
    assert_string_equal(listed(), "C");
    refuse("entity.delete", NULL, "none is selected");
    refuse("entity.get", "{'entity': 1}", "no entity");
    assert_string_equal(test_at(run("edit.undo", NULL), "title")->text, "Delete");
    assert_string_equal(listed(), "ABCE");
    assert_string_equal(selected(), "E");
}

TEST(selecting_has_four_modes_and_is_no_step)
{
    document = test_document(FAMILY);
    run("selection.set", "{'entities': [3, 1, 3]}");
    assert_string_equal(selected(), "CA");
    run("selection.set", "{'entities': [2, 3], 'mode': 'add'}");
    assert_string_equal(selected(), "ABC");
    run("selection.set", "{'entities': [2], 'mode': 'remove'}");
    run("selection.set", "{'entities': [1, 2], 'mode': 'toggle'}");
    assert_string_equal(selected(), "CB");
    refuse("selection.set", "{'entities': [9]}", "no entity");
    run("selection.all", NULL);
    assert_int_equal(test_at(run("selection.get", NULL), "entities")->count, 3);
    refuse("edit.undo", NULL, "nothing to undo");
    refuse("edit.redo", NULL, "nothing to redo");
}

TEST(transforms_work_in_the_world_and_move_a_child_once)
{
    document = test_document(FAMILY);
    run("entity.move", "{'entities': [1, 2], 'by': [0, 0, 1]}");
    run("entity.move", "{'entities': [2], 'by': [1, 0, 0]}");
    assert_vec3_near(position_of(2), 2, 2, 1, 1e-9);
    run("entity.rotate", "{'entities': [1], 'degrees': 90, 'usePivot': true}");
    assert_vec3_near(position_of(2), 1, 2, -2, 1e-9);
    run("entity.scale", "{'entities': [1], 'by': [1, 3, 1]}");
    assert_vec3_near(position_of(2), 1, 6, -2, 1e-9);
    refuse("entity.rotate", "{'entities': [1], 'axis': [0, 0, 0]}", "no length");
    refuse("entity.move", "{'entities': [3, 1], 'by': [1e9, 0, 0]}", "Position");
}

TEST(reparenting_keeps_the_place_and_refuses_a_cycle)
{
    document = test_document(FAMILY);
    run("entity.reparent", "{'entities': [3], 'parent': 1, 'before': 2}");
    assert_string_equal(listed(), "ACB");
    assert_vec3_near(position_of(3), 0, 0, 0, 1e-9);
    run("entity.reparent", "{'entities': [2], 'keepPlace': false}");
    assert_vec3_near(position_of(2), 0, 1, 0, 0);
    refuse("entity.reparent", "{'entities': [1], 'parent': 3}", "cycle");
    refuse("entity.reparent", "{'entities': [2], 'before': 3}", "not a child");
}

TEST(copies_get_new_ids_and_stay_where_they_were)
{
    document = test_document(FAMILY);
    run("entity.duplicate", "{'entities': [1]}");
    assert_string_equal(listed(), "ABCAB");
    assert_int_not_equal(document->selection.items[0], 1);
    sp_error err;
    assert_ok(sp_document_run(document, &(sp_request){"entity.paste", run("entity.copy", "{'entities': [2]}")}, &err),
              err);
    assert_vec3_near(position_of(document->selection.items[0]), 1, 2, 0, 0);
    refuse("entity.paste", "{'scene': {}}", "not a scene");
    refuse("entity.paste", "{'scene': {'entities': [{}, 3]}}", "entities[1]");
    refuse("entity.paste", "{'scene': {'entities': [{}, {'Camera': {'FOV': 0}}]}}", "FOV");
}

TEST(components_fields_and_sections_are_set_and_reset)
{
    document = test_document(FAMILY);
    const char *first = test_document_text(document);
    run("selection.set", "{'entities': [1]}");
    run("component.add", "{'component': 'camera', 'fields': {'FOV': 30}}");
    assert_near(test_number_at(run("entity.get", "{'entity': 1}"), "Camera.FOV"), 30, 0);
    run("field.set", "{'path': 'Camera.FOV', 'value': 40}");
    assert_near(test_number_at(run("entity.get", "{'entity': 1}"), "Camera.FOV"), 40, 0);
    run("field.reset", "{'path': 'Camera.FOV'}");
    assert_int_equal(test_at(run("entity.get", "{'entity': 1}"), "Camera")->count, 0);
    refuse("field.set", "{'entities': [1, 2], 'path': 'Camera.FOV', 'value': 50}", "Camera");
    refuse("field.set", "{'path': 'Transform.Quaternion', 'value': [0, 1, 0, 0]}", "during play");
    refuse("field.reset", "{'path': 'Camera.FOW'}", "FOV");
    refuse("component.add", "{'component': 'Camra'}", "Camera");
    refuse("component.remove", "{'component': 'Transform'}", "Transform");
    run("component.remove", "{'component': 'Camera'}");
    run("section.set", "{'path': 'weather.Hour', 'value': 7}");
    assert_near(test_number_at(run("scene.get", NULL), "scene.weather.Hour"), 7, 0);
    refuse("section.set", "{'path': 'weather.Hour', 'value': 'late'}", "Hour");
    refuse("section.set", "{'path': 'nothing'}", "no section");
    run("section.set", "{'path': 'weather.Hour'}");
    assert_string_equal(test_document_text(document), first);
}

TEST(unsaved_work_is_never_replaced_unasked)
{
    document = test_document(FAMILY);
    run("entity.delete", "{'entities': [1]}");
    refuse("scene.new", NULL, "unsaved");
    refuse("scene.open", "{'path': 'scene.json'}", "unsaved");
    refuse("scene.open", "{'path': 'missing.json', 'discard': true}", "missing.json");
    refuse("scene.save", "{'path': 'scene.json/inner.json'}", "scene.json");
    run("scene.save", "{'path': 'more/copy.storm_scene'}");
    assert_false(test_at(run("scene.get", NULL), "changed")->boolean);
    run("scene.new", NULL);
    refuse("scene.save", NULL, "no file");
    run("scene.open", "{'path': 'more/copy.storm_scene'}");
    assert_near(test_number_at(run("entity.get", "{'entity': 3}"), "RigidBody.Mass"), 5, 0);
    assert_string_equal(listed(), "C");
}

TEST(a_batch_is_one_step_or_none)
{
    document = test_document(FAMILY);
    refuse("edit.batch", "{'commands': [{'command': 'entity.create'}, {'command': 'edit.undo'}]}", "commands[1]");
    run("edit.batch", "{'title': 'Two', 'commands': [{'command': 'entity.create'}, {'command': 'entity.duplicate'}]}");
    assert_string_equal(listed(), "ABCEntityEntity");
    assert_string_equal(test_at(run("edit.undo", NULL), "title")->text, "Two");
    assert_string_equal(listed(), "ABC");
}

static const char *script(const char *lua)
{
    test_write(document->project->root, "tool.lua", lua);
    return "{'path': 'tool.lua'}";
}

TEST(a_script_is_one_step_or_none)
{
    document = test_document(FAMILY);
    run("script.run", script("assert(Editor.IsEditing())\n"
                             "local made = Editor.Run('entity.create', {tag = 'D'}).entity\n"
                             "Editor.Run('entity.rename', {entities = {made}, tag = 'E'})\n"
                             "assert(not pcall(Editor.Run, 'entity.create', {components = {Camera = {FOV = 0}}}))\n"
                             "Entity.Get(made, 'Transform')"));
    assert_string_equal(listed(), "ABCE");
    assert_int_equal(document->steps_done, 1);
    refuse("script.run", script("Editor.Run('entity.delete') error('stop here')"), "stop here");
    refuse("script.run", script("Editor.Run('scene.new', {discard = true})"), "cannot be run by a script");
    refuse("script.run", script("Editor.Run('script.run', {path = 'tool.lua'})"), "cannot run another");
    refuse("script.run", "{'path': 'missing.lua'}", "missing.lua");
    assert_contains(test_lua(NULL, "assert(not Editor.IsEditing()) Editor.Run('entity.create')"), "no editor here");
}

TEST(what_a_script_changes_without_a_command_is_part_of_its_step)
{
    document = test_document(FAMILY);
    const char *first = test_document_text(document);
    const char *changes = "Entity.Get(1, 'Transform').Position.x = 9 Entity.Destroy(2) Entity.Create('D')";
    refuse("script.run", script(test_format("%s error('stop here')", changes)), "stop here");
    run("script.run", script(changes));
    const char *last = test_document_text(document);
    assert_string_equal(listed(), "ACD");
    assert_true(sp_document_has_changes(document));
    run("edit.undo", NULL);
    assert_string_equal(test_document_text(document), first);
    run("edit.redo", NULL);
    assert_string_equal(test_document_text(document), last);
}

TEST(play_leaves_the_scene_as_it_was)
{
    document = test_document("{'entities': [{'id': 1, 'RigidBody': {}, 'BoxCollider': {}}]}");
    const char *first = test_document_text(document);
    refuse("play.pause", NULL, "nothing is playing");
    refuse("play.input", "{'name': 'Jump'}", "nothing is playing");
    assert_near(test_number_at(run("play.step", "{'ticks': 30}"), "tick"), 30, 0);
    const sp_world *world = sp_document_shown(document).world;
    assert_between(sp_transform_world_position(world, sp_node_find(world, 1)).y, -1.4, -1);
    refuse("play.input", "{'name': 'Jmup'}", "Jmup");
    run("play.pause", "{'paused': false}");
    assert_false(document->is_paused);
    run("play.stop", NULL);
    assert_null(document->play);
    assert_string_equal(test_document_text(document), first);
}

TEST(a_ray_finds_the_nearest_triangle_that_is_shown)
{
    document = test_document(
        "{'entities': [{'id': 1, 'Transform': {'Rotation': [90, 0, 0]}, 'Mesh': {'FilePath': 'builtin:torus'}},"
        "{'id': 2, 'parent': 1, 'Transform': {'Position': [0, -5, 0]}, 'Mesh': {'FilePath': 'builtin:cube'}},"
        "{'id': 3, 'Transform': {'Position': [0, 0, 2]}, 'Mesh': {'FilePath': 'builtin:cube'}, 'Hidden': {}},"
        "{'id': 4, 'Transform': {'Position': [20, 0, 0]}, 'GtaCharacter': {}},"
        "{'id': 5, 'Transform': {'Position': [40, 0, 0]}, 'SpriteRenderer': {}}]}");
    sp_document_settle(document);
    double distance = 0;
    assert_int_equal(sp_pick(document->world, &(sp_pick_ray){{0, 0, 5}, {0, 0, -1}}, &distance), 2);
    assert_near(distance, 9.5, 1e-6);
    sp_bounds bounds = sp_tree_bounds(document->world, sp_node_find(document->world, 1));
    assert_near(bounds.min.z, -5.5, 1e-6);
    assert_int_equal(sp_pick(document->world, &(sp_pick_ray){{0.9 * bounds.max.x, 0, 5}, {0, 0, -1}}, NULL), 1);
    assert_int_equal(sp_pick(document->world, &(sp_pick_ray){{0, 0, 5}, {0, 0, 1}}, NULL), 0);
    for (sp_id id = 4; id <= 5; id++) {
        run("view.frame", test_format("{'entities': [%d]}", (int)id));
        assert_int_equal(picked(0, 0.1), id);
    }
    refuse("view.set", "{'position': [0, 0, 0]}", "apart");
    run("view.reset", NULL);
    assert_false(document->outlook.has_view);
}

TEST(a_ray_finds_the_road_under_its_paving)
{
    document = test_document("{'entities': [{'id': 1, 'Road': {'Points': [[-20, 0, 0], [20, 0, 0]]}},"
                             "{'id': 2, 'Road': {'Points': [[0, 0, -20], [0, 0, 20]]}}]}");
    sp_document_settle(document);
    assert_int_equal(sp_pick(document->world, &(sp_pick_ray){{15, 9, 1}, {0, -1, 0}}, NULL), 1);
    assert_int_equal(sp_pick(document->world, &(sp_pick_ray){{1, 9, 15}, {0, -1, 0}}, NULL), 2);
    assert_int_equal(sp_pick(document->world, &(sp_pick_ray){{18, 9, 18}, {0, -1, 0}}, NULL), 0);
}

TEST(a_point_finds_the_topmost_flat_thing)
{
    document = test_document(
        "{'entities': [{'id': 1, 'Transform': {'Position': [640, 360, 1]}, 'Shape': {'Type': 'CIRCLE', 'Radius': 72}},"
        "{'id': 2, 'Transform': {'Position': [540, 260, 0]}, 'Shape': {'Width': 200, 'Height': 200}},"
        "{'id': 3, 'Text': {'Text': 'Score'}, 'ScreenSpace': {}}]}");
    assert_int_equal(picked(0, 0.19), 1);
    assert_int_equal(picked(0.1, 0.19), 2);
    assert_int_equal(picked(-0.98, 0.98), 3);
    assert_int_equal(picked(0.5, 0), 0);
}

TEST(a_screenshot_has_the_size_asked_for_and_changes_nothing)
{
    document = test_document("{'entities': [{'SpriteRenderer': {'Color': [1, 0, 0, 1]}}]}");
    refuse("view.screenshot", "{'path': 'scene.json'}", ".png");
    const sp_value *result = run("view.screenshot", "{'path': 'a.png', 'width': 40, 'height': 40}");
    sp_image image;
    sp_error err;
    assert_ok(sp_image_load(test_at(result, "path")->text, &image, &err), err);
    assert_int_equal(image.width, 40);
    assert_int_equal(sp_image_pixel(&image, 11, 11)[0], 255);
    assert_int_equal(sp_image_pixel(&image, 9, 9)[0], 0);
    assert_int_equal(document->outlook.width, 1280);
    assert_false(sp_document_has_changes(document));
    sp_image_deinit(&image);
}

#define CASE(name) cmocka_unit_test_teardown(name, close_document)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(entities_are_made_named_and_deleted_with_their_children),
        CASE(selecting_has_four_modes_and_is_no_step),
        CASE(transforms_work_in_the_world_and_move_a_child_once),
        CASE(reparenting_keeps_the_place_and_refuses_a_cycle),
        CASE(copies_get_new_ids_and_stay_where_they_were),
        CASE(components_fields_and_sections_are_set_and_reset),
        CASE(unsaved_work_is_never_replaced_unasked),
        CASE(a_batch_is_one_step_or_none),
        CASE(a_script_is_one_step_or_none),
        CASE(what_a_script_changes_without_a_command_is_part_of_its_step),
        CASE(play_leaves_the_scene_as_it_was),
        CASE(a_ray_finds_the_nearest_triangle_that_is_shown),
        CASE(a_ray_finds_the_road_under_its_paving),
        CASE(a_point_finds_the_topmost_flat_thing),
        CASE(a_screenshot_has_the_size_asked_for_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
