-- Runs every line of the demo's story in a few seconds: the player is put on each marker, and enemies fall by themselves.
local hands = require("tests.support.hands")
local story = require("story")

local player = story.player()
Scene.Set("traffic.Density", 0)
Mission.Spawn("Rank", { DensityZone = { Size = { 5000, 5000 }, Pedestrians = 0 } })
Events.On("MissionFailed", function(event) error(event.Mission .. ": " .. event.Reason) end)

require("title").show()
hands.choose("New game")
assert(Cutscene.GetCurrent() == "Opening")
Cutscene.Skip()
WaitTicks(2)

local function carry_to(marker)
    local seat = Entity.Get(player, "Seated")
    if Interior.Of(marker) ~= Interior.GetCurrent() then
        Interior.Leave(0)
    else
        Entity.SetPosition(seat and seat.Vehicle or player, story.at(marker) + Math.Vec3(0, 0.1, 0))
    end
end

local function ram(van)
    local cab = Entity.Get(player, "Seated").Vehicle
    Entity.SetPosition(cab, story.at(van) - Entity.GetForward(van) * 12)
    Events.Emit("Contact", { First = cab, Second = van })
end

local function shoot_at_limousine()
    for _, car in ipairs(Entity.FindAllByTag("Story car")) do
        if story.distance(car, "Limousine space") < 3 then Events.Emit("Harm", { Target = car, Amount = 10000 }) end
    end
end

local function cheat()
    local marker, objective = Entity.Query("Marker")[1], Mission.GetObjective()
    local target = marker and Entity.Get(marker, "Marker").Follows
    if Cutscene.IsPlaying() then return Cutscene.Skip() end
    if objective:find("^Ram") then return ram(target) end
    if objective == "Go inside." then
        Vehicle.Leave(player)
        return Interior.Enter("Warehouse", 0)
    end
    if objective == "Leave with the ledger." then return Interior.Leave(0) end
    if objective == "Lose the police." then return Wanted.PayNSpray() end
    if objective == "Finish Mr. Plum." then shoot_at_limousine() end
    for _, npc in ipairs(Entity.Query("NPC", "Faction")) do
        if Entity.Get(npc, "Faction").Name == "Violets" and not Entity.Has(npc, "Seated") then
            Events.Emit("Harm", { Target = npc, Source = player, Amount = 1000 })
        end
    end
    if target and Entity.Has(target, "Vehicle") then
        Vehicle.Leave(player)
        Vehicle.Enter(target, player)
    elseif marker and not (target and Entity.Has(target, "NPC")) then
        carry_to(marker)
    end
end

Scene.Set("gangs.Waves", 1)
Time.SetScale(4)
for _, mission in ipairs({ "fare", "race", "chase", "shootout", "war" }) do
    Vehicle.Leave(player)
    if mission == "chase" then Entity.SetPosition(Entity.FindByTag("Prize"), story.at("Cab space")) end
    Entity.SetPosition(player, story.at("Job: " .. mission))
    WaitTicks(3)
    hands.press("Interact")
    assert(Mission.GetActive() == mission, mission .. " should have started")
    assert(mission ~= "chase" or story.distance("Prize", "Cab space") > 5, "the prize should make room for the cab")
    while Mission.GetActive() do
        cheat()
        WaitTicks(6)
    end
    assert(Mission.IsCompleted(mission))
end
assert(Gang.GetOwner(story.at("Plum's corner")) == "Greens")

Vehicle.Leave(player)
Interior.Enter("Shop", 0)
WaitTicks(3)
Entity.SetPosition(player, story.at("Shop counter"))
WaitTicks(3)
local money = Money.Get(player)
hands.press("Interact")
hands.choose("Buy Rocket launcher")
assert(money > 4500 and Money.Get(player) == money - 2500 and Weapon.Has(player, "RocketLauncher"))
