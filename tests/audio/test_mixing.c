#include "support/sound.h"

#include "game/sound/sound.h"
#include "scene/world_assets.h"

/// The steepest that tone.wav ever is, at the loopback's rate.
#define TONE_STEP 0.066

static const char *source(const char *tag, const char *position, const char *fields)
{
    return test_format("{'tag': '%s', 'Transform': {'Position': %s}, 'AudioSource': {'AudioFile': 'tone.wav', %s}}",
                       tag, position, fields);
}

static test_recording settled(sp_game *game)
{
    return test_excerpt(test_record(game, 0.25), 0.15, 0.25);
}

static test_recording heard_from(sp_game *game, const char *position)
{
    test_set(game->world, "S", "Transform.Position", position);
    return settled(game);
}

static double right_over_left(test_recording recording)
{
    return test_side_level(recording, 1) / fmax(test_side_level(recording, 0), 1e-9);
}

static void run(sp_game *game, const char *lua)
{
    assert_string_equal(test_game_run(game, lua), "");
}

static void add_tone(sp_game *game, const char *name, test_tone tone)
{
    test_write_tone(game->project->root, name, tone);
}

TEST(a_source_is_heard_on_its_own_side_of_the_view)
{
    sp_game *game = test_sound_game(source("S", "[0, 0, -2]", "'Loop': true"), "");
    assert_near(right_over_left(settled(game)), 1, 0.01);
    assert_true(right_over_left(heard_from(game, "[-2, 0, 0]")) < 0.25);
    assert_true(right_over_left(heard_from(game, "[2, 0, 0]")) > 4);
    test_set(game->world, "Ears", "Transform.Rotation", "[0, 180, 0]");
    assert_true(right_over_left(settled(game)) < 0.25);
    test_set(game->world, "Ears", "Transform.Position", "[50000002, 0, 0]");
    assert_true(right_over_left(heard_from(game, "[50000001, 0, 0]")) > 4);
    test_set(game->world, "S", "AudioSource.Is3D", "false");
    test_recording flat = heard_from(game, "[900, 0, 0]");
    assert_near(right_over_left(flat), 1, 0.01);
    assert_true(test_level(flat) > 0.15);
    sp_game_destroy(game);
}

TEST(in_a_2d_scene_the_listener_follows_the_2d_camera_in_pixels)
{
    sp_game *game = test_game_start(test_project(
        test_format("{'entities': [{'tag': 'Eye', 'Camera2D': {}, 'Transform': {'Position': [5000, 100, 0]}}, %s]}",
                    source("S", "[5000, 100, 70]", "'Loop': true"))));
    add_tone(game, "tone.wav", (test_tone){1, 1000, .left = 0.5});
    game->audio = sp_audio_create_loopback(TEST_RATE);
    double full = test_level(settled(game));
    assert_true(full > 0.15);
    assert_true(right_over_left(heard_from(game, "[5400, 100, 0]")) > 2);
    test_set(game->world, "Eye", "Transform.Position", "[5800, 100, 0]");
    assert_true(right_over_left(settled(game)) < 0.5);
    test_set(game->world, "S", "AudioSource.MaxDistance", "400");
    assert_true(test_peak(settled(game)) < 1e-6);
    sp_game_destroy(game);
}

TEST(a_stereo_file_keeps_its_sides_when_flat_and_takes_a_place_when_not)
{
    sp_game *game = test_sound_game(source("S", "[2, 0, 0]", "'Loop': true, 'Is3D': false"), "");
    for (int is_long = 0; is_long < 2; is_long++) {
        const char *name = is_long ? "long.wav" : "short.wav";
        add_tone(game, name, (test_tone){is_long ? 21 : 1, 1000, .left = 0.5, .right = 0.05});
        test_set(game->world, "S", "AudioSource.AudioFile", test_format("'%s'", name));
        test_set(game->world, "S", "AudioSource.Is3D", "false");
        assert_near(right_over_left(settled(game)), 0.1, 0.01);
        test_set(game->world, "S", "AudioSource.Is3D", "true");
        assert_true(right_over_left(settled(game)) > 4);
    }
    sp_game_destroy(game);
}

