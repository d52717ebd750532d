#include "model/check.h"

#include "core/memory.h"

/// Its square still fits in a float.
static const double largest_number = 1e15;

static bool are_sound(const void *floats, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        float number = 0;
        memcpy(&number, (const char *)floats + i * sizeof number, sizeof number);
        if (!(fabsf(number) <= largest_number)) {
            return false;
        }
    }
    return true;
}

static bool is_among(int index, size_t count)
{
    return index >= 0 && (size_t)index < count;
}

static bool fits(size_t first, size_t length, size_t count)
{
    return first <= count && length <= count - first;
}

static bool is_rotation(const float q[4])
{
    return fabsf(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3] - 1) < 0.1F;
}

static bool check_frames(const sp_model *model, sp_error *err)
{
    if (model->frames.count < 1 || model->frames.count > SP_MAX_MODEL_FRAMES) {
        return sp_fail(err, SP_ERR_LIMIT, "it has %zu nodes; the limit is %d", model->frames.count,
                       SP_MAX_MODEL_FRAMES);
    }
    for (size_t i = 0; i < model->frames.count; i++) {
        const sp_frame *frame = &model->frames.items[i];
        if (i == 0 ? frame->parent != SP_NO_FRAME : !is_among(frame->parent, i)) {
            return sp_fail(err, SP_ERR_RANGE, "the node \"%s\" has no proper parent", frame->name);
        }
        if (!is_among(frame->clump, SP_MAX_MODEL_CLUMPS)) {
            return sp_fail(err, SP_ERR_LIMIT, "it has more clumps than the limit of %d", SP_MAX_MODEL_CLUMPS);
        }
        if (!are_sound(&frame->rest, 12) || !is_rotation((const float *)&frame->rest.rotation)) {
            return sp_fail(err, SP_ERR_RANGE, "the transform of the node \"%s\" is not a number, or is too large",
                           frame->name);
        }
    }
    return true;
}

static bool section_is_sound(const sp_model *model, const sp_geometry *geometry, const sp_section *section)
{
    static const uint32_t corners[] = {[SP_TRIANGLES] = 3, [SP_LINES] = 2, [SP_POINTS] = 1};
    bool ok = (section->material == SP_NO_MATERIAL || is_among(section->material, model->materials.count)) &&
              (size_t)section->topology < SP_COUNT(corners) && section->level_count >= 1 &&
              section->level_count <= SP_MAX_DETAIL_LEVELS;
    for (int i = 0; ok && i < section->level_count; i++) {
        const sp_detail_level *level = &section->levels[i];
        ok = fits(level->first_index, level->index_count, geometry->indices.count) &&
             level->index_count % corners[section->topology] == 0 && level->error >= 0 && isfinite(level->error);
    }
    return ok;
}

static bool weights_add_up(const sp_influences *influences)
{
    unsigned sum = influences->weights[0];
    for (int i = 1; i < SP_MAX_INFLUENCES; i++) {
        if (influences->weights[i] > influences->weights[i - 1]) {
            return false;
        }
        sum += influences->weights[i];
    }
    return sum == UINT16_MAX;
}

static bool check_vertices(const sp_geometry *geometry, sp_error *err)
{
    size_t count = geometry->vertices.count;
    SP_EACH (const sp_vertex, vertex, &geometry->vertices) {
        if (!are_sound(vertex, offsetof(sp_vertex, color) / sizeof(float))) {
            return sp_fail(err, SP_ERR_RANGE, "a vertex is not a number, or is too large");
        }
    }
    SP_EACH (const uint32_t, index, &geometry->indices) {
        if (*index >= count) {
            return sp_fail(err, SP_ERR_RANGE, "a face uses vertex %u of %zu", *index, count);
        }
    }
    if (geometry->night_colors.count != 0 && geometry->night_colors.count != count) {
        return sp_fail(err, SP_ERR_RANGE, "some vertices have night colours, and some have none");
    }
    if ((geometry->dual_uvs.count != 0 && geometry->dual_uvs.count != count) ||
        !are_sound(geometry->dual_uvs.items, 2 * geometry->dual_uvs.count)) {
        return sp_fail(err, SP_ERR_RANGE, "a vertex's second texture coordinates are missing, or are not numbers");
    }
    bool weighed = geometry->influences.count == 0 || geometry->influences.count == count;
    SP_EACH (const sp_influences, influences, &geometry->influences) {
        weighed = weighed && weights_add_up(influences);
    }
    if (!weighed) {
        return sp_fail(err, SP_ERR_RANGE, "a vertex's weights do not add up to 1");
    }
    if (geometry->morph_names.count > SP_MAX_MORPH_TARGETS ||
        geometry->morph_offsets.count != geometry->morph_names.count * count ||
        !are_sound(geometry->morph_offsets.items, 6 * geometry->morph_offsets.count)) {
        return sp_fail(err, SP_ERR_RANGE, "a morph target does not fit its mesh, or is not a number");
    }
    return true;
}

