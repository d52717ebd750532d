// The commands behind the cutscene, mission and UI editors.
#include "support/document.h"

#include <sprawl/cutscene.h>

#include "core/file.h"
#include "edit/hud_ghost.h"
#include "edit/ui_kinds.h"
#include "edit/ui_spots.h"
#include "game/cutscene/cutscene.h"
#include "game/gang/gang.h"
#include "game/hud/hud.h"
#include "game/weather/weather.h"
#include "scene/node.h"

static const char filmed[] =
    "{'cutscenes': [{'Name': 'Intro', 'Tracks': [{'Type': 'CAMERA', 'Keys': [{'Time': 1}, {'Time': 4, 'FOV': 30}]},"
    "{'Target': 'Boss', 'Keys': [{'Time': 2, 'Value': [1, 2, 3]}]}]}, {'Name': 'Outro'}],"
    "'entities': [{'id': 1, 'tag': 'Boss', 'Mission': {'CutsceneName': 'intro'}}, {'id': 2, 'tag': 'Rock'}]}";

static const sp_cutscene_track *track_of(sp_document *document, size_t index)
{
    return &sp_cutscene_find(document->world, "Intro", NULL)->tracks.items[index];
}

static void assert_refused(sp_document *document, const char *command, const char *arguments, const char *why)
{
    const char *before = test_document_text(document);
    assert_contains(test_try(document, command, arguments, 0), why);
    assert_string_equal(test_document_text(document), before);
}

static void undo_all_and_close(sp_document *document, const char *first)
{
    while (sp_document_undo_title(document)) {
        test_do(document, "edit.undo", NULL);
    }
    assert_string_equal(test_document_text(document), first);
    sp_document_close(document);
}

TEST(a_key_finds_or_makes_its_track_and_replaces_one_at_its_time)
{
    sp_document *document = test_document(filmed);
    const char *first = test_document_text(document);
    test_do(document, "cutscene.addKey", "{'cutscene': 'intro', 'fields': {'Time': 4, 'Value': [5, 0, 0]}}");
    assert_int_equal(track_of(document, 0)->keys.count, 2);
    assert_near(track_of(document, 0)->keys.items[1].value.x, 5, 0);
    assert_near(track_of(document, 0)->keys.items[1].fov_deg, 30, 0);
    test_do(document, "cutscene.addKey", "{'cutscene': 'Intro', 'kind': 'POSITION', 'target': 'Boss'}");
    assert_int_equal(track_of(document, 1)->keys.count, 2);
    test_do(document, "cutscene.addKey", "{'cutscene': 'Intro', 'kind': 'SUBTITLE', 'fields': {'Text': 'Hi'}}");
    assert_string_equal(track_of(document, 2)->keys.items[0].text, "Hi");
    assert_refused(document, "cutscene.addKey", "{'cutscene': 'Intro', 'track': 3}", "no Tracks[3]");
    assert_refused(document, "cutscene.addKey", "{'cutscene': 'Intro', 'fields': {'Time': -1}}", "Time");
    assert_refused(document, "cutscene.addKey", "{'cutscene': 'Intro', 'fields': {'Tmie': 1}}", "Tmie");
    assert_refused(document, "cutscene.addKey", "{'cutscene': 'Intro', 'fields': 3}", "must be an object");
    assert_refused(document, "cutscene.addKey", "{'cutscene': 'Middle'}", "no cutscene called");
    undo_all_and_close(document, first);
}

TEST(keys_move_copy_and_go_together)
{
    sp_document *document = test_document(filmed);
    const char *first = test_document_text(document);
    test_do(document, "cutscene.moveKeys", "{'cutscene': 'Intro', 'keys': [{}, {'track': 1}], 'by': -9}");
    assert_near(track_of(document, 0)->keys.items[0].seconds, 0, 0);
    assert_near(track_of(document, 1)->keys.items[0].seconds, 1, 0);
    test_do(document, "cutscene.moveKeys", "{'cutscene': 'Intro', 'keys': [{'key': 1}, {}], 'by': 0.1, 'copy': true}");
    assert_near(track_of(document, 0)->keys.items[1].seconds, 4, 0);
    assert_near(track_of(document, 0)->keys.items[2].seconds, 4.1, 0);
    assert_near(track_of(document, 0)->keys.items[2].fov_deg, 30, 0);
    test_do(document, "cutscene.deleteKeys", "{'cutscene': 'Intro', 'keys': [{}, {'key': 2}]}");
    assert_int_equal(track_of(document, 0)->keys.count, 2);
    assert_near(track_of(document, 0)->keys.items[1].seconds, 0.1, 0);
    assert_refused(document, "cutscene.deleteKeys", "{'cutscene': 'Intro', 'keys': [{}, {'key': -1}]}", "no Keys[-1]");
    assert_refused(document, "cutscene.moveKeys", "{'cutscene': 'Intro', 'keys': [{}, {}], 'by': 1}", "listed twice");
    assert_refused(document, "cutscene.moveKeys", "{'cutscene': 'Intro', 'keys': [{}], 'by': 1e9}", "Time");
    test_do(document, "cutscene.deleteTrack", "{'cutscene': 'Intro', 'track': 0}");
    assert_string_equal(track_of(document, 0)->target, "Boss");
    undo_all_and_close(document, first);
}

