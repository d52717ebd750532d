// Assimp reads files only through the source, which keeps it inside the project.
#include "core/encoding.h"
#include "core/memory.h"
#include "core/path.h"
#include "formats/models/importer/assimp.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

typedef struct open_file {
    struct aiFile calls;
    const char *bytes;
    size_t size, place;
    sp_text owned;
} open_file;

static size_t read_file(struct aiFile *handle, char *out, size_t size, size_t count)
{
    open_file *file = (open_file *)handle;
    size_t left = size > 0 ? (file->size - file->place) / size : 0;
    count = count < left ? count : left;
    if (count > 0) {
        memcpy(out, file->bytes + file->place, size * count);
    }
    file->place += size * count;
    return count;
}

static size_t tell_place(struct aiFile *handle)
{
    return ((open_file *)handle)->place;
}

static size_t tell_size(struct aiFile *handle)
{
    return ((open_file *)handle)->size;
}

static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin)
{
    open_file *file = (open_file *)handle;
    size_t base = origin == aiOrigin_CUR ? file->place : 0;
    size_t place = origin == aiOrigin_END ? file->size - offset : base + offset;
    if (place > file->size) {
        return aiReturn_FAILURE;
    }
    file->place = place;
    return aiReturn_SUCCESS;
}

/// Assimp is told one name for every model, so that what a file cooks to depends only on its contents.
static const char *stand_in_name(const sp_model_source *source)
{
    if (sp_path_has_extension(source->path, ".fbx")) {
        return "Model.fbx";
    }
    return sp_path_has_extension(source->path, ".obj") ? "Model.obj" : "Model.dae";
}

static struct aiFile *open_for_assimp(struct aiFileIO *io, const char *name, const char *mode)
{
    sp_model_source *source = (void *)io->UserData;
    open_file file = {
        .calls = {.ReadProc = read_file, .TellProc = tell_place, .FileSizeProc = tell_size, .SeekProc = seek},
        .bytes = source->bytes,
        .size = source->size,
    };
    if (strcmp(name, stand_in_name(source)) != 0) {
        // Where an OBJ's own choice of materials is missing, Assimp tries the model's name.
        const char *meant = strcmp(name, "Model.mtl") == 0 ? SP_OWN_NAME ".mtl" : name;
        bool found = mode[0] == 'r' && (sp_model_source_read(source, name, &file.owned, NULL) ||
                                        (meant != name && sp_model_source_read(source, meant, &file.owned, NULL)));
        if (!found) {
            sp_text_deinit(&file.owned);
            return NULL;
        }
        if (sp_path_has_extension(name, ".mtl")) {
            sp_text_to_utf8(&file.owned, NULL);
        }
        file.bytes = file.owned.chars;
        file.size = file.owned.length;
    }
    open_file *opened = sp_new(open_file);
    *opened = file;
    return &opened->calls;
}

static void close_for_assimp(struct aiFileIO *io, struct aiFile *handle)
{
    (void)io;
    sp_text_deinit(&((open_file *)handle)->owned);
    free(handle);
}

/// Assimp cannot read an element's numbers if spaces come before them.
static void close_up_numbers(sp_text *xml)
{
    char *out = xml->chars;
    for (const char *in = xml->chars; *in;) {
        *out++ = *in++;
        const char *next = in[-1] == '>' ? in + strspn(in, " \t\r\n") : in;
        in = *next && strchr("0123456789-.", *next) ? next : in;
    }
    xml->length = (size_t)(out - xml->chars);
}

/// Assimp reads only plain UTF-8. What is not Unicode at all is left as it is.
static void convert_text(sp_model_source *source, sp_text *text)
{
    sp_text_append_bytes(text, source->bytes, source->size);
    if (!sp_text_to_utf8(text, NULL) || text->length == 0) {
        return;
    }
    if (sp_path_has_extension(source->path, ".dae")) {
        close_up_numbers(text);
    }
    source->bytes = text->chars;
    source->size = text->length;
}

const struct aiScene *sp_assimp_parse(sp_model_source *source, sp_error *err)
{
    sp_model_source original = *source;
    sp_text text = {0};
    if (!sp_path_has_extension(source->path, ".fbx")) {
        convert_text(source, &text);
    }
    struct aiFileIO io = {open_for_assimp, close_for_assimp, (void *)source};
    struct aiPropertyStore *options = aiCreatePropertyStore();
    // Pivots would become nodes of their own, whose channels match no bone.
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    const struct aiScene *scene =
        aiImportFileExWithProperties(stand_in_name(source), aiProcess_Triangulate, &io, options);
    aiReleasePropertyStore(options);
    source->bytes = original.bytes;
    source->size = original.size;
    sp_text_deinit(&text);
    if (!scene || !scene->mRootNode) {
        const char *cause = aiGetErrorString();
        sp_error_set(err, SP_ERR_SYNTAX, "it is damaged, cut short or in a form that cannot be read: %.*s",
                     (int)fmin((double)strcspn(cause, "\n"), 300), cause);
        return NULL;
    }
    return scene;
}
