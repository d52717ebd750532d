/// How someone's feet sound. Every character brings one, and game/sound/ plays it.
#pragma once

#include "ecs/world.h"

typedef struct sp_step_sound {
    double step_interval, run_step_interval;
    double volume, volume_variance;
    char *audio_file;

    double progress; ///< 0..1, towards the next step.
    double fall_speed;
    int steps;
    bool follows_clips;
} sp_step_sound;

extern const sp_component sp_step_sound_component;