TEST(two_keys_of_a_track_never_share_a_time)
{
    sp_document *document = test_document(filmed);
    const char *first = test_document_text(document);
    assert_refused(document, "cutscene.setKeys", "{'cutscene': 'Intro', 'keys': [{}], 'fields': {'Time': 4}}",
                   "already has a key at 4 s");
    test_do(document, "cutscene.moveKeys", "{'cutscene': 'Intro', 'keys': [{}, {'key': 1}], 'by': 3}");
    assert_int_equal(track_of(document, 0)->keys.count, 2);
    const sp_value *moved =
        test_do(document, "cutscene.moveKeys", "{'cutscene': 'Intro', 'keys': [{'key': 1}], 'by': -3}");
    assert_int_equal(sp_value_find(&sp_value_find(moved, "keys")->items[0], "key")->integer, 0);
    test_do(document, "cutscene.moveKeys", "{'cutscene': 'Intro', 'keys': [{}], 'by': 0, 'copy': true}");
    assert_int_equal(track_of(document, 0)->keys.count, 1);
    assert_near(track_of(document, 0)->keys.items[0].seconds, 4, 0);
    assert_near(track_of(document, 0)->keys.items[0].fov_deg, 30, 0);
    undo_all_and_close(document, first);
}

TEST(a_track_is_added_and_given_another_target)
{
    sp_document *document = test_document(filmed);
    const char *first = test_document_text(document);
    const sp_value *added = test_do(document, "cutscene.addTrack", "{'cutscene': 'Intro', 'kind': 'AUDIO'}");
    assert_int_equal(sp_value_find(added, "track")->integer, 2);
    test_do(document, "cutscene.setTrack", "{'cutscene': 'Intro', 'track': 2, 'fields': {'Target': 'Rock'}}");
    assert_int_equal(track_of(document, 2)->type, SP_TRACK_AUDIO);
    assert_string_equal(track_of(document, 2)->target, "Rock");
    assert_refused(document, "cutscene.setTrack", "{'cutscene': 'Intro', 'track': 3}", "no Tracks[3]");
    undo_all_and_close(document, first);
}

TEST(triggers_follow_a_renamed_cutscene)
{
    sp_document *document = test_document(filmed);
    const char *first = test_document_text(document);
    assert_refused(document, "cutscene.set", "{'cutscene': 'Intro', 'fields': {'Name': 'OUTRO'}}", "already");
    assert_refused(document, "cutscene.set", "{'cutscene': 'Intro', 'fields': {'Name': ''}}", "needs a name");
    assert_string_equal(sp_value_find(test_do(document, "cutscene.create", NULL), "name")->text, "Cutscene 2");
    test_do(document, "cutscene.set", "{'cutscene': 'Intro', 'fields': {'Name': 'Opening'}}");
    assert_contains(test_document_text(document), "\"CutsceneName\": \"Opening\"");
    test_do(document, "cutscene.delete", "{'cutscene': 'Opening'}");
    assert_null(sp_cutscene_find(document->world, "Opening", NULL));
    assert_non_null(sp_cutscene_find(document->world, "Outro", NULL));
    undo_all_and_close(document, first);
}

TEST(cutscenes_follow_a_renamed_actor)
{
    sp_document *document = test_document(filmed);
    const char *first = test_document_text(document);
    test_do(document, "cutscene.setKeys", "{'cutscene': 'Intro', 'keys': [{}], 'fields': {'LookAt': 'Boss'}}");
    test_do(document, "entity.rename", "{'entities': [1], 'tag': 'Chief'}");
    assert_string_equal(track_of(document, 0)->keys.items[0].look_at, "Chief");
    assert_string_equal(track_of(document, 1)->target, "Chief");
    test_do(document, "entity.rename", "{'entities': [2], 'tag': 'Chief'}");
    test_do(document, "entity.rename", "{'entities': [2], 'tag': 'Double'}");
    assert_string_equal(track_of(document, 1)->target, "Chief");
    undo_all_and_close(document, first);
}

