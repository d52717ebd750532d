// The weapon in someone's hand: a transient child on a bone, offset for the clips that are playing.
#include "game/weapon/parts.h"

#include "anim/animator.h"
#include "anim/attachment.h"
#include "anim/holder.h"
#include "core/text.h"
#include "ecs/query.h"
#include "game/common/intent.h"
#include "game/common/seat.h"
#include "scene/mesh.h"
#include "scene/world_assets.h"

#include <string.h>

/// Unregistered; on whoever shows a weapon.
typedef struct shown {
    sp_entity child;
    bool is_lit; ///< Its fire slot shows the fire texture.
} shown;

static const sp_component shown_component = {.type = {.name = "ShownWeapon", .size = sizeof(shown)}};

/// A clip may be named without its file. A shot is the aim with a kick, so it shares that offset.
const sp_weapon_offset_entry *sp_weapon_offset_for(const sp_inventory *inventory, const char *clip)
{
    const char *hash = strrchr(clip, '#');
    const char *const names[] = {clip, hash ? hash + 1 : clip, sp_same_name(clip, "shoot") ? "aim" : clip, "*"};
    for (size_t i = 0; i < SP_COUNT(names); i++) {
        SP_EACH (const sp_weapon_offset_entry, entry, &inventory->offsets) {
            if (sp_same_name(sp_or_empty(entry->key), names[i])) {
                return entry;
            }
        }
    }
    return NULL;
}

static sp_pose offset_for(const sp_inventory *inventory, const char *clip)
{
    const sp_weapon_offset_entry *entry = sp_weapon_offset_for(inventory, clip);
    if (!entry) {
        return SP_POSE_IDENTITY;
    }
    sp_quat turn = sp_quat_from_euler(sp_vec3_scale(entry->offset.rotation_deg, sp_radians(1)));
    return (sp_pose){entry->offset.position, turn, entry->offset.scale};
}

/// Offsets blend as their clips do, layer over layer.
static sp_pose blend_offsets(const sp_inventory *inventory, const sp_animator *animator)
{
    sp_pose result = offset_for(inventory, "*");
    for (sp_animation_layer layer = 0; animator && inventory->offsets.count > 0 && layer <= SP_LAYER_UPPER; layer++) {
        sp_pose mean = result;
        double total = 0;
        SP_EACH (const sp_track, track, &animator->tracks) {
            if (track->layer == layer && track->weight > 0) {
                sp_pose own = offset_for(inventory, sp_track_name(track));
                total += track->weight;
                mean = sp_pose_lerp(&mean, &own, track->weight / total);
            }
        }
        result = sp_pose_lerp(&result, &mean, fmin(total, 1));
    }
    return result;
}

static void put_away(sp_world *world, sp_entity entity)
{
    const shown *old = sp_get(world, entity, &shown_component);
    if (old) {
        sp_world_delete_entity(world, old->child);
        sp_remove(world, entity, &shown_component);
    }
}

static shown *take_out(sp_world *world, sp_entity entity, const char *model, const char *bone)
{
    shown *now = sp_modify(world, entity, &shown_component);
    const sp_mesh *old_mesh = now ? sp_get(world, now->child, &sp_mesh_component) : NULL;
    const sp_bone_attachment *old_grip = now ? sp_get(world, now->child, &sp_bone_attachment_component) : NULL;
    if (old_mesh && old_grip && strcmp(sp_or_empty(old_mesh->file_path), model) == 0 &&
        strcmp(sp_or_empty(old_grip->bone), bone) == 0) {
        return now;
    }
    put_away(world, entity);
    sp_entity child = sp_node_spawn_transient(world, entity, "Weapon");
    sp_mesh mesh = sp_mesh_defaults;
    mesh.file_path = (char *)model;
    sp_add(world, child, &sp_bone_attachment_component, &(sp_bone_attachment){(char *)bone});
    sp_add(world, child, &sp_mesh_component, &mesh);
    return sp_add(world, entity, &shown_component, &(shown){child});
}

