// The editor that cuts a Mesh's CreatedClips.
#include "anim/holder.h"
#include "editor/clips/preview.h"
#include "editor/inspector/picking_names.h"
#include "editor/panels.h"
#include "reflect/get.h"
#include "reflect/patch.h"

#include <string.h>

static const double column_width = 270;

typedef struct clips {
    sp_clip_preview preview;
    sp_form_memory memory;
    size_t chosen;
    uint64_t gesture; ///< Of the last drag of a handle.
    bool is_cancelled;

    /// Of this frame.
    sp_id id;
    const sp_mesh *mesh;
} clips;

static const sp_field *list_field(void)
{
    return sp_type_field(&sp_mesh_component.type, "CreatedClips");
}

/// Only what differs from the defaults, so that the scene stays short.
static sp_value list_of(sp_editor *editor, const clips *c)
{
    sp_value list = SP_EMPTY_LIST;
    SP_EACH (const sp_created_clip, clip, &c->mesh->created_clips) {
        sp_value_append(&editor->arena, &list, NULL,
                        sp_object_get_authored(list_field()->item->type, clip, NULL, 0, &editor->arena));
    }
    return list;
}

static void write_list(sp_editor *editor, const clips *c, sp_value list, uint64_t gesture)
{
    sp_editor_ask(editor, "field.set",
                  SP_TABLE(&editor->arena, {"entities", sp_editor_one(editor, c->id)},
                           {"path", sp_value_text("Mesh.CreatedClips")}, {"value", list}),
                  gesture);
}

static void write_key(sp_editor *editor, const clips *c, const char *key, const sp_value *value, uint64_t gesture)
{
    sp_value list = list_of(editor, c);
    sp_value *clip = &list.items[c->chosen];
    *clip = sp_value_without(&editor->arena, clip, key);
    if (value) {
        sp_value_append(&editor->arena, clip, key, *value);
    }
    write_list(editor, c, list, gesture);
}

static bool is_taken(const clips *c, const char *name)
{
    for (size_t i = 0; i < c->mesh->created_clips.count; i++) {
        if (sp_same_name(sp_or_empty(c->mesh->created_clips.items[i].name), name)) {
            return true;
        }
    }
    return false;
}

static void change(const sp_form *form, const char *path, const sp_value *value)
{
    const clips *c = sp_editor_state(form->editor, &sp_clips_panel);
    const char *key = strchr(path, '.') + 1;
    if (strcmp(key, "Name") == 0) {
        sp_arena *arena = &form->editor->arena;
        sp_editor_ask(form->editor, "clip.rename",
                      SP_TABLE(arena, {"entity", sp_value_entity(arena, c->id)},
                               {"clip", sp_value_text(c->mesh->created_clips.items[c->chosen].name)},
                               {"name", value ? *value : sp_value_text("")}),
                      0);
    } else {
        write_key(form->editor, c, key, value, sp_form_gesture(form, path));
    }
}

static const char *source_of(sp_editor *editor, const sp_created_clip *clip)
{
    return sp_is_empty(clip->source) ? sp_editor_format(editor, "#%d", clip->source_index) : clip->source;
}

static void add_clip(sp_editor *editor, clips *c, const char *source)
{
    const char *name = NULL;
    for (size_t number = c->mesh->created_clips.count + 1; !name || is_taken(c, name); number++) {
        name = sp_editor_format(editor, "Clip%zu", number);
    }
    sp_value list = list_of(editor, c);
    sp_value_append(&editor->arena, &list, NULL,
                    SP_TABLE(&editor->arena, {"Name", sp_value_text(name)}, {"Source", sp_value_text(source)}));
    write_list(editor, c, list, 0);
    c->chosen = list.count - 1;
}

