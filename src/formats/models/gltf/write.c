#include "formats/models/gltf/gltf.h"
#include "formats/models/gltf/writer.h"
#include "reflect/json.h"

/// glTF wants a near clip above 0.
static const double least_near_clip = 1e-4;

/// Where the model's frames and parts are among the file's nodes.
typedef struct layout {
    size_t first_frame; ///< 1 where the first frame does nothing, and is left out.
    sp_value *nodes;    ///< The frames, and then a node for each part and camera that cannot have its frame's.
    size_t node_count;
    sp_value *part_nodes; ///< Nil for a part that draws nothing.
} layout;

static void add_child(sp_gltf_writer *w, sp_value *parent, size_t child)
{
    if (!sp_value_find(parent, "children")) {
        sp_gltf_set(w, parent, "children", SP_EMPTY_LIST);
    }
    sp_gltf_set(w, sp_value_find(parent, "children"), NULL, sp_gltf_index(child));
}

static bool needs_first_frame(const sp_model *model)
{
    const sp_trs *root = &model->frames.items[0].rest;
    bool needed = false;
    for (int i = 0; i < 3; i++) {
        needed = needed || root->translation[i] != 0 || root->rotation[i] != 0 || root->scale[i] != 1;
    }
    SP_EACH (const sp_part, part, &model->parts) {
        needed = needed || part->frame == 0;
    }
    SP_EACH (const sp_model_camera, camera, &model->cameras) {
        needed = needed || camera->frame == 0;
    }
    return needed;
}

static void set_extras(sp_gltf_writer *w, sp_value *node, const sp_frame *frame)
{
    sp_value extras = SP_EMPTY_TABLE;
    if (frame->is_numbered) {
        sp_gltf_set(w, &extras, SP_GLTF_BONE_NUMBER, sp_value_int(frame->number));
    }
    if (frame->parent != SP_NO_FRAME && frame->clump != w->model->frames.items[frame->parent].clump) {
        sp_gltf_set(w, &extras, SP_GLTF_CLUMP, sp_value_int(frame->clump));
    }
    if (extras.count > 0) {
        sp_gltf_set(w, node, "extras", extras);
    }
}

static void lay_out_frames(sp_gltf_writer *w, layout *l)
{
    sp_value roots = SP_EMPTY_LIST;
    for (size_t i = l->first_frame; i < w->model->frames.count; i++) {
        const sp_frame *frame = &w->model->frames.items[i];
        sp_value node = SP_EMPTY_TABLE;
        sp_gltf_set(w, &node, "name", sp_value_text(frame->name));
        sp_gltf_set(w, &node, "translation", sp_gltf_floats(w, &frame->rest.translation, 3));
        sp_gltf_set(w, &node, "rotation", sp_gltf_floats(w, &frame->rest.rotation, 4));
        sp_gltf_set(w, &node, "scale", sp_gltf_floats(w, &frame->rest.scale, 3));
        set_extras(w, &node, frame);
        if (frame->parent < (int)l->first_frame) {
            sp_gltf_set(w, &roots, NULL, sp_gltf_index(l->node_count));
        } else {
            add_child(w, &l->nodes[(size_t)frame->parent - l->first_frame], l->node_count);
        }
        l->nodes[l->node_count++] = node;
    }
    sp_value scene = SP_EMPTY_TABLE;
    if (roots.count > 0) {
        sp_gltf_set(w, &scene, "nodes", roots);
    }
    sp_value index = sp_gltf_add(w, "scenes", scene);
    sp_gltf_set(w, &w->root, "scene", index);
}

