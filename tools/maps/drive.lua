-- Drives the car of an imported town.py along its middle street, from one end of the map to the other.

local BLOCK = 80

local player = Entity.FindByTag("Player")
local car = Entity.FindByTag("Car")
local blocks = math.floor(Entity.Get(Entity.FindByTag("Eastside"), "NamedZone").MaxXZ[1] / BLOCK + 0.5)
local street = -BLOCK * (blocks // 2)
local finish = BLOCK * (blocks - 1) + 20

Wait(0.5)
local _, start_height = Entity.GetPosition(player)
assert(math.abs(start_height) < 0.5, "the player should start on the ground, and is at " .. start_height)

assert(Vehicle.Enter(car, player))
Entity.SetPosition(car, -30, 0.3, street)
Entity.Get(car, "Transform").Rotation = {0, 90, 0}
Input.Set("Throttle", 1)
local arrived = WaitUntil(function()
    local x, y, z = Entity.GetPosition(car)
    assert(y > -0.5, "the car fell through at " .. x)
    Input.Set("Steer", 3 * Math.Vec3(60, 0, street - z):Normalized():Cross(Entity.GetForward(car)).y)
    return x > finish
end, 20 + finish / 20)
assert(arrived, "the car never got across")
print(("drove %d m, ending at %.0f km/h"):format(finish + 30, Entity.Get(car, "Vehicle").SpeedKmh))
