#include "game/vehicle/bodywork.h"

#include "anim/holder.h"
#include "core/log.h"
#include "core/text.h"
#include "ecs/changes.h"
#include "ecs/fields.h"
#include "game/vehicle/headlights.h"
#include "model/words.h"
#include "scene/mesh.h"
#include "scene/transform.h"
#include "scene/world_assets.h"

static void put_out_lights(sp_world *world, sp_entity vehicle, const sp_component *component)
{
    (void)component;
    sp_headlights_switch(world, vehicle, false, 0);
}

const sp_component sp_bodywork_component = {
    .type = {.name = "Bodywork", .size = sizeof(sp_bodywork)},
    .on_remove = put_out_lights,
};

static const char *const lamp_names[SP_LAMP_COUNT] = {"HeadLamp", "BrakeLamp", "ReverseLamp", "SirenRed", "SirenBlue"};

typedef struct cursors {
    sp_change_cursor meshes, transforms, vehicles;
} cursors;

static const sp_resource cursors_resource = {.type = {.size = sizeof(cursors)}};

static bool is_named_as_wheel(const char *name)
{
    sp_words words = sp_words_of(name);
    bool is_other = sp_words_take(&words, "steering steer spare arch arches well wells cover fifth");
    return sp_words_take(&words, "wheel wheels tyre tyres tire tires") && !is_other;
}

/// The highest of the frame's ancestors that is one wheel; a group such as "Wheels" holds several and is none.
static int wheel_frame_of(const sp_model *model, int frame)
{
    int wheel = SP_NO_FRAME;
    for (; frame > 0; frame = model->frames.items[frame].parent) {
        sp_words words = sp_words_of(model->frames.items[frame].name);
        bool is_group = wheel != SP_NO_FRAME && sp_words_take(&words, "wheels tyres tires");
        wheel = is_named_as_wheel(model->frames.items[frame].name) && !is_group ? frame : wheel;
    }
    return wheel;
}

static bool is_part_of_wheel(const sp_model *model, int frame)
{
    return wheel_frame_of(model, frame) != SP_NO_FRAME;
}

void sp_bodywork_trim_hull(sp_world *world, sp_entity entity)
{
    const sp_mesh_collider *collider = sp_get(world, entity, &sp_mesh_collider_component);
    sp_frame_filter *omits = sp_has(world, entity, &sp_vehicle_component) ? is_part_of_wheel : NULL;
    if (collider && collider->omits != omits) {
        ((sp_mesh_collider *)sp_modify(world, entity, &sp_mesh_collider_component))->omits = omits;
    }
}

/// NULL if the frame is part of the body, or there are too many wheels.
static sp_model_wheel *wheel_of(sp_bodywork *bodywork, int frame)
{
    frame = wheel_frame_of(bodywork->model, frame);
    for (size_t i = 0; i < bodywork->wheel_count; i++) {
        if (bodywork->wheels[i].frame == frame) {
            return &bodywork->wheels[i];
        }
    }
    if (frame == SP_NO_FRAME || bodywork->wheel_count == SP_MAX_MODEL_WHEELS) {
        return NULL;
    }
    bodywork->wheels[bodywork->wheel_count] = (sp_model_wheel){frame, SP_BOUNDS_EMPTY};
    return &bodywork->wheels[bodywork->wheel_count++];
}

static void measure_parts(sp_bodywork *bodywork)
{
    const sp_model *model = bodywork->model;
    bodywork->body = SP_BOUNDS_EMPTY;
    bodywork->wheel_count = 0;
    SP_EACH (const sp_part, part, &model->parts) {
        sp_bounds own = sp_model_part_bounds(model, part);
        if (sp_model_shows_part(model, part) && !sp_bounds_is_empty(&own)) {
            sp_model_wheel *wheel = part->skin == SP_NO_SKIN ? wheel_of(bodywork, part->frame) : NULL;
            sp_bounds *bounds = wheel ? &wheel->bounds : &bodywork->body;
            *bounds = sp_bounds_join(*bounds, sp_bounds_posed(&own, &bodywork->facing));
        }
    }
}

/// The mean place of the wheels whose names have one of the words. False if there are none.
static bool find_wheels_named(const sp_bodywork *bodywork, const char *choices, sp_vec3 *middle)
{
    int count = 0;
    *middle = (sp_vec3){0, 0, 0};
    for (size_t i = 0; i < bodywork->wheel_count; i++) {
        sp_words words = sp_words_of(bodywork->model->frames.items[bodywork->wheels[i].frame].name);
        if (sp_words_take(&words, choices)) {
            *middle = sp_vec3_lerp(*middle, sp_bounds_centre(&bodywork->wheels[i].bounds), 1.0 / ++count);
        }
    }
    return count > 0;
}