TEST(a_source_falls_from_full_at_min_distance_to_silence_at_max_distance)
{
    sp_game *game = test_sound_game(source("S", "[0, 0, -1]", "'Loop': true, 'MinDistance': 4, 'MaxDistance': 20"), "");
    double full = test_level(settled(game));
    assert_near(test_level(heard_from(game, "[0, 0, -4]")), full, 0.001);
    assert_near(test_level(heard_from(game, "[0, 0, -12]")), full / 4, 0.001);
    assert_between(test_level(heard_from(game, "[0, 0, -19]")), 1e-4, full / 100);
    assert_true(test_peak(heard_from(game, "[0, 0, -20]")) < 1e-6);
    test_set(game->world, "S", "AudioSource.MinDistance", "30");
    assert_near(test_level(heard_from(game, "[0, 0, -19]")), full, 0.001);
    sp_game_destroy(game);
}

TEST(each_category_follows_its_own_volume_times_the_master_and_the_players)
{
    sp_game *game = test_sound_game(source("S", "[0, 0, -1]", "'Loop': true"), "");
    double full = test_level(settled(game));
    run(game,
        "Audio.SetVolume('SFX', 0.8) Audio.SetVolume('Music', 0.6) Audio.SetVolume('voice', 0.4)"
        "Audio.SetVolume('AMBIANCE', 0.2) Audio.SetVolume('Master', 0.5) assert(Audio.GetVolume('MUSIC') == 0.6)");
    test_set(game->world, "S", "AudioSource.Volume", "0.9");
    sp_audio_set_user_volumes(game->audio, (sp_user_volumes){0.9, 1, 0.7, 0.5, 0.3});
    const double shares[] = {0.8, 0.6 * 0.7, 0.4 * 0.5, 0.2 * 0.3};
    for (int i = 0; i < SP_SOUND_CATEGORIES; i++) {
        test_set(game->world, "S", "AudioSource.Category", test_format("'%s'", sp_sound_category_names[i]));
        assert_near(test_level(settled(game)) / full, shares[i] * 0.5 * 0.9 * 0.9, 0.002);
    }
    sp_game_destroy(game);
}

TEST(a_loop_goes_round_with_no_seam_and_another_source_ends)
{
    sp_game *game = test_sound_game(source("S", "[0, 0, -1]", "'Loop': true"), "");
    test_recording looped = test_record(game, 3.5);
    double level = test_level(test_excerpt(looped, 0.4, 0.6));
    for (int lap = 1; lap <= 3; lap++) {
        assert_near(test_level(test_excerpt(looped, lap - 0.02, lap + 0.02)), level, 0.002);
    }
    assert_true(test_sharpest_step(looped) < TONE_STEP);
    test_set(game->world, "S", "AudioSource.Loop", "false");
    test_recording rest = test_record(game, 1.5);
    assert_near(test_level(test_excerpt(rest, 0.4, 0.49)), level, 0.002);
    assert_true(test_peak(test_excerpt(rest, 0.52, 1.5)) < 1e-6);
    sp_game_destroy(game);
}

TEST(pitch_changes_the_note_and_the_length)
{
    sp_game *game = test_sound_game(source("S", "[0, 0, -1]", "'Pitch': 2"), "");
    test_recording heard = test_record(game, 1);
    assert_near(test_hertz(test_excerpt(heard, 0.1, 0.45)), 2000, 10);
    assert_true(test_peak(test_excerpt(heard, 0.52, 1)) < 1e-6);
    sp_game_destroy(game);
}

TEST(stopping_jumping_and_going_on_do_not_click)
{
    sp_game *game = test_sound_game(source("S", "[0, 0, -1]", "'Loop': true"), "");
    add_tone(game, "hum.wav", (test_tone){1, 47, .left = 0.9});
    test_set(game->world, "S", "AudioSource.AudioFile", "'hum.wav'");
    test_recording before = test_record(game, 0.3);
    const char *const changes[][2] = {{"Playing", "false"}, {"Playing", "true"}, {"Time", "0.111"}, {"Volume", "0"}};
    for (size_t i = 0; i < SP_COUNT(changes); i++) {
        test_set(game->world, "S", test_format("AudioSource.%s", changes[i][0]), changes[i][1]);
        test_recording after = test_record(game, 0.3);
        assert_near(after.samples[0], before.samples[2 * before.frames - 2], 0.01);
        assert_between(test_sharpest_step(after), 1e-4, 0.01);
        before = after;
    }
    sp_game_destroy(game);
}

