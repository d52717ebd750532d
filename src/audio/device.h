/// An OpenAL device and its context. Private to this folder.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct sp_audio_device sp_audio_device;

/// Before the first device is opened: keeps OpenAL and the drivers that it tries from printing their own failures.
void sp_audio_device_hush(void);

/// Either gives NULL if there is none. The first may take seconds, and can be called on any thread.
sp_audio_device *sp_audio_device_open(void);
sp_audio_device *sp_audio_device_open_loopback(int rate);
void sp_audio_device_close(sp_audio_device *device);

/// Directs this thread's OpenAL calls to the device, so that each game in a process can have its own.
void sp_audio_device_use(sp_audio_device *device);

/// False once it has been unplugged, or its server has gone.
bool sp_audio_device_is_connected(sp_audio_device *device);

void sp_audio_device_render(sp_audio_device *device, float *samples, size_t frames);