static void lay_out_parts(sp_gltf_writer *w, layout *l)
{
    const sp_model *model = w->model;
    sp_value *meshes = sp_arena_alloc(&w->arena, model->geometries.count * sizeof *meshes);
    for (size_t i = 0; i < model->geometries.count; i++) {
        meshes[i] = sp_gltf_write_mesh(w, &model->geometries.items[i]);
    }
    for (size_t i = 0; i < model->parts.count; i++) {
        const sp_part *part = &model->parts.items[i];
        if (meshes[part->geometry].kind == SP_VALUE_NIL) {
            continue;
        }
        size_t place = (size_t)part->frame - l->first_frame;
        if (sp_value_find(&l->nodes[place], "mesh")) {
            add_child(w, &l->nodes[place], l->node_count);
            place = l->node_count++;
            l->nodes[place] = SP_EMPTY_TABLE;
        }
        l->part_nodes[i] = sp_gltf_index(place);
        sp_gltf_set(w, &l->nodes[place], "mesh", meshes[part->geometry]);
        if (part->skin != SP_NO_SKIN) {
            sp_gltf_set(w, &l->nodes[place], "skin", sp_value_int(part->skin));
        }
        size_t targets = model->geometries.items[part->geometry].morph_names.count;
        if (targets > 0) {
            sp_gltf_set(w, &l->nodes[place], "weights",
                        sp_gltf_floats(w, &model->weights.items[part->first_weight], targets));
        }
    }
}

static sp_value write_camera(sp_gltf_writer *w, const sp_model_camera *from)
{
    sp_value lens = SP_EMPTY_TABLE;
    if (from->is_parallel) {
        sp_gltf_set(w, &lens, "xmag", sp_value_number(from->half_size[0]));
        sp_gltf_set(w, &lens, "ymag", sp_value_number(from->half_size[1]));
    } else {
        sp_gltf_set(w, &lens, "yfov", sp_value_number(2 * atanf(from->half_size[1])));
        sp_gltf_set(w, &lens, "aspectRatio", sp_value_number((double)from->half_size[0] / from->half_size[1]));
    }
    sp_gltf_set(w, &lens, "znear", sp_value_number(fmax(from->near_clip, least_near_clip)));
    sp_gltf_set(w, &lens, "zfar", sp_value_number(from->far_clip));
    const char *type = from->is_parallel ? "orthographic" : "perspective";
    sp_value camera = SP_EMPTY_TABLE;
    sp_gltf_set(w, &camera, "type", sp_value_text(type));
    sp_gltf_set(w, &camera, type, lens);
    return sp_gltf_add(w, "cameras", camera);
}

static void lay_out_cameras(sp_gltf_writer *w, layout *l)
{
    SP_EACH (const sp_model_camera, camera, &w->model->cameras) {
        sp_value *node = &l->nodes[(size_t)camera->frame - l->first_frame];
        if (camera->is_turned || sp_value_find(node, "camera")) {
            add_child(w, node, l->node_count);
            node = &l->nodes[l->node_count++];
            *node = SP_EMPTY_TABLE;
        }
        if (camera->is_turned) {
            sp_gltf_set(w, node, "rotation", sp_gltf_floats(w, (float[]){0, 1, 0, 0}, 4));
            sp_value extras = SP_EMPTY_TABLE;
            sp_gltf_set(w, &extras, SP_GLTF_TURNS_CAMERA, sp_value_bool(true));
            sp_gltf_set(w, node, "extras", extras);
        }
        sp_gltf_set(w, node, "camera", write_camera(w, camera));
    }
}

static void write_skin(sp_gltf_writer *w, const layout *l, const sp_skin *from)
{
    sp_value joints = SP_EMPTY_LIST;
    float(*binds)[16] = sp_arena_alloc(&w->arena, from->bones.count * sizeof *binds);
    for (size_t i = 0; i < from->bones.count; i++) {
        const sp_bone *bone = &from->bones.items[i];
        sp_gltf_set(w, &joints, NULL, sp_gltf_index((size_t)bone->frame - l->first_frame));
        for (int cell = 0; cell < 12; cell++) {
            binds[i][cell % 4 * 4 + cell / 4] = bone->inverse_bind.rows[cell / 4][cell % 4];
        }
        binds[i][15] = 1;
    }
    sp_value skin = SP_EMPTY_TABLE;
    sp_gltf_set(w, &skin, "joints", joints);
    if (joints.count > 0) {
        sp_gltf_column column = {binds, sizeof *binds, joints.count, SP_GLTF_FLOAT, 16};
        sp_gltf_set(w, &skin, "inverseBindMatrices", sp_gltf_add_accessor(w, column));
    }
    sp_gltf_add(w, "skins", skin);
}

