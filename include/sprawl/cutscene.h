/// Playing the scene's cutscenes, one at a time (docs/cutscenes.md). `world` may be any of the game's worlds.
#pragma once

#include <sprawl/base.h>

typedef struct sp_world sp_world;

typedef enum sp_cutscene_ending {
    SP_CUTSCENE_PLAYED = 0,
    SP_CUTSCENE_SKIPPED = 1,
    SP_CUTSCENE_STOPPED = 2,
} sp_cutscene_ending;

/// Starts one from its beginning, and stops any other.
SP_API bool sp_cutscene_play(sp_world *world, const char *name, sp_error *err);

/// These do nothing unless one is playing. A paused one keeps the camera and the controls.
SP_API void sp_cutscene_pause(sp_world *world);
SP_API void sp_cutscene_resume(sp_world *world);

/// Poses everything as it is at that time. The events in between are not sent.
SP_API void sp_cutscene_seek(sp_world *world, double seconds);

/// Ends it, and leaves the actors where they are.
SP_API void sp_cutscene_stop(sp_world *world);

/// Ends it as if it had been watched: the actors take their last poses, and the remaining events are sent.
SP_API void sp_cutscene_skip(sp_world *world);

/// True while it is paused too.
SP_API bool sp_cutscene_is_playing(const sp_world *world);
SP_API bool sp_cutscene_is_paused(const sp_world *world);

/// NULL if none is playing. Borrowed until it ends.
SP_API const char *sp_cutscene_get_current(const sp_world *world);
SP_API double sp_cutscene_get_time(const sp_world *world);

typedef void sp_cutscene_finished_fn(sp_world *world, const char *name, sp_cutscene_ending ending, void *user);
typedef void sp_cutscene_event_fn(sp_world *world, const char *cutscene, const char *event, void *user);

/// Each replaces the last of its kind, and NULL removes that. They are called within a tick of the event.
SP_API void sp_cutscene_on_finished(sp_world *world, sp_cutscene_finished_fn *callback, void *user);
SP_API void sp_cutscene_on_event(sp_world *world, sp_cutscene_event_fn *callback, void *user);
