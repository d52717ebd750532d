#include "anim/rig.h"

#include "anim/clip_names.h"
#include "anim/retarget.h"
#include "core/map.h"
#include "core/text.h"
#include "model/tracks.h"
#include "scene/world_assets.h"

typedef struct sp_rig_entry {
    const sp_clip *source;
    sp_fitted_clip *motion;
} rig_entry;

typedef struct rig_shelf {
    SP_ARRAY(sp_rig *) rigs; ///< By asset id.
    uint32_t revision, bindings;
} rig_shelf;

static void destroy_motion(sp_fitted_clip *motion)
{
    SP_EACH (sp_gait *, gait, &motion->gaits) {
        sp_clip_deinit(&(*gait)->in_place);
        free(*gait);
    }
    sp_array_deinit(&motion->gaits);
    sp_clip_deinit(&motion->fitted);
    free(motion);
}

static void destroy_rig(sp_rig *rig)
{
    SP_EACH (rig_entry, entry, &rig->entries) {
        destroy_motion(entry->motion);
    }
    sp_array_deinit(&rig->entries);
    sp_array_deinit(&rig->upper_body);
    free(rig->rest);
    free(rig->path);
    free(rig);
}

static void empty_shelf(void *resource)
{
    rig_shelf *shelf = resource;
    SP_EACH (sp_rig *, rig, &shelf->rigs) {
        if (*rig) {
            destroy_rig(*rig);
        }
    }
    sp_array_deinit(&shelf->rigs);
}

static const sp_resource shelf_resource = {.type = {.size = sizeof(rig_shelf)}, .deinit = empty_shelf};

bool sp_rigs_refresh(sp_world *world)
{
    rig_shelf *shelf = sp_resource_modify(world, &shelf_resource);
    bool changed = sp_world_assets_changed(world, &shelf->revision);
    if (changed) {
        empty_shelf(shelf);
    }
    return changed;
}

uint32_t sp_rigs_next_binding(sp_world *world)
{
    return ++((rig_shelf *)sp_resource_modify(world, &shelf_resource))->bindings;
}

static int find_waist(const sp_model *model, const sp_humanoid *humanoid)
{
    if (!humanoid->is_whole) {
        return 0;
    }
    int waist = humanoid->frames[SP_CHEST];
    while (model->frames.items[waist].parent != humanoid->frames[SP_HIPS] &&
           !sp_model_frame_is_under(model, humanoid->frames[SP_LEFT_THIGH], model->frames.items[waist].parent)) {
        waist = model->frames.items[waist].parent;
    }
    return waist;
}

static sp_rig *create_rig(const sp_model *model, const char *path)
{
    sp_rig *rig = sp_new(sp_rig);
    *rig = (sp_rig){model, sp_strdup(path), sp_humanoid_of(model), sp_alloc(model->frames.count, sizeof(sp_trs))};
    rig->waist = find_waist(model, &rig->humanoid);
    for (int frame = 0; frame < (int)model->frames.count; frame++) {
        rig->rest[frame] = model->frames.items[frame].rest;
        if (sp_model_frame_is_under(model, frame, rig->waist)) {
            sp_array_push(&rig->upper_body, frame);
        }
    }
    return rig;
}

sp_rig *sp_rig_of(sp_world *world, const char *path)
{
    sp_assets *assets = sp_world_assets(world);
    sp_asset_id id = sp_assets_request_model(assets, path);
    if (id == SP_NO_ASSET) {
        return NULL;
    }
    rig_shelf *shelf = sp_resource_modify(world, &shelf_resource);
    if (id >= shelf->rigs.count) {
        sp_array_resize(&shelf->rigs, (size_t)id + 1);
    }
    if (!shelf->rigs.items[id]) {
        shelf->rigs.items[id] = create_rig(sp_assets_model(assets, id), path);
    }
    return shelf->rigs.items[id];
}

static sp_fitted_clip *fit_motion(const sp_rig *rig, sp_found_clip found, sp_error *err)
{
    sp_fitted_clip motion = {.source = found.clip};
    if (found.model != rig->model && found.model->is_bare_tracks) {
        motion.fitted = sp_tracks_bind(found.model, found.clip, rig->model);
        if (motion.fitted.channels.count == 0) {
            sp_error_set(err, SP_ERR_UNSUPPORTED, "the clip \"%s\" moves no bone that %s has", found.clip->name,
                         rig->path);
            return NULL;
        }
    } else if (found.model != rig->model && sp_is_same_rig(found.model, found.clip, rig->model)) {
        motion.fitted = sp_clip_rebind(found.model, found.clip, rig->model);
    } else if (found.model != rig->model && rig->humanoid.is_whole && sp_humanoid_of(found.model).is_whole) {
        motion.fitted = sp_clip_retarget(found.model, found.clip, rig->model);
    } else if (found.model != rig->model) {
        sp_error_set(err, SP_ERR_UNSUPPORTED,
                     "the clip \"%s\" does not fit %s: their bones have other names or axes, and they are not both "
                     "people with recognisable arms, legs and head",
                     found.clip->name, rig->path);
        return NULL;
    }
    sp_fitted_clip *kept = sp_new(sp_fitted_clip);
    *kept = motion;
    kept->keys = found.model == rig->model ? found.clip : &kept->fitted;
    SP_EACH (const sp_channel, channel, &kept->keys->channels) {
        kept->morphs = kept->morphs || channel->kind == SP_CHANNEL_WEIGHTS;
    }
    return kept;
}

