#include "canvas/drawing.h"
#include "ecs/query.h"
#include "game/common/notices.h"
#include "game/cutscene/playback.h"
#include "game/sound/sound.h"
#include "reflect/json.h"
#include "scene/scene_file.h"
#include "support/game.h"
#include "support/program.h"

#define SCENE(options, tracks)                                                                                         \
    "{'cutscenes': [{'Name': 'Intro', " options " 'Tracks': [" tracks "]}], 'entities': ["                             \
    "{'tag': 'Floor', 'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [200, 0.5, 200]}},"             \
    "{'id': 1, 'tag': 'Player', 'ThirdPersonController': {}},"                                                         \
    "{'id': 2, 'tag': 'Boss', 'Transform': {'Position': [5, 0, 0]}, 'NPC': {}},"                                       \
    "{'id': 3, 'tag': 'Crate', 'Transform': {'Position': [9, 1, 0]}, 'RigidBody': {}, 'BoxCollider': {}},"             \
    "{'id': 4, 'tag': 'Eye', 'Transform': {'Position': [7, 8, 9]}, 'Camera': {'Primary': false, 'FOV': 30}}]}"

#define CAMERA                                                                                                         \
    "{'Type': 'CAMERA', 'Keys': [{'Value': [0, 20, 0], 'FOV': 40, 'Rotation': [0, 90, 0]},"                            \
    " {'Time': 1, 'Value': [10, 20, 0], 'FOV': 60, 'Rotation': [0, 90, 0]}]}"
#define ACTING                                                                                                         \
    "{'Type': 'POSITION', 'Target': 'Boss', 'Keys': [{'Time': 1, 'Value': [5, 0, 2]},"                                 \
    " {'Value': [5, 0, 0], 'Easing': 'EASE_IN_OUT'}]},"                                                                \
    "{'Type': 'ROTATION', 'Target': 'Boss', 'Keys': [{}, {'Time': 1, 'Value': [0, 90, 0]}]},"                          \
    "{'Type': 'ANIMATION', 'Target': 'Boss', 'Keys': [{'Clip': 'walk'}, {'Time': 0.4, 'Clip': 'run'}]},"               \
    "{'Type': 'POSITION', 'Target': 'Crate', 'Keys': [{'Value': [9, 1, 0]}, {'Time': 1, 'Value': [9, 5, 0]}]}"
#define EVENTS                                                                                                         \
    "{'Type': 'EVENT', 'Target': 'Boss', 'Keys': [{'Time': 0.9, 'Text': 'c'}, {'Text': 'a'}, {'Time': 0.5, 'Text': "   \
    "'b'}]}"

static sp_game *start(const char *scene)
{
    sp_game *game = test_game_start(test_project(scene));
    test_game_step(game, 2);
    assert_true(sp_cutscene_play(game->world, "intro", NULL));
    return game;
}

static sp_vec3 position_of(sp_game *game, sp_id id)
{
    return sp_entity_get_position(game->world, sp_node_find(game->world, id));
}

static sp_vec3 bone_of_boss(sp_game *game, const char *bone)
{
    sp_vec3 position = {0};
    assert_true(sp_animation_get_bone(game->world, sp_node_find(game->world, 2), bone, &position, NULL, NULL));
    return position;
}

TEST(each_easing_shapes_the_way_between_keys)
{
    const double expected[] = {0.25, 0.0625, 0.4375, 0.15625, 0};
    for (sp_easing easing = 0; easing <= SP_EASING_STEP; easing++) {
        sp_cutscene_key keys[] = {{.seconds = 5}, {.seconds = 1, .easing = easing}};
        sp_cutscene_track track = {.keys = {.items = keys, .count = 2}};
        assert_near(sp_cutscene_span(&track, 2).share, expected[easing], 1e-12);
        assert_ptr_equal(sp_cutscene_span(&track, 0).from, &keys[1]);
        assert_ptr_equal(sp_cutscene_span(&track, 5).from, &keys[0]);
    }
}

