-- Takes Plum's corner, runs from the police to the nearest door, and goes home.
local hands = require("tests.support.hands")
local player = require("tests.support.player")
local story = require("story")
local wheel = require("tests.support.wheel")

local corner, hideouts = story.at("Plum's corner"), { "Safe house door", "Shop door", "Warehouse door" }
table.sort(hideouts, function(a, b) return story.distance(a, "Plum's corner") < story.distance(b, "Plum's corner") end)
local hideout = Entity.FindByTag(hideouts[1])
local doorstep = story.at(hideout) + Entity.GetForward(hideout) * 1.1
local was_hunted = false

local function fight()
    if Entity.Has(story.player(), "Seated") then return wheel.get_out() end
    hands.fight(corner)
end

player.play("war", {
    ["get there"] = player.follow_marker,
    war = fight,
    plum = fight,
    escape = function()
        was_hunted = was_hunted or #Entity.Query("Police") > 0
        hands.let_go()
        local _, car = player.marker()
        if car then return wheel.get_in(car) end
        if Interior.GetCurrent() then return end
        if story.distance(hideout, story.player()) < 2 then return hands.press("Interact") end
        player.head_for(doorstep)
    end,
    home = function()
        hands.go_outside()
        player.follow_marker()
    end,
})
assert(Gang.GetOwner(corner) == "Greens" and was_hunted and Wanted.GetStars() == 0)
