-- Fare Game starts here, and only in a scene that has an entity with this component.
local hints = require("hints")
local shop = require("shop")
local story = require("story")
local title = require("title")

-- What the player is told after each mission, and where the radar then leads.
local leads = {
    fare = { "Juno, Rosa's mechanic, wants to see you drive.", "Juno" },
    race = { "Rosa is shouting down the phone. Get back to the rank.", "Rosa" },
    chase = { "Juno has news from Mr. Finch.", "Juno" },
    shootout = { "Take the ledger to Rosa. Buy armour and a better gun first: the shop is the $ near her.", "Rosa" },
    war = { "The city is yours, and so is this game: its missions are the Lua files in missions/." },
}

local function lead_on(event)
    local lead = leads[event.Mission]
    if not lead then return end
    Audio.PlaySound("builtin:win", 0.6)
    Wait(4.5)
    if Mission.GetActive() then return end
    Hud.ShowMessage(lead[1], 10)
    if lead[2] then Minimap.SetWaypoint(story.at(lead[2])) end
end

-- It runs again when a save is loaded.
local function begin()
    Events.On("MissionPassed", lead_on)
    shop.set_up()
    hints.watch()
    Audio.StopMusic(1)
    if Game.IsAttended() and Time.GetTick() == 0 and not Save.GetFlag("story_begun") then title.show() end
end

RegisterComponent({ name = "Demo", description = "Runs the demo game, Fare Game.", onAdd = begin })
