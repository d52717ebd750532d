/// Files and folders. Every error message starts with the path.
#pragma once

#include "core/array.h"
#include "core/error.h"
#include "core/text.h"

typedef enum sp_file_kind {
    SP_FILE_MISSING,
    SP_FILE_REGULAR,
    SP_FILE_FOLDER,
    SP_FILE_SPECIAL, ///< A device, pipe or socket.
} sp_file_kind;

/// Strings that the array owns.
typedef SP_ARRAY(char *) sp_names;

void sp_names_deinit(sp_names *names);

sp_file_kind sp_file_kind_of(const char *path);

/// A device, a pipe, or a name for an open file such as /dev/stdout: something to add to, and never to replace.
bool sp_file_is_stream(const char *path);

/// Whether two paths name one file, which need not exist yet.
bool sp_file_is_same(const char *a, const char *b);

/// Appends a whole regular file of at most `max_size` bytes to `contents`.
bool sp_file_read(const char *path, size_t max_size, sp_text *contents, sp_error *err);

/// Appends `size` bytes from `offset` on, or as many as there are.
bool sp_file_read_part(const char *path, uint64_t offset, uint64_t size, sp_text *contents, sp_error *err);

/// Reads a text file into an empty `contents` as UTF-8, from whichever Unicode encoding it was saved in.
bool sp_file_read_text(const char *path, size_t max_size, sp_text *contents, sp_error *err);

/// Replaces a file so that a crash or a full disk leaves either the old contents or the new, whole.
/// Keeps the old file's permissions, and follows a symbolic link. A stream is written to directly.
bool sp_file_write(const char *path, const void *bytes, size_t size, sp_error *err);

/// Replaces a regular file whole, without waiting for the disk: for what carries a checksum and can be made again.
bool sp_file_write_unsynced(const char *path, const void *bytes, size_t size);

/// sp_file_write for `root`/`name`, first making any folders that it needs.
bool sp_file_write_under(const char *root, const char *name, const void *bytes, size_t size, sp_error *err);

/// Makes a folder and any missing parents.
bool sp_folder_create(const char *path, sp_error *err);

/// Appends the names in a folder, in byte order, without "." and "..".
bool sp_folder_list(const char *path, sp_names *names, sp_error *err);

/// The path of a name in a folder, as it is really spelt if it is there only in another letter case. The caller frees
/// it.
char *sp_folder_child(const char *folder, const char *name);

/// Appends the files under `root`/`folder` that have the extension, as paths relative to `root`, in byte order.
/// With "", any will do. Passes over hidden names; a missing folder has no files.
void sp_folder_find(const char *root, const char *folder, const char *extension, sp_names *paths);

typedef struct sp_file_lock sp_file_lock;

/// Makes the file if need be. NULL if that fails, or if the lock is held. The system frees a dead process's.
sp_file_lock *sp_file_lock_take(const char *path);

/// Removes the file too. It may be NULL.
void sp_file_lock_release(sp_file_lock *lock);

/// NULL if the user has none.
const char *sp_home_folder(void);

typedef enum sp_user_folder {
    SP_USER_CONFIG,
    SP_USER_DATA,
} sp_user_folder;

/// A path inside Sprawl's part of one of the user's own folders, which need not exist. The caller frees it.
/// NULL if the user has no home.
char *sp_user_path(sp_user_folder folder, const char *name);

/// Makes an empty folder among the system's temporary files. The caller frees the path; NULL on failure.
char *sp_folder_create_temporary(sp_error *err);

/// Renames a file or a folder within one disk. It never replaces what is there.
bool sp_file_rename(const char *from, const char *to, sp_error *err);

/// Renames a file over another, in one step. It needs no room on the disk.
bool sp_file_rename_over(const char *from, const char *to, sp_error *err);

/// Does nothing to a folder that holds anything.
void sp_folder_remove_if_empty(const char *path);

/// Deletes a file, or a folder with all that is in it. Symbolic links are removed, never followed.
void sp_file_remove_tree(const char *path);

/// The absolute path of an existing file, with links resolved. The caller frees it; NULL if there is no such file.
char *sp_file_real_path(const char *path);

/// The same with only its folder resolved, so that a link keeps its own name. The file itself need not exist.
char *sp_file_path_of_name(const char *path);

/// Whether an existing path is the folder or lies somewhere below it, once links are resolved.
bool sp_file_is_inside(const char *path, const char *folder);
