// The mission editor's panel: the scene's triggers, and what the selected one does.
#include "editor/missions/triggers.h"

#include "core/path.h"
#include "core/rounding.h"
#include "ecs/fields.h"
#include "ecs/query.h"
#include "edit/project_files.h"
#include "editor/create_actions.h"
#include "editor/entity_icon.h"
#include "editor/panels.h"
#include "editor/pipeline/pipeline.h"
#include "game/cutscene/cutscene.h"
#include "game/door/door.h"
#include "game/player/player.h"

#include <string.h>

static const double least_width = 290;
static const double player_distance = 5;
static const size_t most_rows = 5;

static void replace(char **text, const char *fresh)
{
    char *copy = sp_strdup(sp_or_empty(fresh));
    free(*text);
    *text = copy;
}

static void list_lua_files(sp_editor *editor, const void *folder, sp_names *names)
{
    sp_names paths = {0};
    if (editor->document->project_path) {
        sp_project_list_files(editor->document->project->root, folder, ".lua", &paths);
    }
    SP_EACH (char *, path, &paths) {
        const char *name = *path + strlen(folder) + 1;
        sp_array_push(names, sp_format("%.*s", (int)(strlen(name) - strlen(".lua")), name));
    }
    sp_names_deinit(&paths);
}

static void change(const sp_form *form, const char *path, const sp_value *value)
{
    sp_editor *editor = form->editor;
    sp_id id = sp_node_id(editor->document->world, sp_document_active(editor->document));
    sp_value arguments =
        SP_TABLE(&editor->arena, {"entities", sp_editor_one(editor, id)}, {"path", sp_value_text(path)});
    if (value) {
        sp_value_append(&editor->arena, &arguments, "value", *value);
    }
    sp_editor_ask(editor, value ? "field.set" : "field.reset", arguments, sp_form_gesture(form, path));
}

static void warn(sp_editor *editor, const char *text)
{
    sp_gui_paragraph(SP_TONE_WARNING, sp_editor_format(editor, SP_ICON_WARNING " %s", text));
}

/// Returns false, and shows nothing, if there is no such file.
static bool offer_file(sp_editor *editor, const char *folder, const char *name)
{
    char *file = sp_path_in_project(sp_editor_format(editor, "%s/%s.lua", folder, sp_or_empty(name)));
    char *path = file && editor->document->project_path ? sp_path_join(editor->document->project->root, file) : NULL;
    bool exists = path && sp_file_kind_of(path) == SP_FILE_REGULAR;
    if (exists && sp_form_button(SP_ICON_CODE " Edit Script##Edit mission script", file, SP_BUTTON_PLAIN, -1)) {
        sp_pipeline_edit(editor, file);
    }
    free(path);
    free(file);
    return exists;
}

static void draw_doors(const sp_form *form, const sp_mission_trigger *trigger)
{
    sp_editor *editor = form->editor;
    const sp_world *world = editor->document->world;
    sp_entity door = sp_node_find(world, trigger->door);
    sp_gui_caption(SP_TONE_TEXT, "Door", sp_clamp(0.44 * sp_gui_room().x, 60, 190));
    sp_gui_same_line();
    sp_gui_next_width(-1);
    if (sp_gui_begin_combo("##Mission.Door", sp_entity_is_null(door) ? "None" : sp_entity_title(world, door))) {
        sp_chooser *chooser = &form->memory->chooser;
        sp_chooser_begin(chooser, SP_ICON_SEARCH " Search");
        for (sp_query q = SP_QUERY(world, &sp_door_component); sp_query_next(&q);) {
            const char *title = sp_entity_title(world, q.entity);
            if (sp_search_matches(chooser->query, title) && sp_chooser_offer(chooser, title, NULL)) {
                sp_value id = sp_value_entity(&editor->arena, sp_node_id(world, q.entity));
                form->change(form, "Mission.Door", &id);
            }
        }
        sp_gui_end_combo();
    }
    if (sp_count(world, &sp_door_component) == 0) {
        warn(editor, "The scene has no Door yet.");
    }
}

