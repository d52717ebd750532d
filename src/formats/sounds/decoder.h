/// Reading a sound file's samples, a stretch at a time.
#pragma once

#include "core/error.h"

typedef struct sp_decoder sp_decoder;

typedef struct sp_decoder_format {
    int rate;
    int channels; ///< As read: 2 for stereo, and otherwise 1.
    int64_t frames;
} sp_decoder_format;

/// Borrows the bytes until it is closed. NULL if they are no sound.
sp_decoder *sp_decoder_open(const void *bytes, size_t size, sp_error *err);
void sp_decoder_close(sp_decoder *decoder);

sp_decoder_format sp_decoder_format_of(const sp_decoder *decoder);

bool sp_decoder_seek(sp_decoder *decoder, int64_t frame);

/// Returns how many frames it has read, which is fewer only at the end, or where the file is damaged.
size_t sp_decoder_read(sp_decoder *decoder, int16_t *samples, size_t frames);
