// How NPCs get about: paths, sidewalks, each other and vehicles.
#include "game/people.h"

#include "canvas/drawing.h"
#include "ecs/query.h"
#include "game/common/kerb.h"
#include "game/npc/npc.h"
#include "scene/transform.h"

TEST(an_npc_finds_its_way_out_of_a_u_shaped_yard)
{
    assert_people("wall(0, 5, 5, 0.2) wall(-5, 0, 0.2, 5) wall(5, 0, 0.2, 5)\n"
                  "local arrivals = heard('NPCArrived')\n"
                  "local solid = person(-1, 3, {CanWander = false, WalkSpeed = 2.5})\n"
                  "local light = person(1, 3, {CanWander = false, Solid = 'WHEN_NEEDED'})\n"
                  "NPC.WalkTo(solid, V(-1, 0, 8))\n"
                  "NPC.RunTo(light, V(1, 0, 8))\n"
                  "await(function() return #arrivals == 2 end, 15)\n"
                  "assert(not arrivals[1].GaveUp and not arrivals[2].GaveUp)\n"
                  "within(apart(solid, -1, 8) + apart(light, 1, 8), 0, 0.8)\n");
}

TEST(it_gives_up_on_a_goal_that_is_walled_in)
{
    assert_people("wall(0, 3, 3, 0.2) wall(0, -3, 3, 0.2) wall(-3, 0, 0.2, 3) wall(3, 0, 0.2, 3)\n"
                  "local arrivals = heard('NPCArrived')\n"
                  "NPC.TravelTo(person(0, -6, {}), V(0, 0, 0))\n"
                  "await(function() return #arrivals == 1 end, 10)\n"
                  "assert(arrivals[1].GaveUp)\n");
}

TEST(the_light_way_of_moving_matches_the_capsule)
{
    assert_people(
        "make(0, 0.075, 6, 'BoxCollider', {Size = {20, 0.075, 2}})\n"
        "local solid, light = person(0, 0, {}), person(8, 0, {Solid = 'WHEN_NEEDED'})\n"
        "Wait(0.1)\n"
        "NPC.WalkTo(solid, V(0, 0, 12))\n"
        "NPC.WalkTo(light, V(8, 0, 12))\n"
        "for _ = 1, 5 do\n"
        "  Wait(1.5)\n"
        "  assert(Entity.Get(light, 'NPCMind').IsLight and not Entity.Get(solid, 'NPCMind').IsLight)\n"
        "  within(at(light).z - at(solid).z, -0.1, 0.1)\n"
        "  if math.abs(math.abs(at(light).z - 6) - 2) > 0.9 then within(at(light).y - at(solid).y, -0.01, 0.01) end\n"
        "end\n"
        "player(8, 14)\n"
        "WaitTicks(8)\n"
        "assert(not Entity.Get(light, 'NPCMind').IsLight)\n");
}

TEST(a_light_npc_is_stopped_by_walls_and_falls_without_ground)
{
    assert_people("wall(0, 2, 2, 0.2) wall(0, -2, 2, 0.2) wall(-2, 0, 0.2, 2) wall(2, 0, 0.2, 2)\n"
                  "local e = person(0, 0, {Solid = 'WHEN_NEEDED'})\n"
                  "local other = person(30, 0, {Solid = 'WHEN_NEEDED', CanWander = false})\n"
                  "noise('GUNSHOT', 5, 0)\n"
                  "for _ = 1, 300 do\n"
                  "  WaitTicks(1)\n"
                  "  within(math.max(math.abs(at(e).x), math.abs(at(e).z)), 0, 1.55)\n"
                  "end\n"
                  "Entity.Destroy(Entity.FindByTag('Ground'))\n"
                  "await(function() return at(other).y < -1 end, 3)\n");
}