static void place(sp_world *world, sp_entity child, const sp_pose *offset)
{
    sp_bone_attachment *grip = sp_modify(world, child, &sp_bone_attachment_component);
    grip->position = offset->position;
    grip->rotation_deg = sp_vec3_scale(sp_quat_to_euler(offset->rotation), sp_degrees(1));
    if (!sp_vec3_equal(((const sp_transform *)sp_get(world, child, &sp_transform_component))->local.scale,
                       offset->scale)) {
        ((sp_transform *)sp_modify(world, child, &sp_transform_component))->local.scale = offset->scale;
    }
}

static bool has_material(const sp_model *model, const char *name)
{
    for (size_t i = 0; model && i < model->materials.count; i++) {
        if (sp_same_name(sp_or_empty(model->materials.items[i].name), name)) {
            return true;
        }
    }
    return false;
}

static void swap_fire_texture(sp_world *world, shown *s, const sp_inventory *inventory)
{
    bool is_lit = inventory->flash_seconds > 0 && !sp_is_empty(inventory->fire_texture);
    if (is_lit == s->is_lit) {
        return;
    }
    s->is_lit = is_lit;
    sp_mesh *mesh = sp_modify(world, s->child, &sp_mesh_component);
    sp_field_deinit(sp_type_field(&sp_mesh_component.type, "Materials"), mesh);
    const char *slot = sp_or_empty(inventory->fire_slot);
    if (is_lit && has_material(sp_world_model(world, mesh->file_path), slot)) {
        sp_material_change change = sp_material_unchanged;
        change.texture = sp_strdup(inventory->fire_texture);
        sp_array_push(&mesh->materials, (sp_material_entry){sp_strdup(slot), change});
    }
}

/// In a vehicle a gun shows only while it is used.
static bool is_in_lap(const sp_world *world, sp_entity entity, const sp_inventory *inventory)
{
    const sp_move_intent *intent = sp_get(world, entity, &sp_move_intent_component);
    return sp_has(world, entity, &sp_seated_component) && !(intent && intent->aim) && inventory->wait_seconds == 0;
}

static void hold(sp_world *world, sp_entity entity, const sp_inventory *inventory)
{
    const char *model = inventory->is_holding ? sp_weapon_held(world, inventory).model : NULL;
    bool shows = !sp_is_empty(model) && !is_in_lap(world, entity, inventory) && sp_can_wield(world, entity, inventory);
    sp_entity holder = shows ? sp_model_holder(world, entity) : SP_NO_ENTITY;
    if (sp_entity_is_null(holder)) {
        put_away(world, entity);
        return;
    }
    shown *s = take_out(world, entity, model, sp_is_empty(inventory->bone) ? "Grip" : inventory->bone);
    sp_pose offset = blend_offsets(inventory, sp_get(world, holder, &sp_animator_component));
    place(world, s->child, &offset);
    swap_fire_texture(world, s, inventory);
}

void sp_weapons_hold(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    for (sp_query q = SP_QUERY(world, &shown_component); sp_query_next(&q);) {
        if (!sp_has(world, q.entity, &sp_inventory_component)) {
            put_away(world, q.entity);
        }
    }
    for (sp_query q = SP_QUERY(world, &sp_inventory_component); sp_query_next(&q);) {
        hold(world, q.entity, q.items[0]);
    }
}

bool sp_held_muzzle(sp_world *world, sp_entity entity, sp_pose *muzzle)
{
    const shown *s = sp_get(world, entity, &shown_component);
    const sp_inventory *inventory = sp_get(world, entity, &sp_inventory_component);
    if (!s || !inventory) {
        return false;
    }
    const char *slot = sp_or_empty(inventory->fire_slot);
    sp_error ignored;
    if (!sp_bone_world_pose(world, s->child, slot, muzzle, &ignored) &&
        !sp_bone_world_pose(world, sp_model_holder(world, entity), slot, muzzle, &ignored)) {
        *muzzle = sp_transform_world_pose(world, s->child);
    }
    return true;
}
