#include "support/scratch_project.h"

#include "core/path.h"
#include "ecs/query.h"
#include "reflect/json.h"
#include "scene/scene_file.h"
#include "terrain/terrain.h"

#include <stdio.h>
#include <string.h>

#define ORIGINAL TEST_SOURCE_DIR "/tests/releases/0.1/project"

enum {
    TICKS = 4,
    LARGEST_TERRAIN = 257,
};

static char *root, *last_path;

static void remove_root(void)
{
    sp_file_remove_tree(root);
}

const char *test_scratch_root(void)
{
    if (!root) {
        root = sp_folder_create_temporary(NULL);
        test_require(root != NULL, "there is a temporary folder");
        atexit(remove_root);
    }
    return root;
}

static void write_file(const char *name, const void *bytes, size_t size)
{
    free(last_path);
    last_path = sp_path_join(test_scratch_root(), name);
    char *folder = sp_path_parent(last_path);
    test_require(sp_folder_create(folder, NULL) && sp_file_write_unsynced(last_path, size > 0 ? bytes : "", size),
                 "the copy can be written");
    free(folder);
}

static void empty_root(void)
{
    sp_names names = {0};
    sp_folder_list(test_scratch_root(), &names, NULL);
    SP_EACH (char *, name, &names) {
        char *path = sp_path_join(root, *name);
        sp_file_remove_tree(path);
        free(path);
    }
    sp_names_deinit(&names);
}

static void copy_original(const char *name)
{
    char *path = sp_path_join(ORIGINAL, name);
    sp_text bytes = {0};
    test_require(sp_file_read(path, SP_JSON_MAX_SIZE, &bytes, NULL), "the original can be read");
    write_file(name, bytes.chars, bytes.length);
    sp_text_deinit(&bytes);
    free(path);
}

const char *test_scratch_put(const char *name, const void *bytes, size_t size)
{
    static const char *const originals[] = {
        "project.json",        "scenes/main.json",         "scenes/main.cells/0_0.json",
        "missions/errand.lua", "assets/prefabs/post.json", "assets/lua_pipeline/components/Spinner.lua",
    };
    empty_root();
    for (size_t i = 0; i < SP_COUNT(originals); i++) {
        copy_original(originals[i]);
    }
    write_file(name, bytes, size);
    return last_path;
}

/// A terrain that is within its limits can still take minutes under the sanitizers.
static bool is_quick(const sp_game *game, sp_error *err)
{
    for (sp_query q = SP_QUERY(game->exterior, &sp_terrain_component); sp_query_next(&q);) {
        if (((const sp_terrain *)q.items[0])->size > LARGEST_TERRAIN) {
            return sp_fail(err, SP_ERR_LIMIT, "the terrain is too large to play here");
        }
    }
    return true;
}

sp_game *test_scratch_start(const char *scene, sp_error *err)
{
    char *path = scene ? sp_path_join(root, scene) : sp_strdup(root);
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = path;
    desc.threads = 1;
    sp_game *game = sp_game_prepare(&desc, (sp_screen_desc){0}, NULL, NULL, err);
    free(path);
    if (!game || !is_quick(game, err)) {
        sp_game_destroy(game);
        return NULL;
    }
    sp_game_begin(game);
    return game;
}

void test_scratch_play(sp_game *game)
{
    sp_game_set_action(game, "MoveY", 1, NULL);
    for (int tick = 0; tick < TICKS; tick++) {
        sp_game_step(game);
    }
    sp_arena arena = {0};
    sp_text text = {0};
    sp_error err = {0};
    sp_value state = sp_scene_to_value(game->exterior, SP_SCENE_SNAPSHOT, &arena);
    sp_json_append_line(&text, &state);
    sp_world *again = sp_json_parse(text.chars, text.length, &arena, &state, &err)
                          ? sp_scene_from_value_in(&game->registry, &state, "the dump", root, NULL, &err)
                          : NULL;
    test_require(again != NULL, err.message);
    sp_world_destroy(again);
    sp_text_deinit(&text);
    sp_arena_deinit(&arena);
}

void test_require(bool holds, const char *promise)
{
    if (!holds) {
        fprintf(stderr, "BROKEN: %s\n", promise);
        abort();
    }
}
