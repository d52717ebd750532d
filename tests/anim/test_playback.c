#include "anim/cast.h"

#include "app/check_animation.h"
#include "core/embedded.h"
#include "core/file.h"
#include "core/system.h"
#include "support/game.h"

#define PERSON(fields) "{'tag': 'A', 'Mesh': {'FilePath': 'builtin:person', " fields "}}"
#define FOX(fields) "{'tag': 'A', 'Mesh': {'FilePath': 'khronos/Fox/Fox.glb', " fields "}}"

static const sp_track *leader_of(sp_world *world)
{
    const sp_track *track = sp_animator_leader(sp_animator_of(world, test_entity(world, "A")), SP_LAYER_BODY);
    assert_present(track);
    return track;
}

TEST(the_index_picks_among_the_files_clips_and_the_last_written_of_index_and_name_wins)
{
    sp_world *world = start_with_data(FOX("'IsPlaying': true, 'CurrentAnimationIndex': 1"));
    assert_string_equal(test_get(world, "A", "Mesh.AnimationList"), "[\"Survey\", \"Walk\", \"Run\"]");
    assert_string_equal(clip_of(world, "A", SP_LAYER_BODY), "Walk");
    test_set(world, "A", "Mesh.Clip", "'run'");
    idle(world, 1);
    assert_string_equal(clip_of(world, "A", SP_LAYER_BODY), "run");
    test_set(world, "A", "Mesh.CurrentAnimationIndex", "0");
    idle(world, 1);
    assert_string_equal(clip_of(world, "A", SP_LAYER_BODY), "Survey");
    assert_string_equal(test_log(), "");

    test_set(world, "A", "Mesh.Clip", "'Gallop'");
    idle(world, 3);
    assert_contains(test_log(), "has no clip \"Gallop\"; it has Survey, Walk, Run");
    assert_null(strstr(strstr(test_log(), "Gallop") + 1, "Gallop"));
    end_with_data(world);
}

TEST(speed_loop_and_the_frame_range_decide_where_a_clip_is)
{
    sp_world *world = start_on_ground(PERSON("'Clip': 'idle', 'IsPlaying': true, 'StartFrame': 6, 'EndFrame': 21, "
                                             "'AnimationSpeed': 2"));
    idle(world, 9);
    assert_near(leader_of(world)->cue.start, 0.2, 1e-9);
    assert_near(leader_of(world)->seconds, 0.3, 1e-9);
    idle(world, 9);
    assert_near(leader_of(world)->seconds, 0.1, 1e-9);
    test_set(world, "A", "Mesh.AnimationSpeed", "-1");
    idle(world, 12);
    assert_near(leader_of(world)->seconds, 0.4, 1e-9);
    test_set(world, "A", "Mesh.Loop", "false");
    idle(world, 23);
    assert_string_equal(test_get(world, "A", "Mesh.IsPlaying"), "true");
    idle(world, 2);
    assert_string_equal(test_get(world, "A", "Mesh.IsPlaying"), "false");
    sp_world_destroy(world);
}

TEST(a_death_stays_down_only_if_its_last_frame_is_frozen)
{
    sp_world *world = start_on_ground(PERSON("'Clip': 'death', 'IsPlaying': true, 'Loop': false, 'FreezeLastFrame': "
                                             "true") ", "
                                                     "{'tag': 'B', 'Mesh': {'FilePath': 'builtin:person', 'Clip': "
                                                     "'death', 'IsPlaying': true, 'Loop': false}}, "
                                                     "{'tag': 'Found', 'Mesh': {'FilePath': 'builtin:person', 'Clip': "
                                                     "'death', 'FreezeLastFrame': true}}");
    assert_true(bone_of(world, "Found", "Head").y < 0.4);
    assert_true(bone_of(world, "A", "Head").y > 1.4);
    idle(world, 300);
    assert_string_equal(test_get(world, "A", "Mesh.IsPlaying"), "false");
    assert_near(sp_vec3_distance(bone_of(world, "A", "Head"), bone_of(world, "Found", "Head")), 0, 1e-6);
    assert_true(bone_of(world, "B", "Head").y > 1.4);
    int moved_tick = posture_of(world, "A")->moved_tick;
    idle(world, 20);
    assert_int_equal(posture_of(world, "A")->moved_tick, moved_tick);
    test_set(world, "A", "Mesh.IsPlaying", "true");
    idle(world, 13);
    assert_true(bone_of(world, "A", "Head").y > 1.2);
    sp_world_destroy(world);
}

