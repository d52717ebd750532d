#include "anim/attachment.h"
#include "anim/holder.h"
#include "game/common/health.h"
#include "game/force_field/force_field.h"
#include "game/ragdoll/ragdoll.h"
#include "physics/physics.h"
#include "scene/transform.h"
#include "support/game.h"

#define GROUND "{'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [300, 0.5, 300]}}"
#define VICTIM "{'tag': 'V', 'NPC': {'WanderRadius': 0, 'CanFlee': false}}"

static sp_world *start(const char *entities)
{
    return test_world_start(test_format("{'entities': [" GROUND ", %s]}", entities));
}

static const char *car(double z, double speed)
{
    return test_format("{'tag': 'Car', 'Transform': {'Position': [0, 0.77, %f]}, 'Vehicle': {},"
                       "'RigidBody': {'Mass': 1200, 'Velocity': [0, 0, %f]}, 'BoxCollider': {'Size': [0.9, 0.5, 2.2]}}",
                       z, speed);
}

static const sp_ragdoll *ragdoll_of(const sp_world *world)
{
    return sp_get(world, test_entity(world, "V"), &sp_ragdoll_component);
}

static sp_vec3 position_of(const sp_world *world, const char *tag)
{
    return sp_transform_world_position(world, test_entity(world, tag));
}

static sp_vec3 bone_of(sp_world *world, const char *bone)
{
    sp_pose pose;
    sp_error err;
    assert_ok(sp_bone_world_pose(world, sp_model_holder(world, test_entity(world, "V")), bone, &pose, &err), err);
    return pose.position;
}

static void kill(sp_world *world, const char *tag, sp_harm_kind kind, sp_vec3 impulse)
{
    sp_harm harm = {sp_node_id(world, test_entity(world, tag)), .amount = 1000, .kind = kind, .impulse = impulse};
    sp_event_emit(world, &sp_harm_event, &harm);
    test_world_step(world, NULL, 1);
}

/// About the hinge's axis; positive forwards.
static double bend_deg(const sp_ragdoll *ragdoll, size_t upper)
{
    const sp_limb *limbs = &ragdoll->limbs.items[upper];
    sp_vec3 lower = sp_quat_rotate(sp_quat_inverse(limbs[0].rotation), sp_quat_rotate(limbs[1].rotation, SP_UP));
    return sp_degrees(atan2(lower.z, lower.y));
}

static void let_settle(sp_world *world)
{
    for (int tick = 0; ragdoll_of(world)->state == SP_RAGDOLL_FALLING; tick++) {
        assert_true(tick < 8 * 60);
        test_world_step(world, NULL, 1);
        assert_between(bend_deg(ragdoll_of(world), 3), -20, 150);
        assert_between(bend_deg(ragdoll_of(world), 7), -145, 20);
    }
}

TEST(a_blast_throws_a_body_from_its_pose_and_it_then_lies_with_no_bodies)
{
    sp_world *world = start(VICTIM);
    test_world_step(world, NULL, 10);
    size_t entities = sp_world_entity_count(world);
    sp_vec3 hand = bone_of(world, "RightHand");
    kill(world, "V", SP_HARM_BLAST, (sp_vec3){400, 240, 0});
    assert_near(sp_vec3_distance(hand, bone_of(world, "RightHand")), 0.1, 0.1);
    assert_int_equal(sp_world_entity_count(world), entities + 11);
    let_settle(world);
    assert_int_equal(sp_world_entity_count(world), entities);
    assert_vec3_near(position_of(world, "V"), 4.5, 0, 0, 1.5);
    assert_near(position_of(world, "V").y, 0, 1e-6);
    sp_vec3 head = bone_of(world, "Head");
    assert_between(head.y, 0.03, 0.45);
    test_world_step(world, NULL, 120);
    assert_true(sp_vec3_equal(head, bone_of(world, "Head")));
    assert_int_equal(sp_physics_awake_count(world), 0);
    sp_world_destroy(world);
}

