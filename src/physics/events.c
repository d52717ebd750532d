#include "physics/events.h"

static const sp_field contact_fields[] = {
    SP_FIELD(sp_contact, first, "First", .doc = "One of the two bodies."),
    SP_FIELD(sp_contact, second, "Second", .doc = "The other. If only one can be pushed, that is First."),
    SP_FIELD(sp_contact, point, "Point", .doc = "Where they met.", .unit = "m"),
    SP_FIELD(sp_contact, normal, "Normal", .doc = "The way that First was pushed."),
    SP_FIELD(sp_contact, impulse, "Impulse", .doc = "How hard: mass times the change of speed.", .unit = "N·s"),
};

const sp_type sp_contact_event =
    SP_TYPE(sp_contact, "Contact", contact_fields, .doc = "Two bodies have begun to touch.");

static const sp_field crossing_fields[] = {
    SP_FIELD(sp_crossing, trigger, "Trigger", .doc = "The entity whose collider has IsTrigger."),
    SP_FIELD(sp_crossing, other, "Other", .doc = "The body, character or vehicle."),
};

const sp_type sp_trigger_enter_event =
    SP_TYPE(sp_crossing, "TriggerEnter", crossing_fields, .doc = "Something that can move has entered a trigger.");

const sp_type sp_trigger_exit_event =
    SP_TYPE(sp_crossing, "TriggerExit", crossing_fields, .doc = "It has left the trigger, or one of the two is gone.");

static const char *const joint_names[] = {"HINGE", "BALL", "SLIDER", "SPRING", "FIXED", NULL};

static const sp_field break_fields[] = {
    SP_FIELD(sp_joint_break, entity, "Entity", .doc = "The entity that had the joint."),
    SP_FIELD(sp_joint_break, connected_body, "ConnectedBody", .doc = "What it was joined to; none for the world."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_joint_break, kind, "Kind", .names = joint_names, .doc = "Which joint it was."),
};

const sp_type sp_joint_broken_event = SP_TYPE(sp_joint_break, "JointBroken", break_fields,
                                              .doc = "A joint has been broken, by force or by Joint.BreakJoint.");
