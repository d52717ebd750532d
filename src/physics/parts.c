#include "physics/parts.h"

/// Even a flat mesh has a share of its body's mass.
#define LEAST_VOLUME 1e-9

static double volume_of(sp_shape shape)
{
    sp_vec3 half = shape.half_size;
    if (shape.kind == SP_SHAPE_BOX) {
        return 8 * half.x * half.y * half.z;
    }
    return SP_PI * half.x * half.x * (4 * half.x / 3 + 2 * (half.y - half.x));
}

void sp_parts_add_solid(sp_parts *parts, sp_shape shape, sp_vec3 centre, sp_quat rotation)
{
    sp_array_push(
        parts, (sp_bullet_part){.shape = shape, .frame = sp_frame_make(centre, rotation), .volume = volume_of(shape)});
}

static sp_vec3 place(const sp_pose *pose, sp_vec3 offset)
{
    return sp_vec3_limit(sp_pose_apply(pose, offset), SP_LARGEST_HALF_SIZE);
}

/// Keeps the sign, which mirrors the mesh.
static double mesh_scale(double scale)
{
    return copysign(sp_scaled_half_size(1, scale), scale);
}

static void add_mesh(const sp_bullet_mesh *mesh, sp_vec3 offset, bool hull, const sp_pose *pose, sp_parts *parts)
{
    sp_vec3 scale = {mesh_scale(pose->scale.x), mesh_scale(pose->scale.y), mesh_scale(pose->scale.z)};
    sp_bullet_part part = {
        .shape = {SP_SHAPE_COMPLEX, scale},
        .frame = sp_frame_make(place(pose, hull ? sp_vec3_add(offset, mesh->centre) : offset), pose->rotation),
        .mesh = mesh,
        .hull = hull,
        .volume = fmax(fabs(mesh->volume * scale.x * scale.y * scale.z), LEAST_VOLUME),
    };
    sp_array_push(parts, part);
}

void sp_parts_add(sp_world *world, sp_entity entity, const sp_pose *pose, sp_parts_use use, sp_parts *parts)
{
    bool triggers = use == SP_PARTS_TRIGGER;
    double girth = fmax(fabs(pose->scale.x), fabs(pose->scale.z));
    const sp_box_collider *box = sp_get(world, entity, &sp_box_collider_component);
    if (box && box->is_trigger == triggers) {
        sp_shape shape = {SP_SHAPE_BOX, sp_box_collider_scaled(box, pose->scale).half_size};
        sp_parts_add_solid(parts, shape, place(pose, box->offset), pose->rotation);
    }
    const sp_sphere_collider *sphere = sp_get(world, entity, &sp_sphere_collider_component);
    if (sphere && sphere->is_trigger == triggers) {
        double radius = sp_scaled_half_size(sphere->radius, fmax(girth, fabs(pose->scale.y)));
        sp_shape shape = {SP_SHAPE_SPHERE, {radius, radius, radius}};
        sp_parts_add_solid(parts, shape, place(pose, sphere->offset), pose->rotation);
    }
    const sp_capsule_collider *capsule = sp_get(world, entity, &sp_capsule_collider_component);
    if (capsule && capsule->is_trigger == triggers) {
        double radius = sp_scaled_half_size(capsule->radius, girth);
        sp_shape shape = {SP_SHAPE_CAPSULE,
                          {radius, radius + sp_scaled_half_size(capsule->height / 2, pose->scale.y), radius}};
        sp_parts_add_solid(parts, shape, place(pose, capsule->offset), pose->rotation);
    }
    const sp_mesh_collider *collider = sp_get(world, entity, &sp_mesh_collider_component);
    const sp_bullet_mesh *mesh =
        collider && collider->is_trigger == triggers ? sp_collision_mesh_of(world, entity) : NULL;
    if (mesh) {
        add_mesh(mesh, collider->offset, collider->convex || use != SP_PARTS_STILL, pose, parts);
    }
}

sp_vec3 sp_parts_centre(sp_parts *parts)
{
    sp_vec3 centre = {0, 0, 0};
    double volume = 0;
    SP_EACH (const sp_bullet_part, part, parts) {
        volume += part->volume;
        centre = sp_vec3_lerp(centre, part->frame.position, part->volume / volume);
    }
    SP_EACH (sp_bullet_part, part, parts) {
        part->frame.position = sp_vec3_sub(part->frame.position, centre);
    }
    return centre;
}

static bool same_part(const sp_bullet_part *a, const sp_bullet_part *b)
{
    return a->shape.kind == b->shape.kind && sp_vec3_equal(a->shape.half_size, b->shape.half_size) &&
           sp_vec3_equal(a->frame.position, b->frame.position) &&
           sp_quat_equal(sp_frame_rotation(&a->frame), sp_frame_rotation(&b->frame)) && a->mesh == b->mesh &&
           a->hull == b->hull;
}

bool sp_parts_equal(const sp_parts *a, const sp_parts *b)
{
    bool equal = a->count == b->count;
    for (size_t i = 0; equal && i < a->count; i++) {
        equal = same_part(&a->items[i], &b->items[i]);
    }
    return equal;
}
