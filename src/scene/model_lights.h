/// The lights that a Mesh's model brings along, as transient children that go where its clips take their frames.
#pragma once

#include "asset/assets.h"
#include "ecs/schedule.h"

/// An ambient light, or a directional one that shines along -Z. It reaches the whole world.
typedef struct sp_wide_light {
    sp_color color;
    bool is_directional;
    sp_asset_id model;
    sp_entity copy; ///< The same for all the lights of one Mesh.
} sp_wide_light;

/// Unregistered.
extern const sp_component sp_wide_light_component;

/// A system. In play, a new Mesh's lamps come half a second after it, which lets its model load meanwhile.
/// `tick` may be NULL between ticks.
void sp_model_lights_update(sp_world *world, const sp_tick *tick);
