// The ground between the streets: paved, left as gardens, or kept open.
#include "city/plan.h"

#include "city/park.h"
#include "city/square.h"

/// A plot reaches this far in under the sidewalks round it, and lies this far below them.
#define TUCK 1.0
#define BELOW_KERB 0.03

/// The side of the square that the gardens or the market need.
#define SQUARE_SIZE 38.0

#define SHARE_LEFT_GREEN 0.07

enum {
    CLUMP_NOISE = 30,
};

typedef struct block {
    sp_region region;
    sp_lot square; ///< In its middle, turned as its streets are.
    const sp_quarter *quarter;
    bool is_flat;
} block;

typedef struct survey {
    sp_plan *plan;
    SP_ARRAY(block) blocks;
    sp_region frontages[2]; ///< What town buildings can reach from the streets, and what warehouses can.
} survey;

static void note_block(void *context, const sp_region *piece)
{
    survey *s = context;
    sp_patch patch = sp_region_patch(piece);
    block found = {sp_region_combine(SP_REGION_OR, piece, NULL),
                   {sp_vec2_lerp(patch.min, patch.max, 0.5), {0, 1}, {SQUARE_SIZE, SQUARE_SIZE}}};
    sp_region inner = sp_region_grown(piece, -2, SP_CORNER_SHARP);
    found.quarter = inner.count > 0 ? sp_plan_quarter_at(s->plan, inner.items[0].items[0]) : NULL;
    sp_region_deinit(&inner);
    found.is_flat = true;
    const sp_ring *outline = piece->items;
    double longest = 0;
    for (size_t i = 0; i < outline->count; i++) {
        sp_vec2 side = sp_vec2_sub(outline->items[(i + 1) % outline->count], outline->items[i]);
        found.is_flat &= sp_island_level(&s->plan->land, outline->items[i]) < SP_STREET_LEVEL + BELOW_KERB;
        if (sp_vec2_length(side) > longest) {
            longest = sp_vec2_length(side);
            found.square.forward = sp_vec2_normalize(side);
        }
    }
    while (found.square.forward.y < sqrt(0.5) - 1e-9) {
        found.square.forward = sp_vec2_right(found.square.forward);
    }
    sp_array_push(&s->blocks, found);
}

static void plant_clumps(void *context, sp_vec2 place, sp_soil *soil)
{
    const sp_plan *plan = context;
    double clump = sp_ease_between(sp_island_noise(&plan->land, place, 70, CLUMP_NOISE), -0.05, 0.2);
    soil->trees = soil->height > 1 ? (float)(0.06 + 0.9 * clump) : 0;
}

static void keep_open(sp_plan *plan, const block *b)
{
    sp_region_replace(&plan->kept_open, sp_region_combine(SP_REGION_OR, &plan->kept_open, &b->region));
}

static void pave(sp_plan *plan, const sp_region *region, bool is_flat, bool is_yard)
{
    sp_ground_set(&plan->town->ground, region, 1, (sp_soil){-1, is_yard ? 0x8c8c8c : 0xbcb4a8, 0});
    if (is_flat) {
        sp_town_add_plots(plan->town, is_yard ? "Yard" : "Paving", region,
                          SP_STREET_LEVEL + SP_KERB_HEIGHT - BELOW_KERB, is_yard ? SP_COVER_CONCRETE : SP_COVER_PAVING,
                          0.5);
    }
}

/// What is too far from any street for a building to reach is left green.
static void pave_frontages(const survey *s, const block *b)
{
    const double narrowest_green = 14;
    bool is_yard = b->quarter->kind == SP_DISTRICT_INDUSTRY;
    bool is_square = sp_region_contains(&s->plan->kept_open, b->square.centre);
    sp_region green = sp_region_combine(SP_REGION_MINUS, is_square ? NULL : &b->region, &s->frontages[is_yard]);
    sp_region_replace(&green, sp_region_grown(&green, -narrowest_green / 2, SP_CORNER_SHARP));
    sp_region_replace(&green, sp_region_grown(&green, narrowest_green / 2, SP_CORNER_ROUND));
    sp_region paved = sp_region_combine(SP_REGION_MINUS, &b->region, &green);
    pave(s->plan, &paved, b->is_flat, is_yard);
    sp_ground_set(&s->plan->town->ground, &green, -2, (sp_soil){-1, 0, 0.6F});
    sp_region_deinit(&paved);
    sp_region_deinit(&green);
}

