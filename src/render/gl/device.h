/// The current OpenGL context as a whole: what it can do, and its fixed-function state.
/// In every header of this folder a zeroed object is empty, and may be deinited.
#pragma once

#include "core/error.h"

typedef struct sp_gpu_info {
    bool software;
    int max_texture_side;
    int max_samples;
    int max_anisotropy;
} sp_gpu_info;

/// Depth runs from 0 (far) to 1 (near), and a fragment passes if it is at least as near as what is there.
typedef enum sp_gpu_mode {
    SP_GPU_OPAQUE,
    SP_GPU_BLENDED,       ///< By alpha, and leaving depth as it is.
    SP_GPU_OVERLAY,       ///< Blended over everything, however deep.
    SP_GPU_PREMULTIPLIED, ///< As blended, for a colour that has been multiplied by its alpha.
    SP_GPU_GLOWING,       ///< The same, but a second output tells how much of the colour and the alpha it covers.
    SP_GPU_DEPTH_ONLY,
    SP_GPU_SHADOW,  ///< Depth only; what is beyond either end of the range is flattened onto it.
    SP_GPU_REPLACE, ///< This and those below take no notice of depth.
    SP_GPU_CANVAS,  ///< By premultiplied alpha.
    SP_GPU_ADD,
    SP_GPU_MULTIPLY,
    SP_GPU_SCREEN, ///< Adds as far as there is room below white.
} sp_gpu_mode;

/// Fails unless the context has OpenGL 4.5. Sends the driver's complaints to the log.
bool sp_gpu_start(sp_gpu_info *info, sp_error *err);

void sp_gpu_set_mode(sp_gpu_mode mode);

/// The front faces of a mirrored shape wind the other way.
void sp_gpu_set_faces(bool two_sided, bool mirrored);

/// Has the driver start on all drawing so far.
void sp_gpu_hurry(void);

/// Waits for all drawing so far.
void sp_gpu_finish(void);
