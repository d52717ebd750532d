// The states of an NPC, and what leads from one to another.
#include "game/people.h"

TEST(an_npc_alone_wanders_at_a_persons_pace_within_its_radius)
{
    assert_people("local e, npc = person(0, 0, {WanderRadius = 5})\n"
                  "local walked, last, seen = 0, at(e), {}\n"
                  "for _ = 1, 250 do\n"
                  "  WaitTicks(6)\n"
                  "  within(Math.Distance(at(e), last), 0, 0.141)\n"
                  "  within(apart(e, 0, 0), 0, 5.3)\n"
                  "  walked, last = walked + Math.Distance(at(e), last), at(e)\n"
                  "  seen[npc.State] = Animation.GetClip(e, 'GAIT')\n"
                  "end\n"
                  "within(walked, 12, 35)\n"
                  "assert(seen.IDLE and seen.WANDER)\n");
}

TEST(idle_stands_and_ends_only_if_it_may_wander)
{
    assert_people(
        "local still, a = person(0, 0, {CanWander = false, Solid = 'WHEN_NEEDED'})\n"
        "local _, b = person(20, 0, {State = 'IDLE'})\n"
        "Wait(1.5)\n"
        "assert(b.State == 'IDLE')\n"
        "becomes(b, 'WANDER', 4)\n"
        "Wait(2)\n"
        "assert(a.State == 'IDLE' and apart(still, 0, 0) == 0 and Animation.GetClip(still, 'GAIT') == 'idle')\n");
}

TEST(walk_to_and_run_to_go_at_their_speeds_and_arrive)
{
    assert_people("local arrivals, changes = heard('NPCArrived'), heard('NPCStateChanged')\n"
                  "local walker, a = person(0, 0, {WalkSpeed = 2, CanWander = false})\n"
                  "local runner, b = person(5, 0, {RunSpeed = 5, CanWander = false})\n"
                  "WaitTicks(2)\n"
                  "assert(NPC.WalkTo(walker, V(0, 0, 10)) and NPC.RunTo(runner, V(5, 0, 15)))\n"
                  "Wait(2)\n"
                  "assert(a.State == 'WALK_TO' and b.State == 'RUN_TO')\n"
                  "within(at(walker).z, 3.6, 4)\n"
                  "within(at(runner).z, 9, 10)\n"
                  "Wait(4)\n"
                  "assert(a.State == 'IDLE' and b.State == 'IDLE')\n"
                  "within(apart(walker, 0, 10) + apart(runner, 5, 15), 0, 0.5)\n"
                  "assert(#arrivals == 2 and arrivals[1].Entity == runner and not arrivals[1].GaveUp)\n"
                  "assert(#changes == 4 and changes[1].From == 'IDLE' and changes[1].To == 'WALK_TO')\n");
}

TEST(a_written_state_and_target_take_effect)
{
    assert_people("local e, npc = person(0, 0, {State = 'WALK_TO', TargetPoint = {0, 0, 20}, CanWander = false})\n"
                  "Wait(2)\n"
                  "within(at(e).z, 2.4, 2.8)\n"
                  "npc.TargetPoint = V(3, 0, 2)\n"
                  "becomes(npc, 'IDLE', 4)\n"
                  "within(apart(e, 3, 2), 0, 0.4)\n"
                  "npc.State = 'FLEE'\n"
                  "Wait(2)\n"
                  "within(apart(e, 3, 2), 6, 10)\n"
                  "npc.State = 'CHASE'\n"
                  "WaitTicks(2)\n"
                  "assert(npc.State == 'IDLE')\n"
                  "npc.State = 'DEAD'\n"
                  "WaitTicks(3)\n"
                  "assert(npc.IsDead and npc.Health == 0)\n");
}

