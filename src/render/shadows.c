#include "render/shadows.h"

#include "render/color.h"
#include "render/gl/device.h"

enum {
    /// After more changes than this, drawing everything again is quicker than finding out what to draw.
    MAX_CHANGES = 4096,

    /// Pairs of a mover and something in view. With more, comparing them costs more than it saves.
    MOST_CLOSER_LOOKS = 400000,
};

/// In metres. Cascades are added until the finest has less than twice this radius.
static const double least_radius = 5;

/// A cascade's radius in tiles. The rest of its width allows for where the tiles fall, and for the filter.
static const double radius_in_tiles = 7.25;
static const double margin_in_tiles = 0.1;

/// In metres: how far the eye may move along the sun's axis before depths are measured afresh.
static const double depth_slack = 1024;

/// The share of the distance over which shadows fade out.
static const double fade_share = 0.15;

/// In texels: how far the filter spreads a shadow.
static const double filter_reach = 3;

/// In texels, corner to corner. The filter would leave next to nothing of a smaller caster's shadow.
static const double least_caster_size = 1.5;

/// In radians. A sun that moves further than this at once has been set, and has not merely gone on its way.
static const double greatest_creep = 0.03;

/// Across the sun's view, and towards it.
static sp_vec3 in_sun_view(const sp_shadows *shadows, sp_vec3 point)
{
    return sp_basis_measure(&shadows->sun, sp_vec3_sub(point, shadows->origin));
}

/// Turns the grids about the eye. About a fixed origin, a creeping sun would slide them under everything near the eye,
/// and every edge would shimmer.
static void turn_grids(sp_shadows *shadows, const sp_basis *sun, sp_vec3 eye)
{
    sp_vec3 at = in_sun_view(shadows, eye);
    sp_vec3 from_origin =
        sp_vec3_add_scaled(sp_vec3_add_scaled(sp_vec3_scale(sun->x, at.x), sun->y, at.y), sun->z, at.z);
    if (shadows->distance == 0 || sp_vec3_distance(sun->z, shadows->sun.z) > greatest_creep) {
        shadows->origin = (sp_vec3){0, 0, 0};
    } else if (!sp_vec3_equal(sun->z, shadows->sun.z)) {
        shadows->origin = sp_vec3_sub(eye, from_origin);
    }
    shadows->sun = *sun;
}

sp_basis sp_shadows_hold_sun(const sp_shadows *shadows, const sp_basis *sun)
{
    bool holds = shadows->distance > 0 && sp_vec3_distance(sun->z, shadows->sun.z) < shadows->sun_step;
    return holds ? shadows->sun : *sun;
}

static double radius_of(const sp_shadows *shadows, int cascade)
{
    return ldexp(shadows->distance, cascade + 1 - shadows->cascade_count);
}

static double texel_size_of(const sp_shadows *shadows, int cascade)
{
    return shadows->cascades[cascade].tile_size * SP_CASCADE_TILES / shadows->side;
}

/// Depths from 0 to 1 span this many metres.
static double depth_span(const sp_shadows *shadows)
{
    return 2 * (1.1 * shadows->distance + depth_slack);
}

static void start_afresh(sp_shadows *shadows, const sp_basis *sun, double distance, sp_vec3 eye)
{
    int count = (int)sp_clamp(floor(log2(distance / least_radius)) + 1, 1, SP_GPU_MAX_LAYERS);
    if (count != shadows->cascade_count) {
        sp_gpu_depth_map_deinit(&shadows->cached);
        sp_gpu_depth_map_deinit(&shadows->with_movers);
        sp_gpu_depth_map_init(&shadows->cached, shadows->side, count);
    }
    turn_grids(shadows, sun, eye);
    shadows->distance = distance;
    shadows->middle_depth = in_sun_view(shadows, eye).z;
    shadows->cascade_count = count;
    for (int i = 0; i < count; i++) {
        sp_cascade_reset(&shadows->cascades[i], radius_of(shadows, i) / radius_in_tiles);
    }
}

