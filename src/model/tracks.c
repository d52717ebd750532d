#include "model/tracks.h"

static int find_counterpart(const sp_frame *bone, const sp_model *target)
{
    for (size_t i = 1; bone->is_numbered && i < target->frames.count; i++) {
        if (target->frames.items[i].is_numbered && target->frames.items[i].number == bone->number) {
            return (int)i;
        }
    }
    return sp_model_find_frame(target, bone->name);
}

sp_clip sp_tracks_bind(const sp_model *tracks, const sp_clip *clip, const sp_model *target)
{
    sp_clip bound = {.seconds = clip->seconds, .frame_rate = clip->frame_rate};
    SP_EACH (const sp_channel, own, &clip->channels) {
        bool moves_frame = own->kind != SP_CHANNEL_WEIGHTS;
        int frame = moves_frame ? find_counterpart(&tracks->frames.items[own->target], target) : SP_NO_FRAME;
        if (frame > 0) {
            sp_channel channel = *own;
            channel.target = (uint32_t)frame;
            sp_clip_add_channel(&bound, channel, clip->times.items + own->first_time,
                                clip->values.items + own->first_value);
        }
    }
    return bound;
}
