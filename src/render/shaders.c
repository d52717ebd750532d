#include "render/shaders.h"

#include "core/hash.h"
#include "core/log.h"
#include "core/memory.h"
#include "render/variants.h"

#include <string.h>

/// The files of each kind, less their extensions.
static const struct {
    const char *vertex, *fragment;
} kind_files[] = {
    [SP_SHADER_DEPTH] = {"depth", "depth"},       [SP_SHADER_SKY] = {"sky", "sky"},
    [SP_SHADER_SURFACE] = {"surface", "surface"}, [SP_SHADER_LINES] = {"lines", "lines"},
    [SP_SHADER_GLOW] = {"cover", "glow"},         [SP_SHADER_BLUR] = {"cover", "blur"},
    [SP_SHADER_BLOOM] = {"cover", "bloom"},       [SP_SHADER_OCCLUSION] = {"cover", "occlusion"},
    [SP_SHADER_SHADE] = {"cover", "shade"},       [SP_SHADER_SPRITE] = {"sprite", "sprite"},
    [SP_SHADER_RAIN] = {"rain", "rain"},          [SP_SHADER_DECAL] = {"decal", "decal"},
    [SP_SHADER_WATER] = {"water", "water"},       [SP_SHADER_MURK] = {"murk", "murk"},
    [SP_SHADER_CANVAS] = {"canvas", "canvas"},
};

/// Every kind but surfaces and depth has a variant with no options. These are the rest.
static const struct {
    sp_shader_kind kind;
    unsigned options;
} pass_variants[] = {
    {SP_SHADER_SKY, SP_WITH_CLOUDS},
    {SP_SHADER_SKY, SP_WITH_CLOUDS | SP_WITH_NIGHT},
    {SP_SHADER_SKY, SP_WITH_CLOUDS | SP_WITH_NIGHT | SP_WITH_LIGHTNING},
    {SP_SHADER_LINES, SP_WITH_SEE_THROUGH},
};

/// By the bit of each sp_shader_option.
static const char *const option_macros[] = {
    "SP_COLOR_MAP",
    "SP_SPECULAR_MAP",
    "SP_NORMAL_MAP",
    "SP_EMISSIVE_MAP",
    "SP_METAL_ROUGHNESS_MAP",
    "SP_SHADOWS",
    "SP_WIDE_SHADOW_FILTER",
    "SP_LAMPS",
    "SP_BLENDED",
    "SP_SEE_THROUGH",
    "SP_VERTEX_COLORS",
    "SP_CUT_OUT",
    "SP_EVEN_ALPHA",
    "SP_DITHER",
    "SP_UNLIT",
    "SP_TWO_SIDED",
    "SP_METAL",
    "SP_MORPHS",
    "SP_1_BONE",
    "SP_2_BONES",
    "SP_4_BONES",
    "SP_8_BONES",
    "SP_BOX_TILING",
    "SP_CLOUDS",
    "SP_NIGHT",
    "SP_LIGHTNING",
    "SP_WET",
    "SP_SLOTS",
    "SP_SOFTWARE",
    "SP_MATERIAL_EFFECTS",
};

/// By sp_gpu_stage.
static const struct {
    const char *extension, *macro;
} stages[] = {{".vert", "SP_VERTEX_STAGE"}, {".geom", "SP_GEOMETRY_STAGE"}, {".frag", "SP_FRAGMENT_STAGE"}};

/// What a variant is made from. With no files, it has only the engine's.
typedef struct recipe {
    const sp_shader_files *files;
    const char *constants;
} recipe;

void sp_shaders_init(sp_shaders *shaders, const sp_catalog *catalog, const sp_shader_constant *constants,
                     size_t constant_count)
{
    *shaders = (sp_shaders){.catalog = catalog};
    for (size_t i = 0; i < constant_count; i++) {
        sp_text_printf(&shaders->constants, "#define %s %s\n", constants[i].name, constants[i].value);
    }
}

void sp_shaders_deinit(sp_shaders *shaders)
{
    SP_EACH (sp_shader_variant, made, &shaders->variants) {
        sp_gpu_program_deinit(&made->program);
    }
    sp_array_deinit(&shaders->variants);
    sp_text_deinit(&shaders->constants);
    sp_map_deinit(&shaders->reported);
}

