// Setting things down on what lies below them.
#include "edit/commands/commands.h"

#include "edit/picking.h"
#include "scene/transform.h"

typedef struct dropping {
    sp_ids entities;
} dropping;

static const sp_field drop_fields[] = {SP_TARGETS_FIELD(dropping, entities)};

/// Rays start from its top, so that something that is sunk in the ground comes up. With nothing below, it is y = 0.
static double height_of_ground(const sp_world *world, sp_entity entity, const sp_bounds *bounds)
{
    sp_vec3 centre = sp_bounds_centre(bounds);
    sp_pick_ray ray = {{centre.x, bounds->max.y, centre.z}, {0, -1, 0}};
    double distance = 0;
    return sp_pick_past(world, &ray, entity, &distance) ? ray.origin.y - distance : 0;
}

static bool drop(sp_edit *edit, const void *arguments)
{
    sp_ids targets;
    bool ok = sp_edit_targets(edit, &((const dropping *)arguments)->entities, true, &targets);
    for (size_t i = 0; ok && i < targets.count; i++) {
        edit->document->is_settled = false; // Each may land on one that has just fallen.
        sp_document_settle(edit->document);
        sp_entity entity = sp_node_find(edit->world, targets.items[i]);
        sp_pose pose = sp_transform_world_pose(edit->world, entity);
        sp_bounds bounds = sp_tree_bounds(edit->world, entity);
        bounds = sp_bounds_is_empty(&bounds) ? (sp_bounds){pose.position, pose.position} : bounds;
        double fall = bounds.min.y - height_of_ground(edit->world, entity, &bounds);
        pose.position.y = round(1e5 * (pose.position.y - fall)) / 1e5; // Models are measured in floats.
        ok = sp_edit_place(edit, entity, &pose);
    }
    edit->document->is_settled = false;
    return ok;
}

static const sp_edit_command drop_command = {
    SP_TYPE(dropping, "entity.drop", drop_fields,
            .doc = "Rests entities on what is drawn below their middles, or else on y = 0."),
    drop, "Drop to Ground"};

const sp_edit_command *const sp_dropping_commands[] = {&drop_command, NULL};
