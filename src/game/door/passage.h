/// Going from one world to another, as far as the simulation decides it. app/passage.c makes the moves between ticks.
#pragma once

#include "game/door/door.h"

typedef enum sp_fade {
    SP_FADE_NONE,
    SP_FADE_OUT,
    SP_FADE_IN,
} sp_fade;

typedef struct sp_move {
    sp_id entity;
    sp_spot to;
} sp_move;

typedef SP_ARRAY(sp_move) sp_moves;

typedef struct sp_passage {
    sp_id inside;    ///< The interior that the player is in, or 0.
    sp_spot way_out; ///< Where leaving it leads.
    sp_fade fade;
    double fade_seconds, darkness;
    sp_spot to;     ///< Where the player goes once it is dark.
    sp_moves moves; ///< Those to be made after this tick, with no fade.
} sp_passage;

/// The "passage" section of a snapshot.
extern const sp_resource sp_passage_resource;

static inline const sp_passage *sp_passage_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_passage_resource);
}

/// The first character that the player controls in this world, or else the first such vehicle.
sp_entity sp_passage_player(sp_world *world);

/// Starts the player on the way, in place of any passage before. `door` is null, or lies in the world that is shown.
void sp_passage_begin(sp_world *world, sp_spot to, double seconds, sp_entity door);

/// Asks for a move with no fade. If that takes the player along, the picture follows.
bool sp_passage_send(sp_world *world, sp_entity entity, sp_spot to, sp_error *err);

/// Where an entity arrives in `to` if nothing says where.
sp_spot sp_passage_usual_spot(sp_world *world, sp_entity entity, const sp_world *to);

/// Moves a fade on by one tick.
void sp_passage_advance(sp_world *world);

/// True once for each passage, when the picture is dark: the player is to be moved now.
bool sp_passage_take_turn(sp_world *world);

/// Sends InteriorLeft and InteriorEntered, as far as they apply.
void sp_passage_announce(sp_id entity, const sp_world *from, sp_world *to);

extern const sp_type sp_interior_entered_event;
extern const sp_type sp_interior_left_event;
