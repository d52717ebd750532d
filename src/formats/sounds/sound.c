#include "formats/sounds/sound.h"

#include "core/file.h"
#include "core/memory.h"
#include "core/path.h"
#include "formats/sounds/decoder.h"

#include <string.h>

enum {
    MARK_SIZE = 4,
    OGG_HEADER_SIZE = 27,
    OGG_FLAGS_AT = 5,
    OGG_LAST_PAGE = 4,
    WAV_HEADER_SIZE = 12,
    WAV_CHUNK_HEADER_SIZE = 8,
    /// A recorder that cannot go back to fill in a size leaves one at least this large.
    WAV_UNKNOWN_SIZE = 0x7fff0000,
    PROBED_FRAMES = 64,
    LONGEST_HOURS = 24,
};

bool sp_path_is_sound(const char *path)
{
    return sp_path_has_extension(path, ".wav") || sp_path_has_extension(path, ".ogg") ||
           sp_path_has_extension(path, ".flac");
}

static bool starts_with(const uint8_t *bytes, size_t size, const char *mark)
{
    return size >= MARK_SIZE && memcmp(bytes, mark, MARK_SIZE) == 0;
}

static bool ogg_is_whole(const uint8_t *bytes, size_t size)
{
    bool has_ended = false;
    size_t at = 0;
    while (at + OGG_HEADER_SIZE <= size && starts_with(bytes + at, size - at, "OggS")) {
        has_ended = bytes[at + OGG_FLAGS_AT] & OGG_LAST_PAGE;
        size_t lengths = at + OGG_HEADER_SIZE;
        size_t count = bytes[lengths - 1];
        at = lengths + count;
        for (size_t i = 0; i < count && at <= size; i++) {
            at += bytes[lengths + i];
        }
    }
    // Some encoders never mark the last page, but then end exactly where one does.
    return at == size || (at < size && has_ended);
}

static bool wav_is_whole(const uint8_t *bytes, size_t size)
{
    for (size_t at = WAV_HEADER_SIZE; at + WAV_CHUNK_HEADER_SIZE <= size;) {
        const uint8_t *chunk = bytes + at;
        size_t length = chunk[4] | (size_t)chunk[5] << 8 | (size_t)chunk[6] << 16 | (size_t)chunk[7] << 24;
        at += WAV_CHUNK_HEADER_SIZE + length;
        if (starts_with(chunk, MARK_SIZE, "data")) {
            return at <= size || length >= WAV_UNKNOWN_SIZE;
        }
        at += length % 2;
    }
    return false;
}

static bool fail_cut_off(sp_error *err)
{
    return sp_fail(err, SP_ERR_SYNTAX, "it is cut off or damaged");
}

/// libsndfile plays what there is of a file without a word, and tries formats whose decoders print to the terminal.
static bool check_container(const uint8_t *bytes, size_t size, sp_error *err)
{
    if (size == 0) {
        return sp_fail(err, SP_ERR_SYNTAX, "the file is empty");
    }
    if (starts_with(bytes, size, "OggS")) {
        return ogg_is_whole(bytes, size) || fail_cut_off(err);
    }
    if (starts_with(bytes, size, "RIFF")) {
        return wav_is_whole(bytes, size) || fail_cut_off(err);
    }
    return starts_with(bytes, size, "fLaC") ||
           sp_fail(err, SP_ERR_UNSUPPORTED, "this is not a sound; a sound is " SP_SOUND_FORMATS);
}

static bool decode(sp_decoder *decoder, sp_sound *sound)
{
    size_t frames = (size_t)sound->frames;
    sound->samples = sp_alloc(frames * (size_t)sound->channels, sizeof *sound->samples);
    return sp_decoder_read(decoder, sound->samples, frames) == frames;
}

static bool reaches_its_end(sp_decoder *decoder, int64_t frames)
{
    int16_t samples[2 * PROBED_FRAMES];
    return sp_decoder_seek(decoder, frames - PROBED_FRAMES) && sp_decoder_read(decoder, samples, PROBED_FRAMES) > 0;
}

static bool fill(sp_sound *sound, sp_decoder *decoder, const void *bytes, size_t size, sp_error *err)
{
    if (sound->frames <= 0) {
        return sp_fail(err, SP_ERR_SYNTAX, "it has no samples");
    }
    if (sp_sound_seconds(sound) <= SP_LONGEST_DECODED_SOUND) {
        return decode(decoder, sound) || fail_cut_off(err);
    }
    if (sp_sound_seconds(sound) > LONGEST_HOURS * 3600) {
        return sp_fail(err, SP_ERR_LIMIT, "it does not give its length, or lasts over %d hours", LONGEST_HOURS);
    }
    sound->file = memcpy(sp_alloc(size, 1), bytes, size);
    sound->file_size = size;
    return reaches_its_end(decoder, sound->frames) || fail_cut_off(err);
}

sp_sound *sp_sound_open(const void *bytes, size_t size, sp_error *err)
{
    sp_decoder *decoder = check_container(bytes, size, err) ? sp_decoder_open(bytes, size, err) : NULL;
    if (!decoder) {
        return NULL;
    }
    sp_decoder_format format = sp_decoder_format_of(decoder);
    sp_sound *sound = sp_new(sp_sound);
    *sound = (sp_sound){format.rate, format.channels, format.frames, .holders = 1};
    if (!fill(sound, decoder, bytes, size, err)) {
        sp_sound_release(sound);
        sound = NULL;
    }
    sp_decoder_close(decoder);
    return sound;
}

sp_sound *sp_sound_load(const char *path, sp_error *err)
{
    sp_text file = {0};
    if (!sp_file_read(path, SP_MAX_SOUND_FILE_SIZE, &file, err)) {
        sp_text_deinit(&file);
        return NULL;
    }
    sp_sound *sound = sp_sound_open(file.chars, file.length, err);
    if (!sound) {
        sp_error_in_file(err, path);
    }
    sp_text_deinit(&file);
    return sound;
}

sp_sound *sp_sound_silence(void)
{
    sp_sound *sound = sp_new(sp_sound);
    *sound = (sp_sound){.rate = 8000, .channels = 1, .frames = 800, .holders = 1};
    sound->samples = sp_alloc((size_t)sound->frames, sizeof *sound->samples);
    return sound;
}

sp_sound *sp_sound_hold(sp_sound *sound)
{
    sound->holders++;
    return sound;
}

void sp_sound_release(sp_sound *sound)
{
    if (sound && --sound->holders == 0) {
        free(sound->samples);
        free(sound->file);
        free(sound);
    }
}

void sp_samples_to_mono(const int16_t *samples, int channels, size_t frames, int16_t *mono)
{
    for (size_t frame = 0; frame < frames; frame++) {
        int sum = 0;
        for (int i = 0; i < channels; i++) {
            sum += *samples++;
        }
        mono[frame] = (int16_t)(sum / channels);
    }
}