static void draw_adding(sp_editor *editor, clips *c)
{
    if (sp_gui_button(SP_ICON_ADD " New Clip##New Clip", SP_BUTTON_PRIMARY, 0)) {
        sp_gui_open_popup("Sources");
    }
    sp_gui_tooltip("Cut a clip from one that the model can play");
    if (!sp_gui_begin_popup("Sources", 240)) {
        return;
    }
    sp_value names = sp_preview_list_clips(editor, &c->preview);
    sp_chooser_begin(&c->memory.chooser, "Cut it from...");
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = names.items[i].text;
        if (sp_search_matches(c->memory.chooser.query, name) && sp_chooser_offer(&c->memory.chooser, name, NULL)) {
            add_clip(editor, c, name);
        }
    }
    if (names.count == 0) {
        sp_gui_paragraph(SP_TONE_DIM, "This model has no animation. Give the Mesh one that has.");
    }
    sp_gui_end_popup();
}

static void draw_form(sp_editor *editor, clips *c, const sp_created_clip *clip)
{
    const sp_type *type = list_field()->item->type;
    sp_value values = sp_object_get(type, clip, &editor->arena);
    sp_value stated = sp_object_get_authored(type, clip, NULL, 0, &editor->arena);
    values = sp_is_empty(clip->source) ? values : sp_value_without(&editor->arena, &values, "SourceAnimIndex");
    sp_gui_separator();
    sp_form_fields(&(sp_form){editor, &c->memory, change}, "Clip", type, &values, &stated);
}

static void draw_column(sp_editor *editor, clips *c, const sp_created_clip *clip)
{
    draw_adding(editor, c);
    if (!clip) {
        sp_gui_paragraph(SP_TONE_DIM, "A clip is a stretch of an animation, under a name of its own. Press New Clip, "
                                      "and then drag the handles under the picture.");
        return;
    }
    size_t index = (size_t)(clip - c->mesh->created_clips.items);
    sp_gui_same_line();
    if (sp_gui_tool(SP_ICON_TRASH, "Delete this clip", false)) {
        sp_value list = list_of(editor, c);
        memmove(list.items + index, list.items + index + 1, (list.count - index - 1) * sizeof *list.items);
        list.count--;
        write_list(editor, c, list, 0);
    }
    size_t clicked = c->chosen;
    for (size_t i = 0; i < c->mesh->created_clips.count; i++) {
        sp_gui_push_number(i);
        clicked = sp_gui_row(sp_or_empty(c->mesh->created_clips.items[i].name), i == index) ? i : clicked;
        sp_gui_pop_id();
    }
    if (c->chosen == index) {
        sp_gui_push_number(index);
        draw_form(editor, c, clip);
        sp_gui_pop_id();
    }
    if (clicked != c->chosen) {
        c->chosen = clicked;
        c->preview.frame = c->mesh->created_clips.items[clicked].start_frame;
    }
}

static void take_back(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    sp_document_cancel_gesture(editor->document, ((clips *)state)->gesture);
}

static void draw_stage(sp_editor *editor, clips *c, const sp_created_clip *clip)
{
    sp_clip_preview *preview = &c->preview;
    sp_preview_draw_picture(preview, true);
    sp_frame_range range = {0, preview->last_frame, 1};
    if (clip && !preview->fault) {
        double end = clip->end_frame > 0 ? fmin(clip->end_frame, preview->last_frame) : preview->last_frame;
        range = (sp_frame_range){fmin(clip->start_frame, end), end, clip->speed, clip};
    }
    double start = range.start;
    if (c->gesture == editor->gesture && sp_gui_mouse_down(0) && sp_gui_key_pressed("Escape")) {
        c->is_cancelled = editor->holds_shortcuts = true;
        sp_editor_later(editor, take_back, c, 0);
    }
    c->is_cancelled = c->is_cancelled && c->gesture == editor->gesture;
    if (sp_preview_draw_timeline(editor, preview, &range) && !c->is_cancelled) {
        c->gesture = editor->gesture;
        sp_value frame = sp_value_number(range.start != start ? range.start : range.end);
        write_key(editor, c, range.start != start ? "StartFrame" : "EndFrame", &frame, editor->gesture);
    }
    if (range.cut && preview->frame_rate > 0) {
        sp_gui_same_line();
        sp_gui_caption(
            SP_TONE_DIM,
            sp_editor_format(editor, "The cut lasts %.2f s", (range.end - range.start) / preview->frame_rate),
            sp_gui_room().x);
    }
}

