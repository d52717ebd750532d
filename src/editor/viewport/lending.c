// Lending the pointer to the specialist editor that is in front.
#include "editor/view_tool.h"

/// Of several, the one that the user turned to last.
static const sp_open_panel *find_borrower(const sp_editor *editor)
{
    const sp_open_panel *found = NULL;
    SP_EACH (const sp_open_panel, open, &editor->panels) {
        if (open->panel->tool && sp_editor_is_in_front(editor, open->panel) && (!found || open->turn > found->turn)) {
            found = open;
        }
    }
    return editor->document->play ? NULL : found;
}

static sp_view_hand hand_of(const sp_viewport *viewport, bool is_hovered)
{
    bool is_held = viewport->borrower != NULL;
    return (sp_view_hand){viewport,
                          is_hovered,
                          is_held,
                          is_held && sp_gui_mouse_dragged(0),
                          viewport->grip_start,
                          viewport->drag.gesture};
}

bool sp_lending_begin(sp_editor *editor, sp_viewport *viewport)
{
    const sp_open_panel *open = find_borrower(editor);
    if (!open || !open->panel->tool->press) {
        return false;
    }
    viewport->drag.gesture = sp_document_new_gesture(editor->document);
    sp_view_hand hand = hand_of(viewport, true);
    viewport->borrower = open->panel->tool->press(editor, open->state, &hand) ? open->panel : NULL;
    return viewport->borrower != NULL;
}

void sp_lending_go_on(sp_editor *editor, sp_viewport *viewport, bool is_hovered)
{
    const sp_view_tool *tool = viewport->borrower->tool;
    const sp_open_panel *open = find_borrower(editor);
    void *state = sp_editor_state(editor, viewport->borrower);
    sp_view_hand hand = hand_of(viewport, is_hovered);
    bool is_cut_short = viewport->grip != SP_GRIP_LENT || !open || open->panel != viewport->borrower;
    if (!is_cut_short && tool->drag) {
        tool->drag(editor, state, &hand);
    }
    if (is_cut_short || !sp_gui_mouse_down(viewport->grip_button)) {
        if (tool->release) {
            tool->release(editor, state, &hand, is_cut_short);
        }
        viewport->borrower = NULL;
        viewport->grip = SP_GRIP_SPENT;
    }
}

void sp_lending_draw(sp_editor *editor, const sp_viewport *viewport, bool is_hovered)
{
    const sp_open_panel *open = find_borrower(editor);
    if (open && open->panel->tool->draw) {
        sp_view_hand hand = hand_of(viewport, is_hovered);
        open->panel->tool->draw(editor, open->state, &hand);
    }
}

bool sp_lending_hides_gizmo(const sp_editor *editor)
{
    const sp_open_panel *open = find_borrower(editor);
    return open && open->panel->tool->hides_gizmo && open->panel->tool->hides_gizmo(editor, open->state);
}

void sp_lending_look(const sp_editor *editor, sp_view *view)
{
    const sp_open_panel *open = find_borrower(editor);
    if (open && open->panel->tool->look) {
        open->panel->tool->look(editor, open->state, view);
    }
}

void sp_lending_stage(sp_editor *editor, bool begins)
{
    const sp_open_panel *open = find_borrower(editor);
    if (open && open->panel->tool->stage) {
        open->panel->tool->stage(editor, open->state, begins);
    }
}
