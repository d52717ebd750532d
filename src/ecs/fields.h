/// Components by name and value, as files, scripts and tools see them. All writes go through the validating setter.
///
/// The world notes which components were only implied by another's needs, and which fields someone stated,
/// so that a saved scene says what its author said and no more.
#pragma once

#include "ecs/world.h"
#include "reflect/get.h"
#include "reflect/set.h"

/// Sets the fields that `table` names, first adding the component if the entity lacks it.
bool sp_component_set(sp_world *world, sp_entity entity, const sp_component *component, const sp_value *table,
                      const sp_place *place, sp_unknown_keys *unknown, sp_error *err);

/// Sets one of the component's fields. An alias sets its owner's.
bool sp_component_set_field(sp_world *world, sp_entity entity, const sp_component *component, const sp_field *field,
                            const sp_value *value, sp_error *err);

/// One field of a component that the entity has, derived or not. It must be no alias.
sp_value sp_component_get_field(const sp_world *world, sp_entity entity, const sp_component *component,
                                const sp_field *field, sp_arena *arena);

/// All of its fields; nil if the entity lacks it.
sp_value sp_component_get(const sp_world *world, sp_entity entity, const sp_component *component, sp_arena *arena);

/// Sets a value by a path such as "RigidBody.Mass" or "Vehicle.Wheels[0].WheelRadius".
bool sp_world_set_path(sp_world *world, sp_entity entity, const char *path, const sp_value *value, sp_error *err);

/// Reads a value by such a path; "RigidBody" alone gives all of its fields.
bool sp_world_get_path(const sp_world *world, sp_entity entity, const char *path, sp_arena *arena, sp_value *value,
                       sp_error *err);

/// Removes a component, unless another of the entity's components needs it.
bool sp_component_remove(sp_world *world, sp_entity entity, const sp_component *component, sp_error *err);

/// What the entity's component is before anyone sets a field: the preset of a component that needs it,
/// or NULL for its own defaults.
const void *sp_component_preset(const sp_world *world, sp_entity entity, const sp_component *component);

/// The fields of the entity's component that someone has stated.
sp_field_mask sp_component_stated(const sp_world *world, sp_entity entity, const sp_component *component);

/// Stops counting a field as stated if it has the value that it would inherit. The entity may lack the component.
void sp_component_unstate_inherited(sp_world *world, sp_entity entity, const sp_component *component);

/// Whether the entity has the component only because another needs it.
bool sp_component_is_implied(const sp_world *world, sp_entity entity, const sp_component *component);

/// Adds a component that the entity lacks, as if another had brought it along.
void sp_component_imply(sp_world *world, sp_entity entity, const sp_component *component, const void *value);

/// The fields that a scene file needs for this component. Nil if the entity lacks it, or if it is merely implied.
sp_value sp_component_get_authored(const sp_world *world, sp_entity entity, const sp_component *component,
                                   sp_arena *arena);

/// A number that tells the entity's component from any that it had before or is given later; 0 if it has none.
uint64_t sp_component_life(sp_world *world, sp_entity entity, const sp_component *component);

/// Gives a component that the entity has the number that it had in another world.
void sp_component_resume_life(sp_world *world, sp_entity entity, const sp_component *component, uint64_t number);

/// Makes the entity's `heir` count as the same one as its `component`. It must have both.
void sp_component_pass_life(sp_world *world, sp_entity entity, const sp_component *component, const sp_component *heir);

/// Follows an alias to the component and field that hold the value; leaves any other field as it is.
void sp_field_resolve(const sp_component **component, const sp_field **field);

/// Sets the fields of a section that `table` names.
bool sp_section_set(sp_world *world, const sp_resource *section, const sp_value *table, sp_unknown_keys *unknown,
                    sp_error *err);

/// The fields that sp_section_set has been given.
sp_field_mask sp_section_stated(const sp_world *world, const sp_resource *section);
