#include "asset/assets.h"

#include "asset/load.h"
#include "core/digest.h"
#include "core/hash.h"
#include "core/log.h"
#include "core/map.h"
#include "core/memory.h"
#include "core/tasks.h"
#include "core/text.h"
#include "formats/images/image_file.h"

#include <assert.h>

enum {
    /// How many files of each kind one reload looks at. The next goes on from there.
    FILES_PER_RELOAD = 512,
};

/// What came of one attempt to load.
typedef struct outcome {
    sp_model model;
    sp_image image;
    sp_font *font;
    sp_sound *sound;
    sp_load_record record;
    char *failure; ///< NULL if it loaded.
    sp_status status;
} outcome;

/// One asset. Until it is settled, a worker may be writing its outcome; the rest does not change meanwhile.
typedef struct slot {
    sp_task task;
    const char *root;
    const atomic_bool *cancelled;
    sp_asset_kind kind;
    char *path;       ///< For an embedded image, only words for messages.
    sp_text embedded; ///< An embedded image's file, until it is decoded.
    outcome outcome;
    bool is_settled, is_logged;
    bool is_adopted;
    bool is_excused; ///< Its file is expected to have gone.
    uint32_t revision, last_drop;
    struct slot *successor; ///< The same file, being loaded again. Or NULL.
} slot;

/// The assets of one kind.
typedef struct shelf {
    SP_ARRAY(slot *) slots; ///< By id.
    sp_map id_by_hash;
    size_t last_looked_at;
} shelf;

struct sp_assets {
    char *root;
    sp_primitive_settings primitives;
    sp_tasks *tasks;
    shelf shelves[SP_ASSET_KIND_COUNT];
    sp_map embedded_by_digest;
    SP_ARRAY(sp_asset_id) dropped; ///< Models whose handles are free.
    uint32_t revision, drops;
    atomic_bool is_closing;
};

static bool load(const slot *asset, outcome *result, sp_error *err)
{
    switch (asset->kind) {
    case SP_ASSET_MODEL:
        return sp_load_model(asset->root, asset->path, asset->cancelled, &result->model, &result->record, err);
    case SP_ASSET_FONT:
        return sp_load_font(asset->root, asset->path, &result->font, &result->record, err);
    case SP_ASSET_SOUND:
        return sp_load_sound(asset->root, asset->path, &result->sound, &result->record, err);
    default:
        if (asset->embedded.length == 0) {
            return sp_load_image(asset->root, asset->path, &result->image, &result->record, err);
        }
        return sp_image_decode(asset->embedded.chars, asset->embedded.length, &result->image, err) ||
               sp_error_in_file(err, asset->path);
    }
}

static outcome attempt(const slot *asset)
{
    outcome result = {0};
    sp_error err = {0};
    bool ok = load(asset, &result, &err);
    result.failure = ok ? NULL : sp_strdup(err.message);
    result.status = err.status;
    return result;
}

static void deinit_outcome(outcome *result)
{
    sp_model_deinit(&result->model);
    sp_image_deinit(&result->image);
    sp_font_close(result->font);
    sp_sound_release(result->sound);
    sp_load_record_deinit(&result->record);
    free(result->failure);
}

static void run_load(sp_task *task)
{
    slot *asset = (slot *)task;
    asset->outcome = attempt(asset);
    sp_text_deinit(&asset->embedded);
}

static slot *new_slot(const sp_assets *assets, sp_asset_kind kind, const char *path)
{
    slot *asset = sp_new(slot);
    *asset = (slot){{.run = run_load}, assets->root, &assets->is_closing, kind, sp_strdup(path)};
    return asset;
}

static void destroy_slot(slot *asset)
{
    if (asset) {
        deinit_outcome(&asset->outcome);
        sp_text_deinit(&asset->embedded);
        free(asset->path);
        free(asset);
    }
}