static void assert_car_rolls_on(sp_world *world, double least_speed)
{
    sp_vehicle_set_throttle(world, test_entity(world, "Car"), 0.2, NULL);
    for (int tick = 0; tick < 90; tick++) {
        test_world_step(world, NULL, 1);
        const sp_rigid_body *body = sp_get(world, test_entity(world, "Car"), &sp_rigid_body_component);
        assert_between(body->velocity.z, least_speed, 100);
        assert_between(position_of(world, "Car").y, 0.6, 0.85);
    }
}

TEST(a_car_throws_whom_it_kills_and_is_neither_stopped_nor_launched)
{
    for (int speed = 15; speed <= 35; speed += 20) {
        sp_world *world = start(test_format(VICTIM ", %s", car(-8, speed)));
        assert_car_rolls_on(world, 0.85 * speed);
        assert_present(ragdoll_of(world));
        assert_true(position_of(world, "V").z > 8);
        sp_world_destroy(world);
    }
}

TEST(a_car_runs_over_a_body_that_is_still_falling)
{
    for (int speed = 12; speed <= 28; speed += 8) {
        sp_world *world = start(test_format(VICTIM ", %s", car(-2.7 - 0.5 * speed, speed)));
        sp_vehicle_set_throttle(world, test_entity(world, "Car"), 0.2, NULL);
        kill(world, "V", SP_HARM_BLAST, (sp_vec3){0, 0, -80});
        test_world_step(world, NULL, 20);
        assert_int_equal(ragdoll_of(world)->state, SP_RAGDOLL_FALLING);
        assert_car_rolls_on(world, 0.85 * speed);
        let_settle(world);
        assert_near(position_of(world, "V").y, 0, 1e-6);
        sp_world_destroy(world);
    }
}

TEST(a_later_blast_moves_a_falling_or_resting_body_as_one_person)
{
    for (int is_resting = 0; is_resting < 2; is_resting++) {
        sp_world *world = start(VICTIM);
        kill(world, "V", SP_HARM_BLAST, (sp_vec3){80, 0, 0});
        if (is_resting) {
            let_settle(world);
        }
        sp_entity bomb = sp_node_spawn(world, "Bomb");
        sp_transform_set_world_position(world, bomb, sp_vec3_add(position_of(world, "V"), (sp_vec3){0, 0, -2}));
        sp_add(world, bomb, &sp_explosion_force_component, &(sp_explosion_force){4, 960, .detonate = true});
        test_world_step(world, NULL, 3);
        assert_near(sp_vec3_length(ragdoll_of(world)->limbs.items[0].velocity), 6, 1.5);
        sp_world_destroy(world);
    }
}

TEST(a_shot_or_a_rig_that_is_no_person_leaves_it_to_the_death_clip)
{
    sp_world *world = start(VICTIM ", {'tag': 'Cube', 'NPC': {}, 'Mesh': {'FilePath': 'builtin:cube'}}");
    kill(world, "V", SP_HARM_SHOT, (sp_vec3){5, 0, 0});
    kill(world, "Cube", SP_HARM_BLAST, (sp_vec3){500, 0, 0});
    assert_int_equal(sp_count(world, &sp_ragdoll_component), 0);
    assert_string_equal(test_get(world, "Cube", "CharacterAnimation.Act"), "\"DEATH\"");
    sp_world_destroy(world);
}

TEST(only_so_many_fall_at_once_and_a_deleted_one_takes_its_bodies_along)
{
    const char *crowd = VICTIM;
    for (int i = 0; i < SP_MAX_FALLING_RAGDOLLS; i++) {
        crowd = test_format("%s, {'tag': '%d', 'GtaCharacter': {}, 'Transform': {'Position': [%d, 0, 9]}}", crowd, i,
                            3 * i);
    }
    sp_world *world = start(crowd);
    for (int i = 0; i < SP_MAX_FALLING_RAGDOLLS; i++) {
        assert_true(sp_ragdoll_throw(world, test_entity(world, test_format("%d", i)), SP_UP));
    }
    assert_false(sp_ragdoll_throw(world, test_entity(world, "V"), SP_UP));
    sp_world_delete_entity(world, test_entity(world, "0"));
    assert_int_equal(sp_count(world, &sp_hinge_joint_component), 4 * (SP_MAX_FALLING_RAGDOLLS - 1));
    assert_false(sp_ragdoll_throw(world, test_entity(world, "V"), (sp_vec3){NAN, 0, 0}));
    assert_true(sp_ragdoll_throw(world, test_entity(world, "V"), SP_UP));
    sp_world_destroy(world);
}

