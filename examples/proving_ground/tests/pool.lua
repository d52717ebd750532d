-- Things float or sink by their density, and the player swims across and climbs out.

local trial = require("trial")
local player = Entity.Get(trial.find("Player"), "GtaCharacter")
local SURFACE, RAFT_AREA = -0.3, 2.6 * 2.6

trial.place("Player", 13, 0, -6)
Input.Set("MoveY", 1)
assert(WaitUntil(function() return player.IsSwimming end, 3), "the player should be swimming")
assert(WaitUntil(function() return player.IsGrounded end, 10), "the player should have climbed out")
Input.Set("MoveY", 0)
assert(trial.position("Player").z > 5.9, "the player should be on the far side")

local unladen = trial.position("Raft")
trial.near("the raft's draught", SURFACE - (unladen.y - 0.2), 900 / 1000 / RAFT_AREA, 0.01)
trial.near("the anvil's height", trial.position("Anvil").y, -2.35, 0.02)

trial.place("Player", unladen.x, unladen.y + 0.2, unladen.z)
Wait(8)
trial.near("what the player adds to the draught", unladen.y - trial.position("Raft").y, 80 / 1000 / RAFT_AREA, 0.004)