TEST(triggers_follow_a_renamed_file_and_code_that_names_a_cutscene_is_listed)
{
    sp_document *document = test_document(filmed);
    const char *first = test_document_text(document);
    test_do(document, "mission.create", "{'name': 'Job', 'cutscene': 'Intro'}");
    test_do(document, "script.create", "{'kind': 'module', 'name': 'bell'}");
    test_do(document, "field.set",
            "{'entities': [1], 'path': 'Mission', 'value': {'Requires': 'job', 'ScriptName': 'bell'}}");
    test_do(document, "asset.move", "{'from': 'missions/job.lua', 'to': 'missions/heist.lua'}");
    test_do(document, "asset.move", "{'from': 'scripts/bell.lua', 'to': 'scripts/gong.lua'}");
    assert_contains(test_document_text(document), "\"MissionID\": \"heist\"");
    assert_contains(test_document_text(document), "\"Requires\": \"heist\"");
    assert_contains(test_document_text(document), "\"ScriptName\": \"gong\"");
    const sp_value *result = test_do(document, "cutscene.set", "{'cutscene': 'Intro', 'fields': {'Name': 'Dawn'}}");
    assert_int_equal(sp_value_find(result, "scripts")->count, 1);
    assert_string_equal(sp_value_find(result, "scripts")->items[0].text, "missions/heist.lua");
    undo_all_and_close(document, first);
}

TEST(what_plays_a_clip_follows_its_new_name)
{
    sp_document *document =
        test_document("{'cutscenes': [{'Name': 'Intro', 'Tracks': [{'Type': 'ANIMATION', 'Target': 'Boss', 'Keys': "
                      "[{'Clip': 'Jab'}]},"
                      "{'Type': 'ANIMATION', 'Target': 'Other', 'Keys': [{'Clip': 'Jab'}]}]}], 'entities': ["
                      "{'id': 1, 'tag': 'Boss', 'CharacterAnimation': {'AttackAnim': 'jab'},"
                      "'Inventory': {'WeaponAnimOffsets': {'Jab': {'Position': [1, 0, 0]}}}},"
                      "{'id': 2, 'parent': 1, 'Mesh': {'FilePath': 'builtin:person', 'Clip': 'Jab',"
                      "'CreatedClips': [{'Name': 'Jab', 'Source': 'punch'}, {'Name': 'Sit', 'Source': 'drive'}]}}]}");
    const char *first = test_document_text(document);
    assert_refused(document, "clip.rename", "{'entity': 2, 'clip': 'Jab', 'name': 'sit'}", "no other has");
    assert_refused(document, "clip.rename", "{'entity': 1, 'clip': 'Jab', 'name': 'Hook'}", "no created clip");
    test_do(document, "clip.rename", "{'entity': 2, 'clip': 'Jab', 'name': 'Hook'}");
    assert_string_equal(track_of(document, 0)->keys.items[0].clip, "Hook");
    assert_string_equal(track_of(document, 1)->keys.items[0].clip, "Jab");
    test_do(document, "cutscene.delete", "{'cutscene': 'Intro'}");
    assert_contains(test_document_text(document), "\"AttackAnim\": \"Hook\"");
    assert_contains(test_document_text(document), "\"Hook\": {");
    assert_null(strstr(test_document_text(document), "Jab"));
    undo_all_and_close(document, first);
}

