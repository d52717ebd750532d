// Which of a DFF's clumps show. Games keep a model's coarser levels, or a person's other builds, as further clumps.
#include "core/hash.h"
#include "core/map.h"
#include "core/memory.h"
#include "formats/renderware/models/import.h"
#include "model/check.h"

/// Boxes are in one place if their middles are nearer than this share of the larger one's diagonal.
static const double same_place_share = 0.1;

typedef struct clump {
    sp_bounds bounds;
    bool is_spare; ///< By the name of its root, or those of all its parts.
    bool is_shown;
} clump;

static int clump_of(const sp_model *model, int frame)
{
    return model->frames.items[frame].clump;
}

static void measure(sp_model *model, clump *clumps, int count)
{
    sp_model_measure(model);
    for (int i = 0; i < count; i++) {
        clumps[i].bounds = SP_BOUNDS_EMPTY;
    }
    SP_EACH (const sp_part, part, &model->parts) {
        clump *own = &clumps[clump_of(model, part->frame)];
        bool is_first = sp_bounds_is_empty(&own->bounds);
        own->is_spare = (is_first || own->is_spare) && sp_rw_names_spare(model->frames.items[part->frame].name);
        own->bounds = sp_bounds_join(own->bounds, sp_model_part_bounds(model, part));
    }
    SP_EACH (const sp_frame, frame, &model->frames) {
        clumps[frame->clump].is_spare |= frame->parent == 0 && sp_rw_names_spare(frame->name);
    }
}

static bool are_in_one_place(const sp_bounds *a, const sp_bounds *b)
{
    double size = fmax(sp_vec3_distance(a->min, a->max), sp_vec3_distance(b->min, b->max));
    return !sp_bounds_is_empty(a) && !sp_bounds_is_empty(b) &&
           sp_vec3_distance(sp_bounds_centre(a), sp_bounds_centre(b)) <= same_place_share * size;
}

/// A version of an earlier clump says so by its name, or has a frame named as one of that's and is in the same place.
static void hide_versions(sp_model *model, clump *clumps, int count)
{
    measure(model, clumps, count);
    for (int i = 0; i < count; i++) {
        clumps[i].is_shown = i == 0 || !clumps[i].is_spare;
    }
    sp_map owners = {0}; // By a frame's name, the first clump that has it.
    SP_EACH (const sp_frame, frame, &model->frames) {
        uint64_t key = sp_hash_text(frame->name) | 1;
        const uint64_t *owner = sp_map_find(&owners, key);
        if (!owner) {
            sp_map_put(&owners, key, (uint64_t)frame->clump);
        } else if (!sp_is_empty(frame->name) && (int)*owner != frame->clump &&
                   are_in_one_place(&clumps[*owner].bounds, &clumps[frame->clump].bounds)) {
            clumps[frame->clump].is_shown = false;
        }
    }
    sp_map_deinit(&owners);
}

/// The frame of a clump that shows which stands for this one, or else itself.
static uint32_t find_counterpart(const sp_model *model, const clump *clumps, uint32_t hidden)
{
    const sp_frame *own = &model->frames.items[hidden];
    for (uint32_t i = 1; i < model->frames.count; i++) {
        const sp_frame *other = &model->frames.items[i];
        bool is_same = own->is_numbered ? other->is_numbered && other->number == own->number
                                        : sp_same_name(other->name, own->name);
        if (is_same && clumps[other->clump].is_shown) {
            return i;
        }
    }
    return hidden;
}

/// Clips find their bones by name and number, so a hidden frame gives up both.
static void hand_over_frames(sp_model *model, const clump *clumps)
{
    SP_EACH (sp_clip, clip, &model->clips) {
        SP_EACH (sp_channel, channel, &clip->channels) {
            if (channel->kind != SP_CHANNEL_WEIGHTS && !clumps[clump_of(model, (int)channel->target)].is_shown) {
                channel->target = find_counterpart(model, clumps, channel->target);
            }
        }
    }
    SP_EACH (sp_frame, frame, &model->frames) {
        if (!clumps[frame->clump].is_shown) {
            frame->name[0] = '\0';
            frame->is_numbered = false;
        }
    }
}

/// In a DFF, each skin has one part, and they are in the same order.
static void drop_parts(sp_model *model, const clump *clumps)
{
    size_t parts = 0;
    size_t skins = 0;
    SP_EACH (sp_part, part, &model->parts) {
        bool is_shown = clumps[clump_of(model, part->frame)].is_shown;
        if (part->skin != SP_NO_SKIN && is_shown) {
            model->skins.items[skins] = model->skins.items[part->skin];
            part->skin = (int)skins++;
        } else if (part->skin != SP_NO_SKIN) {
            sp_array_deinit(&model->skins.items[part->skin].bones);
        }
        if (is_shown) {
            model->parts.items[parts++] = *part;
        }
    }
    model->parts.count = parts;
    model->skins.count = skins;
}

static void drop_lights_and_cameras(sp_model *model, const clump *clumps)
{
    for (size_t i = model->lights.count; i-- > 0;) {
        if (!clumps[clump_of(model, model->lights.items[i].frame)].is_shown) {
            sp_array_erase(&model->lights, i, 1);
        }
    }
    for (size_t i = model->cameras.count; i-- > 0;) {
        if (!clumps[clump_of(model, model->cameras.items[i].frame)].is_shown) {
            sp_array_erase(&model->cameras, i, 1);
        }
    }
}

bool sp_dff_choose_clumps(sp_model *model, const int *numbers, size_t count, sp_error *err)
{
    clump clumps[SP_MAX_MODEL_CLUMPS] = {0};
    int clump_count = sp_model_clump_count(model);
    for (size_t i = 0; i < count; i++) {
        if (numbers[i] < 1 || numbers[i] > clump_count) {
            return sp_fail(err, SP_ERR_RANGE, "its import settings ask for clump %d, and it has those from 1 to %d",
                           numbers[i], clump_count);
        }
        clumps[numbers[i] - 1].is_shown = true;
    }
    if (clump_count == 1) {
        return true;
    }
    if (count == 0) {
        hide_versions(model, clumps, clump_count);
    }
    hand_over_frames(model, clumps);
    drop_parts(model, clumps);
    drop_lights_and_cameras(model, clumps);
    return true;
}