TEST(a_crowd_of_loud_sounds_does_not_clip)
{
    sp_game *game = test_sound_game("", "");
    run(game, "for i = 1, 400 do Audio.PlaySound(i % 2 == 0 and 'tone.wav' or 'builtin:explosion') end");
    assert_between(test_peak(test_record(game, 1)), 0.5, 1.0001);
    sp_game_destroy(game);
}

TEST(the_most_audible_win_and_a_loop_comes_back_at_its_place)
{
    sp_game *game = test_sound_game(source("S", "[0, 0, -1]", "'Loop': true, 'Volume': 0.2"), "");
    add_tone(game, "rise.wav", (test_tone){4, 500, 4500, .left = 0.5});
    add_tone(game, "mute.wav", (test_tone){1, 1000, .left = 0});
    test_set(game->world, "S", "AudioSource.AudioFile", "'rise.wav'");
    run(game, "for i = 1, 200 do Entity.Add(Entity.Create('Rival'), 'AudioSource',"
              "{AudioFile = 'mute.wav', Loop = true, Volume = 0.1}) end");
    assert_true(test_level(settled(game)) > 0.03);
    const char *set_rivals = "for _, e in ipairs(Entity.Query('AudioSource')) do local s = Entity.Get(e, 'AudioSource')"
                             "if s.AudioFile == 'mute.wav' then s.Volume = %g end end";
    run(game, test_format(set_rivals, 1.0));
    assert_true(test_peak(test_excerpt(test_record(game, 2), 0.2, 2)) < 1e-6);
    run(game, test_format(set_rivals, 0.1));
    double place = atof(test_get(game->world, "S", "AudioSource.Time")) + 0.2;
    assert_near(test_hertz(settled(game)), 500 + 1000 * place, 40);
    sp_game_destroy(game);
}

TEST(no_one_shot_is_lost_or_doubled_at_any_frame_rate)
{
    const int ticks_per_frame[] = {1, 4, 15};
    for (size_t i = 0; i < SP_COUNT(ticks_per_frame); i++) {
        sp_game *game = test_sound_game(source("S", "[0, 0, -1]", "'PlayOnStart': false"), "");
        add_tone(game, "blip.wav", (test_tone){0.02, 1000, .left = 0.5});
        test_set(game->world, "S", "AudioSource.AudioFile", "'blip.wav'");
        assert_true(test_peak(test_record(game, 0.2)) < 1e-6);
        sp_audio_play_sound(game->world, "blip.wav", NULL, NULL);
        sp_audio_listen(game->audio, game->world);
        double once = test_level(test_record_in_frames(game, 1, ticks_per_frame[i]));
        assert_between(once, 0.02, 0.05);
        sp_audio_play_sound(game->world, "blip.wav", NULL, NULL);
        assert_near(test_level(test_record_in_frames(game, 1, ticks_per_frame[i])), once, 1e-4);
        sp_audio_play(game->world, test_entity(game->world, "S"), NULL);
        assert_near(test_level(test_record_in_frames(game, 1, ticks_per_frame[i])), once, 1e-4);
        sp_game_destroy(game);
    }
}

TEST(a_one_shot_takes_its_place_and_options)
{
    sp_game *game = test_sound_game("", "");
    run(game, "Audio.PlaySoundAt('tone.wav', Math.Vec3(-3, 0, 0), {Pitch = 1.5, Delay = 0.5})");
    test_recording heard = test_record(game, 1);
    double start = 0;
    assert_int_equal(test_onsets(heard, 0.1, &start, 1), 1);
    assert_near(start, 0.5, 0.02);
    assert_near(test_hertz(test_excerpt(heard, 0.6, 1)), 1500, 10);
    assert_true(right_over_left(heard) < 0.25);
    sp_game_destroy(game);
}