TEST(a_patrol_waits_and_loops_or_stays_at_its_end)
{
    assert_people(
        "local arrivals = heard('NPCArrived')\n"
        "local function stops(x) return {{Position = {x, 0, 3}, WaitTime = 2}, {Position = {x + 3, 0, 3}}} end\n"
        "local once, npc = person(0, 0, {Waypoints = stops(0), LoopWaypoints = false})\n"
        "local round = person(20, 0, {Waypoints = stops(20)})\n"
        "Wait(3.8)\n"
        "assert(npc.State == 'IDLE' and apart(once, 0, 3) < 0.3)\n"
        "Wait(11)\n"
        "assert(npc.State == 'IDLE' and apart(once, 3, 3) < 0.3)\n"
        "local order = {[once] = '', [round] = ''}\n"
        "for _, a in ipairs(arrivals) do order[a.Entity] = order[a.Entity] .. a.Waypoint end\n"
        "assert(order[once] == '12' and order[round]:sub(1, 4) == '1212', order[round])\n");
}

TEST(a_noise_within_hearing_is_investigated)
{
    assert_people("local e, near = person(0, 0, {CanWander = false})\n"
                  "local _, deaf = person(2, 0, {CanWander = false, HearRange = 4})\n"
                  "local _, far = person(30, 0, {CanWander = false})\n"
                  "noise('ORDINARY', 0, -6)\n"
                  "becomes(near, 'INVESTIGATE', 0.1)\n"
                  "assert(deaf.State == 'IDLE' and far.State == 'IDLE')\n"
                  "becomes(near, 'IDLE', 8)\n"
                  "within(apart(e, 0, -6), 0, 1.6)\n");
}

TEST(a_gunshot_scatters_those_within_alert_range)
{
    assert_people("local e, npc = person(0, 30, {CanWander = false})\n"
                  "local _, far = person(0, -30, {CanWander = false, AlertRange = 20})\n"
                  "local _, brave = person(10, 0, {CanWander = false, CanFlee = false})\n"
                  "noise('GUNSHOT', 0, 0)\n"
                  "becomes(npc, 'FLEE', 0.5)\n"
                  "Wait(3)\n"
                  "within(at(e).z, 40, 44)\n"
                  "assert(far.State == 'IDLE' and brave.State == 'IDLE')\n"
                  "becomes(npc, 'IDLE', 8)\n");
}

TEST(panic_spreads_and_dies_out_and_few_scream_at_once)
{
    assert_people("local sounds = heard('SoundPlayed')\n"
                  "for i = 1, 12 do person(i % 4, -i // 4, {CanWander = false, ScreamSound = 'builtin:hurt'}) end\n"
                  "local _, beside = person(1, 4, {CanWander = false, AlertRange = 0, HearRange = 7})\n"
                  "local _, away = person(40, 0, {CanWander = false, AlertRange = 0})\n"
                  "noise('GUNSHOT', 1, -10)\n"
                  "becomes(beside, 'FLEE', 2)\n"
                  "Wait(2.5)\n"
                  "local screams = 0\n"
                  "for _, s in ipairs(sounds) do screams = screams + (s.AudioFile == 'builtin:hurt' and 1 or 0) end\n"
                  "within(screams, 4, 9)\n"
                  "assert(away.State == 'IDLE')\n");
}

TEST(a_player_who_aims_scares_those_in_range_and_in_sight)
{
    assert_people("player(0, 0)\n"
                  "local _, near = person(0, 6, {CanWander = false})\n"
                  "local _, far = person(14, 0, {CanWander = false})\n"
                  "local _, hidden = person(-7, 0, {CanWander = false})\n"
                  "wall(-5, 0, 0.2, 3)\n"
                  "Wait(0.5)\n"
                  "assert(near.State == 'IDLE')\n"
                  "Input.Set('Aim', 1)\n"
                  "becomes(near, 'FLEE', 0.6)\n"
                  "Wait(0.5)\n"
                  "assert(far.State == 'IDLE' and hidden.State == 'IDLE')\n");
}

