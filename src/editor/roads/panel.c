// The road editor's tab.
#include "editor/roads/roads.h"

#include "editor/panels.h"
#include "reflect/get.h"
#include "reflect/patch.h"
#include "reflect/set.h"

#include <string.h>

#define PIECE_ADVICE "Click to place it. Near a green end it joins on. R turns it, and Escape puts it away."

static const sp_map_mode modes[] = {
    {"Select", "Pick a road, and drag its points",
     "Click a road. Drag a dot to bend it, or a ring to add a point. Delete over a dot removes that."},
    {"Draw", "Draw a curving road, point by point",
     "Click where the road is to run. Enter finishes, and a click on the first point makes a loop."},
    {"Straight", "Place a straight piece", PIECE_ADVICE},
    {"Corner", "Place a quarter turn, which bends towards the pointer", PIECE_ADVICE},
    {"T-Junction", "Place a junction of three roads", PIECE_ADVICE},
    {"Crossroad", "Place a junction of four roads", PIECE_ADVICE},
};

static const char *const field_names[] = {
    "Lanes",           "Width",       "OneWay",      "SpeedLimit",    "Parking",
    "Markings",        "Texture",     "Sidewalks",   "SidewalkWidth", "SidewalkHeight",
    "SidewalkTexture", "LampSpacing", "TreeSpacing", "Bridge",        NULL,
};

static void change_style(const sp_form *form, const char *path, const sp_value *value)
{
    sp_editor *editor = form->editor;
    sp_road_editor *roads = sp_editor_state(editor, &sp_road_panel);
    const char *name = strchr(path, '.') + 1;
    sp_value style = sp_value_without(&editor->arena, roads->style ? roads->style : &SP_NIL, name);
    if (value) {
        sp_value_append(&editor->arena, &style, name, *value);
    }
    sp_road trial;
    sp_error err;
    sp_object_init(&sp_road_component.type, &trial, NULL);
    if (sp_object_set(&sp_road_component.type, &trial, &style, NULL, NULL, &err)) {
        sp_value *fresh = sp_value_clone(&style);
        free(roads->style);
        roads->style = fresh;
    } else {
        sp_editor_say(editor, SP_TONE_ERROR, "%s", err.message);
    }
    sp_object_deinit(&sp_road_component.type, &trial);
}

static void draw_style_fields(sp_editor *editor, sp_road_editor *roads, const sp_value *values,
                              const char *const *names)
{
    sp_form form = {editor, &roads->memory, change_style};
    for (; *names; names++) {
        sp_form_field(&form, "New road", sp_type_field(&sp_road_component.type, *names), sp_value_find(values, *names),
                      sp_value_find(roads->style, *names) != NULL);
    }
}

static const char *const *shape_field_names(bool is_spline)
{
    static const char *const names[][2] = {{"Length", NULL}, {"Smooth", NULL}};
    return names[is_spline];
}

static void draw_style(sp_editor *editor, sp_road_editor *roads)
{
    sp_map_heading("New roads");
    sp_road sample = sp_road_editor_sample(roads);
    sp_value values = sp_object_get(&sp_road_component.type, &sample, &editor->arena);
    draw_style_fields(editor, roads, &values, shape_field_names(roads->mode == SP_ROAD_MODE_DRAW));
    draw_style_fields(editor, roads, &values, field_names);
    sp_object_deinit(&sp_road_component.type, &sample);
}

static void draw_selected(sp_editor *editor, sp_road_editor *roads)
{
    const sp_world *world = editor->document->world;
    sp_entity entity = sp_document_active(editor->document);
    const sp_road *road = sp_get(world, entity, &sp_road_component);
    if (!road) {
        sp_gui_separator();
        sp_gui_paragraph(SP_TONE_TEXT, sp_count(world, &sp_road_component) > 0
                                           ? "No road is selected. Click one to set its lanes and sidewalks."
                                           : "There are no roads yet. Choose Draw, or one of the four pieces.");
        return;
    }
    sp_map_heading(sp_node_tag(world, entity));
    sp_map_draw_fields(editor, &roads->memory, entity, &sp_road_component, shape_field_names(road->points.count > 0));
    sp_map_draw_fields(editor, &roads->memory, entity, &sp_road_component, field_names);
}

static void draw(sp_editor *editor, void *state)
{
    sp_road_editor *roads = state;
    if (!sp_map_begin_page(editor)) {
        return;
    }
    if (sp_map_draw_modes(modes, SP_COUNT(modes), &roads->mode)) {
        sp_road_editor_finish(editor, roads, false);
        roads->turns = 0;
        if (roads->mode != SP_ROAD_MODE_SELECT && sp_count(editor->document->world, &sp_road_component) == 0) {
            sp_map_look_down(editor, SP_MAP_HEIGHT, true);
        }
    }
    sp_map_draw_look_button(editor);
    (roads->mode == SP_ROAD_MODE_SELECT ? draw_selected : draw_style)(editor, roads);
    sp_gui_end_area();
}

static void deinit(sp_editor *editor, void *state)
{
    (void)editor;
    sp_road_editor *roads = state;
    free(roads->style);
    sp_array_deinit(&roads->drawn);
    sp_form_memory_deinit(&roads->memory);
}

static const sp_editor_action actions[] = {{"Tools", "Road Editor", .run = sp_map_show_own}, {0}};

const sp_panel sp_road_panel = {
    "Roads",
    SP_ICON_ROAD,
    SP_DOCK_LEFT,
    .state.size = sizeof(sp_road_editor),
    .deinit = deinit,
    .draw = draw,
    .actions = actions,
    .is_specialist = true,
    .tool = &sp_road_tool,
};
