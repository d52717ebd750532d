/// Lua that the tests of NPCs share. Each builds its own scene on flat ground.
#pragma once

#include "support/game.h"

#define PEOPLE_GROUND                                                                                                  \
    "{'entities': [{'tag': 'Ground', 'Transform': {'Position': [0, -0.5, 0]}, 'BoxCollider': {'Size': [200, 0.5, "     \
    "200]}}]}"

/// All on one line, so that an error names the test's own line.
#define PEOPLE_HELPERS                                                                                                 \
    "local V = Math.Vec3 local function at(e) return V(Entity.GetPosition(e)) end "                                    \
    "local function make(x, y, z, component, fields) "                                                                 \
    "  local e = Entity.Create(component) Entity.SetPosition(e, x, y, z) Entity.Add(e, component, fields) "            \
    "  return e, Entity.Get(e, component) end "                                                                        \
    "local function person(x, z, fields) return make(x, 0, z, 'NPC', fields) end "                                     \
    "local function player(x, z) return (make(x, 0, z, 'ThirdPersonController')) end "                                 \
    "local function wall(x, z, dx, dz) return (make(x, 1.5, z, 'BoxCollider', {Size = {dx, 1.5, dz}})) end "           \
    "local function apart(e, x, z) return math.sqrt((at(e).x - x) ^ 2 + (at(e).z - z) ^ 2) end "                       \
    "local function within(value, low, high) "                                                                         \
    "  if value < low or value > high then error(value .. ' is not from ' .. low .. ' to ' .. high, 2) end end "       \
    "local function await(test, seconds) "                                                                             \
    "  for _ = 1, seconds * 60 do if test() then return end WaitTicks(1) end error('it did not happen', 2) end "       \
    "local function becomes(npc, state, seconds) "                                                                     \
    "  for _ = 1, seconds * 60 do if npc.State == state then return end WaitTicks(1) end "                             \
    "  error('it is in ' .. npc.State .. ', not ' .. state, 2) end "                                                   \
    "local function heard(name) local all = {} Events.On(name, function(e) all[#all + 1] = e end) return all end "     \
    "local function noise(kind, x, z) Events.Emit('Noise', {Kind = kind, Position = V(x, 1, z)}) end "

#define assert_people(lua) assert_lua(PEOPLE_GROUND, PEOPLE_HELPERS lua)
