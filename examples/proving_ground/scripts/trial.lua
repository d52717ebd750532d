-- What the tests share. Everything is named by its tag.

local trial = {}

function trial.find(tag)
    return (assert(Entity.FindByTag(tag), "there is no " .. tag))
end

function trial.position(tag)
    return Math.Vec3(Entity.GetPosition(trial.find(tag)))
end

-- Puts something down at rest, facing +Z.
function trial.place(tag, x, y, z)
    local entity = trial.find(tag)
    Entity.SetPosition(entity, x, y, z)
    Entity.Get(entity, "Transform").Rotation = Math.Vec3()
    local body = Entity.Get(entity, "RigidBody")
    if body then
        body.Velocity, body.AngularVelocity = Math.Vec3(), Math.Vec3()
    end
    Wait(0.5)
end

function trial.walk(seconds)
    Input.Set("MoveY", 1)
    Wait(seconds)
    Input.Set("MoveY", 0)
    Wait(0.3)
end

-- The least and the most that `measure` gives in the coming seconds.
function trial.range(seconds, measure)
    local least, most = math.huge, -math.huge
    WaitUntil(function()
        local value = measure()
        least, most = math.min(least, value), math.max(most, value)
    end, seconds)
    return least, most
end

function trial.near(what, value, wanted, tolerance)
    assert(math.abs(value - wanted) <= tolerance, ("%s is %.3f, and should be about %g"):format(what, value, wanted))
end

-- Drives a car to within 3 m of a point, and calls `watch` in every tick of the way.
function trial.drive(tag, x, z, speed_kmh, watch)
    local car = trial.find(tag)
    local intent = Entity.Get(car, "DriveIntent")
    local arrived = WaitUntil(function()
        local way = Math.Vec3(x, 0, z) - trial.position(tag)
        way.y = 0
        intent.Steer = Math.Clamp(3 * way:Normalized():Cross(Entity.GetForward(car)).y, -1, 1)
        intent.Throttle = Entity.Get(car, "Vehicle").SpeedKmh < speed_kmh and 1 or 0
        intent.Parked = false
        if watch then
            watch()
        end
        return way:Length() < 3
    end, 30)
    intent.Throttle, intent.Steer, intent.Parked = 0, 0, true
    assert(arrived, ("%s never reached %g, %g"):format(tag, x, z))
end

return trial