/// A clip in glTF ends with its last key, so one that does not move there has its only key written at its end.
static sp_value write_keys(sp_gltf_writer *w, const sp_clip *clip, const sp_channel *channel)
{
    static const char *const interpolations[] = {SP_GLTF_INTERPOLATIONS};
    float end = (float)clip->seconds;
    const float *times = channel->key_count == 1 ? &end : &clip->times.items[channel->first_time];
    sp_gltf_column input = {times, sizeof(float), channel->key_count, SP_GLTF_FLOAT, 1, .has_range = true};
    size_t stored = channel->kind == SP_CHANNEL_WEIGHTS ? 1 : 4;
    bool is_vector = channel->kind == SP_CHANNEL_TRANSLATION || channel->kind == SP_CHANNEL_SCALE;
    sp_gltf_column output = {&clip->values.items[channel->first_value], stored * sizeof(float),
                             sp_channel_value_count(channel) / stored, SP_GLTF_FLOAT, is_vector ? 3 : stored};
    sp_value sampler = SP_EMPTY_TABLE;
    sp_gltf_set(w, &sampler, "input", sp_gltf_add_accessor(w, input));
    sp_gltf_set(w, &sampler, "output", sp_gltf_add_accessor(w, output));
    sp_gltf_set(w, &sampler, "interpolation", sp_value_text(interpolations[channel->interpolation]));
    return sampler;
}

static sp_value write_extras(sp_gltf_writer *w, const sp_clip *clip)
{
    sp_value events = SP_EMPTY_LIST;
    SP_EACH (const sp_clip_event, from, &clip->events) {
        sp_value event = SP_EMPTY_TABLE;
        sp_gltf_set(w, &event, "name", sp_value_text(from->name));
        sp_gltf_set(w, &event, "time", sp_value_number(from->seconds));
        sp_gltf_set(w, &events, NULL, event);
    }
    sp_value extras = SP_EMPTY_TABLE;
    sp_gltf_set(w, &extras, "frameRate", sp_value_number(clip->frame_rate));
    if (events.count > 0) {
        sp_gltf_set(w, &extras, "events", events);
    }
    return extras;
}

static void write_clip(sp_gltf_writer *w, const layout *l, const sp_clip *clip)
{
    static const char *const paths[] = {SP_GLTF_CHANNEL_PATHS};
    sp_value channels = SP_EMPTY_LIST;
    sp_value samplers = SP_EMPTY_LIST;
    SP_EACH (const sp_channel, from, &clip->channels) {
        sp_value node = from->kind == SP_CHANNEL_WEIGHTS ? l->part_nodes[from->target]
                                                         : sp_gltf_index(from->target - l->first_frame);
        if (node.kind == SP_VALUE_NIL) {
            continue;
        }
        sp_value target = SP_EMPTY_TABLE;
        sp_gltf_set(w, &target, "node", node);
        sp_gltf_set(w, &target, "path", sp_value_text(paths[from->kind]));
        sp_value channel = SP_EMPTY_TABLE;
        sp_gltf_set(w, &channel, "sampler", sp_gltf_index(samplers.count));
        sp_gltf_set(w, &channel, "target", target);
        sp_gltf_set(w, &channels, NULL, channel);
        sp_gltf_set(w, &samplers, NULL, write_keys(w, clip, from));
    }
    sp_value animation = SP_EMPTY_TABLE;
    sp_gltf_set(w, &animation, "name", sp_value_text(clip->name));
    sp_gltf_set(w, &animation, "channels", channels);
    sp_gltf_set(w, &animation, "samplers", samplers);
    sp_gltf_set(w, &animation, "extras", write_extras(w, clip));
    if (channels.count > 0) {
        sp_gltf_add(w, "animations", animation);
    }
}

