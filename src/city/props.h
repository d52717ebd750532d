/// Trees, street furniture and things to knock over. Each stands on `foot`, and those with a front face +Z at yaw 0.
#pragma once

#include "city/builder.h"

/// `height` is in metres. A low tree is broad, and a tall one slender.
void sp_prop_tree(sp_builder *builder, sp_entity parent, sp_vec3 foot, double height);

void sp_prop_hedge(sp_builder *builder, sp_entity parent, sp_vec3 foot, sp_vec3 size);
void sp_prop_lamp(sp_builder *builder, sp_entity parent, sp_vec3 foot);
void sp_prop_bin(sp_builder *builder, sp_entity parent, sp_vec3 foot);
void sp_prop_hydrant(sp_builder *builder, sp_entity parent, sp_vec3 foot, double yaw_deg);
void sp_prop_bench(sp_builder *builder, sp_entity parent, sp_vec3 foot, double yaw_deg);

#define SP_CRATE_SIZE 0.8

/// These two are dynamic.
sp_entity sp_prop_crate(sp_builder *builder, sp_entity parent, sp_vec3 foot, double yaw_deg);
sp_entity sp_prop_cone(sp_builder *builder, sp_entity parent, sp_vec3 foot);
