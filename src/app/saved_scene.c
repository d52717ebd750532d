#include "app/saved_scene.h"

#include "app/game.h"
#include "app/scene_change.h"
#include "game/save/landmarks.h"
#include "stream/cell_file.h"

#define LEAST_LIKENESS 0.5

static double likeness_of(const sp_game *game, const sp_value *landmarks, const char *path)
{
    bool is_cell = sp_cell_path_read(path, &(sp_square){0});
    sp_world *shipped = is_cell ? NULL : sp_game_read_shipped(game, path, &(sp_error){0});
    if (!shipped) {
        return 0;
    }
    double likeness = sp_landmarks_likeness(landmarks, shipped);
    sp_world_destroy(shipped);
    return likeness;
}

const char *sp_saved_scene_find(const sp_game *game, const sp_value *save, sp_arena *arena)
{
    const sp_value *landmarks = sp_value_find(save, "landmarks");
    if (!landmarks) {
        return NULL;
    }
    sp_names files = {0};
    sp_folder_find(game->project->root, "", ".json", &files);
    const char *best = NULL;
    double most = LEAST_LIKENESS;
    SP_EACH (char *const, path, &files) {
        double likeness = likeness_of(game, landmarks, *path);
        if (likeness >= most) {
            best = likeness > most ? sp_arena_strdup(arena, *path) : NULL;
            most = likeness;
        }
    }
    sp_names_deinit(&files);
    return best;
}
