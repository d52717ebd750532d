#include "scene/functions.h"

#include <sprawl/entity.h>

#include "ecs/fields.h"
#include "ecs/schedule.h"
#include "ecs/worlds.h"
#include "scene/camera.h"
#include "scene/node.h"
#include "scene/prefab.h"

#include <string.h>

#define ENTITY                                                                                                         \
    {                                                                                                                  \
        "entity", SP_SLOT_ENTITY                                                                                       \
    }
#define COMPONENT                                                                                                      \
    {                                                                                                                  \
        "component", SP_SLOT_COMPONENT                                                                                 \
    }
#define TAG                                                                                                            \
    {                                                                                                                  \
        "tag", SP_SLOT_TEXT                                                                                            \
    }

/// Moves the list into the call's arena.
static struct sp_entity_span hand_over(sp_call *call, sp_entities *entities)
{
    sp_entity *items = sp_arena_alloc(call->arena, entities->count * sizeof *items);
    struct sp_entity_span span = {items, entities->count};
    SP_EACH (sp_entity, entity, entities) {
        *items++ = *entity;
    }
    call->cost += 10 * entities->count;
    sp_array_deinit(entities);
    return span;
}

static sp_entity find_tagged(sp_call *call, const char *tag)
{
    sp_entity found = sp_entity_find_by_tag(call->world, tag);
    for (sp_world *other = sp_worlds_exterior(call->world); other && sp_entity_is_null(found);
         other = sp_worlds_after(other)) {
        found = sp_entity_find_by_tag(other, tag);
        call->world = sp_entity_is_null(found) ? call->world : other;
    }
    return found;
}

static struct sp_entity_span list_tagged(sp_call *call, const char *tag)
{
    sp_entities found = {0};
    sp_node_list_tagged(call->world, tag, &found);
    return hand_over(call, &found);
}

static struct sp_entity_span list_with(sp_call *call, const sp_component *const *components)
{
    sp_entities found = {0};
    sp_node_list_with(call->world, components, &found);
    call->cost += sp_count(call->world, components[0]);
    return hand_over(call, &found);
}

static struct sp_entity_span list_children(sp_call *call, sp_entity parent)
{
    sp_entities found = {0};
    for (sp_entity child = sp_node_of(call->world, parent)->first_child; !sp_entity_is_null(child);
         child = sp_node_of(call->world, child)->next_sibling) {
        if (!sp_node_of(call->world, child)->transient) {
            sp_array_push(&found, child);
        }
    }
    return hand_over(call, &found);
}

static struct sp_component_view view_of(const sp_slot *in)
{
    return (struct sp_component_view){in[0].entity, in[1].component};
}

static struct sp_component_view add_component(sp_call *call, const sp_slot *in)
{
    const sp_component *component = in[1].component;
    sp_value fields = in[2].value.kind == SP_VALUE_NIL ? SP_EMPTY_TABLE : in[2].value;
    sp_component_set(call->world, in[0].entity, component, &fields, &(sp_place){.key = component->type.name}, NULL,
                     call->err);
    return view_of(in);
}

static void set_field_by_name(sp_call *call, const sp_slot *in)
{
    const sp_field *field = sp_type_require_field(&in[1].component->type, in[2].text, call->err);
    if (field) {
        sp_component_set_field(call->world, in[0].entity, in[1].component, field, &in[3].value, call->err);
    }
}

SP_FUNCTION(create, out[0].entity = sp_entity_create(call->world, in[0].text, call->err), .name = "Entity.Create",
            .doc = "Makes an entity at the origin. With `neighbour`, it is made in that one's world.",
            .params = {{"tag", SP_SLOT_TEXT, .optional = true}, {"neighbour", SP_SLOT_ENTITY, .optional = true}},
            .results = {ENTITY}, .cost = 100, .resizes = true);

SP_FUNCTION(destroy, sp_entity_destroy(call->world, in[0].entity), .name = "Entity.Destroy",
            .doc = "Removes an entity and its descendants, at once.", .params = {ENTITY}, .cost = 50);

SP_FUNCTION(is_valid, out[0].boolean = sp_entity_is_valid(call->world, in[0].entity), .name = "Entity.IsValid",
            .doc = "Whether the value is an entity that still exists. Every other call raises an error if it is not.",
            .params = {{"entity", SP_SLOT_ANY_ENTITY}}, .results = {{"valid", SP_SLOT_BOOL}});

