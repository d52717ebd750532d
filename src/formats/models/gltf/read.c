#include "core/path.h"
#include "formats/models/gltf/gltf.h"
#include "formats/models/gltf/reader.h"
#include "model/check.h"

enum {
    GLB_HEADER_SIZE = 20,
};

/// Those that a file may insist on: we honour them, or can draw it recognisably without.
static const char *const known_extensions[] = {
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_specular",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    NULL,
};

static sp_affine affine_of_columns(const double *columns)
{
    sp_affine matrix = SP_AFFINE_IDENTITY;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            matrix.rows[row][column] = (float)columns[4 * column + row];
        }
    }
    return matrix;
}

static sp_trs rest_of(const sp_gltf_node *node)
{
    if (node->matrix.count == 16) {
        sp_affine matrix = affine_of_columns(node->matrix.items);
        return sp_trs_of_affine(&matrix);
    }
    sp_trs rest = SP_TRS_IDENTITY;
    sp_gltf_copy_numbers((float *)&rest.translation, 3, node->translation);
    sp_gltf_copy_numbers((float *)&rest.rotation, 4, node->rotation);
    sp_gltf_copy_numbers((float *)&rest.scale, 3, node->scale);
    sp_normalise_rotation((float *)&rest.rotation);
    return rest;
}

/// Each node's parent plus 1.
static bool find_parents(sp_gltf_reader *r, int *parents)
{
    for (size_t i = 0; i < r->file->nodes.count; i++) {
        sp_gltf_ints children = r->file->nodes.items[i].children;
        for (size_t j = 0; j < children.count; j++) {
            if (!sp_gltf_check_index(r, children.items[j], r->file->nodes.count, "node")) {
                return false;
            }
            if (parents[children.items[j]] != 0) {
                return sp_fail(r->err, SP_ERR_CONFLICT, "node %d has two parents", children.items[j]);
            }
            parents[children.items[j]] = (int)i + 1;
        }
    }
    return true;
}

static int whole_extra(const sp_gltf_node *node, const char *key, int otherwise, int least, int most)
{
    return (int)sp_clamp(sp_gltf_number(sp_gltf_member(node->extras, key), otherwise), least, most);
}

/// Gives its frame.
static int read_node(sp_gltf_reader *r, const sp_gltf_node *node, int parent)
{
    if (parent > 0 && sp_gltf_turns_camera(node)) {
        sp_gltf_read_camera(r, node, parent, true);
        return parent;
    }
    int frame = (int)r->model->frames.count;
    int number = whole_extra(node, SP_GLTF_BONE_NUMBER, -1, -1, INT32_MAX);
    int clump = whole_extra(node, SP_GLTF_CLUMP, r->model->frames.items[parent].clump, 0, SP_MAX_MODEL_CLUMPS - 1);
    sp_array_push(&r->model->frames,
                  (sp_frame){sp_model_name(node->name), parent, rest_of(node), number >= 0, number, clump});
    sp_gltf_read_camera(r, node, frame, false);
    return frame;
}

/// Every node becomes a frame, depth first: one outside the scene may still be a bone.
static bool read_frames(sp_gltf_reader *r)
{
    size_t count = r->file->nodes.count;
    int *parents = sp_arena_alloc(&r->arena, count * sizeof *parents);
    int *stack = sp_arena_alloc(&r->arena, count * sizeof *stack);
    r->frames = sp_arena_alloc(&r->arena, count * sizeof *r->frames);
    if (!find_parents(r, parents)) {
        return false;
    }
    size_t depth = 0;
    for (size_t i = count; i-- > 0;) {
        if (parents[i] == 0) {
            stack[depth++] = (int)i;
        }
    }
    sp_array_push(&r->model->frames, (sp_frame){sp_strdup(""), SP_NO_FRAME, SP_TRS_IDENTITY});
    size_t reached = 0;
    for (; depth > 0; reached++) {
        int index = stack[--depth];
        const sp_gltf_node *node = &r->file->nodes.items[index];
        int parent = parents[index] > 0 ? r->frames[parents[index] - 1] : 0;
        r->frames[index] = read_node(r, node, parent);
        for (size_t i = node->children.count; i-- > 0;) {
            stack[depth++] = node->children.items[i];
        }
    }
    return reached == count || sp_fail(r->err, SP_ERR_CONFLICT, "a node is its own ancestor");
}

