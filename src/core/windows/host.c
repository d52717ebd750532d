#include "core/host.h"

#include "core/disk.h"
#include "core/memory.h"
#include "core/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdio.h>

/// Any argument may be a path, and so may what follows the "=" of an option.
static char *own_argument(const wchar_t *wide)
{
    char *typed = sp_narrow(wide);
    const char *equals = typed[0] == '-' ? strchr(typed, '=') : NULL;
    int kept = equals ? (int)(equals + 1 - typed) : 0;
    char *value = sp_path_from_system(typed + kept);
    char *own = sp_format("%.*s%s", kept, typed, value);
    free(value);
    free(typed);
    return own;
}

void sp_host_start(int *count, char ***arguments)
{
    SetConsoleOutputCP(CP_UTF8);
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    if (wide) {
        *arguments = sp_alloc((size_t)*count + 1, sizeof **arguments); // They last as long as the process.
        for (int i = 0; i < *count; i++) {
            (*arguments)[i] = own_argument(wide[i]);
        }
        LocalFree(wide);
    }
}

int sp_host_processor_count(void)
{
    SYSTEM_INFO info;
    GetSystemInfo(&info);
    return (int)info.dwNumberOfProcessors;
}

bool sp_host_has_desktop(void)
{
    return true;
}

void sp_host_set_variable(const char *name, const char *value, bool replaces)
{
    if (replaces || !getenv(name)) {
        _putenv_s(name, value);
    }
}

/// Huge pages need a privilege that players lack.
void *sp_host_allocate_huge(size_t size)
{
    return malloc(size);
}
