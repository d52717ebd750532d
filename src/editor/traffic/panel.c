// The traffic editor's tab.
#include "editor/traffic/traffic.h"

#include "editor/panels.h"
#include "game/npc/npc.h"
#include "road/waypoint.h"

static const sp_map_mode modes[] = {
    {"Select", "Pick and move your waypoints",
     "Blue lanes come from roads. Orange waypoints are yours: drag one to move it. Delete removes it."},
    {"Add", "Lay a chain of waypoints",
     "Click to lay waypoints, each linked to the next. Click another to link to it and finish, or press Enter."},
    {"Link", "Connect and disconnect waypoints",
     "Drag from one of your waypoints to any other. The same drag takes a link away."},
    {"Signals", "Add and remove traffic lights",
     "Click a junction's ring, or one of your waypoints. A junction is where three roads or more meet."},
    {"Patrol", "Draw the round that an NPC walks",
     "Click an NPC's ring, or the ground to place one. Then click its stops. Enter finishes."},
    {"Preview", "Watch where cars would go", "Click any waypoint to send cars from it. Escape stops them."},
};

static void draw_selected(sp_editor *editor, sp_traffic_editor *traffic)
{
    static const char *const waypoint_names[] = {
        "SpeedLimit", "IsIntersection", "HasTrafficLight", "LightCycleTime", "LightPhase", "NextWaypoints", NULL};
    static const char *const junction_names[] = {"Signals", "LightCycleTime", "LightPhase", "Crossings", NULL};
    static const char *const npc_names[] = {"LoopWaypoints", "Waypoints", NULL};
    static const struct {
        const sp_component *component;
        const char *const *names;
    } kinds[] = {
        {&sp_waypoint_component, waypoint_names},
        {&sp_junction_component, junction_names},
        {&sp_npc_component, npc_names},
    };
    const sp_world *world = editor->document->world;
    sp_entity entity = sp_document_active(editor->document);
    for (size_t i = 0; i < SP_COUNT(kinds); i++) {
        if (sp_has(world, entity, kinds[i].component)) {
            sp_map_heading(sp_node_tag(world, entity));
            sp_map_draw_fields(editor, &traffic->memory, entity, kinds[i].component, kinds[i].names);
        }
    }
}

static void draw_preview(sp_editor *editor, sp_traffic_preview *preview)
{
    sp_map_heading(sp_editor_format(editor, "Preview: %d of %d cars", preview->count, SP_MOST_PREVIEW_CARS));
    if (preview->has_dead_end) {
        sp_gui_paragraph(SP_TONE_WARNING, "A car has met a dead end, which is marked in red.");
    }
    if (sp_map_button("Stop Preview", "Take the ghost cars away (Escape)", SP_BUTTON_PLAIN)) {
        *preview = (sp_traffic_preview){0};
    }
}

static void draw(sp_editor *editor, void *state)
{
    sp_traffic_editor *traffic = state;
    if (!sp_map_begin_page(editor)) {
        return;
    }
    if (sp_map_draw_modes(modes, SP_COUNT(modes), &traffic->mode)) {
        traffic->is_chaining = false;
    }
    sp_map_draw_look_button(editor);
    if (traffic->mode != SP_TRAFFIC_PATROL && sp_count(editor->document->world, &sp_waypoint_component) == 0) {
        sp_gui_separator();
        sp_gui_paragraph(SP_TONE_TEXT, "There are no lanes yet. Every road brings its own, and traffic with them. "
                                       "Choose Add to lay others.");
        if (sp_map_button("Open the Road Editor", "Lay a road, which brings lanes", SP_BUTTON_PLAIN)) {
            sp_editor_start_action(editor, "Road Editor");
        }
    }
    if (traffic->preview.start) {
        draw_preview(editor, &traffic->preview);
    }
    draw_selected(editor, traffic);
    sp_gui_end_area();
}

static void deinit(sp_editor *editor, void *state)
{
    (void)editor;
    sp_form_memory_deinit(&((sp_traffic_editor *)state)->memory);
}

static const sp_editor_action actions[] = {{"Tools", "Traffic Editor", .run = sp_map_show_own}, {0}};

const sp_panel sp_traffic_panel = {
    "Traffic",
    SP_ICON_CAR,
    SP_DOCK_LEFT,
    .state.size = sizeof(sp_traffic_editor),
    .deinit = deinit,
    .draw = draw,
    .actions = actions,
    .is_specialist = true,
    .tool = &sp_traffic_tool,
};
