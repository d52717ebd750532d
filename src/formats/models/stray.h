/// Measuring how far a simplified surface lies from the original. meshoptimizer's own figure is only an average.
#pragma once

#include "core/math.h"

#include <stddef.h>
#include <stdint.h>

/// The furthest that any of the points (three floats each) lies from the triangles between some of them, or
/// `at_least` if that is more. A good guess there makes it quicker.
double sp_measure_stray(const float *points, size_t point_count, const uint32_t *indices, size_t index_count,
                        double at_least);

typedef struct sp_probe {
    sp_vec3 point, facing;
    uint32_t first_index; ///< Of a triangle.
} sp_probe;

/// Gives each probe the nearest triangle that faces its way. One with none within about `reach` is left as it is.
void sp_settle_probes(const float *points, size_t point_count, const uint32_t *indices, size_t index_count,
                      double reach, sp_probe *probes, size_t probe_count);
