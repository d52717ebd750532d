// The readers of a project's own files. Each goes on to use what it has read, as a game would.
#include "support/readers.h"

#include "app/export/record.h"
#include "app/features.h"
#include "app/replay/journal.h"
#include "asset/cache.h"
#include "asset/import_settings.h"
#include "city/city.h"
#include "core/encoding.h"
#include "core/log.h"
#include "core/path.h"
#include "formats/models/cooked.h"
#include "formats/osm/osm.h"
#include "formats/storming/storming.h"
#include "game/vehicle/handling.h"
#include "model/check.h"
#include "project/storming_project.h"
#include "reflect/json_scan.h"
#include "reflect/patch.h"
#include "render/shader_files.h"
#include "scene/merging.h"
#include "scene/scene_cache.h"
#include "scene/scene_file.h"
#include "support/scratch_project.h"

#include <string.h>

static const sp_registry *registry(void)
{
    static sp_registry all;
    if (all.components.count == 0) {
        sp_features_register(&all);
    }
    return &all;
}

static void write_beside(const char *name, const char *text)
{
    char *path = sp_path_join(test_scratch_root(), name);
    sp_file_write_unsynced(path, text, strlen(text));
    free(path);
}

static bool play(const char *scene, sp_error *err)
{
    sp_game *game = test_scratch_start(scene, err);
    if (game) {
        test_scratch_play(game);
    }
    sp_game_destroy(game);
    return game != NULL;
}

static bool play_with(const char *entity, sp_error *err)
{
    char *scene = sp_format("{\"entities\": [%s]}", entity);
    write_beside("scenes/main.json", scene);
    free(scene);
    return play(NULL, err);
}

static bool parse(const uint8_t *bytes, size_t size, sp_arena *arena, sp_value *root, sp_error *err)
{
    sp_text text = {0};
    sp_text_append_bytes(&text, size > 0 ? (const char *)bytes : "", size);
    bool ok = sp_text_to_utf8(&text, err) && sp_json_parse(text.chars, text.length, arena, root, err);
    sp_text_deinit(&text);
    return ok;
}

static bool read_json(const uint8_t *bytes, size_t size, sp_error *err)
{
    sp_arena arena = {0};
    sp_text text = {0};
    sp_value quick;
    sp_value careful;
    sp_text_append_bytes(&text, size > 0 ? (const char *)bytes : "", size);
    if (sp_json_scan(text.chars, size, &arena, &quick)) {
        test_require(sp_json_parse_carefully(text.chars, size, &arena, &careful, NULL), "jansson takes what we take");
        sp_text_clear(&text);
        sp_json_append_file(&text, &quick);
        test_require(sp_json_parse(text.chars, text.length, &arena, &quick, NULL), "what is written reads again");
    }
    bool ok = parse(bytes, size, &arena, &quick, err);
    sp_text_deinit(&text);
    sp_arena_deinit(&arena);
    return ok;
}

static void require_rewriting(const sp_world *world)
{
    sp_arena arena = {0};
    sp_error err = {0};
    sp_value written = sp_scene_to_value(world, SP_SCENE_AUTHORED, &arena);
    sp_world *again = sp_scene_from_value_in(registry(), &written, "rewritten", test_scratch_root(), NULL, &err);
    test_require(again != NULL, err.message);
    sp_storming_scene_write(&written, &arena);
    sp_world_destroy(again);
    sp_arena_deinit(&arena);
}

static bool load_scene(const char *path, sp_error *err)
{
    sp_problems problems = {0};
    sp_world *world = sp_scene_load_in(registry(), path, test_scratch_root(), &problems, err);
    if (world) {
        require_rewriting(world);
    }
    sp_world_destroy(world);
    sp_problems_deinit(&problems);
    return world != NULL;
}

static bool read_scene(const uint8_t *bytes, size_t size, sp_error *err)
{
    return load_scene(test_scratch_put("scenes/other.json", bytes, size), err);
}

static bool read_and_play_scene(const uint8_t *bytes, size_t size, sp_error *err)
{
    test_scratch_put("scenes/other.json", bytes, size);
    return play("scenes/other.json", err);
}

static bool read_cell(const uint8_t *bytes, size_t size, sp_error *err)
{
    test_scratch_put("scenes/main.cells/0_0.json", bytes, size);
    return play_with("{\"tag\": \"Player\", \"Camera\": {}}", err);
}

static bool read_prefab(const uint8_t *bytes, size_t size, sp_error *err)
{
    test_scratch_put("assets/prefabs/other.json", bytes, size);
    write_beside("scenes/other.json", "{\"entities\": [{\"Prefab\": {\"FilePath\": \"assets/prefabs/other.json\", "
                                      "\"Overrides\": {\"Bulb\": {\"PointLight\": {\"Intensity\": 5}}}}}]}");
    char *path = sp_path_join(test_scratch_root(), "scenes/other.json");
    bool ok = load_scene(path, err);
    free(path);
    return ok;
}