TEST(a_new_mission_plays_its_cutscene_whatever_that_is_called)
{
    sp_document *document = test_document(
        "{'cutscenes': [{'Name': 'a\\\\b\\n\\u0022)', 'Duration': 5}], 'entities': [{'id': 2, 'tag': 'Rock'},"
        "{'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [50, 0.5, 50]}},"
        "{'GtaCharacter': {}, 'ThirdPersonController': {}}]}");
    const char *first = test_document_text(document);
    test_do(document, "mission.create", "{'name': '../The Job!', 'cutscene': 'a\\\\b\\n\\u0022)'}");
    const char *path = test_format("%s/missions/the_job.lua", document->project->root);
    assert_int_equal(sp_file_kind_of(path), SP_FILE_REGULAR);
    assert_refused(document, "mission.create", "{'name': 'the job'}", "the_job.lua");
    assert_refused(document, "mission.create", "{'name': '?!'}", "letters or digits");
    assert_refused(document, "mission.create", "{'name': 'b', 'trigger': 2}", "no Mission component");
    assert_refused(document, "mission.create", "{'name': 'b', 'cutscene': 'c'}", "no cutscene called");
    assert_refused(document, "trigger.create", "{'radius': -1}", "Radius");
    test_do(document, "play.step", "{'ticks': 20}");
    assert_true(sp_cutscene_is_playing(sp_document_shown(document).world));
    test_do(document, "play.stop", NULL);
    undo_all_and_close(document, first);
    assert_int_not_equal(sp_file_kind_of(path), SP_FILE_REGULAR);
}

TEST(tiles_are_painted_once_and_follow_their_gang)
{
    sp_document *document = test_document("{'entities': []}");
    const char *first = test_document_text(document);
    test_do(document, "gang.create", NULL);
    test_do(document, "gang.create", NULL);
    test_do(document, "section.set", "{'path': 'gangs.PlayerGang', 'value': 'Violets'}");
    test_do(document, "territory.paint", "{'gang': 'greens', 'points': [[0, 0], [1, 1], [-900, 0], [0, -900]]}");
    test_do(document, "territory.paint", "{'gang': 'Violets', 'points': [[0, 0]]}");
    test_do(document, "territory.paint", "{'points': [[-900, 0], [5000, 0]]}");
    test_do(document, "gang.set", "{'gang': 'Violets', 'fields': {'Name': 'Owls'}}");
    const sp_gangs *gangs = sp_gangs_of(document->world);
    assert_int_equal(gangs->tiles.count, 2);
    assert_string_equal(sp_gang_holding(gangs, (sp_hex){0, 0})->name, "Owls");
    assert_string_equal(gangs->player_gang, "Owls");
    assert_refused(document, "gang.set", "{'gang': 'Owls', 'fields': {'Name': 'Greens'}}", "already");
    assert_refused(document, "territory.paint", "{'gang': 'Bats', 'points': [[0, 0]]}", "no gang called");
    assert_refused(document, "zone.create", "{'from': [1, 1], 'to': [1, 9]}", "must differ");
    test_do(document, "gang.delete", "{'gang': 'Owls'}");
    assert_int_equal(sp_gangs_of(document->world)->tiles.count, 1);
    assert_null(strstr(test_document_text(document), "Owls"));
    undo_all_and_close(document, first);
}

static sp_rect rect_of(sp_document *document, sp_id id, double window_width)
{
    sp_ui_spots spots = {0};
    sp_ui_spots_list(document, (sp_vec2){window_width, 720}, &spots);
    sp_rect rect = sp_ui_spots_find(&spots, id)->rect;
    sp_array_deinit(&spots);
    return rect;
}

TEST(an_element_stays_put_as_it_is_anchored_and_nested)
{
    sp_document *document =
        test_document("{'entities': [{'id': 1, 'UIBar': {}, 'UIElement': {'Size': [100, 20]}}, {'id': 5, 'Camera': {}},"
                      "{'id': 2, 'UIElement': {'Anchor': 'TOP_LEFT', 'Offset': [30, 40], 'Size': [200, 200]}},"
                      "{'id': 3, 'UILayout': {'Direction': 'ROW', 'Gap': 0}, 'UIElement': {'Anchor': 'TOP_LEFT'}},"
                      "{'id': 4, 'parent': 3, 'UIElement': {'Size': [50, 50]}}]}");
    const char *first = test_document_text(document);
    test_do(document, "ui.place", "{'entity': 1, 'by': [500, -300], 'size': [120, 0], 'anchor': 'NEAREST'}");
    assert_near(rect_of(document, 1, 1280).x, 1090, 0);
    assert_near(rect_of(document, 1, 1680).x, 1490, 0);
    assert_near(rect_of(document, 1, 1280).height, 20, 0);
    test_do(document, "ui.nest", "{'entity': 1, 'parent': 2}");
    assert_near(rect_of(document, 1, 1680).x, 1090, 0);
    assert_refused(document, "ui.nest", "{'entity': 2, 'parent': 1}", "");
    assert_refused(document, "ui.place", "{'entity': 5}", "no UI element");
    assert_refused(document, "ui.add", "{'kind': 'Label', 'parent': 5}", "no UI element");
    assert_refused(document, "ui.add", "{'kind': 'Dial'}", "no kind of element");
    test_do(document, "ui.nest", "{'entity': 1, 'parent': 3, 'before': 4}");
    assert_near(rect_of(document, 1, 1280).x, 0, 0);
    assert_near(rect_of(document, 4, 1280).x, 120, 0);
    undo_all_and_close(document, first);
}

