#include "canvas/camera_2d.h"

#include "canvas/canvas.h"
#include "canvas/stance.h"
#include "core/hash.h"
#include "ecs/query.h"
#include "scene/node.h"
#include "scene/transform.h"

static const sp_field camera_fields[] = {
    SP_FIELD(sp_camera_2d, zoom, "zoom", .doc = "Pixels of the canvas to one of the world; 0 or less counts as 1.",
             SP_RANGE(-1e4, 1e4)),
    SP_FIELD(sp_camera_2d, primary, "primary", .doc = "The first camera that has this is the one looked through."),
    SP_FIELD(sp_camera_2d, target, "followTarget", .doc = "An entity whose position it goes to."),
    SP_FIELD(sp_camera_2d, follow_offset, "followOffset", .doc = "Added to that position.", .unit = "px",
             SP_RANGE(-SP_PLANE_LIMIT, SP_PLANE_LIMIT)),
    SP_FIELD(sp_camera_2d, follow_speed, "followSpeed", .unit = "1/s", SP_RANGE(-1e6, 1e6),
             .doc = "Times dt, the share of the way that it goes in a tick; 0 goes all of it."),
    SP_FIELD(sp_camera_2d, clamps, "clampToBounds", .doc = "Keeps the view, taken as unturned, inside the bounds."),
    SP_FIELD_AS(SP_KIND_STRUCT, sp_camera_2d, bounds, "bounds", .type = &sp_rect_type,
                .doc = "A view that is larger is centred on them."),
    SP_FIELD(sp_camera_2d, trauma, "shakeTrauma", .doc = "It shakes by shakeMagnitude times the square of this.",
             SP_RANGE(0, 1000)),
    SP_FIELD(sp_camera_2d, shake_magnitude, "shakeMagnitude", .doc = "How far it shakes at a trauma of 1.",
             .unit = "px", SP_RANGE(0, 1e6)),
    SP_FIELD(sp_camera_2d, shake_decay, "shakeDecay", .doc = "How fast the trauma falls.", .unit = "1/s",
             SP_RANGE(0, 1e6)),
    SP_FIELD(sp_camera_2d, shake, "shakeOffset", .doc = "How far the view is shaken now.", .unit = "px",
             .flags = SP_FIELD_STATE, SP_RANGE(-1e12, 1e12)),
};

static const sp_camera_2d camera_defaults = {.zoom = 1, .primary = true, .shake_magnitude = 10, .shake_decay = 1.5};

const sp_component sp_camera_2d_component = {
    .type = SP_TYPE(sp_camera_2d, "Camera2D", camera_fields, .defaults = &camera_defaults,
                    .doc = "Puts its position in the middle of the canvas, and turns the world by its roll."),
};

static void follow(sp_world *world, sp_entity entity, const sp_camera_2d *camera, double dt)
{
    sp_entity target = sp_node_find(world, camera->target);
    if (sp_entity_is_null(target)) {
        return;
    }
    double share = camera->follow_speed > 0 ? fmin(1, camera->follow_speed * dt) : 1;
    sp_vec3 from = sp_transform_world_position(world, entity);
    sp_vec3 to = sp_transform_world_position(world, target);
    to = (sp_vec3){to.x + camera->follow_offset.x, to.y + camera->follow_offset.y, from.z};
    if (!sp_vec3_equal(from, to)) {
        sp_transform_set_world_position(world, entity, sp_vec3_limit(sp_vec3_lerp(from, to, share), SP_WORLD_LIMIT));
    }
}

static void shake(const sp_world *world, sp_entity entity, sp_camera_2d *camera, double dt)
{
    camera->trauma = fmax(0, camera->trauma - camera->shake_decay * dt);
    double reach = camera->shake_magnitude * camera->trauma * camera->trauma;
    const sp_simulation *simulation = sp_simulation_of(world);
    uint64_t moment = sp_hash_combine(sp_node_id(world, entity), (uint64_t)simulation->tick);
    sp_random random = sp_random_stream(sp_hash_combine(simulation->seed, moment), "shake");
    camera->shake.x = sp_random_range(&random, -reach, reach) + 0.0;
    camera->shake.y = sp_random_range(&random, -reach, reach) + 0.0;
}

void sp_camera_2d_update(sp_world *world, const sp_tick *tick)
{
    for (sp_query q = SP_QUERY(world, &sp_camera_2d_component); sp_query_next(&q);) {
        follow(world, q.entity, q.items[0], tick->dt);
        shake(world, q.entity, q.items[0], tick->dt);
    }
}

static sp_entity active_camera(const sp_world *world)
{
    sp_entity active = SP_NO_ENTITY;
    uint64_t first = UINT64_MAX;
    for (sp_query q = SP_QUERY(world, &sp_camera_2d_component, &sp_node_component, &sp_placement_component);
         sp_query_next(&q);) {
        const sp_camera_2d *camera = q.items[0];
        const sp_node *node = q.items[1];
        if (camera->primary && node->order < first) {
            first = node->order;
            active = q.entity;
        }
    }
    return active;
}

