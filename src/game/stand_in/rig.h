/// The entities that make up one stand-in. Private to this folder.
#pragma once

#include "game/character/character.h"
#include "game/stand_in/stand_in.h"
#include "game/vehicle/vehicle.h"

typedef enum sp_rig_kind {
    SP_RIG_NONE,
    SP_RIG_FIGURE,
    SP_RIG_CAR,
    SP_RIG_PLAIN,
} sp_rig_kind;

typedef struct sp_limb {
    sp_entity upper, lower;
} sp_limb;

typedef struct sp_figure_rig {
    sp_entity hips, spine;
    sp_limb arms[2], legs[2];
    double phase;  ///< Of the stride, in radians.
    double stroke; ///< The same for swimming.
    double speed;  ///< This and the rest are eased, so that poses blend.
    double airborne, swimming, climbing;
} sp_figure_rig;

typedef struct sp_car_rig {
    sp_entity root, bodywork;
    sp_stand_in colors;
    sp_entity wheels[SP_MAX_WHEELS];
    sp_entity tail_lamps[2];
    sp_entity flames; ///< The null entity unless it is burning nitro.
    int wear;         ///< Its Damage in quarters, 0..4.
    bool braking;
} sp_car_rig;

typedef struct sp_rig {
    sp_rig_kind kind;
    uint64_t recipe; ///< A hash of all that it was built from.
    sp_entity root;
    union {
        sp_figure_rig figure;
        sp_car_rig car;
    };
} sp_rig;

typedef enum sp_finish {
    SP_FINISH_MATTE,
    SP_FINISH_GLOSS,
    SP_FINISH_LAMP,
} sp_finish;

typedef struct sp_paint {
    sp_color color;
    sp_finish finish;
} sp_paint;

/// A transient child that draws nothing, for others to turn about.
sp_entity sp_rig_joint(sp_world *world, sp_entity parent, const char *tag, sp_vec3 position);

/// A transient child that draws a box, turned by `pitch` about X.
sp_entity sp_rig_box(sp_world *world, sp_entity parent, const char *tag, sp_vec3 centre, sp_vec3 size, double pitch,
                     sp_paint paint);

/// Leaves a part that is there already untouched, so that it costs nothing further on.
void sp_rig_move(sp_world *world, sp_entity part, sp_vec3 position, sp_quat rotation);
void sp_rig_turn(sp_world *world, sp_entity part, sp_quat rotation);

static inline sp_color sp_color_shade(sp_color color, double factor)
{
    return (sp_color){color.r * factor, color.g * factor, color.b * factor, color.a};
}

/// The figure is this tall, in metres, before its root is scaled.
#define SP_FIGURE_HEIGHT 1.8

/// `variety` picks its skin and hair.
sp_figure_rig sp_figure_build(sp_world *world, sp_entity root, const sp_stand_in *colors, uint64_t variety);
void sp_figure_pose(sp_world *world, sp_figure_rig *figure, const sp_character *character, double dt);

sp_car_rig sp_car_build(sp_world *world, sp_entity root, const sp_stand_in *colors, const sp_chassis *chassis);
void sp_car_pose(sp_world *world, sp_car_rig *car, sp_entity entity, const sp_chassis *chassis);

/// Gives the car its `bodywork` and `tail_lamps`, as worn as it says.
void sp_car_build_body(sp_world *world, sp_car_rig *car, const sp_chassis *chassis);

/// The tail lamps' paint.
sp_paint sp_car_tail_lamp(bool braking);

/// Changes a box's paint.
void sp_rig_paint(sp_world *world, sp_entity part, sp_paint paint);
