#include "editor/files/file_menu.h"

#include "core/file.h"
#include "core/path.h"
#include "edit/scene_files.h"
#include "editor/assets/browser.h"
#include "editor/code/shelf.h"
#include "editor/files/dialog.h"
#include "editor/files/exporting.h"
#include "editor/files/question.h"
#include "editor/launcher/launcher.h"
#include "editor/panels.h"
#include "scene/lsim/folder.h"

#include <string.h>

enum {
    MOST_LOSSES_LISTED = 6,
};

typedef enum intent {
    NOTHING,
    NEW_SCENE,
    OPEN_SCENE,
    CLOSE_PROJECT,
    QUIT,
} intent;

typedef struct file_menu {
    intent intent; ///< What is to happen once the changes have been dealt with.
    char *path;    ///< To open.
    bool is_asking;
    char *loss; ///< While it is set, the user is asked whether to go on, though a save has left this out.
} file_menu;

static void carry_out(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    file_menu *menu = state;
    intent wanted = menu->intent;
    menu->intent = NOTHING;
    sp_value arguments = SP_TABLE(&editor->arena, {"discard", sp_value_bool(true)});
    if (wanted == NEW_SCENE) {
        sp_editor_run(editor, "scene.new", arguments, NULL);
    } else if (wanted == OPEN_SCENE) {
        sp_value_append(&editor->arena, &arguments, "path", sp_value_text(menu->path));
        sp_editor_run(editor, "scene.open", arguments, NULL);
    } else if (wanted != NOTHING) {
        sp_document_set_saved(editor->document, true); // So that no autosave offers back what was given up.
        editor->is_done = wanted == QUIT;
        if (wanted == CLOSE_PROJECT) {
            sp_editor_open(editor, NULL, NULL);
        }
    }
}

static void intend(sp_editor *editor, void *state, int wanted)
{
    file_menu *menu = state;
    bool leaves_project =
        wanted == OPEN_SCENE ? !sp_file_is_inside(menu->path, editor->document->project->root) : wanted != NEW_SCENE;
    if (leaves_project && sp_shelf_asks_first(editor, intend, state, wanted)) {
        return;
    }
    menu->intent = (intent)wanted;
    menu->is_asking = sp_document_has_changes(editor->document);
    if (!menu->is_asking) {
        carry_out(editor, state, 0);
    }
}

static void open_chosen(sp_editor *editor, void *state, const char *path)
{
    file_menu *menu = state;
    free(menu->path);
    menu->path = sp_strdup(path);
    sp_editor_later(editor, intend, menu, OPEN_SCENE);
}

void sp_editor_open_scene(sp_editor *editor, const char *path)
{
    open_chosen(editor, sp_editor_state(editor, &sp_file_menu_panel), path);
}

static void tell_of_losses(sp_editor *editor, file_menu *menu, const sp_value *warnings)
{
    sp_editor_say(editor, SP_TONE_WARNING, "Saved in part: %s.%s Save As .json keeps it all.", warnings->items[0].text,
                  warnings->count > 1 ? " The console lists more." : "");
    if (menu->intent == NOTHING) {
        return;
    }
    sp_text text = {0};
    sp_text_append(&text, "The rest of the scene is saved, but:\n");
    for (uint32_t i = 0; i < warnings->count && i < MOST_LOSSES_LISTED; i++) {
        sp_text_printf(&text, "\n%s.", warnings->items[i].text);
    }
    sp_text_append(&text, warnings->count > MOST_LOSSES_LISTED ? "\nThe console lists more." : "");
    free(menu->loss);
    menu->loss = sp_format("%s\n\nA .json scene keeps it all.", text.chars);
    sp_text_deinit(&text);
}

/// With no path, under the scene's own.
static void save_to(sp_editor *editor, void *state, const char *path)
{
    sp_value result;
    if (!sp_editor_run(editor, "scene.save", SP_TABLE(&editor->arena, {"path", sp_value_text(path)}), &result)) {
        ((file_menu *)state)->intent = NOTHING;
        return;
    }
    sp_launcher_take_thumbnail(editor);
    const sp_value *warnings = sp_value_find(&result, "warnings");
    if (warnings) {
        tell_of_losses(editor, state, warnings);
    } else {
        sp_editor_say(editor, SP_TONE_GOOD, "Saved %s", sp_path_name(sp_value_find(&result, "path")->text));
        carry_out(editor, state, 0);
    }
}

