#include "editor/viewport/camera.h"

#include "canvas/camera_2d.h"
#include "canvas/canvas.h"
#include "ecs/query.h"
#include "reflect/table.h"
#include "scene/node.h"
#include "scene/transform.h"

#define MOST_PITCH_DEG 89
#define LEAST_ZOOM 0.01
#define MOST_ZOOM 64

static const sp_field camera_fields[] = {
    SP_FIELD(sp_editor_camera, position, "position", .doc = "In 3D.", SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT)),
    SP_FIELD(sp_editor_camera, yaw_deg, "yaw", .doc = "In degrees.", SP_RANGE(-360, 360)),
    SP_FIELD(sp_editor_camera, pitch_deg, "pitch", .doc = "In degrees.", SP_RANGE(-MOST_PITCH_DEG, MOST_PITCH_DEG)),
    SP_FIELD(sp_editor_camera, is_flat, "flat", .doc = "The 2D view is shown."),
    SP_FIELD(sp_editor_camera, centre, "centre", .doc = "In 2D.", SP_RANGE(-SP_PLANE_LIMIT, SP_PLANE_LIMIT)),
    SP_FIELD(sp_editor_camera, zoom, "zoom", .doc = "In 2D.", SP_RANGE(LEAST_ZOOM, MOST_ZOOM)),
};

static const sp_editor_camera camera_defaults = {.position = {4, 3.5, 7}, .yaw_deg = 30, .pitch_deg = -22, .zoom = 1};

const sp_type sp_editor_camera_type = SP_TYPE(sp_editor_camera, "camera", camera_fields, .defaults = &camera_defaults,
                                              .doc = "Where a scene was last looked at from.");

bool sp_editor_camera_equal(const sp_editor_camera *a, const sp_editor_camera *b)
{
    return sp_vec3_equal(a->position, b->position) && a->yaw_deg == b->yaw_deg && a->pitch_deg == b->pitch_deg &&
           a->is_flat == b->is_flat && a->centre.x == b->centre.x && a->centre.y == b->centre.y && a->zoom == b->zoom;
}

sp_quat sp_editor_camera_rotation(const sp_editor_camera *camera)
{
    return sp_quat_from_euler((sp_vec3){sp_radians(camera->pitch_deg), sp_radians(camera->yaw_deg), 0});
}

static sp_vec3 ahead_of(const sp_editor_camera *camera)
{
    return sp_quat_rotate(sp_editor_camera_rotation(camera), (sp_vec3){0, 0, -1});
}

sp_sight sp_editor_camera_sight(const sp_editor_camera *camera, sp_lens lens, sp_gui_box box)
{
    sp_sight sight = {box, camera->is_flat, {camera->position, sp_editor_camera_rotation(camera), lens}};
    sp_vec2 origin = sp_vec2_sub(sp_sight_middle(&sight), sp_vec2_scale(camera->centre, camera->zoom));
    sight.plane = sp_mapping_of(origin, 0, camera->zoom);
    return sight;
}

void sp_editor_camera_turn(sp_editor_camera *camera, double yaw_deg, double pitch_deg)
{
    camera->yaw_deg = remainder(camera->yaw_deg + yaw_deg, 360);
    camera->pitch_deg = sp_clamp(camera->pitch_deg + pitch_deg, -MOST_PITCH_DEG, MOST_PITCH_DEG);
}

void sp_editor_camera_zoom(sp_editor_camera *camera, const sp_sight *sight, sp_vec2 point, double factor)
{
    double zoom = sp_clamp(camera->zoom * factor, LEAST_ZOOM, MOST_ZOOM);
    sp_vec2 offset = sp_vec2_sub(point, sp_sight_middle(sight));
    camera->centre = sp_vec2_add(camera->centre, sp_vec2_scale(offset, 1 / camera->zoom - 1 / zoom));
    camera->zoom = zoom;
}

