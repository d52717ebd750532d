// An IFP's animations, as clips on bare tracks.
#include "core/memory.h"
#include "formats/models/assemble.h"
#include "formats/renderware/ifp.h"
#include "formats/renderware/models/import.h"
#include "model/check.h"

enum {
    FRAMES_A_SECOND = 30,
    MOST_BONES = 4096,
};

static int frame_for(sp_model *model, const sp_ifp_track *track)
{
    int added = sp_rw_add_frame(model, track->name, 0, SP_TRS_IDENTITY);
    sp_frame *wanted = &model->frames.items[added];
    wanted->is_numbered = track->bone_id >= 0;
    wanted->number = track->bone_id;
    for (int i = 1; i < added; i++) {
        if (model->frames.items[i].number == wanted->number && strcmp(model->frames.items[i].name, wanted->name) == 0) {
            free(wanted->name);
            model->frames.count--;
            return i;
        }
    }
    return added;
}

static sp_lanes value_of(const sp_ifp_key *key, sp_channel_kind kind)
{
    if (kind == SP_CHANNEL_ROTATION) {
        return (sp_lanes){key->rotation[0], key->rotation[1], key->rotation[2], key->rotation[3]};
    }
    return sp_lanes_of_vec3(sp_vec3_of_rw(kind == SP_CHANNEL_SCALE ? key->scale : key->position));
}

static void add_channel(sp_clip *clip, const sp_ifp_track *track, int frame, sp_channel_kind kind)
{
    float *times = sp_alloc(track->key_count, sizeof *times);
    sp_lanes *values = sp_alloc(track->key_count, sizeof *values);
    for (size_t i = 0; i < track->key_count; i++) {
        times[i] = fmaxf(track->keys[i].seconds, i > 0 ? times[i - 1] : 0);
        values[i] = value_of(&track->keys[i], kind);
    }
    sp_channel channel = {kind, .target = (uint32_t)frame, .width = 4, .key_count = (uint32_t)track->key_count};
    sp_clip_add_keys(clip, channel, times, (float *)values);
    free(values);
    free(times);
}

static void add_clip(sp_model *model, const sp_ifp_animation *animation)
{
    sp_clip clip = {.frame_rate = FRAMES_A_SECOND};
    for (const sp_ifp_track *track = animation->tracks; track < animation->tracks + animation->track_count; track++) {
        if (track->key_count == 0 || model->frames.count > MOST_BONES) {
            continue;
        }
        int frame = frame_for(model, track);
        add_channel(&clip, track, frame, SP_CHANNEL_ROTATION);
        if (track->has_position) {
            add_channel(&clip, track, frame, SP_CHANNEL_TRANSLATION);
        }
        if (track->has_scale) {
            add_channel(&clip, track, frame, SP_CHANNEL_SCALE);
        }
    }
    sp_model_add_clip(model, clip, animation->name);
}

bool sp_ifp_import_bytes(const void *bytes, size_t size, sp_model *model, sp_error *err)
{
    sp_arena arena = {0};
    sp_ifp ifp;
    bool ok = sp_ifp_read(bytes, size, &arena, &ifp, err);
    sp_rw_add_frame(model, "", SP_NO_FRAME, SP_RW_TURN);
    model->is_bare_tracks = true;
    for (size_t i = 0; ok && i < ifp.count; i++) {
        add_clip(model, &ifp.animations[i]);
    }
    sp_arena_deinit(&arena);
    return ok && (model->frames.count <= MOST_BONES ||
                  sp_fail(err, SP_ERR_LIMIT, "it moves more bones than the limit of %d", MOST_BONES - 1));
}

bool sp_ifp_import(sp_model_source *source, sp_model *model, sp_error *err)
{
    return sp_ifp_import_bytes(source->bytes, source->size, model, err);
}
