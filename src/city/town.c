#include "city/town.h"

#include "core/hash.h"
#include "core/rounding.h"
#include "core/text.h"
#include "ecs/fields.h"
#include "scene/node.h"

/// Half of a streaming cell, so that no group lies across two.
#define GROUP_SIZE 125.0

void sp_town_deinit(sp_town *town)
{
    sp_arena_deinit(&town->builder.arena);
    sp_ground_deinit(&town->ground);
    sp_road_graph_release(town->roads);
    sp_clearance_deinit(&town->clearance);
    sp_map_deinit(&town->group_by_square);
    sp_array_deinit(&town->doorsteps);
}

void sp_town_step(sp_town *town, const char *step, double done)
{
    town->builder.random = sp_random_stream(town->desc->seed, step);
    sp_arena_reset(&town->builder.arena);
    if (town->desc->report) {
        town->desc->report(step, done);
    }
}

void sp_town_set_section(sp_town *town, const char *section, const char *field, sp_value value)
{
    sp_builder *builder = &town->builder;
    const sp_resource *found = sp_registry_find_section(sp_world_registry(builder->world), section);
    sp_value fields = SP_TABLE(&builder->arena, {field, value});
    builder->failed = builder->failed || !sp_section_set(builder->world, found, &fields, NULL, builder->err);
}

static sp_entity root_for(sp_town *town, sp_entity *root, const char *tag)
{
    if (sp_entity_is_null(*root)) {
        *root = sp_build_group(&town->builder, SP_NO_ENTITY, tag, (sp_vec3){0, 0, 0}, 0);
    }
    return *root;
}

void sp_town_add_street(sp_town *town, const char *name, const sp_line *line, const sp_road_profile *profile,
                        bool is_smooth)
{
    if (line->count < 2) {
        return;
    }
    // On whole metres, so that a point's place in the world is as exact as its own numbers.
    sp_vec3 middle = line->items[line->count / 2].point;
    middle = (sp_vec3){round(middle.x), 0, round(middle.z)};
    sp_entity street = sp_build_group(&town->builder, root_for(town, &town->streets, "Streets"), name, middle, 0);
    sp_road road = sp_road_defaults;
    road.type = SP_ROAD_SPLINE;
    road.is_smooth = is_smooth;
    road.profile = *profile;
    SP_EACH (const sp_station, station, line) {
        sp_array_push(&road.points, sp_vec3_round_to(sp_vec3_sub(station->point, middle), 100));
    }
    sp_add(town->builder.world, street, &sp_road_component, &road);
    sp_array_deinit(&road.points);
}

void sp_town_add_signals(sp_town *town, sp_vec3 position, double phase)
{
    sp_entity junction = sp_build_group(&town->builder, root_for(town, &town->junctions, "Junctions"), "Traffic lights",
                                        sp_vec3_round_to(position, 100), 0);
    sp_build_field(&town->builder, junction, "Junction", "LightPhase", sp_value_number(sp_round_to(phase, 100)));
}

void sp_town_survey(sp_town *town)
{
    sp_road_graph_release(town->roads);
    town->roads = sp_road_graph_create(town->builder.world);
}

sp_region sp_town_paving(const sp_town *town, double inset)
{
    sp_region paving = {0};
    sp_ring points = {0};
    SP_EACH (const sp_road_edge, edge, &town->roads->edges) {
        if (edge->profile.is_bridge) {
            continue;
        }
        // Each runs on into its junctions, or the outside of a bend there would be left out.
        double reach = sp_road_reach(&edge->profile) - inset;
        points.count = 0;
        SP_EACH (const sp_station, station, &edge->line) {
            sp_array_push(&points, sp_on_plan(station->point));
        }
        for (int end = 0; end < 2 && points.count > 0; end++) {
            sp_vec2 *last = &points.items[end ? points.count - 1 : 0];
            sp_vec2 direction = sp_line_direction(&edge->line, sp_edge_along(edge, end, 0));
            *last = sp_vec2_add_scaled(*last, direction, (end ? 0.4 : -0.4) * reach);
        }
        sp_region_add_stroke(&paving, points.items, points.count, reach);
    }
    sp_array_deinit(&points);
    sp_region_replace(&paving, sp_region_combine(SP_REGION_OR, &paving, NULL));
    return paving;
}

