// Giving each building and plot a site, and building on it.
#include "building/masonry.h"

#include "built/works.h"
#include "ecs/changes.h"
#include "scene/node.h"
#include "scene/placement.h"

/// Masts and roofs reach no higher above the walls.
#define HEADROOM 30.0

void sp_building_sketch(const sp_building *building, const sp_pose *pose, sp_shaper *shaper)
{
    const sp_pose *before = shaper->pose;
    shaper->pose = pose;
    sp_masonry_build(&(sp_masonry){.building = building, .detail = SP_BUILDING_FAR, .shaper = shaper});
    shaper->pose = before;
}

static void build_building(const void *component, int level, sp_structure *structure)
{
    sp_masonry m = {component, (sp_building_detail)level, &structure->drawn};
    m.solid = m.detail == SP_BUILDING_NEAR ? &structure->solid[SP_SURFACE_CONCRETE] : NULL;
    sp_masonry_build(&m);
    structure->casts_shadows = true;
    structure->has_core = m.core.max.y > 0;
    structure->core = m.core;
}

static sp_bounds bounds_of_footprint(const sp_footprint *footprint, double bottom, double top)
{
    sp_patch patch = {sp_vec2_scale(footprint->size, -0.5), sp_vec2_scale(footprint->size, 0.5)};
    if (footprint->outline.count >= 3) {
        patch = sp_region_patch(&(sp_region){.raw = {(void *)&footprint->outline, 1, 0}});
    }
    return (sp_bounds){sp_at_height(patch.min, bottom), sp_at_height(patch.max, top)};
}

static sp_bounds bounds_of_building(const void *component)
{
    const sp_building *building = component;
    return bounds_of_footprint(&building->footprint, -building->foundation, sp_building_height(building) + HEADROOM);
}

static const struct cover {
    sp_finish finish;
    sp_surface_material material;
} covers[] = {
    [SP_COVER_PAVING] = {{SP_PAINTING_PAVING, 0xd0c4b4}, SP_SURFACE_CONCRETE},
    [SP_COVER_ASPHALT] = {{SP_PAINTING_ASPHALT}, SP_SURFACE_CONCRETE},
    [SP_COVER_CONCRETE] = {{SP_PAINTING_SLABS, 0xb0aca4}, SP_SURFACE_CONCRETE},
    [SP_COVER_GRASS] = {{SP_PAINTING_GRASS, SP_RGB_GRASS}, SP_SURFACE_GRASS},
    [SP_COVER_GRAVEL] = {{SP_PAINTING_FOLIAGE, 0xdcccac}, SP_SURFACE_GRAVEL},
    [SP_COVER_FLOWERS] = {{SP_PAINTING_FLOWERS}, SP_SURFACE_GRASS},
    [SP_COVER_PLANKS] = {{SP_PAINTING_PLANKS, SP_RGB_WOOD}, SP_SURFACE_WOOD},
};

static void shape_plot(const sp_plot *plot, sp_shaper *shaper)
{
    sp_finish finish = covers[plot->cover].finish;
    finish.file = plot->texture;
    finish.color = sp_rgb_or(plot->color, plot->texture && plot->texture[0] ? 0 : finish.color);
    sp_region plan = sp_footprint_region(&plot->footprint);
    sp_shaper_use(shaper, finish);
    sp_shaper_floor(shaper, &plan, 0);
    sp_shaper_sides(shaper, &plan, -plot->depth, 0);
    sp_region_deinit(&plan);
}

void sp_plot_sketch(const sp_plot *plot, const sp_pose *pose, sp_shaper *shaper)
{
    const sp_pose *before = shaper->pose;
    shaper->pose = pose;
    shape_plot(plot, shaper);
    shaper->pose = before;
}

static void build_plot(const void *component, int level, sp_structure *structure)
{
    const sp_plot *plot = component;
    structure->drawn.twin = level == 0 ? &structure->solid[covers[plot->cover].material] : NULL;
    shape_plot(plot, &structure->drawn);
}

