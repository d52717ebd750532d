// Pictures, into shared memory.
#include "remote/session.h"

#include "core/system.h"
#include "edit/outlook.h"
#include "remote/guides.h"

#include <string.h>

static size_t bytes_for(int width, int height)
{
    return (size_t)width * (size_t)height * 4;
}

bool sp_frames_open(sp_session *session, sp_error *err)
{
    const sp_outlook *outlook = &session->document->outlook;
    if (!session->desc.shared_memory) {
        return true;
    }
    sp_frames *frames = &session->frames;
    frames->memory =
        sp_shared_memory_create(session->desc.shared_memory, bytes_for(outlook->width, outlook->height), err);
    frames->is_stale = true;
    return frames->memory && sp_frames_update(session, err);
}

bool sp_frames_are_stale(const sp_session *session)
{
    const sp_frames *frames = &session->frames;
    return frames->memory && (frames->is_stale || frames->outlook_revision != session->document->outlook_revision);
}

/// Bottom row first, and opaque. Each row is finished apart, so that a reader never sees one half converted.
static void publish(sp_image *picture, bool is_bgra, uint8_t *memory)
{
    size_t row_size = bytes_for(picture->width, 1);
    for (int y = 0; y < picture->height; y++) {
        uint8_t *row = sp_image_pixel(picture, 0, picture->height - 1 - y);
        for (uint8_t *pixel = row; pixel < row + row_size; pixel += 4) {
            uint8_t red = pixel[0];
            pixel[0] = is_bgra ? pixel[2] : red;
            pixel[2] = is_bgra ? red : pixel[2];
            pixel[3] = UINT8_MAX;
        }
        memcpy(memory + (size_t)y * row_size, row, row_size);
    }
}

static bool draw(sp_session *session, const sp_game_easel *easel, sp_error *err)
{
    sp_document *document = session->document;
    sp_debug_lines flat_guides = {0};
    if (session->desc.shows_guides && !document->play) {
        sp_document_fit_display(document);
        sp_view view = sp_document_view(document);
        if (sp_document_is_flat(document)) {
            sp_guides_add_flat(document, &flat_guides);
        } else {
            sp_guides_add(document, &view, easel->lines);
        }
    }
    sp_renderer_set_guides(easel->renderer, &flat_guides);
    bool ok = sp_document_draw(document, easel, err);
    sp_renderer_set_guides(easel->renderer, NULL);
    sp_array_deinit(&flat_guides);
    return ok;
}

bool sp_frames_update(sp_session *session, sp_error *err)
{
    if (!sp_frames_are_stale(session)) {
        return true;
    }
    sp_frames *frames = &session->frames;
    frames->is_stale = false;
    frames->outlook_revision = session->document->outlook_revision;
    double start = sp_time_now();
    sp_game_easel easel;
    if (!sp_document_easel(session->document, &easel, err) || !draw(session, &easel, err)) {
        return false;
    }
    sp_image picture = sp_renderer_read(easel.renderer);
    publish(&picture, session->desc.is_bgra, frames->memory->bytes);
    sp_image_deinit(&picture);
    frames->stats = sp_renderer_stats(easel.renderer);
    frames->seconds = sp_time_now() - start;
    frames->count++;
    return true;
}

static bool take_size(sp_session *session, int width, int height, sp_error *err)
{
    sp_shared_memory *memory = session->frames.memory;
    if (memory && !sp_shared_memory_resize(memory, bytes_for(width, height), err)) {
        return false;
    }
    sp_outlook outlook = session->document->outlook;
    outlook.width = width;
    outlook.height = height;
    sp_document_set_outlook(session->document, &outlook);
    return sp_frames_update(session, err);
}

bool sp_frames_resize(sp_session *session, int width, int height, sp_error *err)
{
    sp_outlook old = session->document->outlook;
    if (take_size(session, width, height, err)) {
        return true;
    }
    take_size(session, old.width, old.height, NULL);
    return false;
}