/// In the space of an entity at `origin` that faces `forward`, rounded, and without the corners that hardly turn.
static sp_ring tidy_ring(const sp_ring *ring, sp_vec2 origin, sp_vec2 forward)
{
    const double tolerance = 0.06;
    sp_ring tidy = {0};
    for (size_t i = 0, kept = 0; i < ring->count; i++) {
        sp_vec2 next = ring->items[(i + 1) % ring->count];
        bool is_needed = i == 0;
        for (size_t k = kept + 1; k <= i; k++) {
            is_needed |= sp_vec2_distance_to_segment(ring->items[kept], next, ring->items[k]) > tolerance;
        }
        if (is_needed && tidy.count < SP_MAX_OUTLINE_POINTS) {
            kept = i;
            sp_vec2 offset = sp_vec2_sub(ring->items[i], origin);
            sp_array_push(&tidy, (sp_vec2){sp_round_to(sp_vec2_cross(offset, forward), 100),
                                           sp_round_to(sp_vec2_dot(offset, forward), 100)});
        }
    }
    return tidy;
}

sp_footprint sp_town_footprint(const sp_region *piece, sp_vec2 origin, sp_vec2 forward)
{
    sp_footprint footprint = {.size = sp_building_defaults.footprint.size,
                              .outline = tidy_ring(piece->items, origin, forward)};
    for (size_t i = 1; i < piece->count && i <= SP_MAX_HOLES; i++) {
        sp_array_push(&footprint.holes, (sp_hole){tidy_ring(&piece->items[i], origin, forward)});
    }
    return footprint;
}

static sp_vec3 middle_of(const sp_region *region, double y)
{
    sp_patch patch = sp_region_patch(region);
    return (sp_vec3){round((patch.min.x + patch.max.x) / 2), y, round((patch.min.y + patch.max.y) / 2)};
}

static void add_zone(sp_town *town, sp_entity district, const char *name, sp_district_kind kind)
{
    static const struct {
        const char *type;
        double traffic;
    } zones[] = {
        [SP_DISTRICT_HOUSING] = {"SUBURB", 0.8}, [SP_DISTRICT_MIDTOWN] = {"CITY", 1},
        [SP_DISTRICT_DOWNTOWN] = {"CITY", 1},    [SP_DISTRICT_SEAFRONT] = {"SUBURB", 1},
        [SP_DISTRICT_INDUSTRY] = {"CITY", 0.7},  [SP_DISTRICT_PARK] = {"RURAL", 1},
        [SP_DISTRICT_BEACH] = {"DESERT", 1},
    };
    char initials[8] = {0};
    for (size_t i = 0, count = 0; name[i] && count + 1 < sizeof initials; i++) {
        if (name[i] >= 'A' && name[i] <= 'Z') {
            initials[count++] = name[i];
        }
    }
    SP_BUILD_FIELDS(&town->builder, district, "NamedZone", {"ShortName", sp_value_text(initials)},
                    {"Type", sp_value_text(zones[kind].type)},
                    {"TrafficDensityOverride", sp_value_number(zones[kind].traffic)});
}

void sp_town_add_district(sp_town *town, const char *name, sp_district_kind kind, const sp_ring *outline)
{
    sp_vec3 middle = middle_of(&(sp_region){.raw = {(void *)outline, 1, 0}}, SP_STREET_LEVEL);
    sp_entity entity = sp_build_group(&town->builder, root_for(town, &town->districts, "Districts"), name, middle, 0);
    sp_district district = {kind, tidy_ring(outline, sp_on_plan(middle), (sp_vec2){0, 1})};
    sp_add(town->builder.world, entity, &sp_district_component, &district);
    sp_array_deinit(&district.outline);
    add_zone(town, entity, name, kind);
}

