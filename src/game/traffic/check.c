// What `sprawl check` says of placed waypoints. None of it stops a scene from playing.
#include "game/traffic/traffic.h"

#include "core/text.h"
#include "road/waypoint.h"
#include "scene/node.h"
#include "scene/transform.h"
#include "stream/trees.h"

#include <inttypes.h>

typedef struct checker {
    const sp_world *world;
    const char *name;
    sp_problems *problems;
} checker;

static void warn(const checker *c, sp_entity entity, const char *fault)
{
    sp_problems_warn(c->problems, "%s: the TrafficWaypoint of \"%s\" (%016" PRIx64 ") %s", c->name,
                     sp_node_tag(c->world, entity), sp_node_id(c->world, entity), fault);
}

/// Rise over run; that of 45 degrees.
#define STEEPEST_LINK 1.0

static void check_slope(const checker *c, sp_entity from, sp_entity to)
{
    sp_vec3 way = sp_vec3_sub(sp_transform_world_position(c->world, to), sp_transform_world_position(c->world, from));
    if (fabs(way.y) > STEEPEST_LINK * sp_vec2_length(sp_on_plan(way)) + SP_HEADROOM) {
        char *fault = sp_format("is %.3g m %s \"%s\", which is too steep to drive", fabs(way.y),
                                way.y > 0 ? "below" : "above", sp_node_tag(c->world, to));
        warn(c, from, fault);
        free(fault);
    }
}

/// Returns whether traffic can take it.
static bool check_link(const checker *c, sp_entity from, sp_id id)
{
    sp_entity to = sp_node_find(c->world, id);
    char *fault = NULL;
    if (sp_entity_equal(from, to)) {
        fault = sp_strdup("leads to itself; that link is ignored");
    } else if (sp_entity_is_null(to)) {
        fault = sp_format("leads to %016" PRIx64 ", which no entity has; that link is ignored", id);
    } else if (!sp_has(c->world, to, &sp_waypoint_component)) {
        fault = sp_format("leads to \"%s\", which is no waypoint; that link is ignored", sp_node_tag(c->world, to));
    } else if (sp_vec3_distance(sp_transform_world_position(c->world, from),
                                sp_transform_world_position(c->world, to)) > SP_LONGEST_LANE) {
        fault = sp_format("is over %g m from \"%s\"; that link is ignored", SP_LONGEST_LANE, sp_node_tag(c->world, to));
    }
    if (!fault) {
        check_slope(c, from, to);
        return true;
    }
    warn(c, from, fault);
    free(fault);
    return false;
}

void sp_traffic_check(const sp_world *world, const char *name, sp_problems *problems)
{
    checker c = {world, name, problems};
    sp_entities placed = {0};
    sp_node_list_with(world, (const sp_component *const[]){&sp_waypoint_component, NULL}, &placed);
    SP_EACH (const sp_entity, entity, &placed) {
        const sp_waypoint *waypoint = sp_get(world, *entity, &sp_waypoint_component);
        bool leads_on = false;
        SP_EACH (const sp_id, id, &waypoint->next) {
            leads_on |= check_link(&c, *entity, *id);
        }
        if (sp_tree_is_streamed(world, sp_tree_root_of(world, *entity))) {
            warn(&c, *entity, "is Streamed, so its links break while its cell is away; keep it in the scene itself");
        }
        if (!leads_on) {
            warn(&c, *entity, "is a dead end; cars stop there, and go once they are out of view");
        } else if (waypoint->speed_limit == 0) {
            warn(&c, *entity, "has a SpeedLimit of 0, so no car gets beyond it");
        }
    }
    sp_array_deinit(&placed);
}
