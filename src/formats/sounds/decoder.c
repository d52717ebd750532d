#include "formats/sounds/decoder.h"

#include "core/math.h"
#include "core/memory.h"
#include "core/turns.h"
#include "formats/sounds/sound.h"

#include <sndfile.h>
#include <string.h>

enum {
    MAX_CHANNELS = 8,
    LOWEST_RATE = 1000,
    HIGHEST_RATE = 384000,
    FRAMES_PER_READ = 512,
};

struct sp_decoder {
    const char *bytes;
    sf_count_t size, position;
    SNDFILE *file;
    SF_INFO info;
};

static sf_count_t size_of_bytes(void *context)
{
    return ((const sp_decoder *)context)->size;
}

static sf_count_t tell_bytes(void *context)
{
    return ((const sp_decoder *)context)->position;
}

static sf_count_t seek_bytes(sf_count_t offset, int whence, void *context)
{
    sp_decoder *decoder = context;
    sf_count_t origin = whence == SF_SEEK_CUR ? decoder->position : whence == SF_SEEK_END ? decoder->size : 0;
    if (offset < -origin || offset > INT64_MAX - origin) {
        return -1;
    }
    decoder->position = origin + offset;
    return decoder->position;
}

static sf_count_t read_bytes(void *out, sf_count_t wanted, void *context)
{
    sp_decoder *decoder = context;
    sf_count_t left = decoder->size - decoder->position;
    sf_count_t count = wanted < left ? wanted : left;
    if (count <= 0) {
        return 0;
    }
    memcpy(out, decoder->bytes + decoder->position, (size_t)count);
    decoder->position += count;
    return count;
}

static bool check_format(const SF_INFO *info, sp_error *err)
{
    if (info->channels > MAX_CHANNELS) {
        return sp_fail(err, SP_ERR_LIMIT, "it has %d channels; the limit is %d", info->channels, MAX_CHANNELS);
    }
    if (info->samplerate < LOWEST_RATE || info->samplerate > HIGHEST_RATE) {
        return sp_fail(err, SP_ERR_LIMIT, "it has %d samples a second; a sound has from %d to %d", info->samplerate,
                       LOWEST_RATE, HIGHEST_RATE);
    }
    return true;
}

sp_decoder *sp_decoder_open(const void *bytes, size_t size, sp_error *err)
{
    sp_decoder *decoder = sp_new(sp_decoder);
    *decoder = (sp_decoder){.bytes = bytes, .size = (sf_count_t)size};
    SF_VIRTUAL_IO io = {.get_filelen = size_of_bytes, .seek = seek_bytes, .read = read_bytes, .tell = tell_bytes};
    // Opening writes to libsndfile's globals, so only one thread may do that at a time.
    sp_turn_take();
    decoder->file = sf_open_virtual(&io, SFM_READ, &decoder->info, decoder);
    sp_turn_end();
    bool ok = decoder->file ? check_format(&decoder->info, err)
                            : sp_fail(err, SP_ERR_SYNTAX, "it is damaged, or its codec is not one that can be played");
    if (!ok) {
        sp_decoder_close(decoder);
        return NULL;
    }
    return decoder;
}

void sp_decoder_close(sp_decoder *decoder)
{
    if (decoder && decoder->file) {
        sf_close(decoder->file);
    }
    free(decoder);
}

sp_decoder_format sp_decoder_format_of(const sp_decoder *decoder)
{
    return (sp_decoder_format){decoder->info.samplerate, decoder->info.channels == 2 ? 2 : 1, decoder->info.frames};
}

bool sp_decoder_seek(sp_decoder *decoder, int64_t frame)
{
    return sf_seek(decoder->file, frame, SF_SEEK_SET) == frame;
}

/// A loud OGG decodes to beyond 1, which libsndfile's own conversion would wrap round.
static int16_t to_sample(float level)
{
    return isnan(level) ? 0 : (int16_t)lrint(sp_clamp(level, -1, 1) * INT16_MAX);
}

size_t sp_decoder_read(sp_decoder *decoder, int16_t *samples, size_t frames)
{
    int channels = decoder->info.channels;
    size_t kept = (size_t)sp_decoder_format_of(decoder).channels;
    size_t done = 0;
    while (done < frames) {
        float levels[FRAMES_PER_READ * MAX_CHANNELS];
        int16_t whole[FRAMES_PER_READ * MAX_CHANNELS] = {0};
        size_t wanted = frames - done < FRAMES_PER_READ ? frames - done : FRAMES_PER_READ;
        sf_count_t got = sf_readf_float(decoder->file, levels, (sf_count_t)wanted);
        if (got <= 0) {
            break;
        }
        for (sf_count_t i = 0; i < got * channels; i++) {
            whole[i] = to_sample(levels[i]);
        }
        if (channels > 2) {
            sp_samples_to_mono(whole, channels, (size_t)got, whole);
        }
        memcpy(samples + done * kept, whole, (size_t)got * kept * sizeof *samples);
        done += (size_t)got;
    }
    return done;
}
