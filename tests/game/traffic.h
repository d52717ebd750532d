/// Small road scenes for traffic, and cars to put on them.
#pragma once

#include "game/traffic/traffic.h"
#include "game/vehicle/vehicle.h"
#include "scene/transform.h"
#include "support/game.h"
#include "support/traffic.h"

#define GROUND "{'tag': 'Ground', 'Transform': {'Position': [0, -0.6, 0]}, 'BoxCollider': {'Size': [900, 0.5, 900]}}"
#define NO_PASSERS_BY "'population': {'Density': 0}"
#define ONLY_OURS "'traffic': {'Density': 0, 'PhysicalDistance': 400}, " NO_PASSERS_BY

/// It looks straight down.
#define EYE(x, z)                                                                                                      \
    "{'tag': 'Eye', 'Transform': {'Position': [" #x ", 60, " #z "], 'Rotation': [-90, 0, 0]}, 'Camera': {}}"

/// Along Z, on which traffic that goes towards +Z keeps to -X.
#define STREET(more) "{'tag': 'Street', 'Road': {'Points': [[0, 0, -300], [0, 0, 300]], 'LampSpacing': 0" more "}}"
#define CROSS_STREET "{'tag': 'Cross', 'Road': {'Points': [[-300, 0, 0], [300, 0, 0]], 'LampSpacing': 0}}"

#define CAR(tag, x, z, yaw, driver)                                                                                    \
    "{'tag': '" tag "', 'Transform': {'Position': [" #x ", 0.9, " #z "], 'Rotation': [0, " #yaw ", 0]}, "              \
    "'VehicleInteraction': {'CanBeHijacked': true}, 'TrafficDriver': {" driver "}}"
#define PARKED(tag, x, z, yaw)                                                                                         \
    "{'tag': '" tag "', 'Transform': {'Position': [" #x ", 0.9, " #z "], 'Rotation': [0, " #yaw ", 0]}, 'Vehicle': "   \
    "{}}"
#define BOUND_FOR(x, z) "'HasDestination': true, 'Destination': [" #x ", 0, " #z "]"

typedef struct scene {
    sp_game *game;
    sp_world *world;
    test_watch watch;
} scene;

/// `entities` ends in NULL.
static inline const char *scene_text(const char *sections, const char *const *entities)
{
    const char *list = GROUND;
    for (; *entities; entities++) {
        list = test_format("%s, %s", list, *entities);
    }
    return test_format("{%s, 'entities': [%s]}", sections, list);
}

#define SCENE(sections, ...) scene_text(sections, (const char *const[]){__VA_ARGS__, NULL})

static inline scene start_scene(const char *root)
{
    sp_game *game = test_game_start(root);
    return (scene){game, game->world, {.is_loud = true}};
}

#define open_scene(...) start_scene(test_project(SCENE(__VA_ARGS__)))

static inline void run_for(scene *s, double seconds)
{
    for (long i = 0; i < lround(seconds * SP_TICKS_PER_SECOND); i++) {
        sp_game_step(s->game);
        test_watch_traffic(&s->watch, s->world);
    }
}

static inline void close_scene(scene *s)
{
    test_watch_deinit(&s->watch);
    sp_game_destroy(s->game);
}

static inline sp_vec3 place_of(const scene *s, const char *tag)
{
    return sp_transform_world_position(s->world, test_entity(s->world, tag));
}

static inline const sp_vehicle *vehicle_of(const scene *s, const char *tag)
{
    return sp_get(s->world, test_entity(s->world, tag), &sp_vehicle_component);
}

static inline double speed_of(const scene *s, const char *tag)
{
    return vehicle_of(s, tag)->speed_kmh / 3.6;
}

static inline const char *held_by(const scene *s, const char *tag)
{
    return test_get(s->world, tag, "TrafficDriver.HeldBy");
}

/// Fails unless it comes true within the time.
#define run_until(s, condition, seconds)                                                                               \
    do {                                                                                                               \
        for (int tick_ = 0; !(condition); tick_++) {                                                                   \
            if (tick_ > (seconds)*SP_TICKS_PER_SECOND) {                                                               \
                test_fail(__FILE__, __LINE__, "never: %s", #condition);                                                \
            }                                                                                                          \
            run_for(s, SP_TICK_SECONDS);                                                                               \
        }                                                                                                              \
    } while (0)
