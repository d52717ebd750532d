#include "render/foresight.h"

#include "core/memory.h"
#include "render/variants.h"

enum {
    /// Past this many programs, a scene's rarer surfaces make do with a stand-in.
    MAX_FORESEEN = 96,
};

/// A kind of surface in the scene, by its options with no light or weather.
typedef struct need {
    sp_pipeline_id pipeline;
    unsigned by_day, by_night, depth;
    unsigned at_times; ///< What it wants only now and then.
} need;

typedef SP_ARRAY(need) needs;

static void note_piece(needs *found, sp_painter *painter, const sp_piece *piece)
{
    const sp_posed_part *part = &painter->posing.parts.items[piece->part];
    need fresh = {
        .pipeline = sp_piece_pipeline(piece),
        .depth = sp_painter_depth_options(painter, piece),
        .at_times = (part->skinned ? SP_WITH_DITHER : 0) | (part->geometry->morph_names.count ? SP_WITH_MORPHS : 0),
    };
    painter->night_lights = 0;
    fresh.by_day = sp_painter_options(painter, piece);
    painter->night_lights = 1;
    fresh.by_night = sp_painter_options(painter, piece);
    SP_EACH (need, known, found) {
        if (known->pipeline == fresh.pipeline && known->by_day == fresh.by_day && known->by_night == fresh.by_night &&
            known->depth == fresh.depth) {
            known->at_times |= fresh.at_times;
            return;
        }
    }
    sp_array_push(found, fresh);
}

static void note_instance(needs *found, sp_painter *painter, const sp_instance *instance)
{
    sp_posed_run run = sp_posing_pose(&painter->posing, instance);
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        SP_EACH (const sp_section, section, &painter->posing.parts.items[i].geometry->sections) {
            sp_piece piece = {.part = i, .section = section, .surface = sp_look_surface(&instance->look, section)};
            note_piece(found, painter, &piece);
        }
    }
}

static void foresee(sp_shaders *shaders, const need *wanted, unsigned options, unsigned lighting)
{
    bool is_lit = wanted->pipeline == SP_PIPELINE_STANDARD && !(options & SP_WITH_NO_LIGHT);
    if (shaders->variants.count < MAX_FORESEEN) {
        sp_shaders_prepare(shaders, SP_SHADER_SURFACE, wanted->pipeline, options | (is_lit ? lighting : 0));
    }
}

/// What the starter kit's vehicles and people need, since any scene may spawn them.
static void note_kit(needs *found)
{
    const unsigned vehicle = SP_WITH_VERTEX_COLORS | SP_WITH_METAL;
    const unsigned bones = SP_WITH_1_BONE | SP_WITH_2_BONES;
    const unsigned person = SP_WITH_VERTEX_COLORS | bones;
    sp_array_push(found, (need){.by_day = vehicle, .by_night = vehicle});
    sp_array_push(found, (need){.by_day = person, .by_night = person, .depth = bones, .at_times = SP_WITH_DITHER});
}

void sp_foresee_general_shaders(sp_shaders *shaders, unsigned shadow_options)
{
    sp_shaders_prepare_passes(shaders);
    sp_shaders_prepare(shaders, SP_SHADER_DEPTH, SP_PIPELINE_STANDARD, sp_general_depth_options());
    sp_shaders_prepare(shaders, SP_SHADER_SURFACE, SP_PIPELINE_STANDARD, sp_general_lit_options(shadow_options));
    sp_shaders_prepare(shaders, SP_SHADER_SURFACE, SP_PIPELINE_STANDARD, sp_general_unlit_options());
    for (sp_pipeline_id id = SP_PIPELINE_LSIM; id < shaders->catalog->pipelines.count; id++) {
        if (sp_catalog_has(shaders->catalog, id)) {
            sp_shaders_prepare(shaders, SP_SHADER_SURFACE, id, sp_general_pipeline_options());
        }
    }
}

void sp_foresee_shaders(sp_painter *painter, const sp_instances *instances, unsigned shadow_options, bool has_lamps)
{
    needs found = {0};
    float night_lights = painter->night_lights;
    SP_EACH (const sp_instance, instance, &instances->records) {
        if (instance->model) {
            note_instance(&found, painter, instance);
        }
    }
    painter->night_lights = night_lights;
    note_kit(&found);

    sp_shaders *shaders = &painter->shaders;
    sp_foresee_general_shaders(shaders, shadow_options);
    SP_EACH (const need, wanted, &found) {
        sp_shaders_prepare(shaders, SP_SHADER_DEPTH, SP_PIPELINE_STANDARD, wanted->depth);
        if (wanted->pipeline == SP_PIPELINE_RENDERWARE) {
            sp_shaders_prepare(shaders, SP_SHADER_SURFACE, SP_PIPELINE_RENDERWARE,
                               sp_general_pipeline_options() | SP_WITH_MATERIAL_EFFECTS);
        }
        foresee(shaders, wanted, wanted->by_day, shadow_options);
        foresee(shaders, wanted, wanted->by_night | wanted->at_times, shadow_options | SP_WITH_LAMPS | SP_WITH_WETNESS);
    }
    SP_EACH (const need, wanted, &found) {
        foresee(shaders, wanted, wanted->by_day, 0);
        foresee(shaders, wanted, wanted->by_day, SP_WITH_WETNESS);
        if (has_lamps) {
            foresee(shaders, wanted, wanted->by_night, shadow_options | SP_WITH_LAMPS);
        }
    }
    shaders->is_loaded = true;
    sp_array_deinit(&found);
}