TEST(sight_is_a_cone_that_walls_block)
{
    assert_people(
        "player(0, 0)\n"
        "local function thug(x, z, fields)\n"
        "  fields.IsAggressive, fields.CanWander = true, false\n"
        "  return select(2, person(x, z, fields))\n"
        "end\n"
        "local sees, wide = thug(0, -15, {}), thug(-15, 0, {SightAngle = 200})\n"
        "local blind = {thug(0, 10, {}), thug(15, 0, {}), thug(-3, -15, {SightRange = 10}), thug(8, -12, {}),\n"
        "               thug(-5, -8, {CanChase = false})}\n"
        "wall(6, -9, 1.5, 0.2)\n"
        "Wait(0.3)\n"
        "assert(sees.State == 'CHASE' and wide.State == 'CHASE')\n"
        "for i, npc in ipairs(blind) do assert(npc.State == 'IDLE', i) end\n");
}

TEST(one_who_is_placed_facing_the_player_sees_them_before_strolling_off)
{
    assert_people(
        "player(0, 15) local all = {}\n"
        "for x = -4, 4 do all[#all + 1] = select(2, person(x, 0, {IsAggressive = true, SightAngle = 50})) end\n"
        "WaitTicks(2) for _, npc in ipairs(all) do assert(npc.State == 'CHASE') end");
}

TEST(a_chase_goes_round_a_wall_and_ends_in_punches)
{
    assert_people("local hero, wounds = player(0, 10), heard('Hurt')\n"
                  "local e, npc = person(0, 0, {IsAggressive = true, CanWander = false, AttackDamage = 40})\n"
                  "becomes(npc, 'CHASE', 0.3)\n"
                  "wall(0, 5, 5, 0.2)\n"
                  "await(function() return #wounds > 0 end, 8)\n"
                  "assert(wounds[1].Target == hero and wounds[1].Source == e and wounds[1].Kind == 'BLOW')\n"
                  "assert(Entity.Get(hero, 'Health').Health == 60 and Animation.GetClip(e, 'GAIT') == 'punch')\n"
                  "becomes(npc, 'IDLE', 3)\n"
                  "assert(Entity.Get(hero, 'Health').IsDead)\n");
}

TEST(a_lost_chase_becomes_a_search)
{
    assert_people("local hero = player(0, 10)\n"
                  "local e, npc = person(0, 0, {IsAggressive = true, CanWander = false})\n"
                  "becomes(npc, 'CHASE', 0.3)\n"
                  "Entity.SetPosition(hero, 90, 0, 0)\n"
                  "becomes(npc, 'INVESTIGATE', 11)\n"
                  "within(apart(e, 0, 10), 0, 1)\n"
                  "becomes(npc, 'IDLE', 4)\n");
}

TEST(hurt_leads_to_flight_or_to_a_fight)
{
    assert_people("local hero = player(0, -3)\n"
                  "local e, npc = person(0, 0, {CanWander = false, HurtFleeDelay = 1})\n"
                  "local thug, angry = person(9, 0, {CanWander = false, IsAggressive = true})\n"
                  "local statue, brave = person(-9, 0, {CanWander = false, CanFlee = false})\n"
                  "for _, target in ipairs({e, thug, statue}) do Events.Emit('Harm', {Target = target, Source = hero, "
                  "Amount = 30}) end\n"
                  "Wait(0.9)\n"
                  "assert(npc.State == 'HURT' and npc.Health == 70 and Animation.GetClip(e, 'GAIT') == 'hurt')\n"
                  "assert(angry.State == 'CHASE' and brave.State == 'IDLE')\n"
                  "Wait(1.5)\n"
                  "assert(npc.State == 'FLEE' and at(e).z > 4)\n");
}

