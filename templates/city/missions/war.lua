-- Plum Crumble: a gang war by night, the man himself, and then the police.
local story = require("story")

local corner = story.at("Plum's corner")
story.quieten(0.2)

-- Plum pays the police to stay away, for as long as he can pay.
local bribe = Events.On("WantedChanged", function() Wanted.PayNSpray() end)

Mission.Stage("briefing", function()
    Weather.SetHour(17.6)
    Wanted.PayNSpray()
    story.car("Cab space", "taxi")
    story.meet("Rosa", "War")
    Weapon.Give(story.player(), "SMG", 300)
end)

Mission.Stage("get there", function()
    Mission.GoTo("Plum's corner", "Go to Plum's corner.", 12)
end)

Mission.Stage("war", function()
    Gang.SetOwner(corner, "Violets")
    Gang.StartWar(corner)
    for number, kind in ipairs({ "HEALTH_FULL", "BODY_ARMOR", "AMMO" }) do
        local place = corner + Entity.GetForward(Entity.FindByTag("Plum's corner")) * (number - 2) * 1.2
        Mission.Spawn(place, { Pickup = { Type = kind, OnlyIfNeeded = true, RespawnTime = 20 } })
    end
    Mission.SetObjective("Hold the corner against the Violets.")
    WaitUntil(function() return Gang.GetWave() == 0 end)
    if Gang.GetOwner(corner) == "Violets" then Mission.Fail("The Violets kept their corner.") end
end)

local limousine = Mission.Stage("plum", function()
    local limousine = story.car("Limousine space", "sedan", { 0.3, 0.1, 0.45 })
    Entity.Get(limousine, "Vehicle").Toughness = 0 -- The next stage needs it whole.
    local plum = story.violet(limousine, "Shotgun")
    Entity.Add(plum, "Mesh", { FilePath = "builtin:agent", Materials = { Top = { Color = { 0.5, 0.2, 0.7 } } } })
    Entity.Add(plum, "Health", { MaxHealth = 300, Health = 300 })
    Entity.Translate(plum, Entity.GetForward(limousine) * 4)
    NPC.Attack(plum, story.player())
    Mission.Say("Plum: All this, over a taxi? I'll do it myself.")
    Mission.Defeat(plum, "Finish Mr. Plum.")
    return limousine
end)

bribe:Cancel()

Mission.Stage("escape", function()
    Mission.Say("Rosa: Nobody is paying the police now. They'll be cross.")
    Mission.GetIn(limousine, "Take Plum's car. It's bulletproof.")
    Entity.Get(limousine, "Vehicle").Toughness = 600
    Wanted.SetStars(3)
    Mission.Say("Rosa: Outrun them, get a respray, or hide indoors!", 7)
    Mission.SetObjective("Lose the police.")
    WaitUntil(function() return Wanted.GetStars() == 0 end)
end)

Mission.Stage("home", function()
    Mission.GoTo("Rosa", "Go home to Rosa.", 4)
    story.meet("Rosa", "Ending")
end)

Mission.Pass(2500)