static slot *add_slot(sp_assets *assets, sp_asset_kind kind, const char *path)
{
    slot *asset = new_slot(assets, kind, path);
    sp_array_push(&assets->shelves[kind].slots, asset);
    return asset;
}

static void make_primitive(const sp_assets *assets, slot *asset, sp_primitive primitive)
{
    asset->outcome.model = sp_model_of_geometry(sp_primitive_build(primitive, &assets->primitives));
    asset->is_settled = true;
}

static void make_checker(slot *asset)
{
    static const uint8_t colours[2][4] = {{255, 0, 255, 255}, {24, 24, 24, 255}};
    sp_image *image = &asset->outcome.image;
    *image = sp_image_blank(64, 64);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            memcpy(sp_image_pixel(image, x, y), colours[(x / 16 + y / 16) % 2], 4);
        }
    }
    asset->is_settled = true;
}

static void make_silence(slot *asset)
{
    asset->outcome.sound = sp_sound_silence();
    asset->is_settled = true;
}

sp_assets *sp_assets_create(const char *root, const sp_primitive_settings *primitives)
{
    sp_assets *assets = sp_new(sp_assets);
    assets->root = sp_strdup(root);
    assets->primitives = *primitives;
    assets->tasks = sp_tasks_create();
    for (sp_asset_kind kind = 0; kind < SP_ASSET_KIND_COUNT; kind++) {
        add_slot(assets, kind, "")->is_settled = true; // SP_NO_ASSET
    }
    make_primitive(assets, add_slot(assets, SP_ASSET_MODEL, ""), SP_PRIMITIVE_CUBE);
    make_checker(add_slot(assets, SP_ASSET_IMAGE, ""));
    make_silence(add_slot(assets, SP_ASSET_SOUND, ""));
    sp_tasks_post(assets->tasks, &add_slot(assets, SP_ASSET_FONT, SP_DEFAULT_FONT)->task);
    return assets;
}

static void log_once(slot *asset)
{
    if (asset->is_logged) {
        return;
    }
    if (asset->outcome.failure) {
        sp_log_warn("ASSET", "%s", asset->outcome.failure);
        asset->is_logged = true;
    } else if (!sp_is_empty(asset->outcome.model.flaws)) {
        sp_log_warn("ASSET", "%s: %s", asset->path, asset->outcome.model.flaws);
        asset->is_logged = true;
    }
}

static void deinit_shelf(shelf *kind)
{
    SP_EACH (slot *, asset, &kind->slots) {
        destroy_slot((*asset)->successor);
        destroy_slot(*asset);
    }
    sp_array_deinit(&kind->slots);
    sp_map_deinit(&kind->id_by_hash);
}

const char *sp_assets_root(const sp_assets *assets)
{
    return assets->root;
}

void sp_assets_destroy(sp_assets *assets)
{
    if (!assets) {
        return;
    }
    atomic_store(&assets->is_closing, true);
    sp_tasks_destroy(assets->tasks);
    for (sp_asset_kind kind = 0; kind < SP_ASSET_KIND_COUNT; kind++) {
        deinit_shelf(&assets->shelves[kind]);
    }
    sp_map_deinit(&assets->embedded_by_digest);
    sp_array_deinit(&assets->dropped);
    free(assets->root);
    free(assets);
}

static void start(sp_assets *assets, slot *asset)
{
    const char *name = asset->kind == SP_ASSET_MODEL ? sp_builtin_name(asset->path) : NULL;
    for (sp_primitive primitive = 0; name && primitive < SP_PRIMITIVE_COUNT; primitive++) {
        if (sp_same_name(name, sp_primitive_name(primitive))) {
            make_primitive(assets, asset, primitive);
            return;
        }
    }
    sp_tasks_post(assets->tasks, &asset->task);
}

