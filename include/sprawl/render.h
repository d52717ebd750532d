/// Drawing with a pipeline of your own. docs/shaders.md describes what its shaders are given.
#pragma once

#include <sprawl/game.h>

/// One geometry, as an instance step sees it. It lasts until the step returns.
typedef struct sp_instancing sp_instancing;

/// Some copies of one section, with their shaders, maps and places ready. It lasts until the render step returns.
typedef struct sp_draw sp_draw;

/// Every member but the name may be left NULL.
typedef struct sp_pipeline_desc {
    size_t size;      ///< Set by SP_PIPELINE_DESC_INIT.
    const char *name; ///< What Mesh.Pipeline calls it: letters, digits and underscores.

    /// GLSL, which is copied. Without it, the stage is the project's shaders/NAME file, or else the default.
    const char *vertex_source, *geometry_source, *fragment_source;

    /// The instance step: called once for each geometry before it is first drawn, and again after a reload.
    /// What it returns is handed to the other two.
    void *(*instance)(sp_instancing *geometry, void *user);
    void (*release)(void *built, void *user);

    /// The render step. It draws by calling sp_draw_section, any number of times.
    void (*render)(sp_draw *draw, void *built, void *user);
    void *user; ///< Must last as long as the game.
} sp_pipeline_desc;

#define SP_PIPELINE_DESC_INIT ((sp_pipeline_desc){.size = sizeof(sp_pipeline_desc)})

/// It takes the place of any pipeline that has the name already.
SP_API bool sp_game_register_pipeline(sp_game *game, const sp_pipeline_desc *desc, sp_error *err);

/// Draws the game as it is now into a PNG file.
SP_API bool sp_game_screenshot(sp_game *game, const char *path, sp_error *err);

SP_API size_t sp_instancing_vertex_count(const sp_instancing *geometry);

/// In the geometry's own space, at rest; zero beyond the last vertex.
SP_API sp_vec3 sp_instancing_position(const sp_instancing *geometry, size_t vertex);
SP_API sp_vec3 sp_instancing_normal(const sp_instancing *geometry, size_t vertex);

/// Copies four numbers for each vertex to the GPU, where a vertex shader reads them with vertex_data().
SP_API void sp_instancing_set_vertex_data(sp_instancing *geometry, const float *numbers);

/// Sets a uniform: a float, vector, int, bool, mat3 or mat4. False if the shaders use none of that name and size.
SP_API bool sp_draw_set_uniform(sp_draw *draw, const char *name, const float *numbers, size_t count);

SP_API void sp_draw_section(sp_draw *draw);
