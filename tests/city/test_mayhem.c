// A city played at random. `./dev mayhem` runs it for longer: SPRAWL_MAYHEM_MINUTES sets the time, and
// SPRAWL_MAYHEM_DEMO takes the whole demo game, with its missions, in place of a small town at six stars.
#include "core/random.h"
#include "ecs/query.h"
#include "game/player/player.h"
#include "scene/scene_file.h"
#include "scene/transform.h"
#include "support/game.h"
#include "support/program.h"

#include <malloc.h>
#include <stdlib.h>

#ifdef __SANITIZE_ADDRESS__
size_t __sanitizer_get_current_allocated_bytes(void); // NOLINT: the sanitizer's own name, for which GCC has no header.
#endif

enum {
    STRETCHES = 10,
};

/// The least that each came to in a stretch: what is left when nothing much is going on.
typedef struct floor_of_use {
    double entities, megabytes;
} floor_of_use;

static double megabytes_in_use(void)
{
#ifdef __SANITIZE_ADDRESS__
    return (double)__sanitizer_get_current_allocated_bytes() / 1e6;
#else
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / 1e6;
#endif
}

static void press_at_random(sp_game *game, sp_random *random)
{
    static const struct {
        const char *name;
        double least, chance;
    } actions[] = {{"MoveX", -1, 0.5},   {"MoveY", -1, 0.8},   {"LookX", -1, 0.5},     {"LookY", -1, 0.2},
                   {"Steer", -1, 0.6},   {"Throttle", 1, 0.7}, {"Brake", 1, 0.15},     {"Handbrake", 1, 0.1},
                   {"Jump", 1, 0.1},     {"Sprint", 1, 0.6},   {"Aim", 1, 0.3},        {"Fire", 1, 0.4},
                   {"Reload", 1, 0.05},  {"Horn", 1, 0.05},    {"NextWeapon", 1, 0.1}, {"EnterExit", 1, 0.1},
                   {"Interact", 1, 0.05}};
    for (size_t i = 0; i < SP_COUNT(actions); i++) {
        bool is_down = sp_random_unit(random) < actions[i].chance;
        sp_game_set_action(game, actions[i].name, is_down ? sp_random_range(random, actions[i].least, 1) : 0, NULL);
    }
}

/// Keeps the player wanted and armed, and in some stretches hard to kill, so that the heaviest units get there.
static void stoke(sp_game *game, bool is_tough)
{
    sp_world *world = sp_game_world(game);
    sp_entity player = sp_entity_find_by_tag(world, "Player");
    sp_wanted_set_stars(world, 6);
    sp_weapon_give(world, player, "RocketLauncher", 1);
    sp_weapon_give(world, player, "SMG", 10);
    if (is_tough) {
        sp_entity_set_number(world, player, "Health.MaxArmor", 3000, NULL);
        sp_entity_set_number(world, player, "Health.Armor", 3000, NULL);
    }
}

static void check_numbers(const sp_world *world)
{
    for (sp_query q = SP_QUERY(world, &sp_transform_component); sp_query_next(&q);) {
        const sp_pose *pose = &((const sp_transform *)q.items[0])->local;
        assert_true(sp_vec3_length(pose->position) < 1e5 && isfinite(pose->rotation.w + pose->rotation.y));
    }
}

/// Any field that is not a number would be refused.
static void check_all_fields(sp_game *game)
{
    sp_error err;
    const char *path = test_format("%s/last.json", game->project->root);
    assert_ok(sp_game_dump(game, path, &err), err);
    sp_world *again = sp_scene_load(&game->registry, path, NULL, &err);
    assert_ok(again, err);
    sp_world_destroy(again);
}

static sp_game *start(bool is_demo)
{
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = test_format("%s/town", test_folder());
    assert_status(is_demo ? SPRAWL("new", desc.path) : SPRAWL("new", desc.path, "--size", "800"), 0);
    sp_error err;
    sp_game *game = sp_game_create(&desc, &err);
    assert_ok(game, err);
    if (is_demo) {
        sp_scripts_run_main(game->scripts, TEST_SOURCE_DIR "/tests/city/wander.lua");
    }
    return game;
}

/// The demo is at six stars for one minute in three, so that its missions get some way too.
static floor_of_use play_stretch(sp_game *game, sp_random *random, int ticks, bool is_demo, bool is_tough)
{
    floor_of_use least = {INFINITY, INFINITY};
    for (int tick = 0; tick < ticks; tick++) {
        if (tick % 20 == 0) {
            press_at_random(game, random);
            sp_ui_close_menu(game);
            if (!is_demo || sp_simulation_of(game->exterior)->tick / (60 * SP_TICKS_PER_SECOND) % 3 == 1) {
                stoke(game, is_tough);
            }
            check_numbers(game->world);
            least.megabytes = fmin(least.megabytes, megabytes_in_use());
        }
        sp_game_step(game);
        least.entities = fmin(least.entities, (double)sp_count(game->exterior, &sp_transform_component));
    }
    return least;
}

TEST(random_input_at_six_stars_breaks_nothing_and_nothing_grows)
{
    const char *minutes = getenv("SPRAWL_MAYHEM_MINUTES");
    bool is_demo = !sp_is_empty(getenv("SPRAWL_MAYHEM_DEMO"));
    int ticks = (int)((minutes ? 60 * strtod(minutes, NULL) : 15) * SP_TICKS_PER_SECOND / STRETCHES);
    sp_game *game = start(is_demo);
    sp_random random = sp_random_stream(6, "mayhem");
    floor_of_use halves[2] = {{0, 0}, {0, 0}};
    for (int stretch = 0; stretch < STRETCHES; stretch++) {
        floor_of_use least = play_stretch(game, &random, ticks, is_demo, stretch % 3 != 2);
        printf("stretch %d: at least %.0f entities and %.1f MB\n", stretch + 1, least.entities, least.megabytes);
        fflush(stdout);
        floor_of_use *half = &halves[2 * stretch / STRETCHES];
        *half = (floor_of_use){fmax(half->entities, least.entities), fmax(half->megabytes, least.megabytes)};
        if (minutes || stretch == STRETCHES - 1) {
            check_all_fields(game);
        }
    }
    assert_string_equal(sp_or_empty(sp_scripts_first_error(game->scripts)), "");
    assert_between(halves[1].entities, 0, 1.15 * halves[0].entities);
    assert_between(halves[1].megabytes, 0, 1.15 * halves[0].megabytes);
    sp_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_input_at_six_stars_breaks_nothing_and_nothing_grows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
