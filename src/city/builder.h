/// Writing entities as a person would: grouped, tagged, with short numbers and only the fields that matter.
#pragma once

#include "asset/painted/paintings.h"
#include "core/memory.h"
#include "core/random.h"
#include "ecs/world.h"
#include "model/primitives.h"
#include "reflect/table.h"

/// After the first failure it keeps that error and sets nothing more, so callers check once, at the end.
/// Draw at most one random number in an expression: C leaves the order of arguments and initialisers open.
typedef struct sp_builder {
    sp_world *world;
    sp_random random;
    sp_arena arena; ///< For the values handed to sp_build_field.
    sp_error *err;
    bool failed;
} sp_builder;

/// One of the built-in shapes. What is left at zero gives an upright, untinted cube that things pass through.
typedef struct sp_fixture {
    const char *tag;
    sp_vec3 foot; ///< The middle of its underside, before it is turned.
    sp_vec3 size; ///< Its whole width, height and depth.
    sp_rgb color;
    sp_painting texture;
    sp_primitive shape;
    bool solid, glossy, no_shadow;
    sp_vec3 turn_deg;
} sp_fixture;

/// An entity with only a place. `parent` may be null.
sp_entity sp_build_group(sp_builder *builder, sp_entity parent, const char *tag, sp_vec3 position, double yaw_deg);

sp_entity sp_build_part(sp_builder *builder, sp_entity parent, sp_fixture part);

/// One of the starter kit's models, such as "bench". Its colliders are scaled with it.
sp_entity sp_build_model(sp_builder *builder, sp_entity parent, const char *tag, const char *model, sp_vec3 foot,
                         double yaw_deg);

/// Gives a group one collider for all its parts: a box of this whole size that stands on the group's position.
void sp_build_collider(sp_builder *builder, sp_entity group, sp_vec3 size);

/// Replaces one colour, such as "Emissive", of each of the materials named; the list ends with NULL.
void sp_build_recolor(sp_builder *builder, sp_entity entity, const char *const *materials, const char *field,
                      sp_rgb color);

/// Both name the component, which may belong to a higher layer, and add it if the entity lacks it.
void sp_build_component(sp_builder *builder, sp_entity entity, const char *component);
void sp_build_field(sp_builder *builder, sp_entity entity, const char *component, const char *field, sp_value value);

/// The same for several fields: SP_BUILD_FIELDS(builder, entity, "Mesh", {"Roughness", sp_value_number(1)}, ...).
#define SP_BUILD_FIELDS(builder, entity, component, ...)                                                               \
    sp_build_table(builder, entity, component, SP_TABLE(&(builder)->arena, __VA_ARGS__))
void sp_build_table(sp_builder *builder, sp_entity entity, const char *name, sp_value fields);

/// Rounded values for sp_build_field.
sp_value sp_build_vector(sp_builder *builder, sp_vec3 vector);
sp_value sp_build_color(sp_builder *builder, sp_rgb color);

/// A random number in whole tenths.
double sp_build_between(sp_builder *builder, double low, double high);

/// A random whole number; it may be `low` or `high`.
int sp_build_count(sp_builder *builder, int low, int high);

bool sp_build_chance(sp_builder *builder, double probability);

/// A random item of an array.
#define SP_BUILD_PICK(builder, array) ((array)[sp_random_below(&(builder)->random, SP_COUNT(array))])

/// Where a point goes when it is turned about the Y axis.
sp_vec3 sp_build_turned(sp_vec3 point, double yaw_deg);
