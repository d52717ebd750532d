// Naming, moving and deleting files, with the dialogs that those need.
#include "editor/assets/browser.h"

#include "core/path.h"
#include "editor/files/question.h"
#include "editor/panels.h"

#include <string.h>

#define PREFAB_FOLDER "assets/prefabs"

enum {
    MOST_USERS_NAMED = 4,
};

typedef struct chores {
    sp_naming naming;
    char *path, *name;
    char *complaint; ///< About the name.
    bool wants_keyboard;
    char *warning; ///< While it is set, the user is asked whether to delete `path`.
} chores;

static const struct {
    const char *title, *verb, *script_kind;
} namings[] = {
    [SP_NAMING_AGAIN] = {"Rename File###naming", "Rename"},
    [SP_NAMING_FOLDER] = {"New Folder###naming", "Make"},
    [SP_NAMING_PREFAB] = {"New Prefab###naming", "Make"},
    [SP_NAMING_COMPONENT] = {"New Lua Component###naming", "Make", "component"},
    [SP_NAMING_SYSTEM] = {"New Lua System###naming", "Make", "system"},
    [SP_NAMING_SHADER] = {"New Shader###naming", "Make", "shader"},
};

static void replace(char **text, char *fresh)
{
    free(*text);
    *text = fresh;
}

static chores *chores_about(sp_editor *editor, const char *path)
{
    chores *c = sp_editor_state(editor, &sp_asset_chores_panel);
    replace(&c->path, sp_strdup(path));
    return c;
}

/// Such as "a, b and 3 more".
static const char *summary_of(sp_editor *editor, const sp_value *names)
{
    const char *text = "";
    for (uint32_t i = 0; i < names->count && i < MOST_USERS_NAMED; i++) {
        text = sp_editor_format(editor, "%s%s%s", text, i > 0 ? ", " : "", names->items[i].text);
    }
    return names->count > MOST_USERS_NAMED
               ? sp_editor_format(editor, "%s and %u more", text, names->count - MOST_USERS_NAMED)
               : text;
}

static void warn_of_scripts(sp_editor *editor, const sp_value *result, const char *old_path)
{
    const sp_value *scripts = sp_value_find(result, "scripts");
    if (scripts && scripts->count > 0) {
        sp_editor_say(editor, SP_TONE_WARNING, "scripts are not rewritten, and %s is still named in %s", old_path,
                      summary_of(editor, scripts));
    }
}

static void move(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    const chores *c = state;
    sp_value result;
    if (sp_editor_run(editor, "asset.move",
                      SP_TABLE(&editor->arena, {"from", sp_value_text(c->path)}, {"to", sp_value_text(c->name)}),
                      &result)) {
        sp_editor_say(editor, SP_TONE_TEXT, "Moved to %s", c->name);
        warn_of_scripts(editor, &result, c->path);
    }
}

void sp_browser_move(sp_editor *editor, const char *path, const char *folder)
{
    chores *c = chores_about(editor, path);
    replace(&c->name, sp_listed_path(folder, sp_path_name(path)));
    sp_editor_later(editor, move, c, 0);
}

static void delete_file(sp_editor *editor, void *state, int is_confirmed)
{
    chores *c = state;
    sp_value arguments = SP_TABLE(&editor->arena, {"path", sp_value_text(c->path)});
    sp_value result = SP_NIL;
    if (!is_confirmed && !sp_editor_run(editor, "asset.users", arguments, &result)) {
        return;
    }
    const sp_value *users = sp_value_find(&result, "users");
    if (users && users->count > 0) {
        replace(&c->warning,
                sp_format("%s is used by %s. It will go to the project's .trash folder, and Undo brings it "
                          "back.",
                          c->path, summary_of(editor, users)));
    } else if (sp_editor_run(editor, "asset.delete", arguments, NULL)) {
        sp_editor_say(editor, SP_TONE_TEXT, "Moved %s to the trash; Undo brings it back", c->path);
    }
}

void sp_browser_delete(sp_editor *editor, const char *path)
{
    sp_editor_later(editor, delete_file, chores_about(editor, path), false);
}

static const char *extension_of(const sp_editor *editor, const char *path)
{
    char *whole = sp_path_join(editor->document->project->root, path);
    const char *dot = sp_file_kind_of(whole) == SP_FILE_FOLDER ? NULL : strrchr(sp_path_name(path), '.');
    free(whole);
    return sp_or_empty(dot);
}

static void start_naming(sp_editor *editor, void *state, int naming)
{
    chores *c = state;
    const sp_document *document = editor->document;
    const char *name = "";
    if (naming == SP_NAMING_AGAIN) {
        name = sp_path_name(c->path);
    } else if (naming == SP_NAMING_PREFAB) {
        name = sp_node_tag(document->world, sp_document_active(document));
    }
    c->naming = (sp_naming)naming;
    c->wants_keyboard = true;
    replace(&c->name, sp_strdup(sp_or_empty(name)));
    replace(&c->complaint, NULL);
}

void sp_browser_ask_name(sp_editor *editor, sp_naming naming, const char *path)
{
    sp_editor_later(editor, start_naming, chores_about(editor, path), (int)naming);
}