static sp_asset_id request(sp_assets *assets, sp_asset_kind kind, const char *path)
{
    shelf *known = &assets->shelves[kind];
    if (sp_is_empty(path)) {
        return SP_NO_ASSET;
    }
    uint64_t key = sp_hash_text(path) | 1;
    // Paths whose hashes collide take the next odd key.
    for (const uint64_t *id; (id = sp_map_find(&known->id_by_hash, key)) != NULL; key += 2) {
        if (strcmp(known->slots.items[*id]->path, path) == 0) {
            return (sp_asset_id)*id;
        }
    }
    sp_asset_id id = (sp_asset_id)known->slots.count;
    sp_map_put(&known->id_by_hash, key, id);
    start(assets, add_slot(assets, kind, path));
    return id;
}

static slot *slot_of(const sp_assets *assets, sp_asset_kind kind, sp_asset_id id)
{
    assert(id < assets->shelves[kind].slots.count);
    return assets->shelves[kind].slots.items[id];
}

static slot *settled(sp_assets *assets, sp_asset_kind kind, sp_asset_id id)
{
    slot *asset = slot_of(assets, kind, id);
    if (!asset->is_settled) {
        sp_tasks_finish(assets->tasks, &asset->task);
        asset->is_settled = true;
    }
    return asset;
}

/// A failure is logged here, where it is first felt, so that the log's order does not depend on threads.
static const outcome *usable(sp_assets *assets, sp_asset_kind kind, sp_asset_id id)
{
    assert(id != SP_NO_ASSET);
    slot *asset = settled(assets, kind, id);
    log_once(asset);
    return &(asset->outcome.failure ? settled(assets, kind, SP_PLACEHOLDER_ASSET) : asset)->outcome;
}

sp_asset_id sp_assets_request_model(sp_assets *assets, const char *path)
{
    return request(assets, SP_ASSET_MODEL, path);
}

sp_asset_id sp_assets_request_image(sp_assets *assets, const char *path)
{
    return request(assets, SP_ASSET_IMAGE, path);
}

sp_asset_id sp_assets_request_sound(sp_assets *assets, const char *path)
{
    return request(assets, SP_ASSET_SOUND, path);
}

/// These are known by their contents: models share them, and a model that is reloaded with another gets a new handle.
static sp_asset_id request_embedded(sp_assets *assets, const slot *owner, const sp_texture *texture)
{
    uint64_t key = sp_digest_of(texture->bytes.items, texture->bytes.count).low | 1;
    const uint64_t *known = sp_map_find(&assets->embedded_by_digest, key);
    if (known) {
        return (sp_asset_id)*known;
    }
    sp_asset_id id = (sp_asset_id)assets->shelves[SP_ASSET_IMAGE].slots.count;
    sp_map_put(&assets->embedded_by_digest, key, id);
    char *words = sp_format("%s: the embedded image \"%s\"", owner->path, texture->path);
    slot *asset = add_slot(assets, SP_ASSET_IMAGE, words);
    free(words);
    sp_text_append_bytes(&asset->embedded, texture->bytes.items, texture->bytes.count);
    start(assets, asset);
    return id;
}

sp_asset_id sp_assets_request_texture(sp_assets *assets, sp_asset_id model, int texture)
{
    const slot *owner = settled(assets, SP_ASSET_MODEL, model);
    if (texture < 0 || (size_t)texture >= owner->outcome.model.textures.count) {
        return SP_NO_ASSET;
    }
    const sp_texture *wanted = &owner->outcome.model.textures.items[texture];
    if (wanted->bytes.count > 0) {
        return request_embedded(assets, owner, wanted);
    }
    if (owner->is_adopted) {
        return sp_assets_request_image(assets, wanted->path);
    }
    const sp_load_record *record = &owner->outcome.record;
    char *path = sp_texture_path(record->files.count > 0 ? record->files.items[0].path : owner->path, wanted);
    sp_asset_id id = path[0] ? sp_assets_request_image(assets, path) : SP_PLACEHOLDER_ASSET;
    free(path);
    return id;
}

