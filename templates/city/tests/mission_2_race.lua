-- Beats Juno and her brother, and keeps the car.
local player = require("tests.support.player")
local story = require("story")
local wheel = require("tests.support.wheel")

local rivals_gates = 0
Events.On("RacerPassed", function(event) rivals_gates = math.max(rivals_gates, event.Passed) end)

player.play("race", {
    race = function()
        local gate = player.marker()
        if gate then wheel.step_to(gate, 30, 10) end
    end,
})
assert(rivals_gates >= 5, "the rivals should have made a race of it")
Wait(1)
assert(Entity.Has(story.player(), "Seated"), "the car should be the player's now")
