#include "editor/launcher/launcher.h"

#include "core/encoding.h"
#include "core/file.h"
#include "core/path.h"
#include "core/system.h"
#include "editor/files/dialog.h"
#include "editor/launcher/projects.h"

#include <string.h>

static const double side_width = 330;
static const double margin = 22;
static const sp_vec2 card_size = {208, 117};
static const double card_gap = 14;
static const double caption_height = 48;

/// No frame is drawn while a project is made, so one that says so is given this long to reach the screen first.
static const double notice_seconds = 0.1;

typedef struct sp_launcher {
    sp_known_projects projects;
    char *name;
    int template;
    bool is_plain; ///< If it is a city, it has no demo game.
    char *complaint;
    double creates_at; ///< 0 unless Create has been pressed.
} launcher;

static const struct {
    const char *name, *icon, *title, *words;
} template_looks[] = {
    {"city", SP_ICON_CAR, "City", "A city to walk and drive in"},
    {"empty", SP_ICON_CUBE, "Empty", "Bare ground and a camera"},
    {"platformer", SP_ICON_GAMEPAD, "Platformer", "A small finished 2D game"},
};

void sp_launcher_close(sp_editor *editor)
{
    launcher *l = editor->launcher;
    if (l) {
        sp_projects_deinit(&l->projects);
        free(l->name);
        free(l->complaint);
        free(l);
        editor->launcher = NULL;
    }
}

static void complain(sp_editor *editor, const char *message)
{
    free(editor->launcher->complaint);
    editor->launcher->complaint = sp_strdup(message);
    sp_editor_wake(editor, 0);
}

static void open_folder(sp_editor *editor, void *state, const char *path)
{
    (void)state;
    sp_error err;
    if (sp_editor_open(editor, path, &err)) {
        sp_launcher_close(editor);
    } else {
        complain(editor, err.message);
    }
}

static void open_known(sp_editor *editor, void *state, int index)
{
    open_folder(editor, NULL, ((launcher *)state)->projects.items[index].folder);
}

static bool is_city(const sp_editor *editor, const launcher *l)
{
    return strcmp(editor->desc.templates[l->template], "city") == 0;
}

static void create(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    const launcher *l = state;
    if (sp_is_empty(l->name) || l->name[0] == '.' || l->name[0] == ' ' || strpbrk(l->name, "/\\")) {
        complain(editor, "Give the project a name that could be a folder's: no slash, and no dot or space in front.");
        return;
    }
    char *working = sp_working_folder(editor);
    char *folder = sp_path_join(working, l->name);
    sp_error err;
    if (editor->desc.make_project(folder, l->template, l->is_plain && is_city(editor, l),
                                  1 + sp_system_entropy() % 1000000, &err)) {
        open_folder(editor, NULL, folder);
    } else {
        complain(editor, err.message);
    }
    free(folder);
    free(working);
}

static void set_working_folder(sp_editor *editor, void *state, const char *path)
{
    launcher *l = state;
    free(editor->settings.working_folder);
    editor->settings.working_folder = sp_utf8_mended(path);
    sp_projects_deinit(&l->projects);
    sp_projects_find(editor, &l->projects);
}

static void choose_folder(sp_editor *editor, void *state, int is_working)
{
    char *working = sp_working_folder(editor);
    sp_file_dialog_open(editor, &(sp_file_dialog_desc){
                                    SP_DIALOG_FOLDER, is_working ? "Working Folder" : "Open Project", "Choose", working,
                                    .chosen = is_working ? set_working_folder : open_folder, .state = state});
    free(working);
}

static void draw_heading(const char *text)
{
    sp_gui_space((sp_vec2){0, 12});
    sp_gui_push_font(SP_FONT_BOLD);
    sp_gui_text(SP_TONE_TEXT, text);
    sp_gui_pop_font();
    sp_gui_space((sp_vec2){0, 2});
}

static void draw_template(launcher *l, int index, const char *name)
{
    size_t look = 0;
    while (look + 1 < SP_COUNT(template_looks) && strcmp(template_looks[look].name, name) != 0) {
        look++;
    }
    l->template = sp_gui_hot_spot(template_looks[look].title, (sp_vec2){sp_gui_room().x, 52}) ? index : l->template;
    sp_gui_box box = sp_gui_item_box();
    sp_gui_draw_box(box, sp_gui_color(sp_gui_item_is_hovered() ? SP_TONE_RAISED : SP_TONE_FIELD), 6, 0);
    if (l->template == index) {
        sp_gui_draw_box(box, sp_gui_color(SP_TONE_ACCENT), 6, 1.5);
    }
    sp_gui_push_font(SP_FONT_TITLE);
    sp_gui_draw_text((sp_vec2){box.min.x + 12, box.min.y + 9},
                     sp_gui_color(l->template == index ? SP_TONE_ACCENT : SP_TONE_DIM), template_looks[look].icon, 0);
    sp_gui_pop_font();
    sp_gui_draw_text((sp_vec2){box.min.x + 56, box.min.y + 8}, sp_gui_color(SP_TONE_TEXT), template_looks[look].title,
                     0);
    sp_gui_draw_text((sp_vec2){box.min.x + 56, box.min.y + 27}, sp_gui_color(SP_TONE_DIM), template_looks[look].words,
                     0);
}

