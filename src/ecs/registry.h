/// The components, sections, events and functions that files and scripts can name, in the order in which files list
/// them. A world can also hold unregistered ones; those are the engine's own and are never saved.
#pragma once

#include "ecs/function.h"

/// A zeroed registry is empty. It borrows its descriptors.
typedef struct sp_registry {
    SP_ARRAY(const sp_component *) components;
    SP_ARRAY(const sp_resource *) sections;
    SP_ARRAY(const sp_type *) events;
    SP_ARRAY(const sp_function *) functions;
} sp_registry;

/// Fails if the name is taken, in any letter case.
bool sp_registry_add(sp_registry *registry, const sp_component *component, sp_error *err);

/// Puts `fresh` in the place of `old`; with no `fresh`, only removes that.
void sp_registry_replace(sp_registry *registry, const sp_component *old, const sp_component *fresh);

void sp_registry_add_section(sp_registry *registry, const sp_resource *section);

/// `functions` ends in NULL.
void sp_registry_add_functions(sp_registry *registry, const sp_function *const *functions);

/// By name, in any letter case, with or without "Component" at its end. NULL if there is none.
const sp_component *sp_registry_find(const sp_registry *registry, const char *name);

/// Like sp_registry_find, but with a message that suggests a similar name.
const sp_component *sp_registry_require(const sp_registry *registry, const char *name, sp_error *err);

/// The name of the component that `typed` was probably meant to be, or NULL.
const char *sp_registry_similar_name(const sp_registry *registry, const char *typed);

const sp_resource *sp_registry_find_section(const sp_registry *registry, const char *name);

const sp_type *sp_registry_find_event(const sp_registry *registry, const char *name);

void sp_registry_deinit(sp_registry *registry);
