/// The names that Lua code can use, with their help, for completion, colouring and the reference.
#pragma once

#include "ecs/registry.h"
#include "editor/code/text.h"

typedef struct sp_api_entry {
    const char *name;      ///< Such as "Entity.Get".
    const char *signature; ///< Such as "Entity.Get(entity, component) -> view".
    const char *doc;
    bool takes_nothing;
} sp_api_entry;

typedef struct sp_api {
    SP_ARRAY(sp_api_entry) entries; ///< By name.
    sp_arena arena;
} sp_api;

void sp_api_init(sp_api *api, const sp_registry *registry);
void sp_api_deinit(sp_api *api);

/// The function of that name; or for a module's name, its first function. NULL if there is none.
const sp_api_entry *sp_api_find(const sp_api *api, const char *name, size_t length);

/// The name, with its dots, that ends at the place.
sp_code_span sp_code_name_before(const sp_code_text *text, size_t place);

typedef SP_ARRAY(const sp_api_entry *) sp_api_offers;

/// What the name before the caret could become: those that start with it, then those whose last part does.
/// There are none in a comment or a string.
void sp_api_offer(const sp_api *api, sp_code_text *text, sp_api_offers *offers);

/// Writes a call in place of the span, and leaves the caret between its brackets.
void sp_api_insert(const sp_api_entry *entry, sp_code_text *text, sp_code_span span);

/// The innermost function of the API whose brackets hold the caret, on its line; or NULL.
const sp_api_entry *sp_api_call_at_caret(const sp_api *api, const sp_code_text *text);
