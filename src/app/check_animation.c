#include "app/check_animation.h"

#include "anim/attachment.h"
#include "anim/holder.h"
#include "anim/rig.h"
#include "core/text.h"
#include "game/character/figure.h"
#include "game/stand_in/stand_in.h"
#include "reflect/place.h"
#include "scene/world_assets.h"

typedef struct checker {
    sp_world *world;
    const char *name;
    sp_problems *problems;
    sp_entity entity;
    size_t row;
} checker;

static void report(const checker *c, const char *component, const char *field, const char *cause)
{
    sp_place entity = {
        .parent = &(sp_place){.key = "entities"}, .index = c->row, .label = sp_node_tag(c->world, c->entity)};
    sp_text place = {0};
    sp_place_append(&place, &(sp_place){.parent = &(sp_place){.parent = &entity, .key = component}, .key = field});
    sp_problems_error(c->problems, "%s: %s: %s", c->name, place.chars, cause);
    sp_text_deinit(&place);
}

/// NULL if there is no model, or if it is missing, which is reported as such.
static const sp_mesh *mesh_to_check(const checker *c, sp_entity owner)
{
    const sp_mesh *mesh = sp_get(c->world, sp_model_holder(c->world, owner), &sp_mesh_component);
    bool loads = mesh && !sp_is_empty(mesh->file_path) &&
                 sp_assets_check(sp_world_assets(c->world), SP_ASSET_MODEL, mesh->file_path, NULL);
    return loads ? mesh : NULL;
}

static void check_clip(const checker *c, const char *component, const char *field, const char *clip)
{
    const sp_mesh *mesh = sp_is_empty(clip) ? NULL : mesh_to_check(c, c->entity);
    sp_cue cue;
    sp_error err;
    if (mesh && !sp_rig_find_cue(c->world, sp_rig_of(c->world, mesh->file_path), mesh, clip, &cue, &err)) {
        report(c, component, field, err.message);
    }
}

static void check_mesh(const checker *c, const sp_mesh *mesh)
{
    SP_EACH (const sp_created_clip, created, &mesh->created_clips) {
        check_clip(c, "Mesh", "CreatedClips", created->name);
    }
    check_clip(c, "Mesh", "Clip", mesh->playback.clip);
    if (mesh->playback.is_playing && sp_is_empty(mesh->playback.clip)) {
        char *by_index = sp_format("#%d", mesh->playback.index);
        check_clip(c, "Mesh", "CurrentAnimationIndex", by_index);
        free(by_index);
    }
}

static void check_attachment(const checker *c, const sp_bone_attachment *attachment)
{
    sp_entity parent = sp_node_of(c->world, c->entity)->parent;
    sp_entity holder = sp_model_holder(c->world, parent);
    sp_pose pose;
    sp_error err;
    bool can_tell = sp_entity_is_null(holder) || mesh_to_check(c, parent);
    if (can_tell && !sp_bone_world_pose(c->world, holder, sp_or_empty(attachment->bone), &pose, &err)) {
        report(c, "BoneAttachment", "Bone", err.message);
    }
}

static void check_entity(const checker *c)
{
    const sp_mesh *mesh = sp_get(c->world, c->entity, &sp_mesh_component);
    const sp_figure *figure = sp_get(c->world, c->entity, &sp_figure_component);
    const sp_bone_attachment *attachment = sp_get(c->world, c->entity, &sp_bone_attachment_component);
    if (mesh) {
        check_mesh(c, mesh);
    }
    for (sp_figure_move move = 0; figure && move < SP_MOVE_COUNT; move++) {
        check_clip(c, sp_figure_component.type.name, sp_figure_component.type.fields[move].name, figure->clips[move]);
    }
    if (attachment) {
        check_attachment(c, attachment);
    }
}

void sp_check_animation(sp_world *world, const char *name, sp_problems *problems)
{
    sp_stand_in_update(world, NULL);
    sp_entities entities = {0};
    sp_node_list(world, &entities);
    for (size_t row = 0; row < entities.count; row++) {
        check_entity(&(checker){world, name, problems, entities.items[row], row});
    }
    sp_array_deinit(&entities);
}