/// In words, since the scene's own names for these do not fit the panel.
static void draw_action(const sp_form *form, sp_trigger_action current)
{
    static const char *const titles[] = {"Start a mission", "Play a cutscene", "Run a script", "Show a message",
                                         "Use a door"};
    const sp_field *field = sp_type_field(&sp_mission_trigger_component.type, "TriggerAction");
    sp_gui_caption(SP_TONE_TEXT, "Trigger Action", sp_clamp(0.44 * sp_gui_room().x, 60, 190));
    sp_gui_tooltip(field->doc);
    sp_gui_same_line();
    sp_gui_next_width(-1);
    if (!sp_gui_begin_combo("##Mission.TriggerAction", titles[current])) {
        return;
    }
    for (sp_trigger_action action = 0; action < SP_COUNT(titles); action++) {
        if (sp_gui_choice(titles[action], NULL, action == current)) {
            sp_value name = sp_value_text(field->names[action]);
            form->change(form, "Mission.TriggerAction", &name);
        }
        sp_gui_name_item(field->names[action]);
    }
    sp_gui_end_combo();
}

static void draw_wiring(const sp_form_subject *subject, const sp_mission_trigger *trigger)
{
    sp_editor *editor = subject->form->editor;
    switch (trigger->action) {
    case SP_START_MISSION:
        sp_form_offer(subject, "MissionID", list_lua_files, "missions");
        if (!offer_file(editor, "missions", sp_trigger_mission(trigger))) {
            warn(editor, "It has no Lua file. Choose a mission, or press New Mission to write one for this trigger.");
        }
        sp_form_show(subject, "Repeatable");
        break;
    case SP_TRIGGER_CUTSCENE:
        sp_form_offer(subject, "CutsceneName", sp_list_cutscenes, NULL);
        if (!sp_cutscene_find(editor->document->world, trigger->cutscene, NULL)) {
            warn(editor, "Choose a cutscene, or make one in Tools > Cutscene Editor.");
        }
        break;
    case SP_RUN_SCRIPT:
        sp_form_offer(subject, "ScriptName", list_lua_files, "scripts");
        if (!offer_file(editor, "scripts", trigger->script)) {
            sp_gui_paragraph(SP_TONE_DIM, "Choose a file of scripts/, or type a C script's or a Lua function's name.");
        }
        break;
    case SP_SHOW_MESSAGE:
        sp_form_show(subject, "Message");
        sp_form_show(subject, "MessageDuration");
        break;
    case SP_USE_DOOR:
        draw_doors(subject->form, trigger);
        break;
    }
}

static void draw_trigger(sp_editor *editor, sp_mission_editor *missions, sp_entity entity)
{
    const sp_world *world = editor->document->world;
    const sp_mission_trigger *trigger = sp_get(world, entity, &sp_mission_trigger_component);
    sp_form form = {editor, &missions->memory, change};
    sp_form_subject subject = {&form, "Mission", &sp_mission_trigger_component.type,
                               sp_component_get(world, entity, &sp_mission_trigger_component, &editor->arena)};
    sp_gui_push_number(sp_node_id(world, entity));
    sp_form_show(&subject, "DisplayName");
    sp_form_show(&subject, "TriggerType");
    draw_action(&form, trigger->action);
    draw_wiring(&subject, trigger);
    sp_gui_separator();
    if (trigger->type == SP_TRIGGER_APPROACH) {
        sp_form_show(&subject, "ApproachRadius");
    } else {
        sp_form_show(&subject, "Shape");
        sp_form_show(&subject, trigger->shape == SP_TRIGGER_BOX ? "Size" : "Radius");
    }
    if (trigger->type == SP_TRIGGER_INTERACT) {
        sp_form_show(&subject, "Prompt");
    }
    sp_form_offer(&subject, "Requires", list_lua_files, "missions");
    sp_form_show(&subject, "Once");
    sp_gui_pop_id();
}

static void draw_list(sp_editor *editor)
{
    static const char *const deeds[] = {"mission", "cutscene", "script", "message", "door"};
    const sp_world *world = editor->document->world;
    sp_entities all = {0};
    sp_node_list_with(world, (const sp_component *const[]){&sp_mission_trigger_component, NULL}, &all);
    double height = (sp_gui_row_height() - 2) * (double)(all.count < most_rows ? all.count : most_rows);
    if (all.count == 0) {
        sp_gui_paragraph(SP_TONE_DIM,
                         "No triggers yet. New Mission makes one with a Lua file. Sphere and Box place one "
                         "that can also play a cutscene, run a script, show a message or use a door.");
    } else if (sp_gui_begin_area("triggers", (sp_vec2){0, height}, 0)) {
        SP_EACH (const sp_entity, entity, &all) {
            const sp_mission_trigger *trigger = sp_get(world, *entity, &sp_mission_trigger_component);
            sp_id id = sp_node_id(world, *entity);
            sp_gui_push_number(id);
            if (sp_gui_choice(sp_trigger_title(world, *entity), deeds[trigger->action],
                              sp_document_is_selected(editor->document, id))) {
                sp_editor_ask(editor, "selection.set",
                              SP_TABLE(&editor->arena, {"entities", sp_editor_one(editor, id)}), 0);
            }
            sp_gui_tooltip("Click to select it; double-click to look at it");
            if (sp_gui_item_is_hovered() && sp_gui_mouse_double_clicked()) {
                sp_editor_start_action(editor, "Focus on Selection");
            }
            sp_gui_pop_id();
        }
        sp_gui_end_area();
    }
    sp_array_deinit(&all);
}

