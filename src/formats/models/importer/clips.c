#include "core/memory.h"
#include "formats/models/importer/assimp.h"

typedef struct clipper {
    const sp_assimp_reader *reader;
    sp_clip clip;
    double first_tick, ticks_per_second;
    SP_ARRAY(float) times, values;
} clipper;

/// Makes room for one more key, which is never earlier than the last, and returns its value.
static float *add_key(clipper *c, double tick, size_t width)
{
    float earliest = c->times.count > 0 ? c->times.items[c->times.count - 1] : 0;
    float time = fmaxf((float)((tick - c->first_tick) / c->ticks_per_second), earliest);
    sp_array_push(&c->times, time);
    sp_array_resize(&c->values, c->times.count * width);
    return &c->values.items[c->values.count - width];
}

static void end_channel(clipper *c, sp_channel_kind kind, size_t target, size_t width)
{
    sp_channel channel = {kind, SP_INTERPOLATE_LINEAR, (uint32_t)target, (uint32_t)width, (uint32_t)c->times.count};
    if (channel.key_count > 0) {
        sp_clip_add_keys(&c->clip, channel, c->times.items, c->values.items);
    }
    c->times.count = 0;
    c->values.count = 0;
}

static void read_vectors(clipper *c, sp_channel_kind kind, size_t frame, const struct aiVectorKey *keys, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        struct aiVector3D v = keys[i].mValue;
        memcpy(add_key(c, keys[i].mTime, 4), (float[]){v.x, v.y, v.z, 0}, 4 * sizeof(float));
    }
    end_channel(c, kind, frame, 4);
}

static void read_motion(clipper *c, const struct aiNodeAnim *motion)
{
    int frame = sp_assimp_find_frame(c->reader, &motion->mNodeName);
    if (frame == SP_NO_FRAME) {
        return;
    }
    read_vectors(c, SP_CHANNEL_TRANSLATION, (size_t)frame, motion->mPositionKeys, motion->mNumPositionKeys);
    for (unsigned i = 0; i < motion->mNumRotationKeys; i++) {
        struct aiQuaternion q = motion->mRotationKeys[i].mValue;
        memcpy(add_key(c, motion->mRotationKeys[i].mTime, 4), (float[]){q.x, q.y, q.z, q.w}, 4 * sizeof(float));
    }
    end_channel(c, SP_CHANNEL_ROTATION, (size_t)frame, 4);
    read_vectors(c, SP_CHANNEL_SCALE, (size_t)frame, motion->mScalingKeys, motion->mNumScalingKeys);
}

/// The channel has its node's name, and may have "*" and a number after it.
static bool morphs_node(const struct aiMeshMorphAnim *morph, const struct aiNode *node)
{
    size_t length = strlen(node->mName.data);
    const char *name = morph->mName.data;
    return strncmp(name, node->mName.data, length) == 0 && (name[length] == '\0' || name[length] == '*');
}

static void read_weights(clipper *c, const struct aiMeshMorphAnim *morph, size_t part, size_t width)
{
    for (unsigned i = 0; i < morph->mNumKeys; i++) {
        const struct aiMeshMorphKey *key = &morph->mKeys[i];
        float *weights = add_key(c, key->mTime, width);
        if (i > 0) {
            memcpy(weights, weights - width, width * sizeof *weights); // A key names only the targets that it sets.
        }
        for (unsigned k = 0; k < key->mNumValuesAndWeights; k++) {
            if (key->mValues[k] < width) {
                weights[key->mValues[k]] = (float)key->mWeights[k];
            }
        }
    }
    end_channel(c, SP_CHANNEL_WEIGHTS, part, width);
}

static void read_morphs(clipper *c, const struct aiMeshMorphAnim *morph)
{
    const sp_model *model = c->reader->model;
    for (size_t i = 0; i < model->parts.count; i++) {
        size_t width = model->geometries.items[model->parts.items[i].geometry].morph_names.count;
        if (width > 0 && morphs_node(morph, c->reader->nodes.items[model->parts.items[i].frame])) {
            read_weights(c, morph, i, width);
        }
    }
}

/// A take may begin anywhere on its file's timeline.
static double first_tick_of(const struct aiAnimation *animation)
{
    double first = INFINITY;
    for (unsigned i = 0; i < animation->mNumChannels; i++) {
        const struct aiNodeAnim *motion = animation->mChannels[i];
        first = motion->mNumPositionKeys > 1 ? fmin(first, motion->mPositionKeys[0].mTime) : first;
        first = motion->mNumRotationKeys > 1 ? fmin(first, motion->mRotationKeys[0].mTime) : first;
        first = motion->mNumScalingKeys > 1 ? fmin(first, motion->mScalingKeys[0].mTime) : first;
    }
    for (unsigned i = 0; i < animation->mNumMorphMeshChannels; i++) {
        const struct aiMeshMorphAnim *morph = animation->mMorphMeshChannels[i];
        first = morph->mNumKeys > 1 ? fmin(first, morph->mKeys[0].mTime) : first;
    }
    return isfinite(first) ? first : 0;
}

void sp_assimp_read_clips(sp_assimp_reader *r)
{
    for (unsigned i = 0; i < r->scene->mNumAnimations; i++) {
        const struct aiAnimation *animation = r->scene->mAnimations[i];
        clipper c = {
            .reader = r,
            .first_tick = first_tick_of(animation),
            .ticks_per_second = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : 25,
        };
        // Only in FBX is a tick a frame.
        c.clip.frame_rate = r->is_fbx && c.ticks_per_second > 1 ? c.ticks_per_second : 0;
        for (unsigned k = 0; k < animation->mNumChannels; k++) {
            read_motion(&c, animation->mChannels[k]);
        }
        for (unsigned k = 0; k < animation->mNumMorphMeshChannels; k++) {
            read_morphs(&c, animation->mMorphMeshChannels[k]);
        }
        sp_model_add_clip(r->model, c.clip, animation->mName.data);
        sp_array_deinit(&c.times);
        sp_array_deinit(&c.values);
    }
}
