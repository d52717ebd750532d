#include "support/sound.h"

#include "core/path.h"

#include <sndfile.h>

#define SILENT 0.002

static sp_arena recordings;

static int format_of(const char *name)
{
    if (sp_path_has_extension(name, ".ogg")) {
        return SF_FORMAT_OGG | SF_FORMAT_VORBIS;
    }
    return (sp_path_has_extension(name, ".flac") ? SF_FORMAT_FLAC : SF_FORMAT_WAV) | SF_FORMAT_PCM_16;
}

const char *test_write_tone(const char *folder, const char *name, test_tone tone)
{
    const char *path = test_write(folder, name, "");
    SF_INFO info = {.samplerate = 16000, .channels = tone.right != 0 ? 2 : 1, .format = format_of(name)};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    assert_present(file);
    double rise = tone.end_hertz > 0 ? (tone.end_hertz - tone.hertz) / tone.seconds : 0;
    for (long i = 0; i < lround(tone.seconds * info.samplerate); i++) {
        double t = (double)i / info.samplerate;
        double level = sin(sp_radians(360 * (tone.hertz + rise * t / 2) * t));
        sf_writef_double(file, (double[]){tone.left * level, tone.right * level}, 1);
    }
    sf_close(file);
    return path;
}

sp_game *test_sound_game(const char *entities, const char *sections)
{
    const char *root = test_project(test_format("{'entities': [{'tag': 'Ears', 'Camera': {'Primary': true}}%s%s]%s%s}",
                                                *entities ? ", " : "", entities, *sections ? ", " : "", sections));
    test_write_tone(root, "tone.wav", (test_tone){1, 1000, .left = 0.5});
    sp_game *game = test_game_start(root);
    game->audio = sp_audio_create_loopback(TEST_RATE);
    assert_present(game->audio);
    return game;
}

test_recording test_record_in_frames(sp_game *game, double seconds, int ticks_per_frame)
{
    size_t count = (size_t)lround(seconds * SP_TICKS_PER_SECOND / ticks_per_frame);
    size_t length = (size_t)ticks_per_frame * TEST_RATE / SP_TICKS_PER_SECOND;
    float *samples = sp_arena_alloc(&recordings, 2 * count * length * sizeof *samples);
    for (size_t i = 0; i < count; i++) {
        test_game_step(game, ticks_per_frame);
        sp_audio_update(game->audio, game->world, 1, ticks_per_frame * SP_TICK_SECONDS);
        sp_audio_render(game->audio, samples + 2 * i * length, length);
    }
    return (test_recording){samples, count * length};
}

test_recording test_record(sp_game *game, double seconds)
{
    return test_record_in_frames(game, seconds, 1);
}

test_recording test_record_hitch(sp_game *game, double seconds)
{
    size_t frames = (size_t)lround(seconds * TEST_RATE);
    float *samples = sp_arena_alloc(&recordings, 2 * frames * sizeof *samples);
    sp_audio_render(game->audio, samples, frames);
    return (test_recording){samples, frames};
}

test_recording test_excerpt(test_recording whole, double from_seconds, double to_seconds)
{
    size_t first = (size_t)lround(from_seconds * TEST_RATE);
    size_t end = (size_t)lround(to_seconds * TEST_RATE);
    assert_true(first < end && end <= whole.frames);
    return (test_recording){whole.samples + 2 * first, end - first};
}

double test_side_level(test_recording recording, int side)
{
    double sum = 0;
    for (size_t i = (size_t)side; i < 2 * recording.frames; i += 2) {
        sum += recording.samples[i] * recording.samples[i];
    }
    return sqrt(sum / (double)recording.frames);
}

double test_level(test_recording recording)
{
    return hypot(test_side_level(recording, 0), test_side_level(recording, 1)) / sqrt(2);
}

double test_peak(test_recording recording)
{
    float peak = 0;
    for (size_t i = 0; i < 2 * recording.frames; i++) {
        peak = fmaxf(peak, fabsf(recording.samples[i]));
    }
    return peak;
}

double test_sharpest_step(test_recording recording)
{
    float sharpest = 0;
    for (size_t i = 2; i < 2 * recording.frames; i++) {
        sharpest = fmaxf(sharpest, fabsf(recording.samples[i] - recording.samples[i - 2]));
    }
    return sharpest;
}

double test_hertz(test_recording recording)
{
    int rises = 0;
    for (size_t i = 2; i < 2 * recording.frames; i += 2) {
        rises += recording.samples[i - 2] < 0 && recording.samples[i] >= 0;
    }
    return rises * (double)TEST_RATE / (double)recording.frames;
}

size_t test_onsets(test_recording recording, double gap, double *seconds, size_t room)
{
    size_t count = 0;
    double last_heard = -INFINITY;
    for (size_t i = 0; i < recording.frames && count < room; i++) {
        if (test_peak((test_recording){recording.samples + 2 * i, 1}) > SILENT) {
            double now = (double)i / TEST_RATE;
            if (now - last_heard >= gap) {
                seconds[count++] = now;
            }
            last_heard = now;
        }
    }
    return count;
}
