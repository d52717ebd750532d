// A helicopter circles the player, holds a light on them, and fires in bursts.
#include "game/police/hunt.h"

#include "game/common/heading.h"
#include "physics/physics.h"
#include "scene/sky.h"
#include "scene/transform.h"

#define TOP_SPEED 38.0 // m/s
#define CIRCLING_SPEED 7.0
#define CLIMB_SPEED 9.0
#define ACCELERATION 9.0 // m/s²

/// In metres.
#define CIRCLE_RADIUS 30.0
#define CIRCLE_HEIGHT 19.0
#define LEAVING_HEIGHT 90.0
#define CLEARANCE 7.0
#define GUN_RANGE 60.0
#define LONGEST_BEAM 70.0

#define GUN_DAMAGE 4.0

static const sp_filter fixed = {.ignore_kinds = SP_BODY_MOVABLE};

/// Where the circle would put a building between them, it flies right over the player.
static sp_vec3 circling_velocity(const sp_hunt *hunt, const sp_unit *unit)
{
    sp_vec3 goal = sp_unit_goal(hunt, unit);
    sp_vec2 out = sp_vec2_towards(sp_on_plan(goal), sp_on_plan(unit->pose.position));
    sp_vec3 post = sp_at_height(sp_vec2_add_scaled(sp_on_plan(goal), out, CIRCLE_RADIUS), goal.y + CIRCLE_HEIGHT);
    sp_hit hit;
    if (sp_physics_ray(hunt->world, sp_vec3_add_scaled(goal, SP_UP, SP_CHEST_HEIGHT), post, fixed, &hit)) {
        post = sp_at_height(sp_vec2_add_scaled(sp_on_plan(goal), out, CIRCLE_RADIUS * hit.fraction / 2),
                            post.y + CLEARANCE);
    }
    sp_vec3 velocity = sp_vec3_scale(sp_vec3_sub(post, unit->pose.position), 0.6);
    velocity = sp_vec3_add_scaled(velocity, sp_at_height(sp_vec2_right(out), 0), CIRCLING_SPEED);
    return sp_vec3_add_scaled(velocity, hunt->quarry.velocity, hunt->quarry.is_seen);
}

static sp_vec3 leaving_velocity(const sp_hunt *hunt, const sp_unit *unit)
{
    if (!unit->pursuit->is_dispatched) {
        return (sp_vec3){0};
    }
    sp_vec3 velocity = sp_vec3_scale(sp_heading_forward(sp_heading_of(unit->pose.rotation)), TOP_SPEED);
    velocity.y = hunt->quarry.position.y + LEAVING_HEIGHT - unit->pose.position.y;
    return velocity;
}

/// It slides along what is in its way. If that hides the player too, it climbs over.
static sp_vec3 avoid_obstacles(const sp_hunt *hunt, const sp_unit *unit, sp_vec3 wanted)
{
    const sp_shape ball = {SP_SHAPE_SPHERE, {CLEARANCE, CLEARANCE, CLEARANCE}};
    const sp_filter filter = {unit->entity, SP_BODY_DYNAMIC | SP_BODY_WALKER};
    sp_vec3 from = unit->pose.position;
    for (int pass = 0; pass < 2; pass++) {
        sp_vec3 going = pass == 0 ? unit->pursuit->velocity : wanted;
        double seconds = 0.8 + sp_vec3_length(going) / ACCELERATION / 2;
        sp_hit hit;
        if (sp_vec3_length(going) > 0.1 &&
            sp_physics_sweep(hunt->world, ball, from, sp_vec3_add_scaled(from, going, seconds), filter, &hit)) {
            wanted = sp_vec3_add_scaled(wanted, hit.normal, fmax(-sp_vec3_dot(wanted, hit.normal), 0) + 1);
            bool climbs =
                hit.normal.y < 0.5 && !(unit->pursuit->is_on_duty && sp_unit_sees_quarry(hunt, unit, GUN_RANGE));
            wanted.y = climbs ? CLIMB_SPEED : wanted.y;
        }
    }
    return wanted;
}

