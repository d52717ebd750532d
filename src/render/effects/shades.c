#include "render/effects/shades.h"

#include "ecs/query.h"
#include "game/character/character.h"
#include "game/common/seat.h"
#include "game/vehicle/vehicle.h"
#include "scene/placement.h"

/// In metres: how far they are seen, and how far they lie above the ground, which is over its paint.
static const double greatest_range = 70;
static const double lift = 0.025;

static const double vehicle_opacity = 0.7;
static const double character_opacity = 0.4;

/// How far a shade reaches, as a multiple of the body's own half size. Its edge is soft.
static const double vehicle_spread = 1.6;
static const double character_spread = 1.5;

/// From 0 to 1: how much of the shade of something there is seen.
static double presence_at(const sp_effect_stage *stage, const sp_placement *placement)
{
    double range = fmin(greatest_range, sp_sky_of(stage->world)->shadow_distance);
    sp_vec3 offset = sp_vec3_sub(placement->pose.position, stage->eye->position);
    if (sp_vec3_dot(offset, offset) >= range * range) {
        return 0;
    }
    return fmin(3 * (1 - sp_vec3_length(offset) / range), 1);
}

/// The plane that its tyres stand on, along its own axes. The body leans, and so is no guide to that.
typedef struct footing {
    sp_vec3 middle;
    double rise_x, rise_z;
    double grounded; ///< The share of its wheels that are.
} footing;

static footing footing_of(const sp_vehicle *vehicle, const sp_chassis *chassis)
{
    size_t count = chassis->wheel_count;
    footing found = {0};
    sp_vec3 points[SP_MAX_WHEELS];
    for (size_t i = 0; i < count; i++) {
        const sp_wheel *wheel = &chassis->wheels[i];
        const sp_wheel_state *state = &vehicle->wheel_states.items[i];
        points[i] = sp_vec3_add_scaled(wheel->connection_point, SP_UP, -state->suspension_length - wheel->radius);
        found.middle = sp_vec3_add_scaled(found.middle, points[i], 1 / (double)count);
        found.grounded += state->is_grounded / (double)count;
    }
    sp_vec3 spread = {1e-6, 0, 1e-6};
    sp_vec3 lean = {0};
    for (size_t i = 0; i < count; i++) {
        sp_vec3 arm = sp_vec3_sub(points[i], found.middle);
        spread = sp_vec3_add(spread, sp_vec3_mul(arm, arm));
        lean = sp_vec3_add_scaled(lean, arm, arm.y);
    }
    found.rise_x = lean.x / spread.x;
    found.rise_z = lean.z / spread.z;
    return found;
}

static void add_shade(sp_sprites *sprites, const sp_eye *eye, const sp_pose *pose, sp_plain_sprite shade)
{
    shade.centre.y += lift;
    shade.centre =
        sp_vec3_add(sp_vec3_sub(pose->position, eye->position), sp_quat_rotate(pose->rotation, shade.centre));
    shade.right = sp_quat_rotate(pose->rotation, shade.right);
    shade.up = sp_quat_rotate(pose->rotation, shade.up);
    shade.nearness = 0.998;
    sp_sprites_add(sprites, &shade);
}

static void shade_vehicle(sp_sprites *sprites, const sp_effect_stage *stage, sp_entity entity,
                          const sp_vehicle *vehicle, double presence)
{
    sp_pose pose;
    sp_chassis chassis;
    if (!sp_effect_pose(stage, entity, &pose) || !sp_vehicle_chassis(stage->world, entity, &chassis) ||
        vehicle->wheel_states.count != chassis.wheel_count) {
        return;
    }
    footing ground = footing_of(vehicle, &chassis);
    sp_vec3 half = chassis.box.half_size;
    double width = vehicle_spread * half.x;
    double length = half.z + (vehicle_spread - 1) * fmax(half.x, 0.7 * half.z);
    double ahead = chassis.box.offset.z - ground.middle.z;
    sp_plain_sprite shade = {
        .shape = SP_SHAPE_OF_SHADE,
        .centre = sp_vec3_add_scaled(ground.middle, (sp_vec3){0, ground.rise_z, 1}, ahead),
        .right = {width, width * ground.rise_x, 0},
        .up = {0, length * ground.rise_z, length},
        .opacity = vehicle_opacity * presence * ground.grounded * ground.grounded,
    };
    add_shade(sprites, stage->eye, &pose, shade);
}

static void shade_character(sp_sprites *sprites, const sp_effect_stage *stage, sp_entity entity,
                            const sp_character *character, double presence)
{
    sp_pose pose;
    if (!character->is_grounded || sp_has(stage->world, entity, &sp_seated_component) ||
        !sp_effect_pose(stage, entity, &pose)) {
        return;
    }
    double radius = character_spread * character->radius;
    sp_plain_sprite shade = {
        .shape = SP_SHAPE_OF_GLOW,
        .right = {radius, 0, 0},
        .up = {0, 0, radius},
        .opacity = character_opacity * presence,
    };
    add_shade(sprites, stage->eye, &pose, shade);
}

void sp_shades_draw(sp_sprites *sprites, sp_effect_stage *stage)
{
    const sp_world *world = stage->world;
    for (sp_query q = SP_QUERY(world, &sp_vehicle_component, &sp_placement_component); sp_query_next(&q);) {
        double presence = presence_at(stage, q.items[1]);
        if (presence > 0) {
            shade_vehicle(sprites, stage, q.entity, q.items[0], presence);
        }
    }
    for (sp_query q = SP_QUERY(world, &sp_character_component, &sp_placement_component); sp_query_next(&q);) {
        double presence = presence_at(stage, q.items[1]);
        if (presence > 0) {
            shade_character(sprites, stage, q.entity, q.items[0], presence);
        }
    }
    sp_sprites_flush(sprites, stage);
}