/// The selected trigger, if it is meant to start a mission and names none; otherwise 0.
static sp_id unwired_trigger(const sp_document *document)
{
    sp_entity entity = sp_document_active(document);
    const sp_mission_trigger *trigger = sp_get(document->world, entity, &sp_mission_trigger_component);
    bool is_unwired = trigger && trigger->action == SP_START_MISSION && sp_is_empty(trigger->mission);
    return is_unwired ? sp_node_id(document->world, entity) : 0;
}

static void create_mission(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    sp_mission_editor *missions = state;
    sp_arena *arena = &editor->arena;
    sp_vec3 at = *sp_editor_creation_point(editor);
    at = (sp_vec3){sp_round_to(at.x, 10), sp_round_to(at.y, 100), sp_round_to(at.z, 10)};
    sp_value result;
    if (sp_editor_run(editor, "mission.create",
                      SP_TABLE(arena, {"name", sp_value_text(missions->new_name)},
                               {"cutscene", sp_value_text(missions->new_cutscene)},
                               {"trigger", sp_value_entity(arena, unwired_trigger(editor->document))},
                               {"position", sp_value_vec3(arena, at)}),
                      &result)) {
        sp_editor_say(editor, SP_TONE_GOOD, "Wrote %s. Press F5, and walk into the ring.",
                      sp_value_find(&result, "path")->text);
        replace(&missions->new_name, "");
    }
}

static void draw_dialog(sp_editor *editor, sp_mission_editor *missions)
{
    if (sp_gui_popup_is_new()) {
        sp_gui_focus_next();
    }
    sp_gui_next_width(-1);
    bool is_entered =
        sp_gui_text_field("##Mission name", &missions->new_name, "Its name, such as First Job", 1) == SP_TYPING_ENTERED;
    sp_gui_caption(SP_TONE_TEXT, "Opening cutscene", 130);
    sp_gui_same_line();
    const char *chosen = sp_form_choose(&(sp_form){editor, &missions->memory}, "##Opening cutscene",
                                        missions->new_cutscene, sp_list_cutscenes, NULL);
    if (chosen) {
        replace(&missions->new_cutscene, chosen);
    }
    sp_gui_paragraph(SP_TONE_DIM, unwired_trigger(editor->document)
                                      ? "It gets a file in missions/, and the selected trigger starts it."
                                      : "It gets a file in missions/, and a trigger in the middle of the view.");
    sp_gui_push_disabled(sp_is_empty(missions->new_name));
    is_entered =
        sp_form_button("Create##Create mission", "Write the mission (Enter)", SP_BUTTON_PRIMARY, 100) || is_entered;
    sp_gui_pop_disabled();
    sp_gui_same_line();
    if (is_entered && !sp_is_empty(missions->new_name)) {
        sp_editor_later(editor, create_mission, missions, 0);
        sp_gui_close_popup();
    } else if (sp_form_button("Cancel", "Make nothing (Escape)", SP_BUTTON_PLAIN, 100) ||
               sp_gui_key_pressed("Escape")) {
        sp_gui_close_popup();
    }
}

static void draw_placer(sp_editor *editor, sp_mission_editor *missions, sp_trigger_shape shape, const char *label,
                        double width)
{
    bool is_on = missions->places && missions->shape == shape;
    if (sp_form_button(label, "Place a trigger of this shape in the viewport",
                       is_on ? SP_BUTTON_PRIMARY : SP_BUTTON_PLAIN, width)) {
        missions->places = !is_on;
        missions->shape = shape;
        sp_editor_show(editor, &sp_viewport_panel);
    }
}

