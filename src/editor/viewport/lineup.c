// Working by the keyboard alone: the scene's meshes or lights stand in a numbered line.
#include "editor/viewport/viewport.h"

#include "core/text.h"
#include "editor/panels.h"
#include "scene/light.h"
#include "scene/mesh.h"
#include "terrain/terrain.h"

const char *const sp_mesh_type_names[SP_MESH_TYPE_COUNT] = {"Cube", "Plane", "Pyramid", "Sphere", "Torus", "Terrain"};

static bool is_light(const sp_world *world, sp_entity entity)
{
    return sp_has(world, entity, &sp_point_light_component) || sp_has(world, entity, &sp_spot_light_component);
}

static bool is_mesh(const sp_world *world, sp_entity entity)
{
    return sp_has(world, entity, &sp_mesh_component) || sp_has(world, entity, &sp_terrain_component);
}

static void list_members(const sp_world *world, bool of_lights, sp_ids *ids)
{
    sp_entities all = {0};
    sp_node_list(world, &all);
    ids->count = 0;
    SP_EACH (const sp_entity, entity, &all) {
        if (of_lights ? is_light(world, *entity) : is_mesh(world, *entity)) {
            sp_array_push(ids, sp_node_id(world, *entity));
        }
    }
    sp_array_deinit(&all);
}

void sp_lineup_update(const sp_document *document, sp_lineup *lineup)
{
    const sp_world *world = document->world;
    size_t count = lineup->is_of_lights
                       ? sp_count(world, &sp_point_light_component) + sp_count(world, &sp_spot_light_component)
                       : sp_count(world, &sp_mesh_component) + sp_count(world, &sp_terrain_component);
    if (lineup->tree_revision != document->tree_revision || lineup->component_count != count) {
        list_members(world, lineup->is_of_lights, &lineup->ids);
        lineup->tree_revision = document->tree_revision;
        lineup->component_count = count;
        lineup->selection_revision = 0;
    }
    if (lineup->selection_revision != document->selection_revision) {
        lineup->selection_revision = document->selection_revision;
        sp_id active = sp_node_id(world, sp_document_active(document));
        lineup->index = (int)lineup->ids.count - 1;
        while (lineup->index >= 0 && lineup->ids.items[lineup->index] != active) {
            lineup->index--;
        }
    }
}

static void set_kind(sp_editor *editor, sp_lineup *lineup, bool of_lights)
{
    lineup->tree_revision = lineup->is_of_lights == of_lights ? lineup->tree_revision : 0;
    lineup->is_of_lights = of_lights;
    sp_lineup_update(editor->document, lineup);
}

void sp_lineup_select(sp_editor *editor, void *state, int index)
{
    sp_lineup *lineup = &((sp_viewport *)state)->lineup;
    sp_lineup_update(editor->document, lineup);
    sp_value entities = SP_EMPTY_LIST;
    if (lineup->ids.count > 0) {
        entities = sp_editor_one(editor, lineup->ids.items[(int)sp_clamp(index, 0, (double)lineup->ids.count - 1)]);
    }
    sp_editor_run(editor, "selection.set", SP_TABLE(&editor->arena, {"entities", entities}), NULL);
}

void sp_lineup_step(sp_editor *editor, void *state, int by)
{
    sp_lineup *lineup = &((sp_viewport *)state)->lineup;
    sp_lineup_update(editor->document, lineup);
    int count = (int)lineup->ids.count;
    if (count == 0) {
        sp_editor_say(editor, SP_TONE_TEXT, "The scene has no %s; F adds one.",
                      lineup->is_of_lights ? "light" : "mesh");
    } else {
        sp_lineup_select(editor, state,
                         lineup->index < 0 ? (by < 0 ? count - 1 : 0) : (lineup->index + by + count) % count);
    }
}

void sp_lineup_switch(sp_editor *editor, void *state, int to_lights)
{
    sp_lineup *lineup = &((sp_viewport *)state)->lineup;
    sp_lineup_update(editor->document, lineup);
    if (lineup->index >= 0) {
        lineup->last_index[lineup->is_of_lights] = lineup->index;
    }
    set_kind(editor, lineup, to_lights);
    if (lineup->index < 0) {
        sp_lineup_select(editor, state, lineup->last_index[to_lights]);
    }
}

void sp_lineup_choose_type(sp_editor *editor, void *state, int type)
{
    ((sp_viewport *)state)->lineup.mesh_type = type;
    sp_editor_say(editor, SP_TONE_TEXT, "Mesh type: %s. F adds one.", sp_mesh_type_names[type]);
}

void sp_lineup_add(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    const sp_lineup *lineup = &((const sp_viewport *)state)->lineup;
    sp_editor_start_action(editor, lineup->is_of_lights ? "Point Light" : sp_mesh_type_names[lineup->mesh_type]);
}

void sp_viewport_delete(sp_editor *editor, void *state, int parameter)
{
    (void)state;
    (void)parameter;
    const sp_document *document = editor->document;
    sp_viewport *viewport = sp_editor_state(editor, &sp_viewport_panel);
    sp_lineup *lineup = &viewport->lineup;
    sp_lineup_update(document, lineup);
    int index = document->selection.count == 1 ? lineup->index : -1;
    if (sp_editor_run(editor, "entity.delete", SP_EMPTY_TABLE, NULL) && index >= 0) {
        sp_lineup_select(editor, viewport, index - 1);
    }
}
