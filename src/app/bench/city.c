// Box buildings of 16 kinds on a 2 km grid under a shadowed sun, seen by a camera that drives up a street and pans.
// The result is for low quality by day; shorter runs then note the other levels, and a night of lamps.
#include "app/bench/bench.h"

#include "app/bench/showing.h"
#include "app/features.h"
#include "core/system.h"
#include "scene/light.h"
#include "scene/mesh.h"
#include "scene/node.h"
#include "scene/sky.h"
#include "scene/transform.h"

enum {
    KINDS = 16,
    WARM_UP_FRAMES = 5,
    TIMED_FRAMES = 100,
    NOTED_FRAMES = 15,
    LAMP_COLUMNS = 20,
    LAMP_ROWS = 50,
};

static const double city_size = 2000;
static const double start_z = 1500;

typedef struct city {
    sp_world *world;
    sp_entity camera;
    double pitch, street_x;
    sp_showing showing;
} city;

/// One channel of the colour with this hue (0..1), a saturation of 0.35 and a value of 0.8.
static double pastel(double hue, double channel_offset)
{
    double sector = fmod(channel_offset + 6 * hue, 6);
    return 0.8 * (1 - 0.35 * sp_clamp(fmin(sector, 4 - sector), 0, 1));
}

static void add_shape(sp_world *world, const sp_mesh *mesh, sp_vec3 position, sp_vec3 size)
{
    sp_entity entity = sp_node_spawn(world, NULL);
    sp_transform *transform = sp_modify(world, entity, &sp_transform_component);
    transform->local.position = position;
    transform->local.scale = size;
    sp_add(world, entity, &sp_mesh_component, mesh);
}

static void add_building(sp_world *world, int kind, double x, double z, double pitch)
{
    int depth_step = kind / 4;
    sp_vec3 size = {pitch * (0.45 + 0.05 * (kind % 4)), 8 + 3 * kind, pitch * (0.45 + 0.05 * depth_step)};
    double hue = (double)kind / KINDS;
    sp_mesh mesh = sp_mesh_defaults;
    mesh.color = (sp_color){pastel(hue, 5), pastel(hue, 3), pastel(hue, 1), 1};
    mesh.roughness = 0.5 + 0.03 * kind;
    add_shape(world, &mesh, (sp_vec3){x, size.y / 2, z}, size);
}

static void build(city *c, size_t count)
{
    size_t side = (size_t)fmax(1, ceil(sqrt((double)count)));
    double pitch = city_size / (double)side;
    sp_random kinds = sp_random_stream(1, "city");
    for (size_t i = 0; i < count; i++) {
        size_t row = i / side;
        add_building(c->world, (int)sp_random_below(&kinds, KINDS), ((double)(i % side) + 0.5) * pitch,
                     ((double)row + 0.5) * pitch, pitch);
    }
    c->pitch = pitch;
    c->street_x = floor((double)side / 2) * pitch;

    sp_mesh ground = sp_mesh_defaults;
    ground.file_path = (char *)"builtin:plane";
    ground.color = (sp_color){0.4, 0.4, 0.4, 1};
    add_shape(c->world, &ground, (sp_vec3){city_size / 2, 0, city_size / 2}, (sp_vec3){city_size, 1, city_size});

    sp_sky *sky = sp_resource_modify(c->world, &sp_sky_resource);
    sp_quat sun = sp_quat_from_euler((sp_vec3){sp_radians(-55), sp_radians(25), 0});
    sky->sun_direction = sp_quat_rotate(sun, (sp_vec3){0, 0, -1});
    sky->shadow_distance = 200;

    c->camera = sp_node_spawn(c->world, "Camera");
    sp_camera camera = {.primary = true, .lens = {.fov_deg = 60, .near_clip = 0.3, .far_clip = 1000}};
    sp_add(c->world, c->camera, &sp_camera_component, &camera);
    sp_features_start(c->world);
}

