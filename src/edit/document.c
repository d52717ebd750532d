#include "edit/document.h"

#include "core/file.h"
#include "core/path.h"
#include "core/system.h"
#include "edit/command.h"
#include "edit/history.h"
#include "edit/scene_files.h"
#include "edit/sections.h"
#include "edit/stages.h"
#include "stream/stream.h"

static const sp_resource document_resource = {.type = {.size = sizeof(sp_document *)}};

sp_document *sp_document_of(const sp_world *world)
{
    sp_document *const *document = sp_resource_get(world, &document_resource);
    return document ? *document : NULL;
}

void sp_document_claim_world(sp_document *document)
{
    *(sp_document **)sp_resource_modify(document->world, &document_resource) = document;
}

static void stop_games(sp_document *document)
{
    sp_stages_close(document);
    document->host.stop(document->play);
    document->host.stop(document->game);
    document->play = document->game = NULL;
    document->is_paused = false;
}

static void replace_text(char **text, const char *fresh)
{
    char *copy = fresh ? sp_strdup(fresh) : NULL;
    free(*text);
    *text = copy;
}

static bool load_in(sp_document *document, const char *project, const sp_value *scene, const char *path, sp_error *err)
{
    sp_game_start start = {project, scene, path ? path : "the scene", .editing = true};
    sp_game *game = document->host.start(document->host.context, &start, err);
    if (!game) {
        return false;
    }
    sp_game_parts parts = document->host.parts(game);
    replace_text(&document->project_path, project);
    replace_text(&document->path, path);
    sp_history_clear(document);
    stop_games(document);
    document->game = game;
    document->world = parts.world;
    document->project = parts.project;
    sp_document_claim_world(document);
    document->has_caught_up = document->cells_are_stale = document->is_unfolding = false;
    document->browsed_serial = 0;
    sp_sections_read(document, scene);
    sp_selection_replace(document, NULL, 0);
    sp_document_notify(document, &(sp_notice){true, true, true, true, true});
    return true;
}

bool sp_document_load(sp_document *document, const sp_value *scene, const char *path, sp_error *err)
{
    bool is_foreign = path && (!document->project_path || !sp_file_is_inside(path, document->project->root));
    return load_in(document, is_foreign ? path : document->project_path, scene, path, err);
}

static bool load_first_scene(sp_document *document, const char *path, sp_error *err)
{
    sp_project *project = sp_project_open(path, NULL, err);
    sp_arena arena = {0};
    sp_value scene = sp_empty_scene(&arena);
    bool ok = project && (!path || sp_scene_file_read(project->scene_path, &arena, &scene, err)) &&
              load_in(document, path, &scene, project->scene_path, err);
    sp_arena_deinit(&arena);
    sp_project_close(project);
    return ok;
}

sp_document *sp_document_open(const sp_edit_host *host, const char *path, sp_error *err)
{
    sp_document *document = sp_new(sp_document);
    document->host = *host;
    document->ids = sp_random_stream(sp_system_entropy(), "ids");
    document->outlook = (sp_outlook){1280, 720};
    sp_document_add_own_commands(document);
    if (!load_first_scene(document, path, err)) {
        sp_document_close(document);
        return NULL;
    }
    return document;
}

void sp_document_close(sp_document *document)
{
    if (!document) {
        return;
    }
    sp_history_clear(document);
    stop_games(document);
    sp_array_deinit(&document->steps);
    sp_array_deinit(&document->selection);
    sp_array_deinit(&document->commands);
    sp_array_deinit(&document->listeners);
    sp_map_deinit(&document->selected);
    free(document->sections);
    free(document->path);
    free(document->project_path);
    free(document);
}

sp_value sp_document_to_value(sp_document *document, sp_arena *arena)
{
    return sp_stream_to_value(sp_stages_gather(document), arena);
}

bool sp_document_write(sp_document *document, const char *path, sp_error *err)
{
    char *folder = sp_path_parent(path);
    bool ok = sp_folder_create(folder, err) && sp_stages_write(document, err) &&
              sp_stream_save(sp_stages_gather(document), path, err);
    free(folder);
    document->has_caught_up = false; // New cells may call for others to be loaded.
    document->browsed_serial = 0;
    document->tree_revision++;
    return ok;
}

void sp_document_settle(sp_document *document)
{
    if (!document->is_settled) {
        (document->is_unfolding ? document->host.browse : document->host.settle)(document->game);
        document->is_settled = true;
    }
}

bool sp_document_tick(sp_document *document)
{
    if (!sp_scripts_run_in_editor(document->host.parts(document->game).scripts)) {
        return false;
    }
    sp_document_settle(document);
    size_t entity_count = sp_world_entity_count(document->world);
    document->is_in_script = true;
    document->host.step(document->game, &(sp_input){0});
    document->is_in_script = false;
    document->tree_revision += entity_count != sp_world_entity_count(document->world);
    return true;
}

bool sp_document_reload(sp_document *document)
{
    document->is_in_script = true;
    bool changed = document->host.reload(document->game);
    document->is_in_script = false;
    if (changed) {
        document->is_settled = false;
        document->revision++;
    }
    return (document->play && document->host.reload(document->play)) || changed;
}

sp_game_parts sp_document_shown(sp_document *document)
{
    sp_document_settle(document);
    return document->host.parts(document->play ? document->play : document->game);
}

void sp_document_listen(sp_document *document, sp_document_listener listener)
{
    sp_array_push(&document->listeners, listener);
}

void sp_document_stop_listening(sp_document *document, const void *context)
{
    for (size_t i = document->listeners.count; i-- > 0;) {
        if (document->listeners.items[i].context == context) {
            sp_array_erase(&document->listeners, i, 1);
        }
    }
}

void sp_document_notify(sp_document *document, const sp_notice *notice)
{
    bool scene_changed = notice->tree_changed || notice->sections_changed || notice->entity_count > 0;
    document->is_settled = document->is_settled && !scene_changed;
    document->revision += scene_changed;
    document->tree_revision += notice->tree_changed;
    document->selection_revision += notice->selection_changed;
    document->world_revision += notice->is_new_world;
    SP_EACH (const sp_document_listener, listener, &document->listeners) {
        listener->hear(listener->context, notice);
    }
}

sp_entity sp_document_active(const sp_document *document)
{
    const sp_ids *selection = &document->selection;
    return selection->count > 0 ? sp_node_find(document->world, selection->items[selection->count - 1]) : SP_NO_ENTITY;
}
