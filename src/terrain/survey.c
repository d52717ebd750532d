// Keeps each terrain's sites true to its component, its files and the world's grades.
#include "terrain/terrain.h"

#include "core/hash.h"
#include "ecs/changes.h"
#include "ecs/query.h"
#include "scene/node.h"
#include "scene/placement.h"
#include "scene/transform.h"
#include "scene/world_assets.h"
#include "terrain/chunks.h"
#include "terrain/defaults.h"
#include "terrain/sea.h"
#include "terrain/sources.h"

enum {
    CHUNKS,
    REGIONS,
    TIER_COUNT,
    BARE_CHUNK_COST = 4,
    WOODED_CHUNK_COST = 12,
};

/// Reaches are counted in chunks, but small ones count as up to this wide.
#define LEAST_REACH_UNIT 110.0

typedef struct level {
    double reach;
    int step;
    sp_tree_detail trees;
} level;

/// A region is empty at level 0, and only then are its chunks shown. They all stand ready however far off they are,
/// since a body brings a region to level 0 at once.
static const level levels[TIER_COUNT][SP_MAX_SITE_LEVELS] = {
    [CHUNKS] =
        {
            {0.6, 1, SP_TREES_AS_PROPS},
            {2, 2, SP_TREES_ROUND},
            {5, 4, SP_TREES_PLAIN},
            {11, SP_COARSEST_STEP, SP_TREES_THINNED},
            {INFINITY, SP_COARSEST_STEP, SP_TREES_NONE},
        },
    [REGIONS] =
        {
            {4.5, 0, SP_TREES_NONE},
            {10, SP_COARSEST_STEP, SP_TREES_THINNED},
            {22, SP_COARSEST_STEP, SP_TREES_SPARSE},
            {INFINITY, SP_COARSEST_STEP, SP_TREES_NONE},
        },
};

/// On the terrain's entity.
typedef struct survey {
    sp_land land;
    sp_sources sources;
    sp_strips strips;
    sp_strokes strokes; ///< As the tiers have indexed them.
    sp_tier tiers[TIER_COUNT];
    sp_entity ground, sea;
    sp_pose pose;
    uint32_t grading_revision, assets_revision;
    bool is_outdated;
} survey;

static void deinit_survey(void *component)
{
    survey *s = component;
    sp_land_deinit(&s->land);
    sp_array_deinit(&s->strips);
    sp_array_deinit(&s->strokes);
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        sp_tier_deinit(&s->tiers[tier]);
    }
}

static const sp_component survey_component = {
    .type = {.name = "TerrainSurvey", .size = sizeof(survey)},
    .deinit = deinit_survey,
};

static const sp_resource cursor_resource = {.type = {.size = sizeof(sp_change_cursor)}};

static const survey *survey_above(const sp_world *world, sp_entity entity)
{
    while (!sp_has(world, entity, &survey_component)) {
        entity = sp_node_of(world, entity)->parent;
    }
    return sp_get(world, entity, &survey_component);
}

static sp_blueprint *draft(sp_world *world, sp_entity site, int site_level)
{
    const survey *s = survey_above(world, site);
    uint64_t key = sp_site_of(world, site)->key;
    const level *detail = &levels[key % TIER_COUNT][site_level];
    const sp_tier *tier = &s->tiers[key % TIER_COUNT];
    int index = (int)(key / TIER_COUNT);

    sp_tile *tile = sp_tile_create(&s->land);
    tile->first_x = index % tier->columns * tier->cells;
    tile->first_z = index / tier->columns * tier->cells;
    tile->cells = tier->cells;
    tile->step = detail->step;
    tile->trees = detail->trees;
    tile->is_remote = isinf(detail->reach);
    SP_EACH (const uint32_t, strip, &tier->squares.items[index].strips) {
        sp_array_push(&tile->strips, s->strips.items[*strip]);
    }
    SP_EACH (const uint32_t, mark, &tier->squares.items[index].marks) {
        sp_array_push(&tile->marks, s->strokes.items[*mark]);
    }
    return &tile->blueprint;
}

/// A region's chunks hang from the entity after it.
static sp_entity chunks_of(const sp_world *world, sp_entity region)
{
    return sp_node_of(world, region)->next_sibling;
}

