// Waypoints and their links, traffic lights, and patrols.
#include "edit/commands/commands.h"

#include "ecs/fields.h"
#include "ecs/query.h"
#include "edit/road_snaps.h"
#include "edit/siting.h"
#include "game/npc/npc.h"
#include "reflect/table.h"
#include "road/waypoint.h"

static const double junction_reach = 12;

typedef struct routing {
    sp_vec3 position;
    sp_id from, to;
    bool is_on;
    sp_ids entities;
    int index;
} routing;

static const routing defaults = {.is_on = true, .index = -1};

static const sp_field add_fields[] = {
    SP_PLACE_FIELD(routing, position, "position", "In the world."),
    SP_FIELD(routing, from, "from", .doc = "A waypoint that is to lead to it."),
};

static const sp_field link_fields[] = {
    SP_FIELD(routing, from, "from", .doc = "A waypoint of the scene."),
    SP_FIELD(routing, to, "to", .doc = "Any other, which may be a road's."),
    SP_FIELD(routing, is_on, "linked", .doc = "With false, the link is taken away."),
};

static const sp_field delete_fields[] = {SP_TARGETS_FIELD(routing, entities)};

static const sp_field signal_fields[] = {
    SP_PLACE_FIELD(routing, position, "position", "Within 12 m of where three roads or more meet."),
    SP_FIELD(routing, is_on, "on", .doc = "With false, its lights are taken away."),
};

#define NPC_FIELD SP_FIELD(routing, from, "npc", .doc = "An entity with an NPC.")
#define INDEX_FIELD(text) SP_FIELD(routing, index, "index", .doc = (text), SP_RANGE(-1, 1000000))

static const sp_field stop_fields[] = {
    NPC_FIELD,
    SP_PLACE_FIELD(routing, position, "position", "In the world."),
    INDEX_FIELD("Its place in the patrol, from 0; -1 is after the last."),
};

static const sp_field unstop_fields[] = {NPC_FIELD, INDEX_FIELD("From 0; -1 is the last.")};

static bool has_waypoint(sp_edit *edit, sp_entity entity, const char *argument)
{
    return sp_has(edit->world, entity, &sp_waypoint_component) ||
           sp_fail(edit->err, SP_ERR_NOT_FOUND, "`%s` is no traffic waypoint", argument);
}

static bool set_link(sp_edit *edit, sp_entity from, sp_id to, bool is_linked)
{
    const sp_waypoint *waypoint = sp_get(edit->world, from, &sp_waypoint_component);
    sp_value next = SP_EMPTY_LIST;
    bool was_linked = false;
    SP_EACH (const sp_id, id, &waypoint->next) {
        was_linked = was_linked || *id == to;
        if (*id != to) {
            sp_value_append(edit->arena, &next, NULL, sp_value_entity(edit->arena, *id));
        }
    }
    if (is_linked) {
        sp_value_append(edit->arena, &next, NULL, sp_value_entity(edit->arena, to));
    }
    return was_linked == is_linked || sp_edit_set(edit, from, "TrafficWaypoint.NextWaypoints", next);
}

static bool link_waypoints(sp_edit *edit, const void *arguments)
{
    const routing *given = arguments;
    sp_document_settle(edit->document);
    sp_entity from = sp_node_find(edit->world, given->from);
    if (!has_waypoint(edit, from, "from") ||
        (given->is_on && !has_waypoint(edit, sp_node_find(edit->world, given->to), "to"))) {
        return false;
    }
    if (sp_node_of(edit->world, from)->transient) {
        return sp_fail(edit->err, SP_ERR_CONFLICT,
                       "a road's own waypoints cannot be changed; turn its Waypoints off to lay out your own");
    }
    if (given->is_on && given->from == given->to) {
        return sp_fail(edit->err, SP_ERR_CONFLICT, "a waypoint cannot lead to itself");
    }
    return set_link(edit, from, given->to, given->is_on);
}

static bool add_waypoint(sp_edit *edit, const void *arguments)
{
    const routing *given = arguments;
    sp_id id =
        sp_edit_site(edit, &(sp_siting){sp_edit_numbered_tag(edit, &sp_waypoint_component, "Waypoint"), given->position,
                                        .components = SP_TABLE(edit->arena, {"TrafficWaypoint", SP_EMPTY_TABLE})});
    return id && (!given->from || link_waypoints(edit, &(routing){.from = given->from, .to = id, .is_on = true}));
}

