// Getting images into resources/, where L-SIM looks for them by their bare names.
#include "edit/lsim/saver.h"

#include "asset/load.h"
#include "core/digest.h"
#include "core/file.h"
#include "formats/images/image_file.h"
#include "formats/models/source.h"
#include "scene/lsim/folder.h"
#include "scene/world_assets.h"

#include <inttypes.h>

/// Whether the file is now there with these bytes, or could not be written. False if the name is another's.
static bool try_name(sp_lsim_saver *s, const char *name, const sp_text *bytes)
{
    const char *inside = sp_lsim_texture_path(s->root, name, &s->arena);
    char *path = sp_path_join(s->root, inside);
    sp_text old = {0};
    bool is_free = sp_file_kind_of(path) == SP_FILE_MISSING;
    bool is_same = !is_free && sp_file_read(path, bytes->length, &old, NULL) && old.length == bytes->length &&
                   memcmp(sp_or_empty(old.chars), sp_or_empty(bytes->chars), old.length) == 0;
    if (is_free && !s->failed) {
        s->failed = !sp_file_write_under(s->root, inside, bytes->chars, bytes->length, s->err);
    }
    sp_text_deinit(&old);
    free(path);
    return is_free || is_same;
}

/// Under a name that comes from its contents, so that saving again finds it there.
static const char *keep_under_digest(sp_lsim_saver *s, const char *stem, const char *extension, const sp_text *bytes)
{
    const char *kept = NULL;
    for (uint32_t number = (uint32_t)sp_digest_of(bytes->chars, bytes->length).low; !kept; number++) {
        char *name = sp_format("%.*s-%08" PRIx32 "%s", (int)strcspn(stem, "."), stem, number, extension);
        kept = try_name(s, name, bytes) ? sp_arena_strdup(&s->arena, name) : NULL;
        free(name);
    }
    return kept;
}

const char *sp_lsim_keep_image(sp_lsim_saver *s, const char *stem, const sp_image *image)
{
    sp_text bytes = {0};
    s->failed = s->failed || !sp_image_encode_png(image, &bytes, s->err);
    const char *name = s->failed ? "" : keep_under_digest(s, stem, ".png", &bytes);
    sp_text_deinit(&bytes);
    return name;
}

static const char *remember(sp_lsim_saver *s, uint64_t key, const char *name)
{
    sp_map_put(&s->name_places, key, s->names.count);
    sp_array_push(&s->names, name);
    return name;
}

static const char *recall(const sp_lsim_saver *s, uint64_t key)
{
    const uint64_t *place = sp_map_find(&s->name_places, key);
    return place ? s->names.items[*place] : NULL;
}

const char *sp_lsim_keep_asset(sp_lsim_saver *s, uint32_t image)
{
    sp_assets *assets = sp_world_assets(s->world);
    if (image == SP_NO_ASSET || sp_assets_image_is_missing(assets, image)) {
        return "";
    }
    const char *name = recall(s, image);
    return name ? name : remember(s, image, sp_lsim_keep_image(s, "texture", sp_assets_image(assets, image)));
}

/// One that is missing keeps its name, for when it turns up.
static const char *copy_file(sp_lsim_saver *s, const char *path)
{
    char *whole = sp_path_join(sp_assets_root(sp_world_assets(s->world)), path);
    const char *name = sp_path_name(path);
    sp_text bytes = {0};
    if (sp_file_read(whole, SP_MAX_MODEL_FILE_SIZE, &bytes, NULL) && !try_name(s, name, &bytes)) {
        name = keep_under_digest(s, name, sp_or_empty(strrchr(name, '.')), &bytes);
    }
    sp_text_deinit(&bytes);
    free(whole);
    return sp_arena_strndup(&s->arena, name, strnlen(name, SP_LSIM_LONGEST_NAME));
}

const char *sp_lsim_keep_file(sp_lsim_saver *s, const char *path)
{
    if (sp_is_empty(path)) {
        return "";
    }
    sp_asset_id image = sp_assets_request_image(sp_world_assets(s->world), path);
    if (sp_builtin_name(path)) {
        return sp_lsim_keep_asset(s, image);
    }
    const char *name = recall(s, image);
    return name ? name : remember(s, image, copy_file(s, path));
}
