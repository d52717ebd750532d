// Which side files a model needs is known only once it has been parsed, so it has two entries. The first, keyed by
// its own bytes, lists their names. The second, keyed by those files' bytes as well, is the cooked model.
#include "asset/cook.h"

#include "asset/cache.h"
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

static bool fetch(sp_digest list_key, sp_model_source *source, sp_model *model)
{
    sp_text names = {0};
    if (!sp_cache_get(list_key, &names)) {
        return false;
    }
    for (size_t at = 0; at < names.length; at += strlen(names.chars + at) + 1) {
        sp_text contents = {0};
        sp_model_source_read(source, names.chars + at, &contents, NULL);
        sp_text_deinit(&contents);
    }
    sp_text cooked = {0};
    bool found = sp_cache_get(key_of_model(list_key, source), &cooked) && sp_model_uncook(&cooked, model, NULL);
    if (!found) {
        sp_model_source_forget_files(source);
    }
    sp_text_deinit(&cooked);
    sp_text_deinit(&names);
    return found;
}

static void store(sp_digest list_key, const sp_model_source *source, const sp_text *cooked)
{
    sp_text names = {0};
    SP_EACH (const sp_side_file, file, &source->side_files) {
        sp_text_append_bytes(&names, file->name, strlen(file->name) + 1);
    }
    sp_cache_put(key_of_model(list_key, source), cooked->chars, cooked->length);
    sp_cache_put(list_key, names.chars, names.length);
    sp_text_deinit(&names);
}

bool sp_cook_model(sp_model_source *source, sp_model *model, bool *was_cached, sp_error *err)
{
    sp_digest list_key = key_of_list(source);
    *was_cached = fetch(list_key, source, model);
    if (*was_cached) {
        return true;
    }
    sp_text cooked = {0};
    bool ok = sp_model_import(source, &cooked, err) && sp_model_uncook(&cooked, model, err);
    if (ok) {
        store(list_key, source, &cooked);
    }
    sp_text_deinit(&cooked);
    return ok;
}
