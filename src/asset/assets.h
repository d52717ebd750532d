/// A project's geometry and images, each loaded once and shared. What is missing or broken gets a placeholder,
/// and is logged once.
#pragma once

#include "core/error.h"
#include "model/image.h"
#include "model/primitives.h"

typedef struct sp_assets sp_assets;

/// Handles are small numbers that count up, geometry and images apart, and last as long as the assets.
typedef uint32_t sp_asset_id;

enum {
    SP_NO_ASSET = 0,          ///< For an empty path.
    SP_PLACEHOLDER_ASSET = 1, ///< A cube, or a magenta and black checker.
};

/// `root` is the project's folder. Both arguments are copied.
sp_assets *sp_assets_create(const char *root, const sp_primitive_settings *primitives);
void sp_assets_destroy(sp_assets *assets);

/// Tell why a path, as a component holds it, would get a placeholder. They need no OpenGL and log nothing.
bool sp_assets_check_geometry(sp_assets *assets, const char *path, sp_error *err);
bool sp_assets_check_image(sp_assets *assets, const char *path, sp_error *err);

/// Load on first use. `path` may be NULL.
sp_asset_id sp_assets_load_geometry(sp_assets *assets, const char *path);
sp_asset_id sp_assets_load_image(sp_assets *assets, const char *path);

/// Borrowed for as long as the assets last. `id` must not be SP_NO_ASSET.
const sp_geometry *sp_assets_geometry(const sp_assets *assets, sp_asset_id id);
const sp_image *sp_assets_image(const sp_assets *assets, sp_asset_id id);
