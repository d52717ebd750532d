// A pipeline of a project's own: fur, drawn as shells. `sprawl play examples/pipeline` shows it.
#include <sprawl/sprawl.h>

#include <math.h>
#include <stdlib.h>

enum {
    LAYERS = 16,
};

/// The instance step. Hair is longer the further it is from the shape's axis.
static void *measure_hair(sp_instancing *geometry, void *user)
{
    (void)user;
    size_t count = sp_instancing_vertex_count(geometry);
    float *numbers = calloc(count, 4 * sizeof(float));
    if (!numbers) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        sp_vec3 position = sp_instancing_position(geometry, i);
        numbers[4 * i] = (float)(0.15 * hypot(position.x, position.z));
    }
    sp_instancing_set_vertex_data(geometry, numbers);
    free(numbers);
    return NULL;
}

/// The render step.
static void draw_shells(sp_draw *draw, void *built, void *user)
{
    (void)built;
    (void)user;
    for (int i = 0; i < LAYERS; i++) {
        float layer = (float)i / LAYERS;
        sp_draw_set_uniform(draw, "layer", &layer, 1);
        sp_draw_section(draw);
    }
}

void sp_register_scripts(sp_game *game)
{
    sp_pipeline_desc fur = SP_PIPELINE_DESC_INIT;
    fur.name = "fur"; // With no sources given, it uses shaders/fur.vert and shaders/fur.frag.
    fur.instance = measure_hair;
    fur.render = draw_shells;
    sp_game_register_pipeline(game, &fur, NULL);
}