static void write_document(sp_gltf_writer *w)
{
    const sp_model *model = w->model;
    sp_value asset = SP_EMPTY_TABLE;
    sp_gltf_set(w, &asset, "version", sp_value_text("2.0"));
    sp_gltf_set(w, &asset, "generator", sp_value_text("Sprawl"));
    sp_gltf_set(w, &w->root, "asset", asset);
    layout l = {
        .first_frame = needs_first_frame(model) ? 0 : 1,
        .nodes = sp_arena_alloc(&w->arena,
                                (model->frames.count + model->parts.count + model->cameras.count) * sizeof(sp_value)),
        .part_nodes = sp_arena_alloc(&w->arena, model->parts.count * sizeof(sp_value)),
    };
    lay_out_frames(w, &l);
    lay_out_parts(w, &l);
    lay_out_cameras(w, &l);
    for (size_t i = 0; i < l.node_count; i++) {
        sp_gltf_add(w, "nodes", l.nodes[i]);
    }
    sp_gltf_write_materials(w);
    SP_EACH (const sp_skin, skin, &model->skins) {
        write_skin(w, &l, skin);
    }
    SP_EACH (const sp_clip, clip, &model->clips) {
        write_clip(w, &l, clip);
    }
}

static const char *data_uri(sp_gltf_writer *w)
{
    static const char start[] = "data:application/octet-stream;base64,";
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    size_t size = w->buffer.length;
    char *uri = sp_arena_alloc(&w->arena, sizeof start + (size + 2) / 3 * 4);
    char *out = (char *)memcpy(uri, start, sizeof start) + strlen(start);
    for (size_t i = 0; i < size; i += 3) {
        uint32_t group = 0;
        for (size_t j = i; j < i + 3; j++) {
            group = group << 8 | (j < size ? (uint8_t)w->buffer.chars[j] : 0U);
        }
        for (size_t j = 0; j < 4; j++) {
            *out++ = digits[i + j <= size ? group >> (18 - 6 * j) & 63 : 64];
        }
    }
    return uri;
}

static void append_chunk(sp_text *file, const char type[4], const sp_text *contents)
{
    if (contents->length > 0) {
        sp_text_append_bytes(file, &(uint32_t){(uint32_t)contents->length}, 4);
        sp_text_append_bytes(file, type, 4);
        sp_text_append_bytes(file, contents->chars, contents->length);
    }
}

static void append_binary(const sp_gltf_writer *w, sp_text *file)
{
    sp_text json = {0};
    sp_json_append_line(&json, &w->root);
    sp_text_append_bytes(&json, "   ", -json.length % 4);
    size_t size = 12 + 8 + json.length + (w->buffer.length > 0 ? 8 + w->buffer.length : 0);
    sp_text_append(file, "glTF");
    sp_text_append_bytes(file, (uint32_t[]){2, (uint32_t)size}, 8);
    append_chunk(file, "JSON", &json);
    append_chunk(file, "BIN", &w->buffer);
    sp_text_deinit(&json);
}

void sp_gltf_write(const sp_model *model, bool is_binary, sp_text *file)
{
    sp_gltf_writer w = {.model = model, .root = SP_EMPTY_TABLE};
    write_document(&w);
    if (w.buffer.length > 0) {
        sp_value buffer = SP_EMPTY_TABLE;
        sp_gltf_set(&w, &buffer, "byteLength", sp_gltf_index(w.buffer.length));
        if (!is_binary) {
            sp_gltf_set(&w, &buffer, "uri", sp_value_text(data_uri(&w)));
        }
        sp_gltf_add(&w, "buffers", buffer);
    }
    if (is_binary) {
        append_binary(&w, file);
    } else {
        sp_json_append_file(file, &w.root);
    }
    sp_text_deinit(&w.buffer);
    sp_arena_deinit(&w.arena);
}