/// The model that the engine gives a character is no part of the scene, and so can hold no clips.
static void offer_mesh(sp_editor *editor, sp_entity character, const sp_mesh *usual)
{
    sp_arena *arena = &editor->arena;
    sp_gui_paragraph(SP_TONE_DIM, "Its model is the engine's choice. Clips are kept in a Mesh, so give it one first.");
    if (sp_form_button(SP_ICON_ADD " Add Its Mesh##Add Its Mesh", "A Mesh with the model that it shows now",
                       SP_BUTTON_PRIMARY, 0)) {
        sp_editor_ask(editor, "component.add",
                      SP_TABLE(arena,
                               {"entities", sp_editor_one(editor, sp_node_id(editor->document->world, character))},
                               {"component", sp_value_text("Mesh")},
                               {"fields", SP_TABLE(arena, {"FilePath", sp_value_text(usual->file_path)})}),
                      0);
    }
}

static void draw_editor(sp_editor *editor, clips *c)
{
    const sp_world *world = editor->document->world;
    sp_entity active = sp_document_active(editor->document);
    sp_entity holder = sp_entity_is_null(active) ? active : sp_model_holder(world, active);
    if (sp_entity_is_null(holder)) {
        sp_gui_paragraph(
            SP_TONE_DIM,
            "Select an entity whose Mesh has an animated model, such as builtin:person, to cut clips from it.");
        sp_gui_name_item("No model");
        return;
    }
    if (sp_node_of(world, holder)->transient) {
        offer_mesh(editor, sp_model_owner(world, holder), sp_get(world, holder, &sp_mesh_component));
        return;
    }
    c->id = sp_node_id(world, holder);
    c->mesh = sp_get(world, holder, &sp_mesh_component);
    size_t count = c->mesh->created_clips.count;
    c->chosen = c->chosen >= count && count > 0 ? count - 1 : c->chosen;
    const sp_created_clip *clip = count > 0 ? &c->mesh->created_clips.items[c->chosen] : NULL;
    if (!sp_preview_show(editor, &c->preview, holder, clip ? source_of(editor, clip) : "")) {
        return;
    }
    if (sp_gui_begin_area("Clips", (sp_vec2){column_width, 0}, 0)) {
        draw_column(editor, c, clip);
        sp_gui_end_area();
    }
    sp_gui_same_line_after(10);
    if (sp_gui_begin_area("Stage", (sp_vec2){0}, SP_AREA_STILL)) {
        draw_stage(editor, c, clip);
        sp_gui_end_area();
    }
}

static void draw(sp_editor *editor, void *state)
{
    if (sp_gui_begin_area("Clip editor", (sp_vec2){0}, SP_AREA_PADDED | SP_AREA_STILL)) {
        draw_editor(editor, state);
        sp_gui_end_area();
    }
}

static void render(sp_editor *editor, void *state)
{
    sp_preview_render(editor, &((clips *)state)->preview);
}

static void update(sp_editor *editor, void *state)
{
    if (!sp_editor_is_in_front(editor, &sp_clips_panel)) {
        sp_preview_close(editor, &((clips *)state)->preview);
    }
}

static void deinit(sp_editor *editor, void *state)
{
    clips *c = state;
    sp_preview_close(editor, &c->preview);
    sp_form_memory_deinit(&c->memory);
}

static const sp_editor_action actions[] = {{"Tools", "Clip Editor", .run = sp_editor_show_own}, {0}};

const sp_panel sp_clips_panel = {
    "Clips",      SP_ICON_FILM_STRIP, SP_DOCK_MIDDLE,   .state.size = sizeof(clips), .deinit = deinit,
    .draw = draw, .update = update,   .render = render, .actions = actions,          .is_specialist = true,
};
