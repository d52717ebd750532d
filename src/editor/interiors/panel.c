// The interior editor's tab.
#include "editor/interiors/interiors.h"

#include "edit/stages.h"
#include "editor/panels.h"
#include "scene/interiors.h"

#include <string.h>

static const struct {
    const char *label, *layout, *name;
} layouts[] = {{"Bare room", "BARE", "Room"}, {"Furnished home", "HOME", "Home"}, {"Stocked shop", "SHOP", "Shop"}};

static const sp_map_mode door_modes[] = {
    {"Place House", "Place a house outside whose front door leads here",
     "Click the ground. The house faces a road nearby, and R turns it."},
    {"Place Door", "Place a door outside that leads here",
     "Click a building to use its front door, or the ground for a door of its own."},
};

static const char *free_name(sp_editor *editor, const char *stem)
{
    const char *name = stem;
    for (int number = 2; sp_stages_item_named(editor->document, name); number++) {
        name = sp_editor_format(editor, "%s %d", stem, number);
    }
    return name;
}

static void create(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    sp_interior_editor *interiors = state;
    sp_arena *arena = &editor->arena;
    const char *name =
        sp_is_empty(interiors->new_name) ? free_name(editor, layouts[interiors->layout].name) : interiors->new_name;
    sp_value arguments =
        SP_TABLE(arena, {"name", sp_value_text(name)}, {"layout", sp_value_text(layouts[interiors->layout].layout)},
                 {"size", sp_value_numbers(arena, (const double[]){interiors->width, interiors->depth}, 2)});
    if (sp_editor_run(editor, "interior.open", SP_EMPTY_TABLE, NULL) &&
        sp_editor_run(editor, "interior.create", arguments, NULL)) {
        interiors->chosen = sp_interior_id_of(sp_stages_item_named(editor->document, name));
        interiors->mode = SP_DOOR_MODE_NONE;
        sp_interior_ask_to_open(editor, interiors->chosen);
        free(interiors->new_name);
        interiors->new_name = NULL;
    }
}

static void draw_caption(const char *text)
{
    sp_gui_caption(SP_TONE_DIM, text, 0.44 * sp_gui_room().x);
    sp_gui_same_line();
    sp_gui_next_width(-1);
}

static void draw_creation(sp_editor *editor, sp_interior_editor *interiors)
{
    sp_map_heading("New interior");
    draw_caption("Name");
    bool is_entered = sp_gui_text_field("##New interior's name", &interiors->new_name,
                                        free_name(editor, layouts[interiors->layout].name), 1) == SP_TYPING_ENTERED;
    sp_gui_tooltip("Its name, which doors and prompts use");
    draw_caption("Start with");
    if (sp_gui_begin_combo("##Layout", layouts[interiors->layout].label)) {
        for (int i = 0; i < (int)SP_COUNT(layouts); i++) {
            interiors->layout = sp_gui_choice(layouts[i].label, NULL, i == interiors->layout) ? i : interiors->layout;
        }
        sp_gui_end_combo();
    }
    sp_gui_tooltip("What is in it at first");
    if (interiors->layout == 0) {
        sp_map_number("Width", "Along the door's wall", &interiors->width, (sp_gui_number){5, 200, 0.1, "m"});
        sp_map_number("Depth", "From the door to the far wall", &interiors->depth, (sp_gui_number){5, 200, 0.1, "m"});
    }
    if (sp_map_button("Create Interior", "Make it, with walls, light and a way out, and open it", SP_BUTTON_PRIMARY) ||
        is_entered) {
        sp_editor_later(editor, create, interiors, 0);
    }
}

/// The list is the scene's, so it is changed from outside.
static void ask_outside(sp_editor *editor, const char *command, sp_value arguments)
{
    sp_interior_ask_to_open(editor, 0);
    sp_editor_ask(editor, command, arguments, 0);
}

static void draw_name(sp_editor *editor, sp_interior_editor *interiors, const char *name)
{
    if (!interiors->is_renaming) {
        free(interiors->typed_name);
        interiors->typed_name = sp_strdup(name);
    }
    draw_caption("Name");
    sp_gui_typing typing = sp_gui_text_field("##Interior's name", &interiors->typed_name, "Name", 1);
    interiors->is_renaming = sp_gui_item_is_active();
    sp_gui_tooltip("Type to rename it. Its doors follow.");
    if (typing >= SP_TYPING_ENTERED && strcmp(sp_or_empty(interiors->typed_name), name) != 0) {
        ask_outside(editor, "interior.rename",
                    SP_TABLE(&editor->arena, {"interior", sp_value_text(name)},
                             {"name", sp_value_text(interiors->typed_name)}));
        sp_interior_ask_to_open(editor, editor->document->interior);
    }
}

