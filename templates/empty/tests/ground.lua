-- A crate that is dropped comes to rest on the ground. `sprawl test` runs this.

local crate = Entity.Create("Crate")
Entity.SetPosition(crate, 0, 3, 0)
Entity.Add(crate, "BoxCollider")
local body = Entity.Add(crate, "RigidBody")

assert(WaitUntil(function() return body.IsGrounded end, 5), "the crate never landed")
