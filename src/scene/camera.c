#include "scene/camera.h"

#include "core/hash.h"
#include "core/log.h"
#include "core/text.h"
#include "ecs/query.h"
#include "scene/mesh.h"
#include "scene/node.h"
#include "scene/placement.h"
#include "scene/posture.h"
#include "scene/view_takeover.h"
#include "scene/world_assets.h"

/// The narrowest lens stands in for a parallel one, from far enough back.
static const double narrowest_fov_deg = 1;

static bool validate_camera(const void *object, sp_error *err)
{
    const sp_lens *lens = &((const sp_camera *)object)->lens;
    return lens->near_clip < lens->far_clip ||
           sp_fail(err, SP_ERR_RANGE, "NearClip (%g) must be less than FarClip (%g)", lens->near_clip, lens->far_clip);
}

static const sp_field camera_fields[] = {
    SP_FIELD(sp_camera, primary, "Primary", .doc = "The game is seen through the scene's first primary camera."),
    SP_FIELD(sp_camera, lens.fov_deg, "FOV", .doc = "The vertical field of view.", .unit = "degrees", SP_RANGE(1, 179)),
    SP_FIELD(sp_camera, lens.near_clip, "NearClip", .doc = "Nothing nearer is drawn.", .unit = "m",
             SP_RANGE(1e-4, 1e6)),
    SP_FIELD(sp_camera, lens.far_clip, "FarClip", .doc = "Nothing further is drawn.", .unit = "m", SP_RANGE(1e-3, 1e9)),
    SP_FIELD(
        sp_camera, from_model, "FromModel",
        .doc = "A camera in the entity's Mesh to look through, with its lens: its node's name, or Camera 1 and so on."),
};

static const sp_camera camera_defaults = {.primary = true, .lens = {SP_DEFAULT_LENS_VALUES}};

const sp_component sp_camera_component = {
    .type = SP_TYPE(sp_camera, "Camera", camera_fields, .defaults = &camera_defaults, .validate = validate_camera,
                    .doc = "A point of view that looks along -Z. On the player, it sets the follow camera's lens."),
};

typedef struct view_state {
    sp_view current, previous;
    sp_entity source; ///< Whose view `current` is.
    bool has_view, is_held;
    sp_lens default_lens;
    sp_view offer;
    bool offer_cuts;
    sp_entity offer_owner;      ///< In this tick.
    sp_entity last_offer_owner; ///< Between ticks, the last tick's offer stands.
    sp_view takeover, before_takeover;
    bool is_taken, takeover_cuts;
    uint64_t reported; ///< A hash of the last FromModel that was not found.
} view_state;

static const view_state view_defaults = {
    .current = {.rotation = {0, 0, 0, 1}, .lens = {SP_DEFAULT_LENS_VALUES}},
    .previous = {.rotation = {0, 0, 0, 1}, .lens = {SP_DEFAULT_LENS_VALUES}},
    .default_lens = {SP_DEFAULT_LENS_VALUES},
};

static const sp_resource view_resource = {.type = {.size = sizeof(view_state), .defaults = &view_defaults}};

void sp_view_set_default_lens(sp_world *world, sp_lens lens)
{
    view_state *state = sp_resource_modify(world, &view_resource);
    state->default_lens = lens;
}

void sp_view_forget(sp_world *world)
{
    sp_lens lens = sp_view_lens_of(world, SP_NO_ENTITY);
    sp_resource_reset(world, &view_resource);
    sp_view_set_default_lens(world, lens);
}

sp_lens sp_view_lens_of(const sp_world *world, sp_entity entity)
{
    const sp_camera *camera = sp_get(world, entity, &sp_camera_component);
    const view_state *state = sp_resource_get(world, &view_resource);
    return camera ? camera->lens : state->default_lens;
}

/// NULL unless the entity's Camera names one that its model has.
static const sp_model_camera *find_model_camera(const sp_world *world, sp_entity entity, const sp_model **model)
{
    const sp_camera *camera = sp_get(world, entity, &sp_camera_component);
    const sp_mesh *mesh = sp_get(world, entity, &sp_mesh_component);
    *model = camera && mesh && !sp_is_empty(camera->from_model) ? sp_mesh_model(world, mesh) : NULL;
    return *model ? sp_model_find_camera(*model, camera->from_model) : NULL;
}

