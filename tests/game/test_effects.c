#include "support/game.h"

#include "app/replay/state_hash.h"
#include "game/vehicle/vehicle.h"
#include "scene/effects.h"

#define GROUND "{'BoxCollider': {'Size': [500, 0.5, 500]}, 'Transform': {'Position': [0, -0.5, 0]}}"
#define CAR "{'tag': 'Car', 'Vehicle': {}, 'Transform': {'Position': [0, 0.7, 0]}}"
#define WALL "{'BoxCollider': {'Size': [20, 2, 1]}, 'Transform': {'Position': [0, 2, 25]}}"

static int count_puffs(const sp_world *world, sp_particle_preset preset)
{
    const sp_effects *effects = sp_effects_of(world);
    int count = 0;
    SP_EACH (const sp_puff, puff, &effects->flowing) {
        count += puff->style.preset == preset;
    }
    SP_EACH (const sp_puff, puff, &effects->puffs) {
        count += puff->style.preset == preset;
    }
    return count;
}

static sp_game *play(const char *scene, const char *lua)
{
    sp_game *game = test_game_start(test_project(scene));
    assert_string_equal(test_game_run(game, lua), "");
    return game;
}

TEST(stated_fields_win_over_a_preset_in_any_order_and_are_saved)
{
    sp_world *world =
        test_world_start("{'entities': [{'tag': 'It', 'ParticleEmitter': {'Rate': 12, 'Preset': 'FIRE'}}]}");
    sp_world *again = test_world_start(test_world_text(world, SP_SCENE_AUTHORED));
    assert_string_equal(test_get(again, "It", "ParticleEmitter.Rate"), "12");
    assert_string_equal(test_get(again, "It", "ParticleEmitter.Shape"), "\"FLAME\"");
    test_set(world, "It", "ParticleEmitter.Preset", "'SPARKS'");
    assert_string_equal(test_get(world, "It", "ParticleEmitter.Rate"), "120");
    sp_world_destroy(again);
    sp_world_destroy(world);
}

TEST(a_still_emitter_is_one_note_and_a_burst_comes_each_time_that_it_starts)
{
    sp_world *world = test_world_start("{'entities': [{'ParticleEmitter': {}}, "
                                       "{'tag': 'It', 'ParticleEmitter': {'Preset': 'EXPLOSION', 'Burst': 7}}]}");
    test_world_step(world, NULL, 30);
    assert_int_equal(count_puffs(world, SP_PARTICLES_EXPLOSION), 1);
    assert_int_equal(sp_effects_of(world)->puffs.items[0].burst, 7);
    test_set(world, "It", "ParticleEmitter.Emitting", "false");
    test_world_step(world, NULL, 1);
    test_set(world, "It", "ParticleEmitter.Emitting", "true");
    test_world_step(world, NULL, 1);
    assert_int_equal(count_puffs(world, SP_PARTICLES_EXPLOSION), 2);
    test_world_step(world, NULL, 600);
    assert_int_equal(count_puffs(world, SP_PARTICLES_EXPLOSION), 0);
    assert_int_equal(count_puffs(world, SP_PARTICLES_SMOKE), 1);
    sp_world_destroy(world);
}

TEST(an_explosion_shows_a_fireball_and_scorches_the_ground_unless_it_is_hidden)
{
    sp_world *world = test_world_start("{'entities': [" GROUND ", {'ExplosionForce': {}, 'Hidden': {}}, "
                                       "{'ExplosionForce': {}, 'Transform': {'Position': [9, 1, 0]}}]}");
    test_world_step(world, NULL, 2);
    assert_int_equal(count_puffs(world, SP_PARTICLES_EXPLOSION), 1);
    assert_int_equal(sp_effects_of(world)->marks.count, 1);
    assert_vec3_near(sp_effects_of(world)->marks.items[0].pose.position, 9, 0, 0, 0.01);
    sp_world_destroy(world);
}

TEST(a_crash_throws_sparks_a_damaged_car_smokes_and_a_wreck_burns)
{
    sp_game *game = play("{'entities': [" GROUND ", " CAR ", " WALL "]}",
                         "local car = Entity.FindByTag('Car') Vehicle.SetThrottle(car, 1) "
                         "assert(WaitUntil(function() return Entity.Get(car, 'Vehicle').Damage > 0 end, 10)) "
                         "Vehicle.SetThrottle(car, 0)");
    sp_world *world = game->world;
    assert_true(count_puffs(world, SP_PARTICLES_SPARKS) > 0);
    test_set(world, "Car", "Vehicle.Damage", "0.4");
    test_game_step(game, 400);
    assert_int_equal(count_puffs(world, SP_PARTICLES_SMOKE), 0);
    test_set(world, "Car", "Vehicle.Damage", "0.7");
    test_game_step(game, 1);
    assert_int_equal(count_puffs(world, SP_PARTICLES_SMOKE), 1);
    assert_int_equal(count_puffs(world, SP_PARTICLES_FIRE), 0);
    test_set(world, "Car", "Vehicle.Damage", "1");
    test_game_step(game, 1);
    assert_int_equal(count_puffs(world, SP_PARTICLES_FIRE), 1);
    sp_game_destroy(game);
}

