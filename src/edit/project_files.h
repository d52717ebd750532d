/// Changing a project's files from a command, as effects. Each is a rename, into or out of the project's trash if need
/// be, so undo and rollback destroy nothing and need no room on the disk. Paths are in the stored form.
#pragma once

#include "core/file.h"
#include "edit/command.h"

#define SP_TRASH_FOLDER ".trash"

/// The stored form of a path that a command may change, in the edit's arena. NULL if it is empty, hidden or in an
/// archive, or leads out of the project, if only through a link.
const char *sp_edit_project_path(sp_edit *edit, const char *path);

/// The same for one that must exist.
const char *sp_edit_existing_path(sp_edit *edit, const char *path);

/// The same for one that is only read, and so may be in an archive.
const char *sp_edit_readable_path(sp_edit *edit, const char *path);

/// Whether it leads into an archive, which need not have it.
bool sp_project_path_is_packed(const sp_document *document, const char *path);

sp_file_kind sp_edit_file_kind(sp_edit *edit, const char *path);

/// Appends the files that have the extension, at or below a path; "" is the whole project.
void sp_project_list_files(const char *root, const char *path, const char *extension, sp_names *paths);

/// What follows `folder` in a path that is that or lies below it: "" or "/...". Otherwise NULL.
const char *sp_path_below(const char *path, const char *folder);

/// These make the folders that they need, and fail if something is in the way.
bool sp_edit_make_folder(sp_edit *edit, const char *path);
bool sp_edit_move_file(sp_edit *edit, const char *from, const char *to);
bool sp_edit_create_file(sp_edit *edit, const char *path, const void *bytes, size_t size);
bool sp_edit_copy_file(sp_edit *edit, const char *whole_source, const char *path);

bool sp_edit_trash_file(sp_edit *edit, const char *path);

/// Makes a new, empty folder in the trash. The caller frees its path, which is from the project's folder.
char *sp_trash_new_folder(sp_document *document, sp_error *err);

/// Whether both can be read, and hold the same bytes. Their paths are whole.
bool sp_files_are_equal(const char *a, const char *b);
