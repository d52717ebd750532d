#include "platform/pipes.h"

#include "core/system.h"
#include "core/windows/win32.h"
#include "platform/streams.h"

#include <io.h>
#include <math.h>

enum {
    SMALL_WRITE = 512, // A write that may not wait moves all or nothing, so it must fit the smallest pipe.
    LARGE_WRITE = 1 << 20,
};

/// Nothing can wait for an ordinary pipe there, so it is looked at this often.
static const double seconds_between_looks = 0.002;

static HANDLE handle_of(int descriptor)
{
    return (HANDLE)_get_osfhandle(descriptor);
}

/// A console's read waits for the end of a line.
static bool has_typed_line(HANDLE console)
{
    INPUT_RECORD events[4096];
    DWORD count = 0;
    if (!PeekConsoleInputW(console, events, sizeof events / sizeof *events, &count)) {
        return true;
    }
    for (DWORD i = 0; i < count; i++) {
        if (events[i].EventType == KEY_EVENT && events[i].Event.KeyEvent.wVirtualKeyCode == VK_RETURN &&
            events[i].Event.KeyEvent.bKeyDown) {
            return true;
        }
    }
    return false;
}

int64_t sp_pipe_read(int descriptor, char *bytes, size_t size)
{
    HANDLE handle = handle_of(descriptor);
    DWORD type = GetFileType(handle);
    DWORD count = 1;
    if (type == FILE_TYPE_PIPE && !PeekNamedPipe(handle, NULL, 0, NULL, &count, NULL)) {
        return SP_PIPE_ENDED;
    }
    if (count == 0 || (type == FILE_TYPE_CHAR && !has_typed_line(handle))) {
        return 0;
    }
    return ReadFile(handle, bytes, (DWORD)size, &count, NULL) && count > 0 ? (int64_t)count : SP_PIPE_ENDED;
}

int64_t sp_pipe_write(int descriptor, const char *bytes, size_t size)
{
    HANDLE handle = handle_of(descriptor);
    bool is_pipe = GetFileType(handle) == FILE_TYPE_PIPE;
    size_t most = is_pipe ? SMALL_WRITE : LARGE_WRITE;
    DWORD count = 0;
    if (size == 0) {
        return 0; // Some readers take an empty write for the end.
    }
    if (is_pipe) {
        SetNamedPipeHandleState(handle, &(DWORD){PIPE_NOWAIT}, NULL, NULL);
    }
    bool ok = WriteFile(handle, bytes, (DWORD)(size < most ? size : most), &count, NULL);
    if (is_pipe) {
        SetNamedPipeHandleState(handle, &(DWORD){PIPE_WAIT}, NULL, NULL);
    }
    return ok ? (int64_t)count : SP_PIPE_ENDED;
}

void sp_pipes_wait(const sp_pipe_watch watches[SP_MOST_PIPE_WATCHES], double seconds)
{
    (void)watches;
    sp_time_sleep(fmin(seconds, seconds_between_looks));
}

bool sp_streams_are_merged(int first, int second)
{
    DWORD mode = 0;
    HANDLE a = handle_of(first);
    HANDLE b = handle_of(second);
    return a == b || (GetConsoleMode(a, &mode) && GetConsoleMode(b, &mode));
}
