/// A file of code that is open: its text, and how that stands to what is on the disk. It needs no window.
#pragma once

#include "edit/command.h"
#include "editor/code/text.h"

typedef enum sp_code_disk {
    SP_DISK_AGREES,
    SP_DISK_CHANGED, ///< Another program has written it, while there were changes here.
    SP_DISK_GONE,
} sp_code_disk;

typedef struct sp_code_file {
    char *path; ///< Inside the project.
    sp_code_text text;
    char *saved; ///< What the disk held when it was last read or written.
    bool has_byte_order_mark;
    uint64_t version;
    sp_code_disk disk;
    uint64_t checked_revision;
    sp_vec2 scroll; ///< The view's, in points.
} sp_code_file;

/// NULL if it cannot be read as text.
sp_code_file *sp_code_file_open(const char *root, const char *path, sp_error *err);

/// One that has not been compared with the disk yet.
sp_code_file *sp_code_file_create(const char *path, const char *saved);
void sp_code_file_close(sp_code_file *file);

bool sp_code_file_is_dirty(const sp_code_file *file);

/// Takes in a change on the disk, unless there are changes here too. Returns whether it has found one.
bool sp_code_file_watch(sp_code_file *file, const char *root);

/// Takes what is on the disk, as a step that can be undone.
bool sp_code_file_reload(sp_code_file *file, const char *root, sp_error *err);

/// Writes it by the command script.write. It refuses while `disk` is SP_DISK_CHANGED.
bool sp_code_file_save(sp_code_file *file, sp_document *document, uint64_t gesture, sp_error *err);

/// Marks the first syntax error of a Lua file.
void sp_code_file_check(sp_code_file *file);

/// If the first line of a message has "PATH:LINE:", or "PATH:LINE:COLUMN:", gives the line and what follows, which the
/// caller frees. Otherwise NULL.
char *sp_code_message_at(const char *message, const char *path, size_t *line);
