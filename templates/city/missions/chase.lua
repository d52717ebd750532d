-- Follow That Van: ram it until it gives up, then bring the cash box home.
local story = require("story")

local HITS = 5
story.quieten(0.5)

local cab, van, thief = Mission.Stage("briefing", function()
    Weather.SetHour(9)
    local cab, van = story.car("Cab space", "taxi"), story.car("Van space", "van", { 0.5, 0.22, 0.75 })
    local thief = story.violet(van)
    Vehicle.Enter(van, thief)
    Entity.Get(van, "Vehicle").Toughness = 0 -- Only the player's hits count.
    Entity.Get(cab, "Vehicle").Toughness = 160
    story.meet("Rosa", "Chase")
    return cab, van, thief
end)

Mission.Stage("ram", function()
    local racer = Entity.Add(van, "Racer", { Route = story.circuit(), Laps = 0 })
    local marker = Mission.Mark(van, "ENEMY")
    Entity.Get(marker, "Marker").Height = 3
    Mission.FailIf(function() return story.distance(van, story.player()) > 250 end, "The van got away.")
    Wait(1) -- Its head start.
    Vehicle.Enter(cab, story.player())

    local hits, last_hit = 0, Time.GetSeconds()
    local bumps = Events.On("Contact", function(contact)
        local other = contact.First == van and contact.Second or contact.Second == van and contact.First
        local seat = Entity.Get(story.player(), "Seated")
        if seat and other == seat.Vehicle and Time.GetSeconds() > last_hit + 3 then
            hits, last_hit = hits + 1, Time.GetSeconds()
            Entity.Get(van, "Vehicle").Damage = 0.12 * hits
            Effects.Burst("SPARKS", contact.Point)
        end
    end)
    WaitUntil(function()
        local bolts = Time.GetSeconds() < last_hit + 5
        racer.TopSpeedKmh = bolts and 85 or Math.Clamp(62 - story.distance(van, story.player()) / 4, 30, 62)
        Mission.SetObjective(("Ram the van: %d of %d"):format(hits, HITS))
        return hits == HITS or not racer.Enabled
    end)
    bumps:Cancel()
    Entity.Destroy(marker)
    Mission.SetObjective()
    racer.Enabled = false
    WaitUntil(function() return math.abs(Entity.Get(van, "Vehicle").SpeedKmh) < 5 end, 5)
end)

Mission.Stage("recover", function()
    Vehicle.Leave(thief)
    Entity.Add(thief, "NPC", { IsAggressive = false, CanFlee = true, State = "FLEE" })
    Mission.Say("Violet: Keep it! It was only egg sandwiches!")
    local box = Mission.Spawn(story.at(thief), { Pickup = { Type = "MONEY", Value = 50, CollectRadius = 3.5 } })
    Mission.Collect(box, "Pick up the cash box.")
end)

Mission.Stage("return", function()
    Mission.GoTo("Cab space", "Take the cash box back to Rosa.", 6)
end)

Mission.Say("Rosa: That's my Sam. Have a sandwich.")
Mission.Pass(400)
