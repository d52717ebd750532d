// Blended 16 x 16 sprites of one image, each an entity, that bounce inside the window.
#include "app/bench/bench.h"

#include "app/bench/showing.h"
#include "app/features.h"
#include "canvas/sprite.h"
#include "core/file.h"
#include "core/path.h"
#include "formats/images/image_file.h"
#include "scene/node.h"
#include "scene/transform.h"
#include "scene/world_assets.h"

enum {
    SIDE = 16,
    WARM_UP_FRAMES = 3,
    TIMED_FRAMES = 30,
};

static const sp_vec2 limit = {SP_SHOWING_WIDTH - SIDE, SP_SHOWING_HEIGHT - SIDE};

typedef struct mover {
    sp_entity entity;
    sp_vec2 speed;
} mover;

typedef SP_ARRAY(mover) movers;

static bool save_ball(const char *folder, sp_error *err)
{
    sp_image image = sp_image_blank(SIDE, SIDE);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            bool inside = hypot(x - 7.5, y - 7.5) < 8;
            const uint8_t color[] = {(uint8_t)(17 * x), (uint8_t)(17 * y), 128, inside ? 255 : 0};
            memcpy(sp_image_pixel(&image, x, y), color, sizeof color);
        }
    }
    char *path = sp_path_join(folder, "ball.png");
    bool ok = sp_image_save_png(path, &image, err);
    free(path);
    sp_image_deinit(&image);
    return ok;
}

static movers build(sp_world *world, size_t count)
{
    sp_random random = sp_random_stream(1, "sprites");
    sp_sprite sprite = {.picture = {SP_PICTURE_VALUES, .path = (char *)"ball.png"}};
    movers all = {0};
    for (size_t i = 0; i < count; i++) {
        mover m = {sp_node_spawn(world, NULL)};
        sp_vec3 *position = &((sp_transform *)sp_modify(world, m.entity, &sp_transform_component))->local.position;
        position->x = sp_random_range(&random, 0, limit.x);
        position->y = sp_random_range(&random, 0, limit.y);
        m.speed.x = sp_random_range(&random, -4, 4);
        m.speed.y = sp_random_range(&random, -4, 4);
        sp_add(world, m.entity, &sp_sprite_component, &sprite);
        sp_array_push(&all, m);
    }
    sp_features_start(world);
    return all;
}

static void move(sp_world *world, movers *all)
{
    SP_EACH (mover, m, all) {
        sp_vec3 *position = &((sp_transform *)sp_modify(world, m->entity, &sp_transform_component))->local.position;
        position->x += m->speed.x;
        position->y += m->speed.y;
        m->speed.x *= position->x < 0 || position->x > limit.x ? -1 : 1;
        m->speed.y *= position->y < 0 || position->y > limit.y ? -1 : 1;
    }
}

static bool play(sp_showing *showing, sp_bench *bench, sp_error *err)
{
    movers all = build(showing->world, bench->count);
    bool ok = true;
    for (int frame = 0; ok && frame < WARM_UP_FRAMES + TIMED_FRAMES; frame++) {
        if (frame >= WARM_UP_FRAMES) {
            sp_bench_begin(bench);
        }
        move(showing->world, &all);
        ok = sp_showing_play_frame(showing, err);
        if (frame >= WARM_UP_FRAMES) {
            sp_bench_end(bench);
        }
    }
    sp_array_deinit(&all);
    sp_render_stats stats = sp_renderer_stats(showing->renderer);
    sp_bench_note(bench, "quads", stats.quads);
    sp_bench_note(bench, "draw_calls", stats.draw_calls);
    return ok && sp_showing_report(showing, bench, err);
}

bool sp_bench_sprites(sp_bench *bench, sp_error *err)
{
    char *folder = sp_folder_create_temporary(err);
    if (!folder) {
        return false;
    }
    sp_assets *assets = sp_assets_create(folder, &(sp_primitive_settings){SP_DEFAULT_PRIMITIVE_VALUES});
    sp_showing showing = {0};
    bool ok = save_ball(folder, err) && sp_showing_init(&showing, "Sprawl: sprites", err);
    if (ok) {
        sp_world_use_assets(showing.world, assets);
        ok = play(&showing, bench, err);
    }
    sp_showing_deinit(&showing);
    sp_assets_destroy(assets);
    sp_file_remove_tree(folder);
    free(folder);
    return ok;
}
