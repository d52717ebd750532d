/// Noticing that a file has changed, without reading it.
#pragma once

#include <stdint.h>

typedef struct sp_file_stamp {
    uint64_t version; ///< Changes when the file is written or replaced; 0 if there is no file.
    uint64_t size;
    double modified; ///< Seconds since 1970.
} sp_file_stamp;

sp_file_stamp sp_file_stamp_of(const char *path);

/// Marks a file as modified now, if it can.
void sp_file_touch(const char *path);
