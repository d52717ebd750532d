-- Each hint shows once in a game, when it first applies and nothing else is being said.
local story = require("story")

local hints = {}

local function is_driving() return Entity.Has(story.player(), "Seated") end
local function is_armed() return Weapon.GetStatus(story.player()).IsGun and not is_driving() end
local function is_idle_after(mission) return Mission.IsCompleted(mission) and not Mission.GetActive() end

local list = {
    { "W, A, S and D walk, the mouse looks, and Shift runs. Go and see Rosa, in the yellow ring.",
        function() return not Mission.GetActive() end },
    { "F gets in and out of any car.", function() return Mission.GetActive() and not is_driving() end },
    { "W drives, S brakes and reverses, A and D steer, and Space is the handbrake.", is_driving },
    { "The line on the radar shows the way. M opens the map, and P pauses.", is_driving },
    { "The right mouse button aims, and the left fires. R reloads, and Tab changes weapon.", is_armed },
    { "Get out of the police's circle, and stay unseen. The pink spray shop clears your stars for $100.",
        function() return Wanted.GetStars() > 0 end },
    { "Save your game in the safe house: the disk on the radar.", function() return is_idle_after("fare") end },
    { "The shop near Rosa, a $ on the radar, keeps guns under the counter.",
        function() return is_idle_after("race") end },
}

local function show_next()
    local _, is_talking = Hud.Read("MESSAGE")
    local _, has_title = Hud.Read("TITLE")
    if is_talking or has_title or Control.IsLocked() then return end
    for number, hint in ipairs(list) do
        if not Save.GetFlag("hint_" .. number) and hint[2]() then
            Save.SetFlag("hint_" .. number, true)
            return Hud.ShowMessage(hint[1], 7)
        end
    end
end

function hints.watch()
    Spawn(function()
        while true do
            Wait(1)
            if Save.GetFlag("story_begun") then show_next() end
        end
    end)
end

return hints
