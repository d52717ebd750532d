#include "anim/stride.h"

#include "anim/sampler.h"
#include "core/memory.h"

enum {
    SAMPLES = 64,
    MAX_FEET = 8,
};

/// As shares of the skeleton's height: how low a tip must be to be a foot, and how near its lowest to be planted.
static const double foot_height = 0.15;
static const double planted_height = 0.012;

typedef struct trail {
    int frame;
    sp_vec3 points[SAMPLES + 1];
} trail;

typedef struct trails {
    trail feet[MAX_FEET];
    int count;
    double height;
} trails;

static bool is_tip(const sp_model *model, int frame)
{
    for (size_t i = (size_t)frame + 1; i < model->frames.count; i++) {
        if (model->frames.items[i].parent == frame) {
            return false;
        }
    }
    return true;
}

/// A person's toes, or else its ankles; for any other creature, the lowest tips of its skeleton.
static void find_feet(const sp_model *model, const sp_humanoid *humanoid, trails *found)
{
    double floor = model->bounds.min.y;
    for (int side = 0; humanoid->is_whole && side <= SP_TO_RIGHT_SIDE; side += SP_TO_RIGHT_SIDE) {
        sp_role role = (sp_role)(SP_LEFT_TOES + side);
        while (humanoid->frames[role] == SP_NO_FRAME) {
            role--;
        }
        found->feet[found->count++].frame = humanoid->frames[role];
    }
    for (size_t i = 0; !humanoid->is_whole && model->skins.count > 0 && i < model->skins.items[0].bones.count; i++) {
        int frame = model->skins.items[0].bones.items[i].frame;
        bool is_low = sp_affine_origin(&model->rest.items[frame]).y < floor + foot_height * found->height;
        if (is_low && is_tip(model, frame) && found->count < MAX_FEET) {
            found->feet[found->count++].frame = frame;
        }
    }
}

static void follow_feet(const sp_model *model, const sp_clip *clip, double start, double seconds, trails *found)
{
    sp_sampler sampler = sp_sampler_of(model);
    for (int i = 0; i <= SAMPLES; i++) {
        sp_sampler_play(&sampler, clip, start + seconds * i / SAMPLES);
        for (int foot = 0; foot < found->count; foot++) {
            found->feet[foot].points[i] = sp_affine_origin(&sampler.placed[found->feet[foot].frame]);
        }
    }
    sp_sampler_deinit(&sampler);
}

/// Appends how far the foot slides back between each two samples in which it is planted.
static size_t add_planted_steps(const trail *foot, double tolerance, double *steps)
{
    double lowest = INFINITY;
    for (int i = 0; i <= SAMPLES; i++) {
        lowest = fmin(lowest, foot->points[i].y);
    }
    size_t count = 0;
    for (int i = 0; i < SAMPLES; i++) {
        double back = foot->points[i].z - foot->points[i + 1].z;
        if (fmax(foot->points[i].y, foot->points[i + 1].y) < lowest + tolerance && back > 0) {
            steps[count++] = back;
        }
    }
    return count;
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/// The median by distance, in which a foot that dawdles as it lands and lifts counts for little.
static double typical_step(double *steps, size_t count)
{
    qsort(steps, count, sizeof *steps, compare_numbers);
    double remaining = 0;
    for (size_t i = 0; i < count; i++) {
        remaining += steps[i] / 2;
    }
    size_t middle = 0;
    while (middle + 1 < count && remaining > steps[middle]) {
        remaining -= steps[middle++];
    }
    return steps[middle];
}

static double phase_of(const trail *foot)
{
    int furthest = 0;
    for (int i = 1; i < SAMPLES; i++) {
        furthest = foot->points[i].z > foot->points[furthest].z ? i : furthest;
    }
    return (double)furthest / SAMPLES;
}

sp_stride sp_stride_measure(const sp_model *model, const sp_humanoid *humanoid, const sp_clip *clip, double start,
                            double seconds)
{
    trails found = {.height = model->bounds.max.y - model->bounds.min.y};
    find_feet(model, humanoid, &found);
    follow_feet(model, clip, start, seconds, &found);
    double steps[MAX_FEET * SAMPLES];
    size_t count = 0;
    for (int foot = 0; foot < found.count; foot++) {
        count += add_planted_steps(&found.feet[foot], planted_height * found.height, steps + count);
    }
    if (count == 0) {
        return (sp_stride){0};
    }
    double length = typical_step(steps, count) * SAMPLES;
    return (sp_stride){length > 0.1 * found.height ? length : 0, phase_of(&found.feet[0])};
}

static void take_out_travel(sp_clip *clip, const sp_channel *channel, double start, double seconds)
{
    sp_lanes first;
    sp_lanes last;
    sp_clip_sample_channel(clip, channel, start, (float *)&first);
    sp_clip_sample_channel(clip, channel, start + seconds, (float *)&last);
    sp_lanes velocity = (last - first) / (float)seconds;
    sp_lanes *values = (sp_lanes *)(clip->values.items + channel->first_value);
    for (uint32_t key = 0; key < channel->key_count; key++) {
        sp_lanes travelled = velocity * clip->times.items[channel->first_time + key];
        if (channel->interpolation == SP_INTERPOLATE_CUBIC) {
            *values++ -= velocity;
            *values++ -= travelled;
            *values++ -= velocity;
        } else {
            *values++ -= travelled;
        }
    }
}

sp_clip sp_clip_in_place(const sp_clip *clip, double start, double seconds)
{
    sp_clip copy = {.seconds = clip->seconds, .frame_rate = clip->frame_rate};
    SP_EACH (const sp_channel, channel, &clip->channels) {
        sp_clip_add_channel(&copy, *channel, clip->times.items + channel->first_time,
                            clip->values.items + channel->first_value);
        if (channel->kind == SP_CHANNEL_TRANSLATION && seconds > 0) {
            take_out_travel(&copy, &copy.channels.items[copy.channels.count - 1], start, seconds);
        }
    }
    return copy;
}