TEST(tracks_move_turn_and_animate_their_targets_and_the_camera)
{
    sp_game *game = start(SCENE("", CAMERA "," ACTING));
    sp_entity boss = sp_node_find(game->world, 2);
    test_game_step(game, 15);
    assert_string_equal(sp_animation_get_clip(game->world, boss, SP_LAYER_BODY), "walk");
    test_game_step(game, 30);
    assert_string_equal(sp_animation_get_clip(game->world, boss, SP_LAYER_BODY), "run");
    assert_vec3_near(position_of(game, 2), 5, 0, 1.6875, 1e-9);
    assert_vec3_near(position_of(game, 3), 9, 4, 0, 1e-9);
    assert_near(sp_entity_get_forward(game->world, boss).x, sin(sp_radians(67.5)), 1e-6);
    sp_view view = sp_view_blend(game->world, 1);
    assert_vec3_near(view.position, 7.5, 20, 0, 1e-9);
    assert_vec3_near(sp_quat_rotate(view.rotation, (sp_vec3){0, 0, -1}), -1, 0, 0, 1e-9);
    assert_near(view.lens.fov_deg, 55, 1e-9);
    assert_between(sp_view_blend(game->world, 0.5).position.x, 7.4, 7.45);
    assert_between((double)sp_drawing_strokes(game->world, SP_PASS_UI)->count, 2, 3);
    test_game_step(game, 15);
    assert_false(sp_cutscene_is_playing(game->world));
    test_game_step(game, 30);
    assert_string_equal(sp_animation_get_clip(game->world, boss, SP_LAYER_BODY), "");
    assert_between(position_of(game, 3).y, 3, 4.2); // It falls from rest.
    assert_near(sp_cutscene_bar_height(game->world), 0, 0);
    assert_string_equal(test_log(), "");
    sp_game_destroy(game);
}

TEST(seeking_gives_the_pose_that_playing_does)
{
    sp_game *played = start(SCENE("", CAMERA "," ACTING));
    sp_game *sought = start(SCENE("", CAMERA "," ACTING));
    sp_cutscene_pause(sought->world);
    for (int tick = 7; tick < 60; tick += 7) { // One falls in the fade between the clips.
        test_game_step(played, 7);
        sp_cutscene_seek(sought->world, 0.95);
        test_game_step(sought, 1);
        sp_cutscene_seek(sought->world, tick / 60.0);
        test_game_step(sought, 2);
        const char *const bones[] = {"Hips", "Foot.L", "Hand.R", "Head"};
        for (size_t i = 0; i < SP_COUNT(bones); i++) {
            assert_near(sp_vec3_distance(bone_of_boss(played, bones[i]), bone_of_boss(sought, bones[i])), 0, 1e-5);
        }
        assert_near(sp_vec3_distance(position_of(played, 3), position_of(sought, 3)), 0, 1e-9);
        assert_near(sp_view_blend(played->world, 1).position.x, sp_view_blend(sought->world, 1).position.x, 1e-9);
    }
    sp_game_destroy(played);
    sp_game_destroy(sought);
}

static void assert_given_back(sp_game *game)
{
    sp_game_set_action(game, "MoveY", 1, NULL);
    test_game_step(game, 1);
    assert_false(sp_cutscene_is_playing(game->world) || sp_control_is_locked(game->world));
    assert_true(sp_view_follows(game->world, sp_node_find(game->world, 1)));
    assert_between(sp_view_blend(game->world, 0).position.y, 0, 4);
    assert_near(sp_game_get_action(game, "MoveY"), 1, 0);
    sp_game_set_action(game, "MoveY", 0, NULL);
}

TEST(stopping_or_skipping_at_any_tick_gives_back_camera_and_control)
{
    sp_game *game = start(SCENE("'Duration': 0.2,", CAMERA "," ACTING));
    for (int ticks = 0; ticks <= 13; ticks++) {
        for (int way = 0; way < 4; way++) {
            assert_true(sp_cutscene_play(game->world, "Intro", NULL));
            assert_true(sp_control_is_locked(game->world));
            test_game_step(game, ticks);
            (way < 2 ? sp_cutscene_pause : sp_cutscene_resume)(game->world);
            (way % 2 ? sp_cutscene_skip : sp_cutscene_stop)(game->world);
            assert_given_back(game);
        }
    }
    sp_game_destroy(game);
}

