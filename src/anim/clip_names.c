#include "anim/clip_names.h"

#include "core/path.h"
#include "core/text.h"
#include "model/words.h"
#include "scene/world_assets.h"

static const sp_clip *clip_numbered(const sp_model *model, const char *digits)
{
    bool is_number = *digits && strspn(digits, "0123456789") == strlen(digits);
    unsigned long index = strtoul(digits, NULL, 10);
    return is_number && index < model->clips.count ? &model->clips.items[index] : NULL;
}

/// Exporters put the skeleton's name in front, as in "Armature|Walk", which may be left out.
static const sp_clip *clip_named(const sp_model *model, const char *name)
{
    const sp_clip *found = NULL;
    SP_EACH (const sp_clip, clip, &model->clips) {
        if (strcmp(clip->name, name) == 0) {
            return clip;
        }
        bool is_alike = sp_same_name(clip->name, name) || sp_same_name(sp_name_without_scope(clip->name), name);
        found = !found && is_alike ? clip : found;
    }
    return found;
}

/// A file of one motion often has a pose too, and may list that first.
static const sp_clip *longest_clip(const sp_model *model)
{
    const sp_clip *longest = NULL;
    SP_EACH (const sp_clip, clip, &model->clips) {
        longest = !longest || clip->seconds > longest->seconds ? clip : longest;
    }
    return longest;
}

static void list_clips(sp_text *text, const sp_model *model)
{
    for (size_t i = 0; i < model->clips.count && text->length < 240; i++) {
        sp_text_printf(text, "%s%s", i > 0 ? ", " : "", model->clips.items[i].name);
    }
    sp_text_append(text, model->clips.count == 0 ? "none" : text->length >= 240 ? "..." : "");
}

static bool refuse(const char *path, const sp_model *model, const sp_model *moves, const char *name, sp_error *err)
{
    sp_text names = {0};
    list_clips(&names, model);
    if (moves) {
        sp_text_append(&names, "; any person can also play ");
        list_clips(&names, moves);
    }
    sp_error_set(err, SP_ERR_NOT_FOUND, "%s has no clip \"%s\"; it has %s", path, name, names.chars);
    sp_text_deinit(&names);
    return false;
}

static bool find_in_file(sp_world *world, const char *path, const char *name, sp_found_clip *found, sp_error *err)
{
    sp_assets *assets = sp_world_assets(world);
    sp_error failure;
    if (!sp_assets_check(assets, SP_ASSET_MODEL, path, &failure) &&
        sp_assets_model_is_missing(assets, sp_assets_request_model(assets, path))) {
        return sp_fail(err, failure.status, "%s", failure.message);
    }
    found->model = sp_world_model(world, path);
    found->clip = *name ? clip_named(found->model, name) : longest_clip(found->model);
    found->clip = found->clip ? found->clip : clip_numbered(found->model, name);
    return found->clip || refuse(path, found->model, NULL, name, err);
}

static bool names_a_file(const char *name)
{
    const char *extension = strrchr(sp_path_name(name), '.');
    bool has_extension = extension && strlen(extension) >= 4 && extension[1] > '9';
    return strchr(name, '/') || has_extension || strncmp(name, "builtin:", strlen("builtin:")) == 0;
}

static bool find_elsewhere(sp_world *world, const char *name, sp_found_clip *found, sp_error *err)
{
    const char *mark = strrchr(name, '#');
    char *typed = sp_format("%.*s", (int)(mark ? (size_t)(mark - name) : strlen(name)), name);
    char *path = sp_path_in_project(typed);
    bool ok = path && *path ? find_in_file(world, path, mark ? mark + 1 : "", found, err)
                            : sp_fail(err, SP_ERR_RANGE, "%s: a clip's file must be inside the project", name);
    free(path);
    free(typed);
    return ok;
}

bool sp_find_clip(sp_world *world, const sp_rig *rig, const char *name, sp_found_clip *found, sp_error *err)
{
    *found = (sp_found_clip){rig->model, clip_named(rig->model, name)};
    if (!found->clip && name[0] == '#') {
        found->clip = clip_numbered(rig->model, name + 1);
    } else if (!found->clip && (strchr(name, '#') || names_a_file(name))) {
        return find_elsewhere(world, name, found, err);
    }
    const sp_model *moves = !found->clip && rig->humanoid.is_whole ? sp_world_model(world, SP_KIT_MOVES) : NULL;
    if (moves) {
        *found = (sp_found_clip){moves, clip_named(moves, name)};
    }
    return found->clip || refuse(rig->path, rig->model, moves, name, err);
}

const sp_clip *sp_guess_clip(const sp_model *model, const char *keywords)
{
    const sp_clip *best = NULL;
    int fewest_others = SP_MAX_WORDS;
    SP_EACH (const sp_clip, clip, &model->clips) {
        sp_words words = sp_words_of(clip->name);
        bool matches = sp_words_take(&words, keywords);
        sp_words_take(&words, "loop cycle fwd forward");
        if (matches && clip->seconds > 0 && words.count < fewest_others) {
            best = clip;
            fewest_others = words.count;
        }
    }
    return best;
}
