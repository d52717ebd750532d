// Giving a vehicle whatever its author has not stated: its Handling's settings, and a collider that suits it.
#include "game/vehicle/handling.h"

#include "ecs/changes.h"
#include "ecs/fields.h"
#include "game/vehicle/bodywork.h"
#include "scene/mesh.h"
#include "scene/transform.h"

#include <string.h>

/// What the vehicle was last given. A saved scene leaves these values out, so it goes on following its Handling.
typedef struct inheritance {
    const sp_handling *handling;
    sp_rigid_body body;
    sp_box_collider box;
} inheritance;

static const sp_component inheritance_component = {.type = {.name = "VehicleInheritance", .size = sizeof(inheritance)}};

/// A change to any of these may change what a vehicle inherits.
static const sp_component *const influences[] = {
    &sp_vehicle_component,         &sp_transform_component,        &sp_mesh_component,
    &sp_sphere_collider_component, &sp_capsule_collider_component, &sp_mesh_collider_component,
    &sp_box_collider_component,
};

static const sp_resource cursors_resource = {.type = {.size = SP_COUNT(influences) * sizeof(sp_change_cursor)}};

const void *sp_vehicle_inherited(const sp_world *world, sp_entity entity, const sp_component *component)
{
    const inheritance *given = sp_get(world, entity, &inheritance_component);
    if (given && component == &sp_vehicle_component) {
        return &given->handling->vehicle;
    }
    if (given && component == &sp_rigid_body_component) {
        return &given->body;
    }
    return given && component == &sp_box_collider_component ? &given->box : NULL;
}

/// Whether Scale gives the vehicle's size in metres, as it does a cube's, rather than multiplying a car's.
static bool is_sized_by_scale(const sp_world *world, sp_entity entity)
{
    const sp_transform *transform = sp_get(world, entity, &sp_transform_component);
    if (!transform || sp_vec3_equal(transform->local.scale, (sp_vec3){1, 1, 1})) {
        return false;
    }
    sp_vec3 scale = transform->local.scale;
    const sp_mesh *mesh = sp_get(world, entity, &sp_mesh_component);
    bool is_cube = mesh && sp_same_name(sp_or_empty(mesh->file_path), "builtin:cube");
    return is_cube || fabs(scale.z) >= fmax(2.5, 1.5 * fabs(scale.x));
}

static bool same_value(const sp_field *field, const void *a, const void *b, sp_arena *arena)
{
    sp_value first = sp_field_get(field, a, arena);
    sp_value second = sp_field_get(field, b, arena);
    return sp_value_equal(&first, &second);
}

/// Gives the component each setting in which `after` differs from `before`, unless someone has stated it.
static void inherit(sp_world *world, sp_entity entity, const sp_component *component, const void *before,
                    const void *after)
{
    const sp_type *type = &component->type;
    sp_field_mask stated = sp_component_stated(world, entity, component);
    sp_arena arena = {0};
    for (size_t i = 0; sp_has(world, entity, component) && i < type->field_count; i++) {
        const sp_field *field = &type->fields[i];
        if (!(stated & sp_field_bit(type, field)) && !same_value(field, before, after, &arena)) {
            void *object = sp_modify(world, entity, component);
            sp_field_deinit(field, object);
            memcpy(sp_field_address(field, object), sp_field_address(field, after), field->size);
            sp_field_unshare(field, object);
        }
    }
    sp_arena_deinit(&arena);
}

static inheritance inheritance_of(const sp_handling *handling, sp_box_collider box)
{
    inheritance result = {handling, sp_car_body, box};
    result.body.mass = handling->mass;
    return result;
}

static sp_box_collider box_for(const sp_world *world, sp_entity entity, const sp_handling *handling)
{
    const sp_bodywork *bodywork = sp_get(world, entity, &sp_bodywork_component);
    if (bodywork && bodywork->is_own) {
        return sp_bodywork_box(bodywork);
    }
    return (sp_box_collider){is_sized_by_scale(world, entity) ? (sp_vec3){0.5, 0.5, 0.5} : handling->half_size};
}

