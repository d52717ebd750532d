-- Rams the van, and brings the cash box back.
local player = require("tests.support.player")
local story = require("story")
local wheel = require("tests.support.wheel")

player.play("chase", {
    ram = function()
        local goal, van = player.marker()
        if goal then wheel.step_to(goal, 27, 22, van) else wheel.stop() end
    end,
    recover = player.follow_marker,
    ["return"] = player.follow_marker,
})
assert(story.distance(story.player(), "Rosa") < 12)
