-- The scene is as it was written, and plays as it did.
local find = Entity.FindByTag
local player = find("Player")

assert(Entity.Get(player, "GtaCharacter").WalkSpeed == 3.5)
assert(Entity.Get(find("Guard"), "NPC").Health == 60)
assert(Entity.Get(Entity.FindChild(find("Lamp"), "Bulb"), "PointLight").Intensity == 5)
assert(find("Crate") and find("House") and Interior.Of(find("Way out")) == "Hall")
assert(Road.NearestWaypoint(Math.Vec3(20, 0, 60)))

Wait(1)
assert(math.abs(Entity.Get(find("Mill"), "Transform").Rotation.y - 45) < 2)
assert(Entity.Get(player, "GtaCharacter").IsGrounded)

Vehicle.Enter(find("Taxi"), player)
Input.Set("Throttle", 1)
assert(WaitUntil(function() return Entity.Get(find("Taxi"), "Vehicle").SpeedKmh > 15 end, 4))