TEST(two_streams_pass_on_a_sidewalk_and_round_a_post)
{
    assert_people(
        "make(0, 0, 0, 'Sidewalk', {Segments = {{Points = {{0, 0, -40}, {0, 0, 40}}, Width = 3}}})\n"
        "wall(0.5, 0, 0.15, 0.15)\n"
        "local arrivals, people = heard('NPCArrived'), {}\n"
        "for i = 1, 12 do\n"
        "  local side = i % 2 * 2 - 1\n"
        "  people[i] = person(i % 3 - 1, side * (3 + i / 2), {Solid = 'WHEN_NEEDED', WalkSpeed = 1.2 + i % 5 / 10})\n"
        "  NPC.TravelTo(people[i], V(0, 0, -side * (12 + i / 2)))\n"
        "end\n"
        "for _ = 1, 70 do\n"
        "  WaitTicks(10)\n"
        "  for i, a in ipairs(people) do\n"
        "    within(at(a).x, -1.25, 1.25)\n"
        "    for j = 1, i - 1 do within(Math.Distance(at(a), at(people[j])), 0.5, 99) end\n"
        "  end\n"
        "end\n"
        "for i, e in ipairs(people) do within(at(e).z * (1 - i % 2 * 2), 3, 20) end\n"
        "assert(#arrivals == 0)\n");
}

TEST(strollers_follow_joined_sidewalks_and_keep_out_of_closed_zones)
{
    assert_people("make(0, 0, 0, 'Sidewalk', {Segments = {{Points = {{0, 0, -2}, {0, 0, 6}}, Width = 2},\n"
                  "                                       {Points = {{2, 0, 6}, {40, 0, 6}}, Width = 2}}})\n"
                  "make(20, 0, 6, 'DensityZone', {Size = {8, 8}, Closed = true})\n"
                  "local e = person(0, 0, {Solid = 'WHEN_NEEDED', WalkSpeed = 3})\n"
                  "local furthest = 0\n"
                  "for _ = 1, 100 do\n"
                  "  WaitTicks(10)\n"
                  "  assert(math.abs(at(e).x) < 1 or math.abs(at(e).z - 6) < 1)\n"
                  "  furthest = math.max(furthest, at(e).x)\n"
                  "end\n"
                  "within(furthest, 9, 12)\n");
}

TEST(it_walks_round_a_parked_car)
{
    assert_people("local car, arrivals = make(0, 1, 5, 'Vehicle'), heard('NPCArrived')\n"
                  "Entity.Get(car, 'Transform').Rotation = V(0, 90, 0)\n"
                  "NPC.WalkTo(person(0.3, 0, {Solid = 'WHEN_NEEDED'}), V(0, 0, 10))\n"
                  "await(function() return #arrivals == 1 end, 11)\n"
                  "assert(not arrivals[1].GaveUp and apart(car, 0, 5) < 0.05)\n");
}

TEST(a_car_harms_by_its_speed_and_whoever_sees_it_leaps_clear)
{
    assert_people("local function meet(x, speed, gap, yaw)\n"
                  "  local e, npc = person(x, gap, {CanWander = false, Solid = 'WHEN_NEEDED'})\n"
                  "  Entity.Get(e, 'Transform').Rotation = V(0, yaw, 0)\n"
                  "  local car = make(x, 0.8, 0, 'Vehicle')\n"
                  "  Vehicle.SetThrottle(car, 0.01)\n"
                  "  Entity.Get(car, 'RigidBody').Velocity = V(0, 0, speed)\n"
                  "  return npc, car\n"
                  "end\n"
                  "local deaths = heard('Died')\n"
                  "local slow, alert = meet(0, 7, 5, 0), meet(20, 16, 18, 180)\n"
                  "local fast, car = meet(40, 18, 10, 0)\n"
                  "Wait(2)\n"
                  "within(slow.Health, 55, 95)\n"
                  "assert(alert.Health == 100 and fast.State == 'DEAD')\n"
                  "assert(#deaths == 1 and deaths[1].Kind == 'VEHICLE' and deaths[1].Source == car and "
                  "deaths[1].Impulse.z > 900)\n"
                  "within(at(car).z, 20, 36)\n");
}

