// Keeping the bodies in step with the components.
#include "physics/describe.h"

#include "physics/model_colliders.h"
#include "physics/parts.h"
#include "scene/mesh.h"
#include "scene/placement.h"
#include "scene/transform.h"

#include <assert.h>
#include <string.h>

static void free_record(sp_mirror *mirror, sp_body_record *record)
{
    if (record) {
        sp_bullet_body_destroy(mirror->bullet, record->body);
        sp_parts_release_meshes(&record->parts);
        sp_array_deinit(&record->parts);
        sp_array_deinit(&record->crossings);
        free(record);
    }
}

static void deinit_mirror(void *resource)
{
    sp_mirror *mirror = resource;
    SP_EACH (sp_mirror_slot, slot, &mirror->slots) {
        free_record(mirror, slot->solid);
        free_record(mirror, slot->trigger);
    }
    sp_array_deinit(&mirror->slots);
    sp_array_deinit(&mirror->dirty);
    sp_array_deinit(&mirror->stirred);
    sp_array_deinit(&mirror->gliders);
    sp_array_deinit(&mirror->scratch);
    sp_array_deinit(&mirror->carried);
    sp_array_deinit(&mirror->static_changes);
    sp_bullet_destroy(mirror->bullet);
}

static const sp_mirror empty_mirror = {.glide_seconds = SP_TICK_SECONDS};

const sp_resource sp_mirror_resource = {
    .type = {.size = sizeof(sp_mirror), .defaults = &empty_mirror},
    .deinit = deinit_mirror,
};

sp_bullet_frame sp_mirror_frame(const sp_body_record *record)
{
    sp_quat turn = record->form.kind == SP_BODY_WALKER ? SP_QUAT_IDENTITY : record->pose.rotation;
    sp_vec3 centre = sp_vec3_add(record->pose.position, sp_quat_rotate(turn, record->offset));
    return sp_frame_make(sp_vec3_limit(centre, 2 * SP_WORLD_LIMIT), turn);
}

static bool is_watched(const sp_mirror *mirror, uint32_t index)
{
    return index < mirror->slots.count && mirror->slots.items[index].watched;
}

/// Borrowed until another is made.
static sp_mirror_slot *make_slot(sp_mirror *mirror, uint32_t index)
{
    if (index >= mirror->slots.count) {
        sp_array_resize(&mirror->slots, (size_t)index + 1);
    }
    assert(mirror->slots.items);
    return &mirror->slots.items[index];
}

/// `entity` must be whatever owns its index now.
static void mark_dirty(sp_mirror *mirror, sp_entity entity)
{
    sp_mirror_slot *slot = make_slot(mirror, entity.index);
    if (!slot->dirty) {
        slot->dirty = true;
        sp_array_push(&mirror->dirty, entity);
    }
}

static void mark_if_alive(const sp_world *world, sp_mirror *mirror, sp_entity entity)
{
    if (sp_world_is_alive(world, entity)) {
        mark_dirty(mirror, entity);
    }
}

static void stir(sp_mirror *mirror, const sp_body_record *record)
{
    sp_mirror_slot *slot = &mirror->slots.items[record->form.entity.index];
    if (mirror->trigger_count > 0 && !slot->stirred) {
        slot->stirred = true;
        sp_array_push(&mirror->stirred, record->form.entity);
    }
}

static void place_body(sp_mirror *mirror, sp_body_record *record, const sp_bullet_frame *frame, bool moves)
{
    if (moves) {
        sp_mirror_note_static(mirror, record);
    }
    sp_bullet_body_place(mirror->bullet, record->body, frame);
    if (moves) {
        sp_mirror_note_static(mirror, record);
    }
}

static void move_body(const sp_world *world, sp_mirror *mirror, sp_body_record *record, const sp_pose *pose)
{
    bool jumps = sp_carry_plan(world, mirror, record, pose);
    bool moves = !sp_pose_equal(&record->pose, pose);
    record->pose = *pose;
    sp_bullet_frame frame = sp_mirror_frame(record);
    if (record->form.kind == SP_BODY_KINEMATIC && !jumps) {
        sp_bullet_body_glide(mirror->bullet, record->body, &frame, mirror->glide_seconds);
        if (!record->glides) {
            record->glides = true;
            sp_array_push(&mirror->gliders, record->form.entity);
        }
    } else {
        place_body(mirror, record, &frame, moves);
        sp_bullet_body_wake(mirror->bullet, record->body);
    }
    stir(mirror, record);
}