/// The bytes are one side of a merge, then the other, and then its base.
static bool read_merge(const uint8_t *bytes, size_t size, sp_error *err)
{
    sp_arena arena = {0};
    sp_problems conflicts = {0};
    sp_value given;
    sp_value known;
    bool ok = parse(bytes, size, &arena, &given, err) &&
              sp_json_load(TEST_SOURCE_DIR "/tests/releases/0.1/project/scenes/main.json", &arena, &known, err);
    if (ok) {
        sp_scene_merge(&arena, &known, &given, &SP_EMPTY_TABLE, &conflicts);
        sp_scene_merge(&arena, &SP_EMPTY_TABLE, &known, &given, &conflicts);
        sp_scene_merge(&arena, &given, &known, &given, &conflicts);
    }
    sp_problems_deinit(&conflicts);
    sp_arena_deinit(&arena);
    return ok;
}

static bool open_project(sp_error *err)
{
    sp_problems problems = {0};
    sp_project *project = sp_project_open(test_scratch_root(), &problems, err);
    if (project) {
        free(sp_project_title(project));
        free(sp_preferences_path(project));
        sp_config_define_loggers(&project->config);
        sp_log_info("FUZZ", "a line through the project's logger");
        sp_log_reset();
    }
    sp_project_close(project);
    sp_problems_deinit(&problems);
    return project != NULL;
}

static bool read_project(const uint8_t *bytes, size_t size, sp_error *err)
{
    test_scratch_put("project.json", bytes, size);
    return open_project(err);
}

static bool read_config(const uint8_t *bytes, size_t size, sp_error *err)
{
    test_scratch_put("config/config.json", bytes, size);
    return open_project(err);
}

static bool read_preferences(const uint8_t *bytes, size_t size, sp_error *err)
{
    sp_project *project = sp_project_open(NULL, NULL, NULL);
    sp_preferences preferences;
    sp_preferences_init(&preferences, project);
    sp_preferences_load(&preferences, test_scratch_put("settings.json", bytes, size));
    bool ok = !preferences.is_damaged || sp_fail(err, SP_ERR_SYNTAX, "the settings are damaged");
    preferences.choices.inverts_look = !preferences.choices.inverts_look;
    sp_preferences_save(&preferences);
    sp_preferences_deinit(&preferences);
    sp_project_close(project);
    return ok;
}

/// The slot is written with the CRC that its contents need.
static bool read_save(const uint8_t *bytes, size_t size, sp_error *err)
{
    sp_arena arena = {0};
    sp_value save;
    test_scratch_put("saves/slot_2.json", bytes, size);
    char *folder = sp_path_join(test_scratch_root(), "saves");
    sp_slot_read(folder, 2, SP_LATEST_COPY, &arena, &save, NULL);
    bool ok = parse(bytes, size, &arena, &save, err) && sp_slot_write(folder, 1, &save, err);
    sp_game *game = ok ? test_scratch_start(NULL, err) : NULL;
    ok = game && sp_save_load(game, 1, err);
    if (ok) {
        sp_save_summary summary;
        sp_saves_describe(game, 1, SP_LATEST_COPY, &summary);
        sp_object_deinit(&sp_save_summary_type, &summary);
        test_scratch_play(game);
    }
    sp_game_destroy(game);
    free(folder);
    sp_arena_deinit(&arena);
    return ok;
}

static void follow(sp_replay *replay, sp_game *game)
{
    sp_saves_rehearse(game);
    sp_journal_restore_slots(replay, game, NULL);
    sp_replay_check(replay, game, NULL);
    for (int tick = 0; tick < sp_replay_ticks(replay) && tick < 10; tick++) {
        sp_input input = sp_replay_next_input(replay, game);
        sp_game_step_with(game, &input);
        sp_replay_check(replay, game, NULL);
    }
}

static bool read_replay(const uint8_t *bytes, size_t size, sp_error *err)
{
    sp_replay *replay = sp_replay_load(test_scratch_put("run.replay", bytes, size), err);
    if (replay) {
        write_beside("scenes/other.json", "{\"entities\": [{\"tag\": \"Player\", \"ThirdPersonController\": {}}]}");
        sp_game *game = test_scratch_start("scenes/other.json", NULL);
        follow(replay, game);
        sp_game_destroy(game);
    }
    sp_replay_destroy(replay);
    return replay != NULL;
}

/// The entry is stored with the seal that its bytes need.
static bool read_cached_scene(const uint8_t *bytes, size_t size, sp_error *err)
{
    sp_scene_source source = {registry(), "cached.json", TEST_SOURCE_DIR "/tests/releases/0.1/project", {1, 1}};
    sp_problems problems = {0};
    sp_cache_put(source.key, bytes, size);
    sp_world *world = sp_scene_cache_get(&source, &problems);
    sp_world_destroy(world);
    sp_problems_deinit(&problems);
    return world || sp_fail(err, SP_ERR_SYNTAX, "it is a miss");
}

