/// Clipper in C terms. Use model/region/region.h.
#pragma once

#include <sprawl/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum sp_region_op {
    SP_REGION_AND,
    SP_REGION_OR,
    SP_REGION_MINUS,
} sp_region_op;

typedef enum sp_region_corner {
    SP_CORNER_SHARP, ///< Cut off where it would be a spike.
    SP_CORNER_ROUND,
} sp_region_corner;

typedef struct sp_clipper_path {
    const sp_vec2 *points;
    size_t count;
} sp_clipper_path;

typedef struct sp_clipper_paths {
    const sp_clipper_path *items;
    size_t count;
} sp_clipper_paths;

/// Is handed each ring of a result.
typedef void sp_clipper_sink(void *context, sp_clipper_path ring);

void sp_clipper_combine(sp_region_op op, sp_clipper_paths a, sp_clipper_paths b, sp_clipper_sink *sink, void *context);

/// Open paths get square ends that reach no further than they do.
void sp_clipper_offset(sp_clipper_paths paths, bool are_open, double distance, sp_region_corner corner,
                       sp_clipper_sink *sink, void *context);

#ifdef __cplusplus
}
#endif