static double darkness_of_a_handbrake_stop(double wetness)
{
    sp_game *game = play(test_format("{'skybox': {'Wetness': %g}, 'entities': [" GROUND ", " CAR "]}", wetness),
                         "local car = Entity.FindByTag('Car') Wait(1) Vehicle.SetThrottle(car, 0.7) Wait(3) "
                         "Vehicle.SetSteering(car, 0.04) Wait(1)");
    const sp_effects *effects = sp_effects_of(game->world);
    assert_int_equal(effects->skids.count, 0);
    assert_string_equal(test_game_run(game, "Vehicle.SetHandbrake(Entity.FindByTag('Car'), true) Wait(0.5)"), "");
    assert_between((double)effects->skids.count, 20, 120);
    assert_true(count_puffs(game->world, SP_PARTICLES_SMOKE) > 0);
    assert_near(effects->skids.items[0].from.y, 0, 0.01);
    double darkness = effects->skids.items[0].darkness;
    sp_game_destroy(game);
    return darkness;
}

TEST(locked_tyres_smoke_and_leave_marks_that_are_faint_in_the_wet)
{
    assert_near(darkness_of_a_handbrake_stop(0), 1, 0.01);
    assert_near(darkness_of_a_handbrake_stop(1), 0.25, 0.01);
}

TEST(effects_are_bounded_and_change_nothing_else)
{
    uint64_t hashes[2];
    for (int shown = 0; shown <= 1; shown++) {
        sp_world *world = test_world_start("{'entities': [" GROUND ", " CAR "]}");
        for (int i = 0; i < 9000 * shown; i++) {
            assert_true(sp_effects_burst(world, SP_PARTICLES_EXPLOSION, SP_UP, NULL, NULL));
            assert_true(sp_effects_mark(world, SP_UP, SP_UP, 5, NULL, NULL));
            sp_effects_add_skid(world, &(sp_skid){0});
        }
        test_world_step(world, NULL, 30);
        sp_node_spawn(world, "Later");
        hashes[shown] = sp_state_hash(world);
        assert_between((double)sp_effects_of(world)->puffs.count, shown * 7000, SP_MAX_PUFFS);
        assert_int_equal(sp_effects_of(world)->marks.count, shown * SP_MAX_MARKS);
        assert_between((double)sp_effects_of(world)->skids.count, shown * 3900, SP_MAX_SKIDS);
        sp_world_destroy(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(scripts_burst_and_mark_with_fields_of_their_own)
{
    sp_game *game = play(NULL, "Effects.Burst('SPARKS', Math.Vec3(1, 2, 3)) Effects.Mark(Math.Vec3(0, 0, 0)) "
                               "Effects.Burst('SMOKE', Math.Vec3(0, 0, 0), { Burst = 9, Texture = 'a.png' }) "
                               "Effects.Mark(Math.Vec3(0, 0, 0), Math.Vec3(1, 0, 0), 7, { Size = { 3, 4 } })");
    const sp_effects *effects = sp_effects_of(game->world);
    assert_int_equal(effects->puffs.count, 2);
    assert_vec3_near(effects->puffs.items[0].to, 1, 2, 3, 0);
    assert_int_equal(effects->puffs.items[1].burst, 9);
    assert_string_equal(effects->puffs.items[1].texture, "a.png");
    const sp_mark *mark = &effects->marks.items[1];
    assert_near(mark->end - mark->start, 7, 1e-9);
    assert_near(mark->decal.size.y, 4, 0);
    assert_vec3_near(sp_quat_rotate(mark->pose.rotation, SP_UP), 1, 0, 0, 1e-9);
    sp_game_destroy(game);
}

TEST(bad_calls_are_refused_and_leave_nothing)
{
    assert_contains(test_lua(NULL, "Effects.Burst('SPARK', Math.Vec3(0, 0, 0))"), "SPARKS");
    assert_contains(test_lua(NULL, "Effects.Burst('FIRE', Math.Vec3(0, 0, 0), { Lifetme = 1 })"), "Lifetime");
    assert_contains(test_lua(NULL, "Effects.Burst('FIRE', Math.Vec3(0, 0, 0), 3)"), "ParticleEmitter");
    assert_contains(test_lua(NULL, "Effects.Mark(Math.Vec3(0, 0, 0), nil, -1)"), "above 0");

    sp_world *world = test_world_start("{'entities': []}");
    sp_error err;
    assert_false(sp_effects_burst(world, (sp_particle_preset)9, SP_UP, NULL, &err));
    assert_false(sp_effects_burst(world, SP_PARTICLES_FIRE, (sp_vec3){NAN, 0, 0}, NULL, &err));
    assert_false(sp_effects_burst(world, SP_PARTICLES_FIRE, SP_UP, "{", &err));
    assert_false(sp_effects_burst(world, SP_PARTICLES_FIRE, SP_UP, "{\"Burst\": -1}", &err));
    assert_contains(err.message, "Burst");
    assert_false(sp_effects_mark(world, SP_UP, (sp_vec3){0, 0, 0}, 1, NULL, &err));
    assert_false(sp_effects_mark(world, SP_UP, SP_UP, NAN, NULL, &err));
    assert_int_equal(sp_effects_of(world)->puffs.count + sp_effects_of(world)->marks.count, 0);
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stated_fields_win_over_a_preset_in_any_order_and_are_saved),
        cmocka_unit_test(a_still_emitter_is_one_note_and_a_burst_comes_each_time_that_it_starts),
        cmocka_unit_test(an_explosion_shows_a_fireball_and_scorches_the_ground_unless_it_is_hidden),
        cmocka_unit_test(a_crash_throws_sparks_a_damaged_car_smokes_and_a_wreck_burns),
        cmocka_unit_test(locked_tyres_smoke_and_leave_marks_that_are_faint_in_the_wet),
        cmocka_unit_test(effects_are_bounded_and_change_nothing_else),
        cmocka_unit_test(scripts_burst_and_mark_with_fields_of_their_own),
        cmocka_unit_test(bad_calls_are_refused_and_leave_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
