// From a line to a command, and from its outcome to a reply.
#include "remote/session.h"

#include "core/encoding.h"
#include "reflect/json.h"
#include "reflect/patch.h"
#include "reflect/set.h"

#include <string.h>

static const char *const envelope_keys[] = {"type", "action", "request", "gesture"};

static const char *const status_names[] = {
    [SP_OK] = "failed",
    [SP_ERR_IO] = "io",
    [SP_ERR_SYNTAX] = "syntax",
    [SP_ERR_TYPE] = "type",
    [SP_ERR_RANGE] = "range",
    [SP_ERR_NOT_FOUND] = "not_found",
    [SP_ERR_CONFLICT] = "conflict",
    [SP_ERR_LIMIT] = "limit",
    [SP_ERR_UNSUPPORTED] = "unsupported",
};

bool sp_session_run(sp_session *session, const char *name, const sp_value *arguments)
{
    sp_request request = {name, arguments, session->gesture, &session->arena};
    bool ok = sp_document_run(session->document, &request, &session->err);
    session->result = request.result;
    return ok;
}

static const sp_remote_command *find_in(const sp_remote_command *const *commands, const char *name)
{
    while (*commands && !sp_same_name((*commands)->type.name, name)) {
        commands++;
    }
    return *commands;
}

/// Storming's editor may send keys that its engine never read, so only our own commands refuse those.
static bool run_remote(sp_session *session, const sp_remote_command *command, const sp_value *values, bool is_strict)
{
    const sp_type *type = &command->type;
    for (size_t i = 0; i < SP_COUNT(command->required) && command->required[i]; i++) {
        if (!sp_value_find(values, command->required[i])) {
            return sp_fail(&session->err, SP_ERR_NOT_FOUND, "%s needs `%s`", type->name, command->required[i]);
        }
    }
    void *arguments = sp_alloc(1, type->size);
    sp_object_init(type, arguments, NULL);
    sp_unknown_keys unknown = {0};
    bool ok = sp_object_set(type, arguments, values, &(sp_place){.key = type->name}, is_strict ? NULL : &unknown,
                            &session->err) &&
              command->run(session, arguments);
    sp_object_deinit(type, arguments);
    free(arguments);
    return ok;
}

/// Clients choose their own numbers, which must not meet those that the document gives out.
static bool read_gesture(sp_session *session, const sp_value *gesture)
{
    if (gesture && gesture->kind != SP_VALUE_INT) {
        return sp_fail(&session->err, SP_ERR_TYPE, "`gesture` must be a whole number");
    }
    if (gesture && gesture->integer != 0) {
        if (gesture->integer != session->clients_gesture) {
            session->clients_gesture = gesture->integer;
            session->named_gesture = sp_document_new_gesture(session->document);
        }
        session->gesture = session->named_gesture;
    }
    return true;
}

static const char *text_at(const sp_value *table, const char *key)
{
    const sp_value *value = sp_value_find(table, key);
    return value && value->kind == SP_VALUE_TEXT ? value->text : "";
}

static bool run_command(sp_session *session, const sp_value *line)
{
    const char *action = text_at(line, "action");
    if (strcmp(text_at(line, "type"), "command") != 0 || sp_is_empty(action)) {
        return sp_fail(&session->err, SP_ERR_TYPE,
                       "a line must be an object such as {\"type\": \"command\", \"action\": \"commands.list\"}");
    }
    if (!read_gesture(session, sp_value_find(line, "gesture"))) {
        return false;
    }
    sp_value arguments = *line;
    for (size_t i = 0; i < SP_COUNT(envelope_keys); i++) {
        arguments = sp_value_without(&session->arena, &arguments, envelope_keys[i]);
    }
    const sp_remote_command *storming = find_in(sp_storming_commands, action);
    const sp_remote_command *own = find_in(sp_session_commands, action);
    if (storming || own) {
        return run_remote(session, storming ? storming : own, &arguments, !storming);
    }
    return sp_small_ids_expand(&session->ids, session->document, action, &arguments, &session->arena, &session->err) &&
           sp_session_run(session, action, &arguments);
}

static sp_value answer_to(sp_session *session, const char *type, const sp_value *line)
{
    sp_value message = sp_message(session, type);
    const sp_value *request = sp_value_find(line, "request");
    if (request) {
        sp_session_put(session, &message, "request", *request);
    }
    if (!sp_is_empty(text_at(line, "action"))) {
        sp_session_put(session, &message, "action", sp_value_text(text_at(line, "action")));
    }
    return message;
}

static void send_error(sp_session *session, const sp_value *line)
{
    char *words = sp_utf8_mended(session->err.message); // It may quote a part of a letter.
    sp_value message = answer_to(session, "error", line);
    sp_session_put(session, &message, "code", sp_value_text(status_names[session->err.status]));
    sp_session_put(session, &message, "message", sp_value_text(words));
    sp_send(session, &message);
    free(words);
}

static bool is_blank(const char *line, size_t length)
{
    while (length > 0 && (line[length - 1] == ' ' || line[length - 1] == '\t' || line[length - 1] == '\r')) {
        length--;
    }
    return length == 0;
}

void sp_session_take_line(sp_session *session, const char *text, size_t length)
{
    size_t mark = length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    if (is_blank(text + mark, length - mark)) {
        return;
    }
    sp_arena *arena = &session->arena;
    sp_arena_reset(arena);
    session->result = SP_EMPTY_TABLE;
    session->gesture = 0;
    session->err.status = SP_OK;
    sp_value line = SP_NIL;
    bool is_json =
        sp_json_parse(sp_arena_strndup(arena, text + mark, length - mark), length - mark, arena, &line, &session->err);
    bool ok = is_json && run_command(session, &line);
    sp_news_send(session, true);
    if (!ok) {
        send_error(session, is_json ? &line : NULL);
    } else if (sp_value_find(&line, "request") || !find_in(sp_storming_commands, text_at(&line, "action"))) {
        sp_value reply = answer_to(session, "reply", &line);
        sp_session_put(session, &reply, "result", session->result);
        sp_send_with_ids(session, &reply);
    }
}

void sp_session_refuse_long_line(sp_session *session)
{
    sp_error_set(&session->err, SP_ERR_LIMIT, "a line may have %d MiB; this one is passed over", SP_LONGEST_LINE >> 20);
    send_error(session, NULL);
}