static bool delete_waypoints(sp_edit *edit, const void *arguments)
{
    sp_ids targets;
    if (!sp_edit_targets(edit, &((const routing *)arguments)->entities, false, &targets)) {
        return false;
    }
    sp_entities own = {0};
    for (sp_query q = SP_QUERY(edit->world, &sp_waypoint_component); sp_query_next(&q);) {
        if (!sp_node_of(edit->world, q.entity)->transient) {
            sp_array_push(&own, q.entity);
        }
    }
    bool ok = true;
    sp_value list = SP_EMPTY_LIST;
    SP_EACH (const sp_id, id, &targets) {
        sp_value_append(edit->arena, &list, NULL, sp_value_entity(edit->arena, *id));
        SP_EACH (const sp_entity, other, &own) {
            ok = ok && set_link(edit, *other, *id, false);
        }
    }
    sp_array_deinit(&own);
    sp_value deletion = SP_TABLE(edit->arena, {"entities", list});
    return ok && sp_edit_run(edit, "entity.delete", &deletion, NULL);
}

static bool set_signal(sp_edit *edit, const void *arguments)
{
    const routing *given = arguments;
    sp_document_settle(edit->document);
    const sp_road_node *node = sp_road_junction_near(edit->world, given->position, junction_reach);
    if (!node) {
        return sp_fail(edit->err, SP_ERR_NOT_FOUND, "no three roads meet at %g, %g", given->position.x,
                       given->position.z);
    }
    sp_entity entity = sp_road_junction_entity(edit->world, node);
    if (sp_entity_is_null(entity)) {
        return !given->is_on ||
               sp_edit_site(edit, &(sp_siting){sp_edit_numbered_tag(edit, &sp_junction_component, "Traffic lights"),
                                               node->position,
                                               .components = SP_TABLE(edit->arena, {"Junction", SP_EMPTY_TABLE})});
    }
    sp_id id = sp_node_id(edit->world, entity);
    sp_selection_replace(edit->document, &id, 1);
    sp_value_append(edit->arena, &edit->result, "entity", sp_value_entity(edit->arena, id));
    return sp_edit_set(edit, entity, "Junction.Signals", sp_value_bool(given->is_on));
}

static bool change_patrol(sp_edit *edit, const routing *given, bool adds)
{
    sp_entity entity;
    if (!sp_edit_find(edit, given->from, &entity)) {
        return false;
    }
    if (!sp_has(edit->world, entity, &sp_npc_component)) {
        return sp_fail(edit->err, SP_ERR_NOT_FOUND, "`npc` has no NPC component");
    }
    const sp_field *field = sp_type_field(&sp_npc_component.type, "Waypoints");
    sp_value old = sp_component_get_field(edit->world, entity, &sp_npc_component, field, edit->arena);
    uint32_t places = old.count + adds;
    uint32_t index = given->index < 0 ? places - 1 : (uint32_t)given->index;
    if (index >= places) {
        return sp_fail(edit->err, SP_ERR_RANGE, "the patrol has %u stops", old.count);
    }
    sp_value stops = SP_EMPTY_LIST;
    for (uint32_t i = 0; i < places; i++) {
        if (i != index) {
            sp_value_append(edit->arena, &stops, NULL, old.items[i - (adds && i > index)]);
        } else if (adds) {
            sp_value_append(edit->arena, &stops, NULL,
                            SP_TABLE(edit->arena, {"Position", sp_value_place(edit->arena, given->position)}));
        }
    }
    return sp_edit_set(edit, entity, "NPC.Waypoints", stops);
}

static bool add_stop(sp_edit *edit, const void *arguments)
{
    return change_patrol(edit, arguments, true);
}

static bool remove_stop(sp_edit *edit, const void *arguments)
{
    return change_patrol(edit, arguments, false);
}

#define COMMAND(name, fields, text) SP_TYPE(routing, name, fields, .defaults = &defaults, .doc = (text))

static const sp_edit_command add_command = {
    COMMAND("waypoint.add", add_fields, "Makes a traffic waypoint, and selects and gives the `entity`."), add_waypoint,
    "Add Waypoint"};

static const sp_edit_command link_command = {
    COMMAND("waypoint.link", link_fields, "Lets traffic go from one waypoint to another."), link_waypoints,
    "Link Waypoints"};

static const sp_edit_command delete_command = {
    COMMAND("waypoint.delete", delete_fields, "Deletes entities, and the links that lead to them."), delete_waypoints,
    "Delete Waypoint"};

static const sp_edit_command signal_command = {
    COMMAND("junction.signal", signal_fields, "Gives a junction traffic lights, and selects and gives their `entity`."),
    set_signal, "Change Signal"};

static const sp_edit_command stop_command = {COMMAND("patrol.add", stop_fields, "Adds a stop to an NPC's patrol."),
                                             add_stop, "Add Patrol Stop"};

static const sp_edit_command unstop_command = {
    COMMAND("patrol.remove", unstop_fields, "Takes a stop out of an NPC's patrol."), remove_stop, "Remove Patrol Stop"};

const sp_edit_command *const sp_traffic_commands[] = {
    &add_command, &link_command, &delete_command, &signal_command, &stop_command, &unstop_command, NULL,
};