/// A file keeps its extension unless another is typed.
static const char *named_path(sp_editor *editor, const chores *c)
{
    const char *extension = "";
    if (c->naming == SP_NAMING_AGAIN && !strchr(c->name, '.')) {
        extension = extension_of(editor, c->path);
    } else if (c->naming == SP_NAMING_PREFAB && !sp_path_has_extension(c->name, ".json")) {
        extension = ".json";
    }
    char *folder = c->naming == SP_NAMING_AGAIN ? sp_listed_folder(c->path) : sp_strdup(c->path);
    const char *path = sp_editor_format(editor, "%s%s%s%s", folder, folder[0] ? "/" : "", c->name, extension);
    free(folder);
    return path;
}

static void finish_naming(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    chores *c = state;
    const char *path = named_path(editor, c);
    sp_value arguments = SP_TABLE(&editor->arena, {"path", sp_value_text(path)});
    sp_request request = {c->naming == SP_NAMING_FOLDER ? "folder.create" : "prefab.create", &arguments,
                          .arena = &editor->arena};
    if (c->naming == SP_NAMING_AGAIN) {
        request.name = "asset.move";
        arguments = SP_TABLE(&editor->arena, {"from", sp_value_text(c->path)}, {"to", sp_value_text(path)});
    } else if (namings[c->naming].script_kind) {
        request.name = "script.create";
        arguments = SP_TABLE(&editor->arena, {"kind", sp_value_text(namings[c->naming].script_kind)},
                             {"name", sp_value_text(c->name)});
    }
    sp_error err;
    bool is_unchanged = c->naming == SP_NAMING_AGAIN && strcmp(path, c->path) == 0;
    if (!is_unchanged && !sp_document_run(editor->document, &request, &err)) {
        replace(&c->complaint, sp_strdup(err.message));
        c->wants_keyboard = true;
        return;
    }
    const sp_value *made = sp_value_find(&request.result, "path");
    sp_browser_reveal(editor, made ? made->text : path);
    warn_of_scripts(editor, &request.result, c->path);
    c->naming = SP_NAMING_NOTHING;
}

static void draw_name_form(sp_editor *editor, chores *c)
{
    if (c->wants_keyboard) {
        sp_gui_focus_next();
    }
    sp_gui_next_width(-1);
    bool is_entered = sp_gui_text_field("##Asset name", &c->name, "Name", 1) == SP_TYPING_ENTERED;
    c->wants_keyboard = is_entered && sp_is_empty(c->name);
    if (c->complaint) {
        sp_gui_paragraph(SP_TONE_WARNING, c->complaint);
        sp_gui_name_item(c->complaint);
    }
    sp_gui_space((sp_vec2){0, 4});
    sp_gui_space((sp_vec2){fmax(sp_gui_room().x - 192, 0), 0});
    sp_gui_same_line();
    bool is_cancelled = sp_gui_button("Cancel", SP_BUTTON_PLAIN, 90) || sp_gui_key_pressed("Escape");
    sp_gui_same_line();
    sp_gui_push_disabled(sp_is_empty(c->name));
    is_entered |= sp_gui_button(namings[c->naming].verb, SP_BUTTON_PRIMARY, 90);
    sp_gui_pop_disabled();
    if (is_cancelled) {
        c->naming = SP_NAMING_NOTHING;
    } else if (is_entered && !sp_is_empty(c->name)) {
        sp_editor_later(editor, finish_naming, c, 0);
    }
}

static void draw(sp_editor *editor, void *state)
{
    chores *c = state;
    const char *title = c->naming ? namings[c->naming].title : "###naming";
    if (c->naming && !sp_gui_has_popup()) {
        sp_gui_open_popup(title);
    }
    if (sp_gui_begin_dialog(title, (sp_vec2){420, 0})) {
        if (c->naming) {
            draw_name_form(editor, c);
        }
        if (!c->naming) {
            sp_gui_close_popup();
            sp_editor_wake(editor, 0);
        }
        sp_gui_end_popup();
    }
    int answer = c->warning
                     ? sp_question("Delete a File in Use?", c->warning, (const char *const[]){"Delete", "Cancel", NULL})
                     : SP_NO_ANSWER_YET;
    if (answer != SP_NO_ANSWER_YET) {
        replace(&c->warning, NULL);
    }
    if (answer == 0) {
        sp_editor_later(editor, delete_file, c, true);
    }
}

static void deinit(sp_editor *editor, void *state)
{
    (void)editor;
    chores *c = state;
    free(c->path);
    free(c->name);
    free(c->complaint);
    free(c->warning);
}

static void create(sp_editor *editor, void *state, int naming)
{
    (void)state;
    sp_browser_ask_name(editor, (sp_naming)naming, PREFAB_FOLDER);
}

static const sp_editor_action actions[] = {
    {"Edit", "Create Prefab...", .run = create, .parameter = SP_NAMING_PREFAB, .is_enabled = sp_editor_has_selection},
    {NULL, "New Lua Component...", .run = create, .parameter = SP_NAMING_COMPONENT},
    {NULL, "New Lua System...", .run = create, .parameter = SP_NAMING_SYSTEM},
    {NULL, "New Shader...", .run = create, .parameter = SP_NAMING_SHADER},
    {0},
};

const sp_panel sp_asset_chores_panel = {
    "Asset chores",   .dock = SP_DOCK_NONE, .state.size = sizeof(chores),
    .deinit = deinit, .draw = draw,         .actions = actions,
};
