// What lua/missions.lua and lua/keeping.lua define, for the reference.
#include "script/runtime.h"

#define PLACE                                                                                                          \
    {                                                                                                                  \
        "target", SP_SLOT_SCRIPT, .type = "EntityId|string|Vector"                                                     \
    }
#define OBJECTIVE                                                                                                      \
    {                                                                                                                  \
        "objective", SP_SLOT_TEXT, .optional = true                                                                    \
    }
#define REASON                                                                                                         \
    {                                                                                                                  \
        "reason", SP_SLOT_TEXT, .optional = true                                                                       \
    }

const sp_lua_function sp_story_functions[] = {
    {{.name = "Cutscene.PlayAndWait",
      .doc = "Plays a cutscene, and pauses the coroutine until it has ended in any way.",
      .params = {{"name", SP_SLOT_TEXT}}}},
    {{.name = "Cutscene.OnFinished",
      .doc = "Calls back with the name and the Ending of each cutscene that ends.",
      .params = {{"callback", SP_SLOT_SCRIPT, .type = "fun(name: string, ending: string)"}},
      .results = {{"listener", SP_SLOT_SCRIPT, .type = "Listener"}}}},
    {{.name = "Mission.Stage",
      .doc = "Takes a checkpoint, runs `body`, and returns what that does. After a retry or a load, a stage that was "
             "finished is not run, and returns the same again.",
      .params = {{"name", SP_SLOT_TEXT}, {"body", SP_SLOT_SCRIPT, .type = "function"}},
      .results = {{"results", SP_SLOT_SCRIPT, .type = "any"}}}},
    {{.name = "Mission.Spawn",
      .doc = "Makes an entity at another's place and in its world, or at a point, from a table of components and "
             "perhaps a `tag`.",
      .params = {PLACE, {"components", SP_SLOT_SCRIPT, .type = "table"}},
      .results = {{"entity", SP_SLOT_ENTITY}}}},
    {{.name = "Mission.CloseOff",
      .doc = "Empties a place of passers-by and traffic at once, as for a cutscene, and keeps them out until the zone "
             "that it returns is destroyed.",
      .params = {PLACE, {"radius", SP_SLOT_NUMBER}},
      .results = {{"zone", SP_SLOT_ENTITY}}}},
    {{.name = "Mission.Mark",
      .doc = "Puts a Marker on a place or over an entity, with a Blip of that type. With a radius, it is a ring.",
      .params = {PLACE, {"blip", SP_SLOT_TEXT, .optional = true}, {"radius", SP_SLOT_NUMBER, .optional = true}},
      .results = {{"marker", SP_SLOT_ENTITY}}}},
    {{.name = "Mission.GoTo",
      .doc = "Marks a place, and waits until the player is within `radius` of it; 3 m unless told otherwise.",
      .params = {PLACE, OBJECTIVE, {"radius", SP_SLOT_NUMBER, .optional = true}}}},
    {{.name = "Mission.GetIn",
      .doc = "Marks a vehicle, and waits until the player sits in it. The mission fails if it is wrecked first.",
      .params = {{"vehicle", SP_SLOT_SCRIPT, .type = "EntityId|string"}, OBJECTIVE}}},
    {{.name = "Mission.DriveTo",
      .doc = "Mission.GoTo in that vehicle, with a radius of 4 m. A player who gets out is sent back to it.",
      .params = {{"vehicle", SP_SLOT_SCRIPT, .type = "EntityId|string"},
                 PLACE,
                 OBJECTIVE,
                 {"radius", SP_SLOT_NUMBER, .optional = true}}}},
    {{.name = "Mission.StopAt",
      .doc = "Mission.DriveTo, and the vehicle must come to a stop there.",
      .params = {{"vehicle", SP_SLOT_SCRIPT, .type = "EntityId|string"},
                 PLACE,
                 OBJECTIVE,
                 {"radius", SP_SLOT_NUMBER, .optional = true}}}},
    {{.name = "Mission.Defeat",
      .doc = "Marks one enemy or a list of them, and waits until each is dead, wrecked or gone.",
      .params = {{"enemies", SP_SLOT_SCRIPT, .type = "EntityId|string|(EntityId|string)[]"}, OBJECTIVE}}},
    {{.name = "Mission.Collect",
      .doc = "Marks one Pickup or a list of them, and waits until each is collected or gone.",
      .params = {{"pickups", SP_SLOT_SCRIPT, .type = "EntityId|string|(EntityId|string)[]"}, OBJECTIVE}}},
    {{.name = "Mission.FailIf",
      .doc = "Fails the mission once `condition` holds. In a stage, it watches only until that ends.",
      .params = {{"condition", SP_SLOT_SCRIPT, .type = "fun(): any"}, REASON},
      .results = {{"task", SP_SLOT_SCRIPT, .type = "Task"}}}},
    {{.name = "Mission.Protect",
      .doc = "Mission.FailIf the entity is dead, wrecked or gone.",
      .params = {{"entity", SP_SLOT_SCRIPT, .type = "EntityId|string"}, REASON},
      .results = {{"task", SP_SLOT_SCRIPT, .type = "Task"}}}},
    {{.name = "Save.Keep",
      .doc = "Marks a table of plain data for saves to hold, and returns it. A load refills the same table.",
      .params = {{"name", SP_SLOT_TEXT}, {"defaults", SP_SLOT_SCRIPT, .type = "table"}},
      .results = {{"kept", SP_SLOT_SCRIPT, .type = "table"}}}},
    {{0}, NULL},
};
