// The gangs of a town, and the tiles that each begins with.
#include "city/amenities.h"

#include "model/region/hex.h"

#define TILE_SIZE 70.0 // m; the "gangs" section's own.

/// No rival is this near to the start, in metres.
#define PEACEFUL_RADIUS 200.0

enum {
    RIVAL_REACH = 2, ///< In tiles, from the middle of its territory.
};

typedef struct gang {
    const char *name;
    sp_rgb color;
    const char *weapon;
    double bearing_deg, distance; ///< Of its territory, from the start.
} gang;

static const gang gangs[] = {
    {"Greens", 0x3cb85c, "Pistol"},
    {"Violets", 0x9c50d8, "Pistol", 60, 400},
    {"Scarlets", 0xe04038, "SMG", -100, 520},
};

typedef struct plan {
    sp_town *town;
    sp_vec2 start;
    SP_ARRAY(sp_hex) taken;
    sp_value tiles;
} plan;

static void take(plan *p, sp_hex hex, const gang *owner)
{
    SP_EACH (const sp_hex, other, &p->taken) {
        if (sp_hex_equal(*other, hex)) {
            return;
        }
    }
    sp_arena *arena = &p->town->builder.arena;
    sp_array_push(&p->taken, hex);
    sp_value_append(
        arena, &p->tiles, NULL,
        SP_TABLE(arena, {"Q", sp_value_int(hex.q)}, {"R", sp_value_int(hex.r)}, {"Owner", sp_value_text(owner->name)}));
}

/// The junction that is nearest to a point, so that a territory is on land even where the point is not.
static sp_vec2 junction_near(const plan *p, sp_vec2 point)
{
    sp_vec2 best = point;
    double least = INFINITY;
    SP_EACH (const sp_road_node, node, &p->town->roads->nodes) {
        sp_vec2 at = sp_on_plan(node->position);
        double distance =
            sp_vec2_distance(at, point) + (sp_vec2_distance(at, p->start) < PEACEFUL_RADIUS + TILE_SIZE ? 1e4 : 0);
        best = distance < least ? at : best;
        least = fmin(least, distance);
    }
    return best;
}

static void settle(plan *p, const gang *rival, double start_yaw_deg)
{
    sp_vec2 offset = sp_on_plan(sp_build_turned((sp_vec3){0, 0, rival->distance}, start_yaw_deg + rival->bearing_deg));
    sp_hex middle = sp_hex_at(TILE_SIZE, junction_near(p, sp_vec2_add(p->start, offset)));
    for (int q = -RIVAL_REACH; q <= RIVAL_REACH; q++) {
        for (int r = -RIVAL_REACH; r <= RIVAL_REACH; r++) {
            sp_hex hex = {middle.q + q, middle.r + r};
            sp_vec2 centre = sp_hex_centre(TILE_SIZE, hex);
            int steps = (abs(q) + abs(r) + abs(q + r)) / 2;
            bool is_wanted = steps < RIVAL_REACH || (steps == RIVAL_REACH && sp_build_chance(&p->town->builder, 0.3));
            sp_nearest where;
            if (is_wanted && (steps == 0 || sp_vec2_distance(centre, p->start) > PEACEFUL_RADIUS) &&
                sp_road_graph_nearest(p->town->roads, sp_at_height(centre, 0),
                                      steps == 0 ? 2 * TILE_SIZE : TILE_SIZE / 2, &where)) {
                take(p, hex, rival);
            }
        }
    }
}

void sp_town_add_gangs(sp_town *town, sp_kerbside start)
{
    sp_builder *builder = &town->builder;
    plan p = {town, sp_on_plan(sp_kerbside_point(town, start, 0)), .tiles = SP_EMPTY_LIST};
    sp_value list = SP_EMPTY_LIST;
    take(&p, sp_hex_at(TILE_SIZE, p.start), &gangs[0]);
    for (const gang *g = gangs; g < gangs + SP_COUNT(gangs); g++) {
        sp_value_append(&builder->arena, &list, NULL,
                        SP_TABLE(&builder->arena, {"Name", sp_value_text(g->name)},
                                 {"Color", sp_build_color(builder, g->color)}, {"Weapon", sp_value_text(g->weapon)}));
        if (g != gangs) {
            settle(&p, g, sp_kerbside_yaw_deg(start));
        }
    }
    sp_town_set_section(town, "gangs", "Gangs", list);
    sp_town_set_section(town, "gangs", "Tiles", p.tiles);
    sp_array_deinit(&p.taken);
}
