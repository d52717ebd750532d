#include "edit/amend_files.h"

#include "core/path.h"
#include "edit/project_files.h"
#include "formats/storming/storming.h"
#include "reflect/json.h"

#include <string.h>

/// Copies a file's text, with new strings in place of some of the old.
typedef struct splicer {
    const char *copied, *scanned;
    sp_text *fresh;
} splicer;

static const char *end_of_string(const char *quote)
{
    const char *at = quote + 1;
    while (*at != '\0' && *at != '"') {
        at += at[0] == '\\' && at[1] != '\0' ? 2 : 1;
    }
    return *at == '"' ? at + 1 : at;
}

/// For an amendment of texts alone, which needs no sound file. Returns whether anything changed.
static bool amend_texts(const char *json, const sp_amendment *amendment, sp_text *fresh)
{
    sp_arena arena = {0};
    const char *key = NULL;
    const char *copied = json;
    for (const char *end = json, *quote; (quote = strchr(end, '"')) != NULL;) {
        end = end_of_string(quote);
        sp_value string;
        if (!sp_json_parse(quote, (size_t)(end - quote), &arena, &string, NULL)) {
            continue;
        }
        bool is_key = end[strspn(end, " \t\r\n")] == ':';
        const char *text = is_key ? NULL : amendment->replace(amendment->context, &arena, key, string.text);
        key = is_key ? string.text : key;
        if (text) {
            string = sp_value_text(text);
            sp_text_append_bytes(fresh, copied, (size_t)(quote - copied));
            sp_json_append_line(fresh, &string);
            copied = end;
        }
    }
    if (copied != json) {
        sp_text_append(fresh, copied);
    }
    sp_arena_deinit(&arena);
    return copied != json;
}

static bool splice_string(splicer *s, const char *old, const char *now)
{
    const char *quote = strchr(s->scanned, '"');
    if (!quote) {
        return false;
    }
    s->scanned = end_of_string(quote);
    if (strcmp(old, now) != 0) {
        sp_value string = sp_value_text(now);
        sp_text_append_bytes(s->fresh, s->copied, (size_t)(quote - s->copied));
        sp_json_append_line(s->fresh, &string);
        s->copied = s->scanned;
    }
    return true;
}

/// A tree's keys and texts come in the order of the file's strings. Fails if the two trees differ in shape.
static bool splice(splicer *s, const sp_value *old, const sp_value *now)
{
    if (old->kind != now->kind || (sp_value_has_children(old) && old->count != now->count)) {
        return false;
    }
    bool ok = old->kind != SP_VALUE_TEXT || splice_string(s, old->text, now->text);
    for (uint32_t i = 0; ok && sp_value_has_children(old) && i < old->count; i++) {
        ok = (old->kind == SP_VALUE_LIST || splice_string(s, old->items[i].key, now->items[i].key)) &&
             splice(s, &old->items[i], &now->items[i]);
    }
    return ok;
}

/// Where more than strings must change, the file takes the canonical form.
static void write_changes(const char *json, const sp_value *old, const sp_value *now, sp_text *fresh)
{
    splicer s = {json, json, fresh};
    if (splice(&s, old, now) && !strchr(s.scanned, '"')) {
        sp_text_append(fresh, s.copied);
    } else {
        sp_text_clear(fresh);
        sp_json_append_file(fresh, now);
    }
}

static bool amend_rows(const char *json, const sp_amendment *amendment, sp_text *fresh)
{
    sp_arena arena = {0};
    sp_value old;
    bool changed = sp_json_parse(json, strlen(json), &arena, &old, NULL);
    if (changed) {
        sp_value now = sp_value_copy(&arena, &old);
        changed = sp_value_amend(&now, &arena, amendment);
        if (changed) {
            write_changes(json, &old, &now, fresh);
        }
    }
    sp_arena_deinit(&arena);
    return changed;
}

bool sp_path_is_json(const char *path)
{
    return sp_path_has_extension(path, ".json") || sp_path_has_extension(path, SP_STORMING_SCENE) ||
           sp_path_has_extension(path, SP_STORMING_PROJECT);
}

static bool amend_file(const char *root, const char *path, const sp_amendment *amendment, sp_text *fresh)
{
    char *whole = sp_path_join(root, path);
    sp_text old = {0};
    bool changed = sp_path_is_json(path) && !sp_path_below(path, "saves") && sp_file_is_inside(whole, root) &&
                   sp_file_read_text(whole, SP_JSON_MAX_SIZE, &old, NULL) &&
                   (amendment->change_row ? amend_rows : amend_texts)(sp_or_empty(old.chars), amendment, fresh);
    sp_text_deinit(&old);
    free(whole);
    return changed;
}

bool sp_project_would_amend(const char *root, const char *path, const sp_amendment *amendment)
{
    sp_text unwanted = {0};
    bool would = amend_file(root, path, amendment, &unwanted);
    sp_text_deinit(&unwanted);
    return would;
}

/// Each file's new text is written beside it, under a hidden name; `drafts` gets those and the files, by turns.
static bool write_drafts(const char *root, const sp_amendment *amendment, sp_names *drafts, sp_error *err)
{
    sp_names files = {0};
    sp_project_list_files(root, "", "", &files);
    bool ok = true;
    for (size_t i = 0; ok && i < files.count; i++) {
        sp_text fresh = {0};
        char *whole = sp_path_join(root, files.items[i]);
        char *real = amend_file(root, files.items[i], amendment, &fresh) ? sp_file_real_path(whole) : NULL;
        if (real) {
            char *draft = sp_format("%.*s.sprawl-draft-%zu.tmp", (int)(sp_path_name(real) - real), real, i);
            sp_array_push(drafts, draft);
            sp_array_push(drafts, real);
            sp_file_remove_tree(draft);
            ok = sp_file_write(draft, fresh.chars, fresh.length, err) || sp_error_in_file(err, files.items[i]);
        }
        free(whole);
        sp_text_deinit(&fresh);
    }
    sp_names_deinit(&files);
    return ok;
}

bool sp_project_amend_files(const char *root, const sp_amendment *amendment, sp_error *err)
{
    sp_names drafts = {0};
    bool ok = write_drafts(root, amendment, &drafts, err);
    for (size_t i = 0; i < drafts.count; i += 2) {
        ok = ok && sp_file_rename_over(drafts.items[i], drafts.items[i + 1], err);
        sp_file_remove_tree(drafts.items[i]);
    }
    sp_names_deinit(&drafts);
    return ok;
}
