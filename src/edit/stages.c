#include "edit/stages.h"

#include "edit/command.h"
#include "edit/sections.h"
#include "reflect/id.h"
#include "reflect/patch.h"
#include "scene/interiors.h"
#include "scene/kept.h"
#include "scene/scene_file.h"
#include "stream/stream.h"

typedef struct sp_stage {
    sp_id interior;
    sp_game *game;
    sp_value *sections; ///< This and the next are the document's while it is on this stage.
    sp_ids selection;
    char *file;         ///< Or NULL, if the list embeds it.
    sp_value *baseline; ///< What its item or its file stands for.
} sp_stage;

static sp_stage *find_stage(const sp_document *document, sp_id interior)
{
    SP_EACH (sp_stage, stage, &document->stages) {
        if (stage->interior == interior) {
            return stage;
        }
    }
    return NULL;
}

const sp_value *sp_stages_list(const sp_document *document)
{
    static const sp_value none = {.kind = SP_VALUE_LIST};
    const sp_value *sections = document->interior ? find_stage(document, 0)->sections : document->sections;
    const sp_value *list = sp_value_find(sections, SP_INTERIORS_KEY);
    return list && list->kind == SP_VALUE_LIST ? list : &none;
}

const char *sp_stages_name_of(const sp_value *item)
{
    const sp_value *name = sp_value_find(item, "Name");
    return name && name->kind == SP_VALUE_TEXT ? name->text : "";
}

const sp_value *sp_stages_item(const sp_document *document, sp_id interior)
{
    const sp_value *list = sp_stages_list(document);
    for (uint32_t i = 0; interior && i < list->count; i++) {
        if (sp_interior_id_of(&list->items[i]) == interior) {
            return &list->items[i];
        }
    }
    return NULL;
}

const sp_value *sp_stages_item_named(const sp_document *document, const char *name)
{
    const sp_value *list = sp_stages_list(document);
    for (uint32_t i = 0; !sp_is_empty(name) && i < list->count; i++) {
        if (sp_same_name(sp_stages_name_of(&list->items[i]), name)) {
            return &list->items[i];
        }
    }
    sp_id id = 0;
    sp_value text = sp_value_text(name);
    return sp_id_read(&text, &id) ? sp_stages_item(document, id) : NULL;
}

void sp_stages_set_list(sp_document *document, const sp_value *list)
{
    sp_arena arena = {0};
    sp_value all = sp_value_without(&arena, document->sections, SP_INTERIORS_KEY);
    if (list->count > 0) {
        sp_value_append(&arena, &all, SP_INTERIORS_KEY, *list);
    }
    sp_value *fresh = sp_value_clone(&all);
    free(document->sections);
    document->sections = fresh;
    sp_arena_deinit(&arena);
}

static sp_world *world_of(const sp_document *document, sp_id interior)
{
    if (interior == document->interior) {
        return document->world;
    }
    const sp_stage *stage = find_stage(document, interior);
    return stage ? document->host.parts(stage->game).world : NULL;
}

/// Changes the document's world and tells no one, so it is for going there and back.
static void turn_to(sp_document *document, sp_id interior)
{
    if (interior == document->interior) {
        return;
    }
    find_stage(document, document->interior)->sections = document->sections;
    sp_stage *stage = find_stage(document, interior);
    document->interior = interior;
    document->game = stage->game;
    document->world = document->host.parts(stage->game).world;
    document->sections = stage->sections;
    document->is_settled = false;
    stage->sections = NULL;
}

void sp_stages_visit_others(sp_document *document, void (*visit)(sp_document *document, const void *context),
                            const void *context)
{
    sp_id from = document->interior;
    SP_EACH (const sp_stage, stage, &document->stages) {
        if (stage->interior != from) {
            turn_to(document, stage->interior);
            visit(document, context);
        }
    }
    turn_to(document, from);
}

char **sp_stages_file(sp_document *document, size_t index)
{
    return &document->stages.items[index].file;
}

/// Of the stage that the document is on.
static sp_value *take_picture(sp_document *document)
{
    sp_stream_load_all(document->world, NULL);
    sp_document_settle(document);
    sp_sections_put(document);
    sp_arena arena = {0};
    sp_value scene = sp_scene_to_value(document->world, SP_SCENE_AUTHORED, &arena);
    scene = sp_value_without(&arena, &scene, sp_stream_ledger_resource.type.name);
    sp_value *picture = sp_value_clone(&scene);
    sp_arena_deinit(&arena);
    return picture;
}

static void add_stage(sp_document *document, sp_stage stage, const sp_value *scene)
{
    sp_id from = document->interior;
    if (document->stages.count == 0) {
        sp_array_push(&document->stages, (sp_stage){.game = document->game});
    }
    sp_array_push(&document->stages, stage);
    turn_to(document, stage.interior);
    sp_document_claim_world(document);
    sp_sections_read(document, scene);
    find_stage(document, stage.interior)->baseline = take_picture(document);
    turn_to(document, from);
}

