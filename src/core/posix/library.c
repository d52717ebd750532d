#include "core/library.h"

#include <dlfcn.h>
#include <string.h>

sp_library *sp_library_open(const char *path, sp_error *err)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        sp_error_set(err, SP_ERR_IO, "%s", dlerror());
    }
    return library;
}

void sp_library_close(sp_library *library)
{
    if (library) {
        dlclose(library);
    }
}

sp_any_fn *sp_library_function(sp_library *library, const char *name)
{
    // Copied, because ISO C has no cast from a pointer to data to one to a function.
    void *address = dlsym(library, name);
    sp_any_fn *function = NULL;
    memcpy(&function, &address, sizeof function);
    return function;
}

void sp_library_keep(const char *name)
{
    dlopen(name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}
