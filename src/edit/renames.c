#include "edit/renames.h"

#include "anim/holder.h"
#include "ecs/list_section.h"
#include "edit/amend.h"
#include "game/character/figure.h"
#include "game/weapon/weapon.h"
#include "reflect/get.h"
#include "reflect/table.h"
#include "scene/mesh.h"

#include <string.h>

typedef struct renaming {
    const char *old, *name;
} renaming;

static sp_value copy_cutscenes(sp_edit *edit)
{
    const sp_value *all = sp_value_find(sp_value_find(edit->document->sections, "cutscenes"), SP_SECTION_LIST);
    return all ? sp_value_copy(edit->arena, all) : SP_EMPTY_LIST;
}

static bool store_cutscenes(sp_edit *edit, sp_value all)
{
    sp_value arguments = SP_TABLE(edit->arena, {"path", sp_value_text("cutscenes")}, {"value", all});
    return sp_edit_run(edit, "section.set", &arguments, NULL);
}

static const char *renamed_actor(const void *context, sp_arena *arena, const char *key, const char *text)
{
    (void)arena;
    const renaming *r = context;
    bool is_tag = sp_same_name(sp_or_empty(key), "Target") || sp_same_name(sp_or_empty(key), "LookAt");
    return is_tag && strcmp(text, r->old) == 0 ? r->name : NULL;
}

static bool is_found_by_tag(const sp_world *world, sp_entity entity)
{
    const char *tag = sp_node_tag(world, entity);
    return tag[0] && sp_entity_equal(sp_node_find_tag(world, tag), entity);
}

bool sp_edit_rename_entity(sp_edit *edit, sp_entity entity, const char *tag)
{
    renaming r = {sp_arena_strdup(edit->arena, sp_node_tag(edit->world, entity)), tag};
    bool was_found = is_found_by_tag(edit->world, entity);
    sp_edit_touch(edit, entity);
    sp_node_set_tag(edit->world, entity, tag);
    if (!was_found || !is_found_by_tag(edit->world, entity)) {
        return true;
    }
    sp_value all = copy_cutscenes(edit);
    return !sp_value_amend(&all, edit->arena, &(sp_amendment){renamed_actor, &r}) || store_cutscenes(edit, all);
}

static const char *renamed_clip(const void *context, sp_arena *arena, const char *key, const char *text)
{
    (void)arena;
    const renaming *r = context;
    return sp_same_name(sp_or_empty(key), "Clip") && sp_same_name(text, r->old) ? r->name : NULL;
}

static bool is_played_by(const sp_world *world, const sp_value *track, sp_entity holder)
{
    const sp_value *tag = sp_value_find(track, "Target");
    return tag && sp_entity_equal(sp_model_holder(world, sp_node_find_tag(world, tag->text)), holder);
}

static bool follow_in_cutscenes(sp_edit *edit, sp_entity holder, const renaming *r)
{
    sp_value all = copy_cutscenes(edit);
    bool changed = false;
    for (uint32_t i = 0; i < all.count; i++) {
        sp_value *tracks = sp_value_find(&all.items[i], "Tracks");
        for (uint32_t k = 0; tracks && k < tracks->count; k++) {
            changed |= is_played_by(edit->world, &tracks->items[k], holder) &&
                       sp_value_amend(&tracks->items[k], edit->arena, &(sp_amendment){renamed_clip, r});
        }
    }
    return !changed || store_cutscenes(edit, all);
}

static bool follow_in_moves(sp_edit *edit, sp_entity character, const renaming *r)
{
    sp_value changes = SP_EMPTY_TABLE;
    const sp_figure *figure = sp_get(edit->world, character, &sp_figure_component);
    for (size_t move = 0; figure && move < SP_MOVE_COUNT; move++) {
        if (sp_same_name(sp_or_empty(figure->clips[move]), r->old)) {
            // Its table lists the moves first, in their order.
            sp_value_append(edit->arena, &changes, sp_figure_component.type.fields[move].name, sp_value_text(r->name));
        }
    }
    return changes.count == 0 || sp_edit_set(edit, character, "CharacterAnimation", changes);
}

static bool follow_in_offsets(sp_edit *edit, sp_entity character, const renaming *r)
{
    const sp_component *inventory = &sp_inventory_component;
    if (!sp_has(edit->world, character, inventory)) {
        return true;
    }
    const sp_type *type = sp_type_field(&inventory->type, "WeaponAnimOffsets")->item->type;
    sp_value all = SP_EMPTY_TABLE;
    bool changed = false;
    SP_EACH (const sp_weapon_offset_entry, entry,
             &((const sp_inventory *)sp_get(edit->world, character, inventory))->offsets) {
        bool follows = sp_same_name(sp_or_empty(entry->key), r->old);
        changed |= follows;
        if (follows || !sp_same_name(sp_or_empty(entry->key), r->name)) {
            sp_value_append(edit->arena, &all, follows ? r->name : sp_arena_strdup(edit->arena, entry->key),
                            sp_object_get_authored(type, &entry->offset, NULL, 0, edit->arena));
        }
    }
    return !changed || sp_edit_set(edit, character, "Inventory.WeaponAnimOffsets", all);
}

bool sp_edit_follow_clip(sp_edit *edit, sp_entity holder, const char *old, const char *name)
{
    const renaming r = {old, name};
    const sp_mesh *mesh = sp_get(edit->world, holder, &sp_mesh_component);
    bool ok = !sp_same_name(sp_or_empty(mesh->playback.clip), old) ||
              sp_edit_set(edit, holder, "Mesh.Clip", sp_value_text(name));
    for (sp_entity at = holder; ok && !sp_entity_is_null(at); at = sp_node_of(edit->world, at)->parent) {
        if (sp_entity_equal(sp_model_holder(edit->world, at), holder)) {
            ok = follow_in_moves(edit, at, &r) && follow_in_offsets(edit, at, &r);
        }
    }
    return ok && follow_in_cutscenes(edit, holder, &r);
}
