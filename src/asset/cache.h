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

// These three are for one thread, while no other uses the store.

/// Entries that came with a game, which are looked at first and never changed. The text must last.
void sp_cache_use_shipped(const char *folder);

/// Between them, each entry that is got or put is also written to the folder. False if one could not be.
void sp_cache_copy_begin(const char *folder);
bool sp_cache_copy_end(void);

/// Removes the entries that were used longest ago, until the rest fit. Files that are not entries are left alone.
void sp_cache_prune(uint64_t max_size);