sp_entity sp_town_group_at(sp_town *town, sp_vec3 *point)
{
    sp_vec2 square = {floor(point->x / GROUP_SIZE), floor(point->z / GROUP_SIZE)};
    sp_vec3 middle = {(square.x + 0.5) * GROUP_SIZE, 0, (square.y + 0.5) * GROUP_SIZE};
    uint64_t key = sp_hash_number(sp_hash_number(0, middle.x), middle.z) | 1;
    if (!sp_map_find(&town->group_by_square, key)) {
        const sp_world *world = town->builder.world;
        const char *district = sp_node_tag(world, sp_district_at(world, middle));
        char *tag = sp_format("%s %.0f, %.0f", district[0] ? district : "Block", square.x + 0.0, square.y + 0.0);
        sp_entity group = sp_build_group(&town->builder, SP_NO_ENTITY, tag, middle, 0);
        sp_build_component(&town->builder, group, "Streamed");
        sp_map_put(&town->group_by_square, key, sp_entity_pack(group));
        free(tag);
    }
    *point = sp_vec3_sub(*point, middle);
    return sp_entity_unpack(*sp_map_find(&town->group_by_square, key));
}

sp_entity sp_town_place(sp_town *town, const char *tag, sp_vec3 position, double yaw_deg)
{
    sp_entity group = sp_town_group_at(town, &position);
    return sp_build_group(&town->builder, group, tag, position, yaw_deg);
}

void sp_town_add_part(sp_town *town, sp_fixture part)
{
    sp_entity group = sp_town_group_at(town, &part.foot);
    sp_build_part(&town->builder, group, part);
}

sp_entity sp_town_add_building(sp_town *town, const char *name, sp_vec3 position, sp_vec2 forward,
                               const sp_building *building)
{
    sp_entity entity = sp_town_place(town, name, position, sp_degrees(sp_yaw_of(forward)));
    sp_add(town->builder.world, entity, &sp_building_component, building);
    sp_vec2 outwards = {0, 1};
    sp_vec2 door = {0, 0};
    if (sp_building_entrance(building, &door, &outwards)) {
        sp_lot frame = {.centre = sp_on_plan(position), .forward = forward};
        sp_vec2 place = sp_lot_point(&frame, door.x, door.y);
        outwards = sp_vec2_sub(sp_lot_point(&frame, outwards.x, outwards.y), frame.centre);
        sp_array_push(&town->doorsteps, (sp_doorstep){sp_at_height(place, position.y), outwards, building->style});
    }
    return entity;
}

void sp_region_each_piece(const sp_region *region, sp_region_fn *visit, void *context)
{
    sp_region piece = {0};
    SP_EACH (sp_ring, outline, region) {
        double area = sp_ring_area(outline->items, outline->count);
        if (area <= 0) {
            continue;
        }
        piece.count = 0;
        sp_array_push(&piece, *outline);
        SP_EACH (const sp_ring, hole, region) {
            double hole_area = -sp_ring_area(hole->items, hole->count);
            if (hole_area > 0 && hole_area < area &&
                sp_region_contains(&(sp_region){.raw = {outline, 1, 0}}, hole->items[0])) {
                sp_array_push(&piece, *hole);
            }
        }
        visit(context, &piece);
    }
    sp_array_deinit(&piece);
}

typedef struct plotting {
    sp_town *town;
    const char *name;
    double y;
    sp_plot plot;
} plotting;

static void add_plot(void *context, const sp_region *piece)
{
    const plotting *p = context;
    if (sp_region_area(piece) < 2) {
        return;
    }
    sp_vec3 middle = middle_of(piece, p->y);
    sp_plot plot = p->plot;
    plot.footprint = sp_town_footprint(piece, sp_on_plan(middle), (sp_vec2){0, 1});
    plot.footprint.size = sp_plot_defaults.footprint.size;
    if (plot.footprint.outline.count >= 3) {
        sp_add(p->town->builder.world, sp_town_place(p->town, p->name, middle, 0), &sp_plot_component, &plot);
    }
    sp_object_deinit(&sp_plot_component.type, &plot);
}

void sp_town_add_plots(sp_town *town, const char *name, const sp_region *region, double y, sp_plot_cover cover,
                       double depth)
{
    plotting p = {town, name, y, sp_plot_defaults};
    p.plot.cover = cover;
    p.plot.depth = depth;
    sp_region_each_piece(region, add_plot, &p);
}