TEST(a_fall_harms_by_its_height_beyond_the_safe_one)
{
    assert_people("local hurts, deaths = heard('Hurt'), heard('Died')\n"
                  "local low, high, doomed = make(0, 4.5, 0, 'NPC'), make(9, 9, 0, 'NPC'), make(18, 16, 0, 'NPC')\n"
                  "local hero = make(27, 30, 0, 'NPC') Entity.Get(hero, 'GtaCharacter').SafeFall = 30\n"
                  "Wait(4) assert(#hurts == 1 and hurts[1].Target == high and hurts[1].Kind == 'FALL')\n"
                  "within(hurts[1].Amount, 36, 43)\n"
                  "assert(#deaths == 1 and deaths[1].Target == doomed and Entity.Get(low, 'Health').Health == 100)");
}

TEST(a_car_is_jolted_by_a_body_and_harms_one_who_lies_alive)
{
    assert_people(
        "local function lift(x)\n"
        "  local car, most = make(x, 0.87, -12, 'Vehicle'), 0\n"
        "  Wait(1) Entity.Get(car, 'RigidBody').Velocity = V(0, 0, 8) Vehicle.SetThrottle(car, 0.1) Wait(0.5)\n"
        "  await(function() most = math.max(most, Entity.Get(car, 'RigidBody').Velocity.y)\n"
        "                   return at(car).z > 5 end, 4)\n"
        "  return most end\n"
        "person(0.8, 0, {State = 'DEAD'}) local alive = person(40.8, 0)\n"
        "Entity.Add(alive, 'Ragdoll', {StaysDown = true})\n"
        "within(lift(0), 0.15, 1) within(lift(20), 0, 0.05) within(lift(40), 0.15, 1)\n"
        "within(Entity.Get(alive, 'Health').Health, 1, 75)");
}

TEST(a_blast_harms_by_its_force_and_frightens_further)
{
    assert_people(
        "local function stander(x) return select(2, person(x, 0, {CanWander = false, Solid = 'WHEN_NEEDED'})) end\n"
        "local near, edge, far = stander(1), stander(-5), stander(20)\n"
        "WaitTicks(2)\n"
        "make(0, 1, 0, 'ExplosionForce', {Radius = 6, Force = 900})\n"
        "Wait(0.5)\n"
        "assert(near.State == 'DEAD' and edge.State == 'HURT' and far.State == 'FLEE' and far.Health == 100)\n"
        "within(edge.Health, 60, 75)\n");
}

TEST(an_npc_sent_indoors_finds_its_way_there)
{
    assert_lua("{'entities': [{'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [50, 0.5, 50]}}],"
               " 'interiors': [{'Name': 'Flat', 'entities': ["
               "  {'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [6, 0.5, 6]}},"
               "  {'Transform': {'Position': [0, 1, 0]}, 'BoxCollider': {'Size': [3, 1, 0.1]}}]}]}",
               PEOPLE_HELPERS "local e = person(20, 0, {Solid = 'WHEN_NEEDED', Health = 42})\n"
                              "Wait(1)\n"
                              "Interior.Send(e, 'Flat', V(0, 0, -2))\n"
                              "Wait(0.5)\n"
                              "NPC.RunTo(e, V(0, 0, 3))\n"
                              "await(function() return apart(e, 0, 3) < 0.4 end, 6)\n"
                              "Wait(10)\n"
                              "assert(Interior.Of(e) == 'Flat' and Entity.Get(e, 'NPC').Health == 42)\n"
                              "within(at(e).y, -0.01, 0.01)\n");
}

static bool may_cross_after_eight_seconds(sp_world *world, sp_vec3 from, sp_vec3 to)
{
    return from.x < 0 && to.x > 0 && sp_simulation_of(world)->seconds > 8;
}

