/// Words for the player. Features post them, and the HUD shows them.
#pragma once

#include "ecs/schedule.h"

typedef enum sp_notice_kind {
    SP_NOTICE_MESSAGE,   ///< A hint or a remark, in a corner.
    SP_NOTICE_TITLE,     ///< Large, in the middle: "Mission passed".
    SP_NOTICE_SUBTITLE,  ///< What is being said; it shows in cutscenes too.
    SP_NOTICE_OBJECTIVE, ///< What to do next.
    SP_NOTICE_PROMPT,    ///< What Interact would do here.
    SP_NOTICE_TIMER,     ///< A countdown or a tally, already in words.
    SP_NOTICE_KIND_COUNT,
} sp_notice_kind;

/// Ends in NULL.
extern const char *const sp_notice_kind_names[];

/// Replaces the last of its kind, in all of the game's worlds. `text` is copied, and NULL or "" clears it.
/// It shows for `seconds` of play, which may be infinite; with 0, for this tick only.
void sp_notice_post(sp_world *world, sp_notice_kind kind, const char *text, double seconds);

/// "" if there is none. It is borrowed until the next of its kind.
const char *sp_notice_text(const sp_world *world, sp_notice_kind kind);

/// For how long it has shown, and for how much longer it will; in seconds.
double sp_notice_age(const sp_world *world, sp_notice_kind kind);
double sp_notice_time_left(const sp_world *world, sp_notice_kind kind);

/// Clears them all, for a new scene.
void sp_notices_forget(sp_world *world);

/// The control that answers a prompt. It follows the player's settings, and so may only be drawn, and never stored.
void sp_notice_name_key(sp_world *world, const char *name);
const char *sp_notice_key(const sp_world *world);
