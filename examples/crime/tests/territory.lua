-- Provokes the Violets, beats their waves, and takes their tile.
local hands = require("hands")
local player = Entity.FindByTag("Player")
local tile = Math.Vec3(-104, 0, 0)

local function nearest_rival()
    local nearest, least = nil, math.huge
    for _, member in ipairs(Entity.Query("GangMember")) do
        local distance = Math.Distance(hands.at(member), hands.at(player))
        if distance < least and not Entity.Get(member, "Health").IsDead then
            nearest, least = member, distance
        end
    end
    return nearest
end

hands.run_to(hands.at(Entity.FindByTag("Rifle")))
hands.run_to(tile)
assert(Gang.GetOwner(tile) == "Violets")
while Gang.GetOwner(tile) == "Violets" do
    assert(Time.GetSeconds() < 150, "the war should have been won by now")
    local rival = nearest_rival()
    if rival then hands.shoot(rival) else WaitTicks(1) end
end
assert(Gang.GetOwner(tile) == "Greens" and Money.Get(player) >= 800)
