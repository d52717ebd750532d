// The editor of an Inventory's WeaponAnimOffsets.
#include "game/weapon/weapon.h"

#include "anim/attachment.h"
#include "anim/holder.h"
#include "editor/clips/preview.h"
#include "editor/inspector/form.h"
#include "editor/panels.h"
#include "editor/weapon/grip.h"
#include "reflect/get.h"
#include "reflect/patch.h"
#include "scene/transform.h"

#include <string.h>

#define ANY_CLIP "*"

static const double column_width = 290;

typedef struct weapon_editor {
    sp_clip_preview preview;
    sp_form_memory memory;
    char *clip;
    sp_tool tool;
    sp_grip_drag drag;
    uint64_t gesture;
    bool has_dragged; ///< The button that is down went down on the gizmo.
    sp_entity weapon; ///< In the preview; it goes with each new figure.

    /// Of this frame.
    sp_id id;
    const sp_inventory *inventory;
} weapon_editor;

static const sp_type *offset_type(void)
{
    return sp_type_field(&sp_inventory_component.type, "WeaponAnimOffsets")->item->type;
}

static const sp_weapon_offset_entry *entry_in_use(const weapon_editor *w)
{
    return sp_weapon_offset_for(w->inventory, w->clip);
}

static const sp_weapon_offset *offset_in_use(const weapon_editor *w)
{
    return entry_in_use(w) ? &entry_in_use(w)->offset : offset_type()->defaults;
}

static bool has_own_offset(const weapon_editor *w, const char *clip)
{
    const sp_weapon_offset_entry *entry = sp_weapon_offset_for(w->inventory, clip);
    return entry && sp_same_name(sp_or_empty(entry->key), clip);
}

static sp_value value_of(sp_editor *editor, const sp_weapon_offset *offset)
{
    return sp_object_get_authored(offset_type(), offset, NULL, 0, &editor->arena);
}

/// With NULL, the clip is left with no offset of its own.
static void write_offset(sp_editor *editor, const weapon_editor *w, const sp_value *offset, uint64_t gesture)
{
    sp_arena *arena = &editor->arena;
    sp_value all = SP_EMPTY_TABLE;
    SP_EACH (const sp_weapon_offset_entry, entry, &w->inventory->offsets) {
        sp_value_append(arena, &all, sp_or_empty(entry->key), value_of(editor, &entry->offset));
    }
    if (offset) {
        sp_value_put(arena, &all, w->clip, *offset);
    } else {
        all = sp_value_without(arena, &all, w->clip);
    }
    sp_editor_ask(editor, "field.set",
                  SP_TABLE(arena, {"entities", sp_editor_one(editor, w->id)},
                           {"path", sp_value_text("Inventory.WeaponAnimOffsets")}, {"value", all}),
                  gesture);
}

static void change(const sp_form *form, const char *path, const sp_value *value)
{
    sp_editor *editor = form->editor;
    const weapon_editor *w = sp_editor_state(editor, &sp_weapon_panel);
    const char *key = strchr(path, '.') + 1;
    sp_value offset = value_of(editor, offset_in_use(w));
    offset = sp_value_without(&editor->arena, &offset, key);
    if (value) {
        sp_value_append(&editor->arena, &offset, key, *value);
    }
    write_offset(editor, w, &offset, sp_form_gesture(form, path));
}

static void offer_clip(weapon_editor *w, const char *clip, const char *title)
{
    if (sp_search_matches(w->memory.chooser.query, title) &&
        sp_chooser_offer(&w->memory.chooser, title, has_own_offset(w, clip) ? "placed" : NULL)) {
        free(w->clip);
        w->clip = sp_strdup(clip);
        w->preview.frame = 0;
        w->preview.has_focus = false;
    }
}

static void draw_clip_choice(sp_editor *editor, weapon_editor *w, const sp_mesh *mesh)
{
    static const char any_title[] = "Any other clip";
    sp_gui_next_width(-1);
    if (!sp_gui_begin_combo("##Weapon clip", strcmp(w->clip, ANY_CLIP) == 0 ? any_title : w->clip)) {
        sp_gui_tooltip("The clip to place the weapon for");
        return;
    }
    sp_chooser_begin(&w->memory.chooser, "Find a clip");
    offer_clip(w, ANY_CLIP, any_title);
    SP_EACH (const sp_created_clip, created, &mesh->created_clips) {
        offer_clip(w, sp_or_empty(created->name), sp_or_empty(created->name));
    }
    sp_value names = sp_preview_list_clips(editor, &w->preview);
    for (uint32_t i = 0; i < names.count; i++) {
        offer_clip(w, names.items[i].text, names.items[i].text);
    }
    sp_gui_end_combo();
}