static sp_bounds bounds_of_plot(const void *component)
{
    return bounds_of_footprint(&((const sp_plot *)component)->footprint, -((const sp_plot *)component)->depth, 0);
}

/// A site's key is its place here.
static const struct kind {
    const sp_component *component;
    sp_component link; ///< On the owner: its site's entity.
    void (*build)(const void *component, int level, sp_structure *structure);
    sp_bounds (*bounds)(const void *component);
} kinds[] = {
    {&sp_building_component,
     {.type = {.name = "BuildingSite", .size = sizeof(sp_entity)}},
     build_building,
     bounds_of_building},
    {&sp_plot_component, {.type = {.name = "PlotSite", .size = sizeof(sp_entity)}}, build_plot, bounds_of_plot},
};

typedef struct drawing {
    sp_blueprint blueprint;
    const struct kind *kind;
    int level;
    void *component; ///< A copy.
} drawing;

static void build(const sp_blueprint *blueprint, sp_structure *structure)
{
    const drawing *own = (const drawing *)blueprint;
    own->kind->build(own->component, own->level, structure);
}

static void destroy(sp_blueprint *blueprint)
{
    drawing *own = (drawing *)blueprint;
    sp_object_deinit(&own->kind->component->type, own->component);
    free(own->component);
    free(own);
}

static sp_blueprint *draft(sp_world *world, sp_entity site, int level)
{
    const struct kind *kind = &kinds[sp_site_of(world, site)->key];
    drawing *own = sp_new(drawing);
    *own = (drawing){{build, destroy}, kind, level, sp_alloc(1, kind->component->type.size)};
    sp_object_init(&kind->component->type, own->component,
                   sp_get(world, sp_node_of(world, site)->parent, kind->component));
    return &own->blueprint;
}

static void follow(sp_world *world, const struct kind *kind, sp_entity entity, bool has_changed)
{
    const void *component = sp_get(world, entity, kind->component);
    const sp_entity *link = sp_get(world, entity, &kind->link);
    const sp_placement *placement = sp_get(world, entity, &sp_placement_component);
    if (!component || !placement) {
        sp_world_delete_entity(world, link ? *link : SP_NO_ENTITY);
        sp_remove(world, entity, &kind->link);
        return;
    }
    sp_bounds own = kind->bounds(component);
    sp_site site = {.draft = draft,
                    .key = (uint64_t)(kind - kinds),
                    .bounds = sp_bounds_posed(&own, &placement->pose),
                    .reaches = {140, 450, 6000},
                    .cost = 1};
    if (link && sp_world_is_alive(world, *link)) {
        sp_site_change(world, *link, &site, has_changed);
        return;
    }
    sp_entity opened = sp_site_open(world, entity, sp_node_tag(world, entity), &site);
    sp_add(world, entity, &kind->link, &opened);
}

typedef struct follower {
    sp_change_cursor components[SP_COUNT(kinds)], placements;
} follower;

static const sp_resource follower_resource = {.type = {.size = sizeof(follower)}};

void sp_buildings_update(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    bool has_any = sp_count(world, &sp_building_component) + sp_count(world, &sp_plot_component) > 0;
    if (!has_any && !sp_resource_get(world, &follower_resource)) {
        return;
    }
    follower *f = sp_resource_modify(world, &follower_resource);
    for (sp_entity entity; sp_changes_next(world, &sp_placement_component, &f->placements, &entity);) {
        for (const struct kind *kind = kinds; kind < kinds + SP_COUNT(kinds); kind++) {
            if (sp_has(world, entity, &kind->link)) {
                follow(world, kind, entity, false);
            }
        }
    }
    for (size_t i = 0; i < SP_COUNT(kinds); i++) {
        for (sp_entity entity; sp_changes_next(world, kinds[i].component, &f->components[i], &entity);) {
            follow(world, &kinds[i], entity, true);
        }
    }
}