static void drop_record(sp_world *world, sp_mirror *mirror, sp_body_record **record)
{
    if (*record) {
        sp_triggers_forget(world, mirror, *record);
        sp_mirror_note_static(mirror, *record);
        mirror->trigger_count -= (*record)->form.senses;
        free_record(mirror, *record);
        *record = NULL;
    }
}

/// The record keeps its crossings, so that a body that changes inside a trigger does not leave and enter again.
static void rebuild_body(sp_mirror *mirror, sp_body_record *record, const sp_body_record *wanted)
{
    if (!mirror->bullet) {
        mirror->bullet = sp_bullet_create();
    }
    if (record->body) {
        sp_mirror_note_static(mirror, record);
        sp_bullet_body_destroy(mirror->bullet, record->body);
    }
    bool keeps_wheels = record->form.kind == SP_BODY_DYNAMIC && wanted->form.kind == SP_BODY_DYNAMIC;
    double legs = keeps_wheels ? record->form.legs : wanted->form.legs;
    record->form = wanted->form;
    record->form.legs = legs;
    record->id = wanted->id;
    record->offset = wanted->offset;
    record->pose = wanted->pose;
    record->moved_step = mirror->steps; // It may have been on its way already, as in a dump.
    record->sets_off = false;
    sp_parts_hold_meshes(&wanted->parts);
    sp_parts_release_meshes(&record->parts);
    sp_array_resize(&record->parts, wanted->parts.count);
    for (size_t i = 0; i < wanted->parts.count; i++) {
        record->parts.items[i] = wanted->parts.items[i];
    }
    sp_bullet_frame frame = sp_mirror_frame(record);
    record->body =
        sp_bullet_body_create(mirror->bullet, &record->form, &frame, record->parts.items, record->parts.count);
    mirror->gained_bodies = true;
    sp_mirror_note_static(mirror, record);
    stir(mirror, record);
}

/// `wanted` is NULL if there should be no record.
static void update_record(sp_world *world, sp_mirror *mirror, sp_body_record **record, const sp_body_record *wanted)
{
    if (!wanted) {
        drop_record(world, mirror, record);
    } else if (!*record) {
        *record = sp_new(sp_body_record);
        mirror->trigger_count += wanted->form.senses;
        rebuild_body(mirror, *record, wanted);
    } else if (!sp_same_description(*record, wanted)) {
        rebuild_body(mirror, *record, wanted);
    } else if (!sp_pose_equal(&(*record)->pose, &wanted->pose) || wanted->form.kind == SP_BODY_STATIC) {
        // That also wakes what rests on a surface whose grip has changed.
        move_body(world, mirror, *record, &wanted->pose);
    }
}

static void count_rider(sp_mirror *mirror, sp_mirror_slot *slot)
{
    mirror->riding_trigger_count -= slot->trigger_rides;
    slot->trigger_rides = slot->trigger && (slot->solid || !sp_entity_equal(slot->trigger->form.carrier, slot->entity));
    mirror->riding_trigger_count += slot->trigger_rides;
}

static void update_records(sp_world *world, sp_mirror *mirror, sp_mirror_slot *slot)
{
    sp_body_record wanted = {.parts = mirror->scratch};
    bool is_solid = sp_entity_is_null(slot->owner) && sp_describe_solid(world, slot->entity, slot->is_anchor, &wanted);
    update_record(world, mirror, &slot->solid, is_solid ? &wanted : NULL);
    bool is_trigger = sp_describe_trigger(world, slot->entity, &wanted);
    update_record(world, mirror, &slot->trigger, is_trigger ? &wanted : NULL);
    mirror->scratch = wanted.parts;
    count_rider(mirror, slot);
    if (slot->solid) {
        sp_tune_body(world, slot->solid);
        sp_bullet_body_wake(mirror->bullet, slot->solid->body);
    }
}