static sp_sun_area area_under(const sp_shadows *shadows, const sp_bounds *bounds)
{
    const sp_basis *sun = &shadows->sun;
    sp_vec3 middle = in_sun_view(shadows, sp_bounds_centre(bounds));
    sp_vec3 half = sp_bounds_half_size(bounds);
    sp_vec2 reach = {sp_box_reach(half, sun->x), sp_box_reach(half, sun->y)};
    return (sp_sun_area){{middle.x - reach.x, middle.y - reach.y}, {middle.x + reach.x, middle.y + reach.y}};
}

/// Holds every point that is in view and within the cascade's radius.
static sp_sun_area area_in_view(const sp_shadows *shadows, const sp_eye *eye, int cascade)
{
    sp_bounds rays = {0};
    for (int corner = 0; corner < 4; corner++) {
        sp_vec3 ray = sp_basis_measure(&shadows->sun, sp_eye_ray(eye, corner & 1 ? 1 : -1, corner & 2 ? 1 : -1));
        rays = sp_bounds_join(rays, (sp_bounds){ray, ray});
    }
    sp_vec3 at = in_sun_view(shadows, eye->position);
    double radius = radius_of(shadows, cascade);
    double margin = shadows->cascades[cascade].tile_size * margin_in_tiles;
    return (sp_sun_area){
        {at.x + radius * fmax(rays.min.x, -1) - margin, at.y + radius * fmax(rays.min.y, -1) - margin},
        {at.x + radius * fmin(rays.max.x, 1) + margin, at.y + radius * fmin(rays.max.y, 1) + margin},
    };
}

typedef struct search {
    const sp_shadows *shadows;
    sp_sun_area area;
    double least_size;
} search;

static bool can_shade(const void *context, const sp_bounds *bounds)
{
    const search *s = context;
    if (sp_vec3_distance(bounds->min, bounds->max) < s->least_size) {
        return false;
    }
    const sp_basis *sun = &s->shadows->sun;
    sp_sun_area area = area_under(s->shadows, bounds);
    double top =
        in_sun_view(s->shadows, sp_bounds_centre(bounds)).z + sp_box_reach(sp_bounds_half_size(bounds), sun->z);
    return area.max.x >= s->area.min.x && area.min.x <= s->area.max.x && area.max.y >= s->area.min.y &&
           area.min.y <= s->area.max.y && top >= s->shadows->middle_depth - depth_span(s->shadows) / 2;
}

static void find_casters(sp_shadows *shadows, const sp_instances *instances, const sp_spatial *index, sp_sun_area area,
                         double least_size)
{
    shadows->found.count = 0;
    sp_spatial_find(index, can_shade, &(search){shadows, area, least_size}, &shadows->found);
    size_t kept = 0;
    SP_EACH (uint32_t, id, &shadows->found) {
        if (instances->records.items[*id].casts_shadows) {
            shadows->found.items[kept++] = *id;
        }
    }
    shadows->found.count = kept;
}

static sp_gpu_patch patch_of(const sp_shadows *shadows, int cascade, const sp_tile_range *range)
{
    int texels = shadows->side / SP_CASCADE_TILES;
    return (sp_gpu_patch){
        .layer = cascade,
        .x = sp_cascade_slot(range->first_x) * texels,
        .y = sp_cascade_slot(range->first_y) * texels,
        .width = (int)(range->last_x - range->first_x + 1) * texels,
        .height = (int)(range->last_y - range->first_y + 1) * texels,
    };
}

static sp_pass_uniforms pass_for(const sp_shadows *shadows, sp_vec3 origin, const sp_sun_area *area)
{
    sp_vec3 scale = {2 / (area->max.x - area->min.x), 2 / (area->max.y - area->min.y), 1 / depth_span(shadows)};
    sp_vec3 middle = {(area->min.x + area->max.x) / 2, (area->min.y + area->max.y) / 2, shadows->middle_depth};
    sp_vec3 offset = sp_vec3_mul(sp_vec3_sub(in_sun_view(shadows, origin), middle), scale);
    sp_basis world = sp_basis_of(SP_QUAT_IDENTITY);
    sp_pass_uniforms pass = {0};
    sp_store_vec3(pass.clip_from_world[0], sp_vec3_mul(sp_basis_measure(&shadows->sun, world.x), scale));
    sp_store_vec3(pass.clip_from_world[1], sp_vec3_mul(sp_basis_measure(&shadows->sun, world.y), scale));
    sp_store_vec3(pass.clip_from_world[2], sp_vec3_mul(sp_basis_measure(&shadows->sun, world.z), scale));
    sp_store_vec4(pass.clip_from_world[3], (sp_vec3){offset.x, offset.y, offset.z + 0.5}, 1);
    return pass;
}