sp_asset_id sp_assets_adopt_model(sp_assets *assets, sp_model model)
{
    if (assets->dropped.count == 0) {
        sp_array_push(&assets->dropped, (sp_asset_id)assets->shelves[SP_ASSET_MODEL].slots.count);
        add_slot(assets, SP_ASSET_MODEL, "");
    }
    sp_asset_id id = assets->dropped.items[--assets->dropped.count];
    slot *asset = slot_of(assets, SP_ASSET_MODEL, id);
    asset->outcome.model = model;
    asset->is_settled = asset->is_adopted = true;
    return id;
}

void sp_assets_drop_model(sp_assets *assets, sp_asset_id id)
{
    slot *asset = slot_of(assets, SP_ASSET_MODEL, id);
    assert(asset->is_adopted);
    sp_model_deinit(&asset->outcome.model);
    asset->last_drop = ++assets->drops;
    sp_array_push(&assets->dropped, id);
}

uint32_t sp_assets_drops(const sp_assets *assets)
{
    return assets->drops;
}

uint32_t sp_assets_model_last_drop(const sp_assets *assets, sp_asset_id id)
{
    return slot_of(assets, SP_ASSET_MODEL, id)->last_drop;
}

static bool is_ready(sp_assets *assets, slot *asset)
{
    asset->is_settled = asset->is_settled || sp_tasks_is_done(assets->tasks, &asset->task);
    return asset->is_settled;
}

bool sp_assets_model_is_ready(sp_assets *assets, sp_asset_id id)
{
    return is_ready(assets, slot_of(assets, SP_ASSET_MODEL, id));
}

bool sp_assets_image_is_ready(sp_assets *assets, sp_asset_id id)
{
    return is_ready(assets, slot_of(assets, SP_ASSET_IMAGE, id));
}

const sp_model *sp_assets_model(sp_assets *assets, sp_asset_id id)
{
    return &usable(assets, SP_ASSET_MODEL, id)->model;
}

const sp_image *sp_assets_image(sp_assets *assets, sp_asset_id id)
{
    return &usable(assets, SP_ASSET_IMAGE, id)->image;
}

const sp_font *sp_assets_font(sp_assets *assets, const char *path)
{
    sp_asset_id id = sp_is_empty(path) ? SP_PLACEHOLDER_ASSET : request(assets, SP_ASSET_FONT, path);
    return usable(assets, SP_ASSET_FONT, id)->font;
}

sp_sound *sp_assets_sound(sp_assets *assets, const char *path)
{
    sp_asset_id id = sp_is_empty(path) ? SP_PLACEHOLDER_ASSET : request(assets, SP_ASSET_SOUND, path);
    return usable(assets, SP_ASSET_SOUND, id)->sound;
}

static bool check(sp_assets *assets, sp_asset_kind kind, sp_asset_id id, sp_error *err)
{
    const outcome *result = &settled(assets, kind, id)->outcome;
    return !result->failure || sp_fail(err, result->status, "%s", result->failure);
}

static bool check_model(sp_assets *assets, const char *path, sp_error *err)
{
    sp_asset_id id = sp_assets_request_model(assets, path);
    if (!check(assets, SP_ASSET_MODEL, id, err)) {
        return false;
    }
    const outcome *result = &slot_of(assets, SP_ASSET_MODEL, id)->outcome;
    for (int i = 0; (size_t)i < result->model.textures.count; i++) {
        if (!check(assets, SP_ASSET_IMAGE, sp_assets_request_texture(assets, id, i), err)) {
            return result->model.textures.items[i].bytes.count == 0 && sp_error_prefix(err, "%s: its texture ", path);
        }
    }
    const char *missing = sp_load_record_missing_side_file(&result->record);
    return !missing ||
           sp_fail(err, SP_ERR_NOT_FOUND, "%s: it needs %s, and the project has no such file", path, missing);
}

