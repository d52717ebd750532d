/// The files of the save slots: their checksum, and their previous copies.
#pragma once

#include <sprawl/save.h>

#include "reflect/value.h"

enum {
    SP_SAVE_VERSION = 1,
};

typedef enum sp_slot_copy {
    SP_LATEST_COPY,
    SP_PREVIOUS_COPY,
} sp_slot_copy;

/// Fills in `err` unless it is SP_SAVE_GOOD.
sp_slot_status sp_slot_read(const char *folder, int slot, sp_slot_copy copy, sp_arena *arena, sp_value *save,
                            sp_error *err);

/// Whether the slot has a file, good or not.
bool sp_slot_exists(const char *folder, int slot);

/// Writes a table's keys after the version and the CRC. A failure or a crash at any point leaves the slot and its
/// previous copy whole.
bool sp_slot_write(const char *folder, int slot, const sp_value *contents, sp_error *err);