/// Artists face their cars along any axis, but name the wheels for where they are.
static void face_forwards(sp_bodywork *bodywork)
{
    sp_vec3 front;
    sp_vec3 rear;
    if (!find_wheels_named(bodywork, "front fl fr lf rf", &front) ||
        !find_wheels_named(bodywork, "back rear rl rr lr bl br lb rb", &rear)) {
        return;
    }
    double quarters = round(atan2(front.x - rear.x, front.z - rear.z) / (SP_PI / 2));
    if (quarters != 0) {
        sp_pose turn = SP_POSE_IDENTITY;
        turn.rotation = sp_quat_from_axis(SP_UP, -quarters * SP_PI / 2);
        bodywork->facing = sp_pose_combine(&turn, &bodywork->placing);
        measure_parts(bodywork);
    }
}

/// A wheel is round as seen from the side. What is not is a set of several, or lies across the way of travel.
static bool keep_round_wheels(sp_bodywork *bodywork)
{
    size_t found = bodywork->wheel_count;
    bodywork->wheel_count = 0;
    for (size_t i = 0; i < found; i++) {
        sp_model_wheel wheel = bodywork->wheels[i];
        sp_vec3 half = sp_bounds_half_size(&wheel.bounds);
        wheel.is_axle = half.x > 1.5 * half.y && half.x > 0.6 * sp_bounds_half_size(&bodywork->body).x;
        if (half.z < 1.5 * half.y && half.y < 1.5 * half.z) {
            bodywork->wheels[bodywork->wheel_count++] = wheel;
        } else {
            bodywork->body = sp_bounds_join(bodywork->body, wheel.bounds);
        }
    }
    return bodywork->wheel_count == found;
}

static int find_material(const sp_model *model, const char *name)
{
    for (size_t i = 0; i < model->materials.count; i++) {
        if (sp_same_name(model->materials.items[i].name, name)) {
            return (int)i;
        }
    }
    return SP_NO_MATERIAL;
}

static sp_pose placing_of(const sp_world *world, sp_entity vehicle, sp_entity holder)
{
    sp_pose placing = SP_POSE_IDENTITY;
    for (; !sp_entity_equal(holder, vehicle); holder = sp_node_of(world, holder)->parent) {
        const sp_transform *transform = sp_get(world, holder, &sp_transform_component);
        placing = sp_pose_combine(&transform->local, &placing);
    }
    return placing;
}

static void warn_if_sideways(const sp_world *world, sp_entity vehicle, const sp_bodywork *bodywork, const char *path)
{
    sp_vec3 half = sp_bounds_half_size(&bodywork->body);
    if (half.x > half.z) {
        sp_log_warn("VEHICLE",
                    "\"%s\": the wheels of %s do not roll along Z; name them Front and Rear, or set Facing in its "
                    "import settings",
                    sp_node_tag(world, vehicle), path);
    }
}

static void measure(sp_world *world, sp_entity vehicle)
{
    sp_bodywork fresh = {.holder = sp_model_holder(world, vehicle)};
    const sp_mesh *mesh = sp_get(world, fresh.holder, &sp_mesh_component);
    const sp_bodywork *known = sp_get(world, vehicle, &sp_bodywork_component);
    fresh.model = mesh ? sp_world_model(world, mesh->file_path) : NULL;
    if (!fresh.model || fresh.model->frames.count == 1) {
        sp_remove(world, vehicle, &sp_bodywork_component);
        return;
    }
    fresh.facing = fresh.placing = placing_of(world, vehicle, fresh.holder);
    fresh.revision = sp_assets_revision(sp_world_assets(world));
    if (known && known->model == fresh.model && known->revision == fresh.revision &&
        sp_entity_equal(known->holder, fresh.holder) && sp_pose_equal(&known->placing, &fresh.placing)) {
        return;
    }
    fresh.is_own = !sp_node_of(world, fresh.holder)->transient;
    fresh.nitro = sp_model_find_frame(fresh.model, "Nitro");
    fresh.turret = sp_model_find_frame(fresh.model, "Turret");
    fresh.barrel = sp_model_find_frame(fresh.model, "Barrel");
    for (sp_lamp lamp = 0; lamp < SP_LAMP_COUNT; lamp++) {
        fresh.lamps[lamp] = find_material(fresh.model, lamp_names[lamp]);
    }
    measure_parts(&fresh);
    face_forwards(&fresh);
    fresh.has_collision = fresh.model->collision.indices.count > 0 && sp_entity_equal(fresh.holder, vehicle) &&
                          sp_pose_equal(&fresh.facing, &fresh.placing);
    if (sp_bounds_is_empty(&fresh.body)) {
        sp_remove(world, vehicle, &sp_bodywork_component);
        return;
    }
    if (!keep_round_wheels(&fresh) && !known && fresh.is_own) {
        warn_if_sideways(world, vehicle, &fresh, mesh->file_path);
    }
    sp_headlights_switch(world, vehicle, false, 0); // They come back where the new model has them.
    sp_add(world, vehicle, &sp_bodywork_component, &fresh);
}