TEST(so_do_a_scene_change_and_losing_the_camera_or_the_cutscene)
{
    sp_game *game = start(SCENE("'Loop': true,", "{'Type': 'CAMERA', 'Target': 'Eye'}," ACTING));
    test_game_step(game, 3);
    assert_vec3_near(sp_view_blend(game->world, 1).position, 7, 8, 9, 0);
    assert_near(sp_view_blend(game->world, 1).lens.fov_deg, 30, 0);
    assert_true(sp_game_load_scene(game, "scene.json", NULL));
    test_game_step(game, 1);
    assert_given_back(game);

    sp_cutscene_play(game->world, "Intro", NULL);
    sp_entity_destroy(game->world, sp_node_find(game->world, 2));
    test_game_step(game, 3);
    assert_true(sp_cutscene_is_playing(game->world));
    assert_string_equal(test_game_run(game, "saved = Scene.Get('cutscenes') Scene.Set('cutscenes.List', {})"), "");
    test_game_step(game, 1);
    assert_given_back(game);

    assert_string_equal(test_game_run(game, "Scene.Set('cutscenes', saved) Cutscene.Play('Intro') Entity.Destroy(4)"),
                        "");
    test_game_step(game, 1);
    assert_given_back(game);
    sp_error err;
    assert_false(sp_cutscene_play(game->world, "Intro", &err));
    assert_contains(err.message, "Target \"Eye\"");
    sp_game_destroy(game);
}

TEST(the_player_neither_moves_nor_is_harmed_and_may_skip)
{
    assert_lua(
        SCENE("'Duration': 9,", ACTING "," EVENTS),
        "local story = ''\n"
        "Events.On('CutsceneEvent', function(e) story = story .. e.Name .. e.Target .. (e.Skipped and '!' or '') end)\n"
        "Events.On('CutsceneFinished', function(e) story = story .. e.Name .. e.Ending end)\n"
        "Cutscene.Play('Intro') Input.Set('MoveY', 1) Events.Emit('Harm', {Target = 1, Amount = 30})\n"
        "Wait(0.6) assert(select(3, Entity.GetPosition(1)) == 0 and Entity.Get(1, 'Health').Health == 100)\n"
        "Input.Set('MenuAccept', 1) WaitTicks(1) assert(story == 'a2b2c2!IntroSKIPPED', story)\n"
        "assert(select(3, Entity.GetPosition(2)) == 2)\n"
        "Events.Emit('Harm', {Target = 1, Amount = 30}) Wait(0.3)\n"
        "assert(select(3, Entity.GetPosition(1)) > 0.3 and Entity.Get(1, 'Health').Health == 70)");
}

static void note_event(sp_world *world, const char *cutscene, const char *event, void *story)
{
    (void)world, (void)cutscene;
    sp_text_append(story, event);
}

static void note_end(sp_world *world, const char *name, sp_cutscene_ending ending, void *story)
{
    (void)world;
    sp_text_printf(story, " %s%d", name, ending);
}

TEST(a_loop_sends_its_events_each_time_and_a_seek_sends_none)
{
    sp_game *game = start(SCENE("'Loop': true, 'Duration': 1, 'LockControl': false,", EVENTS));
    sp_text story = {0};
    sp_cutscene_on_event(game->world, note_event, &story);
    sp_cutscene_on_finished(game->world, note_end, &story);
    test_game_step(game, 75);
    assert_near(sp_cutscene_get_time(game->world), 0.25, 1e-6);
    assert_false(sp_control_is_locked(game->world));
    sp_cutscene_seek(game->world, 0.8);
    test_game_step(game, 8);
    sp_cutscene_stop(game->world);
    test_game_step(game, 1);
    assert_string_equal(story.chars, "abcac Intro2");
    sp_text_deinit(&story);
    sp_game_destroy(game);
}

/// How far into the cutscene's sound it is; -1 in silence.
static double heard(sp_game *game)
{
    sp_query q = SP_QUERY(game->world, &sp_audio_source_component);
    return sp_query_next(&q) ? ((const sp_audio_source *)q.items[0])->seconds : -1;
}

TEST(sounds_and_subtitles_follow_the_time)
{
    sp_game *game = start(SCENE(
        "'Duration': 5,", "{'Type': 'AUDIO', 'Target': 'Boss', 'Keys': [{'Time': 0.1, 'Sound': 'builtin:siren'}]},"
                          "{'Type': 'SUBTITLE', 'Keys': [{'Time': 0.1, 'Text': 'Hello.', 'Duration': 0.3}]}"));
    test_game_step(game, 3);
    assert_near(heard(game), -1, 0);
    assert_string_equal(sp_notice_text(game->world, SP_NOTICE_SUBTITLE), "");
    test_game_step(game, 12);
    assert_near(heard(game), 0.15, 0.02);
    sp_cutscene_pause(game->world);
    test_game_step(game, 20);
    assert_near(heard(game), -1, 0);
    assert_string_equal(sp_notice_text(game->world, SP_NOTICE_SUBTITLE), "Hello.");
    sp_cutscene_resume(game->world);
    sp_cutscene_seek(game->world, 0.5);
    test_game_step(game, 3);
    assert_near(heard(game), 0.45, 0.02);
    assert_string_equal(sp_notice_text(game->world, SP_NOTICE_SUBTITLE), "");
    sp_cutscene_skip(game->world);
    assert_near(heard(game), -1, 0);
    sp_game_destroy(game);
}