/// With `as_json`, it offers the name of a scene that holds everything.
static void choose_file(sp_editor *editor, void *state, sp_file_dialog_kind kind, bool as_json)
{
    const sp_document *document = editor->document;
    char *folder = document->path ? sp_path_parent(document->path) : sp_folder_child(document->project->root, "scenes");
    bool saves = kind == SP_DIALOG_SAVE;
    bool is_lsim = sp_path_is_lsim(sp_or_empty(document->path));
    const char *name = saves && document->path ? sp_path_name(document->path) : NULL;
    if (name && is_lsim && as_json) {
        name = sp_editor_format(editor, "%.*s.json", (int)(strlen(name) - strlen(SP_LSIM_EXTENSION)), name);
    }
    sp_file_dialog_open(editor,
                        &(sp_file_dialog_desc){
                            .kind = kind,
                            .title = saves ? "Save Scene As" : "Open Scene",
                            .verb = saves ? "Save" : "Open",
                            .folder = sp_file_kind_of(folder) == SP_FILE_FOLDER ? folder : document->project->root,
                            .name = name,
                            .accepts = sp_path_is_scene,
                            .extension = is_lsim && !as_json ? SP_LSIM_EXTENSION : ".json",
                            .chosen = saves ? save_to : open_chosen,
                            .state = state,
                        });
    free(folder);
}

static void save_and_go_on(sp_editor *editor, void *state, int asks_for_name)
{
    if (asks_for_name || !editor->document->path) {
        choose_file(editor, state, SP_DIALOG_SAVE, false);
    } else {
        save_to(editor, state, NULL);
    }
}

static void save(sp_editor *editor, void *state, int asks_for_name)
{
    ((file_menu *)state)->intent = NOTHING; // One may be left from a dialog that was cancelled.
    save_and_go_on(editor, state, asks_for_name);
}

static void open_scene(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    choose_file(editor, state, SP_DIALOG_OPEN, false);
}

static void import_asset(sp_editor *editor, void *state, int parameter)
{
    (void)state;
    (void)parameter;
    sp_browser_choose_import(editor, NULL);
}

static void save_as_json(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    choose_file(editor, state, SP_DIALOG_SAVE, true);
}

static void ask_about_loss(sp_editor *editor, file_menu *menu)
{
    int answer =
        sp_question("Go On Without It?", menu->loss, (const char *const[]){"As JSON", "Go On", "Cancel", NULL});
    if (answer != SP_NO_ANSWER_YET) {
        free(menu->loss);
        menu->loss = NULL;
    }
    if (answer == 0 || answer == 1) {
        sp_editor_later(editor, answer == 0 ? save_as_json : carry_out, menu, 0);
    }
}

static void draw(sp_editor *editor, void *state)
{
    file_menu *menu = state;
    if (menu->loss) {
        ask_about_loss(editor, menu);
    }
    if (!menu->is_asking) {
        return;
    }
    const char *path = editor->document->path;
    const char *fault = sp_document_is_saved_in_part(editor->document)
                            ? "was saved only in part, since its format cannot hold all of the scene"
                            : "has changes that are not saved";
    const char *text = sp_editor_format(editor, "%s %s.", path ? sp_path_name(path) : "The scene", fault);
    int answer = sp_question("Save Changes?", text, (const char *const[]){"Save", "Don't Save", "Cancel", NULL});
    menu->is_asking = answer == SP_NO_ANSWER_YET;
    if (answer == 0 || answer == 1) {
        sp_editor_later(editor, answer == 0 ? save_and_go_on : carry_out, menu, false);
    }
}

static void update(sp_editor *editor, void *state)
{
    if (editor->is_asked_to_close) {
        editor->is_asked_to_close = false;
        sp_editor_later(editor, intend, state, QUIT);
    }
}

static void deinit(sp_editor *editor, void *state)
{
    sp_launcher_take_thumbnail(editor);
    free(((file_menu *)state)->path);
    free(((file_menu *)state)->loss);
}

static const sp_editor_action actions[] = {
    {"File", "New Scene", "Ctrl+N", .run = intend, .parameter = NEW_SCENE},
    {"File", "Open Scene...", "Ctrl+O", .run = open_scene},
    {NULL, "Open Scene...", "I", .run = open_scene},
    {"File", "Save Scene", "Ctrl+S", .run = save, .starts_group = true},
    {"File", "Save Scene As...", "Ctrl+Shift+S", .run = save, .parameter = true},
    {NULL, "Save Scene As...", "O", .run = save, .parameter = true},
    {"File", "Import Asset...", "Ctrl+I", .run = import_asset, .starts_group = true},
    {"File", "Export Game...", "Ctrl+Shift+E", .run = sp_exporting_ask},
    {"File", "Close Project", .run = intend, .parameter = CLOSE_PROJECT, .starts_group = true},
    {"File", "Quit", "Ctrl+Q", .run = intend, .parameter = QUIT},
    {0},
};

const sp_panel sp_file_menu_panel = {
    "File",           .dock = SP_DOCK_NONE, .state.size = sizeof(file_menu), .deinit = deinit, .draw = draw,
    .update = update, .actions = actions,
};
