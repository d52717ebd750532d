#include "city/ground.h"

#include "core/file.h"
#include "core/path.h"
#include "core/sorting.h"
#include "formats/images/height_map.h"
#include "formats/images/image_file.h"

#include <string.h>

#define FOLDER "assets/terrain"

/// What black and white in the height map stand for.
#define LOWEST (-16.0)
#define HEIGHT_RANGE 320.0

#define TREES_IN_A_WOOD 70

sp_ground sp_ground_blank(double half_size, double step)
{
    int half = (int)ceil(half_size / step);
    sp_ground ground = {{-half * step, -half * step}, step, 2 * half + 1};
    ground.soil = sp_alloc((size_t)ground.side * (size_t)ground.side, sizeof(sp_soil));
    return ground;
}

void sp_ground_deinit(sp_ground *ground)
{
    free(ground->soil);
    *ground = (sp_ground){0};
}

static sp_soil *soil_at(const sp_ground *ground, int x, int z)
{
    return &ground->soil[(size_t)z * (size_t)ground->side + (size_t)x];
}

static sp_vec2 in_steps(const sp_ground *ground, sp_vec2 point)
{
    sp_vec2 steps = sp_vec2_scale(sp_vec2_sub(point, ground->origin), 1 / ground->step);
    return (sp_vec2){sp_clamp(steps.x, 0, ground->side - 1.001), sp_clamp(steps.y, 0, ground->side - 1.001)};
}

double sp_ground_height(const sp_ground *ground, sp_vec2 point)
{
    sp_vec2 at = in_steps(ground, point);
    const sp_soil *near = soil_at(ground, (int)at.x, (int)at.y);
    const sp_soil *far = near + ground->side;
    double share = at.x - floor(at.x);
    return sp_lerp(sp_lerp(near[0].height, near[1].height, share), sp_lerp(far[0].height, far[1].height, share),
                   at.y - floor(at.y));
}

void sp_ground_work(sp_ground *ground, const sp_region *region, sp_soil_fn *work, void *context)
{
    sp_patch patch = sp_region_patch(region);
    SP_ARRAY(double) crossings = {0};
    for (int z = (int)ceil(in_steps(ground, patch.min).y); z <= in_steps(ground, patch.max).y; z++) {
        double row = sp_ground_place(ground, 0, z).y;
        crossings.count = 0;
        SP_EACH (const sp_ring, ring, region) {
            for (size_t i = 0; i < ring->count; i++) {
                sp_vec2 a = ring->items[i];
                sp_vec2 b = ring->items[(i + 1) % ring->count];
                if ((a.y <= row) != (b.y <= row)) {
                    sp_array_push(&crossings, in_steps(ground, sp_vec2_lerp(a, b, (row - a.y) / (b.y - a.y))).x);
                }
            }
        }
        if (crossings.count > 1) {
            qsort(crossings.items, crossings.count, sizeof(double), sp_compare_doubles);
        }
        for (size_t i = 0; i + 1 < crossings.count; i += 2) {
            for (int x = (int)ceil(crossings.items[i]); x < crossings.items[i + 1]; x++) {
                work(context, sp_ground_place(ground, x, z), soil_at(ground, x, z));
            }
        }
    }
    sp_array_deinit(&crossings);
}

static void set_soil(void *context, sp_vec2 place, sp_soil *soil)
{
    (void)place;
    const sp_soil *values = context;
    soil->height = values->height < 0 ? soil->height : values->height;
    soil->color = values->color ? values->color : soil->color;
    soil->trees = values->trees < 0 ? soil->trees : values->trees;
}

void sp_ground_set(sp_ground *ground, const sp_region *region, double margin, sp_soil values)
{
    sp_region grown = sp_region_grown(region, margin, SP_CORNER_SHARP);
    sp_ground_work(ground, &grown, set_soil, &values);
    sp_region_deinit(&grown);
}

void sp_ground_soften(sp_ground *ground)
{
    size_t count = (size_t)ground->side * (size_t)ground->side;
    float *before = sp_alloc(count, sizeof *before);
    const size_t strides[] = {1, (size_t)ground->side, 1, (size_t)ground->side};
    for (const size_t *stride = strides; stride < strides + SP_COUNT(strides); stride++) {
        for (size_t i = 0; i < count; i++) {
            before[i] = ground->soil[i].height;
        }
        for (size_t i = *stride; i + *stride < count; i++) {
            ground->soil[i].height = (before[i - *stride] + 2 * before[i] + before[i + *stride]) / 4;
        }
    }
    free(before);
}

sp_rgb sp_rgb_mix(sp_rgb from, sp_rgb to, double share)
{
    sp_rgb mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        mixed |= (sp_rgb)lround(sp_lerp(from >> shift & 255, to >> shift & 255, sp_clamp(share, 0, 1))) << shift;
    }
    return mixed;
}

static bool save_heights(const sp_ground *ground, const char *folder, sp_error *err)
{
    size_t count = (size_t)ground->side * (size_t)ground->side;
    sp_height_map map = {ground->side, ground->side, sp_alloc(count, sizeof(uint16_t))};
    for (size_t i = 0; i < count; i++) {
        map.values[i] = (uint16_t)(UINT16_MAX * sp_clamp((ground->soil[i].height - LOWEST) / HEIGHT_RANGE, 0, 1));
    }
    char *path = sp_path_join(folder, "heights.png");
    bool ok = sp_height_map_save(path, &map, err);
    free(path);
    sp_height_map_deinit(&map);
    return ok;
}

static bool save_image(const sp_ground *ground, const char *folder, bool of_trees, sp_error *err)
{
    sp_image image = sp_image_blank(ground->side, ground->side);
    for (int z = 0; z < ground->side; z++) {
        for (int x = 0; x < ground->side; x++) {
            const sp_soil *soil = soil_at(ground, x, z);
            sp_rgb color = of_trees ? sp_rgb_mix(0, SP_RGB_WHITE, soil->trees) : soil->color;
            memcpy(sp_image_pixel(&image, x, z),
                   (uint8_t[]){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 255}, 4);
        }
    }
    char *path = sp_path_join(folder, of_trees ? "trees.png" : "colors.png");
    bool ok = sp_image_save_png(path, &image, err);
    free(path);
    sp_image_deinit(&image);
    return ok;
}

void sp_ground_build(const sp_ground *ground, sp_builder *builder, const char *root, uint64_t seed)
{
    char *folder = sp_path_join(root, FOLDER);
    builder->failed = builder->failed || !sp_folder_create(folder, builder->err) ||
                      !save_heights(ground, folder, builder->err) || !save_image(ground, folder, false, builder->err) ||
                      !save_image(ground, folder, true, builder->err);
    free(folder);
    sp_entity terrain = sp_build_group(builder, SP_NO_ENTITY, "Terrain", sp_at_height(ground->origin, LOWEST), 0);
    SP_BUILD_FIELDS(builder, terrain, "Terrain", {"GridScale", sp_value_number(ground->step)},
                    {"HeightScale", sp_value_number(HEIGHT_RANGE)}, {"Seed", sp_value_int((int)(seed % 1000000))},
                    {"HeightMap", sp_value_text(FOLDER "/heights.png")},
                    {"ColorMap", sp_value_text(FOLDER "/colors.png")}, {"TreeMap", sp_value_text(FOLDER "/trees.png")},
                    {"TreeDensity", sp_value_int(TREES_IN_A_WOOD)}, {"Water", sp_value_bool(true)},
                    {"WaterLevel", sp_value_number(-LOWEST)});
}
