#include "physics/statics.h"

#include "ecs/query.h"
#include "physics/describe.h"
#include "physics/parts.h"

static void begin_piece(void *context, sp_entity entity, bool is_convex)
{
    sp_statics *statics = context;
    sp_array_push(&statics->pieces, (sp_static_piece){entity, statics->corners.count, 0, is_convex});
}

static void add_corner(void *context, sp_vec3 corner)
{
    sp_statics *statics = context;
    sp_array_push(&statics->corners, corner);
    statics->pieces.items[statics->pieces.count - 1].count++;
}

void sp_physics_gather_statics(const sp_world *world, const sp_bounds *within, sp_statics *statics)
{
    const sp_mirror *mirror = sp_resource_get(world, &sp_mirror_resource);
    if (mirror->bullet) {
        sp_bullet_each_static(mirror->bullet, within->min, within->max,
                              &(sp_bullet_triangle_sink){begin_piece, add_corner, statics});
    }
}

void sp_physics_sketch_statics(sp_world *world, const sp_bounds *within, sp_statics *statics)
{
    sp_bullet *bullet = sp_bullet_create();
    sp_body_record record = {0};
    for (sp_query q = SP_QUERY(world, &sp_node_component); sp_query_next(&q);) {
        if (!sp_has_collider(world, q.entity) || !sp_describe_solid(world, q.entity, false, &record) ||
            record.form.kind != SP_BODY_STATIC) {
            continue;
        }
        sp_parts_hold_meshes(&record.parts);
        sp_bullet_frame frame = sp_mirror_frame(&record);
        record.body = sp_bullet_body_create(bullet, &record.form, &frame, record.parts.items, record.parts.count);
        sp_bullet_each_static(bullet, within->min, within->max,
                              &(sp_bullet_triangle_sink){begin_piece, add_corner, statics});
        sp_bullet_body_destroy(bullet, record.body);
        sp_parts_release_meshes(&record.parts);
    }
    sp_array_deinit(&record.parts);
    sp_bullet_destroy(bullet);
}

void sp_statics_deinit(sp_statics *statics)
{
    sp_array_deinit(&statics->pieces);
    sp_array_deinit(&statics->corners);
}

void sp_mirror_note_static(sp_mirror *mirror, const sp_body_record *record)
{
    if (mirror->notes_statics && record->body && record->form.kind == SP_BODY_STATIC && record->form.solid &&
        !record->form.senses) {
        sp_bounds bounds;
        sp_bullet_body_bounds(record->body, &bounds.min, &bounds.max);
        sp_array_push(&mirror->static_changes, bounds);
    }
}

void sp_physics_take_static_changes(sp_world *world, sp_static_changes *changes)
{
    sp_mirror *mirror = sp_resource_modify(world, &sp_mirror_resource);
    mirror->notes_statics = true;
    SP_EACH (const sp_bounds, bounds, &mirror->static_changes) {
        sp_array_push(changes, *bounds);
    }
    mirror->static_changes.count = 0;
}
