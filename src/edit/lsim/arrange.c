// The tree, the transforms and the objects of the file.
#include "edit/lsim/saver.h"

#include "scene/node.h"
#include "scene/transform.h"

#include <string.h>

/// For each row, that of the nearest ancestor that has any. An entity's further rows hang from its first.
static int *find_parents(sp_lsim_saver *s)
{
    sp_map firsts = {0};
    for (size_t i = s->rows.count; i-- > 0;) {
        sp_map_put(&firsts, sp_entity_pack(s->rows.items[i].entity), i);
    }
    int *parents = sp_arena_alloc(&s->arena, s->rows.count * sizeof *parents);
    for (size_t i = 0; i < s->rows.count; i++) {
        parents[i] = SP_LSIM_TOP_LEVEL;
        sp_entity above = s->rows.items[i].entity;
        for (; parents[i] == SP_LSIM_TOP_LEVEL && !sp_entity_is_null(above);
             above = sp_node_of(s->world, above)->parent) {
            const uint64_t *first = sp_map_find(&firsts, sp_entity_pack(above));
            parents[i] = first && *first != i ? (int)*first : SP_LSIM_TOP_LEVEL;
        }
    }
    sp_map_deinit(&firsts);
    return parents;
}

static sp_lsim_mesh *copy_meshes(sp_lsim_saver *s)
{
    sp_lsim_mesh *meshes = sp_arena_alloc(&s->arena, s->rows.count * sizeof *meshes);
    for (size_t i = 0; i < s->rows.count; i++) {
        meshes[i] = s->rows.items[i].mesh;
    }
    return meshes;
}

/// Opening leaves a mesh at the top if its parent is squashed flat.
static bool was_set_free(const sp_lsim_saver *s, size_t row, int stored_parent)
{
    sp_pose above = sp_transform_world_pose(s->world, s->rows.items[stored_parent].entity);
    sp_pose world = sp_transform_world_pose(s->world, s->rows.items[row].entity);
    return !sp_lsim_can_hang(&above, &world);
}

/// Whether the stored ids and parents still tell the tree.
static bool is_tree_as_stored(sp_lsim_saver *s, const int *parents)
{
    const int *stored = sp_lsim_find_parents(copy_meshes(s), s->rows.count, &s->arena);
    bool *is_taken = sp_arena_alloc(&s->arena, (UINT16_MAX + 1) * sizeof *is_taken);
    for (size_t i = 0; i < s->rows.count; i++) {
        const sp_lsim_row *row = &s->rows.items[i];
        bool fits = parents[i] == stored[i] || (parents[i] == SP_LSIM_TOP_LEVEL && was_set_free(s, i, stored[i]));
        if (!row->is_stored || is_taken[row->mesh.id] || !fits) {
            return false;
        }
        is_taken[row->mesh.id] = true;
    }
    return true;
}

/// L-SIM finds only a parent that it has read already, so those come first.
static void renumber(sp_lsim_saver *s, const int *parents)
{
    size_t count = s->rows.count;
    sp_lsim_row *ordered = sp_arena_alloc(&s->arena, count * sizeof *ordered);
    size_t *numbers = sp_arena_alloc(&s->arena, count * sizeof *numbers); // From 1.
    for (size_t next = 0, done = 0; next<count; next += numbers[next]> 0) {
        size_t row = next;
        while (parents[row] != SP_LSIM_TOP_LEVEL && numbers[parents[row]] == 0) {
            row = (size_t)parents[row];
        }
        if (numbers[row] == 0) {
            ordered[done] = s->rows.items[row];
            ordered[done].mesh.id = (uint16_t)done;
            ordered[done].mesh.parent =
                parents[row] == SP_LSIM_TOP_LEVEL ? SP_LSIM_NO_PARENT : (uint16_t)(numbers[parents[row]] - 1);
            numbers[row] = ++done;
        }
    }
    for (size_t i = 0; i < count; i++) {
        s->rows.items[i] = ordered[i];
    }
}

/// Makes the mesh come to be at `pose`, as one of the object that `first` starts; NULL if it starts one itself.
/// False if no numbers can say that.
static bool place(sp_lsim_mesh *mesh, bool is_stored, const sp_pose *pose, const sp_lsim_mesh *first)
{
    sp_pose now = sp_lsim_pose_of(mesh, first);
    if (is_stored && sp_lsim_poses_match(pose, &now)) {
        return true;
    }
    sp_pose base = first ? sp_lsim_pose_of(first, NULL) : SP_POSE_IDENTITY;
    if (first && sp_lsim_poses_match(pose, &base)) {
        memcpy(mesh->position, first->position, sizeof mesh->position);
        memcpy(mesh->rotation_deg, first->rotation_deg, sizeof mesh->rotation_deg);
        memcpy(mesh->scale, first->scale, sizeof mesh->scale);
        memcpy(mesh->matrix, first->matrix, sizeof mesh->matrix);
        return true;
    }
    sp_pose own = sp_lsim_pose_under(&base, pose);
    sp_lsim_set_pose(mesh, &own);
    now = sp_lsim_pose_of(mesh, first);
    return !first || sp_lsim_poses_match(pose, &now);
}

void sp_lsim_arrange(sp_lsim_saver *s, sp_lsim *file)
{
    const int *parents = find_parents(s);
    if (!is_tree_as_stored(s, parents)) {
        renumber(s, parents);
    }
    sp_lsim_mesh *meshes = copy_meshes(s);
    file->objects = sp_arena_alloc(&s->arena, (s->rows.count + 1) * sizeof *file->objects);
    for (size_t i = 0; i < s->rows.count; i++) {
        const sp_lsim_row *row = &s->rows.items[i];
        sp_pose pose = sp_transform_world_pose(s->world, row->entity);
        bool follows = sp_lsim_has_objects(s->version) && i > 0 && row->object != 0 && row->object == row[-1].object;
        if (!follows || !place(&meshes[i], row->is_stored, &pose, file->objects[file->object_count - 1].meshes)) {
            place(&meshes[i], row->is_stored && !follows, &pose, NULL);
            file->objects[file->object_count++].meshes = &meshes[i];
        }
        file->objects[file->object_count - 1].mesh_count++;
    }
}
