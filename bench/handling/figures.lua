-- Drives each kind of vehicle with the player's controls, and prints the table of docs/vehicles.md:
-- sprawl play bench/handling/scene.json --headless --script bench/handling/figures.lua

local TICK = 1 / 60
local car, vehicle, body

local function hold(controls)
    for _, action in ipairs({ "Throttle", "Brake", "Steer", "Handbrake" }) do
        Input.Set(action, controls[action] or 0)
    end
end

local function position()
    return Math.Vec3(Entity.GetPosition(car))
end

local function start(kind, speed_kmh)
    if car then Entity.Destroy(car) end
    hold({})
    car = Entity.Create("Car")
    Entity.SetPosition(car, 0, 2, 0)
    Entity.Add(car, "Vehicle", { Handling = kind.handling, UseKeyboardInput = true })
    Entity.Add(car, "Mesh", { FilePath = "" })
    if kind.size then Entity.Add(car, "BoxCollider", { Size = kind.size }) end
    vehicle, body = Entity.Get(car, "Vehicle"), Entity.Get(car, "RigidBody")
    Wait(2)
    body.Velocity = Math.Vec3(0, 0, speed_kmh / 3.6)
    WaitTicks(1)
end

local function seconds_until(done)
    local first = Time.GetTick()
    assert(WaitUntil(done, 90), "the vehicle never got there")
    return (Time.GetTick() - first) * TICK
end

local function sprint_and_stop(kind)
    start(kind, 0)
    hold({ Throttle = 1 })
    local seconds = seconds_until(function() return vehicle.SpeedKmh >= 100 end)
    local from = position()
    hold({ Brake = 1 })
    seconds_until(function() return vehicle.SpeedKmh < 1 end)
    return seconds, Math.Distance(from, position())
end

local function top_speed(kind)
    start(kind, 100)
    hold({ Throttle = 1 })
    Wait(45)
    return vehicle.SpeedKmh
end

local function lean_at_full_lock(kind)
    start(kind, 120)
    local most = 0
    for tick = 0, 239 do
        hold({ Throttle = 1, Steer = tick < 120 and 1 or -1 })
        WaitTicks(1)
        most = math.max(most, math.abs(Entity.Get(car, "Transform").Rotation.z))
    end
    return most
end

local function runs_straight()
    local heading = Entity.GetForward(car):Dot(body.Velocity:Normalized())
    return vehicle.SpeedKmh > 10 and heading > 0.999 and math.abs(body.AngularVelocity.y) < 0.05
end

local function handbrake_turn(kind)
    start(kind, 60)
    hold({ Steer = 1, Handbrake = 1 })
    local turning = seconds_until(function() return Entity.GetForward(car).z < 0.5 end)
    hold({ Throttle = 1 })
    return turning, seconds_until(runs_straight)
end

local kinds = { { name = "The default, on a box of 1.8 by 1 by 4.4 m", size = Math.Vec3(0.9, 0.5, 2.2) } }
for _, name in ipairs({ "compact", "sedan", "sports", "van", "bus" }) do
    table.insert(kinds, { name = "`builtin:" .. name .. "`", handling = "builtin:" .. name })
end

print("| Handling | 0 to 100 km/h | Stops in | Top speed | Lean | Handbrake turn | Recovers in |")
print("|---|---|---|---|---|---|---|")
for _, kind in ipairs(kinds) do
    local seconds, metres = sprint_and_stop(kind)
    local speed, lean = top_speed(kind), lean_at_full_lock(kind)
    local turning, recovering = handbrake_turn(kind)
    print(string.format("| %s | %.1f s | %.0f m | %.0f km/h | %.1f° | %.1f s | %.1f s |", kind.name, seconds, metres,
        speed, lean, turning, recovering))
end
