#include "audio/buffers.h"

#include "core/memory.h"
#include "formats/sounds/decoder.h"

enum {
    STRETCHES_PER_SECOND = 4,
    QUEUED_STRETCHES = 15 * STRETCHES_PER_SECOND,
    /// So that no frame pays for filling the whole queue.
    STRETCHES_PER_FEED = 2 * STRETCHES_PER_SECOND,
};

static void upload(ALuint buffer, const sp_sound *sound, const int16_t *samples, size_t frames, bool mono)
{
    int16_t *mixed = mono && sound->channels > 1 ? sp_alloc(frames, sizeof *mixed) : NULL;
    if (mixed) {
        sp_samples_to_mono(samples, sound->channels, frames, mixed);
    }
    size_t channels = mono ? 1 : (size_t)sound->channels;
    alBufferData(buffer, channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, mixed ? mixed : samples,
                 (ALsizei)(frames * channels * sizeof *samples), sound->rate);
    free(mixed);
}

ALuint sp_sound_buffers_get(sp_sound_buffers *buffers, sp_sound *sound, bool mono)
{
    mono = mono || sound->channels == 1;
    SP_EACH (const sp_sound_buffer, buffer, buffers) {
        if (buffer->sound == sound && buffer->mono == mono) {
            return buffer->name;
        }
    }
    ALuint name = 0;
    alGenBuffers(1, &name);
    upload(name, sound, sound->samples, (size_t)sound->frames, mono);
    sp_array_push(buffers, (sp_sound_buffer){sp_sound_hold(sound), mono, name});
    return name;
}

static void drop(const sp_sound_buffer *buffer)
{
    alDeleteBuffers(1, &buffer->name);
    sp_sound_release(buffer->sound);
}

static int count_holds(const sp_sound_buffers *buffers, const sp_sound *sound)
{
    int holds = 0;
    SP_EACH (const sp_sound_buffer, buffer, buffers) {
        holds += buffer->sound == sound;
    }
    return holds;
}

void sp_sound_buffers_sweep(sp_sound_buffers *buffers)
{
    for (size_t i = buffers->count; i-- > 0;) {
        if (buffers->items[i].sound->holders == count_holds(buffers, buffers->items[i].sound)) {
            drop(&buffers->items[i]);
            sp_array_erase(buffers, i, 1);
        }
    }
}

void sp_sound_buffers_deinit(sp_sound_buffers *buffers)
{
    SP_EACH (const sp_sound_buffer, buffer, buffers) {
        drop(buffer);
    }
    sp_array_deinit(buffers);
}

struct sp_stream {
    const sp_sound *sound;
    sp_decoder *decoder;
    bool mono;
    ALuint source;
    ALuint ring[QUEUED_STRETCHES];
    int oldest, queued;
    int16_t *stretch;
    size_t stretch_frames;
};

sp_stream *sp_stream_open(const sp_sound *sound, bool mono, int64_t first_frame, ALuint source)
{
    sp_decoder *decoder = sp_decoder_open(sound->file, sound->file_size, NULL);
    if (!decoder || (first_frame > 0 && !sp_decoder_seek(decoder, first_frame))) {
        sp_decoder_close(decoder);
        return NULL;
    }
    sp_stream *stream = sp_new(sp_stream);
    *stream = (sp_stream){sound, decoder, mono, source, .stretch_frames = (size_t)sound->rate / STRETCHES_PER_SECOND};
    stream->stretch = sp_alloc(stream->stretch_frames * (size_t)sound->channels, sizeof *stream->stretch);
    alGenBuffers(QUEUED_STRETCHES, stream->ring);
    return stream;
}

static bool queue_stretch(sp_stream *stream, bool loops)
{
    size_t frames = sp_decoder_read(stream->decoder, stream->stretch, stream->stretch_frames);
    if (frames == 0 && loops && sp_decoder_seek(stream->decoder, 0)) {
        frames = sp_decoder_read(stream->decoder, stream->stretch, stream->stretch_frames);
    }
    if (frames == 0) {
        return false;
    }
    ALuint buffer = stream->ring[(stream->oldest + stream->queued++) % QUEUED_STRETCHES];
    upload(buffer, stream->sound, stream->stretch, frames, stream->mono);
    alSourceQueueBuffers(stream->source, 1, &buffer);
    return true;
}

void sp_stream_feed(sp_stream *stream, bool loops)
{
    // The state is read first: were it to run dry in between, what it had played would be played again.
    ALint state = 0;
    ALint played = 0;
    alGetSourcei(stream->source, AL_SOURCE_STATE, &state);
    alGetSourcei(stream->source, AL_BUFFERS_PROCESSED, &played);
    ALuint done[QUEUED_STRETCHES];
    alSourceUnqueueBuffers(stream->source, played, done);
    stream->oldest = (stream->oldest + played) % QUEUED_STRETCHES;
    stream->queued -= played;
    int fed = 0;
    while (fed < STRETCHES_PER_FEED && stream->queued < QUEUED_STRETCHES && queue_stretch(stream, loops)) {
        fed++;
    }
    if (state != AL_PLAYING && stream->queued > 0) {
        alSourcePlay(stream->source);
    }
}

void sp_stream_close(sp_stream *stream)
{
    if (stream) {
        alDeleteBuffers(QUEUED_STRETCHES, stream->ring);
        sp_decoder_close(stream->decoder);
        free(stream->stretch);
        free(stream);
    }
}