static void show_chunks(sp_world *world, sp_entity region, int site_level)
{
    if (site_level == 0) {
        sp_remove(world, chunks_of(world, region), &sp_hidden_component);
    } else {
        sp_add(world, chunks_of(world, region), &sp_hidden_component, NULL);
    }
}

static sp_site describe_site(const survey *s, int tier, size_t index)
{
    sp_bounds bounds = sp_tier_bounds(&s->tiers[tier], &s->land, index);
    bool has_trees = s->land.tree_density > 0 || s->tiers[tier].squares.items[index].marks.count > 0;
    sp_site site = {
        .draft = draft,
        .on_raise = tier == REGIONS ? show_chunks : NULL,
        .key = index * TIER_COUNT + (size_t)tier,
        .bounds = sp_bounds_posed(&bounds, &s->pose),
        .cost = has_trees ? WOODED_CHUNK_COST : BARE_CHUNK_COST,
    };
    double width = SP_CHUNK_CELLS * s->land.cell * fmax(fabs(s->pose.scale.x), fabs(s->pose.scale.z));
    double unit = fmax(width, fmin(2 * width, LEAST_REACH_UNIT));
    for (int i = 0; i < SP_MAX_SITE_LEVELS && levels[tier][i].reach > 0; i++) {
        site.reaches[i] = levels[tier][i].reach * fmax(unit, 1);
    }
    return site;
}

static void open_site(sp_world *world, survey *s, int tier, size_t index)
{
    sp_site site = describe_site(s, tier, index);
    sp_entity *entity = &s->tiers[tier].squares.items[index].site;
    if (tier == REGIONS) {
        *entity = sp_site_open(world, s->ground, "Terrain region", &site);
        sp_node_spawn_transient_as(world, s->ground, "Terrain chunks", sp_hash_mix(sp_node_id(world, *entity)));
        return;
    }
    int x = (int)index % s->tiers[CHUNKS].columns / SP_REGION_CHUNKS;
    int z = (int)index / s->tiers[CHUNKS].columns / SP_REGION_CHUNKS;
    sp_entity region = s->tiers[REGIONS].squares.items[z * s->tiers[REGIONS].columns + x].site;
    *entity = sp_site_open(world, chunks_of(world, region), "Terrain chunk", &site);
}

static void update_sites(sp_world *world, survey *s, int tier, bool has_moved)
{
    for (size_t i = 0; i < s->tiers[tier].squares.count; i++) {
        sp_chunk *square = &s->tiers[tier].squares.items[i];
        uint64_t hash = sp_hash_combine(sp_hash_combine(s->sources.looks, square->heights_hash),
                                        sp_hash_combine(square->strips_hash, square->marks_hash));
        if (sp_entity_is_null(square->site)) {
            open_site(world, s, tier, i);
        } else if (has_moved || hash != square->built_hash) {
            sp_site site = describe_site(s, tier, i);
            sp_site_change(world, square->site, &site, hash != square->built_hash);
        }
        square->built_hash = hash;
    }
}

static void cut_afresh(sp_world *world, sp_entity entity, survey *s)
{
    sp_world_delete_entity(world, s->ground);
    s->ground = sp_node_spawn_transient(world, entity, "Terrain ground");
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        sp_tier_deinit(&s->tiers[tier]);
        sp_tier_init(&s->tiers[tier], &s->land, SP_CHUNK_CELLS * (tier == REGIONS ? SP_REGION_CHUNKS : 1));
    }
}

/// Returns whether the squares are new, or of a new size.
static bool follow_component(sp_world *world, sp_entity entity, survey *s)
{
    const sp_terrain *terrain = sp_get(world, entity, &sp_terrain_component);
    sp_land before = s->land;
    sp_patch changed = sp_sources_follow(&s->sources, sp_world_assets(world), terrain, &s->land);
    bool is_recut = before.cells_x != s->land.cells_x || before.cells_z != s->land.cells_z ||
                    before.cell != s->land.cell || !sp_world_is_alive(world, s->ground);
    if (is_recut) {
        cut_afresh(world, entity, s);
        changed = (sp_patch){{0, 0}, sp_land_size(&s->land)};
    }
    s->strokes.count = 0;
    SP_EACH (const sp_terrain_stroke, stroke, &terrain->strokes) {
        sp_array_push(&s->strokes, *stroke);
    }
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        sp_tier_measure_heights(&s->tiers[tier], &s->land, changed);
        sp_tier_index_marks(&s->tiers[tier], &s->land, terrain);
    }
    sp_sea_update(world, s->ground, &s->land, &s->sea);
    return is_recut;
}

