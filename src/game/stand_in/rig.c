#include "game/stand_in/rig.h"

#include "scene/mesh.h"
#include "scene/node.h"
#include "scene/transform.h"

sp_entity sp_rig_joint(sp_world *world, sp_entity parent, const char *tag, sp_vec3 position)
{
    sp_entity joint = sp_node_spawn_transient(world, parent, tag);
    sp_rig_move(world, joint, position, SP_QUAT_IDENTITY);
    return joint;
}

sp_entity sp_rig_box(sp_world *world, sp_entity parent, const char *tag, sp_vec3 centre, sp_vec3 size, double pitch,
                     sp_paint paint)
{
    sp_entity part = sp_node_spawn_transient(world, parent, tag);
    sp_transform *transform = sp_modify(world, part, &sp_transform_component);
    transform->local = (sp_pose){centre, sp_quat_from_axis((sp_vec3){1, 0, 0}, pitch), size};
    sp_add(world, part, &sp_mesh_component, NULL);
    sp_rig_paint(world, part, paint);
    return part;
}

void sp_rig_paint(sp_world *world, sp_entity part, sp_paint paint)
{
    sp_mesh *mesh = sp_modify(world, part, &sp_mesh_component);
    if (!mesh) {
        return;
    }
    bool matte = paint.finish == SP_FINISH_MATTE;
    mesh->color = paint.color;
    mesh->roughness = matte ? 0.85 : 0.3;
    mesh->specular = matte ? 0.08 : 0.5;
    mesh->emissive = sp_color_shade(paint.color, paint.finish == SP_FINISH_LAMP ? 1 : 0);
}

void sp_rig_move(sp_world *world, sp_entity part, sp_vec3 position, sp_quat rotation)
{
    const sp_transform *now = sp_get(world, part, &sp_transform_component);
    if (now && !(sp_vec3_equal(now->local.position, position) && sp_quat_equal(now->local.rotation, rotation))) {
        sp_transform *transform = sp_modify(world, part, &sp_transform_component);
        transform->local.position = position;
        transform->local.rotation = rotation;
    }
}

void sp_rig_turn(sp_world *world, sp_entity part, sp_quat rotation)
{
    const sp_transform *now = sp_get(world, part, &sp_transform_component);
    if (now) {
        sp_rig_move(world, part, now->local.position, rotation);
    }
}