TEST(streamed_music_plays_through_a_hitch_and_round_its_end)
{
    sp_game *game = test_sound_game("", "");
    add_tone(game, "long.ogg", (test_tone){21, 500, 2600, .left = 0.4, .right = 0.4});
    assert_null(sp_assets_sound(game->assets, "long.ogg")->samples);
    run(game, "Audio.PlayMusic('long.ogg')");
    test_record_in_frames(game, 1, 4);
    assert_near(test_hertz(test_excerpt(test_record_hitch(game, 10), 9.8, 10)), 500 + 100 * 10.9, 20);
    test_recording rest = test_record_in_frames(game, 12, 4);
    for (int tenth = 0; tenth < 120; tenth++) {
        assert_near(test_level(test_excerpt(rest, tenth / 10.0, (tenth + 1) / 10.0)), 0.28, 0.03);
    }
    assert_near(test_hertz(test_excerpt(rest, 11.8, 12)), 500 + 100 * 1.9, 20);
    assert_true(test_peak(test_excerpt(test_record_hitch(game, 16), 15.5, 16)) < 1e-6);
    assert_near(test_level(settled(game)), 0.28, 0.03);
    sp_game_destroy(game);
}

TEST(music_cross_fades_at_a_steady_level)
{
    sp_game *game = test_sound_game("", "'audio': {'Music': 'tone.wav', 'MusicFade': 0}");
    add_tone(game, "other.wav", (test_tone){1, 300, .left = 0.5});
    double level = test_level(settled(game));
    run(game, "Audio.PlayMusic('other.wav', 2)");
    test_recording change = test_record(game, 2.5);
    for (int i = 0; i < 10; i++) {
        assert_near(test_level(test_excerpt(change, i / 4.0, (i + 1) / 4.0)), level, 0.01);
    }
    assert_near(test_hertz(test_excerpt(change, 0, 0.2)), 1000, 10);
    assert_near(test_hertz(test_excerpt(change, 2.2, 2.5)), 300, 10);
    run(game, "Audio.StopMusic(1)");
    test_recording end = test_record(game, 1.5);
    assert_near(test_level(test_excerpt(end, 0.45, 0.55)), level * sqrt(0.5), 0.01);
    assert_true(test_peak(test_excerpt(end, 1.1, 1.5)) < 1e-6);
    sp_game_destroy(game);
}

TEST(music_and_volumes_carry_on_into_the_next_scene_and_sources_do_not)
{
    sp_game *game = test_sound_game(source("S", "[0, 0, -1]", "'Loop': true"), "");
    add_tone(game, "rise.wav", (test_tone){4, 500, 4500, .left = 0.5});
    run(game, "Audio.PlayMusic('rise.wav') Audio.SetVolume('MUSIC', 0.5) Audio.PlaySoundAt('tone.wav', Math.Vec3(0, 0, "
              "1), {Delay = 1.1})");
    test_record(game, 1);
    test_write(game->project->root, "next.json", "{\"entities\": []}");
    assert_true(sp_game_load_scene(game, "next.json", NULL));
    test_recording carried = settled(game);
    assert_near(test_hertz(carried), 500 + 1000 * 1.2, 20);
    assert_between(test_level(carried), 0.07, 0.14);
    assert_true(sp_audio_get_volume(game->world, SP_SOUND_MUSIC) == 0.5);

    test_write(game->project->root, "next.json",
               test_json("{'audio': {'Music': 'tone.wav', 'MusicVolume': 1}, 'entities': []}"));
    assert_true(sp_game_load_scene(game, "next.json", NULL));
    test_recording own = test_excerpt(test_record(game, 1.3), 1.1, 1.3);
    assert_near(test_hertz(own), 1000, 10);
    assert_near(test_level(own) / test_level(carried), 2, 0.1);
    sp_game_destroy(game);
}

