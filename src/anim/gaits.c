#include "anim/gaits.h"

#include "anim/clip_names.h"
#include "core/text.h"

/// Below this share of its own speed, the slowest gait takes shorter steps rather than slower ones.
static const double full_stride_share = 0.7;

/// Two gaits plant their feet at different times, so they are mixed over only this much of the speeds between them.
static const double blended_share = 0.3;

/// For a clip whose feet tell nothing: what each gait usually means for a person, in m/s.
static const double usual_speeds[SP_MAX_GAITS] = {1.5, 4, 7};

static char *guess_name(const sp_rig *rig, const char *keywords)
{
    const sp_clip *own = sp_guess_clip(rig->model, keywords);
    return own ? sp_strdup(own->name) : sp_format("%.*s", (int)strcspn(keywords, " "), keywords);
}

sp_move sp_move_find(sp_world *world, sp_entity entity, const char *name, const char *keywords)
{
    sp_rig *rig = sp_animator_of(world, entity)->rig;
    const sp_mesh *mesh = sp_get(world, entity, &sp_mesh_component);
    sp_move move = {0};
    sp_error err;
    if (!sp_is_empty(name) && sp_rig_find_cue(world, rig, mesh, name, &move.cue, &err)) {
        move.name = sp_strdup(name);
        return move;
    }
    if (!sp_is_empty(name)) {
        sp_animation_warn(world, entity, err.message);
    }
    move.name = guess_name(rig, keywords);
    sp_rig_find_cue(world, rig, mesh, move.name, &move.cue, NULL);
    return move;
}

static bool is_track_of(const sp_track *track, const sp_move *move, bool loops)
{
    return track->layer == SP_LAYER_GAIT && track->cue.motion == move->cue.motion && track->loop == loops &&
           track->cue.start == move->cue.start && track->cue.seconds == move->cue.seconds;
}

static sp_track *find_track(const sp_animator *animator, const sp_move *move, bool loops)
{
    for (size_t i = animator->tracks.count; i-- > 0;) {
        if (is_track_of(&animator->tracks.items[i], move, loops)) {
            return &animator->tracks.items[i];
        }
    }
    return NULL;
}

static sp_track *add_track(sp_animator *animator, const sp_move *move, bool loops, double fade_seconds)
{
    sp_track track = {.layer = SP_LAYER_GAIT, .speed = move->cue.speed, .loop = loops, .fade_seconds = fade_seconds};
    return sp_animator_add_track(animator, track, move->name, &move->cue);
}

static void raise_goal(sp_animator *animator, const sp_move *move, double share, double fade_seconds)
{
    if (share > 0 && move->cue.motion) {
        sp_track *track = find_track(animator, move, true);
        track = track ? track : add_track(animator, move, true, fade_seconds);
        track->goal = fmin(track->goal + share, 1);
    }
}

bool sp_gaits_show(const sp_animator *animator, const sp_move *move)
{
    const sp_track *leader = sp_animator_leader(animator, SP_LAYER_GAIT);
    return leader && is_track_of(leader, move, leader->loop);
}

void sp_gaits_hold(sp_animator *animator, const sp_move *move, bool loops, double fade_seconds)
{
    if (!move->cue.motion) {
        return;
    }
    const sp_track *leader = sp_animator_leader(animator, SP_LAYER_GAIT);
    if (leader && leader->goal == 1 && is_track_of(leader, move, loops)) {
        return;
    }
    sp_animator_release(animator, SP_LAYER_GAIT, fade_seconds);
    sp_track *track = loops ? find_track(animator, move, loops) : NULL;
    track = track ? track : add_track(animator, move, loops, fade_seconds);
    track->speed = move->cue.speed;
    track->goal = 1;
}

typedef struct pace {
    const sp_move *move;
    sp_stride stride;
    double speed; ///< At which its feet keep pace when it is played as it was made.
} pace;

/// Leaves out gaits that are missing, or that are no faster than the one before.
static int list_paces(const sp_rig *rig, const sp_move *gaits, pace *paces)
{
    int count = 0;
    for (int i = 0; i < SP_MAX_GAITS; i++) {
        const sp_cue *cue = &gaits[i].cue;
        if (!cue->motion || cue->seconds <= 0) {
            continue;
        }
        sp_stride stride = sp_rig_gait(rig, cue)->stride;
        double height = rig->model->bounds.max.y - rig->model->bounds.min.y;
        stride.length = stride.length > 0 ? stride.length : fmax(usual_speeds[i] * cue->seconds * height / 1.8, 1e-6);
        double speed = stride.length / cue->seconds;
        if (count == 0 || speed > 1.1 * paces[count - 1].speed) {
            paces[count++] = (pace){&gaits[i], stride, speed};
        }
    }
    return count;
}

/// Sets the goals, and returns how far one stride of the mixture goes.
static double choose_paces(sp_animator *animator, const sp_move *idle, const pace *paces, int count, double speed,
                           double fade_seconds)
{
    if (speed <= paces[0].speed) {
        double share = idle->cue.motion ? fmin(speed / (full_stride_share * paces[0].speed), 1) : 1;
        raise_goal(animator, idle, 1 - share, fade_seconds);
        raise_goal(animator, paces[0].move, share, fade_seconds);
        return fmax(share, 0.01) * paces[0].stride.length;
    }
    int faster = 0;
    while (faster < count - 1 && paces[faster].speed < speed) {
        faster++;
    }
    const pace *from = &paces[faster > 0 ? faster - 1 : 0];
    const pace *to = &paces[faster];
    double along = to == from ? 1 : (speed - from->speed) / (to->speed - from->speed);
    double share = sp_clamp((along - 0.2) / blended_share, 0, 1);
    raise_goal(animator, from->move, 1 - share, fade_seconds);
    raise_goal(animator, to->move, share, fade_seconds);
    return sp_lerp(from->stride.length, to->stride.length, share);
}

void sp_gaits_travel(sp_animator *animator, const sp_move *idle, const sp_move gaits[SP_MAX_GAITS], double speed,
                     double dt, double fade_seconds)
{
    pace paces[SP_MAX_GAITS];
    int count = list_paces(animator->rig, gaits, paces);
    if (count == 0) {
        sp_gaits_hold(animator, idle, true, fade_seconds);
        return;
    }
    sp_animator_release(animator, SP_LAYER_GAIT, fade_seconds);
    double strides_a_second = speed / choose_paces(animator, idle, paces, count, fabs(speed), fade_seconds);
    for (int i = 0; i < count; i++) {
        sp_track *track = find_track(animator, paces[i].move, true);
        if (track) {
            track->seconds = fmod(animator->phase + paces[i].stride.phase, 1) * track->cue.seconds;
            track->speed = sp_clamp(strides_a_second * track->cue.seconds, -1e6, 1e6);
        }
    }
    animator->phase = fmod(animator->phase + strides_a_second * dt, 1);
    animator->phase += animator->phase < 0 ? 1 : 0; // It goes backwards.
}