SP_FUNCTION(find_by_tag, out[0].entity = find_tagged(call, in[0].text), .name = "Entity.FindByTag",
            .doc = "The first entity with the tag, in the scene's order: in the caller's world, or else in another.",
            .params = {TAG}, .results = {{"entity", SP_SLOT_ENTITY, .optional = true}});

SP_FUNCTION(find_all_by_tag, out[0].entities = list_tagged(call, in[0].text), .name = "Entity.FindAllByTag",
            .doc = "Every entity with the tag, in the scene's order.", .params = {TAG},
            .results = {{"entities", SP_SLOT_ENTITIES}});

SP_FUNCTION(query, out[0].entities = list_with(call, in[0].components), .name = "Entity.Query",
            .doc = "Every entity that has all of the components, in the scene's order.",
            .params = {{"components", SP_SLOT_COMPONENTS}}, .results = {{"entities", SP_SLOT_ENTITIES}});

SP_FUNCTION(get_tag, out[0].text = sp_entity_get_tag(call->world, in[0].entity), .name = "Entity.GetTag",
            .doc = "The entity's tag; empty if it has none.", .params = {ENTITY}, .results = {TAG});

SP_FUNCTION(set_tag, sp_entity_set_tag(call->world, in[0].entity, in[1].text, call->err), .name = "Entity.SetTag",
            .doc = "Changes the entity's tag.", .params = {ENTITY, TAG}, .resizes = true);

SP_FUNCTION(get_parent, out[0].entity = sp_entity_get_parent(call->world, in[0].entity), .name = "Entity.GetParent",
            .doc = "The entity's parent.", .params = {ENTITY},
            .results = {{"parent", SP_SLOT_ENTITY, .optional = true}});

SP_FUNCTION(set_parent, sp_entity_set_parent(call->world, in[0].entity, in[1].entity, call->err),
            .name = "Entity.SetParent", .doc = "Gives it a parent, or none. It keeps its local Transform.",
            .params = {ENTITY, {"parent", SP_SLOT_ENTITY, .optional = true}}, .cost = 20);

SP_FUNCTION(get_children, out[0].entities = list_children(call, in[0].entity), .name = "Entity.GetChildren",
            .doc = "The entity's own children.", .params = {ENTITY}, .results = {{"children", SP_SLOT_ENTITIES}});

SP_FUNCTION(find_child, out[0].entity = sp_entity_find_child(call->world, in[0].entity, in[1].text),
            .name = "Entity.FindChild", .doc = "A descendant, by the tags that lead down to it: Arm/Hand.",
            .params = {ENTITY, {"path", SP_SLOT_TEXT}}, .results = {{"child", SP_SLOT_ENTITY, .optional = true}},
            .cost = 20);

SP_FUNCTION(spawn_prefab,
            out[0].entity = sp_prefab_spawn_with(call->world, in[0].text, &in[1].value, &in[2].value, call->err),
            .name = "Prefab.Spawn",
            .doc = "Makes an instance of a prefab file. `changes` has a tag, components for the root, and Overrides.",
            .params = {{"path", SP_SLOT_TEXT},
                       {"position", SP_SLOT_VALUE, .optional = true},
                       {"changes", SP_SLOT_VALUE, .optional = true}},
            .results = {ENTITY}, .cost = 500, .spawns = true);

SP_FUNCTION(get_position, out[0].vec3 = sp_entity_get_position(call->world, in[0].entity), .name = "Entity.GetPosition",
            .doc = "Where it is in the world.", .params = {ENTITY}, .results = {{"position", SP_SLOT_XYZ}});

SP_FUNCTION(set_position, sp_entity_set_position(call->world, in[0].entity, in[1].vec3, call->err),
            .name = "Entity.SetPosition", .doc = "Puts it somewhere in the world.",
            .params = {ENTITY, {"position", SP_SLOT_XYZ}});

SP_FUNCTION(translate, sp_entity_translate(call->world, in[0].entity, in[1].vec3, call->err),
            .name = "Entity.Translate", .doc = "Moves it along the world's axes.",
            .params = {ENTITY, {"offset", SP_SLOT_XYZ}});

