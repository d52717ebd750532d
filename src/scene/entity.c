// The public calls on an entity's identity and place.
#include <sprawl/entity.h>

#include "core/encoding.h"
#include "core/text.h"
#include "scene/node.h"
#include "scene/placement.h"
#include "scene/transform.h"

#include <string.h>

/// Further than anything travels in one tick, at 600 km/h.
#define JUMP_DISTANCE 3.0

enum {
    MAX_TAG_SIZE = 1024,
};

static bool check_alive(const sp_world *world, sp_entity entity, sp_error *err)
{
    return sp_world_is_alive(world, entity) || sp_fail(err, SP_ERR_NOT_FOUND, "the entity no longer exists");
}

static bool check_tag(const char *tag, sp_error *err)
{
    return !tag || sp_utf8_valid_length(tag, strnlen(tag, MAX_TAG_SIZE)) == strlen(tag) ||
           sp_fail(err, SP_ERR_SYNTAX, "a tag must be UTF-8 text of %d bytes at most", MAX_TAG_SIZE);
}

sp_entity sp_entity_create(sp_world *world, const char *tag, sp_error *err)
{
    if (sp_world_entity_count(world) >= SP_MAX_ENTITIES) {
        sp_error_set(err, SP_ERR_LIMIT, "the world is full; the limit is %d entities", SP_MAX_ENTITIES);
        return SP_NO_ENTITY;
    }
    return check_tag(tag, err) ? sp_node_spawn(world, tag) : SP_NO_ENTITY;
}

void sp_entity_destroy(sp_world *world, sp_entity entity)
{
    sp_world_delete_entity(world, entity);
}

bool sp_entity_is_valid(const sp_world *world, sp_entity entity)
{
    return sp_world_is_alive(world, entity);
}

sp_entity sp_entity_find_by_tag(const sp_world *world, const char *tag)
{
    return sp_node_find_tag(world, sp_or_empty(tag));
}

sp_id sp_entity_get_id(const sp_world *world, sp_entity entity)
{
    return sp_node_id(world, entity);
}

sp_entity sp_entity_find_by_id(const sp_world *world, sp_id id)
{
    return sp_node_find(world, id);
}

const char *sp_entity_get_tag(const sp_world *world, sp_entity entity)
{
    return sp_node_tag(world, entity);
}

bool sp_entity_set_tag(sp_world *world, sp_entity entity, const char *tag, sp_error *err)
{
    if (!check_alive(world, entity, err) || !check_tag(tag, err)) {
        return false;
    }
    sp_node_set_tag(world, entity, tag);
    return true;
}

sp_entity sp_entity_get_parent(const sp_world *world, sp_entity entity)
{
    const sp_node *node = sp_node_of(world, entity);
    return node ? node->parent : SP_NO_ENTITY;
}

bool sp_entity_set_parent(sp_world *world, sp_entity entity, sp_entity parent, sp_error *err)
{
    return sp_node_set_parent(world, entity, parent, err);
}

static sp_entity find_tagged_child(const sp_world *world, sp_entity parent, const char *tag, size_t length)
{
    const sp_node *node = sp_node_of(world, parent);
    for (sp_entity child = node ? node->first_child : SP_NO_ENTITY; !sp_entity_is_null(child);
         child = node->next_sibling) {
        node = sp_node_of(world, child);
        const char *own = sp_or_empty(node->tag);
        if (!node->transient && strlen(own) == length && memcmp(own, tag, length) == 0) {
            return child;
        }
    }
    return SP_NO_ENTITY;
}

sp_entity sp_entity_find_child(const sp_world *world, sp_entity entity, const char *path)
{
    for (path = sp_or_empty(path);; path++) {
        size_t length = strcspn(path, "/");
        entity = find_tagged_child(world, entity, path, length);
        path += length;
        if (*path == '\0') {
            return entity;
        }
    }
}

sp_vec3 sp_entity_get_position(const sp_world *world, sp_entity entity)
{
    return sp_transform_world_position(world, entity);
}

static bool is_in_world(sp_vec3 v)
{
    return fabs(v.x) <= SP_WORLD_LIMIT && fabs(v.y) <= SP_WORLD_LIMIT && fabs(v.z) <= SP_WORLD_LIMIT;
}

/// Moves the entity by `vector`, or to it.
static bool move(sp_world *world, sp_entity entity, sp_vec3 vector, bool relative, sp_error *err)
{
    const sp_node *node = sp_node_of(world, entity);
    sp_transform *transform = sp_modify(world, entity, &sp_transform_component);
    if (!node || !transform) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "the entity no longer exists");
    }
    bool is_root = sp_entity_is_null(node->parent);
    sp_vec3 from = is_root ? transform->local.position : sp_transform_world_position(world, entity);
    sp_vec3 to = relative ? sp_vec3_add(from, vector) : vector;
    sp_vec3 local = to;
    if (!is_root) {
        sp_pose parent = sp_transform_world_pose(world, node->parent);
        local = sp_pose_unapply(&parent, to);
    }
    if (!is_in_world(local)) {
        return sp_fail(err, SP_ERR_RANGE, "(%g, %g, %g) is not a position within %g m of the origin", to.x, to.y, to.z,
                       SP_WORLD_LIMIT);
    }
    transform->local.position = local;
    sp_vec3 step = sp_vec3_sub(to, from);
    if (sp_vec3_dot(step, step) > JUMP_DISTANCE * JUMP_DISTANCE) {
        sp_placement_jump(world, entity);
    }
    return true;
}

bool sp_entity_set_position(sp_world *world, sp_entity entity, sp_vec3 position, sp_error *err)
{
    return move(world, entity, position, false, err);
}

bool sp_entity_translate(sp_world *world, sp_entity entity, sp_vec3 offset, sp_error *err)
{
    return move(world, entity, offset, true, err);
}

void sp_entity_get_transform(const sp_world *world, sp_entity entity, double matrix[16])
{
    sp_pose pose = sp_transform_world_pose(world, entity);
    const sp_vec3 columns[] = {sp_quat_rotate(pose.rotation, (sp_vec3){pose.scale.x, 0, 0}),
                               sp_quat_rotate(pose.rotation, (sp_vec3){0, pose.scale.y, 0}),
                               sp_quat_rotate(pose.rotation, (sp_vec3){0, 0, pose.scale.z}), pose.position};
    for (size_t i = 0; i < SP_COUNT(columns); i++) {
        matrix[4 * i] = columns[i].x;
        matrix[4 * i + 1] = columns[i].y;
        matrix[4 * i + 2] = columns[i].z;
        matrix[4 * i + 3] = i == 3;
    }
}

sp_vec3 sp_entity_get_forward(const sp_world *world, sp_entity entity)
{
    return sp_quat_rotate(sp_transform_world_pose(world, entity).rotation, (sp_vec3){0, 0, 1});
}
