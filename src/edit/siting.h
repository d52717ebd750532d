/// What the commands that put things on the map share.
#pragma once

#include "edit/command.h"

#define SP_PLACE_FIELD(object, member, name, text)                                                                     \
    SP_FIELD(object, member, name, .doc = (text), .unit = "m", SP_RANGE(-1e6, 1e6))

/// To the millimetre, so that files stay short.
sp_value sp_value_place(sp_arena *arena, sp_vec3 place);

typedef struct sp_siting {
    const char *tag;
    sp_vec3 position;
    double yaw_deg;
    sp_id parent;
    sp_value components; ///< A table, with no Transform.
} sp_siting;

/// Makes an entity, selects it, and gives it as the result's `entity`. Returns 0 on failure.
sp_id sp_edit_site(sp_edit *edit, const sp_siting *siting);

/// "Road 3": the stem, and the first number with which no entity that has the component is tagged.
const char *sp_edit_numbered_tag(sp_edit *edit, const sp_component *component, const char *stem);
