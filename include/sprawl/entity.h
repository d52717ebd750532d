/// Entities and their components. A field is named by a path, as in a scene file: "RigidBody.Mass",
/// "Vehicle.Wheels[0].WheelRadius". Lua's components are reached the same way. Every write is validated, and
/// a stale handle is an error, never a crash.
#pragma once

#include <sprawl/base.h>

typedef struct sp_world sp_world;

/// Makes an entity at the origin; `tag` may be NULL. The null entity if the world is full.
SP_API sp_entity sp_entity_create(sp_world *world, const char *tag, sp_error *err);

/// Its descendants go with it.
SP_API void sp_entity_destroy(sp_world *world, sp_entity entity);

SP_API bool sp_entity_is_valid(const sp_world *world, sp_entity entity);

/// The first in the scene's order, or the null entity.
SP_API sp_entity sp_entity_find_by_tag(const sp_world *world, const char *tag);

/// The persistent id, or 0; and back, or the null entity.
SP_API sp_id sp_entity_get_id(const sp_world *world, sp_entity entity);
SP_API sp_entity sp_entity_find_by_id(const sp_world *world, sp_id id);

/// Borrowed until the tag changes or the entity goes.
SP_API const char *sp_entity_get_tag(const sp_world *world, sp_entity entity);
SP_API bool sp_entity_set_tag(sp_world *world, sp_entity entity, const char *tag, sp_error *err);

/// The null entity stands for no parent. The child keeps its local transform.
SP_API sp_entity sp_entity_get_parent(const sp_world *world, sp_entity entity);
SP_API bool sp_entity_set_parent(sp_world *world, sp_entity entity, sp_entity parent, sp_error *err);

/// A descendant, by the tags that lead down to it, such as "Arm/Hand"; or the null entity.
SP_API sp_entity sp_entity_find_child(const sp_world *world, sp_entity entity, const char *path);

/// In the world, whatever the entity's parent. A long move is drawn as a jump, and a short one as motion.
SP_API sp_vec3 sp_entity_get_position(const sp_world *world, sp_entity entity);
SP_API bool sp_entity_set_position(sp_world *world, sp_entity entity, sp_vec3 position, sp_error *err);
SP_API bool sp_entity_translate(sp_world *world, sp_entity entity, sp_vec3 offset, sp_error *err);

/// Where the entity's +Z points in the world: the way that a character or a vehicle faces.
SP_API sp_vec3 sp_entity_get_forward(const sp_world *world, sp_entity entity);

/// Its model matrix, from its own axes to the world's, column by column. The identity if it has gone.
SP_API void sp_entity_get_transform(const sp_world *world, sp_entity entity, double matrix[16]);

/// Adds a component, and those that it needs, or sets fields of the one that is there.
/// `fields` is a JSON object, or NULL.
SP_API bool sp_entity_add(sp_world *world, sp_entity entity, const char *component, const char *fields, sp_error *err);
SP_API bool sp_entity_remove(sp_world *world, sp_entity entity, const char *component, sp_error *err);
SP_API bool sp_entity_has(const sp_world *world, sp_entity entity, const char *component);

/// Finds the entities that have all of the components, whose names end in NULL, in the scene's order.
/// Writes up to `capacity` of them to `found`, and how many there are in all to `count`.
SP_API bool sp_entity_query(const sp_world *world, const char *const *components, sp_entity *found, size_t capacity,
                            size_t *count, sp_error *err);

SP_API bool sp_entity_get_number(const sp_world *world, sp_entity entity, const char *path, double *number,
                                 sp_error *err);
SP_API bool sp_entity_set_number(sp_world *world, sp_entity entity, const char *path, double number, sp_error *err);

SP_API bool sp_entity_get_bool(const sp_world *world, sp_entity entity, const char *path, bool *flag, sp_error *err);
SP_API bool sp_entity_set_bool(sp_world *world, sp_entity entity, const char *path, bool flag, sp_error *err);

SP_API bool sp_entity_get_vec3(const sp_world *world, sp_entity entity, const char *path, sp_vec3 *vector,
                               sp_error *err);
SP_API bool sp_entity_set_vec3(sp_world *world, sp_entity entity, const char *path, sp_vec3 vector, sp_error *err);

/// For text, asset paths and enums. Getting returns a copy, which the caller frees; NULL on failure.
SP_API char *sp_entity_get_text(const sp_world *world, sp_entity entity, const char *path, sp_error *err);
SP_API bool sp_entity_set_text(sp_world *world, sp_entity entity, const char *path, const char *text, sp_error *err);

/// Any field, or a whole component, as JSON. Getting returns text that the caller frees; NULL on failure.
SP_API char *sp_entity_get_json(const sp_world *world, sp_entity entity, const char *path, sp_error *err);
SP_API bool sp_entity_set_json(sp_world *world, sp_entity entity, const char *path, const char *json, sp_error *err);
