/// An input map as a player sees it: a row for each thing to do, with places for two keys and a pad's button.
#pragma once

#include "platform/input_map.h"

/// One way of an action. Only axes have a negative one.
typedef struct sp_deed {
    sp_action action;
    double sign;
} sp_deed;

/// Mouse buttons count as keys, and triggers as a pad's buttons. Sticks have no place, and stay as they are.
typedef enum sp_binding_place {
    SP_PLACE_KEY,
    SP_PLACE_OTHER_KEY,
    SP_PLACE_PAD,
    SP_PLACE_COUNT,
} sp_binding_place;

typedef SP_ARRAY(sp_deed) sp_deeds;

/// Appends each way of the action that has a control.
void sp_deeds_add(sp_deeds *deeds, const sp_input_map *map, sp_action action);

/// Appends those of every action but the menus', in an order for players.
void sp_deeds_add_all(sp_deeds *deeds, const sp_input_map *map);

/// "Move left". The caller frees it.
char *sp_deed_title(const sp_input_map *map, sp_deed deed);

/// NULL if the place is empty. Borrowed until the map changes.
const sp_binding *sp_deed_control(const sp_input_map *map, sp_deed deed, sp_binding_place place);

/// The stick that does it too; or NULL.
const sp_binding *sp_deed_stick(const sp_input_map *map, sp_deed deed);

/// Puts a control in a place, or with NULL empties it. False if the control is of the wrong device for the place.
bool sp_deed_rebind(sp_input_map *map, sp_deed deed, sp_binding_place place, const sp_binding *control);

/// Another of `deeds` that the same control does at the same time; or NULL. Two that share a control in `usual` are
/// meant to, and walking and driving never happen at once.
const sp_deed *sp_deed_conflict(const sp_input_map *map, const sp_input_map *usual, const sp_deeds *deeds, sp_deed deed,
                                sp_binding_place place);

/// A control in words for players: "Left click", "D-pad up". The caller frees it.
char *sp_binding_title(const sp_binding *binding);
