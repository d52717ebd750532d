/// A city that is built apart from the document, so that any thread can do it, for the command city.add to take in.
#pragma once

#include "city/city.h"

#define SP_CITY_DRAFT_SCENE "city.json"

/// The engine's own part of a world's registry, which scripts cannot change. The caller deinitialises it.
sp_registry sp_city_draft_registry(const sp_world *world);

/// Returns a temporary folder that holds the scene and its files; NULL on failure. The caller removes and frees it.
char *sp_city_draft_make(const sp_registry *registry, const sp_city_desc *desc, sp_error *err);
