#include "game/stand_in/plain.h"

#include "core/text.h"
#include "physics/body.h"
#include "scene/mesh.h"
#include "scene/node.h"
#include "scene/transform.h"

#define CUBE "builtin:cube"
#define SPHERE "builtin:sphere"

static void add_piece(sp_plain *plain, const char *shape, sp_vec3 centre, sp_vec3 size, double yaw)
{
    plain->pieces[plain->count++] = (sp_plain_piece){shape, centre, size, yaw};
}

/// From metres to the units of an entity with that scale.
static sp_vec3 unscaled(sp_vec3 metres, sp_vec3 scale)
{
    sp_pose scaling = SP_POSE_IDENTITY;
    scaling.scale = scale;
    return sp_pose_unapply(&scaling, metres);
}

static void add_ball(sp_plain *plain, sp_vec3 centre, double radius, sp_vec3 scale)
{
    add_piece(plain, SPHERE, centre, unscaled((sp_vec3){2 * radius, 2 * radius, 2 * radius}, scale), 0);
}

static void add_capsule(sp_plain *plain, const sp_capsule_collider *capsule, sp_vec3 scale)
{
    double radius = capsule->radius * fmax(fabs(scale.x), fabs(scale.z));
    add_ball(plain, sp_vec3_add_scaled(capsule->offset, SP_UP, capsule->height / 2), radius, scale);
    add_ball(plain, sp_vec3_add_scaled(capsule->offset, SP_UP, -capsule->height / 2), radius, scale);
    double angle = SP_PI / SP_CAPSULE_STAVES;
    sp_vec3 stave = {2 * radius * sin(angle / 2), capsule->height * scale.y, 2 * radius * cos(angle / 2)};
    for (int i = 0; i < SP_CAPSULE_STAVES; i++) {
        add_piece(plain, CUBE, capsule->offset, unscaled(stave, scale), i * angle);
    }
}

bool sp_plain_of(const sp_world *world, sp_entity entity, sp_plain *plain)
{
    const sp_box_collider *box = sp_get(world, entity, &sp_box_collider_component);
    const sp_sphere_collider *sphere = sp_get(world, entity, &sp_sphere_collider_component);
    const sp_capsule_collider *capsule = sp_get(world, entity, &sp_capsule_collider_component);
    const sp_mesh_collider *mesh = sp_get(world, entity, &sp_mesh_collider_component);
    plain->count = 0;
    if (box && !box->is_trigger) {
        add_piece(plain, CUBE, box->offset, sp_vec3_scale(box->half_size, 2), 0);
    }
    if (sphere && !sphere->is_trigger) {
        sp_vec3 scale = sp_transform_world_pose(world, entity).scale;
        add_ball(plain, sphere->offset, sphere->radius * fmax(fabs(scale.x), fmax(fabs(scale.y), fabs(scale.z))),
                 scale);
    }
    if (capsule && !capsule->is_trigger) {
        add_capsule(plain, capsule, sp_transform_world_pose(world, entity).scale);
    }
    if (mesh && !mesh->is_trigger && *sp_or_empty(mesh->file_path)) {
        add_piece(plain, mesh->file_path, mesh->offset, (sp_vec3){1, 1, 1}, 0);
    }
    return plain->count > 0;
}

sp_color sp_plain_color(const sp_world *world, sp_entity entity, const sp_plain *plain)
{
    if (sp_has(world, entity, &sp_rigid_body_component)) {
        return (sp_color){0.76, 0.58, 0.36, 1};
    }
    sp_vec3 size = sp_vec3_mul(plain->pieces[0].size, sp_transform_world_pose(world, entity).scale);
    bool is_ground = fmin(fabs(size.x), fabs(size.z)) > fmax(20, 4 * fabs(size.y));
    return is_ground ? (sp_color){0.47, 0.56, 0.42, 1} : (sp_color){0.76, 0.75, 0.72, 1};
}

static sp_entity build_piece(sp_world *world, sp_entity parent, const char *tag, const sp_plain_piece *piece,
                             sp_color color)
{
    sp_entity part = sp_node_spawn_transient(world, parent, tag);
    sp_transform *transform = sp_modify(world, part, &sp_transform_component);
    transform->local = (sp_pose){piece->centre, sp_quat_from_axis(SP_UP, piece->yaw), piece->size};
    sp_mesh mesh = sp_mesh_defaults;
    mesh.file_path = (char *)piece->shape;
    mesh.color = color;
    mesh.roughness = 0.85;
    mesh.specular = 0.08;
    sp_add(world, part, &sp_mesh_component, &mesh);
    return part;
}

sp_entity sp_plain_build(sp_world *world, sp_entity entity, const sp_plain *plain, sp_color color)
{
    if (plain->count == 1) {
        return build_piece(world, entity, "Stand-in", &plain->pieces[0], color);
    }
    sp_entity root = sp_node_spawn_transient(world, entity, "Stand-in");
    for (size_t i = 0; i < plain->count; i++) {
        build_piece(world, root, "Piece", &plain->pieces[i], color);
    }
    return root;
}