/// Measures the vehicle that an entity is, or hangs from.
static void measure_above(sp_world *world, sp_entity entity)
{
    for (const sp_node *node; (node = sp_node_of(world, entity)) != NULL; entity = node->parent) {
        if (sp_modify(world, entity, &sp_vehicle_component)) {
            measure(world, entity);
            return;
        }
    }
}

/// Whether the entity's Transform may place a model within a vehicle above it.
static bool may_place_model(const sp_world *world, sp_entity entity)
{
    const sp_node *node = sp_node_of(world, entity);
    if (!node || sp_entity_is_null(node->parent) || sp_has(world, entity, &sp_vehicle_component)) {
        return false;
    }
    return sp_has(world, entity, &sp_mesh_component) || !sp_entity_is_null(node->first_child);
}

static void follow_vehicle(sp_world *world, sp_entity entity)
{
    const sp_vehicle *vehicle = sp_get(world, entity, &sp_vehicle_component);
    const sp_bodywork *known = sp_get(world, entity, &sp_bodywork_component);
    if (!vehicle) {
        if (known && known->has_collision && sp_component_is_implied(world, entity, &sp_mesh_collider_component)) {
            sp_remove(world, entity, &sp_mesh_collider_component);
        }
        sp_bodywork_trim_hull(world, entity);
        sp_remove(world, entity, &sp_bodywork_component);
    } else if (!vehicle->is_fitted || (known && !sp_has(world, known->holder, &sp_mesh_component))) {
        measure(world, entity);
    }
}

void sp_bodywork_follow(sp_world *world)
{
    cursors *c = sp_resource_modify(world, &cursors_resource);
    bool any = sp_count(world, &sp_vehicle_component) + sp_count(world, &sp_bodywork_component) > 0;
    for (sp_entity entity; any && sp_changes_next(world, &sp_mesh_component, &c->meshes, &entity);) {
        measure_above(world, entity);
    }
    for (sp_entity entity; any && sp_changes_next(world, &sp_transform_component, &c->transforms, &entity);) {
        if (may_place_model(world, entity)) {
            measure_above(world, sp_node_of(world, entity)->parent);
        }
    }
    for (sp_entity entity; any && sp_changes_next(world, &sp_vehicle_component, &c->vehicles, &entity);) {
        follow_vehicle(world, entity);
    }
    sp_changes_skip(world, &sp_mesh_component, &c->meshes);
    sp_changes_skip(world, &sp_transform_component, &c->transforms);
}

double sp_bodywork_ground(const sp_bodywork *bodywork)
{
    double ground = bodywork->wheel_count > 0 ? INFINITY : bodywork->body.min.y;
    for (size_t i = 0; i < bodywork->wheel_count; i++) {
        ground = sp_lesser(ground, bodywork->wheels[i].bounds.min.y);
    }
    return ground;
}

sp_box_collider sp_bodywork_box(const sp_bodywork *bodywork)
{
    sp_bounds box = bodywork->body;
    sp_vec3 half = sp_bounds_half_size(&box);
    double radius = bodywork->wheel_count > 0 ? sp_model_wheel_radius(&bodywork->wheels[0]) : 0.16 * half.z;
    box.min.y = sp_bodywork_ground(bodywork) + SP_ROAD_CLEARANCE * fmin(radius, half.y);
    half = sp_vec3_mul(sp_bounds_half_size(&box), (sp_vec3){SP_CAR_SOLID_WIDTH, 1, 1});
    half = (sp_vec3){sp_scaled_half_size(half.x, 1), sp_scaled_half_size(half.y, 1), sp_scaled_half_size(half.z, 1)};
    return (sp_box_collider){half, sp_vec3_limit(sp_bounds_centre(&box), SP_LARGEST_HALF_SIZE)};
}