TEST(a_cross_fade_that_is_interrupted_never_jumps_or_shows_the_rest_pose)
{
    sp_world *world = start_on_ground(PERSON("'Clip': 'sit', 'IsPlaying': true, 'FadeTime': 0.5"));
    idle(world, 1);
    double seated = bone_of(world, "A", "Hips").y;
    const char *clips[] = {"'drive'", "'sit'", "'drive'"};
    sp_vec3 before = bone_of(world, "A", "Hand.R");
    for (int tick = 0; tick < 60; tick++) {
        if (tick % 10 == 0 && tick < 30) {
            test_set(world, "A", "Mesh.Clip", clips[tick / 10]);
        }
        idle(world, 1);
        double total = 0;
        SP_EACH (const sp_track, track, &sp_animator_of(world, test_entity(world, "A"))->tracks) {
            total += track->weight;
        }
        assert_near(total, 1, 1e-6);
        assert_true(bone_of(world, "A", "Hips").y < seated + 0.02);
        assert_between(sp_vec3_distance(bone_of(world, "A", "Hand.R"), before), 0, 0.04);
        before = bone_of(world, "A", "Hand.R");
    }
    assert_int_equal(sp_animator_of(world, test_entity(world, "A"))->tracks.count, 1);
    sp_world_destroy(world);
}

TEST(a_created_clip_has_its_own_range_speed_looping_and_events)
{
    assert_lua("{'entities': [" PERSON("'CreatedClips': [{'Name': 'Nod', 'Source': 'talk', 'StartFrame': 10, "
                                       "'EndFrame': 40, 'Speed': 2, 'Loop': false, 'Events': [{'Name': 'Start', "
                                       "'Frame': 10}, {'Name': 'Half', 'Frame': 25}, {'Name': 'End', 'Frame': 40}, "
                                       "{'Name': 'Outside', 'Frame': 41}]}]") "]}",
               "local a, heard = Entity.FindByTag('A'), {}\n"
               "Events.On('AnimationEvent', function(e) heard[#heard + 1] = e.Name .. Time.GetTick() // 5 end)\n"
               "Events.On('AnimationFinished', function(e) assert(e.Entity == a) heard[#heard + 1] = e.Clip end)\n"
               "WaitTicks(1) Animation.Play(a, 'Nod') assert(Animation.GetClip(a) == 'Nod') Wait(2)\n"
               "assert(table.concat(heard, ' ') == 'Start0 Half3 End6 Nod', table.concat(heard, ' '))\n"
               "assert(Animation.GetClip(a) == '')");
}

TEST(a_created_clip_is_cut_from_the_clip_at_its_index)
{
    sp_world *world = start_with_data(
        FOX("'Clip': 'Dash', 'IsPlaying': true, 'CreatedClips': [{'Name': 'Dash', 'SourceAnimIndex': 2}]"));
    assert_string_equal(leader_of(world)->cue.motion->source->name, "Run");
    end_with_data(world);
}

TEST(scripts_get_clear_errors_and_can_animate_a_character_that_they_have_just_made)
{
    assert_lua("{'entities': [" PERSON("'Loop': true") "]}",
               "local function refuses(text, f, ...)\n"
               "  local ok, why = pcall(f, ...) assert(not ok and why:find(text, 1, true), why) end\n"
               "local a, b = Entity.FindByTag('A'), Entity.Create('B')\n"
               "refuses('shows no model', Animation.Play, b, 'walk')\n"
               "refuses('any person can also play idle', Animation.Play, a, 'fly')\n"
               "refuses('no such file', Animation.Play, a, 'assets/gone.fbx')\n"
               "refuses('inside the project', Animation.Play, a, '../run.fbx')\n"
               "refuses('does not fit', Animation.Play, a, 'builtin:helicopter')\n"
               "refuses('Lop', Animation.Play, a, 'walk', {Lop = true})\n"
               "refuses('BODY or UPPER', Animation.Play, a, 'walk', {Layer = 'GAIT'})\n"
               "refuses('did you mean Head', Animation.GetBone, a, 'Haed')\n"
               "refuses('only be read', function() Entity.Get(a, 'Mesh').AnimationList = {} end)\n"
               "Entity.Add(b, 'GtaCharacter') Animation.Play(b, 'talk', {Loop = true}) Wait(10)\n"
               "assert(Animation.GetClip(b) == 'talk') Animation.Stop(b) assert(Animation.GetClip(b) == '')");
}

