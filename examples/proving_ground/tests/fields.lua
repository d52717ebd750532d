-- The wind and the explosion. The water has a test of its own.

local trial = require("trial")

local function crate_height()
    return trial.position("Crate").y
end

trial.near("a crate's height before the blast", select(2, trial.range(3.5, crate_height)), 0.4, 0.02)
assert(select(2, trial.range(2, crate_height)) > 1.5, "the blast should throw the crates")
Wait(2)
assert(select(2, trial.range(2, crate_height)) > 1.2, "the charge should go off again")

local function ball_height()
    return trial.position("Beach ball").y
end

assert(trial.range(3, ball_height) > 0.6, "the wind should keep the ball off the ground")
Entity.Get(trial.find("Updraught"), "WindZone").Strength = 0
Wait(2)
trial.near("the ball's height in still air", ball_height(), 0.42, 0.02)
