-- Beside random input in the demo game: takes the player to all that such input would never find.
local story = require("story")

local MISSIONS = { "fare", "race", "chase", "shootout", "war" }

local function any(list)
    return #list > 0 and list[math.random(#list)] or nil
end

local function go_to(component)
    local place, player = any(Entity.Query(component)), story.player()
    if place and player and not Entity.Has(player, "Seated") then
        Entity.SetPosition(player, story.at(place) + Math.Vec3(0, 1, 0))
    end
end

local turns = {
    function() go_to("Door") end,
    function() go_to("Pickup") end,
    function() go_to("Marker") end,
    function() go_to("SavePoint") end,
    function()
        local car = any(Entity.Query("VehicleInteraction"))
        if car and story.player() then Vehicle.Enter(car, story.player()) end
    end,
    function()
        if Mission.GetActive() then return Mission.Pass() end
        if not Interior.GetCurrent() then Mission.Start(any(MISSIONS)) end
    end,
    function() Interior.Leave() end,
    function() Weather.SetHour(math.random(0, 23)) end,
    function() Save.Save(1) end,
}

-- Random input leaves the game in any state, so a call may well be refused.
while true do
    pcall(any(turns))
    WaitTicks(300)
end
