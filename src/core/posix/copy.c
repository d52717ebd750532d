#include "core/copy.h"

#include "core/file.h"
#include "core/memory.h"
#include "core/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool pour(FILE *source, FILE *target)
{
    char block[1 << 16];
    for (size_t size; (size = fread(block, 1, sizeof block, source)) > 0;) {
        if (fwrite(block, 1, size, target) != size) {
            return false;
        }
    }
    return !ferror(source);
}

static bool write_copy(FILE *source, const char *to, mode_t mode)
{
    int file = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    FILE *target = file < 0 ? NULL : fdopen(file, "wb");
    if (!target) {
        return false;
    }
    bool ok = pour(source, target);
    return fclose(target) == 0 && ok;
}

static bool copy(const char *from, const char *to, mode_t mode, sp_error *err)
{
    FILE *source = fopen(from, "rb");
    if (!source) {
        return sp_fail(err, SP_ERR_IO, "%s: cannot read it: %s", from, strerror(errno));
    }
    char *folder = sp_path_parent(to);
    bool ok = sp_folder_create(folder, err) &&
              (write_copy(source, to, mode) ||
               sp_fail(err, SP_ERR_IO, "%s: cannot copy it to %s: %s", from, to, strerror(errno)));
    free(folder);
    fclose(source);
    return ok;
}

bool sp_file_copy(const char *from, const char *to, sp_error *err)
{
    return copy(from, to, 0666, err);
}

bool sp_file_copy_program(const char *from, const char *to, sp_error *err)
{
    return copy(from, to, 0777, err);
}
