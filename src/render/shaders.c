#include "render/shaders.h"

#include "core/embedded.h"
#include "core/log.h"
#include "core/memory.h"

#include <assert.h>
#include <string.h>

typedef struct sp_shader_variant {
    sp_shader_kind kind;
    unsigned options;
    sp_gpu_program program; ///< Empty if it did not compile.
} variant;

/// The files of each kind, less their extensions.
static const struct {
    const char *vertex, *fragment;
} kind_files[] = {
    [SP_SHADER_DEPTH] = {"depth", "depth"},       [SP_SHADER_SKY] = {"sky", "sky"},
    [SP_SHADER_SURFACE] = {"surface", "surface"}, [SP_SHADER_LINES] = {"lines", "lines"},
    [SP_SHADER_GLOW] = {"cover", "glow"},         [SP_SHADER_BLUR] = {"cover", "blur"},
    [SP_SHADER_BLOOM] = {"cover", "bloom"},       [SP_SHADER_OCCLUSION] = {"cover", "occlusion"},
    [SP_SHADER_SHADE] = {"cover", "shade"},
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
};

void sp_shaders_init(sp_shaders *shaders, const sp_shader_constant *constants, size_t constant_count)
{
    *shaders = (sp_shaders){0};
    for (size_t i = 0; i < constant_count; i++) {
        sp_text_printf(&shaders->constants, "#define %s %s\n", constants[i].name, constants[i].value);
    }
}

void sp_shaders_deinit(sp_shaders *shaders)
{
    SP_EACH (variant, made, &shaders->variants) {
        sp_gpu_program_deinit(&made->program);
    }
    sp_array_deinit(&shaders->variants);
    sp_text_deinit(&shaders->constants);
}

/// Appends a file of shaders/, with each line of the form `#include "name"` replaced by that file.
static void append_file(sp_text *source, const char *name, size_t name_length)
{
    static const char directive[] = "#include \"";
    char *path = sp_format("shaders/%.*s", (int)name_length, name);
    const sp_embedded *file = sp_embedded_find(path);
    free(path);
    assert(file);
    sp_text_append(source, "#line 1\n");
    int number = 1;
    for (const char *line = file->bytes; *line; number++) {
        size_t length = strcspn(line, "\n");
        if (strncmp(line, directive, strlen(directive)) == 0) {
            const char *included = line + strlen(directive);
            append_file(source, included, strcspn(included, "\""));
            sp_text_printf(source, "#line %d\n", number + 1);
        } else {
            sp_text_printf(source, "%.*s\n", (int)length, line);
        }
        line += length + (line[length] == '\n');
    }
}

static sp_text assemble(const variant *wanted, const char *file, const char *extension, const char *constants)
{
    sp_text source = {0};
    sp_text_printf(&source, "#version 450 core\n%s", sp_or_empty(constants));
    for (size_t bit = 0; bit < SP_COUNT(option_macros); bit++) {
        if (wanted->options >> bit & 1) {
            sp_text_printf(&source, "#define %s\n", option_macros[bit]);
        }
    }
    char *name = sp_format("%s%s", file, extension);
    append_file(&source, name, strlen(name));
    free(name);
    return source;
}

static bool compile(variant *wanted, const char *constants, sp_error *err)
{
    sp_text vertex = assemble(wanted, kind_files[wanted->kind].vertex, ".vert", constants);
    sp_text fragment = assemble(wanted, kind_files[wanted->kind].fragment, ".frag", constants);
    bool ok = sp_gpu_program_init(&wanted->program, vertex.chars, fragment.chars, err);
    sp_text_deinit(&vertex);
    sp_text_deinit(&fragment);
    return ok;
}

static variant make_variant(sp_shaders *shaders, sp_shader_kind kind, unsigned options)
{
    variant made = {.kind = kind, .options = options};
    sp_error err;
    if (compile(&made, shaders->constants.chars, &err)) {
        return made;
    }
    if (shaders->constants.length > 0 && compile(&made, NULL, NULL)) {
        sp_log_error("RENDER", "the shader constants break the %s shader, and are left out: %s",
                     kind_files[kind].fragment, err.message);
        sp_text_deinit(&shaders->constants);
    } else {
        sp_log_error("RENDER", "the %s shader does not compile: %s", kind_files[kind].fragment, err.message);
    }
    return made;
}

bool sp_shaders_use(sp_shaders *shaders, sp_shader_kind kind, unsigned options)
{
    size_t row = 0;
    while (row < shaders->variants.count &&
           (shaders->variants.items[row].kind != kind || shaders->variants.items[row].options != options)) {
        row++;
    }
    if (row == shaders->variants.count) {
        sp_array_push(&shaders->variants, make_variant(shaders, kind, options));
    }
    const sp_gpu_program *program = &shaders->variants.items[row].program;
    sp_gpu_program_use(program);
    return program->name != 0;
}
