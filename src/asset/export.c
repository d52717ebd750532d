#include "asset/export.h"

#include "asset/convert_renderware.h"
#include "asset/import_settings.h"
#include "asset/loose_model.h"
#include "core/file.h"
#include "formats/images/image_file.h"
#include "formats/models/assemble.h"
#include "formats/models/formats.h"
#include "formats/models/gltf/gltf.h"
#include "formats/models/obj.h"

/// Rewrites a sound image as a PNG, unless it is one or a JPEG.
static bool make_portable(sp_text *file, sp_error *err)
{
    sp_image image = {0};
    bool ok = sp_image_decode(file->chars, file->length, &image, err);
    if (ok && !sp_image_is_jpeg(file->chars, file->length) && strncmp(file->chars, "\x89PNG", 4) != 0) {
        sp_text_clear(file);
        ok = sp_image_encode_png(&image, file, err);
    }
    sp_image_deinit(&image);
    return ok;
}

static void embed_textures(sp_loose_model *loose, const char *from, sp_problems *warnings)
{
    SP_EACH (sp_texture, texture, &loose->model.textures) {
        sp_text file = {0};
        sp_error err;
        if (sp_loose_model_read_texture(loose, texture, &file, &err) && make_portable(&file, &err)) {
            char *name = sp_model_name(sp_path_name(texture->path));
            free(texture->path);
            texture->path = name;
            sp_array_resize(&texture->bytes, file.length);
            memcpy(texture->bytes.items, file.chars, file.length);
        } else {
            sp_problems_warn(warnings, "%s: its texture %s is written only by name: %s", from, texture->path,
                             err.message);
            sp_array_deinit(&texture->bytes);
        }
        sp_text_deinit(&file);
    }
}

static bool write_textures(sp_model *model, const char *stem, sp_error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < model->textures.count; i++) {
        sp_texture *texture = &model->textures.items[i];
        if (texture->bytes.count > 0) {
            bool is_jpeg = sp_image_is_jpeg(texture->bytes.items, texture->bytes.count);
            char *path = sp_format("%s.texture%zu.%s", stem, i + 1, is_jpeg ? "jpg" : "png");
            ok = sp_file_write(path, texture->bytes.items, texture->bytes.count, err);
            free(texture->path);
            texture->path = sp_strdup(sp_path_name(path));
            free(path);
        }
    }
    return ok;
}

static bool write_obj(sp_model *model, const char *to, sp_problems *warnings, sp_error *err)
{
    if (model->parts.count == 0) {
        return sp_fail(err, SP_ERR_UNSUPPORTED, "%s: an OBJ holds only meshes, and the model has none", to);
    }
    if (model->clips.count + model->skins.count + model->weights.count > 0) {
        sp_problems_warn(warnings, "%s: an OBJ has no skins, morph targets or clips; it holds the model at rest", to);
    }
    char *stem = sp_format("%.*s", (int)(strrchr(to, '.') - to), to);
    char *mtl_path = sp_format("%s.mtl", stem);
    sp_text obj = {0};
    sp_text mtl = {0};
    bool ok = write_textures(model, stem, err);
    if (ok) {
        sp_obj_write(model, sp_path_name(mtl_path), &obj, &mtl);
        ok = sp_file_write(mtl_path, mtl.chars, mtl.length, err) && sp_file_write(to, obj.chars, obj.length, err);
    }
    sp_text_deinit(&mtl);
    sp_text_deinit(&obj);
    free(mtl_path);
    free(stem);
    return ok;
}

static bool write_gltf(const sp_model *model, const char *to, sp_error *err)
{
    sp_text file = {0};
    sp_gltf_write(model, sp_path_has_extension(to, ".glb"), &file);
    bool ok = sp_file_write(to, file.chars, file.length, err);
    sp_text_deinit(&file);
    return ok;
}

static bool write_model(sp_model *model, const char *to, sp_problems *warnings, sp_error *err)
{
    if (model->lights.count > 0) {
        sp_problems_warn(warnings, "%s: the model's lights are left out", to);
    }
    if (model->collision.indices.count > 0) {
        sp_problems_warn(warnings, "%s: the model's collision model is left out", to);
    }
    if (sp_path_has_extension(to, ".dff")) {
        return sp_write_dff(model, to, warnings, err);
    }
    return sp_path_is_gltf(to) ? write_gltf(model, to, err) : write_obj(model, to, warnings, err);
}

static bool check_target(const char *from, const char *to, sp_problems *warnings, sp_error *err)
{
    if (!sp_path_is_gltf(to) && !sp_path_has_extension(to, ".obj") && !sp_path_has_extension(to, ".dff")) {
        return sp_fail(err, SP_ERR_UNSUPPORTED, "%s: a model can be written as .glb, .gltf, .obj or .dff", to);
    }
    if (sp_file_is_same(from, to)) {
        return sp_fail(err, SP_ERR_CONFLICT,
                       "%s: a model is not converted in place, since that drops what the engine does not use", to);
    }
    char *settings = sp_format("%s" SP_IMPORT_SETTINGS_ENDING, to);
    if (sp_file_kind_of(settings) != SP_FILE_MISSING) {
        sp_problems_warn(warnings, "%s: these settings will apply to the new file", settings);
    }
    free(settings);
    return true;
}

bool sp_convert_model(const char *from, const char *to, sp_problems *warnings, sp_error *err)
{
    sp_loose_model loose = {0};
    bool ok = check_target(from, to, warnings, err) && sp_loose_model_load_undressed(&loose, from, err);
    if (ok) {
        embed_textures(&loose, from, warnings);
        ok = write_model(&loose.model, to, warnings, err);
    }
    sp_loose_model_deinit(&loose);
    return ok;
}