static void follow_grading(const sp_grading *grading, survey *s)
{
    s->grading_revision = grading->revision;
    sp_strips_from_grading(&s->strips, grading, &s->pose);
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        sp_tier_index_strips(&s->tiers[tier], &s->land, &s->strips);
    }
}

static void update_terrain(sp_world *world, sp_entity entity, survey *s, bool looks_at_files)
{
    if (sp_world_assets_changed(world, &s->assets_revision) || looks_at_files) {
        const sp_terrain *terrain = sp_get(world, entity, &sp_terrain_component);
        s->is_outdated |= sp_sources_files_changed(&s->sources, sp_world_assets(world), terrain);
    }
    bool is_outdated = s->is_outdated || !sp_world_is_alive(world, s->ground);
    s->is_outdated = false;
    bool is_recut = is_outdated && follow_component(world, entity, s);

    sp_pose pose = sp_transform_world_pose(world, entity);
    bool has_moved = !sp_pose_equal(&pose, &s->pose);
    s->pose = pose;
    const sp_grading *grading = sp_resource_get(world, &sp_grading_resource);
    bool is_regraded = is_recut || has_moved || grading->revision != s->grading_revision;
    if (is_regraded) {
        follow_grading(grading, s);
    }
    if (is_outdated || is_regraded) {
        update_sites(world, s, REGIONS, has_moved);
        update_sites(world, s, CHUNKS, has_moved);
    }
}

static void note_change(sp_world *world, sp_entity entity)
{
    survey *s = sp_modify(world, entity, &survey_component);
    bool is_terrain = sp_has(world, entity, &sp_terrain_component);
    if (s && is_terrain) {
        s->is_outdated = true;
    } else if (s) {
        sp_world_delete_entity(world, s->ground);
        sp_remove(world, entity, &survey_component);
    } else if (is_terrain) {
        sp_add(world, entity, &survey_component, &(survey){.is_outdated = true});
        sp_terrain_inherit(world, entity);
    }
}

void sp_terrain_update(sp_world *world, const sp_tick *tick)
{
    sp_change_cursor *cursor = sp_resource_modify(world, &cursor_resource);
    for (sp_entity entity; sp_changes_next(world, &sp_terrain_component, cursor, &entity);) {
        note_change(world, entity);
    }
    for (sp_query q = SP_QUERY(world, &survey_component); sp_query_next(&q);) {
        update_terrain(world, q.entity, q.items[0], !tick);
    }
}

sp_entity sp_terrain_at(const sp_world *world, sp_vec2 on_plan, double *y)
{
    const double slack = 1e-6;
    sp_entity found = SP_NO_ENTITY;
    for (sp_query q = SP_QUERY(world, &survey_component); sp_query_next(&q);) {
        const survey *s = q.items[0];
        sp_vec2 at = sp_on_plan(sp_pose_unapply(&s->pose, sp_at_height(on_plan, s->pose.position.y)));
        sp_vec2 size = sp_land_size(&s->land);
        if (!sp_patches_meet((sp_patch){at, at}, (sp_patch){{-slack, -slack}, {size.x + slack, size.y + slack}})) {
            continue;
        }
        double own = sp_tier_height(&s->tiers[CHUNKS], &s->land, &s->strips, at);
        double height = sp_pose_apply(&s->pose, sp_at_height(at, own)).y;
        if (sp_entity_is_null(found) || height > *y) {
            found = q.entity;
            *y = height;
        }
    }
    return found;
}

bool sp_terrain_height_at(const sp_world *world, sp_vec2 on_plan, double *y)
{
    return !sp_entity_is_null(sp_terrain_at(world, on_plan, y));
}
