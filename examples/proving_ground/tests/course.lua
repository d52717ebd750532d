-- Each car takes one part of the driving course.

local trial = require("trial")

local function is_upright(tag)
    local rotation = Entity.Get(trial.find(tag), "Transform").Rotation
    return math.abs(rotation.x) < 25 and math.abs(rotation.z) < 25
end

local function highest_on_the_way(tag, x, z, speed_kmh)
    local start, highest = trial.position(tag).y, 0
    trial.drive(tag, x, z, speed_kmh, function() highest = math.max(highest, trial.position(tag).y - start) end)
    assert(is_upright(tag), tag .. " should be upright")
    return highest
end

local function braking_distance(tag, x, z)
    trial.place(tag, x, 0.9, z)
    local body = Entity.Get(trial.find(tag), "RigidBody")
    body.Velocity = Math.Vec3(0, 0, 9)
    WaitUntil(function() return body.Velocity:Length() < 0.2 end, 15)
    return trial.position(tag).z - z
end

trial.place("Compact", 16, 0.9, 52)
for i, cone in ipairs(Entity.FindAllByTag("Cone")) do
    local x, _, z = Entity.GetPosition(cone)
    trial.drive("Compact", x + (i % 2 == 0 and 3.5 or -3.5), z + 1, 25)
    trial.near("a cone's place", Entity.GetPosition(cone), x, 0.01)
end

assert(highest_on_the_way("Sports", 0, 105, 80) > 1.2, "the kicker should throw the sports car")

trial.place("Bus", -16, 1.9, 50)
Wait(1)
trial.near("the bus's bounce", highest_on_the_way("Bus", -16, 112, 30), 0.1, 0.09)

assert(braking_distance("Sedan", -16, 128) > 3 * braking_distance("Sedan", 24, 128), "ice should be slippery")

trial.place("Van", 20, 1.4, 170)
local rise = 0
for degrees = 0, 180, 20 do
    local angle = math.rad(degrees)
    trial.drive("Van", 20 * math.cos(angle), 196 + 20 * math.sin(angle), 35)
    rise = math.max(rise, trial.position("Van").y)
end
assert(rise > 1.7 and is_upright("Van"), "the van should have ridden the banking")