static const char *authored(const sp_world *world)
{
    sp_arena arena = {0};
    sp_text text = {0};
    sp_value scene = sp_scene_to_value(world, SP_SCENE_AUTHORED, &arena);
    sp_json_append_line(&text, &scene);
    const char *line = test_format("%s", text.chars);
    sp_text_deinit(&text);
    sp_arena_deinit(&arena);
    return line;
}

TEST(a_preview_leaves_the_scene_as_it_was_written)
{
    sp_game *game = test_game_start(test_project(SCENE("'Mood': 'dark',", ACTING)));
    const char *before = authored(game->world);
    assert_contains(before, "\"cutscenes\": [{\"Name\": \"Intro\", \"Tracks\": [{\"Type\": \"POSITION\"");
    assert_contains(before, "\"Mood\": \"dark\"");
    sp_vec3 foot = bone_of_boss(game, "Foot.L");
    sp_cutscene_undo *undo = sp_cutscene_preview(game->world, sp_cutscene_find(game->world, "Intro", NULL), 0.5);
    assert_vec3_near(position_of(game, 3), 9, 3, 0, 1e-9);
    sp_cutscene_end_preview(game->world, undo);
    assert_string_equal(authored(game->world), before);
    assert_near(sp_vec3_distance(bone_of_boss(game, "Foot.L"), foot), 0, 1e-6);
    sp_game_destroy(game);
}

TEST(check_names_targets_that_are_missing)
{
    const char *root = test_project(SCENE("", "{'Target': 'Bos'}, {'Type': 'ROTATION'},"
                                              "{'Type': 'CAMERA', 'Keys': [{'LookAt': 'Moon'}]}," ACTING));
    test_result result = SPRAWL("check", test_format("%s/scene.json", root));
    assert_contains(result.err, "cutscene \"Intro\", Tracks[0]: Target is \"Bos\"");
    assert_contains(result.err, "Tracks[1]: it needs a Target");
    assert_contains(result.err, "LookAt is \"Moon\"");
    assert_contains(result.out, "0 errors, 3 warnings");
}

TEST(lua_pauses_seeks_resumes_and_stops_one_that_cannot_be_skipped)
{
    assert_lua(SCENE("'Duration': 9, 'Skippable': false,", ACTING),
               "local ending Cutscene.OnFinished(function(_, how) ending = how end)\n"
               "Cutscene.Play('Intro') Cutscene.Pause() Cutscene.Seek(0.5) Wait(0.2)\n"
               "assert(Cutscene.IsPaused() and Cutscene.GetTime() == 0.5 and select(2, Entity.GetPosition(3)) == 3)\n"
               "Cutscene.Resume() Wait(0.6) Input.Set('MenuAccept', 1) Wait(0.1)\n"
               "assert(math.abs(Cutscene.GetTime() - 1.2) < 0.02) Cutscene.Stop() WaitTicks(2)\n"
               "assert(ending == 'STOPPED' and not Cutscene.IsPlaying())\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_easing_shapes_the_way_between_keys),
        cmocka_unit_test(tracks_move_turn_and_animate_their_targets_and_the_camera),
        cmocka_unit_test(seeking_gives_the_pose_that_playing_does),
        cmocka_unit_test(stopping_or_skipping_at_any_tick_gives_back_camera_and_control),
        cmocka_unit_test(so_do_a_scene_change_and_losing_the_camera_or_the_cutscene),
        cmocka_unit_test(the_player_neither_moves_nor_is_harmed_and_may_skip),
        cmocka_unit_test(a_loop_sends_its_events_each_time_and_a_seek_sends_none),
        cmocka_unit_test(sounds_and_subtitles_follow_the_time),
        cmocka_unit_test(a_preview_leaves_the_scene_as_it_was_written),
        cmocka_unit_test(check_names_targets_that_are_missing),
        cmocka_unit_test(lua_pauses_seeks_resumes_and_stops_one_that_cannot_be_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