TEST(death_plays_once_and_stays)
{
    assert_people(
        "local deaths, hero = heard('Died'), player(0, -3)\n"
        "local e, npc = person(0, 0, {})\n"
        "Events.Emit('Harm', {Target = e, Source = hero, Amount = 500, Kind = 'SHOT'})\n"
        "Wait(2)\n"
        "assert(npc.State == 'DEAD' and npc.IsDead and npc.Health == 0)\n"
        "local head = Animation.GetBone(e, 'Head')\n"
        "within(head.y, 0, 0.4)\n"
        "assert(not NPC.WalkTo(e, V(5, 0, 5)) and not NPC.StartTalk(e, 'No', 1))\n"
        "npc.State, npc.Health, npc.IsDead = 'WANDER', 100, false\n"
        "noise('GUNSHOT', 0, 0)\n"
        "Events.Emit('Harm', {Target = e, Amount = 5})\n"
        "Wait(2)\n"
        "assert(npc.State == 'DEAD' and npc.IsDead and Math.Distance(head, (Animation.GetBone(e, 'Head'))) < 1e-6)\n"
        "assert(#deaths == 1 and deaths[1].Source == hero and deaths[1].Kind == 'SHOT' and deaths[1].Amount == 100)\n"
        "assert(#Physics.OverlapSphere(V(at(e).x, 1, at(e).z), 0.5) == 0)\n");
}

TEST(a_body_that_is_thrown_comes_to_rest)
{
    assert_people("local e = person(0, 0, {CanWander = false})\n"
                  "WaitTicks(2)\n"
                  "Events.Emit('Harm', {Target = e, Amount = 100, Kind = 'BLOW', Impulse = V(240, 0, 240)})\n"
                  "Wait(2)\n"
                  "within(apart(e, 0, 0), 0.4, 1.2)\n");
}

TEST(health_is_held_to_its_maximum_and_kills_at_zero)
{
    assert_people("local _, npc = person(0, 0, {Health = 150})\n"
                  "WaitTicks(1)\n"
                  "assert(npc.MaxHealth == 150)\n"
                  "npc.Health = 900\n"
                  "WaitTicks(1)\n"
                  "assert(npc.Health == 150)\n"
                  "npc.Health = 0\n"
                  "becomes(npc, 'DEAD', 0.05)\n");
}

TEST(a_talk_lasts_its_time_and_the_errand_goes_on)
{
    assert_people("local arrivals = heard('NPCArrived')\n"
                  "local e, npc = person(0, 0, {CanWander = false})\n"
                  "NPC.TravelTo(e, V(0, 0, 5))\n"
                  "Wait(1)\n"
                  "NPC.StartTalk(e, 'Hello there!', 2)\n"
                  "Wait(1.9)\n"
                  "assert(npc.State == 'TALK' and npc.DialogueLine == 'Hello there!' and Animation.GetClip(e, 'GAIT') "
                  "== 'talk')\n"
                  "within(at(e).z, 1.2, 1.6)\n"
                  "becomes(npc, 'WALK_TO', 0.2)\n"
                  "await(function() return #arrivals == 1 end, 4)\n"
                  "within(apart(e, 0, 5), 0, 0.4)\n");
}

TEST(a_seated_npc_only_sits_but_can_die)
{
    assert_people("local car = make(0, 1, 0, 'Vehicle')\n"
                  "local e, npc = person(2, 0, {})\n"
                  "Entity.Add(e, 'Seated', {Vehicle = car})\n"
                  "Wait(0.5)\n"
                  "noise('GUNSHOT', 3, 0)\n"
                  "NPC.WalkTo(e, V(9, 0, 9))\n"
                  "Wait(1)\n"
                  "assert(npc.State == 'IDLE' and apart(e, 0, 0) < 1.5)\n"
                  "Events.Emit('Harm', {Target = e, Amount = 60})\n"
                  "becomes(npc, 'HURT', 0.1)\n"
                  "becomes(npc, 'IDLE', 1)\n"
                  "Events.Emit('Harm', {Target = e, Amount = 60})\n"
                  "becomes(npc, 'DEAD', 0.1)\n");
}

