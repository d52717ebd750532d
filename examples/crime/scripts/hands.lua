-- What a player's hands do. Nothing here changes the world but through Input.Set.
local hands = {}

local player = Entity.FindByTag("Player")

function hands.at(entity)
    return Math.Vec3(Entity.GetPosition(entity))
end

function hands.press(action)
    Input.Set(action, 1)
    WaitTicks(1)
    Input.Set(action, 0)
    WaitTicks(1)
end

local function let_go()
    for _, action in ipairs({"LookX", "LookY", "MoveY", "Sprint", "Aim", "Fire"}) do
        Input.Set(action, 0)
    end
end

function hands.run_to(point)
    local arrived = WaitUntil(function()
        local way = point - hands.at(player)
        way.y = 0
        Input.LookAt(hands.at(player) + way:Normalized() * 50)
        Input.Set("MoveY", 1)
        Input.Set("Sprint", way:Length() > 6)
        return way:Length() < 0.8
    end, 40)
    let_go()
    assert(arrived, "the player never reached " .. point)
end

function hands.shoot(target)
    local health = Entity.Get(target, "Health")
    local has_fallen = WaitUntil(function()
        local miss = Input.LookAt(hands.at(target) + Math.Vec3(0, 1.2, 0))
        Input.Set("Aim", 1)
        Input.Set("Fire", miss < 1.5 and Time.GetTick() % 4 < 2)
        return health.IsDead
    end, 20)
    let_go()
    assert(has_fallen, "the player could not shoot " .. Entity.GetTag(target))
end

function hands.commit_murder()
    hands.run_to(hands.at(Entity.FindByTag("Pistol")))
    hands.shoot(Entity.FindByTag("Victim"))
    assert(WaitUntil(function() return Wanted.GetStars() > 0 end, 1), "the witness should have told the police")
end

return hands
