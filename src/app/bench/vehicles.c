// Four-wheeled cars, 15 m apart on flat ground, that weave at up to 12 m/s. A sample is one whole tick of the game,
// with the calls that drive the cars.
#include "app/bench/bench.h"

#include <sprawl/sprawl.h>

#include "core/memory.h"
#include "physics/body.h"
#include "scene/transform.h"

#define SPACING 15.0   // m
#define TOP_SPEED 12.0 // m/s

enum {
    WARM_UP_TICKS = 60,
    TICKS = 600,
};

#define WHEEL(x, z, is_front)                                                                                          \
    "{\"ConnectionPoint\": [" #x ", -0.3, " #z "], \"IsFrontWheel\": " #is_front ", \"WheelRadius\": 0.35, "           \
    "\"SuspensionRestLength\": 0.3, \"SuspensionStiffness\": 40}"

/// The peer gives each of two wheels 2,000 N.
static const char vehicle_fields[] = "{\"MaxEngineForce\": 4000, \"Wheels\": [" WHEEL(-0.8, 1.4, true) ", " WHEEL(
    0.8, 1.4, true) ", " WHEEL(-0.8, -1.4, false) ", " WHEEL(0.8, -1.4, false) "]}";

static bool add_ground(sp_world *world, double half_width, sp_error *err)
{
    sp_entity ground = sp_entity_create(world, "Ground", err);
    return sp_entity_add(world, ground, "BoxCollider", NULL, err) &&
           sp_entity_set_vec3(world, ground, "BoxCollider.Size", (sp_vec3){half_width, 1, half_width}, err) &&
           sp_entity_set_position(world, ground, (sp_vec3){0, -1, 0}, err);
}

static bool add_cars(sp_world *world, sp_entity *cars, size_t count, sp_error *err)
{
    long side = lround(ceil(sqrt((double)count)));
    bool ok = add_ground(world, (double)side * 8 + 300, err);
    for (long i = 0; ok && i < (long)count; i++) {
        long column = i % side - side / 2;
        long row = i / side - side / 2;
        cars[i] = sp_entity_create(world, "Car", err);
        ok = sp_entity_add(world, cars[i], "Vehicle", vehicle_fields, err) &&
             sp_entity_add(world, cars[i], "BoxCollider", "{\"Size\": [0.9, 0.4, 2.1]}", err) &&
             sp_entity_add(world, cars[i], "Mesh", NULL, err) &&
             sp_entity_set_position(world, cars[i], (sp_vec3){(double)column * SPACING, 1, (double)row * SPACING}, err);
    }
    return ok;
}

static double speed_of(const sp_world *world, sp_entity car)
{
    const sp_rigid_body *body = sp_get(world, car, &sp_rigid_body_component);
    return sp_vec3_length(body->velocity);
}

static void step(sp_game *game, const sp_entity *cars, size_t count, int tick)
{
    sp_world *world = sp_game_world(game);
    for (size_t i = 0; i < count; i++) {
        sp_vehicle_set_throttle(world, cars[i], speed_of(world, cars[i]) < TOP_SPEED, NULL);
        sp_vehicle_set_steering(world, cars[i], 0.08 * sin(tick * 0.03 + (double)i), NULL);
    }
    sp_game_step(game);
}

static void note_counts(sp_bench *bench, const sp_world *world, const sp_entity *cars)
{
    double speeds = 0;
    double upright = 0;
    for (size_t i = 0; i < bench->count; i++) {
        sp_pose pose = sp_transform_world_pose(world, cars[i]);
        speeds += speed_of(world, cars[i]);
        upright += sp_quat_rotate(pose.rotation, SP_UP).y > 0.9 && pose.position.y > 0.3;
    }
    sp_bench_note(bench, "mean_speed", speeds / (double)bench->count);
    sp_bench_note(bench, "upright", upright);
}

bool sp_bench_vehicles(sp_bench *bench, sp_error *err)
{
    sp_game_desc desc = SP_GAME_DESC_INIT;
    sp_game *game = sp_game_create(&desc, err);
    sp_entity *cars = sp_alloc(bench->count, sizeof *cars);
    bool ok = game && add_cars(sp_game_world(game), cars, bench->count, err);
    for (int tick = 0; ok && tick < WARM_UP_TICKS; tick++) {
        step(game, cars, bench->count, tick);
    }
    for (int tick = WARM_UP_TICKS; ok && tick < WARM_UP_TICKS + TICKS; tick++) {
        sp_bench_begin(bench);
        step(game, cars, bench->count, tick);
        sp_bench_end(bench);
    }
    if (ok) {
        note_counts(bench, sp_game_world(game), cars);
    }
    free(cars);
    sp_game_destroy(game);
    return ok;
}
