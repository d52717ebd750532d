#include "city/sites.h"

#include "road/way.h"
#include "scene/node.h"
#include "scene/transform.h"

/// In metres.
#define KERB_ROOM 14.0
#define KERB_SPACING 45.0
#define JUNCTION_SPACING 60.0

enum {
    KERB_TRIES = 12,
};

typedef struct settling {
    sp_town *town;
    sp_kerbside origin;
    sp_sites *sites;
    size_t first; ///< Of the sites of the group at hand.
} settling;

typedef struct spot {
    sp_vec3 position;
    double yaw_deg;
} spot;

static bool is_near(const sp_sites *sites, size_t first, sp_vec3 point, double distance)
{
    for (size_t i = first; i < sites->count; i++) {
        if (sp_vec3_distance(sites->items[i], point) < distance) {
            return true;
        }
    }
    return false;
}

bool sp_sites_are_near(const sp_sites *sites, sp_vec3 point, double distance)
{
    return is_near(sites, 0, point, distance);
}

/// The sidewalk is on its right wherever the traffic keeps, so that what is laid out round it fits any town.
static spot kerb_spot(const sp_town *town, sp_kerbside place)
{
    return (spot){sp_kerbside_point(town, place, 0), sp_kerbside_yaw_deg(place) + (town->roads->kerb_side < 0) * 180};
}

static bool is_reachable(const settling *s, sp_vec3 point)
{
    sp_line way = {0};
    bool is_found =
        sp_road_find_way(s->town->roads, &(sp_way_request){sp_kerbside_point(s->town, s->origin, 0), point}, &way);
    sp_array_deinit(&way);
    return is_found;
}

static spot at_start(const settling *s, spot wish)
{
    (void)s;
    return wish;
}

/// If the nearest is taken or cut off, the search moves towards the start.
static spot at_kerb(const settling *s, spot wish)
{
    sp_vec3 start = sp_kerbside_point(s->town, s->origin, 0);
    for (int i = 0; i < KERB_TRIES; i++) {
        sp_vec3 near = sp_vec3_lerp(wish.position, start, (double)i / KERB_TRIES);
        sp_kerbside place = sp_kerbside_moved(sp_kerbside_near(s->town, sp_on_plan(near), KERB_ROOM), KERB_ROOM / 2);
        bool faces_away = cos(sp_radians(kerb_spot(s->town, place).yaw_deg - wish.yaw_deg)) < 0;
        spot found =
            kerb_spot(s->town, faces_away && !place.edge->profile.one_way ? sp_kerbside_opposite(place) : place);
        if (!is_near(s->sites, 0, found.position, KERB_SPACING) && is_reachable(s, found.position)) {
            return found;
        }
    }
    return kerb_spot(s->town, sp_kerbside_opposite(s->origin));
}

static bool is_plain_junction(const sp_road_graph *roads, const sp_road_node *node)
{
    SP_EACH (const sp_road_arm, arm, &node->arms) {
        const sp_road_profile *profile = &sp_arm_edge(roads, arm)->profile;
        if (profile->is_bridge || profile->sidewalks != SP_SIDES_BOTH) {
            return false;
        }
    }
    return node->arms.count > 2;
}

static spot at_junction(const settling *s, spot wish)
{
    spot best = wish;
    double least = INFINITY;
    SP_EACH (const sp_road_node, node, &s->town->roads->nodes) {
        double cost = sp_vec3_distance(node->position, wish.position) + 500 * !is_plain_junction(s->town->roads, node) +
                      1000 * is_near(s->sites, s->first, node->position, JUNCTION_SPACING);
        if (cost < least && node->arms.count > 0 && is_reachable(s, node->position)) {
            least = cost;
            best.position = node->position;
        }
    }
    return best;
}

/// In a town with no door to spare, it stands by the kerb.
static spot at_door(const settling *s, spot wish)
{
    spot kerb = at_kerb(s, wish);
    sp_doorstep step;
    if (!sp_town_take_door(s->town, kerb.position, ~(1U << SP_STYLE_HOUSE), &step)) {
        return kerb;
    }
    return (spot){step.position, sp_degrees(sp_yaw_of(step.outwards))};
}

static void settle(settling *s, sp_entity site, spot (*find)(const settling *, spot))
{
    sp_builder *builder = &s->town->builder;
    const sp_transform *wished = sp_get(builder->world, site, &sp_transform_component);
    spot origin = kerb_spot(s->town, s->origin);
    spot found = find(s, (spot){sp_vec3_add(origin.position, sp_build_turned(wished->local.position, origin.yaw_deg)),
                                origin.yaw_deg + wished->typed_rotation_deg.y});
    SP_BUILD_FIELDS(builder, site, "Transform", {"Position", sp_build_vector(builder, found.position)},
                    {"Rotation", sp_build_vector(builder, (sp_vec3){0, remainder(found.yaw_deg, 360), 0})});
    sp_array_push(s->sites, found.position);
}

void sp_town_settle_sites(sp_town *town, sp_kerbside origin, sp_sites *sites)
{
    static const struct {
        const char *tag;
        spot (*find)(const settling *, spot);
    } groups[] = {
        {"At the start", at_start}, {"At kerbs", at_kerb}, {"At doors", at_door}, {"At junctions", at_junction}};
    const sp_world *world = town->builder.world;
    for (size_t i = 0; i < SP_COUNT(groups); i++) {
        settling s = {town, origin, sites, sites->count};
        const sp_node *group = sp_node_of(world, sp_node_find_tag(world, groups[i].tag));
        sp_entity site = group ? group->first_child : SP_NO_ENTITY;
        for (; !sp_entity_is_null(site); site = sp_node_of(world, site)->next_sibling) {
            settle(&s, site, groups[i].find);
        }
    }
}