/// The file of one stage, which the caller frees; NULL for a geometry stage that it lacks.
static char *name_stage(const sp_shaders *shaders, const sp_shader_variant *wanted, const sp_shader_files *files,
                        sp_gpu_stage stage)
{
    const char *stem = sp_catalog_stem(shaders->catalog, wanted->pipeline);
    if (!stem) {
        stem = stage == SP_GPU_VERTEX ? kind_files[wanted->kind].vertex : kind_files[wanted->kind].fragment;
    }
    char *name = sp_format("%s%s", stem, stages[stage].extension);
    // Our geometry stage fits only our vertex stage.
    bool misfits = stage == SP_GPU_GEOMETRY && sp_shader_files_has_own(files, stem, ".vert") &&
                   !sp_shader_files_has_own(files, stem, ".geom");
    if (sp_shader_files_find(files, name) && !misfits) {
        return name;
    }
    free(name);
    return stage == SP_GPU_GEOMETRY ? NULL : sp_format("pipeline%s", stages[stage].extension);
}

static sp_text write_preamble(const sp_shader_variant *wanted, const char *constants, sp_gpu_stage stage)
{
    sp_text text = {0};
    if (wanted->pipeline == SP_PIPELINE_DEFAULT) {
        sp_text_printf(&text, "#version 330 core\n%s#ifndef MAX_LIGHTS\n#define MAX_LIGHTS 8\n#endif\n", constants);
        return text;
    }
    sp_text_printf(&text, "#version 450 core\n%s#define %s\n", constants, stages[stage].macro);
    for (size_t bit = 0; bit < SP_COUNT(option_macros); bit++) {
        if (wanted->options >> bit & 1) {
            sp_text_printf(&text, "#define %s\n", option_macros[bit]);
        }
    }
    sp_text_append(&text, wanted->options & SP_WITH_GENERALITY ? "#define SP_GENERAL\n" : "");
    return text;
}

/// Whether the stage before the `default` fragment stage writes vertexColor. Those written for L-SIM do not.
static bool passes_vertex_colors(const sp_shader_source *sources)
{
    const char *geometry = sources[SP_GPU_GEOMETRY].text.chars;
    return strstr(geometry ? geometry : sp_or_empty(sources[SP_GPU_VERTEX].text.chars), "out vec3 vertexColor") != NULL;
}

static bool assemble(const sp_shaders *shaders, const sp_shader_variant *wanted, recipe from, sp_shader_source *sources,
                     sp_error *err)
{
    bool ok = true;
    for (sp_gpu_stage stage = 0; ok && stage < SP_GPU_STAGE_COUNT; stage++) {
        char *name = name_stage(shaders, wanted, from.files, stage);
        sp_text preamble = write_preamble(wanted, sp_or_empty(from.constants), stage);
        if (wanted->pipeline == SP_PIPELINE_DEFAULT && stage == SP_GPU_FRAGMENT && passes_vertex_colors(sources)) {
            sp_text_append(&preamble, "#define VERTEX_COLORS\n");
        }
        ok = !name || sp_shader_source_init(&sources[stage], from.files, name, preamble.chars, err);
        sp_text_deinit(&preamble);
        free(name);
    }
    return ok;
}

/// Leaves the variant's program as it is if this fails, or if its text is what was last tried.
static bool compile(sp_shaders *shaders, sp_shader_variant *wanted, recipe from, sp_error *err)
{
    sp_shader_source sources[SP_GPU_STAGE_COUNT] = {0};
    const char *texts[SP_GPU_STAGE_COUNT];
    bool ok = assemble(shaders, wanted, from, sources, err);
    uint64_t digest = 0;
    for (sp_gpu_stage stage = 0; stage < SP_GPU_STAGE_COUNT; stage++) {
        texts[stage] = sources[stage].text.chars;
        digest = sp_hash_combine(digest, sp_hash_text(sp_or_empty(texts[stage])));
    }
    if (ok && (digest != wanted->digest || !wanted->program.name)) {
        sp_gpu_stage at_fault = SP_GPU_FRAGMENT;
        shaders->compiled++;
        ok = sp_gpu_program_replace(&wanted->program, texts, &at_fault, err);
        wanted->digest = ok ? digest : wanted->digest;
        if (!ok) {
            sp_shader_source_locate(&sources[at_fault], err);
        }
    }
    for (sp_gpu_stage stage = 0; stage < SP_GPU_STAGE_COUNT; stage++) {
        sp_shader_source_deinit(&sources[stage]);
    }
    return ok;
}

/// One fault breaks many variants, and is told once.
static void report(sp_shaders *shaders, const char *module, const char *lead, const sp_error *err)
{
    uint64_t key = sp_hash_text(err->message) | 1;
    if (sp_map_find(&shaders->reported, key)) {
        return;
    }
    sp_map_put(&shaders->reported, key, 1);
    if (shaders->problems) {
        sp_problems_error(shaders->problems, "%s%s", lead, err->message);
    } else {
        sp_log_error(module, "%s%s", lead, err->message);
    }
}