static bool read_skin(sp_gltf_reader *r, const sp_gltf_skin *from, sp_skin *skin)
{
    sp_gltf_table binds = {0};
    if (from->inverse_binds >= 0 && !sp_gltf_read_table(r, from->inverse_binds, 16, &binds)) {
        return false;
    }
    for (size_t i = 0; i < from->joints.count; i++) {
        if (!sp_gltf_check_index(r, from->joints.items[i], r->file->nodes.count, "node")) {
            return false;
        }
        sp_affine bind = i < binds.count ? affine_of_columns(&binds.numbers[16 * i]) : SP_AFFINE_IDENTITY;
        sp_array_push(&skin->bones, (sp_bone){.frame = r->frames[from->joints.items[i]], .inverse_bind = bind});
    }
    return true;
}

static bool read_skins(sp_gltf_reader *r)
{
    sp_array_resize(&r->model->skins, r->file->skins.count);
    for (size_t i = 0; i < r->file->skins.count; i++) {
        if (!read_skin(r, &r->file->skins.items[i], &r->model->skins.items[i])) {
            return false;
        }
    }
    return true;
}

/// By frame. A file with no scene shows everything.
static bool mark_scene(sp_gltf_reader *r, bool *shown)
{
    int scene = r->file->scene < 0 ? 0 : r->file->scene;
    shown[0] = !sp_gltf_has(scene, r->file->scenes.count);
    for (size_t i = 0; !shown[0] && i < r->file->scenes.items[scene].count; i++) {
        int node = r->file->scenes.items[scene].items[i];
        if (!sp_gltf_check_index(r, node, r->file->nodes.count, "node")) {
            return false;
        }
        shown[r->frames[node]] = true;
    }
    for (size_t i = 1; i < r->model->frames.count; i++) {
        shown[i] = shown[i] || shown[r->model->frames.items[i].parent];
    }
    return true;
}

static bool add_part(sp_gltf_reader *r, const sp_gltf_node *node, int frame)
{
    if (!sp_gltf_check_index(r, node->mesh, r->file->meshes.count, "mesh") ||
        (node->skin >= 0 && !sp_gltf_check_index(r, node->skin, r->file->skins.count, "skin"))) {
        return false;
    }
    const sp_geometry *geometry = &r->model->geometries.items[node->mesh];
    int skin = node->skin >= 0 && geometry->influences.count > 0 ? node->skin : SP_NO_SKIN;
    const sp_part *part = sp_model_add_part(r->model, frame, node->mesh, skin);
    if (geometry->morph_names.count > 0) {
        sp_gltf_copy_numbers(&r->model->weights.items[part->first_weight], geometry->morph_names.count,
                             node->weights.count > 0 ? node->weights : r->file->meshes.items[node->mesh].weights);
    }
    return true;
}

static bool read_parts(sp_gltf_reader *r)
{
    bool *shown = sp_arena_alloc(&r->arena, r->model->frames.count);
    r->parts = sp_arena_alloc(&r->arena, r->file->nodes.count * sizeof *r->parts);
    bool ok = mark_scene(r, shown);
    for (size_t i = 0; ok && i < r->file->nodes.count; i++) {
        const sp_gltf_node *node = &r->file->nodes.items[i];
        bool has_part = node->mesh >= 0 && shown[r->frames[i]];
        r->parts[i] = has_part ? (int)r->model->parts.count : -1;
        ok = !has_part || add_part(r, node, r->frames[i]);
    }
    for (int i = 0; ok && r->file->nodes.count == 0 && (size_t)i < r->file->meshes.count; i++) {
        ok = add_part(r, &(sp_gltf_node){.mesh = i, .skin = -1}, 0);
    }
    return ok;
}

typedef struct fetcher {
    sp_model_source *source;
    sp_text contents;
    sp_error last_failure;
} fetcher;

