/// Recognising a person's bones in any rig, from their names and how they hang together.
#pragma once

#include "model/model.h"

/// Each limb's parts follow one another, and the right side's follow the left's.
typedef enum sp_role {
    SP_HIPS,
    SP_SPINE,
    SP_CHEST,
    SP_NECK,
    SP_HEAD,
    SP_LEFT_SHOULDER,
    SP_LEFT_UPPER_ARM,
    SP_LEFT_FOREARM,
    SP_LEFT_HAND,
    SP_LEFT_THIGH,
    SP_LEFT_SHIN,
    SP_LEFT_FOOT,
    SP_LEFT_TOES,
    SP_RIGHT_SHOULDER,
    SP_RIGHT_UPPER_ARM,
    SP_RIGHT_FOREARM,
    SP_RIGHT_HAND,
    SP_RIGHT_THIGH,
    SP_RIGHT_SHIN,
    SP_RIGHT_FOOT,
    SP_RIGHT_TOES,
    SP_ROLE_COUNT,
} sp_role;

enum {
    SP_TO_RIGHT_SIDE = SP_RIGHT_SHOULDER - SP_LEFT_SHOULDER,
};

typedef struct sp_humanoid {
    int frames[SP_ROLE_COUNT]; ///< SP_NO_FRAME for one that it lacks.
    bool is_whole;             ///< It has hips, a chest, a head, and both halves of all four limbs.
} sp_humanoid;

sp_humanoid sp_humanoid_of(const sp_model *model);

/// The role that a bone's name alone suggests, such as SP_RIGHT_HAND for "hand.R"; or SP_ROLE_COUNT.
sp_role sp_role_named(const char *name);

/// From hip to ankle, at rest, in metres. The humanoid must be whole.
double sp_humanoid_leg_length(const sp_humanoid *humanoid, const sp_model *model);