static void draw_column(sp_editor *editor, weapon_editor *w, const sp_mesh *mesh)
{
    static const char *const icons[] = {SP_ICON_MOVE, SP_ICON_ROTATE, SP_ICON_SCALE};
    static const char *const titles[] = {"Move the weapon", "Turn the weapon", "Scale the weapon"};
    draw_clip_choice(editor, w, mesh);
    for (sp_tool tool = SP_TOOL_MOVE; tool <= SP_TOOL_SCALE; tool++) {
        w->tool = sp_gui_tool(icons[tool], titles[tool], w->tool == tool) ? tool : w->tool;
        sp_gui_same_line_after(2);
    }
    w->preview.has_focus &= !sp_gui_tool(SP_ICON_TARGET, "Look at the hand", false);
    sp_gui_same_line_after(2);
    bool is_own = has_own_offset(w, w->clip);
    sp_gui_push_disabled(!is_own);
    if (sp_gui_tool(SP_ICON_TRASH, "Remove this clip's offset", false)) {
        write_offset(editor, w, NULL, 0);
    }
    sp_gui_pop_disabled();
    sp_value values = sp_object_get(offset_type(), offset_in_use(w), &editor->arena);
    sp_value stated = is_own ? value_of(editor, offset_in_use(w)) : SP_EMPTY_TABLE;
    sp_form_fields(&(sp_form){editor, &w->memory, change}, "Offset", offset_type(), &values, &stated);
    if (!is_own && entry_in_use(w)) {
        const char *key = entry_in_use(w)->key;
        sp_gui_paragraph(SP_TONE_DIM,
                         sp_editor_format(editor, "It shares the offset of %s. Drag the gizmo to give it its own.",
                                          strcmp(key, ANY_CLIP) == 0 ? "any other clip" : key));
    } else if (!is_own) {
        sp_gui_paragraph(SP_TONE_DIM,
                         "Pick a clip, scrub to a pose, and drag the gizmo until the weapon sits in the hand.");
    }
}

static const char *bone_of(const weapon_editor *w)
{
    return sp_is_empty(w->inventory->bone) ? "Grip" : w->inventory->bone;
}

/// What it would draw, or else the Custom weapon.
static const char *model_of(const sp_world *world, const weapon_editor *w)
{
    sp_inventory drawn = *w->inventory;
    drawn.is_holding = true;
    drawn.weapons.count = sp_is_empty(sp_weapon_held(world, &drawn).model) ? 0 : drawn.weapons.count;
    return sp_weapon_held(world, &drawn).model;
}

static void show_weapon(sp_editor *editor, weapon_editor *w)
{
    sp_world *world = w->preview.world;
    const sp_weapon_offset *offset = offset_in_use(w);
    if (!w->preview.is_stale) {
        return;
    }
    if (sp_has(world, w->weapon, &sp_bone_attachment_component)) {
        sp_world_delete_entity(world, w->weapon);
    }
    sp_mesh mesh = sp_mesh_defaults;
    mesh.file_path = (char *)model_of(editor->document->world, w);
    w->weapon = sp_node_spawn_transient(world, w->preview.figure, "Weapon");
    sp_add(world, w->weapon, &sp_bone_attachment_component,
           &(sp_bone_attachment){(char *)bone_of(w), offset->position, offset->rotation_deg});
    sp_add(world, w->weapon, &sp_mesh_component, &mesh);
    ((sp_transform *)sp_modify(world, w->weapon, &sp_transform_component))->local.scale = offset->scale;
    editor->document->host.settle(w->preview.game);
}

static void take_back(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    sp_document_cancel_gesture(editor->document, ((weapon_editor *)state)->gesture);
}

static void work_gizmo(sp_editor *editor, weapon_editor *w, const sp_pose *bone)
{
    sp_gizmo gizmo = sp_grip_gizmo(&w->preview.sight, w->tool, bone, offset_in_use(w));
    sp_vec2 mouse = sp_gui_mouse();
    sp_handle lit = sp_gui_item_is_hovered() ? sp_gizmo_handle_at(&gizmo, mouse) : SP_HANDLE_NONE;
    if (lit != SP_HANDLE_NONE && sp_gui_mouse_pressed(0)) {
        w->drag = (sp_grip_drag){true, lit, gizmo, *offset_in_use(w), mouse, mouse};
        w->gesture = editor->gesture;
        w->has_dragged = true;
        w->preview.is_playing = false;
    } else if (w->drag.is_held && sp_gui_key_pressed("Escape")) {
        w->drag.is_held = false;
        editor->holds_shortcuts = true;
        sp_editor_later(editor, take_back, w, 0);
    } else if (w->drag.is_held && sp_gui_mouse_dragged(0) && sp_vec2_distance(mouse, w->drag.pointer) > 0) {
        sp_weapon_offset offset = sp_grip_drag_to(&w->drag, mouse);
        sp_value value = value_of(editor, &offset);
        write_offset(editor, w, &value, w->gesture);
    }
    sp_gizmo_draw(&gizmo, w->drag.is_held ? w->drag.handle : lit, w->drag.is_held);
}

