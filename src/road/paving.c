// Asphalt, sidewalks, kerbs, and what holds a bridge up.
#include "road/tile.h"

#define KERB_WIDTH 0.22
#define SKIRT_DEPTH 1.0
#define PARAPET_HEIGHT 1.1
#define PARAPET_WIDTH 0.3
#define PIER_SPACING 26.0
#define PIER_DEPTH 40.0

static const sp_finish kerb_stone = {.color = 0xe4ddd0};
static const sp_finish concrete = {.color = 0xc9c4b8};

static const char *texture_of(const sp_road_edge *edge, bool is_sidewalk)
{
    return is_sidewalk ? edge->sidewalk_texture : edge->texture;
}

/// Roads with an image of their own take their share of the region first.
static void cover_by_road(sp_road_tile *tile, const sp_region *region, bool is_sidewalk)
{
    sp_finish usual = is_sidewalk ? (sp_finish){SP_PAINTING_PAVING, SP_RGB_PAVING} : (sp_finish){SP_PAINTING_ASPHALT};
    sp_region left = sp_region_combine(SP_REGION_OR, region, NULL);
    SP_EACH (const sp_road_edge *, edge, &tile->edges) {
        if (!sp_tile_owns(tile, *edge) || texture_of(*edge, is_sidewalk)[0] == '\0') {
            continue;
        }
        sp_region outline = sp_tile_edge_outline(tile, *edge, SP_KERB_RADIUS / 2);
        sp_region share = sp_region_combine(SP_REGION_AND, &left, &outline);
        sp_region_replace(&left, sp_region_combine(SP_REGION_MINUS, &left, &outline));
        sp_shaper_use(&tile->structure->drawn, (sp_finish){usual.painting, .file = texture_of(*edge, is_sidewalk)});
        sp_tile_cover(tile, &share, is_sidewalk);
        sp_region_deinit(&share);
        sp_region_deinit(&outline);
    }
    sp_shaper_use(&tile->structure->drawn, usual);
    sp_tile_cover(tile, &left, is_sidewalk);
    sp_region_deinit(&left);
}

static void cover_sidewalks(sp_road_tile *tile)
{
    if (tile->detail != SP_ROAD_NEAR) {
        cover_by_road(tile, &tile->sidewalk, true);
        return;
    }
    sp_region slabs = sp_region_grown(&tile->sidewalk, -KERB_WIDTH, SP_CORNER_SHARP);
    sp_region kerbs = sp_region_combine(SP_REGION_MINUS, &tile->sidewalk, &slabs);
    cover_by_road(tile, &slabs, true);
    sp_shaper_use(&tile->structure->drawn, kerb_stone);
    sp_tile_cover(tile, &kerbs, true);
    sp_region_deinit(&kerbs);
    sp_region_deinit(&slabs);
}

/// Is given a short piece of a region's rim, as seen from outside, on the road's surface.
typedef void rim_fn(sp_road_tile *tile, sp_vec3 left, sp_vec3 right);

/// Follows either where the tile's own edge cuts through the region, or all the rest.
static void follow_rim(sp_road_tile *tile, const sp_region *region, bool is_seam, rim_fn *add)
{
    sp_region part = sp_region_within(region, (sp_patch){{0, 0}, {SP_ROAD_TILE_SIZE, SP_ROAD_TILE_SIZE}});
    SP_EACH (const sp_ring, ring, &part) {
        for (size_t i = 0; i < ring->count; i++) {
            sp_vec2 left = ring->items[(i + 1) % ring->count];
            sp_vec2 right = ring->items[i];
            sp_vec2 middle = sp_vec2_lerp(left, right, 0.5);
            if ((middle.x == 0 || middle.y == 0 || !sp_tile_holds(middle)) != is_seam) {
                continue;
            }
            bool is_whole = tile->is_flat && tile->layer == 0;
            int steps = is_whole ? 1 : (int)ceil(sp_vec2_distance(left, right) / tile->step);
            for (int k = 0; k < steps; k++) {
                sp_vec2 a = sp_vec2_lerp(left, right, (double)k / steps);
                sp_vec2 b = sp_vec2_lerp(left, right, (double)(k + 1) / steps);
                add(tile, sp_at_height(a, sp_tile_level(tile, a).road), sp_at_height(b, sp_tile_level(tile, b).road));
            }
        }
    }
    sp_region_deinit(&part);
}

static sp_vec3 raised(sp_vec3 point, double height)
{
    return (sp_vec3){point.x, point.y + height, point.z};
}

