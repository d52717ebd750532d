/// The inside of a game, for the rest of app/.
#pragma once

#include <sprawl/game.h>

#include "app/saves.h"
#include "asset/assets.h"
#include "audio/audio.h"
#include "core/library.h"
#include "game/overlay/overlay.h"
#include "project/preferences.h"
#include "render/renderer.h"
#include "script/scripts.h"

/// Whether a person plays from the start, and so wants a title screen.
typedef enum sp_attendance {
    SP_ATTENDED_IF_SEEN,
    SP_ATTENDED,
    SP_UNATTENDED,
} sp_attendance;

/// A zeroed one is unseen, and as the project says.
typedef struct sp_screen_desc {
    bool seen;
    int width, height;
    sp_vec2 recorded_size; ///< If not 0, the game takes its window to have started at this size, as a replay's did.
    sp_attendance attendance;
    sp_quality quality;
    struct sp_window **shared_window; ///< If set, it draws unseen in that one's context, and opens it if it is NULL.
    double render_scale;
    bool shows_physics;                  ///< This and the next two may be changed at any time.
    sp_overlays overlays, host_overlays; ///< Those that scripts ask for, and the editor.
} sp_screen_desc;

struct sp_game {
    sp_game_desc desc;
    sp_project *project;
    sp_preferences preferences; ///< The project's own, unless they have been loaded.
    sp_jobs *jobs;
    sp_assets *assets;
    sp_catalog catalog;
    sp_library *native_scripts;
    bool is_checking; ///< Its scripts are run only to be checked, and must leave nothing behind.

    sp_registry registry;
    sp_world
        *exterior; ///< The scene's own world, which owns the interiors. A game that is being edited has none of those.
    sp_world *world; ///< The one that the player is in.
    sp_scripts *scripts;
    struct sp_scene_change *scene_change; ///< NULL unless another scene has been asked for.
    sp_saves saves;
    sp_profiler profiler;
    sp_screen_desc screen_desc;
    struct sp_screen *screen; ///< NULL until something is drawn.
    sp_audio *audio;          ///< NULL unless it has been played in a window.
    struct sp_guest *guest;   ///< NULL unless it has been played in the editor.
    struct sp_viewer *viewer; ///< NULL unless the game only shows a model.

    sp_input held; ///< What sp_game_set_action has set.
    bool holds_pointer;
    sp_input given_input, previous_given_input; ///< What a replay records.
    sp_input input, previous_input;             ///< What the UI has left of that.
    bool has_quit;
};

sp_game *sp_game_create_with_screen(const sp_game_desc *desc, sp_screen_desc screen, sp_error *err);

/// The same in two halves. Between them the caller can say where the save slots are, before any onAdd looks at them.
/// `scene` is NULL, or a scene's values in place of its file; `name` stands for that in messages.
sp_game *sp_game_prepare(const sp_game_desc *desc, sp_screen_desc screen, const sp_value *scene, const char *name,
                         sp_error *err);
void sp_game_begin(sp_game *game);

/// The first step of creating a game: its project, with no world yet.
sp_game *sp_game_open(const sp_game_desc *desc, sp_problems *problems, sp_error *err);

/// The same for a folder that is no project: it lends its assets, and nothing else in it is read.
sp_game *sp_game_open_bare(const sp_game_desc *desc, const char *folder);

/// The second: replaces the world with a scene, or with an empty one, and runs the top level of the project's Lua.
/// Errors in that go to `script_problems`, or else to the log, and do not fail the call.
bool sp_game_load(sp_game *game, const char *scene, sp_problems *problems, sp_problems *script_problems, sp_error *err);

/// Makes the interiors that the exterior lists. `scene` stands for it in messages.
bool sp_game_load_interiors(sp_game *game, const char *scene, sp_problems *problems, sp_error *err);

/// Lets the scripts' components claim their values, in every world.
bool sp_game_claim_kept(sp_game *game, const char *scene, sp_problems *problems, sp_error *err);

/// Readies every world for play, and calls each onAdd.
void sp_game_start_worlds(sp_game *game);

/// The size of the window at the start, as far as the simulation is concerned.
sp_vec2 sp_game_first_size(const sp_game *game);

static inline bool sp_game_is_attended(const sp_game *game)
{
    sp_attendance attendance = game->screen_desc.attendance;
    return attendance == SP_ATTENDED || (attendance == SP_ATTENDED_IF_SEEN && game->screen_desc.seen);
}

/// What the screen's description asks for, or else the player.
static inline sp_quality sp_game_quality(const sp_game *game)
{
    sp_quality asked = game->screen_desc.quality;
    return asked == SP_QUALITY_AUTO ? (sp_quality)game->preferences.choices.quality : asked;
}

static inline double sp_game_render_scale(const sp_game *game)
{
    double asked = game->screen_desc.render_scale;
    return asked > 0 ? asked : game->preferences.choices.render_scale;
}

/// What the devices give, with the held actions added.
sp_input sp_game_add_held(const sp_game *game, const sp_input *devices);

/// Runs one tick with exactly this input.
void sp_game_step_with(sp_game *game, const sp_input *input);
