/// An IDE: the kinds of object that a map has, by number.
#pragma once

#include "core/arena.h"
#include "core/array.h"
#include "core/error.h"

typedef enum sp_ide_kind {
    SP_IDE_OBJECT,
    SP_IDE_TIMED,
    SP_IDE_ANIMATED,
    SP_IDE_HIERARCHY,
    SP_IDE_WEAPON,
    SP_IDE_CAR,
    SP_IDE_PERSON,
} sp_ide_kind;

typedef enum sp_ide_flag {
    SP_IDE_DRAWN_LAST = 0x4,
    SP_IDE_ADDITIVE = 0x8,
    SP_IDE_UNLIT = 0x20, ///< In III and Vice City.
    SP_IDE_NO_SHADOW = 0x80,
    SP_IDE_TWO_SIDED = 0x200000,
} sp_ide_flag;

typedef struct sp_ide_object {
    sp_ide_kind kind;
    int32_t id;
    const char *model, *textures; ///< A DFF and a TXD, without their extensions.
    const char *animations;       ///< An IFP, for one that is animated; otherwise NULL.
    float draw_distances[3];      ///< Of each of its levels of detail.
    size_t draw_distance_count;   ///< 0 for cars, people and hierarchies.
    uint32_t flags;
    int32_t hour_on, hour_off; ///< Of one that is timed. They may wrap past midnight.
    const char *car_type;      ///< Such as "car" or "boat"; NULL for the rest.
} sp_ide_object;

/// A texture that the first lacks is looked for in the second.
typedef struct sp_ide_parent {
    const char *textures, *parent;
} sp_ide_parent;

/// A zeroed one is empty.
typedef struct sp_ide {
    SP_ARRAY(sp_ide_object) objects;
    SP_ARRAY(sp_ide_parent) parents;
} sp_ide;

/// Appends to `ide`. Its text lives in the arena.
bool sp_ide_read(const void *bytes, size_t size, sp_arena *arena, sp_ide *ide, sp_error *err);
void sp_ide_deinit(sp_ide *ide);
