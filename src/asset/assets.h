/// A project's geometry and images, each loaded once and shared. What is missing or broken gets a placeholder,
/// and is logged once.
#pragma once

#include "core/error.h"
#include "model/primitives.h"

typedef struct sp_assets sp_assets;

/// `root` is the project's folder. Both arguments are copied.
sp_assets *sp_assets_create(const char *root, const sp_primitive_settings *primitives);
void sp_assets_destroy(sp_assets *assets);

/// Tell why a path, as a component holds it, would get a placeholder. They need no OpenGL and log nothing.
bool sp_assets_check_geometry(sp_assets *assets, const char *path, sp_error *err);
bool sp_assets_check_image(sp_assets *assets, const char *path, sp_error *err);
