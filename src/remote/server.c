// The loop: commands, ticks, frames and sleep.
#include "remote/session.h"

#include "core/log.h"
#include "core/system.h"
#include "edit/outlook.h"
#include "formats/storming/storming.h"
#include "platform/pacer.h"
#include "platform/stop_signals.h"

#define SECONDS_BETWEEN_REPORTS 0.5

typedef struct server {
    sp_session session;
    sp_inbox in;
    sp_outbox *outboxes[2]; ///< For messages, and for the log. They are one if the client has merged the two.
    size_t lost_log_lines;
    int wake;

    sp_pacer pacer;
    bool is_ticking;
    double last_tick, next_frame, next_report;
} server;

/// Written straight to standard error, a line could block, or land in the middle of a message.
static void queue_log_line(void *context, const sp_log_line *line)
{
    server *s = context;
    if (sp_outbox_backlog(s->outboxes[1]) > SP_LAGGING_BACKLOG) {
        s->lost_log_lines++;
        return;
    }
    sp_text text = {0};
    if (s->lost_log_lines > 0) {
        sp_text_printf(&text, "%zu lines of the log were dropped, since it was not being read\n", s->lost_log_lines);
        s->lost_log_lines = 0;
    }
    for (const char *at = line->text; *at; at++) {
        sp_text_append_bytes(&text, at, 1);
        if (*at == '\n') {
            sp_text_append(&text, " "); // So that nothing that a script prints can pass for a message.
        }
    }
    sp_text_append(&text, "\n");
    sp_outbox_send(s->outboxes[1], text.chars, text.length);
    sp_text_deinit(&text);
}

static bool must_stop(const server *s)
{
    return sp_stop_was_signalled() || sp_outbox_is_broken(s->session.out);
}

static bool has_room(const server *s)
{
    return sp_outbox_backlog(s->session.out) <= SP_FULL_BACKLOG;
}

/// Returns whether it has taken all that has come. It gives commands at least as much time as a frame takes.
static bool take_lines(server *s)
{
    double deadline = sp_time_now() + fmax(2 * SP_TICK_SECONDS, 2 * s->session.frames.seconds);
    while (has_room(s) && !must_stop(s) && sp_time_now() < deadline) {
        const char *line = NULL;
        size_t length = 0;
        switch (sp_inbox_take(&s->in, &line, &length)) {
        case SP_INBOX_EMPTY:
            return true;
        case SP_INBOX_LONG_LINE:
            sp_session_refuse_long_line(&s->session);
            break;
        case SP_INBOX_LINE:
            sp_session_take_line(&s->session, line, length);
        }
    }
    return false;
}

/// Runs a tick of the game, or else of the editor's own systems, and returns whether there was anything to run.
static bool tick(sp_document *document)
{
    if (!document->play) {
        return sp_document_tick(document);
    }
    if (!document->is_paused) {
        sp_document_fit_display(document);
        document->host.step(document->play, &(sp_input){0});
    }
    return !document->is_paused;
}

static void pass_time(server *s, double now)
{
    int due = s->is_ticking ? sp_pacer_advance(&s->pacer, now - s->last_tick) : 1;
    s->last_tick = now;
    for (; due > 0; due--) {
        s->is_ticking = tick(s->session.document);
        s->session.frames.is_stale |= s->is_ticking;
    }
}

static void show_and_report(server *s, double now)
{
    sp_session *session = &s->session;
    if (now >= s->next_report) {
        s->next_report = now + SECONDS_BETWEEN_REPORTS;
        session->frames.is_stale |= sp_document_reload(session->document);
        sp_send_telemetry(session);
    }
    if (now >= s->next_frame && sp_frames_are_stale(session)) {
        s->next_frame = now + 0.9 * SP_TICK_SECONDS;
        if (!sp_frames_update(session, &session->err)) {
            sp_log_error("REMOTE", "%s", session->err.message);
        }
    }
}

static void sleep_until_needed(server *s)
{
    double until = s->next_report;
    if (s->is_ticking) {
        until = fmin(until, s->last_tick + (1 - sp_pacer_alpha(&s->pacer)) * SP_TICK_SECONDS);
    }
    if (sp_frames_are_stale(&s->session)) {
        until = fmin(until, s->next_frame);
    }
    sp_streams_wait(has_room(s) ? &s->in : NULL, s->outboxes, s->wake, until - sp_time_now());
}

static void serve(server *s)
{
    sp_session *session = &s->session;
    s->next_report = sp_time_now() + SECONDS_BETWEEN_REPORTS;
    while (!must_stop(s)) {
        bool is_idle = take_lines(s);
        sp_arena_reset(&session->arena);
        sp_session_follow_edits(session);
        sp_news_send(session, !is_idle);
        if (is_idle && s->in.has_ended && !session->desc.is_for_storming && sp_outbox_backlog(session->out) == 0) {
            return;
        }
        pass_time(s, sp_time_now());
        show_and_report(s, sp_time_now());
        if (is_idle || !has_room(s)) {
            sleep_until_needed(s);
        }
    }
}

static bool open_document(sp_session *session, sp_error *err)
{
    sp_document *document = session->document = sp_document_open(session->desc.host, session->desc.path, err);
    if (!document) {
        return false;
    }
    if (!session->desc.path) {
        sp_value scene = sp_storming_empty_scene(&session->arena);
        if (!sp_document_load(document, &scene, NULL, err)) {
            return false;
        }
    }
    sp_outlook outlook = document->outlook;
    outlook.starts_flat = true;
    sp_document_set_outlook(document, &outlook);
    sp_small_ids_reset(&session->ids, document->world);
    sp_document_listen(document, (sp_document_listener){sp_news_hear, session});
    return true;
}

static void close_session(sp_session *session)
{
    sp_shared_memory_destroy(session->frames.memory);
    sp_document_close(session->document);
    sp_small_ids_deinit(&session->ids);
    sp_news_deinit(&session->news);
    sp_arena_deinit(&session->arena);
}

bool sp_serve(const sp_server_desc *desc, sp_error *err)
{
    sp_outbox *out = sp_outbox_create(SP_STANDARD_OUTPUT);
    sp_outbox *log = sp_outbox_create(SP_STANDARD_ERROR);
    server s = {
        .session = {*desc, .out = out, .subscription = {.tree = true, .telemetry = true}},
        .in = {SP_STANDARD_INPUT, SP_LONGEST_LINE},
        .outboxes = {out, sp_streams_are_merged(SP_STANDARD_OUTPUT, SP_STANDARD_ERROR) ? out : log},
        .wake = sp_stop_signals_watch(),
        .pacer = {SP_TICK_SECONDS},
    };
    sp_log_set_sink(queue_log_line, &s);
    bool ok = open_document(&s.session, err) && sp_frames_open(&s.session, err);
    if (ok) {
        serve(&s);
    }
    close_session(&s.session);
    sp_log_set_sink(NULL, NULL);
    sp_inbox_deinit(&s.in);
    sp_outbox_destroy(out);
    sp_outbox_destroy(log);
    return ok;
}
