/// Measuring how far a simplified surface lies from the original. meshoptimizer's own figure is only an average.
#pragma once

#include <stddef.h>
#include <stdint.h>

/// The furthest that any of the points (three floats each) lies from the triangles between some of them, or
/// `at_least` if that is more. A good guess there makes it quicker.
double sp_measure_stray(const float *points, size_t point_count, const uint32_t *indices, size_t index_count,
                        double at_least);