TEST(each_kind_can_be_added_and_the_hud_is_copied_once)
{
    sp_document *document = test_document("{'entities': [{'Camera': {}}]}");
    const char *first = test_document_text(document);
    for (const sp_ui_kind *kind = sp_ui_kinds; kind->name; kind++) {
        test_do(document, "ui.add", test_format("{'kind': '%s', 'at': [300, 200]}", kind->name));
        sp_rect rect = rect_of(document, document->selection.items[0], 1280);
        assert_near(rect.x + rect.width / 2, 300, 0.51);
        assert_true(rect.width > 0);
    }
    test_do(document, "hud.copyBuiltIn", NULL);
    assert_int_equal(sp_count(document->world, &sp_hud_item_component), SP_HUD_TOPIC_COUNT);
    assert_refused(document, "hud.copyBuiltIn", NULL, "already has");
    undo_all_and_close(document, first);
}

static size_t count_spots(sp_document *document)
{
    const char *before = test_document_text(document);
    sp_entity ghost = sp_hud_ghost_create(document->world);
    sp_ui_spots spots = {0};
    sp_ui_spots_list(document, (sp_vec2){1280, 720}, &spots);
    size_t count = spots.count;
    sp_array_deinit(&spots);
    sp_world_delete_entity(document->world, ghost);
    assert_string_equal(test_document_text(document), before);
    return count;
}

TEST(the_built_in_hud_is_previewed_for_a_player_less_what_the_scene_replaces)
{
    sp_document *document = test_document("{'entities': []}");
    size_t bare = count_spots(document);
    test_do(document, "player.create", NULL);
    size_t whole = count_spots(document);
    assert_true(whole >= bare + SP_HUD_TOPIC_COUNT);
    test_do(document, "entity.create", "{'components': {'HudItem': {'Shows': 'MONEY'}}}");
    assert_int_equal(count_spots(document), whole);
    test_do(document, "section.set", "{'path': 'hud.BuiltIn', 'value': false}");
    assert_int_equal(count_spots(document), bare + 1);
    sp_document_close(document);
}

TEST(the_weather_is_set_in_the_game_while_that_plays)
{
    sp_document *document = test_document("{'entities': []}");
    test_do(document, "weather.set", "{'hour': 7}");
    const char *authored = test_document_text(document);
    assert_contains(authored, "\"Hour\": 7");
    assert_refused(document, "weather.set", "{'hour': 25}", "Hour");
    test_do(document, "play.start", NULL);
    test_do(document, "weather.set", "{'hour': 20, 'state': 'fog'}");
    assert_refused(document, "weather.set", "{'state': 'hail'}", "hail");
    assert_near(sp_weather_get_hour(sp_document_shown(document).world), 20, 1e-9);
    assert_int_equal(sp_weather_get(sp_document_shown(document).world), SP_WEATHER_FOG);
    assert_string_equal(test_document_text(document), authored);
    sp_document_close(document);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_finds_or_makes_its_track_and_replaces_one_at_its_time),
        cmocka_unit_test(keys_move_copy_and_go_together),
        cmocka_unit_test(two_keys_of_a_track_never_share_a_time),
        cmocka_unit_test(a_track_is_added_and_given_another_target),
        cmocka_unit_test(triggers_follow_a_renamed_cutscene),
        cmocka_unit_test(cutscenes_follow_a_renamed_actor),
        cmocka_unit_test(triggers_follow_a_renamed_file_and_code_that_names_a_cutscene_is_listed),
        cmocka_unit_test(what_plays_a_clip_follows_its_new_name),
        cmocka_unit_test(a_new_mission_plays_its_cutscene_whatever_that_is_called),
        cmocka_unit_test(tiles_are_painted_once_and_follow_their_gang),
        cmocka_unit_test(an_element_stays_put_as_it_is_anchored_and_nested),
        cmocka_unit_test(each_kind_can_be_added_and_the_hud_is_copied_once),
        cmocka_unit_test(the_built_in_hud_is_previewed_for_a_player_less_what_the_scene_replaces),
        cmocka_unit_test(the_weather_is_set_in_the_game_while_that_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
