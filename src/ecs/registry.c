#include "ecs/registry.h"

#include "core/text.h"

#include <stdio.h>
#include <string.h>

static const sp_component *find_exactly(const sp_registry *registry, const char *name)
{
    SP_EACH (const sp_component *const, component, &registry->components) {
        if (sp_same_name((*component)->type.name, name)) {
            return *component;
        }
    }
    return NULL;
}

bool sp_registry_add(sp_registry *registry, const sp_component *component, sp_error *err)
{
    const sp_component *taken = find_exactly(registry, component->type.name);
    if (taken) {
        return sp_fail(err, SP_ERR_CONFLICT, "there is already a component called %s", taken->type.name);
    }
    sp_array_push(&registry->components, component);
    return true;
}

void sp_registry_replace(sp_registry *registry, const sp_component *old, const sp_component *fresh)
{
    for (size_t i = registry->components.count; i-- > 0;) {
        if (registry->components.items[i] == old) {
            registry->components.items[i] = fresh;
            sp_array_erase(&registry->components, i, fresh ? 0 : 1);
        }
    }
}

void sp_registry_add_functions(sp_registry *registry, const sp_function *const *functions)
{
    for (; *functions; functions++) {
        sp_array_push(&registry->functions, *functions);
    }
}

void sp_registry_add_section(sp_registry *registry, const sp_resource *section)
{
    sp_array_push(&registry->sections, section);
}

const sp_component *sp_registry_find(const sp_registry *registry, const char *name)
{
    const sp_component *component = find_exactly(registry, name);
    char stem[80];
    size_t stem_length = strlen(name) - strlen("Component"); // Wraps round for a shorter name.
    if (!component && stem_length < sizeof stem && sp_same_name(name + stem_length, "Component")) {
        snprintf(stem, sizeof stem, "%.*s", (int)stem_length, name);
        component = find_exactly(registry, stem);
    }
    return component;
}

const char *sp_registry_similar_name(const sp_registry *registry, const char *typed)
{
    SP_EACH (const sp_component *const, component, &registry->components) {
        if (sp_is_misspelling(typed, (*component)->type.name)) {
            return (*component)->type.name;
        }
    }
    return NULL;
}

const sp_component *sp_registry_require(const sp_registry *registry, const char *name, sp_error *err)
{
    const sp_component *component = sp_registry_find(registry, name);
    if (!component) {
        const char *similar = sp_registry_similar_name(registry, name);
        sp_error_set(err, SP_ERR_NOT_FOUND, "there is no component \"%.80s\"%s%s%s", name,
                     similar ? "; did you mean " : "", sp_or_empty(similar), similar ? "?" : "");
    }
    return component;
}

const sp_resource *sp_registry_find_section(const sp_registry *registry, const char *name)
{
    SP_EACH (const sp_resource *const, section, &registry->sections) {
        if (sp_same_name((*section)->type.name, name)) {
            return *section;
        }
    }
    return NULL;
}

const sp_type *sp_registry_find_event(const sp_registry *registry, const char *name)
{
    SP_EACH (const sp_type *const, event, &registry->events) {
        if (strcmp((*event)->name, name) == 0) {
            return *event;
        }
    }
    return NULL;
}

void sp_registry_deinit(sp_registry *registry)
{
    sp_array_deinit(&registry->events);
    sp_array_deinit(&registry->functions);
    sp_array_deinit(&registry->components);
    sp_array_deinit(&registry->sections);
}
