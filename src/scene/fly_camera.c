#include "scene/fly_camera.h"

#include "ecs/query.h"
#include "scene/camera.h"
#include "scene/transform.h"

typedef struct fly_camera {
    double speed, sensitivity;
} fly_camera;

static const double stick_degrees_a_second = 120;
static const double most_pitch_deg = 89;

static const sp_field fields[] = {
    SP_FIELD(fly_camera, speed, "Speed", .unit = "m/s", SP_RANGE(0, 1e4), .doc = "Sprint doubles it."),
    SP_FIELD(fly_camera, sensitivity, "Sensitivity", .unit = "degrees per pixel", SP_RANGE(0, 10),
             .doc = "How far the mouse turns it."),
};

static const fly_camera defaults = {.speed = 20, .sensitivity = 0.15};

const sp_component sp_fly_camera_component = {
    .type = SP_TYPE(fly_camera, "FlyCamera", fields, .defaults = &defaults,
                    .doc = "A view that the player flies: the mouse looks, W, A, S and D move, and Jump rises. A "
                           "player's camera, or another primary Camera, wins over it."),
};

static sp_quat turned(sp_quat rotation, const fly_camera *camera, const sp_tick *tick)
{
    const sp_input *input = tick->input;
    double stick = stick_degrees_a_second * tick->dt;
    double right = input->look_px.x * camera->sensitivity + input->actions[SP_ACTION_LOOK_X] * stick;
    double up = input->look_px.y * camera->sensitivity + input->actions[SP_ACTION_LOOK_Y] * stick;
    if (right == 0 && up == 0) {
        return rotation;
    }
    sp_vec3 angles = sp_quat_to_euler(rotation);
    double pitch_deg = sp_clamp(sp_degrees(angles.x) + up, -most_pitch_deg, most_pitch_deg);
    return sp_quat_from_euler((sp_vec3){sp_radians(pitch_deg), angles.y - sp_radians(right), 0});
}

static sp_vec3 velocity_of(sp_quat rotation, const fly_camera *camera, const sp_input *input)
{
    const double *actions = input->actions;
    sp_vec3 way = sp_quat_rotate(rotation, (sp_vec3){actions[SP_ACTION_MOVE_X], 0, -actions[SP_ACTION_MOVE_Y]});
    way.y += actions[SP_ACTION_JUMP];
    return sp_vec3_scale(way, camera->speed * (1 + actions[SP_ACTION_SPRINT]) / fmax(sp_vec3_length(way), 1));
}

void sp_fly_cameras_update(sp_world *world, const sp_tick *tick)
{
    for (sp_query q = SP_QUERY(world, &sp_fly_camera_component); sp_query_next(&q);) {
        sp_pose pose = sp_transform_world_pose(world, q.entity);
        sp_view view = {.rotation = turned(pose.rotation, q.items[0], tick), .lens = sp_view_lens_of(world, q.entity)};
        view.position =
            sp_vec3_add_scaled(pose.position, velocity_of(view.rotation, q.items[0], tick->input), tick->dt);
        if (!sp_vec3_equal(view.position, pose.position) || !sp_quat_equal(view.rotation, pose.rotation)) {
            sp_transform_set_world_position(world, q.entity, view.position);
            sp_transform_set_world_rotation(world, q.entity, view.rotation);
        }
        sp_view_offer(world, q.entity, &view, false);
    }
}