static void draw_new_project(sp_editor *editor, launcher *l)
{
    draw_heading("New project");
    for (int i = 0; editor->desc.templates[i]; i++) {
        draw_template(l, i, editor->desc.templates[i]);
    }
    sp_gui_space((sp_vec2){0, 4});
    sp_gui_next_width(-96);
    bool creates = sp_gui_text_field("##Project name", &l->name, "Its name", 1) == SP_TYPING_ENTERED;
    sp_gui_same_line();
    if (sp_gui_button("Create", SP_BUTTON_PRIMARY, 90) || creates) {
        l->creates_at = sp_time_now() + notice_seconds;
    }
    if (is_city(editor, l)) {
        sp_gui_checkbox("Without the demo game", &l->is_plain);
    }
    if (l->creates_at > sp_time_now()) {
        sp_gui_paragraph(SP_TONE_ACCENT, "Making the project. A city takes a little while.");
        sp_editor_wake(editor, l->creates_at - sp_time_now());
    } else if (l->creates_at > 0) {
        l->creates_at = 0;
        sp_editor_later(editor, create, l, 0);
    }
}

static void draw_side(sp_editor *editor, launcher *l)
{
    sp_gui_push_font(SP_FONT_TITLE);
    sp_gui_text(SP_TONE_ACCENT, "Sprawl");
    sp_gui_pop_font();
    sp_gui_text(SP_TONE_DIM, sp_editor_format(editor, "Version %s", sp_version()));
    draw_new_project(editor, l);
    draw_heading("Working folder");
    char *working = sp_working_folder(editor);
    sp_gui_paragraph(SP_TONE_DIM, working);
    free(working);
    if (sp_gui_button("Change...", SP_BUTTON_PLAIN, 0)) {
        sp_editor_later(editor, choose_folder, l, true);
    }
    sp_gui_same_line();
    if (sp_gui_button("Open Another Project...", SP_BUTTON_PLAIN, -1)) {
        sp_editor_later(editor, choose_folder, l, false);
    }
    if (l->complaint) {
        sp_gui_space((sp_vec2){0, 8});
        sp_gui_paragraph(SP_TONE_ERROR, l->complaint);
    }
}

static bool draw_card(sp_editor *editor, const sp_known_project *project)
{
    bool is_clicked = sp_gui_hot_spot("##card", (sp_vec2){card_size.x, card_size.y + caption_height});
    sp_gui_name_item(sp_editor_format(editor, "Project %s", project->name));
    sp_gui_tooltip(project->folder);
    sp_gui_box box = sp_gui_item_box();
    sp_gui_box picture = {box.min, {box.max.x, box.min.y + card_size.y}};
    sp_gui_draw_box(box, sp_gui_color(SP_TONE_PANEL), 4, 0);
    if (project->thumbnail.name) {
        sp_gui_draw_image(picture, project->thumbnail.name, false);
    } else {
        sp_gui_draw_box(picture, sp_gui_color(SP_TONE_RAISED), 4, 0);
        sp_gui_push_font(SP_FONT_TITLE);
        sp_gui_draw_text((sp_vec2){box.min.x + card_size.x / 2 - 16, box.min.y + card_size.y / 2 - 16},
                         sp_gui_color(SP_TONE_DIM), SP_ICON_CUBES, 0);
        sp_gui_pop_font();
    }
    sp_gui_draw_text((sp_vec2){box.min.x + 10, picture.max.y + 7}, sp_gui_color(SP_TONE_TEXT), project->name,
                     card_size.x - 20);
    sp_gui_draw_text((sp_vec2){box.min.x + 10, picture.max.y + 25}, sp_gui_color(SP_TONE_DIM), project->folder,
                     card_size.x - 20);
    if (sp_gui_item_is_hovered()) {
        sp_gui_draw_box(box, sp_gui_color(SP_TONE_ACCENT), 4, 2);
        sp_gui_set_cursor(SP_CURSOR_HAND);
    }
    return is_clicked;
}

static void draw_projects(sp_editor *editor, launcher *l)
{
    if (l->projects.count == 0) {
        draw_heading("No projects yet");
        sp_gui_paragraph(SP_TONE_DIM, "Choose a template and a name, and you will be in it in a moment.");
    }
    size_t columns = (size_t)fmax(1, (sp_gui_room().x + card_gap) / (card_size.x + card_gap));
    for (size_t i = 0, column = 0; i < l->projects.count; i++, column = (column + 1) % columns) {
        const sp_known_project *project = &l->projects.items[i];
        if (i == 0 || project->is_recent != project[-1].is_recent) {
            draw_heading(project->is_recent ? "Recent" : "In the working folder");
            column = 0;
        } else if (column > 0) {
            sp_gui_same_line_after(card_gap);
        } else {
            sp_gui_space((sp_vec2){0, card_gap - 8});
        }
        sp_gui_push_number(i);
        if (draw_card(editor, project)) {
            sp_editor_later(editor, open_known, l, (int)i);
        }
        sp_gui_pop_id();
    }
}

void sp_launcher_draw(sp_editor *editor)
{
    if (!editor->launcher) {
        editor->launcher = sp_new(launcher);
        sp_projects_find(editor, &editor->launcher->projects);
        sp_window_set_title(*editor->desc.window, "Sprawl");
    }
    double height = sp_gui_room().y;
    sp_gui_draw_box((sp_gui_box){{0, 0}, {side_width + 2 * margin, height}}, sp_gui_color(SP_TONE_PANEL), 0, 0);
    sp_gui_set_pen((sp_vec2){margin, margin});
    if (sp_gui_begin_area("side", (sp_vec2){side_width, -margin}, 0)) {
        draw_side(editor, editor->launcher);
        sp_gui_end_area();
    }
    sp_gui_set_pen((sp_vec2){side_width + 3 * margin, margin});
    if (sp_gui_begin_area("projects", (sp_vec2){0}, 0)) {
        draw_projects(editor, editor->launcher);
        sp_gui_end_area();
    }
    editor->is_done = editor->is_done || sp_gui_shortcut("Ctrl+Q", false);
}
