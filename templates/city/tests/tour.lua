-- Walks to the taxi, drives it through four junctions and gets out. `sprawl test` runs this with no window;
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

local function drive_to(goal, speed_kmh)
    local arrived = WaitUntil(function()
        local way = goal - position_of(taxi)
        Input.Set("Steer", 3 * way:Normalized():Cross(Entity.GetForward(taxi)).y)
        Input.Set("Throttle", car.SpeedKmh < speed_kmh)
        Input.Set("Brake", car.SpeedKmh > speed_kmh + 5)
        return way:Length() < 5
    end, 30)
    assert(arrived, "the taxi never reached " .. goal)
end

local function on_the_right(from, waypoint)
    return Entity.GetForward(waypoint):Cross(Entity.GetForward(from)).y
end

-- Drives on from a waypoint, turning right where it can, and returns the one that it comes to.
local function follow(from)
    local to
    for _, choice in ipairs(Entity.Get(from, "TrafficWaypoint").NextWaypoints) do
        if not to or on_the_right(from, choice) > on_the_right(from, to) then to = choice end
    end
    for _, point in ipairs(to and Road.GetPath(from, to) or {}) do
        local goal = Math.Vec3(point[1], 0, point[3])
        if (goal - position_of(taxi)):Dot(Entity.GetForward(taxi)) > 0 then drive_to(goal, 30) end
    end
    return to or from
end

Input.Set("MoveY", 1)
assert(WaitUntil(function() return Math.Distance(position_of(player), position_of(taxi)) < 5 end, 10))
Input.Set("MoveY", 0)
press("EnterExit")
assert(Entity.Has(player, "Seated"), "the player should be in the taxi")

local start = position_of(taxi)
local waypoint = Road.NearestWaypoint(Math.Vec3(Entity.GetPosition(taxi)) - Entity.GetForward(taxi) * 15)
local furthest = 0
for _ = 1, 8 do
    waypoint = follow(waypoint)
    furthest = math.max(furthest, Math.Distance(start, position_of(taxi)))
end
assert(furthest > 20, "the taxi should have gone somewhere")

Input.Set("Throttle", 0)
Input.Set("Steer", 0)
Input.Set("Brake", 1)
assert(WaitUntil(function() return car.SpeedKmh < 1 end, 5), "the taxi should stop")
Input.Set("Brake", 0)
press("EnterExit")
assert(not Entity.Has(player, "Seated"), "the player should be on foot")
Wait(1)