/// A few steps short of where a new mission's trigger goes, and facing that.
static void ask_for_player(sp_editor *editor)
{
    sp_arena *arena = &editor->arena;
    double yaw_deg = ((const sp_viewport *)sp_editor_state(editor, &sp_viewport_panel))->camera.yaw_deg;
    sp_vec3 at = *sp_editor_creation_point(editor);
    at = (sp_vec3){round(at.x + player_distance * sin(sp_radians(yaw_deg))) + 0.0, ceil(at.y + 0.1),
                   round(at.z + player_distance * cos(sp_radians(yaw_deg))) + 0.0};
    sp_editor_ask(editor, "player.create",
                  SP_TABLE(arena, {"position", sp_value_vec3(arena, at)},
                           {"yaw", sp_value_number(round(remainder(yaw_deg + 180, 360)))}),
                  0);
}

static void draw_tools(sp_editor *editor, sp_mission_editor *missions)
{
    if (sp_form_button(SP_ICON_ADD " New Mission##New Mission",
                       "Write a mission's Lua file, with a trigger that starts it", SP_BUTTON_PLAIN,
                       sp_gui_room().x - 148)) {
        const sp_cutscenes *all = sp_resource_get(editor->document->world, &sp_cutscenes_resource);
        replace(&missions->new_cutscene, all->list.count > 0 ? all->list.items[all->list.count - 1].name : "");
        sp_gui_open_popup("New mission");
    }
    sp_gui_same_line_after(4);
    draw_placer(editor, missions, SP_TRIGGER_SPHERE, SP_ICON_CIRCLE " Sphere##Place sphere", 78);
    sp_gui_same_line_after(4);
    draw_placer(editor, missions, SP_TRIGGER_BOX, SP_ICON_BOX " Box##Place box", 62);
    if (sp_gui_begin_dialog("New mission", (sp_vec2){400, 0})) {
        draw_dialog(editor, missions);
        sp_gui_end_popup();
    }
    if (missions->places && sp_gui_shortcut("Escape", false)) {
        missions->places = false;
        editor->holds_shortcuts = true;
    }
}

static void draw(sp_editor *editor, void *state)
{
    sp_mission_editor *missions = state;
    const sp_world *world = editor->document->world;
    if (!sp_gui_begin_area("missions", (sp_vec2){0}, SP_AREA_PADDED)) {
        return;
    }
    if (sp_gui_area_is_hovered() && sp_gui_mouse_pressed(0)) {
        sp_editor_show(editor, &sp_missions_panel); // The viewport is lent to the editor that was turned to last.
    }
    draw_tools(editor, missions);
    if (sp_count(world, &sp_player_component) == 0 &&
        sp_form_button(SP_ICON_PERSON " Add a player, to set triggers off##Add a player",
                       "The scene has none. It goes just short of the middle of the view.", SP_BUTTON_PLAIN, -1)) {
        ask_for_player(editor);
    }
    draw_list(editor);
    sp_entity active = sp_document_active(editor->document);
    sp_gui_separator();
    if (sp_has(world, active, &sp_mission_trigger_component)) {
        draw_trigger(editor, missions, active);
    } else if (sp_count(world, &sp_mission_trigger_component) > 0) {
        sp_gui_paragraph(SP_TONE_DIM, "Select a trigger, here or in the viewport, to wire and resize it.");
    }
    if (sp_form_button(SP_ICON_GLOBE " Zones and Gangs##Open the map", "Open the map from above", SP_BUTTON_PLAIN,
                       -1)) {
        sp_editor_show(editor, &sp_map_panel);
    }
    sp_gui_end_area();
}

static void deinit(sp_editor *editor, void *state)
{
    (void)editor;
    sp_mission_editor *missions = state;
    free(missions->new_name);
    free(missions->new_cutscene);
    sp_form_memory_deinit(&missions->memory);
}

static void show(sp_editor *editor, void *state, int parameter)
{
    editor->settings.left = fmax(editor->settings.left, least_width);
    sp_editor_show(editor, &sp_viewport_panel);
    sp_editor_show_own(editor, state, parameter);
}

static const sp_editor_action actions[] = {{"Tools", "Mission Editor", .run = show}, {0}};

const sp_panel sp_missions_panel = {
    "Missions",
    SP_ICON_FLAG,
    SP_DOCK_LEFT,
    .state.size = sizeof(sp_mission_editor),
    .deinit = deinit,
    .draw = draw,
    .actions = actions,
    .is_specialist = true,
    .tool = &sp_trigger_tool,
};
