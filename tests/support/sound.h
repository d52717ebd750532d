/// Making sound files, and listening to a game through OpenAL's loopback device.
#pragma once

#include "support/game.h"

enum {
    TEST_RATE = 48000,
};

typedef struct test_tone {
    double seconds;
    double hertz, end_hertz; ///< It glides to the second, unless that is 0.
    double left, right;      ///< Its peaks. With no `right` it is mono.
} test_tone;

/// Writes it in the format that the name's ending says, and returns the path.
const char *test_write_tone(const char *folder, const char *name, test_tone tone);

/// A game with a loopback device. Its project has tone.wav, a mono second at 1,000 Hz that peaks at 0.5.
/// `entities` is added to a Camera "Ears" at the origin, which faces -Z, and `sections` to the scene; both may be "".
sp_game *test_sound_game(const char *entities, const char *sections);

/// Left and right samples, which last until the test program ends.
typedef struct test_recording {
    const float *samples;
    size_t frames;
} test_recording;

/// Plays on for that long, in frames of that many ticks each.
test_recording test_record_in_frames(sp_game *game, double seconds, int ticks_per_frame);
test_recording test_record(sp_game *game, double seconds);

/// What the device plays meanwhile if the game hangs.
test_recording test_record_hitch(sp_game *game, double seconds);

test_recording test_excerpt(test_recording whole, double from_seconds, double to_seconds);

/// The root mean square of one side (0 is the left), and of both.
double test_side_level(test_recording recording, int side);
double test_level(test_recording recording);
double test_peak(test_recording recording);

/// The largest step from one sample to the next.
double test_sharpest_step(test_recording recording);

/// Of a pure tone.
double test_hertz(test_recording recording);

/// The times at which sound follows at least `gap` seconds of silence, as many as there is room for.
size_t test_onsets(test_recording recording, double gap, double *seconds, size_t room);
