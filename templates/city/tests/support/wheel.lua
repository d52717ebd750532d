-- A player at the wheel, in a hurry. It changes the world only through Input.Set.
local hands = require("tests.support.hands")
local story = require("story")

local wheel = {}

local flat = hands.flat
local UP = Math.Vec3(0, 1, 0)
local way, swerve, room, stuck_ticks, backing_ticks = {}, 0, 0, 0, 0

local function own_car()
    local seat = Entity.Get(story.player(), "Seated")
    return seat and seat.Vehicle
end

-- The point so many metres along the way, and so many to the right of it.
local function ahead(metres, aside)
    for i = 2, #way do
        local leg = way[i] - way[i - 1]
        local length = leg:Length()
        if length > 0 and (metres <= length or i == #way) then
            return way[i - 1] + leg * math.min(metres / length, 1) + leg:Normalized():Cross(UP) * aside
        end
        metres = metres - length
    end
    return way[#way]
end

local function room_between(car, from, to, quarry)
    local hit, _, normal, distance = Physics.SweepSphere(from + UP * 1.3, to + UP * 1.3, 1.05, car)
    return hit and hit ~= quarry and normal.y < 0.8 and distance
end

-- By road, or straight there once it is near and in sight; and on the line that has the most room.
local function plan(car, goal, look, quarry)
    local here = story.at(car)
    local is_direct = Math.Distance(here, goal) < 22 and not room_between(car, here, goal, quarry)
    way = is_direct and { here } or Road.FindWay(here, goal, Entity.GetForward(car))
    table.insert(way, goal)
    local best, before, horizon = -math.huge, swerve, 8 + 3 * look
    for aside = -3.2, 3.3, 1.6 do
        local near, far = ahead(look, aside), ahead(horizon, aside)
        local clear = room_between(car, here, near, quarry) or look + (room_between(car, near, far, quarry) or 100)
        local score = math.min(clear, horizon) - 1.2 * math.abs(aside - 0.9) - 0.5 * math.abs(aside - before)
        if score > best then best, swerve, room = score, aside, clear end
    end
    if is_direct then swerve, room = 0, 100 end
end

local function speed_for_bends(heading)
    local speed = math.huge
    for metres = 0, 60, 5 do
        local onwards = flat(ahead(metres + 9, 0) - ahead(metres, 0))
        if onwards:Length() < 4 then break end
        local before = metres < 9 and heading or flat(ahead(metres, 0) - ahead(metres - 9, 0)):Normalized()
        local angle = math.acos(Math.Clamp(before:Dot(onwards:Normalized()), -1, 1))
        speed = math.min(speed, math.sqrt(55 / math.max(angle, 0.01) + 12 * math.max(metres - 9, 0)))
    end
    return speed
end

-- One tick of driving to a point, to arrive at `final_speed`. Speeds are in m/s. It does not go round `quarry`.
function wheel.step_to(goal, top_speed, final_speed, quarry)
    local car = own_car()
    if not car then return end
    local here, heading = story.at(car), flat(Entity.GetForward(car)):Normalized()
    local speed = Entity.Get(car, "Vehicle").SpeedKmh / 3.6
    local look = 5.5 + 0.4 * math.abs(speed)
    if Time.GetTick() % 4 == 0 or not way[1] or Math.Distance(way[#way], goal) > 5 then
        plan(car, goal, look, quarry)
    end

    local aim = flat(ahead(look, swerve) - here)
    local bearing = math.atan(aim:Cross(heading).y, aim:Dot(heading))
    local left = flat(goal - here):Length()
    local nudge = Wanted.GetStars() > 0 and 12 or 3.5
    local wanted = math.min(top_speed, speed_for_bends(heading), math.sqrt(final_speed ^ 2 + 8 * math.max(left - 3, 0)))
    wanted = math.min(wanted, math.sqrt(nudge ^ 2 + 12 * math.max(room - 2.5, 0)))
    wanted = math.min(wanted, math.sqrt(50 / math.max(math.abs(bearing) - 0.15, 0.01)))

    stuck_ticks = wanted > 1 and math.abs(speed) < 0.8 and backing_ticks == 0 and stuck_ticks + 1 or 0
    backing_ticks = stuck_ticks > 60 and math.random(60, 130) or math.max(backing_ticks - 1, 0)
    local is_backing = backing_ticks > 0
    hands.let_go()
    Input.Set("Steer", Math.Clamp(2.5 * bearing, -1, 1) * (is_backing and -1 or 1))
    Input.Set("Throttle", is_backing and 0 or Math.Clamp((wanted - speed) / 2, 0, 1))
    Input.Set("Brake", is_backing and 1 or speed > 0.5 and Math.Clamp((speed - wanted) / 2, 0, 1) or 0)
    return left
end

function wheel.stop()
    hands.let_go()
    WaitUntil(function()
        local speed = own_car() and Entity.Get(own_car(), "Vehicle").SpeedKmh or 0
        Input.Set("Brake", speed > 2)
        return math.abs(speed) <= 2
    end, 5)
    hands.let_go()
end

function wheel.get_in(car)
    if own_car() then return end
    hands.walk_to(story.at(car), 3.2)
    hands.press("EnterExit")
end

function wheel.get_out()
    wheel.stop()
    if own_car() then hands.press("EnterExit") end
end

function wheel.drive_to(goal, within)
    assert(WaitUntil(function() return (wheel.step_to(goal, 20, 0) or 0) < within end, 150), "never got to " .. goal)
    wheel.stop()
end

return wheel
