#include "support/sound.h"

#include "core/embedded.h"
#include "core/file.h"
#include "core/path.h"

#include <sndfile.h>
#include <unistd.h>

static double sharpest_step_in_file(const char *path)
{
    SF_INFO info = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    assert_present(file);
    float *samples = sp_alloc((size_t)(info.frames * info.channels), sizeof *samples);
    sf_count_t count = sf_read_float(file, samples, info.frames * info.channels);
    float sharpest = 0;
    for (sf_count_t i = info.channels; i < count; i++) {
        sharpest = fmaxf(sharpest, fabsf(samples[i] - samples[i - info.channels]));
    }
    free(samples);
    sf_close(file);
    return sharpest;
}

static double sharpest_step_in(const sp_sound *sound)
{
    int sharpest = 0;
    for (int64_t i = sound->channels; i < sound->frames * sound->channels; i++) {
        int step = abs(sound->samples[i] - sound->samples[i - sound->channels]);
        sharpest = step > sharpest ? step : sharpest;
    }
    return sharpest / 32767.0;
}

/// The most samples in a row, on one side, that are pinned at full scale.
static int longest_flat_top(test_recording recording)
{
    int longest = 0;
    int runs[2] = {0};
    for (size_t i = 0; i < 2 * recording.frames; i++) {
        runs[i % 2] = fabsf(recording.samples[i]) > 0.9999f ? runs[i % 2] + 1 : 0;
        longest = runs[i % 2] > longest ? runs[i % 2] : longest;
    }
    return longest;
}

TEST(every_sound_of_the_test_data_plays_unclipped)
{
    const char *data = test_data("kenney-sounds");
    sp_names names = {0};
    sp_folder_find(data, ".", ".ogg", &names);
    assert_true(names.count >= 19);
    sp_game *game = test_sound_game("", "");
    for (size_t i = 0; i < names.count; i++) {
        const char *path = test_format("%s/%s", data, names.items[i]);
        const char *name = test_format("%zu.ogg", i);
        sp_text bytes = {0};
        assert_true(sp_file_read(path, 1 << 24, &bytes, NULL));
        assert_true(sp_file_write_under(game->project->root, name, bytes.chars, bytes.length, NULL));
        sp_text_deinit(&bytes);

        const sp_sound *sound = sp_assets_sound(game->assets, name);
        assert_true(sharpest_step_in(sound) <= sharpest_step_in_file(path) + 1e-4); // No sample has wrapped round.
        assert_true(sp_audio_play_sound(game->world, name, NULL, NULL));
        test_recording heard = test_record(game, sp_sound_seconds(sound) + 0.1);
        assert_between(test_peak(heard), 0.02, 1.0001);
        assert_between(longest_flat_top(heard), 0, 2);
    }
    assert_string_equal(test_log(), "");
    sp_names_deinit(&names);
    sp_game_destroy(game);
}

TEST(a_loud_ogg_does_not_wrap_round)
{
    sp_sound *sound = sp_sound_load(test_write_tone(test_folder(), "loud.ogg", (test_tone){1, 100, .left = 1.3}), NULL);
    assert_present(sound);
    assert_between(sharpest_step_in(sound), 0.01, 0.1);
    sp_sound_release(sound);
}

static void check_one_message(sp_game *game, const char *name, const char *cause)
{
    test_log_capture();
    assert_string_equal(
        test_game_run(game, test_format("Entity.Add(Entity.Create('S'), 'AudioSource', {AudioFile = '%s'})"
                                        "Audio.PlaySound('%s') Audio.PlayMusic('%s')",
                                        name, name, name)),
        "");
    assert_true(test_peak(test_record(game, 0.3)) < 1e-6);
    assert_contains(test_log(), name);
    assert_contains(test_log(), cause);
    assert_string_equal(strchr(test_log(), '\n'), "\n");
    sp_error err;
    assert_false(sp_assets_check(game->assets, SP_ASSET_SOUND, name, &err));
}

TEST(a_cut_off_file_is_silent_and_gives_one_message)
{
    sp_game *game = test_sound_game("", "");
    const char *const endings[] = {"wav", "ogg", "flac"};
    for (int i = 0; i < 6; i++) {
        const char *name = test_format("cut%d.%s", i, endings[i % 3]);
        const char *path =
            test_write_tone(game->project->root, name, (test_tone){i < 3 ? 3 : 25, 200, 4000, .left = 0.5});
        sp_sound *whole = sp_sound_load(path, NULL);
        assert_present(whole);
        sp_sound_release(whole);
        sp_text bytes = {0};
        assert_true(sp_file_read(path, 1 << 24, &bytes, NULL));
        for (size_t size = 0; size < bytes.length; size += 1 + size / 2) {
            assert_null(sp_sound_open(bytes.chars, size, NULL));
        }
        assert_true(sp_file_write(path, bytes.chars, bytes.length * 3 / 4, NULL));
        sp_text_deinit(&bytes);
        check_one_message(game, name, "cut off");
    }
    sp_game_destroy(game);
}

TEST(other_bad_files_do_the_same)
{
    sp_game *game = test_sound_game("", "");
    const char *root = game->project->root;
    test_write(root, "empty.wav", "");
    check_one_message(game, "empty.wav", "is empty");
    test_write_tone(root, "short.wav", (test_tone){0});
    check_one_message(game, "short.wav", "no samples");
    test_write(root, "song.mp3", "ID3 and so on");
    check_one_message(game, "song.mp3", "WAV, OGG or FLAC");
    assert_int_equal(truncate(test_write(root, "huge.wav", "RIFF"), SP_MAX_SOUND_FILE_SIZE + 1), 0);
    check_one_message(game, "huge.wav", "256");
    check_one_message(game, "missing.ogg", "no such file");
    check_one_message(game, "builtin:sirn", "did you mean builtin:siren?");
    sp_game_destroy(game);
}

TEST(the_kits_sounds_load_with_headroom_and_end_where_they_begin)
{
    size_t count = 0;
    size_t bytes = 0;
    for (const sp_embedded *file = sp_embedded_files; file->path; file++) {
        if (sp_path_is_sound(file->path)) {
            sp_sound *sound = sp_sound_open(file->bytes, file->size, NULL);
            assert_present(sound);
            int peak = 0;
            for (int64_t i = 0; i < sound->frames; i++) {
                peak = abs(sound->samples[i]) > peak ? abs(sound->samples[i]) : peak;
            }
            assert_between(peak / 32767.0, 0.25, 0.91);
            int seam = abs(sound->samples[0] - sound->samples[sound->frames - 1]);
            assert_between(seam / 32767.0, 0, sharpest_step_in(sound));
            sp_sound_release(sound);
            bytes += file->size;
            count++;
        }
    }
    assert_true(count >= 50);
    assert_between(bytes, 1, 5 << 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sound_of_the_test_data_plays_unclipped),
        cmocka_unit_test(a_loud_ogg_does_not_wrap_round),
        cmocka_unit_test(a_cut_off_file_is_silent_and_gives_one_message),
        cmocka_unit_test(other_bad_files_do_the_same),
        cmocka_unit_test(the_kits_sounds_load_with_headroom_and_end_where_they_begin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