SP_FUNCTION(get_forward, out[0].vec3 = sp_entity_get_forward(call->world, in[0].entity), .name = "Entity.GetForward",
            .doc = "Where its +Z points in the world: the way that a character or a vehicle faces.", .params = {ENTITY},
            .results = {{"forward", SP_SLOT_VEC3}});

static sp_value matrix_of(sp_call *call, sp_entity entity)
{
    double matrix[16];
    sp_entity_get_transform(call->world, entity, matrix);
    return sp_value_numbers(call->arena, matrix, SP_COUNT(matrix));
}

SP_FUNCTION(get_transform, out[0].value = matrix_of(call, in[0].entity), .name = "Entity.GetTransform", .cost = 20,
            .doc = "Its model matrix, from its own axes to the world's: 16 numbers, column by column.",
            .params = {ENTITY}, .results = {{"matrix", SP_SLOT_VALUE}});

SP_FUNCTION(add, out[0].view = add_component(call, in), .name = "Entity.Add",
            .doc = "Adds a component and those that it needs, or sets fields of the one that is there.",
            .params = {ENTITY, COMPONENT, {"fields", SP_SLOT_VALUE, .optional = true}},
            .results = {{"view", SP_SLOT_VIEW}}, .cost = 50, .resizes = true);

SP_FUNCTION(get, out[0].view = view_of(in), .name = "Entity.Get",
            .doc = "A live view of a component: its fields read and write the entity's.", .params = {ENTITY, COMPONENT},
            .results = {{"view", SP_SLOT_VIEW, .optional = true}});

SP_FUNCTION(has, out[0].boolean = sp_has(call->world, in[0].entity, in[1].component), .name = "Entity.Has",
            .doc = "Whether the entity has the component.", .params = {ENTITY, COMPONENT},
            .results = {{"has", SP_SLOT_BOOL}});

SP_FUNCTION(remove_component, sp_component_remove(call->world, in[0].entity, in[1].component, call->err),
            .name = "Entity.Remove", .doc = "Removes a component, unless another of the entity's needs it.",
            .params = {ENTITY, COMPONENT}, .cost = 20, .resizes = true);

SP_FUNCTION(get_lua_component, out[0].view = view_of(in), .name = "Entity.GetLuaComponent",
            .doc = "The same as Entity.Get.", .params = {ENTITY, COMPONENT},
            .results = {{"view", SP_SLOT_VIEW, .optional = true}});

SP_FUNCTION(set_lua_field, set_field_by_name(call, in), .name = "Entity.SetLuaField",
            .doc = "Sets one field of a component.",
            .params = {ENTITY, COMPONENT, {"field", SP_SLOT_TEXT}, {"value", SP_SLOT_VALUE}}, .resizes = true);

SP_FUNCTION(get_tick, out[0].integer = sp_simulation_of(call->world)->tick, .name = "Time.GetTick",
            .doc = "How many ticks have finished.", .results = {{"ticks", SP_SLOT_INT}});

SP_FUNCTION(get_seconds, out[0].number = sp_simulation_of(call->world)->seconds, .name = "Time.GetSeconds",
            .doc = "How much game time has passed.", .results = {{"seconds", SP_SLOT_NUMBER}});

static void describe_view(sp_call *call)
{
    sp_view view = sp_view_blend(call->world, 1);
    call->out[0].vec3 = view.position;
    call->out[1].vec3 = sp_quat_rotate(view.rotation, (sp_vec3){0, 0, -1});
}

SP_FUNCTION(get_view, describe_view(call), .name = "Camera.GetView",
            .doc = "Where the 3D picture was seen from in the last tick, and in which direction.",
            .results = {{"position", SP_SLOT_VEC3}, {"forward", SP_SLOT_VEC3}});

const sp_function *const sp_scene_functions[] = {
    &create,
    &destroy,
    &is_valid,
    &find_by_tag,
    &find_all_by_tag,
    &query,
    &get_tag,
    &set_tag,
    &get_parent,
    &set_parent,
    &get_children,
    &find_child,
    &spawn_prefab,
    &get_position,
    &set_position,
    &translate,
    &get_forward,
    &get_transform,
    &add,
    &get,
    &has,
    &remove_component,
    &get_lua_component,
    &set_lua_field,
    &get_tick,
    &get_seconds,
    &get_view,
    NULL,
};