TEST(bone_matrices_are_in_the_world_and_need_no_renderer)
{
    assert_lua(
        "{'entities': [{'tag': 'A', 'Transform': {'Position': [50000, 0, 0], 'Rotation': [0, 90, 0]}, "
        "'Mesh': {'FilePath': 'builtin:person', 'Clip': 'aim', 'IsPlaying': true}}]}",
        "WaitTicks(2) local a = Entity.FindByTag('A')\n"
        "local hand, m = Animation.GetBone(a, 'RightHand'), Entity.Get(a, 'Mesh').BoneWorldTransforms['Hand.R']\n"
        "assert(hand.x > 50000.3 and math.abs(m[13] - hand.x) + math.abs(m[14] - hand.y) < 1e-5 and m[16] == 1)");
}

TEST(morph_weights_come_from_the_mesh_unless_a_clip_moves_them)
{
    sp_world *world = start_with_data("{'tag': 'A', 'Mesh': {'FilePath': 'builtin:sedan', 'Morphs': {'damage': 0.5}}}, "
                                      "{'tag': 'B', 'Mesh': {'FilePath': 'khronos/SimpleMorph/SimpleMorph.gltf', "
                                      "'IsPlaying': true}}");
    assert_near(posture_of(world, "A")->weights[0], 0.5, 0);
    idle(world, 90);
    assert_near(posture_of(world, "B")->weights[0], 0.5, 1e-4);
    assert_near(posture_of(world, "B")->weights[1], 1, 1e-4);
    test_set(world, "A", "Mesh.Morphs", "{'Smile': 1}");
    idle(world, 1);
    assert_near(posture_of(world, "A")->weights[0], 0, 0);
    assert_contains(test_log(), "no morph target \"Smile\"");
    end_with_data(world);
}

TEST(a_far_model_is_posed_less_often_but_keeps_time_and_gives_exact_bones)
{
    sp_world *world = start_on_ground("{'Camera': {}}, " PERSON(
        "'Clip': 'run', 'IsPlaying': true") ", {'tag': 'Far', 'Transform': {'Position': "
                                            "[0, 0, 500]}, 'Mesh': {'FilePath': 'builtin:person', 'Clip': 'run', "
                                            "'IsPlaying': true}}");
    idle(world, 8);
    int near = 0;
    int far = 0;
    for (int i = 0; i < 64; i++) {
        idle(world, 1);
        near += posture_of(world, "A")->moved_tick == sp_simulation_of(world)->tick;
        far += posture_of(world, "Far")->moved_tick == sp_simulation_of(world)->tick;
    }
    assert_int_equal(near, 64);
    assert_int_equal(far, 8);
    for (int i = 0; i < 3; i++) {
        idle(world, 1);
        assert_near(bone_of(world, "Far", "Foot.L").z - 500, bone_of(world, "A", "Foot.L").z, 1e-6);
    }
    sp_world_destroy(world);
}

TEST(a_dump_taken_in_the_middle_of_a_fade_goes_on_as_the_game_did)
{
    sp_world *world = start_on_ground(PERSON("'Clip': 'walk', 'IsPlaying': true"));
    idle(world, 20);
    test_set(world, "A", "Mesh.Clip", "'punch'");
    idle(world, 5);
    sp_world *resumed = test_world_start(test_world_text(world, SP_SCENE_SNAPSHOT));
    idle(world, 3);
    idle(resumed, 3);
    assert_string_equal(test_world_text(resumed, SP_SCENE_SNAPSHOT), test_world_text(world, SP_SCENE_SNAPSHOT));
    assert_null(strstr(test_world_text(world, SP_SCENE_AUTHORED), "Animator"));
    sp_world_destroy(resumed);
    sp_world_destroy(world);
}