static sp_world *reload(const sp_world *world)
{
    return test_world_start(test_world_text(world, SP_SCENE_SNAPSHOT));
}

TEST(a_dump_keeps_a_body_in_the_air_or_on_the_ground)
{
    sp_world *world = start(VICTIM);
    kill(world, "V", SP_HARM_BLAST, (sp_vec3){400, 400, 0});
    test_world_step(world, NULL, 10);
    sp_world *flying = reload(world);
    test_world_step(world, NULL, 20);
    test_world_step(flying, NULL, 20);
    assert_near(sp_vec3_distance(bone_of(world, "Head"), bone_of(flying, "Head")), 0, 0.1);
    let_settle(world);
    sp_world *lying = reload(world);
    assert_near(sp_vec3_distance(bone_of(world, "RightHand"), bone_of(lying, "RightHand")), 0, 0.02);
    test_world_step(lying, NULL, 30);
    assert_near(sp_vec3_distance(bone_of(world, "Head"), bone_of(lying, "Head")), 0, 0.01);
    sp_world_destroy(world);
    sp_world_destroy(flying);
    sp_world_destroy(lying);
}

TEST(a_body_falls_again_when_what_it_lies_on_goes_and_follows_a_teleport)
{
    sp_world *world =
        start("{'tag': 'Deck', 'Transform': {'Position': [0, 2, 0]}, 'BoxCollider': {'Size': [4, 0.2, 4]}},"
              "{'tag': 'V', 'GtaCharacter': {}, 'Ragdoll': {'StaysDown': true},"
              "'Transform': {'Position': [0, 2.2, 0]}}");
    let_settle(world);
    assert_near(position_of(world, "V").y, 2.2, 1e-6);
    assert_between(bone_of(world, "Head").y, 2.2, 2.8);
    test_world_step(world, NULL, 1);
    sp_world_delete_entity(world, test_entity(world, "Deck"));
    test_world_step(world, NULL, 2);
    let_settle(world);
    assert_near(position_of(world, "V").y, 0, 1e-6);
    test_set(world, "V", "Transform.Position", "[50, 1, 0]");
    test_world_step(world, NULL, 2);
    let_settle(world);
    assert_near(bone_of(world, "Head").x, 50, 2);
    assert_between(bone_of(world, "Head").y, 0, 0.6);
    sp_world_destroy(world);
}

TEST(someone_alive_whom_lua_throws_gets_up_and_walks_on)
{
    assert_lua("{'entities': [" GROUND ", " VICTIM "]}",
               "local v = Entity.FindByTag('V')\n"
               "assert(Ragdoll.Throw(v, Math.Vec3(5, 3, 0)))\n"
               "WaitUntil(function() return not Entity.Get(v, 'Ragdoll') end, 9)\n"
               "assert(not Entity.Get(v, 'Ragdoll') and Entity.Get(v, 'Transform').Position.x > 2)\n"
               "NPC.RunTo(v, Math.Vec3(-3, 0, 0))\n"
               "Wait(4)\n"
               "assert(Entity.Get(v, 'Transform').Position.x < -2)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blast_throws_a_body_from_its_pose_and_it_then_lies_with_no_bodies),
        cmocka_unit_test(a_car_throws_whom_it_kills_and_is_neither_stopped_nor_launched),
        cmocka_unit_test(a_car_runs_over_a_body_that_is_still_falling),
        cmocka_unit_test(a_later_blast_moves_a_falling_or_resting_body_as_one_person),
        cmocka_unit_test(a_shot_or_a_rig_that_is_no_person_leaves_it_to_the_death_clip),
        cmocka_unit_test(only_so_many_fall_at_once_and_a_deleted_one_takes_its_bodies_along),
        cmocka_unit_test(a_dump_keeps_a_body_in_the_air_or_on_the_ground),
        cmocka_unit_test(a_body_falls_again_when_what_it_lies_on_goes_and_follows_a_teleport),
        cmocka_unit_test(someone_alive_whom_lua_throws_gets_up_and_walks_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
