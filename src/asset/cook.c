// Which side files a model needs is known only once it has been parsed, so it has two entries. The first, keyed by
// its own bytes, lists their names. The second, keyed by those files' bytes as well, is the cooked model,
// or why it was refused.
#include "asset/cook.h"

#include "asset/cache.h"
#include "core/memory.h"
#include "formats/models/cooked.h"
#include "formats/models/import.h"

static sp_digest key_of_list(const sp_model_source *source)
{
    const char *extension = sp_or_empty(strrchr(source->path, '.'));
    sp_digest reader = sp_digest_combine(sp_importer_version(), sp_digest_of(extension, strlen(extension)));
    return sp_digest_combine(reader, sp_digest_of(source->bytes, source->size));
}

static sp_digest key_of_model(sp_digest list_key, const sp_model_source *source)
{
    sp_digest key = sp_digest_combine(list_key, (sp_digest){0});
    SP_EACH (const sp_side_file, file, &source->side_files) {
        key = sp_digest_combine(sp_digest_combine(key, sp_digest_of(file->name, strlen(file->name))), file->digest);
    }
    return key;
}

/// A message may name files, so it holds only for a model in the same place.
static sp_digest key_of_refusal(sp_digest list_key, const sp_model_source *source)
{
    char *place = sp_format("%s/%s", sp_or_empty(source->root), source->path);
    sp_digest key = sp_digest_combine(key_of_model(list_key, source), sp_digest_of(place, strlen(place)));
    free(place);
    return key;
}

static bool read_listed_files(sp_digest list_key, sp_model_source *source)
{
    sp_text names = {0};
    bool found = sp_cache_get(list_key, &names);
    for (size_t at = 0; at < names.length; at += strlen(names.chars + at) + 1) {
        sp_text contents = {0};
        sp_model_source_read(source, names.chars + at, &contents, NULL);
        sp_text_deinit(&contents);
    }
    sp_text_deinit(&names);
    return found;
}

static bool fetch_model(sp_digest list_key, const sp_model_source *source, sp_model *model)
{
    sp_text cooked = {0};
    bool found = sp_cache_get(key_of_model(list_key, source), &cooked) && sp_model_uncook(&cooked, model, NULL);
    sp_text_deinit(&cooked);
    return found;
}

/// The entry is one byte of status, and then the message.
static bool fetch_refusal(sp_digest list_key, const sp_model_source *source, sp_error *err)
{
    sp_text entry = {0};
    bool found = sp_cache_get(key_of_refusal(list_key, source), &entry) && entry.length > 1;
    if (found) {
        sp_error_set(err, (sp_status)entry.chars[0], "%s", entry.chars + 1);
    }
    sp_text_deinit(&entry);
    return found;
}

static void store_list(sp_digest list_key, const sp_model_source *source)
{
    sp_text names = {0};
    SP_EACH (const sp_side_file, file, &source->side_files) {
        sp_text_append_bytes(&names, file->name, strlen(file->name) + 1);
    }
    sp_cache_put(list_key, names.chars, names.length);
    sp_text_deinit(&names);
}

static void store_refusal(sp_digest list_key, const sp_model_source *source, const sp_error *refusal)
{
    char *entry = sp_format("%c%s", (int)refusal->status, refusal->message);
    sp_cache_put(key_of_refusal(list_key, source), entry, strlen(entry));
    free(entry);
    store_list(list_key, source);
}

static bool import_and_store(sp_digest list_key, sp_model_source *source, sp_model *model, sp_error *err)
{
    sp_text cooked = {0};
    sp_error failure = {0};
    bool is_final = false;
    bool ok = sp_model_import(source, &cooked, &is_final, &failure) && sp_model_uncook(&cooked, model, &failure);
    if (ok) {
        sp_cache_put(key_of_model(list_key, source), cooked.chars, cooked.length);
        store_list(list_key, source);
    } else if (is_final) {
        store_refusal(list_key, source, &failure);
    }
    sp_text_deinit(&cooked);
    return ok || sp_fail(err, failure.status, "%s", failure.message);
}

bool sp_cook_model(sp_model_source *source, sp_model *model, bool *was_cached, sp_error *err)
{
    sp_digest list_key = key_of_list(source);
    bool is_listed = read_listed_files(list_key, source);
    bool found = is_listed && fetch_model(list_key, source, model);
    *was_cached = found || (is_listed && fetch_refusal(list_key, source, err));
    if (*was_cached) {
        return found;
    }
    sp_model_source_forget_files(source);
    return import_and_store(list_key, source, model, err);
}
