// What the editor remembers between runs.
#include "editor/shell/shell.h"

#include "core/file.h"
#include "core/log.h"
#include "core/path.h"
#include "editor/panels.h"
#include "reflect/get.h"
#include "reflect/json.h"
#include "reflect/patch.h"
#include "reflect/set.h"
#include "reflect/version.h"

#include <stdio.h>

enum {
    SETTINGS_VERSION = 1,
};

#define DOCK_SIZE(member) SP_FIELD(sp_editor_settings, member, #member, .doc = "That dock's size.", SP_RANGE(0, 1e5))
#define TAB(dock, name) SP_FIELD(sp_editor_settings, tabs[dock], name, .doc = "The panel in front there.")

static const sp_field settings_fields[] = {
    SP_FIELD(sp_editor_settings, version, "version", .doc = "Of this file's format."),
    SP_FIELD(sp_editor_settings, scale, "scale", .doc = "Pixels a point; 0 follows the screen.", SP_RANGE(0, 4)),
    SP_FIELD(sp_editor_settings, width, "width", .doc = "Of the window.", SP_RANGE(0, 16384)),
    SP_FIELD(sp_editor_settings, height, "height", .doc = "Of the window.", SP_RANGE(0, 16384)),
    DOCK_SIZE(left),
    DOCK_SIZE(right),
    DOCK_SIZE(bottom),
    TAB(SP_DOCK_LEFT, "leftTab"),
    TAB(SP_DOCK_MIDDLE, "middleTab"),
    TAB(SP_DOCK_RIGHT, "rightTab"),
    TAB(SP_DOCK_BOTTOM, "bottomTab"),
    SP_FIELD(sp_editor_settings, working_folder, "workingFolder", .doc = "Where the launcher looks for projects."),
    SP_LIST_FIELD(sp_editor_settings, recent_projects, "recentProjects", .item = &(const sp_field)SP_ITEM(char *),
                  .doc = "Newest first."),
    SP_FIELD(sp_editor_settings, panels, "panels", .doc = "What each remembers."),
};

static const sp_editor_settings settings_defaults = {
    .version = SETTINGS_VERSION, .left = 240, .right = 340, .bottom = 200};

const sp_type sp_editor_settings_type = SP_TYPE(sp_editor_settings, "editor.json", settings_fields,
                                                .defaults = &settings_defaults, .doc = "The editor's settings.");

void sp_settings_load(sp_editor *editor)
{
    sp_object_init(&sp_editor_settings_type, &editor->settings, NULL);
    char *path = sp_user_path(SP_USER_CONFIG, "editor.json");
    sp_arena arena = {0};
    sp_value root;
    sp_error err;
    if (!path || sp_file_kind_of(path) == SP_FILE_MISSING) {
        editor->settings_as_read = sp_value_clone(&SP_EMPTY_TABLE);
    } else if (!sp_json_load(path, &arena, &root, &err) ||
               !((sp_check_format_version(&root, SETTINGS_VERSION, &err) &&
                  sp_object_set(&sp_editor_settings_type, &editor->settings, &root, NULL, &(sp_unknown_keys){0},
                                &err)) ||
                 sp_error_in_file(&err, path))) {
        sp_log_warn("EDITOR", "%s; the usual settings stand in", err.message);
    } else {
        editor->settings_as_read = sp_value_clone(&root);
    }
    sp_arena_deinit(&arena);
    free(path);
}

void sp_settings_save(sp_editor *editor)
{
    char *path = editor->desc.shows_one_frame ? NULL : sp_user_path(SP_USER_CONFIG, "editor.json");
    if (!path) {
        return;
    }
    if (!editor->settings_as_read) {
        char *aside = sp_format("%s.old", path);
        sp_file_rename_over(path, aside, NULL);
        free(aside);
        editor->settings_as_read = sp_value_clone(&SP_EMPTY_TABLE);
    }
    sp_arena arena = {0};
    sp_value root = sp_object_get(&sp_editor_settings_type, &editor->settings, &arena);
    sp_value unknown = sp_object_leftovers(&sp_editor_settings_type, editor->settings_as_read, &arena);
    sp_value_merge(&arena, &root, &unknown);
    char *folder = sp_path_parent(path);
    sp_error err;
    if (!sp_folder_create(folder, &err) || !sp_json_save(path, &root, &err)) {
        sp_log_warn("EDITOR", "the settings are not saved: %s", err.message);
    }
    free(folder);
    sp_arena_deinit(&arena);
    free(path);
}

void sp_panels_open(sp_editor *editor)
{
    for (const sp_panel *const *panel = sp_panels; *panel; panel++) {
        const sp_type *type = &(*panel)->state;
        void *state = sp_alloc(1, type->size + 1);
        sp_object_init(type, state, NULL);
        const sp_value *remembered = sp_value_find(editor->settings.panels, (*panel)->name);
        if (remembered) {
            sp_object_set(type, state, remembered, NULL, &(sp_unknown_keys){0}, NULL);
        }
        sp_array_push(&editor->panels, (sp_open_panel){*panel, state});
    }
    SP_EACH (sp_open_panel, open, &editor->panels) {
        if (open->panel->init) {
            open->panel->init(editor, open->state);
        }
    }
}

static void remember(sp_editor *editor, const sp_open_panel *open)
{
    sp_arena arena = {0};
    sp_value all =
        sp_value_without(&arena, editor->settings.panels ? editor->settings.panels : &SP_NIL, open->panel->name);
    sp_value_append(&arena, &all, open->panel->name, sp_object_get(&open->panel->state, open->state, &arena));
    sp_value *fresh = sp_value_clone(&all);
    free(editor->settings.panels);
    editor->settings.panels = fresh;
    sp_arena_deinit(&arena);
}

void sp_panels_close(sp_editor *editor)
{
    SP_EACH (sp_open_panel, open, &editor->panels) {
        if (open->panel->deinit) {
            open->panel->deinit(editor, open->state);
        }
    }
    SP_EACH (sp_open_panel, open, &editor->panels) {
        if (open->panel->state.field_count > 0) {
            remember(editor, open);
        }
        sp_object_deinit(&open->panel->state, open->state);
        free(open->state);
    }
    sp_array_deinit(&editor->panels);
    editor->errands.count = 0;
}
