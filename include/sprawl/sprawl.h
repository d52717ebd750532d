/// All of Sprawl's C interface.
#pragma once

#include <sprawl/animation.h>
#include <sprawl/audio.h>
#include <sprawl/base.h>
#include <sprawl/canvas.h>
#include <sprawl/collision_2d.h>
#include <sprawl/control.h>
#include <sprawl/cutscene.h>
#include <sprawl/effects.h>
#include <sprawl/entity.h>
#include <sprawl/game.h>
#include <sprawl/interior.h>
#include <sprawl/log.h>
#include <sprawl/money.h>
#include <sprawl/npc.h>
#include <sprawl/physics.h>
#include <sprawl/population.h>
#include <sprawl/prefab.h>
#include <sprawl/ragdoll.h>
#include <sprawl/render.h>
#include <sprawl/streaming.h>
#include <sprawl/traffic.h>
#include <sprawl/ui.h>
#include <sprawl/vehicle.h>
#include <sprawl/wanted.h>
#include <sprawl/weather.h>
