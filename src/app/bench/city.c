// Box buildings of 16 kinds on a 2 km grid under a shadowed sun, seen by a camera that drives up a street and pans.
#include "app/bench/bench.h"

#include "app/features.h"
#include "formats/images/image_file.h"
#include "platform/window.h"
#include "render/renderer.h"
#include "scene/mesh.h"
#include "scene/node.h"
#include "scene/sky.h"
#include "scene/transform.h"

enum {
    KINDS = 16,
    WARM_UP_FRAMES = 5,
    TIMED_FRAMES = 100,
    WIDTH = 1280,
    HEIGHT = 720,
};

static const double city_size = 2000;

typedef struct city {
    sp_world *world;
    sp_entity camera;
    double street_x;
    sp_window *window;
    bool shown;
    sp_renderer *renderer;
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

static bool play_frame(city *c, int frame, sp_error *err)
{
    sp_transform *transform = sp_modify(c->world, c->camera, &sp_transform_component);
    transform->local.position = (sp_vec3){c->street_x, 1.8, 1500 - 0.5 * frame};
    transform->local.rotation = sp_quat_from_axis(SP_UP, 0.6 * sin(frame * 0.06));
    sp_input idle = {0};
    sp_features_step(c->world, (sp_tick){.dt = SP_TICK_SECONDS, .input = &idle, .previous_input = &idle});

    sp_view view = sp_view_blend(c->world, 1);
    if (!sp_renderer_draw(c->renderer, c->world, &view, 1, WIDTH, HEIGHT, err)) {
        return false;
    }
    if (c->shown) {
        sp_renderer_present(c->renderer, WIDTH, HEIGHT);
        sp_window_swap(c->window);
    }
    sp_renderer_finish(c->renderer);
    return true;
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
    sp_render_stats stats = sp_renderer_stats(c->renderer);
    sp_bench_note(bench, "instances", stats.instances);
    sp_bench_note(bench, "drawn", stats.drawn);
    sp_bench_note(bench, "draw_calls", stats.draw_calls);
    sp_bench_note(bench, "triangles", stats.triangles);
    sp_bench_note(bench, "shown", c->shown);
    return true;
}

static bool save_screenshot(const city *c, const char *path, sp_error *err)
{
    sp_image image = sp_renderer_read(c->renderer);
    bool ok = sp_image_save_png(path, &image, err);
    sp_image_deinit(&image);
    return ok;
}

static bool open_window(city *c, sp_error *err)
{
    sp_window_desc desc = {.title = "Sprawl: city", .width = WIDTH, .height = HEIGHT};
    c->window = sp_display_exists() ? sp_window_create(&desc, NULL) : NULL;
    c->shown = c->window != NULL;
    if (!c->shown) {
        desc.unseen = true;
        c->window = sp_window_create(&desc, err);
    }
    return c->window != NULL;
}

bool sp_bench_city(sp_bench *bench, sp_error *err)
{
    city c = {0};
    if (!open_window(&c, err)) {
        return false;
    }
    sp_registry registry = {0};
    sp_features_register(&registry);
    c.world = sp_world_create(&registry);
    build(&c, bench->count);
    c.renderer = sp_renderer_create(&(sp_renderer_desc){.quality = SP_QUALITY_LOW, .max_lights = -1}, err);

    bool ok = c.renderer && play(&c, bench, err) && (!bench->screenshot || save_screenshot(&c, bench->screenshot, err));

    sp_renderer_destroy(c.renderer);
    sp_world_destroy(c.world);
    sp_registry_deinit(&registry);
    sp_window_destroy(c.window);
    return ok;
}
