/// What people can hear. A noise plays no sound by itself.
#pragma once

#include "reflect/type.h"

typedef enum sp_noise_kind {
    SP_NOISE_ORDINARY, ///< Worth a look.
    SP_NOISE_ALARMING, ///< Frightens those who hear it.
    SP_NOISE_GUNSHOT,  ///< Frightens them from much further off.
} sp_noise_kind;

typedef struct sp_noise {
    sp_id source; ///< May be 0.
    sp_vec3 position;
    double radius; ///< How far it carries; each listener has a range of its own too.
    sp_noise_kind kind;
} sp_noise;

extern const sp_type sp_noise_event;