/// The block nearest to a point that has room for a square, which is then taken; or NULL.
static const block *open_square(survey *s, sp_vec2 near, const char *tag, void (*furnish)(sp_builder *, sp_entity))
{
    sp_town *town = s->plan->town;
    const block *best = NULL;
    SP_EACH (const block, b, &s->blocks) {
        bool is_nearer =
            !best || sp_vec2_distance(b->square.centre, near) < sp_vec2_distance(best->square.centre, near);
        if (is_nearer && b->quarter && b->is_flat && sp_region_area(&b->region) < 5 * SQUARE_SIZE * SQUARE_SIZE &&
            sp_region_contains(&b->region, b->square.centre) && sp_clearance_is_free(&town->clearance, &b->square)) {
            best = b;
        }
    }
    if (best) {
        sp_vec3 centre = sp_at_height(best->square.centre, SP_STREET_LEVEL + SP_KERB_HEIGHT - BELOW_KERB);
        furnish(&town->builder, sp_town_place(town, tag, centre, sp_lot_yaw_deg(&best->square)));
        sp_clearance_take(&town->clearance, best->square);
        keep_open(s->plan, best);
    }
    return best;
}

/// The game starts beside the gardens, looking down the street past the market's clock tower to the sea.
static void open_squares(survey *s)
{
    sp_plan *plan = s->plan;
    plan->town->start = plan->downtown;
    const block *gardens =
        open_square(s, sp_vec2_add(plan->downtown, (sp_vec2){-90, 70}), "Fountain gardens", sp_town_park);
    if (gardens) {
        plan->town->start = sp_lot_point(&gardens->square, 0.8 * SQUARE_SIZE, -4);
        open_square(s, sp_lot_point(&gardens->square, 0, 2 * SQUARE_SIZE), "Market", sp_town_square);
    }
}

static void cover(const survey *s, const block *b)
{
    sp_plan *plan = s->plan;
    sp_district_kind kind = b->quarter->kind;
    bool is_spare = sp_build_chance(&plan->town->builder, SHARE_LEFT_GREEN) && sp_region_area(&b->region) < 9000;
    if (kind == SP_DISTRICT_PARK ||
        (is_spare && kind <= SP_DISTRICT_MIDTOWN && !sp_region_contains(&plan->kept_open, b->square.centre))) {
        sp_ground_work(&plan->town->ground, &b->region, plant_clumps, plan);
        keep_open(plan, b);
    } else if (kind == SP_DISTRICT_HOUSING) {
        sp_ground_set(&plan->town->ground, &b->region, 0, (sp_soil){-1, 0, 0.45F});
    } else {
        pave_frontages(s, b);
    }
}

static sp_region river_banks(const sp_island *land)
{
    const double bank = 16;
    sp_region banks = {0};
    sp_ring points = {0};
    SP_EACH (const sp_station, station, &land->river) {
        sp_array_push(&points, sp_on_plan(station->point));
    }
    sp_region_add_stroke(&banks, points.items, points.count, SP_RIVER_HALF_WIDTH + bank);
    sp_array_deinit(&points);
    return banks;
}

void sp_plan_blocks(sp_plan *plan)
{
    sp_region land = {0};
    SP_EACH (const sp_quarter, quarter, &plan->quarters) {
        sp_region_add_outline(&land, quarter->region.items[0].items, quarter->region.items[0].count);
    }
    sp_region paving = sp_town_paving(plan->town, TUCK);
    sp_region banks = river_banks(&plan->land);
    SP_EACH (const sp_road_edge, edge, &plan->town->roads->edges) {
        const sp_vec2 span[] = {sp_on_plan(edge->line.items[0].point),
                                sp_on_plan(sp_line_point(&edge->line, INFINITY))};
        if (edge->profile.is_bridge) {
            sp_region_add_stroke(&paving, span, SP_COUNT(span), sp_road_reach(&edge->profile));
        }
    }
    sp_ground_set(&plan->town->ground, &banks, -2, (sp_soil){-1, 0, 0.7F});
    sp_region_replace(&land, sp_region_combine(SP_REGION_MINUS, &land, &paving));
    sp_region_replace(&land, sp_region_combine(SP_REGION_MINUS, &land, &banks));
    survey s = {plan, .frontages = {sp_town_paving(plan->town, -21), sp_town_paving(plan->town, -54)}};
    sp_region_each_piece(&land, note_block, &s);
    open_squares(&s);
    SP_EACH (block, b, &s.blocks) {
        if (b->quarter) {
            cover(&s, b);
        }
        sp_region_deinit(&b->region);
    }
    sp_array_deinit(&s.blocks);
    sp_region_deinit(&s.frontages[0]);
    sp_region_deinit(&s.frontages[1]);
    sp_region_deinit(&banks);
    sp_region_deinit(&paving);
    sp_region_deinit(&land);
}