static void add_caster(sp_painter *painter, const sp_instance *instance, const search *wanted, sp_piece piece)
{
    sp_posed_run run = sp_posing_pose(&painter->posing, instance);
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        const sp_posed_part *part = &painter->posing.parts.items[i];
        if (run.count > 1 && !can_shade(wanted, &part->bounds)) {
            continue;
        }
        SP_EACH (const sp_section, section, &part->geometry->sections) {
            piece.part = i;
            piece.section = section;
            piece.surface = sp_look_surface(&instance->look, section);
            if (!piece.surface->hidden) {
                sp_painter_add_depth(painter, &piece);
            }
        }
    }
}

/// Draws the casters of one index over the ranges last taken.
static void draw_ranges(sp_shadows *shadows, sp_painter *painter, const sp_instances *instances,
                        const sp_spatial *index, const sp_gpu_depth_map *map)
{
    for (int i = 0; i < shadows->cascade_count; i++) {
        double texel_size = texel_size_of(shadows, i);
        // Close up, a coarse caster would be seen to shade its own finer self.
        sp_piece detail = {.tolerance = texel_size * (i > 0 ? shadows->slack : 0.5),
                           .skin_slack = i > 0 ? shadows->skin_slack : 0};
        SP_EACH (const sp_tile_range, range, &shadows->ranges[i]) {
            sp_sun_area area = sp_cascade_area(&shadows->cascades[i], range);
            find_casters(shadows, instances, index, area, least_caster_size * texel_size);
            if (shadows->found.count == 0) {
                continue;
            }
            search wanted = {shadows, area, least_caster_size * texel_size};
            SP_EACH (const uint32_t, id, &shadows->found) {
                if (index == &instances->still || shadows->mover_cascades.items[*id] >> i & 1) {
                    add_caster(painter, &instances->records.items[*id], &wanted, detail);
                }
            }
            sp_pass_uniforms pass = pass_for(shadows, painter->origin, &area);
            sp_gpu_depth_map_target(map, patch_of(shadows, i, range));
            sp_painter_set_pass(painter, &pass);
            sp_painter_group(painter);
            sp_painter_flush(painter, SP_SHADER_DEPTH);
        }
    }
}

static void take_ranges(sp_shadows *shadows, sp_tile_task task, unsigned next)
{
    for (int i = 0; i < shadows->cascade_count; i++) {
        shadows->ranges[i].count = 0;
        sp_cascade_take(&shadows->cascades[i], task, next, &shadows->ranges[i]);
    }
}

static void assign(sp_shadows *shadows, const sp_bounds *bounds, sp_tile_task task, unsigned cascades)
{
    sp_sun_area area = area_under(shadows, bounds);
    for (int i = 0; i < shadows->cascade_count; i++) {
        if (cascades >> i & 1) {
            sp_cascade_assign(&shadows->cascades[i], &area, task);
        }
    }
}

static void draw_still(sp_shadows *shadows, sp_painter *painter, const sp_instances *instances)
{
    take_ranges(shadows, SP_TILE_DRAW_STILL, SP_TILE_COPY);
    // A software rasteriser finishes all drawing before each clear, so the clears go first.
    for (int i = 0; i < shadows->cascade_count; i++) {
        SP_EACH (const sp_tile_range, range, &shadows->ranges[i]) {
            sp_gpu_depth_map_clear(&shadows->cached, patch_of(shadows, i, range));
        }
        shadows->cascades_redrawn += shadows->ranges[i].count > 0;
    }
    draw_ranges(shadows, painter, instances, &instances->still, &shadows->cached);
}