static bool read_cached_model(const uint8_t *bytes, size_t size, sp_error *err)
{
    sp_text given = {0};
    sp_text_append_bytes(&given, size > 0 ? (const char *)bytes : "", size);
    sp_model model = {0};
    bool ok = sp_model_uncook(&given, &model, err);
    if (ok) {
        sp_model_measure(&model);
        sp_model_check_measures(&model, NULL);
        sp_model_deinit(&model);
    }
    sp_model_source source = {0};
    sp_text cooked = {0};
    sp_import_reply_read(&given, &source, &(sp_error){0}, &cooked);
    sp_model_source_forget_files(&source);
    sp_text_deinit(&cooked);
    sp_text_deinit(&given);
    return ok;
}

static void read_tags(sp_osm_tags tags)
{
    for (size_t i = 0; i < tags.count; i++) {
        const char *key = tags.items[i].key;
        double sum = sp_osm_number(tags, key, 1) + sp_osm_metres(tags, key, 1) + sp_osm_metres_a_second(tags, key, 1);
        test_require(sum > 0 && isfinite(sum), "a tag gives a number above 0");
    }
}

static bool read_osm(const uint8_t *bytes, size_t size, sp_error *err)
{
    sp_osm_map map;
    if (!sp_osm_load(test_scratch_put("map.osm", bytes, size), &map, err)) {
        return false;
    }
    SP_EACH (const sp_osm_group, way, &map.ways) {
        read_tags(way->tags);
    }
    sp_osm_deinit(&map);
    return true;
}

static bool read_osm_as_town(const uint8_t *bytes, size_t size, sp_error *err)
{
    sp_city_desc desc = {.seed = 1, .size = SP_SMALLEST_CITY, .osm_file = test_scratch_put("map.osm", bytes, size)};
    sp_world *world = sp_world_create(registry());
    bool ok = sp_city_build(world, &desc, test_scratch_root(), err);
    if (ok) {
        require_rewriting(world);
    }
    sp_world_destroy(world);
    return ok;
}

static bool read_storming_scene(const uint8_t *bytes, size_t size, sp_error *err)
{
    return load_scene(test_scratch_put("scenes/other" SP_STORMING_SCENE, bytes, size), err);
}

static bool read_storming_project(const uint8_t *bytes, size_t size, sp_error *err)
{
    const char *path = test_scratch_put("game" SP_STORMING_PROJECT, bytes, size);
    char *manifest = sp_path_join(test_scratch_root(), "project.json");
    sp_file_remove_tree(manifest);
    bool ok = open_project(err);
    sp_storming_project_convert(path, manifest, NULL);
    free(manifest);
    return ok;
}

static bool read_handling(const uint8_t *bytes, size_t size, sp_error *err)
{
    test_scratch_put("assets/handling.json", bytes, size);
    return sp_handling_check(test_scratch_root(), "assets/handling.json", err) &&
           play_with("{\"Vehicle\": {\"Handling\": \"assets/handling.json\"}}", err);
}

static bool read_import_settings(const uint8_t *bytes, size_t size, sp_error *err)
{
    sp_import_settings settings;
    bool ok = sp_import_settings_load(test_scratch_put("a.glb" SP_IMPORT_SETTINGS_ENDING, bytes, size), &settings, err);
    sp_import_settings_deinit(&settings);
    return ok;
}

static bool read_export_record(const uint8_t *bytes, size_t size, sp_error *err)
{
    sp_export_record record;
    test_scratch_put(SP_EXPORT_RECORD, bytes, size);
    bool ok = sp_export_record_load(test_scratch_root(), &record, err);
    sp_export_record_deinit(&record);
    return ok;
}

static bool read_shader(const uint8_t *bytes, size_t size, sp_error *err)
{
    sp_shader_files files = {0};
    sp_shader_source source = {0};
    test_scratch_put("shaders/own.frag", bytes, size);
    sp_shader_files_read(&files, test_scratch_root(), NULL);
    bool ok = sp_shader_source_init(&source, &files, "own.frag", "#version 450\n", err);
    if (ok) {
        sp_shader_source_locate(&source, &(sp_error){.message = "0:7(1): error: as a compiler would say it"});
    }
    sp_shader_source_deinit(&source);
    sp_shader_files_deinit(&files);
    return ok;
}

static bool read_lua(const uint8_t *bytes, size_t size, sp_error *err)
{
    test_scratch_put("assets/lua_pipeline/components/Spinner.lua", bytes, size);
    return play_with("{\"Spinner\": {}}", err);
}

// clang-format off
const test_reader test_project_readers[] = {
    {"json", read_json},
    {"scene", read_scene},
    {"play", read_and_play_scene},
    {"cell", read_cell},
    {"prefab", read_prefab},
    {"merge", read_merge},
    {"project", read_project},
    {"config", read_config},
    {"preferences", read_preferences},
    {"save", read_save},
    {"replay", read_replay},
    {"cached_scene", read_cached_scene},
    {"cached_model", read_cached_model},
    {"protocol", test_read_protocol},
    {"osm", read_osm},
    {"town", read_osm_as_town},
    {"storm_scene", read_storming_scene},
    {"storm", read_storming_project},
    {"handling", read_handling},
    {"import", read_import_settings},
    {"export", read_export_record},
    {"shader", read_shader},
    {"lua", read_lua},
    {0},
};
// clang-format on
