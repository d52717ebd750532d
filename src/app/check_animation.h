/// The part of `sprawl check` that looks for clips and bones that a scene names and its models lack.
#pragma once

#include "core/problems.h"
#include "ecs/world.h"

/// `name` stands for the scene's file in messages. The world gains its stand-ins.
void sp_check_animation(sp_world *world, const char *name, sp_problems *problems);
