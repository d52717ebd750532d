#include "core/host.h"

#include "core/memory.h"
#include "core/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdio.h>

void sp_host_start(int *count, char ***arguments)
{
    SetConsoleOutputCP(CP_UTF8);
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    if (wide) {
        *arguments = sp_alloc((size_t)*count + 1, sizeof **arguments); // They last as long as the process.
        for (int i = 0; i < *count; i++) {
            (*arguments)[i] = sp_narrow(wide[i]);
        }
        LocalFree(wide);
    }
}

int sp_host_processor_count(void)
{
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) && allowed != 0) {
        return __builtin_popcountll(allowed);
    }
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