static bool check_geometries(const sp_model *model, sp_error *err)
{
    size_t vertices = 0;
    SP_EACH (const sp_geometry, geometry, &model->geometries) {
        vertices += geometry->vertices.count;
        if (!check_vertices(geometry, err)) {
            return false;
        }
        SP_EACH (const sp_section, section, &geometry->sections) {
            if (!section_is_sound(model, geometry, section)) {
                return sp_fail(err, SP_ERR_RANGE, "a mesh uses a material or faces that are not there");
            }
        }
    }
    return vertices <= SP_MAX_MODEL_VERTICES ||
           sp_fail(err, SP_ERR_LIMIT, "it has %zu vertices; the limit is %d", vertices, SP_MAX_MODEL_VERTICES);
}

static bool effects_are_sound(const sp_model *model, const sp_material_effects *effects)
{
    size_t textures = model->textures.count;
    return are_sound(&effects->bumpiness, 1) && (effects->bumpiness == 0 || is_among(effects->bump_map, textures)) &&
           (unsigned)effects->source <= SP_FACTOR_SATURATED_SOURCE_ALPHA &&
           (unsigned)effects->destination <= SP_FACTOR_SATURATED_SOURCE_ALPHA &&
           (effects->source == SP_FACTOR_NONE || is_among(effects->dual_map, textures)) &&
           effects->motions[SP_BASE_LAYER] <= model->uv_motions.count &&
           effects->motions[SP_DUAL_LAYER] <= model->uv_motions.count;
}

bool sp_uv_motion_check(const sp_uv_motion *motion, sp_error *err)
{
    const sp_uv_key *keys = motion->keys.items;
    bool ok = motion->keys.count > 0 && are_sound(&motion->seconds, 1) &&
              are_sound(keys, motion->keys.count * sizeof *keys / sizeof(float));
    for (size_t i = 1; ok && i < motion->keys.count; i++) {
        ok = keys[i - 1].seconds <= keys[i].seconds;
    }
    return ok || sp_fail(err, SP_ERR_RANGE, "a UV animation has keys that are out of order or not numbers");
}

static bool check_uv_motions(const sp_model *model, sp_error *err)
{
    SP_EACH (const sp_uv_motion, motion, &model->uv_motions) {
        if (!sp_uv_motion_check(motion, err)) {
            return false;
        }
    }
    return true;
}

static bool check_surfaces(const sp_model *model, sp_error *err)
{
    SP_EACH (const sp_material, material, &model->materials) {
        float scalars[] = {material->roughness,
                           material->metallic,
                           material->specular,
                           material->alpha_cutoff,
                           material->vertex_lighting.ambient,
                           material->vertex_lighting.diffuse,
                           material->vertex_lighting.specular,
                           material->vertex_lighting.reflection};
        bool ok = are_sound(material->color, 4) && are_sound(material->emissive, 3) &&
                  are_sound(scalars, SP_COUNT(scalars)) && (unsigned)material->alpha_mode <= SP_ALPHA_BLENDED &&
                  effects_are_sound(model, &material->effects);
        for (int i = 0; i < SP_MAP_KIND_COUNT; i++) {
            ok = ok && (material->maps[i] == SP_NO_TEXTURE || is_among(material->maps[i], model->textures.count));
        }
        if (!ok) {
            return sp_fail(err, SP_ERR_RANGE, "the material \"%s\" has a bad number or texture", material->name);
        }
    }
    SP_EACH (const sp_texture, texture, &model->textures) {
        if ((unsigned)texture->wrap_u > SP_WRAP_MIRROR || (unsigned)texture->wrap_v > SP_WRAP_MIRROR) {
            return sp_fail(err, SP_ERR_RANGE, "the texture \"%s\" has a bad sampler", texture->path);
        }
    }
    return true;
}

