/// The table that a pipeline file registers, found in its text, so that a form can rewrite one value and leave every
/// other byte as it is. No code is run: what is not written out plainly is left to the Code tab.
#pragma once

#include "editor/code/text.h"
#include "reflect/value.h"

typedef struct sp_written {
    const char *key; ///< NULL in a list.
    size_t start;    ///< Of the key, if it has one.
    sp_code_span span;
    size_t separator_end; ///< 0 if no comma or semicolon follows.
    sp_value value;       ///< Nil if it is, or holds, an expression.
    bool is_table;
    struct sp_written *first, *next;
} sp_written;

typedef struct sp_definition {
    sp_written *root; ///< NULL if none was found.
    bool is_system;
    bool is_json; ///< It is a header, in JSON.
    bool is_bare; ///< It is a header with no braces.
    sp_arena arena;
} sp_definition;

/// The first call of RegisterComponent or RegisterSystem with a table, or else the header. The definition is zeroed,
/// or has been read before. Read it again after each change to the text, those below included.
void sp_definition_read(sp_definition *definition, const sp_code_text *text, bool header_is_system);
void sp_definition_deinit(sp_definition *definition);

/// NULL if there is none, or if `table` is NULL.
const sp_written *sp_written_find(const sp_written *table, const char *key);
const sp_written *sp_written_at(const sp_written *table, size_t index);

/// "" unless the key has plain text.
const char *sp_written_text(const sp_written *table, const char *key);

// These go into the text's current step.

/// Replaces the key's value, or adds it. With no key, it adds an item; with no value, it removes the key.
void sp_definition_set(const sp_definition *definition, sp_code_text *text, const sp_written *table, const char *key,
                       const sp_value *value);

/// Comments beside it stay.
void sp_definition_remove(sp_code_text *text, const sp_written *table, const sp_written *entry);
void sp_definition_swap_with_next(sp_code_text *text, const sp_written *entry);