void sp_editor_camera_frame(sp_editor_camera *camera, const sp_bounds *bounds, sp_lens lens, sp_vec2 size)
{
    double radius = fmax(sp_vec3_length(sp_bounds_half_size(bounds)), 0.5);
    double slope = tan(sp_radians(lens.fov_deg) / 2) * fmin(size.x / size.y, 1);
    double distance = fmin(1.3 * radius / sin(atan(slope)), lens.far_clip / 2);
    camera->position = sp_vec3_add_scaled(sp_bounds_centre(bounds), ahead_of(camera), -distance);
}

void sp_editor_camera_frame_flat(sp_editor_camera *camera, sp_rect area, sp_vec2 size)
{
    camera->centre = (sp_vec2){area.x + area.width / 2, area.y + area.height / 2};
    double zoom = fmin(size.x / fmax(area.width, 1), size.y / fmax(area.height, 1));
    camera->zoom = sp_clamp(0.85 * zoom, LEAST_ZOOM, MOST_ZOOM);
}

sp_editor_camera sp_editor_camera_of_game(const sp_world *world, sp_vec2 size)
{
    sp_view view = sp_view_blend(world, 1);
    sp_vec3 ahead = sp_quat_rotate(view.rotation, (sp_vec3){0, 0, -1});
    sp_view_2d flat = sp_camera_2d_view(world, 1);
    double zoom = sp_clamp(flat.zoom * sp_canvas_fit(world, size).scale, LEAST_ZOOM, MOST_ZOOM);
    sp_editor_camera camera = {view.position, .is_flat = sp_canvas_is_flat(world), .centre = flat.centre, .zoom = zoom};
    sp_editor_camera_turn(&camera, sp_degrees(atan2(-ahead.x, -ahead.z)), sp_degrees(asin(sp_clamp(ahead.y, -1, 1))));
    return camera;
}

static sp_entity player_of(const sp_world *world)
{
    const sp_component *controller = sp_registry_find(sp_world_registry(world), "ThirdPersonController");
    sp_query q = SP_QUERY(world, controller);
    return sp_query_next(&q) ? q.entity : SP_NO_ENTITY;
}

/// From behind and above, but short of any wall.
static void stand_behind(sp_editor_camera *camera, const sp_world *world, sp_entity player)
{
    const double usual_distance = 9;
    sp_pose pose = sp_transform_world_pose(world, player);
    sp_vec3 facing = sp_quat_rotate(pose.rotation, (sp_vec3){0, 0, 1});
    camera->yaw_deg = sp_degrees(atan2(-facing.x, -facing.z));
    camera->pitch_deg = -18;
    sp_pick_ray back = {sp_vec3_add_scaled(pose.position, SP_UP, 2), sp_vec3_scale(ahead_of(camera), -1)};
    double room = INFINITY;
    sp_pick(world, &back, &room);
    camera->position = sp_vec3_add_scaled(back.origin, back.direction, sp_clamp(0.8 * room, 2, usual_distance));
}

static sp_bounds bounds_of_scene(const sp_world *world)
{
    sp_bounds bounds = SP_BOUNDS_EMPTY;
    for (sp_query q = SP_QUERY(world, &sp_node_component); sp_query_next(&q);) {
        if (sp_entity_is_null(((const sp_node *)q.items[0])->parent)) {
            bounds = sp_bounds_join(bounds, sp_tree_bounds(world, q.entity));
        }
    }
    return bounds;
}

sp_editor_camera sp_editor_camera_first(const sp_world *world, sp_lens lens, sp_vec2 size)
{
    sp_editor_camera camera = sp_editor_camera_of_game(world, size);
    camera.zoom = fmax(0.85 * camera.zoom, LEAST_ZOOM);
    sp_entity player = player_of(world);
    if (!sp_entity_is_null(player)) {
        stand_behind(&camera, world, player);
    } else if (sp_count(world, &sp_camera_component) == 0) {
        camera.position = camera_defaults.position;
        camera.yaw_deg = camera_defaults.yaw_deg;
        camera.pitch_deg = camera_defaults.pitch_deg;
        sp_bounds bounds = bounds_of_scene(world);
        if (!sp_bounds_is_empty(&bounds)) {
            sp_editor_camera_frame(&camera, &bounds, lens, size);
        }
    }
    return camera;
}
