/// Takes small pictures of models, prefabs and images, in a game of its own, so that the edited one is left alone.
#pragma once

#include "editor/assets/listing.h"

/// A zeroed one is closed, and opens when it is first needed.
typedef struct sp_studio {
    sp_game *game;
    uint64_t world_revision; ///< Another scene may be in another project.
    size_t bytes_held;       ///< Roughly, by the assets that it has loaded.
} sp_studio;

/// Starts loading the file, and returns whether its picture could be taken without waiting for that.
bool sp_studio_is_ready(sp_studio *studio, const sp_document *document, const char *path, sp_listed_kind kind);

/// The picture, which the caller deinits. It is empty if there is nothing to see, or the file is broken.
sp_image sp_studio_take(sp_studio *studio, const sp_document *document, const char *path, sp_listed_kind kind);

/// Frees all that it has loaded, so that files are read afresh.
void sp_studio_close(sp_studio *studio, const sp_document *document);
