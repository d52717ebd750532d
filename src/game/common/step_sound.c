#include "game/common/step_sound.h"

#include <limits.h>

static const sp_field step_sound_fields[] = {
    SP_FIELD(sp_step_sound, step_interval, "StepInterval", .unit = "s", SP_RANGE(0, 60),
             .doc = "Between steps at a walk. With 0, steps fall where its clips have Footstep events."),
    SP_FIELD(sp_step_sound, run_step_interval, "RunStepInterval", .doc = "The same at a run.", .unit = "s",
             SP_RANGE(0, 60)),
    SP_FIELD(sp_step_sound, volume, "Volume", .doc = "Of a step.", SP_RANGE(0, 1)),
    SP_FIELD(sp_step_sound, volume_variance, "VolumeVariance", .doc = "The most that a step is louder or softer by.",
             SP_RANGE(0, 1)),
    SP_FIELD_AS(SP_KIND_ASSET, sp_step_sound, audio_file, "AudioFile", .asset = SP_ASSET_SOUND,
                .doc = "Played for every step, in place of the ground's own sound."),
    SP_FIELD(sp_step_sound, progress, "Progress", .doc = "How near the next timed step is.", SP_RANGE(0, 1),
             .flags = SP_FIELD_STATE | SP_FIELD_FLEETING),
    SP_FIELD(sp_step_sound, fall_speed, "FallSpeed", .doc = "How fast it is falling, for the sound of its landing.",
             .unit = "m/s", .flags = SP_FIELD_STATE | SP_FIELD_FLEETING),
    SP_FIELD(sp_step_sound, steps, "Steps", .doc = "How many it has taken.", SP_RANGE(0, INT_MAX / 2),
             .flags = SP_FIELD_STATE | SP_FIELD_FLEETING),
    SP_FIELD(sp_step_sound, follows_clips, "FollowsClips", .doc = "True once a clip has sent a Footstep event.",
             .flags = SP_FIELD_STATE | SP_FIELD_FLEETING),
};

static const sp_step_sound step_sound_defaults = {.volume = 0.5, .volume_variance = 0.1};

const sp_component sp_step_sound_component = {
    .type = SP_TYPE(sp_step_sound, "StepSound", step_sound_fields, .defaults = &step_sound_defaults,
                    .doc = "Footsteps that suit the ground, for a character or a RigidBody."),
};
