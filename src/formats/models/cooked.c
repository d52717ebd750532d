#include "formats/models/cooked.h"

#include "core/memory.h"
#include "formats/models/bend.h"
#include "formats/models/prepare.h"
#include "model/check.h"

/// One function for each struct both writes and reads it, so that the two cannot drift apart.
typedef struct stream {
    sp_text *out; ///< NULL when reading.
    const char *in;
    size_t left;
    bool broken; ///< From then on, all that is read is zero or empty.
} stream;

#define TRANSFER(s, value) transfer(s, &(value), sizeof(value))
#define TRANSFER_COUNT(s, array) transfer_count(s, &(array).raw, sizeof *(array).items, 4)
#define TRANSFER_ARRAY(s, array) transfer_array(s, &(array).raw, sizeof *(array).items)

static void transfer(stream *s, void *bytes, size_t size)
{
    if (size == 0) {
        return;
    }
    if (s->out) {
        sp_text_append_bytes(s->out, bytes, size);
    } else if (!s->broken && size <= s->left) {
        memcpy(bytes, s->in, size);
        s->in += size;
        s->left -= size;
    } else {
        s->broken = true;
    }
}

/// Each item takes at least `least_size` of the bytes, which bounds what a false count can make us allocate.
static size_t transfer_length(stream *s, size_t length, size_t least_size)
{
    uint32_t stored = (uint32_t)length;
    TRANSFER(s, stored);
    s->broken = s->broken || (!s->out && stored > s->left / least_size);
    return s->broken ? 0 : stored;
}

static void transfer_count(stream *s, sp_array *array, size_t item_size, size_t least_size)
{
    sp_array_raw_resize(array, item_size, transfer_length(s, array->count, least_size));
}

static void transfer_array(stream *s, sp_array *array, size_t item_size)
{
    transfer_count(s, array, item_size, item_size);
    transfer(s, array->items, array->count * item_size);
}

static void transfer_text(stream *s, char **text)
{
    size_t length = transfer_length(s, s->out ? strlen(sp_or_empty(*text)) : 0, 1);
    if (!s->out) {
        *text = sp_alloc(length + 1, 1);
    }
    transfer(s, *text, length);
}

static void transfer_bool(stream *s, bool *value)
{
    uint8_t byte = *value;
    TRANSFER(s, byte);
    *value = byte != 0;
}

static void transfer_geometry(stream *s, sp_geometry *geometry)
{
    TRANSFER_ARRAY(s, geometry->vertices);
    TRANSFER_ARRAY(s, geometry->indices);
    TRANSFER_ARRAY(s, geometry->influences);
    TRANSFER_ARRAY(s, geometry->night_colors);
    TRANSFER_ARRAY(s, geometry->dual_uvs);
    TRANSFER_ARRAY(s, geometry->morph_offsets);
    TRANSFER_COUNT(s, geometry->sections);
    SP_EACH (sp_section, section, &geometry->sections) {
        TRANSFER(s, section->material);
        TRANSFER(s, section->topology);
        TRANSFER(s, section->levels);
        TRANSFER(s, section->level_count);
    }
    TRANSFER_COUNT(s, geometry->morph_names);
    SP_EACH (char *, name, &geometry->morph_names) {
        transfer_text(s, name);
    }
}

static void transfer_material(stream *s, sp_material *material)
{
    transfer_text(s, &material->name);
    TRANSFER(s, material->color);
    TRANSFER(s, material->emissive);
    TRANSFER(s, material->roughness);
    TRANSFER(s, material->metallic);
    TRANSFER(s, material->specular);
    TRANSFER(s, material->maps);
    TRANSFER(s, material->alpha_mode);
    TRANSFER(s, material->alpha_cutoff);
    transfer_bool(s, &material->two_sided);
    transfer_bool(s, &material->unlit);
    transfer_text(s, &material->pipeline);
    transfer_bool(s, &material->vertex_lighting.lit);
    transfer_bool(s, &material->vertex_lighting.modulates);
    transfer_bool(s, &material->vertex_lighting.prelit);
    TRANSFER(s, material->vertex_lighting.ambient);
    TRANSFER(s, material->vertex_lighting.diffuse);
    TRANSFER(s, material->vertex_lighting.specular);
    TRANSFER(s, material->vertex_lighting.reflection);
    TRANSFER(s, material->effects);
}

static void transfer_texture(stream *s, sp_texture *texture)
{
    transfer_text(s, &texture->path);
    TRANSFER_ARRAY(s, texture->bytes);
    TRANSFER(s, texture->wrap_u);
    TRANSFER(s, texture->wrap_v);
    transfer_bool(s, &texture->sharp);
}

static void transfer_clip(stream *s, sp_clip *clip)
{
    transfer_text(s, &clip->name);
    TRANSFER(s, clip->seconds);
    TRANSFER(s, clip->frame_rate);
    TRANSFER_ARRAY(s, clip->channels);
    TRANSFER_ARRAY(s, clip->times);
    TRANSFER_ARRAY(s, clip->values);
    TRANSFER_COUNT(s, clip->events);
    SP_EACH (sp_clip_event, event, &clip->events) {
        transfer_text(s, &event->name);
        TRANSFER(s, event->seconds);
    }
}