TEST(a_carjacked_driver_stumbles_and_flees_or_fights)
{
    assert_people("local hero, car = player(0, -5), make(0, 1, 0, 'Vehicle')\n"
                  "local meek, a = person(2, 0, {CanWander = false})\n"
                  "local bold, b = person(-2, 0, {CanWander = false, IsAggressive = true})\n"
                  "Wait(0.2)\n"
                  "for _, victim in ipairs({meek, bold}) do Events.Emit('Carjacked', {Thief = hero, Victim = victim, "
                  "Vehicle = car}) end\n"
                  "Wait(0.5)\n"
                  "assert(a.State == 'HURT' and at(meek).x > 2.6)\n"
                  "Wait(0.3)\n"
                  "assert(a.State == 'FLEE' and b.State == 'CHASE')\n");
}

TEST(bad_orders_are_refused)
{
    assert_people(
        "local e = person(0, 0, {})\n"
        "local function refused(part, ...) assert(tostring(select(2, pcall(...))):find(part, 1, true), part) end\n"
        "refused('has no NPC', NPC.WalkTo, Entity.FindByTag('Ground'), V(0, 0, 0))\n"
        "refused('of the origin', NPC.TravelTo, e, V(1e12, 0, 0))\n"
        "refused('seconds is -1', NPC.StartTalk, e, 'Hi', -1)\n"
        "Wait(1)\n"
        "Entity.Remove(e, 'NPC')\n"
        "Wait(0.2)\n"
        "assert(not Entity.Has(e, 'NPCMind'))\n");
}

TEST(hurt_talk_and_death_play_the_clips_that_are_named)
{
    assert_people(
        "local e = person(0, 0, {CanWander = false, HurtAnim = 'punch', TalkAnim = 'swim', DeathAnim = 'surrender'})\n"
        "NPC.StartTalk(e, 'Hello', 0.3) Wait(0.2) assert(Animation.GetClip(e, 'GAIT') == 'swim')\n"
        "Weapon.ApplyHitToNPC(e, 5) Wait(0.2) assert(Animation.GetClip(e, 'GAIT') == 'punch')\n"
        "Weapon.ApplyHitToNPC(e, 95) Wait(3) assert(Animation.GetClip(e, 'GAIT') == 'surrender')\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_npc_alone_wanders_at_a_persons_pace_within_its_radius),
        cmocka_unit_test(idle_stands_and_ends_only_if_it_may_wander),
        cmocka_unit_test(walk_to_and_run_to_go_at_their_speeds_and_arrive),
        cmocka_unit_test(a_written_state_and_target_take_effect),
        cmocka_unit_test(a_patrol_waits_and_loops_or_stays_at_its_end),
        cmocka_unit_test(a_noise_within_hearing_is_investigated),
        cmocka_unit_test(a_gunshot_scatters_those_within_alert_range),
        cmocka_unit_test(panic_spreads_and_dies_out_and_few_scream_at_once),
        cmocka_unit_test(a_player_who_aims_scares_those_in_range_and_in_sight),
        cmocka_unit_test(sight_is_a_cone_that_walls_block),
        cmocka_unit_test(one_who_is_placed_facing_the_player_sees_them_before_strolling_off),
        cmocka_unit_test(a_chase_goes_round_a_wall_and_ends_in_punches),
        cmocka_unit_test(a_lost_chase_becomes_a_search),
        cmocka_unit_test(hurt_leads_to_flight_or_to_a_fight),
        cmocka_unit_test(death_plays_once_and_stays),
        cmocka_unit_test(a_body_that_is_thrown_comes_to_rest),
        cmocka_unit_test(health_is_held_to_its_maximum_and_kills_at_zero),
        cmocka_unit_test(a_talk_lasts_its_time_and_the_errand_goes_on),
        cmocka_unit_test(a_seated_npc_only_sits_but_can_die),
        cmocka_unit_test(a_carjacked_driver_stumbles_and_flees_or_fights),
        cmocka_unit_test(bad_orders_are_refused),
        cmocka_unit_test(hurt_talk_and_death_play_the_clips_that_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
