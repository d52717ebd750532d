/// Something to draw, the look of its surfaces, and the clip that it plays.
#pragma once

#include "ecs/component.h"

enum {
    SP_MAX_CLIP_SPEED = 100,
    SP_MAX_FADE_SECONDS = 60,
};

/// What a scene changes about how the renderware pipeline lights a material.
typedef struct sp_renderware_change {
    bool lit, modulate;
    double ambient, diffuse;
} sp_renderware_change;

/// What one entity changes about one of its model's materials.
typedef struct sp_material_change {
    sp_color color; ///< Replaces the material's, unless its alpha is 0.
    char *texture, *normal_map;
    sp_color emissive;          ///< Replaces the material's, unless its alpha is 0.
    double roughness, metallic; ///< Below 0 to leave them.
    bool hidden;
    char *pipeline;
    sp_renderware_change renderware;
} sp_material_change;

extern const sp_material_change sp_material_unchanged;

typedef struct sp_material_entry {
    char *key; ///< The material's name, in any letter case.
    sp_material_change change;
} sp_material_entry;

typedef struct sp_morph_entry {
    char *key; ///< The target's name.
    double weight;
} sp_morph_entry;

typedef struct sp_created_event {
    char *name;
    double frame;
} sp_created_event;

/// A stretch of a clip, under a name of its own.
typedef struct sp_created_clip {
    char *name;
    int source_index;
    char *source;
    double start_frame, end_frame;
    bool loop;
    double speed;
    SP_ARRAY(sp_created_event) events;
} sp_created_clip;

/// The clip that the whole body plays.
typedef struct sp_playback {
    char *clip;
    int index;
    bool is_playing, loop, freeze_last_frame;
    double speed;
    double start_frame, end_frame;
    double fade_seconds;
} sp_playback;

/// Tracked: write it through sp_modify.
typedef struct sp_mesh {
    char *file_path;
    uint32_t adopted; ///< Not a field: the handle of a model that code has made, to draw in place of the file.
    sp_color color;
    char *texture, *specular_map, *normal_map, *emissive_map, *metal_roughness_map;
    sp_vec2 tile_size;
    double roughness, specular, metallic, alpha_cutoff;
    sp_color emissive;
    double emissive_strength;
    bool only_at_night;
    bool cast_shadows;
    char *pipeline;
    sp_renderware_change renderware;
    SP_ARRAY(sp_material_entry) materials;

    SP_ARRAY(sp_morph_entry) morphs;
    SP_ARRAY(sp_created_clip) created_clips;
    sp_playback playback;
    sp_value *derived; ///< Always NULL: the place of the fields that are worked out on demand.
} sp_mesh;

extern const sp_component sp_mesh_component;

/// Starts its model loading, and returns the handle.
uint32_t sp_mesh_model_id(const sp_world *world, const sp_mesh *mesh);

/// Waits for its model, and borrows it as sp_assets_model does. NULL if it has none.
const struct sp_model *sp_mesh_model(const sp_world *world, const sp_mesh *mesh);

/// For code that builds a mesh: start from a copy of this.
extern const sp_mesh sp_mesh_defaults;
