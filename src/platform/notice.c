#include "platform/notice.h"

#include "platform/window.h"

#include <SDL.h>

void sp_notice_show(const char *text)
{
    if (sp_display_exists()) {
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Something went wrong", text, NULL);
    }
}
