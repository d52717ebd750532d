/// The parts of a scene file that the engine does not know, held so that saving can put them back.
#pragma once

#include "ecs/component.h"

typedef struct sp_kept {
    sp_value *values; ///< A table in the shape of the entity, or of the file; or NULL.
} sp_kept;

extern const sp_component sp_kept_component;
extern const sp_resource sp_kept_resource;