static bool looks_like_image(const char *name)
{
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".tga", ".bmp", ".webp", ".ktx2", ".dds"};
    for (size_t i = 0; i < SP_COUNT(extensions); i++) {
        if (sp_path_has_extension(name, extensions[i])) {
            return true;
        }
    }
    return strncmp(name, "data:", 5) == 0;
}

/// Images are assets of their own, and are not read with the model.
static bool fetch(void *context, const char *name, sp_gltf_bytes *bytes)
{
    fetcher *f = context;
    sp_text_clear(&f->contents);
    if (looks_like_image(name)) {
        return false;
    }
    bool ok = sp_model_source_read(f->source, name, &f->contents, &f->last_failure);
    if (!ok && strchr(name, ' ')) {
        // tinygltf decodes a plus sign as a space.
        char *respelt = sp_strdup(name);
        for (char *space = respelt; (space = strchr(space, ' ')) != NULL;) {
            *space = '+';
        }
        ok = sp_model_source_read(f->source, respelt, &f->contents, NULL);
        free(respelt);
    }
    *bytes = (sp_gltf_bytes){(const uint8_t *)f->contents.chars, f->contents.length};
    return ok;
}

enum {
    GLB_JSON_START = 20,
};

static bool check_glb_header(const sp_model_source *source, sp_error *err)
{
    uint32_t words[GLB_HEADER_SIZE / 4] = {0};
    memcpy(words, source->bytes, source->size < sizeof words ? source->size : sizeof words);
    if (source->size >= sizeof words && words[1] != 2) {
        return sp_fail(err, SP_ERR_UNSUPPORTED, "it is glTF %u; export it as glTF 2.0", words[1]);
    }
    if (source->size < sizeof words || words[2] > source->size || words[3] > source->size - sizeof words) {
        return sp_fail(err, SP_ERR_SYNTAX, "the file is cut short, at %zu bytes", source->size);
    }
    return true;
}

static bool check_document(const sp_gltf *file, const fetcher *f, sp_error *err)
{
    for (size_t i = 0; i < file->required_extensions.count; i++) {
        const char *name = file->required_extensions.items[i];
        if (sp_gltf_word(name, known_extensions) < 0) {
            return sp_fail(err, SP_ERR_UNSUPPORTED,
                           "it needs the extension %.80s, which is not supported; export it without that", name);
        }
    }
    if (file->version[0] != '2' && file->version[0] != '\0') {
        return sp_fail(err, SP_ERR_UNSUPPORTED, "it is glTF %.8s; export it as glTF 2.0", file->version);
    }
    if (file->failure && f->last_failure.message[0] && strstr(file->failure, "File read error")) {
        return sp_fail(err, f->last_failure.status, "%s", f->last_failure.message);
    }
    if (file->failure) {
        return sp_fail(err, SP_ERR_SYNTAX, "it is damaged, cut short or not glTF 2.0: %.*s",
                       (int)fmin((double)strcspn(file->failure, "\n"), 200), file->failure);
    }
    return true;
}

bool sp_gltf_read(sp_model_source *source, sp_model *model, sp_error *err)
{
    bool is_binary = source->size >= 4 && memcmp(source->bytes, "glTF", 4) == 0;
    if (is_binary && !check_glb_header(source, err)) {
        return false;
    }
    fetcher f = {.source = source};
    sp_gltf file = sp_gltf_open((sp_gltf_bytes){(const uint8_t *)source->bytes, source->size}, is_binary, fetch, &f);
    sp_text_deinit(&f.contents);
    sp_gltf_reader r = {.file = &file, .model = model, .err = err};
    bool ok = check_document(&file, &f, err) && sp_gltf_read_materials(&r) && sp_gltf_read_meshes(&r) &&
              read_frames(&r) && read_skins(&r) && read_parts(&r) && sp_gltf_read_clips(&r);
    if (ok && model->weights.count > 0) {
        size_t start = is_binary ? GLB_JSON_START : 0;
        ok = sp_gltf_check_weights(source->bytes + start, source->size - start, err);
    }
    sp_arena_deinit(&r.scratch);
    sp_arena_deinit(&r.arena);
    sp_gltf_close(&file);
    return ok;
}