sp_view sp_camera_view(const sp_world *world, sp_entity entity, const sp_pose *pose)
{
    const sp_model *model = NULL;
    const sp_model_camera *camera = find_model_camera(world, entity, &model);
    if (!camera) {
        return (sp_view){pose->position, pose->rotation, sp_view_lens_of(world, entity)};
    }
    sp_pose local = sp_affine_to_pose(&sp_posture_frames(world, entity, model)[camera->frame]);
    sp_pose eye = sp_pose_combine(pose, &local);
    sp_quat rotation = camera->is_turned ? sp_quat_mul(eye.rotation, sp_quat_from_axis(SP_UP, SP_PI)) : eye.rotation;
    double fov_deg = camera->is_parallel ? narrowest_fov_deg : sp_degrees(2 * atanf(camera->half_size[1]));
    double back = camera->is_parallel ? camera->half_size[1] / tan(sp_radians(fov_deg) / 2) : 0;
    double near_clip = sp_clamp(back + camera->near_clip, 1e-4, 1e6);
    return (sp_view){
        sp_vec3_add(eye.position, sp_quat_rotate(rotation, (sp_vec3){0, 0, back})),
        rotation,
        {sp_clamp(fov_deg, narrowest_fov_deg, 179), near_clip,
         sp_clamp(back + camera->far_clip, near_clip + 1e-3, 1e9)},
    };
}

static void report_missing_camera(const sp_world *world, sp_entity entity, view_state *state)
{
    const char *name = ((const sp_camera *)sp_get(world, entity, &sp_camera_component))->from_model;
    const sp_model *model = NULL;
    if (sp_is_empty(name) || sp_hash_text(name) == state->reported || find_model_camera(world, entity, &model)) {
        return;
    }
    state->reported = sp_hash_text(name);
    sp_log_warn("SCENE", "\"%s\": Camera.FromModel names \"%s\", which is none of the %zu cameras in its Mesh",
                sp_node_tag(world, entity), name, model ? model->cameras.count : 0);
}

void sp_view_offer(sp_world *world, sp_entity owner, const sp_view *view, bool cuts)
{
    view_state *state = sp_resource_modify(world, &view_resource);
    state->offer = *view;
    state->offer_cuts = cuts;
    state->offer_owner = owner;
}

static sp_entity first_primary_camera(const sp_world *world, sp_entity except)
{
    sp_entity found = SP_NO_ENTITY;
    uint64_t found_order = UINT64_MAX;
    for (sp_query q = SP_QUERY(world, &sp_camera_component, &sp_node_component); sp_query_next(&q);) {
        const sp_camera *camera = q.items[0];
        const sp_node *node = q.items[1];
        if (camera->primary && node->order < found_order && !sp_entity_equal(q.entity, except)) {
            found = q.entity;
            found_order = node->order;
        }
    }
    return found;
}

/// A point at the origin if there are no meshes.
static sp_bounds bounds_of_meshes(const sp_world *world)
{
    // All are asked for first, so that they load side by side.
    for (sp_query q = SP_QUERY(world, &sp_mesh_component); sp_query_next(&q);) {
        sp_mesh_model_id(world, q.items[0]);
    }
    sp_bounds bounds = SP_BOUNDS_EMPTY;
    for (sp_query q = SP_QUERY(world, &sp_mesh_component, &sp_placement_component); sp_query_next(&q);) {
        const sp_model *model = sp_mesh_model(world, q.items[0]);
        const sp_placement *placement = q.items[1];
        if (model && !placement->hidden) {
            bounds = sp_bounds_join(bounds, sp_bounds_posed(&model->bounds, &placement->pose));
        }
    }
    return sp_bounds_is_empty(&bounds) ? (sp_bounds){0} : bounds;
}

