/// A project's models, images, fonts and sounds, each loaded once, on worker threads, and shared. What is missing or
/// broken gets a placeholder, and is logged once. Every call here is for the thread that made the assets.
#pragma once

#include "core/error.h"
#include "formats/fonts/font.h"
#include "formats/sounds/sound.h"
#include "model/image.h"
#include "model/model.h"
#include "model/primitives.h"
#include "reflect/type.h"

typedef struct sp_assets sp_assets;

/// Handles are small numbers that count up, each kind apart. A path keeps its handle through reloads.
typedef uint32_t sp_asset_id;

enum {
    SP_NO_ASSET = 0,          ///< For an empty path.
    SP_PLACEHOLDER_ASSET = 1, ///< A cube, a magenta and black checker, the built-in font, or silence.
};

/// `root` is the project's folder. Both arguments are copied.
sp_assets *sp_assets_create(const char *root, const sp_primitive_settings *primitives);
void sp_assets_destroy(sp_assets *assets);

const char *sp_assets_root(const sp_assets *assets);

/// Start loading, unless that has been done, and return at once. `path` is as a component holds it, and may be NULL.
sp_asset_id sp_assets_request_model(sp_assets *assets, const char *path);
sp_asset_id sp_assets_request_image(sp_assets *assets, const char *path);
sp_asset_id sp_assets_request_sound(sp_assets *assets, const char *path);

/// The same for one of a model's textures, whether it is embedded or a file of its own. SP_NO_TEXTURE gives no asset.
sp_asset_id sp_assets_request_texture(sp_assets *assets, sp_asset_id model, int texture);

/// Takes over a model that code has made, whose textures' paths are as a component's. It lasts until it is dropped,
/// and then its handle goes to another, so no Mesh may still hold it.
sp_asset_id sp_assets_adopt_model(sp_assets *assets, sp_model model);
void sp_assets_drop_model(sp_assets *assets, sp_asset_id id);

/// How many models have been dropped so far, and how many had been once one handle last was.
uint32_t sp_assets_drops(const sp_assets *assets);
uint32_t sp_assets_model_last_drop(const sp_assets *assets, sp_asset_id id);

/// Whether the calls below would return without waiting. The simulation must never ask.
bool sp_assets_model_is_ready(sp_assets *assets, sp_asset_id id);
bool sp_assets_image_is_ready(sp_assets *assets, sp_asset_id id);

/// Wait for the load to end, and give the placeholder if it failed. `id` must not be SP_NO_ASSET.
/// Borrowed until sp_assets_revision changes.
const sp_model *sp_assets_model(sp_assets *assets, sp_asset_id id);
const sp_image *sp_assets_image(sp_assets *assets, sp_asset_id id);

/// The same by path; an empty one gives the built-in font.
const sp_font *sp_assets_font(sp_assets *assets, const char *path);

/// The same for a sound; an empty path gives a moment's silence. sp_sound_hold keeps it through a reload.
sp_sound *sp_assets_sound(sp_assets *assets, const char *path);

/// Tells why a path would get a placeholder; for a model, why one of its textures would, too. It logs nothing.
/// `kind` is not SP_ASSET_FILE.
bool sp_assets_check(sp_assets *assets, sp_asset_kind kind, const char *path, sp_error *err);

/// Waits for a model, and says which damaged parts it was loaded without; "" if none.
const char *sp_assets_model_flaws(sp_assets *assets, const char *path);

/// Takes in the assets whose files have changed, appeared or had their import settings edited, and returns how many.
/// One that no longer loads is logged, and stays as it was. A call looks at a few hundred files; where there are
/// more, the next goes on from there.
int sp_assets_reload(sp_assets *assets);

/// The same with no waiting: what has changed starts to load, and a later call takes it in.
int sp_assets_reload_in_background(sp_assets *assets);

/// A file or a folder has been taken away on purpose, so the next reload is not to warn of it.
void sp_assets_excuse(sp_assets *assets, const char *path);

/// Goes up with each reload that replaces anything. Whoever keeps what they have made from assets looks here first.
uint32_t sp_assets_revision(const sp_assets *assets);

/// The revision in which one asset was last replaced; 0 if it never was.
uint32_t sp_assets_model_revision(const sp_assets *assets, sp_asset_id id);
uint32_t sp_assets_image_revision(const sp_assets *assets, sp_asset_id id);

static inline bool sp_assets_model_is_missing(sp_assets *assets, sp_asset_id id)
{
    return sp_assets_model(assets, id) == sp_assets_model(assets, SP_PLACEHOLDER_ASSET);
}

static inline bool sp_assets_image_is_missing(sp_assets *assets, sp_asset_id id)
{
    return sp_assets_image(assets, id) == sp_assets_image(assets, SP_PLACEHOLDER_ASSET);
}
