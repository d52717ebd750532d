/// The gate between a file and the engine: whatever passes can be measured, posed and drawn without further checks.
#pragma once

#include "core/error.h"
#include "model/model.h"

enum {
    SP_MAX_MODEL_FRAMES = 65535,
    SP_MAX_MODEL_VERTICES = 8000000,
    SP_MAX_MODEL_DRAWN_VERTICES = 64000000, ///< Counting a shared geometry once for each part.
    SP_MAX_MORPH_OFFSETS = 32000000,        ///< Vertices times targets, in one geometry.
    SP_MAX_MORPH_TARGETS = 1024,
    SP_MAX_MODEL_LIGHTS = 64,
    SP_MAX_MODEL_CLUMPS = 256,
};

/// Checks every index, size and number that is not marked as measured.
bool sp_model_check(const sp_model *model, sp_error *err);

/// Whether its lens can be looked through. Readers leave out one that cannot.
bool sp_model_camera_is_sound(const sp_model_camera *camera);

/// Parts of sp_model_check, for readers that can do without what fails them.
bool sp_uv_motion_check(const sp_uv_motion *motion, sp_error *err);
bool sp_collision_check(const sp_geometry *collision, sp_error *err);

/// Checks a measured model, whose transforms may each be sound and still multiply to something absurd.
bool sp_model_check_measures(const sp_model *model, sp_error *err);
