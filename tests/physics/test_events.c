#include "physics/one_body.h"

#include "support/game.h"

#define GATE                                                                                                           \
    "{'id': " ID_A                                                                                                     \
    ", 'tag': 'Gate', 'Transform': {'Position': [0, 0, 0]}, 'BoxCollider': {'Size': [3, 0.1, 3], 'IsTrigger': true}}"

/// Runs ticks, and returns a letter for each event: Contact, In, Out or Broken.
static const char *events_in(sp_world *world, int ticks)
{
    const char *letters = "";
    for (int tick = 0; tick < ticks; tick++) {
        idle(world, 1);
        for (size_t i = 0; sp_physics_get_event(world, i); i++) {
            letters = test_format("%s%c", letters, "CIOB"[sp_physics_get_event(world, i)->kind]);
        }
    }
    return letters;
}

TEST(a_trigger_reports_what_goes_through_it_at_any_speed)
{
    for (int speed = 0; speed < 600; speed += 250) {
        sp_world *world = start_in_the_air(test_format(
            GATE ", %s",
            body_at(0, 3, test_format("'SphereCollider': {}, 'RigidBody': {'Velocity': [0, %d, 0]}", -speed))));
        assert_string_equal(events_in(world, 90), "IO");
        sp_world_destroy(world);
    }
}

TEST(characters_cars_and_sleepers_stay_in_a_trigger_until_one_of_the_two_goes)
{
    static const char *const visitors[] = {"'GtaCharacter': {}", "'Vehicle': {}",
                                           "'BoxCollider': {}, 'RigidBody': {'IsKinematic': true}"};
    for (size_t i = 0; i < SP_COUNT(visitors) * 2; i++) {
        sp_world *world = start_on_ground(test_format(GATE ", %s", body_at(0, i / 2 == 1 ? 0.9 : 0, visitors[i / 2])));
        assert_string_equal(events_in(world, 240), "I");
        test_set(world, "Gate", "BoxCollider.Size[0]", "4");
        assert_string_equal(events_in(world, 2), "");
        test_set(world, "Gate", "Transform.Position", "[50, 0, 0]");
        assert_string_equal(events_in(world, 2), "O");
        test_set(world, "Gate", "Transform.Position", "[0, 0, 0]");
        assert_string_equal(events_in(world, 2), "I");
        sp_world_delete_entity(world, test_entity(world, i % 2 ? "Gate" : "Body"));
        sp_node_spawn(world, "Takes the index");
        assert_string_equal(events_in(world, 1), "O");
        assert_int_equal(sp_physics_get_event(world, 0)->first, 0xaa);
        assert_int_equal(sp_physics_get_event(world, 0)->second, 0xbb);
        sp_world_destroy(world);
    }
}

TEST(a_landing_is_one_contact_with_the_momentum_that_it_took)
{
    sp_world *world = start_on_ground(body_at(2, 3, "'BoxCollider': {}, 'RigidBody': {'Mass': 4}"));
    double speed = 0;
    for (int i = 0; i < 60 && !sp_physics_get_event(world, 0); i++) {
        speed = 9.81 / 60 - velocity_of(world, "Body").y;
        idle(world, 1);
    }
    const sp_physics_event *contact = sp_physics_get_event(world, 0);
    assert_present(contact);
    assert_int_equal(contact->first, 0xbb);
    assert_near(contact->impulse, 4 * speed, 0.1);
    assert_vec3_near(contact->normal, 0, 1, 0, 1e-6);
    assert_vec3_near(contact->point, 2, 0, 0, 0.12);
    assert_string_equal(events_in(world, 240), "");
    sp_world_destroy(world);
}

