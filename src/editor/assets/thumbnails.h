/// The browser's pictures. Only those that a frame has asked for are made, between frames, a few at a time.
#pragma once

#include "editor/assets/studio.h"
#include "editor/editor.h"
#include "render/gl/texture.h"

typedef struct sp_thumbnail {
    char *path;
    sp_listed_kind kind;
    sp_gpu_texture texture; ///< Empty until it is made, and if there is nothing to show.
    double aspect;
    uint64_t version; ///< Of the file that it shows.
    bool is_made, is_in_sight;
} sp_thumbnail;

/// A zeroed one is empty.
typedef struct sp_thumbnails {
    SP_ARRAY(sp_thumbnail) all;
    sp_studio studio;
    double last_work, last_look;
} sp_thumbnails;

void sp_thumbnails_begin_frame(sp_thumbnails *thumbnails);

/// NULL if there is none, or none yet. It lasts until the next call, and its texture until the next update.
const sp_thumbnail *sp_thumbnail_of(sp_thumbnails *thumbnails, sp_editor *editor, const sp_listed *item);

void sp_thumbnails_update(sp_thumbnails *thumbnails, sp_editor *editor);
void sp_thumbnails_deinit(sp_thumbnails *thumbnails, const sp_editor *editor);
