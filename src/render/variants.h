/// Which variant of a shader may be drawn with in place of another, and at what cost.
#pragma once

#include <stdbool.h>

/// The options of the variants that can draw anything.
unsigned sp_general_depth_options(void);
unsigned sp_general_unlit_options(void);
unsigned sp_general_lit_options(unsigned shadow_options);
unsigned sp_general_pipeline_options(void);

/// Whether a surface or depth variant that `has` these options draws what one with only the `wanted` would.
bool sp_variant_stands_in(unsigned has, unsigned wanted);

/// A rough measure of its work, for comparing variants.
int sp_variant_cost(unsigned options);
