-- The wind and the explosion. The water has a test of its own.

local trial = require("trial")

local function crate_height()
    return trial.position("Crate").y
end

trial.near("a crate's height before the blast", select(2, trial.range(3.5, crate_height)), 0.4, 0.02)
assert(select(2, trial.range(2, crate_height)) > 1.5, "the blast should throw the crates")
Wait(2)
assert(select(2, trial.range(2, crate_height)) > 0.8, "the charge should go off again")

local function ball_height()
    return trial.position("Beach ball").y
end

local lowest, highest = trial.range(3, ball_height)
assert(lowest > 0.6 and highest < 4, "the wind should keep the ball bobbing")
assert(Math.Distance(trial.position("Beach ball"), trial.position("Updraught")) < 3, "the ball should be over the fan")
Entity.Get(trial.find("Updraught"), "WindZone").Strength = 0
Wait(2)
trial.near("the ball's height in still air", ball_height(), 0.42, 0.02)
