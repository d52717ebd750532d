/// How a specialist editor works in the viewport, for as long as its tab is in front and the game is not playing.
#pragma once

#include "editor/viewport/viewport.h"

/// The pointer on the picture.
typedef struct sp_view_hand {
    const sp_viewport *viewport; ///< Its `sight` maps the scene to the window, and sp_viewport_place_at picks.
    bool is_hovered;
    bool is_held; ///< The tool has taken a press, which goes on. The rest tell of that.
    bool has_moved;
    sp_vec2 start;
    uint64_t gesture; ///< Ask with it: the drag is then one step, and Escape takes it back.
} sp_view_hand;

/// All are called within a frame, and so may ask for commands but not run them. Any may be NULL.
typedef struct sp_view_tool {
    /// The left button has gone down. Returns false to leave the press to selecting, the gizmo and the camera.
    bool (*press)(sp_editor *editor, void *state, const sp_view_hand *hand);

    /// In each frame of a press that it has taken.
    void (*drag)(sp_editor *editor, void *state, const sp_view_hand *hand);

    /// Once for each such press. It `is_cut_short` by Escape, by Play, or by its tab's going.
    void (*release)(sp_editor *editor, void *state, const sp_view_hand *hand, bool is_cut_short);

    /// Over the picture, and under the gizmo.
    void (*draw)(sp_editor *editor, void *state, const sp_view_hand *hand);

    /// While it is true there is no gizmo: for a tool that places or paints.
    bool (*hides_gizmo)(const sp_editor *editor, const void *state);

    /// May change the view that the picture is drawn from.
    void (*look)(const sp_editor *editor, const void *state, sp_view *view);

    /// Just before and just after the picture is drawn. The first may pose the world, if the second puts it back.
    void (*stage)(sp_editor *editor, void *state, bool begins);
} sp_view_tool;