static bool check_skins(const sp_model *model, sp_error *err)
{
    SP_EACH (const sp_skin, skin, &model->skins) {
        SP_EACH (const sp_bone, bone, &skin->bones) {
            if (bone->frame == 0 || !is_among(bone->frame, model->frames.count) ||
                !are_sound(&bone->inverse_bind, 12)) {
                return sp_fail(err, SP_ERR_RANGE, "a bone has no node, or its bind pose is not a number");
            }
        }
    }
    return true;
}

static bool check_lights(const sp_model *model, sp_error *err)
{
    bool ok = model->lights.count <= SP_MAX_MODEL_LIGHTS;
    SP_EACH (const sp_model_light, light, &model->lights) {
        const float scalars[] = {light->radius, light->cone, light->softness};
        ok = ok && is_among(light->frame, model->frames.count) && are_sound(light->position, 3) &&
             are_sound(light->color, 3) && are_sound(scalars, SP_COUNT(scalars)) &&
             (light->kind == SP_MODEL_LAMP ? light->radius > 0 : light->kind <= SP_MODEL_DIRECTIONAL);
    }
    return ok || sp_fail(err, SP_ERR_RANGE, "a light has no node, or a number that is none");
}

bool sp_model_camera_is_sound(const sp_model_camera *camera)
{
    const float numbers[] = {camera->half_size[0], camera->half_size[1], camera->near_clip, camera->far_clip};
    return are_sound(numbers, SP_COUNT(numbers)) && camera->half_size[0] > 0 && camera->half_size[1] > 0 &&
           camera->near_clip >= 0 && camera->far_clip > camera->near_clip;
}

static bool check_cameras(const sp_model *model, sp_error *err)
{
    SP_EACH (const sp_model_camera, camera, &model->cameras) {
        if (!is_among(camera->frame, model->frames.count) || !sp_model_camera_is_sound(camera)) {
            return sp_fail(err, SP_ERR_RANGE, "a camera has no node, or a lens that shows nothing");
        }
    }
    return true;
}

bool sp_collision_check(const sp_geometry *collision, sp_error *err)
{
    return check_vertices(collision, err) &&
           (collision->indices.count % 3 == 0 || sp_fail(err, SP_ERR_RANGE, "a face lacks a corner"));
}

static bool check_collision(const sp_model *model, sp_error *err)
{
    return sp_collision_check(&model->collision, err) || sp_error_prefix(err, "its collision model: ");
}

static bool skin_fits(const sp_skin *skin, const sp_geometry *geometry)
{
    bool ok = geometry->influences.count == geometry->vertices.count;
    SP_EACH (const sp_influences, influences, &geometry->influences) {
        for (int i = 0; i < SP_MAX_INFLUENCES; i++) {
            ok = ok && influences->bones[i] < skin->bones.count;
        }
    }
    return ok;
}

