#include "editor/shell/handshake.h"

#include "core/file.h"
#include "core/memory.h"

static const double seconds_between_looks = 0.01;

sp_handshake sp_handshake_make(void)
{
    const char *map = getenv("SPRAWL_WIDGET_MAP");
    return (sp_handshake){map ? sp_format("%s.wait", map) : NULL};
}

/// The first turn takes the input in, and the second shows what has come of it.
double sp_handshake_turn(sp_handshake *handshake, sp_editor *editor)
{
    if (!handshake->path) {
        return INFINITY;
    }
    if (handshake->turns == 2) {
        sp_file_remove_tree(handshake->path);
        handshake->turns = 0;
    } else if (handshake->turns == 1) {
        sp_editor_wake(editor, 0);
        handshake->turns = 2;
    } else if (sp_file_kind_of(handshake->path) != SP_FILE_MISSING) {
        handshake->turns = 1;
    }
    return handshake->turns > 0 ? 0 : seconds_between_looks;
}

void sp_handshake_deinit(sp_handshake *handshake)
{
    free(handshake->path);
}
