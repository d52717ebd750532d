/// One client's session, for the files of remote/ alone.
#pragma once

#include "edit/command.h"
#include "platform/shared_memory.h"
#include "platform/streams.h"
#include "remote/server.h"
#include "remote/small_ids.h"

enum {
    SP_LONGEST_LINE = 16 << 20,
    SP_LAGGING_BACKLOG = 1 << 20, ///< With more bytes unread than this, what can wait does.
    SP_FULL_BACKLOG = 64 << 20,   ///< With more than this, commands wait too.
};

/// What the client is sent unasked.
typedef struct sp_subscription {
    bool tree, telemetry, changes;
} sp_subscription;

/// What has changed since it was last told.
typedef struct sp_news {
    bool owes_tree, owes_changes;
    sp_notice notice; ///< Its flags alone.
    sp_ids entities;
    sp_map has_entity;
} sp_news;

typedef struct sp_frames {
    sp_shared_memory *memory; ///< Or NULL.
    bool is_stale;
    uint64_t outlook_revision;
    int64_t count;
    double seconds; ///< That the last took.
    sp_render_stats stats;
} sp_frames;

typedef struct sp_session {
    sp_server_desc desc;
    sp_document *document;
    sp_outbox *out;
    sp_small_ids ids;
    sp_subscription subscription;
    sp_news news;
    sp_frames frames;

    bool follows_edits; ///< The game that plays was started by load_scene, and starts again when the scene changes.
    uint64_t played_revision;

    int64_t clients_gesture;
    uint64_t named_gesture; ///< What that stands for in the document.
    uint64_t drag_gesture;  ///< Of the present run of Storming's drags; or 0.

    /// These are for the line at hand.
    sp_arena arena;
    sp_value result;
    uint64_t gesture;
    sp_error err;
} sp_session;

/// A command of the protocol, and not of the document.
typedef struct sp_remote_command {
    sp_type type;
    bool (*run)(sp_session *session, const void *arguments);
    const char *required[3];
} sp_remote_command;

/// Each ends in NULL.
extern const sp_remote_command *const sp_storming_commands[];
extern const sp_remote_command *const sp_session_commands[];

/// Runs it, and sends whatever answers it.
void sp_session_take_line(sp_session *session, const char *text, size_t length);
void sp_session_refuse_long_line(sp_session *session);

/// Runs one of the document's commands for the line at hand, and leaves its result there.
bool sp_session_run(sp_session *session, const char *name, const sp_value *arguments);

/// Starts the game again, if it follows edits and there has been one.
void sp_session_follow_edits(sp_session *session);

static inline void sp_session_put(sp_session *session, sp_value *table, const char *key, sp_value value)
{
    sp_value_append(&session->arena, table, key, value);
}

// messages.c

/// A table that has only its `type`.
sp_value sp_message(sp_session *session, const char *type);
void sp_send(sp_session *session, const sp_value *message);

/// Adds `ids`, with the small id of each entity that the message names, and sends it.
void sp_send_with_ids(sp_session *session, sp_value *message);

void sp_send_tree(sp_session *session);
void sp_send_telemetry(sp_session *session);

/// A listener for the document, whose context is the session.
void sp_news_hear(void *context, const sp_notice *notice);

/// Sends it, unless the client lags. While it `is_busy` with more commands, a large tree waits too.
void sp_news_send(sp_session *session, bool is_busy);
void sp_news_deinit(sp_news *news);

// frames.c

bool sp_frames_open(sp_session *session, sp_error *err);

/// Whether the shared memory, if there is any, shows less than the latest.
bool sp_frames_are_stale(const sp_session *session);

/// Brings it up to date.
bool sp_frames_update(sp_session *session, sp_error *err);

/// On failure the size stays as it was.
bool sp_frames_resize(sp_session *session, int width, int height, sp_error *err);