static void add_upright(sp_road_tile *tile, sp_vec3 left, sp_vec3 right, double bottom, double top)
{
    const sp_vec3 corners[] = {raised(left, bottom), raised(right, bottom), raised(right, top), raised(left, top)};
    sp_shaper_face(&tile->structure->drawn, corners, SP_COUNT(corners));
}

static void add_kerb_face(sp_road_tile *tile, sp_vec3 left, sp_vec3 right)
{
    double kerb = sp_tile_level(tile, sp_on_plan(left)).kerb;
    add_upright(tile, left, right, -0.05, kerb);
}

static void add_skirt(sp_road_tile *tile, sp_vec3 left, sp_vec3 right)
{
    add_upright(tile, left, right, -SKIRT_DEPTH, tile->approaches.count > 0 ? -0.04 : 0);
}

/// There is none across a road's open end, nor where another road leads on.
static bool wants_parapet(const sp_road_tile *tile, sp_vec2 middle, sp_vec2 inwards)
{
    SP_EACH (const sp_road_edge *, edge, &tile->edges) {
        for (int end = 0; end < 2 && sp_tile_owns(tile, *edge); end++) {
            const sp_road_node *node = &tile->graph->nodes.items[(*edge)->ends[end].node];
            sp_vec2 gap = sp_vec2_sub(middle, sp_tile_point(tile, node->position));
            bool is_across = fabs(sp_vec2_dot(node->arms.items[0].direction, inwards)) > 0.8;
            if (node->arms.count == 1 && is_across && sp_vec2_length(gap) < sp_road_reach(&(*edge)->profile) + 0.1) {
                return false;
            }
        }
    }
    return !sp_region_contains(&tile->approaches, sp_vec2_add_scaled(middle, inwards, -0.5));
}

static void add_parapet(sp_road_tile *tile, sp_vec3 left, sp_vec3 right)
{
    sp_vec2 inwards = sp_vec2_right(sp_vec2_towards(sp_on_plan(right), sp_on_plan(left)));
    if (!wants_parapet(tile, sp_on_plan(sp_vec3_lerp(left, right, 0.5)), inwards)) {
        return;
    }
    sp_vec3 width = sp_at_height(sp_vec2_scale(inwards, PARAPET_WIDTH), 0);
    const sp_vec3 foot[] = {left, right, sp_vec3_add(right, width), sp_vec3_add(left, width)};
    sp_vec3 top[SP_COUNT(foot)];
    for (size_t i = 0; i < SP_COUNT(foot); i++) {
        add_upright(tile, foot[i], foot[(i + 1) % SP_COUNT(foot)], 0, PARAPET_HEIGHT);
        top[i] = raised(foot[i], PARAPET_HEIGHT);
    }
    sp_shaper_face(&tile->structure->drawn, top, SP_COUNT(top));
}

static bool is_over_road(const sp_road_tile *tile, sp_vec3 point, double margin)
{
    SP_EACH (const sp_road_edge *, edge, &tile->edges) {
        if (sp_road_layer(&(*edge)->profile) < tile->layer &&
            sp_line_nearest(&(*edge)->line, sp_on_plan(point)).distance < sp_road_reach(&(*edge)->profile) + margin) {
            return true;
        }
    }
    return false;
}

static void add_piers(sp_road_tile *tile, const sp_road_edge *edge)
{
    double length = sp_line_length(&edge->line);
    double width = fmax(sp_road_half_width(&edge->profile), 1.5);
    int spans = (int)ceil(length / PIER_SPACING);
    for (int i = 0; i < spans; i++) {
        double along = length * (i + 0.5) / spans;
        sp_vec3 top = sp_line_point(&edge->line, along);
        if (sp_tile_holds(sp_tile_point(tile, top)) && !is_over_road(tile, top, width / 2)) {
            sp_vec3 foot = sp_at_height(sp_tile_point(tile, top), top.y - PIER_DEPTH);
            sp_shaper_box(&tile->structure->drawn, foot, (sp_vec3){width, PIER_DEPTH - SKIRT_DEPTH / 2, 1.4},
                          sp_line_direction(&edge->line, along));
        }
    }
}