bool sp_assets_check(sp_assets *assets, sp_asset_kind kind, const char *path, sp_error *err)
{
    return kind == SP_ASSET_MODEL ? check_model(assets, path, err)
                                  : check(assets, kind, request(assets, kind, path), err);
}

const char *sp_assets_model_flaws(sp_assets *assets, const char *path)
{
    return sp_or_empty(settled(assets, SP_ASSET_MODEL, sp_assets_request_model(assets, path))->outcome.model.flaws);
}

/// Returns whether the asset was replaced.
static bool take_successor(sp_assets *assets, slot *asset)
{
    sp_tasks_finish(assets->tasks, &asset->successor->task);
    outcome fresh = asset->successor->outcome;
    bool loaded = !fresh.failure;
    if (loaded) {
        asset->revision = assets->revision + 1;
        asset->is_logged = false;
    } else if (!asset->is_excused) {
        sp_log_warn("ASSET", "%s", fresh.failure);
        asset->is_logged = true;
    }
    asset->is_excused = false;
    outcome old = asset->outcome;
    if (loaded || old.failure) {
        asset->outcome = fresh;
    } else {
        // The asset stays as it was, and is not tried again until its files change once more.
        asset->outcome.record = fresh.record;
        fresh.record = old.record;
        old = fresh;
    }
    asset->successor->outcome = old;
    destroy_slot(asset->successor);
    asset->successor = NULL;
    return loaded;
}

static bool reload(sp_assets *assets, slot *asset, bool waits)
{
    if (asset->successor) {
        return (waits || sp_tasks_is_done(assets->tasks, &asset->successor->task)) && take_successor(assets, asset);
    }
    if (!sp_load_record_is_stale(&asset->outcome.record, assets->root)) {
        asset->is_excused = false;
        return false;
    }
    asset->successor = new_slot(assets, asset->kind, asset->path);
    sp_tasks_post(assets->tasks, &asset->successor->task);
    return waits && take_successor(assets, asset);
}

static int reload_some(sp_assets *assets, shelf *kind, bool waits)
{
    int count = 0;
    for (size_t i = 0, cost = 0; i < kind->slots.count && cost < FILES_PER_RELOAD; i++) {
        kind->last_looked_at = (kind->last_looked_at + 1) % kind->slots.count;
        slot *asset = kind->slots.items[kind->last_looked_at];
        if (is_ready(assets, asset)) {
            count += reload(assets, asset, waits);
            cost += sp_load_record_cost(&asset->outcome.record);
        }
    }
    return count;
}

static int reload_each_kind(sp_assets *assets, bool waits)
{
    int count = 0;
    for (sp_asset_kind kind = 0; kind < SP_ASSET_KIND_COUNT; kind++) {
        count += reload_some(assets, &assets->shelves[kind], waits);
    }
    assets->revision += count > 0;
    return count;
}

int sp_assets_reload(sp_assets *assets)
{
    return reload_each_kind(assets, true);
}

int sp_assets_reload_in_background(sp_assets *assets)
{
    return reload_each_kind(assets, false);
}

void sp_assets_excuse(sp_assets *assets, const char *path)
{
    size_t length = strlen(path);
    for (sp_asset_kind kind = 0; kind < SP_ASSET_KIND_COUNT; kind++) {
        SP_EACH (slot *const, each, &assets->shelves[kind].slots) {
            const char *own = sp_or_empty((*each)->path);
            (*each)->is_excused |= strncmp(own, path, length) == 0 && (own[length] == '\0' || own[length] == '/');
        }
    }
}

uint32_t sp_assets_revision(const sp_assets *assets)
{
    return assets->revision;
}

uint32_t sp_assets_model_revision(const sp_assets *assets, sp_asset_id id)
{
    return slot_of(assets, SP_ASSET_MODEL, id)->revision;
}

uint32_t sp_assets_image_revision(const sp_assets *assets, sp_asset_id id)
{
    return slot_of(assets, SP_ASSET_IMAGE, id)->revision;
}
