// Laying roads.
#include "edit/commands/commands.h"

#include "edit/road_snaps.h"
#include "edit/signals.h"
#include "edit/siting.h"
#include "reflect/patch.h"
#include "reflect/set.h"
#include "reflect/table.h"
#include "road/course.h"
#include "scene/transform.h"

static const double snap_reach = 4;

typedef struct laying {
    sp_road_type type;
    sp_vec3 position;
    int turns;
    sp_points points;
    bool is_loop, snaps;
    sp_value *fields;
    sp_id road;
    int index;
} laying;

static const char *const piece_names[] = {"STRAIGHT", "CORNER_90", "T_JUNCTION", "CROSSROAD", NULL};
static const laying defaults = {.snaps = true};

#define FIELDS_FIELD SP_FIELD(laying, fields, "fields", .doc = "Others of its Road, such as Lanes.")

static const sp_field place_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, laying, type, "piece", .names = piece_names, .doc = "Which piece."),
    SP_PLACE_FIELD(laying, position, "position", "Of its middle, unless it snaps."),
    SP_FIELD(laying, turns, "turns", SP_RANGE(0, 1000000),
             .doc = "Quarter turns; or, if it snaps, which of its arms is joined."),
    SP_FIELD(laying, snaps, "snap", .doc = "It joins an open end nearby, and a corner bends towards the position."),
    FIELDS_FIELD,
};

static const sp_field draw_fields[] = {
    SP_LIST_FIELD(laying, points, "points", .item = &sp_point_item, .max_count = SP_MAX_ROAD_POINTS - 1,
                  .doc = "What it runs through, in the world."),
    SP_FIELD(laying, is_loop, "loop", .doc = "It goes on from the last to the first."),
    SP_FIELD(laying, snaps, "snap", .doc = "An end that is on or near another road moves to meet it."),
    FIELDS_FIELD,
};

static const sp_field shape_fields[] = {
    SP_FIELD(laying, road, "road", .doc = "An entity with a Road."),
    SP_LIST_FIELD(laying, points, "points", .item = &sp_point_item, .max_count = SP_MAX_ROAD_POINTS,
                  .doc = "Its new Points, in its own space."),
};

static const sp_field remove_fields[] = {
    SP_FIELD(laying, road, "road", .doc = "An entity with Points."),
    SP_FIELD(laying, index, "index", .doc = "From 0.", SP_RANGE(0, SP_MAX_ROAD_POINTS)),
};

static bool read_fields(sp_edit *edit, const laying *given, sp_value *fields, sp_road *road)
{
    *fields = given->fields && given->fields->kind != SP_VALUE_NIL ? *given->fields : SP_EMPTY_TABLE;
    sp_object_init(&sp_road_component.type, road, NULL);
    bool ok = sp_object_set(&sp_road_component.type, road, fields, &(sp_place){.key = "fields"}, NULL, edit->err);
    *fields = sp_value_without(edit->arena, fields, "Points");
    *fields = sp_value_without(edit->arena, fields, "Type");
    sp_document_settle(edit->document);
    return ok;
}

static bool add_road(sp_edit *edit, sp_vec3 position, double yaw_deg, sp_value fields)
{
    return sp_edit_site(edit, &(sp_siting){sp_edit_numbered_tag(edit, &sp_road_component, "Road"), position, yaw_deg,
                                           .components = SP_TABLE(edit->arena, {"Road", fields})});
}

static bool place(sp_edit *edit, const void *arguments)
{
    const laying *given = arguments;
    sp_value fields;
    sp_road road;
    bool ok = read_fields(edit, given, &fields, &road);
    if (ok) {
        road.type = given->type;
        sp_piece_fit fit = given->snaps ? sp_road_fit_piece(edit->world, &road, given->position, given->turns)
                                        : (sp_piece_fit){given->position, 90.0 * given->turns};
        sp_value_append(edit->arena, &fields, "Type", sp_value_text(piece_names[given->type]));
        ok = add_road(edit, fit.position, fit.yaw_deg, fields);
    }
    sp_object_deinit(&sp_road_component.type, &road);
    return ok;
}

static bool check_course(sp_edit *edit, const laying *given)
{
    sp_line line = {0};
    SP_EACH (const sp_vec3, point, &given->points) {
        sp_line_add(&line, *point);
    }
    size_t fewest = given->is_loop ? 3 : 2;
    bool has_enough = line.count >= fewest;
    bool fits = has_enough && sp_line_length(&line) <= SP_LONGEST_ROAD;
    sp_array_deinit(&line);
    if (!has_enough) {
        return sp_fail(edit->err, SP_ERR_RANGE, "it needs %zu points that lie apart", fewest);
    }
    return fits || sp_fail(edit->err, SP_ERR_RANGE, "a road can be %g km long at most", SP_LONGEST_ROAD / 1000);
}

