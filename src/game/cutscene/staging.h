/// What playing adds to a pose: speeds, sounds and bars. Private to this folder.
#pragma once

#include "game/cutscene/cutscene.h"

/// Gives the bodies that POSITION tracks move the velocity that they have then, times `rate`, so that legs and wheels
/// keep up. A move that `jumps`, or that a STEP key has made since `before`, is drawn as one.
void sp_stage_move_bodies(sp_world *world, const sp_cutscene *cutscene, double before, double seconds, double rate,
                          bool jumps);

/// Whether a track's value has jumped between two times.
bool sp_stage_cuts(const sp_cutscene_track *track, double before, double seconds);

/// Starts the sounds of the keys after `after` and up to `seconds`, each as far in as it would be by then.
void sp_stage_start_sounds(sp_world *world, const sp_cutscene *cutscene, double after, double seconds);

/// Keeps the sounds with their targets, and clears away those that are over.
void sp_stage_tend_sounds(sp_world *world);
void sp_stage_silence(sp_world *world);

/// Draws the bars, and a hint if it `may_skip`.
void sp_stage_draw_bars(sp_world *world, double height, bool may_skip);