static sp_vec3 magnitudes(sp_vec3 v)
{
    return (sp_vec3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

/// Holds all of a caster's shadow that is above `lowest`.
static sp_bounds shadow_down_to(const sp_shadows *shadows, const sp_bounds *caster, double lowest)
{
    double drop = sp_greater(caster->max.y - lowest, 0);
    double length = drop / sp_greater(shadows->sun.z.y, 1e-9);
    sp_vec3 half_way = sp_vec3_scale(shadows->sun.z, -length / 2);
    sp_bounds shadow = sp_bounds_around(sp_vec3_add(sp_bounds_centre(caster), half_way),
                                        sp_vec3_add(sp_bounds_half_size(caster), magnitudes(half_way)));
    shadow.min.y = sp_greater(shadow.min.y, sp_lesser(lowest, caster->min.y));
    return shadow;
}

/// The least height of what is in view, over or under a box.
static double lowest_in_view(const sp_culling *culling, const sp_bounds *within)
{
    double lowest = INFINITY;
    SP_EACH (const sp_sighting, seen, &culling->seen) {
        const sp_bounds *bounds = &seen->instance->bounds;
        lowest = bounds->min.y < lowest && sp_bounds_meet_on_plan(bounds, within) ? bounds->min.y : lowest;
    }
    return lowest;
}

/// A bit for each cascade from which a pixel could read a shadow that lies within a box.
static unsigned cascades_that_show(const sp_shadows *shadows, const sp_eye *eye, const sp_culling *culling,
                                   const sp_bounds *shadow)
{
    sp_vec3 centre = sp_bounds_centre(shadow);
    unsigned cascades = 0;
    for (int i = 0; i < shadows->cascade_count; i++) {
        double spread = filter_reach * texel_size_of(shadows, i);
        sp_vec3 reach = sp_vec3_add(sp_bounds_half_size(shadow), (sp_vec3){spread, spread, spread});
        sp_bounds shaded = sp_bounds_around(centre, reach);
        double furthest = sp_vec3_length(sp_vec3_add(magnitudes(sp_vec3_sub(centre, eye->position)), reach));
        bool in_range = sp_bounds_distance(&shaded, eye->position) <= radius_of(shadows, i) &&
                        (i == 0 || furthest >= radius_of(shadows, i - 1));
        cascades |= in_range && sp_occlusion_may_show(&culling->occlusion, eye, &shaded) ? 1U << i : 0;
    }
    return cascades;
}

/// Notes for each mover that has been found the cascades that it is to be drawn in, and marks their tiles.
static void assign_movers(sp_shadows *shadows, const sp_instances *instances, const sp_eye *eye,
                          const sp_culling *culling)
{
    const sp_bounds everywhere = {{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};
    double lowest = lowest_in_view(culling, &everywhere);
    bool looks_closer = shadows->found.count * culling->seen.count < MOST_CLOSER_LOOKS;
    sp_array_resize(&shadows->mover_cascades, instances->records.count);
    memset(shadows->mover_cascades.items, 0, shadows->mover_cascades.count);
    SP_EACH (const uint32_t, id, &shadows->found) {
        const sp_bounds *caster = &instances->records.items[*id].bounds;
        sp_bounds shadow = shadow_down_to(shadows, caster, lowest);
        if (looks_closer) { // A valley elsewhere in the view does not lengthen this shadow.
            shadow = shadow_down_to(shadows, caster, lowest_in_view(culling, &shadow));
        }
        shadows->mover_cascades.items[*id] = (uint8_t)cascades_that_show(shadows, eye, culling, &shadow);
        assign(shadows, caster, SP_TILE_DRAW_MOVERS, shadows->mover_cascades.items[*id]);
    }
}

/// Returns whether any mover casts a shadow in range.
static bool draw_movers(sp_shadows *shadows, sp_painter *painter, const sp_instances *instances, const sp_eye *eye,
                        const sp_culling *culling)
{
    const sp_cascade *widest = &shadows->cascades[shadows->cascade_count - 1];
    find_casters(shadows, instances, &instances->moving, sp_cascade_area(widest, &widest->in_view), 0);
    if (shadows->found.count == 0) {
        return false;
    }
    assign_movers(shadows, instances, eye, culling);
    if (!shadows->with_movers.texture) {
        sp_gpu_depth_map_init(&shadows->with_movers, shadows->side, shadows->cascade_count);
    }
    take_ranges(shadows, SP_TILE_COPY, 0);
    for (int i = 0; i < shadows->cascade_count; i++) {
        SP_EACH (const sp_tile_range, range, &shadows->ranges[i]) {
            sp_gpu_depth_map_copy(&shadows->with_movers, &shadows->cached, patch_of(shadows, i, range));
        }
    }
    take_ranges(shadows, SP_TILE_DRAW_MOVERS, SP_TILE_COPY);
    draw_ranges(shadows, painter, instances, &instances->moving, &shadows->with_movers);
    return true;
}

void sp_shadows_draw(sp_shadows *shadows, sp_painter *painter, const sp_instances *instances, const sp_culling *culling,
                     const sp_eye *eye, const sp_basis *sun, double distance)
{
    double eye_depth = in_sun_view(shadows, eye->position).z;
    if (distance != shadows->distance || !sp_vec3_equal(sun->z, shadows->sun.z) ||
        fabs(eye_depth - shadows->middle_depth) > depth_slack || instances->shadow_changes.count > MAX_CHANGES) {
        start_afresh(shadows, sun, distance, eye->position);
    } else {
        SP_EACH (const sp_bounds, bounds, &instances->shadow_changes) {
            assign(shadows, bounds, SP_TILE_DRAW_STILL, UINT8_MAX);
        }
    }
    for (int i = 0; i < shadows->cascade_count; i++) {
        sp_sun_area area = area_in_view(shadows, eye, i);
        sp_cascade_look_at(&shadows->cascades[i], &area);
    }
    shadows->cascades_redrawn = 0;
    sp_gpu_set_mode(SP_GPU_SHADOW);
    draw_still(shadows, painter, instances);
    bool has_movers = draw_movers(shadows, painter, instances, eye, culling);
    sp_gpu_depth_map_bind(has_movers ? &shadows->with_movers : &shadows->cached, SP_SHADOW_UNIT);
}

void sp_shadows_describe(const sp_shadows *shadows, const sp_eye *eye, sp_frame_uniforms *uniforms)
{
    double finest = shadows->cascades[0].tile_size * SP_CASCADE_TILES;
    double widest = shadows->cascades[shadows->cascade_count - 1].tile_size * SP_CASCADE_TILES;
    double span = depth_span(shadows);
    // Every cascade repeats within the widest one's width, so whole widths can go before a float loses precision.
    sp_vec3 at = in_sun_view(shadows, eye->position);
    sp_store_vec3(uniforms->shadow_origin, (sp_vec3){remainder(at.x, widest) / finest, remainder(at.y, widest) / finest,
                                                     0.5 + (at.z - shadows->middle_depth) / span});
    sp_store_vec4(uniforms->shadow_scale, (sp_vec3){1 / finest, 1 / span, 2 / radius_of(shadows, 0)},
                  finest / shadows->side);
    // Just short of the distance, which is where one more cascade would begin.
    sp_store_vec3(uniforms->shadow_reach,
                  (sp_vec3){0.999 * shadows->distance, 1 / (fade_share * shadows->distance), 1.0 / shadows->side});
}

void sp_shadows_forget(sp_shadows *shadows)
{
    shadows->distance = 0;
    shadows->cascades_redrawn = 0;
}

void sp_shadows_deinit(sp_shadows *shadows)
{
    sp_gpu_depth_map_deinit(&shadows->cached);
    sp_gpu_depth_map_deinit(&shadows->with_movers);
    for (int i = 0; i < SP_GPU_MAX_LAYERS; i++) {
        sp_array_deinit(&shadows->ranges[i]);
    }
    sp_array_deinit(&shadows->found);
    sp_array_deinit(&shadows->mover_cascades);
}
