/// Lua that the tests of weapons and pickups share, on top of people.h's.
#pragma once

#include "game/people.h"
#include "scene/node.h"
#include "scene/scene_file.h"
#include "scene/transform.h"

#define ARMS_HELPERS                                                                                                   \
    "local function hp(e) return Entity.Get(e, 'Health') end "                                                         \
    "local function dummy(x, z, health) "                                                                              \
    "  return (person(x, z, {CanWander = false, CanFlee = false, Health = health or 100})) end "                       \
    "local function car(x, z, fields) local e, v = make(x, 0.8, z, 'Vehicle', fields) "                                \
    "  Entity.Add(e, 'VehicleInteraction') return e, v end "                                                           \
    "local function gunner(fields) local e, c = make(0, 0, 0, 'ThirdPersonController', fields) "                       \
    "  WaitTicks(2) c.CameraPitch = 1 WaitTicks(2) return e, c end "                                                   \
    "local function hold(action, ticks) Input.Set(action, 1) WaitTicks(ticks or 1) Input.Set(action, 0) "              \
    "  WaitTicks(1) end "                                                                                              \
    "local function soldier(x, z, side, weapon) local e = dummy(x, z) Entity.Add(e, 'Faction', {Name = side}) "        \
    "  if weapon then Weapon.Give(e, weapon) end return e end "                                                        \
    "local function take(fields) local _, pickup = make(0, 1, 0, 'Pickup', fields) WaitTicks(2) return pickup end "    \
    "local function kill(e) Events.Emit('Harm', {Target = e, Amount = 1e6, Kind = 'OTHER'}) end "

#define assert_arms(lua) assert_people(ARMS_HELPERS lua)

/// The same in a scene with more sections, which end in a comma.
#define assert_arms_with(sections, lua)                                                                                \
    assert_lua(test_format("{%s%s", sections, &PEOPLE_GROUND[1]), PEOPLE_HELPERS ARMS_HELPERS lua)

/// For a test that looks at the world between pieces of Lua.
#define play_arms(game, lua) assert_string_equal(test_game_run(game, PEOPLE_HELPERS ARMS_HELPERS lua), "")

/// One of the children that the engine makes, which scripts cannot find.
static inline sp_entity made_child(const sp_world *world, const char *owner, const char *tag)
{
    sp_entity root = sp_node_find_tag(world, owner);
    sp_entity entity = root;
    while (!sp_entity_is_null(entity) && strcmp(sp_node_tag(world, entity), tag) != 0) {
        entity = sp_node_next(world, root, entity);
    }
    return entity;
}

/// A new game from the snapshot of one, which is destroyed.
static inline sp_game *resume(sp_game *game, const char *root)
{
    sp_error err;
    assert_ok(sp_scene_save(game->world, SP_SCENE_SNAPSHOT, test_format("%s/dump.json", root), &err), err);
    sp_game_destroy(game);
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = test_format("%s/dump.json", root);
    game = sp_game_create(&desc, &err);
    assert_ok(game, err);
    return game;
}