/// A three-quarter view from above, far enough back to hold every mesh.
static sp_view framing_view(const sp_world *world, sp_lens lens)
{
    sp_bounds bounds = bounds_of_meshes(world);
    double size = sp_vec3_distance(bounds.min, bounds.max);
    double radius = size > 0 ? fmax(size / 2, 2 * lens.near_clip) : 1;
    double distance = fmin(radius / sin(sp_radians(lens.fov_deg) / 2), lens.far_clip / 2);
    sp_vec3 forward = sp_vec3_normalize((sp_vec3){-0.5, -0.42, -1});
    return (sp_view){sp_vec3_add_scaled(sp_bounds_centre(&bounds), forward, -distance), sp_quat_look(forward), lens};
}

void sp_view_update(sp_world *world, const sp_tick *tick)
{
    view_state *state = sp_resource_modify(world, &view_resource);
    if (state->is_held) {
        return;
    }
    if (!tick && sp_entity_is_null(state->offer_owner)) {
        state->offer_owner = state->last_offer_owner;
    }
    sp_entity source = first_primary_camera(world, state->offer_owner);
    const sp_placement *placement = sp_get(world, source, &sp_placement_component);
    state->previous = state->current;
    bool jumped = false;
    if (state->is_taken) {
        state->current = state->takeover;
        source = SP_NO_ENTITY;
        jumped = state->takeover_cuts;
        state->takeover_cuts = false;
    } else if (placement) {
        state->current = sp_camera_view(world, source, &placement->pose);
        report_missing_camera(world, source, state);
        // A clip may move a model's camera while the entity stands still.
        bool is_carried = !sp_is_empty(((const sp_camera *)sp_get(world, source, &sp_camera_component))->from_model);
        jumped = !is_carried && sp_pose_equal(&placement->previous, &placement->pose);
    } else if (!sp_entity_is_null(state->offer_owner)) {
        state->current = state->offer;
        source = state->offer_owner;
        jumped = state->offer_cuts;
    } else if (!state->has_view) {
        state->current = framing_view(world, state->default_lens);
    }
    if (!tick || jumped || !state->has_view || !sp_entity_equal(source, state->source)) {
        state->previous = state->current;
    }
    state->source = source;
    state->has_view = true;
    state->last_offer_owner = state->offer_owner;
    state->offer_owner = SP_NO_ENTITY;
}

void sp_view_hold(sp_world *world, const sp_view *view)
{
    view_state *state = sp_resource_modify(world, &view_resource);
    state->is_held = view != NULL;
    state->source = state->offer_owner = state->last_offer_owner = SP_NO_ENTITY;
    if (view) {
        state->current = state->previous = *view;
        state->has_view = true;
    }
}

void sp_view_take_over(sp_world *world, const sp_view *view, bool cuts)
{
    view_state *state = sp_resource_modify(world, &view_resource);
    if (!state->is_taken) {
        state->before_takeover = state->current;
    }
    state->takeover = *view;
    state->takeover_cuts = state->takeover_cuts || cuts || !state->is_taken;
    state->is_taken = true;
}

void sp_view_give_back(sp_world *world)
{
    view_state *state = sp_resource_modify(world, &view_resource);
    if (state->is_taken && !state->is_held) {
        state->current = state->previous = state->before_takeover;
    }
    state->is_taken = false;
}

bool sp_view_follows(const sp_world *world, sp_entity owner)
{
    return sp_entity_equal(((const view_state *)sp_resource_get(world, &view_resource))->source, owner);
}

bool sp_view_exists(const sp_world *world)
{
    return ((const view_state *)sp_resource_get(world, &view_resource))->has_view;
}

sp_view sp_view_blend(const sp_world *world, double alpha)
{
    const view_state *state = sp_resource_get(world, &view_resource);
    sp_view view = state->current;
    view.position = sp_vec3_lerp(state->previous.position, view.position, alpha);
    view.rotation = sp_quat_slerp(state->previous.rotation, view.rotation, alpha);
    view.lens.fov_deg = sp_lerp(state->previous.lens.fov_deg, view.lens.fov_deg, alpha);
    return view;
}
