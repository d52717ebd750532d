/// The hierarchy as a flat list of the rows that show, which is made again only when the tree or the search changes.
#pragma once

#include "edit/document.h"

typedef struct sp_tree_row {
    sp_id id;
    int depth;
    bool has_children;
} sp_tree_row;

/// A zeroed one is empty, and out of date.
typedef struct sp_tree_rows {
    SP_ARRAY(sp_tree_row) rows;
    sp_map opened;
    uint64_t tree_revision;
} sp_tree_rows;

void sp_tree_rows_deinit(sp_tree_rows *tree);

/// With a query, the rows are the entities whose tag or component it matches, with no nesting.
void sp_tree_rows_refresh(sp_tree_rows *tree, const sp_document *document, const char *query);

static inline void sp_tree_rows_outdate(sp_tree_rows *tree)
{
    tree->tree_revision = 0;
}

void sp_tree_rows_set_open(sp_tree_rows *tree, sp_id id, bool is_open);

/// SIZE_MAX if it has no row.
size_t sp_tree_rows_find(const sp_tree_rows *tree, sp_id id);
