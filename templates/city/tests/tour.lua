-- Walks to the taxi, drives it round the park and gets out. `sprawl test` runs this with no window;
-- to watch it: sprawl play . --script tests/tour.lua

local player = Entity.FindByTag("Player")
local taxi = Entity.FindByTag("Taxi")
local car = Entity.Get(taxi, "Vehicle")

local function position_of(entity)
    local x, _, z = Entity.GetPosition(entity)
    return Math.Vec3(x, 0, z)
end

local function press(action)
    Input.Set(action, 1)
    WaitTicks(1)
    Input.Set(action, 0)
    WaitTicks(1)
end

local function drive_to(x, z, speed_kmh)
    local goal = Math.Vec3(x, 0, z)
    local arrived = WaitUntil(function()
        local way = goal - position_of(taxi)
        Input.Set("Steer", 3 * way:Normalized():Cross(Entity.GetForward(taxi)).y)
        Input.Set("Throttle", car.SpeedKmh < speed_kmh)
        Input.Set("Brake", car.SpeedKmh > speed_kmh + 5)
        return way:Length() < 5
    end, 20)
    assert(arrived, "the taxi never reached " .. goal)
end

Input.Set("MoveY", 1)
assert(WaitUntil(function() return Math.Distance(position_of(player), position_of(taxi)) < 5 end, 10))
Input.Set("MoveY", 0)
press("EnterExit")
assert(Entity.Has(player, "Seated"), "the player should be in the taxi")

for _, corner in ipairs({ { -2, -2 }, { -54, -2 }, { -54, -54 }, { -2, -54 }, { -2, -34 } }) do
    drive_to(corner[1], corner[2], 30)
end

Input.Set("Throttle", 0)
Input.Set("Steer", 0)
Input.Set("Brake", 1)
assert(WaitUntil(function() return car.SpeedKmh < 1 end, 5), "the taxi should stop")
Input.Set("Brake", 0)
press("EnterExit")
assert(not Entity.Has(player, "Seated"), "the player should be on foot")
Wait(1)
