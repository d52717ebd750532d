/// Making a project from a template.
#pragma once

#include "city/city.h"

/// Ends in NULL. The first is the usual one.
extern const char *const sp_template_names[];

/// `root` must be new or empty, and is left so on failure. `template` is a place among the names.
bool sp_project_make(const char *root, int template, const sp_city_desc *city, sp_error *err);

/// The same for a city without the demo game.
bool sp_project_make_plain_city(const char *root, const sp_city_desc *city, sp_error *err);
