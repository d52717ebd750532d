// What a cutscene shows at a time, with no change to the world.
#include "game/cutscene/cutscene.h"

#include "core/text.h"
#include "scene/node.h"
#include "scene/transform.h"

double sp_cutscene_length(const sp_cutscene *cutscene)
{
    if (cutscene->duration > 0) {
        return cutscene->duration;
    }
    double length = 0;
    SP_EACH (const sp_cutscene_track, track, &cutscene->tracks) {
        SP_EACH (const sp_cutscene_key, key, &track->keys) {
            length = fmax(length, key->seconds + (track->type == SP_TRACK_SUBTITLE ? key->duration : 0));
        }
    }
    return length;
}

sp_entity sp_cutscene_target(const sp_world *world, const sp_cutscene_track *track)
{
    return sp_is_empty(track->target) ? SP_NO_ENTITY : sp_node_find_tag(world, track->target);
}

static double ease(sp_easing easing, double t)
{
    switch (easing) {
    case SP_EASING_IN:
        return t * t;
    case SP_EASING_OUT:
        return t * (2 - t);
    case SP_EASING_IN_OUT:
        return sp_ease_between(t, 0, 1);
    case SP_EASING_STEP:
        return 0;
    default:
        return t;
    }
}

sp_key_span sp_cutscene_span(const sp_cutscene_track *track, double seconds)
{
    const sp_cutscene_key *from = NULL;
    const sp_cutscene_key *to = NULL;
    SP_EACH (const sp_cutscene_key, key, &track->keys) {
        if (key->seconds <= seconds) {
            from = !from || key->seconds >= from->seconds ? key : from;
        } else {
            to = !to || key->seconds < to->seconds ? key : to;
        }
    }
    if (!from || !to) {
        return (sp_key_span){from ? from : to, from ? from : to, 0};
    }
    return (sp_key_span){from, to, ease(from->easing, (seconds - from->seconds) / (to->seconds - from->seconds))};
}

const sp_cutscene_track *sp_cutscene_camera(const sp_cutscene *cutscene, double seconds)
{
    const sp_cutscene_track *chosen = NULL;
    double best = -INFINITY;
    SP_EACH (const sp_cutscene_track, track, &cutscene->tracks) {
        if (track->type != SP_TRACK_CAMERA || (track->keys.count == 0 && sp_is_empty(track->target))) {
            continue;
        }
        const sp_cutscene_key *key = sp_cutscene_span(track, seconds).from;
        double since = key ? key->seconds : 0;
        double rank = since <= seconds ? since : -since; // Until one has begun, the soonest stands in.
        if (rank >= best) {
            chosen = track;
            best = rank;
        }
    }
    return chosen;
}

static sp_quat aim(const sp_world *world, const sp_cutscene_key *key, const sp_pose *base, sp_vec3 eye)
{
    sp_entity subject = sp_is_empty(key->look_at) ? SP_NO_ENTITY : sp_node_find_tag(world, key->look_at);
    if (!sp_entity_is_null(subject)) {
        sp_vec3 point = sp_vec3_add_scaled(sp_transform_world_position(world, subject), SP_UP, key->look_height);
        return sp_quat_look(sp_vec3_normalize(sp_vec3_sub(point, eye)));
    }
    return sp_quat_mul(base->rotation, sp_quat_from_euler(sp_vec3_scale(key->rotation_deg, sp_radians(1))));
}

static double fov_of(const sp_cutscene_key *key, double usual)
{
    return key->fov_deg > 0 ? fmax(key->fov_deg, 1) : usual;
}

bool sp_cutscene_view(const sp_world *world, const sp_cutscene *cutscene, double seconds, sp_view *view)
{
    const sp_cutscene_track *track = sp_cutscene_camera(cutscene, seconds);
    sp_entity mount = track ? sp_cutscene_target(world, track) : SP_NO_ENTITY;
    if (!track || (sp_entity_is_null(mount) && !sp_is_empty(track->target))) {
        return false;
    }
    sp_pose base = sp_transform_world_pose(world, mount);
    base.scale = (sp_vec3){1, 1, 1};
    *view = (sp_view){base.position, base.rotation, sp_view_lens_of(world, mount)};
    sp_key_span span = sp_cutscene_span(track, seconds);
    if (span.from) {
        sp_vec3 eye = sp_pose_apply(&base, sp_vec3_lerp(span.from->value, span.to->value, span.share));
        double usual = view->lens.fov_deg;
        view->position = eye;
        view->rotation = sp_quat_slerp(aim(world, span.from, &base, eye), aim(world, span.to, &base, eye), span.share);
        view->lens.fov_deg = sp_lerp(fov_of(span.from, usual), fov_of(span.to, usual), span.share);
    }
    return true;
}

const char *sp_cutscene_subtitle(const sp_cutscene *cutscene, double seconds)
{
    const sp_cutscene_key *latest = NULL;
    SP_EACH (const sp_cutscene_track, track, &cutscene->tracks) {
        const sp_cutscene_key *key = track->type == SP_TRACK_SUBTITLE ? sp_cutscene_span(track, seconds).from : NULL;
        bool shows = key && key->seconds <= seconds && seconds < key->seconds + key->duration;
        if (shows && (!latest || key->seconds >= latest->seconds)) {
            latest = key;
        }
    }
    return latest ? sp_or_empty(latest->text) : "";
}
