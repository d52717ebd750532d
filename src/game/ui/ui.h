/// The game's UI. It is simulation: what it does depends only on the world and on each tick's input.
#pragma once

#include <sprawl/ui.h>

#include "ecs/schedule.h"
#include "game/ui/elements.h"

/// Before a tick's systems: works the controls, and sends their events.
void sp_ui_respond(sp_world *world, const sp_input *input, const sp_input *previous);

/// Keeps from the game every action that has just gone down, until it is let go.
void sp_ui_take_presses(sp_world *world, const sp_input *input, const sp_input *previous);

/// After sp_ui_respond: removes from both inputs what the UI has taken.
void sp_ui_filter_input(const sp_world *world, sp_input *input, sp_input *previous);

/// A system, after all that may change an element: lays the UI out and draws it. `tick` may be NULL between ticks.
void sp_ui_update(sp_world *world, const sp_tick *tick);

/// Whether the mouse should be free to point, and not turn the camera.
bool sp_ui_wants_pointer(const sp_world *world);

/// Whether a modal panel is up, and keeps the controls from the game.
bool sp_ui_blocks_game(const sp_world *world);

/// Unless the theme is silent.
void sp_ui_play(sp_world *world, const char *sound);

typedef struct sp_ui_event {
    sp_id entity;
    char *tag;
    double value;
    bool on;
} sp_ui_event;

/// Each is an sp_ui_event. Transient entities send none.
extern const sp_type sp_ui_clicked_event;
extern const sp_type sp_ui_changed_event;
extern const sp_type sp_ui_focused_event;
extern const sp_type sp_ui_back_event;

extern const sp_function *const sp_ui_functions[];
