#include "app/export/record.h"

#include "core/path.h"
#include "reflect/get.h"
#include "reflect/json.h"
#include "reflect/set.h"
#include "reflect/version.h"

#include <string.h>

#define FORMAT_NAME "sprawl export"

enum {
    RECORD_VERSION = 1,
};

static const sp_field record_fields[] = {
    SP_FIELD(sp_export_record, format, "format", .doc = "Tells it from other JSON."),
    SP_FIELD(sp_export_record, version, "version", .doc = "Of the format."),
    SP_FIELD(sp_export_record, name, "name", .doc = "The game's."),
    SP_LIST_FIELD(sp_export_record, files, "files", .doc = "All that the next export may replace.",
                  .item = &(const sp_field)SP_ITEM(char *)),
};

static const sp_type record_type =
    SP_TYPE(sp_export_record, "export.json", record_fields, .doc = "What an export made.");

bool sp_is_export(const char *folder)
{
    char *path = sp_path_join(folder, SP_EXPORT_RECORD);
    bool exists = sp_file_kind_of(path) == SP_FILE_REGULAR;
    free(path);
    return exists;
}

static bool check_record(const sp_export_record *record, sp_error *err)
{
    if (strcmp(sp_or_empty(record->format), FORMAT_NAME) != 0 || sp_is_empty(record->name)) {
        return sp_fail(err, SP_ERR_SYNTAX, "'sprawl export' did not write this");
    }
    SP_EACH (char *const, file, &record->files) {
        char *inside = sp_path_in_project(sp_or_empty(*file));
        bool is_inside = !sp_is_empty(inside);
        free(inside);
        if (!is_inside) {
            return sp_fail(err, SP_ERR_RANGE, "\"%.200s\" is not inside the export", sp_or_empty(*file));
        }
    }
    return true;
}

bool sp_export_record_load(const char *folder, sp_export_record *record, sp_error *err)
{
    *record = (sp_export_record){0};
    char *path = sp_path_join(folder, SP_EXPORT_RECORD);
    sp_arena arena = {0};
    sp_value root = SP_NIL;
    bool ok = sp_json_load(path, &arena, &root, err);
    if (ok) {
        ok = sp_check_format_version(&root, RECORD_VERSION, err) &&
             sp_object_set(&record_type, record, &root, NULL, &(sp_unknown_keys){0}, err) && check_record(record, err);
        ok = ok || sp_error_in_file(err, path);
    }
    sp_arena_deinit(&arena);
    free(path);
    return ok;
}

void sp_export_record_deinit(sp_export_record *record)
{
    sp_object_deinit(&record_type, record);
}

bool sp_export_record_save(const char *folder, const char *name, const sp_names *files, sp_error *err)
{
    sp_export_record record = {(char *)FORMAT_NAME, RECORD_VERSION, (char *)name, *files};
    sp_arena arena = {0};
    sp_text text = {0};
    sp_value root = sp_object_get(&record_type, &record, &arena);
    sp_json_append_file(&text, &root);
    bool ok = sp_file_write_under(folder, SP_EXPORT_RECORD, text.chars, text.length, err);
    sp_text_deinit(&text);
    sp_arena_deinit(&arena);
    return ok;
}
