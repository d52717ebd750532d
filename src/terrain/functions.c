// Brushes, and terrain for scripts.
#include "terrain/terrain.h"

#include "scene/transform.h"

#define MOST_AMOUNT 1e5
#define MOST_PLACE 1e9
#define MOST_CHARGED_SIDE 1024.0 ///< In vertices; a wider brush mostly lies off the terrain.

/// Takes in what the script has changed so far, as a tick would.
static void catch_up(sp_call *call)
{
    sp_terrain_update(call->world, &(sp_tick){0});
}

static void get_height(sp_call *call)
{
    catch_up(call);
    double y = 0;
    bool is_found = sp_terrain_height_at(call->world, (sp_vec2){call->in[0].number, call->in[1].number}, &y);
    call->out[0].value = is_found ? sp_value_number(y) : SP_NIL;
}

static bool check_stroke(const sp_terrain *terrain, const sp_terrain_stroke *stroke, sp_error *err)
{
    if (!terrain) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "the entity has no Terrain");
    }
    if (terrain->strokes.count >= SP_MAX_TERRAIN_STROKES) {
        return sp_fail(err, SP_ERR_LIMIT, "the terrain has reached the limit of %d strokes", SP_MAX_TERRAIN_STROKES);
    }
    if (!(stroke->radius >= 0.01 && stroke->radius <= SP_MAX_STROKE_RADIUS)) {
        return sp_fail(err, SP_ERR_RANGE, "the radius is %g; it must be from 0.01 to %d", stroke->radius,
                       SP_MAX_STROKE_RADIUS);
    }
    if (!(fabs(stroke->at.x) <= MOST_PLACE && fabs(stroke->at.y) <= MOST_PLACE)) {
        return sp_fail(err, SP_ERR_RANGE, "the place must be within %g m of the terrain", MOST_PLACE);
    }
    return fabs(stroke->amount) <= MOST_AMOUNT ||
           sp_fail(err, SP_ERR_RANGE, "the amount is %g; it must be from %g to %g", stroke->amount, -MOST_AMOUNT,
                   MOST_AMOUNT);
}

bool sp_terrain_brush(sp_world *world, sp_entity entity, sp_terrain_stroke stroke, sp_error *err)
{
    sp_pose pose = sp_transform_world_pose(world, entity);
    sp_vec3 point = sp_pose_unapply(&pose, sp_at_height(stroke.at, stroke.amount));
    stroke.at = sp_on_plan(point);
    stroke.radius /= fabs(pose.scale.x);
    if (stroke.tool == SP_TERRAIN_FLATTEN) {
        stroke.amount = point.y;
    } else if (stroke.tool == SP_TERRAIN_RAISE || stroke.tool == SP_TERRAIN_LOWER) {
        stroke.amount /= pose.scale.y;
    }
    sp_terrain *terrain = sp_modify(world, entity, &sp_terrain_component);
    if (!check_stroke(terrain, &stroke, err) || !terrain) {
        return false;
    }
    sp_array_push(&terrain->strokes, stroke);
    bool ok = sp_terrain_component.type.validate(terrain, err);
    terrain->strokes.count -= !ok;
    return ok;
}

/// From the terrain, X, Z, the radius and the amount.
static void add_stroke(sp_call *call, sp_terrain_tool tool, sp_vec3 color)
{
    const sp_slot *in = call->in;
    sp_terrain_stroke stroke = {
        .tool = tool,
        .at = {in[1].number, in[2].number},
        .radius = in[3].number,
        .amount = in[4].number,
        .color = {sp_clamp(color.x, 0, 1), sp_clamp(color.y, 0, 1), sp_clamp(color.z, 0, 1), 1},
    };
    bool ok = sp_terrain_brush(call->world, in[0].entity, stroke, call->err);
    const sp_terrain *terrain = sp_get(call->world, in[0].entity, &sp_terrain_component);
    if (terrain) {
        double radius = ok ? terrain->strokes.items[terrain->strokes.count - 1].radius : 0;
        double across = fmin(2 * radius / terrain->grid_scale, MOST_CHARGED_SIDE);
        call->cost += (size_t)(across * across) + terrain->strokes.count;
    }
}

#define WHITE ((sp_vec3){1, 1, 1})
#define BRUSH                                                                                                          \
    {"terrain", SP_SLOT_ENTITY}, {"x", SP_SLOT_NUMBER}, {"z", SP_SLOT_NUMBER},                                         \
    {                                                                                                                  \
        "radius", SP_SLOT_NUMBER                                                                                       \
    }

SP_FUNCTION(height_of, get_height(call), .name = "Terrain.GetHeight", .cost = 100,
            .doc = "The height of the ground, as roads have graded it; nil off the terrain.",
            .params = {{"x", SP_SLOT_NUMBER}, {"z", SP_SLOT_NUMBER}}, .results = {{"y", SP_SLOT_VALUE, true}});

SP_FUNCTION(raise_ground, add_stroke(call, SP_TERRAIN_RAISE, WHITE), .name = "Terrain.Raise", .resizes = true,
            .doc = "Adds a round hill.", .params = {BRUSH, {"metres", SP_SLOT_NUMBER}});

SP_FUNCTION(lower_ground, add_stroke(call, SP_TERRAIN_LOWER, WHITE), .name = "Terrain.Lower", .resizes = true,
            .doc = "Digs a round hollow.", .params = {BRUSH, {"metres", SP_SLOT_NUMBER}});

SP_FUNCTION(smooth, add_stroke(call, SP_TERRAIN_SMOOTH, WHITE), .name = "Terrain.Smooth", .resizes = true,
            .doc = "Evens out bumps, with a strength from 0 to 1.", .params = {BRUSH, {"strength", SP_SLOT_NUMBER}});

SP_FUNCTION(flatten, add_stroke(call, SP_TERRAIN_FLATTEN, WHITE), .name = "Terrain.Flatten", .resizes = true,
            .doc = "Levels the ground at a height, out to half of the radius, and blends it in beyond.",
            .params = {BRUSH, {"y", SP_SLOT_NUMBER}});

SP_FUNCTION(paint, add_stroke(call, SP_TERRAIN_PAINT, in[5].vec3), .name = "Terrain.Paint", .resizes = true,
            .doc = "Colours the ground. The strength, red, green and blue are from 0 to 1.",
            .params = {BRUSH, {"strength", SP_SLOT_NUMBER}, {"color", SP_SLOT_XYZ}});

SP_FUNCTION(scatter, add_stroke(call, SP_TERRAIN_SCATTER, WHITE), .name = "Terrain.Scatter", .resizes = true,
            .doc = "Plants that many more trees a hectare; a negative number fells them.",
            .params = {BRUSH, {"density", SP_SLOT_NUMBER}});

const sp_function *const sp_terrain_functions[] = {
    &height_of, &raise_ground, &lower_ground, &smooth, &flatten, &paint, &scatter, NULL,
};
