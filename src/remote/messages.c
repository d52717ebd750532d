// What is sent to the client.
#include "remote/session.h"

#include "reflect/json.h"

enum {
    LARGEST_PROMPT_TREE = 1000, ///< Entities; a larger one is sent once for a burst of commands, and not for each.
};

sp_value sp_message(sp_session *session, const char *type)
{
    sp_value message = SP_EMPTY_TABLE;
    sp_session_put(session, &message, "type", sp_value_text(type));
    return message;
}

/// Takes out the spaces that our writer puts between values.
static void compact(sp_text *json)
{
    size_t kept = 0;
    bool is_in_text = false;
    bool is_escaped = false;
    for (size_t i = 0; i < json->length; i++) {
        char letter = json->chars[i];
        is_in_text = letter == '"' && !is_escaped ? !is_in_text : is_in_text;
        is_escaped = letter == '\\' && !is_escaped;
        if (is_in_text || letter != ' ') {
            json->chars[kept++] = letter;
        }
    }
    json->length = kept;
}

void sp_send(sp_session *session, const sp_value *message)
{
    sp_text line = {0};
    sp_text_append(&line, "[TELEMETRY]");
    sp_json_append_line(&line, message);
    compact(&line);
    sp_text_append(&line, "\n");
    sp_outbox_send(session->out, line.chars, line.length);
    sp_text_deinit(&line);
}

static void gather_ids(sp_session *session, const sp_value *value, sp_map *seen, sp_value *ids)
{
    if (sp_value_is_entity(value) && !sp_map_find(seen, value->redirected_id)) {
        sp_map_put(seen, value->redirected_id, 1);
        sp_session_put(session, ids, value->text, sp_value_int(sp_small_id_of(&session->ids, value->redirected_id)));
    }
    for (uint32_t i = 0; sp_value_has_children(value) && i < value->count; i++) {
        gather_ids(session, &value->items[i], seen, ids);
    }
}

void sp_send_with_ids(sp_session *session, sp_value *message)
{
    sp_map seen = {0};
    sp_value ids = SP_EMPTY_TABLE;
    gather_ids(session, message, &seen, &ids);
    sp_map_deinit(&seen);
    sp_session_put(session, message, "ids", ids);
    sp_send(session, message);
}

void sp_send_tree(sp_session *session)
{
    const sp_world *world = session->document->world;
    sp_entities entities = {0};
    sp_node_list(world, &entities);
    sp_value rows = SP_EMPTY_LIST;
    SP_EACH (const sp_entity, entity, &entities) {
        const sp_node *node = sp_node_of(world, *entity);
        sp_value row = SP_EMPTY_TABLE;
        sp_session_put(session, &row, "id", sp_value_int(sp_small_id_of(&session->ids, node->id)));
        sp_session_put(session, &row, "name", sp_value_text(node->tag));
        sp_session_put(session, &rows, NULL, row);
    }
    sp_array_deinit(&entities);
    sp_value message = sp_message(session, "scene_tree");
    sp_session_put(session, &message, "entities", rows);
    sp_send(session, &message);
    session->news.owes_tree = false;
}

static bool client_lags(const sp_session *session)
{
    return sp_outbox_backlog(session->out) > SP_LAGGING_BACKLOG;
}

void sp_send_telemetry(sp_session *session)
{
    if (!session->subscription.telemetry || client_lags(session)) {
        return;
    }
    // Nothing is drawn while nothing changes, so this is the rate that the last frame would allow.
    double fps = 1 / fmax(session->frames.seconds, SP_TICK_SECONDS);
    sp_text line = {0};
    sp_text_printf(
        &line, "[TELEMETRY]{\"type\":\"telemetry\",\"fps\":%.4f,\"frameTime\":%.4f,\"drawCalls\":%d,\"quads\":%d}\n",
        fps, 1000 / fps, session->frames.stats.draw_calls, session->frames.stats.quads);
    sp_outbox_send(session->out, line.chars, line.length);
    sp_text_deinit(&line);
}

static void forget_entities(sp_news *news)
{
    news->entities.count = 0;
    sp_map_deinit(&news->has_entity);
}

static bool changes_anything(const sp_notice *notice)
{
    return notice->is_new_world || notice->tree_changed || notice->sections_changed || notice->selection_changed ||
           notice->play_changed || notice->files_changed || notice->entity_count > 0;
}

static void merge_notice(sp_news *news, const sp_notice *notice)
{
    if (notice->is_new_world) {
        forget_entities(news);
    }
    news->owes_changes = true;
    news->notice.is_new_world |= notice->is_new_world;
    news->notice.tree_changed |= notice->tree_changed;
    news->notice.sections_changed |= notice->sections_changed;
    news->notice.selection_changed |= notice->selection_changed;
    news->notice.play_changed |= notice->play_changed;
    news->notice.files_changed |= notice->files_changed;
    for (size_t i = 0; i < notice->entity_count; i++) {
        if (!sp_map_find(&news->has_entity, notice->entities[i])) {
            sp_map_put(&news->has_entity, notice->entities[i], 1);
            sp_array_push(&news->entities, notice->entities[i]);
        }
    }
}

void sp_news_hear(void *context, const sp_notice *notice)
{
    sp_session *session = context;
    if (!changes_anything(notice)) {
        return;
    }
    if (notice->is_new_world) {
        sp_small_ids_reset(&session->ids, session->document->world);
    }
    for (size_t i = 0; i < notice->entity_count; i++) {
        sp_small_id_of(&session->ids, notice->entities[i]);
    }
    session->frames.is_stale = true;
    session->drag_gesture = notice->selection_changed ? 0 : session->drag_gesture;
    session->news.owes_tree |= notice->tree_changed && session->subscription.tree;
    if (session->subscription.changes) {
        merge_notice(&session->news, notice);
    }
}

static void send_changes(sp_session *session)
{
    sp_news *news = &session->news;
    const sp_document *document = session->document;
    const struct {
        const char *key;
        bool value;
    } flags[] = {
        {"scene", news->notice.is_new_world},
        {"tree", news->notice.tree_changed},
        {"sections", news->notice.sections_changed},
        {"selection", news->notice.selection_changed},
        {"play", news->notice.play_changed},
        {"files", news->notice.files_changed},
        {"unsaved", sp_document_has_changes(document)},
    };
    sp_value message = sp_message(session, "changed");
    for (size_t i = 0; i < SP_COUNT(flags); i++) {
        sp_session_put(session, &message, flags[i].key, sp_value_bool(flags[i].value));
    }
    sp_value entities = SP_EMPTY_LIST;
    SP_EACH (const sp_id, id, &news->entities) {
        sp_session_put(session, &entities, NULL, sp_value_entity(&session->arena, *id));
    }
    sp_session_put(session, &message, "entities", entities);
    sp_send_with_ids(session, &message);
    forget_entities(news);
    news->notice = (sp_notice){0};
    news->owes_changes = false;
}

void sp_news_send(sp_session *session, bool is_busy)
{
    if (client_lags(session)) {
        return;
    }
    if (session->news.owes_tree &&
        (!is_busy || sp_world_entity_count(session->document->world) <= LARGEST_PROMPT_TREE)) {
        sp_send_tree(session);
    }
    if (session->news.owes_changes) {
        send_changes(session);
    }
}

void sp_news_deinit(sp_news *news)
{
    sp_array_deinit(&news->entities);
    sp_map_deinit(&news->has_entity);
}