/// The paving again, lowered and turned over.
static void add_underside(sp_road_tile *tile)
{
    sp_structure *whole = tile->structure;
    sp_structure scratch = {0};
    tile->structure = &scratch;
    sp_tile_cover(tile, &tile->paved, false);
    tile->structure = whole;
    sp_model deck = sp_shaper_finish(&scratch.drawn);
    SP_EACH (const sp_geometry, geometry, &deck.geometries) {
        for (size_t i = 0; i < geometry->indices.count; i += 3) {
            sp_vec3 corners[3];
            for (size_t k = 0; k < 3; k++) {
                const sp_vertex *vertex = &geometry->vertices.items[geometry->indices.items[i + 2 - k]];
                corners[k] = raised(sp_vec3_of_floats(vertex->position), -SKIRT_DEPTH);
            }
            sp_shaper_face(&whole->drawn, corners, 3);
        }
    }
    sp_model_deinit(&deck);
}

static void build_bridge(sp_road_tile *tile)
{
    tile->structure->casts_shadows = true;
    follow_rim(tile, &tile->paved, false, add_parapet);
    add_underside(tile);
    SP_EACH (const sp_road_edge *, edge, &tile->edges) {
        if (sp_tile_owns(tile, *edge)) {
            add_piers(tile, *edge);
        }
    }
}

static void pave(sp_road_tile *tile)
{
    sp_shaper *drawn = &tile->structure->drawn;
    drawn->twin = tile->detail == SP_ROAD_NEAR ? &tile->structure->solid[SP_SURFACE_CONCRETE] : NULL;
    cover_by_road(tile, &tile->carriageway, false);
    cover_sidewalks(tile);
    if (tile->detail != SP_ROAD_NEAR && !tile->is_flat) {
        sp_shaper_use(drawn, (sp_finish){.color = SP_RGB_ASPHALT}); // The next tile may be finer, and so lower.
        follow_rim(tile, &tile->paved, true, add_skirt);
    }
    sp_shaper_use(drawn, kerb_stone);
    if (tile->detail != SP_ROAD_FAR) {
        follow_rim(tile, &tile->sidewalk, false, add_kerb_face);
    }
    sp_shaper_use(drawn, concrete);
    if (tile->detail == SP_ROAD_NEAR || tile->layer > 0) {
        follow_rim(tile, &tile->paved, false, add_skirt);
    }
    if (tile->layer > 0) {
        build_bridge(tile);
    }
    drawn->twin = NULL;
}

static void build_layers(const sp_road_tile *tile)
{
    unsigned layers = 0;
    SP_EACH (const sp_road_edge *, edge, &tile->edges) {
        layers |= 1U << sp_road_layer(&(*edge)->profile);
    }
    for (int layer = 0; layers >> layer; layer++) {
        if (!(layers >> layer & 1)) {
            continue;
        }
        sp_road_tile own = *tile;
        own.layer = layer;
        sp_tile_outline(&own);
        sp_tile_lattice_init(&own);
        pave(&own);
        sp_tile_mark(&own);
        sp_tile_furnish(&own);
        sp_region_deinit(&own.paved);
        sp_region_deinit(&own.carriageway);
        sp_region_deinit(&own.sidewalk);
        sp_region_deinit(&own.approaches);
        sp_region_deinit(&own.approach_lanes);
        free(own.lattice);
    }
}

static void empty_shaper(sp_shaper *shaper)
{
    sp_model unwanted = sp_shaper_finish(shaper);
    sp_model_deinit(&unwanted);
}

/// What is drawn comes from the roads that are shown alone, and what is solid from all of them.
static void build_with_hidden(const sp_road_tile *tile, const sp_road_tile *shown)
{
    sp_structure *structure = tile->structure;
    build_layers(shown);
    sp_structure whole = {0};
    sp_road_tile all = *tile;
    all.structure = &whole;
    build_layers(&all);
    for (size_t i = 0; i < SP_SURFACE_MATERIAL_COUNT; i++) {
        empty_shaper(&structure->solid[i]);
        structure->solid[i] = whole.solid[i];
    }
    empty_shaper(&whole.drawn);
    sp_structure_deinit(&whole);
}

void sp_tile_build(sp_road_tile *tile)
{
    sp_road_tile shown = *tile;
    shown.edges.raw = (sp_array){0};
    SP_EACH (const sp_road_edge *, edge, &tile->edges) {
        if (!(*edge)->is_hidden) {
            sp_array_push(&shown.edges, *edge);
        }
    }
    if (shown.edges.count == tile->edges.count) {
        build_layers(tile);
    } else {
        build_with_hidden(tile, &shown);
    }
    sp_array_deinit(&shown.edges);
}