TEST(people_wait_apart_at_the_kerb_and_are_crossers_on_the_road)
{
    sp_world *world = test_world_start(
        "{'entities': [{'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [50, 0.5, 50]}},"
        "{'Sidewalk': {'Segments': [{'Points': [[-5, 0, -20], [-5, 0, 20]], 'Width': 3},"
        "  {'Points': [[5, 0, -20], [5, 0, 20]], 'Width': 3},"
        "  {'Points': [[-5, 0, 0], [5, 0, 0]], 'Width': 3, 'IsCrossing': true}]}},"
        "{'tag': 'A', 'Transform': {'Position': [-5, 0, -6]}, 'NPC': {'CanWander': false}},"
        "{'tag': 'B', 'Transform': {'Position': [-5, 0, -4]}, 'NPC': {'CanWander': false, 'Solid': 'WHEN_NEEDED'}}]}");
    const sp_entity people[] = {test_entity(world, "A"), test_entity(world, "B")};
    test_world_step(world, NULL, 1); // Traffic offers its own judge in the first tick.
    sp_kerb_set_judge(world, may_cross_after_eight_seconds);
    assert_true(sp_npc_travel_to(world, people[0], (sp_vec3){9, 0, -4}));
    assert_true(sp_npc_travel_to(world, people[1], (sp_vec3){9, 0, 4}));
    for (int tenth = 0; tenth < 240; tenth++) {
        test_world_step(world, NULL, 6);
        const sp_vec3 at[] = {sp_transform_world_position(world, people[0]),
                              sp_transform_world_position(world, people[1])};
        assert_between(sp_vec3_distance(at[0], at[1]), 0.55, 20);
        for (size_t i = 0; i < 2; i++) {
            bool is_crosser = sp_has(world, people[i], &sp_crosser_component);
            assert_true(tenth >= 80 || (at[i].x < -3.8 && !is_crosser));
            assert_true(fabs(at[i].x) > 3.7 || (is_crosser && fabs(at[i].z) < 1.5));
        }
    }
    assert_vec3_near(sp_transform_world_position(world, people[0]), 9, 0, -4, 0.4);
    assert_false(sp_npc_is_travelling(world, people[1]) || sp_has(world, people[1], &sp_crosser_component));
    sp_world_destroy(world);
}

TEST(a_line_is_drawn_only_while_it_is_spoken)
{
    sp_world *world = test_world_start(
        "{'entities': [{'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [50, 0.5, 50]}},"
        "{'ThirdPersonController': {}}, {'Transform': {'Position': [1, 0, 3]},"
        " 'NPC': {'State': 'TALK', 'DialogueLine': '100% <true>', 'DialogueTime': 0.5}}]}");
    test_world_step(world, NULL, 20);
    const sp_strokes *strokes = sp_drawing_strokes(world, SP_PASS_UI);
    assert_true(strokes->count > 0);
    assert_string_equal(strokes->items[strokes->count - 1].text.text, "100% <true>");
    test_world_step(world, NULL, 20);
    assert_int_equal(sp_drawing_strokes(world, SP_PASS_UI)->count, 0);
    sp_world_destroy(world);
}

/// More people than one job takes, close enough to get in each other's way.
static sp_game *start_throng(int threads)
{
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = test_format("%s/scene.json", test_project(PEOPLE_GROUND));
    desc.threads = threads;
    sp_error err;
    sp_game *game = sp_game_create(&desc, &err);
    assert_ok(game, err);
    assert_string_equal(
        test_game_run(game, PEOPLE_HELPERS "for i = 0, 269 do person(i % 18, i // 18, {}) end Wait(0.7)"), "");
    return game;
}

static void assert_same_people(const sp_world *world, const sp_world *other)
{
    for (sp_query q = SP_QUERY(world, &sp_npc_component); sp_query_next(&q);) {
        sp_vec3 there = sp_transform_world_position(other, sp_node_find(other, sp_node_id(world, q.entity)));
        assert_true(sp_vec3_equal(sp_transform_world_position(world, q.entity), there));
    }
}

