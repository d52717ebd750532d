#include "game/common/noise.h"

#include "scene/transform.h"

static const char *const kind_names[] = {"ORDINARY", "ALARMING", "GUNSHOT", NULL};

static const sp_field noise_fields[] = {
    SP_FIELD(sp_noise, source, "Source", .doc = "Who made it, if anyone."),
    SP_FIELD(sp_noise, position, "Position", .doc = "Where.", .unit = "m", SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT)),
    SP_FIELD(sp_noise, radius, "Radius", .doc = "How far it carries.", .unit = "m", SP_RANGE(0, 1e5)),
    SP_FIELD_AS(SP_KIND_ENUM, sp_noise, kind, "Kind", .names = kind_names,
                .doc = "NPCs go to look at an ORDINARY one, and flee from the others."),
};

static const sp_noise noise_defaults = {.radius = 100};

const sp_type sp_noise_event = SP_TYPE(sp_noise, "Noise", noise_fields, .defaults = &noise_defaults,
                                       .doc = "Something that NPCs can hear. It plays no sound.");
