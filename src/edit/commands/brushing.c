// Sculpting, painting and planting terrain.
#include "edit/commands/commands.h"

#include "terrain/terrain.h"

static const sp_field brush_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_terrain_stroke, tool, "tool", .names = sp_terrain_tool_names, .doc = "What it does."),
    SP_FIELD(sp_terrain_stroke, at, "at", .doc = "X and Z of its middle, in the world.", .unit = "m"),
    SP_FIELD(sp_terrain_stroke, radius, "radius", .doc = "Where it has faded to nothing.", .unit = "m"),
    SP_FIELD(sp_terrain_stroke, amount, "amount", .doc = "As the Amount of a terrain's Strokes, but in the world."),
    SP_FIELD(sp_terrain_stroke, color, "color", .doc = "What to paint with."),
};

static bool brush(sp_edit *edit, const void *arguments)
{
    const sp_terrain_stroke *stroke = arguments;
    sp_document_settle(edit->document);
    edit->document->is_settled = false;
    double y = 0;
    sp_entity terrain = sp_terrain_at(edit->world, stroke->at, &y);
    if (sp_entity_is_null(terrain)) {
        return sp_fail(edit->err, SP_ERR_NOT_FOUND, "there is no terrain at %g, %g", stroke->at.x, stroke->at.y);
    }
    sp_edit_touch(edit, terrain);
    return sp_terrain_brush(edit->world, terrain, *stroke, edit->err);
}

static const sp_edit_command brush_command = {SP_TYPE(sp_terrain_stroke, "terrain.brush", brush_fields,
                                                      .defaults = &sp_terrain_stroke_defaults,
                                                      .doc = "Adds a stroke to the terrain that lies at a place."),
                                              brush, "Brush Terrain"};

const sp_edit_command *const sp_brushing_commands[] = {&brush_command, NULL};