TEST(scripts_query_and_push_what_they_have_just_made)
{
    assert_lua(NULL, "local V = Math.Vec3\n"
                     "local function near(a, b) assert(math.abs(a - b) < 0.01, a .. ' is not ' .. b) end\n"
                     "local e = Entity.Create('Crate')\n"
                     "Entity.Add(e, 'BoxCollider')\n"
                     "Entity.Add(e, 'RigidBody', {Mass = 6, UseGravity = false, AngularDamping = 0})\n"
                     "local top, low = V(0, 5, 0), V(0, -5, 0)\n"
                     "local hit, point, normal, distance = Physics.Raycast(top, low)\n"
                     "assert(hit == e) near(point.y, 0.5) near(normal.y, 1) near(distance, 4.5)\n"
                     "assert(not Physics.Raycast(top, low, e) and not Physics.Raycast(top, low, nil, {0}))\n"
                     "near(select(4, Physics.SweepSphere(top, low, 1)), 3.5)\n"
                     "near(select(4, Physics.SweepBox(top, low, V(1, 2, 1))), 2.5)\n"
                     "near(select(4, Physics.SweepCapsule(top, low, 0.5, 1)), 3.5)\n"
                     "assert(Physics.OverlapSphere(top, 4.6)[1] == e and #Physics.OverlapBox(top, V(4, 4, 4)) == 0)\n"
                     "local body = Entity.Get(e, 'RigidBody')\n"
                     "Physics.AddImpulseAt(e, V(0, 0, 6), V(-0.5, 0, 0))\n"
                     "near(body.Velocity.z, 1) near(body.AngularVelocity.y, 3)\n"
                     "Physics.AddImpulse(e, V(0, 0, -6))\n"
                     "Physics.AddForce(e, V(360, 0, 0))\n"
                     "Physics.AddTorque(e, V(0, -180, 0))\n"
                     "WaitTicks(3)\n"
                     "near(body.Velocity.x, 1) near(body.Velocity.z, 0) near(body.AngularVelocity.y, 0)\n");
}

TEST(scripts_work_joints_and_hear_events)
{
    assert_lua(test_format("{'entities': [" GROUND ", " GATE ", %s]}",
                           body_at(0, 2, "'BoxCollider': {}, 'RigidBody': {}, 'HingeJoint': {}")),
               "local e, heard = Entity.FindByTag('Body'), {}\n"
               "for _, name in ipairs({'JointBroken', 'TriggerEnter', 'Contact'}) do\n"
               "  Events.On(name, function(event) heard[name] = event end)\n"
               "end\n"
               "Joint.SetHingeMotor(e, 3, 10)\n"
               "WaitTicks(30)\n"
               "assert(math.abs(Entity.Get(e, 'RigidBody').AngularVelocity.y - 3) < 1e-6)\n"
               "assert(not pcall(Joint.SetSliderMotor, e, 1, 1))\n"
               "Joint.BreakJoint(e)\n"
               "WaitTicks(60)\n"
               "assert(not Entity.Get(e, 'HingeJoint') and heard.JointBroken.Kind == 'HINGE')\n"
               "assert(heard.TriggerEnter.Other == e and heard.Contact.First == e and heard.Contact.Impulse > 4)\n");
}

TEST(bad_numbers_and_stale_handles_are_refused)
{
    sp_world *world = start_on_ground(body_at(0, 2, "'BoxCollider': {}, 'RigidBody': {}, 'HingeJoint': {}"));
    sp_entity body = test_entity(world, "Body");
    sp_vec3 bad = {0, NAN, 0};
    sp_physics_hit hit;
    sp_error err;
    assert_false(sp_physics_raycast(world, bad, SP_UP, (sp_physics_ignore){0}, &hit, &err));
    assert_contains(err.message, "from is nan");
    assert_false(sp_physics_sweep_sphere(world, SP_UP, SP_UP, -1, (sp_physics_ignore){0}, &hit, &err));
    assert_false(sp_physics_add_impulse(world, body, bad, NULL, &err));
    assert_false(sp_physics_add_force(world, body, SP_UP, &bad, &err));
    assert_false(sp_joint_set_hinge_motor(world, body, NAN, 1, &err));
    assert_true(sp_physics_add_impulse(world, body, (sp_vec3){1e12, 1e12, 0}, &(sp_vec3){1e9, 0, 1e9}, &err));
    idle(world, 30);
    assert_true(isfinite(sp_vec3_length(position_of(world, "Body"))));
    sp_world_delete_entity(world, body);
    assert_false(sp_physics_add_torque(world, body, SP_UP, &err));
    assert_false(sp_joint_break_joint(world, body, &err));
    assert_contains(err.message, "no longer exists");
    idle(world, 1);
    sp_world_destroy(world);
}

TEST(what_a_character_carries_is_not_solid_while_it_is_seated)
{
    assert_lua("{'entities': [" GROUND ", {'tag': 'Man', 'GtaCharacter': {}},"
               "{'tag': 'Bag', 'Transform': {'Position': [0, 0.5, 0.5]}, 'BoxCollider': {'Size': [0.1, 0.3, 0.1]}},"
               "{'tag': 'Car', 'Transform': {'Position': [4, 0.9, 0]}, 'Vehicle': {}}]}",
               "local man, bag, car = Entity.FindByTag('Man'), Entity.FindByTag('Bag'), Entity.FindByTag('Car')\n"
               "local function is_solid()\n"
               "  for _, e in ipairs(Physics.OverlapSphere(Math.Vec3(0, 0, 0), 20)) do\n"
               "    if e == bag then return true end\n"
               "  end\n"
               "end\n"
               "Entity.SetParent(bag, man)\n"
               "Vehicle.Enter(car, man)\n"
               "WaitTicks(60)\n"
               "local x, y = Entity.GetPosition(car)\n"
               "assert(not is_solid() and math.abs(x - 4) < 0.01 and math.abs(y - 0.86) < 0.05)\n"
               "assert(Vehicle.Leave(man))\n"
               "WaitTicks(10)\n"
               "assert(is_solid())\n");
}

