/// The Script of Storming's scenes, which is a path where ours is the name of a function.
#pragma once

#include "ecs/component.h"

extern const sp_component sp_storming_script_component;
