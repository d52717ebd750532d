#include "core/library.h"

#include "core/windows/win32.h"

#include <stdlib.h>

sp_library *sp_library_open(const char *path, sp_error *err)
{
    wchar_t *wide = sp_wide_path(path);
    HMODULE library = LoadLibraryW(wide);
    if (!library) {
        sp_error_set(err, SP_ERR_IO, "%s: cannot load it (error %lu)", path, GetLastError());
    }
    free(wide);
    return (sp_library *)library;
}

void sp_library_close(sp_library *library)
{
    if (library) {
        FreeLibrary((HMODULE)library);
    }
}

sp_any_fn *sp_library_function(sp_library *library, const char *name)
{
    return (sp_any_fn *)GetProcAddress((HMODULE)library, name);
}

void sp_library_keep(const char *name)
{
    wchar_t *wide = sp_wide(name);
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN, wide, &(HMODULE){NULL});
    free(wide);
}
