#include "render/shader_files.h"

#include "core/embedded.h"
#include "core/hash.h"
#include "core/memory.h"
#include "core/path.h"
#include "core/stamp.h"

#include <string.h>

enum {
    MAX_FILE_SIZE = 1 << 20,
    MAX_INCLUDES = 64,
};

typedef struct sp_line_origin {
    const char *file; ///< NULL for the preamble.
    int line;
} line_origin;

static const char folder[] = "shaders/";

static void drop_file(sp_shader_files *files, size_t row)
{
    sp_shader_file *file = &files->own.items[row];
    free(file->name);
    sp_text_deinit(&file->text);
    *file = files->own.items[--files->own.count];
}

static uint64_t stamp_of(const char *root, const sp_names *paths)
{
    uint64_t stamp = 0;
    SP_EACH (char *const, relative, paths) {
        char *path = sp_path_join(root, *relative);
        stamp = sp_hash_combine(sp_hash_combine(stamp, sp_hash_text(*relative)), sp_file_stamp_of(path).version);
        free(path);
    }
    return stamp;
}

static void read_file(sp_shader_files *files, const char *root, const char *relative, sp_problems *problems)
{
    char *path = sp_path_join(root, relative);
    sp_shader_file file = {0};
    sp_error err;
    if (!sp_file_is_inside(path, root)) {
        sp_problems_error(problems, "%s: it is a link to something outside the project", relative);
    } else if (!sp_file_read_text(path, MAX_FILE_SIZE, &file.text, &err)) {
        sp_problems_error(problems, "%s", err.message);
        sp_text_deinit(&file.text);
    } else {
        file.name = sp_format("%s", relative + strlen(folder));
        sp_array_push(&files->own, file);
    }
    free(path);
}

bool sp_shader_files_read(sp_shader_files *files, const char *root, sp_problems *problems)
{
    static const char *const extensions[] = {".vert", ".geom", ".frag", ".glsl"};
    sp_names paths = {0};
    for (size_t i = 0; root && i < SP_COUNT(extensions); i++) {
        sp_folder_find(root, "shaders", extensions[i], &paths);
    }
    uint64_t stamp = stamp_of(root, &paths);
    bool changed = stamp != files->stamp;
    files->stamp = stamp;
    for (size_t row = files->own.count; changed && row-- > 0;) {
        if (!files->own.items[row].is_from_code) {
            drop_file(files, row);
        }
    }
    for (size_t i = 0; changed && i < paths.count; i++) {
        read_file(files, root, paths.items[i], problems);
    }
    sp_names_deinit(&paths);
    return changed;
}

void sp_shader_files_put(sp_shader_files *files, const char *stem, const char *extension, const char *text)
{
    sp_shader_file file = {.name = sp_format("%s%s", stem, extension), .is_from_code = true};
    for (size_t row = files->own.count; row-- > 0;) {
        if (files->own.items[row].is_from_code && sp_same_name(files->own.items[row].name, file.name)) {
            drop_file(files, row);
        }
    }
    if (!text) {
        free(file.name);
        return;
    }
    sp_text_append(&file.text, text);
    sp_array_push(&files->own, file);
}

static const sp_shader_file *find_own(const sp_shader_files *files, const char *name)
{
    const sp_shader_file *found = NULL;
    for (size_t i = 0; files && i < files->own.count; i++) {
        const sp_shader_file *file = &files->own.items[i];
        found = sp_same_name(file->name, name) && (!found || file->is_from_code) ? file : found;
    }
    return found;
}

const char *sp_shader_files_find(const sp_shader_files *files, const char *name)
{
    const sp_shader_file *own = find_own(files, name);
    if (own) {
        return sp_or_empty(own->text.chars);
    }
    char *path = sp_format("%s%s", folder, name);
    const sp_embedded *file = sp_embedded_find(path);
    free(path);
    return file ? file->bytes : NULL;
}

bool sp_shader_files_has_own(const sp_shader_files *files, const char *stem, const char *extension)
{
    char *name = sp_format("%s%s", stem, extension);
    bool found = find_own(files, name) != NULL;
    free(name);
    return found;
}

void sp_shader_files_deinit(sp_shader_files *files)
{
    while (files->own.count > 0) {
        drop_file(files, 0);
    }
    sp_array_deinit(&files->own);
}

