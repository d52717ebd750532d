/// config/config.json: shader constants, defaults and loggers (docs/projects.md).
#pragma once

#include "core/problems.h"
#include "model/primitives.h"
#include "reflect/type.h"
#include "scene/camera.h"

typedef struct sp_defaults {
    char *caption, *version;
    int window_width, window_height;
    sp_lens lens;
    double sensitivity;
    double speed, speed_multiplier, transform_speed; ///< The editor's.
    sp_primitive_settings primitives;
} sp_defaults;

/// Both parts are safe to paste into a shader.
typedef struct sp_config_constant {
    const char *name, *value;
} sp_config_constant;

typedef struct sp_config_logger {
    const char *name;
    char *colour, *type, *module;
    SP_ARRAY(char *) submodules;
    bool has_time_stamp;
    int level;
} sp_config_logger;

typedef struct sp_config {
    sp_defaults defaults;
    sp_value other_defaults; ///< A table of the keys that the engine itself does not act on.
    SP_ARRAY(sp_config_constant) constants;
    int max_lights; ///< -1 unless MAX_LIGHTS is set.
    SP_ARRAY(sp_config_logger) loggers;
    sp_arena arena;
} sp_config;

extern const sp_type sp_defaults_type;
extern const sp_type sp_config_logger_type;

/// Everything at its default.
void sp_config_init(sp_config *config);
void sp_config_deinit(sp_config *config);

/// Reads a file into a fresh config. A wrong key keeps its default and is listed in `problems` as an error;
/// the call fails only if the file is not a JSON object.
bool sp_config_load(sp_config *config, const char *path, sp_problems *problems, sp_error *err);

/// Any key of "defaults", a user's own too, in any letter case. Nil if there is none.
sp_value sp_config_default(const sp_config *config, const char *name, sp_arena *arena);

/// Makes this config's loggers the process's.
void sp_config_define_loggers(const sp_config *config);
