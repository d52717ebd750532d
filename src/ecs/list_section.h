/// A section whose only field is a list of structs called "List" is written in a scene as that list alone.
#pragma once

#include "ecs/component.h"

#include <string.h>

#define SP_SECTION_LIST "List"

static inline bool sp_section_is_list(const sp_resource *section)
{
    return section->type.field_count == 1 && strcmp(section->type.fields[0].name, SP_SECTION_LIST) == 0;
}

/// What a file has for a section, as a table of its fields. It may borrow `room`.
static inline sp_value sp_section_as_table(const sp_resource *section, const sp_value *written, sp_value *room)
{
    if (written->kind != SP_VALUE_LIST || !sp_section_is_list(section)) {
        return *written;
    }
    *room = *written;
    room->key = SP_SECTION_LIST;
    return (sp_value){.kind = SP_VALUE_TABLE, .line = written->line, .items = room, .count = 1, .capacity = 1};
}
