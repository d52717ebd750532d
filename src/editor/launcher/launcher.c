#include "editor/launcher/launcher.h"

void sp_launcher_draw(sp_editor *editor)
{
    (void)editor;
    sp_gui_text(SP_TONE_DIM, "Give 'sprawl edit' a project.");
}

void sp_launcher_note_project(sp_editor *editor)
{
    (void)editor;
}

void sp_launcher_close(sp_editor *editor)
{
    (void)editor;
}
