#include "editor/assets/thumbnails.h"

#include "core/path.h"
#include "core/system.h"
#include "formats/renderware/archive.h"

#include <string.h>

enum {
    MOST_KEPT = 400,
    MOST_LOADING = 4,
};

static const double seconds_a_frame = 0.02;
static const double seconds_between_polls = 0.01; // Of files that are loading.
static const double seconds_between_looks = 0.4;
static const double seconds_to_close_studio = 15;

void sp_thumbnails_begin_frame(sp_thumbnails *thumbnails)
{
    SP_EACH (sp_thumbnail, each, &thumbnails->all) {
        each->is_in_sight = false;
    }
}

const sp_thumbnail *sp_thumbnail_of(sp_thumbnails *thumbnails, sp_editor *editor, const sp_listed *item)
{
    if (item->kind != SP_LISTED_MODEL && item->kind != SP_LISTED_PREFAB && item->kind != SP_LISTED_IMAGE) {
        return NULL;
    }
    SP_EACH (sp_thumbnail, each, &thumbnails->all) {
        if (strcmp(each->path, item->path) == 0) {
            each->is_in_sight = true;
            sp_editor_wake(editor, each->is_made ? INFINITY : seconds_between_polls);
            return each->texture.name ? each : NULL;
        }
    }
    sp_array_push(&thumbnails->all, (sp_thumbnail){sp_strdup(item->path), item->kind, .is_in_sight = true});
    sp_editor_wake(editor, 0);
    return NULL;
}

static uint64_t version_of(const sp_document *document, const char *path)
{
    char *whole = sp_path_join(document->project->root, path);
    uint64_t version = sp_packed_version(whole);
    free(whole);
    return version;
}

static void make(sp_thumbnails *thumbnails, const sp_document *document, sp_thumbnail *thumbnail)
{
    thumbnail->version = version_of(document, thumbnail->path);
    sp_image picture = sp_studio_take(&thumbnails->studio, document, thumbnail->path, thumbnail->kind);
    sp_gpu_texture_deinit(&thumbnail->texture);
    if (picture.pixels) {
        sp_gpu_texture_init(&thumbnail->texture, &picture, false);
        thumbnail->aspect = (double)picture.width / picture.height;
    }
    thumbnail->is_made = true;
    sp_image_deinit(&picture);
}

/// An old picture shows until the new one is made.
static void look_for_changes(sp_thumbnails *thumbnails, const sp_document *document)
{
    SP_EACH (sp_thumbnail, each, &thumbnails->all) {
        if (each->is_in_sight && each->is_made && each->version != version_of(document, each->path)) {
            each->is_made = false;
            sp_studio_close(&thumbnails->studio, document);
        }
    }
}

static void forget(sp_thumbnail *thumbnail)
{
    sp_gpu_texture_deinit(&thumbnail->texture);
    free(thumbnail->path);
}

static void forget_the_oldest(sp_thumbnails *thumbnails)
{
    for (size_t i = 0; i < thumbnails->all.count && thumbnails->all.count > MOST_KEPT;) {
        if (thumbnails->all.items[i].is_in_sight) {
            i++;
        } else {
            forget(&thumbnails->all.items[i]);
            sp_array_erase(&thumbnails->all, i, 1);
        }
    }
}

void sp_thumbnails_update(sp_thumbnails *thumbnails, sp_editor *editor)
{
    const sp_document *document = editor->document;
    double start = sp_time_now();
    if (start - thumbnails->last_look > seconds_between_looks) {
        thumbnails->last_look = start;
        look_for_changes(thumbnails, document);
    }
    forget_the_oldest(thumbnails);
    int loading = 0;
    SP_EACH (sp_thumbnail, each, &thumbnails->all) {
        if (!each->is_in_sight || each->is_made) {
            continue;
        }
        // Nothing is made during a drag, which would stutter.
        if (loading == MOST_LOADING || sp_time_now() - start > seconds_a_frame || sp_gui_is_busy()) {
            break;
        }
        bool is_ready = sp_studio_is_ready(&thumbnails->studio, document, each->path, each->kind);
        if (is_ready) {
            make(thumbnails, document, each);
        }
        loading += !is_ready;
        thumbnails->last_work = sp_time_now();
        sp_editor_wake(editor, is_ready ? 0 : seconds_between_polls);
    }
    if (thumbnails->studio.game && start - thumbnails->last_work > seconds_to_close_studio) {
        sp_studio_close(&thumbnails->studio, document);
    }
}

void sp_thumbnails_deinit(sp_thumbnails *thumbnails, const sp_editor *editor)
{
    SP_EACH (sp_thumbnail, each, &thumbnails->all) {
        forget(each);
    }
    sp_array_deinit(&thumbnails->all);
    sp_studio_close(&thumbnails->studio, editor->document);
}
