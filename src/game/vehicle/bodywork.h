/// What a vehicle's model tells about it: where its body and wheels are, and which parts light up.
#pragma once

#include "game/vehicle/vehicle.h"
#include "model/model.h"

enum {
    SP_MAX_MODEL_WHEELS = SP_MAX_WHEELS / 2,
};

/// A node of the model that is named as a wheel. Its measures are from the vehicle's position, before its Scale.
typedef struct sp_model_wheel {
    int frame;
    sp_bounds bounds;
    bool is_axle; ///< It holds the wheels of both sides.
} sp_model_wheel;

typedef enum sp_lamp {
    SP_LAMP_HEAD,
    SP_LAMP_BRAKE,
    SP_LAMP_REVERSE,
    SP_LAMP_SIREN_RED,
    SP_LAMP_SIREN_BLUE,
    SP_LAMP_COUNT,
} sp_lamp;

/// Unregistered. A vehicle has one for as long as it shows a model that is more than a plain shape.
typedef struct sp_bodywork {
    sp_entity holder;
    const sp_model *model;
    uint32_t revision;  ///< Of the assets.
    sp_pose placing;    ///< Of the holder, from the vehicle.
    sp_pose facing;     ///< The same, once it is turned so that the wheels named as its front ones lead.
    bool is_own;        ///< Its author chose it, so the vehicle is fitted to the model, and not the other way round.
    bool has_collision; ///< Its model has a collision model, which lies as the vehicle's own collider would.
    sp_bounds body;     ///< Of all but the wheels.
    sp_model_wheel wheels[SP_MAX_MODEL_WHEELS];
    size_t wheel_count;
    int lamps[SP_LAMP_COUNT];  ///< Materials, or SP_NO_MATERIAL.
    int nitro, turret, barrel; ///< Frames, or SP_NO_FRAME.
    bool is_due;               ///< sp_vehicle_show's own.
} sp_bodywork;

extern const sp_component sp_bodywork_component;

/// Measures again each vehicle whose model has come, gone or moved, and records that as a change to the vehicle.
void sp_bodywork_follow(sp_world *world);

/// Leaves the wheels out of the entity's MeshCollider for as long as it is a vehicle.
void sp_bodywork_trim_hull(sp_world *world, sp_entity entity);

/// The collider that suits it, before the vehicle's Scale.
sp_box_collider sp_bodywork_box(const sp_bodywork *bodywork);

static inline double sp_model_wheel_radius(const sp_model_wheel *wheel)
{
    return sp_greater((wheel->bounds.max.y - wheel->bounds.min.y) / 2, 1e-6);
}

/// How high the lowest of its tyres is, or its underside if it has none.
double sp_bodywork_ground(const sp_bodywork *bodywork);
