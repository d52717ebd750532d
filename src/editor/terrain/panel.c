// The tab of the terrain and city tools. The brush is the viewport's, so that its key works without the tab.
#include "building/building.h"
#include "ecs/query.h"
#include "edit/siting.h"
#include "editor/create_actions.h"
#include "editor/panels.h"
#include "editor/terrain/founding.h"
#include "game/character/character.h"
#include "game/vehicle/vehicle.h"
#include "scene/mesh.h"
#include "scene/transform.h"

typedef struct terrain_editor {
    sp_founding founding;
    sp_form_memory memory;
    bool replaces_ground;
} terrain_editor;

// By sp_terrain_tool.
static const sp_map_mode brushes[] = {
    {"Raise", "Pile the ground up", "Drag on the ground. Shift lowers it, and Escape puts the brush down."},
    {"Lower", "Dig the ground away", "Drag on the ground. Shift raises it, and Escape puts the brush down."},
    {"Smooth", "Even out bumps", "Drag over bumps and cliffs."},
    {"Flatten", "Level the ground", "Drag outwards from the height that you want."},
    {"Paint", "Colour the ground", "Drag to lay the colour on."},
    {"Scatter", "Plant trees", "Drag to plant trees. Shift fells them."},
};

static sp_brush *brush_of(const sp_editor *editor)
{
    return &((sp_viewport *)sp_editor_state(editor, &sp_viewport_panel))->brush;
}

/// The selected one, or else any.
static sp_entity terrain_of(const sp_document *document)
{
    sp_entity active = sp_document_active(document);
    if (sp_has(document->world, active, &sp_terrain_component)) {
        return active;
    }
    sp_query q = SP_QUERY(document->world, &sp_terrain_component);
    return sp_query_next(&q) ? q.entity : SP_NO_ENTITY;
}

static void draw_brushes(sp_brush *brush)
{
    int chosen = brush->is_on ? (int)brush->tool : -1;
    if (sp_map_draw_modes(brushes, SP_COUNT(brushes), &chosen)) {
        brush->is_on = !brush->is_on || (int)brush->tool != chosen;
        brush->tool = (sp_terrain_tool)chosen;
    }
    if (chosen < 0) {
        sp_gui_paragraph(SP_TONE_DIM, "Choose a brush, and drag on the ground.");
    }
    sp_map_number("Radius", "Where the brush has faded to nothing", &brush->radius,
                  (sp_gui_number){SP_LEAST_BRUSH, SP_MOST_BRUSH, 0.2, "m"});
    sp_map_number("Strength", "How much each touch does", &brush->strength,
                  (sp_gui_number){0, 1, 0.005, .is_slider = true});
    if (brush->tool == SP_TERRAIN_PAINT) {
        sp_gui_next_width(-1);
        sp_gui_color_field("##Paint colour", &brush->color);
        sp_gui_tooltip("The colour to paint with");
    }
}

static void draw_land(sp_editor *editor, terrain_editor *t, sp_entity entity)
{
    static const char *const noise[] = {"Seed", "Size", "Scale", "Octaves", "Persistence", "Lacunarity", NULL};
    static const char *const land[] = {"GridScale",  "HeightScale", "HeightMap", "Water",
                                       "WaterLevel", "TreeDensity", NULL};
    const sp_world *world = editor->document->world;
    const sp_terrain *terrain = sp_get(world, entity, &sp_terrain_component);
    if (sp_is_empty(terrain->height_map)) {
        sp_map_draw_fields(editor, &t->memory, entity, &sp_terrain_component, noise);
    } else {
        sp_gui_paragraph(SP_TONE_DIM, "Its heights come from a map. With none, they would come from noise.");
    }
    sp_map_draw_fields(editor, &t->memory, entity, &sp_terrain_component, land);
    sp_gui_push_disabled(terrain->strokes.count == 0);
    if (sp_map_button("Clear Brush Strokes", "Take back all that brushes have done to it", SP_BUTTON_PLAIN)) {
        sp_editor_ask(editor, "field.reset",
                      SP_TABLE(&editor->arena, {"entities", sp_editor_one(editor, sp_node_id(world, entity))},
                               {"path", sp_value_text("Terrain.Strokes")}),
                      0);
    }
    sp_gui_pop_disabled();
}

/// Roads cut their own way through new hills. These would be buried.
static void ask_for_clearings(sp_editor *editor, sp_vec3 corner, double side, uint64_t gesture)
{
    const double radius = 40;
    const sp_component *const kinds[] = {&sp_vehicle_component, &sp_character_component, &sp_building_component};
    const sp_world *world = editor->document->world;
    sp_arena *arena = &editor->arena;
    int room = 200;
    for (size_t i = 0; i < SP_COUNT(kinds); i++) {
        for (sp_query q = SP_QUERY(world, kinds[i]); room > 0 && sp_query_next(&q);) {
            sp_vec3 at = sp_transform_world_position(world, q.entity);
            if (at.x <= corner.x || at.x >= corner.x + side || at.z <= corner.z || at.z >= corner.z + side) {
                continue;
            }
            double level = at.y - (kinds[i] == &sp_vehicle_component ? 1 : 0.05);
            sp_editor_ask(editor, "terrain.brush",
                          SP_TABLE(arena, {"tool", sp_value_text(sp_terrain_tool_names[SP_TERRAIN_FLATTEN])},
                                   {"at", sp_value_numbers(arena, (const double[]){at.x, at.z}, 2)},
                                   {"radius", sp_value_number(radius)}, {"amount", sp_value_number(level)}),
                          gesture);
            room--;
        }
    }
}