static bool check_parts(const sp_model *model, sp_error *err)
{
    size_t drawn = 0;
    SP_EACH (const sp_part, part, &model->parts) {
        if (!is_among(part->frame, model->frames.count) || !is_among(part->geometry, model->geometries.count)) {
            return sp_fail(err, SP_ERR_RANGE, "a node uses a mesh that is not there");
        }
        const char *name = model->frames.items[part->frame].name;
        const sp_geometry *geometry = &model->geometries.items[part->geometry];
        drawn += geometry->vertices.count;
        if (drawn > SP_MAX_MODEL_DRAWN_VERTICES) {
            return sp_fail(err, SP_ERR_LIMIT, "its instances have more vertices than the limit of %d",
                           SP_MAX_MODEL_DRAWN_VERTICES);
        }
        if (part->skin != SP_NO_SKIN &&
            !(is_among(part->skin, model->skins.count) && skin_fits(&model->skins.items[part->skin], geometry))) {
            return sp_fail(err, SP_ERR_RANGE, "the mesh of \"%s\" uses a bone that its skin lacks", name);
        }
        if (!fits(part->first_weight, geometry->morph_names.count, model->weights.count)) {
            return sp_fail(err, SP_ERR_RANGE, "the mesh of \"%s\" lacks morph weights", name);
        }
    }
    return are_sound(model->weights.items, model->weights.count) ||
           sp_fail(err, SP_ERR_RANGE, "a morph weight is not a number");
}

static bool channel_fits_target(const sp_model *model, const sp_channel *channel)
{
    if (channel->kind != SP_CHANNEL_WEIGHTS) {
        return (unsigned)channel->kind <= SP_CHANNEL_SCALE && channel->width == 4 && channel->target > 0 &&
               channel->target < model->frames.count;
    }
    return channel->target < model->parts.count && channel->width > 0 &&
           channel->width == model->geometries.items[model->parts.items[channel->target].geometry].morph_names.count;
}

static bool keys_are_sound(const sp_clip *clip, const sp_channel *channel)
{
    size_t values_per_key = channel->interpolation == SP_INTERPOLATE_CUBIC ? 3 : 1;
    size_t stride = values_per_key * channel->width;
    bool ok = (unsigned)channel->interpolation <= SP_INTERPOLATE_CUBIC && channel->key_count > 0 &&
              fits(channel->first_time, channel->key_count, clip->times.count) &&
              fits(channel->first_value, channel->key_count * stride, clip->values.count);
    for (size_t key = 0; ok && key < channel->key_count; key++) {
        const float *time = &clip->times.items[channel->first_time + key];
        const float *value = &clip->values.items[channel->first_value + key * stride + values_per_key / 2 * 4];
        ok = (key == 0 || time[0] >= time[-1]) && (channel->kind != SP_CHANNEL_ROTATION || is_rotation(value));
    }
    return ok;
}

static bool clip_is_sound(const sp_model *model, const sp_clip *clip)
{
    bool ok = clip->seconds >= 0 && clip->seconds <= largest_number && clip->frame_rate > 0 &&
              isfinite(clip->frame_rate) && are_sound(clip->times.items, clip->times.count) &&
              are_sound(clip->values.items, clip->values.count);
    SP_EACH (const sp_channel, channel, &clip->channels) {
        ok = ok && channel_fits_target(model, channel) && keys_are_sound(clip, channel);
    }
    SP_EACH (const sp_clip_event, event, &clip->events) {
        ok = ok && event->seconds >= 0 && event->seconds <= clip->seconds;
    }
    return ok;
}

bool sp_model_check(const sp_model *model, sp_error *err)
{
    if (!check_frames(model, err) || !check_geometries(model, err) || !check_surfaces(model, err) ||
        !check_skins(model, err) || !check_parts(model, err) || !check_lights(model, err) ||
        !check_cameras(model, err) || !check_uv_motions(model, err) || !check_collision(model, err)) {
        return false;
    }
    SP_EACH (const sp_clip, clip, &model->clips) {
        if (!clip_is_sound(model, clip)) {
            return sp_fail(err, SP_ERR_RANGE, "the clip \"%s\" has keys that are out of order or not numbers",
                           clip->name);
        }
    }
    return true;
}

bool sp_model_check_measures(const sp_model *model, sp_error *err)
{
    double reach = sp_vec3_length(model->bounds.min) + sp_vec3_length(model->bounds.max);
    return (are_sound(model->rest.items, 12 * model->rest.count) && reach <= 1e9) ||
           sp_fail(err, SP_ERR_LIMIT, "it reaches further from its origin than the limit of 1e9 m");
}
