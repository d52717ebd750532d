#include "support/sound.h"

#define TONE                                                                                                           \
    "{'tag': 'Tone', 'AudioSource': {'AudioFile': 'tone.wav', 'Loop': true, 'PlayOnStart': true, 'Is3D': true}}"
#define ROOM(audio) "'interiors': [{'Name': 'Room', 'audio': {" audio "}, 'entities': [{'Camera': {}}]}]"

static void go(sp_game *game, const char *interior)
{
    assert_true(sp_interior_enter(game->world, interior, 0, NULL));
    test_record(game, 0.7);
}

TEST(what_sounds_outside_is_shut_out_until_the_player_is_back)
{
    sp_game *game = test_sound_game(TONE, ROOM("'Reverb': 'NONE'"));
    double outside = test_level(test_record(game, 0.5));
    assert_true(outside > 0.1);
    go(game, "Room");
    assert_true(test_level(test_record(game, 0.3)) < 1e-4);
    go(game, NULL);
    assert_near(test_level(test_record(game, 0.5)), outside, 0.02);
    sp_game_destroy(game);
}

TEST(music_goes_on_and_can_be_stopped_from_inside)
{
    sp_game *game = test_sound_game("", "'audio': {'Music': 'tone.wav', 'MusicFade': 0}, " ROOM(""));
    test_record(game, 0.3);
    double outside = test_level(test_record(game, 0.2));
    assert_true(sp_interior_enter(game->world, "Room", 0, NULL));
    test_recording passage = test_record(game, 0.5);
    assert_near(test_level(passage), outside, 0.005);
    assert_true(outside > 0.1 && test_sharpest_step(passage) < 0.1);
    assert_true(sp_audio_stop_music(game->world, 0, NULL));
    assert_true(test_level(test_excerpt(test_record(game, 0.5), 0.3, 0.5)) < 1e-4);
    sp_game_destroy(game);
}

TEST(rain_comes_through_faint_and_dull)
{
    sp_game *game = test_sound_game("", "'skybox': {'Rain': 1}, " ROOM(""));
    test_record(game, 0.7);
    test_recording outside = test_record(game, 0.5);
    go(game, "Room");
    test_recording inside = test_record(game, 0.5);
    assert_between(test_level(inside) / test_level(outside), 0.02, 0.3);
    assert_true(test_sharpest_step(inside) / test_level(inside) <
                0.6 * test_sharpest_step(outside) / test_level(outside));
    sp_game_destroy(game);
}

static double ringing(const char *sections, const char *interior)
{
    sp_game *game = test_sound_game("", sections);
    go(game, interior);
    assert_true(sp_audio_play_sound_at(game->world, "tone.wav", (sp_vec3){0, 0, -1}, NULL, NULL));
    double level = test_level(test_excerpt(test_record(game, 1.3), 1.1, 1.3));
    sp_game_destroy(game);
    return level;
}

TEST(a_room_rings_and_a_hall_rings_longer)
{
    double room = ringing(ROOM(""), "Room");
    assert_true(room > 10 * ringing(ROOM(""), NULL) && room > 1e-4);
    assert_true(ringing(ROOM("'Reverb': 'HALL'"), "Room") > 2 * room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_sounds_outside_is_shut_out_until_the_player_is_back),
        cmocka_unit_test(music_goes_on_and_can_be_stopped_from_inside),
        cmocka_unit_test(rain_comes_through_faint_and_dull),
        cmocka_unit_test(a_room_rings_and_a_hall_rings_longer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
