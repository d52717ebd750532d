#include "audio/device.h"

#include "core/host.h"
#include "core/library.h"
#include "core/memory.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

struct sp_audio_device {
    ALCdevice *device;
    ALCcontext *context;
};

typedef void alsa_handler(const char *file, int line, const char *function, int error, const char *format, ...);

static void ignore_alsa(const char *file, int line, const char *function, int error, const char *format, ...)
{
    (void)file, (void)line, (void)function, (void)error, (void)format;
}

void sp_audio_device_hush(void)
{
    if (getenv("ALSOFT_LOGLEVEL")) {
        return;
    }
    sp_host_set_variable("ALSOFT_LOGLEVEL", "0", false);
    // SDL keeps the library loaded, and with it the handler.
    sp_library *alsa = sp_library_open("libasound.so.2", NULL);
    sp_any_fn *set_handler = alsa ? sp_library_function(alsa, "snd_lib_error_set_handler") : NULL;
    if (set_handler) {
        ((int (*)(alsa_handler *))set_handler)(ignore_alsa);
    }
    sp_library_close(alsa);
}

static sp_audio_device *adopt(ALCdevice *opened, const ALCint *attributes)
{
    ALCcontext *context = opened ? alcCreateContext(opened, attributes) : NULL;
    if (!context) {
        if (opened) {
            alcCloseDevice(opened);
        }
        return NULL;
    }
    sp_audio_device *device = sp_new(sp_audio_device);
    *device = (sp_audio_device){opened, context};
    sp_audio_device_use(device);
    alDistanceModel(AL_NONE); // Ranking the sounds needs their loudness, so the mixer works it out itself.
    alcSetThreadContext(NULL);
    return device;
}

sp_audio_device *sp_audio_device_open(void)
{
    return adopt(alcOpenDevice(NULL), (const ALCint[]){ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE, 0});
}

sp_audio_device *sp_audio_device_open_loopback(int rate)
{
    const ALCint attributes[][2] = {
        {ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE},
        {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
        {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
        {ALC_FREQUENCY, rate},
        {ALC_HRTF_SOFT, ALC_FALSE},
        {0, 0},
    };
    return adopt(alcLoopbackOpenDeviceSOFT(NULL), attributes[0]);
}

void sp_audio_device_close(sp_audio_device *device)
{
    if (device) {
        alcSetThreadContext(NULL);
        alcDestroyContext(device->context);
        alcCloseDevice(device->device);
        free(device);
    }
}

void sp_audio_device_use(sp_audio_device *device)
{
    alcSetThreadContext(device->context);
}

bool sp_audio_device_is_connected(sp_audio_device *device)
{
    ALCint connected = ALC_TRUE;
    alcGetIntegerv(device->device, ALC_CONNECTED, 1, &connected);
    return connected != ALC_FALSE;
}

void sp_audio_device_render(sp_audio_device *device, float *samples, size_t frames)
{
    alcRenderSamplesSOFT(device->device, samples, (ALCsizei)frames);
}
