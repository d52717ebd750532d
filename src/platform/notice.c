#include "platform/notice.h"

#include <SDL.h>

bool sp_notice_show(const char *text)
{
    return SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, SP_NOTICE_HEADING, text, NULL) == 0;
}