/// Every entity between a part and its body shapes that body too.
static void link_to_owner(const sp_world *world, sp_mirror *mirror, sp_entity part, sp_entity owner)
{
    for (sp_entity e = sp_node_of(world, part)->parent; !sp_entity_equal(e, owner); e = sp_node_of(world, e)->parent) {
        sp_mirror_slot *slot = make_slot(mirror, e.index);
        if (!slot->dirty && !slot->watched) {
            *slot = (sp_mirror_slot){.entity = e, .owner = owner, .watched = true};
        }
    }
    mark_dirty(mirror, owner);
}

static void mark_descendants(const sp_world *world, sp_mirror *mirror, sp_entity root)
{
    for (sp_entity e = root; !sp_entity_is_null(e = sp_node_next(world, root, e));) {
        if (is_watched(mirror, e.index)) {
            mark_dirty(mirror, e);
        }
    }
}

static unsigned kind_in(const sp_mirror_slot *slot)
{
    return slot->solid ? slot->solid->form.kind : SP_BODY_STATIC;
}

static void sync_entity(sp_world *world, sp_mirror *mirror, sp_entity entity)
{
    sp_mirror_slot *slot = make_slot(mirror, entity.index);
    sp_entity old_owner = slot->owner;
    if (!sp_entity_equal(slot->entity, entity)) {
        drop_record(world, mirror, &slot->solid);
        drop_record(world, mirror, &slot->trigger);
        count_rider(mirror, slot);
        *slot = (sp_mirror_slot){.entity = entity};
    }
    bool has_collider = sp_has_collider(world, entity);
    sp_entity owner = sp_owner_of(world, entity);
    unsigned old_kind = kind_in(slot);
    slot->dirty = false;
    const sp_walker *walker = sp_get(world, entity, &sp_walker_component);
    slot->watched = has_collider || slot->is_anchor || sp_has(world, entity, &sp_rigid_body_component) ||
                    (walker && walker->enabled);
    slot->owner = slot->watched ? owner : SP_NO_ENTITY;
    update_records(world, mirror, slot);

    if (kind_in(slot) != old_kind || !sp_entity_is_null(old_owner) || !sp_entity_is_null(owner)) {
        mark_descendants(world, mirror, entity);
    }
    mark_if_alive(world, mirror, old_owner);
    if (has_collider && !sp_entity_is_null(owner)) {
        link_to_owner(world, mirror, entity, owner);
    }
}

static void sync_dirty(sp_world *world, sp_mirror *mirror)
{
    for (size_t i = 0; i < mirror->dirty.count; i++) {
        sync_entity(world, mirror, mirror->dirty.items[i]);
    }
    mirror->dirty.count = 0;
}

void sp_mirror_add_anchor(sp_world *world, sp_mirror *mirror, sp_entity entity)
{
    if (!sp_mirror_slot_of(mirror, entity)) {
        sync_entity(world, mirror, entity);
    }
    sp_mirror_slot *slot = make_slot(mirror, entity.index);
    if (!slot->is_anchor) {
        slot->is_anchor = true;
        mark_dirty(mirror, entity);
    }
    sync_dirty(world, mirror);
}

/// A component that can give an entity a body.
static void follow_makers(const sp_world *world, sp_mirror *mirror, const sp_component *component,
                          sp_change_cursor *cursor)
{
    for (sp_entity entity; sp_changes_next(world, component, cursor, &entity);) {
        if (is_watched(mirror, entity.index) || sp_has(world, entity, component)) {
            mark_dirty(mirror, entity);
        }
    }
}

/// A component that matters only beside `needed`.
static void follow_details(const sp_world *world, sp_mirror *mirror, const sp_component *component,
                           sp_change_cursor *cursor, const sp_component *needed)
{
    for (sp_entity entity; sp_changes_next(world, component, cursor, &entity);) {
        if (is_watched(mirror, entity.index) && sp_has(world, entity, needed)) {
            mark_dirty(mirror, entity);
        }
    }
}

static bool has_new_carrier(const sp_world *world, const sp_body_record *record)
{
    return record && !sp_entity_equal(record->form.carrier, sp_carrier_of(world, record->form.entity));
}