/// Puts a street lamp over each of the thousand junctions ahead of the camera, and the moon in the sun's place.
static void turn_to_night(city *c)
{
    sp_point_light lamp = {.color = {1, 0.85, 0.63, 1}, .intensity = 1.2, .radius = 17};
    double first_z = floor(start_z / c->pitch) * c->pitch;
    for (int row = 0; row < LAMP_ROWS; row++) {
        for (int column = -LAMP_COLUMNS / 2; column < LAMP_COLUMNS / 2; column++) {
            sp_entity entity = sp_node_spawn(c->world, NULL);
            sp_transform *transform = sp_modify(c->world, entity, &sp_transform_component);
            transform->local.position = (sp_vec3){c->street_x + column * c->pitch, 6, first_z - row * c->pitch};
            sp_add(c->world, entity, &sp_point_light_component, &lamp);
        }
    }
    sp_sky *sky = sp_resource_modify(c->world, &sp_sky_resource);
    sky->moon_direction = sky->sun_direction;
    sky->moon_intensity = 0.1;
    sky->sun_direction = SP_UP;
    sky->sky_color = (sp_color){0.03, 0.05, 0.13, 1};
    sky->horizon_color = (sp_color){0.11, 0.14, 0.24, 1};
    sky->stars = sky->night_lights = 1;
}

static bool play_frame(city *c, int frame, sp_error *err)
{
    sp_transform *transform = sp_modify(c->world, c->camera, &sp_transform_component);
    transform->local.position = (sp_vec3){c->street_x, 1.8, start_z - 0.5 * frame};
    transform->local.rotation = sp_quat_from_axis(SP_UP, 0.6 * sin(frame * 0.06));
    return sp_showing_play_frame(&c->showing, err);
}

static bool play(city *c, sp_bench *bench, sp_error *err)
{
    for (int frame = 0; frame < WARM_UP_FRAMES + TIMED_FRAMES; frame++) {
        bool timed = frame >= WARM_UP_FRAMES;
        if (timed) {
            sp_bench_begin(bench);
        }
        if (!play_frame(c, frame, err)) {
            return false;
        }
        if (timed) {
            sp_bench_end(bench);
        }
    }
    sp_render_stats stats = sp_renderer_stats(c->showing.renderer);
    sp_bench_note(bench, "instances", stats.instances);
    sp_bench_note(bench, "drawn", stats.drawn);
    sp_bench_note(bench, "draw_calls", stats.draw_calls);
    sp_bench_note(bench, "triangles", stats.triangles);
    sp_bench_note(bench, "peak_rss_mb", sp_process_peak_memory_mb());
    return true;
}

static bool note_run(city *c, sp_bench *bench, const char *name, sp_quality quality, sp_error *err)
{
    bool ok = sp_showing_use_quality(&c->showing, quality, err);
    double started = 0;
    for (int frame = 0; ok && frame < WARM_UP_FRAMES + NOTED_FRAMES; frame++) {
        started = frame == WARM_UP_FRAMES ? sp_time_now() : started;
        ok = play_frame(c, frame, err);
    }
    sp_bench_note(bench, name, 1000 * (sp_time_now() - started) / NOTED_FRAMES);
    return ok;
}

static bool note_other_runs(city *c, sp_bench *bench, sp_error *err)
{
    if (!note_run(c, bench, "low_ms", SP_QUALITY_LOW, err) ||
        !note_run(c, bench, "medium_ms", SP_QUALITY_MEDIUM, err) ||
        !note_run(c, bench, "high_ms", SP_QUALITY_HIGH, err)) {
        return false;
    }
    turn_to_night(c);
    if (!note_run(c, bench, "night_ms", SP_QUALITY_LOW, err)) {
        return false;
    }
    sp_bench_note(bench, "night_lamps", LAMP_COLUMNS * LAMP_ROWS);
    sp_bench_note(bench, "night_lamps_seen", sp_renderer_stats(c->showing.renderer).lights);
    return true;
}

bool sp_bench_city(sp_bench *bench, sp_error *err)
{
    city c = {0};
    bool ok = sp_showing_init(&c.showing, "Sprawl: city", err);
    if (ok) {
        c.world = c.showing.world;
        build(&c, bench->count);
        ok = play(&c, bench, err) && sp_showing_report(&c.showing, bench, err) && note_other_runs(&c, bench, err);
    }
    sp_showing_deinit(&c.showing);
    return ok;
}