TEST(a_blow_on_what_a_body_already_touches_is_another_contact)
{
    sp_world *world = start_in_the_air(test_format(
        "{'id': " ID_A ", 'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [30, 0.5, 5]},"
        " 'RigidBody': {'Mass': 1e6, 'UseGravity': false}},"
        "{'parent': " ID_A ", 'Transform': {'Position': [10, 2, 0]}, 'BoxCollider': {'Size': [0.5, 2, 5]}}, %s",
        body_at(0, 0.5, "'BoxCollider': {}, 'RigidBody': {'Velocity': [10, 0, 0], 'Friction': 0}")));
    assert_string_equal(events_in(world, 30), "C");
    assert_string_equal(events_in(world, 60), "C");
    sp_world_destroy(world);
}

TEST(a_car_drives_through_a_trigger_that_is_lower_than_its_floor)
{
    sp_world *world = start_on_ground(
        GATE
        ", {'tag': 'Car', 'Transform': {'Position': [0, 0.9, -12]}, 'Vehicle': {}, 'DriveIntent': {'Throttle': 1}}");
    assert_string_equal(events_in(world, 300), "IO");
    sp_world_destroy(world);
}

static const sp_physics_event *first_event_of(const sp_world *world, sp_physics_event_kind kind)
{
    size_t i = 0;
    while (sp_physics_get_event(world, i) && sp_physics_get_event(world, i)->kind != kind) {
        i++;
    }
    return sp_physics_get_event(world, i);
}

TEST(a_trigger_on_a_moving_body_notices_in_the_tick_that_it_arrives)
{
    sp_world *world = start_in_the_air(
        test_format("%s, {'parent': " ID_B ", 'BoxCollider': {'IsTrigger': true, 'Offset': [2, 0, 0]}},"
                    "{'Transform': {'Position': [5.05, 0, 0]}, 'BoxCollider': {}, 'RigidBody': {'IsKinematic': true}}",
                    body_at(0, 0, "'SphereCollider': {}, 'RigidBody': {'UseGravity': false, 'Velocity': [6, 0, 0]}")));
    while (position_of(world, "Body").x < 2.05) {
        assert_null(first_event_of(world, SP_PHYSICS_TRIGGER_ENTER));
        idle(world, 1);
    }
    assert_non_null(first_event_of(world, SP_PHYSICS_TRIGGER_ENTER));
    sp_world_destroy(world);
}

TEST(c_reads_an_explosion_once)
{
    sp_world *world = start_in_the_air(body_at(1, 2, "'ExplosionForce': {'Radius': 7, 'Force': 30}"));
    idle(world, 1);
    const sp_physics_event *event = first_event_of(world, SP_PHYSICS_EXPLOSION);
    assert_present(event);
    assert_int_equal(event->first, 0xbb);
    assert_vec3_near(event->point, 1, 2, 0, 0);
    assert_near(event->radius, 7, 0);
    assert_near(event->impulse, 30, 0);
    idle(world, 1);
    assert_null(first_event_of(world, SP_PHYSICS_EXPLOSION));
    sp_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trigger_reports_what_goes_through_it_at_any_speed),
        cmocka_unit_test(characters_cars_and_sleepers_stay_in_a_trigger_until_one_of_the_two_goes),
        cmocka_unit_test(a_landing_is_one_contact_with_the_momentum_that_it_took),
        cmocka_unit_test(scripts_query_and_push_what_they_have_just_made),
        cmocka_unit_test(scripts_work_joints_and_hear_events),
        cmocka_unit_test(bad_numbers_and_stale_handles_are_refused),
        cmocka_unit_test(what_a_character_carries_is_not_solid_while_it_is_seated),
        cmocka_unit_test(a_blow_on_what_a_body_already_touches_is_another_contact),
        cmocka_unit_test(a_car_drives_through_a_trigger_that_is_lower_than_its_floor),
        cmocka_unit_test(a_trigger_on_a_moving_body_notices_in_the_tick_that_it_arrives),
        cmocka_unit_test(c_reads_an_explosion_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