static void build(sp_shaders *shaders, sp_shader_variant *wanted)
{
    const sp_shader_files *files = &shaders->catalog->files;
    sp_error err;
    if (files->own.count > 0) {
        if (compile(shaders, wanted, (recipe){files, shaders->constants.chars}, &err)) {
            return;
        }
        report(shaders, "SHADER", "", &err);
        if (wanted->program.name) {
            return;
        }
    }
    if (compile(shaders, wanted, (recipe){NULL, shaders->constants.chars}, &err)) {
        return;
    }
    sp_error bare_err;
    if (shaders->constants.length > 0 && compile(shaders, wanted, (recipe){0}, &bare_err)) {
        report(shaders, "RENDER", "the shader constants break a shader, and are left out of it: ", &err);
    } else {
        report(shaders, "RENDER", "a shader does not compile: ", &err);
    }
}

/// Drops what the pipeline's shaders take no notice of.
static sp_shader_variant describe(sp_shader_kind kind, sp_pipeline_id pipeline, unsigned options)
{
    if (pipeline <= SP_PIPELINE_UNLIT) {
        return (sp_shader_variant){.kind = kind, .options = options};
    }
    options &= pipeline == SP_PIPELINE_DEFAULT ? 0 : sp_general_pipeline_options() | SP_WITH_MATERIAL_EFFECTS;
    return (sp_shader_variant){.kind = kind, .pipeline = pipeline, .options = options};
}

static const sp_shader_variant *find(const sp_shaders *shaders, const sp_shader_variant *wanted, bool takes_stand_in)
{
    const sp_shader_variant *best = NULL;
    SP_EACH (const sp_shader_variant, made, &shaders->variants) {
        if (made->kind != wanted->kind || made->pipeline != wanted->pipeline) {
            continue;
        }
        if (made->options == wanted->options) {
            return made;
        }
        if (takes_stand_in && sp_variant_stands_in(made->options, wanted->options) &&
            (!best || sp_variant_cost(made->options) < sp_variant_cost(best->options))) {
            best = made;
        }
    }
    return best;
}

static const sp_shader_variant *find_or_make(sp_shaders *shaders, sp_shader_variant wanted, bool takes_stand_in)
{
    const sp_shader_variant *found = find(shaders, &wanted, takes_stand_in);
    if (found) {
        return found;
    }
    build(shaders, &wanted);
    sp_array_push(&shaders->variants, wanted);
    return &shaders->variants.items[shaders->variants.count - 1];
}

static bool is_pass(sp_shader_kind kind)
{
    return kind != SP_SHADER_SURFACE && kind != SP_SHADER_DEPTH;
}

void sp_shaders_prepare(sp_shaders *shaders, sp_shader_kind kind, sp_pipeline_id pipeline, unsigned options)
{
    find_or_make(shaders, describe(kind, pipeline, options), false);
}

void sp_shaders_prepare_canvas(sp_shaders *shaders)
{
    sp_shaders_prepare(shaders, SP_SHADER_CANVAS, SP_PIPELINE_STANDARD, 0);
    sp_shaders_prepare(shaders, SP_SHADER_CANVAS, SP_PIPELINE_STANDARD, sp_shaders_slot_options(shaders));
}

void sp_shaders_prepare_passes(sp_shaders *shaders)
{
    sp_shaders_prepare_canvas(shaders);
    for (sp_shader_kind kind = 0; kind < SP_COUNT(kind_files); kind++) {
        if (is_pass(kind)) {
            sp_shaders_prepare(shaders, kind, SP_PIPELINE_STANDARD, 0);
        }
    }
    for (size_t i = 0; i < SP_COUNT(pass_variants); i++) {
        sp_shaders_prepare(shaders, pass_variants[i].kind, SP_PIPELINE_STANDARD, pass_variants[i].options);
    }
}

const sp_shader_variant *sp_shaders_pick(sp_shaders *shaders, sp_shader_kind kind, sp_pipeline_id pipeline,
                                         unsigned options)
{
    const sp_shader_variant *variant =
        find_or_make(shaders, describe(kind, pipeline, options), shaders->is_loaded && !is_pass(kind));
    sp_gpu_program_use(&variant->program);
    return variant->program.name ? variant : NULL;
}

bool sp_shaders_use(sp_shaders *shaders, sp_shader_kind kind, unsigned options)
{
    return sp_shaders_pick(shaders, kind, SP_PIPELINE_STANDARD, options) != NULL;
}

void sp_shaders_reload(sp_shaders *shaders)
{
    sp_map_deinit(&shaders->reported);
    SP_EACH (sp_shader_variant, made, &shaders->variants) {
        build(shaders, made);
    }
}
