/// A store of cooked bytes, by a key that stands for all that they were made from. It lies in $SPRAWL_CACHE, or else
/// $XDG_CACHE_HOME/sprawl, or else ~/.cache/sprawl. It may be deleted, damaged, shared or unwritable at any time: the
/// worst that follows is a miss. Safe on any thread.
#pragma once

#include "core/digest.h"
#include "core/text.h"

enum {
    SP_CACHE_MEBIBYTES = 2048,
};

/// Fills an empty `bytes`. False, leaving it empty, if there is no sound entry.
bool sp_cache_get(sp_digest key, sp_text *bytes);

/// Now and then, this also prunes the store to its limit.
void sp_cache_put(sp_digest key, const void *bytes, size_t size);

/// Removes the entries that were used longest ago, until the rest fit. Files that are not entries are left alone.
void sp_cache_prune(uint64_t max_size);
