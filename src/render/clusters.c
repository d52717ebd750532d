// The lists start with one entry for each cluster, which is where its own list begins. A list's entries are rows of
// the table, and its last has the top bit set. Clusters that no lamp reaches share a list of the dark one.
#include "render/clusters.h"

#include "render/color.h"

enum {
    COLUMNS = 32,
    ROWS = 18,
    SLICES = 16, ///< Two to each doubling of the distance from the eye. The last has no end.
    CLUSTER_COUNT = COLUMNS * ROWS * SLICES,
};

static const uint32_t last_in_list = UINT32_C(1) << 31;

/// In metres. The first slice takes in all that is nearer.
static const double first_slice_start = 4;

typedef struct sp_membership {
    uint32_t cluster, lamp;
} membership;

/// As a shader finds it, from the exponent and the first bit of a float.
static double slice_start(int slice)
{
    return ldexp(first_slice_start * (slice % 2 ? 1.5 : 1), slice / 2);
}

static int slice_at(double distance)
{
    int slice = 0;
    while (slice < SLICES - 1 && distance >= slice_start(slice + 1)) {
        slice++;
    }
    return slice;
}

void sp_clusters_begin(sp_clusters *clusters, const sp_eye *eye)
{
    clusters->members.count = clusters->rays.count = 0;
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            sp_vec3 ray = sp_eye_ray(eye, (2.0 * column + 1) / COLUMNS - 1, (2.0 * row + 1) / ROWS - 1);
            sp_array_push(&clusters->rays, sp_vec3_normalize(ray));
        }
    }
}

/// Where the cell's middle ray passes through the ball, widened by as much as the cell's other rays can stray from it.
static void add_to_cell(sp_clusters *clusters, int cell, uint32_t lamp, sp_vec3 centre, double radius)
{
    double along = sp_vec3_dot(centre, clusters->rays.items[cell]);
    double half_squared = radius * radius - (sp_vec3_dot(centre, centre) - along * along);
    if (half_squared <= 0 || along + sqrt(half_squared) < 0) {
        return;
    }
    int last = slice_at(along + sqrt(half_squared));
    for (int slice = slice_at(along - sqrt(half_squared)); slice <= last; slice++) {
        sp_array_push(&clusters->members, (membership){(uint32_t)(slice * ROWS * COLUMNS + cell), lamp});
    }
}

void sp_clusters_add(sp_clusters *clusters, const sp_eye *eye, uint32_t lamp, const sp_reach *reach)
{
    sp_vec3 centre = sp_vec3_sub(reach->centre, eye->position);
    double stray = hypot(eye->slope.x / COLUMNS, eye->slope.y / ROWS) * (sp_vec3_length(centre) + reach->radius);
    const sp_screen_box *box = &reach->on_screen;
    int last_row = sp_screen_cell(box->max.y, ROWS);
    int last_column = sp_screen_cell(box->max.x, COLUMNS);
    for (int row = sp_screen_cell(box->min.y, ROWS); row <= last_row; row++) {
        for (int column = sp_screen_cell(box->min.x, COLUMNS); column <= last_column; column++) {
            add_to_cell(clusters, row * COLUMNS + column, lamp, centre, reach->radius + stray);
        }
    }
}

/// Counts each cluster's lamps, points it at the end of its list, then fills the lists backwards.
static void build_lists(sp_clusters *clusters)
{
    sp_ids *lists = &clusters->lists;
    lists->count = 0;
    sp_array_resize(lists, CLUSTER_COUNT + 1 + clusters->members.count);
    SP_EACH (const membership, member, &clusters->members) {
        lists->items[member->cluster]++;
    }
    lists->items[CLUSTER_COUNT] = last_in_list;
    uint32_t end = CLUSTER_COUNT + 1;
    for (size_t cluster = 0; cluster < CLUSTER_COUNT; cluster++) {
        uint32_t length = lists->items[cluster];
        end += length;
        lists->items[end - 1] = last_in_list;
        lists->items[cluster] = length > 0 ? end : CLUSTER_COUNT;
    }
    SP_EACH (const membership, member, &clusters->members) {
        lists->items[--lists->items[member->cluster]] |= SP_ROWS_PER_LAMP * (member->lamp + 1);
    }
}

void sp_clusters_finish(sp_clusters *clusters, const sp_eye *eye, sp_frame_uniforms *uniforms)
{
    build_lists(clusters);
    sp_vec3 scale = {(double)COLUMNS / eye->width, (double)ROWS / eye->height, 1 / first_slice_start};
    sp_store_vec4(uniforms->cluster_scale, scale, slice_start(SLICES - 1) / first_slice_start);
    uniforms->cluster_stride[0] = COLUMNS;
    uniforms->cluster_stride[1] = COLUMNS * ROWS;
}

void sp_clusters_deinit(sp_clusters *clusters)
{
    sp_array_deinit(&clusters->lists);
    sp_array_deinit(&clusters->members);
    sp_array_deinit(&clusters->rays);
}