TEST(a_throng_moves_the_same_on_any_threads_and_after_a_dump)
{
    sp_game *games[] = {start_throng(1), start_throng(3)};
    sp_world *world = sp_game_world(games[0]);
    assert_int_equal(sp_npc_count(world).light, 270);
    assert_same_people(world, sp_game_world(games[1]));
    sp_world *resumed = test_world_start(test_world_text(world, SP_SCENE_SNAPSHOT));
    test_game_step(games[0], 30);
    test_world_step(resumed, NULL, 30);
    assert_same_people(world, resumed);
    sp_world_destroy(resumed);
    sp_game_destroy(games[0]);
    sp_game_destroy(games[1]);
}

TEST(queries_find_an_npc_that_has_no_capsule_as_if_it_had_one)
{
    assert_people(
        "local e, npc = person(0, 0, {CanWander = false, Solid = 'ALWAYS'})\n"
        "local function probe()\n"
        "  local from, to = V(0.1, 1, -5), V(0.1, 1, 5)\n"
        "  return {{Physics.Raycast(from, to)}, {Physics.Raycast(V(0.1, 5, 0), V(0.1, -1, 0))},\n"
        "    {Physics.SweepSphere(from, to, 0.4)}, {Physics.SweepBox(from, to, V(0.5, 0.2, 0.3))},\n"
        "    {Physics.SweepCapsule(from, to, 0.2, 0.5)}}\n"
        "end\n"
        "Wait(0.2) local solid = probe()\n"
        "npc.Solid = 'WHEN_NEEDED' Wait(1.5) assert(Entity.Get(e, 'NPCMind').IsLight)\n"
        "for i, hit in ipairs(probe()) do\n"
        "  assert(hit[1] == e and solid[i][1] == e) within(hit[4] - solid[i][4], -0.05, 0.05)\n"
        "  within(hit[3]:Dot(solid[i][3]), 0.98, 1.01)\n"
        "end\n"
        "assert(Physics.OverlapSphere(V(0.5, 1, 0), 0.3)[1] == e and #Physics.OverlapBox(V(1, 1, 0), V(0.6, 0.6, 0.6)) "
        "== 0)\n"
        "local from, to = V(0, 1, -5), V(0, 1, 5)\n"
        "assert(not Physics.Raycast(from, to, e) and not Physics.Raycast(from, to, nil, {0}))\n"
        "assert(not Physics.Raycast(V(0, 1, 0), to) and not Physics.Raycast(V(0.31, 1, -5), V(0.31, 1, 5)))\n"
        "local screen = wall(0, -3, 1, 0.1) assert(Physics.Raycast(from, to) == screen) Entity.Destroy(screen)\n"
        "npc.Health = 0 WaitTicks(3) assert(not Physics.Raycast(from, to))\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_npc_finds_its_way_out_of_a_u_shaped_yard),
        cmocka_unit_test(it_gives_up_on_a_goal_that_is_walled_in),
        cmocka_unit_test(the_light_way_of_moving_matches_the_capsule),
        cmocka_unit_test(a_light_npc_is_stopped_by_walls_and_falls_without_ground),
        cmocka_unit_test(two_streams_pass_on_a_sidewalk_and_round_a_post),
        cmocka_unit_test(strollers_follow_joined_sidewalks_and_keep_out_of_closed_zones),
        cmocka_unit_test(it_walks_round_a_parked_car),
        cmocka_unit_test(a_car_harms_by_its_speed_and_whoever_sees_it_leaps_clear),
        cmocka_unit_test(a_fall_harms_by_its_height_beyond_the_safe_one),
        cmocka_unit_test(a_car_is_jolted_by_a_body_and_harms_one_who_lies_alive),
        cmocka_unit_test(a_blast_harms_by_its_force_and_frightens_further),
        cmocka_unit_test(an_npc_sent_indoors_finds_its_way_there),
        cmocka_unit_test(people_wait_apart_at_the_kerb_and_are_crossers_on_the_road),
        cmocka_unit_test(a_line_is_drawn_only_while_it_is_spoken),
        cmocka_unit_test(a_throng_moves_the_same_on_any_threads_and_after_a_dump),
        cmocka_unit_test(queries_find_an_npc_that_has_no_capsule_as_if_it_had_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
