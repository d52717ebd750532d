-- Drives Mr. Finch to his dentist. To watch a test: sprawl play . --script tests/mission_1_fare.lua
local player = require("tests.support.player")
local story = require("story")
local wheel = require("tests.support.wheel")

local had_passenger = false

local function drive()
    local goal, target = player.marker()
    local seat = Entity.Get(story.player(), "Seated")
    if not goal then return wheel.stop() end
    if not seat then return wheel.get_in(target) end
    had_passenger = had_passenger or Vehicle.GetOccupant(seat.Vehicle, 1) ~= nil
    wheel.step_to(goal, 17, 0)
end

player.play("fare", { ["pick up"] = drive, deliver = drive })
assert(had_passenger, "Mr. Finch should have ridden along")
assert(story.distance(story.player(), "Drop-off") < 8)
