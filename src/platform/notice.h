/// The desktop's own message box.
#pragma once

#include <stdbool.h>

#define SP_NOTICE_HEADING "Something went wrong"

/// Returns once the box has been closed; false, at once, if the desktop cannot show one.
bool sp_notice_show(const char *text);
