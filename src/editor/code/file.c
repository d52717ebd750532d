#include "editor/code/file.h"

#include "core/encoding.h"
#include "core/file.h"
#include "core/path.h"
#include "core/stamp.h"
#include "reflect/table.h"
#include "script/check_text.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum {
    MOST_BYTES = 16 << 20,
};

static uint64_t version_of(const char *root, const char *path)
{
    char *whole = sp_path_join(root, path);
    uint64_t version = sp_file_stamp_of(whole).version;
    free(whole);
    return version;
}

/// The caller frees it.
static char *read_text(sp_code_file *file, const char *root, sp_error *err)
{
    char *whole = sp_path_join(root, file->path);
    sp_text bytes = {0};
    file->version = sp_file_stamp_of(whole).version;
    bool ok = sp_file_read(whole, MOST_BYTES, &bytes, err);
    sp_text_append(&bytes, "");
    bool has_mark = strncmp(bytes.chars, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0;
    ok = ok && (sp_text_to_utf8(&bytes, err) || sp_error_in_file(err, file->path)) &&
         (strlen(sp_or_empty(bytes.chars)) == bytes.length ||
          sp_fail(err, SP_ERR_SYNTAX, "%s: it is not text", file->path));
    char *text = ok ? sp_strdup(bytes.chars) : NULL;
    file->has_byte_order_mark = ok ? has_mark : file->has_byte_order_mark;
    sp_text_deinit(&bytes);
    free(whole);
    return text;
}

sp_code_file *sp_code_file_create(const char *path, const char *saved)
{
    sp_code_file *file = sp_new(sp_code_file);
    *file = (sp_code_file){sp_strdup(path), .saved = sp_strdup(saved), .version = UINT64_MAX};
    sp_code_init(&file->text, sp_path_has_extension(path, ".lua") ? SP_CODE_LUA : SP_CODE_C, saved);
    return file;
}

sp_code_file *sp_code_file_open(const char *root, const char *path, sp_error *err)
{
    sp_code_file found = {(char *)path};
    char *saved = read_text(&found, root, err);
    if (!saved) {
        return NULL;
    }
    sp_code_file *file = sp_code_file_create(path, saved);
    file->version = found.version;
    file->has_byte_order_mark = found.has_byte_order_mark;
    free(saved);
    return file;
}

void sp_code_file_close(sp_code_file *file)
{
    sp_code_deinit(&file->text);
    free(file->saved);
    free(file->path);
    free(file);
}

bool sp_code_file_is_dirty(const sp_code_file *file)
{
    return strcmp(file->saved, file->text.bytes.chars) != 0;
}

static void agree_on(sp_code_file *file, char *saved)
{
    free(file->saved);
    file->saved = saved;
    file->disk = SP_DISK_AGREES;
    file->checked_revision = 0;
    sp_code_replace_whole(&file->text, saved);
    sp_code_clear_marks(&file->text, false);
}

bool sp_code_file_reload(sp_code_file *file, const char *root, sp_error *err)
{
    char *text = read_text(file, root, err);
    if (text) {
        agree_on(file, text);
    }
    return text != NULL;
}

bool sp_code_file_watch(sp_code_file *file, const char *root)
{
    if (version_of(root, file->path) == file->version) {
        return false;
    }
    sp_error err;
    char *text = read_text(file, root, &err);
    if (!text) {
        file->disk = file->version == 0 ? SP_DISK_GONE : SP_DISK_CHANGED;
    } else if (!sp_code_file_is_dirty(file) || strcmp(text, file->text.bytes.chars) == 0) {
        agree_on(file, text);
    } else {
        file->disk = strcmp(text, file->saved) == 0 ? SP_DISK_AGREES : SP_DISK_CHANGED;
        free(text);
    }
    return true;
}

bool sp_code_file_save(sp_code_file *file, sp_document *document, uint64_t gesture, sp_error *err)
{
    sp_code_file_watch(file, document->project->root);
    if (file->disk == SP_DISK_CHANGED) {
        return sp_fail(err, SP_ERR_CONFLICT, "%s has changed on disk; choose Reload or Keep Mine first", file->path);
    }
    sp_arena arena = {0};
    char *bytes = sp_format("%s%s", file->has_byte_order_mark ? BYTE_ORDER_MARK : "", file->text.bytes.chars);
    sp_value arguments = SP_TABLE(&arena, {"path", sp_value_text(file->path)}, {"text", sp_value_text(bytes)});
    bool ok = sp_document_run(document, &(sp_request){"script.write", &arguments, gesture}, err);
    if (ok) {
        file->version = version_of(document->project->root, file->path);
        agree_on(file, sp_strdup(file->text.bytes.chars));
    }
    free(bytes);
    sp_arena_deinit(&arena);
    return ok;
}

void sp_code_file_check(sp_code_file *file)
{
    sp_error err;
    file->checked_revision = file->text.revision;
    sp_code_clear_marks(&file->text, true);
    if (file->text.language == SP_CODE_LUA && !sp_lua_check_text(file->text.bytes.chars, &err)) {
        sp_code_add_mark(&file->text, err.line - (err.line > 0), err.message, false, true);
    }
}

char *sp_code_message_at(const char *message, const char *path, size_t *line)
{
    const char *found = strstr(message, path);
    if (!found || found > message + strcspn(message, "\n") || found[strlen(path)] != ':') {
        return NULL;
    }
    char *rest = NULL;
    unsigned long number = strtoul(found + strlen(path) + 1, &rest, 10);
    if (number == 0 || *rest != ':') {
        return NULL;
    }
    *line = number - 1;
    rest += strspn(rest, ":0123456789");
    rest += strspn(rest, " ");
    return sp_format("%.*s", (int)strcspn(rest, "\n"), rest);
}