static void show_sky(sp_editor *editor, void *state, int parameter)
{
    (void)state;
    (void)parameter;
    sp_editor_show(editor, &sp_scene_settings_panel);
}

static void draw_chosen(sp_editor *editor, sp_interior_editor *interiors, const sp_value *item)
{
    sp_gui_separator();
    sp_gui_push_number(interiors->chosen);
    draw_name(editor, interiors, sp_stages_name_of(item));
    sp_gui_pop_id();
    if (editor->document->interior != interiors->chosen) {
        if (sp_map_half_button("Go Inside", "Edit it, in a tab of the viewport", SP_BUTTON_PLAIN, true)) {
            sp_interior_ask_to_open(editor, interiors->chosen);
        }
    } else if (sp_map_half_button("Sky and Sound", "Show the World tab, which is now this interior's", SP_BUTTON_PLAIN,
                                  true)) {
        sp_editor_later(editor, show_sky, NULL, 0);
    }
    if (sp_map_half_button("Delete", "Delete it, and shut its doors. Undo brings it back.", SP_BUTTON_PLAIN, false)) {
        ask_outside(editor, "interior.delete",
                    SP_TABLE(&editor->arena, {"interior", sp_value_text(sp_stages_name_of(item))}));
    }
    if (sp_map_draw_modes(door_modes, SP_COUNT(door_modes), &interiors->mode)) {
        interiors->turns = 0;
        sp_interior_ask_to_open(editor, 0);
    }
    if (editor->document->interior) {
        sp_gui_paragraph(SP_TONE_DIM, "Fill it from the Create menu and the Assets tab. F5 starts the player here.");
    }
}

static void draw_list(sp_editor *editor, sp_interior_editor *interiors, const sp_value *list)
{
    for (uint32_t i = 0; i < list->count; i++) {
        sp_id id = sp_interior_id_of(&list->items[i]);
        sp_gui_push_number(i);
        if (sp_gui_choice(sp_stages_name_of(&list->items[i]), NULL, id == interiors->chosen)) {
            interiors->clicked = id;
        }
        if (sp_gui_item_is_hovered() && sp_gui_mouse_double_clicked()) {
            sp_interior_ask_to_open(editor, id);
        }
        sp_gui_tooltip("Double-click to go inside");
        sp_gui_pop_id();
    }
}

/// A click counts a frame late, so that a name that was being typed still goes to its own interior.
static void follow_choice(const sp_document *document, sp_interior_editor *interiors, const sp_value *list)
{
    interiors->chosen = interiors->clicked ? interiors->clicked : interiors->chosen;
    interiors->clicked = 0;
    if (interiors->seen_interior != document->interior && document->interior) {
        interiors->chosen = document->interior;
        interiors->mode = SP_DOOR_MODE_NONE;
    }
    interiors->seen_interior = document->interior;
    if (!sp_stages_item(document, interiors->chosen)) {
        interiors->chosen = list->count > 0 ? sp_interior_id_of(&list->items[0]) : 0;
        interiors->mode = SP_DOOR_MODE_NONE;
    }
}

static void draw(sp_editor *editor, void *state)
{
    sp_interior_editor *interiors = state;
    if (!sp_map_begin_page(editor)) {
        return;
    }
    const sp_value *list = sp_stages_list(editor->document);
    follow_choice(editor->document, interiors, list);
    draw_list(editor, interiors, list);
    const sp_value *item = sp_stages_item(editor->document, interiors->chosen);
    if (item) {
        draw_chosen(editor, interiors, item);
    } else {
        sp_gui_paragraph(SP_TONE_TEXT, "There are no interiors yet. Create one, and then place a house or a door that "
                                       "leads to it.");
    }
    draw_creation(editor, interiors);
    sp_gui_end_area();
}

static void init(sp_editor *editor, void *state)
{
    (void)editor;
    *(sp_interior_editor *)state = (sp_interior_editor){.mode = SP_DOOR_MODE_NONE, .width = 10, .depth = 10};
}

static void deinit(sp_editor *editor, void *state)
{
    (void)editor;
    sp_interior_editor *interiors = state;
    sp_array_deinit(&interiors->tabs);
    free(interiors->new_name);
    free(interiors->typed_name);
}

static const sp_editor_action actions[] = {{"Tools", "Interior Editor", .run = sp_map_show_own}, {0}};

const sp_panel sp_interior_panel = {
    "Interiors",           SP_ICON_HOME,          SP_DOCK_LEFT, .state.size = sizeof(sp_interior_editor),
    .init = init,          .deinit = deinit,      .draw = draw, .actions = actions,
    .is_specialist = true, .tool = &sp_door_tool,
};
