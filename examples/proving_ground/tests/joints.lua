-- One exhibit for each kind of joint.

local trial = require("trial")

local function height_of(tag)
    return function() return trial.position(tag).y end
end

-- Spring: let go at its rest, the weight sinks by twice m g / k.
local lowest, highest = trial.range(2, height_of("Weight"))
trial.near("the weight's bounce", highest - lowest, 2 * 20 * 9.81 / 300, 0.08)

-- Ball: the chain swings, and keeps its length.
local hook = trial.position("Ball exhibit") + Math.Vec3(0, 3.8, 0)
local left, right = trial.range(3, function()
    local ball = trial.position("Wrecking ball")
    trial.near("the chain's length", Math.Distance(ball, hook), 2.35, 0.05)
    return ball.x - hook.x
end)
assert(left < -0.5 and right > 0.5, "the ball should swing")

-- Hinge: a motor turns the sails, and the player pushes the door open.
trial.near("the sails' speed", Entity.Get(trial.find("Sails"), "RigidBody").AngularVelocity.z, 1.5, 0.02)
local door = trial.position("Door")
trial.place("Player", door.x + 0.3, 0.1, door.z - 1.5)
trial.walk(1.2)
trial.near("the door's angle", Entity.Get(trial.find("Door"), "HingeJoint").Angle, -70, 17)
assert(trial.position("Player").z > door.z + 1, "the player should be through the door")

-- Slider: the lift takes the player up and down.
local lift = trial.position("Lift")
trial.place("Player", lift.x, lift.y + 0.3, lift.z)
lowest, highest = trial.range(7, height_of("Player"))
trial.near("the lift's travel", highest - lowest, 2.5, 0.1)

-- Fixed: the weld holds the arm, but not the player too.
local arm = trial.position("Outer arm")
trial.near("the arm's height", arm.y, 0.9, 0.03)
trial.place("Player", arm.x, arm.y + 0.2, arm.z)
Wait(1)
assert(not Entity.Has(trial.find("Outer arm"), "FixedJoint"), "the weld should have broken")
assert(trial.position("Outer arm").y < 0.6, "the arm should have fallen")
