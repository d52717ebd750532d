/// What the step reports.
#pragma once

#include "physics/shape.h"
#include "reflect/type.h"

typedef struct sp_contact {
    sp_id first, second;
    sp_vec3 point;
    sp_vec3 normal; ///< Out of the second, into the first.
    double impulse;
} sp_contact;

/// Two bodies have begun to touch.
extern const sp_type sp_contact_event;

typedef struct sp_crossing {
    sp_id trigger, other;
} sp_crossing;

/// Each enter is followed by one exit, even if either entity is deleted.
extern const sp_type sp_trigger_enter_event;
extern const sp_type sp_trigger_exit_event;

typedef struct sp_joint_break {
    sp_id entity, connected_body;
    sp_joint_kind kind;
} sp_joint_break;

extern const sp_type sp_joint_broken_event;
