-- The steps, the slopes and the platforms.

local trial = require("trial")

local function height_after_walking_from(x, z, seconds)
    trial.place("Player", x, 0, z)
    trial.walk(seconds)
    return trial.position("Player").y
end

trial.place("Player", -28, 0.3, -5)
Wait(4.5)
trial.near("the height at the ferry's far end", trial.position("Player").y, 1.8, 0.02)
trial.near("the ferry's passenger", trial.position("Player").z, trial.position("Ferry").z, 0.3)

trial.place("Player", -22.5, 0.2, -10)
local before = trial.position("Player")
Wait(6)
trial.near("half a turn of the turntable", Math.Distance(before, trial.position("Player")), 3, 0.1)

trial.near("the top of the 15 cm steps", height_after_walking_from(-9.7, -3, 1.9), 1.2, 0.02)
trial.near("the top of the 30 cm steps", height_after_walking_from(-12, -3, 1.9), 1.2, 0.02)
trial.near("the foot of the 60 cm steps", height_after_walking_from(-14.3, -3, 1.9), 0, 0.05)

trial.near("the top of the 15 degree slope", height_after_walking_from(-17.7, -5.5, 2.6), 1.8, 0.02)
trial.near("the top of the 30 degree slope", height_after_walking_from(-20, -3, 1.9), 1.8, 0.02)
trial.near("the foot of the 55 degree slope", height_after_walking_from(-22.3, -3, 1.9), 0, 0.3)