/// What follows the directive on this line, or NULL if the line is something else.
static const char *after_directive(const char *line, const char *directive)
{
    line += strspn(line, " \t");
    if (*line != '#') {
        return NULL;
    }
    line += 1 + strspn(line + 1, " \t");
    if (strncmp(line, directive, strlen(directive)) != 0) {
        return NULL;
    }
    line += strlen(directive);
    return line + strspn(line, " \t");
}

static bool append_lines(sp_shader_source *source, const sp_shader_files *files, const char *text, const char *name,
                         sp_error *err);

static bool append_file(sp_shader_source *source, const sp_shader_files *files, const char *name, size_t length,
                        line_origin from, sp_error *err)
{
    char *kept = sp_format("%.*s", (int)length, name);
    sp_array_push(&source->names, kept);
    const char *text = sp_shader_files_find(files, kept);
    if (!text) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "%s%s:%d: there is no shader file \"%s\"", folder, from.file, from.line,
                       kept);
    }
    if (source->names.count == 1 && text[strspn(text, " \t\r\n")] == '\0') {
        return sp_fail(err, SP_ERR_SYNTAX, "%s%s:1: the file is empty", folder, kept);
    }
    if (source->names.count > MAX_INCLUDES) {
        return sp_fail(err, SP_ERR_LIMIT, "%s%s:%d: more than %d files are included; does one include itself?", folder,
                       from.file, from.line, MAX_INCLUDES);
    }
    return append_lines(source, files, text, kept, err);
}

static bool append_lines(sp_shader_source *source, const sp_shader_files *files, const char *text, const char *name,
                         sp_error *err)
{
    line_origin origin = {name, 1};
    for (const char *line = text; *line; origin.line++) {
        size_t length = strcspn(line, "\r\n");
        const char *included = after_directive(line, "include");
        if (included && *included == '"') {
            if (!append_file(source, files, included + 1, strcspn(included + 1, "\"\r\n"), origin, err)) {
                return false;
            }
        } else if (!name || !after_directive(line, "version")) {
            sp_text_printf(&source->text, "%.*s\n", (int)length, line);
            sp_array_push(&source->lines, origin);
        }
        line += length;
        line += *line == '\r';
        line += *line == '\n';
    }
    return true;
}

bool sp_shader_source_init(sp_shader_source *source, const sp_shader_files *files, const char *name,
                           const char *preamble, sp_error *err)
{
    return append_lines(source, files, preamble, NULL, err) &&
           append_file(source, files, name, strlen(name), (line_origin){name, 1}, err);
}

void sp_shader_source_deinit(sp_shader_source *source)
{
    sp_text_deinit(&source->text);
    sp_array_deinit(&source->lines);
    sp_names_deinit(&source->names);
}

static const char *first_error(const char *log)
{
    const char *line = strstr(log, "error");
    while (line && line > log && line[-1] != '\n') {
        line--;
    }
    return line ? line : log;
}

void sp_shader_source_locate(const sp_shader_source *source, sp_error *err)
{
    sp_error said = *err;
    const char *words = first_error(said.message);
    // Drivers write "0:12(3): ", "0(12) : " or "ERROR: 0:12: ".
    const char *place = words + strcspn(words, "0123456789\n");
    char *end = NULL;
    size_t number = place[0] == '0' && (place[1] == ':' || place[1] == '(') ? strtoul(place + 2, &end, 10) : 0;
    if (number == 0) {
        sp_error_set(err, said.status, "%s%s: %.*s", folder, source->names.items[0], (int)strcspn(words, "\n"), words);
        return;
    }
    words = end + strspn(end, "0123456789():; ");
    words += strncmp(words, "error: ", strlen("error: ")) == 0 ? strlen("error: ") : 0;
    line_origin origin = source->lines.items[(number < source->lines.count ? number : source->lines.count) - 1];
    int length = (int)strcspn(words, "\n");
    if (origin.file) {
        sp_error_set(err, said.status, "%s%s:%d: %.*s", folder, origin.file, origin.line, length, words);
    } else {
        sp_error_set(err, said.status, "shader-constants: %.*s", length, words);
    }
}
