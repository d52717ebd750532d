/// Seeded values for any field.
#pragma once

#include "core/random.h"
#include "reflect/type.h"

/// It is of the field's kind and in its range, but may still break a rule between fields.
sp_value test_random_value(sp_random *chance, sp_arena *arena, const sp_field *field);
