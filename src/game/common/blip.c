#include "game/common/blip.h"

const char *const sp_blip_kind_names[] = {"PLAYER", "ENEMY", "FRIENDLY",   "MISSION",  "VEHICLE",
                                          "PICKUP", "SHOP",  "SAVE_POINT", "WAYPOINT", NULL};

static const sp_field blip_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_blip, kind, "Type", .names = sp_blip_kind_names, .doc = "Which sign it has."),
    SP_FIELD(sp_blip, is_visible, "Visible", .doc = "If false, it has no mark at all."),
    SP_FIELD(sp_blip, color, "Color", .doc = "In place of its type's own, unless the alpha is 0."),
    SP_FIELD(sp_blip, label, "Label", .flags = SP_FIELD_MENDS, .doc = "Its name on the full map."),
};

static const sp_blip blip_defaults = {.kind = SP_BLIP_MISSION, .is_visible = true};

const sp_component sp_blip_component = {
    .type = SP_TYPE(sp_blip, "Blip", blip_fields, .defaults = &blip_defaults,
                    .doc = "Marks the entity on the radar and the map."),
};
