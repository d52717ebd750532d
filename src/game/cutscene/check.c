#include "game/cutscene/cutscene.h"

#include "anim/animator.h"
#include "anim/holder.h"
#include "core/text.h"
#include "ecs/worlds.h"
#include "scene/mesh.h"

typedef struct checker {
    sp_world *world;
    const char *scene;
    sp_problems *problems;
    const sp_cutscene *cutscene;
    size_t track;
} checker;

static void warn(const checker *c, const char *fault)
{
    sp_problems_warn(c->problems, "%s: cutscene \"%s\", Tracks[%zu]: %s", c->scene, sp_or_empty(c->cutscene->name),
                     c->track, fault);
}

/// The player and others may come from any world.
static void check_tag(const checker *c, const char *field, const char *tag)
{
    bool is_found = sp_is_empty(tag);
    SP_EACH_WORLD (world, c->world) {
        is_found = is_found || !sp_entity_is_null(sp_node_find_tag(world, tag));
    }
    if (!is_found) {
        char *fault = sp_format("%s is \"%s\", but no entity of the scene has that tag", field, tag);
        warn(c, fault);
        free(fault);
    }
}

static void check_clip(const checker *c, const sp_cutscene_track *track, const char *clip)
{
    sp_entity holder = sp_model_holder(c->world, sp_cutscene_target(c->world, track));
    const sp_mesh *mesh = sp_get(c->world, holder, &sp_mesh_component);
    sp_rig *rig = mesh && !sp_is_empty(clip) ? sp_rig_of(c->world, mesh->file_path) : NULL;
    sp_cue cue;
    sp_error err;
    if (rig && !sp_rig_find_cue(c->world, rig, mesh, clip, &cue, &err)) {
        warn(c, err.message);
    }
}

static void check_track(const checker *c, const sp_cutscene_track *track)
{
    if (track->type <= SP_TRACK_ANIMATION && sp_is_empty(track->target)) {
        warn(c, "it needs a Target");
    }
    check_tag(c, "Target", track->target);
    SP_EACH (const sp_cutscene_key, key, &track->keys) {
        if (track->type == SP_TRACK_CAMERA) {
            check_tag(c, "LookAt", key->look_at);
        } else if (track->type == SP_TRACK_ANIMATION) {
            check_clip(c, track, key->clip);
        }
    }
}

void sp_cutscenes_check(sp_world *world, const char *name, sp_problems *problems)
{
    const sp_cutscenes *cutscenes = sp_resource_get(world, &sp_cutscenes_resource);
    SP_EACH (const sp_cutscene, cutscene, &cutscenes->list) {
        if (sp_cutscene_find(world, cutscene->name, NULL) != cutscene) {
            sp_problems_warn(problems, "%s: cutscenes[%td] cannot be played: it needs a Name of its own", name,
                             cutscene - cutscenes->list.items);
        }
        checker c = {world, name, problems, cutscene};
        for (; c.track < cutscene->tracks.count; c.track++) {
            check_track(&c, &cutscene->tracks.items[c.track]);
        }
    }
}