static bool open_stage(sp_document *document, sp_id interior, sp_error *err)
{
    const sp_value *item = sp_stages_item(document, interior);
    if (!item) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "the scene has no such interior");
    }
    sp_arena arena = {0};
    sp_value scene;
    sp_stage stage = {.interior = interior};
    if (sp_interior_read(item, document->project->root, &arena, &scene, &stage.file, err)) {
        sp_game_start start = {document->project_path, &scene, stage.file ? stage.file : "the interior",
                               .editing = true};
        stage.game = document->host.start(document->host.context, &start, err);
    }
    if (stage.game) {
        add_stage(document, stage, &scene);
    } else {
        free(stage.file);
    }
    sp_arena_deinit(&arena);
    return stage.game != NULL;
}

bool sp_stages_enter(sp_document *document, sp_id interior, sp_error *err)
{
    if (interior == document->interior) {
        return true;
    }
    if (!find_stage(document, interior) && !open_stage(document, interior, err)) {
        return false;
    }
    sp_ids *left = &find_stage(document, document->interior)->selection;
    sp_array_deinit(left);
    *left = document->selection;
    document->selection = (sp_ids){0};
    turn_to(document, interior);
    const sp_ids *kept = &find_stage(document, interior)->selection;
    sp_selection_replace(document, kept->items, kept->count);
    document->has_caught_up = false;
    document->browsed_serial = 0;
    sp_document_notify(document, &(sp_notice){true, true, true, true});
    return true;
}

/// What an interior now is, if that differs from its item or its file; otherwise NULL. The caller frees it.
static sp_value *find_change(sp_document *document, const sp_stage *stage)
{
    if (!stage || !stage->interior) {
        return NULL;
    }
    sp_id from = document->interior;
    turn_to(document, stage->interior);
    sp_value *now = take_picture(document);
    turn_to(document, from);
    if (sp_value_equal(now, stage->baseline)) {
        free(now);
        return NULL;
    }
    return now;
}

static sp_value item_as_it_is(sp_document *document, const sp_value *item, sp_arena *arena)
{
    sp_id id = sp_interior_id_of(item);
    sp_value *change = find_change(document, find_stage(document, id));
    if (!change) {
        return *item;
    }
    sp_value fresh = sp_interior_item(id, sp_stages_name_of(item), change, arena);
    free(change);
    return fresh;
}

/// A list that is no list stays as the file had it.
static void keep_list(sp_world *exterior, const sp_value *list, sp_arena *arena)
{
    sp_kept *kept = sp_resource_modify(exterior, &sp_kept_resource);
    const sp_value *old = sp_value_find(kept->values, SP_INTERIORS_KEY);
    if (list->count == 0 && (!old || old->kind != SP_VALUE_LIST || old->count == 0)) {
        return;
    }
    sp_value root = kept->values ? sp_value_copy(arena, kept->values) : SP_EMPTY_TABLE;
    sp_value_put(arena, &root, SP_INTERIORS_KEY, *list);
    root = list->count > 0 ? root : sp_value_without(arena, &root, SP_INTERIORS_KEY);
    free(kept->values);
    kept->values = sp_value_clone(&root);
}

sp_world *sp_stages_gather(sp_document *document)
{
    sp_id from = document->interior;
    turn_to(document, 0);
    sp_arena arena = {0};
    const sp_value *authored = sp_stages_list(document);
    sp_value list = SP_EMPTY_LIST;
    for (uint32_t i = 0; i < authored->count; i++) {
        sp_value_append(&arena, &list, NULL, item_as_it_is(document, &authored->items[i], &arena));
    }
    sp_world *exterior = document->world;
    keep_list(exterior, &list, &arena);
    sp_arena_deinit(&arena);
    sp_document_settle(document);
    sp_sections_put(document);
    turn_to(document, from);
    return exterior;
}

bool sp_stages_write(sp_document *document, sp_error *err)
{
    SP_EACH (sp_stage, stage, &document->stages) {
        sp_value *change =
            stage->file && sp_stages_item(document, stage->interior) ? find_change(document, stage) : NULL;
        if (!change) {
            continue;
        }
        if (!sp_stream_save(world_of(document, stage->interior), stage->file, err)) {
            free(change);
            return false;
        }
        free(stage->baseline);
        stage->baseline = change;
    }
    return true;
}

void sp_stages_close(sp_document *document)
{
    turn_to(document, 0);
    SP_EACH (sp_stage, stage, &document->stages) {
        if (stage->interior) {
            document->host.stop(stage->game);
        }
        sp_array_deinit(&stage->selection);
        free(stage->sections);
        free(stage->file);
        free(stage->baseline);
    }
    sp_array_deinit(&document->stages);
}
