#include "edit/browsing.h"

#include "built/presence.h"
#include "built/works.h"
#include "scene/node.h"
#include "stream/detail.h"
#include "stream/stream.h"

/// A command would take what came or went meanwhile for its own doing.
static bool may_stream(const sp_document *document)
{
    return !document->edit && !document->is_in_script;
}

static sp_vec3 eye_of(const sp_document *document)
{
    return document->outlook.has_view ? document->outlook.view.position : sp_view_blend(document->world, 1).position;
}

/// They are the exterior's, and wait for the document to be back there.
static bool has_stale_cells(const sp_document *document)
{
    return document->cells_are_stale && !document->interior;
}

/// Returns whether it has read the cells again.
static bool prepare(sp_document *document)
{
    sp_presence_set_eye(document->world, eye_of(document));
    SP_EACH (const sp_id, id, &document->selection) {
        sp_stream_hold(document->world, sp_node_find(document->world, *id));
    }
    if (!has_stale_cells(document)) {
        return false;
    }
    document->cells_are_stale = false;
    return sp_stream_reload(document->world, document->path);
}

void sp_document_catch_up(sp_document *document)
{
    sp_vec3 eye = eye_of(document);
    bool is_there = document->has_caught_up && sp_vec3_equal(eye, document->caught_up_eye);
    if (!may_stream(document) || (is_there && !has_stale_cells(document))) {
        return;
    }
    document->has_caught_up = true;
    document->caught_up_eye = eye;
    bool has_reloaded = prepare(document);
    if (sp_stream_update(document->world, NULL) || has_reloaded) {
        document->tree_revision++;
    } else if (!sp_works_exist(document->world) && sp_count(document->world, &sp_streaming_component) == 0) {
        return;
    }
    document->is_settled = false;
}

static bool is_browsing(const sp_document *document)
{
    return sp_stream_is_busy(document->world) || sp_works_are_busy(document->world);
}

bool sp_document_browse(sp_document *document)
{
    sp_vec3 eye = eye_of(document);
    bool is_there = sp_vec3_equal(eye, document->browsed_eye) && document->browsed_serial == document->revision + 1;
    if (!may_stream(document) || (is_there && !has_stale_cells(document) && !is_browsing(document))) {
        return false;
    }
    uint64_t levels = sp_streaming_revision(document->world);
    bool is_new = document->browsed_serial == 0;
    if (is_new) { // A scene that has just been opened shows whole.
        sp_document_catch_up(document);
    }
    document->has_caught_up = document->has_caught_up && sp_vec3_equal(eye, document->caught_up_eye);
    document->browsed_eye = eye;
    document->browsed_serial = document->revision + 1;
    sp_document_settle(document);
    bool has_reloaded = prepare(document);
    bool has_changed = sp_stream_browse(document->world) || has_reloaded;
    document->tree_revision += has_changed;
    bool was_busy = is_browsing(document);
    document->host.browse(document->game);
    document->is_unfolding = document->is_unfolding && is_browsing(document);
    bool looks_different = is_new || has_changed || levels != sp_streaming_revision(document->world);
    return looks_different || was_busy || is_browsing(document);
}

void sp_document_unfold(sp_document *document)
{
    document->is_unfolding = true;
}