static void fly(const sp_hunt *hunt, const sp_unit *unit)
{
    sp_pursuit *pursuit = unit->pursuit;
    sp_vec3 wanted = pursuit->is_on_duty ? circling_velocity(hunt, unit) : leaving_velocity(hunt, unit);
    wanted.y = sp_clamp(wanted.y, -CLIMB_SPEED, CLIMB_SPEED);
    wanted = avoid_obstacles(hunt, unit, sp_vec3_limit(wanted, TOP_SPEED));
    sp_vec3 push = sp_vec3_limit(sp_vec3_scale(sp_vec3_sub(wanted, pursuit->velocity), 2), ACCELERATION);
    pursuit->velocity = sp_vec3_add_scaled(pursuit->velocity, push, hunt->dt);

    // It tips the way that its rotor must pull, against the air as well.
    bool faces_quarry = pursuit->is_on_duty && unit->distance < GUN_RANGE && unit->distance > CLEARANCE;
    sp_vec2 facing = sp_on_plan(faces_quarry ? sp_vec3_sub(hunt->quarry.position, unit->pose.position) : wanted);
    double heading = sp_vec2_length(facing) > 1 ? sp_yaw_of(facing) : sp_heading_of(unit->pose.rotation);
    sp_vec3 pull = sp_vec3_scale(sp_vec3_add_scaled(push, pursuit->velocity, 0.2), 0.03);
    sp_flight_move(hunt, unit,
                   (sp_vec3){sp_vec3_dot(pull, sp_heading_forward(heading)), heading,
                             -sp_vec3_dot(pull, sp_heading_left(heading))},
                   1.5);
}

/// The lit air, which shows only in the dark, and ends where the light falls.
static void show_beam(sp_world *world, sp_entity beam, sp_vec3 from, sp_quat rotation)
{
    bool is_dark = sp_sky_of(world)->night_lights > 0;
    sp_hit hit = {0};
    sp_vec3 to = sp_vec3_add(from, sp_quat_rotate(rotation, (sp_vec3){0, 0, -LONGEST_BEAM}));
    double length = LONGEST_BEAM * (is_dark && sp_physics_ray(world, from, to, fixed, &hit) ? hit.fraction : 1);
    sp_transform *transform = sp_modify(world, beam, &sp_transform_component);
    if (transform) {
        transform->local.scale = sp_vec3_scale((sp_vec3){1, 1, 1}, is_dark ? length : 0);
    }
}

/// The light lags behind the player, and sweeps about while they are lost.
static void aim_light(const sp_hunt *hunt, const sp_unit *unit)
{
    sp_world *world = hunt->world;
    sp_entity lamp = sp_entity_find_child(world, unit->entity, "Searchlight");
    if (sp_entity_is_null(lamp)) {
        return;
    }
    double seconds = hunt->tick * SP_TICK_SECONDS;
    sp_vec3 wander = {sin(0.9 * seconds), 0, cos(0.6 * seconds)};
    sp_vec3 spot = sp_vec3_add_scaled(sp_unit_goal(hunt, unit), wander, hunt->quarry.is_seen ? 0.8 : 12);
    sp_pose pose = sp_transform_world_pose(world, lamp);
    sp_vec3 way = unit->pursuit->is_on_duty ? sp_vec3_sub(spot, pose.position)
                                            : sp_quat_rotate(unit->pose.rotation, (sp_vec3){0, -1, 1});
    sp_quat rotation = sp_quat_slerp(pose.rotation, sp_quat_look(sp_vec3_normalize(way)), sp_ease(6, hunt->dt));
    sp_transform_set_world_rotation(world, lamp, sp_quat_normalize(rotation));
    show_beam(world, sp_entity_find_child(world, lamp, "Beam"), pose.position, rotation);
}

void sp_helicopter_act(sp_hunt *hunt, const sp_unit *unit)
{
    fly(hunt, unit);
    aim_light(hunt, unit);
    if (unit->pursuit->is_on_duty && hunt->quarry.may_be_shot && sp_unit_sees_quarry(hunt, unit, GUN_RANGE) &&
        sp_unit_pull_trigger(hunt, unit, 8, 4)) {
        sp_vec3 chest = sp_vec3_add_scaled(hunt->quarry.position, SP_UP, SP_CHEST_HEIGHT);
        sp_unit_fire(hunt, unit, sp_pose_apply(&unit->pose, (sp_vec3){0, -0.3, 1.8}), chest,
                     1.2 + hunt->quarry.speed / 5, GUN_DAMAGE);
    }
}