static sp_fitted_clip *motion_of(sp_rig *rig, sp_found_clip found, sp_error *err)
{
    SP_EACH (const rig_entry, entry, &rig->entries) {
        if (entry->source == found.clip) {
            return entry->motion;
        }
    }
    sp_fitted_clip *motion = fit_motion(rig, found, err);
    if (motion) {
        sp_array_push(&rig->entries, (rig_entry){found.clip, motion});
    }
    return motion;
}

static bool find_whole_clip(sp_world *world, sp_rig *rig, const char *name, sp_cue *cue, sp_error *err)
{
    sp_found_clip found;
    *cue = (sp_cue){.speed = 1, .may_loop = true, .created = -1};
    if (sp_find_clip(world, rig, name, &found, err)) {
        cue->motion = motion_of(rig, found, err);
        cue->seconds = found.clip->seconds;
    }
    return cue->motion != NULL;
}

static bool find_created_clip(sp_world *world, sp_rig *rig, const sp_created_clip *created, sp_cue *cue, sp_error *err)
{
    char *by_index = sp_format("#%d", created->source_index);
    bool found = find_whole_clip(world, rig, sp_is_empty(created->source) ? by_index : created->source, cue, err);
    free(by_index);
    if (!found) {
        return sp_error_prefix(err, "the created clip \"%s\": ", created->name);
    }
    sp_cue_set_range(cue, created->start_frame, created->end_frame);
    cue->speed = created->speed;
    cue->may_loop = created->loop;
    return true;
}

bool sp_rig_find_cue(sp_world *world, sp_rig *rig, const sp_mesh *mesh, const char *name, sp_cue *cue, sp_error *err)
{
    for (size_t i = 0; *name && i < mesh->created_clips.count; i++) {
        if (sp_same_name(sp_or_empty(mesh->created_clips.items[i].name), name)) {
            bool found = find_created_clip(world, rig, &mesh->created_clips.items[i], cue, err);
            cue->created = (int)i;
            return found;
        }
    }
    return find_whole_clip(world, rig, name, cue, err);
}

void sp_cue_set_range(sp_cue *cue, double start_frame, double end_frame)
{
    const sp_clip *clip = cue->motion->source;
    double end = end_frame > 0 ? fmin(end_frame / clip->frame_rate, clip->seconds) : clip->seconds;
    cue->start = fmin(start_frame / clip->frame_rate, end);
    cue->seconds = end - cue->start;
}

const sp_gait *sp_rig_gait(const sp_rig *rig, const sp_cue *cue)
{
    SP_EACH (sp_gait *, known, &cue->motion->gaits) {
        if ((*known)->start == cue->start && (*known)->seconds == cue->seconds) {
            return *known;
        }
    }
    sp_gait *gait = sp_new(sp_gait);
    *gait = (sp_gait){cue->start, cue->seconds, sp_clip_in_place(cue->motion->keys, cue->start, cue->seconds)};
    gait->stride = sp_stride_measure(rig->model, &rig->humanoid, &gait->in_place, cue->start, cue->seconds);
    sp_array_push(&cue->motion->gaits, gait);
    return gait;
}

static sp_socket find_grip(const sp_world *world, sp_rig *rig)
{
    if (rig->grip.scale.x == 0) {
        const sp_model *kit = sp_world_model(world, SP_KIT_MOVES);
        rig->grip = sp_retarget_frame(kit, sp_model_find_frame(kit, "Grip"), SP_RIGHT_HAND, rig->model);
    }
    return (sp_socket){rig->humanoid.frames[SP_RIGHT_HAND], rig->grip};
}

sp_socket sp_rig_find_socket(const sp_world *world, sp_rig *rig, const char *name)
{
    sp_socket socket = {sp_model_find_frame(rig->model, name), SP_POSE_IDENTITY};
    if (socket.frame != SP_NO_FRAME) {
        return socket;
    }
    if (sp_same_name(name, "Grip") && rig->humanoid.is_whole && rig->humanoid.frames[SP_RIGHT_HAND] != SP_NO_FRAME) {
        return find_grip(world, rig);
    }
    sp_role role = sp_role_named(name);
    socket.frame = role == SP_ROLE_COUNT ? SP_NO_FRAME : rig->humanoid.frames[role];
    return socket;
}