static double clamp_axis(double centre, double half_view, double least, double size)
{
    return size <= 2 * half_view ? least + size / 2 : sp_clamp(centre, least + half_view, least + size - half_view);
}

sp_view_2d sp_camera_2d_view(const sp_world *world, double alpha)
{
    sp_vec2 half = sp_vec2_scale(sp_display_of(world)->canvas, 0.5);
    sp_entity entity = active_camera(world);
    const sp_camera_2d *camera = sp_get(world, entity, &sp_camera_2d_component);
    if (!camera) {
        return (sp_view_2d){half, 1, 0};
    }
    const sp_placement *placement = sp_get(world, entity, &sp_placement_component);
    sp_pose pose = alpha < 1 ? sp_placement_blend(placement, sp_simulation_of(world)->tick, alpha)
                             : sp_transform_world_pose(world, entity);
    sp_vec3 right = sp_quat_rotate(pose.rotation, (sp_vec3){1, 0, 0});
    sp_view_2d view = {
        {pose.position.x, pose.position.y}, camera->zoom > 0 ? camera->zoom : 1, atan2(right.y, right.x)};
    if (camera->clamps) {
        view.centre.x = clamp_axis(view.centre.x, half.x / view.zoom, camera->bounds.x, camera->bounds.width);
        view.centre.y = clamp_axis(view.centre.y, half.y / view.zoom, camera->bounds.y, camera->bounds.height);
    }
    view.centre = sp_vec2_add(view.centre, camera->shake);
    return view;
}

sp_mapping sp_view_2d_mapping(const sp_view_2d *view, sp_vec2 size)
{
    sp_mapping mapping = sp_mapping_of(sp_vec2_scale(size, 0.5), view->angle, view->zoom);
    mapping.origin = sp_vec2_sub(mapping.origin, sp_mapping_turn(&mapping, view->centre));
    return mapping;
}

static sp_mapping world_to_canvas(const sp_world *world)
{
    sp_view_2d view = sp_camera_2d_view(world, 1);
    return sp_view_2d_mapping(&view, sp_display_of(world)->canvas);
}

sp_vec2 sp_camera_2d_world_to_screen(const sp_world *world, sp_vec2 point)
{
    sp_mapping mapping = world_to_canvas(world);
    return sp_mapping_apply(&mapping, point);
}

sp_vec2 sp_camera_2d_screen_to_world(const sp_world *world, sp_vec2 point)
{
    sp_mapping mapping = world_to_canvas(world);
    mapping = sp_mapping_inverse(&mapping);
    return sp_mapping_apply(&mapping, point);
}

static void give_point(sp_slot *out, sp_vec2 point)
{
    out[0].number = point.x;
    out[1].number = point.y;
}

static void add_trauma(sp_world *world, double trauma)
{
    sp_camera_2d *camera = sp_modify(world, active_camera(world), &sp_camera_2d_component);
    if (camera) {
        camera->trauma = sp_clamp(camera->trauma + trauma, 0, 1000);
    }
}

// clang-format off
#define POINT {{"x", SP_SLOT_NUMBER}, {"y", SP_SLOT_NUMBER}}
// clang-format on

SP_FUNCTION(to_screen,
            give_point(out, sp_camera_2d_world_to_screen(call->world, (sp_vec2){in[0].number, in[1].number})),
            .name = "Camera2D.WorldToScreen", .doc = "Where on the canvas a point of the world is drawn.",
            .params = POINT, .results = POINT, .cost = 10);

SP_FUNCTION(to_world, give_point(out, sp_camera_2d_screen_to_world(call->world, (sp_vec2){in[0].number, in[1].number})),
            .name = "Camera2D.ScreenToWorld", .doc = "The point of the world that is drawn at a point of the canvas.",
            .params = POINT, .results = POINT, .cost = 10);

SP_FUNCTION(shake_view, add_trauma(call->world, in[0].number), .name = "Camera2D.Shake",
            .doc = "Adds to the shakeTrauma of the camera that is looked through.",
            .params = {{"trauma", SP_SLOT_NUMBER}});

SP_FUNCTION(get_size, give_point(out, sp_display_of(call->world)->canvas), .name = "Canvas.GetSize",
            .doc = "The canvas's size in pixels, which does not follow the window.",
            .results = {{"width", SP_SLOT_NUMBER}, {"height", SP_SLOT_NUMBER}});

SP_FUNCTION(get_pointer, give_point(out, sp_canvas_pointer(call->world)), .name = "Canvas.GetPointer",
            .doc = "Where the mouse is on the canvas; from outside it, the nearest point.", .results = POINT);

const sp_function *const sp_camera_2d_functions[] = {&to_screen, &to_world, &shake_view, &get_size, &get_pointer, NULL};
