-- NAME: `sprawl test` runs this in a fresh game. It passes if it returns without an error.

local crate = Entity.Create("Crate")
Entity.SetPosition(crate, 0, 500, 0)
Entity.Add(crate, "BoxCollider")
Entity.Add(crate, "RigidBody")

Wait(1)

local _, height = Entity.GetPosition(crate)
assert(height < 499, "the crate should have fallen")