static bool is_same_box(const sp_box_collider *a, const sp_box_collider *b)
{
    return sp_vec3_equal(a->half_size, b->half_size) && sp_vec3_equal(a->offset, b->offset);
}

static void fit(sp_world *world, sp_entity entity, const sp_vehicle *vehicle)
{
    const sp_handling *handling = sp_handling_of(world, vehicle->handling);
    sp_box_collider box = box_for(world, entity, handling);
    const inheritance *given = sp_get(world, entity, &inheritance_component);
    bool is_new = !given || !vehicle->is_fitted;
    if (!is_new && given->handling == handling && is_same_box(&given->box, &box)) {
        return;
    }
    inheritance before = is_new ? inheritance_of(sp_handling_of(world, NULL), sp_car_box) : *given;
    inheritance after = inheritance_of(handling, box);
    inherit(world, entity, &sp_vehicle_component, &before.handling->vehicle, &handling->vehicle);
    inherit(world, entity, &sp_rigid_body_component, &before.body, &after.body);
    inherit(world, entity, &sp_box_collider_component, &before.box, &after.box);
    sp_add(world, entity, &inheritance_component, &after);
    ((sp_vehicle *)sp_modify(world, entity, &sp_vehicle_component))->is_fitted = true;
}

static bool has_round_collider(const sp_world *world, sp_entity entity)
{
    const sp_sphere_collider *sphere = sp_get(world, entity, &sp_sphere_collider_component);
    const sp_capsule_collider *capsule = sp_get(world, entity, &sp_capsule_collider_component);
    return (sphere && !sphere->is_trigger) || (capsule && !capsule->is_trigger);
}

static bool has_other_collider(const sp_world *world, sp_entity entity)
{
    const sp_mesh_collider *mesh = sp_get(world, entity, &sp_mesh_collider_component);
    return has_round_collider(world, entity) || (mesh && !mesh->is_trigger);
}

static bool wants_model_collision(const sp_world *world, sp_entity entity)
{
    const sp_bodywork *bodywork = sp_get(world, entity, &sp_bodywork_component);
    if (!bodywork || !bodywork->has_collision || has_round_collider(world, entity)) {
        return false;
    }
    const sp_box_collider *box = sp_get(world, entity, &sp_box_collider_component);
    return !box || box->is_trigger || sp_component_is_implied(world, entity, &sp_box_collider_component);
}

/// A model's own collision model comes before the box, and after any collider that is stated.
static void fit_model_collision(sp_world *world, sp_entity entity)
{
    const sp_component *mesh = &sp_mesh_collider_component;
    if (wants_model_collision(world, entity)) {
        sp_component_imply(world, entity, mesh, NULL);
    } else if (sp_component_is_implied(world, entity, mesh)) {
        sp_remove(world, entity, mesh);
    }
}

/// The box that a vehicle brings is only for want of any other collider.
static void fit_box(sp_world *world, sp_entity entity)
{
    const sp_component *box = &sp_box_collider_component;
    if (has_other_collider(world, entity)) {
        if (sp_component_is_implied(world, entity, box)) {
            sp_remove(world, entity, box);
        }
    } else if (!sp_has(world, entity, box)) {
        inheritance given = *(const inheritance *)sp_get(world, entity, &inheritance_component);
        sp_component_imply(world, entity, box, &given.box);
    }
}

void sp_vehicle_fit(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    sp_bodywork_follow(world);
    sp_change_cursor *cursors = sp_resource_modify(world, &cursors_resource);
    bool any = sp_count(world, &sp_vehicle_component) > 0;
    for (size_t i = 0; i < SP_COUNT(influences); i++) {
        for (sp_entity entity; any && sp_changes_next(world, influences[i], &cursors[i], &entity);) {
            const sp_vehicle *vehicle = sp_get(world, entity, &sp_vehicle_component);
            if (vehicle) {
                fit(world, entity, vehicle);
                fit_model_collision(world, entity);
                fit_box(world, entity);
                sp_bodywork_trim_hull(world, entity);
            }
        }
        sp_changes_skip(world, influences[i], &cursors[i]);
    }
}
