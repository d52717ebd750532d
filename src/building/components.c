#include "building/building.h"

#include "asset/painted/facades.h"

static const char *const style_names[] = {"HOUSE", "SHOP", "APARTMENTS", "OFFICE", "TOWER", "WAREHOUSE", NULL};
static const char *const roof_names[] = {"AUTO", "FLAT", "GABLED", "HIPPED", NULL};
static const char *const cover_names[] = {"PAVING", "ASPHALT", "CONCRETE", "GRASS",
                                          "GRAVEL", "FLOWERS", "PLANKS",   NULL};

static const sp_field corner_item = {
    .kind = SP_KIND_VEC2, .size = sizeof(sp_vec2), SP_RANGE(-SP_OUTLINE_LIMIT, SP_OUTLINE_LIMIT)};

static const sp_field hole_fields[] = {
    SP_LIST_FIELD(sp_hole, outline, "Outline", .item = &corner_item, .max_count = SP_MAX_OUTLINE_POINTS,
                  .doc = "Its corners, as X and Z."),
};

static const sp_type hole_type = SP_TYPE(sp_hole, "Hole", hole_fields, .doc = "What is left out of an outline.");
static const sp_field hole_item = SP_STRUCT_ITEM(sp_hole, &hole_type);

#define FOOTPRINT_FIELDS(object, holes_name)                                                                           \
    SP_FIELD(object, footprint.size, "Size", .unit = "m", SP_RANGE(1, SP_OUTLINE_LIMIT),                               \
             .doc = "Its whole width and depth, about the entity."),                                                   \
        SP_LIST_FIELD(object, footprint.outline, "Outline", .item = &corner_item, .max_count = SP_MAX_OUTLINE_POINTS,  \
                      .doc = "Its corners as X and Z, either way round. Three or more take the place of Size."),       \
        SP_LIST_FIELD(object, footprint.holes, holes_name, .item = &hole_item, .max_count = SP_MAX_HOLES,              \
                      .doc = "What is left out of it.")

static const sp_field building_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_building, style, "Style", .names = style_names, .doc = "What kind it is."),
    FOOTPRINT_FIELDS(sp_building, "Courtyards"),
    SP_FIELD(sp_building, storeys, "Storeys", .doc = "With the ground floor.", SP_RANGE(1, SP_MAX_STOREYS)),
    SP_FIELD(sp_building, height, "Height", .doc = "Of its walls; 0 for what its storeys need.", .unit = "m",
             SP_RANGE(0, 1000)),
    SP_FIELD_AS(SP_KIND_ENUM, sp_building, roof, "Roof", .names = roof_names,
                .doc = "An outline that cannot take a pitched roof gets a flat one."),
    SP_FIELD(sp_building, color, "Color", .doc = "Of its walls, unless the alpha here is 0."),
    SP_FIELD(sp_building, roof_color, "RoofColor", .doc = "The same for its roof."),
    SP_FIELD(sp_building, foundation, "Foundation", .doc = "How far it reaches below the entity, for a slope.",
             .unit = "m", SP_RANGE(0, 100)),
    SP_FIELD(sp_building, variant, "Variant", SP_RANGE(0, 1e9),
             .doc = "Chooses all that is not stated: masses, facade, colours, signs."),
};

const sp_building sp_building_defaults = {.footprint.size = {12, 9}, .storeys = 2, .foundation = 1};

const sp_component sp_building_component = {
    .type = SP_TYPE(sp_building, "Building", building_fields, .defaults = &sp_building_defaults,
                    .doc = "A solid building that stands on its entity, with its front towards +Z."),
    .tracked = true,
};

static const sp_field plot_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_plot, cover, "Cover", .names = cover_names, .doc = "How it looks and sounds."),
    FOOTPRINT_FIELDS(sp_plot, "Holes"),
    SP_FIELD(sp_plot, color, "Color", .doc = "Replaces the cover's own, unless the alpha here is 0."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_plot, texture, "Texture", .asset = SP_ASSET_IMAGE, .doc = "Replaces its image."),
    SP_FIELD(sp_plot, depth, "Depth", .doc = "How far its sides reach down.", .unit = "m", SP_RANGE(0, 100)),
};

const sp_plot sp_plot_defaults = {.footprint.size = {20, 20}, .depth = 0.5};

const sp_component sp_plot_component = {
    .type = SP_TYPE(sp_plot, "Plot", plot_fields, .defaults = &sp_plot_defaults,
                    .doc = "A level, solid piece of ground at its entity's height: a square, a yard or a lawn."),
    .tracked = true,
};

double sp_building_height(const sp_building *building)
{
    if (building->height > 0) {
        return building->height;
    }
    bool has_shops =
        building->style == SP_STYLE_SHOP || building->style == SP_STYLE_OFFICE || building->style == SP_STYLE_TOWER;
    return building->storeys * (building->style == SP_STYLE_WAREHOUSE ? 3.5 : SP_STOREY) + (has_shops ? 1.6 : 0);
}

sp_region sp_footprint_region(const sp_footprint *footprint)
{
    sp_vec2 half = sp_vec2_scale(footprint->size, 0.5);
    const sp_vec2 box[] = {{-half.x, -half.y}, {half.x, -half.y}, {half.x, half.y}, {-half.x, half.y}};
    bool has_outline = footprint->outline.count >= 3;
    sp_region region = {0};
    sp_region_add_outline(&region, has_outline ? footprint->outline.items : box,
                          has_outline ? footprint->outline.count : 4);
    if (!has_outline && footprint->holes.count == 0) {
        return region;
    }
    sp_region holes = {0};
    SP_EACH (const sp_hole, hole, &footprint->holes) {
        sp_region_add_outline(&holes, hole->outline.items, hole->outline.count);
    }
    sp_region_replace(&region, sp_region_combine(SP_REGION_MINUS, &region, &holes));
    sp_region_deinit(&holes);
    return region;
}