/// A part that moves within its body reshapes it. A new parent need not change an entity's placement.
static void follow_transforms(const sp_world *world, sp_mirror *mirror)
{
    for (sp_entity entity; sp_changes_next(world, &sp_transform_component, &mirror->transforms, &entity);) {
        const sp_mirror_slot *slot = is_watched(mirror, entity.index) ? &mirror->slots.items[entity.index] : NULL;
        if (slot && (!sp_entity_is_null(slot->owner) || has_new_carrier(world, slot->solid) ||
                     has_new_carrier(world, slot->trigger))) {
            mark_dirty(mirror, entity);
        }
    }
}

/// False if moving it is not enough.
static bool follow_pose(const sp_world *world, sp_mirror *mirror, sp_body_record *record, const sp_pose *pose)
{
    if (!record || sp_pose_equal(&record->pose, pose)) {
        return true;
    }
    if (!sp_vec3_equal(record->pose.scale, pose->scale) || !sp_vec3_is_finite(pose->position) ||
        has_new_carrier(world, record)) {
        return false;
    }
    move_body(world, mirror, record, pose);
    return true;
}

static void follow_placements(const sp_world *world, sp_mirror *mirror)
{
    for (sp_entity entity; sp_changes_next(world, &sp_placement_component, &mirror->placements, &entity);) {
        if (!is_watched(mirror, entity.index)) {
            continue;
        }
        const sp_mirror_slot *slot = sp_mirror_slot_of(mirror, entity);
        const sp_placement *placement = sp_get(world, entity, &sp_placement_component);
        bool is_placed = slot && placement && (slot->solid || slot->trigger || !sp_entity_is_null(slot->owner));
        if (!is_placed || !follow_pose(world, mirror, slot->solid, &placement->pose) ||
            !follow_pose(world, mirror, slot->trigger, &placement->pose)) {
            mark_dirty(mirror, entity);
        }
    }
}

static void follow_gravity(const sp_world *world, sp_mirror *mirror)
{
    double gravity_y = sp_physics_settings_of(world)->gravity_y;
    if (gravity_y == mirror->gravity_y) {
        return;
    }
    mirror->gravity_y = gravity_y;
    SP_EACH (sp_mirror_slot, slot, &mirror->slots) {
        if (slot->solid) {
            sp_bullet_body_wake(mirror->bullet, slot->solid->body);
        }
    }
}

static void follow_changes(sp_world *world, sp_mirror *mirror, const sp_tick *tick)
{
    sp_placement_update(world, tick);
    if (sp_model_colliders_follow(world)) {
        memset(mirror->colliders, 0, sizeof mirror->colliders); // So that they yield everything.
    }
    follow_makers(world, mirror, &sp_rigid_body_component, &mirror->rigid_bodies);
    follow_makers(world, mirror, &sp_walker_component, &mirror->walkers);
    for (size_t i = 0; i < SP_COLLIDER_KIND_COUNT; i++) {
        follow_makers(world, mirror, sp_collider_components[i], &mirror->colliders[i]);
    }
    follow_details(world, mirror, &sp_dormant_component, &mirror->dormants, &sp_transform_component);
    follow_details(world, mirror, &sp_slight_component, &mirror->slights, &sp_transform_component);
    follow_details(world, mirror, &sp_surface_component, &mirror->surfaces, &sp_transform_component);
    follow_details(world, mirror, &sp_collision_layer_component, &mirror->layers, &sp_transform_component);
    follow_details(world, mirror, &sp_mesh_component, &mirror->meshes, &sp_mesh_collider_component);
    follow_transforms(world, mirror);
    follow_placements(world, mirror);
    sync_dirty(world, mirror);
}

void sp_physics_sync(sp_world *world, const sp_tick *tick)
{
    sp_mirror *mirror = sp_resource_modify(world, &sp_mirror_resource);
    mirror->glide_seconds = tick && tick->dt > 0 ? tick->dt : mirror->glide_seconds;
    mirror->syncs++;
    follow_changes(world, mirror, tick);
    while (mirror->carried.count > 0) {
        sp_carry_out(world, mirror);
        follow_changes(world, mirror, tick);
    }
    follow_gravity(world, mirror);
    sp_joints_sync(world, mirror);
}