/// In whole metres, at the height of the first.
static sp_vec3 middle_of(const sp_points *points)
{
    sp_vec2 mean = {0};
    SP_EACH (const sp_vec3, point, points) {
        mean = sp_vec2_add_scaled(mean, sp_on_plan(*point), 1 / (double)points->count);
    }
    return (sp_vec3){round(mean.x), points->items[0].y, round(mean.y)};
}

static bool draw(sp_edit *edit, const void *arguments)
{
    const laying *given = arguments;
    sp_value fields;
    sp_road road;
    bool ok = read_fields(edit, given, &fields, &road) && check_course(edit, given);
    sp_object_deinit(&sp_road_component.type, &road);
    if (!ok) {
        return false;
    }
    size_t count = given->points.count;
    sp_vec3 origin = middle_of(&given->points);
    sp_value points = SP_EMPTY_LIST;
    for (size_t i = 0; i < count + given->is_loop; i++) {
        sp_vec3 point = given->points.items[i == count ? 0 : i];
        if (given->snaps && !given->is_loop && (i == 0 || i + 1 == count)) {
            point = sp_road_snap_point(edit->world, point, snap_reach, 0).point;
        }
        sp_value_append(edit->arena, &points, NULL, sp_value_place(edit->arena, sp_vec3_sub(point, origin)));
    }
    sp_value_append(edit->arena, &fields, "Type", sp_value_text("SPLINE"));
    sp_value_append(edit->arena, &fields, "Points", points);
    return add_road(edit, origin, 0, fields);
}

static bool set_points(sp_edit *edit, sp_entity entity, sp_value points)
{
    sp_id road = sp_node_id(edit->world, entity);
    sp_signals signals = sp_signals_note(edit, &(sp_ids){.items = &road, .count = 1}, false);
    return sp_edit_set(edit, entity, "Road.Points", points) && sp_signals_follow(edit, &signals);
}

static bool shape(sp_edit *edit, const void *arguments)
{
    const laying *given = arguments;
    sp_value points = SP_EMPTY_LIST;
    SP_EACH (const sp_vec3, point, &given->points) {
        sp_value_append(edit->arena, &points, NULL, sp_value_vec3(edit->arena, *point));
    }
    sp_entity entity;
    return sp_edit_find(edit, given->road, &entity) && set_points(edit, entity, points);
}

static bool remove_point(sp_edit *edit, const void *arguments)
{
    const laying *given = arguments;
    sp_entity entity;
    if (!sp_edit_find(edit, given->road, &entity)) {
        return false;
    }
    const sp_road *road = sp_get(edit->world, entity, &sp_road_component);
    size_t count = road ? road->points.count : 0;
    if (!road || (size_t)given->index >= count) {
        return sp_fail(edit->err, SP_ERR_RANGE, "it has no road point %d", given->index);
    }
    bool is_loop = sp_vec3_equal(road->points.items[0], road->points.items[count - 1]);
    if (count <= (is_loop ? 4U : 2U)) {
        return sp_fail(edit->err, SP_ERR_CONFLICT, "the road needs all of its points; delete the road instead");
    }
    size_t distinct = count - is_loop;
    sp_value points = SP_EMPTY_LIST;
    for (size_t i = 0; i < distinct; i++) {
        if (i != (size_t)given->index % distinct) {
            sp_value_append(edit->arena, &points, NULL, sp_value_vec3(edit->arena, road->points.items[i]));
        }
    }
    if (is_loop) {
        sp_value_append(edit->arena, &points, NULL, points.items[0]);
    }
    return set_points(edit, entity, points);
}

static const sp_edit_command place_command = {SP_TYPE(laying, "road.place", place_fields, .defaults = &defaults,
                                                      .doc = "Lays a piece, and selects and gives the `entity`."),
                                              place, "Place Road"};

static const sp_edit_command draw_command = {SP_TYPE(laying, "road.draw", draw_fields, .defaults = &defaults,
                                                     .doc = "Lays a spline, and selects and gives the `entity`."),
                                             draw, "Draw Road"};

static const sp_edit_command shape_command = {
    SP_TYPE(laying, "road.shape", shape_fields, .doc = "Sets a road's Points. Traffic lights follow its junctions."),
    shape, "Shape Road"};

static const sp_edit_command remove_command = {
    SP_TYPE(laying, "road.removePoint", remove_fields, .doc = "Takes a point out of a spline. A loop stays closed."),
    remove_point, "Remove Road Point"};

const sp_edit_command *const sp_road_commands[] = {&place_command, &draw_command, &shape_command, &remove_command,
                                                   NULL};
