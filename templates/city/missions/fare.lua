-- Fare Enough: a passenger, a clock, and a tip that every dent makes smaller.
local story = require("story")

local cab = Mission.Stage("briefing", function()
    local cab = story.car("Cab space", "taxi")
    story.meet("Rosa", "Fare")
    return cab
end)

local finch = Mission.Stage("pick up", function()
    local finch = story.person("Pick-up sidewalk", "pedestrian_2")
    Mission.Protect(finch, "Mr. Finch will not be needing a cab.")
    Mission.GetIn(cab, "Get in the cab.")
    Mission.StopAt(cab, "Pick-up", "Stop beside Mr. Finch.", 5)
    NPC.WalkTo(finch, story.at(cab))
    WaitUntil(function() return story.distance(finch, cab) < 2.5 end, 3)
    Vehicle.Enter(cab, finch, true)
    return finch
end)

Mission.Stage("deliver", function()
    local _, metres = Road.FindWay(story.at(cab), story.at("Drop-off"))
    Mission.SetTimer(30 + metres / 8, "Mr. Finch has missed his appointment.")
    Mission.Protect(finch, "Mr. Finch will not be needing a cab.")
    local talk = story.chat({
        "Finch: My dentist, please. Quickly, but not excitingly.",
        "Finch: I keep Mr. Plum's books, you know. Both sets.",
        "Finch: It makes me grind my teeth. Hence the dentist.",
        "Finch: Your aunt's cabs? Page forty. I have said nothing.",
    })
    Mission.StopAt(cab, "Drop-off", "Take Mr. Finch to his dentist.", 5)
    talk:Cancel()
end)

local tip = math.floor(100 * math.max(0, 1 - 3 * Entity.Get(cab, "Vehicle").Damage))
Vehicle.Leave(finch)
NPC.WalkTo(finch, story.at("Drop-off sidewalk"))
Mission.Say(tip > 50 and "Finch: Most restful. Keep the change." or "Finch: I believe the tooth is already out.")
Wait(3)
Mission.Pass(150 + tip)
