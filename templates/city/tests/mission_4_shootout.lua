-- Fights through the warehouse for the ledger, and out again.
local hands = require("tests.support.hands")
local player = require("tests.support.player")
local story = require("story")

local fallen = 0
Events.On("Died", function(death)
    if Entity.IsValid(death.Target) and Entity.Has(death.Target, "NPC") and Interior.Of(death.Target) then
        fallen = fallen + 1
    end
end)

player.play("shootout", {
    ["get there"] = player.follow_marker,
    fight = function()
        if not Interior.GetCurrent() then return hands.use_door("Warehouse door") end
        hands.fight(story.at("Ledger spot"))
    end,
    ["get out"] = function()
        if Mission.GetObjective() == "Leave with the ledger." then return hands.go_outside() end
        hands.fight(story.at("Ledger spot"))
    end,
})
assert(fallen >= 7 and not Interior.GetCurrent())