static void transfer_uv_motions(stream *s, sp_model *model)
{
    TRANSFER_COUNT(s, model->uv_motions);
    SP_EACH (sp_uv_motion, motion, &model->uv_motions) {
        TRANSFER_ARRAY(s, motion->keys);
        TRANSFER(s, motion->seconds);
        transfer_bool(s, &motion->is_matrix);
    }
}

static void transfer_model(stream *s, sp_model *model)
{
    TRANSFER_COUNT(s, model->frames);
    SP_EACH (sp_frame, frame, &model->frames) {
        transfer_text(s, &frame->name);
        TRANSFER(s, frame->parent);
        TRANSFER(s, frame->rest);
        transfer_bool(s, &frame->is_numbered);
        TRANSFER(s, frame->number);
        TRANSFER(s, frame->clump);
    }
    transfer_bool(s, &model->is_bare_tracks);
    transfer_text(s, &model->flaws);
    TRANSFER_ARRAY(s, model->lights);
    TRANSFER_ARRAY(s, model->cameras);
    TRANSFER_ARRAY(s, model->collision.vertices);
    TRANSFER_ARRAY(s, model->collision.indices);
    transfer_uv_motions(s, model);
    TRANSFER_ARRAY(s, model->parts);
    TRANSFER_ARRAY(s, model->weights);
    TRANSFER_COUNT(s, model->geometries);
    SP_EACH (sp_geometry, geometry, &model->geometries) {
        transfer_geometry(s, geometry);
    }
    TRANSFER_COUNT(s, model->materials);
    SP_EACH (sp_material, material, &model->materials) {
        transfer_material(s, material);
    }
    TRANSFER_COUNT(s, model->textures);
    SP_EACH (sp_texture, texture, &model->textures) {
        transfer_texture(s, texture);
    }
    TRANSFER_COUNT(s, model->skins);
    SP_EACH (sp_skin, skin, &model->skins) {
        TRANSFER_COUNT(s, skin->bones);
        SP_EACH (sp_bone, bone, &skin->bones) {
            TRANSFER(s, bone->frame);
            TRANSFER(s, bone->inverse_bind);
        }
    }
    TRANSFER_COUNT(s, model->clips);
    SP_EACH (sp_clip, clip, &model->clips) {
        transfer_clip(s, clip);
    }
}

bool sp_model_cook(sp_model_source *source, sp_model_reader_fn *read, sp_text *cooked, sp_error *err)
{
    sp_model model = {0};
    bool ok = (source->size > 0 || sp_fail(err, SP_ERR_SYNTAX, "the file is empty")) && read(source, &model, err) &&
              sp_model_check(&model, err);
    if (ok) {
        for (size_t i = 0; i < model.geometries.count; i++) {
            sp_affine *bend = sp_bend_bones(&model, (int)i);
            sp_geometry_prepare(&model.geometries.items[i], bend);
            free(bend);
        }
        transfer_model(&(stream){.out = cooked}, &model);
    }
    sp_model_deinit(&model);
    return ok;
}

bool sp_model_uncook(const sp_text *cooked, sp_model *model, sp_error *err)
{
    stream s = {.in = cooked->chars, .left = cooked->length};
    *model = (sp_model){0};
    transfer_model(&s, model);
    bool ok = ((!s.broken && s.left == 0) || sp_fail(err, SP_ERR_SYNTAX, "the imported model is damaged")) &&
              sp_model_check(model, err);
    if (!ok) {
        sp_model_deinit(model);
    }
    return ok;
}

static void transfer_reply(stream *s, sp_model_source *source, sp_error *outcome, sp_text *cooked)
{
    TRANSFER_COUNT(s, source->side_files);
    SP_EACH (sp_side_file, file, &source->side_files) {
        transfer_text(s, &file->name);
        transfer_text(s, &file->path);
        TRANSFER(s, file->digest);
        TRANSFER(s, file->version);
    }
    TRANSFER(s, *outcome);
    size_t length = transfer_length(s, cooked->length, 1);
    if (s->out) {
        transfer(s, cooked->chars, length);
    } else if (length > 0) {
        sp_text_append_bytes(cooked, s->in, length);
    }
}

void sp_import_reply_write(sp_model_source *source, sp_error *outcome, sp_text *cooked, sp_text *reply)
{
    transfer_reply(&(stream){.out = reply}, source, outcome, cooked);
}

bool sp_import_reply_read(const sp_text *reply, sp_model_source *source, sp_error *outcome, sp_text *cooked)
{
    stream s = {.in = reply->chars, .left = reply->length};
    transfer_reply(&s, source, outcome, cooked);
    outcome->message[sizeof outcome->message - 1] = '\0';
    return !s.broken;
}