static void draw_stage(sp_editor *editor, weapon_editor *w)
{
    sp_clip_preview *preview = &w->preview;
    sp_pose bone;
    sp_error err;
    if (!sp_bone_world_pose(preview->world, preview->figure, bone_of(w), &bone, &err)) {
        sp_gui_paragraph(SP_TONE_ERROR, err.message);
        sp_gui_paragraph(SP_TONE_DIM, "In the inspector, set Attach Bone Name to the bone that holds the weapon.");
        return;
    }
    if (!preview->has_focus) {
        preview->focus = bone.position;
        preview->has_focus = true;
    }
    show_weapon(editor, w);
    sp_preview_draw_picture(preview, !w->has_dragged);
    work_gizmo(editor, w, &bone);
    sp_preview_draw_timeline(editor, preview, &(sp_frame_range){0, preview->last_frame, 1});
}

static void draw_editor(sp_editor *editor, weapon_editor *w)
{
    const sp_world *world = editor->document->world;
    sp_entity active = sp_document_active(editor->document);
    w->inventory = sp_get(world, active, &sp_inventory_component);
    sp_entity holder = w->inventory ? sp_model_holder(world, active) : SP_NO_ENTITY;
    if (!w->inventory || sp_entity_is_null(holder)) {
        sp_gui_paragraph(SP_TONE_DIM,
                         "Select a player, or another character with an Inventory, to place its weapon for each clip.");
        sp_gui_name_item("No character");
        w->drag.is_held = false;
        return;
    }
    w->has_dragged = w->has_dragged && sp_gui_mouse_down(0);
    w->drag.is_held = w->drag.is_held && w->has_dragged && w->id == sp_node_id(world, active);
    w->id = sp_node_id(world, active);
    if (!sp_preview_show(editor, &w->preview, holder, strcmp(w->clip, ANY_CLIP) == 0 ? "" : w->clip)) {
        return;
    }
    sp_vec2 corner = sp_gui_pen();
    sp_gui_set_pen((sp_vec2){corner.x + column_width + 10, corner.y});
    if (sp_gui_begin_area("Stage", (sp_vec2){0}, SP_AREA_STILL)) {
        draw_stage(editor, w);
        sp_gui_end_area();
    }
    sp_gui_set_pen(corner);
    if (sp_gui_begin_area("Offset", (sp_vec2){column_width, 0}, 0)) {
        draw_column(editor, w, sp_get(world, holder, &sp_mesh_component));
        sp_gui_end_area();
    }
}

static void draw(sp_editor *editor, void *state)
{
    if (sp_gui_begin_area("Weapon editor", (sp_vec2){0}, SP_AREA_PADDED | SP_AREA_STILL)) {
        draw_editor(editor, state);
        sp_gui_end_area();
    }
}

static void render(sp_editor *editor, void *state)
{
    sp_preview_render(editor, &((weapon_editor *)state)->preview);
}

static void update(sp_editor *editor, void *state)
{
    weapon_editor *w = state;
    if (!sp_editor_is_in_front(editor, &sp_weapon_panel)) {
        sp_preview_close(editor, &w->preview);
        w->weapon = SP_NO_ENTITY;
        w->drag.is_held = false;
    }
}

static void init(sp_editor *editor, void *state)
{
    (void)editor;
    weapon_editor *w = state;
    w->clip = sp_strdup("aim");
    w->preview.has_created_clips = true;
}

static void deinit(sp_editor *editor, void *state)
{
    weapon_editor *w = state;
    sp_preview_close(editor, &w->preview);
    sp_form_memory_deinit(&w->memory);
    free(w->clip);
}

static const sp_editor_action actions[] = {{"Tools", "Weapon Editor", .run = sp_editor_show_own}, {0}};

const sp_panel sp_weapon_panel = {
    "Weapon",         SP_ICON_TARGET,     SP_DOCK_MIDDLE,        .state.size = sizeof(weapon_editor),
    .init = init,     .deinit = deinit,   .draw = draw,          .update = update,
    .render = render, .actions = actions, .is_specialist = true,
};