TEST(check_names_the_clips_and_bones_that_a_model_lacks)
{
    const char *scene = test_write(
        test_folder(), "scene.json",
        test_json("{'entities': [" PERSON("'Clip': 'Boogie', 'CreatedClips': [{'Name': 'Cut', 'SourceAnimIndex': "
                                          "3}]") ", "
                                                 "{'id': '00000000000000a1', 'ThirdPersonController': {'RunAnim': "
                                                 "'assets/run.fbx', 'IdleAnim': 'talk'}}, "
                                                 "{'parent': '00000000000000a1', 'BoneAttachment': {'Bone': "
                                                 "'Haed'}}]}"));
    sp_problems problems = {0};
    sp_world *world = sp_scene_load(test_registry(), scene, NULL, NULL);
    sp_check_animation(world, "scene.json", &problems);
    assert_int_equal(problems.error_count, 4);
    assert_contains(problems.listed.items[0].message, "the created clip \"Cut\": builtin:person has no clip \"#3\"");
    assert_contains(problems.listed.items[1].message, "scene.json: entities[0] \"A\".Mesh.Clip: ");
    assert_contains(problems.listed.items[2].message, "RunAnim: assets/run.fbx: the project has no such file");
    assert_contains(problems.listed.items[3].message, "did you mean Head?");
    sp_problems_deinit(&problems);
    sp_world_destroy(world);
}

static void copy_kit_model(const char *name, const char *root)
{
    const sp_embedded *file = sp_embedded_find(test_format("kit/%s.glb", name));
    assert_true(sp_file_write_under(root, "model.glb", file->bytes, file->size, NULL));
}

static bool is_solid(sp_world *world)
{
    sp_physics_hit hit;
    assert_true(sp_physics_raycast(world, (sp_vec3){0, 9, 0}, (sp_vec3){0, -1, 0}, (sp_physics_ignore){0}, &hit, NULL));
    return !sp_entity_is_null(hit.entity);
}

TEST(a_reloaded_model_goes_on_playing_and_gains_the_collider_of_its_settings)
{
    const char *root = test_project("{'entities': [{'tag': 'A', 'Mesh': {'FilePath': 'model.glb', 'Clip': 'walk', "
                                    "'IsPlaying': true}}]}");
    copy_kit_model("person", root);
    sp_game *game = test_game_start(root);
    test_game_step(game, 10);
    double height = bone_of(game->world, "A", "Head").y;
    assert_false(is_solid(game->world));
    double seconds = leader_of(game->world)->seconds;

    test_write(root, "model.glb.import.json", "{\"Scale\": 2, \"Collider\": \"BOX\"}");
    for (int tries = 0; tries < 3 && sp_assets_reload(game->assets) == 0; tries++) {
        sp_time_sleep(0.2);
    }
    test_game_step(game, 1);
    assert_near(bone_of(game->world, "A", "Head").y / height, 2, 0.02);
    assert_near(leader_of(game->world)->seconds, seconds + SP_TICK_SECONDS, 1e-9);
    assert_true(is_solid(game->world));
    assert_null(strstr(test_world_text(game->world, SP_SCENE_AUTHORED), "MeshCollider"));
    sp_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_index_picks_among_the_files_clips_and_the_last_written_of_index_and_name_wins),
        cmocka_unit_test(speed_loop_and_the_frame_range_decide_where_a_clip_is),
        cmocka_unit_test(a_death_stays_down_only_if_its_last_frame_is_frozen),
        cmocka_unit_test(a_cross_fade_that_is_interrupted_never_jumps_or_shows_the_rest_pose),
        cmocka_unit_test(a_created_clip_has_its_own_range_speed_looping_and_events),
        cmocka_unit_test(a_created_clip_is_cut_from_the_clip_at_its_index),
        cmocka_unit_test(scripts_get_clear_errors_and_can_animate_a_character_that_they_have_just_made),
        cmocka_unit_test(bone_matrices_are_in_the_world_and_need_no_renderer),
        cmocka_unit_test(morph_weights_come_from_the_mesh_unless_a_clip_moves_them),
        cmocka_unit_test(a_far_model_is_posed_less_often_but_keeps_time_and_gives_exact_bones),
        cmocka_unit_test(a_dump_taken_in_the_middle_of_a_fade_goes_on_as_the_game_did),
        cmocka_unit_test(check_names_the_clips_and_bones_that_a_model_lacks),
        cmocka_unit_test(a_reloaded_model_goes_on_playing_and_gains_the_collider_of_its_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