/// The empty template's slab, which would flicker through the lakes; or 0.
static sp_id flat_ground_of(const sp_world *world)
{
    sp_entity ground = sp_node_find_tag(world, "Ground");
    const sp_mesh *mesh = sp_get(world, ground, &sp_mesh_component);
    bool is_slab = mesh && sp_same_name(sp_or_empty(mesh->file_path), "builtin:cube");
    return is_slab && sp_entity_is_null(sp_node_of(world, ground)->first_child) ? sp_node_id(world, ground) : 0;
}

/// Its size is the project's, and so is known only once it is there.
static void add_terrain(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    const double viewing_height = 220;
    sp_document *document = editor->document;
    sp_arena *arena = &editor->arena;
    sp_value creation = SP_TABLE(arena, {"tag", sp_value_text("Terrain")},
                                 {"components", SP_TABLE(arena, {"Terrain", SP_EMPTY_TABLE})});
    sp_request request = {"entity.create", &creation, sp_document_new_gesture(document)};
    if (!sp_document_run(document, &request, NULL)) {
        return;
    }
    sp_document_settle(document);
    const sp_terrain *terrain = sp_get(document->world, sp_document_active(document), &sp_terrain_component);
    double half = (terrain->size - 1) * terrain->grid_scale / 2;
    sp_vec3 middle = *sp_editor_creation_point(editor);
    sp_vec3 corner = {round(middle.x - half), 0, round(middle.z - half)};
    sp_editor_ask(
        editor, "field.set",
        SP_TABLE(arena, {"path", sp_value_text("Transform.Position")}, {"value", sp_value_place(arena, corner)}),
        request.gesture);
    ask_for_clearings(editor, corner, 2 * half, request.gesture);
    sp_id ground = ((const terrain_editor *)state)->replaces_ground ? flat_ground_of(document->world) : 0;
    if (ground) {
        sp_editor_ask(editor, "entity.delete", SP_TABLE(arena, {"entities", sp_editor_one(editor, ground)}),
                      request.gesture);
    }
    sp_map_look_down(editor, viewing_height, false);
}

static void draw_offer(sp_editor *editor, terrain_editor *t)
{
    sp_gui_paragraph(SP_TONE_TEXT,
                     "There is no terrain yet. Add one to sculpt, or generate a city, which has its own.");
    if (flat_ground_of(editor->document->world)) {
        sp_gui_checkbox("Replace the flat Ground", &t->replaces_ground);
        sp_gui_tooltip("Delete the entity Ground, which would show through the lakes. Undo brings it back.");
    }
    if (sp_map_button("Add a Terrain", "Hills from noise, in the middle of the view", SP_BUTTON_PLAIN)) {
        sp_editor_later(editor, add_terrain, t, 0);
    }
}

static void draw(sp_editor *editor, void *state)
{
    terrain_editor *t = state;
    if (!sp_map_begin_page(editor)) {
        return;
    }
    sp_entity entity = terrain_of(editor->document);
    if (sp_entity_is_null(entity)) {
        draw_offer(editor, t);
    } else {
        draw_brushes(brush_of(editor));
        if (sp_gui_header("Noise and Land", false)) {
            draw_land(editor, t, entity);
        }
    }
    if (sp_gui_header("City", true)) {
        sp_founding_draw(editor, &t->founding);
    }
    sp_gui_end_area();
}

static void take_keys(sp_editor *editor, void *state, const sp_view_hand *hand)
{
    (void)state;
    sp_brush *brush = brush_of(editor);
    if (brush->is_on && hand->viewport->grip == SP_GRIP_NONE && sp_map_take_key(editor, "Escape")) {
        brush->is_on = false;
    }
}

static void init(sp_editor *editor, void *state)
{
    (void)editor;
    terrain_editor *t = state;
    t->replaces_ground = true;
    sp_founding_init(&t->founding);
}

static void update(sp_editor *editor, void *state)
{
    sp_founding_update(editor, &((terrain_editor *)state)->founding);
}

static void deinit(sp_editor *editor, void *state)
{
    (void)editor;
    terrain_editor *t = state;
    sp_founding_deinit(&t->founding);
    sp_form_memory_deinit(&t->memory);
}

static const sp_view_tool tool = {.draw = take_keys};
static const sp_editor_action actions[] = {{"Tools", "Terrain and City", .run = sp_map_show_own}, {0}};

const sp_panel sp_terrain_panel = {
    "Terrain",          SP_ICON_GLOBE,         SP_DOCK_LEFT,  .state.size = sizeof(terrain_editor),
    .init = init,       .deinit = deinit,      .draw = draw,  .update = update,
    .actions = actions, .is_specialist = true, .tool = &tool,
};