TEST(a_pause_holds_the_worlds_sounds_while_music_and_clicks_go_on)
{
    sp_game *game = test_sound_game(source("S", "[0, 0, -1]", "'PlayOnStart': false"), "");
    test_set(game->world, "S", "AudioSource.AudioFile", "'rise.wav'");
    add_tone(game, "rise.wav", (test_tone){4, 500, 4500, .left = 0.5});
    const char *const starts[] = {"Audio.Play(Entity.FindByTag('S'))",
                                  "Audio.PlaySoundAt('rise.wav', Math.Vec3(0, 0, -1))"};
    for (size_t i = 0; i < SP_COUNT(starts); i++) {
        run(game, starts[i]);
        test_record(game, 1);
        run(game, "Time.SetPaused(true)");
        assert_true(test_peak(test_excerpt(test_record(game, 2), 0.1, 2)) < 1e-6);
        run(game, "Time.SetPaused(false)");
        assert_near(test_hertz(settled(game)), 500 + 1000 * 1.2, 40);
        test_record(game, 3.5);
    }
    run(game, "Time.SetPaused(true) Audio.PlaySound('builtin:ui_accept')");
    assert_true(test_peak(test_record(game, 0.5)) > 0.1);
    run(game, "Audio.PlayMusic('rise.wav')");
    assert_near(test_hertz(test_excerpt(test_record(game, 1), 0.9, 1)), 500 + 950, 20);
    sp_game_destroy(game);
}

TEST(slow_motion_slows_a_source)
{
    sp_game *game = test_sound_game(source("S", "[0, 0, -1]", "'Loop': true"), "");
    run(game, "Time.SetScale(0.5)");
    assert_near(test_hertz(settled(game)), 500, 20);
    sp_game_destroy(game);
}

TEST(a_changed_file_is_heard_after_a_reload)
{
    sp_game *game = test_sound_game(source("S", "[0, 0, -1]", "'Loop': true"), "");
    assert_near(test_hertz(settled(game)), 1000, 20);
    add_tone(game, "tone.wav", (test_tone){0.5, 400, .left = 0.5});
    assert_int_equal(sp_assets_reload(game->assets), 1);
    assert_near(test_hertz(settled(game)), 400, 20);
    sp_game_destroy(game);
}

TEST(two_games_in_one_process_sound_apart)
{
    sp_game *low = test_sound_game(source("S", "[0, 0, -1]", "'Loop': true, 'Pitch': 0.5"), "");
    sp_game *high = test_sound_game(source("S", "[0, 0, -1]", "'Loop': true, 'Pitch': 2"), "");
    assert_near(test_hertz(settled(low)), 500, 20);
    assert_near(test_hertz(settled(high)), 2000, 20);
    test_set(low->world, "S", "AudioSource.Pitch", "1");
    assert_near(test_hertz(settled(low)), 1000, 20);
    sp_game_destroy(low);
    test_set(high->world, "S", "AudioSource.Pitch", "3");
    assert_near(test_hertz(settled(high)), 3000, 20);
    sp_game_destroy(high);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_source_is_heard_on_its_own_side_of_the_view),
        cmocka_unit_test(in_a_2d_scene_the_listener_follows_the_2d_camera_in_pixels),
        cmocka_unit_test(a_stereo_file_keeps_its_sides_when_flat_and_takes_a_place_when_not),
        cmocka_unit_test(a_source_falls_from_full_at_min_distance_to_silence_at_max_distance),
        cmocka_unit_test(each_category_follows_its_own_volume_times_the_master_and_the_players),
        cmocka_unit_test(a_loop_goes_round_with_no_seam_and_another_source_ends),
        cmocka_unit_test(pitch_changes_the_note_and_the_length),
        cmocka_unit_test(stopping_jumping_and_going_on_do_not_click),
        cmocka_unit_test(a_crowd_of_loud_sounds_does_not_clip),
        cmocka_unit_test(the_most_audible_win_and_a_loop_comes_back_at_its_place),
        cmocka_unit_test(no_one_shot_is_lost_or_doubled_at_any_frame_rate),
        cmocka_unit_test(a_one_shot_takes_its_place_and_options),
        cmocka_unit_test(streamed_music_plays_through_a_hitch_and_round_its_end),
        cmocka_unit_test(music_cross_fades_at_a_steady_level),
        cmocka_unit_test(music_and_volumes_carry_on_into_the_next_scene_and_sources_do_not),
        cmocka_unit_test(a_pause_holds_the_worlds_sounds_while_music_and_clicks_go_on),
        cmocka_unit_test(slow_motion_slows_a_source),
        cmocka_unit_test(a_changed_file_is_heard_after_a_reload),
        cmocka_unit_test(two_games_in_one_process_sound_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
